//! The pace of a soup: steady, or slow while all of it boils and quicker as it dies down.

use super::forecast::FINAL_RATE;
use super::timing::Timing;
use super::{ScenePlan, flash};
use crate::files::settings::Settings;
use crate::paint::{Camera, Colouring};
use crate::show::camera_path::CameraPath;
use crate::show::pace::Pace;
use crate::world::life::Life;
use std::time::Duration;

/// Generations a second, each for so many seconds.
const STRETCHES: [(f64, f64); 6] =
    [(6.0, 4.0), (9.0, 5.0), (12.0, 8.0), (15.0, 13.0), (20.0, 15.0), (30.0, 15.0)];
/// The seconds after those, in which a soup that lives long is hurried to its end.
const LAST_SECONDS: f64 = 50.0;

pub fn plan_soup(
    life: Life,
    lifespan: Option<u64>,
    steady_rate: Option<f64>,
    camera: Camera,
    length: Duration,
    settings: &Settings,
) -> ScenePlan {
    let timing = Timing::new(length, settings);
    let planned: f64 = STRETCHES.iter().map(|(rate, seconds)| rate * seconds).sum();
    let last_rate = ((lifespan.unwrap_or(0) as f64 - planned) / LAST_SECONDS).max(30.0);
    let stretches = STRETCHES.into_iter().chain([(last_rate, 0.0)]);
    let stretches: Vec<(f64, f64)> =
        stretches.map(|(rate, seconds)| (timing.rate_or(rate), seconds)).collect();
    let mut pace = match steady_rate {
        Some(rate) => Pace::steady(timing.rate_or(rate)),
        None => Pace::of_stretches(Duration::ZERO, &stretches),
    };
    if let (Some(lifespan), None) = (lifespan, settings.rate) {
        pace = pace.ending_with(lifespan, timing.rate_or(FINAL_RATE));
    }
    let radius = camera.visible().long_side() as f32 * 0.57;
    // A soup that goes on boiling soon has a footprint on every cell.
    let footprint_dimming = if steady_rate.is_some() { 0.72 } else { 0.0 };
    let colouring = Colouring {
        centre: camera.centre(),
        radius,
        spread: 0.3,
        footprint_dimming,
        busy: 110.0,
        ..Colouring::default()
    };
    let mut plan = ScenePlan::new(life, CameraPath::still(camera), pace, colouring);
    while settings.rate.is_none()
        && flash::strobing_shot(&plan, settings.frames_a_second(), timing.seconds).is_some()
    {
        plan.pace = plan.pace.scaled(0.8);
    }
    plan
}
