//! `lifescreen simulate`: the other worlds, without a display.

use super::outputs::OutFolder;
use super::{Context, Outcome, output};
use crate::files::settings::values;
use crate::files::worlds::{self, csv};
use crate::world::World;
use crate::world::ecosystem::{Census, Ecosystem};
use crate::world::pattern::Limits;
use crate::world::species::SpeciesWorld;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Simulate {
    /// Print the ecosystem's census for each cycle, as CSV
    #[command(after_help = "Example:\n  lifescreen simulate ecosystem -n 2000 --seed 1")]
    Ecosystem(SimulateEcosystem),
    /// Print a habitat's census for each generation, as CSV
    #[command(after_help = "Example:\n  lifescreen simulate species hunt -n 500 --out results")]
    Species(SimulateSpecies),
}

#[derive(clap::Args)]
pub struct SimulateEcosystem {
    /// How many cycles; it ends sooner after an extinction
    #[arg(short = 'n', value_name = "CYCLES")]
    cycles: u64,
    /// The ecosystem's numbers [default: those of config.toml, or ours]
    #[arg(long, value_name = "FILE")]
    laws: Option<PathBuf>,
    /// Fix every random choice
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The size of the world
    #[arg(long, value_name = "WxH", default_value = "96x54", value_parser = |text: &str| values::sides(text, Ecosystem::LONGEST_SIDE))]
    size: (u32, u32),
}

#[derive(clap::Args)]
pub struct SimulateSpecies {
    /// A habitat's file, or one of: rivals, moths, sexes, poisoner, hunt
    #[arg(value_name = "NAME|FILE")]
    habitat: String,
    /// How many generations
    #[arg(short = 'n', value_name = "N")]
    generations: u64,
    /// The first board [default: the habitat's, or a random one]
    #[arg(long, value_name = "CSV")]
    initial: Option<PathBuf>,
    /// Fix every random choice
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write Initial.csv and Final.csv there
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

impl Simulate {
    pub fn run(self, context: &Context<'_>) -> Outcome {
        let settings = context.settings(&[])?;
        let seed = |flag: Option<u64>| flag.or(settings.seed).unwrap_or_else(rand::random);
        match self {
            Self::Ecosystem(command) => {
                let laws = match command.laws.as_ref().or(settings.laws_file.as_ref()) {
                    Some(file) => worlds::laws(file)?,
                    None => settings.laws,
                };
                let (width, height) = command.size;
                ecosystem(Ecosystem::new(laws, width, height, seed(command.seed)), command.cycles)
            }
            Self::Species(command) => {
                let initial = command.initial.as_deref();
                let habitat = worlds::habitat(&command.habitat, initial, Limits::COMMANDS)?;
                let input = worlds::board_file(&command.habitat, &habitat, initial);
                let folder = command.out.map(|path| OutFolder { path, input });
                species(SpeciesWorld::new(habitat, seed(command.seed)), command.generations, folder)
            }
        }
    }
}

fn ecosystem(mut world: Ecosystem, cycles: u64) -> Outcome {
    let mut out = output::results();
    writeln!(out, "cycle,plants,herbivores,carnivores,species,births,deaths,energy")?;
    loop {
        let Census {
            cycle,
            populations: [plants, herbivores, carnivores],
            species,
            births,
            deaths,
            energy,
        } = world.census();
        writeln!(
            out,
            "{cycle},{plants},{herbivores},{carnivores},{species},{births},{deaths},{energy:.2}"
        )?;
        if cycle == cycles || species == 0 {
            return Ok(out.flush()?);
        }
        world.step();
    }
}

fn species(mut world: SpeciesWorld, generations: u64, folder: Option<OutFolder>) -> Outcome {
    let board =
        |world: &SpeciesWorld| folder.as_ref().map(|_| csv::write(&world.sites(), &world.habitat));
    let mut out = output::results();
    let initial = board(&world);
    let names: Vec<String> =
        world.habitat.species.iter().map(|species| csv::text_field(&species.name)).collect();
    let mut printed = writeln!(out, "generation,{}", names.join(","));
    // A closed pipe ends the census, but the files are still owed.
    while printed.is_ok() || folder.is_some() {
        let counts: Vec<String> = world.populations.iter().map(usize::to_string).collect();
        printed =
            printed.and_then(|()| writeln!(out, "{},{}", world.generation(), counts.join(",")));
        if world.generation() == generations {
            break;
        }
        world.step();
    }
    if let (Some(folder), Some(initial), Some(last)) = (&folder, initial, board(&world)) {
        folder.write(&initial, &last)?;
    }
    Ok(printed.and_then(|()| out.flush())?)
}
