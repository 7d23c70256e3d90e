//! A world whose cells have many looks, on a board that fits the screen, over a strip for its
//! legend. Only the cells whose look changed are painted.

pub mod ecosystem;
mod lattice;
mod species;
mod strip;

use super::layer::{Lots, has_lot};
use super::{Damage, Frame, Layer, Painted, Rect, Size, Theme};
pub use lattice::{Lattice, Sprite};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use std::time::Duration;
pub use strip::Strip;

/// A number that stands for all that can be seen of a cell. Nothing is seen of `BLANK`.
pub type Look = u32;
pub const BLANK: Look = 0;

/// A world as the tableau sees it.
pub trait Sitter: Send {
    /// As `Layer::step`.
    fn step(&mut self) -> u64;
    fn generation(&self) -> u64;
    fn is_still(&self) -> bool;
    fn is_deserted(&self) -> bool;
    /// Writes the look of every cell, in reading order, over `BLANK`s.
    fn looks(&self, looks: &mut [Look]);
    fn draw_cell(&self, look: Look, sprite: &mut Sprite, theme: &Theme);
    fn draw_strip(&self, strip: &mut Strip, theme: &Theme);
}

pub struct Tableau<S> {
    sitter: S,
    lattice: Lattice,
    theme: Arc<Theme>,
    shown: Vec<Look>,
    wanted: Vec<Look>,
    sprites: FxHashMap<Look, Sprite>,
    strip: Option<Strip>,
    /// The generation that is painted.
    painted: Option<u64>,
}

/// The height of the strip, if there is to be one and the screen has room for type that can be read.
pub fn strip_height(screen: Size, is_wanted: bool) -> u32 {
    Some(screen.short_side() / 18).filter(|&height| is_wanted && height >= 15).unwrap_or(0)
}

impl<S: Sitter> Tableau<S> {
    pub fn new(sitter: S, lattice: Lattice, theme: Arc<Theme>) -> Self {
        let (blank, strip) = (vec![BLANK; lattice.cells()], lattice.strip().map(Strip::new));
        Self {
            sitter,
            lattice,
            theme,
            shown: blank.clone(),
            wanted: blank,
            sprites: FxHashMap::default(),
            strip,
            painted: None,
        }
    }

    fn each_lit(&self, clip: Rect, lots: &Lots) -> impl Iterator<Item = (Look, Rect)> {
        let cells = self.lattice.cells_in(clip).cells().filter(|&cell| has_lot(cell, lots));
        cells
            .map(|cell| (self.shown[self.lattice.index(cell)], self.lattice.rect_of(cell)))
            .filter(|&(look, _)| look != BLANK)
    }
}

impl<S: Sitter> Layer for Tableau<S> {
    fn step(&mut self) -> u64 {
        self.sitter.step()
    }

    fn generation(&self) -> u64 {
        self.sitter.generation()
    }

    fn is_still(&self) -> bool {
        self.sitter.is_still()
    }

    fn is_deserted(&self) -> bool {
        self.sitter.is_deserted()
    }

    fn theme(&self) -> &Arc<Theme> {
        &self.theme
    }

    fn paint_changes(&mut self, frame: &mut Frame, damage: &mut Damage, _: Duration) -> Painted {
        let Self { sitter, lattice, theme, shown, wanted, sprites, strip, painted } = self;
        if painted.replace(sitter.generation()) == Some(sitter.generation()) {
            return Painted::default();
        }
        wanted.fill(BLANK);
        sitter.looks(wanted);
        let mut count = 0;
        for (cell, (_, &look)) in lattice
            .bounds()
            .cells()
            .zip(shown.iter().zip(&*wanted))
            .filter(|(_, (old, new))| old != new)
        {
            let sprite = sprites.entry(look).or_insert_with(|| {
                let mut sprite = lattice.blank_sprite(theme.background);
                if look != BLANK {
                    sitter.draw_cell(look, &mut sprite, theme);
                }
                sprite
            });
            damage.add(sprite.paint(frame, lattice.rect_of(cell), frame.size().rect()));
            count += 1;
        }
        std::mem::swap(shown, wanted);
        if let Some(strip) = strip {
            strip.repaint(frame, damage, theme.background, |strip| sitter.draw_strip(strip, theme));
        }
        Painted { flipped: count, painted: count }
    }

    fn draw(&self, frame: &mut Frame, clip: Rect, lots: &Lots) {
        for (look, rect) in self.each_lit(clip, lots) {
            self.sprites.get(&look).map(|sprite| sprite.paint(frame, rect, clip));
        }
        self.strip.iter().for_each(|strip| strip.draw(frame, clip, lots));
    }

    fn damage_lots(&self, lots: &Lots, damage: &mut Damage) {
        let cells = self.each_lit(self.lattice.screen().rect(), lots).map(|(_, rect)| rect);
        cells
            .chain(self.strip.iter().flat_map(|strip| strip.slices(lots)))
            .for_each(|rect| damage.add(rect));
    }

    fn refit(&mut self, screen: Size, theme: Arc<Theme>) {
        self.lattice = self.lattice.refitted(screen);
        (self.strip, self.theme, self.painted) =
            (self.lattice.strip().map(Strip::new), theme, None);
        self.shown.fill(BLANK);
        self.sprites.clear();
    }
}
