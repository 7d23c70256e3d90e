//! The embedded typeface, and lines of text set in it.

use super::{Colour, Image, system_fonts};
use ab_glyph::{Font, FontRef, OutlinedGlyph, PxScale, ScaleFont, point};
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Medium,
}

impl Weight {
    pub const fn font_file(self) -> &'static [u8] {
        static FILES: [&[u8]; 2] = [
            include_bytes!("../../resources/fonts/regular.otf"),
            include_bytes!("../../resources/fonts/medium.otf"),
        ];
        FILES[self as usize]
    }

    fn font(self) -> &'static FontRef<'static> {
        static FONTS: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
            [Weight::Regular, Weight::Medium].map(|weight| {
                FontRef::try_from_slice(weight.font_file()).expect("the embedded typeface is sound")
            })
        });
        &FONTS[self as usize]
    }
}

/// Stands, once, for a run of letters that no font has.
const MISSING: char = '□';

/// Joiners, selectors and combining marks, which have no place of their own.
fn is_invisible(letter: char) -> bool {
    unicode_width::UnicodeWidthChar::width(letter) == Some(0)
}

/// A line of text.
pub struct Lettering {
    glyphs: Vec<OutlinedGlyph>,
    pub width: f32,
}

impl Lettering {
    /// Sets `text` at `em` pixels, ending it with an ellipsis if it is wider than `max_width`.
    pub fn new(text: &str, weight: Weight, em: f32, max_width: f32) -> Self {
        let font = weight.font();
        let mut line = Self { glyphs: Vec::new(), width: 0.0 };
        let mut previous = None;
        let mut letters = text.chars().filter(|&letter| !is_invisible(letter)).peekable();
        while let Some(letter) = letters.next() {
            let is_cut = letters.peek().is_some() && line.width + 2.0 * em > max_width;
            let letter = if is_cut { '…' } else { letter };
            let mut add = |font: &FontRef<'_>| line.add(font, letter, None, em);
            if font.glyph_id(letter).0 != 0 {
                line.add(font, letter, previous, em);
                previous = Some(letter);
            } else if system_fonts::with_font_for(letter, &mut add).is_some() {
                previous = None;
            } else if previous != Some(MISSING) {
                line.add(font, MISSING, None, em);
                previous = Some(MISSING);
            }
            if is_cut {
                break;
            }
        }
        line
    }

    fn add(&mut self, font: &FontRef<'_>, letter: char, previous: Option<char>, em: f32) {
        let scale = PxScale::from(em * font.height_unscaled() / font.units_per_em().unwrap_or(1.0));
        let scaled = font.as_scaled(scale);
        let id = font.glyph_id(letter);
        self.width += previous.map_or(0.0, |previous| scaled.kern(font.glyph_id(previous), id));
        let glyph = id.with_scale_and_position(scale, point(self.width, 0.0));
        self.glyphs.extend(font.outline_glyph(glyph));
        self.width += scaled.h_advance(id);
    }

    /// With the baseline starting at `start` in an image of this width and height, calls `plot`
    /// with the index of each pixel under a letter, and how much of it is covered, from 0 to 1.
    pub fn plot(
        &self,
        start: [i32; 2],
        [width, height]: [i32; 2],
        mut plot: impl FnMut(usize, f32),
    ) {
        for glyph in &self.glyphs {
            let corner = glyph.px_bounds().min;
            glyph.draw(|x, y, cover| {
                let x = start[0] + corner.x as i32 + x as i32;
                let y = start[1] + corner.y as i32 + y as i32;
                if (0..width).contains(&x) && (0..height).contains(&y) {
                    plot((y * width + x) as usize, cover.min(1.0));
                }
            });
        }
    }

    pub fn paint(&self, image: &mut Image, start: [i32; 2], colour: Colour) {
        self.plot(start, [image.size.width as i32, image.size.height as i32], |index, cover| {
            let pixel = &mut image.pixels[index];
            *pixel = Colour(*pixel).under(colour, (cover * 255.0) as u8).0;
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn width(text: &str, max_width: f32) -> f32 {
        Lettering::new(text, Weight::Medium, 40.0, max_width).width
    }

    #[test]
    fn a_run_of_letters_that_cannot_be_set_is_one_box_and_a_long_line_is_cut() {
        assert_eq!(width("a \u{10fffd}مرحبا\u{200d} b", 999.0), width("a □ b", 999.0));
        assert!((200.0..=300.0).contains(&width(&"long ".repeat(1_000), 300.0)));
        assert!(width("AV", 999.0) < width("A", 999.0) + width("V", 999.0));
    }
}
