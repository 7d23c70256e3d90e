//! From the bytes of a file to its patterns.

use super::detect::{self, Layout};
use super::limits::{self, CellList, Limits};
use super::stated_rule::{self, StatedRule};
use super::wrappers::Unwrapped;
use super::{Contents, Pattern, junk, life_1, plaintext, plist, rle, sections, table};
use crate::problem::{Problem, Result, Source};
use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;

pub const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];

/// What the reader of a format is given: the text of one pattern, with all that surrounds it.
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

/// What the reader gives back.
pub struct Parsed {
    pub pattern: Pattern,
    /// Where the text of the cells ends.
    pub end: usize,
    pub warning: Option<Problem>,
}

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
    let bytes = unpacked(bytes, limits)?;
    if bytes.starts_with(plist::BINARY_MAGIC) {
        return plist::read_binary(&bytes, limits);
    }
    let text = as_text(&bytes)?;
    drop(bytes);
    if detect::is_plist(&text) {
        return plist::read_text(&text, limits);
    }
    read_sections(&text, &Unwrapped::of(&text), limits).map(|(contents, _)| contents)
}

/// The bytes, or what they hold if they are gzipped.
pub fn unpacked(bytes: &[u8], limits: Limits) -> Result<Cow<'_, [u8]>> {
    let mut contents: Cow<'_, [u8]> = bytes.into();
    if bytes.starts_with(GZIP_MAGIC) {
        let mut unpacked = Vec::new();
        let mut decoder =
            flate2::read::MultiGzDecoder::new(bytes).take(limits.file_bytes as u64 + 1);
        decoder
            .read_to_end(&mut unpacked)
            .map_err(|error| Problem::new(format!("this gzip file is damaged: {error}")))?;
        contents = unpacked.into();
    }
    if contents.len() > limits.file_bytes { Err(limits.too_large()) } else { Ok(contents) }
}

/// Fails for what is no pattern file, although a pattern may stand in it.
pub fn as_text(bytes: &[u8]) -> Result<String> {
    junk::check_bytes(bytes)?;
    let text = crate::text::decode(bytes);
    junk::check_text(&text)?;
    Ok(text)
}

/// Reads any format but a plist. There is a place for each sound pattern.
pub fn read_sections(
    text: &str,
    unwrapped: &Unwrapped<'_>,
    limits: Limits,
) -> Result<(Contents, Vec<Place>)> {
    let file = Source::new(text);
    let mut contents = Contents::empty(super::Format::Rle);
    let mut places: Vec<Place> = Vec::new();
    let mut cell_count = 0;
    for (index, whole) in sections::of(&unwrapped.text).enumerate() {
        if index >= limits.patterns {
            return Err(limits.too_many_patterns());
        }
        let offset_in_file = |offset: usize| unwrapped.offset_in_file(whole.start + offset);
        let source = Source::made_from(&unwrapped.text[whole.clone()], &file, &offset_in_file);
        match read_section(&source, CellList::new(limits, cell_count)) {
            Ok((layout, start, Parsed { pattern, end, warning })) => {
                cell_count += pattern.cells.len();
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
        Some(first) => contents.format = first.layout.format(),
        None => return Err(contents.problems.swap_remove(0)),
    }
    Ok((contents, places))
}

fn read_section(source: &Source<'_>, cells: CellList) -> Result<(Layout, usize, Parsed)> {
    let (layout, start) = detect::layout_of(source)?;
    let section = Section { source, start, stated_rule: stated_rule::find(source), cells };
    let parsed = match layout {
        Layout::Runs => rle::read(section),
        Layout::Picture => plaintext::read(section),
        Layout::Blocks => life_1::read_blocks(section),
        Layout::List => life_1::read_list(section),
        Layout::Table(shape) => table::read(section, shape),
    }?;
    parsed.pattern.check_fit()?;
    Ok((layout, start, parsed))
}
