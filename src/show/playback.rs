//! A scene while it plays: its dissolve, its generations, its caption and its end.

use super::caption;
use super::scene::Scene;
use super::step_timer::StepTimer;
use crate::paint::{
    Composition, Corner, Frame, Label, LabelSlot, Line, Painted, Size, Theme, Weight,
};
use std::sync::Arc;
use std::time::Duration;

/// How long an empty screen stays.
const EMPTY_DELAY: Duration = Duration::from_secs(2);
const DISSOLVE: Duration = Duration::from_millis(800);
/// Fades need no more frames than this, even when the generations come faster.
const FADE_FRAMES_A_SECOND: f64 = 30.0;
/// The most tiles that are stepped for one frame: a few milliseconds' worth. A scene that needs
/// more rests for `REST_AFTER_WORK`, so the host is never kept from its input, nor a core kept busy.
const WORK_A_FRAME: u64 = 120_000;
const REST_AFTER_WORK: Duration = Duration::from_millis(33);

pub struct Playback {
    /// Holds the world, its painter and the camera.
    pub scene: Scene,
    pub began: Duration,
    ends: Duration,
    timer: StepTimer,
    paused_at: Option<Duration>,
    empty_since: Option<Duration>,
    is_still: bool,
    /// When the last frame was painted, if something has been fading since.
    fading_since: Option<Duration>,
}

impl Playback {
    pub fn new(scene: Scene, time: Duration) -> Self {
        Self {
            began: time,
            ends: time + scene.length,
            timer: StepTimer::new(scene.pace.rate, scene.frames_a_second, time + scene.pace.hold),
            scene,
            paused_at: None,
            empty_since: None,
            is_still: false,
            fading_since: None,
        }
    }

    /// Carries on at another size or in another theme, in a new composition.
    pub fn set_view(&mut self, screen: Size, theme: Option<Arc<Theme>>) -> Composition {
        let picture = self.scene.pair.picture();
        if screen != self.scene.camera.screen() {
            self.scene.camera = picture.resized_camera(self.scene.camera, screen);
        }
        picture.set_view(self.scene.camera, theme.unwrap_or_else(|| picture.theme().clone()));
        self.is_still = false;
        let mut composition = Composition::new(screen);
        self.set_labels(&mut composition);
        composition
    }

    pub fn set_labels(&self, composition: &mut Composition) {
        let screen = composition.screen();
        let caption = self.scene.caption.as_ref();
        let label = caption.map(|caption| Label::new(&caption.lines, caption.corner, screen));
        composition.set_label(LabelSlot::Caption, label);

        let is_top_taken = caption.is_some_and(|caption| caption.corner.is_top());
        let corner = if is_top_taken { Corner::BottomLeft } else { Corner::TopLeft };
        let line = |text: String| Line { text, weight: Weight::Regular, em: 19.0, strength: 0.55 };
        let warning = self.scene.warning.as_ref().map(|problem| line(problem.to_string()));
        let label = warning.map(|line| Label::new(&[line], corner, screen));
        composition.set_label(LabelSlot::Warning, label);
        composition.set_opacity(LabelSlot::Warning, u8::MAX);
    }

    /// None while it is paused.
    pub fn ends(&self) -> Option<Duration> {
        match self.empty_since {
            _ if self.is_paused() => None,
            Some(since) => Some(self.ends.min(since + EMPTY_DELAY)),
            None => Some(self.ends),
        }
    }

    /// Brings the world and the frame to `time`.
    pub fn advance(
        &mut self,
        composition: &mut Composition,
        frame: &mut Frame,
        time: Duration,
    ) -> Painted {
        let age = time.saturating_sub(self.began);
        let has_tick = self.next_tick().is_some_and(|tick| tick <= time);
        if has_tick {
            self.step_until(time);
        }
        let elapsed = self.fading_since.map_or(self.frame_time(), |since| time - since);
        let Scene { pair, length, .. } = &mut self.scene;
        composition.set_opacity(LabelSlot::Caption, caption::opacity(age, *length).0);
        composition
            .advance_dissolve(age.div_duration_f32(DISSOLVE.min(*length / 2)), pair.picture());
        let painted = pair.paint(frame, composition.begin_frame(), elapsed);
        composition.finish_frame(Some(pair.picture()), frame);

        let looks_still = painted.flipped == 0 && !painted.is_ageing;
        self.is_still |= has_tick && looks_still && pair.world().is_still();
        self.empty_since = if painted.has_life { None } else { self.empty_since.or(Some(time)) };
        self.fading_since = if painted.is_fading { Some(time) } else { None };
        painted
    }

    /// When the picture may next change, after the frame at `time`.
    pub fn next_frame(&self, composition: &Composition, time: Duration) -> Option<Duration> {
        let caption_change =
            match caption::opacity(time.saturating_sub(self.began), self.scene.length) {
                (_, Some(age)) if self.scene.caption.is_some() => Some(self.began + age),
                _ => None,
            };
        let is_animated = composition.is_dissolving()
            || self.fading_since.is_some()
            || caption_change.is_some_and(|at| at <= time);
        match self.next_tick() {
            tick if !is_animated => tick.into_iter().chain(caption_change).min(),
            // A fade waits a little for a tick that is near, so that they share a frame.
            Some(tick) if tick < time + self.frame_time() * 3 / 2 => Some(tick),
            _ => Some(time + self.frame_time()),
        }
    }

    /// Between two frames of a fade.
    fn frame_time(&self) -> Duration {
        Duration::from_secs_f64(1.0 / self.scene.frames_a_second.min(FADE_FRAMES_A_SECOND))
    }

    fn step_until(&mut self, time: Duration) {
        let Scene { pair, pace, frames_a_second, .. } = &mut self.scene;
        let mut work: u64 = 0;
        while self.timer.next_tick() <= time {
            work += pair.world().advance(self.timer.stride, WORK_A_FRAME - work);
            if work > WORK_A_FRAME {
                let rest = REST_AFTER_WORK.mul_f64(work as f64 / WORK_A_FRAME as f64);
                return self.timer.restart(time + rest);
            }
            let tick = self.timer.next_tick();
            self.timer.count_tick();
            let generation = pair.world().generation();
            if let Some((_, rate)) = pace.final_rate.take_if(|(from, _)| generation >= *from) {
                self.timer = StepTimer::new(rate, *frames_a_second, tick);
            }
        }
    }

    fn next_tick(&self) -> Option<Duration> {
        if self.is_paused() || self.is_still { None } else { Some(self.timer.next_tick()) }
    }

    pub fn is_paused(&self) -> bool {
        self.paused_at.is_some()
    }

    pub fn set_paused(&mut self, is_paused: bool, time: Duration) {
        if let Some(paused_at) = self.paused_at {
            self.ends += time - paused_at;
            self.empty_since = None;
            self.timer.restart(time);
        }
        self.paused_at = if is_paused { Some(time) } else { None };
    }

    pub fn scale_rate(&mut self, factor: f64, time: Duration) {
        let rate = (self.timer.rate * factor).clamp(0.1, 100_000.0);
        self.timer = StepTimer::new(rate, self.scene.frames_a_second, time);
        self.scene.pace.final_rate = None;
    }
}
