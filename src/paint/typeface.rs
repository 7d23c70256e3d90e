//! The embedded typeface, a subset of Inter with Latin, Greek and Cyrillic, and lines set in it.

use super::shaping::{PlacedGlyph, ShapedLine};
use super::system_fonts::Face;
use super::{Colour, Image};
use ab_glyph::{Font, OutlinedGlyph, PxScale, point};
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

    pub(super) fn face(self) -> &'static Face {
        static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
            [Weight::Regular, Weight::Medium].map(|weight| {
                Face::new(weight.font_file(), 0).expect("the embedded typeface is sound")
            })
        });
        &FACES[self as usize]
    }
}

/// No screen has room for more letters, so a longer text is cut before it is shaped.
const MOST_LETTERS: usize = 600;

/// As much of the text as fits in so many ems, with an ellipsis if that is not all.
fn fitted(text: &str, face: &'static Face, max_ems: f32) -> ShapedLine {
    let ends: Vec<usize> = text.char_indices().map(|(end, _)| end).take(MOST_LETTERS).collect();
    if ends.len() < MOST_LETTERS {
        let whole = ShapedLine::new(text, face);
        if whole.width <= max_ems || ends.len() <= 1 {
            return whole;
        }
    }
    let cut_at = |end: usize| ShapedLine::new(&format!("{}…", &text[..end]), face);
    let fitting = ends.partition_point(|&end| cut_at(end).width <= max_ems);
    cut_at(ends[fitting.saturating_sub(1)])
}

/// A line of text.
pub struct Lettering {
    glyphs: Vec<OutlinedGlyph>,
    pub width: f32,
}

impl Lettering {
    /// Sets `text` at `em` pixels, ending it with an ellipsis if it is wider than `max_width`.
    pub fn new(text: &str, weight: Weight, em: f32, max_width: f32) -> Self {
        let line = fitted(text, weight.face(), max_width / em);
        let outline = |glyph: &PlacedGlyph| {
            let font = &glyph.face.outlines;
            let scale = em * font.height_unscaled() / font.units_per_em().unwrap_or(1.0);
            let [x, y] = glyph.place.map(|ems| ems * em);
            font.outline_glyph(glyph.id.with_scale_and_position(PxScale::from(scale), point(x, y)))
        };
        Self { glyphs: line.glyphs.iter().filter_map(outline).collect(), width: line.width * em }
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

/// The text in rows that fit `max_ems`, as few and as even as can be. The last of `most_rows` gets
/// all that is left.
pub fn wrapped(text: &str, weight: Weight, max_ems: f32, most_rows: usize) -> Vec<String> {
    if most_rows <= 1 {
        return vec![text.to_owned()];
    }
    let text: String = text.chars().take(MOST_LETTERS).collect();
    let measured = |piece| (piece, ShapedLine::new(piece, weight.face()).width);
    let mut pieces: Vec<(&str, f32)> = Vec::new();
    for (word, width) in text.split_inclusive(' ').map(measured) {
        if width <= max_ems || word.is_ascii() {
            pieces.push((word, width));
        } else {
            // Some scripts have no spaces.
            pieces.extend(word.split_inclusive(|_| true).map(measured));
        }
    }
    let rows_within = |limit: f32| {
        let mut rows: Vec<String> = Vec::new();
        let mut used = f32::INFINITY;
        for &(piece, width) in &pieces {
            if used + width > limit {
                rows.push(String::new());
                used = 0.0;
            }
            used += width;
            rows.last_mut().into_iter().for_each(|row| row.push_str(piece));
        }
        rows
    };
    let fewest = rows_within(max_ems).len();
    let narrower = (10..20).map(|twentieths| rows_within(max_ems * twentieths as f32 / 20.0));
    let mut even = narrower.filter(|rows| rows.len() == fewest && fewest <= most_rows);
    let mut rows = even.next().unwrap_or_else(|| rows_within(max_ems));
    if rows.len() > most_rows {
        let rest = rows.split_off(most_rows - 1).concat();
        rows.push(rest);
    }
    rows.iter().map(|row| row.trim_end().to_owned()).collect()
}

/// In ems.
pub fn width_of(text: &str, weight: Weight) -> f32 {
    fitted(text, weight.face(), f32::MAX).width
}
#[cfg(test)]
mod tests {
    use super::*;

    fn width(text: &str, max_width: f32) -> f32 {
        Lettering::new(text, Weight::Medium, 40.0, max_width).width
    }

    #[test]
    fn a_long_line_is_cut_and_letters_are_kerned() {
        assert!((200.0..=300.0).contains(&width(&"long ".repeat(1_000), 300.0)));
        assert!(width("AV", 999.0) < width("A", 999.0) + width("V", 999.0));
    }
}
