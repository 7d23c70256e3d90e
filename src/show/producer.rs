//! The producer picks what plays next and prepares it. All monitors share one.

use super::acts::{self, Setting};
use super::director;
use super::history::{History, Record};
use super::playlist::Playlist;
use super::repertoire::Repertoire;
use super::rota::Rota;
use super::scene::{Cue, Order, Scene, Subject};
use super::selection::Selection;
use crate::library::{Depth, Entry};
use crate::paint::{Line, Weight};
use crate::pattern::Limits;
use crate::problem::Problem;
use crate::settings::{Settings, World};
use crate::world::life::study::{Behaviour, study, study_briefly};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rustc_hash::FxHashSet;
use std::path::PathBuf;

/// At one time. A collection of thousands may have hundreds of faults.
const MOST_WARNINGS: usize = 20;

const MOST_DEFERRALS: u32 = 3;
/// The search for a wanted kind in one scene's time, in brief studies. A full one counts as 25.
const SEARCH_BUDGET: u32 = 150;
const FULL_STUDY: u32 = 25;

/// What stands in for a scene that is late: each is ready within a few milliseconds.
const STAND_INS: [&str; 5] =
    ["Pulsar", "Pentadecathlon", "Gosper Glider Gun", "Tumbler", "Lightweight Spaceship"];

pub struct Producer {
    settings: Settings,
    repertoire: Repertoire,
    selection: Selection,
    rota: Rota,
    playlist: Playlist,
    /// The file, and the calendar's clock for its records.
    history: Option<(PathBuf, fn() -> i64)>,
    /// Asked for each scene. On a battery it has half the frames, at the same pace.
    pub is_on_battery: fn() -> bool,
    /// The most effort of reading files for one scene, in bytes. The rest waits for an idle time.
    pub reading_budget: u64,
    is_for_stand_ins: bool,
    random: Pcg64,
    /// The first scene has the show's own seed, so that any scene can be replayed as a first one.
    next_seed: u64,
    depth: Depth,
    warn: fn(&Problem),
    warned_of: FxHashSet<Problem>,
    /// A problem that no scene has mentioned yet.
    news: Option<Problem>,
}

impl Producer {
    pub fn new(settings: Settings, repertoire: Repertoire, seed: u64, warn: fn(&Problem)) -> Self {
        Self {
            selection: Selection::new(&settings),
            rota: Rota::new(seed, &settings, repertoire.limits),
            settings,
            repertoire,
            playlist: Playlist::default(),
            history: None,
            is_on_battery: || false,
            reading_budget: u64::MAX,
            is_for_stand_ins: false,
            random: Pcg64::seed_from_u64(seed),
            next_seed: seed,
            depth: Depth::Glance(seed),
            warn,
            warned_of: FxHashSet::default(),
            news: None,
        }
    }

    /// One that reads no file, and keeps the look and the pace of `settings`.
    pub fn of_stand_ins(settings: &Settings, seed: u64) -> Self {
        let mut settings = Settings {
            world: World::Life,
            pattern: None,
            patterns: Vec::new(),
            builtin: true,
            only: STAND_INS.map(str::to_owned).into(),
            ..settings.clone()
        };
        let repertoire = Repertoire::or_library(&mut settings, None, Limits::SAVER, |_| {});
        Self { is_for_stand_ins: true, ..Self::new(settings, repertoire, seed, |_| {}) }
    }

    /// Carries on from the history in this file and adds to it, unless the settings fix the seed.
    pub fn remembering(mut self, history: Option<PathBuf>, now: fn() -> i64) -> Self {
        self.history = history.filter(|_| self.settings.seed.is_none()).map(|path| (path, now));
        if let Some(mut history) = self
            .history
            .as_ref()
            .filter(|_| self.plays_library())
            .and_then(|(path, _)| History::load(path).ok())
        {
            history.scenes.pop().inspect(|last| self.playlist.note_showing(&last.name, 0));
            self.playlist.played = history.round;
        }
        self
    }

    pub fn is_library_read(&self) -> bool {
        self.depth == Depth::Whole && self.repertoire.is_read_whole()
    }

    /// A run of other files or of one pattern is no part of the library's round.
    fn plays_library(&self) -> bool {
        self.settings.pattern.is_none() && self.settings.patterns.is_empty()
    }

    /// A scene has come on the screen. A home that cannot be written only costs the memory of it.
    pub fn remember(&mut self, record: Record) {
        let (plays_library, playlist) = (self.plays_library(), &mut self.playlist);
        let Some((path, now)) = &self.history else { return };
        _ = History::add(path, Record { time: now(), ..record }, |round| {
            if plays_library {
                playlist.share_round(round);
            }
        });
    }

    /// None if the order was cancelled on the way.
    pub fn scene(&mut self, order: Order, is_wanted: &dyn Fn() -> bool) -> Option<Scene> {
        let cue = order.cue.or_else(|| self.next_cue(order.monitor, is_wanted))?;
        if !is_wanted() {
            return None;
        }
        let theme = order.theme.unwrap_or_else(|| self.settings.theme_for(cue.seed));
        let act = acts::act(
            &cue,
            Setting { screen: order.screen, theme: theme.clone(), settings: &self.settings },
        );
        self.playlist.note_showing(&act.name, order.monitor);
        let words = ["lifescreen", "run"]
            .map(str::to_owned)
            .into_iter()
            .chain(act.flags.clone())
            .chain(self.settings.replay_flags(cue.seed, &theme));
        Some(Scene {
            is_stand_in: self.is_for_stand_ins,
            record: Record { time: 0, name: act.name.clone(), replay: shell_words::join(words) },
            act,
            cue,
            screen: order.screen,
            frames_a_second: self.settings.frames_a_second()
                / if (self.is_on_battery)() { 2.0 } else { 1.0 },
            notice: self.notice().filter(|_| self.settings.caption),
            themes: self.settings.themes.clone(),
        })
    }

    fn next_cue(&mut self, monitor: usize, is_wanted: &dyn Fn() -> bool) -> Option<Cue> {
        let seed = std::mem::replace(&mut self.next_seed, self.random.next_u32().into());
        let Some((subject, reading)) = self.rota.next(&self.settings) else {
            return Some(Cue { subject: self.next_pattern(monitor, is_wanted)?, seed });
        };
        self.news = reading.inspect_err(self.warn).err().or(self.news.take());
        Some(Cue { subject, seed })
    }

    fn next_pattern(&mut self, monitor: usize, is_wanted: &dyn Fn() -> bool) -> Option<Subject> {
        // The first frame should not wait for a long study, so such a pattern gets a later turn.
        let mut deferrals = if self.depth == Depth::Whole { 0 } else { MOST_DEFERRALS };
        let mut room = self.reading_budget;
        self.read_library(&mut |effort| room.checked_sub(effort).map(|rest| room = rest).is_some());
        let mut searched: u32 = 0;
        while is_wanted() {
            let (entry, is_last_resort) = match self.repertoire.take_fresh() {
                Some(fresh) => (fresh, false),
                None => self.draw(monitor, searched >= SEARCH_BUDGET),
            };
            let life = entry.life();
            let is_large = director::is_too_large_to_rehearse(&life);
            let behaviour = match if is_large { None } else { study_briefly(&life) } {
                Some(behaviour) => behaviour,
                None if deferrals > 0 => {
                    self.playlist.played.remove(&entry.name);
                    deferrals -= 1;
                    continue;
                }
                None => {
                    searched += FULL_STUDY;
                    if is_large { Behaviour::default() } else { study(&life) }
                }
            };
            searched += 1;
            self.selection.note_kind(&entry, behaviour.kind);
            if is_last_resort || self.selection.may_play(&entry) {
                return Some(Subject::Life(entry, behaviour));
            }
        }
        None
    }

    /// The next of the round, and whether it was drawn although nothing may play. In a hurry it
    /// is one whose kind is known or quick to find, if there is any.
    fn draw(&mut self, monitor: usize, is_hurried: bool) -> (Entry, bool) {
        let is_last_resort = |this: &Self| {
            !this.repertoire.entries().iter().any(|entry| this.selection.may_play(entry))
        };
        if is_last_resort(self) {
            self.read_library(&mut |_| true);
        }
        let is_last_resort = is_last_resort(self);
        let entries = self.repertoire.entries().iter();
        let mut candidates: Vec<&Entry> =
            entries.filter(|entry| is_last_resort || self.selection.may_play(entry)).collect();
        let is_quick = |entry: &&Entry| self.selection.is_quick_to_judge(entry);
        let is_narrowed = is_hurried && candidates.iter().any(is_quick);
        if is_narrowed {
            candidates.retain(is_quick);
        }
        let names: Vec<&str> = candidates.iter().map(|entry| entry.name.as_str()).collect();
        // All of a glance may have played while most of the library has not.
        let may_end_round = self.repertoire.is_read_whole() && !is_narrowed;
        (
            candidates
                [self.playlist.draw(&names, monitor, may_end_round, &mut self.random).unwrap_or(0)]
            .clone(),
            is_last_resort,
        )
    }

    /// A saver has no terminal, so faults go on the screen: those of a downloaded file once, and
    /// those of a file that is edited by hand with every scene, until they are mended.
    fn notice(&mut self) -> Option<Line> {
        let lasting = self.repertoire.hand_edited_problem().or(self.settings.fault.as_ref());
        let problem = self.news.take().or(lasting.cloned())?;
        Some(Line { text: problem.to_string(), weight: Weight::Regular, em: 19.0, strength: 0.55 })
    }

    /// The first time a glance, and after that all that `may_read` allows.
    pub fn read_library(&mut self, may_read: &mut dyn FnMut(u64) -> bool) {
        self.repertoire.refresh(std::mem::replace(&mut self.depth, Depth::Whole), may_read);
        let mut problems = self.repertoire.problems();
        if self.repertoire.is_read_whole() && !self.is_for_stand_ins {
            problems.extend(self.selection.problems(self.repertoire.entries()));
        }
        let new = || problems.iter().filter(|problem| !self.warned_of.contains(problem));
        new().take(MOST_WARNINGS).for_each(self.warn);
        self.news =
            new().next().cloned().or(self.news.take().filter(|news| problems.contains(news)));
        self.warned_of = problems.into_iter().collect();
    }
}
