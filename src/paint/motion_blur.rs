//! A frame that follows the true picture with a lag. What moves is blurred along its way, and what
//! blinks evens out.

use super::four_pixels::{WHOLE, channels, pixels_of, update_fours};
use super::{Damage, Frame, Rect, Size};
use wide::u16x8;

/// The true picture is drawn in windows of this size, so no copy of the whole screen is needed.
const WINDOW: [i32; 2] = [256, 32];

pub struct MotionBlur {
    /// Where the frame has not yet caught up.
    pub behind: Damage,
    /// The rows of one window as they were.
    old: Vec<[u32; WINDOW[0] as usize]>,
}

/// Moves each pixel `share` of the way to its target. It rounds toward that, and so arrives.
#[inline(always)]
pub fn approach(pixels: [u32; 4], targets: [u32; 4], share: f32) -> [u32; 4] {
    let weight = u16x8::splat((share * f32::from(WHOLE) + 0.5) as u16);
    let step = |distance: u16x8| (distance * weight + u16x8::splat(WHOLE - 1)) >> 8;
    let (from, to) = (channels(pixels), channels(targets));
    let moved = |half: usize| {
        from[half] + step(to[half].saturating_sub(from[half]))
            - step(from[half].saturating_sub(to[half]))
    };
    pixels_of([moved(0), moved(1)])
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
            let mut is_behind = false;
            for (old, span) in self.old.iter().zip(frame.size.spans(window)) {
                let row = &mut frame.pixels[span];
                // The host may have set the top byte.
                if row.iter().zip(old).fold(0, |any, (new, old)| any | (new ^ old)) << 8 != 0 {
                    let (old, _) = old.as_chunks::<4>();
                    update_fours(row, |index, new| approach(old[index], new, share));
                    is_behind = true;
                }
            }
            if is_behind {
                self.behind.add(window);
            }
        }
    }
}
