//! A finale: late in a periodic pattern's scene, gliders strike it, and it blooms.
//! The camera pulls back and the pace rises, so the scene ends at its usual time.

use super::framing::zoom_for;
use super::lookahead::BUDGET;
use super::timing::Timing;
use super::{ScenePlan, flash};
use crate::files::settings::Settings;
use crate::paint::{Camera, Colouring};
use crate::show::pace::Pace;
use crate::world::gliders::{Strike, Target};
use crate::world::grid::{Board, Bounds};
use crate::world::life::classify::{Behaviour, PatternKind, ships};
use rand::SeedableRng;
use rand_pcg::Pcg64;
use std::time::Duration;

/// In seconds. A finale takes no more than a share of its scene, and is then quicker throughout.
const LENGTH: f64 = 11.2;
const MOST_SHARE: f64 = 0.56;
/// In seconds from when the gliders set out: the glide that shows them, the rise of the pace for their
/// flight, the strike, and when the pace is highest.
const FIRST_GLIDE: [f64; 2] = [0.15, 1.3];
const QUICKENING: [f64; 2] = [1.0, 2.0];
const STRIKE: f64 = 3.6;
const FASTEST_FROM: f64 = 7.5;
const SECOND_GLIDE_SECONDS: f64 = 1.6;
/// The least generations a second at the end, and the least cells that the gliders fly.
const BLOOM_RATE: f64 = 85.0;
const SHORTEST_FLIGHT: f64 = 15.0;
/// With more cells along the short side of the screen, nobody would notice a glider.
const MOST_ROWS: i64 = 420;
/// A glide that changes the zoom by less is not worth making.
const LEAST_RATIO: f64 = 1.25;

/// All that a finale is planned from, so that another thread can do it.
pub struct FinaleRequest {
    pub plan: ScenePlan,
    pub behaviour: Behaviour,
    pub length: Duration,
    pub settings: Settings,
    pub seed: u64,
    /// The stage's shift from the middle of the screen, and until when the caption needs that.
    pub room_for_caption: ([f64; 2], f64),
}

pub struct Finale {
    /// The scene's, with the gliders, the shots and the pace of the finale.
    pub plan: ScenePlan,
    pub gliders: usize,
    /// The generation in which they are added.
    pub generation: u64,
    /// The seconds into the scene from which it differs from the scene without a finale.
    pub differs_from: f64,
}

/// When a finale's parts come.
#[derive(Clone, Copy)]
struct Schedule {
    start: f64,
    /// Less than 1 in a short scene.
    scale: f64,
}

impl Schedule {
    fn at(self, seconds: f64) -> f64 {
        self.start + seconds * self.scale
    }
}

impl FinaleRequest {
    /// Whether it is worth planning.
    pub fn suits(plan: &ScenePlan, behaviour: Behaviour) -> bool {
        use PatternKind::{Gun, Oscillator, Spaceship, StillLife};
        let is_periodic = matches!(behaviour.kind, StillLife | Oscillator | Spaceship | Gun)
            && !behaviour.grows_quadratically();
        let seen = plan.path.area();
        is_periodic && plan.life.board() == Board::PLANE && seen.short_side() <= MOST_ROWS
    }

    /// None if no good one is found.
    pub fn plan(mut self) -> Option<Finale> {
        let seconds = LENGTH.min(self.length.as_secs_f64() * MOST_SHARE);
        let schedule =
            Schedule { start: self.length.as_secs_f64() - seconds, scale: seconds / LENGTH };
        let differs_from = self.drop_late_shots(schedule)?;
        let view = self.plan.path.camera_at(schedule.start).visible();
        let rows = view.short_side();

        let flight = (4.0 * (rows as f64 * 0.62).max(SHORTEST_FLIGHT)) as u64;
        if self.settings.rate.is_none() {
            self.plan.pace = self.rising_pace(schedule, flight);
        }
        let [start, strike, end] =
            [0.0, STRIKE, LENGTH].map(|at| self.plan.pace.generation_at(schedule.at(at)));
        let start = start.min(strike.checked_sub(flight)?).max(1);
        let target = self.target([start, strike, end], view)?;
        let best = target.best_strike(&mut Pcg64::seed_from_u64(self.seed))?;
        self.plan.additions.add(start, best.cells_at(0));

        let extents = self.extents(&target, strike);
        let whole = extents.last()?.1;
        let first_shot = self.plan.path.shots.len();
        if self.settings.may_move_camera() {
            self.add_shots(schedule, &target, &best, &extents);
        }
        if self.settings.rate.is_none() {
            self.calm(first_shot)?;
        }
        self.plan.colouring = Colouring {
            centre: whole.middle(),
            radius: whole.long_side() as f32 / 2.0,
            busy: self.plan.colouring.busy.max(2.2 * ((end - strike) as f32).sqrt()),
            ..self.plan.colouring
        };
        let differs_from = differs_from.min(self.plan.pace.seconds_to(start - 1));
        Some(Finale { plan: self.plan, gliders: best.count(), generation: start, differs_from })
    }

    /// Returns when the first of them would have come. A ship needs them, or it leaves the screen.
    fn drop_late_shots(&mut self, schedule: Schedule) -> Option<f64> {
        let shots = &mut self.plan.path.shots;
        let kept = shots.partition_point(|shot| shot.glide[1] <= schedule.start);
        let Some(first_late) = shots.get(kept).copied() else { return Some(schedule.start) };
        shots.truncate(kept);
        (self.behaviour.kind != PatternKind::Spaceship)
            .then_some(first_late.glide[0].min(schedule.start))
    }

    /// The gliders then fly so many generations before they strike.
    fn rising_pace(&self, schedule: Schedule, flight: u64) -> Pace {
        const STRETCHES: u32 = 8;
        let timing = Timing::new(self.length, &self.settings);
        let mut pace = self.plan.pace.clone();
        let slow = pace.rate_at(pace.generation_at(schedule.start));
        let in_flight = (flight as f64 / (2.1 * schedule.scale)).max(slow);
        let fastest =
            timing.rate_or((BLOOM_RATE / schedule.scale).max(in_flight * 1.5)).max(in_flight);
        for ([from, until], [low, high]) in
            [(QUICKENING, [slow, in_flight]), ([STRIKE, FASTEST_FROM], [in_flight, fastest])]
        {
            for share in (0..STRETCHES).map(|stretch| f64::from(stretch) / f64::from(STRETCHES - 1))
            {
                let generation = pace.generation_at(schedule.at(from + (until - from) * share));
                pace = pace.ending_with(generation.max(1), low * (high / low).powf(share));
            }
        }
        pace
    }

    /// None unless all of the pattern is in view.
    fn target(&self, [start, strike, end]: [u64; 3], view: Bounds) -> Option<Target> {
        let mut ahead = self.plan.look_ahead(BUDGET);
        ahead.step_to(start);
        let life = ahead.life.clone();
        let is_gun = self.behaviour.kind == PatternKind::Gun;
        let seen = if is_gun {
            ships::bounds_without_ships(&self.plan.life, Bounds::default())
        } else {
            life.bounds()
        };
        ahead.step_to(strike);
        let body = if is_gun { seen } else { ahead.life.bounds() };
        let is_ready = ahead.life.generation() == strike && view.grown(2).encloses(seen);
        is_ready.then_some(Target { life, body, view, strike: strike - start, end: end - start })
    }

    /// At some seconds from the strike on, all that the bloom has reached, without its ships.
    fn extents(&self, target: &Target, strike: u64) -> Vec<(f64, Bounds)> {
        const SAMPLES: u64 = 32;
        const NEAR: i64 = 18;
        let mut ahead = self.plan.look_ahead(BUDGET);
        let mut extent = target.body;
        let sample = |sample: u64| {
            ahead.step_to(strike + (target.end - target.strike) * sample / SAMPLES);
            // A gun's stream may meet the bloom's ships far away, which is no part of the bloom.
            let beyond =
                ahead.life.cells_within(extent.grown(NEAR)).filter(|&cell| !extent.contains(cell));
            let bloom = beyond.filter(|&cell| ships::ship_at(&ahead.life, cell).is_none());
            extent = extent.union(Bounds::around(bloom));
            (self.plan.pace.seconds_to(ahead.life.generation()), extent)
        };
        (1..=SAMPLES).map(sample).collect()
    }

    /// One shows the gliders coming, and one all of the bloom.
    fn add_shots(
        &mut self,
        schedule: Schedule,
        target: &Target,
        strike: &Strike,
        extents: &[(f64, Bounds)],
    ) {
        let present = self.plan.path.camera_at(schedule.start);
        let (shift, caption_ends) = self.room_for_caption;
        let framing = |bounds: Bounds, seconds: f64, closest: f64| {
            let (stage, shift) = if seconds < caption_ends {
                (self.plan.stage, shift)
            } else {
                (present.screen(), [0.0; 2])
            };
            let zoom = Camera::resting_zoom(zoom_for(bounds, stage, 0.92).min(closest));
            Camera::centred_on(present.screen(), bounds, zoom).panned(shift)
        };
        let extent_at = |seconds: f64| {
            let last = extents.iter().rfind(|(at, _)| *at <= seconds);
            last.map_or(target.body, |&(_, extent)| extent)
        };
        let glide = SECOND_GLIDE_SECONDS * schedule.scale;
        let [earliest, latest] = [STRIKE + 0.5, LENGTH - 4.0].map(|seconds| schedule.at(seconds));

        let gliders = Bounds::around(strike.cells_at(target.strike / 4));
        let mut flight = gliders.union(extent_at(earliest + glide / 2.0));
        if self.behaviour.kind == PatternKind::Spaceship {
            flight = flight.union(target.life.bounds());
        }
        let mut approach = framing(flight, schedule.at(FIRST_GLIDE[1]), present.zoom());
        let is_outgrown = |(_, extent): &&(f64, Bounds)| !approach.visible().encloses(*extent);
        let outgrown = extents.iter().find(is_outgrown);
        let leaves = outgrown.map_or(latest, |(at, _)| at - glide * 0.7).clamp(earliest, latest);
        let whole = extent_at(f64::INFINITY);
        let wide = framing(whole, leaves + glide, approach.zoom());
        let needs_two = approach.zoom() >= wide.zoom() * LEAST_RATIO;
        if !needs_two {
            approach = framing(flight.union(whole), schedule.at(FIRST_GLIDE[1]), present.zoom());
        }
        let [starts, ends] = FIRST_GLIDE.map(|seconds| schedule.at(seconds));
        self.plan.path.glide_to(approach, starts, ends - starts);
        if needs_two {
            self.plan.path.glide_to(wide, leaves, glide);
        }
    }

    /// Widens the shots from `first_shot` on until none strobes. None if that does not help.
    fn calm(&mut self, first_shot: usize) -> Option<()> {
        const MOST_WIDENINGS: u32 = 5;
        let seconds = self.length.as_secs_f64();
        for _ in 0..=MOST_WIDENINGS {
            let strobing =
                flash::strobing_shot(&self.plan, self.settings.frames_a_second(), seconds);
            let Some(index) = strobing else {
                return Some(());
            };
            let shots = self.plan.path.shots.get_mut(index.max(first_shot)..)?;
            let closest = Camera::resting_zoom(shots.first()?.camera.zoom() * 0.84);
            for shot in shots {
                shot.camera = shot.camera.with_zoom(shot.camera.zoom().min(closest));
            }
        }
        None
    }
}
