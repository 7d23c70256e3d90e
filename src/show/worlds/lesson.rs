//! The scene that shows how Life works.

use super::{SceneContext, life};
use crate::files::library::Entry;
use crate::files::settings::CaptionTime;
use crate::paint::Camera;
use crate::paint::grid::{GridLayout, GridPainter};
use crate::show::caption::{Layout, Words};
use crate::show::pace::Pace;
use crate::show::scene::Scene;
use crate::world::life::lesson::{Lesson, SIDE};

/// The share of its room that the board takes.
const FILL: f64 = 0.88;

pub fn scene(context: SceneContext<'_>, entry: &Entry) -> Scene {
    let screen = context.screen;
    let note = entry.pattern.note.as_deref().unwrap_or_default();
    let facts = "The numbers count live neighbours. John Conway chose these rules in 1970";
    let words = context.words(Words::new(&entry.name, note, facts));
    let layout = Layout::best_for(screen);
    let corner = context.corners()[0];
    let stage = context.stage_beside(&words, layout);
    let grid = GridLayout { columns: SIDE, rows: SIDE, is_hex: false, has_legend: false };
    let cell_size = (f64::from(stage.short_side()) * FILL) as u32 / SIDE;
    let camera = grid
        .camera(screen, cell_size.clamp(1, Camera::MAX_CELL_SIZE))
        .panned(corner.away(stage, screen).map(f64::trunc));
    let pair =
        (Lesson::new(entry.pattern.cells()), GridPainter::new(grid, camera, context.theme.clone()));
    let mut caption = context.caption(&words, layout, corner);
    // The marks mean nothing without it.
    if let (Some(caption), CaptionTime::Automatic) = (&mut caption, context.settings.caption_time) {
        caption.seconds = f64::INFINITY;
    }
    let flags = life::flags(entry, context.settings);
    Scene { flags, pace: Pace::steady(1.0), ..context.scene(&entry.name, caption, pair, camera) }
}
