//! All that the director decides about one scene.

use super::flash;
use super::lookahead::Lookahead;
use super::timing::HOLD;
use crate::paint::{Camera, Colouring, Corner, Rect, Size, activity_of_flip};
use crate::show::camera_path::{CameraPath, Shot};
use crate::show::pace::Pace;
use crate::show::step_timer::stride;
use crate::world::grid::{Board, Bounds, Edges};
use crate::world::life::{Additions, Life};

/// For looking where a caption would be in the way.
const BUDGET: u64 = 300_000;

#[derive(Clone)]
pub struct ScenePlan {
    pub life: Life,
    pub additions: Additions,
    pub path: CameraPath,
    pub pace: Pace,
    pub colouring: Colouring,
    /// The part of the screen, in its middle, that the shots were framed for.
    pub stage: Size,
    /// All that must be seen in the last shot.
    pub extent: Bounds,
}

/// One way to place a caption.
struct Placing {
    corner: Corner,
    rect: Rect,
    /// Of the stage, in pixels.
    shift: [f64; 2],
    /// The pixels that cells take in `rect`, and near it.
    covered: [u64; 2],
}

impl ScenePlan {
    pub fn new(life: Life, path: CameraPath, pace: Pace, colouring: Colouring) -> Self {
        let stage = path.first().screen();
        Self {
            life,
            additions: Additions::default(),
            path,
            pace,
            colouring,
            stage,
            extent: Bounds::default(),
        }
    }

    pub(super) fn look_ahead(&self, budget: u64) -> Lookahead<'_> {
        Lookahead::new(&self.life, budget).with_additions(&self.additions)
    }

    /// The activity of a cell that flips in every frame for so many seconds.
    pub(super) fn most_activity(&self, seconds: f64, ticks_a_second: f64) -> f32 {
        const SAMPLES: u32 = 40;
        let a_second = |sample: u32| {
            let time = seconds * f64::from(sample) / f64::from(SAMPLES);
            let rate = self.pace.rate_at(self.pace.generation_at(time));
            let stride = stride(rate, ticks_a_second);
            rate / stride as f64 * f64::from(activity_of_flip(stride))
        };
        ((0..SAMPLES).map(a_second).sum::<f64>() * seconds / f64::from(SAMPLES)) as f32
    }

    /// Makes the screen the board. The camera must be still and crisp.
    pub fn with_edges(mut self, edges: Edges) -> Self {
        let camera = self.path.first();
        let cell_size = camera.cell_size();
        let screen = camera.screen();
        let [columns, rows] = [screen.width, screen.height].map(|side| (side / cell_size).max(1));
        let origin = [screen.width, screen.height].map(|side| f64::from(side % cell_size / 2));
        let corner = camera.cell_at(origin.map(|at| at + f64::from(cell_size / 2)));
        let board = Board::new(edges, columns, rows);
        self.life = self.life.rearranged(board, |cell| cell.moved(-corner.x, -corner.y));
        self.path = CameraPath::still(Camera::with_origin(screen, origin, cell_size.into()));
        self.colouring.centre[0] -= corner.x as f64;
        self.colouring.centre[1] -= corner.y as f64;
        self
    }

    /// Widens each close shot that would strobe, and if that is not enough leaves it sooner. False if
    /// neither helps. The first shot keeps a zoom of `first_zoom`.
    pub fn calm_close_shots(
        &mut self,
        wide: Camera,
        first_zoom: f64,
        frames_a_second: f64,
        seconds: f64,
    ) -> bool {
        /// How much closer than the next a shot stays, so that the glide is still worth making.
        const LEAST_RATIO: f64 = 1.4;
        const SOONER: f64 = 0.4;
        while let Some(index) = flash::strobing_shot(self, frames_a_second, seconds) {
            let Shot { camera, glide: [_, arrives] } = self.path.shots[index];
            let next = self.path.shots.get(index + 1).map_or(wide, |shot| shot.camera);
            let least =
                (next.zoom() * LEAST_RATIO).ceil().max(if index == 0 { first_zoom } else { 0.0 });
            if camera.zoom() > least {
                let zoom = Camera::resting_zoom(camera.zoom() * 0.8).max(least);
                self.path.shots[index].camera = camera.with_zoom(zoom);
                continue;
            }
            let earliest = (arrives + SOONER).max(HOLD.as_secs_f64());
            match self.path.shots.get_mut(index + 1) {
                Some(next)
                    if next.camera.zoom() < camera.zoom() && next.glide[0] - SOONER >= earliest =>
                {
                    next.glide = next.glide.map(|time| time - SOONER);
                }
                _ => return false,
            }
        }
        true
    }

    /// The live cells that are in `rect` at some moments between these seconds, summed.
    pub fn cells_under(&self, rect: Rect, [from, until]: [f64; 2]) -> u64 {
        const SAMPLES: u32 = 24;
        let mut ahead = self.look_ahead(BUDGET);
        let sample = |sample: u32| {
            let time = from + (until - from) * f64::from(sample) / f64::from(SAMPLES);
            ahead.step_to(self.pace.generation_at(time));
            ahead.life.population_within(self.path.camera_at(time).cells_in(rect))
        };
        (0..SAMPLES).map(sample).sum()
    }

    /// Chooses the one of `places` that the cells stay farthest from for so many seconds, and moves
    /// the stage no farther away from it than it has to. Of several that are clear, it takes the first.
    pub fn make_room(&mut self, places: &[(Corner, Rect)], seconds: f64) -> Corner {
        const SAMPLES: u32 = 16;

        let screen = self.path.first().screen();
        let clearance = screen.short_side() as i32 / 24;
        // Only the last shot's extent is known, so with several the stage goes all the way.
        let shares: &[f64] =
            if self.path.shots.len() == 1 { &[0.0, 0.35, 0.7, 1.0] } else { &[1.0] };
        let mut choices: Vec<Placing> = Vec::new();
        for &share in shares {
            for &(corner, rect) in places {
                let shift = corner.away(self.stage, screen).map(|pixels| (pixels * share).trunc());
                let extent = self.path.first().panned(shift).rect_of(self.extent);
                let is_in_the_way = share < 1.0
                    && !self.extent.is_empty()
                    && !extent.intersection(rect.grown(clearance)).is_empty();
                if !is_in_the_way {
                    choices.push(Placing { corner, rect, shift, covered: [0; 2] });
                }
            }
        }
        let mut ahead = self.look_ahead(BUDGET);
        for sample in 0..=SAMPLES {
            let time = seconds * f64::from(sample) / f64::from(SAMPLES);
            let generations = self.pace.generation_at(time).saturating_sub(ahead.life.generation());
            ahead.step(generations.min(2_000));
            for Placing { rect, shift, covered, .. } in &mut choices {
                let camera = self.path.camera_at(time).panned(*shift);
                for (covered, rect) in covered.iter_mut().zip([*rect, rect.grown(clearance)]) {
                    *covered += ahead.life.population_within(camera.cells_in(rect))
                        * u64::from(camera.cell_size()).pow(2);
                }
            }
        }
        let Some(best) = choices.iter().min_by_key(|choice| choice.covered) else {
            return Corner::BottomLeft;
        };
        for shot in &mut self.path.shots {
            shot.camera = shot.camera.panned(best.shift);
        }
        best.corner
    }
}
