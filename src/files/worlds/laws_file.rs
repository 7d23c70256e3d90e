//! The two ways to write the ecosystem's laws down.

use crate::base::problem::{Problem, Result, Source, lines_from, quoted};
use crate::files::toml::{self, Table, TomlFile};
use crate::world::ecosystem::{DEFAULTS, Laws};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Amount,
    Divisor,
    Share,
}

/// In the order of the classic form.
const KEYS: [(&str, Role); 8] = [
    ("sunlight", Role::Amount),
    ("speed-coefficient", Role::Divisor),
    ("age-coefficient", Role::Divisor),
    ("range-coefficient", Role::Divisor),
    ("birth-coefficient", Role::Amount),
    ("birth-energy-coefficient", Role::Divisor),
    ("mutation-chance", Role::Share),
    ("kind-change-share", Role::Share),
];
const LARGEST: f64 = 1e9;

impl Laws {
    /// A file in either form, which must give every value.
    pub fn read(text: &str) -> Result<Self> {
        let has_key = |line: &str| line.split('#').next().is_some_and(|code| code.contains('='));
        if !text.lines().any(has_key) {
            return classic(&Source::new(text));
        }
        let file = TomlFile::parse(text)?;
        let inner = file.root().table("ecosystem", "[ecosystem]")?;
        let table = inner.unwrap_or(file.root());
        let mut problems: Vec<Problem> = Vec::new();
        let laws = Self::from_table(table, &mut problems);
        if let Some((key, _)) = KEYS.iter().find(|(key, _)| table.get(key).is_none()) {
            problems.push(missing(table.source, key));
        }
        problems.into_iter().next().map_or(Ok(laws), Err)
    }

    /// A value that is not given, or is faulty, keeps its default.
    pub fn from_table(table: Table<'_>, problems: &mut Vec<Problem>) -> Self {
        problems.extend(table.unknown_keys("law", &KEYS.map(|(key, _)| key)));
        let mut values = DEFAULTS;
        for (index, (key, _)) in KEYS.into_iter().enumerate() {
            let Some(item) = table.get(key) else { continue };
            match checked(table.source, table.span(key), index, toml::number(item)) {
                Ok(value) => values[index] = value,
                Err(problem) => problems.push(problem),
            }
        }
        values.into()
    }
}

fn missing(source: &Source<'_>, key: &str) -> Problem {
    source.fault(source.text.len()..source.text.len(), format!("the value of {key} is missing"))
}

fn checked(
    source: &Source<'_>,
    span: Range<usize>,
    index: usize,
    number: Option<f64>,
) -> Result<f64> {
    let (key, role) = KEYS[index];
    let fault = match number.filter(|number| number.is_finite()) {
        None if span.is_empty() => {
            return Err(source.fault(span, format!("the value of {key} is missing")));
        }
        None => "is not a number, such as 0.5",
        Some(number) if number < 0.0 => "is negative",
        Some(number) if role == Role::Divisor && number < 1.0 / LARGEST => {
            "is a divisor, and cannot be zero"
        }
        Some(number) if role == Role::Share && number > 1.0 => "is a share, and cannot be above 1",
        Some(number) if number > LARGEST => "is above the limit of a billion",
        Some(number) => return Ok(number),
    };
    let given = source.text.get(span.clone()).unwrap_or_default();
    Err(source.fault(span, format!("{key}, given as {given}, {fault}")))
}

/// Numbers between semicolons or on lines of their own. A `#` starts a comment.
fn classic(source: &Source<'_>) -> Result<Laws> {
    let mut values: Vec<f64> = Vec::new();
    let mut fields: Vec<(Range<usize>, &str)> = Vec::new();
    for (mut at, line) in lines_from(source.text, 0) {
        // A spreadsheet may have padded the line, quoted its fields, or put tabs between them.
        let code =
            line.split('#').next().unwrap_or_default().trim_end_matches([' ', '\t', ';', '"']);
        for field in code.split_terminator(if code.contains(';') { ';' } else { '\t' }) {
            let start = at + field.len() - field.trim_start().len();
            let span = start..start + field.trim().len();
            if values.len() == KEYS.len() {
                return Err(source.fault(
                    span,
                    format!("{} is one value too many: there are eight laws", quoted(field.trim())),
                ));
            }
            let spelled = field.trim().trim_matches('"');
            let number = spelled.replace(',', ".").parse().ok();
            values.push(checked(source, span.clone(), values.len(), number)?);
            fields.push((span, spelled));
            at += field.len() + 1;
        }
    }
    check_separators(source, &fields)?;
    let count = values.len();
    <[f64; 8]>::try_from(values).map(Laws::from).map_err(|_| missing(source, KEYS[count].0))
}

/// `1,000` is one or a thousand, unless the other values show that the comma is the decimal sign.
/// Where they do, `1.000` is the doubtful one.
fn check_separators(source: &Source<'_>, fields: &[(Range<usize>, &str)]) -> Result<()> {
    let may_be_thousands = |spelled: &str, sign: char| {
        spelled.split_once(sign).is_some_and(|(before, after)| {
            let is_grouped = (1..=3).contains(&before.len()) && after.len() == 3;
            is_grouped
                && !before.starts_with('0')
                && after.bytes().all(|byte| byte.is_ascii_digit())
        })
    };
    let shows_decimal = |sign: char| {
        fields.iter().any(|(_, spelled)| spelled.contains(sign) && !may_be_thousands(spelled, sign))
    };
    let is_doubtful = |spelled: &str| {
        (may_be_thousands(spelled, ',') && (!shows_decimal(',') || shows_decimal('.')))
            || (may_be_thousands(spelled, '.') && shows_decimal(',') && !shows_decimal('.'))
    };
    let Some(((span, spelled), (key, _))) =
        fields.iter().zip(KEYS).find(|((_, spelled), _)| is_doubtful(spelled))
    else {
        return Ok(());
    };
    let whole = spelled.replace([',', '.'], "");
    let decimal = spelled.replace(',', ".") + "0";
    let message =
        format!("{key}, given as {spelled}, may have a thousands separator or a decimal sign");
    Err(source.fault(span.clone(), message).hint(format!("write {whole} or {decimal}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_examples_are_the_default_laws() {
        for example in [
            include_str!("../../../resources/laws/example.toml"),
            include_str!("../../../resources/laws/classic.txt"),
        ] {
            assert_eq!(Laws::read(example), Ok(Laws::default()));
        }
        assert_eq!(
            Laws::read("1;2,5 ;\"3\"\n4;;\n# a; b\n;;\n5\t6\t1\t0"),
            Ok([1.0, 2.5, 3.0, 4.0, 5.0, 6.0, 1.0, 0.0].into())
        );
    }

    #[test]
    fn a_number_that_may_be_a_thousand_is_read_only_where_the_others_show_the_decimal_sign() {
        let sunlight = |text: &str| {
            Laws::read(text).map(|laws| laws.sunlight).map_err(|problem| problem.to_string())
        };
        assert_eq!(sunlight("1,250;2;3;4;5;6;0,5;0"), Ok(1.25));
        assert_eq!(sunlight("1.250;2;3;4;5;6;1;0"), Ok(1.25));
        for doubtful in ["1,000;2;3;4;5;6;1;0", "1,000;2;3;4;5;6;0.5;0", "1.000;2;3;4;5;6;0,5;0"] {
            assert!(sunlight(doubtful).unwrap_err().contains("thousands separator"), "{doubtful}");
        }
    }

    #[test]
    fn each_fault_names_the_value_and_its_line() {
        for (text, expected) in [
            ("# x\n1;2;3;4;5;6;1", "line 2: the value of kind-change-share is missing"),
            ("1;;3", "line 1: the value of speed-coefficient is missing"),
            ("1;2;3;4;5;6;1;1\n9", "line 2: \"9\" is one value too many: there are eight laws"),
            ("\n-1", "line 2: sunlight, given as -1, is negative"),
            ("1;2;lots", "line 1: age-coefficient, given as lots, is not a number, such as 0.5"),
            ("1;2;3;0", "line 1: range-coefficient, given as 0, is a divisor, and cannot be zero"),
            ("\nsunlight = nan", "line 2: sunlight, given as nan, is not a number, such as 0.5"),
            (
                "mutation-chance = 5",
                "line 1: mutation-chance, given as 5, is a share, and cannot be above 1",
            ),
            ("sunshine = 5", "line 1: there is no law \"sunshine\"; the nearest is \"sunlight\""),
            ("sunlight = 5", "line 1: the value of speed-coefficient is missing"),
        ] {
            assert_eq!(Laws::read(text).unwrap_err().to_string(), expected);
        }
    }
}
