//! A scene while it plays: its dissolve, its generations, its caption and its end.

use super::caption;
use super::metronome::Metronome;
use super::scene::{Caption, Cue, Scene};
use crate::paint::{Corner, Label, LabelSlot, Layer, Line, Painted, Stage};
use std::time::Duration;

/// How long an empty screen stays.
const MOURNING: Duration = Duration::from_secs(2);
const DISSOLVE: Duration = Duration::from_millis(800);
/// Fades need no more frames than this, even when the generations come faster.
const FADE_FRAMES_A_SECOND: f64 = 30.0;

/// The most tiles that are stepped for one frame: a few milliseconds' worth. A scene that needs
/// more slows down, so the host is never kept from its input, nor a core kept busy.
const WORK_A_FRAME: u64 = 120_000;
/// What a step costs when no tile is awake, in tiles.
const WORK_A_STEP: u64 = 2;
const TIME_FOR_WORK: Duration = Duration::from_millis(33);

pub struct Performance {
    pub cue: Cue,
    pub began: Duration,
    pub length: Duration,
    ends: Duration,
    metronome: Metronome,
    coda: Option<(u64, f64)>,
    frames_a_second: f64,
    paused_at: Option<Duration>,
    deserted_since: Option<Duration>,
    is_still: bool,
    /// When the last frame was painted, if something has been fading since.
    fading_since: Option<Duration>,
    caption: Option<Caption>,
    notice: Option<Line>,
}

impl Performance {
    pub fn begin(scene: Scene, stage: &mut Stage, dissolves: bool, time: Duration) -> Self {
        let Scene { act, cue, frames_a_second, notice, .. } = scene;
        if dissolves {
            stage.dissolve_to(act.layer)
        } else {
            stage.set_layer(act.layer)
        }
        let performance = Self {
            cue,
            began: time,
            length: act.length,
            ends: time + act.length,
            metronome: Metronome::new(act.pace.rate, frames_a_second, time + act.pace.hold),
            coda: act.pace.coda,
            frames_a_second,
            paused_at: None,
            deserted_since: None,
            is_still: false,
            fading_since: None,
            caption: act.caption,
            notice,
        };
        performance.set_labels(stage);
        performance
    }

    /// The stage has been refitted, and has lost its labels and its cells' ages.
    pub fn refitted(&mut self, stage: &mut Stage) {
        self.set_labels(stage);
        self.is_still = false;
    }

    fn set_labels(&self, stage: &mut Stage) {
        let screen = stage.frame().size();
        stage.set_label(
            LabelSlot::Caption,
            self.caption.as_ref().map(|caption| Label::new(&caption.lines, caption.corner, screen)),
        );
        let is_top_taken = self.caption.as_ref().is_some_and(|caption| caption.corner.is_top());
        let corner = if is_top_taken { Corner::BottomLeft } else { Corner::TopLeft };
        stage.set_label(
            LabelSlot::Notice,
            self.notice.clone().map(|line| Label::new(&[line], corner, screen)),
        );
        stage.set_opacity(LabelSlot::Notice, u8::MAX);
    }

    /// None while it is paused.
    pub fn ends(&self) -> Option<Duration> {
        self.paused_at
            .is_none()
            .then(|| self.deserted_since.map_or(self.ends, |since| self.ends.min(since + MOURNING)))
    }

    /// Brings the stage to `time` and paints it. Returns also when the picture may next change.
    pub fn advance(
        &mut self,
        stage: &mut Stage,
        lent: Option<&mut [u32]>,
        time: Duration,
    ) -> (Painted, Option<Duration>) {
        let age = time.saturating_sub(self.began);
        let (opacity, caption_changes) = caption::opacity(age, self.length);
        stage.set_opacity(LabelSlot::Caption, opacity);
        stage.dissolve(age.div_duration_f32(DISSOLVE.min(self.length / 2)));
        let has_beat = self.next_beat().is_some_and(|beat| beat <= time);
        if let Some(layer) = stage.layer().filter(|_| has_beat) {
            self.play_beats(layer, time);
        }
        let tick = Duration::from_secs_f64(1.0 / self.frames_a_second.min(FADE_FRAMES_A_SECOND));
        let painted = stage.paint(lent, self.fading_since.map_or(tick, |since| time - since));
        if let Some(layer) = stage.layer() {
            self.is_still |= has_beat && painted.flipped == 0 && layer.is_still();
            self.deserted_since = layer.is_deserted().then(|| self.deserted_since.unwrap_or(time));
            self.fading_since = layer.is_fading().then_some(time);
        }

        let caption_changes =
            caption_changes.filter(|_| self.caption.is_some()).map(|age| self.began + age);
        let is_animated = stage.is_dissolving()
            || self.fading_since.is_some()
            || caption_changes.is_some_and(|at| at <= time);
        let next = match (self.next_beat(), is_animated) {
            // A fade waits a little for a beat that is near, so that they share a frame.
            (Some(beat), true) if beat < time + tick * 3 / 2 => Some(beat),
            (_, true) => Some(time + tick),
            (beat, false) => beat.into_iter().chain(caption_changes).min(),
        };
        (painted, next)
    }

    fn play_beats(&mut self, layer: &mut dyn Layer, time: Duration) {
        let mut work = 0;
        while self.metronome.next_beat() <= time {
            for step in 1..=self.metronome.stride() {
                work += layer.step() + WORK_A_STEP;
                if work > WORK_A_FRAME && (step % 2 == 0 || step == self.metronome.stride()) {
                    return self
                        .metronome
                        .restart(time + TIME_FOR_WORK.mul_f64(work as f64 / WORK_A_FRAME as f64));
                }
            }
            let beat = self.metronome.next_beat();
            self.metronome.count_beat();
            if let Some((_, rate)) = self.coda.take_if(|(from, _)| layer.generation() >= *from) {
                self.metronome = Metronome::new(rate, self.frames_a_second, beat);
            }
        }
    }

    fn next_beat(&self) -> Option<Duration> {
        (self.paused_at.is_none() && !self.is_still).then(|| self.metronome.next_beat())
    }

    pub fn is_paused(&self) -> bool {
        self.paused_at.is_some()
    }

    pub fn set_paused(&mut self, is_paused: bool, time: Duration) {
        if let Some(paused_at) = self.paused_at.take() {
            self.ends += time - paused_at;
            self.deserted_since = None;
            self.metronome.restart(time);
        }
        self.paused_at = is_paused.then_some(time);
    }

    pub fn scale_rate(&mut self, factor: f64, time: Duration) {
        let rate = (self.metronome.rate() * factor).clamp(0.1, 100_000.0);
        (self.metronome, self.coda) = (Metronome::new(rate, self.frames_a_second, time), None);
    }
}
