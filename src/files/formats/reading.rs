//! From the bytes of a file to its patterns.

use super::detect::{self, Layout};
use super::section::{Parsed, Section};
use super::stated_rule::StatedRule;
use super::{
    Contents, apgcode, dblife, gzip, junk, life_1, macrocell, mcell, plaintext, plist, rle, split,
    stated_rule, table,
};
use crate::base::problem::{Result, Source};
use crate::base::text::Decoded;
use crate::files::pasted::Unwrapped;
use crate::world::pattern::limits::{self, CellList, Limits};
use std::ops::Range;

/// Where a pattern stands in the unwrapped text of its file.
pub struct Place {
    /// With its titles and remarks.
    pub whole: Range<usize>,
    pub cells: Range<usize>,
    pub layout: Layout,
}

/// Reads a pattern file of any format. The error is for a file of which nothing can be used.
pub fn read(bytes: &[u8]) -> Result<Contents> {
    read_within(bytes, Limits::COMMANDS)
}

pub fn read_within(bytes: &[u8], limits: Limits) -> Result<Contents> {
    let bytes = gzip::unpacked(bytes, limits)?;
    if bytes.starts_with(plist::BINARY_MAGIC) {
        return plist::read_binary(&bytes, limits);
    }
    let Decoded { text, fault, .. } = junk::decode_unless_junk(&bytes)?;
    drop(bytes);
    let mut contents = if detect::is_plist(&text) {
        plist::read_text(&text, limits)?
    } else {
        let unwrapped = Unwrapped::of(&text);
        match macrocell::start_of(&unwrapped.text) {
            Some(start) => {
                let file = Source::new(&text);
                let offset_in_file = |offset: usize| unwrapped.offset_in_file(offset);
                let source = Source::made_from(&unwrapped.text, &file, &offset_in_file);
                macrocell::read(&source, start, limits)?
            }
            None => read_sections(&text, &unwrapped, limits)?.0,
        }
    };
    contents.warnings.extend(fault);
    Ok(contents)
}

/// Reads any format but a plist or macrocell. There is a place for each sound pattern.
pub fn read_sections(
    text: &str,
    unwrapped: &Unwrapped<'_>,
    limits: Limits,
) -> Result<(Contents, Vec<Place>)> {
    let file = Source::new(text);
    let mut contents = Contents::empty(super::Format::Rle);
    let mut places: Vec<Place> = Vec::new();
    let mut cell_count = 0;
    for (index, whole) in split::into_sections(&unwrapped.text).enumerate() {
        if index >= limits.patterns {
            return Err(limits.too_many_patterns());
        }
        let offset_in_file = |offset: usize| unwrapped.offset_in_file(whole.start + offset);
        let source = Source::made_from(&unwrapped.text[whole.clone()], &file, &offset_in_file);
        match read_section(&source, CellList::new(limits, cell_count)) {
            Ok((layout, start, Parsed { pattern, end, warning })) => {
                cell_count += pattern.population();
                contents.patterns.push(pattern);
                contents.warnings.extend(warning);
                let cells = whole.start + start..whole.start + end;
                places.push(Place { whole, cells, layout });
            }
            Err(problem) => contents.problems.push(problem),
        }
        if contents.problems.len() == limits::PROBLEMS {
            break;
        }
    }
    match places.first() {
        Some(first) => {
            contents.format = first.layout.format();
            contents.is_read_only = first.layout.is_read_only();
        }
        None => return Err(contents.problems.swap_remove(0)),
    }
    Ok((contents, places))
}

fn read_section(source: &Source<'_>, cells: CellList) -> Result<(Layout, usize, Parsed)> {
    let (layout, start) = detect::layout_of(source)?;
    let stated_rule = stated_rule::find(source);
    let stated: Option<StatedRule> = stated_rule.clone().unwrap_or_default();
    let section = Section { source, start, stated_rule, cells };
    let mut parsed = match layout {
        Layout::Runs => rle::read(section),
        Layout::Picture => plaintext::read(section),
        Layout::Blocks => life_1::read_blocks(section),
        Layout::List => life_1::read_list(section),
        Layout::Table(shape) => table::read(section, shape),
        Layout::MCell => mcell::read(section),
        Layout::Dblife => dblife::read(section),
        Layout::Apgcode => apgcode::read(section),
    }?;
    parsed.pattern.check_fit()?;
    if let Some(stated) = stated
        && parsed.warning.is_none()
    {
        parsed.warning = stated_rule::overruled(source, &stated);
    }
    Ok((layout, start, parsed))
}
