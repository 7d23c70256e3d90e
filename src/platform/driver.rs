//! The turn that every backend takes: ask the policy, and unless the display sleeps, advance and
//! present each show that is due. A backend supplies the surfaces, and waits between turns.

use super::interrupt::Interrupt;
use super::policy::{Input, Policy, Role};
use super::power::{BatteryWatch, DisplayWatch};
use super::stats::Stats;
use super::{local_time, watchdog};
use crate::base::problem::{Problem, Result, printable, quoted};
use crate::base::time::earliest;
use crate::files::settings::Battery;
use crate::paint::Size;
use crate::show::{SceneWorker, Show, Update};
use std::time::{Duration, Instant};

/// How soon a frame that the display did not take is offered again.
const RETRY_AFTER: Duration = Duration::from_millis(100);

/// A place that a show is drawn in.
pub trait Surface {
    /// The size of frame that is welcome. None if it takes none now: the host gets an event when
    /// that changes. Asked only when a frame is due.
    fn wanted_size(&mut self) -> Option<Size>;

    /// Advances the show on the surface's pixels, and presents what changed.
    fn draw(&mut self, show: &mut Show, size: Size, now: Duration) -> Result<Drawn>;

    fn renderer(&self) -> &'static str {
        "cpu"
    }

    /// In hertz, if the display tells it.
    fn refresh_rate(&self) -> Option<f64> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    End,
    /// None if only an event can change anything.
    RestUntil(Option<Duration>),
}

pub struct Drawn {
    pub update: Update,
    /// None if the display dropped the frame.
    pub presented_pixels: Option<u64>,
}

/// One surface and the show on it.
pub struct Screen<S> {
    pub surface: S,
    /// By other windows, so that it takes no frames.
    pub is_covered: bool,
    /// Tells the screens apart in the round and the statistics.
    number: usize,
    show: Show,
    due: Option<Duration>,
}

impl<S: Surface> Screen<S> {
    /// Has all of the picture painted and presented again, at the surface's present size.
    pub fn expose(&mut self) {
        self.show.repaint_all();
        self.due = Some(Duration::ZERO);
    }

    /// The show is advanced at the next chance, so that a change to it is seen.
    pub fn show_mut(&mut self) -> &mut Show {
        self.due = Some(Duration::ZERO);
        &mut self.show
    }

    /// Returns when to call again.
    fn draw_if_due(&mut self, now: Duration, stats: &mut Stats) -> Result<Option<Duration>> {
        if self.due.is_none_or(|due| due > now) {
            return Ok(self.due);
        }
        let size = if self.is_covered { None } else { self.surface.wanted_size() };
        let Some(size) = size else { return Ok(None) };
        let drawn = self.surface.draw(&mut self.show, size, now)?;
        self.due = drawn.update.next;
        if drawn.presented_pixels.is_none() {
            self.show.repaint_all();
            self.due = Some(now + RETRY_AFTER);
        }
        stats.update(self.number, &drawn.update, drawn.presented_pixels.unwrap_or(0));
        Ok(self.due)
    }
}

/// All times are counted from the moment that the driver was made.
pub struct Driver<S> {
    pub screens: Vec<Screen<S>>,
    started: Instant,
    worker: SceneWorker,
    stats: Stats,
    display: DisplayWatch,
    battery: BatteryWatch,
    is_paused: bool,
    /// Whether there has been a screen.
    pub has_started: bool,
}

impl<S: Surface> Driver<S> {
    pub fn new(worker: SceneWorker, stats: Stats, display: DisplayWatch) -> Self {
        Self {
            screens: Vec::new(),
            started: Instant::now(),
            worker,
            stats,
            display,
            battery: BatteryWatch::default(),
            is_paused: false,
            has_started: false,
        }
    }

    pub fn now(&self) -> Duration {
        self.started.elapsed()
    }

    /// How long it is until then.
    pub fn time_until(&self, time: Option<Duration>) -> Option<Duration> {
        time.map(|time| time.saturating_sub(self.now()))
    }

    /// The names that the settings give. They are empty if all monitors play.
    pub fn chosen_monitors(&self) -> &[String] {
        &self.worker.settings.monitors
    }

    /// For a monitor that has these names, as mirrors have several.
    pub fn is_chosen(&self, names: &[String]) -> bool {
        let is_own =
            |chosen: &String| names.iter().any(|name| name.eq_ignore_ascii_case(chosen.trim()));
        self.chosen_monitors().is_empty() || self.chosen_monitors().iter().any(is_own)
    }

    /// Keeps the latest screen of a cover black unless it is chosen. If none of `all` is, as when
    /// a laptop has left its desk, all play.
    pub fn darken_unless_chosen(&mut self, names: &[String], all: &[String]) {
        let is_unwanted = self.is_chosen(all) && !self.is_chosen(names);
        if is_unwanted && let Some(screen) = self.screens.last_mut() {
            screen.show.keep_dark();
        }
    }

    /// Once, if the settings choose none of these.
    pub fn warn_unless_any_is_chosen(&self, all: &[String]) {
        if !all.is_empty() && !self.is_chosen(all) {
            let problem = Problem::new(format!(
                "there is no monitor named {}",
                quoted(&self.chosen_monitors().join(" or "))
            ));
            self.worker
                .warn_once(problem.hint(format!("there are: {}", printable(&all.join(", ")))));
        }
    }

    /// Starts a show under the lowest free number. Its first scene is prepared while `open` runs.
    pub fn add(&mut self, size: Size, open: impl FnOnce() -> Result<S>) -> Result<()> {
        let is_free = |number: &usize| self.screens.iter().all(|screen| screen.number != *number);
        let number = (0..).find(is_free).unwrap_or(0);
        self.add_numbered(number, size, open)
    }

    pub fn add_numbered(
        &mut self,
        number: usize,
        size: Size,
        open: impl FnOnce() -> Result<S>,
    ) -> Result<()> {
        let mut show = Show::new(size, number, self.worker.clone());
        show.set_local_time(|_| local_time::now());
        show.set_paused(self.is_paused, self.now());
        let surface = open()?;
        if let Some(hertz) = surface.refresh_rate() {
            show.set_refresh_rate(hertz);
        }
        self.screens.push(Screen {
            surface,
            is_covered: false,
            number,
            show,
            due: Some(Duration::ZERO),
        });
        Ok(())
    }

    /// `asked` is what the backend itself wants.
    pub fn take_turn(&mut self, asked: Turn, policy: &mut dyn Policy) -> Result<Turn> {
        let Turn::RestUntil(next_update) = asked else { return Ok(Turn::End) };
        let now = self.now();
        let decision = policy.decide(now);
        if decision.ends_at.is_some_and(|end| end <= now) {
            return Ok(Turn::End);
        }
        if let Some(first) = self.screens.first().filter(|_| !self.has_started) {
            self.stats.start(first.surface.renderer(), self.screens.len());
            self.has_started = true;
        }
        if let Some(worker) = decision.new_worker {
            for screen in &mut self.screens {
                screen.show_mut().change_worker(worker.clone());
            }
            self.worker = worker;
        }
        let follows_battery = self.worker.settings.battery == Battery::Pause && !decision.is_paused;
        let is_paused = decision.is_paused || (follows_battery && self.battery.saves_power(now));
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
            self.screens.iter_mut().for_each(|screen| screen.show_mut().set_paused(is_paused, now));
        }
        if decision.needs_shows {
            let mut shows = Vec::from_iter(self.screens.iter_mut().map(Screen::show_mut));
            policy.visit(&mut shows, is_paused, now);
        }
        let next_frame = if decision.is_hidden { None } else { self.draw_due()? };
        let next_battery_poll = follows_battery.then_some(self.battery.next_poll);
        let times =
            [next_frame, next_update, next_battery_poll, decision.ends_at, decision.ask_again_at];
        Ok(Turn::RestUntil(earliest(times)))
    }

    pub fn is_ended_by(&self, interrupt: Interrupt, role: Role, policy: &mut dyn Policy) -> bool {
        watchdog::answer();
        if interrupt == Interrupt::InputReported && role == Role::Cover {
            policy.note(Input::Reported, self.now());
        }
        interrupt == Interrupt::End
    }

    pub fn is_display_asleep(&mut self) -> bool {
        self.display.sleeps_until(self.started.elapsed()).is_some()
    }

    /// Draws what is due, and returns when to call again. None if only an event can change anything.
    pub fn draw_due(&mut self) -> Result<Option<Duration>> {
        self.draw_due_at(self.now())
    }

    fn draw_due_at(&mut self, now: Duration) -> Result<Option<Duration>> {
        if let Some(next_poll) = self.display.sleeps_until(now) {
            return Ok(Some(next_poll));
        }
        let mut next: Option<Duration> = None;
        for screen in &mut self.screens {
            next = earliest([next, screen.draw_if_due(now, &mut self.stats)?]);
        }
        Ok(next)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::settings::Settings;
    use crate::paint::Image;
    use crate::show::tests::{builder, seconds};

    #[derive(Default)]
    struct Recorder {
        is_busy: bool,
        drops_frames: bool,
        /// For each call of `draw`, whether all of the picture was painted.
        draws: Vec<bool>,
    }

    impl Surface for Recorder {
        fn wanted_size(&mut self) -> Option<Size> {
            if self.is_busy { None } else { Some(Size::new(64, 64)) }
        }

        fn draw(&mut self, show: &mut Show, size: Size, now: Duration) -> Result<Drawn> {
            let update = show.advance(&mut Image::new(size).frame(), now);
            self.draws.push(show.damage() == [size.rect()]);
            let presented_pixels = if self.drops_frames { None } else { Some(1) };
            Ok(Drawn { update, presented_pixels })
        }
    }

    fn driver_of_a_pattern_at_rest(surface: Recorder) -> Driver<Recorder> {
        let settings = Settings {
            pattern: Some("pulsar".into()),
            rate: Some(0.001),
            caption: false,
            ..Settings::default()
        };
        let worker = SceneWorker::inline(builder(settings));
        let mut driver = Driver::new(worker, Stats::off(), DisplayWatch::never_asleep());
        driver.add(Size::new(64, 64), || Ok(surface)).unwrap();
        driver
    }

    #[test]
    fn a_frame_that_the_display_drops_is_offered_again_until_it_is_taken() {
        let mut driver =
            driver_of_a_pattern_at_rest(Recorder { drops_frames: true, ..Recorder::default() });
        assert_eq!(driver.draw_due_at(seconds(0.0)), Ok(Some(RETRY_AFTER)));
        driver.screens[0].surface.drops_frames = false;
        assert!(driver.draw_due_at(RETRY_AFTER).unwrap().unwrap() > seconds(10.0));
        driver.draw_due_at(seconds(1.0)).unwrap();
        assert_eq!(driver.screens[0].surface.draws, [true, true]);
    }

    #[test]
    fn a_surface_that_is_not_ready_is_not_drawn_and_sets_no_timer() {
        let mut driver =
            driver_of_a_pattern_at_rest(Recorder { is_busy: true, ..Recorder::default() });
        assert_eq!(driver.draw_due_at(seconds(0.0)), Ok(None));
        driver.screens[0].surface.is_busy = false;
        driver.draw_due_at(seconds(0.5)).unwrap();
        assert_eq!(driver.screens[0].surface.draws, [true]);
    }
}
