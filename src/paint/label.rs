//! Lines of text in a corner of the screen, on a soft shade that keeps them legible over cells.

use super::typeface::{Lettering, Weight};
use super::{Frame, Rect, Size, Theme, smoothstep};

/// So many pixels are blended at once, or skipped at once.
const RUN: usize = 64;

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

    /// `rect` at this corner, `margin` from the screen's edges.
    pub fn place(self, rect: Rect, margin: i32, screen: Size) -> Rect {
        let room = screen.rect().grown(-margin);
        let left = if self.is_right() { room.right - rect.width() } else { room.left };
        let top = if self.is_top() { room.top } else { room.bottom - rect.height() };
        Rect::new(left, top, rect.width(), rect.height())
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
}

#[derive(Clone, Debug)]
pub struct Label {
    rect: Rect,
    /// For each pixel of `rect`, how much it is shaded and how much inked.
    shade: Vec<u8>,
    ink: Vec<u8>,
}

impl Label {
    /// Type smaller than this cannot be read.
    const MIN_EM: f32 = 9.0;
    const SHADE: f32 = 0.9;

    pub fn new(lines: &[Line], corner: Corner, screen: Size) -> Self {
        let scale = screen.short_side() as f32 / 1080.0;
        let margin = (52.0 * scale) as i32 + 2;
        let padding = (36.0 * scale) as i32 + 2;
        let max_width = screen.width as f32 - 2.0 * margin as f32;

        let (mut width, mut height) = (0, 0);
        // Each with its baseline and its strength.
        let mut set_lines: Vec<(Lettering, i32, f32)> = Vec::new();
        for line in lines.iter().filter(|line| !line.text.is_empty()) {
            let em = (line.em * scale).max(Self::MIN_EM);
            let lettering = Lettering::new(&line.text, line.weight, em, max_width);
            width = width.max(lettering.width.ceil() as i32);
            height += (em * if set_lines.is_empty() { 0.8 } else { 1.65 }) as i32;
            set_lines.push((lettering, height, line.strength));
        }

        let rect = corner.place(Rect::new(0, 0, width, height), margin, screen).grown(padding);
        let mut ink: Vec<u8> = vec![0; rect.area() as usize];
        for (lettering, baseline, strength) in set_lines {
            let indent = if corner.is_right() { width - lettering.width.ceil() as i32 } else { 0 };
            let start = [padding + indent, padding + baseline];
            lettering.plot(start, [rect.width(), rect.height()], |index, covered| {
                ink[index] = ink[index].max((covered * strength * 255.0) as u8);
            });
        }
        Self { rect, shade: shade(rect, padding), ink }
    }

    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self { rect: self.rect.moved(dx, dy), ..self }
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
        let ink_colour = theme.ink();
        let faded = |covers: &[u8]| {
            let mut faded = [0_u8; RUN];
            for (faded, &cover) in faded.iter_mut().zip(covers) {
                *faded = ((u16::from(cover) * (u16::from(opacity) + 1)) >> 8) as u8;
            }
            faded
        };
        for y in rect.top..rect.bottom {
            let start = (y - self.rect.top) * self.rect.width() + rect.left - self.rect.left;
            let pixels = frame.row_mut(rect, y);
            let covers = start as usize..start as usize + pixels.len();
            let (shades, inks) = (&self.shade[covers.clone()], &self.ink[covers]);
            let runs = pixels.chunks_mut(RUN).zip(shades.chunks(RUN).zip(inks.chunks(RUN)));
            for (pixels, (shades, inks)) in runs {
                // Most of a label is shade over nothing.
                if pixels.iter().fold(0, |any, pixel| any | (pixel ^ theme.background.0)) != 0 {
                    theme.background.cover(pixels, &faded(shades)[..shades.len()], None);
                }
                if inks.iter().fold(0, |any, ink| any | ink) != 0 {
                    ink_colour.cover(pixels, &faded(inks)[..inks.len()], None);
                }
            }
        }
    }
}

/// Full strength behind the text, and fading out over most of the padding.
fn shade(rect: Rect, padding: i32) -> Vec<u8> {
    let profile = |length: i32| -> Vec<f32> {
        let depth = |at: i32| (at.min(length - 1 - at) as f32 / (padding as f32 * 0.85)).min(1.0);
        (0..length).map(depth).map(smoothstep).collect()
    };
    let (across, down) = (profile(rect.width()), profile(rect.height()));
    down.iter()
        .flat_map(|y| across.iter().map(move |x| (x * y * Label::SHADE * 255.0) as u8))
        .collect()
}
