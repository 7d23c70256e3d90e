//! Keeping neighbouring scenes unlike in kind and in hue.
//!
//! A pattern's kind is found only when it is picked. One of the same kind as the last scene is
//! deferred, and plays as soon as another kind has, so that a common kind does not pile up at the
//! end of a round.

use crate::files::library::Entry;
use crate::paint::Palette;
use crate::world::life::classify::{Behaviour, PatternKind};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Variety {
    /// Of the last scene, by monitor.
    kinds: FxHashMap<usize, PatternKind>,
    palettes: FxHashMap<usize, Palette>,
    /// By fingerprint.
    deferred: FxHashMap<u64, Behaviour>,
    /// The fingerprints of those that wait for the end of the round.
    dull: FxHashSet<u64>,
}

impl Variety {
    /// Makes it the seed of the monitor's next scene, unless its palette is too like the last.
    pub fn take_seed(&mut self, seed: u64, monitor: usize) -> bool {
        let palette = Palette::of_seed(seed);
        let differs = self.palettes.get(&monitor).is_none_or(|last| last.contrasts_with(palette));
        if differs {
            self.palettes.insert(monitor, palette);
        }
        differs
    }

    pub fn repeats(&self, kind: PatternKind, monitor: usize) -> bool {
        self.kinds.get(&monitor) == Some(&kind)
    }

    pub fn note_kind(&mut self, kind: PatternKind, monitor: usize) {
        self.kinds.insert(monitor, kind);
    }

    pub fn defer(&mut self, entry: &Entry, behaviour: Behaviour) {
        self.deferred.insert(entry.fingerprint, behaviour);
    }

    pub fn take_deferred(&mut self, entry: &Entry) -> Option<Behaviour> {
        self.deferred.remove(&entry.fingerprint)
    }

    /// Says whether that is news.
    pub fn note_dull(&mut self, entry: &Entry) -> bool {
        self.dull.insert(entry.fingerprint)
    }

    /// The lowest plays first.
    pub fn rank(&self, entry: &Entry, monitor: usize) -> u8 {
        match self.deferred.get(&entry.fingerprint) {
            Some(behaviour) if self.repeats(behaviour.kind, monitor) => 2,
            Some(_) => 0,
            None if self.dull.contains(&entry.fingerprint) => 3,
            None => 1,
        }
    }
}
