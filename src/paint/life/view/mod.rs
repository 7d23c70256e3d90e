//! From the cells' history to pixels, through one camera. All colours come from `Styles`; the files
//! here differ only in how cells of one size are best laid on pixels.

mod blocks;
mod density;
mod enlarge;
mod far;
mod shapes;
mod whole_tile;

use super::history::{History, TileChange, TileHistory};
use super::styles::{DARK, FIRST_FOOTPRINT, NEWBORN, Styles};
use crate::paint::{Camera, Damage, DissolveRange, Frame, Rect};
use crate::world::grid::{Bounds, TILE_HEIGHT, TILE_WIDTH, TileId, TileMask, set_bits};
use density::{Span, Sums, Weights};
use enlarge::CellPicture;
pub use far::{FarView, LARGEST_FAR_ZOOM};
use shapes::Shapes;
pub use shapes::inner_side;
use std::cell::RefCell;

/// Where cells are tiny, a tile with more flips is quicker to paint and to damage as a whole.
const MANY_FLIPS: u64 = 48;
/// Damage is noted for strips of cells about so many pixels high.
const STRIP_HEIGHT: f64 = 16.0;

pub struct View {
    pub camera: Camera,
    pub styles: Styles,
    shapes: Shapes,
    /// Kept so that drawing allocates nothing.
    sums: RefCell<Sums>,
    cells: RefCell<Box<CellPicture>>,
}

impl View {
    pub fn new(camera: Camera, styles: Styles) -> Self {
        let shapes = Shapes::new(camera.zoom());
        Self { camera, styles, shapes, sums: RefCell::default(), cells: RefCell::default() }
    }

    pub fn set_camera(&mut self, camera: Camera) {
        if camera.zoom() != self.camera.zoom() {
            self.styles.set_zoom(camera.zoom());
            self.shapes = Shapes::new(camera.zoom());
        }
        self.camera = camera;
    }

    /// Returns the count of cells. Unless the camera is crisp it only notes the damage, for `draw`.
    pub fn paint_changes(&self, history: &History, frame: &mut Frame, damage: &mut Damage) -> u64 {
        let mut count: u64 = 0;
        for (&TileChange { id, changed: cells, .. }, tile) in history.changes() {
            if self.camera.is_crisp() {
                count += self.paint(id, tile, cells, frame, damage);
            } else {
                self.add_damage(id, cells, damage);
                count += cells.count();
            }
        }
        if history.has_forgotten {
            damage.add(damage.screen());
        }
        count
    }

    /// Paints these cells of a tile over whatever they were, and returns how many that took.
    fn paint(
        &self,
        id: TileId,
        tile: &TileHistory,
        cells: TileMask,
        frame: &mut Frame,
        damage: &mut Damage,
    ) -> u64 {
        let theme = &self.styles.theme;
        let size = self.camera.cell_size() as i32;
        let rect = self.camera.rect_of(id.bounds());
        let count = cells.count();
        let has_one_colour = tile.fade.is_none() && tile.dying.is_none() && !theme.has_hues();
        if size <= 2 && count > MANY_FLIPS && has_one_colour {
            let colours = [DARK, NEWBORN].map(|style| self.styles.colour(style, 0));
            let seen = whole_tile::paint(tile.live, rect, colours, frame);
            damage.add(seen);
            return seen.area() / size.pow(2) as u64;
        }
        let screen = frame.size.rect();
        let side = inner_side(size as u32) as i32;
        let is_crowded = side <= 8 && count > MANY_FLIPS;
        for (x, y) in cells.places() {
            let (style, hue) = tile.look(x, y, &self.styles);
            let colour = self.styles.colour(style, hue);
            let square =
                Rect::new(rect.left + x as i32 * size, rect.top + y as i32 * size, side, side);
            let is_solid = side <= 4 || colour == theme.background;
            frame.fill(square, if is_solid { colour } else { theme.background });
            if !is_solid {
                let shape = self.shapes.get(style, [0, 0], &self.styles);
                shape.draw(frame, [square.left, square.top], screen, colour);
            }
            if !is_crowded {
                damage.add(square);
            }
        }
        if is_crowded {
            self.add_damage(id, cells, damage);
        }
        count
    }

    /// As `Picture::add_damage`.
    pub fn add_damage_of_lit(&self, history: &History, range: &DissolveRange, damage: &mut Damage) {
        let visible = self.camera.visible();
        for (id, tile) in history.within(visible) {
            self.add_damage(id, tile.lit(id, visible, range), damage);
        }
    }

    /// Adds rectangles that cover these cells of a tile, and little else.
    fn add_damage(&self, id: TileId, cells: TileMask, damage: &mut Damage) {
        let strip_cells =
            (STRIP_HEIGHT / self.camera.zoom()).clamp(1.0, TILE_HEIGHT as f64) as usize;
        for (index, rows) in cells.0.chunks(strip_cells).enumerate() {
            let mut columns = rows.iter().fold(0, |any, row| any | row);
            while columns != 0 {
                let left = columns.trailing_zeros();
                let width = if strip_cells > 2 {
                    u64::BITS - columns.leading_zeros() - left
                } else {
                    (columns >> left).trailing_ones()
                };
                columns &= !(u64::MAX >> (u64::BITS - width) << left);
                let corner = id.corner().moved(left.into(), (index * strip_cells) as i64);
                let strip = Bounds::new(corner, width.into(), rows.len() as i64);
                damage.add(self.camera.rect_of(strip));
            }
        }
    }

    /// As `Picture::draw`.
    pub fn draw(&self, history: &History, frame: &mut Frame, clip: Rect, range: &DissolveRange) {
        let zoom = self.camera.zoom();
        if zoom < enlarge::ZOOMS.start {
            let draw = |window: Rect| self.draw_by_density(history, frame, window, range);
            return clip.windows(density::WINDOW).for_each(draw);
        }
        if enlarge::ZOOMS.contains(&zoom) && !self.camera.is_crisp() {
            let draw = |window: Rect| self.draw_enlarged(history, frame, window, range);
            return clip.windows(density::WINDOW).for_each(draw);
        }
        let is_solid = self.camera.is_crisp() && inner_side(self.camera.cell_size()) <= 4;
        let side = inner_side(self.camera.cell_size()) as i32;
        self.each_lit(
            history,
            clip,
            range,
            |start| self.shapes.place(start),
            |tile, x, y, across, down| {
                let (style, hue) = tile.look(x, y, &self.styles);
                let colour = self.styles.colour(style, hue);
                let (&(left, x_phase), &(top, y_phase)) = (across, down);
                if is_solid && side == 1 {
                    frame.row_mut(clip, top)[(left - clip.left) as usize] = colour.0;
                } else if is_solid {
                    frame.fill(Rect::new(left, top, side, side).intersection(clip), colour);
                } else {
                    let shape = self.shapes.get(style, [x_phase, y_phase], &self.styles);
                    shape.draw(frame, [left, top], clip, colour);
                }
            },
        );
    }

    fn draw_enlarged(
        &self,
        history: &History,
        frame: &mut Frame,
        window: Rect,
        range: &DissolveRange,
    ) {
        let inside = self.camera.cells_in(window);
        let picture = &mut **self.cells.borrow_mut();
        picture.start(inside);
        for (id, tile) in history.within(inside) {
            tile.lit(id, inside, range).places().for_each(|(x, y)| {
                let (style, hue) = tile.look(x, y, &self.styles);
                let cell = id.corner().moved(x as i64, y as i64);
                picture.set(cell, self.styles.colour(style, hue));
            });
        }
        picture.draw(&self.camera, frame, window);
    }

    fn draw_by_density(
        &self,
        history: &History,
        frame: &mut Frame,
        window: Rect,
        range: &DissolveRange,
    ) {
        let weights = Weights::at(self.camera.zoom());
        let sums = &mut *self.sums.borrow_mut();
        sums.start(window);
        self.each_lit(
            history,
            window,
            range,
            |start| Span::new(start, weights.side),
            |tile, x, y, across, down| {
                let (style, hue) = tile.look(x, y, &self.styles);
                let weight =
                    if style >= FIRST_FOOTPRINT { weights.footprint } else { weights.live };
                sums.add(across, down, self.styles.colour(style, hue), weight);
            },
        );
        sums.draw(frame, weights);
    }

    /// Calls `visit` with each lit cell that touches `clip`: its tile, its column and row there,
    /// and what `place` makes of the pixel at which that column and that row start.
    #[inline]
    fn each_lit<P: Copy + Default>(
        &self,
        history: &History,
        clip: Rect,
        range: &DissolveRange,
        place: impl Fn(f64) -> P,
        mut visit: impl FnMut(&TileHistory, usize, usize, &P, &P),
    ) {
        let inside = self.camera.cells_in(clip);
        let mut columns = [P::default(); TILE_WIDTH as usize];
        for (id, tile) in history.within(inside) {
            let lit = tile.lit(id, inside, range);
            let start = |at: usize| self.camera.pixel_of(id.corner().moved(at as i64, at as i64));
            for x in set_bits(lit.columns()) {
                columns[x] = place(start(x)[0]);
            }
            for (y, &row) in lit.0.iter().enumerate().filter(|(_, row)| **row != 0) {
                let down = place(start(y)[1]);
                for x in set_bits(row) {
                    visit(tile, x, y, &columns[x], &down);
                }
            }
        }
    }
}
