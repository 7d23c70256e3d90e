//! A scene of a random field of Life, which fills the screen and ends once it has settled.

use super::{Scene, SceneContext, life};
use crate::grid::{Board, Edges};
use crate::paint::Camera;
use crate::pattern::Rule;
use crate::show::caption::Words;
use crate::show::director;
use crate::world::life::Life;
use crate::world::life::classify::{Behaviour, classify, is_too_large_to_look_ahead};
use crate::world::life::soup::{self, Symmetry};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use std::ops::RangeInclusive;
use std::time::Duration;

/// Cells along the short side of the screen.
const ROWS: RangeInclusive<u32> = 72..=108;
/// A smaller size of cell is raised until the board has no more cells than this.
const MOST_CELLS: f64 = 9e6;
const DENSITY: RangeInclusive<f64> = 0.18..=0.42;
/// The time left for looking at a soup that has settled.
const FINAL_SECONDS: f64 = 3.0;

/// Each with how often it is chosen.
const SYMMETRIES: [(Symmetry, u32); 6] = [
    (Symmetry::None, 2),
    (Symmetry::Mirror, 1),
    (Symmetry::HalfTurn, 1),
    (Symmetry::TwoMirrors, 3),
    (Symmetry::QuarterTurn, 2),
    (Symmetry::Kaleidoscope, 3),
];

pub fn scene(context: SceneContext<'_>, _turn: usize) -> Scene {
    let SceneContext { screen, settings, .. } = context;
    let mut random = Pcg64::seed_from_u64(context.spec.seed);
    let chosen = SYMMETRIES.choose_weighted(&mut random, |&(_, weight)| weight);
    let symmetry = chosen.map_or(Symmetry::None, |&(symmetry, _)| symmetry);
    let usual_size = (screen.short_side() / random.random_range(ROWS)).max(2);
    let covered = if symmetry.needs_square() {
        [screen.width.max(screen.height); 2]
    } else {
        [screen.width, screen.height]
    };
    let smallest =
        (f64::from(covered[0]) * f64::from(covered[1]) / MOST_CELLS).sqrt().ceil() as u32;
    let cell_size = settings.cell_size.unwrap_or(usual_size).max(smallest);
    let [columns, rows] = covered.map(|side| side.div_ceil(cell_size));

    let field = Board::torus(columns, rows).bounds().unwrap_or_default();
    let density = random.random_range(DENSITY);
    let cells = soup::cells(field, density, symmetry, &mut random);
    let board = Board::new(settings.edges.unwrap_or(Edges::Wrap), columns, rows);
    let life = Life::new(cells, Rule::CONWAY, board);
    let behaviour =
        if is_too_large_to_look_ahead(&life) { Behaviour::default() } else { classify(&life) };

    let longest = context.length();
    let camera = Camera::centred_on(screen, field, cell_size.into());
    let plan = director::plan_soup(life, behaviour.lifespan, camera, settings);
    let length = behaviour.lifespan.map_or(longest, |lifespan| {
        let seconds = plan.pace.seconds_to(lifespan) + FINAL_SECONDS;
        Duration::from_secs_f64(seconds.min(longest.as_secs_f64()))
    });
    let mut facts = symmetry.describe().to_owned();
    if behaviour.lifespan.is_some() {
        facts += &format!(" · {}", behaviour.describe(0));
    }
    let scene = life::scene_of(context, plan, &Words::new("Soup", &facts));
    Scene { length, flags: vec!["--world".to_owned(), "soup".to_owned()], ..scene }
}
