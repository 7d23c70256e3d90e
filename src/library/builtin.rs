//! The patterns that come with the program.

use super::Entry;
use crate::pattern;
use toml_edit::{Document, Item};

const PLIST: &str = include_str!("../../patterns.plist");
const CREDITS: &str = include_str!("../../resources/credits.toml");

pub fn entries() -> Vec<Entry> {
    let credits = Document::parse(CREDITS).ok();
    let patterns = pattern::plist::read_text(PLIST, pattern::Limits::COMMANDS)
        .into_iter()
        .flat_map(|contents| contents.patterns);
    let entry = |mut pattern: pattern::Pattern| {
        pattern.credit = credits
            .as_ref()
            .and_then(|credits| credit(credits.get("patterns")?.get(&pattern.name)?));
        Entry::new(pattern, None)
    };
    patterns.map(entry).collect()
}

fn credit(line: &Item) -> Option<String> {
    let (by, year) =
        (line.get("by").and_then(Item::as_str), line.get("year").and_then(Item::as_integer));
    by.map(str::to_owned)
        .into_iter()
        .chain(year.map(|year| year.to_string()))
        .reduce(|by, year| format!("{by}, {year}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_file_has_no_fault_and_all_the_classics() {
        let contents = pattern::read(PLIST.as_bytes()).unwrap();
        assert_eq!(contents.problems, []);
        assert!(contents.patterns.len() >= 120);
        for (name, population) in [
            ("Glider", 5),
            ("Small Exploder", 7),
            ("Exploder", 12),
            ("10 Cell Row", 10),
            ("Lightweight Spaceship", 9),
            ("Tumbler", 16),
            ("Gosper Glider Gun", 36),
            ("R-pentomino", 5),
            ("Acorn", 7),
            ("Diehard", 7),
            ("Pulsar", 48),
            ("Pentadecathlon", 12),
        ] {
            let found = contents.patterns.iter().find(|pattern| pattern.name == name);
            assert_eq!(found.map(|pattern| pattern.cells.len()), Some(population), "{name}");
        }
    }

    #[test]
    fn every_credit_belongs_to_a_pattern() {
        let credited: Vec<_> = entries()
            .iter()
            .map(Entry::pattern)
            .filter(|pattern| pattern.credit.is_some())
            .collect();
        assert_eq!(
            credited.len(),
            Document::parse(CREDITS).unwrap()["patterns"].as_table().unwrap().len()
        );
        let gun = credited.iter().find(|pattern| pattern.name == "Gosper Glider Gun").unwrap();
        assert_eq!(gun.credit.as_deref(), Some("Bill Gosper, 1970"));
    }
}
