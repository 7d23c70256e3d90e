//! Rules that are known by name. The names are those of LifeWiki and of Mirek Wojtowicz's MCell.

use super::Rule;
use crate::pattern::naming::letters;

/// Each is spelled as it is displayed. The first name of a rule is the one that captions use.
const NAMED: &[(&str, &str)] = &[
    ("Life", "B3/S23"),
    ("Conway", "B3/S23"),
    ("Conway's", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Conway Life", "B3/S23"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Anneal", "B4678/S35678"),
    ("Coral", "B3/S45678"),
    ("Day & Night", "B3678/S34678"),
    ("Day and Night", "B3678/S34678"),
    ("Diamoeba", "B35678/S5678"),
    ("HighLife", "B36/S23"),
    ("Life without Death", "B3/S012345678"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Morley", "B368/S245"),
    ("Replicator", "B1357/S1357"),
    ("Seeds", "B2/S"),
    ("Walled Cities", "B45678/S2345"),
    ("Just Friends", "B2-a/S12"),
    ("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
    ("tlife", "B3/S2-i34q"),
    ("Banners", "2367/3457/5"),
    ("BelZhab", "23/23/8"),
    ("Bloomerang", "234/34678/24"),
    ("Bombers", "345/24/25"),
    ("Brian's Brain", "/2/3"),
    ("Burst", "0235678/3468/9"),
    ("Caterpillars", "124567/378/4"),
    ("Cooties", "23/2/8"),
    ("Ebb & Flow", "012478/36/18"),
    ("Faders", "2/2/25"),
    ("Fireworks", "2/13/21"),
    ("Frogs", "12/34/3"),
    ("Lava", "12345/45678/8"),
    ("Lines", "012345/458/3"),
    ("Nova", "45678/2478/25"),
    ("Prairie on Fire", "345/34/6"),
    ("SediMental", "45678/25678/4"),
    ("Spirals", "2/234/5"),
    ("Star Wars", "345/2/4"),
    ("Sticks", "3456/2/6"),
    ("Swirl", "23/34/8"),
    ("Transers", "345/26/5"),
    ("Worms", "3467/25/6"),
    ("Xtasy", "1456/2356/16"),
];

pub fn all() -> impl Iterator<Item = &'static str> {
    NAMED.iter().map(|&(name, _)| name)
}

/// One name for each rule.
pub fn well_known() -> impl Iterator<Item = &'static str> {
    NAMED.chunk_by(|a, b| a.1 == b.1).map(|names| names[0].0)
}

/// Letter case, spaces and punctuation do not count.
pub fn spelling_of(name: &str) -> Option<&'static str> {
    // Most rules are spelled out, and thousands may be read at once.
    if name.contains('/') {
        return None;
    }
    let name = letters(name);
    NAMED.iter().find(|(known, _)| letters(known) == name).map(|&(_, spelling)| spelling)
}

impl Rule {
    pub(crate) fn name(self) -> Option<&'static str> {
        let spelling = self.to_string();
        NAMED.iter().find(|(_, known)| *known == spelling).map(|&(name, _)| name)
    }

    /// For a caption: its spelling, after its name if it has one.
    pub(crate) fn describe(self) -> String {
        self.name().map_or_else(|| self.to_string(), |name| format!("{name} ({self})"))
    }
}
