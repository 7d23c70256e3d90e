//! What is the same about a periodic object in every phase and orientation.

use super::{Behaviour, PatternKind};
use crate::grid::{Board, Cell, State};
use crate::pattern::{Pattern, apgcode};
use crate::world::life::Life;

/// Catagolue's limits: on the area of a phase with a margin of one cell, and on the code's cells.
const LARGEST_AREA: i64 = 40_000;
const LONGEST_CODE: usize = 1_280;
/// In all phases together, which bounds the time to about a second.
const MOST_CELLS: u64 = 5_000_000;

/// Calls `visit` with the cells of each phase that is not too large, in each of its eight orientations.
fn each_form(first: &Life, period: u64, mut visit: impl FnMut(&[(Cell, State)])) {
    let mut life = first.clone();
    for _ in 0..period {
        let area = life.bounds().grown(1);
        if area.width().saturating_mul(area.height()) <= LARGEST_AREA {
            let mut cells: Vec<(Cell, State)> = life.each_state().collect();
            for turn in 0..8 {
                for (cell, _) in &mut cells {
                    *cell = cell.turned_or_mirrored(turn);
                }
                visit(&cells);
            }
        }
        life.step();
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
    each_form(life, period, |cells| {
        let code = apgcode::encode(cells, life.rule());
        if best.as_ref().is_none_or(|best| (code.len(), &code) < (best.len(), best)) {
            best = Some(code);
        }
    });
    best.filter(|code| code.len() <= LONGEST_CODE).map(|code| format!("{prefix}_{code}"))
}

/// The fingerprint of the pattern in each orientation, and in each of its first so many phases.
pub fn fingerprints(pattern: &Pattern, period: u64) -> Vec<u64> {
    const MOST_PHASES: u64 = 200;
    let mut fingerprints: Vec<u64> = Vec::new();
    each_form(&Life::of(pattern), period.min(MOST_PHASES), |cells| {
        let form = Pattern::default().with_rule(pattern.rule, Board::PLANE);
        fingerprints.push(form.with_states(cells.to_vec()).fingerprint());
    });
    fingerprints
}
