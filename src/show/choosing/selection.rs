//! `only`, `skip` and `favourites`: which patterns play and how often, by name, by apgcode or by kind.

use crate::base::problem::{Problem, nearest, quoted};
use crate::files::formats::apgcode;
use crate::files::library::{Entry, is_lesson, needs_asking_for};
use crate::files::settings::Settings;
use crate::world::life::Life;
use crate::world::life::classify::{PatternKind, fingerprints};
use crate::world::rule::Rule;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// Finding the nearest name takes a pass over the library.
const MOST_UNKNOWN_WORDS: usize = 20;

/// How often a favourite plays in a round.
const FAVOURITES_TURNS: usize = 3;

/// One of the lists, in lower case.
#[derive(Default)]
struct Words {
    all: BTreeSet<String>,
    kinds: Vec<PatternKind>,
    /// The fingerprints of its apgcodes, in every phase and orientation.
    forms: FxHashSet<u64>,
}

impl Words {
    fn of(list: &[String]) -> Self {
        let all: BTreeSet<String> = list.iter().map(|word| word.trim().to_lowercase()).collect();
        let kinds = all.iter().filter_map(|word| PatternKind::named(word)).collect();
        Self { all, kinds, forms: FxHashSet::default() }
    }

    fn with_forms(list: &[String]) -> Self {
        let forms = list.iter().filter_map(|word| forms_of(word)).flatten().collect();
        Self { forms, ..Self::of(list) }
    }

    fn has(&self, entry: &Entry, kind: Option<PatternKind>) -> bool {
        !self.all.is_empty()
            && (self.all.contains(&entry.name.to_lowercase())
                || self.forms.contains(&entry.fingerprint)
                || kind.is_some_and(|kind| self.kinds.contains(&kind)))
    }
}

fn forms_of(code: &str) -> Option<FxHashSet<u64>> {
    Some(fingerprints(
        &Life::of(&apgcode::named(code, Rule::CONWAY)?.ok()?),
        apgcode::period_of(code)?,
    ))
}

#[derive(Default)]
pub struct Selection {
    is_of_one_pattern: bool,
    leaves_out_lesson: bool,
    only: Words,
    skip: Words,
    favourites: Words,
    /// By fingerprint. A kind is found only when its pattern's turn comes, as that takes work.
    kinds: FxHashMap<u64, PatternKind>,
}

impl Selection {
    /// A pattern that is asked for by name plays regardless.
    pub fn new(settings: &Settings) -> Self {
        if settings.pattern.is_some() {
            return Self { is_of_one_pattern: true, ..Self::default() };
        }
        Self {
            is_of_one_pattern: false,
            leaves_out_lesson: !settings.suit_the_lesson(),
            only: Words::of(&settings.only),
            skip: Words::with_forms(&settings.skip),
            favourites: Words::with_forms(&settings.favourites),
            kinds: FxHashMap::default(),
        }
    }

    fn allows_all(&self) -> bool {
        self.only.all.is_empty() && self.skip.all.is_empty()
    }

    pub fn note_kind(&mut self, entry: &Entry, kind: PatternKind) {
        if !self.allows_all() || !self.favourites.kinds.is_empty() {
            self.kinds.insert(entry.fingerprint, kind);
        }
    }

    /// How often it plays in a round.
    pub fn turns(&self, entry: &Entry) -> usize {
        let kind = self.kinds.get(&entry.fingerprint).copied();
        if self.favourites.has(entry, kind) { FAVOURITES_TURNS } else { 1 }
    }

    /// Whether `may_play` is final, or else quick to make so.
    pub fn is_quick_to_judge(&self, entry: &Entry) -> bool {
        entry.file.is_none() || self.kinds.contains_key(&entry.fingerprint)
    }

    /// True also where that depends on a kind that is not yet known.
    pub fn may_play(&self, entry: &Entry) -> bool {
        if !self.is_available(entry) {
            return false;
        }
        if self.allows_all() {
            return true;
        }
        let name = entry.name.to_lowercase();
        let kind = self.kinds.get(&entry.fingerprint).copied();
        let may_be_wanted_kind =
            self.only.kinds.iter().any(|&wanted| kind.is_none_or(|kind| kind == wanted));
        let is_wanted =
            self.only.all.is_empty() || self.only.all.contains(&name) || may_be_wanted_kind;
        is_wanted && !self.skip.has(entry, kind)
    }

    /// False for a pattern that must be asked for by name, and was not.
    pub fn is_available(&self, entry: &Entry) -> bool {
        !(needs_asking_for(entry) || (self.leaves_out_lesson && is_lesson(entry)))
            || self.is_of_one_pattern
            || self.only.has(entry, None)
            || self.favourites.has(entry, None)
    }

    pub fn allows_any(&self, entries: &[Entry]) -> bool {
        entries.iter().any(|entry| self.may_play(entry))
    }

    /// A problem for each word that is neither a name nor a kind.
    pub fn problems(&self, entries: &[Entry]) -> Vec<Problem> {
        if self.allows_all() && self.favourites.all.is_empty() {
            return Vec::new();
        }
        let names = entries.iter().map(|entry| entry.name.as_str());
        let known: FxHashSet<String> = names.clone().map(str::to_lowercase).collect();
        let words = self.only.all.iter().chain(&self.skip.all).chain(&self.favourites.all);
        let unknown = words.filter(|word| {
            PatternKind::named(word).is_none()
                && !known.contains(*word)
                && !matches!(apgcode::named(word, Rule::CONWAY), Some(Ok(_)))
        });
        let mut problems: Vec<Problem> = Vec::new();
        for word in unknown.take(MOST_UNKNOWN_WORDS) {
            let choices = names.clone().chain(PatternKind::NAMED.map(|(name, _)| name));
            let near = quoted(&nearest(word, choices, 1).concat());
            let lists =
                if self.favourites.all.contains(word) { "favourites" } else { "only or skip" };
            let fault = format!("{} in {lists} is no pattern and no kind", quoted(word));
            problems.push(Problem::new(format!("{fault}; the nearest is {near}")));
        }
        if !entries.is_empty() && !self.allows_any(entries) {
            problems.push(Problem::new("only and skip leave no pattern, so all of them play"));
        }
        problems
    }
}
