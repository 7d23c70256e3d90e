//! The guard against strobing. WCAG 2.3.1 forbids more than three flashes in a second over more
//! than a quarter of any field that is a third of the screen's width and of its height.

use super::ScenePlan;
use crate::grid::{TileId, TileMask};
use crate::paint::Camera;
use crate::show::step_timer::stride;

/// Three flashes are six flips.
const SAFE_FLIPS: u64 = 6;
/// Under the quarter, because we look at whole seconds and on a coarse grid.
const SAFE_SHARE: f64 = 0.17;
/// Squares across the screen, and across a field.
const SQUARES: usize = 18;
const FIELD: usize = SQUARES / 3;
const BUDGET: u64 = 1_500_000;

/// For each cell of a tile, a count of its flips in three bits, which stops at seven.
struct FlipCounts {
    id: TileId,
    shown: TileMask,
    bits: [TileMask; 3],
}

impl FlipCounts {
    fn count(&mut self, live: TileMask) {
        let mut carry = (self.shown ^ live) & !self.flashing();
        self.shown = live;
        for bit in &mut self.bits {
            let next_carry = *bit & carry;
            *bit = *bit ^ carry;
            carry = next_carry;
        }
    }

    fn flashing(&self) -> TileMask {
        self.bits[0] & self.bits[1] & self.bits[2]
    }
}

/// Whether a large area would flash too often within so many generations.
pub fn strobes(plan: &ScenePlan, frames_a_second: f64, generations: u64) -> bool {
    let stride = stride(plan.pace.rate, frames_a_second);
    let frames = (plan.pace.rate / stride as f64).ceil() as u64;
    if frames <= SAFE_FLIPS {
        return false;
    }
    let mut life = plan.life.clone();
    let mut looked_at: u64 = 0;
    // A second at a time.
    while life.generation() <= generations + frames * stride
        && life.work() + looked_at < BUDGET
        && !life.has_outgrown(&plan.life)
    {
        let no_flips =
            |id: TileId| FlipCounts { id, shown: life.live(id), bits: Default::default() };
        let mut tiles: Vec<FlipCounts> =
            TileId::covering(plan.camera.visible()).map(no_flips).collect();
        for _ in 0..frames {
            life.advance(stride);
            for tile in tiles.iter_mut().filter(|tile| life.has_tile(tile.id)) {
                tile.count(life.live(tile.id));
            }
            looked_at += tiles.len() as u64;
            if life.work() > BUDGET || life.has_outgrown(&plan.life) {
                break;
            }
        }
        if worst_share(&tiles, &plan.camera) > SAFE_SHARE {
            return true;
        }
    }
    false
}

/// The largest share of any field that flashes.
fn worst_share(tiles: &[FlipCounts], camera: &Camera) -> f64 {
    let sides = camera.screen().sides();
    let mut counts = [[0_u32; SQUARES]; SQUARES];
    for cell in tiles.iter().flat_map(|tile| tile.flashing().cells(tile.id)) {
        let middle = camera.pixel_of(cell).map(|at| at + f64::from(camera.cell_size() / 2));
        if [0, 1].into_iter().all(|axis| (0.0..sides[axis]).contains(&middle[axis])) {
            let [x, y] = [0, 1].map(|axis| middle[axis] as usize * SQUARES / sides[axis] as usize);
            counts[y][x] += 1;
        }
    }
    let mut most: u32 = 0;
    for rows in counts.windows(FIELD) {
        for left in 0..=SQUARES - FIELD {
            most = most.max(rows.iter().flat_map(|row| &row[left..left + FIELD]).sum());
        }
    }
    f64::from(most) * camera.zoom().powi(2) * 9.0 / (sides[0] * sides[1])
}
