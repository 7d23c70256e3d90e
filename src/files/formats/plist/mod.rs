//! Property lists: a dictionary of arrays of `"X,Y"` strings, keyed by name.
//!
//! The `plist` crate reads the binary form. It tells no places and keeps no comments, which
//! messages and edits need, so `outline` reads the two text forms.

mod binary;
mod edit;
mod entries;
mod outline;
mod remarks;
mod spelling;
#[cfg(test)]
mod tests;
mod tokens;
mod typed;

use super::{Contents, Format};
use crate::base::problem::{Problem, Result, Source, quoted};
use crate::world::pattern::{Limits, Pattern, limits};
pub use edit::{Editor, write};
use entries::{Entries, Entry, Fault};
use outline::Outline;
pub use outline::{beginning, opens};
use rustc_hash::FxHashSet;
use std::ops::Range;

pub const BINARY_MAGIC: &[u8] = b"bplist";

const SHAPE: &str = "a pattern file is a dictionary of arrays of \"X,Y\" strings";

pub fn read_binary(bytes: &[u8], limits: Limits) -> Result<Contents> {
    Ok(contents(binary::read(bytes, limits)?, |_, message| Problem::new(message)))
}

pub fn read_text(text: &str, limits: Limits) -> Result<Contents> {
    let text = typed::plainly(text);
    let source = Source::new(&text);
    let (_, entries) = Outline::read(&source, limits)?;
    Ok(contents(entries, |span, message| source.fault(span, message)))
}

fn contents(entries: Entries, locate: impl Fn(Range<usize>, String) -> Problem) -> Contents {
    let mut contents = Contents::empty(Format::Plist);
    let mut names = FxHashSet::default();
    for Entry { name, name_span, remarks, cells, mut faults, .. } in entries.list {
        let name = name.trim();
        if name.is_empty() {
            faults.insert(0, (Fault::NoName, name_span));
        } else if !names.insert(name.to_lowercase()) {
            faults.insert(0, (Fault::NameTwice, name_span));
        }
        if faults.is_empty() {
            let pattern = contents
                .patterns
                .push_mut(Pattern { credit: remarks.credit, ..Pattern::new(name, cells) });
            if let Some(note) = remarks.note {
                pattern.set_note_in_comments(&note);
            }
        }
        for (fault, span) in faults.into_iter().take(limits::PROBLEMS - contents.problems.len()) {
            let name = quoted(name);
            let (message, hint) = match fault {
                Fault::NoName => ("this pattern has no name".to_owned(), "give it one"),
                Fault::NameTwice => {
                    (format!("the name {name} is used twice"), "rename this one, or it is skipped")
                }
                Fault::NotAnArray => (format!("pattern {name} is not an array of cells"), SHAPE),
                Fault::NotText { item } => (
                    format!("item {item} of pattern {name} is not a string"),
                    "write each cell as one string, such as \"1,0\"",
                ),
                Fault::NotACell { text, hint } => {
                    (format!("{text} in pattern {name} is not a cell"), hint)
                }
            };
            contents.problems.push(locate(span, message).hint(hint));
        }
    }
    contents
}
