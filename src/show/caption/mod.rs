//! A scene's caption: where it stands, and when it comes and goes.

mod layout;
mod words;

pub use layout::Layout;
pub use words::Words;

use crate::files::settings::{CaptionTime, Settings};
use crate::paint::{Corner, Label, Size, scale_of, smoothstep};
use std::time::Duration;

/// In seconds: when it starts to come, and how long it takes to come and to go.
const COMES: f64 = 0.7;
const FADE: f64 = 0.6;
/// A scene that is shorter has those sooner.
const FULL_SCENE: f64 = 9.0;
/// A fade changes the opacity this often. Each change draws the whole caption again.
const FADE_STEP: Duration = Duration::from_millis(60);
/// The pace of subtitles for adults.
const LETTERS_A_SECOND: f64 = 17.0;
/// One that outstays a usual scene drifts by a pixel or two this often, so it does not burn in.
const DRIFT_FROM: Duration = Duration::from_secs(20);
const DRIFT_STEP: Duration = Duration::from_secs(4);

pub struct Caption {
    pub words: Words,
    layout: Layout,
    size: f32,
    pub corner: Corner,
    /// Between coming and going.
    pub seconds: f64,
    seed: u64,
    /// As it was set for this screen.
    label: (Size, Label),
}

impl Caption {
    /// Unless the user has set a time, it stays long enough to be read twice.
    pub fn seconds_for(words: &Words, settings: &Settings) -> f64 {
        let letters = words.title.chars().count() + words.note.chars().count();
        match settings.caption_time {
            CaptionTime::Automatic => (2.0 + 2.0 * letters as f64 / LETTERS_A_SECOND).max(8.0),
            CaptionTime::For(time) => time.as_secs_f64(),
            CaptionTime::Always => f64::INFINITY,
        }
    }

    pub fn new(
        words: &Words,
        layout: Layout,
        corner: Corner,
        screen: Size,
        settings: &Settings,
        seed: u64,
    ) -> Self {
        let size = settings.caption_size;
        let seconds = Self::seconds_for(words, settings);
        let label = (screen, Label::new(&layout.set(words, size, screen), corner));
        Self { words: words.clone(), layout, size, corner, seconds, seed, label }
    }

    /// In seconds into a scene that is long enough.
    pub fn is_gone_at(&self) -> f64 {
        COMES + self.seconds + 2.0 * FADE
    }

    /// Before any drift.
    pub fn label(&self, screen: Size) -> Label {
        if screen == self.label.0 {
            return self.label.1.clone();
        }
        Label::new(&self.layout.set(&self.words, self.size, screen), self.corner)
    }

    /// The pixels that it stands away from its place at `age` into its scene. They differ from
    /// scene to scene.
    pub fn drift(&self, age: Duration, screen: Size) -> [i32; 2] {
        let steps = age.saturating_sub(DRIFT_FROM).as_secs() / DRIFT_STEP.as_secs();
        let along = |start: u64, pace: f64| {
            let angle = (start % 64) as f64 + steps as f64 * pace;
            (angle.sin() as f32 * 14.0 * scale_of(screen)) as i32
        };
        [along(self.seed / 2, 0.13), along(self.seed / 128, 0.09)]
    }

    /// The opacity at `age` into a scene that ends at `end`, and the age at which it next changes.
    pub fn opacity(&self, age: Duration, end: Duration) -> (u8, Option<Duration>) {
        let scale = (end.as_secs_f64() / FULL_SCENE).min(1.0);
        let [comes, fade] = [COMES * scale, FADE * scale];
        let leaves = (comes + fade + self.seconds).min(end.as_secs_f64() - fade);
        let [comes, is_there, leaves, is_gone] =
            [comes, comes + fade, leaves, leaves + fade].map(Duration::from_secs_f64);
        // The share of a fade that is done, and when that next changes.
        let fade = |start: Duration, end: Duration| {
            let next =
                start + FADE_STEP * (((age - start).as_nanos() / FADE_STEP.as_nanos()) as u32 + 1);
            let share = ((next - start).div_duration_f32(end - start)).min(1.0);
            ((smoothstep(share) * 255.0) as u8, Some(next.min(end)))
        };
        let next_drift = DRIFT_FROM
            + DRIFT_STEP
                * (age.saturating_sub(DRIFT_FROM).as_secs() / DRIFT_STEP.as_secs() + 1) as u32;
        match age {
            _ if age < comes => (0, Some(comes)),
            _ if age < is_there => fade(comes, is_there),
            _ if age < leaves => (u8::MAX, Some(leaves.min(next_drift))),
            _ if age < is_gone => {
                let (faded, next) = fade(leaves, is_gone);
                (u8::MAX - faded, next)
            }
            _ => (0, None),
        }
    }
}
