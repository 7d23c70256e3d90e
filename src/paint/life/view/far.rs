//! A tree at two pixels a cell or less, shaded by density. The work goes by pixels, not by cells.

use super::blocks::{Blocks, Shading};
use crate::paint::life::styles::{Shades, Styles};
use crate::paint::{Camera, Damage, DissolveRange, Frame, Painted, Rect, Size};
use crate::world::grid::Cell;
use crate::world::grid::tree::{Leaf, Tree};
use crate::world::life::hashlife::TreeLife;
use std::sync::{Arc, Weak};

pub const LARGEST_FAR_ZOOM: f64 = 2.0;
/// All the picture has one hue, which moves on in so many steps.
const HUE_STEPS: f32 = 64.0;
/// Pixels are compared, damaged and dissolved in runs of so many.
const RUN: usize = 32;
const DISSOLVED_SIDE: i32 = 4;

/// A block has its full shade at this share of the usual population, which the densest parts raise.
const FULL_SHARE: f32 = 0.55;

pub struct FarView {
    /// By level, the population at which a block has its full shade.
    full: Vec<f32>,
    blocks: Blocks,
    screen: Size,
    /// For each pixel, its shade.
    shades: Vec<u8>,
    hue: f32,
    colours: Shades,
    /// What the shades are of. It keeps no tree alive.
    shown: Option<(Weak<Tree>, Camera)>,
}

/// Along one axis: the block that a pixel starts in, and how much of the pixel is in the next.
#[derive(Clone, Copy)]
struct Tap {
    block: i64,
    next_share: u16,
}

impl FarView {
    /// What is usual in `example` is bright at every scale.
    pub fn new(example: &Tree, styles: &Styles) -> Self {
        let counts = example.level_counts();
        let in_leaf = counts[usize::from(Leaf::LEVEL)].typical_population.max(1.0) as f32;
        let in_small_block =
            (0..Leaf::LEVEL).map(|level| in_leaf.powf(f32::from(level) / f32::from(Leaf::LEVEL)));
        let in_large_block = counts[Leaf::LEVEL.into()..]
            .iter()
            .map(|count| count.typical_population.max(1.0) as f32);
        Self {
            full: in_small_block.chain(in_large_block).map(|usual| usual * FULL_SHARE).collect(),
            blocks: Blocks::default(),
            screen: Size::default(),
            shades: Vec::new(),
            hue: 0.0,
            colours: styles.shades(0.0),
            shown: None,
        }
    }

    pub fn restyled(self, styles: &Styles) -> Self {
        Self { colours: styles.shades(self.hue), ..self }
    }

    /// Notes the damage, for `draw` to fill.
    pub fn update(
        &mut self,
        life: &TreeLife,
        camera: Camera,
        styles: &Styles,
        progress: f32,
        damage: &mut Damage,
    ) -> Painted {
        let hue = (progress * HUE_STEPS).floor() / HUE_STEPS;
        if hue != self.hue && styles.theme.has_hues() {
            self.hue = hue;
            self.colours = styles.shades(hue);
            self.add_damage(damage);
        }
        let tree = Arc::downgrade(&life.tree);
        let is_shown = |shown: &(Weak<Tree>, Camera)| shown.0.ptr_eq(&tree) && shown.1 == camera;
        let is_unchanged = self.shown.as_ref().is_some_and(is_shown);
        let changed = if is_unchanged { 0 } else { self.shade(&life.tree, camera, damage) };
        self.shown = Some((tree, camera));
        let has_life = self.blocks.population > 0;
        Painted { flipped: changed, painted: changed, has_life, ..Painted::default() }
    }

    /// Works out the shades anew, notes those that changed, and returns their count.
    fn shade(&mut self, tree: &Tree, camera: Camera, damage: &mut Damage) -> u64 {
        if self.screen != camera.screen() {
            self.screen = camera.screen();
            self.shades = vec![0; self.screen.rect().area() as usize];
        }
        // A block is more than one pixel across, and at most two.
        let halvings = (LARGEST_FAR_ZOOM / camera.zoom()).log2().max(0.0);
        let level = halvings as u8;
        let full =
            [0, 1].map(|more| self.full[(usize::from(level) + more).min(self.full.len() - 1)]);
        let shading = Shading { level, full, coarseness: halvings.fract() as f32 };
        self.blocks.fill(tree, camera.visible(), shading);

        let [across, down] = [0, 1].map(|axis| taps(camera, axis, level));
        let left = self.blocks.region.left;
        let mut line: Vec<u8> = Vec::new();
        let mut changed: u64 = 0;
        for (y, (shown, tap)) in self.shades.chunks_mut(across.len()).zip(down).enumerate() {
            let rows = self.blocks.row(tap.block).iter().zip(self.blocks.row(tap.block + 1));
            line.clear();
            line.extend(rows.map(|(&this, &next)| between(this, next, tap.next_share)));
            for (index, (shown, taps)) in shown.chunks_mut(RUN).zip(across.chunks(RUN)).enumerate()
            {
                let mut shades = [0; RUN];
                let blocks = (taps[0].block - left) as usize
                    ..=(taps[taps.len() - 1].block - left) as usize + 1;
                if !is_dark(&line[blocks]) {
                    for (shade, tap) in shades.iter_mut().zip(taps) {
                        let block = (tap.block - left) as usize;
                        *shade = between(line[block], line[block + 1], tap.next_share);
                    }
                }
                if *shown != shades[..shown.len()] {
                    shown.copy_from_slice(&shades[..shown.len()]);
                    damage.add(Rect::new((index * RUN) as i32, y as i32, RUN as i32, 1));
                    changed += shown.len() as u64;
                }
            }
        }
        changed
    }

    /// As `Picture::draw`.
    pub fn draw(&self, frame: &mut Frame, clip: Rect, range: &DissolveRange) {
        let clip = clip.intersection(self.screen.rect());
        for (y, span) in (clip.top..).zip(self.screen.spans(clip)) {
            let runs = frame.row_mut(clip, y).chunks_mut(RUN).zip(self.shades[span].chunks(RUN));
            for (index, (pixels, shades)) in
                runs.enumerate().filter(|(_, (_, shades))| !is_dark(shades))
            {
                let is_shown = |x: i32| {
                    range.contains(Cell::new(
                        (x / DISSOLVED_SIDE).into(),
                        (y / DISSOLVED_SIDE).into(),
                    ))
                };
                let xs = clip.left + (index * RUN) as i32..;
                for (x, (pixel, &shade)) in xs.zip(pixels.iter_mut().zip(shades)) {
                    let is_drawn = shade != 0 && (*range == DissolveRange::ALL || is_shown(x));
                    *pixel = if is_drawn { self.colours[usize::from(shade)].0 } else { *pixel };
                }
            }
        }
    }

    /// Adds all that is not dark.
    pub fn add_damage(&self, damage: &mut Damage) {
        let width = self.screen.width.max(1) as usize;
        for (band, rows) in self.shades.chunks(width * RUN).enumerate() {
            for left in (0..width).step_by(RUN) {
                if rows.chunks(width).any(|row| !is_dark(&row[left..width.min(left + RUN)])) {
                    damage.add(Rect::new(left as i32, (band * RUN) as i32, RUN as i32, RUN as i32));
                }
            }
        }
    }
}

#[inline]
fn is_dark(shades: &[u8]) -> bool {
    shades.iter().fold(0, |any, shade| any | shade) == 0
}

#[inline]
fn between(this: u8, next: u8, next_share: u16) -> u8 {
    ((u16::from(this) * (256 - next_share) + u16::from(next) * next_share) >> 8) as u8
}

fn taps(camera: Camera, axis: usize, level: u8) -> Vec<Tap> {
    let block_pixels = camera.zoom() * f64::from(level).exp2();
    let first = camera.visible().corner();
    let first_block = Cell::new(first.x >> level, first.y >> level);
    let start = camera.pixel_of(Cell::new(first_block.x << level, first_block.y << level))[axis];
    let tap = |pixel: u32| {
        let place = ((f64::from(pixel) - start) / block_pixels).max(0.0);
        let next_share = (1.0 - (1.0 - place.fract()) * block_pixels).clamp(0.0, 1.0);
        Tap {
            block: [first_block.x, first_block.y][axis] + place as i64,
            next_share: (next_share * 256.0) as u16,
        }
    };
    (0..camera.screen().sides()[axis] as u32).map(tap).collect()
}
