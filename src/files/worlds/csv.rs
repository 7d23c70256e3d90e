//! A board as CSV: a line for each row and a field for each cell.

use crate::base::problem::{Problem, Result, Source, quoted};
use crate::world::pattern::Limits;
use crate::world::species::biology::{Form, Organism, Sex, Site, Stage, named};
use crate::world::species::{Habitat, Terrain};
use std::ops::Range;

/// The fields of a line. Any of the three separators ends one, except between the brackets of an
/// organism, so it does not matter which the spreadsheet chose, or whether it quoted that field.
fn fields(line: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let mut depth = 0;
    let mut start = 0;
    let is_separator = move |character: char| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth <= 0 && matches!(character, ',' | ';' | '\t')
    };
    line.split(is_separator).map(move |field| {
        start += field.len() + 1;
        (
            start - field.len() - 1..start - 1,
            field.trim_matches(|character: char| character == '"' || character.is_whitespace()),
        )
    })
}

/// Gives the habitat this first board, and its size.
pub fn read(text: &str, habitat: &mut Habitat, limits: Limits) -> Result<()> {
    let source = Source::new(text);
    let mut rows: Vec<Vec<Option<Site>>> = Vec::new();
    let mut start: usize = 0;
    let too_large = || {
        Problem::new(format!(
            "the board is larger than the limit of {0}x{0}",
            Terrain::LONGEST_SIDE
        ))
    };
    let too_many = || {
        Problem::new(format!(
            "the board has more than {} of {} cells",
            limits.name, limits.board_cells
        ))
    };
    let mut field_count: usize = 0;
    // Empty lines around the board are no rows.
    for line in text.trim_end_matches(['\n', ' ']).split('\n') {
        let at = start;
        start += line.len() + 1;
        // Excel may name its separator in the first line.
        if rows.is_empty()
            && (line.trim_matches(' ').is_empty()
                || line.trim_start_matches('"').starts_with("sep="))
        {
            continue;
        }
        field_count += fields(line).count();
        if field_count / 2 > limits.board_cells {
            return Err(too_many());
        }
        if rows.len() > 2 * Terrain::LONGEST_SIDE as usize
            || fields(line).nth(2 * Terrain::LONGEST_SIDE as usize).is_some()
        {
            return Err(too_large());
        }
        let site = |(column, (span, field)): (usize, (Range<usize>, &str))| {
            if field.is_empty() {
                return Ok(None);
            }
            site(field, habitat).map(Some).map_err(|cause| {
                let place = format!("row {}, column {}", rows.len() + 1, column + 1);
                let message = format!("{place}: {} {cause}", quoted(field));
                source.fault(at + span.start..at + span.end, message)
            })
        };
        rows.push(fields(line).enumerate().map(site).collect::<Result<_>>()?);
    }
    trim_padding(&mut rows);
    let (width, height) = (rows.iter().map(Vec::len).max().unwrap_or(0), rows.len());
    if width == 0 {
        return Err(Problem::new("the board has no cells"));
    } else if width.max(height) > Terrain::LONGEST_SIDE as usize {
        return Err(too_large());
    } else if width * height > limits.board_cells {
        return Err(too_many());
    }
    habitat.terrain = Terrain { width: width as u32, height: height as u32, ..habitat.terrain };
    habitat.initial = Some(
        rows.iter()
            .flat_map(|row| (0..width).map(|x| row.get(x).copied().flatten().unwrap_or_default()))
            .collect(),
    );
    habitat.terrain.impossibility().map_or(Ok(()), |impossibility| Err(Problem::new(impossibility)))
}

/// Where the word `empty` is used and every cell is spelled out, blank fields beyond the board are
/// a spreadsheet's padding, and an empty line is no row. Otherwise blanks stand for empty cells,
/// and every line and separator counts.
fn trim_padding(rows: &mut Vec<Vec<Option<Site>>>) {
    let used =
        |row: &Vec<Option<Site>>| row.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let is_empty_line = |row: &Vec<Option<Site>>| matches!(row[..], [None]);
    let width = rows.iter().map(used).max().unwrap_or(0);
    let height = rows.iter().rposition(|row| used(row) > 0).map_or(0, |last| last + 1);
    let is_full =
        |row: &Vec<Option<Site>>| row.len() >= width && row[..width].iter().all(Option::is_some);
    let is_spelled_out = rows[..height].iter().all(|row| is_empty_line(row) || is_full(row));
    // A file whose line ends were doubled has an empty line after every row.
    let is_double_spaced = rows.len() > 3
        && rows.iter().enumerate().all(|(y, row)| is_empty_line(row) == (y % 2 == 1));
    if is_spelled_out && rows.iter().flatten().any(|site| *site == Some(Site::Empty)) {
        rows.truncate(height);
        rows.retain(|row| !is_empty_line(row));
        rows.iter_mut().for_each(|row| row.truncate(width));
    } else if is_double_spaced && width > 1 {
        rows.retain(|row| !is_empty_line(row));
    }
}

/// The error completes a sentence about the field.
fn site(field: &str, habitat: &Habitat) -> Result<Site, String> {
    let (word, inside) = field
        .strip_suffix(')')
        .and_then(|field| field.split_once('('))
        .map_or((field, None), |(word, inside)| (word, Some(inside)));
    match (word.trim().to_lowercase().as_str(), inside) {
        ("empty", None) => Ok(Site::Empty),
        ("unlivable", None) => Ok(Site::Unlivable),
        ("deserted", None) => Ok(Site::Deserted),
        ("poisoned", Some(time)) => match time.trim().parse() {
            Ok(time @ 1..) => Ok(Site::Poisoned(time)),
            _ => Err("needs a positive whole number".to_owned()),
        },
        ("o", Some(inside)) => {
            organism(&inside.split([',', ';', '\t']).map(str::trim).collect::<Vec<_>>(), habitat)
                .map(Site::Occupied)
        }
        _ => {
            Err("is none of empty, unlivable, deserted, poisoned(3) and o(a,adult,female,2)"
                .to_owned())
        }
    }
}

fn organism(parts: &[&str], habitat: &Habitat) -> Result<Organism, String> {
    let part = |index: usize| parts.get(index).copied().filter(|part| !part.is_empty());
    let species = habitat.index_of_symbol(parts[0]).ok_or("has the symbol of no species")?;
    let stage = part(1)
        .map(|name| named(name, &Stage::NAMED).map_err(|_| "has an unknown stage"))
        .transpose()?;
    let stage = habitat.species[species]
        .stages
        .iter()
        .position(|(known, _)| stage.is_none_or(|stage| stage == *known));
    let form = Form {
        species: species as u8,
        stage: stage.ok_or("has a stage that the species does not have")? as u8,
    };
    let sex = part(2).map_or(Ok(Sex::Missing), |name| {
        named(name, &Sex::NAMED).map_err(|_| "has an unknown sex")
    })?;
    let spent: u32 = part(3)
        .map_or(Ok(0), str::parse)
        .map_err(|_| "needs a whole number of generations spent")?;
    if parts.len() > 4 {
        return Err("has more than a symbol, a stage, a sex and a time".to_owned());
    }
    match habitat.lifetime(form) {
        Some(lifetime) if spent >= lifetime => {
            Err(format!("has outlived its stage's lifetime of {lifetime}"))
        }
        _ => Ok(Organism { form, sex, spent }),
    }
}

pub fn write(sites: &[Site], habitat: &Habitat) -> String {
    let field = |site: &Site| match *site {
        Site::Empty => "empty".to_owned(),
        Site::Unlivable => "unlivable".to_owned(),
        Site::Deserted => "deserted".to_owned(),
        Site::Poisoned(time) => format!("poisoned({time})"),
        Site::Occupied(Organism { form, sex, spent }) => {
            format!(
                "\"o({},{},{},{spent})\"",
                habitat.species[usize::from(form.species)].symbol,
                habitat.stage(form).name(),
                Sex::NAMED[sex as usize].0
            )
        }
    };
    sites
        .chunks(habitat.terrain.width as usize)
        .map(|row| row.iter().map(field).collect::<Vec<_>>().join(",") + "\n")
        .collect()
}

/// Any text as a field that no spreadsheet takes for a formula, whichever separator it splits at.
pub fn text_field(text: &str) -> String {
    let escape = |piece: &str| {
        if piece
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        {
            format!("'{piece}")
        } else {
            piece.to_owned()
        }
    };
    let text: String =
        crate::base::problem::printable(text).split_inclusive([',', ';']).map(escape).collect();
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
