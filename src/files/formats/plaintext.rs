//! Plaintext, the `.cells` format: a picture of dots and `O`s under comments that start with `!`.

use super::section::{Parsed, Section, body_lines};
use super::{lines, naming, stated_rule};
use crate::base::problem::{Problem, Result, Source, lines_from, quoted};
use crate::world::grid::{Bounds, Cell};
use crate::world::pattern::Pattern;
use crate::world::pattern::limits::{self, CellList, Limits};
use crate::world::rule;

const DEAD: [char; 6] = ['.', '·', '□', '○', '⬜', '░'];
const ALIVE: [char; 8] = ['O', 'o', '*', '■', '█', '●', '⬛', '@'];
/// Alive only where no other sign is, as noughts and crosses could be either way round.
const CROSSES: [char; 3] = ['X', 'x', '×'];

/// Whether the line is nothing but cells.
pub fn is_row(line: &str) -> bool {
    let is_cell =
        |sign: char| DEAD.contains(&sign) || ALIVE.contains(&sign) || CROSSES.contains(&sign);
    !line.is_empty() && line.chars().all(|sign| sign == ' ' || is_cell(sign))
}

/// What the signs of one picture mean.
#[derive(Clone, Copy, Debug, Default)]
pub struct Signs {
    spaces_are_dead: bool,
    crosses_are_alive: bool,
}

/// The section starts at the first row.
pub fn read(mut section: Section<'_>) -> Result<Parsed> {
    let Section { source, start, .. } = section;
    let text = source.text;
    let pattern = described(&section)?;

    // An empty line is a row of dead cells.
    let rows = || body_lines(text, start, is_row);
    let indent =
        |at: usize| text[..at].chars().rev().take_while(|&character| character != '\n').count();
    let margin =
        rows().filter(|(_, row)| !row.is_empty()).map(|(at, _)| indent(at)).min().unwrap_or(0);
    let signs = Signs {
        spaces_are_dead: rows().all(|(_, row)| !row.contains(DEAD)),
        crosses_are_alive: rows().all(|(_, row)| !row.contains(ALIVE)),
    };
    let mut end = start;
    for (y, (at, row)) in rows().enumerate().filter(|(_, (_, row))| !row.is_empty()) {
        if indent(at) > margin && !signs.spaces_are_dead {
            let problem =
                source.fault(at..at + row.len(), "this row is indented more than the others");
            return Err(problem.hint("line the rows up, and write each dead cell as a dot"));
        }
        let first = Cell::new((indent(at) - margin) as i64, y as i64);
        read_row(source, at, row, first, signs, &mut section.cells)?;
        end = at + row.len();
    }
    Ok(Parsed { pattern: section.cells.into_pattern(pattern), end, warning: None })
}

/// A pattern with no cells yet, and with what the section's comments say.
pub fn described(section: &Section<'_>) -> Result<Pattern> {
    let mut pattern = section.blank_pattern()?;
    let comments = lines_from(section.source.text, 0).filter(|(_, line)| lines::is_comment(line));
    for (index, (_, line)) in comments.enumerate() {
        read_comment(line[1..].trim(), index, &mut pattern);
    }
    Ok(pattern)
}

/// Adds the live cells of a row, which starts at `first`.
pub fn read_row(
    source: &Source<'_>,
    at: usize,
    row: &str,
    first: Cell,
    signs: Signs,
    cells: &mut CellList,
) -> Result<()> {
    for (x, (offset, sign)) in (0..).zip(row.char_indices()) {
        let span = at + offset..at + offset + sign.len_utf8();
        if DEAD.contains(&sign) || (sign == ' ' && signs.spaces_are_dead) {
            continue;
        }
        if !(ALIVE.contains(&sign) || (CROSSES.contains(&sign) && signs.crosses_are_alive)) {
            let message =
                format!("{} in the row {} is not a cell", quoted(&sign.to_string()), quoted(row));
            return Err(source
                .fault(span, message)
                .hint("expected . for a dead cell and O or * for a live one"));
        }
        cells.add_run(first.moved(x, 0), 1).map_err(|limit| source.locate(span, limit))?;
    }
    Ok(())
}

/// Takes what a comment line or a Life 1.0x description says. `index` counts those lines.
pub fn read_comment(comment: &str, index: usize, pattern: &mut Pattern) {
    let field = |key: &str| {
        comment
            .split_once(':')
            .filter(|(start, _)| start.eq_ignore_ascii_case(key))
            .map(|(_, value)| value.trim())
    };
    let bare_credit = if index == 1 && naming::is_credit(comment) { Some(comment) } else { None };
    if let Some(name) = field("name") {
        name.clone_into(&mut pattern.name);
    } else if let Some(credit) = field("author").or(bare_credit) {
        pattern.credit = Some(credit.to_owned()).filter(|credit| !credit.is_empty());
    } else if stated_rule::is_statement(comment) && comment.split(' ').count() <= 3 {
        // The rule is read apart, and is written anew.
    } else if index == 0
        && (1..=48).contains(&comment.len())
        && !comment.ends_with('.')
        && !comment.contains('/')
    {
        comment.clone_into(&mut pattern.name);
    } else {
        limits::keep_comment(&mut pattern.comments, comment);
    }
}

/// The comment lines that `read_comment` reads back, each after `mark`.
pub fn write_comments(pattern: &Pattern, mark: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    if !pattern.name.is_empty() || !pattern.comments.is_empty() {
        lines.push(format!("Name: {}", pattern.name));
    }
    lines.extend(pattern.credit.iter().map(|credit| format!("Author: {credit}")));
    if !pattern.is_plain_life() {
        lines.push(format!("Rule: {}", rule::spell_with_board(pattern.rule, pattern.board)));
    }
    lines.extend_from_slice(&pattern.comments);
    lines
        .into_iter()
        .map(|line| format!("{mark}{}", naming::one_line(&line)).trim_end().to_owned() + "\n")
        .collect()
}

pub fn write(pattern: &Pattern) -> Result<String> {
    Ok(write_comments(pattern, "!") + &write_rows(pattern, ["O", "."], "", 1)? + "\n")
}

/// A line for each row, with no end to the last. `signs` are for a live cell and a dead one.
pub fn write_rows(
    pattern: &Pattern,
    signs: [&str; 2],
    separator: &str,
    least_width: i64,
) -> Result<String> {
    let mut cells: Vec<Cell> = pattern.placed_cells().collect();
    cells.sort_unstable();
    let mut frame = Bounds::around(cells.iter().copied());
    frame.left = pattern.board.width.map_or(frame.left, |_| 0);
    frame.top = pattern.board.height.map_or(frame.top, |_| 0);
    frame.right = frame.right.max(frame.left + least_width);
    frame.bottom = frame.bottom.max(frame.top + 1);
    let row_bytes = frame.width().saturating_mul(1 + separator.len() as i64) + 1;
    if row_bytes.saturating_mul(frame.height()) > Limits::COMMANDS.file_bytes as i64 {
        let message = format!(
            "a picture of {}x{} cells is larger than the limit of 64 MiB",
            frame.width(),
            frame.height()
        );
        return Err(Problem::new(message).hint("write it as RLE"));
    }
    let mut text = String::new();
    let mut cells = cells.into_iter().peekable();
    for cell in frame.cells() {
        if cell != frame.corner() {
            text += if cell.x == frame.left { "\n" } else { separator };
        }
        text += signs[usize::from(cells.next_if_eq(&cell).is_none())];
    }
    Ok(text)
}
