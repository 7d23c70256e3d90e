//! The patterns that come with the program.

use super::{Entry, embedded};
use crate::files::formats::{self, gzip};
use crate::files::toml::{self, Item, TomlFile};
use crate::world::pattern::{Limits, Pattern};

const PACKED_PLIST: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/patterns.plist.gz"));
const CREDITS: &str = include_str!("../../../resources/credits.toml");

/// In some phase, or in their footprints, these can look like a swastika.
const HOOKED_CROSSES: [&str; 7] = [
    "Achim's p16",
    "Beluchenko's p22",
    "Dinner Table",
    "Gabriel's p138",
    "Hectic",
    "Kok's Galaxy",
    "Windmill",
];

/// Every beginner looks for these, but they do too little to fill a scene.
const FOR_BEGINNERS: [&str; 13] = [
    "Block",
    "Blinker",
    "Beehive",
    "Loaf",
    "Boat",
    "Tub",
    "Ship",
    "Pond",
    "Toad",
    "Beacon",
    "Traffic Light",
    "Eater",
    "Honey Farm",
];

/// The pattern whose scene shows the rules.
const LESSON: &str = "How Life Works";

pub fn is_lesson(entry: &Entry) -> bool {
    entry.file.is_none() && entry.name == LESSON
}

pub fn is_for_beginners(built_in: &Entry) -> bool {
    built_in.name == LESSON || FOR_BEGINNERS.contains(&built_in.name.as_str())
}

/// Whether it is a built-in pattern that plays only when it is asked for by name.
pub fn needs_asking_for(entry: &Entry) -> bool {
    let name = &entry.name.as_str();
    entry.file.is_none() && (HOOKED_CROSSES.contains(name) || FOR_BEGINNERS.contains(name))
}

pub fn entries() -> Vec<Entry> {
    let credits = TomlFile::parse(CREDITS).expect("the embedded credits are valid TOML");
    let plist = gzip::unpacked(PACKED_PLIST, Limits::COMMANDS).expect("build.rs packed it");
    let contents = formats::plist::read_text(&String::from_utf8_lossy(&plist), Limits::COMMANDS);
    let mut entries: Vec<Entry> = Vec::new();
    let small = contents.expect("the embedded patterns are a valid plist").patterns;
    let large =
        embedded::PATTERNS.iter().map(|&(name, embedded)| Pattern::embedded(name, embedded));
    for mut pattern in small.into_iter().chain(large) {
        let line = credits.root().get("patterns").and_then(|lines| lines.get(&pattern.name));
        pattern.credit = line.map(credit);
        let note = credits.root().get("notes").and_then(|notes| notes.get(&pattern.name));
        pattern.note = note.and_then(Item::as_str).map(str::to_owned);
        entries.push(Entry::new(pattern, None));
    }
    entries
}

/// Who found it and in which year, as far as those are known.
fn credit(line: &Item) -> String {
    let by = line.get("by").and_then(Item::as_str).map(str::to_owned);
    let year = line.get("year").and_then(|year| toml::spelled_number(year).ok());
    by.into_iter().chain(year).collect::<Vec<String>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_file_has_no_fault_and_all_the_classics() {
        let contents = formats::read(PACKED_PLIST).unwrap();
        assert_eq!(contents.problems, []);
        assert!(entries().len() >= 200);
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
            assert_eq!(found.map(|pattern| pattern.population()), Some(population), "{name}");
        }
    }

    #[test]
    fn whatever_has_quarter_turns_but_no_mirror_needs_asking_for() {
        use crate::world::grid::Cell;
        let entries = entries();
        for entry in entries.iter().filter(|entry| !entry.pattern.is_tree()) {
            let form = |change: fn(Cell) -> Cell| {
                Pattern::new("", entry.pattern.cells().map(change).collect()).fingerprint()
            };
            let has_turns = form(Cell::turned) == form(|cell| cell);
            let has_mirror = form(|cell| Cell::new(-cell.x, cell.y)) == form(|cell| cell);
            assert!(!has_turns || has_mirror || needs_asking_for(entry), "{}", entry.name);
        }
        let left_out = entries.iter().filter(|entry| needs_asking_for(entry));
        assert_eq!(left_out.count(), HOOKED_CROSSES.len() + FOR_BEGINNERS.len());
    }

    #[test]
    fn every_credit_and_note_belongs_to_a_pattern() {
        let mut credited = entries();
        credited.retain(|entry| entry.pattern.credit.is_some());
        let file = TomlFile::parse(CREDITS).unwrap();
        let lines = file.root().table("patterns", "").unwrap().unwrap();
        assert_eq!(credited.len(), lines.keys().count());
        let notes = file.root().table("notes", "").unwrap().unwrap();
        assert_eq!(
            entries().iter().filter(|entry| entry.pattern.note.is_some()).count(),
            notes.keys().count()
        );
        let gun = credited.iter().find(|entry| entry.name == "Gosper Glider Gun").unwrap();
        assert_eq!(gun.pattern.credit.as_deref(), Some("Bill Gosper, 1970"));
    }
}
