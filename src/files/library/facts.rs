//! What a search needs to know of a pattern, which takes running it. So it is kept on the disk.

use super::Entry;
use crate::files::atomic::{self, FileKind};
use crate::files::disk;
use crate::files::folders::Folders;
use crate::files::formats::gzip;
use crate::world::life::Life;
use crate::world::life::classify::{self, Behaviour, PatternKind, Shift};
use crate::world::life::universe::Universe;
use crate::world::pattern::{Limits, Pattern};
use rustc_hash::{FxHashMap, FxHashSet};
use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Another version may know better.
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Past so many it starts anew, as most are then of patterns that are gone.
const MOST_KEPT: usize = 100_000;
const MOST_BYTES: usize = 64 << 20;
/// So that a first search that is given up has not been in vain.
const LEARNED_A_SAVE: usize = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    pub kind: PatternKind,
    pub period: Option<u64>,
    /// The cells that it moves in a period, the larger number first.
    pub moves: Option<[u64; 2]>,
}

impl Facts {
    pub fn of(pattern: &Pattern) -> Self {
        if Limits::SAVER.check_steppable(pattern).is_err() {
            return Self::default();
        }
        match Universe::of(pattern) {
            Universe::Tiles(life) if !classify::is_too_large_to_look_ahead(&life) => {
                Self::of_life(&life, classify::classify(&life))
            }
            _ => Self::default(),
        }
    }

    /// `behaviour` has not been examined.
    pub fn of_life(life: &Life, mut behaviour: Behaviour) -> Self {
        if behaviour.kind == PatternKind::Puffer {
            behaviour = classify::examine(life, behaviour).without_doubts();
        }
        let sides = |shift: Shift| <[u64; 2]>::from(shift.along_and_across());
        let period = match behaviour.kind {
            PatternKind::StillLife => Some(1),
            _ if behaviour.lifespan.is_some() => None,
            _ => behaviour.period,
        };
        Self { kind: behaviour.kind, period, moves: behaviour.shift.map(sides) }
    }
}

/// By fingerprint.
#[derive(Clone, Debug, Default)]
pub struct KnownFacts {
    facts: FxHashMap<u64, Facts>,
    file: Option<PathBuf>,
}

/// A fingerprint, an index of the kinds, and the rest of the facts.
type Row = (u64, usize, Option<u64>, Option<[u64; 2]>);

impl KnownFacts {
    /// With none if the file is missing or damaged, which its checksum tells.
    pub fn load(folders: Option<&Folders>) -> Self {
        let file = folders.map(|folders| folders.state.join("facts.json.gz"));
        let read = || -> Option<FxHashMap<u64, Facts>> {
            let packed = disk::read(file.as_ref()?, MOST_BYTES).ok()?;
            let json = gzip::unpacked(&packed, Limits::COMMANDS).ok()?;
            let (version, rows): (String, Vec<Row>) = serde_json::from_slice(&json).ok()?;
            let facts = |(fingerprint, kind, period, moves): Row| {
                Some((fingerprint, Facts { kind: PatternKind::NAMED.get(kind)?.1, period, moves }))
            };
            rows.into_iter().filter(|_| version == VERSION).map(facts).collect()
        };
        Self { facts: read().unwrap_or_default(), file }
    }

    pub fn of(&self, entry: &Entry) -> Option<Facts> {
        self.facts.get(&entry.fingerprint).copied()
    }

    pub fn note(&mut self, entry: &Entry, facts: Facts) {
        self.facts.insert(entry.fingerprint, facts);
    }

    /// Runs these patterns on all cores, and keeps their facts. `goes_on` gets the count so far.
    pub fn learn(&mut self, entries: &[&Entry], goes_on: &dyn Fn(usize) -> bool) {
        if self.facts.len() > MOST_KEPT {
            self.facts.clear();
        }
        let mut seen = FxHashSet::default();
        let entries: Vec<&Entry> =
            entries.iter().copied().filter(|entry| seen.insert(entry.fingerprint)).collect();
        let next = AtomicUsize::new(0);
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let (sender, learned) = flume::unbounded::<(&Entry, Facts)>();
        std::thread::scope(|scope| {
            for sender in vec![sender; cores] {
                let entries = &entries;
                let next = &next;
                scope.spawn(move || {
                    while let Some(entry) = entries.get(next.fetch_add(1, Ordering::Relaxed)) {
                        _ = sender.send((entry, Facts::of(&entry.pattern)));
                    }
                });
            }
            for (done, (entry, facts)) in (1..).zip(learned) {
                self.note(entry, facts);
                let is_given_up = !goes_on(done);
                if is_given_up || done % LEARNED_A_SAVE == 0 || done == entries.len() {
                    self.save();
                }
                if is_given_up {
                    next.store(entries.len(), Ordering::Relaxed);
                    break;
                }
            }
        });
    }

    /// They can be learned again, so a failed write is ignored.
    fn save(&self) -> Option<()> {
        let row = |(&fingerprint, facts): (&u64, &Facts)| -> Row {
            (fingerprint, facts.kind as usize, facts.period, facts.moves)
        };
        let json =
            serde_json::to_vec(&(VERSION, Vec::from_iter(self.facts.iter().map(row)))).ok()?;
        let packed = gzip::packed(&json).ok()?;
        atomic::write_with(self.file.as_ref()?, FileKind::Note, |file| file.write_all(&packed)).ok()
    }
}
