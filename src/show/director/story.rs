//! For each kind of pattern: what must be seen, and how fast.

use super::{Brief, Pace};
use crate::grid::Bounds;
use crate::world::life::Life;
use crate::world::life::study::{Behaviour, Kind, Shift, survey};
use std::time::Duration;

/// The tiles that one rehearsal may step.
const BUDGET: u64 = 2_500_000;
/// A seed is shown this long before it sprouts.
const HOLD: Duration = Duration::from_millis(900);
/// The time left for looking at the ash.
const CODA: f64 = 2.2;
const CODA_RATE: f64 = 4.0;
const SLOWEST: f64 = 2.5;

#[derive(Clone, Copy, Debug)]
pub struct Story {
    pub must_see: Bounds,
    /// The share of the screen's width or height that `must_see` may take.
    pub fill: f64,
    /// Toward which side of the screen it stands, along X and Y, from -1 to 1.
    pub lean: [f64; 2],
    /// The way that it travels, which should be along the screen's long side.
    pub heading: Option<Shift>,
    pub pace: Pace,
    /// After so many generations it has shown all that it does.
    pub generations: u64,
}

impl Story {
    fn new(must_see: Bounds, fill: f64, rate: f64, generations: u64) -> Self {
        Self {
            must_see,
            fill,
            lean: [0.0; 2],
            heading: None,
            pace: Pace::steady(rate),
            generations,
        }
    }
}

pub fn of(life: &Life, behaviour: Behaviour, brief: &Brief) -> Story {
    match (behaviour.kind, behaviour.period, behaviour.lifespan) {
        _ if super::is_too_large_to_rehearse(life) => {
            Story::new(life.bounds(), 0.95, brief.rate_or(SLOWEST), 0)
        }
        (Kind::StillLife, ..) => cycle(life, 1, brief),
        (Kind::Oscillator, Some(period), _) => cycle(life, period, brief),
        (Kind::Spaceship, Some(period), _) => {
            Story { heading: behaviour.shift, ..cycle(life, period, brief) }
        }
        (Kind::Gun, Some(period), _) => gun(life, period, brief),
        (.., Some(lifespan)) => lifetime(life, lifespan, brief),
        _ => {
            Story { heading: behaviour.shift, ..growth(life, behaviour.grows_quadratically, brief) }
        }
    }
}

/// Steps a copy of the pattern, by `stride` at a time, for as long as `look` and the budget allow.
fn rehearse(first: &Life, stride: u64, mut look: impl FnMut(&Life) -> bool) -> u64 {
    let (mut life, mut looked_at) = (first.clone(), 0);
    while look(&life) && life.work() + looked_at < BUDGET && !life.has_outgrown(first) {
        looked_at += life.tile_ids().len() as u64 + 1;
        for _ in 0..stride {
            if life.work() < BUDGET && !life.has_outgrown(first) {
                life.step();
            }
        }
    }
    life.generation()
}

/// Short periods are savoured step by step, and long ones still come round a few times.
fn rate_for_period(period: u64) -> f64 {
    (1.65 * (period as f64).sqrt()).clamp(2.0, 30.0)
}

fn cycle(life: &Life, period: u64, brief: &Brief) -> Story {
    let mut envelope = Bounds::default();
    rehearse(life, 1, |life| {
        envelope = envelope.union(life.bounds());
        life.generation() < period
    });
    Story::new(envelope, 0.8, brief.rate_or(rate_for_period(period)), period)
}

/// A spaceship's `story` so far is one period. This makes it a crossing of a screen of so many cells.
pub fn crossing(story: Story, shift: Shift, screen_cells: [f64; 2], brief: &Brief) -> Story {
    const FILL: f64 = 0.97;
    let (ship, period) = (story.must_see, story.generations as f64);
    let periods_across = |room: f64, size: i64, step: i64| {
        ((room * FILL - size as f64 - 1.0) / step.abs() as f64).max(0.0)
    };
    let periods = periods_across(screen_cells[0], ship.width(), shift.dx).min(periods_across(
        screen_cells[1],
        ship.height(),
        shift.dy,
    ));
    let rate = brief.rate_or(((periods + 1.0) * period / brief.seconds).min(120.0));
    let periods = periods.min(rate * brief.seconds / period);
    let [dx, dy] = [shift.dx, shift.dy].map(|step| (step as f64 * periods).round() as i64);
    Story {
        must_see: ship.union(ship.moved(dx, dy)),
        fill: FILL,
        pace: Pace::steady(rate),
        generations: story.generations,
        ..story
    }
}

fn gun(life: &Life, period: u64, brief: &Brief) -> Story {
    let body = life.bounds();
    let reach = (body.width().max(body.height()) * 3 / 5).max(20);
    // The frame holds the start of each stream, and the gun stands away from where they go.
    let (near, far) = (body.grown(reach), body.grown(4 * reach));
    let (mut must_see, mut seen, mut out_at) = (body, body, 0);
    rehearse(life, 3, |life| {
        seen = seen.union(life.bounds());
        if life.generation() < period || near.union(must_see) == near {
            (must_see, out_at) = (seen, life.generation());
        }
        life.generation() < 2 * period || far.union(seen) == far
    });
    let must_see = must_see.intersection(near);
    let side =
        |before: i64, after: i64| f64::from(i8::from(before > reach) - i8::from(after > reach));
    let lean = [
        side(body.left - seen.left, seen.right - body.right),
        side(body.top - seen.top, seen.bottom - body.bottom),
    ];
    let heading = ((lean[0] == 0.0) != (lean[1] == 0.0))
        .then_some(Shift { dx: -lean[0] as i64, dy: -lean[1] as i64 });
    // The first of the stream is at the edge of the frame well before half time.
    let rate = brief.rate_or(
        (rate_for_period(period) * 1.25).min(30.0).max((out_at as f64 / 7.0).min(1_000.0)),
    );
    Story { lean, heading, ..Story::new(must_see, 0.9, rate, period + 4 * reach as u64) }
}

fn lifetime(life: &Life, lifespan: u64, brief: &Brief) -> Story {
    /// Long enough for what is left to go through its phases.
    const AFTERLIFE: u64 = 30;
    let hold = if brief.rate.is_some() { Duration::ZERO } else { HOLD };
    let (mut is_still, mut remains) = (false, 0);
    rehearse(life, lifespan + 1, |end| {
        (is_still, remains) = (end.is_still(), end.population());
        end.generation() == 0
    });
    // An end that leaves little to look at comes at the very end of the scene.
    let has_coda = remains * 4 > life.population();
    let time = brief.seconds - hold.as_secs_f64() - if has_coda { CODA } else { 0.3 };
    let rate = brief.rate_or((lifespan as f64 / time).max(if is_still { 1.0 } else { CODA_RATE }));
    let generations = (lifespan + AFTERLIFE).min((rate * brief.seconds) as u64);
    let mut must_see = life.bounds();
    rehearse(life, (generations / 400) | 1, |life| {
        must_see = survey::core(life, must_see);
        life.generation() < generations
    });
    let coda =
        (brief.rate.is_none() && rate > CODA_RATE && has_coda).then_some((lifespan, CODA_RATE));
    // Sparks may fly a little farther between two looks.
    let must_see = must_see.grown(if generations < 800 { 0 } else { 3 });
    Story { pace: Pace { rate, hold, coda }, ..Story::new(must_see, 0.88, rate, generations) }
}

/// Puffers and all that has no end: as much as reads well, with the trail across the screen.
fn growth(life: &Life, is_quadratic: bool, brief: &Brief) -> Story {
    const FASTEST: f64 = 120.0;
    let span = |bounds: Bounds| bounds.width().max(bounds.height());
    let mut must_see = life.bounds();
    let wanted =
        span(must_see) + (span(must_see) * 2).clamp(110, 400) * if is_quadratic { 2 } else { 1 };
    let most_generations = brief.rate_or(FASTEST) * brief.seconds;
    let generations = rehearse(life, 7, |life| {
        must_see = survey::core(life, must_see);
        (life.generation() as f64) < most_generations
            && (brief.rate.is_some() || span(must_see) < wanted || life.generation() < 100)
    });
    let rate = brief.rate.unwrap_or((generations as f64 / brief.seconds).max(SLOWEST));
    Story::new(must_see.grown(1), 0.95, brief.rate_or(rate), generations)
}
