//! Telling a text's format from its content, wherever among titles and remarks the pattern starts.

use super::junk::FORMATS;
use super::wrappers::FENCE;
use super::{Format, plaintext, plist, rle, stated_rule, table};
use crate::problem::{Problem, Result, Source, lines_from};
use std::cell::LazyCell;

/// How the cells are written, in any text but a plist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Runs,
    Picture,
    Blocks,
    List,
    Table(table::Shape),
}

impl Layout {
    /// A table counts as the format that is most like it.
    pub fn format(self) -> Format {
        match self {
            Self::Runs => Format::Rle,
            Self::Picture | Self::Table(table::Shape::Grid { .. }) => Format::Plaintext,
            Self::Blocks => Format::Life105,
            Self::List | Self::Table(table::Shape::Columns { .. }) => Format::Life106,
        }
    }
}

/// Whether a plist opens before any other format does.
pub fn is_plist(text: &str) -> bool {
    plist::beginning(text).is_some_and(|(_, start)| {
        let mut before = lines_from(&text[..start], 0);
        !before.any(|(_, line)| {
            header_in(line).is_some() || line.to_ascii_lowercase().contains("<html")
        })
    })
}

/// The format that this line is the header of, and where in the line that starts.
fn header_in(line: &str) -> Option<(Layout, usize)> {
    let begins = |word: &str| begins_with(line, word);
    if begins("#Life 1.05") {
        Some((Layout::Blocks, 0))
    } else if begins("#Life 1.06") {
        Some((Layout::List, 0))
    } else if is_comment(line) {
        None
    } else {
        rle::header_in(line).map(|start| (Layout::Runs, start))
    }
}

/// In any letter case.
pub fn begins_with(line: &str, word: &str) -> bool {
    line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

pub fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '!'])
}

/// The layout, and the offset at which the pattern proper starts.
pub fn layout_of(source: &Source<'_>) -> Result<(Layout, usize)> {
    let text = source.text;
    let first_where = |header_in: &dyn Fn(&str) -> Option<(Layout, usize)>| {
        lines_from(text, 0)
            .find_map(|(at, line)| header_in(line).map(|(layout, start)| (layout, at + start)))
    };
    let has_runs = LazyCell::new(|| text.split_whitespace().any(rle::is_run_code));
    // A header that is mistyped, or that a lost line end has joined to a comment.
    let loose_header = |line: &str| match line {
        _ if line.starts_with('#') && *has_runs => {
            rle::header_in(line).map(|start| (Layout::Runs, start))
        }
        _ if rle::is_header(line) && !stated_rule::is_statement(line) => Some((Layout::Runs, 0)),
        _ => None,
    };
    match first_where(&header_in).or_else(|| first_where(&loose_header)) {
        Some(found) => Ok(found),
        None => without_header(source),
    }
}

fn without_header(source: &Source<'_>) -> Result<(Layout, usize)> {
    let text = source.text;
    let Some((start, first)) = lines_from(text, 0).find_map(|(at, line)| cells_in(at, line)) else {
        return match lines_from(text, 0).all(|(_, line)| line.is_empty() || line.starts_with('!')) {
            true => Ok((Layout::Picture, text.len())),
            false => Err(Problem::new("there is no pattern in this file").hint(FORMATS)),
        };
    };
    let is_picture = first.contains(['.', '*']) || plaintext::is_row(first);
    let may_be_runs = || {
        let mut lines =
            lines_from(text, start).filter(|(_, line)| !is_comment(line) && !is_prose(line));
        lines.any(|(_, line)| line.contains(['$', '!', 'b']))
    };
    // A row with one live cell has no separator left once it is trimmed.
    let starts_tabbed_grid = || {
        first.chars().count() == 1
            && lines_from(text, start).any(|(_, line)| line.contains('\t') && table::is_row(line))
    };
    let block = lines_from(&text[..start], 0).find(|(_, line)| line.starts_with("#P"));
    Ok(match block {
        Some((at, _)) if is_picture => (Layout::Blocks, at),
        _ if (table::is_row(first) || starts_tabbed_grid()) && !may_be_runs() => {
            let (shape, start) = table::shape_of(source, start)?;
            (Layout::Table(shape), start)
        }
        _ if first.contains('$')
            || (!is_picture && (may_be_runs() || first.contains(char::is_numeric))) =>
        {
            (Layout::Runs, start)
        }
        _ => (Layout::Picture, start),
    })
}

/// The part of the line that is cells, with its offset. None for a title or a remark.
fn cells_in(at: usize, line: &str) -> Option<(usize, &str)> {
    if is_comment(line) || table::is_blank(line) {
        return None;
    }
    if table::is_row(line) {
        return Some((at, line));
    }
    if !is_prose(line) && !stated_rule::is_statement(line) {
        return Some((at, line));
    }
    // Words may stand before the runs, as in "Try this: bo$2bo$3o!".
    let runs = line.split(' ').find(|word| rle::is_run_code(word))?;
    let start = line.find(runs)?;
    Some((at + start, &line[start..]))
}

/// Whether the line is words. A row of a pattern with a slip in it must not count, or that row
/// would be dropped in silence.
pub fn is_prose(line: &str) -> bool {
    let is_run_code = line.contains('$')
        && line.contains(|character: char| character.is_ascii_digit() || character == '!');
    let letters = line
        .chars()
        .filter(|&character| character.is_alphabetic() && !"boOxXy".contains(character))
        .count();
    line == FENCE
        || (letters >= 2
            && letters * 4 >= line.chars().count()
            && (!is_run_code || line.contains(' ')))
}

/// The lines from `start` that hold cells or are empty, up to a fence or to words that follow a gap.
/// Words that more cells follow end nothing, and so get a reader's complaint.
pub fn body_lines(
    text: &str,
    start: usize,
    is_cells: fn(&str) -> bool,
) -> impl Iterator<Item = (usize, &str)> {
    let mut follows_gap = false;
    let lines = lines_from(text, start).filter(|(_, line)| !is_comment(line));
    lines.take_while(move |&(at, line)| {
        let is_words =
            line == FENCE || stated_rule::is_statement(line) || (follows_gap && is_prose(line));
        follows_gap = line.is_empty();
        !is_words || lines_from(text, at).any(|(_, later)| is_cells(later))
    })
}
