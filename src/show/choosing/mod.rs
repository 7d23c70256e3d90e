//! What plays next. The library is filtered to what may play, that is ranked, and the first is
//! looked at closely. If it then proves unfit, the next is tried.

mod round;
mod selection;
mod variety;

use super::giants::{self, GiantRation};
use super::pattern_source::PatternSource;
use super::scene::{SceneSpec, Subject};
use super::warnings::Warnings;
use super::worlds::WorldSchedule;
use crate::files::folders::Folders;
use crate::files::library::{self, Depth, Entry, KnownFacts, is_lesson};
use crate::files::settings::{Settings, WorldChoice};
use crate::world::life::Life;
use crate::world::life::classify::{
    self, Behaviour, Finding, PatternKind, classify, classify_briefly,
};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use round::{Candidate, Round};
pub use selection::Selection;
use variety::Variety;

/// The first frame should not wait, so this many patterns that are slow to prepare are put off.
const MOST_PUT_OFF: u32 = 3;
/// The search for a wanted kind, in brief classifications: about half a second for each scene.
const SEARCH_BUDGET: u32 = 150;
/// The same for the search for a kind that differs from the last.
const VARIETY_BUDGET: u32 = 40;
/// In brief ones.
const FULL_CLASSIFICATION: u32 = 25;

/// In a library with more patterns of the user's, the lively ones come first in each round.
const LARGE_COLLECTION: usize = 50;

/// What a choice is made under.
pub struct Occasion<'a> {
    pub settings: &'a Settings,
    pub monitor: usize,
    pub saves_power: bool,
    pub is_real_time: bool,
    /// The most effort of reading files, in bytes. The rest waits for an idle time.
    pub reading_budget: u64,
    pub is_wanted: &'a dyn Fn() -> bool,
}

pub struct Choice {
    pub spec: SceneSpec,
    /// The pattern on tiles, if choosing has put it there already.
    pub life: Option<Life>,
}

pub struct Chooser {
    pub source: PatternSource,
    pub round: Round,
    pub warnings: Warnings,
    /// False for a selection that is not the user's.
    pub checks_selection: bool,
    /// For a user who has seen no scene yet.
    pub starts_with_lesson: bool,
    selection: Selection,
    schedule: WorldSchedule,
    variety: Variety,
    ration: GiantRation,
    random: Pcg64,
    /// The first scene has the show's own seed, so that any scene can be replayed as a first one.
    next_seed: u64,
    next_depth: Depth,
}

impl Chooser {
    pub fn new(settings: &Settings, source: PatternSource, seed: u64) -> Self {
        Self {
            source,
            round: Round::default(),
            warnings: Warnings::default(),
            checks_selection: true,
            starts_with_lesson: false,
            selection: Selection::new(settings),
            schedule: WorldSchedule::new(seed, settings),
            variety: Variety::default(),
            ration: GiantRation::default(),
            random: Pcg64::seed_from_u64(seed),
            next_seed: seed,
            next_depth: Depth::Sample(seed),
        }
    }

    pub fn follow_marks(&mut self, settings: &Settings) {
        let known = std::mem::take(&mut self.selection.known);
        self.selection = Selection::new(settings);
        self.selection.known = known;
    }

    /// Takes over what searches have learned, which saves running each pattern to see if it may play.
    pub fn load_facts(&mut self, folders: Option<&Folders>) {
        if self.selection.needs_facts() {
            self.selection.known = KnownFacts::load(folders);
        }
    }

    /// None if it is no longer wanted, or nothing that may play has been found.
    pub fn next(&mut self, occasion: &Occasion<'_>) -> Option<Choice> {
        let settings = occasion.settings;
        let mut seed = self.next_seed;
        while !self.variety.take_seed(seed, occasion.monitor) {
            seed = self.random.next_u32().into();
        }
        self.next_seed = self.random.next_u32().into();
        let mut subject = self.schedule.next(settings);
        if subject.is_none()
            && let Some((subject, life)) = self.next_pattern(occasion)
        {
            return Some(Choice { spec: SceneSpec { subject, seed, place: None }, life });
        }
        // With no pattern to play, the other worlds have all the turns.
        while subject.is_none() && settings.world == WorldChoice::All && (occasion.is_wanted)() {
            subject = self.schedule.next(settings);
        }
        Some(Choice { spec: SceneSpec { subject: subject?, seed, place: None }, life: None })
    }

    /// Counts a chosen scene once it is prepared. False if it has turned out to be a giant out of
    /// its turn, and is put off.
    pub fn accept(&mut self, spec: &SceneSpec, is_giant: bool, occasion: &Occasion<'_>) -> bool {
        if let Subject::Pattern(entry, _) = &spec.subject
            && is_giant
            && !self.source.library.changes.is_taken(&entry.name)
            && !self.may_play_giant(occasion)
            && !self.ration.may_be_giant(entry)
        {
            self.ration.note_giant(entry);
            self.round.put_off();
            return false;
        }
        self.ration.note_scene(is_giant);
        true
    }

    /// Giants are rationed, unless the user has asked for particular patterns.
    fn may_play_giant(&self, occasion: &Occasion<'_>) -> bool {
        let is_asked_for = !occasion.settings.plays_library() || !occasion.settings.only.is_empty();
        is_asked_for || (self.ration.allows_giant() && !occasion.saves_power)
    }

    fn next_pattern(&mut self, occasion: &Occasion<'_>) -> Option<(Subject, Option<Life>)> {
        let monitor = occasion.monitor;
        let mut may_put_off = if self.next_depth == Depth::Whole { 0 } else { MOST_PUT_OFF };
        self.read_library(&mut library::budget_of(occasion.reading_budget));
        let mut searched: u32 = 0;
        while (occasion.is_wanted)() {
            let changed = self.source.take_changed();
            let is_changed = changed.is_some();
            let may_defer = !is_changed && searched < VARIETY_BUDGET;
            let (mut entry, is_last_resort) = match changed {
                Some(changed) if !self.selection.may_play(&changed) => continue,
                Some(changed) => (changed, false),
                None if let Some(lesson) = self.take_lesson(occasion) => (lesson, false),
                None => self.pick(occasion, searched >= SEARCH_BUDGET)?,
            };
            if let Some(rule) = occasion.settings.rule {
                // The source offers only what can play in the rule.
                entry = entry.under_rule(rule, self.source.library.limits).ok()?;
            }
            let deferred = self.variety.take_deferred(&entry);
            let life = if deferred.is_some() { None } else { giants::on_tiles(&entry.pattern) };
            let small = life.as_ref().filter(|life| !classify::is_too_large_to_look_ahead(life));
            let brief = deferred.or_else(|| classify_briefly(small?));
            // The user is waiting to see a changed pattern, unless it is one of a collection.
            let changes = &mut self.source.library.changes;
            if is_slow_to_prepare(brief) && may_put_off > 0 && (!is_changed || changes.are_many()) {
                changes.put_off(&entry.name);
                self.round.put_off();
                may_put_off -= 1;
                continue;
            }
            searched += if brief.is_some() { 1 } else { 1 + FULL_CLASSIFICATION };
            // What is too large to run ahead counts as `other`.
            let behaviour = brief.or_else(|| small.map(classify)).unwrap_or_default();
            if deferred.is_none() {
                self.selection.note_behaviour(&entry, behaviour, small);
            }
            if !is_last_resort && !self.selection.may_play(&entry) {
                continue;
            }
            if !is_changed
                && searched < SEARCH_BUDGET
                && self.is_for_later(&entry, behaviour, small)
                && self.variety.note_dull(&entry)
            {
                self.round.put_off();
                continue;
            }
            if may_defer
                && !is_lesson(&entry)
                && deferred.is_none()
                && self.variety.repeats(behaviour.kind, monitor)
            {
                self.variety.defer(&entry, behaviour);
                self.round.put_off();
                continue;
            }
            self.variety.note_kind(behaviour.kind, monitor);
            return Some((Subject::Pattern(entry.into(), behaviour), life));
        }
        None
    }

    fn take_lesson(&mut self, occasion: &Occasion<'_>) -> Option<Entry> {
        let is_due = std::mem::take(&mut self.starts_with_lesson)
            && occasion.settings.plays_built_in_patterns();
        let mut entries = self.source.entries().iter().filter(|_| is_due);
        entries.find(|entry| is_lesson(entry) && self.selection.may_play(entry)).cloned()
    }

    /// Whether it is a still life or a synthesis in a large collection, and no favourite.
    fn is_for_later(&self, entry: &Entry, behaviour: Behaviour, life: Option<&Life>) -> bool {
        let library = &self.source.library;
        let own = library.entries().iter().filter(|entry| entry.file.is_some());
        let is_large = !library.is_read_whole() || own.count() > LARGE_COLLECTION;
        is_large
            && entry.file.is_some()
            && self.selection.turns(entry) == 1
            && is_dull(entry, behaviour, life)
    }

    /// The next of the round, and whether it was picked although nothing may play.
    fn pick(&mut self, occasion: &Occasion<'_>, is_hurried: bool) -> Option<(Entry, bool)> {
        if !self.selection.allows_any(self.source.entries()) {
            self.read_library(&mut |_| true);
        }
        let is_last_resort = !self.selection.allows_any(self.source.entries());
        let (indices, is_narrowed) = self.filter(occasion, is_last_resort, is_hurried)?;
        let entries = self.source.entries();
        let ranked = indices.iter().map(|&index| Candidate {
            name: &entries[index].name,
            rank: self.variety.rank(&entries[index], occasion.monitor),
            turns: self.selection.turns(&entries[index]),
        });
        let ranked: Vec<Candidate<'_>> = ranked.collect();
        // All of a sample may have played while most of the library has not.
        let may_end_round = self.source.library.is_read_whole() && !is_narrowed;
        let first = self.round.pick(&ranked, occasion.monitor, may_end_round, &mut self.random);
        Some((entries[indices[first]].clone(), is_last_resort))
    }

    /// The entries that may play now. In a hurry it is only those whose kind is known or quick to
    /// find, and it says so. If there are none, a show in real time gives up for now, so that a long
    /// search does not keep a core busy.
    fn filter(
        &self,
        occasion: &Occasion<'_>,
        is_last_resort: bool,
        is_hurried: bool,
    ) -> Option<(Vec<usize>, bool)> {
        let entries = self.source.entries();
        let mut indices: Vec<usize> = (0..entries.len()).collect();
        indices.retain(|&index| self.selection.is_available(&entries[index]));
        indices.retain(|&index| is_last_resort || self.selection.may_play(&entries[index]));
        let is_ordinary = |index: &usize| !self.ration.may_be_giant(&entries[*index]);
        if !self.may_play_giant(occasion) && indices.iter().any(is_ordinary) {
            indices.retain(is_ordinary);
        }
        let is_quick = |index: &usize| self.selection.is_quick_to_judge(&entries[*index]);
        let is_narrowed = is_hurried && indices.iter().any(is_quick);
        if is_narrowed {
            indices.retain(is_quick);
        } else if indices.is_empty() || (is_hurried && occasion.is_real_time) {
            return None;
        }
        Some((indices, is_narrowed))
    }

    pub fn is_library_read(&self) -> bool {
        self.next_depth == Depth::Whole && self.source.library.is_read_whole()
    }

    /// The first time a sample, and after that all that `may_read` allows.
    pub fn read_library(&mut self, may_read: &mut dyn FnMut(u64) -> bool) {
        self.source.refresh(self.next_depth, may_read);
        self.next_depth = Depth::Whole;
        self.selection.follow_names(|word| self.source.library.listed_as(word).is_some());
        let mut problems = self.source.problems();
        if self.source.library.is_read_whole() && self.checks_selection {
            problems.extend(self.selection.problems(self.source.entries()));
        }
        self.warnings.follow_library(problems);
    }
}

/// What never settles is run far ahead to learn how it grows.
fn is_slow_to_prepare(brief: Option<Behaviour>) -> bool {
    brief.is_none_or(|brief| brief.kind == PatternKind::Other && brief.lifespan.is_none())
}

fn is_dull(entry: &Entry, behaviour: Behaviour, life: Option<&Life>) -> bool {
    const GLIDER_CELLS: u64 = 5;
    let title = entry.pattern.title.as_ref().unwrap_or(&entry.name);
    let is_synthesis = |life: &Life| {
        let may_be = behaviour.lifespan.is_some() && life.population().is_multiple_of(GLIDER_CELLS);
        may_be
            && matches!(classify::examine(life, behaviour).finding, Some(Finding::Synthesis { .. }))
    };
    behaviour.kind == PatternKind::StillLife
        || title.to_lowercase().contains("synth")
        || life.is_some_and(is_synthesis)
}
