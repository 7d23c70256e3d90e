//! A tree at two pixels a cell or less, shaded by density. The work goes by pixels, not by cells.

use super::blocks::{Blocks, Shading};
use crate::grid::Cell;
use crate::grid::tree::{Leaf, Tree};
use crate::paint::{
    Camera, Colour, Damage, DissolveRange, Footprints, Frame, Palette, Rect, Size, Theme,
};

/// Pixels are compared, damaged and dissolved in runs of so many.
const RUN: usize = 32;
const DISSOLVED_SIDE: i32 = 4;

/// A block has its full shade at this share of the usual population, which the densest parts raise.
const FULL_SHARE: f32 = 0.55;

/// A colour for each shade.
pub type Ramp = [Colour; 256];

pub struct FarView {
    /// By level, the population at which a block has its full shade.
    full: Vec<f32>,
    blocks: Blocks,
    screen: Size,
    /// For each pixel, its shade.
    shades: Vec<u8>,
}

/// Along one axis: the block that a pixel starts in, and how much of the pixel is in the next.
#[derive(Clone, Copy)]
struct Tap {
    block: i64,
    next_share: u16,
}

impl FarView {
    pub const LARGEST_ZOOM: f64 = 2.0;

    /// What is usual in `example` is bright at every scale.
    pub fn new(example: &Tree) -> Self {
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
        }
    }

    /// `hue` goes from 0 to 1.
    pub fn ramp(theme: &Theme, palette: Palette, hue: f32) -> Ramp {
        let live = if theme.live_takes_palette { palette.live(hue) } else { theme.live[0] };
        let dim = match &theme.footprints {
            Footprints::Palette => palette.footprint(hue),
            Footprints::Colours(colours) => Colour::along(colours, hue),
            Footprints::None => theme
                .trail
                .first()
                .copied()
                .unwrap_or(theme.background.blend(theme.live[theme.live.len() - 1], 0.5)),
        };
        let stops =
            [theme.background, theme.background.blend(dim, 0.85), dim.blend(live, 0.3), live];
        std::array::from_fn(|shade| Colour::along(&stops, shade as f32 / 255.0))
    }

    /// The cells in view, or a few more.
    pub fn population(&self) -> u64 {
        self.blocks.population
    }

    /// Works out the shades anew, notes those that changed, and returns their count.
    pub fn update(&mut self, tree: &Tree, camera: Camera, damage: &mut Damage) -> u64 {
        if self.screen != camera.screen() {
            self.screen = camera.screen();
            self.shades = vec![0; self.screen.rect().area() as usize];
        }
        // A block is more than one pixel across, and at most two.
        let halvings = (Self::LARGEST_ZOOM / camera.zoom()).log2().max(0.0);
        let level = halvings as u8;
        let full =
            [0, 1].map(|more| self.full[(usize::from(level) + more).min(self.full.len() - 1)]);
        self.blocks.fill(
            tree,
            camera.visible(),
            Shading { level, full, coarseness: halvings.fract() as f32 },
        );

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
    pub fn draw(&self, frame: &mut Frame, clip: Rect, range: &DissolveRange, ramp: &Ramp) {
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
                    *pixel = if is_drawn { ramp[usize::from(shade)].0 } else { *pixel };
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
