//! Staging a giant: a pattern whose story takes more room or more generations than tiles can give.
//! The camera pulls back from single gliders to all of it, and the pace rises with the distance.

mod pacing;
mod probe;

use super::activity::Activity;
use super::timing::Timing;
use super::{ScenePlan, flash, framing};
use crate::files::settings::Settings;
use crate::paint::{Camera, Colouring, LARGEST_FAR_ZOOM, Size};
use crate::show::camera_path::CameraPath;
use crate::show::pace::Pace;
use crate::world::grid::Bounds;
use crate::world::grid::tree::{Square, Tree};
use crate::world::life::Life;
use crate::world::life::hashlife::{HashLife, TreeLife};
use probe::{Probe, Scales};
use std::sync::Arc;
use std::time::Duration;

/// With the frames that wait and the screen, that keeps the saver under 256 MiB.
const MOST_BYTES: usize = 128 << 20;
const FRAMES_A_SECOND: f64 = 30.0;
/// At six frames a second nothing can flash more than three times.
const CALM_FRAMES_A_SECOND: f64 = 6.0;
/// Cells along the short side of the screen in the close shot.
const CLOSE_ROWS: f64 = 90.0;
/// The close shot is chosen within a square of this level.
const DISTRICT_LEVEL: u8 = 9;
/// A machine that HashLife can take no faster than this is as well off on the tiles.
const WORTHWHILE_STRIDE: u64 = 32;

pub struct GiantPlan {
    /// At generation 0, but with what it has learnt of later ones.
    pub engine: HashLife,
    pub example: Arc<Tree>,
    pub path: CameraPath,
    pub pace: Pace,
    pub frames_a_second: f64,
    /// The cells that are seen while they can be told apart.
    pub near_area: Bounds,
    /// Whether HashLife shows what the tiles could not, and whether that is growth.
    pub is_worthwhile: bool,
    pub is_growth: bool,
}

pub fn plan_giant(
    first: &TreeLife,
    screen: Size,
    length: Duration,
    settings: &Settings,
) -> GiantPlan {
    let mut engine = HashLife::new(&first.tree, first.rule, MOST_BYTES);
    let Probe { scales, example, pulses } = Probe::of(&first.tree, &mut engine);
    let seconds = Timing::new(length, settings).seconds;
    let is_growth = matches!(scales, Scales::Growth { .. });
    let whole = if is_growth { probe::bulk_of(&example) } else { example.bounds() };
    let wide_zoom = Camera::resting_zoom(framing::zoom_for(whole, screen, 0.92));
    let wide = Camera::centred_on(screen, whole, wide_zoom);
    let close = close_camera(first, screen, settings);

    let mut path = CameraPath::still(if settings.cell_size.is_some() { close } else { wide });
    if settings.may_move_camera() && close.zoom() > wide.zoom() * 2.0 {
        path = path_between(close, wide, &scales, seconds);
    }
    let frames_a_second = match settings.rate {
        Some(_) => settings.frames_a_second(),
        None if pulses || settings.reduce_motion => CALM_FRAMES_A_SECOND,
        None => FRAMES_A_SECOND,
    };
    let pace = match (settings.rate, &scales) {
        (Some(rate), _) => Pace::steady(rate),
        _ if settings.cell_size.is_some() => Pace::steady(frames_a_second),
        (None, Scales::Array { stride } | Scales::Machine { stride }) => {
            pacing::by_zoom(&path, *stride, seconds, frames_a_second)
        }
        (None, Scales::Growth { generation }) => {
            pacing::by_growth(&path, *generation, seconds, frames_a_second)
        }
    };
    let near_area = Camera::new(screen, close.centre(), LARGEST_FAR_ZOOM).visible();
    let is_worthwhile = !matches!(scales, Scales::Machine { stride } if stride < WORTHWHILE_STRIDE);
    GiantPlan { engine, example, path, pace, frames_a_second, near_area, is_worthwhile, is_growth }
}

/// The numbers are shares of the scene: when a glide starts, and how long it takes.
fn path_between(close: Camera, wide: Camera, scales: &Scales, seconds: f64) -> CameraPath {
    let (first, glides): (Camera, &[(Camera, f64, f64)]) = match scales {
        // What an array is for is a surprise, so it is not given away.
        Scales::Array { .. } => (close, &[(wide, 0.08, 0.64)]),
        Scales::Growth { .. } => (close, &[(wide, 0.08, 0.8)]),
        Scales::Machine { .. } => (wide, &[(close, 0.1, 0.17), (wide, 0.4, 0.35)]),
    };
    let mut path = CameraPath::still(first);
    for &(camera, start, length) in glides {
        path.glide_to(camera, start * seconds, length * seconds);
    }
    path
}

/// On a busy place near the middle, and no closer than is safe from flashing.
fn close_camera(first: &TreeLife, screen: Size, settings: &Settings) -> Camera {
    let district = busy_district(&first.tree);
    let usual_zoom = Camera::resting_zoom((f64::from(screen.short_side()) / CLOSE_ROWS).max(3.0));
    let mut zoom = settings.cell_size.map_or(usual_zoom, f64::from);
    // What is cut off at the edges spoils the rest at a cell a generation at most.
    let life = Life::of_tree(first, district.grown(128));
    let busiest = Activity::soon(&life)
        .within(district)
        .busiest(Camera::centred_on(screen, district, zoom).visible());
    let path = CameraPath::still(Camera::centred_on(screen, busiest, zoom));
    let mut plan = ScenePlan::new(life, path, Pace::steady(FRAMES_A_SECOND), Colouring::default());
    while settings.cell_size.is_none()
        && zoom > 1.0
        && flash::strobing_shot(&plan, FRAMES_A_SECOND, 2.0).is_some()
    {
        zoom = Camera::resting_zoom(zoom * 0.8).max(1.0);
        plan.path = CameraPath::still(Camera::centred_on(screen, busiest, zoom));
    }
    plan.path.first()
}

/// Goes down the tree, each time into a full quarter that is near the middle of it all.
fn busy_district(tree: &Tree) -> Bounds {
    let bounds = tree.bounds();
    let Some(mut square) = tree.root_square() else { return bounds };
    while square.level > DISTRICT_LEVEL {
        let merit = |quarter: &Square| {
            let [dx, dy] =
                [0, 1].map(|axis| quarter.bounds().middle()[axis] - bounds.middle()[axis]);
            tree.population_of(quarter.id) as f64 / (1.0 + dx.hypot(dy) / bounds.long_side() as f64)
        };
        let Some(best) = tree.quarters(square).max_by(|a, b| merit(a).total_cmp(&merit(b))) else {
            break;
        };
        square = best;
    }
    square.bounds()
}
