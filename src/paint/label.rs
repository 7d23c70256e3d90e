//! Lines of text in a corner of the screen, on a soft shade that keeps them legible over cells.

use super::pixel_vectors::{EIGHT, Eight, first, load, mix, store, weights_of};
use super::typeface::{Lettering, Weight};
use super::{Colour, Frame, Rect, Size, Theme, smoothstep, typeface};
use crate::base::simd::with_vectors;
use fearless_simd::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corner {
    BottomLeft,
    BottomRight,
    TopLeft,
    TopRight,
}

impl Corner {
    pub const ALL: [Self; 4] = [Self::BottomLeft, Self::BottomRight, Self::TopLeft, Self::TopRight];

    pub fn is_right(self) -> bool {
        matches!(self, Self::BottomRight | Self::TopRight)
    }

    pub fn is_top(self) -> bool {
        matches!(self, Self::TopLeft | Self::TopRight)
    }

    /// The other one in its row.
    pub fn left_or_right(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The other one on its side.
    pub fn above_or_below(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The pixels from the middle of the screen to that of a `stage` in the opposite corner.
    pub fn away(self, stage: Size, screen: Size) -> [f64; 2] {
        let signs = [self.is_right(), !self.is_top()].map(|is_far| if is_far { -0.5 } else { 0.5 });
        [0, 1].map(|axis| signs[axis] * (screen.sides()[axis] - stage.sides()[axis]))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub text: String,
    pub weight: Weight,
    /// The size of the type in pixels, on a screen whose short side has 1080.
    pub em: f32,
    /// How strong the ink is, from 0 to 1.
    pub strength: f32,
    /// What does not fit in so many rows is cut off.
    pub most_rows: usize,
}

impl Line {
    pub fn single(text: String, weight: Weight, em: f32, strength: f32) -> Self {
        Self { text, weight, em, strength, most_rows: 1 }
    }
}

/// Lines that have been broken into rows for one screen.
pub struct Paragraphs {
    /// Each has its size in pixels, and comes with its baseline.
    rows: Vec<(Line, i32)>,
    pub size: Size,
    screen: Size,
}

impl Paragraphs {
    /// Type smaller than this cannot be read.
    const MIN_EM: f32 = 9.0;

    pub fn new(lines: &[Line], max_width: f32, screen: Size) -> Self {
        let max_width = max_width.min((screen.width as i32 - 2 * margin_of(screen)) as f32);
        let mut rows: Vec<(Line, i32)> = Vec::new();
        let (mut width, mut baseline): (f32, f32) = (0.0, 0.0);
        for line in lines.iter().filter(|line| !line.text.is_empty()) {
            let em = (line.em * scale_of(screen)).max(Self::MIN_EM);
            // There is a gap where the size of the type changes.
            let mut leading = match rows.last() {
                None => 0.8,
                Some((last, _)) if last.em == em => 1.3,
                Some((last, _)) => 1.05 + 0.55 * last.em / em,
            };
            for text in typeface::wrapped(&line.text, line.weight, max_width / em, line.most_rows) {
                baseline += em * std::mem::replace(&mut leading, 1.24);
                width = width.max(em * typeface::width_of(&text, line.weight));
                rows.push((Line { text, em, ..*line }, baseline as i32));
            }
        }
        Self { rows, size: Size::new(width.min(max_width).ceil() as u32, baseline as u32), screen }
    }

    /// Where the text would be.
    pub fn rect_at(&self, corner: Corner) -> Rect {
        let text = self.size.rect();
        let room = self.screen.rect().grown(-margin_of(self.screen));
        let left = if corner.is_right() { room.right - text.width() } else { room.left };
        let top = if corner.is_top() { room.top } else { room.bottom - text.height() };
        text.moved(left, top)
    }
}

/// The pixels of this screen for one of a screen whose short side has 1080.
pub fn scale_of(screen: Size) -> f32 {
    screen.short_side() as f32 / 1080.0
}

fn margin_of(screen: Size) -> i32 {
    (52.0 * scale_of(screen)) as i32 + 2
}

#[derive(Clone, Debug)]
pub struct Label {
    rect: Rect,
    /// How much each column and each row is shaded. A pixel's shade is their product.
    shade: [Arc<[u8]>; 2],
    /// For each pixel of `rect`, how much it is inked. As in `shade`, eight can be read from any.
    ink: Arc<Vec<u8>>,
}

impl Label {
    const SHADE: f32 = 0.86;

    pub fn of_line(line: Line, corner: Corner, screen: Size) -> Self {
        Self::new(&Paragraphs::new(&[line], f32::MAX, screen), corner)
    }

    pub fn new(text: &Paragraphs, corner: Corner) -> Self {
        let padding = (60.0 * scale_of(text.screen)) as i32 + 2;
        let rect = text.rect_at(corner).grown(padding);
        let width = text.size.width as f32;
        let mut ink: Vec<u8> = vec![0; rect.area() as usize + EIGHT];
        for (row, baseline) in &text.rows {
            let lettering = Lettering::new(&row.text, row.weight, row.em, width + 0.5);
            let indent = if corner.is_right() { (width - lettering.width) as i32 } else { 0 };
            let start = [padding + indent, padding + baseline];
            lettering.plot(start, [rect.width(), rect.height()], |index, covered| {
                ink[index] = ink[index].max((covered * row.strength * 255.0) as u8);
            });
        }
        let shade = [shade(rect.width(), padding, 1.0), shade(rect.height(), padding, Self::SHADE)];
        Self { rect, shade, ink: ink.into() }
    }

    pub fn move_by(&mut self, [dx, dy]: [i32; 2]) {
        self.rect = self.rect.moved(dx, dy);
    }

    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// Blends the part within `clip` over the frame.
    pub fn draw(&self, frame: &mut Frame, clip: Rect, opacity: u8, theme: &Theme) {
        let rect = self.rect.intersection(clip);
        if rect.is_empty() || opacity == 0 {
            return;
        }
        let colours = [theme.background, theme.ink()];
        with_vectors!(simd => self.blend(simd, frame, rect, opacity, colours));
    }

    #[inline(always)]
    fn blend<S: Simd>(
        &self,
        simd: S,
        frame: &mut Frame,
        rect: Rect,
        opacity: u8,
        [background, ink]: [Colour; 2],
    ) {
        let (background, ink) = (Eight::splat(simd, background.0), Eight::splat(simd, ink.0));
        let own = rect.moved(-self.rect.left, -self.rect.top);
        let shades = &self.shade[0][own.left as usize..];
        for (y, span) in (own.top..).zip(frame.size.spans(rect)) {
            let inks = &self.ink[(y * self.rect.width() + own.left) as usize..];
            let row_shade = (u16::from(self.shade[1][y as usize]) * u16::from(opacity) / 255) as u8;
            for x in (0..span.len()).step_by(EIGHT) {
                let pixels: Eight<S> = load(simd, frame.pixels, span.start + x);
                // Most of a label is shade over nothing.
                if inks[x..x + EIGHT] == [0; EIGHT] && pixels.simd_eq(background).all_true() {
                    continue;
                }
                let inside: Eight<S> = first(simd, span.len() - x);
                let shaded =
                    mix(pixels, background, inside & weights_of(simd, &shades[x..], row_shade));
                let inked = mix(shaded, ink, inside & weights_of(simd, &inks[x..], opacity));
                store(inked, frame.pixels, span.start + x);
            }
        }
    }
}

/// `strength` behind the text, and fading out over the padding.
fn shade(length: i32, padding: i32, strength: f32) -> Arc<[u8]> {
    let depth = |at: i32| (at.min(length - 1 - at) as f32 / padding as f32).min(1.0);
    (0..length)
        .map(|at| (smoothstep(depth(at)) * strength * 255.0) as u8)
        .chain([0; EIGHT])
        .collect()
}
