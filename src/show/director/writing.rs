//! The plan of a scene in which gliders write a text, leave it to be read, and take it away.

use super::ScenePlan;
use crate::files::settings::{PATTERN_LENGTH, Settings};
use crate::paint::{Camera, Colouring, Size};
use crate::show::camera_path::CameraPath;
use crate::show::pace::Pace;
use crate::world::gliders::{DotGrid, Dots, Text};
use crate::world::grid::{Board, Bounds};
use crate::world::life::{Additions, Life};
use crate::world::rule::Rule;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use std::time::Duration;

/// The shares of the screen that the text may take.
const FILL: [f64; 2] = [0.9, 0.68];
/// Where a short text would be larger, the screen has so many cells along its short side.
const FEWEST_ROWS: f64 = 130.0;
const ROWS_WITH_RAYS: f64 = 330.0;
/// In seconds: the least for writing, those for erasing, and those that the empty screen stays.
const WRITING: f64 = 8.5;
const ERASING: f64 = 3.5;
const EMPTY: f64 = 0.5;
/// The screen's heights that a glider may sink in a second. A long text takes longer instead.
const FASTEST: f64 = 0.4;
const CHARACTERS_A_SECOND: f64 = 8.0;

/// It is fitted into `length` if there is one, and comes with the time that it takes.
pub fn plan_writing(
    text: &Text,
    screen: Size,
    length: Option<Duration>,
    settings: &Settings,
    seed: u64,
) -> (ScenePlan, Duration) {
    let [width, height] = screen.sides();
    let dots = text.dots([width * FILL[0], height * FILL[1]]);
    let grid = DotGrid::FROM_ABOVE;
    let extent = Bounds::around(grid.cells(&dots));
    let camera = camera_for(extent, screen, settings, seed);
    let view = camera.visible();

    let mut additions = Additions::default();
    let written = grid.change([&Dots::new(), &dots], view, 1, &mut additions);
    let erasing_generations =
        grid.change([&dots, &Dots::new()], view, 0, &mut Additions::default()) as f64;
    let calm = if settings.reduce_motion { 2.0 } else { 1.0 };
    let writing = WRITING.max(written as f64 / (4.0 * FASTEST * view.height() as f64)) * calm;
    let reading = (text.as_str().chars().count() as f64 / CHARACTERS_A_SECOND)
        .max(PATTERN_LENGTH.as_secs_f64() - WRITING - ERASING - EMPTY);
    let mut seconds = [writing, reading, ERASING * calm, EMPTY];
    if let Some(rate) = settings.rate {
        seconds = [written as f64 / rate, reading, erasing_generations / rate, EMPTY];
    } else if let Some(length) = length {
        // A longer scene leaves the text standing longer.
        let scale = (length.as_secs_f64() / seconds.iter().sum::<f64>()).min(1.0);
        seconds = seconds.map(|part| part * scale);
        seconds[1] += length.as_secs_f64() - seconds.iter().sum::<f64>();
    }
    let [writing, reading, erasing, _] = seconds;
    let rate = written as f64 / writing;
    let erased_from = written + (rate * reading.max(0.0)).ceil() as u64;
    grid.change([&dots, &Dots::new()], view, erased_from, &mut additions);
    let pace = Pace::steady(rate).ending_with(erased_from, erasing_generations / erasing);

    let colouring = Colouring {
        centre: [extent.left as f64, extent.top as f64],
        radius: (extent.width() as f32).hypot(extent.height() as f32),
        spread: 0.6,
        // The gliders' rays stay faint behind the text, and where they would be a haze there are none.
        busy: 600.0,
        footprints_end_at: f64::from(screen.short_side()) / ROWS_WITH_RAYS,
        glow: (view.height().min(view.width()) as f32 / 110.0).sqrt().min(1.9),
        ..Colouring::default()
    };
    let life = Life::new([], Rule::CONWAY, Board::PLANE);
    let plan =
        ScenePlan { additions, ..ScenePlan::new(life, CameraPath::still(camera), pace, colouring) };
    (plan, Duration::from_secs_f64(seconds.iter().sum()))
}

/// The text stands low, which leaves room for the rain, and in another place in each scene.
fn camera_for(extent: Bounds, screen: Size, settings: &Settings, seed: u64) -> Camera {
    let closest = (f64::from(screen.short_side()) / FEWEST_ROWS).max(1.0);
    let fitting = Camera::resting_zoom(Camera::fitting_zoom(extent, screen, FILL).min(closest));
    let zoom = settings.cell_size.map_or(fitting, f64::from);
    let mut random = Pcg64::seed_from_u64(seed);
    let slack =
        |axis: usize, cells: i64| (screen.sides()[axis] - cells as f64 * zoom).max(0.0) / 2.0;
    let dx = slack(0, extent.width()) * random.random_range(-0.25..0.25);
    let dy = slack(1, extent.height()) * random.random_range(0.1..0.4);
    Camera::centred_on(screen, extent, zoom).panned([dx, dy].map(f64::trunc))
}
