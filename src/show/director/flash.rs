//! The guard against strobing. WCAG 2.3.1 forbids more than three flashes in a second over more
//! than a quarter of any field that is a third of the screen's width and of its height.

use super::Pace;
use crate::grid::{TileId, TileMask};
use crate::paint::View;
use crate::show::metronome::stride;
use crate::world::life::Life;

/// Three flashes are six flips.
const SAFE_FLIPS: u64 = 6;
/// Under the quarter, because we look at whole seconds and on a coarse grid.
const SAFE_SHARE: f64 = 0.17;
/// Squares across the screen; a field is a third of them.
const SQUARES: usize = 18;
const BUDGET: u64 = 1_500_000;

/// For each cell of a tile, a count of its flips in three bits, which stops at seven.
#[derive(Default)]
struct Tally {
    shown: TileMask,
    bits: [TileMask; 3],
}

impl Tally {
    fn count(&mut self, live: TileMask) {
        let flips = std::mem::replace(&mut self.shown, live) ^ live;
        let mut carry = flips ^ (flips & self.flashing());
        for bit in &mut self.bits {
            (*bit, carry) = (*bit ^ carry, *bit & carry);
        }
    }

    fn flashing(&self) -> TileMask {
        self.bits[0] & self.bits[1] & self.bits[2]
    }
}

/// Whether a large area would flash too often within so many generations.
pub fn strobes(
    first: &Life,
    view: View,
    pace: Pace,
    frames_a_second: f64,
    generations: u64,
) -> bool {
    let stride = stride(pace.rate, frames_a_second);
    let frames = (pace.rate / stride as f64).ceil() as u64;
    if frames <= SAFE_FLIPS {
        return false;
    }
    let mut life = first.clone();
    let tally = |id: TileId| (id, Tally { shown: life.live(id), ..Tally::default() });
    let mut tallies: Vec<(TileId, Tally)> = TileId::covering(view.visible()).map(tally).collect();
    let mut looked_at = 0;
    while life.generation() <= generations + frames * stride
        && life.work() + looked_at < BUDGET
        && !life.has_outgrown(first)
    {
        for _ in 0..frames {
            life.advance(stride);
            tallies
                .iter_mut()
                .filter(|(id, _)| life.has_tile(*id))
                .for_each(|(id, tally)| tally.count(life.live(*id)));
            looked_at += tallies.len() as u64;
            if life.work() > BUDGET || life.has_outgrown(first) {
                break;
            }
        }
        if worst_share(&tallies, view) > SAFE_SHARE {
            return true;
        }
        tallies.iter_mut().for_each(|(_, tally)| tally.bits = Default::default());
    }
    false
}

fn worst_share(tallies: &[(TileId, Tally)], view: View) -> f64 {
    let mut counts = [[0_u32; SQUARES]; SQUARES];
    let square = |cell: i64, origin: i64, side: u32| {
        let middle = origin + cell * i64::from(view.cell_size) + i64::from(view.cell_size / 2);
        (0..i64::from(side)).contains(&middle).then(|| middle as usize * SQUARES / side as usize)
    };
    for cell in tallies.iter().flat_map(|(id, tally)| tally.flashing().cells(*id)) {
        if let (Some(x), Some(y)) = (
            square(cell.x, view.origin.0, view.screen.width),
            square(cell.y, view.origin.1, view.screen.height),
        ) {
            counts[y][x] += 1;
        }
    }
    let field = SQUARES / 3;
    let in_field = |rows: &[[u32; SQUARES]], left: usize| {
        rows.iter().flat_map(|row| &row[left..left + field]).sum::<u32>()
    };
    let most = counts
        .windows(field)
        .flat_map(|rows| (0..=SQUARES - field).map(move |left| in_field(rows, left)))
        .max();
    f64::from(most.unwrap_or(0)) * f64::from(view.cell_size.pow(2)) * 9.0
        / view.screen.rect().area() as f64
}
