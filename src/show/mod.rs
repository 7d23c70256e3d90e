//! The show: scene after scene on one screen.
//!
//! Its host calls `advance` with its pixels and the time. The show paints what changed and answers
//! with when to call next. It owns no loop, window or clock, so the same code runs under every host.

mod builder;
mod camera_path;
mod caption;
mod choosing;
mod clock;
mod director;
mod finale;
mod flash_guard;
mod giants;
mod glow_timer;
mod history;
mod pace;
mod pattern_source;
mod period_loop;
mod playback;
mod playlist_player;
mod portrait;
mod queue;
mod scene;
mod soup_styles;
mod step_timer;
#[cfg(test)]
pub mod tests;
mod time_of_day;
mod warnings;
mod worker;
mod worlds;

use crate::base::time::earliest;
use crate::files::library::Entry;
use crate::files::settings::{Mark, Settings};
use crate::paint::{Composition, Frame, Label, LabelSlot, Line, Painted, Rect, Size, Weight};
use crate::world::gliders::LocalTime;
pub use builder::{Conditions, SceneBuilder};
pub use caption::Words;
use clock::Clock;
pub use flash_guard::rate_warning;
use flash_guard::{FlashGuard, Motion};
pub use history::{History, Record};
pub use pattern_source::PatternSource;
pub use period_loop::PeriodLoop;
use playback::Playback;
pub use portrait::portrait;
use queue::{Reason, SceneQueue};
pub use scene::SceneInfo;
use scene::{Scene, SceneSpec, Subject};
use std::collections::VecDeque;
use std::time::Duration;
use time_of_day::TimeOfDay;
pub use worker::SceneWorker;

/// Windows are resized as they open. Until a scene is this old, a resize has it prepared again.
const OPENING: Duration = Duration::from_millis(700);
/// A scene that starts within this of its due time keeps the schedule.
const ON_TIME: Duration = Duration::from_millis(100);
/// So that a fault in every scene does not keep a core busy.
const REST_AFTER_PANIC: Duration = Duration::from_millis(250);
/// How often it looks for a `config.toml` that is slow to read.
const SETTINGS_POLL: Duration = Duration::from_millis(100);
const NOTICE_TIME: Duration = Duration::from_secs(3);
/// More frames a second would cost more than they show.
const MOST_SMOOTH_RATE: f64 = 60.0;
const SPEED_STEP: f64 = 1.5;
/// Scenes that `Control::Previous` can go back through.
const REMEMBERED: usize = 64;

/// What a viewer can ask of the show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    TogglePause,
    /// Pauses it behind a black screen, or brings it back.
    ToggleBlank,
    Step,
    Next,
    Previous,
    Faster,
    Slower,
    NextTheme,
}

#[derive(Clone, Debug, Default)]
pub struct Update {
    /// When to call again, on the host's clock. None if only a control can change anything.
    pub next: Option<Duration>,
    pub began: Option<SceneInfo>,
    pub generation: u64,
    /// The generation in which a finale's gliders have just been added.
    pub finale: Option<u64>,
    pub cells: Painted,
    /// Pixels a cell.
    pub zoom: f64,
    pub has_camera_moved: bool,
}

pub struct Show {
    composition: Composition,
    flash_guard: FlashGuard,
    queue: SceneQueue,
    clock: Clock,
    playback: Option<Playback>,
    /// The latest first.
    earlier: VecDeque<SceneSpec>,
    read_local_time: Box<dyn Fn(Duration) -> LocalTime>,
    time_of_day: TimeOfDay,
    notice_ends: Option<Duration>,
    /// The frames a second of glides and dissolves.
    smooth_rate: f64,
    /// It stays so from scene to scene.
    is_paused: bool,
    is_blank: bool,
    /// For a monitor that is only to be covered.
    is_dark: bool,
}

impl Show {
    pub fn new(screen: Size, monitor: usize, worker: SceneWorker) -> Self {
        Self {
            composition: Composition::new(screen),
            flash_guard: FlashGuard::new(screen),
            queue: SceneQueue::new(screen, monitor, worker),
            clock: Clock::default(),
            playback: None,
            earlier: VecDeque::new(),
            read_local_time: Box::new(|_| LocalTime::default()),
            time_of_day: TimeOfDay::default(),
            notice_ends: None,
            smooth_rate: MOST_SMOOTH_RATE,
            is_paused: false,
            is_blank: false,
            is_dark: false,
        }
    }

    /// From now on it plays nothing.
    pub fn keep_dark(&mut self) {
        self.is_dark = true;
        self.queue.cancel();
    }

    /// Takes effect at the next `advance`, also before the first scene.
    pub fn set_paused(&mut self, is_paused: bool, now: Duration) {
        let time = self.clock.read(now);
        self.pause(is_paused, time);
    }

    fn pause(&mut self, is_paused: bool, time: Duration) {
        self.is_paused = is_paused;
        self.is_blank &= is_paused;
        if let Some(playback) =
            self.playback.as_mut().filter(|playback| playback.is_paused() != is_paused)
        {
            playback.set_paused(is_paused, time);
        }
    }

    /// Glides and dissolves then make no frames that the display could not show.
    pub fn set_refresh_rate(&mut self, hertz: f64) {
        self.smooth_rate = hertz.clamp(20.0, MOST_SMOOTH_RATE);
    }

    /// `read` is given the show's own time, and is called only if the settings ask for a clock.
    pub fn set_local_time(&mut self, read: impl Fn(Duration) -> LocalTime + 'static) {
        self.read_local_time = Box::new(read);
    }

    /// The new worker's first scene cuts in as soon as it is ready, unless only marks have changed.
    pub fn change_worker(&mut self, worker: SceneWorker) {
        // That worker may never have a scene to replace this one.
        if !worker.settings.builtin && self.pattern().is_some_and(|entry| entry.file.is_none()) {
            self.playback = None;
            self.composition = Composition::new(self.composition.screen());
        }
        // To favour the pattern that is on must not end it.
        let goes_on = worker.settings.differ_only_in_marks(&self.queue.worker.settings);
        let after = self.queue.request.after.filter(|_| goes_on);
        self.queue = SceneQueue::new(self.composition.screen(), self.queue.request.monitor, worker);
        if goes_on {
            self.queue.cancel();
            self.queue.request.after = after;
        }
        self.composition.set_label(LabelSlot::TimeOfDay, None);
    }

    #[cfg(unix)]
    pub fn scene_name(&self) -> Option<&str> {
        Some(&self.playback.as_ref()?.scene.name)
    }

    /// The name of the pattern that plays. None for a scene of another world.
    pub fn pattern_name(&self) -> Option<&str> {
        Some(&self.pattern()?.name)
    }

    fn pattern(&self) -> Option<&Entry> {
        match &self.playback.as_ref()?.scene.spec.subject {
            Subject::Pattern(entry, _) => Some(entry),
            Subject::OtherWorld { .. } => None,
        }
    }

    /// For the rest of this show.
    pub fn set_mark(&self, name: &str, mark: Mark) {
        self.queue.worker.set_mark(name, mark);
    }

    /// Shows a line of text for a moment, from the next `advance`.
    pub fn announce(&mut self, text: String, now: Duration) {
        let Some(playback) = &self.playback else { return };
        let line = Line::single(text, Weight::Medium, 30.0, 0.9);
        let label = Label::of_line(line, playback.spare_corner(), self.composition.screen());
        self.composition.set_label(LabelSlot::Notice, Some(label));
        self.composition.set_opacity(LabelSlot::Notice, u8::MAX);
        self.notice_ends = Some(self.clock.read(now) + NOTICE_TIME);
    }

    /// The frame must hold what the last call left, or say where it is outdated, unless its size is new
    /// or `repaint_all` has been called since.
    pub fn advance(&mut self, frame: &mut Frame, now: Duration) -> Update {
        let time = self.clock.read(now);
        let mut update = Update::default();
        self.clock.expected = Some(time + REST_AFTER_PANIC);
        self.catching_panics(|show| show.play(frame, time, &mut update));
        frame.catch_up();
        update.next = self.clock.expected.map(|time| self.clock.on_host(time));
        update
    }

    /// The parts of the frame that the last `advance` changed.
    pub fn damage(&self) -> &[Rect] {
        self.composition.damage()
    }

    /// Takes effect at the next `advance`.
    pub fn repaint_all(&mut self) {
        self.composition.make_all_stale();
    }

    /// Takes effect at the next `advance`.
    pub fn control(&mut self, control: Control, now: Duration) {
        let time = self.clock.read(now);
        self.catching_panics(|show| show.obey(control, time));
    }

    /// A panic ends the scene that it is in, and never reaches the host.
    fn catching_panics(&mut self, work: impl FnOnce(&mut Self)) {
        if !crate::base::job::survives(|| work(self)) {
            self.composition = Composition::new(self.composition.screen());
            self.playback = None;
            self.queue.recover_from_panic();
        }
    }

    fn play(&mut self, frame: &mut Frame, time: Duration, update: &mut Update) {
        if frame.size != self.composition.screen() {
            self.resize(frame.size, time);
        }
        if self.is_dark {
            self.composition.draw_nothing(frame);
            self.composition.finish_frame(frame, 1.0);
            self.clock.expected = None;
            return;
        }
        if let Some(worker) = self.queue.worker.successor() {
            self.change_worker(worker);
        }
        if let Some((scene, reason)) = self.queue.take_due(self.playback.as_ref(), time) {
            update.began = self.begin(scene, reason, time);
        }
        if self.notice_ends.take_if(|ends| *ends <= time).is_some() {
            self.composition.set_label(LabelSlot::Notice, None);
        }
        let mut next_frame: Option<Duration> = None;
        let mut next_minute: Option<Duration> = None;
        let motion = self.motion();
        self.flash_guard.begin_frame(&mut self.composition, time, motion);
        if let Some(playback) = &mut self.playback {
            let Settings { clock, has_twelve_hours, brightness, .. } = playback.scene.settings;
            self.composition.set_brightness(if self.is_blank { 0.0 } else { brightness });
            let local_time = || {
                let now = (self.read_local_time)(time);
                let has_twelve_hours = has_twelve_hours.unwrap_or(now.has_twelve_hours);
                LocalTime { has_twelve_hours, ..now }
            };
            let wait = match playback.keep_time(local_time) {
                None if clock => {
                    Some(self.time_of_day.update(&mut self.composition, playback, local_time()))
                }
                wait => wait,
            };
            next_minute = wait.map(|wait| time + wait);
            let camera = playback.camera;
            update.cells = playback.advance(&mut self.composition, frame, time);
            update.zoom = playback.camera.zoom();
            update.has_camera_moved = playback.camera != camera;
            update.generation = playback.scene.pair.world().generation();
            update.finale = playback.take_finale_event();
            next_frame = playback.next_frame(&self.composition, time, self.smooth_rate);
        } else {
            self.composition.draw_nothing(frame);
        }
        self.flash_guard.finish_frame(&mut self.composition, frame, time);
        next_frame = earliest([next_frame, self.flash_guard.next_frame()]);
        if self.flash_guard.has_begun_to_flash() {
            self.warn_of_flashing(time);
        }
        let next_check = self.queue.next_check(self.playback.as_ref(), time);
        let next_poll = self.queue.worker.awaits_settings().then(|| time + SETTINGS_POLL);
        let times = [next_frame, next_check, next_minute, next_poll, self.notice_ends];
        self.clock.expected = earliest(times);
    }

    fn motion(&self) -> Motion {
        match &self.playback {
            Some(playback) if playback.is_gliding() => Motion::Glide,
            Some(playback) if playback.scene.settings.rate.is_some() || playback.is_hurried() => {
                Motion::UsersPace
            }
            _ => Motion::PlannedPace,
        }
    }

    fn warn_of_flashing(&mut self, time: Duration) {
        let worker = &self.queue.worker;
        worker.warn_once(rate_warning());
        if worker.is_threaded() && worker.settings.caption {
            self.announce("At this rate the picture flashes".to_owned(), self.clock.on_host(time));
        }
    }

    /// None if it is only the same scene, prepared for another size.
    fn begin(&mut self, mut scene: Scene, reason: Reason, time: Duration) -> Option<SceneInfo> {
        let info = scene.info();
        let due = self.playback.as_ref().and_then(Playback::ends);
        let start = due.filter(|&due| (due..due + ON_TIME).contains(&time)).unwrap_or(time);
        let mut playback = Playback::new(scene, start);
        playback.set_paused(self.is_paused, time);
        self.composition.set_label(LabelSlot::TimeOfDay, None);
        match self.playback.take() {
            Some(Playback { scene: last, .. }) if reason != Reason::Resize => {
                if reason != Reason::Back {
                    self.earlier.truncate(REMEMBERED - 1);
                    self.earlier.push_front(last.spec);
                }
                let incoming = playback.scene.pair.picture();
                self.composition.start_dissolve(last.pair.into_picture(), incoming);
            }
            _ => self.composition = Composition::new(self.composition.screen()),
        }
        playback.set_labels(&mut self.composition);
        self.playback = Some(playback);
        if reason == Reason::Resize { None } else { Some(info) }
    }

    fn resize(&mut self, screen: Size, time: Duration) {
        let old = self.composition.screen();
        self.queue.request.screen = screen;
        let Some(playback) = &mut self.playback else {
            self.composition = Composition::new(screen);
            return;
        };
        self.composition = playback.set_view(screen, None);
        let has_turned = (old.width > old.height) != (screen.width > screen.height);
        let has_doubled = screen.short_side() > 2 * old.short_side();
        let is_opening = time < playback.began + OPENING;
        if self.queue.is_empty() && (has_turned || has_doubled || is_opening) {
            self.queue.ask(Some(playback.scene.spec.clone()), Reason::Resize, time);
        }
    }

    fn obey(&mut self, control: Control, time: Duration) {
        let Some(playback) = &mut self.playback else { return };
        match control {
            Control::TogglePause => self.pause(!self.is_paused, time),
            Control::ToggleBlank => {
                self.is_blank = !self.is_blank;
                self.pause(self.is_blank, time);
            }
            Control::Next | Control::Previous if self.is_blank => self.pause(false, time),
            Control::Step => {
                playback.scene.pair.world().bounded_step();
                self.pause(true, time);
            }
            Control::Faster => playback.scale_rate(SPEED_STEP, time),
            Control::Slower => playback.scale_rate(1.0 / SPEED_STEP, time),
            Control::NextTheme => {
                let shown = playback.scene.pair.picture().theme();
                let theme = Some(self.queue.worker.settings.theme_after(shown));
                self.composition = playback.set_view(self.composition.screen(), theme.clone());
                self.queue.request.theme = theme;
            }
            Control::Next => self.queue.skip_ahead(time),
            Control::Previous => {
                let spec = self.earlier.pop_front().unwrap_or_else(|| playback.scene.spec.clone());
                self.queue.ask(Some(spec), Reason::Back, time);
            }
        }
    }
}
