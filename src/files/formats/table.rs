//! Cells from a spreadsheet: a column of X and one of Y, or a grid with a field for each cell.

use super::section::{Parsed, Section, body_lines};
use super::{coordinates, life_1, lines, plaintext};
use crate::base::problem::{Result, Source, lines_from, quoted};
use crate::world::grid::Cell;
use crate::world::pattern::Pattern;
use std::borrow::Cow;

/// With "true" and "false" as spreadsheets write them in the commonest languages.
const ALIVE: [&str; 15] = [
    "1",
    "x",
    "o",
    "*",
    "■",
    "true",
    "wahr",
    "vrai",
    "verdadero",
    "verdadeiro",
    "vero",
    "waar",
    "sant",
    "prawda",
    "истина",
];
const DEAD: [&str; 11] =
    ["", "0", ".", "false", "falsch", "faux", "falso", "onwaar", "falskt", "fałsz", "ложь"];
const X_HEADINGS: [&str; 3] = ["x", "col", "column"];
const Y_HEADINGS: [&str; 2] = ["y", "row"];
/// A grid that is narrower would read as coordinates.
const LEAST_GRID_WIDTH: i64 = 3;

/// A separator of None is a grid of bare digits, such as `010`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// `x` and `y` count the fields before each.
    Columns {
        separator: char,
        x: usize,
        y: usize,
    },
    Grid {
        separator: Option<char>,
    },
}

fn without_brackets(line: &str) -> &str {
    let listed = line.strip_suffix(',').unwrap_or(line);
    // A spreadsheet that expects another separator quotes the whole line as one field.
    let quoted =
        || line.strip_prefix('"')?.strip_suffix('"').filter(|inside| !inside.contains('"'));
    coordinates::within_brackets(listed).or_else(quoted).unwrap_or(line)
}

/// A comma comes after the others, as between those it is a decimal one.
fn separator_of(line: &str) -> Option<char> {
    let is_digits =
        line.len() as i64 >= LEAST_GRID_WIDTH && line.bytes().all(|byte| b"01".contains(&byte));
    let separator = [';', '\t', ','].into_iter().find(|&separator| line.contains(separator));
    if is_digits { None } else { Some(separator.unwrap_or(' ')) }
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    let line = without_brackets(line);
    let separator = separator_of(line);
    let mut is_quoted = false;
    let ends_field = move |character: char| {
        is_quoted ^= character == '"';
        separator.is_none_or(|separator| character == separator && !is_quoted)
    };
    let trimmed = line.split_inclusive(ends_field).map(move |field| {
        field
            .strip_suffix(|last: char| Some(last) == separator)
            .unwrap_or(field)
            .trim_matches([' ', '\t', '"'])
    });
    trimmed.filter(move |field| separator != Some(' ') || !field.is_empty())
}

/// The line with the tabs before it, which are empty fields.
fn whole_line<'a>(text: &'a str, at: usize, line: &str) -> &'a str {
    let tabs = if line.contains([',', ';', ' ']) {
        0
    } else {
        at - text[..at].trim_end_matches('\t').len()
    };
    &text[at - tabs..at + line.len()]
}

fn is_one_of(field: &str, words: &[&str]) -> bool {
    let lower_case: Cow<'_, str> =
        if field.contains(char::is_uppercase) { field.to_lowercase().into() } else { field.into() };
    words.contains(&&*lower_case)
}

/// None if the field is no cell of a grid.
fn state_in(field: &str) -> Option<bool> {
    match number_in(field) {
        Ok(number @ (0 | 1)) => Some(number == 1),
        _ if is_one_of(field, &ALIVE) => Some(true),
        _ if is_one_of(field, &DEAD) => Some(false),
        _ => None,
    }
}

fn number_in(field: &str) -> Result<i64, &'static str> {
    if field.contains([',', ' ', '\'']) {
        coordinates::number(&field.replace(',', ".").replace([' ', '\''], ""))
    } else {
        coordinates::number(field)
    }
}

/// Whether the field is like `1,000`, which is a thousand in some countries and one in others.
fn is_ambiguous(field: &str) -> bool {
    let halves = field.trim_start_matches('-').split_once([',', '.']);
    halves.is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
    })
}

/// The fields of X and Y, if the line is headings.
fn headings_in(line: &str) -> Option<(usize, usize)> {
    let x = fields(line).position(|field| is_one_of(field, &X_HEADINGS))?;
    let y = fields(line).position(|field| is_one_of(field, &Y_HEADINGS))?;
    if separator_of(line) == Some(' ') && fields(line).count() > 2 { None } else { Some((x, y)) }
}

/// Whether the line has no field with anything in it, or is Excel's note of the separator.
pub fn is_blank(line: &str) -> bool {
    line.trim_matches([',', ';', '\t', ' ', '"']).is_empty()
        || line.trim_start_matches('"').starts_with("sep=")
}

pub fn is_row(line: &str) -> bool {
    let has_separator = separator_of(without_brackets(line)) != Some(' ');
    // Spaces between letters alone are the dead cells of a picture.
    let is_spaced =
        line.contains(' ') && line.contains(|sign: char| sign == '.' || sign.is_ascii_digit());
    let is_value = |field: &str| {
        state_in(field).is_some()
            || field.ends_with(|last: char| last.is_ascii_digit())
                && !field.contains(char::is_alphabetic)
    };
    !is_blank(line)
        && (((has_separator || is_spaced) && fields(line).all(is_value))
            || headings_in(line).is_some())
}

fn rows(text: &str, start: usize) -> impl Iterator<Item = (usize, &str)> {
    let lines = body_lines(text, start, is_row);
    lines.map(move |(at, line)| (at, whole_line(text, at, line)))
}

/// A row that starts with an error value, such as `#DIV/0!`, must not pass for a comment.
fn check_error_values(source: &Source<'_>) -> Result<()> {
    let is_error = |field: &str| {
        field == "#N/A" || (field.ends_with(['!', '?']) && !field.contains(char::is_lowercase))
    };
    let starts_with_error = |line: &str| {
        line.split_once([',', ';', '\t'])
            .is_some_and(|(field, _)| !field.contains(' ') && is_error(field))
    };
    match lines_from(source.text, 0)
        .find(|(_, line)| line.starts_with('#') && starts_with_error(line))
    {
        Some((at, line)) => Err(source.fault(
            at..at + line.len(),
            "this row has a spreadsheet's error in the place of a number",
        )),
        None => Ok(()),
    }
}

/// A first row with one faulty field must not pass for a title.
fn check_title(source: &Source<'_>, start: usize, first_row: &str) -> Result<()> {
    let above = lines_from(&source.text[..start], 0).filter(|(_, line)| !is_blank(line)).last();
    let Some((at, line)) = above.filter(|(_, line)| !lines::is_comment(line)) else {
        return Ok(());
    };
    let is_value =
        |field: &&str| !field.is_empty() && (state_in(field).is_some() || number_in(field).is_ok());
    let count = fields(first_row).count();
    let is_like_row = separator_of(line) == separator_of(first_row)
        && separator_of(line) != Some(' ')
        && fields(line).count() == count;
    if is_like_row
        && fields(line).filter(is_value).count() + 1 == count
        && !super::naming::is_credit(line)
    {
        let problem = source.fault(
            at..at + line.len(),
            "this is either a title, or a row with a field that is no cell",
        );
        return Err(problem.hint("mend the field, or put # before a title"));
    }
    Ok(())
}

/// The shape of the table whose first line is at `start`, and where its cells start.
pub fn shape_of(source: &Source<'_>, start: usize) -> Result<(Shape, usize)> {
    let text = source.text;
    check_error_values(source)?;
    let (_, line) = lines_from(text, start).next().unwrap_or_default();
    let first = whole_line(text, start, line);
    let separator = separator_of(without_brackets(first));
    let columns = |x: usize, y: usize| Shape::Columns { separator: separator.unwrap_or(','), x, y };
    if let Some((x, y)) = headings_in(first) {
        let is_extra = |(index, field): (usize, &str)| {
            ![x, y].contains(&index) && !is_one_of(field, &["", "id", "#", "index"])
        };
        if fields(first).enumerate().any(is_extra) {
            let problem =
                source.fault(start..start + line.len(), "this table has more columns than X and Y");
            return Err(problem.hint("keep only the rows of the live cells, and those two columns"));
        }
        let next_line = lines_from(text, start).nth(1).map_or(text.len(), |(at, _)| at);
        return Ok((columns(x, y), next_line));
    }
    check_title(source, start, first)?;
    let filled_rows = || rows(text, start).map(|(_, row)| row).filter(|row| !is_blank(row));
    let x = fields(first).take_while(|field| field.is_empty()).count();
    let is_pair = |row: &str| {
        let numbers = fields(row).skip(x).take(2).filter(|field| number_in(field).is_ok());
        numbers.count() == 2 && fields(row).filter(|field| !field.is_empty()).count() == 2
    };
    let could_be_grid = filled_rows().all(|row| fields(row).all(|field| state_in(field).is_some()));
    // A list has each cell once, and only four have no number but 0 and 1.
    let repeats = || {
        let few: Vec<&str> = filled_rows().take(5).collect();
        (1..few.len()).any(|index| few[..index].contains(&few[index]))
    };
    let is_grid = if could_be_grid {
        !filled_rows().all(is_pair) || repeats()
    } else {
        !is_pair(first) && fields(first).all(|field| state_in(field).is_some())
    };
    Ok((if is_grid { Shape::Grid { separator } } else { columns(x, x + 1) }, start))
}

pub fn read(mut section: Section<'_>, shape: Shape) -> Result<Parsed> {
    let Section { source, start, .. } = section;
    let filled_fields = || {
        rows(source.text, start).flat_map(|(_, row)| fields(row)).filter(|field| !field.is_empty())
    };
    let has_three_decimals =
        filled_fields().all(|field| field.ends_with(".000") || field.ends_with(",000"));
    let mut end = start;
    for (y, (at, row)) in (0..).zip(rows(source.text, start)).filter(|(_, (_, row))| !is_blank(row))
    {
        end = at + row.trim_start().len();
        let fault =
            |text: &str, cause: &str| source.fault(at..end, format!("{} {cause}", quoted(text)));
        let mut add = |cell: Cell| {
            section.cells.add_run(cell, 1).map_err(|limit| source.locate(at..end, limit))
        };
        match shape {
            Shape::Columns { x, y, .. } => {
                if let Some(field) =
                    fields(row).find(|field| is_ambiguous(field) && !has_three_decimals)
                {
                    return Err(fault(field, "could have a decimal sign or a sign for thousands")
                        .hint("format the cells as plain whole numbers"));
                }
                add(cell_in(row, x, y)
                    .map_err(|hint| fault(row.trim(), "is not a cell").hint(hint))?)?;
            }
            Shape::Grid { .. } => {
                for (x, field) in (0..).zip(fields(row)) {
                    let hint = "expected 1 or x for a live cell, and 0 or nothing for a dead one";
                    if state_in(field)
                        .ok_or_else(|| fault(field, "is not a cell of a grid").hint(hint))?
                    {
                        add(Cell::new(x, y))?;
                    }
                }
            }
        }
    }
    life_1::described(section, end)
}

fn cell_in(row: &str, x: usize, y: usize) -> Result<Cell, &'static str> {
    if fields(row).skip(x.max(y) + 1).any(|field| !field.is_empty()) {
        return Err("expected only X and Y");
    }
    let number = |index: usize| number_in(fields(row).nth(index).unwrap_or_default());
    Ok(Cell::new(number(x)?, number(y)?))
}

/// The lines of cells, with no end to the last.
pub fn write(pattern: &Pattern, shape: Shape) -> Result<String> {
    match shape {
        Shape::Grid { separator } => {
            let separator = separator.map(String::from).unwrap_or_default();
            plaintext::write_rows(pattern, ["1", "0"], &separator, LEAST_GRID_WIDTH)
        }
        Shape::Columns { separator, x, y } => {
            let line = |cell: Cell| {
                let mut fields = vec![String::new(); x.max(y) + 1];
                fields[x] = cell.x.to_string();
                fields[y] = cell.y.to_string();
                fields.join(&separator.to_string())
            };
            Ok(pattern.placed_cells().map(line).collect::<Vec<String>>().join("\n"))
        }
    }
}
