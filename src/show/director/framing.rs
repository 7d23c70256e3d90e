//! From a forecast to a camera on one screen.

use super::activity::Activity;
use super::forecast::Forecast;
use crate::paint::{Camera, Size};
use crate::world::grid::Bounds;
use crate::world::life::Life;
use crate::world::life::classify::Shift;

/// Fewer cells than this on the short side, and they look like tiles on a floor.
const FEWEST_CELLS: f64 = 13.0;
/// How far a scene strays from its best place, as a share of the screen, so no pixel stays lit.
const JITTER: f64 = 0.05;
/// A pattern keeps the way up that it was drawn, unless turning it gains this much in size.
const WORTH_TURNING: f64 = 1.3;

/// The same, but no closer than looks well.
pub fn zoom_for(bounds: Bounds, screen: Size, fill: f64) -> f64 {
    let closest = f64::from(screen.short_side()) / FEWEST_CELLS;
    Camera::fitting_zoom(bounds, screen, [fill; 2]).min(closest.max(1.0))
}

fn best_zoom(forecast: &Forecast, screen: Size) -> f64 {
    zoom_for(forecast.must_see(), screen, forecast.fill)
}

/// For a pattern that has no end: as much of it as fills the screen at a zoom that can rest.
pub fn filling(forecast: Forecast, screen: Size) -> Forecast {
    let best = best_zoom(&forecast, screen);
    let closer = if best >= 1.0 { best.ceil() } else { 1.0 / (1.0 / best).floor() };
    if Camera::resting_zoom(best) > best * 0.82 {
        return forecast;
    }
    let fits = |extent: Bounds| Camera::fitting_zoom(extent, screen, [forecast.fill; 2]) >= closer;
    forecast.shortened(fits).unwrap_or(forecast)
}

/// Whether the pattern is better shown turned by a right angle.
pub fn should_turn(forecast: &Forecast, screen: Size) -> bool {
    match forecast.heading {
        Some(Shift { dx, dy }) if dx.abs() != dy.abs() => {
            (dx.abs() > dy.abs()) != (screen.width >= screen.height)
        }
        _ => best_zoom(forecast, screen.turned()) > WORTH_TURNING * best_zoom(forecast, screen),
    }
}

/// The zoom that shows all of the scene. `ship_shift` is given for a spaceship.
pub fn wide_zoom(forecast: &Forecast, ship_shift: Option<Shift>, screen: Size) -> f64 {
    let zoom = match ship_shift {
        // A ship leaves room to travel, and a small one is not blown up until it can only jump.
        Some(Shift { dx, dy }) => {
            let shares = match (dx, dy) {
                (0, _) => [0.6, 0.36],
                (_, 0) => [0.36, 0.6],
                _ => [0.44; 2],
            };
            Camera::fitting_zoom(forecast.must_see(), screen, shares)
                .min((f64::from(screen.short_side()) / 21.0).max(1.0))
        }
        None => best_zoom(forecast, screen),
    };
    Camera::resting_zoom(zoom)
}

/// `jitter` is from -1 to 1 for each axis.
pub fn camera(
    life: &Life,
    forecast: &Forecast,
    zoom: f64,
    screen: Size,
    jitter: [f64; 2],
) -> Camera {
    let mut camera = Camera::centred_on(screen, forecast.must_see(), zoom);
    if Camera::fitting_zoom(forecast.must_see(), screen, [1.0; 2]) < zoom {
        camera = Camera::centred_on(screen, Activity::soon(life).busiest(camera.visible()), zoom);
    }
    let offset = |axis: usize, cells: i64| {
        let side = screen.sides()[axis];
        let slack = (side - cells as f64 * zoom) / 2.0;
        if slack < 0.0 {
            return jitter[axis] * side * JITTER;
        }
        let room = (slack - side * (1.0 - forecast.fill).min(0.08) / 4.0).max(0.0);
        let stray = room.min(side * JITTER);
        forecast.bias[axis] * (room - stray) * 0.8 + jitter[axis] * stray
    };
    let offsets = [offset(0, forecast.must_see().width()), offset(1, forecast.must_see().height())];
    camera.panned(offsets.map(f64::trunc))
}

/// The one that shows it largest, and of those that are much alike the first. What travels
/// straight ahead gets the longest way.
pub fn best_stage(forecast: &Forecast, stages: &[Size]) -> Option<Size> {
    let is_straight = forecast.heading.is_some_and(|Shift { dx, dy }| dx.abs() != dy.abs());
    let merit = |stage: Size| {
        if is_straight { stage.width.max(stage.height).into() } else { best_zoom(forecast, stage) }
    };
    stages
        .iter()
        .copied()
        .reduce(|best, next| if merit(next) > merit(best) * 1.05 { next } else { best })
}
