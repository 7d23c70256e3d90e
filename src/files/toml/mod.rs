//! Reading TOML value by value, so that a fault is placed on its line and costs only that value.

mod broken_lines;
mod table;

use crate::base::problem::{Problem, Result, Source};
pub use broken_lines::{lines_and_long_strings, without_broken_lines};
pub use table::Table;
pub use toml_edit::Item;
use toml_edit::{Document, Value};

/// A value, or what was expected in its place.
pub type Parsed<T> = Result<T, String>;

pub struct TomlFile<'a> {
    source: Source<'a>,
    document: Document<String>,
}

impl<'a> TomlFile<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let source = Source::new(text);
        let document = Document::parse(text.to_owned()).map_err(|error| {
            let message = format!("this is not valid TOML: {}", error.message());
            source.fault(error.span().unwrap_or_default(), message)
        })?;
        Ok(Self { source, document })
    }

    /// Skips each statement that is not valid, with a problem. None if there are too many.
    pub fn parse_valid_lines(text: &'a str, problems: &mut Vec<Problem>) -> Option<Self> {
        let source = Source::new(text);
        let document = without_broken_lines(&source, problems)?;
        Some(Self { source, document })
    }

    pub fn root(&self) -> Table<'_> {
        Table::new(&self.source, self.document.as_table())
    }

    pub fn into_editable(self) -> toml_edit::DocumentMut {
        self.document.into_mut()
    }
}

/// It may stand in quotation marks.
pub fn number(item: &Item) -> Option<f64> {
    spelled_number(item).ok()?.trim().parse().ok()
}

/// The number as a flag would spell it, which keeps all the digits of a large one.
pub fn spelled_number(item: &Item) -> Parsed<String> {
    match item.as_value() {
        Some(Value::Integer(whole)) => Ok(whole.value().to_string()),
        Some(Value::Float(real)) => Ok(real.value().to_string()),
        Some(Value::String(text)) => Ok(text.value().clone()),
        _ => Err("expected a number".to_owned()),
    }
}

pub fn text(item: &Item) -> Parsed<&str> {
    item.as_str().ok_or_else(|| "expected text in quotation marks".to_owned())
}

/// One text counts as a list of one.
pub fn texts(item: &Item) -> Parsed<Vec<&str>> {
    if let Some(text) = item.as_str() {
        return Ok(vec![text]);
    }
    let list = item.as_array().and_then(|array| array.iter().map(Value::as_str).collect());
    list.ok_or_else(|| "expected a list such as [\"one\", \"two\"]".to_owned())
}
