//! Life-like rules, and how files spell them.

use crate::grid::{Board, Edges};
use crate::problem::{Problem, quoted};
use std::fmt;
use std::str::FromStr;

/// For how many live neighbours a cell is born, and for how many it survives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    births: u16,
    survivals: u16,
}

impl Rule {
    /// Conway's rule, `B3/S23`.
    pub const CONWAY: Self = Self { births: 1 << 3, survivals: 1 << 2 | 1 << 3 };

    /// Whether a cell with so many live neighbours is alive in the next generation.
    pub(crate) const fn lives(self, alive: bool, neighbours: u32) -> bool {
        (if alive { self.survivals } else { self.births }) >> neighbours & 1 == 1
    }

    /// The rule whose bit `n` of each mask stands for `n` neighbours. Birth from none is left out.
    #[cfg(test)]
    pub(crate) const fn from_masks(births: u16, survivals: u16) -> Self {
        Self { births: births & 0x1fe, survivals: survivals & 0x1ff }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |mask: u16| {
            (0..=8)
                .filter(|count| mask >> count & 1 == 1)
                .map(|count| count.to_string())
                .collect::<String>()
        };
        write!(out, "B{}/S{}", digits(self.births), digits(self.survivals))
    }
}

impl FromStr for Rule {
    type Err = Problem;

    /// Reads `B3/S23`, `23/3` and their usual variants.
    fn from_str(text: &str) -> Result<Self, Problem> {
        let unsupported = |hint: &str| {
            Problem::new(format!("the rule {} is not supported", quoted(text.trim()))).hint(hint)
        };
        let spelling = text.to_lowercase().replace([' ', '\t', '\''], "");
        let spelling = Marks::split(&spelling).0;
        let spelling = NAMED
            .iter()
            .find(|(name, _)| *name == spelling)
            .map_or(spelling, |(_, spelling)| spelling);
        let halves = spelling
            .split_once(['/', '_', '-'])
            .or_else(|| Some(spelling.split_at(spelling.rfind(['b', 's']).filter(|&at| at > 0)?)))
            // As in Golly, `B2` is a rule in which nothing survives.
            .or(spelling
                .strip_prefix('b')
                .filter(|births| !births.is_empty())
                .map(|_| (spelling, "")));
        let masks = halves.and_then(|(first, second)| {
            let birth_first = first.starts_with('b') || second.starts_with('s');
            let (births, survivals) = if birth_first { (first, second) } else { (second, first) };
            counts(births.strip_prefix('b').unwrap_or(births))
                .zip(counts(survivals.strip_prefix('s').unwrap_or(survivals)))
        });
        match masks {
            None => Err(unsupported("only Life-like rules play, such as B3/S23 or B36/S23")),
            Some((births, _)) if births & 1 == 1 => {
                Err(unsupported("with B0, every empty cell of the endless plane is born at once"))
            }
            Some((births, survivals)) => Ok(Self { births, survivals }),
        }
    }
}

/// The extra states with which Golly's variants of a rule mark cells, without changing their fate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Marks {
    #[default]
    None,
    History,
    Super,
}

impl Marks {
    /// Those of a rule that is spelled so, with or without a board.
    pub fn of(spelling: &str) -> Self {
        let rule = spelling.split(':').next().unwrap_or_default();
        Self::split(&rule.trim().to_lowercase()).1
    }

    fn split(lower_case: &str) -> (&str, Self) {
        let mut suffixes = [("history", Self::History), ("super", Self::Super)].into_iter();
        let marked =
            suffixes.find_map(|(suffix, marks)| Some((lower_case.strip_suffix(suffix)?, marks)));
        marked.unwrap_or((lower_case, Self::None))
    }
}

const NAMED: [(&str, &str); 8] = [
    ("life", "b3/s23"),
    ("conway", "b3/s23"),
    ("conways", "b3/s23"),
    ("conwayslife", "b3/s23"),
    ("conwaylife", "b3/s23"),
    ("highlife", "b36/s23"),
    ("seeds", "b2/s"),
    ("day&night", "b3678/s34678"),
];

fn counts(digits: &str) -> Option<u16> {
    digits.chars().try_fold(0, |mask, digit| Some(mask | 1 << digit.to_digit(9)?))
}

/// A rule with Golly's suffix for a board, such as `B3/S23:T100,50`.
pub fn parse_with_board(text: &str) -> Result<(Rule, Board), Problem> {
    let Some((rule, suffix)) = text.split_once(':') else {
        return Ok((text.parse()?, Board::PLANE));
    };
    let side = |text: &str| {
        text.trim()
            .parse::<u32>()
            .ok()
            .filter(|&side| i32::try_from(side).is_ok() && !text.contains('+'))
    };
    let board = suffix.trim().split_at_checked(1).and_then(|(shape, sides)| {
        let edges = [("t", Edges::Wrap), ("p", Edges::Walls)]
            .into_iter()
            .find(|(letter, _)| shape.eq_ignore_ascii_case(letter))?
            .1;
        let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
        Some(Board::new(edges, side(width)?, side(height)?))
    });
    let unsupported = || {
        let problem = Problem::new(format!("the board {} is not supported", quoted(suffix.trim())));
        problem.hint("only a plain torus (:T100,50) and walls (:P100,50) play")
    };
    Ok((rule.parse()?, board.ok_or_else(unsupported)?))
}

pub fn spell_with_board(rule: Rule, board: Board) -> String {
    let [width, height] = [board.width, board.height].map(|side| side.map_or(0, u32::from));
    match board.edges {
        Edges::Open => rule.to_string(),
        Edges::Wrap => format!("{rule}:T{width},{height}"),
        Edges::Walls => format!("{rule}:P{width},{height}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_usual_spelling_is_read() {
        for text in [
            "B3/S23",
            "b3/s23",
            " B3 / S32 ",
            "B3S23",
            "S23/B3",
            "s23b3",
            "23/3",
            "B3/23",
            "B3_S23",
            "Life",
            "Conway's Life",
            "LifeHistory",
            "LifeSuper",
            "B3/S23History",
        ] {
            assert_eq!(text.parse(), Ok(Rule::CONWAY), "{text}");
        }
        assert_eq!(
            ["/2", "B2", "HighLifeHistory"].map(|text| text.parse::<Rule>().unwrap().to_string()),
            ["B2/S", "B2/S", "B36/S23"]
        );
        assert_eq!(parse_with_board("23/3:t10"), Ok((Rule::CONWAY, Board::torus(10, 10))));
        assert_eq!(parse_with_board("Life:P0,7"), Ok((Rule::CONWAY, Board::walled(0, 7))));
    }

    #[test]
    fn any_other_rule_or_board_is_refused_by_name() {
        for text in [
            "",
            "B03/S23",
            "B39/S23",
            "/2/3",
            "B2c3c/S",
            "B2/S34H",
            "B3/S23V",
            "WireWorld",
            "B",
            "History",
            "B3/B3",
            "R5,C0,M1,S34..58,B34..45,NM",
        ] {
            assert_eq!(
                parse_with_board(text).unwrap_err().to_string(),
                format!("the rule \"{text}\" is not supported")
            );
        }
        for board in ["K100,100*", "T10+2,10", "T10,+10", "S50", "C9,9", "T", "T9999999999"] {
            assert!(
                parse_with_board(&format!("B3/S23:{board}"))
                    .unwrap_err()
                    .to_string()
                    .contains(board)
            );
        }
    }
}
