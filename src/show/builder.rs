//! Preparing what the chooser picks, and remembering it for the next run.

use super::choosing::{Choice, Chooser, Occasion};
use super::history::{History, Record, SeenFile};
use super::pattern_source::PatternSource;
use super::scene::{Scene, SceneRequest};
use super::worlds::SceneContext;
use crate::base::problem::Problem;
use crate::files::folders::Folders;
use crate::files::library::Changes;
use crate::files::settings::{Battery, Mark, Settings, WorldChoice};
use crate::world::pattern::Limits;
use std::path::PathBuf;

/// What stands in for a scene that is late: each is ready within a few milliseconds.
const STAND_INS: [&str; 5] =
    ["Pulsar", "Pentadecathlon", "Gosper Glider Gun", "Tumbler", "Lightweight Spaceship"];

/// What the system asks of all programs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    /// On a battery, or in a mode for that.
    pub saves_power: bool,
    pub reduces_motion: bool,
}

pub struct SceneBuilder {
    pub settings: Settings,
    /// Asked for each scene.
    pub conditions: fn() -> Conditions,
    /// Whether it plays beside other work, and so always saves power.
    pub is_background: bool,
    /// The most effort of reading files for one scene, in bytes. The rest waits for an idle time.
    pub reading_budget: u64,
    /// Whether scenes must keep up with a clock.
    pub is_real_time: bool,
    pub chooser: Chooser,
    /// The file, and the calendar's clock for its records.
    history: Option<(PathBuf, fn() -> i64)>,
    seen_file: Option<SeenFile>,
    is_for_stand_ins: bool,
    /// For a playlist: what its scenes are read with, their count so far, and its first fault.
    pub(super) folders: Option<Folders>,
    pub(super) limits: Limits,
    pub(super) seed: u64,
    pub(super) playlist_scenes: u64,
    pub(super) playlist_fault: Option<Problem>,
}

impl SceneBuilder {
    pub fn new(settings: Settings, source: PatternSource, seed: u64) -> Self {
        Self {
            limits: source.library.limits,
            chooser: Chooser::new(&settings, source, seed),
            settings,
            folders: None,
            seed,
            playlist_scenes: 0,
            playlist_fault: None,
            conditions: Conditions::default,
            is_background: false,
            reading_budget: u64::MAX,
            is_real_time: false,
            history: None,
            seen_file: None,
            is_for_stand_ins: false,
        }
    }

    /// If the settings name a pattern that cannot be had, it warns and plays the library.
    pub fn open(settings: Settings, folders: Option<&Folders>, limits: Limits, seed: u64) -> Self {
        match PatternSource::new(&settings, folders, limits) {
            Ok(source) => Self { folders: folders.cloned(), ..Self::new(settings, source, seed) },
            Err(problem) => {
                problem.warn();
                Self::open(Settings { pattern: None, ..settings }, folders, limits, seed)
            }
        }
    }

    /// One that reads no file, and keeps the look and the pace of `settings`.
    pub fn of_stand_ins(settings: Settings, seed: u64) -> Self {
        let settings = Settings {
            world: WorldChoice::Life,
            playlist: None,
            texts: Vec::new(),
            pattern: None,
            patterns: Vec::new(),
            rule: None,
            builtin: true,
            only: STAND_INS.map(str::to_owned).into(),
            ..settings
        };
        let mut builder = Self::open(settings, None, Limits::SAVER, seed);
        builder.is_for_stand_ins = true;
        builder.chooser.checks_selection = false;
        builder
    }

    /// Carries on from the history in this file, and adds to it.
    pub fn keep_history(&mut self, path: PathBuf, now: fn() -> i64) {
        if self.settings.plays_library()
            && let Ok(history) = History::load(&path)
        {
            if let Some(last) = history.scenes.last() {
                self.chooser.round.note_showing(&last.name, 0);
            }
            self.chooser.starts_with_lesson = history.scenes.is_empty();
            self.chooser.round.played = history.round;
        }
        if self.settings.pattern.is_none() {
            let seen_file = SeenFile::beside(&path, self.settings.plays_library());
            self.chooser.source.library.changes = Changes::since(seen_file.load());
            self.seen_file = Some(seen_file);
        }
        // They hold for each pattern in its own rule.
        if self.settings.rule.is_none() {
            self.chooser.load_facts(self.folders.as_ref());
        }
        self.history = Some((path, now));
    }

    /// The history is optional, so a failed write is ignored.
    pub fn add_to_history(&mut self, record: Record) {
        self.chooser.source.library.changes.note_playing(&record.name);
        self.store_seen();
        let Some((path, now)) = &self.history else { return };
        _ = History::add(path, Record { time: now(), ..record }, |played| {
            if self.settings.plays_library() {
                self.chooser.round.share_round(played);
            }
        });
    }

    /// A failed write is ignored, as that of the history is.
    pub fn store_seen(&mut self) {
        if let Some(file) = &self.seen_file
            && let Some(seen) = self.chooser.source.library.changes.take_unsaved()
        {
            _ = file.store(&seen);
        }
    }

    pub fn set_mark(&mut self, name: &str, mark: Mark) {
        self.settings.set_mark(name, mark);
        self.chooser.follow_marks(&self.settings);
    }

    /// None if the request was cancelled on the way, or nothing that may play has been found.
    pub fn build(&mut self, request: SceneRequest, is_wanted: &dyn Fn() -> bool) -> Option<Scene> {
        if let Some(scene) = self.build_from_playlist(&request, is_wanted) {
            return Some(scene);
        }
        let follows_power = self.settings.battery != Battery::Play;
        // A run with a fixed seed must not depend on the machine.
        let follows_motion = self.settings.follows_system_motion && self.settings.seed.is_none();
        let conditions = if follows_power || follows_motion {
            (self.conditions)()
        } else {
            Conditions::default()
        };
        let is_short_of_power = follows_power && conditions.saves_power;
        let wants_less_motion = follows_motion && conditions.reduces_motion;
        let mut settings = self.settings.clone();
        settings.reduce_motion |= wants_less_motion;
        // The wallpaper is calm and sparing anyway, so it can only get slower.
        if self.is_background && (is_short_of_power || wants_less_motion) {
            settings.speed /= 2.0;
        }
        let occasion = Occasion {
            settings: &settings,
            monitor: request.monitor,
            saves_power: self.is_background || is_short_of_power,
            is_real_time: self.is_real_time,
            reading_budget: self.reading_budget,
            is_wanted,
        };
        let mut scene = loop {
            let choice = match request.spec.clone() {
                Some(spec) => Choice { spec, life: None },
                None => self.chooser.next(&occasion)?,
            };
            if !is_wanted() {
                return None;
            }
            let scene = self.prepare(choice, &request, &settings);
            if request.spec.is_some() || self.chooser.accept(&scene.spec, scene.is_giant, &occasion)
            {
                break scene;
            }
        };
        if occasion.saves_power {
            scene.saves_power = true;
            scene.frames_a_second /= 2.0;
            scene.ticks_a_second /= 2.0;
        }
        let Chooser { source, warnings, round, .. } = &mut self.chooser;
        let lasting = source
            .library
            .root_problems()
            .next()
            .or(self.settings.fault.as_ref())
            .or(self.playlist_fault.as_ref());
        scene.warning =
            warnings.for_scene(scene.warning, lasting).filter(|_| self.settings.caption);
        round.note_showing(&scene.name, request.monitor);
        Some(scene)
    }

    fn prepare(
        &self,
        Choice { spec, life }: Choice,
        request: &SceneRequest,
        settings: &Settings,
    ) -> Scene {
        let library = &self.chooser.source.library;
        let theme = request.theme.clone().unwrap_or_else(|| settings.theme_for(spec.seed));
        let replay_flags = settings.replay_flags(spec.seed, &theme);
        let context = SceneContext {
            spec,
            screen: request.screen,
            theme,
            settings,
            limits: library.limits,
            is_real_time: self.is_real_time,
        };
        let mut scene = context.prepare(life);
        scene.flags.extend(replay_flags);
        // A value that the user has set keeps its meaning.
        if settings.rate.is_none() {
            scene.speed = settings.speed;
        }
        if settings.seconds.is_none() {
            scene.length = scene.length.div_f64(scene.speed);
        }
        scene.is_changed = library.changes.is_taken(&scene.name);
        scene.is_stand_in = self.is_for_stand_ins;
        scene
    }
}
