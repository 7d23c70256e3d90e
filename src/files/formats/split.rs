//! Dividing a text that holds several patterns, each with the titles and remarks that go with it.

use super::{apgcode, lines, plaintext};
use crate::base::problem::lines_from;
use crate::base::text::line_start;
use crate::files::pasted::FENCE;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Line {
    Blank,
    Fence,
    /// `#N` of an RLE.
    RleName,
    /// `!Name:` of a picture.
    PictureName,
    PictureComment,
    RleHeader,
    LifeHeader,
    Runs,
    Row,
    Apgcode,
    /// Any other comment, or words.
    Other,
}

impl Line {
    fn of(line: &str) -> Self {
        let begins = |word: &str| lines::begins_with(line, word);
        match line {
            "" => Self::Blank,
            FENCE => Self::Fence,
            _ if begins("#Life 1.0") || begins("#MCell") => Self::LifeHeader,
            _ if line.starts_with("#N ") => Self::RleName,
            _ if line.starts_with('#') => Self::Other,
            _ if begins("!Name:") || begins("! Name:") => Self::PictureName,
            _ if line.starts_with('!') => Self::PictureComment,
            _ if plaintext::is_row(line) => Self::Row,
            _ if lines::rle_header_in(line).is_some() => Self::RleHeader,
            _ if lines::is_run_code(line) => Self::Runs,
            _ if apgcode::is_in(line) => Self::Apgcode,
            _ => Self::Other,
        }
    }
}

/// What the section holds so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Body {
    #[default]
    Nothing,
    /// One row may be only an ornament, such as `* * *` above an RLE.
    OneRow,
    /// It may be only the title of other cells.
    Apgcode,
    Picture,
    /// A picture, and after it a fence, or a gap and then words.
    EndedPicture,
    Rle,
    EndedRle,
    Life,
}

#[derive(Default)]
struct Scanner {
    body: Body,
    previous: Option<Line>,
    /// Where the remarks start that would go with a next pattern.
    remarks_start: Option<usize>,
    remarks_have_name: bool,
}

impl Scanner {
    /// Where a new section starts, if this line shows that one has.
    fn cut_for(&mut self, at: usize, text: &str) -> Option<usize> {
        let line = Line::of(text);
        let previous = self.previous.replace(line);
        if self.body == Body::Rle && !matches!(line, Line::RleHeader | Line::PictureName) {
            if line == Line::Fence || (text.contains('!') && !text.starts_with('#')) {
                self.body = Body::EndedRle;
            }
            match line {
                _ if text.starts_with('#') => self.note_remark(at, line, previous),
                Line::Blank => {}
                _ => self.forget_remarks(),
            }
            return None;
        }
        let has_pattern = !matches!(self.body, Body::Nothing | Body::OneRow | Body::Apgcode);
        let rle = if text.contains('!') { Body::EndedRle } else { Body::Rle };
        let (starts_pattern, body) = match (line, self.body) {
            (Line::LifeHeader, _) => (has_pattern, Body::Life),
            (Line::RleHeader, _) => (has_pattern, rle),
            (_, Body::Life) => return None,
            (Line::PictureName, _) => (self.body != Body::Nothing, Body::Nothing),
            (Line::Runs, Body::Nothing | Body::Apgcode | Body::EndedPicture | Body::EndedRle) => {
                (has_pattern, rle)
            }
            (Line::Apgcode, Body::Nothing | Body::Apgcode) => {
                (self.body == Body::Apgcode, Body::Apgcode)
            }
            (Line::Row, Body::Nothing | Body::Apgcode) => (false, Body::OneRow),
            (Line::Row, Body::OneRow | Body::Picture) => (false, Body::Picture),
            (Line::Row, Body::EndedPicture) => (true, Body::Picture),
            (Line::Row, Body::EndedRle)
                if matches!(previous, Some(Line::Fence | Line::PictureComment)) =>
            {
                (true, Body::Picture)
            }
            _ => {
                self.note_other_line(at, text, line, previous);
                return None;
            }
        };
        let start = self.remarks_start.unwrap_or(at);
        self.forget_remarks();
        self.body = body;
        if starts_pattern { Some(start) } else { None }
    }

    fn note_other_line(&mut self, at: usize, text: &str, line: Line, previous: Option<Line>) {
        let follows_gap = previous == Some(Line::Blank);
        let is_words = matches!(line, Line::Other | Line::Apgcode) && !text.starts_with('#');
        self.body = match self.body {
            Body::OneRow | Body::Picture if line == Line::Fence => Body::EndedPicture,
            Body::OneRow | Body::Picture if line == Line::PictureComment && follows_gap => {
                Body::EndedPicture
            }
            Body::Picture if is_words && follows_gap && lines::is_prose(text) => Body::EndedPicture,
            Body::OneRow | Body::Picture if is_words => Body::Nothing,
            body => body,
        };
        if line != Line::Blank {
            self.note_remark(at, line, previous);
        }
    }

    /// The last paragraph before a pattern is its own, and so is all that follows its name.
    fn note_remark(&mut self, at: usize, line: Line, previous: Option<Line>) {
        let starts_paragraph = previous == Some(Line::Blank) && line != Line::Fence;
        let is_name = line == Line::RleName;
        if self.remarks_start.is_none()
            || (!self.remarks_have_name && (starts_paragraph || is_name))
        {
            self.remarks_start = Some(at);
        }
        self.remarks_have_name |= is_name;
    }

    fn forget_remarks(&mut self) {
        self.remarks_start = None;
        self.remarks_have_name = false;
    }
}

/// The sections, of which there is at least one. Together they are the whole text.
pub fn into_sections(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut scanner = Scanner::default();
    let cuts = lines_from(text, 0).filter_map(move |(at, line)| scanner.cut_for(at, line));
    let line_starts = cuts.map(|cut| line_start(text, cut));
    let mut start = 0;
    line_starts.chain([text.len()]).map(move |end| std::mem::replace(&mut start, end)..end)
}
