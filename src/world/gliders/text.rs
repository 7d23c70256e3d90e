//! A text that gliders can write, and its dots.

use super::font::{self, Glyph};
use super::rain::{DotGrid, Dots};
use crate::base::problem::quoted;
use crate::world::grid::Bounds;
use crate::world::pattern::Pattern;
use unicode_normalization::UnicodeNormalization;

const MOST_CHARACTERS: usize = 120;
/// A longer word may be broken.
const LONGEST_WORD: usize = 16;
/// In dots.
const LETTER_GAP: i64 = 1;
const WORD_GAP: i64 = 5;
/// The text takes another line only if that makes it so much larger.
const WORTH_A_LINE: f64 = 1.15;
/// Where no screen decides, the width and the height that it is wrapped for.
const USUAL_ROOM: [f64; 2] = [16.0, 7.0];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text(String);

/// Or a part of a long one.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Word {
    glyphs: Vec<Glyph>,
    /// The dots before it, unless it starts a line.
    gap: i64,
}

impl Word {
    fn width(&self) -> i64 {
        self.glyphs.iter().map(|glyph| glyph.width + LETTER_GAP).sum::<i64>() - LETTER_GAP
    }
}

impl std::str::FromStr for Text {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let typed: String = typed.trim().replace("\r\n", "\n").nfc().collect();
        let count = typed.chars().count();
        if count > MOST_CHARACTERS {
            return Err(format!(
                "expected at most {MOST_CHARACTERS} characters, and this has {count}"
            ));
        }
        if lines_of(&typed)?.iter().all(Vec::is_empty) {
            return Err("expected something to write".to_owned());
        }
        Ok(Self(typed))
    }
}

/// For each typed line, its words.
fn lines_of(typed: &str) -> Result<Vec<Vec<Word>>, String> {
    // Phones and word processors put these in as one types.
    let plain = typed.replace(['‐', '‑', '–', '—', '−'], "-").replace('…', "...").replace('‚', ",");
    let plain = plain.replace(['\u{ad}', '\u{200b}', '\u{feff}'], "");
    plain.split(['\n', '\r']).map(words_of).collect()
}

fn words_of(line: &str) -> Result<Vec<Word>, String> {
    let glyph = |character: char| {
        font::glyph(character).ok_or_else(|| {
            let (shown, number) = (quoted(&character.to_string()), u32::from(character));
            format!("the font lacks {shown} (U+{number:04X}); it has Latin, Greek and Cyrillic letters, digits and punctuation")
        })
    };
    let mut words: Vec<Word> = Vec::new();
    for word in line.split_whitespace() {
        let glyphs = word.chars().map(glyph).collect::<Result<Vec<Glyph>, String>>()?;
        let part_length = glyphs.len().div_ceil(glyphs.len().div_ceil(LONGEST_WORD));
        for (index, part) in glyphs.chunks(part_length).enumerate() {
            words.push(Word {
                glyphs: part.to_vec(),
                gap: if index == 0 { WORD_GAP } else { LETTER_GAP },
            });
        }
    }
    Ok(words)
}

/// Words side by side, each with its first column.
#[derive(Default)]
struct Row<'a> {
    words: Vec<(i64, &'a Word)>,
    width: i64,
}

fn wrapped(lines: &[Vec<Word>], most_width: i64) -> Vec<Row<'_>> {
    let mut rows: Vec<Row<'_>> = Vec::new();
    for line in lines {
        let mut row = Row::default();
        for word in line {
            if row.width > 0 && row.width + word.gap + word.width() > most_width {
                rows.push(std::mem::take(&mut row));
            }
            let column = if row.width == 0 { 0 } else { row.width + word.gap };
            row.words.push((column, word));
            row.width = column + word.width();
        }
        rows.push(row);
    }
    rows
}

impl Text {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Centred, and wrapped so that it is largest in a room of this width and height. They start at `0,0`.
    pub fn dots(&self, [width, height]: [f64; 2]) -> Dots {
        let lines = lines_of(&self.0).unwrap_or_default();
        let widest = |rows: &[Row<'_>]| rows.iter().map(|row| row.width).max().unwrap_or(0);
        let merit = |rows: &Vec<Row<'_>>| {
            let size = (width / widest(rows) as f64)
                .min(height / (rows.len() as i64 * font::HEIGHT) as f64);
            size / (rows.len() as f64).powf(WORTH_A_LINE.log2())
        };
        // Of equals the last is taken, which has the most even lines.
        let wrappings =
            (0..=widest(&wrapped(&lines, i64::MAX))).rev().map(|most| wrapped(&lines, most));
        let rows = wrappings.max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or_default();
        let mut dots = Dots::new();
        for (number, row) in (0..).zip(&rows) {
            for &(column, word) in &row.words {
                let mut left = column - row.width / 2;
                for glyph in &word.glyphs {
                    dots.extend(
                        glyph.dots.iter().map(|dot| dot.moved(left, number * font::HEIGHT)),
                    );
                    left += glyph.width + LETTER_GAP;
                }
            }
        }
        let bounds = Bounds::around(dots.iter().copied());
        dots.iter().map(|dot| dot.moved(-bounds.left, -bounds.top)).collect()
    }

    /// The gliders that write it, with a comment on when it stands.
    pub fn as_gliders(&self) -> Pattern {
        let (cells, generation) = DotGrid::FROM_ABOVE.builders(&self.dots(USUAL_ROOM));
        let comment =
            format!("{} gliders. The text stands at generation {generation}.", cells.len() / 5);
        Pattern { comments: vec![comment], ..Pattern::new(&self.in_one_line(), cells) }
    }

    pub fn as_still_lifes(&self) -> Pattern {
        Pattern::new(&self.in_one_line(), DotGrid::FROM_ABOVE.cells(&self.dots(USUAL_ROOM)))
    }

    fn in_one_line(&self) -> String {
        self.0.split_whitespace().collect::<Vec<&str>>().join(" ")
    }
}
