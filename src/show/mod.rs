//! The show: scene after scene on one screen.
//!
//! Its host calls `advance` with the time. The show brings its frame up to date and answers with
//! when to call next. It owns no loop, window or clock, so the same code runs under every host.

mod acts;
mod backstage;
mod caption;
mod changeover;
mod clock;
mod director;
mod history;
mod metronome;
mod performance;
mod playlist;
mod producer;
mod repertoire;
mod rota;
mod scene;
mod selection;
#[cfg(test)]
pub mod tests;

use crate::paint::{Frame, Painted, Rect, Size, Stage, Theme};
pub use backstage::Backstage;
use backstage::Delivery;
use changeover::{Occasion, Ordered};
use clock::Clock;
pub use history::History;
use performance::Performance;
pub use producer::Producer;
pub use repertoire::Repertoire;
pub use scene::Billing;
use scene::Cue;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

/// Windows are resized as they open. Until a scene is this old, a resize stages it afresh.
const OPENING: Duration = Duration::from_millis(700);
/// So that a fault in every scene does not spin.
const AFTER_PANIC: Duration = Duration::from_millis(250);
const SPEED_STEP: f64 = 1.5;

/// What a viewer can ask of the show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    TogglePause,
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
    pub began: Option<Billing>,
    pub generation: u64,
    pub cells: Painted,
}

pub struct Show {
    stage: Stage,
    backstage: Backstage,
    monitor: usize,
    clock: Clock,
    playing: Option<Performance>,
    ordered: Option<Ordered>,
    /// Ordered when the wanted scene is about to be late.
    stand_in: Option<Delivery>,
    earlier: VecDeque<Cue>,
    themes: Vec<Arc<Theme>>,
    /// The viewer's choice.
    theme: Option<Arc<Theme>>,
}

impl Show {
    pub fn new(screen: Size, monitor: usize, backstage: Backstage) -> Self {
        let (stage, clock, earlier) = (Stage::new(screen), Clock::default(), VecDeque::new());
        let mut show = Self {
            stage,
            backstage,
            monitor,
            clock,
            playing: None,
            ordered: None,
            stand_in: None,
            earlier,
            themes: Vec::new(),
            theme: None,
        };
        show.order(None, Occasion::Now);
        show
    }

    pub fn frame(&self) -> &Frame<'static> {
        self.stage.frame()
    }

    /// The parts of the frame that the last `advance` changed.
    pub fn damage(&self) -> &[Rect] {
        self.stage.damage()
    }

    pub fn advance(&mut self, now: Duration) -> Update {
        self.advance_on(None, now)
    }

    /// A host may lend its own buffer in place of the frame, if it does so on every call and the
    /// buffer keeps its contents until the size changes.
    pub fn advance_on(&mut self, lent: Option<&mut [u32]>, now: Duration) -> Update {
        let time = self.clock.read(now);
        self.guarded(|show| show.play(lent, time)).unwrap_or_else(|| {
            self.clock.expected = Some(time + AFTER_PANIC);
            Update { next: Some(now + AFTER_PANIC), ..Update::default() }
        })
    }

    /// A panic ends the scene that it is in, and never reaches the host.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let done = catch_unwind(AssertUnwindSafe(|| work(self))).ok();
        if done.is_none() {
            (self.stage, self.playing, self.ordered) =
                (Stage::new(self.frame().size()), None, None);
        }
        done
    }

    fn play(&mut self, lent: Option<&mut [u32]>, time: Duration) -> Update {
        let mut update = Update { began: self.change_scene(time), ..Update::default() };
        let changes;
        (update.cells, changes) = match &mut self.playing {
            Some(playing) => playing.advance(&mut self.stage, lent, time),
            None => (self.stage.paint(lent, Duration::ZERO), None),
        };
        update.generation = self.stage.layer().map_or(0, |layer| layer.generation());
        self.clock.expected = self.next_look_for_scene(time).into_iter().chain(changes).min();
        update.next = self.clock.expected.map(|time| self.clock.on_host(time));
        update
    }

    /// Takes effect at the next `advance`.
    pub fn resize(&mut self, screen: Size) {
        self.guarded(|show| show.refit(screen));
    }

    fn refit(&mut self, screen: Size) {
        let old = self.frame().size();
        if screen == old {
            return;
        }
        self.stage.refit(screen, None);
        if let Some(playing) = &mut self.playing {
            playing.refitted(&mut self.stage);
            let has_turned = (old.width > old.height) != (screen.width > screen.height);
            let has_leapt = screen.short_side() > 2 * old.short_side();
            let is_changing = self.ordered.is_some();
            if !is_changing
                && (has_turned || has_leapt || self.clock.time() < playing.began + OPENING)
            {
                let cue = playing.cue.clone();
                self.order(Some(cue), Occasion::Restaging);
            }
        }
    }

    /// Takes effect at the next `advance`.
    pub fn control(&mut self, control: Control, now: Duration) {
        let time = self.clock.read(now);
        self.guarded(|show| show.obey(control, time));
    }

    fn obey(&mut self, control: Control, time: Duration) {
        let Some(playing) = &mut self.playing else { return };
        match control {
            Control::TogglePause => playing.set_paused(!playing.is_paused(), time),
            Control::Step => {
                playing.set_paused(true, time);
                self.stage.layer().map(|layer| layer.step());
            }
            Control::Faster => playing.scale_rate(SPEED_STEP, time),
            Control::Slower => playing.scale_rate(1.0 / SPEED_STEP, time),
            Control::NextTheme => {
                let shown = self
                    .stage
                    .layer()
                    .and_then(|layer| self.themes.iter().position(|theme| theme == layer.theme()));
                self.theme =
                    self.themes.iter().cycle().nth(shown.map_or(0, |index| index + 1)).cloned();
                self.stage.refit(self.stage.frame().size(), self.theme.clone());
                playing.refitted(&mut self.stage);
            }
            Control::Next => match &mut self.ordered {
                Some(ordered) if ordered.occasion == Occasion::OnSchedule => {
                    ordered.occasion = Occasion::Now
                }
                _ => self.order(None, Occasion::Now),
            },
            Control::Previous => {
                let cue = self.earlier.pop_front().unwrap_or_else(|| playing.cue.clone());
                self.order(Some(cue), Occasion::Back);
            }
        }
    }
}
