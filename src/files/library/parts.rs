//! The objects that patterns are built of. The editor offers them, but the saver plays none.
//!
//! The cells are from the Life Lexicon.

use super::Entry;
use crate::files::formats;
use crate::world::pattern::Pattern;

/// Each with its name, its runs, and other words that it is looked for by.
const PARTS: [(&str, &str, &str); 11] = [
    ("Glider", "bo$2bo$3o!", "The smallest spaceship"),
    ("Eater", "2o$obo$2bo$2b2o!", "Eater 1, the fishhook. It swallows a glider"),
    ("Block", "2o$2o!", "The smallest still life"),
    ("Blinker", "3o!", "The smallest oscillator"),
    ("Lightweight Spaceship", "o2bo$4bo$o3bo$b4o!", "LWSS"),
    (
        "Snark",
        "6b2o3b2o$6b2o2bob3o$10bo4bo$6b4ob2o2bo$6bo2bobobob2o$9bobobobo$10b2obobo$14bo2$2o$bo7b2o$bobo5b2o$2b2o7$12b2o$12bo$13b3o$15bo!",
        "A still reflector for gliders",
    ),
    (
        "Buckaroo",
        "10bo$8bobo$7bobo$6bo2bo11b2o$7bobo11b2o$2b2o4bobo$bobo6bo$bo$2o!",
        "A reflector for gliders, of period 30",
    ),
    ("Beehive", "b2o$o2bo$b2o!", "A still life"),
    ("Loaf", "b2o$o2bo$bobo$2bo!", "A still life"),
    ("Boat", "2o$obo$bo!", "A still life"),
    ("Tub", "bo$obo$bo!", "A still life"),
];

/// The commonest first.
pub fn entries() -> Vec<Entry> {
    let entry = |(name, runs, note): (&str, &str, &str)| {
        let cells = formats::read(runs.as_bytes()).expect("a part is sound").patterns.remove(0);
        let mut part: Pattern = cells.named(name);
        part.note = Some(note.to_owned());
        Entry::new(part, None)
    };
    PARTS.map(entry).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::grid::{Cell, picture};
    use crate::world::life::Life;
    use crate::world::life::classify::{classify, examine};

    #[test]
    fn each_part_is_periodic_and_the_snark_reflects_a_glider() {
        for entry in entries() {
            assert!(classify(&Life::of(&entry.pattern)).lifespan.is_none(), "{}", entry.name);
        }
        let glider = picture(".OO O.O ..O").into_iter().map(|cell: Cell| cell.moved(2, 20));
        let life = Life::new(
            entries()[5].pattern.cells().chain(glider),
            Default::default(),
            Default::default(),
        );
        assert_eq!(examine(&life, classify(&life)).describe(0), "Reflects a glider");
    }
}
