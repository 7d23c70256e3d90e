//! Pixels: rows of `0x00RRGGBB` words, from the top.

use super::pixel_vectors::LINE;
use super::{Colour, Rect, Size};
use crate::base::simd::prefetch;

/// Pixels with an owner: a host's picture, or a small one that is copied into a frame.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub size: Size,
    pub pixels: Vec<u32>,
}

impl Image {
    /// A black one, which takes no memory until it is painted.
    pub fn new(size: Size) -> Self {
        Self { size, pixels: vec![0; size.rect().area() as usize] }
    }

    pub fn frame(&mut self) -> Frame<'_> {
        Frame::new(self.size, &mut self.pixels)
    }
}

/// Pixels that their owner has lent to be painted.
pub struct Frame<'a> {
    pub size: Size,
    pub pixels: &'a mut [u32],
    pub outdated: Option<Outdated<'a>>,
}

/// What a buffer lacks if the latest picture went to another one.
#[derive(Clone, Copy)]
pub struct Outdated<'a> {
    pub parts: &'a [Rect],
    pub latest_pixels: &'a [u32],
}

impl<'a> Frame<'a> {
    pub fn new(size: Size, pixels: &'a mut [u32]) -> Self {
        Self { size, pixels, outdated: None }
    }

    /// The same pixels, lent on for a while.
    pub fn reborrowed(&mut self) -> Frame<'_> {
        Frame::new(self.size, self.pixels)
    }

    /// Copies what it lacks of the latest picture.
    pub fn catch_up(&mut self) {
        self.catch_up_outside(&[]);
    }

    /// As `catch_up`, but not where it is about to be overwritten.
    pub fn catch_up_outside(&mut self, overwritten: &[Rect]) {
        let Some(Outdated { parts, latest_pixels }) = self.outdated.take() else { return };
        for part in parts {
            part.each_part_outside(overwritten, &mut |rect| {
                for span in self.size.spans(rect) {
                    self.pixels[span.clone()].copy_from_slice(&latest_pixels[span]);
                }
            });
        }
    }

    /// The part of row `y` that `rect` spans.
    #[inline]
    pub fn row_mut(&mut self, rect: Rect, y: i32) -> &mut [u32] {
        let start = y as usize * self.size.width as usize;
        &mut self.pixels[start + rect.left as usize..start + rect.right as usize]
    }

    #[inline]
    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        for span in self.size.spans(rect.intersection(self.size.rect())) {
            self.pixels[span].fill(colour.0);
        }
    }

    /// As `fill`, and quicker for a large part that has not been touched in this frame.
    pub fn clear(&mut self, rect: Rect, colour: Colour) {
        let ahead = self.size.prefetch_distance();
        for span in self.size.spans(rect) {
            let (lines, rest) = self.pixels[span].as_chunks_mut::<LINE>();
            for line in lines {
                prefetch(line, ahead);
                *line = [colour.0; _];
            }
            prefetch(rest, ahead);
            rest.fill(colour.0);
        }
    }

    /// Copies the part within `clip` of an image whose top left goes to `corner`, and returns that
    /// part. `clip` must be within the frame.
    #[inline]
    pub fn paste(&mut self, image: &Image, [left, top]: [i32; 2], clip: Rect) -> Rect {
        let target = image.size.rect().moved(left, top).intersection(clip);
        let source = target.moved(-left, -top);
        for (to, from) in self.size.spans(target).zip(image.size.spans(source)) {
            self.pixels[to].copy_from_slice(&image.pixels[from]);
        }
        target
    }
}
