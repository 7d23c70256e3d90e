//! A fault in the user's input: where it is, what it is, and what to do about it.

use super::text::line_start;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::cell::Cell;
use std::fmt;
use std::ops::Range;
use std::path::Path;

/// Something wrong with a file or a request. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Details {
    message: String,
    hint: Option<String>,
    file: Option<String>,
    place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Place {
    line: usize,
    excerpt: String,
    marked: Range<usize>,
}

pub(crate) type Result<T, E = Problem> = std::result::Result<T, E>;

static WARNING_OUTPUT: std::sync::OnceLock<fn(&Problem)> = std::sync::OnceLock::new();

#[cfg(test)]
thread_local!(pub(crate) static WARNINGS: std::cell::RefCell<Vec<Problem>> = Default::default());

/// The program has a terminal, and the macOS saver has the system's log.
pub(crate) fn send_warnings_to(output: fn(&Problem)) {
    _ = WARNING_OUTPUT.set(output);
}

impl Problem {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self(Box::new(Details {
            message: printable(&message.to_string()),
            hint: None,
            file: None,
            place: None,
        }))
    }

    /// A failure to `act` on a file, such as to "read" it.
    pub(crate) fn io(act: &str, path: &Path, error: impl fmt::Display) -> Self {
        Self::new(format!("cannot {act} {}: {error}", path.display()))
    }

    pub(crate) fn hint(mut self, hint: impl fmt::Display) -> Self {
        self.0.hint = Some(printable(&hint.to_string()));
        self
    }

    /// Lists, after `label`, those of `names` that `wanted` may be a slip for, if there are any.
    pub(crate) fn hint_nearest<'a>(
        self,
        label: &str,
        wanted: &str,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let near: Vec<String> = nearest(wanted, names, 3).into_iter().map(quoted).collect();
        if near.is_empty() { self } else { self.hint(format!("{label}: {}", near.join(", "))) }
    }

    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        self.0.file = Some(printable(&file.to_string_lossy()));
        self
    }

    /// The same, at the place of `other`, unless it has a place of its own.
    pub(crate) fn at_place_of(mut self, other: &Self) -> Self {
        if self.0.place.is_none() {
            self.0.place.clone_from(&other.0.place);
            self.0.file.clone_from(&other.0.file);
        }
        self
    }

    pub(crate) fn advice(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// For a fault that the program goes on after.
    pub(crate) fn warn(&self) {
        #[cfg(test)]
        WARNINGS.with_borrow_mut(|all| all.push(self.clone()));
        if let Some(output) = WARNING_OUTPUT.get() {
            output(self);
        }
    }

    /// The full account, with the faulty line and colour codes, for a terminal.
    pub(crate) fn report(&self, level: Level<'static>) -> String {
        let Details { message, hint, file, place } = &*self.0;
        let mut group = Group::with_title(level.primary_title(message));
        let mut hint = hint.as_deref();
        if let (Some(file), Some(place)) = (file, place) {
            let mark = AnnotationKind::Primary.span(place.marked.clone()).label(hint.take());
            group = group.element(
                Snippet::source(&place.excerpt).line_start(place.line).path(file).annotation(mark),
            );
        } else if let Some(file) = file {
            group = group.element(annotate_snippets::Origin::path(file));
        }
        Renderer::styled().render(&[group.elements(hint.map(|hint| Level::HELP.message(hint)))])
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self
            .0
            .file
            .as_deref()
            .and_then(|file| Path::new(file).file_name())
            .map(|name| name.display());
        match (file, &self.0.place) {
            (Some(file), Some(place)) => write!(out, "{file}, line {}: ", place.line)?,
            (Some(file), None) => write!(out, "{file}: ")?,
            (None, Some(place)) => write!(out, "line {}: ", place.line)?,
            (None, None) => {}
        }
        out.write_str(&self.0.message)
    }
}

impl std::error::Error for Problem {}

/// A text that problems can point into.
pub(crate) struct Source<'a> {
    pub text: &'a str,
    /// The last offset asked about, with its line, so that many faults take one pass.
    cursor: Cell<(usize, usize)>,
    origin: Option<Origin<'a>>,
}

/// The text that another was made from, and the offset in it of each offset in the other.
type Origin<'a> = (&'a Source<'a>, &'a dyn Fn(usize) -> usize);

impl<'a> Source<'a> {
    /// Bytes of a long line that are shown on each side of a fault.
    const CONTEXT: usize = 400;

    pub fn new(text: &'a str) -> Self {
        Self { text, cursor: Cell::new((0, 1)), origin: None }
    }

    /// A text that was made from `original`, into which its problems then point.
    pub fn made_from(
        text: &'a str,
        original: &'a Self,
        offset_there: &'a dyn Fn(usize) -> usize,
    ) -> Self {
        Self { origin: Some((original, offset_there)), ..Self::new(text) }
    }

    /// A problem with the bytes in `span`.
    pub fn fault(&self, span: Range<usize>, message: impl fmt::Display) -> Problem {
        self.locate(span, Problem::new(message))
    }

    pub fn locate(&self, span: Range<usize>, mut problem: Problem) -> Problem {
        let text = self.text;
        if let Some((original, offset_there)) = self.origin {
            let start = span.start.min(text.trim_end().len());
            return original
                .locate(offset_there(start)..offset_there(span.end.max(start)), problem);
        }
        let start = text.floor_char_boundary(span.start.min(text.trim_end().len()));
        let (from, line) = Some(self.cursor.get()).filter(|at| at.0 <= start).unwrap_or((0, 1));
        let line = line + text[from..start].bytes().filter(|&byte| byte == b'\n').count();
        self.cursor.set((start, line));

        let before = &text[text.floor_char_boundary(start.saturating_sub(Self::CONTEXT))..start];
        let after = &text[start..text.floor_char_boundary(start + Self::CONTEXT)];
        let before = printable(before.rsplit('\n').next().unwrap_or_default());
        let after = after.split('\n').next().unwrap_or_default();
        let (marked, after) =
            after.split_at(after.floor_char_boundary(span.end.saturating_sub(start)));
        let marked = printable(marked);
        let excerpt = format!("{before}{marked}{}", printable(after));

        problem.0.place =
            Some(Place { line, excerpt, marked: before.len()..before.len() + marked.len() });
        problem
    }
}

/// The lines from the one that holds offset `start`, each trimmed and with its own offset.
pub(crate) fn lines_from(text: &str, start: usize) -> impl Iterator<Item = (usize, &str)> {
    let mut next = line_start(text, start);
    text[next..].split_inclusive('\n').map(move |line| {
        next += line.len();
        let rest = line.trim_start();
        (if rest.is_empty() { next - line.len() } else { next - rest.len() }, rest.trim_end())
    })
}

/// The text without the characters that would command a terminal.
pub(crate) fn printable(text: &str) -> String {
    let replace = |character: char| match character {
        '\t' | '\n' | '\r' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(replace).collect()
}

/// The text in quotation marks, cut short if it is too long for a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("\"{}…\"", &text[..cut]),
        None => format!("\"{text}\""),
    }
}

/// Up to `most` of `names` that `wanted` may be a slip for, the likeliest first.
pub(crate) fn nearest<'a>(
    wanted: &str,
    names: impl IntoIterator<Item = &'a str>,
    most: usize,
) -> Vec<&'a str> {
    let wanted = wanted.to_lowercase();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        strsim::normalized_damerau_levenshtein(&wanted, &name)
            + if name.contains(&wanted) { 0.5 } else { 0.0 }
    };
    let mut scored: Vec<(f64, &str)> =
        names.into_iter().map(|name| (likeness(name), name)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let best = scored.first().map_or(0.0, |first| first.0);
    scored
        .into_iter()
        .take(most)
        .filter(|(score, _)| *score >= best * 0.7)
        .map(|(_, name)| name)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_says_where_what_and_what_to_do() {
        let problem = Source::new("one\n  <string>1,O</string>\n")
            .fault(14..17, "not a cell")
            .hint("try \"1,0\"");
        let report = problem.in_file(Path::new("a/b.plist")).report(Level::ERROR);
        let report = anstream::adapter::strip_str(&report).to_string();
        assert_eq!(
            report.lines().collect::<Vec<_>>(),
            [
                "error: not a cell",
                " --> a/b.plist:2:11",
                "  |",
                "2 |   <string>1,O</string>",
                "  |           ^^^ try \"1,0\""
            ]
        );
    }

    #[test]
    fn any_span_of_any_text_can_be_reported() {
        let text = "é\t\u{1b}[2J\n\n漢字\n";
        for start in 0..text.len() + 2 {
            for end in start..text.len() + 2 {
                let report = Source::new(text)
                    .fault(start..end, text)
                    .in_file(Path::new("f"))
                    .report(Level::ERROR);
                assert!(!report.contains("\u{1b}[2J"));
            }
        }
    }
}
