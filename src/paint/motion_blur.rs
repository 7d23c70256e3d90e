//! A frame that follows the true picture with a lag. What moves is blurred along its way, and what
//! blinks evens out.

use super::{Damage, Frame, Rect, Size};
use crate::base::simd::with_wide_vectors;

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
pub fn approach(pixels: &[u32], targets: &mut [u32], share: f32) {
    let weight = (share * 256.0 + 0.5) as u16;
    // Nothing wraps, but a check for that in the tests' build would take the bytes one by one.
    let step =
        |distance: u8| (u16::from(distance).wrapping_mul(weight).wrapping_add(255) >> 8) as u8;
    let bytes: &[u8] = bytemuck::cast_slice(pixels);
    for (&from, to) in bytes.iter().zip(bytemuck::cast_slice_mut::<u32, u8>(targets)) {
        *to = from
            .wrapping_add(step(to.saturating_sub(from)))
            .wrapping_sub(step(from.saturating_sub(*to)));
    }
    targets.iter_mut().for_each(|pixel| *pixel &= 0xff_ff_ff);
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
            for (old, span) in self.old.iter_mut().zip(frame.size.spans(window)) {
                old[..span.len()].copy_from_slice(&frame.pixels[span]);
            }
            draw(frame, window);
            let is_behind = with_wide_vectors(
                #[inline(always)]
                || self.lag_behind(frame, window, share),
            );
            if is_behind {
                self.behind.add(window);
            }
        }
    }

    /// Takes the window back toward what it was. Says whether it had changed.
    #[inline(always)]
    fn lag_behind(&self, frame: &mut Frame, window: Rect, share: f32) -> bool {
        let mut has_changed = false;
        for (old, span) in self.old.iter().zip(frame.size.spans(window)) {
            let row = &mut frame.pixels[span];
            // The host may have set the top byte.
            if row.iter().zip(old).fold(0, |any, (new, old)| any | (new ^ old)) << 8 != 0 {
                approach(old, row, share);
                has_changed = true;
            }
        }
        has_changed
    }
}
