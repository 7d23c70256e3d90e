//! A cell written as two numbers, in any spelling that has one meaning.

use crate::files::pasted;
use crate::world::grid::Cell;
use crate::world::pattern::limits;

const NOT_TWO_NUMBERS: &str = "expected two whole numbers, such as \"1,0\"";
const NOT_WHOLE: &str = "a cell's place is two whole numbers, with no fraction";

/// The cell, or a hint at why the text is none.
pub fn parse(text: &str) -> Result<Cell, &'static str> {
    let text = text.trim_matches(pasted::is_gap);
    let text = within_brackets(text).unwrap_or(text).trim();
    let pair = text.split_once([',', ';']).or_else(|| text.split_once(char::is_whitespace));
    let (x, y) = pair.ok_or(NOT_TWO_NUMBERS)?;
    Ok(Cell::new(number(x)?, number(y)?))
}

#[inline]
pub fn within_brackets(text: &str) -> Option<&str> {
    let pairs = [('(', ')'), ('{', '}'), ('[', ']')];
    pairs.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close))
}

pub fn number(text: &str) -> Result<i64, &'static str> {
    let text = text.trim_matches(pasted::is_gap);
    // Word processors turn a hyphen into a minus sign or a dash.
    let magnitude = text.strip_prefix(['-', '−', '–']);
    let is_negative = magnitude.is_some();
    let magnitude = magnitude.or_else(|| text.strip_prefix('+')).unwrap_or(text);
    let (whole, fraction) = magnitude.split_once('.').unwrap_or((magnitude, ""));
    if whole.is_empty() || !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit())
    {
        return Err(NOT_TWO_NUMBERS);
    }
    if fraction.bytes().any(|digit| digit != b'0') {
        return Err(NOT_WHOLE);
    }
    let value = whole.parse::<i64>().ok().map(|value| if is_negative { -value } else { value });
    value.filter(|&value| i32::try_from(value).is_ok()).ok_or(limits::COORDINATE_RANGE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_usual_spelling_is_a_cell() {
        for text in [
            "-3,4",
            "-3, 4",
            " -3 ,+4 ",
            "(-3,4)",
            "{-3, 4}",
            "[-3,4]",
            "-3 4",
            "-3\t4",
            "-3;4",
            "-3.0,4.00",
            "−3,\u{a0}4",
        ] {
            assert_eq!(parse(text), Ok(Cell::new(-3, 4)), "{text}");
        }
        assert_eq!(
            parse("-2147483648,2147483647"),
            Ok(Cell::new(i32::MIN.into(), i32::MAX.into()))
        );
    }

    #[test]
    fn what_could_mean_two_things_is_refused() {
        for text in [
            "", "3", "3.4", "3,4,5", "3 4 5", "1,5;2", "1 000,2", "1,O", "3,", "(3,4", "1e3,4",
            "--3,4",
        ] {
            assert_eq!(parse(text), Err(NOT_TWO_NUMBERS), "{text}");
        }
        assert_eq!(parse("1.5,2"), Err(NOT_WHOLE));
        assert_eq!(parse("2147483648,0"), Err(limits::COORDINATE_RANGE));
        assert_eq!(parse("0,99999999999999999999"), Err(limits::COORDINATE_RANGE));
    }
}
