//! Finding a giant's scales: how large its parts are, how it grows, and what a step costs.

use crate::world::grid::Bounds;
use crate::world::grid::tree::Tree;
use crate::world::life::hashlife::HashLife;
use std::sync::Arc;

/// In HashLife's work: about a third of a second.
const BUDGET: u64 = 2_500_000;
const MOST_GENERATIONS: u64 = 1 << 24;
/// A growing pattern is followed until its tree has so many more squares, as each frame copies them.
const MOST_NEW_SQUARES: usize = 16_000;
/// A step that costs more the first time would cost too much in every frame.
const MOST_WORK_A_STRIDE: u64 = 250_000;
/// An array's cells must be this much more than its different leaves, and its units at least so large.
const REPETITION: u64 = 300;
const LEAST_UNIT_LEVEL: usize = 7;
/// A unit of an array sends signals round itself many times for each of its own generations. At a
/// stride of twice its side, it takes three or four of those in a second.
const STRIDE_A_UNIT: u64 = 2;
/// In a frame, a glider crosses this share of a machine.
const MACHINE_SHARE_A_STRIDE: u64 = 4;

pub enum Scales {
    /// Many copies of a few units, such as metapixels, which are best seen at this stride.
    Array { stride: u64 },
    /// It stays about as large as it is.
    Machine { stride: u64 },
    /// It is worth following to this generation.
    Growth { generation: u64 },
}

pub struct Probe {
    pub scales: Scales,
    /// The last generation that is worth showing, or the first if all are alike.
    pub example: Arc<Tree>,
    /// Whether its population jumps about, so that all of the picture might flicker.
    pub pulses: bool,
}

struct Sample {
    generation: u64,
    /// Of the step to it from half its generation.
    work: u64,
    population: u64,
}

impl Probe {
    /// Steps by 1, 1, 2, 4 and so on, and then rewinds the engine.
    pub fn of(first: &Arc<Tree>, engine: &mut HashLife) -> Self {
        let unit = unit_side(first);
        let last_generation = if unit.is_some() { 8 } else { MOST_GENERATIONS };
        let mut samples: Vec<Sample> = Vec::new();
        let mut last = first.clone();
        engine.mark_start();
        while engine.generation() < last_generation {
            let (generation, work_before) = ((engine.generation() * 2).max(1), engine.work());
            if engine.advance_to(generation, BUDGET.saturating_sub(work_before)).is_err() {
                break;
            }
            let tree = engine.tree();
            if tree.size() > first.size() * 2 + MOST_NEW_SQUARES {
                break;
            }
            samples.push(Sample {
                generation,
                work: engine.work() - work_before,
                population: tree.population(),
            });
            last = Arc::new(tree);
        }
        engine.rewind();
        let early = || samples.iter().take(4).map(|sample| sample.population);
        let pulses = early().max().unwrap_or(0) as f64 > early().min().unwrap_or(0) as f64 * 1.15;
        if let Some(unit) = unit {
            return Self {
                scales: Scales::Array { stride: unit * STRIDE_A_UNIT },
                example: first.clone(),
                pulses,
            };
        }
        if grows(first, &samples) && !is_line(&last) {
            let generation = samples.last().map_or(0, |sample| sample.generation);
            return Self { scales: Scales::Growth { generation }, example: last, pulses: false };
        }
        let wanted =
            (first.bounds().long_side() as u64 / MACHINE_SHARE_A_STRIDE).next_power_of_two();
        let affordable =
            samples.iter().take_while(|sample| sample.work <= MOST_WORK_A_STRIDE).last();
        let stride = affordable.map_or(1, |sample| sample.generation / 2).clamp(1, wanted);
        Self { scales: Scales::Machine { stride }, example: first.clone(), pulses }
    }
}

/// Faster than in step with the time, or from a seed into something many times its size.
fn grows(first: &Tree, samples: &[Sample]) -> bool {
    const SMALL_SEED: u64 = 5_000;
    let [.., quarter, _, last] = samples else { return false };
    let is_faster = last.population as f64 > quarter.population as f64 * 5.5;
    let has_outgrown_seed = first.population() < SMALL_SEED
        && last.population > first.population() * 30
        && last.population > quarter.population * 2;
    last.generation >= 1 << 12 && (is_faster || has_outgrown_seed)
}

/// From afar, a puffer's trail is nothing to look at.
fn is_line(tree: &Tree) -> bool {
    let bulk = bulk_of(tree);
    bulk.short_side() * 16 < bulk.long_side()
}

/// The side of an array's units: the size at which the fewest different squares make all of it.
fn unit_side(tree: &Tree) -> Option<u64> {
    if tree.population() / (tree.leaves().len() as u64) < REPETITION {
        return None;
    }
    let counts = tree.level_counts().into_iter().enumerate().skip(LEAST_UNIT_LEVEL);
    let repeating = counts.filter(|(_, count)| count.placed >= 4.0 * count.distinct as f64);
    let (level, _) = repeating.min_by_key(|(_, count)| count.distinct)?;
    Some(1 << level.min(20))
}

/// The bounds of all but the outermost few cells in a hundred, which may be stray gliders.
pub fn bulk_of(tree: &Tree) -> Bounds {
    const STRAY_SHARE: f64 = 0.004;
    let bounds = tree.bounds();
    let level = (bounds.long_side().max(1).ilog2() as u8).saturating_sub(7);
    let mut squares: Vec<(Bounds, u64)> = Vec::new();
    tree.each_square(level, bounds, &mut |square| {
        squares.push((square.bounds(), tree.population_of(square.id)))
    });
    let mut edge = |outward: fn(Bounds) -> i64| {
        squares.sort_unstable_by_key(|&(square, _)| -outward(square));
        let mut passed: f64 = 0.0;
        let is_past_strays = |&&(_, population): &&(Bounds, u64)| {
            passed += population as f64;
            passed > tree.population() as f64 * STRAY_SHARE
        };
        squares.iter().find(is_past_strays).map_or(0, |&(square, _)| outward(square))
    };
    let bulk = Bounds {
        left: -edge(|square| -square.left),
        top: -edge(|square| -square.top),
        right: edge(|square| square.right),
        bottom: edge(|square| square.bottom),
    };
    bulk.intersection(bounds)
}
