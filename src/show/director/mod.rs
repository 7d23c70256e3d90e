//! The director turns what a pattern does into a board, a path for the camera, and a pace.

mod activity;
mod closer_look;
mod finale;
mod flash;
mod forecast;
mod framing;
mod giant;
mod lookahead;
mod pull_back;
mod scene_plan;
mod soup;
#[cfg(test)]
mod tests;
mod timing;
mod writing;

use super::camera_path::CameraPath;
use super::pace::Pace;
use crate::files::settings::Settings;
use crate::paint::{Camera, Colouring, Size};
use crate::world::grid::{Board, Bounds, Cell, Edges};
use crate::world::life::Life;
use crate::world::life::classify::{Behaviour, PatternKind, Shift};
pub use finale::{Finale, FinaleRequest};
use forecast::Forecast;
pub use giant::{GiantPlan, plan_giant};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
pub use scene_plan::ScenePlan;
pub use soup::plan_soup;
use std::time::Duration;
use timing::Timing;
pub use writing::plan_writing;

/// With no more cells than this along the short side of the screen, a ship or a fuse is seen well
/// enough without a closer look.
const MOST_CLEAR_ROWS: f64 = 64.0;
/// The least seconds of the first shot: of a seed, which soon outgrows it, and of a gun or a ship.
const SEED_OPENING: f64 = 2.2;
const MACHINE_OPENING: f64 = 4.5;

/// It frames the pattern for the best of `stages`, which each leave room for a caption, or else for
/// all of the screen.
pub fn plan(
    mut life: Life,
    behaviour: Behaviour,
    screen: Size,
    stages: &[Size],
    length: Duration,
    settings: &Settings,
    seed: u64,
) -> ScenePlan {
    let timing = Timing::new(length, settings);
    let mut random = Pcg64::seed_from_u64(seed);
    let jitter = [(); 2].map(|()| random.random_range(-1.0..1.0));

    let mut forecast = Forecast::of(&life, behaviour, &timing);
    let is_on_plane = life.board() == Board::PLANE;
    if !is_on_plane && !stays_small(life.board(), &forecast, behaviour) {
        forecast = forecast.map_extents(|extent| whole_board(life.board(), extent));
    } else if is_on_plane && framing::should_turn(&forecast, screen) {
        life = life.rearranged(life.board(), Cell::turned);
        forecast = forecast.turned();
    }
    let stage = framing::best_stage(&forecast, stages).unwrap_or(screen);
    let is_endless = behaviour.lifespan.is_none()
        && matches!(behaviour.kind, PatternKind::Puffer | PatternKind::Other);
    if is_endless && settings.rate.is_none() && settings.cell_size.is_none() {
        forecast = framing::filling(forecast, stage);
    }
    let is_spaceship = behaviour.kind == PatternKind::Spaceship && is_on_plane;
    let ship_shift = if is_spaceship { forecast.heading } else { None };
    let edges = settings.edges.filter(|&edges| edges != Edges::Open || !is_on_plane);
    let mut zoom = match settings.cell_size {
        Some(cell_size) => cell_size.into(),
        None if edges.is_some() => framing::wide_zoom(&forecast, ship_shift, stage).max(1.0),
        None => framing::wide_zoom(&forecast, ship_shift, stage),
    };

    // What must get somewhere in its time is drawn smaller to stop it strobing; the rest is slowed.
    let may_shrink = (is_spaceship || behaviour.lifespan.is_some()) && settings.cell_size.is_none();
    let largest = zoom;
    let smallest = if may_shrink { (zoom / 2.0).ceil() } else { zoom };
    let frames_a_second = settings.frames_a_second();
    let mut slowing = 1.0;
    let mut may_move = settings.may_move_camera() && edges.is_none();
    loop {
        let screen_cells = stage.sides().map(|side| side / zoom);
        let forecast = ship_shift
            .map_or(forecast.clone(), |shift| forecast.crossing(shift, screen_cells, &timing));
        let wide = framing::camera(&life, &forecast, zoom, stage, jitter);
        let moves = if may_move { moves(&life, behaviour, &forecast, wide, &timing) } else { None };
        let (path, pace) =
            moves.unwrap_or_else(|| (CameraPath::still(wide), forecast.steady_pace()));
        let colouring = colouring(&life, behaviour, &forecast, wide);
        let path = path.in_middle_of(screen);
        let plan = ScenePlan::new(life.clone(), path, pace.scaled(slowing), colouring);
        let mut plan = ScenePlan { stage, extent: forecast.must_see(), ..plan };
        if let Some(edges) = edges {
            plan = ScenePlan { extent: Bounds::default(), ..plan.with_edges(edges) };
        }
        // What repeats has shown all its flashes after one period.
        let repeats = plan.path.shots.len() == 1
            && behaviour.period.is_some()
            && behaviour.kind != PatternKind::Puffer;
        let seconds =
            if repeats { plan.pace.seconds_to(forecast.generations) + 1.0 } else { timing.seconds };
        let least_zoom = pull_back::seed_zoom(&forecast, wide);
        if settings.rate.is_some()
            || plan.calm_close_shots(wide, least_zoom, frames_a_second, seconds.min(timing.seconds))
        {
            plan.colouring.busy = busy_activity(&plan, behaviour, &timing, frames_a_second);
            return plan;
        }
        // A gun or a ship is seen well enough without a close shot, and badly if it is slowed.
        let would_be_slowed =
            zoom <= smallest && (is_spaceship || behaviour.kind == PatternKind::Gun);
        if would_be_slowed && plan.path.first().zoom() > zoom {
            may_move = false;
            zoom = largest;
        } else if zoom > smallest {
            zoom = Camera::resting_zoom(zoom * 7.0 / 8.0);
        } else {
            slowing *= slowing_for(&plan.pace, frames_a_second);
        }
    }
}

/// A rate above that of the frames flashes no less for being a little lower.
fn slowing_for(pace: &Pace, frames_a_second: f64) -> f64 {
    (frames_a_second / pace.fastest()).min(0.8)
}

/// None if one shot is best.
fn moves(
    life: &Life,
    behaviour: Behaviour,
    forecast: &Forecast,
    wide: Camera,
    timing: &Timing,
) -> Option<(CameraPath, Pace)> {
    let short_side = f64::from(wide.screen().short_side());
    let first_zoom = Camera::fitting_zoom(forecast.extent_at(0), wide.screen(), [1.0; 2]);
    let is_quadratic = behaviour.grows_quadratically();
    // A breeder that fits the screen is best seen as it outgrows it.
    let least_zoom =
        if is_quadratic { 1.0 } else { (short_side / closer_look::MOST_READABLE_ROWS).max(1.0) };
    if first_zoom < least_zoom {
        let returns = is_quadratic || behaviour.lifespan.is_some();
        return closer_look::plan(life, forecast, wide, returns, timing);
    }
    let is_clear = wide.zoom() * MOST_CLEAR_ROWS >= short_side;
    let steady = forecast.steady_pace();
    let rising = || {
        let seconds = steady.seconds_to(forecast.generations).min(timing.seconds);
        let is_quick = timing.rate.is_none() && seconds > timing.seconds / 2.0;
        if is_quick {
            forecast.with_ending(timing::rising_pace(forecast.generations, seconds))
        } else {
            steady.clone()
        }
    };
    let (pace, opening) = match behaviour.kind {
        PatternKind::StillLife | PatternKind::Oscillator => return None,
        PatternKind::Spaceship | PatternKind::Gun if is_clear => return None,
        PatternKind::Gun if !is_quadratic => (steady.clone(), MACHINE_OPENING),
        PatternKind::Spaceship => (rising(), MACHINE_OPENING),
        _ => (rising(), SEED_OPENING),
    };
    match pull_back::path(forecast, &pace, wide, opening, timing) {
        Some(path) => Some((path, pace)),
        None if behaviour.lifespan.is_some() && !is_clear => {
            closer_look::plan(life, forecast, wide, true, timing)
        }
        None => None,
    }
}

/// What grows or travels lays its hues down as it goes. What stays in one place gets them from the
/// middle outward as well.
fn colouring(life: &Life, behaviour: Behaviour, forecast: &Forecast, wide: Camera) -> Colouring {
    let (seed, whole) = (life.bounds(), forecast.must_see());
    let half = |bounds: Bounds| bounds.long_side() as f32 / 2.0;
    let (centre, radius, spread) = match behaviour.kind {
        PatternKind::StillLife => (whole.middle(), half(whole) * 1.2, 0.9),
        PatternKind::Oscillator => (whole.middle(), half(whole) * 1.15, 0.5),
        PatternKind::Gun => (seed.middle(), half(wide.visible()) * 1.2, 0.5),
        _ if seed.long_side() * 3 > whole.long_side() * 2 => (seed.middle(), half(seed), 0.3),
        _ => (seed.middle(), 1.0, 0.0),
    };
    // Dying cells are a trail already, and must stand out from a field of footprints.
    let footprint_dimming = if life.rule().has_dying_states() { 0.45 } else { 0.0 };
    Colouring { centre, radius, spread, footprint_dimming, ..Colouring::default() }
}

/// About the activity that the busiest cell in a hundred reaches. In a machine that is a share of all
/// the scene. What burns or travels stays in one place only for a while.
fn busy_activity(
    plan: &ScenePlan,
    behaviour: Behaviour,
    timing: &Timing,
    frames_a_second: f64,
) -> f32 {
    // In a longer scene the footprints should not take all of it to be seen.
    let most = plan.most_activity(timing.seconds.min(60.0), frames_a_second);
    let period = behaviour.period.unwrap_or(1) as f32;
    let busy = match (behaviour.kind, behaviour.shift) {
        (PatternKind::StillLife | PatternKind::Oscillator | PatternKind::Gun, _) => {
            most * (0.7 / period.sqrt()).clamp(0.06, 0.24)
        }
        (PatternKind::Spaceship, Some(Shift { dx, dy })) => {
            let generations_to_pass =
                plan.life.bounds().long_side() as f32 * period / dx.abs().max(dy.abs()) as f32;
            generations_to_pass.min(most) * 0.24
        }
        _ => most.sqrt() * 1.5,
    };
    busy.clamp(5.0, 150.0)
}

/// Whether all of the board would leave the pattern a speck, as many of MCell's boards would.
fn stays_small(board: Board, forecast: &Forecast, behaviour: Behaviour) -> bool {
    let seen = forecast.must_see();
    let is_small =
        |board: Bounds| board.encloses(seen) && seen.long_side() * 2 < board.short_side();
    behaviour.kind != PatternKind::Spaceship && board.bounds().is_some_and(is_small)
}

/// Along an endless side, what is seen of the pattern.
fn whole_board(board: Board, seen: Bounds) -> Bounds {
    let (left, right) =
        board.width.map_or((seen.left, seen.right), |width| (0, width.get().into()));
    let (top, bottom) =
        board.height.map_or((seen.top, seen.bottom), |height| (0, height.get().into()));
    Bounds { left, top, right, bottom }
}
