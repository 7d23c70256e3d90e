//! A habitat: the board, the species and who eats whom.

use super::biology::{Form, Site, Species, Stage};
use super::terrain::Terrain;

#[derive(Clone, Debug, PartialEq)]
pub struct Habitat {
    pub name: String,
    /// A few words for the caption.
    pub description: String,
    pub terrain: Terrain,
    pub species: Vec<Species>,
    /// Each predator with its prey.
    pub feeds: Vec<(Form, Form)>,
    /// The file of the first board, as the habitat names it.
    pub initial_file: Option<String>,
    /// The first board, if it is not seeded at random.
    pub initial: Option<Vec<Site>>,
}

impl Habitat {
    pub fn stage(&self, form: Form) -> Stage {
        self.species[usize::from(form.species)].stages[usize::from(form.stage)].0
    }

    pub fn lifetime(&self, form: Form) -> Option<u32> {
        self.species[usize::from(form.species)].stages[usize::from(form.stage)].1
    }

    pub fn index_of_symbol(&self, symbol: &str) -> Option<usize> {
        let symbol = symbol.to_lowercase();
        self.species.iter().position(|species| species.symbol.to_lowercase().eq(symbol.chars()))
    }
}
