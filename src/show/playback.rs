//! A scene while it plays: its dissolve, its generations, its camera, its caption and its end.

use super::finale::SceneFinale;
use super::glow_timer::{Cause, GlowTimer};
use super::scene::Scene;
use super::step_timer::StepTimer;
use crate::base::time::earliest;
use crate::files::settings::values::A_YEAR;
use crate::paint::{
    Camera, Composition, Corner, Frame, Label, LabelSlot, Line, Moment, Painted, Size, Theme,
    Weight,
};
use crate::world::gliders::{ClockWorld, LocalTime};
use crate::world::life::LifeWorld;
use std::sync::Arc;
use std::time::Duration;

/// How long an empty screen stays.
const EMPTY_DELAY: Duration = Duration::from_secs(2);
const DISSOLVE: Duration = Duration::from_millis(800);
/// Fading cells need no more frames than this, even when the generations come faster.
const FADE_FRAMES_A_SECOND: f64 = 30.0;

/// The most tiles that are stepped for one frame: a few milliseconds' worth. A scene that needs
/// more rests for `REST_AFTER_WORK`, so the host is never kept from its input, nor a core kept busy.
const WORK_A_FRAME: u64 = 120_000;
const REST_AFTER_WORK: Duration = Duration::from_millis(33);

pub struct Playback {
    /// Holds the world and its painter.
    pub scene: Scene,
    pub camera: Camera,
    pub began: Duration,
    ends: Duration,
    timer: StepTimer,
    /// What the settings and the viewer's keys have made of the scene's pace: 1 is as planned.
    speed: f64,
    /// The planned seconds that have played, and when that was counted. The camera goes by these.
    played: f64,
    played_at: Duration,
    paused_at: Option<Duration>,
    empty_since: Option<Duration>,
    is_still: bool,
    /// When the last frame was painted, if something has been fading since.
    fading_since: Option<Duration>,
    glow_timer: GlowTimer,
    /// How far the caption's label has been moved.
    caption_drift: [i32; 2],
}

impl Playback {
    pub fn new(scene: Scene, time: Duration) -> Self {
        Self {
            began: time,
            ends: time + scene.length,
            timer: StepTimer::new(
                scene.pace.rate_at(0) * scene.speed,
                scene.ticks_a_second,
                time + scene.pace.hold.div_f64(scene.speed),
            ),
            glow_timer: GlowTimer::new(time, scene.saves_power),
            speed: scene.speed,
            played: 0.0,
            played_at: time,
            camera: scene.path.first(),
            scene,
            paused_at: None,
            empty_since: None,
            is_still: false,
            fading_since: None,
            caption_drift: [0; 2],
        }
    }

    /// Carries on at another size or in another theme, in a new composition.
    pub fn set_view(&mut self, screen: Size, theme: Option<Arc<Theme>>) -> Composition {
        let picture = self.scene.pair.picture();
        if screen != self.camera.screen() {
            for shot in &mut self.scene.path.shots {
                shot.camera = picture.resized_camera(shot.camera, screen);
            }
            self.camera = self.scene.path.camera_at(self.played);
        }
        picture.set_view(self.camera, theme.unwrap_or_else(|| picture.theme().clone()));
        self.is_still = false;
        let mut composition = Composition::new(screen);
        self.set_labels(&mut composition);
        composition
    }

    pub fn set_labels(&mut self, composition: &mut Composition) {
        let screen = composition.screen();
        let caption = self.scene.caption.as_ref();
        let label = caption.map(|caption| caption.label(screen));
        self.caption_drift = [0; 2];
        composition.set_label(LabelSlot::Caption, label);
        composition.set_label(LabelSlot::Finale, None);

        let corner = self.spare_corner();
        let line = |text: String| Line::single(text, Weight::Regular, 19.0, 0.55);
        let warning = self.scene.warning.as_ref().map(|problem| line(problem.to_string()));
        let label = warning.map(|line| Label::of_line(line, corner, screen));
        composition.set_label(LabelSlot::Warning, label);
        composition.set_opacity(LabelSlot::Warning, u8::MAX);
    }

    /// For a warning or a notice, which may be as wide as the screen.
    pub fn spare_corner(&self) -> Corner {
        let is_top_taken =
            self.scene.caption.as_ref().is_some_and(|caption| caption.corner.is_top());
        if is_top_taken { Corner::BottomLeft } else { Corner::TopLeft }
    }

    /// Whether the scene has text of its own there.
    pub fn uses(&self, corner: Corner) -> bool {
        let Scene { caption, finale, warning, has_legend, .. } = &self.scene;
        caption.as_ref().is_some_and(|caption| caption.corner == corner)
            || (caption.is_some() && finale.as_ref().is_some_and(|finale| finale.corner == corner))
            || (warning.is_some() && self.spare_corner().is_top() == corner.is_top())
            || (*has_legend && !corner.is_top())
    }

    /// None while it is paused.
    pub fn ends(&self) -> Option<Duration> {
        match self.empty_since {
            _ if self.is_paused() => None,
            Some(since) if self.scene.spec.place.is_none() => {
                Some(self.ends.min(since + EMPTY_DELAY))
            }
            _ => Some(self.ends),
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
        self.count_played(time);
        self.scene.take_in_finale(self.played);
        let has_tick = self.next_tick().is_some_and(|tick| tick <= time);
        if has_tick {
            self.step_until(time);
        }
        let has_moved = self.move_camera(composition);
        self.scene.play_finale(composition, self.played, has_moved);
        let tick = Duration::from_secs_f64(self.timer.stride as f64 / self.timer.rate);
        let cause = if has_moved {
            Cause::Glide
        } else if composition.is_dissolving() {
            Cause::Dissolve
        } else if has_tick {
            Cause::Tick(tick)
        } else {
            Cause::Other
        };
        let refresh = self.glow_timer.refresh_for(cause, time);
        let moment = Moment {
            glow_time: self.glow_timer.refreshed_at,
            tick,
            elapsed: self.fading_since.map_or(self.frame_time(), |since| time - since),
            interval: Duration::from_secs_f64(1.0 / self.timer.rate),
            progress: self.progress(),
        };
        self.update_caption(composition, time);

        let Scene { pair, length, finale, .. } = &mut self.scene;
        composition
            .advance_dissolve(age.div_duration_f32(DISSOLVE.min(*length / 2)), pair.picture());
        let (mut canvas, damage) = composition.begin_frame(pair.picture(), frame);
        let painted = pair.paint(&mut canvas, damage, moment);
        if has_moved {
            composition.make_stale(pair.picture());
        }
        composition.draw_changes(pair.picture(), frame, refresh);

        let looks_still = painted.flipped == 0 && !painted.is_ageing;
        let awaits_finale = finale.as_ref().is_some_and(SceneFinale::is_awaited);
        self.is_still |= has_tick && looks_still && pair.world().is_still() && !awaits_finale;
        // At a slow rate, the gliders that write take a while to come into view.
        let awaits_cells = pair.of_life::<LifeWorld>().is_some_and(|(world, _)| {
            world.additions.next_after(world.life.generation()).is_some()
        });
        let is_empty = !painted.has_life && !awaits_cells;
        self.empty_since = if is_empty { self.empty_since.or(Some(time)) } else { None };
        self.fading_since = if painted.is_fading { Some(time) } else { None };
        painted
    }

    /// Sets a clock of gliders, and returns when to do so again. None for any other scene.
    pub fn keep_time(&mut self, now: impl Fn() -> LocalTime) -> Option<Duration> {
        /// No timer tells of a sleep or of a new time zone, so it looks this often.
        const LONGEST_WAIT: Duration = Duration::from_secs(1);
        let is_paused = self.is_paused();
        let frame_time = self.frame_time();
        let (clock, _) = self.scene.pair.of_life::<ClockWorld>()?;
        let now = now();
        // A clock must not stand at a wrong time, so a paused one changes with no gliders.
        if is_paused {
            clock.keep_time(now.minutes_later(0), self.camera.visible());
            return Some(now.until_next_minute());
        }
        Some(clock.keep_time(now, self.camera.visible()).clamp(frame_time, LONGEST_WAIT))
    }

    /// The generation in which a finale's gliders were added, once.
    pub fn take_finale_event(&mut self) -> Option<u64> {
        self.scene.finale.as_mut()?.take_event(self.scene.pair.world().generation())
    }

    /// Its opacity, and when it next changes.
    fn caption_at(&self, time: Duration) -> (u8, Option<Duration>) {
        let Some(caption) = &self.scene.caption else { return (0, None) };
        let end = if self.is_paused() {
            2 * Duration::from_secs_f64(A_YEAR)
        } else {
            self.ends - self.began
        };
        let (opacity, next) = caption.opacity(time.saturating_sub(self.began), end);
        (opacity, next.map(|age| self.began + age))
    }

    fn update_caption(&mut self, composition: &mut Composition, time: Duration) {
        let Some(caption) = &self.scene.caption else { return };
        let (opacity, _) = self.caption_at(time);
        let drift = caption.drift(time.saturating_sub(self.began), composition.screen());
        if opacity > 0 && drift != self.caption_drift {
            let step = [0, 1].map(|axis| drift[axis] - self.caption_drift[axis]);
            composition.move_label(LabelSlot::Caption, step);
            self.caption_drift = drift;
        }
        composition.set_opacity(LabelSlot::Caption, opacity);
    }

    /// Mostly by generations, as a pattern that speeds up would else cover its early hues at once.
    fn progress(&self) -> f32 {
        let Scene { pace, length, speed, .. } = &self.scene;
        let length = length.as_secs_f64() * speed;
        // Nearly all the generations of such a scene are in its finale.
        if self.scene.finale.is_some() {
            return (self.played / length).min(1.0) as f32;
        }
        let [generation, last] =
            [self.played, length].map(|seconds| pace.generation_at(seconds) as f64);
        (0.4 * self.played / length + 0.6 * generation / last.max(1.0)).min(1.0) as f32
    }

    fn count_played(&mut self, time: Duration) {
        if !self.is_paused() {
            self.played += time.saturating_sub(self.played_at).as_secs_f64() * self.speed;
        }
        self.played_at = time;
    }

    /// Says whether it has moved. What it showed before is then stale.
    fn move_camera(&mut self, composition: &mut Composition) -> bool {
        let camera = self.scene.path.camera_at(self.played);
        if camera == self.camera {
            return false;
        }
        let picture = self.scene.pair.picture();
        composition.make_stale(picture);
        picture.set_view(camera, picture.theme().clone());
        self.camera = camera;
        true
    }

    /// When the picture may next change, after the frame at `time`.
    pub fn next_frame(
        &self,
        composition: &Composition,
        time: Duration,
        smooth_rate: f64,
    ) -> Option<Duration> {
        let smooth_rate = if self.scene.saves_power { smooth_rate / 2.0 } else { smooth_rate };
        // Counted from the scene's start, so that a frame that is late does not delay the rest.
        let smooth_frame_after = |time: Duration| {
            let frames =
                (time.saturating_sub(self.began).as_secs_f64() * smooth_rate + 0.25).floor();
            self.began + Duration::from_secs_f64((frames + 1.0) / smooth_rate)
        };
        // These frames come evenly, and the generations that are due wait for them.
        if composition.is_dissolving() || self.is_gliding() {
            return Some(smooth_frame_after(time));
        }
        let next_move =
            if self.is_paused() { None } else { self.scene.path.next_move(self.played) };
        let wait = next_move
            .map(|next_move| Duration::from_secs_f64((next_move - self.played) / self.speed));
        earliest([
            self.next_frame_at_rest(composition, time),
            wait.map(|wait| smooth_frame_after(time + wait)),
        ])
    }

    fn next_frame_at_rest(&self, composition: &Composition, time: Duration) -> Option<Duration> {
        let (_, caption_change) = self.caption_at(time);
        let next_fade = self.fading_since.map(|_| time + self.frame_time()).or(caption_change);
        let next_glow =
            composition.is_glowing().then(|| self.glow_timer.refreshed_at + self.glow_timer.period);
        // Each waits a little for a tick that is near, so that they share a frame.
        let tick = self.next_tick();
        let unless_tick_is_near = |due: Option<Duration>, pause: Duration| {
            due.filter(|&due| tick.is_none_or(|tick| tick >= due + pause / 2))
        };
        earliest([
            tick,
            unless_tick_is_near(next_fade, self.frame_time()),
            unless_tick_is_near(next_glow, self.glow_timer.period),
        ])
    }

    /// Between two frames of a fade.
    fn frame_time(&self) -> Duration {
        Duration::from_secs_f64(1.0 / self.scene.frames_a_second.min(FADE_FRAMES_A_SECOND))
    }

    fn step_until(&mut self, time: Duration) {
        let Scene { pair, pace, ticks_a_second, .. } = &mut self.scene;
        let mut work: u64 = 0;
        while self.timer.next_tick() <= time {
            work += pair.world().advance(self.timer.stride, WORK_A_FRAME - work);
            if work > WORK_A_FRAME {
                let rest = REST_AFTER_WORK.mul_f64(work as f64 / WORK_A_FRAME as f64);
                return self.timer.restart(time + rest);
            }
            let tick = self.timer.next_tick();
            self.timer.count_tick();
            let rate = pace.rate_at(pair.world().generation()) * self.speed;
            if rate != self.timer.rate {
                self.timer = StepTimer::new(rate, *ticks_a_second, tick);
            }
        }
    }

    fn next_tick(&self) -> Option<Duration> {
        if self.is_paused() || self.is_still { None } else { Some(self.timer.next_tick()) }
    }

    /// Whether the viewer's keys have made it faster than the settings have it.
    pub fn is_hurried(&self) -> bool {
        self.speed > self.scene.speed * 1.001
    }

    pub fn is_gliding(&self) -> bool {
        !self.is_paused() && self.scene.path.next_move(self.played) == Some(self.played)
    }

    pub fn is_paused(&self) -> bool {
        self.paused_at.is_some()
    }

    pub fn set_paused(&mut self, is_paused: bool, time: Duration) {
        self.count_played(time);
        if let Some(paused_at) = self.paused_at {
            self.ends += time - paused_at;
            self.empty_since = None;
            self.timer.restart(time);
        }
        self.paused_at = if is_paused { Some(time) } else { None };
    }

    pub fn scale_rate(&mut self, factor: f64, time: Duration) {
        self.count_played(time);
        let planned = self.scene.pace.rate_at(self.scene.pair.world().generation());
        self.speed = (self.timer.rate * factor).clamp(0.1, 100_000.0) / planned;
        let rate = planned * self.speed;
        self.timer = StepTimer::new(rate, self.scene.ticks_a_second, time);
    }
}
