//! The entries of a plist, in order, with repeated names and faulty entries kept.

use super::remarks::Remarks;
use crate::base::problem::quoted;
use crate::files::formats::coordinates;
use crate::world::grid::Cell;
use crate::world::pattern::limits;
use std::ops::Range;

#[derive(Default)]
pub struct Entries {
    pub list: Vec<Entry>,
    /// Of all entries together.
    faults: usize,
}

#[derive(Default)]
pub struct Entry {
    pub name: String,
    /// Where the name stands in a text. Like every span, it is empty in a binary plist.
    pub name_span: Range<usize>,
    pub remarks: Remarks,
    pub cells: Vec<Cell>,
    pub faults: Vec<(Fault, Range<usize>)>,
    pub items: usize,
}

pub enum Fault {
    NoName,
    NameTwice,
    NotAnArray,
    /// The first item is number 1.
    NotText {
        item: usize,
    },
    NotACell {
        text: String,
        hint: &'static str,
    },
}

impl Entries {
    pub fn begin(&mut self, name: String, name_span: Range<usize>, is_array: bool) -> &mut Entry {
        let faults =
            if is_array { Vec::new() } else { vec![(Fault::NotAnArray, name_span.clone())] };
        self.list.push_mut(Entry { name, name_span, faults, ..Entry::default() })
    }

    /// To the latest entry. `text` is None for an item that is no string.
    pub fn add_item(&mut self, text: Option<&str>, span: Range<usize>) {
        let Some(entry) = self.list.last_mut() else { return };
        entry.items += 1;
        let fault = match text.map(|text| (text, coordinates::parse(text))) {
            Some((_, Ok(cell))) => return entry.cells.push(cell),
            _ if self.faults >= limits::PROBLEMS && !entry.faults.is_empty() => return,
            Some((text, Err(hint))) => Fault::NotACell { text: quoted(text), hint },
            None => Fault::NotText { item: entry.items },
        };
        self.faults += 1;
        entry.faults.push((fault, span));
    }
}
