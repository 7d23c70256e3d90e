//! Life 1.05, which is blocks of picture, and Life 1.06, which is a list of cells.

use super::coordinates;
use super::plaintext::{self, Signs};
use super::section::{Parsed, Section, body_lines};
use crate::base::problem::{Result, Source, lines_from, quoted};
use crate::files::pasted::FENCE;
use crate::world::grid::{Bounds, Cell, TileId};
use crate::world::pattern::Pattern;
use crate::world::rule;
use std::fmt::Write;

/// Life 1.05. The section starts at the header, or at the first block if there is none.
pub fn read_blocks(mut section: Section<'_>) -> Result<Parsed> {
    let Section { source, start, .. } = section;
    let mut row_start = Cell::default();
    let mut end = start;
    for (at, line) in lines_from(source.text, start).take_while(|(_, line)| *line != FENCE) {
        match line.strip_prefix("#P") {
            Some("") => row_start = Cell::default(),
            Some(place) => row_start = cell(source, at + 2, place)?,
            // The format writes an empty row as a dot, so an empty line is none.
            None if line.is_empty() => continue,
            None if line.starts_with('#') => {}
            None => {
                let signs = Signs::default();
                plaintext::read_row(source, at, line, row_start, signs, &mut section.cells)?;
                row_start.y += 1;
            }
        }
        end = at + line.len();
    }
    described(section, end)
}

/// Life 1.06. The section starts at the header.
pub fn read_list(mut section: Section<'_>) -> Result<Parsed> {
    let Section { source, start, .. } = section;
    let header = lines_from(source.text, start).take_while(|(_, line)| line.starts_with('#'));
    let mut end = header.last().map_or(start, |(at, line)| at + line.len());
    let lines = body_lines(source.text, start, |line| coordinates::parse(line).is_ok());
    for (at, line) in lines.filter(|(_, line)| !line.is_empty()) {
        end = at + line.len();
        let added = section.cells.add_run(cell(source, at, line)?, 1);
        added.map_err(|limit| source.locate(at..end, limit))?;
    }
    described(section, end)
}

fn cell(source: &Source<'_>, at: usize, text: &str) -> Result<Cell> {
    coordinates::parse(text).map_err(|hint| {
        source
            .fault(at..at + text.len(), format!("{} is not a cell", quoted(text.trim())))
            .hint(hint)
    })
}

/// The cells that were read, with their description. Here `#N` is the normal rule, not a name.
pub fn described(section: Section<'_>, end: usize) -> Result<Parsed> {
    let mut pattern = section.blank_pattern()?;
    let descriptions = lines_from(section.source.text, 0)
        .filter_map(|(_, line)| line.strip_prefix("#D").or_else(|| line.strip_prefix("#C")));
    for (index, description) in descriptions.enumerate() {
        plaintext::read_comment(description.trim(), index, &mut pattern);
    }
    Ok(Parsed { pattern: section.cells.into_pattern(pattern), end, warning: None })
}

/// The header, with the rule in its usual place as well.
fn header(version: &str, pattern: &Pattern) -> String {
    let comments = plaintext::write_comments(pattern, "#D ");
    let mut header = format!("#Life {version}\n{comments}");
    if !pattern.is_plain_life() {
        header += &format!("#R {}\n", rule::spell_with_board(pattern.rule, pattern.board));
    }
    header
}

pub fn write_list(pattern: &Pattern) -> String {
    header("1.06", pattern) + &list_lines(pattern)
}

pub fn list_lines(pattern: &Pattern) -> String {
    let mut text = String::new();
    pattern.placed_cells().for_each(|cell| _ = writeln!(text, "{} {}", cell.x, cell.y));
    text
}

pub fn write_blocks(pattern: &Pattern) -> String {
    header("1.05", pattern) + &block_lines(pattern)
}

/// A block for each tile, which keeps the lines under the format's 80 characters.
pub fn block_lines(pattern: &Pattern) -> String {
    let mut text = String::new();
    let mut cells: Vec<Cell> = pattern.placed_cells().collect();
    cells.sort_unstable_by_key(|&cell| (TileId::of(cell), cell));
    for block in cells.chunk_by(|&a, &b| TileId::of(a) == TileId::of(b)) {
        let frame = Bounds::around(block.iter().copied());
        _ = writeln!(text, "#P {} {}", frame.left, frame.top);
        for y in frame.top..frame.bottom {
            text.extend(
                (frame.left..frame.right)
                    .map(|x| if block.binary_search(&Cell::new(x, y)).is_ok() { '*' } else { '.' }),
            );
            text.push('\n');
        }
    }
    text
}
