//! The painter of worlds whose cells have many pictures, on a board that fits the screen above a
//! legend. Only the cells whose picture changed are painted.

mod ecosystem;
mod layout;
mod legend;
mod lesson;
mod signs;
mod species;
mod sprite;

use super::{
    Camera, Damage, DissolveRange, Frame, Moment, Painted, Painter, Picture, Rect, Size, Theme,
};
use crate::world::World;
use layout::CellShape;
pub use layout::GridLayout;
use legend::Legend;
use rustc_hash::FxHashMap;
use sprite::Sprite;
use std::sync::Arc;

/// A number that stands for all that can be seen of a cell. Nothing is seen of `BLANK`.
type SpriteKey = u32;
const BLANK: SpriteKey = 0;

/// How a world looks on a grid.
trait GridWorld: World {
    /// False has the show move on.
    fn has_life(&self) -> bool;
    /// Writes the key of every cell, in reading order, over `BLANK`s.
    fn write_keys(&self, keys: &mut [SpriteKey]);
    /// What a cell that showed `shown` shows in place of `key`, in a theme that has footprints.
    fn with_footprint(_shown: SpriteKey, key: SpriteKey) -> SpriteKey {
        key
    }
    fn draw_sprite(&self, key: SpriteKey, sprite: &mut Sprite, theme: &Theme, has_marks: bool);
    fn draw_legend(&self, legend: &mut Legend, theme: &Theme);
}

pub struct GridPainter {
    layout: GridLayout,
    camera: Camera,
    shape: CellShape,
    theme: Arc<Theme>,
    /// Whether the user asked for the signs that a world may draw on its cells.
    pub has_marks: bool,
    shown: Vec<SpriteKey>,
    next: Vec<SpriteKey>,
    sprites: FxHashMap<SpriteKey, Sprite>,
    legend: Legend,
    /// The one that was last painted.
    generation: Option<u64>,
}

impl GridPainter {
    pub fn new(layout: GridLayout, camera: Camera, theme: Arc<Theme>) -> Self {
        let cell_count = layout.columns as usize * layout.rows as usize;
        Self {
            layout,
            camera,
            shape: CellShape::new(layout.is_hex, camera.cell_size()),
            theme,
            has_marks: false,
            shown: vec![BLANK; cell_count],
            next: vec![BLANK; cell_count],
            sprites: FxHashMap::default(),
            legend: Legend::new(layout.legend_rect(camera.screen())),
            generation: None,
        }
    }

    /// Has the next call look at every cell, although the generation is the same.
    pub fn expect_edits(&mut self) {
        self.generation = None;
    }

    /// The cells that are not blank.
    fn each_lit(&self, clip: Rect, range: &DissolveRange, mut visit: impl FnMut(&Sprite, Rect)) {
        let inside = self.shape.cells_in(clip, &self.camera).intersection(self.layout.bounds());
        for cell in inside.cells().filter(|&cell| range.contains(cell)) {
            let key = self.shown[cell.y as usize * self.layout.columns as usize + cell.x as usize];
            if key != BLANK {
                visit(&self.sprites[&key], self.shape.rect_of(cell, &self.camera));
            }
        }
    }
}

impl<W: GridWorld> Painter<W> for GridPainter {
    fn paint_changes(
        &mut self,
        world: &W,
        frame: &mut Frame,
        damage: &mut Damage,
        _: Moment,
    ) -> Painted {
        let mut result = Painted { has_life: world.has_life(), ..Painted::default() };
        if self.generation == Some(world.generation()) {
            return result;
        }
        self.generation = Some(world.generation());
        self.next.fill(BLANK);
        world.write_keys(&mut self.next);
        if self.theme.has_footprints() {
            for (key, &shown) in self.next.iter_mut().zip(&self.shown) {
                *key = W::with_footprint(shown, *key);
            }
        }
        for (index, cell) in self.layout.bounds().cells().enumerate() {
            let key = self.next[index];
            if key == self.shown[index] {
                continue;
            }
            let sprite = self.sprites.entry(key).or_insert_with(|| {
                let mut sprite = Sprite::blank(self.shape, &self.theme);
                if key != BLANK {
                    world.draw_sprite(key, &mut sprite, &self.theme, self.has_marks);
                }
                sprite
            });
            let rect = self.shape.rect_of(cell, &self.camera);
            sprite.paint(frame, rect, frame.size.rect());
            damage.add(rect);
            result.painted += 1;
        }
        std::mem::swap(&mut self.shown, &mut self.next);
        if !self.legend.rect.is_empty() {
            self.legend.clear(self.theme.background);
            world.draw_legend(&mut self.legend, &self.theme);
            self.legend.paint_changes(frame, damage);
        }
        Painted { flipped: result.painted, ..result }
    }
}

impl Picture for GridPainter {
    fn theme(&self) -> &Arc<Theme> {
        &self.theme
    }

    fn camera(&self) -> Camera {
        self.camera
    }

    /// Such a world fills the screen, and would be lost in a haze at the full strength.
    fn glow(&self) -> f32 {
        self.theme.glow * 0.5
    }

    fn set_view(&mut self, camera: Camera, theme: Arc<Theme>) {
        *self = Self { has_marks: self.has_marks, ..Self::new(self.layout, camera, theme) };
    }

    fn resized_camera(&self, _: Camera, screen: Size) -> Camera {
        self.layout.fitting_camera(screen)
    }

    fn draw(&self, frame: &mut Frame, clip: Rect, range: &DissolveRange) {
        self.each_lit(clip, range, |sprite, rect| sprite.paint(frame, rect, clip));
        self.legend.draw(frame, clip, range);
    }

    fn add_damage(&self, range: &DissolveRange, damage: &mut Damage) {
        self.each_lit(damage.screen(), range, |_, rect| damage.add(rect));
        for slice in self.legend.slices(range) {
            damage.add(slice);
        }
    }
}
