//! Run-length encoding, the format of LifeWiki, Golly and the forums.

pub(super) mod runs;

use super::lines::{is_prose, is_rle_header};
use super::naming;
use super::section::{Parsed, Section};
use super::stated_rule::StatedRule;
use crate::base::problem::{Problem, Result, Source, lines_from, quoted};
use crate::files::pasted::FENCE;
use crate::world::grid::{Board, Bounds, Cell, State};
use crate::world::pattern::{Pattern, limits};
use crate::world::rule;
use runs::{Alphabet, CAPITALS, Runs, boundary_warning};
use std::fmt::Write;

const LINE_LENGTH: usize = 70;
pub const ODD_GENERATION: &str = "#CXRLE Gen=1\n";

#[derive(Default)]
struct Header {
    size: [i64; 2],
    /// Golly's note of where the pattern stands, from the middle of the board.
    position: Option<Cell>,
    /// Of Golly's note of the generation, which matters in a rule with B0.
    parity: u64,
    rule: Option<StatedRule>,
}

/// The section starts at the header, or at the runs if there is none.
pub fn read(section: Section<'_>) -> Result<Parsed> {
    let Section { source, start, stated_rule, cells } = section;
    let mut pattern = Pattern::default();
    let mut header = Header::default();
    for (_, line) in lines_from(&source.text[..start], 0) {
        read_comment(line, &mut pattern, &mut header);
    }
    let mut runs = Runs::new(cells, start);
    let mut follows_gap = false;
    for (mut at, mut line) in lines_from(source.text, start) {
        if at < start {
            line = &line[start - at..];
            at = start;
        }
        if line.starts_with('#') {
            read_comment(line, &mut pattern, &mut header);
            continue;
        }
        if !runs.has_begun() && is_rle_header(line) {
            let length = read_header(source, at, line, &mut header)?;
            line = &line[length..];
            at += length;
            runs.end = at;
        }
        // A post may go on in words without ever closing the pattern.
        let is_afterword = line == FENCE
            || (runs.has_begun()
                && follows_gap
                && is_prose(line)
                && line.contains(' ')
                && !line.contains('$'));
        let rule = header.rule.as_ref().or(stated_rule.as_ref().ok().and_then(Option::as_ref));
        if is_afterword || runs.read(source, at, line, Alphabet::of(rule))? {
            break;
        }
        follows_gap = line.is_empty();
    }
    runs.check_end(source, header.size[1])?;
    let (stated, conflict) = choose_rule(source, header.rule.take(), stated_rule)?;
    let rule = stated.rule.after(header.parity);
    let mut pattern = runs.cells.into_pattern(pattern.with_rule(rule, stated.board));
    place(&mut pattern, &header);
    let boundary = runs.boundary.map(|span| boundary_warning(source, span));
    Ok(Parsed { pattern, end: runs.end, warning: conflict.or(boundary) })
}

/// The header's rule, with a warning if a remark gives another. Without one, the remark's.
fn choose_rule(
    source: &Source<'_>,
    in_header: Option<StatedRule>,
    in_remark: Result<Option<StatedRule>>,
) -> Result<(StatedRule, Option<Problem>)> {
    let Some(in_header) = in_header else { return Ok((in_remark?.unwrap_or_default(), None)) };
    let rival =
        in_remark.ok().flatten().filter(|rival| rival.is_labelled && rival.rule != in_header.rule);
    let warning = rival.map(|rival| {
        source.fault(
            rival.line,
            format!("this rule is not that of the header, {}, which holds", in_header.rule),
        )
    });
    Ok((in_header, warning))
}

fn place(pattern: &mut Pattern, header: &Header) {
    if pattern.board == Board::PLANE {
        return;
    }
    let drawn = pattern.bounds();
    let declared = Bounds::new(
        Cell::default(),
        header.size[0].max(drawn.right),
        header.size[1].max(drawn.bottom),
    );
    let noted =
        header.position.map(|position| Bounds::new(Cell::new(-position.x, -position.y), 0, 0));
    // The header may overstate the size, too.
    for frame in noted.into_iter().chain([declared, drawn]) {
        pattern.centre(frame);
        if pattern.check_fit().is_ok() {
            break;
        }
    }
}

fn read_comment(line: &str, pattern: &mut Pattern, header: &mut Header) {
    if !line.starts_with('#') {
        return;
    }
    let Some((tag, text)) = line.split_at_checked(2) else { return };
    let is_spaced = text.is_empty() || text.starts_with(char::is_whitespace);
    match (tag, text.trim()) {
        ("#N", name) if is_spaced && pattern.name.is_empty() => name.clone_into(&mut pattern.name),
        ("#O", "") => {}
        ("#O", credit) if is_spaced && pattern.credit.is_none() => {
            pattern.credit = Some(credit.to_owned())
        }
        ("#C", extended) if text.starts_with("XRLE") => {
            let field = |key: &str| extended.split(' ').find_map(|field| field.strip_prefix(key));
            let position = field("Pos=").and_then(|at| super::coordinates::parse(at).ok());
            header.position = position.or(header.position);
            header.parity = field("Gen=").map_or(header.parity, parity_of);
        }
        ("#C" | "#c" | "#D" | "# ", comment) => {
            limits::keep_comment(&mut pattern.comments, comment)
        }
        _ => {}
    }
}

/// Of a generation, which may have any number of digits.
pub fn parity_of(generation: &str) -> u64 {
    generation.trim().ends_with(['1', '3', '5', '7', '9']).into()
}

/// Returns the header's length: a paste that lost its line ends has the runs on the same line.
fn read_header(source: &Source<'_>, at: usize, line: &str, header: &mut Header) -> Result<usize> {
    let length = line
        .find(['$', '!'])
        .map_or(line.len(), |runs| line[..runs].trim_end().rfind(' ').unwrap_or(line.len()));
    let lower_case = line[..length].to_ascii_lowercase();
    let rule_start = lower_case.find("rule").unwrap_or(length);
    let rule_end = rule_start + rule_length(&lower_case[rule_start..]);
    let fields = [&lower_case[..rule_start], &lower_case[rule_end..]];
    let words = fields.into_iter().flat_map(|fields| fields.split([' ', '\t', ',', ';', '=']));
    let mut words = words.filter(|word| !word.is_empty());
    while let Some(key) = words.next() {
        let axis = ["x", "y"].iter().position(|&axis| axis == key);
        match (axis, words.next().and_then(|value| value.parse::<i64>().ok())) {
            (Some(axis), Some(side)) => header.size[axis] = side.clamp(0, u32::MAX.into()),
            // Other programs note a place or a speed, as in `h = -1` and `fps = 5`.
            (None, Some(_)) if key.bytes().all(|byte| byte.is_ascii_alphabetic()) => {}
            _ => {
                let problem = source.fault(
                    at..at + length,
                    format!("{} is not an RLE header", quoted(&line[..length])),
                );
                return Err(problem.hint("expected x = 3, y = 3, rule = B3/S23"));
            }
        }
    }
    let rule = line
        .get(rule_start + "rule".len()..rule_end)
        .unwrap_or_default()
        .trim_start_matches([' ', '\t', '=', ':']);
    if !rule.is_empty() {
        let span = at + rule_end - rule.len()..at + rule_end;
        let stated = StatedRule::parse(rule.trim_end_matches([',', ';', ' ', '"']), span.clone());
        header.rule = Some(stated.map_err(|problem| source.locate(span, problem))?);
    }
    Ok(length)
}

/// Of `rule = ...`, which ends where the key of another field starts.
fn rule_length(rest: &str) -> usize {
    let next_sign = rest.match_indices('=').nth(1);
    let before_key =
        next_sign.and_then(|(at, _)| rest[..at].trim_end().rfind([' ', '\t', ',', ';']));
    before_key.unwrap_or(rest.len())
}

pub fn write(pattern: &Pattern) -> String {
    // Golly reads it only at the top.
    let generation = if pattern.rule.is_at_odd_generation() { ODD_GENERATION } else { "" };
    format!("{generation}{}{}\n", write_notes(pattern), write_cells(pattern))
}

/// The lines for the name, the credit and the comments.
pub fn write_notes(pattern: &Pattern) -> String {
    let mut text = String::new();
    let name = Some(&pattern.name).filter(|name| !name.is_empty());
    let notes = [("#N", name), ("#O", pattern.credit.as_ref())]
        .into_iter()
        .filter_map(|(tag, note)| Some((tag, note?)));
    for (tag, note) in notes.chain(pattern.comments.iter().map(|comment| ("#C", comment))) {
        _ = writeln!(text, "{}", format!("{tag} {}", naming::one_line(note)).trim_end());
    }
    text
}

/// The header and the runs, up to the `!`.
pub fn write_cells(pattern: &Pattern) -> String {
    let mut text = String::new();
    // Readers centre a pattern on its board, so the whole board is declared as the pattern.
    let mut cells: Vec<(Cell, State)> = pattern.placed_states().collect();
    cells.sort_unstable();
    let mut frame = Bounds::around(cells.iter().map(|&(cell, _)| cell));
    if let Some(width) = pattern.board.width {
        frame.left = 0;
        frame.right = width.get().into();
    }
    if let Some(height) = pattern.board.height {
        frame.top = 0;
        frame.bottom = height.get().into();
    }
    _ = writeln!(
        text,
        "x = {}, y = {}, rule = {}",
        frame.width(),
        frame.height(),
        rule::spell_with_board(pattern.rule, pattern.board)
    );

    let mut line_start = text.len();
    let mut push = |count: i64, letters: &str| {
        let start = text.len();
        if count > 1 {
            _ = write!(text, "{count}");
        }
        if count > 0 {
            text += letters;
        }
        if text.len() - line_start > LINE_LENGTH {
            text.insert(start, '\n');
            line_start = start + 1;
        }
    };
    let letters: Vec<String> = match pattern.rule.last_state() {
        1 => vec!["b".to_owned(), "o".to_owned()],
        last => (0..=last).map(letters_of).collect(),
    };
    let mut next = frame.corner();
    for run in cells.chunk_by(|&(cell, state), &following| following == (cell.moved(1, 0), state)) {
        let (first, state) = run[0];
        push(first.y - next.y, "$");
        push(first.x - if first.y == next.y { next.x } else { frame.left }, &letters[0]);
        push(run.len() as i64, &letters[usize::from(state)]);
        next = first.moved(run.len() as i64, 0);
    }
    push(1, "!");
    text
}

/// In a rule of more than two states.
fn letters_of(state: State) -> String {
    let Some(index) = state.checked_sub(1) else { return ".".to_owned() };
    let capital = char::from(b'A' + index % CAPITALS as u8);
    match index / CAPITALS as u8 {
        0 => capital.to_string(),
        round => format!("{}{capital}", char::from(b'o' + round)),
    }
}
