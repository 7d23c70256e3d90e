//! A frame that follows the true picture with a lag. What moves is blurred along its way, and what
//! blinks evens out.

use super::pixel_vectors::{LINE, Line, channels, first, load, store, whole_bytes};
use super::{Damage, Frame, Rect, Size};
use crate::base::simd::{prefetch, with_vectors};
use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32};

/// The true picture is drawn in windows of this size, so no copy of the whole screen is needed.
const WINDOW: [i32; 2] = [256, 32];

pub struct MotionBlur {
    /// Where the frame has not yet caught up.
    pub behind: Damage,
    /// The rows of one window as they were.
    old: Vec<[u32; WINDOW[0] as usize]>,
}

/// Moves each byte `share` of the way to its target. It rounds toward that, and so arrives.
#[inline(always)]
fn approach<S: Simd>(pixels: Line<S>, targets: Line<S>, share: f32) -> Line<S> {
    let weight = (share * 256.0 + 0.5) as u16;
    // The host may have set the top byte.
    let (from, to): (u8x64<S>, u8x64<S>) = ((pixels & 0xff_ff_ff).bitcast(), targets.bitcast());
    let distances = from.max(to) - from.min(to);
    let [low, high] = channels(distances.bitcast::<u16x32<S>>());
    let step: u8x64<S> = whole_bytes([low * weight + 255, high * weight + 255]).bitcast();
    to.max(from.saturating_sub(step)).min(from.saturating_add(step)).bitcast()
}

/// What `MotionBlur::follow` makes of one pixel.
pub fn followed(pixel: u32, target: u32, share: f32) -> u32 {
    with_vectors!(simd => approach(Line::splat(simd, pixel), Line::splat(simd, target), share)[0])
}

impl MotionBlur {
    pub fn new(screen: Size) -> Self {
        Self { behind: Damage::new(screen), old: vec![[0; _]; WINDOW[1] as usize] }
    }

    /// Moves `rect` of the frame `share` of the way to what `draw` puts there.
    pub fn follow(
        &mut self,
        frame: &mut Frame,
        rect: Rect,
        share: f32,
        mut draw: impl FnMut(&mut Frame, Rect),
    ) {
        for window in rect.windows(WINDOW) {
            with_vectors!(simd => self.remember(simd, frame, window));
            draw(frame, window);
            with_vectors!(simd => self.lag_behind(simd, frame, window, share));
        }
    }

    #[inline(always)]
    fn remember<S: Simd>(&mut self, simd: S, frame: &Frame, window: Rect) {
        let ahead = frame.size.prefetch_distance();
        for (old, span) in self.old.iter_mut().zip(frame.size.spans(window)) {
            for (old, start) in old.as_chunks_mut().0.iter_mut().zip(span.step_by(LINE)) {
                prefetch(frame.pixels, start + ahead);
                load::<S, Line<S>>(simd, frame.pixels, start).store_array(old);
            }
        }
    }

    /// Takes the window back toward what it was.
    #[inline(always)]
    fn lag_behind<S: Simd>(&mut self, simd: S, frame: &mut Frame, window: Rect, share: f32) {
        for left in (window.left..window.right).step_by(LINE) {
            let column = Rect { left, right: window.right.min(left + LINE as i32), ..window };
            let inside: Line<S> = first(simd, column.width() as usize);
            let mut differences = Line::splat(simd, 0);
            for (old, span) in self.old.iter().zip(frame.size.spans(column)) {
                let targets: Line<S> = load(simd, frame.pixels, span.start);
                let old = load(simd, old, (left - window.left) as usize);
                let difference = (approach(old, targets, share) ^ targets) & inside;
                store(targets ^ difference, frame.pixels, span.start);
                differences |= difference;
            }
            if differences.simd_ne(0).any_true() {
                self.behind.add(column);
            }
        }
    }
}
