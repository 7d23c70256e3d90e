//! Which patterns may be giants, and how seldom those play. A giant takes many times the processor
//! time and the memory of an ordinary scene.

use crate::files::library::Entry;
use crate::world::life::Life;
use crate::world::life::classify::{Behaviour, PatternKind};
use crate::world::life::hashlife::HashLife;
use crate::world::pattern::Pattern;
use rustc_hash::FxHashSet;

/// In a show of the whole library, so many ordinary scenes come between two giants.
const SCENES_BETWEEN: u32 = 19;
/// A pattern with a longer side or more cells does not fit a screen at a pixel a cell.
const LONGEST_ORDINARY_SIDE: i64 = 1_500;
const MOST_ORDINARY_CELLS: usize = 1_000_000;
const MOST_ORDINARY_TILES: f64 = 16_000.0;

/// Why HashLife might be worth a try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    None,
    Large,
    /// It is small, but the tiles saw neither an end nor a rule in what it does.
    Unexplained,
}

/// From its size alone, which costs nothing to know.
fn is_large(pattern: &Pattern) -> bool {
    HashLife::can_step(pattern.rule, pattern.board)
        && (pattern.bounds().long_side() > LONGEST_ORDINARY_SIDE
            || pattern.population() > MOST_ORDINARY_CELLS)
}

/// None if even making its tiles would cost too much.
pub fn on_tiles(pattern: &Pattern) -> Option<Life> {
    let is_too_large = pattern.is_tree()
        && (pattern.population() > MOST_ORDINARY_CELLS
            || pattern.tree().tile_count() > MOST_ORDINARY_TILES);
    (!is_too_large).then(|| Life::of(pattern))
}

pub fn prospect(entry: &Entry, behaviour: Behaviour) -> Prospect {
    let is_open = matches!(behaviour.kind, PatternKind::Puffer | PatternKind::Other)
        && behaviour.lifespan.is_none();
    // Those are known to be at their best on the tiles.
    let is_in_our_plist = entry.file.is_none() && !entry.pattern.is_tree();
    if !is_open || !HashLife::can_step(entry.pattern.rule, entry.pattern.board) {
        Prospect::None
    } else if is_large(&entry.pattern) {
        Prospect::Large
    } else if !is_in_our_plist && behaviour.finding.is_none() {
        Prospect::Unexplained
    } else {
        Prospect::None
    }
}

/// Counts the scenes of all monitors.
pub struct GiantRation {
    /// Ordinary scenes that must still come before a giant.
    wait: u32,
    /// The fingerprints of small patterns that turned out to be giants.
    found: FxHashSet<u64>,
}

impl Default for GiantRation {
    /// The first scene must be on the screen at once, so it is never a giant.
    fn default() -> Self {
        Self { wait: 1, found: FxHashSet::default() }
    }
}

impl GiantRation {
    pub fn allows_giant(&self) -> bool {
        self.wait == 0
    }

    pub fn may_be_giant(&self, entry: &Entry) -> bool {
        is_large(&entry.pattern) || self.found.contains(&entry.fingerprint)
    }

    pub fn note_giant(&mut self, entry: &Entry) {
        self.found.insert(entry.fingerprint);
    }

    pub fn note_scene(&mut self, is_giant: bool) {
        self.wait = if is_giant { SCENES_BETWEEN } else { self.wait.saturating_sub(1) };
    }
}
