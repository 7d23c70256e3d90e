//! Finding a plist in a mail or a post. Each change keeps the text's length, so that a place in the
//! result is the same place in the file.

use super::outline::beginning;
use super::tokens::Syntax;
use crate::files::pasted::{self, Quotes};
use std::borrow::Cow;
use std::ops::Range;

pub fn plainly(text: &str) -> Cow<'_, str> {
    let mut plain = Cow::Borrowed(text);
    let Some((syntax, start)) = beginning(text) else { return plain };
    blank_quote_marks(&mut plain, start);
    blank_afterword(&mut plain, syntax);
    if !plain.is_ascii() {
        plain = match syntax {
            Syntax::Xml => with_plain_gaps_between_tags(&plain),
            Syntax::OpenStep => {
                plain[..start].to_owned()
                    + &pasted::with_straight_quotes(&plain[start..], Quotes::Matched)
            }
        }
        .into();
    }
    plain
}

fn blank(text: &mut Cow<'_, str>, span: Range<usize>) {
    if !span.is_empty() {
        text.to_mut().replace_range(span.clone(), &" ".repeat(span.len()));
    }
}

/// The `>` before each line of a quoted mail, if the first line has one.
fn blank_quote_marks(text: &mut Cow<'_, str>, start: usize) {
    let mut line_start = crate::base::text::line_start(text, start);
    if !text[line_start..].starts_with('>') {
        return;
    }
    while let Some(length) = text[line_start..].find('\n') {
        line_start += length + 1;
        let marks = text[line_start..].bytes().take_while(|byte| b"> ".contains(byte)).count();
        blank(text, line_start..line_start + marks);
    }
}

/// All from a tag or a fence that follows the plist.
fn blank_afterword(text: &mut Cow<'_, str>, syntax: Syntax) {
    let closings: &[&str] = if syntax == Syntax::Xml { &["</plist>", "</dict>"] } else { &["}"] };
    let end = closings.iter().find_map(|closing| Some(text.rfind(closing)? + closing.len()));
    let Some(rest) = end.map(|end| text[end..].trim_start()) else { return };
    if pasted::prefix_length(rest) > 0 {
        let span = text.len() - rest.len()..text.len();
        blank(text, span);
    }
}

fn with_plain_gaps_between_tags(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for piece in text.split_inclusive('>') {
        let (between, tag) = piece.split_at(piece.find('<').unwrap_or(piece.len()));
        if between.chars().all(pasted::is_gap) {
            plain += &pasted::with_plain_gaps(between);
        } else {
            plain += between;
        }
        plain += tag;
    }
    plain
}
