//! For each kind of pattern: what must be seen, and how fast.

use super::Pace;
use crate::grid::{Bounds, Cell};
use crate::settings::Settings;
use crate::world::life::Life;
use crate::world::life::classify::{Behaviour, PatternKind, Shift, ships};
use std::time::Duration;

/// The tiles that one look ahead may step.
const BUDGET: u64 = 2_500_000;
/// A seed is shown this long before it starts.
const HOLD: Duration = Duration::from_millis(900);
/// The time left for looking at a pattern that has settled, and its rate then.
const FINAL_SECONDS: f64 = 2.2;
const FINAL_RATE: f64 = 4.0;
const SLOWEST: f64 = 2.5;
/// A scene that is shorter is paced as the start of one this long.
const FEWEST_SECONDS: f64 = 8.0;
const FASTEST_WITH_REDUCED_MOTION: f64 = 30.0;

/// What the settings ask of the pace.
pub struct Timing {
    seconds: f64,
    rate: Option<f64>,
    reduces_motion: bool,
}

impl Timing {
    pub fn new(length: Duration, settings: &Settings) -> Self {
        let seconds = length.as_secs_f64().max(FEWEST_SECONDS);
        Self { seconds, rate: settings.rate, reduces_motion: settings.reduce_motion }
    }

    /// The user's rate, or else `chosen` as far as the settings allow.
    fn rate_or(&self, chosen: f64) -> f64 {
        let reduced = (chosen / 2.0).min(FASTEST_WITH_REDUCED_MOTION);
        self.rate.unwrap_or(if self.reduces_motion { reduced } else { chosen })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub must_see: Bounds,
    /// The share of the screen's width or height that `must_see` may take.
    pub fill: f64,
    /// Toward which side of the screen it stands, along X and Y, from -1 to 1.
    pub bias: [f64; 2],
    /// The way that it travels, which should be along the screen's long side.
    pub heading: Option<Shift>,
    pub pace: Pace,
    /// After so many generations it has shown all that it does.
    pub generations: u64,
}

impl Shot {
    fn new(must_see: Bounds, fill: f64, rate: f64, generations: u64) -> Self {
        let pace = Pace::steady(rate);
        Self { must_see, fill, bias: [0.0; 2], heading: None, pace, generations }
    }

    pub fn of(life: &Life, behaviour: Behaviour, timing: &Timing) -> Self {
        if super::is_too_large_to_look_ahead(life) {
            return Self::new(life.bounds(), 0.95, timing.rate_or(SLOWEST), 0);
        }
        let Behaviour { kind, period, shift, lifespan, grows_quadratically } = behaviour;
        match (kind, period, lifespan) {
            (PatternKind::StillLife, ..) => periodic(life, 1, timing),
            (PatternKind::Oscillator | PatternKind::Spaceship, Some(period), _) => {
                Self { heading: shift, ..periodic(life, period, timing) }
            }
            (PatternKind::Gun, Some(period), _) => gun(life, period, timing),
            (.., Some(lifespan)) => settling(life, lifespan, timing),
            _ => Self { heading: shift, ..growing(life, grows_quadratically, timing) },
        }
    }

    /// For the pattern turned by a right angle.
    pub fn turned(self) -> Self {
        let last = Cell::new(self.must_see.right - 1, self.must_see.bottom - 1);
        let must_see = Bounds::around([self.must_see.corner(), last].map(Cell::turned));
        let heading = self.heading.map(|Shift { dx, dy }| Shift { dx: -dy, dy: dx });
        Self { must_see, heading, bias: [-self.bias[1], self.bias[0]], ..self }
    }

    /// Makes the shot of one period of a spaceship into its crossing of a screen of so many cells.
    pub fn crossing(self, shift: Shift, screen_cells: [f64; 2], timing: &Timing) -> Self {
        const FILL: f64 = 0.97;
        let ship = self.must_see;
        let period = self.generations as f64;
        let periods_across = |room: f64, size: i64, step: i64| {
            ((room * FILL - size as f64 - 1.0) / step.abs() as f64).max(0.0)
        };
        let along_x = periods_across(screen_cells[0], ship.width(), shift.dx);
        let periods = along_x.min(periods_across(screen_cells[1], ship.height(), shift.dy));
        let rate = timing.rate_or(((periods + 1.0) * period / timing.seconds).min(120.0));
        let periods = periods.min(rate * timing.seconds / period);
        let [dx, dy] = [shift.dx, shift.dy].map(|step| (step as f64 * periods).round() as i64);
        let must_see = ship.union(ship.moved(dx, dy));
        Self { must_see, fill: FILL, pace: Pace::steady(rate), ..self }
    }
}

/// Steps a copy of `first`, for as long as it is within the budget of work and its memory.
pub fn step_within(life: &mut Life, generations: u64, budget: u64, first: &Life) {
    for _ in 0..generations {
        if life.work() < budget && !life.has_outgrown(first) {
            life.step();
        }
    }
}

/// Shows `goes_on` every `stride`th generation until it says no or the budget ends, and returns
/// the last.
fn look_ahead(first: &Life, stride: u64, mut goes_on: impl FnMut(&Life) -> bool) -> u64 {
    let mut life = first.clone();
    let mut looked_at: u64 = 0;
    while goes_on(&life) && life.work() + looked_at < BUDGET && !life.has_outgrown(first) {
        looked_at += life.tile_ids().len() as u64 + 1;
        step_within(&mut life, stride, BUDGET, first);
    }
    life.generation()
}

/// Short periods can be followed step by step, and long ones still come round a few times.
fn rate_for_period(period: u64) -> f64 {
    (1.65 * (period as f64).sqrt()).clamp(2.0, 30.0)
}

fn periodic(life: &Life, period: u64, timing: &Timing) -> Shot {
    let mut envelope = Bounds::default();
    look_ahead(life, 1, |life| {
        envelope = envelope.union(life.bounds());
        life.generation() < period
    });
    Shot::new(envelope, 0.8, timing.rate_or(rate_for_period(period)), period)
}

/// The frame holds the start of each stream, and the gun stands away from where they go.
fn gun(life: &Life, period: u64, timing: &Timing) -> Shot {
    let body = life.bounds();
    let reach = (body.long_side() * 3 / 5).max(20);
    let (near, far) = (body.grown(reach), body.grown(4 * reach));
    let mut must_see = body;
    let mut seen = body;
    let mut leaves_frame_at: u64 = 0;
    look_ahead(life, 3, |life| {
        seen = seen.union(life.bounds());
        if life.generation() < period || near.union(must_see) == near {
            must_see = seen;
            leaves_frame_at = life.generation();
        }
        life.generation() < 2 * period || far.union(seen) == far
    });
    let direction = |before: i64, after: i64| i64::from(after > reach) - i64::from(before > reach);
    let dx = direction(body.left - seen.left, seen.right - body.right);
    let dy = direction(body.top - seen.top, seen.bottom - body.bottom);
    let heading = if (dx == 0) != (dy == 0) { Some(Shift { dx, dy }) } else { None };
    // The first of the stream is at the edge of the frame well before half time.
    let least_rate = (leaves_frame_at as f64 / 7.0).min(1_000.0);
    let rate = timing.rate_or((rate_for_period(period) * 1.25).min(30.0).max(least_rate));
    let shot = Shot::new(must_see.intersection(near), 0.9, rate, period + 4 * reach as u64);
    Shot { bias: [-dx as f64, -dy as f64], heading, ..shot }
}

fn settling(life: &Life, lifespan: u64, timing: &Timing) -> Shot {
    /// Long enough for what is left to go through its phases.
    const EXTRA_GENERATIONS: u64 = 30;
    let hold = if timing.rate.is_some() { Duration::ZERO } else { HOLD };
    let mut ends_still = false;
    let mut final_population: u64 = 0;
    look_ahead(life, lifespan + 1, |end| {
        ends_still = end.is_still();
        final_population = end.population();
        end.generation() == 0
    });
    // An end that leaves little to look at comes at the very end of the scene.
    let leaves_much = final_population * 4 > life.population();
    let time = timing.seconds - hold.as_secs_f64() - if leaves_much { FINAL_SECONDS } else { 0.3 };
    let slowest = if ends_still { 1.0 } else { FINAL_RATE };
    let rate = timing.rate_or((lifespan as f64 / time).max(slowest));
    let generations = (lifespan + EXTRA_GENERATIONS).min((rate * timing.seconds) as u64);
    let mut must_see = life.bounds();
    look_ahead(life, (generations / 400) | 1, |life| {
        must_see = ships::bounds_without_ships(life, must_see);
        life.generation() < generations
    });
    let slows_down = timing.rate.is_none() && rate > FINAL_RATE && leaves_much;
    let final_rate = if slows_down { Some((lifespan, FINAL_RATE)) } else { None };
    // Sparks may fly a little farther between two looks.
    let must_see = must_see.grown(if generations < 800 { 0 } else { 3 });
    Shot { pace: Pace { rate, hold, final_rate }, ..Shot::new(must_see, 0.88, rate, generations) }
}

/// Puffers and all that has no end: as much as reads well, with the trail across the screen.
fn growing(life: &Life, is_quadratic: bool, timing: &Timing) -> Shot {
    const FASTEST: f64 = 120.0;
    let mut must_see = life.bounds();
    let growth = (must_see.long_side() * 2).clamp(110, 400) * if is_quadratic { 2 } else { 1 };
    let wanted = must_see.long_side() + growth;
    let most_generations = timing.rate_or(FASTEST) * timing.seconds;
    let generations = look_ahead(life, 7, |life| {
        must_see = ships::bounds_without_ships(life, must_see);
        (life.generation() as f64) < most_generations
            && (timing.rate.is_some() || must_see.long_side() < wanted || life.generation() < 100)
    });
    let rate = timing.rate_or((generations as f64 / timing.seconds).max(SLOWEST));
    Shot::new(must_see.grown(1), 0.95, rate, generations)
}
