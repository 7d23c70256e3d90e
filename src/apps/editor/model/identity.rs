//! What the board or the selection is, and what the library and the Lexicon call it.

use super::Model;
use crate::base::text::{capitalised, letters, with_commas};
use crate::files::library::{Entry, is_lesson};
use crate::world::grid::{Board, Bounds};
use crate::world::life::Life;
use crate::world::life::classify::{
    self, Behaviour, PatternKind, apgcode_of, classify, common_name, examine,
};
use crate::world::life::universe::Universe;
use rustc_hash::FxHashSet;

/// A built-in pattern that is kept packed is unpacked for a comparison only if it has no more cells.
const MOST_UNPACKED_CELLS: usize = 30_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    /// Each once, the library's first.
    pub names: Vec<String>,
    /// As a caption would say it.
    pub facts: String,
    pub apgcode: Option<String>,
    /// What the first list that has words for it says.
    pub note: Option<String>,
}

/// Changes whenever the identity may have.
pub type SubjectKey = (u64, u64, Option<Bounds>);

/// A copy of what is to be identified, which another thread can take.
pub struct Subject {
    life: Universe,
    selection: Option<Bounds>,
    /// The board as it was last edited, if it has run since.
    start: Option<Universe>,
}

impl Model {
    /// None while the board is changing.
    pub fn subject_key(&self) -> Option<SubjectKey> {
        let state = self.edits.state();
        let is_at_rest = !self.is_running() && self.gesture.is_none() && self.jump.is_none();
        is_at_rest.then_some((state.drawing, self.life().generation(), state.selection))
    }

    pub fn subject(&self) -> Subject {
        let state = self.edits.state();
        let start = state.earlier.first().filter(|_| state.selection.is_none());
        Subject {
            life: self.life().clone(),
            selection: state.selection,
            start: start.map(|life| Universe::clone(life)),
        }
    }
}

impl Subject {
    /// None if there is no cell. It may take half a second.
    pub fn identify(self, known: &[&[Entry]]) -> Option<Identity> {
        let life = match (self.selection, &self.life) {
            (Some(selection), life) => life.part(selection).ok(),
            (None, Universe::Tiles(life)) => Some(life.restarted()),
            (None, Universe::Tree(_)) => None,
        };
        let population = life.as_ref().map_or(self.life.population(), Life::population);
        if population == 0 {
            return None;
        }
        let Some(life) = life.filter(|life| !classify::is_too_large_to_look_ahead(life)) else {
            return Some(Identity {
                facts: format!("{} cells", with_commas(population)),
                ..Identity::default()
            });
        };
        let behaviour = examine(&life, classify(&life));
        let mut identity =
            Identity { facts: behaviour.describe(population as usize), ..Identity::default() };
        // On a board, it has a code and a name if it does not need the edges.
        let on_plane = life.part(life.bounds());
        let is_same_on_plane = || {
            life.board() == Board::PLANE
                || Behaviour { finding: None, ..behaviour } == classify(&on_plane)
        };
        if is_same_on_plane() {
            identity.apgcode = apgcode_of(&on_plane, behaviour);
        }
        identity.add_names(&on_plane, behaviour, known);
        if identity.names.is_empty()
            && let Some(Universe::Tiles(start)) = &self.start
            && start.generation() < self.life.generation()
        {
            identity.add_names(&start.part(start.bounds()), Behaviour::default(), known);
            let later = with_commas(self.life.generation() - start.generation());
            identity.names.truncate(1);
            identity.names.iter_mut().for_each(|name| *name += &format!(", generation {later}"));
        }
        Some(identity)
    }
}

fn forms_of(life: &Life, behaviour: Behaviour) -> FxHashSet<u64> {
    let period = behaviour.period.unwrap_or(1);
    let mut forms = classify::fingerprints(life, period);
    if behaviour.kind == PatternKind::Gun {
        forms.extend(classify::fingerprints_of_body(life, 2 * period));
    }
    forms
}

impl Identity {
    fn add_names(&mut self, life: &Life, behaviour: Behaviour, known: &[&[Entry]]) {
        let forms = forms_of(life, behaviour);
        let is_same = |entry: &&Entry| {
            let pattern = &entry.pattern;
            let is_near = pattern.population().abs_diff(life.population() as usize)
                < pattern.population() / 2;
            if pattern.is_tree() && is_near && pattern.population() <= MOST_UNPACKED_CELLS {
                return forms.contains(&entry.listed_pattern().placed().fingerprint());
            }
            forms.contains(&entry.fingerprint)
        };
        for entry in
            known.iter().copied().flatten().filter(|entry| !is_lesson(entry)).filter(is_same)
        {
            self.add_name(&entry.name);
            self.note = self.note.take().or(entry.pattern.note.clone());
        }
        if let Some((_article, name)) = common_name(life).and_then(|name| name.split_once(' ')) {
            self.add_name(name);
        }
    }

    fn add_name(&mut self, name: &str) {
        if self.names.iter().all(|known| letters(known) != letters(name)) {
            self.names.push(capitalised(name));
        }
    }
}
