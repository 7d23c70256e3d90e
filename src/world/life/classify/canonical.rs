//! What is the same about a periodic object in every phase and orientation.

use super::{Behaviour, PatternKind, ships};
use crate::world::grid::{Board, Bounds, Cell, Placement, State};
use crate::world::life::Life;
use crate::world::pattern::{Pattern, apgcode};
use rustc_hash::FxHashSet;

/// Catagolue's limits: on the area of a phase with a margin of one cell, and on the code's cells.
const LARGEST_AREA: i64 = 40_000;
const LONGEST_CODE: usize = 1_280;
/// In all phases together, which bounds the time to about a second.
const MOST_CELLS: u64 = 5_000_000;

/// Calls `visit` with the cells in each of their eight orientations.
fn each_orientation(life: &Life, mut visit: impl FnMut(&[(Cell, State)])) {
    let cells: Vec<(Cell, State)> = life.each_state().collect();
    for orientation in Placement::orientations() {
        let image: Vec<(Cell, State)> =
            cells.iter().map(|&(cell, state)| (orientation.of(cell), state)).collect();
        visit(&image);
    }
}

/// The shortest code of any phase and orientation, and of those the first in the alphabet. None
/// unless it is a still life, an oscillator or a spaceship on the plane, within Catagolue's limits.
pub fn apgcode_of(life: &Life, behaviour: Behaviour) -> Option<String> {
    let period = behaviour.period.unwrap_or(1);
    let prefix = match behaviour.kind {
        _ if life.board() != Board::PLANE || period * life.population() > MOST_CELLS => {
            return None;
        }
        PatternKind::StillLife => format!("xs{}", life.population()),
        PatternKind::Oscillator => format!("xp{period}"),
        PatternKind::Spaceship => format!("xq{period}"),
        _ => return None,
    };
    let mut best: Option<String> = None;
    let mut phase = life.clone();
    for _ in 0..period {
        let area = phase.bounds().grown(1);
        let fits = area.width().saturating_mul(area.height()) <= LARGEST_AREA;
        if fits && !phase.rule().is_at_odd_generation() {
            each_orientation(&phase, |cells| {
                let code = apgcode::encode(cells, life.rule());
                if best.as_ref().is_none_or(|best| (code.len(), &code) < (best.len(), best)) {
                    best = Some(code);
                }
            });
        }
        phase.step();
    }
    best.filter(|code| code.len() <= LONGEST_CODE).map(|code| format!("{prefix}_{code}"))
}

/// The fingerprint that the cells have on the plane, in each orientation and in each of their first
/// so many phases, as far as a budget goes.
pub fn fingerprints(life: &Life, period: u64) -> FxHashSet<u64> {
    fingerprints_of(life, period, Life::clone)
}

/// The same without the ships that have left it, by which a gun is known at any age.
pub fn fingerprints_of_body(life: &Life, period: u64) -> FxHashSet<u64> {
    fingerprints_of(life, period, |phase| {
        phase.part(ships::bounds_without_ships(phase, Bounds::default()))
    })
}

fn fingerprints_of(life: &Life, period: u64, form: fn(&Life) -> Life) -> FxHashSet<u64> {
    let mut fingerprints: FxHashSet<u64> = FxHashSet::default();
    let mut phase = life.clone();
    let mut counted: u64 = 0;
    for _ in 0..period {
        counted += phase.population() + 1;
        if counted > MOST_CELLS / 10 {
            break;
        }
        each_orientation(&form(&phase), |cells| {
            let details = Pattern::default().with_rule(phase.rule(), Board::PLANE);
            fingerprints.insert(details.with_states(cells.to_vec()).fingerprint());
        });
        phase.step();
    }
    fingerprints
}
