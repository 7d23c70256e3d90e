//! Catagolue's names for periodic objects, such as `xq4_153` for the glider.
//!
//! After the kind and a number come the cells, in strips five high. Each character from `0` to `v`
//! is a column, with its top cell in the lowest bit. `w`, `x` and `y` stand for several empty
//! columns, and `z` starts the next strip. In a Generations rule further layers follow, each after
//! a `_`: the dying cells, and then the binary digits of how many more states each of those has.

use super::lines;
use super::section::{Parsed, Section};
use crate::base::problem::{Problem, Result, lines_from, quoted};
use crate::world::grid::{Cell, set_bits};
use crate::world::pattern::Pattern;
use crate::world::pattern::apgcode::{LEAST_GAP, RADIX, STRIP_HEIGHT, layers_of};
use crate::world::pattern::limits::{CellList, Limits};
use crate::world::rule::Rule;
use std::collections::BTreeMap;
use std::ops::Range;

/// For the 256 states of the largest rule.
const MOST_LAYERS: usize = 10;
/// In characters. Catagolue's longest have 1,280.
const LONGEST: usize = 100_000;

/// Where the first code in the text is.
fn find(text: &str) -> Option<Range<usize>> {
    text.match_indices('_').find_map(|(underscore, _)| {
        let kind = text[..underscore].trim_end_matches(|sign: char| sign.is_ascii_digit());
        let start =
            kind.strip_suffix(['s', 'p', 'q', 'S', 'P', 'Q'])?.strip_suffix(['x', 'X'])?.len();
        let is_whole = kind.len() < underscore && !text[..start].ends_with(char::is_alphanumeric);
        let cells = &text[underscore + 1..];
        if !is_whole || !cells.starts_with(|sign: char| sign.is_ascii_alphanumeric()) {
            return None;
        }
        let rest =
            cells.trim_start_matches(|sign: char| sign.is_ascii_alphanumeric() || sign == '_');
        Some(start..text.len() - rest.len())
    })
}

/// Whether a line that is no comment has a code.
pub fn is_in(line: &str) -> bool {
    !lines::is_comment(line) && find(line).is_some()
}

/// The rule that follows a code, as in `xq4_153/b3s23`. In a web address more may follow.
fn rule_after(rest: &str) -> Result<Option<Rule>> {
    let spelling = rest
        .strip_prefix('/')
        .and_then(|rest| rest.split([' ', '\t', '"', ',', '?', '#', ')']).next());
    let Some(spelling) = spelling.filter(|spelling| !spelling.is_empty()) else { return Ok(None) };
    let spelling = spelling.trim_end_matches('.');
    match spelling.split_once('/') {
        Some((first, _)) if first.contains('b') && first.contains('s') => first.parse().map(Some),
        _ => spelling.parse().map(Some),
    }
}

/// None unless all of `name` is a code, or its address. It is in `rule` unless it gives its own.
pub fn named(name: &str, rule: Rule) -> Option<Result<Pattern>> {
    let name = name.trim();
    let span = find(name)?;
    let (before, after) = (&name[..span.start], &name[span.end..]);
    if !(before.is_empty() || before.ends_with("/object/"))
        || !(after.is_empty() || after.starts_with('/'))
    {
        return None;
    }
    let pattern = rule_after(after)
        .and_then(|own| decode(&name[span], own.unwrap_or(rule), CellList::new(Limits::SAVER, 0)));
    Some(pattern.map(|pattern| pattern.named(name)))
}

/// The section starts at the line with the code.
pub fn read(section: Section<'_>) -> Result<Parsed> {
    let Section { source, start, .. } = section;
    let (at, line) = lines_from(source.text, start).next().unwrap_or_default();
    let span = find(line).unwrap_or_default();
    let locate = |problem: Problem| source.locate(at + span.start..at + span.end, problem);
    let rule = match rule_after(&line[span.end..]).map_err(locate)? {
        Some(own) => own,
        None => section.blank_pattern()?.rule,
    };
    let pattern = decode(&line[span.clone()], rule, section.cells).map_err(locate)?;
    Ok(Parsed { pattern, end: at + line.len(), warning: None })
}

/// The period that a code states.
pub fn period_of(name: &str) -> Option<u64> {
    let code = name[find(name)?].to_ascii_lowercase();
    if code.starts_with("xs") { Some(1) } else { code[2..].split('_').next()?.parse().ok() }
}

fn decode(code: &str, rule: Rule, mut cells: CellList) -> Result<Pattern> {
    let fault = |cause: &str| Problem::new(format!("the apgcode {} {cause}", quoted(code)));
    if code.len() > LONGEST {
        return Err(fault(&format!("is longer than the limit of {LONGEST} characters")));
    }
    let code = code.to_ascii_lowercase();
    let (prefix, layers) = code.split_once('_').unwrap_or_default();
    // For each cell, a bit for each layer that has it.
    let mut found: BTreeMap<Cell, u32> = BTreeMap::new();
    for (index, layer) in layers.split('_').enumerate() {
        let layer = decode_layer(layer).ok_or_else(|| fault("is cut short"))?;
        for cell in layer {
            *found.entry(cell).or_default() |= 1 << index.min(MOST_LAYERS);
        }
    }
    if prefix.strip_prefix("xs").is_some_and(|count| count.parse() != Ok(found.len())) {
        return Err(fault(&format!("has {} cells, and not as many as it says", found.len())));
    }
    for (cell, layers) in found {
        let state = (1..=rule.last_state()).find(|&state| layers_of(state, rule) == layers);
        let problem = || {
            fault(&format!("has states that {rule} lacks"))
                .hint("give its rule after it, as in xq1_03_3/g3b2s")
        };
        cells.add_run_of(state.ok_or_else(problem)?, cell, 1)?;
    }
    Ok(cells.into_pattern(Pattern { name: code, rule, ..Pattern::default() }))
}

/// None if it is empty, or ends in the middle of a gap.
fn decode_layer(layer: &str) -> Option<Vec<Cell>> {
    let mut cells: Vec<Cell> = Vec::new();
    let mut next = Cell::default();
    let mut signs = layer.chars();
    while let Some(sign) = signs.next() {
        match sign {
            'w' => next.x += 2,
            'x' => next.x += 3,
            'y' => next.x += LEAST_GAP as i64 + i64::from(signs.next()?.to_digit(RADIX)?),
            'z' => next = Cell::new(0, next.y + STRIP_HEIGHT),
            _ => {
                cells.extend(
                    set_bits(sign.to_digit(RADIX)?.into()).map(|row| next.moved(0, row as i64)),
                );
                next.x += 1;
            }
        }
    }
    (!layer.is_empty()).then_some(cells)
}
