//! A query: words that must all hold of a pattern, such as `gun period:30 by:gosper`.

use super::Entry;
use super::facts::Facts;
use crate::base::problem::quoted;
use crate::base::text::letters;
use crate::files::toml::Parsed;
use crate::world::life::classify::PatternKind;
use crate::world::rule::Rule;
use std::ops::RangeInclusive;

const KEYS: [&str; 5] = ["period", "speed", "by", "year", "rule"];
const YEARS: RangeInclusive<u64> = 1960..=2200;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    terms: Vec<Term>,
    /// Those that are no term, in lower case. Each is a part of a name or a title.
    pub words: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
enum Term {
    Kind(PatternKind),
    Period(RangeInclusive<u64>),
    /// So many cells along and across, in so many generations. With no cells across, any will do.
    Speed {
        along: u64,
        across: Option<u64>,
        generations: u64,
    },
    /// Only its letters.
    By(String),
    Year(RangeInclusive<u64>),
    Rule(Rule),
}

/// Split at spaces, but not within quotation marks, nor after a key's colon.
fn words_of(text: &str) -> Vec<String> {
    let mut words: Vec<String> = vec![String::new()];
    let mut is_quoted = false;
    for sign in text.chars() {
        let word = words.last_mut().expect("there is always a last word");
        match sign {
            '"' | '“' | '”' => is_quoted = !is_quoted,
            _ if !sign.is_whitespace() || is_quoted => word.push(sign),
            _ if word.strip_suffix(':').and_then(key_named).is_some() => {}
            _ => words.push(String::new()),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

fn key_named(name: &str) -> Option<&'static str> {
    KEYS.into_iter().find(|key| key.eq_ignore_ascii_case(name))
}

impl std::str::FromStr for Query {
    type Err = String;

    fn from_str(text: &str) -> Parsed<Self> {
        let mut query = Self::default();
        let mut words = words_of(text).into_iter().peekable();
        while let Some(mut word) = words.next() {
            let completes_kind =
                |next: &String| PatternKind::named(&format!("{word} {next}")).is_some();
            if let Some(rest) = words.next_if(completes_kind) {
                word = format!("{word} {rest}");
            }
            let keyed =
                word.split_once(':').and_then(|(key, value)| Some((key_named(key)?, value)));
            match (keyed, PatternKind::named(&word)) {
                (Some((key, value)), _) => {
                    let fault = |expected: &str| {
                        format!("cannot search for {}: expected {expected}", quoted(&word))
                    };
                    query.terms.push(Term::parse(key, value).map_err(fault)?);
                }
                (None, Some(kind)) => query.terms.push(Term::Kind(kind)),
                (None, None) => query.words.push(word.to_lowercase()),
            }
        }
        Ok(query)
    }
}

fn range(text: &str) -> Option<RangeInclusive<u64>> {
    let text = text.replace("..", "-").replace('–', "-");
    let (first, last) = text.split_once('-').unwrap_or((&text, &text));
    let number = |text: &str, open_end: u64| {
        if text.is_empty() { Some(open_end) } else { text.parse().ok() }
    };
    let range = number(first, 0)?..=number(last, u64::MAX)?;
    (!range.is_empty() && text.contains(|sign: char| sign.is_ascii_digit())).then_some(range)
}

fn speed(text: &str) -> Option<Term> {
    let (cells, generations) = text.split_once(['c', 'C'])?;
    let generations: u32 =
        if generations.is_empty() { 1 } else { generations.strip_prefix('/')?.parse().ok()? };
    let number = |text: &str| text.trim().parse::<u32>().ok().map(u64::from);
    let (along, across) = match cells.trim_matches(['(', ')']).split_once(',') {
        Some((one, other)) => (number(one)?.max(number(other)?), number(one).min(number(other))),
        None if cells.is_empty() => (1, None),
        None => (number(cells)?, None),
    };
    (generations > 0).then_some(Term::Speed { along, across, generations: generations.into() })
}

impl Term {
    fn parse(key: &str, value: &str) -> Result<Self, &'static str> {
        match key {
            "period" => {
                range(value).map(Self::Period).ok_or("a period such as period:30 or period:10-50")
            }
            "year" => {
                range(value).map(Self::Year).ok_or("a year such as year:1970 or year:1970-1979")
            }
            "speed" => {
                speed(value).ok_or("a speed such as speed:c/4, speed:2c/5 or speed:(2,1)c/6")
            }
            "rule" => value
                .parse()
                .map(Self::Rule)
                .map_err(|_| "a rule such as rule:HighLife or rule:B36/S23"),
            _ if letters(value).is_empty() => Err("a name, as in by:gosper"),
            _ => Ok(Self::By(letters(value))),
        }
    }

    fn needs_facts(&self) -> bool {
        matches!(self, Self::Kind(_) | Self::Period(_) | Self::Speed { .. })
    }

    /// None if that depends on facts which are not known.
    fn holds(&self, entry: &Entry, facts: Option<Facts>) -> Option<bool> {
        let credit = entry.pattern.credit.as_deref();
        // A built-in pattern's note tells of other things than its finding.
        let note = entry.pattern.note.as_deref().filter(|_| entry.file.is_some());
        Some(match self {
            Self::Kind(kind) => facts?.kind == *kind,
            Self::Period(periods) => facts?.period.is_some_and(|period| periods.contains(&period)),
            Self::Speed { along, across, generations } => {
                let Facts { period, moves, .. } = facts?;
                period.zip(moves).is_some_and(|(period, [its_along, its_across])| {
                    let is_same =
                        |cells: u64, its_cells: u64| cells * period == its_cells * generations;
                    is_same(*along, its_along)
                        && across.is_none_or(|across| is_same(across, its_across))
                })
            }
            Self::By(name) => {
                let finder = credit.or_else(|| Some(note?.split_once(" by ")?.1));
                finder.is_some_and(|finder| letters(finder).contains(name))
            }
            Self::Year(years) => [credit, note]
                .into_iter()
                .flatten()
                .find_map(year_in)
                .is_some_and(|year| years.contains(&year)),
            Self::Rule(rule) => entry.pattern.rule.at_start() == *rule,
        })
    }
}

fn year_in(text: &str) -> Option<u64> {
    let words = text.split(|sign: char| !sign.is_alphanumeric());
    words.filter_map(|word| word.parse::<u64>().ok()).find(|number| YEARS.contains(number))
}

impl Query {
    /// Whether it has terms, and no other word.
    pub fn is_only_terms(&self) -> bool {
        self.words.is_empty() && !self.terms.is_empty()
    }

    pub fn needs_facts(&self) -> bool {
        self.terms.iter().any(Term::needs_facts)
    }

    /// Its other words apart. None if that depends on facts which are not known.
    pub fn terms_hold(&self, entry: &Entry, facts: Option<Facts>) -> Option<bool> {
        let mut answer = Some(true);
        for term in &self.terms {
            match term.holds(entry, facts) {
                Some(true) => {}
                Some(false) => return Some(false),
                None => answer = None,
            }
        }
        answer
    }

    /// Whether each of its other words is in the name or the title.
    pub fn names(&self, entry: &Entry) -> bool {
        let title = entry.pattern.title.as_deref().unwrap_or_default();
        self.words.is_empty() || self.is_within(&format!("{} {title}", entry.name))
    }

    /// Whether each of its other words is in this text.
    pub fn is_within(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.words.iter().all(|word| text.contains(word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::library::Library;

    fn found(query: &str) -> Vec<&'static str> {
        let (library, query) = (Library::built_in(), query.parse::<Query>().unwrap());
        let names = [
            "Block",
            "Pulsar",
            "Glider",
            "Gosper Glider Gun",
            "Period-46 Gun",
            "Sir Robin",
            "30P5H2V0",
            "Acorn",
        ];
        let holds = |name: &&str| {
            let entry = library.get(name).unwrap();
            query.names(entry)
                && query.terms_hold(entry, Some(Facts::of(&entry.pattern))) == Some(true)
        };
        names.into_iter().filter(holds).collect()
    }

    #[test]
    fn all_words_must_hold_however_they_are_typed() {
        for (query, names) in [
            ("gun period:30", &["Gosper Glider Gun"][..]),
            ("GUNS  Period: 31-50", &["Period-46 Gun"]),
            ("by:gosper year:1971..1979", &["Period-46 Gun"]),
            ("by:“richard guy”", &["Glider"]),
            ("still lifes", &["Block"]),
            ("period:1-3 rule:23/3", &["Block", "Pulsar"]),
            ("speed:c/4", &["Glider"]),
            ("speed:4c/10", &["30P5H2V0"]),
            ("speed:(1,2)c/6 year:2000-", &["Sir Robin"]),
            ("lider spaceship", &["Glider"]),
            ("rule:HighLife", &[]),
        ] {
            assert_eq!(found(query), names, "{query}");
        }
    }

    #[test]
    fn a_value_that_makes_no_sense_is_named() {
        for word in [
            "period:x",
            "period:9-3",
            "period:",
            "speed:c/0",
            "speed:fast",
            "year:-",
            "by:",
            "rule:Chess",
        ] {
            assert!(word.parse::<Query>().unwrap_err().contains(word));
        }
    }
}
