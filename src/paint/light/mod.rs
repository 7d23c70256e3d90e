//! The glow around whatever is painted, in any world.
//!
//! The light of the cells' pixels is measured at a low resolution, and the afterglow is added. That is
//! the near glow, and it follows the cells at once. A wide glow is blurred from it, and both are added
//! to the cells. Each stage works only where its input has changed.
//!
//! Light is mixed linearly. The square of a byte stands for its light, which in any sum is within a
//! few percent of sRGB's curve, and is one instruction. A pixel with no glow on it keeps its colour.

mod afterglow;
mod emitted;
mod grid;
mod marks;
mod shine;
mod wide_glow;

pub use afterglow::Afterglow;

use super::{Damage, Frame, Image, Picture, Rect, Size};
use crate::base::simd::with_vectors;
use emitted::Emitted;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16};
use grid::{Grid, numbers, numbers_mut, pitch_for};
use shine::Shine;
use std::time::Duration;
use wide::f32x4;
use wide_glow::WideGlow;

/// For the near glow and the two wide ones, whose σ are 6, 15 and 32 pixels at 1080p: the weight,
/// and the size of a cell at which that is halved. Large cells would else run together.
const WEIGHTS: [[f32; 2]; 3] = [[2.6, 3.5], [0.6, 10.0], [0.6, 22.0]];
/// The seconds by which the wide glow lags.
const LAG: f32 = 0.25;
/// Below this light a byte rises in a straight line, as in sRGB, so that a glow fades out with no edge.
const TOE: f32 = 0.006;
/// Less light is none, so that black stays black.
const FAINTEST: f32 = 0.000_15;
/// The glow nears this light, and never reaches it.
const BRIGHTEST: f32 = 0.8;
/// How much a bright surrounding dims the glow, as in the eye, so that a full field is no haze.
const DAZZLE: f32 = 2.0;
/// White, in the quarters of a byte's step that `Shine` takes.
const WHITE: f32 = 4.0 * 255.0;
/// A change of the glow is not painted if it is less than this, and this share of the glow.
const UNSEEN: [f32; 2] = [5.0, 0.015];

/// The pictures that give off light, each with its share, as in a dissolve.
pub type Sources<'a> = &'a [(&'a dyn Picture, f32)];

/// How much of the glow an update brings up to date. The wider, the dearer.
#[derive(Clone, Copy, PartialEq)]
pub enum Refresh {
    Nothing,
    Near,
    /// The wide glow too, which moves on by so much time.
    After(Duration),
    /// All of it with no lag, as while the camera moves.
    Fully,
}

/// How a picture's pixels become glow.
#[derive(Clone, Copy, Default, PartialEq)]
struct Strength {
    weights: [f32; 3],
    /// It gives off nothing.
    background: f32x4,
}

impl Strength {
    fn of(sources: Sources<'_>) -> Self {
        let mut sum = Self::default();
        for &(picture, share) in sources {
            let cell_size =
                picture.camera().zoom() as f32 / super::scale_of(picture.camera().screen());
            for (weight, [full, halved_at]) in sum.weights.iter_mut().zip(WEIGHTS) {
                *weight += share * picture.glow() * full / (1.0 + cell_size / halved_at);
            }
            sum.background = sum.background.fast_max(picture.theme().background.light());
        }
        sum
    }
}

pub struct Light {
    emitted: Emitted,
    /// That with the afterglow.
    near: Grid,
    wide: WideGlow,
    /// The glow that is on the screen.
    shown: Grid,
    shine: Shine,
    /// As it was at the last refresh of the wide glow.
    strength: Strength,
    /// The samples that have changed since then, or that had an afterglow.
    changed: Rect,
    pitch: i32,
}

impl Light {
    /// For cells that are all black.
    pub fn new(screen: Size) -> Self {
        let pitch = pitch_for(screen);
        let near = Grid::covering(screen);
        Self {
            emitted: Emitted::new(screen),
            wide: WideGlow::new(&near),
            near,
            shown: Grid::covering(screen),
            shine: Shine::new(pitch),
            strength: Strength::default(),
            changed: Rect::default(),
            pitch,
        }
    }

    /// Cells with all their light, for what is drawn only once.
    pub fn over(cells: &Image, sources: Sources<'_>) -> Image {
        let mut light = Self::new(cells.size);
        let mut damage = Damage::new(cells.size);
        damage.add(cells.size.rect());
        light.update(cells, sources, Refresh::Fully, &mut damage);
        let mut lit = Image::new(cells.size);
        light.draw(cells, &mut lit.frame(), cells.size.rect());
        lit
    }

    /// Whether a refresh would change nothing, unless the cells change.
    pub fn is_settled(&self) -> bool {
        self.changed.is_empty() && self.wide.has_caught_up() && self.emitted.is_up_to_date()
    }

    /// Takes where the cells have changed, and adds where the glow has.
    pub fn update(
        &mut self,
        cells: &Image,
        sources: Sources<'_>,
        refresh: Refresh,
        damage: &mut Damage,
    ) {
        damage.parts().for_each(|rect| self.emitted.note_change(rect));
        let share = match refresh {
            _ if self.strength == Strength::default() => Some(1.0),
            Refresh::Nothing => return,
            Refresh::Near => None,
            Refresh::After(time) => Some(1.0 - (-time.as_secs_f32() / LAG).exp()),
            Refresh::Fully => Some(1.0),
        };
        let strength = Strength::of(sources);
        self.emitted.update(cells, strength.background);
        let afterglows =
            sources.iter().filter_map(|(picture, _)| Some(picture.afterglow()?.bounds));
        let afterglow = afterglows.fold(Rect::default(), Rect::union);
        self.changed =
            self.emitted.runs.iter().copied().fold(self.changed.union(afterglow), Rect::union);
        if strength != self.strength {
            self.changed = self.changed.union(self.near.bounds_of_light(self.near.rect));
        }
        match share {
            None => {
                for index in 0..self.emitted.runs.len() {
                    let run = self.emitted.runs[index];
                    with_vectors!(_ => self.add_afterglow(sources, run));
                    self.show(run, damage);
                }
            }
            Some(_) if self.is_settled() => {}
            Some(share) => {
                let changed = std::mem::replace(&mut self.changed, afterglow);
                self.strength = strength;
                let [_, wide_weights @ ..] = strength.weights;
                let reached = with_vectors!(_ => {
                    self.add_afterglow(sources, changed);
                    self.wide.refresh(&self.near, changed, share, wide_weights)
                });
                self.show(reached, damage);
            }
        }
    }

    #[inline(always)]
    fn add_afterglow(&mut self, sources: Sources<'_>, rect: Rect) {
        for y in rect.top..rect.bottom {
            let near = self.near.row_mut(y, rect.left..rect.right);
            near.copy_from_slice(self.emitted.grid.row(y, rect.left..rect.right));
            for &(picture, share) in sources {
                let Some(afterglow) = picture.afterglow() else { continue };
                let lights = afterglow.grid.row(y, rect.left..rect.right);
                for (sum, &light) in numbers_mut(near).iter_mut().zip(numbers(lights)) {
                    *sum += light * share;
                }
            }
        }
    }

    /// Takes over the samples that have changed by enough to be seen.
    fn show(&mut self, rect: Rect, damage: &mut Damage) {
        with_vectors!(simd => {
            for y in rect.top..rect.bottom {
                self.show_row(simd, Rect { top: y, bottom: y + 1, ..rect }, damage);
            }
        });
    }

    #[inline(always)]
    fn show_row<S: Simd>(&mut self, simd: S, row: Rect, damage: &mut Damage) {
        // Four samples are taken at a time. Those past the row's end are left as they are.
        let columns = || row.left..row.left + (row.width() + 3) / 4 * 4;
        let near = numbers(self.near.row(row.top, columns())).as_chunks().0;
        let wide = numbers(self.wide.row(row.top, columns())).as_chunks().0;
        let shown = numbers_mut(self.shown.row_mut(row.top, columns())).as_chunks_mut().0;
        // A sample lights the pixels within one and a half pitches.
        let reach = Rect::new(0, row.top * self.pitch, 0, 0).grown((3 * self.pitch + 1) / 2);
        let mut run = Rect::default();
        for (x, (shown, (near, wide))) in
            columns().step_by(4).zip(shown.iter_mut().zip(near.iter().zip(wide)))
        {
            let wide = f32x16::load_array_ref(simd, wide);
            let light = f32x16::load_array_ref(simd, near) * self.strength.weights[0] + wide;
            let (old, glow) = (f32x16::load_array_ref(simd, shown), bytes_of(simd, light, wide));
            let samples = samples_to_show(old, glow) & (0x1111 >> (4 * (x + 4 - row.right).max(0)));
            if samples == 0 {
                continue;
            }
            mask32x16::from_bitmask(simd, samples * 0xf).select(glow, old).store_array(shown);
            let [first, last] = [samples.trailing_zeros(), samples.ilog2()]
                .map(|bit| reach.moved((x + bit as i32 / 4) * self.pitch, 0));
            if run.is_empty() || first.left > run.right {
                damage.add(std::mem::replace(&mut run, first));
            }
            run.right = last.right;
        }
        damage.add(run);
    }

    /// The cells with their glow, within `rect`.
    pub fn draw(&mut self, cells: &Image, frame: &mut Frame, rect: Rect) {
        self.shine.draw(&self.shown, cells, frame, rect);
    }
}

/// From the linear light of four samples to what the screen is given, up to `WHITE`.
#[inline(always)]
fn bytes_of<S: Simd>(simd: S, light: f32x16<S>, surrounding: f32x16<S>) -> f32x16<S> {
    let light = (light - FAINTEST).max(f32x16::splat(simd, 0.0));
    // Each lane gets the sum of its sample's four, of which the last is 0.
    let pairs = surrounding + surrounding.slide_within_blocks::<1>(surrounding);
    let brightness = pairs + pairs.slide_within_blocks::<2>(pairs);
    let dimming = light * (1.0 / BRIGHTEST) + (brightness * DAZZLE + 1.0);
    light * WHITE / ((light + TOE) * dimming).sqrt()
}

/// Of four samples, those whose change can be seen or ends in black, at every fourth bit.
#[inline(always)]
fn samples_to_show<S: Simd>(old: f32x16<S>, new: f32x16<S>) -> u64 {
    let in_any_lane = |lanes: u64| (lanes | lanes >> 1 | lanes >> 2) & 0x1111;
    let is_seen = (new - old).abs().simd_gt(new * UNSEEN[1] + UNSEEN[0]).to_bitmask();
    let (was_lit, is_lit) = (old.simd_gt(0.0).to_bitmask(), new.simd_gt(0.0).to_bitmask());
    in_any_lane(is_seen) | (in_any_lane(was_lit) & !in_any_lane(is_lit))
}
