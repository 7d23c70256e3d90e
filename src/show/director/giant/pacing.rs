//! A giant's pace. Each frame spans a power of two of generations, which changes seldom, since at
//! each change HashLife must work out its larger squares anew.

use crate::show::camera_path::CameraPath;
use crate::show::pace::Pace;
use std::time::Duration;

/// The stride is chosen so often.
const STRETCH_SECONDS: f64 = 0.2;

/// Each stretch has the stride that `wanted` gives for its time and its first generation, but at
/// most twice that of the one before.
fn pace_of(seconds: f64, frames_a_second: f64, wanted: impl Fn(f64, f64) -> f64) -> Pace {
    const MOST_STRETCHES: f64 = 2_000.0;
    let stretch = STRETCH_SECONDS.max(seconds / MOST_STRETCHES);
    let mut stretches: Vec<(f64, f64)> = Vec::new();
    let mut stride: f64 = 0.5;
    let mut generation: f64 = 0.0;
    for index in 0..(seconds / stretch).ceil() as u32 {
        let wanted = wanted(f64::from(index) * stretch, generation).max(1.0);
        if wanted >= stride * 1.5 {
            stride *= 2.0;
        } else if wanted < stride * 0.4 {
            stride /= 2.0;
        }
        generation += stride * frames_a_second * stretch;
        match stretches.last_mut() {
            Some((rate, seconds)) if *rate == stride * frames_a_second => *seconds += stretch,
            _ => stretches.push((stride * frames_a_second, stretch)),
        }
    }
    Pace::of_stretches(Duration::ZERO, &stretches)
}

/// One generation a frame in the closest shot, and `last_stride` in the last, with the rest in between.
pub fn by_zoom(path: &CameraPath, last_stride: u64, seconds: f64, frames_a_second: f64) -> Pace {
    let last_zoom = path.camera_at(f64::INFINITY).zoom();
    let closest = path.shots.iter().max_by(|a, b| a.camera.zoom().total_cmp(&b.camera.zoom()));
    let closest = closest.unwrap_or(&path.shots[0]);
    let whole_way = (closest.camera.zoom() / last_zoom).ln();
    pace_of(seconds, frames_a_second, |time, _| {
        if whole_way == 0.0 {
            return last_stride as f64;
        }
        // Before the closest shot there is no hurry, as it would have to slow down again.
        let zoom = if time < closest.glide[1] {
            closest.camera.zoom()
        } else {
            path.camera_at(time).zoom()
        };
        // Single cells stay easy to follow for as long as they can be told apart.
        let share = ((closest.camera.zoom() / zoom).ln() / whole_way).clamp(0.0, 1.0).powf(1.3);
        (last_stride as f64).powf(share)
    })
}

/// Keeps a pattern that grows in step with the time at about the size of the view, and reaches
/// `last_generation` as the scene ends.
pub fn by_growth(
    path: &CameraPath,
    last_generation: u64,
    seconds: f64,
    frames_a_second: f64,
) -> Pace {
    /// How full the view is at first, and the seconds in which a shortfall is made up.
    const FIRST_FILL: f64 = 0.55;
    const LEAD: f64 = 1.0;
    let last_zoom = path.camera_at(f64::INFINITY).zoom();
    let first_move = path.next_move(0.0);
    pace_of(seconds, frames_a_second, |time, generation| {
        if first_move.is_some_and(|first_move| time < first_move) {
            return 1.0;
        }
        let then = time + LEAD;
        let first_fill = if first_move.is_some() { FIRST_FILL } else { 0.0 };
        let fill = first_fill + (1.0 - first_fill) * then / seconds;
        let due = last_generation as f64 * fill * last_zoom / path.camera_at(then).zoom();
        (due - generation) / LEAD / frames_a_second
    })
}
