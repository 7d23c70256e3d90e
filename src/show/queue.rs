//! From one scene to the next: asking for it in good time, and for a stand-in when it is late.

use super::playback::Playback;
use super::scene::{Scene, SceneRequest, SceneSpec};
use super::worker::{PendingScene, SceneWorker};
use crate::paint::Size;
use std::time::Duration;

/// How long before it is needed a scene is asked for: time to prepare it, yet late enough to
/// notice an edit of the user's files. A short scene has a quarter of its length.
const LONGEST_LEAD: Duration = Duration::from_secs(2);
const SHORTEST_LEAD: Duration = Duration::from_millis(300);
/// How long the screen stays empty for the first scene, before a stand-in is asked for.
/// One of the two is then on the screen within half a second.
const FIRST_WAIT: Duration = Duration::from_millis(200);
/// How long before a scene's end a stand-in is asked for, if the next is not ready.
const STAND_IN_LEAD: Duration = Duration::from_millis(120);
/// The rest after finding nothing to play. It doubles each time, from the first to the longest.
const FIRST_REST: Duration = Duration::from_secs(1);
const LONGEST_REST: Duration = Duration::from_secs(8);

/// Why a scene was asked for. All but the first play as soon as they are ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    OnSchedule,
    Now,
    Back,
    /// The same scene, for another size of screen.
    Resize,
}

pub struct SceneQueue {
    pub worker: SceneWorker,
    /// For whatever is next.
    pub request: SceneRequest,
    wanted: Option<PendingScene>,
    /// Why and when `wanted` was asked for.
    reason: Reason,
    asked_at: Duration,
    /// When to ask again, if nothing to play was found.
    retry_at: Option<Duration>,
    next_rest: Duration,
    pub stand_in: Option<PendingScene>,
    /// In playing scenes and in preparing them. The tests insist on none.
    pub panics: usize,
}

impl SceneQueue {
    pub fn new(screen: Size, monitor: usize, worker: SceneWorker) -> Self {
        let request = SceneRequest::first(screen, monitor);
        Self {
            wanted: Some(worker.prepare(request.clone())),
            worker,
            request,
            reason: Reason::Now,
            asked_at: Duration::ZERO,
            retry_at: None,
            next_rest: FIRST_REST,
            stand_in: None,
            panics: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.wanted.is_none()
    }

    /// `spec` is None for whatever is next.
    pub fn ask(&mut self, spec: Option<SceneSpec>, reason: Reason, time: Duration) {
        // The old request is cancelled first, so that the new one need not wait for it.
        self.wanted = None;
        self.wanted = Some(self.worker.prepare(SceneRequest { spec, ..self.request.clone() }));
        self.reason = reason;
        self.asked_at = time;
        self.retry_at = None;
    }

    pub fn skip_ahead(&mut self, time: Duration) {
        if self.wanted.is_some() && self.reason == Reason::OnSchedule {
            self.reason = Reason::Now;
        } else {
            self.ask(None, Reason::Now, time);
        }
    }

    pub fn cancel(&mut self) {
        self.wanted = None;
    }

    pub fn recover_from_panic(&mut self) {
        self.wanted = None;
        self.panics += 1;
    }

    /// Asks for what will soon be needed, and returns the scene that is to begin now, if any is.
    pub fn take_due(
        &mut self,
        playback: Option<&Playback>,
        time: Duration,
    ) -> Option<(Scene, Reason)> {
        let ends = end_of(playback);
        let is_due = ends.is_some_and(|ends| time + self.lead(playback) >= ends);
        match self.retry_at {
            Some(retry_at) if retry_at <= time => self.ask(None, self.reason, time),
            None if self.wanted.is_none() && is_due => self.ask(None, Reason::OnSchedule, time),
            _ => {}
        }
        if self.wanted.take_if(|wanted| wanted.has_found_nothing()).is_some() {
            self.retry_at = Some(time + self.next_rest);
            self.next_rest = (self.next_rest * 2).min(LONGEST_REST);
        }
        if is_stand_in(playback) && self.wanted.as_mut().is_some_and(PendingScene::is_changed) {
            self.reason = Reason::Now;
        }
        if self.stand_in_due(playback).is_some_and(|due| due <= time) {
            self.stand_in = self.worker.prepare_stand_in(self.request.clone());
        }
        for pending in [&mut self.wanted, &mut self.stand_in] {
            if pending.as_mut().is_some_and(PendingScene::has_panicked) {
                *pending = None;
                self.panics += 1;
            }
        }
        let is_over = ends.is_some_and(|ends| time >= ends);
        let may_begin = is_over || self.reason != Reason::OnSchedule;
        let is_ready = self.wanted.as_mut().is_some_and(PendingScene::is_ready);
        let (scene, reason) = if is_ready && may_begin {
            self.take_wanted(time)?
        } else if is_over {
            self.take_stand_in()?
        } else {
            return None;
        };
        self.stand_in = None;
        self.request.after = scene.spec.place.or(self.request.after);
        if reason != Reason::Resize {
            self.worker.add_to_history(&scene);
        }
        Some((scene, reason))
    }

    fn take_wanted(&mut self, time: Duration) -> Option<(Scene, Reason)> {
        let scene = self.wanted.as_mut()?.take()?;
        if scene.path.first().screen() != self.request.screen {
            self.ask(Some(scene.spec), self.reason, time);
            return self.take_wanted(time);
        }
        self.wanted = None;
        self.next_rest = FIRST_REST;
        Some((scene, self.reason))
    }

    /// The wanted scene stays asked for, and plays after the stand-in. It cuts in as soon as it is
    /// ready if the settings ask for particular patterns or for another world.
    fn take_stand_in(&mut self) -> Option<(Scene, Reason)> {
        let scene = self.stand_in.as_mut()?.take()?;
        if scene.path.first().screen() != self.request.screen {
            let request = SceneRequest { spec: Some(scene.spec), ..self.request.clone() };
            self.stand_in = self.worker.prepare_stand_in(request);
            return None;
        }
        if self.reason == Reason::Resize {
            self.wanted = None;
        }
        let is_good_enough = self.worker.settings.plays_built_in_patterns();
        self.reason = if is_good_enough { Reason::OnSchedule } else { Reason::Now };
        Some((scene, Reason::OnSchedule))
    }

    fn lead(&self, playback: Option<&Playback>) -> Duration {
        match playback {
            Some(playback) if self.worker.is_threaded() => {
                (playback.scene.length / 4).clamp(SHORTEST_LEAD, LONGEST_LEAD)
            }
            _ => SHORTEST_LEAD,
        }
    }

    /// When a stand-in must be asked for. None if it has been, or the wanted scene is ready.
    fn stand_in_due(&mut self, playback: Option<&Playback>) -> Option<Duration> {
        let is_ready = self.wanted.as_mut().is_some_and(PendingScene::is_ready);
        if is_ready || self.stand_in.is_some() || !self.worker.has_stand_ins() {
            return None;
        }
        let Some(playback) = playback else { return Some(FIRST_WAIT) };
        // In a playlist, the scene that is on goes on.
        if playback.scene.spec.place.is_some() {
            return None;
        }
        Some(playback.ends()?.saturating_sub(STAND_IN_LEAD))
    }

    /// When `take_due` may next have something to do.
    pub fn next_check(&mut self, playback: Option<&Playback>, time: Duration) -> Option<Duration> {
        // A scene that is awaited is checked for soon, and less often the longer it takes.
        let at_or_after = |due: Duration| match time.checked_sub(due) {
            Some(late) => {
                time + (late / 4).clamp(Duration::from_millis(2), Duration::from_millis(250))
            }
            None => due,
        };
        let ends = end_of(playback);
        let lead = self.lead(playback);
        let is_awaited = self.wanted.as_mut().is_some_and(|wanted| {
            let may_cut_in = is_stand_in(playback) && (wanted.is_changed() || !wanted.is_ready());
            self.reason != Reason::OnSchedule || may_cut_in
        });
        let wanted = match ends {
            _ if self.retry_at.is_some() => self.retry_at,
            _ if is_awaited => Some(self.asked_at),
            Some(ends) if self.wanted.is_none() && ends > time + lead => Some(ends - lead),
            Some(ends) if self.wanted.is_none() => Some(ends.min(time)),
            _ => ends,
        };
        let stand_in = match (&self.stand_in, playback) {
            (None, _) => self.stand_in_due(playback).filter(|&due| due > time),
            (Some(_), Some(_)) => ends,
            (Some(_), None) => Some(FIRST_WAIT.min(time)),
        };
        wanted.into_iter().chain(stand_in).map(at_or_after).min()
    }
}

/// With no scene playing, the next is due from the start. None while paused.
fn end_of(playback: Option<&Playback>) -> Option<Duration> {
    playback.map_or(Some(Duration::ZERO), Playback::ends)
}

fn is_stand_in(playback: Option<&Playback>) -> bool {
    playback.is_some_and(|playback| playback.scene.is_stand_in)
}
