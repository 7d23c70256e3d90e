//! What a creature inherits, how that mutates, and the letters that stand for it.

use super::Laws;
use rand::RngExt;
use rand_pcg::Pcg64;
use std::collections::BTreeMap;
use std::fmt;

pub const LETTERS: &[u8; 52] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CreatureKind {
    Plant,
    Herbivore,
    Carnivore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Genotype {
    pub kind: CreatureKind,
    pub speed: u8,
    pub birth_range: u8,
}

impl Genotype {
    pub const EVE: Self = Self { kind: CreatureKind::Plant, speed: 1, birth_range: 2 };

    pub fn life_cost(self, laws: &Laws) -> f64 {
        f64::from(self.speed) / laws.speed_coefficient
            + f64::from(self.birth_range) / laws.range_coefficient
            + 1.0
    }

    /// Differs in one trait. Speed and range change by one, and stay at least 1.
    pub fn mutant(mut self, laws: &Laws, random: &mut Pcg64) -> Self {
        if self.kind != CreatureKind::Carnivore && random.random_bool(laws.kind_change_share) {
            self.kind = if self.kind == CreatureKind::Plant {
                CreatureKind::Herbivore
            } else {
                CreatureKind::Carnivore
            };
        } else {
            let value =
                if random.random_bool(0.5) { &mut self.speed } else { &mut self.birth_range };
            *value = if *value == 1 || (*value < u8::MAX && random.random_bool(0.5)) {
                *value + 1
            } else {
                *value - 1
            };
        }
        self
    }
}

/// A parent and its child, each with its letter as an index of `LETTERS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mutation {
    pub from: (Genotype, u8),
    pub to: (Genotype, u8),
}

impl fmt::Display for Mutation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (old, old_letter) = self.from;
        let (new, new_letter) = self.to;
        let [old_letter, new_letter] =
            [old_letter, new_letter].map(|letter| char::from(LETTERS[usize::from(letter)]));
        write!(out, "{:?} {old_letter} begat {new_letter}, ", old.kind)?;
        match new.kind {
            CreatureKind::Herbivore if old.kind != new.kind => write!(out, "a herbivore"),
            CreatureKind::Carnivore if old.kind != new.kind => write!(out, "a carnivore"),
            _ if new.speed != old.speed => {
                write!(out, "with its speed {} to {}", direction(old.speed, new.speed), new.speed)
            }
            _ => write!(
                out,
                "with its birth range {} to {}",
                direction(old.birth_range, new.birth_range),
                new.birth_range
            ),
        }
    }
}

fn direction(old: u8, new: u8) -> &'static str {
    if new > old { "up" } else { "down" }
}

/// The living species.
#[derive(Clone, Debug)]
pub struct SpeciesCounts {
    /// The letter of each, and how many there are.
    species: BTreeMap<Genotype, (u8, u32)>,
    letter_counts: [u32; LETTERS.len()],
}

impl Default for SpeciesCounts {
    fn default() -> Self {
        Self { species: BTreeMap::new(), letter_counts: [0; LETTERS.len()] }
    }
}

impl SpeciesCounts {
    pub fn count(&self) -> usize {
        self.species.len()
    }

    /// Counts a newborn, and returns its letter: that of its species, or for a new species the
    /// first letter that is free, or else the rarest.
    pub fn add(&mut self, genotype: Genotype) -> u8 {
        let rarest = || {
            (0..)
                .zip(self.letter_counts)
                .min_by_key(|&(_, letter_counts)| letter_counts)
                .map_or(0, |(letter, _)| letter)
        };
        let (letter, count) = self.species.entry(genotype).or_insert_with(|| (rarest(), 0));
        *count += 1;
        self.letter_counts[usize::from(*letter)] += 1;
        *letter
    }

    pub fn remove(&mut self, genotype: Genotype) {
        if let Some((letter, count)) = self.species.get_mut(&genotype) {
            self.letter_counts[usize::from(*letter)] -= 1;
            *count -= 1;
            if *count == 0 {
                self.species.remove(&genotype);
            }
        }
    }
}
