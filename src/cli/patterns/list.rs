//! `lifescreen patterns list`.

use crate::base::problem::printable;
use crate::cli::progress::Progress;
use crate::cli::{Context, Failure, Outcome, output};
use crate::files::library::{Depth, Entry, KnownFacts, Query};
use std::io::Write;
use unicode_width::UnicodeWidthStr;

#[derive(clap::Args)]
pub struct List {
    /// Words that must all hold: a kind, period:30, period:10-50, speed:c/4, by:gosper, year:1970-1971, rule:HighLife, or a part of a name
    query: Vec<String>,
    /// Print an array of objects with name, source, population, width and height
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
pub struct Summary {
    pub name: String,
    pub source: String,
    pub population: usize,
    pub width: i64,
    pub height: i64,
}

impl Summary {
    pub fn of(entry: &Entry) -> Self {
        let (width, height) = (entry.pattern.bounds().width(), entry.pattern.bounds().height());
        Self {
            name: entry.name.clone(),
            source: entry.source(),
            population: entry.pattern.population(),
            width,
            height,
        }
    }
}

/// The width of a column for these names.
pub fn name_column<'a>(names: impl Iterator<Item = &'a str>) -> usize {
    const WIDEST_NAME: usize = 40;
    names.map(str::width).max().unwrap_or(0).min(WIDEST_NAME)
}

/// Printable, and as wide as the column unless it is wider.
pub fn padded(name: &str, column: usize) -> String {
    let name = printable(name);
    let padding = column.saturating_sub(name.width());
    format!("{name}{:padding$}", "")
}

fn find<'a>(
    query: &Query,
    entries: &'a [Entry],
    context: &Context<'_>,
) -> impl Iterator<Item = &'a Entry> {
    let mut known = KnownFacts::load(context.folders.as_ref().filter(|_| query.needs_facts()));
    let named = entries.iter().filter(|entry| query.names(entry));
    let unknown: Vec<&Entry> =
        named.clone().filter(|entry| query.terms_hold(entry, known.of(entry)).is_none()).collect();
    let progress = Progress::new("Running each pattern once", unknown.len() as u64);
    known.learn(&unknown, &|done| {
        progress.set(done as u64);
        true
    });
    named.filter(move |entry| query.terms_hold(entry, known.of(entry)) == Some(true))
}

impl List {
    /// The shell has taken the quotation marks off a value such as by:"Dean Hickerson".
    fn query_text(&self) -> String {
        let requoted = |argument: &String| match argument.split_once(':') {
            Some((key @ ("by" | "rule"), value)) if !value.contains([':', '"']) => {
                format!("{key}:\"{value}\"")
            }
            _ => argument.clone(),
        };
        self.query.iter().map(requoted).collect::<Vec<String>>().join(" ")
    }

    pub fn run(self, context: &Context<'_>) -> Outcome {
        let query: Query = self.query_text().parse().map_err(Failure::usage)?;
        let mut library = context.library()?;
        library.refresh(Depth::Whole);
        output::warn_of_some(library.problems());
        let mut rows: Vec<Summary> =
            find(&query, library.entries(), context).map(Summary::of).collect();
        rows.sort_by_cached_key(|row| row.name.to_lowercase());
        if self.json {
            return Ok(output::json(&rows)?);
        }
        let column = name_column(rows.iter().map(|row| row.name.as_str()));
        let mut out = output::results();
        for Summary { name, source, population, width, height } in rows {
            let name = padded(&name, column);
            let size = format!("{width}x{height}");
            writeln!(out, "{name}  {population:>6} cells  {size:>9}  {}", printable(&source))?;
        }
        Ok(out.flush()?)
    }
}
