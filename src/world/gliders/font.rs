//! The dots of a character, from X11's bold "fixed" font of 7 by 14, which is in the public domain.

use crate::world::grid::{Bounds, Cell};
use embedded_graphics::geometry::Point;
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{self as fonts, MonoFont};
use embedded_graphics::pixelcolor::BinaryColor;

/// The crate has one for each character set.
const FONTS: [&MonoFont<'_>; 12] = [
    &fonts::iso_8859_1::FONT_7X14_BOLD,
    &fonts::iso_8859_2::FONT_7X14_BOLD,
    &fonts::iso_8859_3::FONT_7X14_BOLD,
    &fonts::iso_8859_4::FONT_7X14_BOLD,
    &fonts::iso_8859_5::FONT_7X14_BOLD,
    &fonts::iso_8859_7::FONT_7X14_BOLD,
    &fonts::iso_8859_9::FONT_7X14_BOLD,
    &fonts::iso_8859_10::FONT_7X14_BOLD,
    &fonts::iso_8859_13::FONT_7X14_BOLD,
    &fonts::iso_8859_14::FONT_7X14_BOLD,
    &fonts::iso_8859_15::FONT_7X14_BOLD,
    &fonts::iso_8859_16::FONT_7X14_BOLD,
];
const WIDTH: i64 = 7;
pub const HEIGHT: i64 = 14;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// From column 0 on.
    pub dots: Vec<Cell>,
    pub width: i64,
}

/// None if the font has no dots for it.
pub fn glyph(character: char) -> Option<Glyph> {
    // A font gives its question mark for what it lacks.
    let has_it = |font: &&MonoFont<'_>| {
        character == '?' || font.glyph_mapping.index(character) != font.glyph_mapping.index('?')
    };
    let font = FONTS.into_iter().find(has_it).filter(|_| !character.is_control())?;
    const GLYPHS_A_ROW: i64 = 16;
    let index = font.glyph_mapping.index(character) as i64;
    let corner = Cell::new(index % GLYPHS_A_ROW * WIDTH, index / GLYPHS_A_ROW * HEIGHT);
    let is_set = |cell: &Cell| {
        font.image.pixel(Point::new(cell.x as i32, cell.y as i32)) == Some(BinaryColor::On)
    };
    let set: Vec<Cell> = Bounds::new(corner, WIDTH, HEIGHT).cells().filter(is_set).collect();
    let bounds = Bounds::around(set.iter().copied());
    let dots: Vec<Cell> = set.iter().map(|dot| dot.moved(-bounds.left, -corner.y)).collect();
    (!dots.is_empty()).then_some(Glyph { dots, width: bounds.width() })
}
