//! The board in pixels, painted by the saver's own painter over a faint grid.

mod habitat;
pub mod overlay;

use crate::paint::{
    Camera, Colouring, Damage, DissolveRange, Frame, Image, LifePainter, Light, Moment, Picture,
    Rect, Refresh, Size, Theme, inner_side,
};
use crate::world::grid::Cell;
use crate::world::life::universe::Universe;
pub use habitat::HabitatCanvas;
use std::sync::Arc;
use std::time::Duration;

/// A fade moves by no more than this in one frame, so that one that starts after a rest is seen.
const LONGEST_FRAME: Duration = Duration::from_millis(50);
/// The time between generations that the painter is to expect.
const INTERVAL: Duration = Duration::from_millis(200);
/// In a theme with hues, they sweep through the palette in so many generations, and then back.
const SWEEP_GENERATIONS: u64 = 600;
/// Smaller cells get no grid.
const SMALLEST_GRID: u32 = 6;

pub struct Canvas {
    pub image: Image,
    /// The same without its light.
    cells: Image,
    light: Light,
    damage: Damage,
    painter: LifePainter,
    /// The camera and the count of swaps that were last painted.
    painted: Option<(Camera, u64)>,
    painted_at: Duration,
    pub has_grid: bool,
}

impl Canvas {
    pub fn new(camera: Camera, theme: Arc<Theme>) -> Self {
        Self {
            image: Image::new(Size::new(1, 1)),
            cells: Image::new(Size::new(1, 1)),
            light: Light::new(Size::new(1, 1)),
            damage: Damage::new(Size::new(1, 1)),
            painter: LifePainter::new(camera, theme, Colouring::default()),
            painted: None,
            painted_at: Duration::ZERO,
            has_grid: true,
        }
    }

    /// Brings the image up to date, and says whether it is still fading. `swaps` must change
    /// whenever `universe` is another board than the last, and not that one drawn on or run.
    pub fn paint(
        &mut self,
        universe: &Universe,
        swaps: u64,
        camera: Camera,
        theme: &Arc<Theme>,
        now: Duration,
    ) -> bool {
        if self.image.size != camera.screen() {
            self.image = Image::new(camera.screen());
            self.cells = Image::new(camera.screen());
            self.light = Light::new(camera.screen());
            self.damage = Damage::new(camera.screen());
        }
        // The ages of one board mean nothing for another.
        if self.painted.is_none_or(|(_, painted_swaps)| painted_swaps != swaps) {
            self.painter = LifePainter::new(camera, theme.clone(), Colouring::default());
        }
        let is_new_view = self.painted != Some((camera, swaps)) || self.painter.theme() != theme;
        self.painter.set_view(camera, theme.clone());
        let was_crisp = self.painter.is_crisp();
        let elapsed = now.saturating_sub(self.painted_at).min(LONGEST_FRAME);
        let sweeps = universe.generation() % (2 * SWEEP_GENERATIONS);
        let progress = 1.0 - sweeps.abs_diff(SWEEP_GENERATIONS) as f32 / SWEEP_GENERATIONS as f32;
        let moment =
            Moment { glow_time: now, tick: INTERVAL / 4, elapsed, interval: INTERVAL, progress };

        let frame = &mut self.cells.frame();
        self.damage.clear();
        let painted = self.painter.paint(universe.into(), frame, &mut self.damage, moment);
        let is_crisp = self.painter.is_crisp();
        if is_new_view || is_crisp != was_crisp || !(is_crisp || self.damage.merge().is_empty()) {
            paint_ground(frame, &camera, universe, theme, self.has_grid);
            self.painter.draw(frame, camera.screen().rect(), &DissolveRange::ALL);
            self.damage.add(camera.screen().rect());
        }
        self.light.update(&self.cells, &[(&self.painter, 1.0)], Refresh::Fully, &mut self.damage);
        for &rect in self.damage.merge() {
            self.light.draw(&self.cells, &mut self.image.frame(), rect);
        }
        self.painted = Some((camera, swaps));
        self.painted_at = now;
        painted.is_fading || !self.light.is_settled()
    }
}

/// Cells are never painted over the hairlines between them, so the grid is drawn there once.
fn paint_ground(
    frame: &mut Frame,
    camera: &Camera,
    life: &Universe,
    theme: &Theme,
    has_grid: bool,
) {
    let tint = |share: f32| theme.background.blend(theme.ink(), share);
    let screen = camera.screen().rect();
    let board = life.board().bounds().map_or(screen, |board| camera.rect_of(board));
    let board = board.intersection(screen);
    if board != screen {
        frame.fill(screen, tint(0.09));
        frame.fill(board.grown(1), tint(0.32));
    }
    frame.fill(board, theme.background);
    if camera.cell_size() < SMALLEST_GRID || !has_grid {
        return;
    }
    let cells = camera.cells_in(board);
    let inner = inner_side(camera.cell_size()) as i32;
    let hairline = |index: i64| {
        camera.pixel_of(Cell::new(index, index)).map(|at| (at as i32).saturating_add(inner))
    };
    for (is_major, colour) in [(false, tint(0.09)), (true, tint(0.15))] {
        let is_drawn = |index: &i64| (index.rem_euclid(10) == 9) == is_major;
        for [x, _] in (cells.left..cells.right).filter(is_drawn).map(hairline) {
            frame.fill(Rect::new(x, board.top, 1, board.height()).intersection(board), colour);
        }
        for [_, y] in (cells.top..cells.bottom).filter(is_drawn).map(hairline) {
            frame.fill(Rect::new(board.left, y, board.width(), 1).intersection(board), colour);
        }
    }
}
