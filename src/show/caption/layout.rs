//! How a caption is set, and the room that it leaves for the pattern.

use super::Words;
use crate::base::problem::printable;
use crate::paint::{Corner, Line, Paragraphs, Size, Weight, scale_of};
use unicode_normalization::UnicodeNormalization;

/// The sizes of the type, where the short side has 1080 pixels. On a monitor of 24 inches, a capital
/// of the note is 8 mm high, which is twice what good eyes need at three metres.
const TITLE_EM: f32 = 60.0;
const NOTE_EM: f32 = 40.0;
const SMALL_EM: f32 = 28.0;
/// In ems of the note.
const COLUMN_WIDTH: f32 = 13.5;
const BAND_WIDTH: f32 = 44.0;
/// In a column, where each has a line of its own.
const MOST_FACTS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Narrow, beside the pattern.
    Column,
    /// Wide, above or below it.
    Band,
}

impl Layout {
    /// Those that suit the screen, the best first.
    pub fn all_for(screen: Size) -> &'static [Self] {
        if screen.width * 4 >= screen.height * 5 {
            &[Self::Column, Self::Band]
        } else {
            &[Self::Band]
        }
    }

    pub fn best_for(screen: Size) -> Self {
        Self::all_for(screen)[0]
    }

    /// `size` is the user's factor.
    pub fn set(self, words: &Words, size: f32, screen: Size) -> Paragraphs {
        let line = |text: &str, weight: Weight, em: f32, strength: f32, most_rows: usize| Line {
            most_rows,
            ..Line::single(printable(text).nfc().collect(), weight, em * size, strength)
        };
        let mut lines = vec![
            line(&words.title, Weight::Medium, TITLE_EM, 1.0, 3),
            line(&words.note, Weight::Regular, NOTE_EM, 0.88, 6),
        ];
        let small = |text: &str| line(text, Weight::Regular, SMALL_EM, 0.66, 2);
        match self {
            Self::Column => {
                lines.extend(words.small_print.split(" · ").take(MOST_FACTS).map(small))
            }
            Self::Band => lines.push(small(&words.small_print)),
        }
        let ems = if self == Self::Column { COLUMN_WIDTH } else { BAND_WIDTH };
        Paragraphs::new(&lines, ems * NOTE_EM * size * scale_of(screen).max(0.25), screen)
    }

    /// What the text leaves of the screen. None if that is too little, or the text does not fit.
    pub fn stage(self, text: &Paragraphs, screen: Size) -> Option<Size> {
        let taken = text.rect_at(Corner::TopLeft).grown(screen.short_side() as i32 / 40);
        let [left_across, left_down] =
            [screen.width as i32 - taken.right, screen.height as i32 - taken.bottom];
        let stage = match self {
            Self::Column => Size::new(left_across.max(0) as u32, screen.height),
            Self::Band => Size::new(screen.width, left_down.max(0) as u32),
        };
        (left_down >= 0 && stage.rect().area() * 5 >= screen.rect().area() * 2).then_some(stage)
    }
}
