//! The text of one pattern: what the reader of a format is given, and what it gives back.

use super::lines::{is_comment, is_prose};
use super::stated_rule::{self, StatedRule};
use crate::base::problem::{Problem, Result, Source, lines_from};
use crate::files::pasted::FENCE;
use crate::world::pattern::Pattern;
use crate::world::pattern::limits::CellList;

/// The text of one pattern, with all that surrounds it.
pub struct Section<'a> {
    pub source: &'a Source<'a>,
    /// Where the pattern proper starts.
    pub start: usize,
    /// The rule that a title or a remark gives.
    pub stated_rule: Result<Option<StatedRule>>,
    pub cells: CellList,
}

impl Section<'_> {
    /// A pattern with no cells yet, under the stated rule.
    pub fn blank_pattern(&self) -> Result<Pattern> {
        let StatedRule { rule, board, .. } = self.stated_rule.clone()?.unwrap_or_default();
        Ok(Pattern { rule, board, ..Pattern::default() })
    }
}

pub struct Parsed {
    pub pattern: Pattern,
    /// Where the text of the cells ends.
    pub end: usize,
    pub warning: Option<Problem>,
}

/// The lines from `start` that hold cells or are empty, up to a fence or to words that follow a
/// gap. Words that more cells follow end nothing, and so get a reader's complaint.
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
