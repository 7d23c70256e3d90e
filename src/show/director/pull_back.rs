//! Shots for a pattern that grows or travels: close at first, and wider each time that it nears
//! the edge of the screen.

use super::forecast::Forecast;
use super::framing::zoom_for;
use super::timing::{HOLD, Timing};
use crate::paint::Camera;
use crate::show::camera_path::CameraPath;
use crate::show::pace::Pace;
use std::ops::Range;

/// A seed's long side spans at least this share of the screen's short side: 120 pixels of 1080.
const SEED_SHARE: f64 = 1.0 / 9.0;
/// A glide that changes the zoom by less is not worth making.
const LEAST_RATIO: f64 = 1.45;
/// The shortest glide, the shortest where there are several, and the longest.
const GLIDE_SECONDS: [f64; 3] = [0.7, 1.5, 2.0];
const SHORTEST_REST: f64 = 0.9;
/// How much of the screen the pattern takes as the camera starts to leave.
const FILL: f64 = 0.9;
/// The share of a glide in which the camera has hardly moved, so the pattern must still fit.
const SLOW_START: f64 = 0.35;
/// The last glide ends by this share of the scene, which leaves time to see all of it.
const LATEST_END: f64 = 0.8;
/// The moments of a scene that are tried for a glide.
const MOMENTS: usize = 50;
/// The opening, before the first of them, counts for so many.
const SEED_WEIGHT: f64 = 14.0;
const MOST_GLIDES: usize = 5;
/// What a glide must save to be made, in the units of `Moments::waste`.
const COST_OF_GLIDE: f64 = 3.0;

/// The least zoom at which the seed can be read.
pub fn seed_zoom(forecast: &Forecast, wide: Camera) -> f64 {
    let pixels = f64::from(wide.screen().short_side()) * SEED_SHARE;
    // The extent may have a margin of one cell.
    (pixels / (forecast.extent_at(0).long_side() - 2).max(3) as f64).ceil()
}

/// The first shot lasts at least `opening` seconds. None if it would hardly differ from `wide`.
pub fn path(
    forecast: &Forecast,
    pace: &Pace,
    wide: Camera,
    opening: f64,
    timing: &Timing,
) -> Option<CameraPath> {
    let [shortest, shortest_of_several, longest] = GLIDE_SECONDS;
    if timing.glide_seconds() < shortest {
        return None;
    }
    let most_glides =
        ((timing.glide_seconds() / shortest_of_several) as usize).clamp(1, MOST_GLIDES);
    let mut best: Option<(f64, CameraPath)> = None;
    for glides in 1..=most_glides {
        let glide = (timing.glide_seconds() / glides as f64).min(longest);
        let moments = Moments::new(forecast, pace, wide, opening, glide, timing);
        let Some((waste, leavings)) = moments.best_leavings(glides) else { continue };
        let cost = waste + COST_OF_GLIDE * glides as f64;
        if best.as_ref().is_none_or(|(least, _)| cost < *least) {
            best = Some((cost, moments.path(&leavings)));
        }
    }
    let (_, mut path) = best?;
    keep_ahead(&mut path, forecast, pace);
    Some(path)
}

/// Starts each glide sooner, as far as the rest before it allows, until the pattern does not
/// outgrow the screen on the way.
fn keep_ahead(path: &mut CameraPath, forecast: &Forecast, pace: &Pace) {
    const SOONER: f64 = 0.15;
    const SAMPLES: u32 = 12;
    let is_late = |path: &CameraPath, [start, end]: [f64; 2]| {
        (0..SAMPLES).any(|sample| {
            let time = start + (end - start) * f64::from(sample) / f64::from(SAMPLES);
            let visible = path.camera_at(time).visible();
            !visible.encloses(forecast.extent_at(pace.generation_at(time)))
        })
    };
    for index in 1..path.shots.len() {
        let earliest = (path.shots[index - 1].glide[1] + SHORTEST_REST).max(HOLD.as_secs_f64());
        while path.shots[index].glide[0] - SOONER >= earliest
            && is_late(path, path.shots[index].glide)
        {
            path.shots[index].glide = path.shots[index].glide.map(|time| time - SOONER);
        }
    }
}

/// The moments at which a glide may start.
struct Moments {
    /// For each, its time and the closest camera that can stay until then.
    cameras: Vec<(f64, Camera)>,
    log_zooms: Vec<f64>,
    wide: Camera,
    glide: f64,
    seed_zoom: f64,
}

impl Moments {
    fn new(
        forecast: &Forecast,
        pace: &Pace,
        wide: Camera,
        opening: f64,
        glide: f64,
        timing: &Timing,
    ) -> Self {
        let latest = (timing.seconds * LATEST_END - glide).max(opening);
        let camera_until = |moment: usize| {
            let time = opening + (latest - opening) * moment as f64 / MOMENTS as f64;
            let extent = forecast.extent_at(pace.generation_at(time + glide * SLOW_START));
            let zoom = Camera::resting_zoom(zoom_for(extent, wide.screen(), FILL));
            (time, Camera::centred_on(wide.screen(), extent, zoom))
        };
        let cameras: Vec<(f64, Camera)> = (0..=MOMENTS).map(camera_until).collect();
        let seed_zoom = seed_zoom(forecast, wide).min(cameras[0].1.zoom());
        let log_zooms = cameras.iter().map(|(_, camera)| camera.zoom().ln()).collect();
        Self { cameras, log_zooms, wide, glide, seed_zoom }
    }

    fn zoom(&self, moment: usize) -> f64 {
        self.cameras[moment].1.zoom()
    }

    /// How much smaller than it could be the pattern looks at this zoom, over these moments.
    fn waste(&self, moments: Range<usize>, zoom: f64) -> f64 {
        let log_zoom = zoom.ln();
        self.log_zooms[moments].iter().map(|closest| (closest - log_zoom).max(0.0).powi(2)).sum()
    }

    /// The moments at which to leave each of so many shots, with the least waste, and that waste.
    fn best_leavings(&self, glides: usize) -> Option<(f64, Vec<usize>)> {
        let all = 0..self.cameras.len();
        // For each moment, the best of the plans whose last shot is left then.
        let first_shot = |moment: usize| {
            let zoom = self.zoom(moment);
            (SEED_WEIGHT * self.waste(0..1, zoom) + self.waste(0..moment, zoom), vec![moment])
        };
        let mut plans: Vec<(f64, Vec<usize>)> = all
            .clone()
            .filter(|&moment| self.zoom(moment) >= self.seed_zoom)
            .map(first_shot)
            .collect();
        for _ in 1..glides {
            plans = all
                .clone()
                .filter_map(|moment| self.best_before(&plans, moment, self.cameras[moment]))
                .collect();
        }
        let (waste, mut leavings) =
            self.best_before(&plans, all.end, (f64::INFINITY, self.wide))?;
        leavings.pop();
        Some((waste, leavings))
    }

    /// The best of `plans`, with a shot added that lasts until `moment`.
    fn best_before(
        &self,
        plans: &[(f64, Vec<usize>)],
        moment: usize,
        (time, camera): (f64, Camera),
    ) -> Option<(f64, Vec<usize>)> {
        // A seed that cannot be read in the wide shot gets a close one, however little closer.
        let least_ratio =
            if camera.zoom() < self.seed_zoom && self.zoom(0) < camera.zoom() * LEAST_RATIO {
                1.0
            } else {
                LEAST_RATIO
            };
        let extended = plans.iter().filter_map(|(waste, leavings)| {
            let left = *leavings.last()?;
            let has_time = self.cameras[left].0 + self.glide + SHORTEST_REST <= time;
            let is_worth_it = self.zoom(left) >= camera.zoom() * least_ratio;
            if has_time && is_worth_it {
                Some((waste + self.waste(left..moment, camera.zoom()), leavings))
            } else {
                None
            }
        });
        let (waste, leavings) = extended.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((waste, [leavings, &[moment][..]].concat()))
    }

    fn path(&self, leavings: &[usize]) -> CameraPath {
        let mut path = CameraPath::still(self.cameras[leavings[0]].1);
        let next_cameras =
            leavings[1..].iter().map(|&moment| self.cameras[moment].1).chain([self.wide]);
        for (camera, &left) in next_cameras.zip(leavings) {
            path.glide_to(camera, self.cameras[left].0, self.glide);
        }
        path
    }
}
