//! Writing plists, and changing entries of one while all else in it stays as the user typed it.

use super::outline::{Outline, Place};
use super::remarks::Remarks;
use super::spelling::{self, Spelling};
use super::tokens::{Syntax, Tokens};
use super::{BINARY_MAGIC, binary, typed};
use crate::base::problem::{Problem, Result, Source};
use crate::base::text::Style;
use crate::files::formats::{gzip, junk};
use crate::world::pattern::{Limits, Pattern};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, VecDeque};
use std::io::Cursor;
use std::ops::Range;

const EMPTY: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
</dict>
</plist>
"#;

pub fn write(pattern: &Pattern) -> String {
    let entry =
        spelling::entry(pattern, Spelling { syntax: Syntax::Xml, is_ascii_only: false }, &[]);
    EMPTY.replace("</dict>", &format!("  {entry}\n</dict>"))
}

/// A plist that is being changed.
pub struct Editor {
    /// The unchanged entries of each lower-case name, the faulty ones too.
    by_name: FxHashMap<String, VecDeque<usize>>,
    body: Body,
    is_gzipped: bool,
    /// For each entry that goes, what takes its place.
    replaced: BTreeMap<usize, Option<Pattern>>,
    added: Vec<Pattern>,
}

enum Body {
    Text(TextBody),
    Binary(plist::Dictionary),
}

struct TextBody {
    text: String,
    /// The same with its quotation marks and spaces plain, which is what `outline` was made from.
    plain: String,
    style: Style,
    outline: Outline,
}

fn key_of(name: &str) -> String {
    name.trim().to_lowercase()
}

impl Editor {
    /// Fails if the file cannot be read, or could not be written back whole.
    pub fn open(packed: &[u8]) -> Result<Self> {
        let bytes = gzip::unpacked(packed, Limits::COMMANDS)?;
        let (names, body) =
            if bytes.starts_with(BINARY_MAGIC) { open_binary(&bytes) } else { open_text(&bytes) }?;
        let mut by_name: FxHashMap<String, VecDeque<usize>> = FxHashMap::default();
        for (index, name) in names.iter().enumerate() {
            by_name.entry(key_of(name)).or_default().push_back(index);
        }
        let is_gzipped = gzip::is_packed(packed);
        Ok(Self { by_name, body, is_gzipped, replaced: BTreeMap::new(), added: Vec::new() })
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.get(&key_of(name)).is_some_and(|indices| !indices.is_empty())
    }

    fn take_index(&mut self, name: &str) -> Option<usize> {
        self.by_name.get_mut(&key_of(name))?.pop_front()
    }

    /// Adds the pattern at the end, or in the place of the entry of its name.
    pub fn put(&mut self, pattern: Pattern) {
        match self.take_index(&pattern.name) {
            Some(index) => _ = self.replaced.insert(index, Some(pattern)),
            None => self.added.push(pattern),
        }
    }

    /// False if there is no such entry.
    pub fn remove(&mut self, name: &str) -> bool {
        let Some(index) = self.take_index(name) else { return false };
        self.replaced.insert(index, None);
        true
    }

    pub fn has_changes(&self) -> bool {
        self.loses_entries() || !self.added.is_empty()
    }

    pub fn loses_entries(&self) -> bool {
        !self.replaced.is_empty()
    }

    pub fn into_bytes(self) -> Result<Vec<u8>> {
        let bytes = match self.body {
            Body::Text(body) => body.style.encode(&body.edited(self.replaced, &self.added))?,
            Body::Binary(dictionary) => edited_binary(dictionary, self.replaced, self.added)?,
        };
        // Whatever is handed back to be written must open again.
        crate::files::formats::read(&bytes)?;
        if self.is_gzipped { gzip::packed(&bytes) } else { Ok(bytes) }
    }
}

fn open_binary(bytes: &[u8]) -> Result<(Vec<String>, Body)> {
    let entries = binary::read(bytes, Limits::COMMANDS)?.list;
    let value = plist::Value::from_reader(Cursor::new(bytes)).map_err(Problem::new)?;
    let dictionary = value.into_dictionary().unwrap_or_default();
    if dictionary.len() != entries.len() {
        return Err(Problem::new(
            "this binary plist uses a name twice, and a change would lose one of them",
        ));
    }
    Ok((dictionary.keys().cloned().collect(), Body::Binary(dictionary)))
}

fn open_text(bytes: &[u8]) -> Result<(Vec<String>, Body)> {
    let decoded = crate::base::text::decode(bytes);
    let style = decoded.style()?;
    let is_empty = decoded.text.trim().is_empty();
    let text = if is_empty { EMPTY.to_owned() } else { junk::decode_unless_junk(bytes)?.text };
    let plain = typed::plainly(&text).into_owned();
    let source = Source::new(&plain);
    let (outline, entries) = Outline::read(&source, Limits::COMMANDS)?;
    let names = entries.list.into_iter().map(|entry| entry.name).collect();
    Ok((names, Body::Text(TextBody { text, plain, style, outline })))
}

impl TextBody {
    fn spelling(&self) -> Spelling {
        let declaration = self.plain[..self.outline.dictionary.start].to_lowercase();
        let declares_legacy = declaration.contains("encoding=") && !declaration.contains("utf");
        Spelling {
            syntax: self.outline.syntax,
            is_ascii_only: declares_legacy || !self.style.is_unicode(),
        }
    }

    fn edited(&self, replaced: BTreeMap<usize, Option<Pattern>>, added: &[Pattern]) -> String {
        let spelling = self.spelling();
        let mut edits: Vec<(Range<usize>, String)> = Vec::new();
        for (index, pattern) in replaced {
            let place = &self.outline.places[index];
            let span = self.span_of(place);
            edits.push(match pattern {
                Some(pattern) => (span, self.replacement(place, pattern, spelling)),
                None => (with_its_lines(&self.plain, span), String::new()),
            });
        }
        if !added.is_empty() {
            let entries = added
                .iter()
                .map(|pattern| format!("  {}\n", spelling::entry(pattern, spelling, &[])));
            edits.push(self.addition(entries.collect()));
        }
        crate::base::text::spliced(&self.text, edits)
    }

    /// From an entry's name to its end, which in the old style is a semicolon.
    fn span_of(&self, place: &Place) -> Range<usize> {
        let rest = self.plain[place.value.end..].trim_start_matches([' ', '\t']);
        let end =
            rest.strip_prefix(';').map_or(place.value.end, |rest| self.plain.len() - rest.len());
        place.key.start..end
    }

    /// The entry for `pattern`, with the comments of the old one, but not its credit or note.
    fn replacement(&self, place: &Place, pattern: Pattern, spelling: Spelling) -> String {
        let mut comments = self.comments_in(place);
        let remarks = &self.plain[place.key.end..place.value.start];
        comments.retain(|comment| {
            !remarks.contains(comment) || Remarks::read(comment) == Remarks::default()
        });
        spelling::entry(&pattern, spelling, &comments)
    }

    /// They stand in the gaps between tokens.
    fn comments_in(&self, place: &Place) -> Vec<&str> {
        let source = Source::new(&self.plain);
        let mut tokens = Tokens::new(&source, self.outline.syntax, place.key.end);
        let mut comments: Vec<&str> = Vec::new();
        let mut gap_start = place.key.end;
        while gap_start < place.value.end
            && let Ok(Some(token)) = tokens.next()
        {
            let gap = &self.plain[gap_start..token.span.start.max(gap_start)];
            let comment = gap.trim_start_matches([' ', '\t', '\n', ',', ';', '=']).trim_end();
            // A separator may follow a closed comment, and would be one too many in the new entry.
            let closed = comment.trim_end_matches([' ', '\t', '\n', ',', ';', '=']);
            comments.push(if closed.ends_with("*/") || comment.contains('\n') {
                closed
            } else {
                comment
            });
            gap_start = token.span.end;
        }
        comments.retain(|comment| !comment.is_empty());
        comments
    }

    /// The edit that puts whole lines at the end of the dictionary.
    fn addition(&self, lines: String) -> (Range<usize>, String) {
        let span = self.outline.dictionary.clone();
        let dictionary = &self.plain[span.clone()];
        if dictionary.ends_with("/>") {
            return (span, format!("<dict>\n{lines}</dict>"));
        }
        let closing = span.start + dictionary.rfind(['<', '}']).unwrap_or(0);
        let line_start = self.plain[..closing].trim_end_matches([' ', '\t']).len();
        if self.plain[..line_start].ends_with('\n') {
            (line_start..line_start, lines)
        } else {
            (closing..closing, format!("\n{lines}"))
        }
    }
}

/// The span with its indentation and line end, if it has its lines to itself.
fn with_its_lines(text: &str, span: Range<usize>) -> Range<usize> {
    let before = text[..span.start].trim_end_matches([' ', '\t']);
    let after = text[span.end..].trim_start_matches([' ', '\t']);
    if before.ends_with('\n') && after.starts_with('\n') {
        before.len()..text.len() - after.len() + 1
    } else {
        span
    }
}

fn edited_binary(
    dictionary: plist::Dictionary,
    mut replaced: BTreeMap<usize, Option<Pattern>>,
    added: Vec<Pattern>,
) -> Result<Vec<u8>> {
    let entry = |pattern: Pattern| {
        let cells = pattern.cells().map(|cell| cell.to_string().into()).collect();
        (pattern.name, plist::Value::Array(cells))
    };
    let kept = dictionary.into_iter().enumerate().filter_map(|(index, old)| {
        match replaced.remove(&index) {
            Some(replacement) => replacement.map(entry),
            None => Some(old),
        }
    });
    let dictionary: plist::Dictionary = kept.chain(added.into_iter().map(entry)).collect();
    let mut bytes = Vec::new();
    plist::Value::from(dictionary).to_writer_binary(&mut bytes).map_err(Problem::new)?;
    Ok(bytes)
}
