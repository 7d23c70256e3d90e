//! Shots for a pattern that is large from the start: all of it, then close where it is busy, and
//! all of it again if it will have changed.

use super::activity::Activity;
use super::forecast::Forecast;
use super::framing::zoom_for;
use super::lookahead::{BUDGET, Lookahead};
use super::timing::Timing;
use crate::paint::Camera;
use crate::show::camera_path::CameraPath;
use crate::show::pace::Pace;
use crate::world::life::Life;
use crate::world::life::classify::ships;

/// Cells along the short side of the screen: with more they cannot be told apart, and a close shot
/// has at most, and at least, these.
pub const MOST_READABLE_ROWS: f64 = 360.0;
const CLOSE_ROWS: [f64; 2] = [180.0, 36.0];
/// A closer look that changes the zoom by less is not worth making.
const LEAST_RATIO: f64 = 1.6;
const FASTEST_WHEN_CLOSE: f64 = 30.0;
/// From afar, the pace is such that a glider crosses about so many pixels in a second.
const FAR_GLIDER_PIXELS: f64 = 12.0;
/// The shares of the scene at which the glide in starts, and the glide back out.
const GOES_IN: f64 = 0.24;
const GOES_OUT: f64 = 0.72;
const LONGEST_GLIDE: f64 = 3.5;

/// None if the busy part is so large that the pattern is better seen whole.
pub fn plan(
    life: &Life,
    forecast: &Forecast,
    wide: Camera,
    returns: bool,
    timing: &Timing,
) -> Option<(CameraPath, Pace)> {
    let screen = wide.screen();
    let short_side = f64::from(screen.short_side());
    let glide = (timing.glide_seconds() / if returns { 2.0 } else { 1.0 }).min(LONGEST_GLIDE);
    if glide < 0.7 {
        return None;
    }
    let goes_in = timing.seconds * GOES_IN;
    let close_from = goes_in + glide / 2.0;
    let close_until =
        if returns { timing.seconds * GOES_OUT + glide / 2.0 } else { timing.seconds };
    let pace = pace(life, forecast, wide.zoom(), [close_from, close_until], returns, timing);

    let mut ahead = Lookahead::new(life, BUDGET);
    let [start, end] = [close_from, close_until].map(|seconds| pace.generation_at(seconds));
    ahead.step(start);
    let whole = ships::bounds_without_ships(&ahead.life, life.bounds());
    let activity = Activity::of(ahead, end - start);
    let [farthest, closest] =
        CLOSE_ROWS.map(|rows| Camera::resting_zoom((short_side / rows).max(1.0)));
    let zoom_of =
        |busy| Camera::resting_zoom(zoom_for(busy, screen, 0.92).clamp(farthest, closest));

    let mut busy = activity.bounds().intersection(forecast.must_see().union(whole));
    if busy.is_empty()
        || Camera::fitting_zoom(busy, screen, [1.0; 2]) < farthest.max(wide.zoom() * LEAST_RATIO)
    {
        if wide.zoom() * MOST_READABLE_ROWS >= short_side {
            return None;
        }
        busy = activity.busiest(Camera::centred_on(screen, whole, farthest).visible());
    }
    let close = Camera::centred_on(screen, busy, zoom_of(busy));
    let whole_zoom = Camera::resting_zoom(zoom_for(whole, screen, 0.92));
    let first = if returns && whole_zoom < wide.zoom() * LEAST_RATIO {
        wide
    } else {
        Camera::centred_on(screen, whole, whole_zoom)
    };
    if close.zoom() < first.zoom() * LEAST_RATIO {
        return None;
    }
    let mut path = CameraPath::still(first);
    path.glide_to(close, goes_in, glide);
    if returns {
        path.glide_to(wide, timing.seconds * GOES_OUT, glide);
    }
    Some((path, pace))
}

/// Quick from afar, and slow enough to follow between the two moments of `close`.
fn pace(
    life: &Life,
    forecast: &Forecast,
    wide_zoom: f64,
    close: [f64; 2],
    returns: bool,
    timing: &Timing,
) -> Pace {
    if timing.rate.is_some() {
        return forecast.steady_pace();
    }
    // The slower a fuse burns, the closer the camera can stay.
    let close_rate = (forecast.rate * if returns { 0.4 } else { 1.0 }).min(FASTEST_WHEN_CLOSE);
    let close_seconds = close[1] - close[0];
    let far_seconds = close[0] - forecast.hold.as_secs_f64();
    let far_rate = if returns {
        let seconds = forecast.steady_pace().seconds_to(forecast.generations);
        let rest = forecast.generations as f64 - close_rate * close_seconds;
        rest / (far_seconds + (seconds - close[1]).max(0.0))
    } else {
        let affordable = BUDGET as f64 / life.tile_ids().len().max(1) as f64 / far_seconds / 2.0;
        (4.0 * FAR_GLIDER_PIXELS / wide_zoom).min(affordable).min(2_000.0)
    };
    // What does not return to the wide shot need not be hurried when close, but must be seen to move.
    let close_rate =
        if returns { close_rate } else { close_rate.max(far_rate.min(FASTEST_WHEN_CLOSE / 2.0)) };
    let far_rate = far_rate.max(close_rate);
    let stretches = [(far_rate, far_seconds), (close_rate, close_seconds), (far_rate, 0.0)];
    let count = if returns { 3 } else { 2 };
    forecast.with_ending(Pace::of_stretches(forecast.hold, &stretches[..count]))
}
