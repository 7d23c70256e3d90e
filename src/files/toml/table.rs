//! A table that knows where in its file each value stands.

use super::{Item, Parsed};
use crate::base::problem::{Problem, Result, Source, nearest, quoted};
use std::fmt::Display;
use std::ops::Range;
use toml_edit::{Key, TableLike};

/// Finding the nearest key takes time, and a list of thousands helps nobody.
const MOST_UNKNOWN_KEYS: usize = 100;

#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub source: &'a Source<'a>,
    items: &'a dyn TableLike,
    /// The offset that a problem with a missing key points to.
    start: usize,
}

impl<'a> Table<'a> {
    pub fn new(source: &'a Source<'a>, items: &'a dyn TableLike) -> Self {
        Self { source, items, start: 0 }
    }

    fn inner(self, items: &'a dyn TableLike, span: Option<Range<usize>>) -> Self {
        Self { items, start: span.map_or(self.start, |span| span.start), ..self }
    }

    pub fn keys(self) -> impl Iterator<Item = &'a str> {
        self.items.iter().map(|(key, _)| key)
    }

    pub fn get(self, key: &str) -> Option<&'a Item> {
        self.items.get(key)
    }

    /// Of the key's value.
    pub fn span(self, key: &str) -> Range<usize> {
        self.get(key).and_then(Item::span).unwrap_or(self.start..self.start + 1)
    }

    pub fn fault(self, key: &str, message: impl Display) -> Problem {
        self.source.fault(self.span(key), message)
    }

    /// None if the table lacks the key.
    pub fn read<T>(
        self,
        key: &str,
        parse: impl FnOnce(&'a Item) -> Parsed<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(parse).transpose().map_err(|expected| {
            self.fault(key, format!("{} cannot have this value: {expected}", quoted(key)))
        })
    }

    /// `example` is a table's header, for the message if the value is no table.
    pub fn table(self, key: &str, example: &str) -> Result<Option<Self>> {
        self.read(key, |item| {
            let items =
                item.as_table_like().ok_or(format!("expected a table such as {example}"))?;
            Ok(self.inner(items, item.span()))
        })
    }

    /// As `table`, for a reader that goes on after a fault.
    pub fn table_or_note(
        self,
        key: &str,
        example: &str,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        self.table(key, example).unwrap_or_else(|problem| {
            problems.push(problem);
            None
        })
    }

    /// The tables of a list, written either as `[[key]]` or inline.
    pub fn tables(self, key: &str) -> Result<Vec<Self>> {
        let inline =
            |value: &'a toml_edit::Value| Some(self.inner(value.as_inline_table()?, value.span()));
        let tables = self.read(key, |item| {
            if let Some(tables) = item.as_array_of_tables() {
                return Ok(tables.iter().map(|table| self.inner(table, table.span())).collect());
            }
            let tables = item.as_array().and_then(|array| array.iter().map(inline).collect());
            tables.ok_or_else(|| "expected a list of tables".to_owned())
        })?;
        Ok(tables.unwrap_or_default())
    }

    /// A problem for each key that is not `known`. `noun` is what the message calls a key.
    pub fn unknown_keys(self, noun: &str, known: &[&str]) -> Vec<Problem> {
        let problem = |key: &str| {
            let span = self.items.key(key).and_then(Key::span).unwrap_or_default();
            let near = quoted(&nearest(key, known.iter().copied(), 1).concat());
            let message = format!("there is no {noun} {}; the nearest is {near}", quoted(key));
            self.source.fault(span, message)
        };
        self.keys()
            .filter(|key| !known.contains(key))
            .take(MOST_UNKNOWN_KEYS)
            .map(problem)
            .collect()
    }
}
