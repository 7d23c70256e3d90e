//! Making valid TOML of a text, by blanking each faulty statement, so that the others count.

use crate::base::problem::{Problem, Source};
use crate::base::text::line_start;
use crate::files::pasted::{self, Quotes};
use std::ops::Range;
use toml_edit::Document;

const MOST_FAULTS: usize = 50;
const LONG_STRING_MARKS: [&str; 2] = ["\"\"\"", "'''"];

/// None if the text has too many faults. Each place in the document is the same as in the source.
pub fn without_broken_lines(
    source: &Source<'_>,
    problems: &mut Vec<Problem>,
) -> Option<Document<String>> {
    let mut text = source.text.to_owned();
    let mut has_mended_all = false;
    for _ in 0..MOST_FAULTS {
        let error = match Document::parse(text.clone()) {
            Ok(document) => return Some(document),
            Err(error) => error,
        };
        let span = error.span().unwrap_or_default();
        let line = line_at(&text, span.start.min(text.trim_end().len()));
        let retyped = pasted::with_straight_quotes(&text[line.clone()], Quotes::Mixed);
        if retyped != text[line.clone()] {
            text.replace_range(line, &retyped);
            if !has_mended_all {
                text = with_plain_lines_mended(&text);
                has_mended_all = true;
            }
            continue;
        }
        let (broken, problem) = if let Some(statement) = unclosed_statement(&text, &line) {
            let problem = source.fault(
                line_at(&text, statement.start),
                format!("this setting is not closed, or not valid TOML: {}", error.message()),
            );
            (statement, problem.hint("write a list as skip = [\"one\", \"two\"]"))
        } else if is_header(&text[line.clone()]) {
            let message = format!(
                "this table's header is not valid TOML, so its settings are skipped: {}",
                error.message()
            );
            (
                line.start..next_line_where(&text, line.end, is_header),
                source.fault(span, message).hint("write it once, as [themes.mine]"),
            )
        } else {
            let problem =
                source.fault(span, format!("this line is not valid TOML: {}", error.message()));
            (line, problem.hint("write a setting as seconds = 20 or edges = \"wrap\""))
        };
        problems.push(problem);
        if text[broken.clone()].trim().is_empty() {
            break;
        }
        let blanks: String = text[broken.clone()]
            .bytes()
            .map(|byte| if byte == b'\n' { '\n' } else { ' ' })
            .collect();
        text.replace_range(broken, &blanks);
    }
    problems.push(Problem::new("this file has too many faults, so none of its settings is used"));
    None
}

/// An editor that curls one quote curls them all, and a parse for each such line would be slow.
fn with_plain_lines_mended(text: &str) -> String {
    let is_sound = |line: &str| {
        Document::parse(line).is_ok() || Document::parse(format!("list = [{line}\n]")).is_ok()
    };
    let mut mended = String::with_capacity(text.len());
    for (line, is_in_string) in lines_and_long_strings(text) {
        let retyped = pasted::with_straight_quotes(line, Quotes::Mixed);
        let may_mend = !is_in_string && retyped != line;
        mended += if may_mend && !is_sound(line) && is_sound(&retyped) { &retyped } else { line };
    }
    mended
}

/// Each line, and whether it starts inside a string of several lines.
pub fn lines_and_long_strings(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let mut open_string: Option<&str> = None;
    text.split_inclusive('\n').map(move |line| {
        let is_in_string = open_string.is_some();
        let is_unpaired = |mark: &&str| line.matches(mark).count() % 2 == 1;
        open_string = match open_string {
            Some(mark) => Some(mark).filter(|mark| !is_unpaired(mark)),
            None => LONG_STRING_MARKS.into_iter().find(is_unpaired),
        };
        (line, is_in_string)
    })
}

fn line_at(text: &str, offset: usize) -> Range<usize> {
    let at = text.floor_char_boundary(offset);
    line_start(text, at)..text[at..].find('\n').map_or(text.len(), |end| at + end)
}

/// Each line with its offset.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |next: &mut usize, line| {
        *next += line.len();
        Some((*next - line.len(), line))
    })
}

/// The start of the first such line after the one that ends at `line_end`, or else the text's end.
fn next_line_where(text: &str, line_end: usize, is_wanted: fn(&str) -> bool) -> usize {
    let found = lines(&text[line_end..]).find(|(_, line)| is_wanted(line));
    found.map_or(text.len(), |(at, _)| line_end + at)
}

/// A line with a comma is rather a list that has lost its key.
fn is_header(line: &str) -> bool {
    let before_comment = line.split('#').next().unwrap_or_default();
    line.trim_start().starts_with('[') && !before_comment.contains(',')
}

fn starts_statement(line: &str) -> bool {
    let is_key = |key: &str| {
        key.chars().all(|character| character.is_alphanumeric() || "-_. \t".contains(character))
    };
    is_header(line) || line.split_once('=').is_some_and(|(key, _)| is_key(key))
}

/// The lines of the first setting that runs on past its line and never makes sense, if it begins
/// no later than `faulty`. The parser blames a later line, which may be a good one.
fn unclosed_statement(text: &str, faulty: &Range<usize>) -> Option<Range<usize>> {
    let runs_on = |line: &str| {
        let value = line.split_once('=').map_or("", |(_, value)| value.trim_start());
        ["[", "{", "\"\"\"", "'''"].iter().any(|opening| value.starts_with(opening))
    };
    let starts =
        lines(&text[..faulty.end]).filter(|(_, line)| starts_statement(line) && runs_on(line));
    let mut statements =
        starts.map(|(at, _)| at..next_line_where(text, line_at(text, at).end, starts_statement));
    // An inline table or a long text may rightly hold lines that look like settings.
    let is_sound_before = || Document::parse(&text[..faulty.start]).is_ok();
    let is_before_fault = |statement: &Range<usize>| statement.end <= faulty.start;
    let unclosed = statements.find(|statement| !is_closed(&text[statement.clone()]));
    unclosed.filter(|statement| !(is_before_fault(statement) && is_sound_before()))
}

/// Whether these lines begin with a whole setting, whatever stray lines follow that.
fn is_closed(statement: &str) -> bool {
    let Err(error) = Document::parse(statement) else { return true };
    let faulty = line_at(statement, error.span().unwrap_or_default().start);
    faulty.start > 0 && Document::parse(&statement[..faulty.start]).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_curly_quotes_are_mended_but_not_those_inside_a_string() {
        let scene = "[[scene]]\ntitle = “One”\nskip = [\n“a”,\n]\nown = \"a “b”\"\nlong = '''\nx = “y”\n'''\n";
        let text = scene.repeat(500);
        let mut problems = Vec::new();
        let document = without_broken_lines(&Source::new(&text), &mut problems).unwrap();
        assert!(problems.is_empty());
        let last = &document["scene"][499];
        let values = [&last["title"], &last["skip"][0], &last["own"], &last["long"]];
        assert_eq!(values.map(|value| value.as_str().unwrap()), ["One", "a", "a “b”", "x = “y”\n"]);
    }
}
