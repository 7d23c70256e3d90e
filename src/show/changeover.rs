//! From one scene to the next: ordering it in good time, and a stand-in when it is late.

use super::Show;
use super::backstage::Delivery;
use super::performance::Performance;
use super::scene::{Billing, Cue, Order, Scene};
use std::time::Duration;

/// How long before it is needed a scene is ordered: time to prepare it, yet late enough to
/// notice an edit of the user's files. A short scene has a quarter of its length.
const LONGEST_LEAD: Duration = Duration::from_secs(2);
const SHORTEST_LEAD: Duration = Duration::from_millis(300);
/// How long the screen stays empty for the first scene, before a stand-in is ordered.
const FIRST_PATIENCE: Duration = Duration::from_millis(200);
/// How long before a scene's end a stand-in is ordered, if the next is not ready.
const STAND_IN_LEAD: Duration = Duration::from_millis(120);
/// A scene that starts within this of its due time keeps the schedule.
const PUNCTUAL: Duration = Duration::from_millis(100);
/// Scenes that `Control::Previous` can go back through.
const REMEMBERED: usize = 32;

/// Why a scene was ordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    OnSchedule,
    Now,
    Back,
    /// The same scene, for another size of screen.
    Restaging,
}

pub struct Ordered {
    delivery: Delivery,
    pub occasion: Occasion,
    at: Duration,
}

impl Show {
    fn ends(&self) -> Option<Duration> {
        self.playing.as_ref().map_or(Some(Duration::ZERO), Performance::ends)
    }

    fn lead(&self) -> Duration {
        let playing = self.playing.as_ref().filter(|_| self.backstage.takes_time());
        playing.map_or(SHORTEST_LEAD, |playing| {
            (playing.length / 4).clamp(SHORTEST_LEAD, LONGEST_LEAD)
        })
    }

    fn order_for(&self, cue: Option<Cue>) -> Order {
        Order { screen: self.frame().size(), monitor: self.monitor, cue, theme: self.theme.clone() }
    }

    pub(super) fn order(&mut self, cue: Option<Cue>, occasion: Occasion) {
        // The old order is cancelled first, so that the new one need not wait for it.
        self.ordered = None;
        let delivery = self.backstage.order(self.order_for(cue));
        self.ordered = Some(Ordered { delivery, occasion, at: self.clock.time() });
    }

    /// When a stand-in must be ordered. None if it has been, or the wanted scene is ready.
    fn stand_in_due(&mut self) -> Option<Duration> {
        let is_ready = self.ordered.as_mut().is_some_and(|ordered| ordered.delivery.has_arrived());
        if is_ready || self.stand_in.is_some() || !self.backstage.takes_time() {
            return None;
        }
        match &self.playing {
            Some(playing) => playing.ends().map(|ends| ends.saturating_sub(STAND_IN_LEAD)),
            None => Some(FIRST_PATIENCE),
        }
    }

    pub(super) fn change_scene(&mut self, time: Duration) -> Option<Billing> {
        let ends = self.ends();
        if self.ordered.is_none() && ends.is_some_and(|ends| time + self.lead() >= ends) {
            self.order(None, Occasion::OnSchedule);
        }
        if self.stand_in_due().is_some_and(|due| due <= time) {
            self.stand_in = self.backstage.order_stand_in(self.order_for(None));
        }
        let is_over = ends.is_some_and(|ends| time >= ends);
        self.ordered.take_if(|ordered| ordered.delivery.is_lost());
        self.stand_in.take_if(Delivery::is_lost);
        if let Some(ordered) = &mut self.ordered
            && (is_over || ordered.occasion != Occasion::OnSchedule)
            && let Some(scene) = ordered.delivery.take()
        {
            let occasion = ordered.occasion;
            if scene.screen != self.frame().size() {
                self.order(Some(scene.cue), occasion);
                return self.change_scene(time);
            }
            self.ordered = None;
            return self.begin(scene, occasion, time);
        }
        if is_over { self.begin_stand_in(time) } else { None }
    }

    /// The wanted scene stays ordered, and plays after the stand-in.
    fn begin_stand_in(&mut self, time: Duration) -> Option<Billing> {
        let scene = self.stand_in.as_mut()?.take()?;
        if scene.screen != self.frame().size() {
            self.stand_in = self.backstage.order_stand_in(self.order_for(Some(scene.cue)));
            return None;
        }
        self.ordered.take_if(|ordered| ordered.occasion == Occasion::Restaging);
        if let Some(ordered) = &mut self.ordered {
            ordered.occasion =
                if self.backstage.is_particular() { Occasion::Now } else { Occasion::OnSchedule };
        }
        self.begin(scene, Occasion::OnSchedule, time)
    }

    fn begin(&mut self, scene: Scene, occasion: Occasion, time: Duration) -> Option<Billing> {
        self.stand_in = None;
        let is_new = occasion != Occasion::Restaging;
        let billing = is_new.then(|| scene.billing());
        if is_new {
            self.backstage.remember(scene.record.clone());
        }
        self.themes.clone_from(&scene.themes);
        let due = self.playing.as_ref().and_then(Performance::ends);
        let start = due.filter(|&due| (due..due + PUNCTUAL).contains(&time)).unwrap_or(time);
        let mut performance = Performance::begin(scene, &mut self.stage, is_new, start);
        if let Some(last) = self.playing.take() {
            performance.set_paused(last.is_paused(), time);
            if matches!(occasion, Occasion::OnSchedule | Occasion::Now) {
                self.earlier.truncate(REMEMBERED - 1);
                self.earlier.push_front(last.cue);
            }
        }
        self.playing = Some(performance);
        billing
    }

    pub(super) fn next_look_for_scene(&mut self, time: Duration) -> Option<Duration> {
        // Look soon for a scene that is awaited, and less often the longer it takes.
        let look_again = |since: Duration| {
            time + ((time - since) / 4).clamp(Duration::from_millis(2), Duration::from_millis(250))
        };
        let (ends, lead) = (self.ends(), self.lead());
        let at_the_end = ends.map(|ends| if ends > time { ends } else { look_again(ends) });
        let wanted =
            match &self.ordered {
                Some(ordered) if ordered.occasion != Occasion::OnSchedule => {
                    Some(look_again(ordered.at))
                }
                Some(_) => at_the_end,
                None => ends.map(|ends| {
                    if ends > time + lead { ends - lead } else { look_again(ends.min(time)) }
                }),
            };
        let stand_in = match (&self.stand_in, &self.playing) {
            (None, _) => self.stand_in_due().filter(|&due| due > time),
            (Some(_), Some(_)) => at_the_end,
            (Some(_), None) => Some(look_again(FIRST_PATIENCE.min(time))),
        };
        wanted.into_iter().chain(stand_in).min()
    }
}
