//! For each kind of pattern: what must be seen as it plays, and how fast.

use super::lookahead::{BUDGET, Lookahead};
use super::timing::{HOLD, Timing};
use crate::show::pace::Pace;
use crate::world::grid::{Bounds, Cell};
use crate::world::life::Life;
use crate::world::life::classify::{self, Behaviour, PatternKind, Shift, ships};
use std::time::Duration;

/// The time left for looking at a pattern that has settled, and its rate then.
const FINAL_SECONDS: f64 = 2.2;
pub const FINAL_RATE: f64 = 4.0;
const SLOWEST: f64 = 2.5;

#[derive(Clone, Debug)]
pub struct Forecast {
    /// At some generations from 0 on, all that must have been seen by then.
    extents: Vec<(u64, Bounds)>,
    /// The share of the screen's width or height that the last of those may take.
    pub fill: f64,
    /// Toward which side of the screen it stands, along X and Y, from -1 to 1.
    pub bias: [f64; 2],
    /// The way that it travels, which should be along the screen's long side.
    pub heading: Option<Shift>,
    /// For a camera that does not move.
    pub rate: f64,
    pub hold: Duration,
    /// After so many generations it has shown all that it does.
    pub generations: u64,
    /// Whether it has settled by then, and slows down to be looked at.
    pub slows_at_end: bool,
}

impl Forecast {
    fn new(extents: Vec<(u64, Bounds)>, fill: f64, rate: f64, generations: u64) -> Self {
        Self {
            extents,
            fill,
            bias: [0.0; 2],
            heading: None,
            rate,
            hold: Duration::ZERO,
            generations,
            slows_at_end: false,
        }
    }

    pub fn of(life: &Life, behaviour: Behaviour, timing: &Timing) -> Self {
        if classify::is_too_large_to_look_ahead(life) {
            return Self::new(vec![(0, life.bounds())], 0.95, timing.rate_or(SLOWEST), 0);
        }
        let Behaviour { kind, period, shift, lifespan, .. } = behaviour;
        match (kind, period, lifespan) {
            _ if behaviour.grows_quadratically() => {
                Self { heading: shift, ..quadratic(life, timing) }
            }
            (PatternKind::StillLife, ..) => periodic(life, 1, timing),
            (PatternKind::Oscillator | PatternKind::Spaceship, Some(period), _) => {
                Self { heading: shift, ..periodic(life, period, timing) }
            }
            (PatternKind::Gun, Some(period), _) => gun(life, period, timing),
            (.., Some(lifespan)) => settling(life, lifespan, timing),
            _ => Self { heading: shift, ..growing(life, timing) },
        }
    }

    /// All that must be seen up to this generation.
    pub fn extent_at(&self, generation: u64) -> Bounds {
        let later = self.extents.iter().find(|&&(at, _)| at >= generation);
        later.or(self.extents.last()).map_or(Bounds::default(), |&(_, extent)| extent)
    }

    pub fn must_see(&self) -> Bounds {
        self.extent_at(u64::MAX)
    }

    pub fn steady_pace(&self) -> Pace {
        self.with_ending(Pace::of_stretches(self.hold, &[(self.rate, 0.0)]))
    }

    pub fn with_ending(&self, pace: Pace) -> Pace {
        if self.slows_at_end { pace.ending_with(self.generations, FINAL_RATE) } else { pace }
    }

    /// Where the zoom has few steps, the one that holds all of an endless pattern may leave it small.
    /// Then it is better to stop a little sooner, at the last extent that `fits` the next step.
    pub fn shortened(&self, fits: impl Fn(Bounds) -> bool) -> Option<Self> {
        let extents: Vec<(u64, Bounds)> =
            self.extents.iter().copied().take_while(|&(_, extent)| fits(extent)).collect();
        let &(generations, _) = extents.last()?;
        let share = generations as f64 / self.generations as f64;
        if share > 0.7 {
            Some(Self { extents, generations, rate: self.rate * share, ..*self })
        } else {
            None
        }
    }

    pub fn map_extents(mut self, change: impl Fn(Bounds) -> Bounds) -> Self {
        for (_, extent) in &mut self.extents {
            *extent = change(*extent);
        }
        self
    }

    /// For the pattern turned by a right angle.
    pub fn turned(self) -> Self {
        let heading = self.heading.map(|Shift { dx, dy }| Shift { dx: -dy, dy: dx });
        let forecast = Self { heading, bias: [-self.bias[1], self.bias[0]], ..self };
        forecast.map_extents(|extent| {
            let last = Cell::new(extent.right - 1, extent.bottom - 1);
            Bounds::around([extent.corner(), last].map(Cell::turned))
        })
    }

    /// Makes one period of a spaceship into its crossing of a screen of so many cells.
    /// A diagonal ship gets only as far as the short side allows.
    pub fn crossing(&self, shift: Shift, screen_cells: [f64; 2], timing: &Timing) -> Self {
        const FILL: f64 = 0.97;
        const SAMPLES: u32 = 200;
        let ship = self.must_see();
        let period = self.generations as f64;
        let periods_across = |room: f64, size: i64, step: i64| {
            ((room * FILL - size as f64 - 1.0) / step.abs() as f64).max(0.0)
        };
        let along_x = periods_across(screen_cells[0], ship.width(), shift.dx);
        let periods = along_x.min(periods_across(screen_cells[1], ship.height(), shift.dy));
        let rate = timing.rate_or(((periods + 1.0) * period / timing.seconds).min(120.0));
        let periods = periods.min(rate * timing.seconds / period);
        let after = |periods: f64| {
            let [dx, dy] = [shift.dx, shift.dy].map(|step| (step as f64 * periods).round() as i64);
            ((periods * period) as u64, ship.union(ship.moved(dx, dy)))
        };
        let extents =
            (0..=SAMPLES).map(|sample| after(periods * f64::from(sample) / f64::from(SAMPLES)));
        Self {
            heading: self.heading,
            ..Self::new(extents.collect(), FILL, rate, (rate * timing.seconds) as u64)
        }
    }
}

/// Short periods can be followed step by step, and long ones still come round a few times.
fn rate_for_period(period: u64) -> f64 {
    (1.65 * (period as f64).sqrt()).clamp(2.0, 15.0)
}

fn periodic(life: &Life, period: u64, timing: &Timing) -> Forecast {
    let mut envelope = Bounds::default();
    Lookahead::new(life, BUDGET).sample(1, |life| {
        envelope = envelope.union(life.bounds());
        life.generation() < period
    });
    Forecast::new(vec![(0, envelope)], 0.8, timing.rate_or(rate_for_period(period)), period)
}

/// The frame holds the start of each stream, and the gun stands away from where they go.
fn gun(life: &Life, period: u64, timing: &Timing) -> Forecast {
    let body = life.bounds();
    let reach = (body.long_side() * 3 / 5).max(20);
    let (near, far) = (body.grown(reach), body.grown(4 * reach));
    let mut extents: Vec<(u64, Bounds)> = Vec::new();
    let mut seen = body;
    Lookahead::new(life, BUDGET).sample(3, |life| {
        let was_near = near.encloses(seen);
        seen = seen.union(life.bounds());
        if life.generation() < period || was_near {
            extents.push((life.generation(), seen.intersection(near)));
        }
        life.generation() < 2 * period || far.encloses(seen)
    });
    let direction = |before: i64, after: i64| i64::from(after > reach) - i64::from(before > reach);
    let dx = direction(body.left - seen.left, seen.right - body.right);
    let dy = direction(body.top - seen.top, seen.bottom - body.bottom);
    let heading = if (dx == 0) != (dy == 0) { Some(Shift { dx, dy }) } else { None };
    // The first of the stream is at the edge of the frame well before half time.
    let leaves_frame_at = extents.last().map_or(0, |&(generation, _)| generation);
    let least_rate = (leaves_frame_at as f64 / 7.0).min(1_000.0);
    let rate = timing.rate_or((rate_for_period(period) * 1.25).max(least_rate));
    let forecast = Forecast::new(extents, 0.9, rate, period + 4 * reach as u64);
    Forecast { bias: [-dx as f64, -dy as f64], heading, ..forecast }
}

/// Adds the bounds of this generation, without its escaping ships, to those before.
fn extend(extents: &mut Vec<(u64, Bounds)>, life: &Life) -> Bounds {
    let extent = extents
        .last()
        .map_or_else(|| life.bounds(), |&(_, known)| ships::bounds_without_ships(life, known));
    extents.push((life.generation(), extent));
    extent
}

fn settling(life: &Life, lifespan: u64, timing: &Timing) -> Forecast {
    /// Long enough for what is left to go through its phases.
    const EXTRA_GENERATIONS: u64 = 30;
    let hold = if timing.rate.is_some() { Duration::ZERO } else { HOLD };
    let fastest = timing.rate_or(f64::INFINITY);
    let last = (lifespan + EXTRA_GENERATIONS).min((fastest * timing.seconds) as u64);
    let mut extents: Vec<(u64, Bounds)> = Vec::new();
    // The classifier reached the end within its budget, so this can too.
    let end = Lookahead::new(life, classify::BUDGET + BUDGET).sample(last / 300, |life| {
        extend(&mut extents, life);
        life.generation() < last
    });
    // An end that leaves little to look at comes at the very end of the scene.
    let leaves_much = end.population() * 4 > life.population();
    let time = timing.seconds - hold.as_secs_f64() - if leaves_much { FINAL_SECONDS } else { 0.5 };
    let slowest = if end.is_still() { 1.0 } else { FINAL_RATE };
    let rate = timing.rate_or((lifespan as f64 / time).max(slowest));
    let slows_at_end = timing.rate.is_none() && rate > FINAL_RATE && leaves_much;
    // Sparks may fly a little farther between two looks.
    let with_sparks = |(generation, extent): (u64, Bounds)| {
        (generation, extent.grown(if generation < 200 { 0 } else { 3 }))
    };
    let extents = extents.into_iter().map(with_sparks).collect();
    Forecast { hold, slows_at_end, ..Forecast::new(extents, 0.88, rate, lifespan) }
}

/// Puffers and all that has no end: as much as reads well, with the trail across the screen.
fn growing(life: &Life, timing: &Timing) -> Forecast {
    const FASTEST: f64 = 120.0;
    let length = life.bounds().long_side();
    let wanted = length + (length * 2).clamp(110, 400);
    let most_generations = timing.rate_or(FASTEST) * timing.seconds;
    let mut extents: Vec<(u64, Bounds)> = Vec::new();
    let end = Lookahead::new(life, BUDGET).sample(7, |life| {
        let is_short = extend(&mut extents, life).long_side() < wanted || life.generation() < 100;
        (life.generation() as f64) < most_generations && (timing.rate.is_some() || is_short)
    });
    until(&end, extents, timing)
}

/// Long enough for what a breeder makes to make something in turn, ships and all.
fn quadratic(life: &Life, timing: &Timing) -> Forecast {
    const FASTEST: f64 = 200.0;
    /// Past this, a pattern that fills its space is a blur, and dear to paint.
    const MOST_NEW_CELLS: u64 = 25_000;
    let most_cells = life.population() + MOST_NEW_CELLS;
    let wanted = (life.bounds().long_side() * 5 / 2).max(1_700);
    let most_generations = timing.rate_or(FASTEST) * timing.seconds;
    let mut extents: Vec<(u64, Bounds)> = Vec::new();
    let mut seen = Bounds::default();
    let end = Lookahead::new(life, BUDGET).sample(15, |life| {
        seen = seen.union(life.bounds());
        extents.push((life.generation(), seen));
        let is_small = seen.long_side() < wanted && life.population() < most_cells;
        (life.generation() as f64) < most_generations && (timing.rate.is_some() || is_small)
    });
    until(&end, extents, timing)
}

/// Reaches `end` as the scene ends.
fn until(end: &Life, extents: Vec<(u64, Bounds)>, timing: &Timing) -> Forecast {
    let rate = timing.rate_or((end.generation() as f64 / timing.seconds).max(SLOWEST));
    Forecast::new(extents, 0.95, rate, end.generation()).map_extents(|extent| extent.grown(1))
}
