//! `only`, `skip` and `favourites`: which patterns play and how often, by name, by apgcode or by query.

use crate::base::problem::{Problem, nearest, quoted};
use crate::files::formats::apgcode;
use crate::files::library::{Entry, Facts, KnownFacts, Query, is_lesson, needs_asking_for};
use crate::files::settings::Settings;
use crate::world::life::Life;
use crate::world::life::classify::{Behaviour, PatternKind, fingerprints};
use crate::world::rule::Rule;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// Finding the nearest name takes a pass over the library.
const MOST_UNKNOWN_WORDS: usize = 20;

/// How often a favourite plays in a round.
const FAVOURITES_TURNS: usize = 3;

/// One of the lists, in lower case.
#[derive(Default)]
struct Words {
    all: BTreeSet<String>,
    /// Each with its text.
    queries: Vec<(String, Query)>,
    /// The fingerprints of its apgcodes, in every phase and orientation.
    forms: FxHashSet<u64>,
}

impl Words {
    fn of(list: &[String]) -> Self {
        let all: BTreeSet<String> = list.iter().map(|word| word.trim().to_lowercase()).collect();
        let query = |word: &String| {
            Some((word.trim().to_lowercase(), word.parse().ok().filter(Query::is_only_terms)?))
        };
        Self { all, queries: list.iter().filter_map(query).collect(), forms: FxHashSet::default() }
    }

    fn with_forms(list: &[String]) -> Self {
        let forms = list.iter().filter_map(|word| forms_of(word)).flatten().collect();
        Self { forms, ..Self::of(list) }
    }

    fn names(&self, entry: &Entry) -> bool {
        !self.all.is_empty()
            && (self.all.contains(&entry.name.to_lowercase())
                || self.forms.contains(&entry.fingerprint))
    }

    /// None if that depends on facts which are not known.
    fn has(&self, entry: &Entry, facts: Option<Facts>) -> Option<bool> {
        let mut answers = self.queries.iter().map(|(_, query)| query.terms_hold(entry, facts));
        if self.names(entry) || answers.clone().any(|answer| answer == Some(true)) {
            return Some(true);
        }
        answers.all(|answer| answer.is_some()).then_some(false)
    }
}

fn forms_of(code: &str) -> Option<FxHashSet<u64>> {
    let pattern = apgcode::named(code, Rule::CONWAY)?.ok()?;
    Some(fingerprints(&Life::of(&pattern), apgcode::period_of(code)?))
}

#[derive(Default)]
pub struct Selection {
    is_of_one_pattern: bool,
    leaves_out_lesson: bool,
    only: Words,
    skip: Words,
    favourites: Words,
    /// Finding them takes work, so any that are missing wait until their pattern's turn comes.
    pub known: KnownFacts,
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
            known: KnownFacts::default(),
        }
    }

    fn allows_all(&self) -> bool {
        self.only.all.is_empty() && self.skip.all.is_empty()
    }

    pub fn needs_facts(&self) -> bool {
        let lists = [&self.only, &self.skip, &self.favourites];
        lists.iter().flat_map(|list| &list.queries).any(|(_, query)| query.needs_facts())
    }

    /// `life` is None for a pattern that is too large to run.
    pub fn note_behaviour(&mut self, entry: &Entry, behaviour: Behaviour, life: Option<&Life>) {
        if self.needs_facts() {
            self.known
                .note(entry, life.map_or(Facts::default(), |life| Facts::of_life(life, behaviour)));
        }
    }

    /// A word that is a pattern's name is no query.
    pub fn follow_names(&mut self, is_name: impl Fn(&str) -> bool) {
        for list in [&mut self.only, &mut self.skip, &mut self.favourites] {
            list.queries.retain(|(text, _)| !is_name(text));
        }
    }

    /// How often it plays in a round.
    pub fn turns(&self, entry: &Entry) -> usize {
        let is_favourite = self.favourites.has(entry, self.known.of(entry)) == Some(true);
        if is_favourite { FAVOURITES_TURNS } else { 1 }
    }

    /// Whether `may_play` is final, or else quick to make so.
    pub fn is_quick_to_judge(&self, entry: &Entry) -> bool {
        entry.file.is_none() || !self.needs_facts() || self.known.of(entry).is_some()
    }

    /// True also where that depends on facts that are not yet known.
    pub fn may_play(&self, entry: &Entry) -> bool {
        if !self.is_available(entry) {
            return false;
        }
        if self.allows_all() {
            return true;
        }
        let facts = self.known.of(entry);
        let is_wanted = self.only.all.is_empty() || self.only.has(entry, facts) != Some(false);
        is_wanted && self.skip.has(entry, facts) != Some(true)
    }

    /// False for a pattern that must be asked for by name, and was not.
    pub fn is_available(&self, entry: &Entry) -> bool {
        !(needs_asking_for(entry) || (self.leaves_out_lesson && is_lesson(entry)))
            || self.is_of_one_pattern
            || self.only.names(entry)
            || self.favourites.names(entry)
    }

    pub fn allows_any(&self, entries: &[Entry]) -> bool {
        entries.iter().any(|entry| self.may_play(entry))
    }

    /// A problem for each word that is neither a name nor a query.
    pub fn problems(&self, entries: &[Entry]) -> Vec<Problem> {
        if self.allows_all() && self.favourites.all.is_empty() {
            return Vec::new();
        }
        let names = entries.iter().map(|entry| entry.name.as_str());
        let known: FxHashSet<String> = names.clone().map(str::to_lowercase).collect();
        let words = self.only.all.iter().chain(&self.skip.all).chain(&self.favourites.all);
        let unknown = words.filter(|word| {
            !word.parse().is_ok_and(|query| Query::is_only_terms(&query))
                && !known.contains(*word)
                && !matches!(apgcode::named(word, Rule::CONWAY), Some(Ok(_)))
        });
        let mut problems: Vec<Problem> = Vec::new();
        for word in unknown.take(MOST_UNKNOWN_WORDS) {
            let choices = names.clone().chain(PatternKind::NAMED.map(|(name, _)| name));
            let near = quoted(&nearest(word, choices, 1).concat());
            let lists =
                if self.favourites.all.contains(word) { "favourites" } else { "only or skip" };
            problems.push(Problem::new(match word.parse::<Query>() {
                Ok(_) => format!(
                    "{} in {lists} is no pattern and no query; the nearest is {near}",
                    quoted(word)
                ),
                Err(fault) => format!("in {lists}, {fault}"),
            }));
        }
        if !entries.is_empty() && !self.allows_any(entries) {
            problems.push(Problem::new("only and skip leave no pattern, so all of them play"));
        }
        problems
    }
}
