//! A scene of a random field of cells, which fills the screen and ends once it has settled.

use super::{Scene, SceneContext, life};
use crate::paint::Camera;
use crate::show::caption::Words;
use crate::show::director;
use crate::show::soup_styles::{STYLES, SoupStyle};
use crate::world::grid::{Board, Edges};
use crate::world::life::Life;
use crate::world::life::classify::{Behaviour, classify, is_too_large_to_look_ahead};
use crate::world::life::soup::{self, Symmetry};
use crate::world::rule::Rule;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use std::time::Duration;

/// A smaller size of cell is raised until the board has no more cells than this.
const MOST_CELLS: f64 = 9e6;
/// A soup that settles within so many generations is sown again, a few times.
const SHORTEST_LIFE: u64 = 150;
const MOST_SOWINGS: u32 = 4;
/// The time left for looking at a soup that has settled.
const FINAL_SECONDS: f64 = 3.0;

/// Each with how often it is chosen. Quarter turns alone are left out: they make hooked crosses.
const SYMMETRIES: [(Symmetry, u32); 5] = [
    (Symmetry::None, 2),
    (Symmetry::Mirror, 1),
    (Symmetry::HalfTurn, 1),
    (Symmetry::TwoMirrors, 3),
    (Symmetry::Kaleidoscope, 5),
];

pub fn scene(context: SceneContext<'_>, turn: usize) -> Scene {
    let SceneContext { screen, settings, .. } = context;
    let rule = settings.rule.unwrap_or_else(|| STYLES[turn % STYLES.len()].rule());
    let style = SoupStyle::of(rule);
    let mut random = Pcg64::seed_from_u64(context.spec.seed);
    // What grows from a patch is like a flower only if it has four sides alike.
    let choices = if style.patch.is_some() { &SYMMETRIES[3..] } else { &SYMMETRIES };
    let chosen = choices.choose_weighted(&mut random, |&(_, weight)| weight);
    let symmetry = chosen.map_or(Symmetry::None, |&(symmetry, _)| symmetry);
    let usual_size = (screen.short_side() / random.random_range(style.rows.clone())).max(2);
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
    let board = Board::new(settings.edges.unwrap_or(Edges::Wrap), columns, rows);
    let mut sow = || {
        let density = random.random_range(style.density.clone());
        let sown = style
            .patch
            .clone()
            .map_or(field, |sides| soup::patch(field, random.random_range(sides)));
        let life = Life::new(soup::cells(sown, density, symmetry, &mut random), rule, board);
        let behaviour =
            if is_too_large_to_look_ahead(&life) { Behaviour::default() } else { classify(&life) };
        (life, behaviour)
    };
    let (mut life, mut behaviour) = sow();
    for _ in 1..MOST_SOWINGS {
        if behaviour.lifespan.is_some_and(|lifespan| lifespan < SHORTEST_LIFE) {
            (life, behaviour) = sow();
        }
    }

    let longest = settings.seconds.unwrap_or(Duration::from_secs(style.seconds));
    let camera = Camera::centred_on(screen, field, cell_size.into());
    let mut plan =
        director::plan_soup(life, behaviour.lifespan, style.rate, camera, longest, settings);
    let length = behaviour.lifespan.map_or(longest, |lifespan| {
        let seconds = plan.pace.seconds_to(lifespan) + FINAL_SECONDS;
        Duration::from_secs_f64(seconds.min(longest.as_secs_f64()))
    });
    let title = rule.name().map_or_else(|| "Soup".to_owned(), |name| format!("{name} soup"));
    let mut facts = format!("Rule {rule} · {}", symmetry.describe());
    if let Some(brief) = behaviour.in_brief().filter(|_| length < longest) {
        facts += &format!(" · {brief}");
    }
    let note = if rule == Rule::CONWAY {
        "Cells are scattered at random, and order comes by itself"
    } else {
        "Random cells under another rule than Life's, which makes another world"
    };
    let words = context.words(Words::new(&title, note, &facts));
    let caption =
        life::place_caption(&context, &words, &life::texts_of(&context, &words), &mut plan);
    let mut flags = vec!["--world".to_owned(), "soup".to_owned()];
    if settings.rule.is_none() {
        flags.extend(["--rule".to_owned(), rule.to_string()]);
    }
    let scene = life::scene_of(context, plan, &title, caption);
    Scene { name: "Soup".to_owned(), length, flags, ..scene }
}
