//! Changing one pattern of a file, while all else in it stays as it was: its other patterns, its
//! titles and remarks, its encoding and its compression.

use super::detect::Layout;
use super::reading::{self, Place};
use super::{gzip, junk, life_1, lines, macrocell, plaintext, plist, rle, stated_rule, table};
use crate::base::problem::{Problem, Result, lines_from};
use crate::files::pasted::Unwrapped;
use crate::world::grid::{Board, Bounds, Cell, State};
use crate::world::pattern::{Limits, Pattern};
use crate::world::rule;
use std::ops::Range;

/// A piece of the unwrapped text, and what takes its place.
type Edit = (Range<usize>, String);

/// The file without these of its sound patterns. None if no pattern is left, faulty or sound.
pub fn without(bytes: &[u8], indices: &[usize]) -> Result<Option<Vec<u8>>> {
    let contents = super::read(bytes)?;
    if contents.format == super::Format::Plist {
        let mut editor = plist::Editor::open(bytes)?;
        for pattern in indices.iter().filter_map(|&index| contents.patterns.get(index)) {
            editor.remove(&pattern.name);
        }
        return editor.into_bytes().map(Some);
    }
    let rest = (0..contents.patterns.len()).filter(|index| !indices.contains(index));
    let kept: Vec<&Pattern> = rest.map(|index| &contents.patterns[index]).collect();
    if kept.is_empty() && contents.problems.is_empty() {
        return Ok(None);
    }
    let rewritten = in_text(bytes, |text, places| {
        let gone = indices.iter().filter_map(|&index| places.get(index));
        Ok(gone.map(|place| removal(text, place)).collect())
    })?;
    check(&rewritten, &kept)?;
    Ok(Some(rewritten))
}

/// An empty line after the pattern stays, if nothing else would part its neighbours.
fn removal(text: &str, place: &Place) -> Edit {
    let before = &text[..place.whole.start];
    let keeps_gap = text[place.whole.clone()].ends_with("\n\n")
        && !before.is_empty()
        && !before.ends_with("\n\n");
    (place.whole.clone(), if keeps_gap { "\n" } else { "" }.to_owned())
}

/// The file with the cells, rule, board and credit of `pattern` in the place of those of its sound
/// pattern of this index.
pub fn with_pattern(bytes: &[u8], index: usize, pattern: &Pattern) -> Result<Vec<u8>> {
    let contents = super::read(bytes)?;
    let old = contents.patterns.get(index).ok_or_else(|| Problem::new("the pattern has gone"))?;
    if contents.format == super::Format::Plist {
        let named = Pattern { name: old.name.clone(), ..pattern.clone() };
        return with_plist_entry(bytes, named);
    }
    if contents.format == super::Format::Macrocell {
        let Pattern { name, comments, .. } = old.clone();
        let text = macrocell::write(&Pattern { name, comments, ..pattern.clone() });
        return gzip::packed_like(bytes, text.into_bytes());
    }
    Limits::COMMANDS.check_listable(pattern)?;
    let rewritten = in_text(bytes, |text, places| edits_for(text, &places[index], old, pattern))?;
    let mut expected: Vec<&Pattern> = contents.patterns.iter().collect();
    expected[index] = pattern;
    check(&rewritten, &expected)?;
    Ok(rewritten)
}

/// The plist with `pattern` added, or in the place of the entry of its name. An empty file will do.
pub fn with_plist_entry(bytes: &[u8], pattern: Pattern) -> Result<Vec<u8>> {
    if !pattern.is_plain_life() {
        let problem = Problem::new("a plist has no place for this pattern's rule or board");
        return Err(problem.hint("save it as RLE"));
    }
    let mut editor = plist::Editor::open(bytes)?;
    editor.put(pattern.listed(Limits::COMMANDS)?);
    editor.into_bytes()
}

fn in_text(
    bytes: &[u8],
    plan: impl FnOnce(&str, &[Place]) -> Result<Vec<Edit>>,
) -> Result<Vec<u8>> {
    let unpacked = gzip::unpacked(bytes, Limits::COMMANDS)?;
    let decoded = junk::decode_unless_junk(&unpacked)?;
    let style = decoded.style()?;
    let text = decoded.text;
    let unwrapped = Unwrapped::of(&text);
    let (_, places) = reading::read_sections(&text, &unwrapped, Limits::COMMANDS)?;
    let mut edits = plan(&unwrapped.text, &places)?;
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    let in_file = edits.into_iter().map(|(span, new)| (unwrapped.span_in_file(span, &text), new));
    let rewritten = crate::base::text::spliced(&text, in_file);
    gzip::packed_like(bytes, style.encode(&rewritten)?)
}

fn edits_for(text: &str, place: &Place, old: &Pattern, new: &Pattern) -> Result<Vec<Edit>> {
    place.layout.format().check_holds_states(new)?;
    let mut edits: Vec<Edit> = Vec::new();
    let mut lines: Vec<String> = Vec::new();
    let has_new_rule = (old.rule, old.board) != (new.rule, new.board);
    if has_new_rule && new.rule.is_at_odd_generation() {
        edits.push((place.whole.start..place.whole.start, rle::ODD_GENERATION.to_owned()));
    }
    let lost_credit = old.credit.as_ref().filter(|_| old.credit != new.credit);
    for (at, line) in lines_from(&text[..place.whole.end], place.whole.start) {
        let is_among_cells = place.cells.contains(&at);
        let is_block_start = place.layout == Layout::Blocks && line.starts_with("#P");
        if !lines::is_comment(line)
            || is_block_start
            || (at < place.cells.start && at + line.len() > place.cells.start)
        {
            continue;
        }
        let is_lost = lost_credit.is_some_and(|credit| is_credit_line(line, credit));
        let updated = if is_lost { None } else { updated_comment(line, new, has_new_rule) };
        if is_among_cells {
            lines.extend(updated);
        } else if updated.as_deref() != Some(line) {
            let next_line = text[at..].find('\n').map_or(text.len(), |end| at + end + 1);
            let end = if updated.is_some() { at + line.len() } else { next_line };
            edits.push((at..end, updated.unwrap_or_default()));
        }
    }
    if has_new_rule && !new.is_plain_life() && place.layout != Layout::Runs {
        let label = if place.layout == Layout::Picture { "!Rule:" } else { "#R" };
        lines.push(format!("{label} {}", rule::spell_with_board(new.rule, new.board)));
    }
    if let Some(credit) = new.credit.as_ref().filter(|_| old.credit != new.credit) {
        match place.layout {
            Layout::Runs => lines.push(format!("#O {credit}")),
            Layout::Picture => lines.push(format!("!Author: {credit}")),
            Layout::Blocks | Layout::List => lines.push(format!("#D Author: {credit}")),
            _ => {}
        }
    }
    lines.push(match place.layout {
        Layout::Runs => rle::write_cells(new),
        Layout::Picture => plaintext::write_rows(new, ["O", "."], "", 1)?,
        Layout::Blocks => life_1::block_lines(new),
        Layout::List => life_1::list_lines(new),
        Layout::Table(shape) => table::write(new, shape)?,
        Layout::MCell | Layout::Dblife | Layout::Apgcode => {
            return Err(Problem::new("this file's format is only read").hint("save to a new file"));
        }
    });
    let mut cells = place.cells.clone();
    let before = text[..cells.start].trim_end_matches([' ', '\t']);
    let starts_line = before.is_empty() || before.ends_with('\n');
    if starts_line {
        cells.start = before.len();
    } else if lines.len() > 1 || place.layout != Layout::Runs {
        lines.insert(0, String::new());
    }
    edits.push((cells, lines.join("\n").trim_end().to_owned()));
    Ok(edits)
}

/// Whether the comment has nothing but a label before this credit.
fn is_credit_line(line: &str, credit: &str) -> bool {
    let label = line.trim_end().strip_suffix(credit).map(crate::base::text::letters);
    label.is_some_and(|label| ["", "o", "c", "d"].contains(&label.trim_end_matches("author")))
}

/// A comment as it must be beside the new cells. None if it states a rule that no longer holds.
fn updated_comment(line: &str, new: &Pattern, has_new_rule: bool) -> Option<String> {
    if has_new_rule && stated_rule::labelled(line).next().is_some() {
        return None;
    }
    let line = match line.split(' ').find(|field| field.starts_with("Gen=")) {
        Some(generation) if line.starts_with("#CXRLE") && has_new_rule => {
            let rest = line.replace(&format!(" {generation}"), "");
            Some(rest).filter(|rest| rest.contains('='))?
        }
        _ => line.to_owned(),
    };
    // On a board, Golly's note of the position counts, and our runs start at the board's corner.
    let position = line.split(' ').find(|field| field.starts_with("Pos="));
    Some(match position {
        Some(position) if line.starts_with("#CXRLE") && new.board != Board::PLANE => {
            let [x, y] = new.board.centred_corner();
            line.replace(position, &format!("Pos={x},{y}"))
        }
        _ => line,
    })
}

/// The cells, counted from their corner along each side that is endless.
fn shape_of(pattern: &Pattern) -> Vec<(Cell, State)> {
    let corner = Bounds::around(pattern.placed_cells()).corner();
    let dx = if pattern.board.width.is_some() { 0 } else { -corner.x };
    let dy = if pattern.board.height.is_some() { 0 } else { -corner.y };
    let mut cells: Vec<(Cell, State)> =
        pattern.placed_states().map(|(cell, state)| (cell.moved(dx, dy), state)).collect();
    cells.sort_unstable();
    cells
}

/// Whatever is handed back to be written must read as it is meant to.
fn check(rewritten: &[u8], expected: &[&Pattern]) -> Result<()> {
    let found = super::read(rewritten).map(|contents| contents.patterns).unwrap_or_default();
    let is_same = |(found, expected): (&Pattern, &&Pattern)| {
        (found.rule, found.board, shape_of(found))
            == (expected.rule, expected.board, shape_of(expected))
    };
    if found.len() == expected.len() && found.iter().zip(expected).all(is_same) {
        return Ok(());
    }
    Err(Problem::new("with the rest of its text kept, this file would not read as it should")
        .hint("change it in a text editor, or save to a new file"))
}
