//! Keeps the screen from flashing, whatever is painted on it.
//!
//! The director paces a scene so that its cells do not flash, but it cannot look far ahead in a
//! heavy one, and a glide makes pixels flicker that no cell does. So the pixels are measured as they
//! go out. A frame adds at most one swing to each. While so few are at the limit that no frame could
//! do harm, the frame shows just what is painted. Otherwise it follows that picture
//! with a lag, and goes only as far toward it as is safe.

use crate::base::problem::Problem;
use crate::paint::{Composition, FlashMeter, Frame, SAFE_SWINGS, Size};
use std::time::Duration;

/// The most of any field that may flash too often. WCAG allows a quarter; the rest is for the
/// error of the samples, and for fields that lie between those that are measured.
pub const MOST_SHARE: f32 = 0.21;
/// The lag grows with the share of a field that has made so many swings in the last second, so that
/// it comes gently and seldom has to be forced.
const NEAR_THE_LIMIT: LagRamp = LagRamp { swings: SAFE_SWINGS + 1, shares: [0.17, MOST_SHARE] };
/// A glide's flicker builds up within a few frames, so there the lag starts sooner.
const IN_A_GLIDE: LagRamp = LagRamp { swings: SAFE_SWINGS - 1, shares: [0.25, 0.36] };
/// In seconds: the lag at the top of a ramp, and the longest.
const USUAL_LAG: f32 = 0.16;
const LONGEST_LAG: f32 = 0.6;
/// Each second the lag shrinks by this many times itself, and by `LEAST_RECOVERY` seconds.
const RECOVERY: f32 = 2.5;
const LEAST_RECOVERY: f32 = 0.12;
/// While it lags, the frame moves on at least this often.
const FRAME_TIME: Duration = Duration::from_millis(34);
/// A share at which the user is told that their own rate flashes.
const WARNED_SHARE: f32 = 0.23;

struct LagRamp {
    swings: u8,
    /// At which the lag is none, and `USUAL_LAG`.
    shares: [f32; 2],
}

impl LagRamp {
    fn lag(&self, meter: &FlashMeter) -> f32 {
        let [low, high] = self.shares;
        USUAL_LAG * ((meter.share_with(self.swings) - low) / (high - low)).clamp(0.0, 1.0)
    }
}

/// What moves the picture in a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    PlannedPace,
    /// This is never blurred.
    UsersPace,
    Glide,
}

pub struct FlashGuard {
    meter: FlashMeter,
    /// Whether the next frame could do harm.
    is_near_harm: bool,
    /// That, or it was so lately.
    may_lag: bool,
    motion: Motion,
    wanted_lag: f32,
    lag: f32,
    last_frame_at: Duration,
    has_flashed: bool,
}

impl FlashGuard {
    pub fn new(screen: Size) -> Self {
        Self {
            meter: FlashMeter::new(screen),
            may_lag: false,
            is_near_harm: false,
            motion: Motion::PlannedPace,
            wanted_lag: 0.0,
            lag: 0.0,
            last_frame_at: Duration::ZERO,
            has_flashed: false,
        }
    }

    /// Before the frame for `time` is painted.
    pub fn begin_frame(&mut self, composition: &mut Composition, time: Duration, motion: Motion) {
        if composition.screen() != self.meter.size() {
            *self = Self { has_flashed: self.has_flashed, ..Self::new(composition.screen()) };
        }
        self.meter.move_on_to(time);
        self.motion = motion;
        self.wanted_lag = self.lag_for_meter();
        let share_at_limit = if self.may_blur() { self.meter.share_with(SAFE_SWINGS) } else { 0.0 };
        self.is_near_harm = share_at_limit > MOST_SHARE;
        if self.is_near_harm || self.wanted_lag > 0.0 {
            self.may_lag = true;
        } else if share_at_limit < NEAR_THE_LIMIT.shares[0] && self.lag == 0.0 {
            self.may_lag = false;
        }
        composition.set_may_lag(self.may_lag);
    }

    /// Brings the frame as far toward the composition's picture as is safe.
    pub fn finish_frame(
        &mut self,
        composition: &mut Composition,
        frame: &mut Frame,
        time: Duration,
    ) {
        let since_last = time.saturating_sub(std::mem::replace(&mut self.last_frame_at, time));
        let seconds = since_last.clamp(Duration::from_millis(1), FRAME_TIME).as_secs_f32();
        let recovered = self.lag - (RECOVERY * self.lag + LEAST_RECOVERY) * seconds;
        self.lag = recovered.max(self.wanted_lag);
        let share = loop {
            let share = seconds / (seconds + self.lag);
            let pixel_at = |index: usize| composition.pixel_after(frame, index, share);
            if !self.is_near_harm || self.meter.share_over_limit_with(pixel_at) <= MOST_SHARE {
                break share;
            } else if self.lag >= LONGEST_LAG {
                break 0.0;
            }
            self.lag = (self.lag * 1.25 + 0.01).min(LONGEST_LAG);
        };
        composition.finish_frame(frame, share);
        self.meter.note(frame.pixels, composition.damage(), time);
    }

    fn may_blur(&self) -> bool {
        self.motion != Motion::UsersPace
    }

    fn lag_for_meter(&self) -> f32 {
        match self.motion {
            Motion::PlannedPace => NEAR_THE_LIMIT.lag(&self.meter),
            Motion::UsersPace => 0.0,
            Motion::Glide => NEAR_THE_LIMIT.lag(&self.meter).max(IN_A_GLIDE.lag(&self.meter)),
        }
    }

    #[cfg(test)]
    pub fn is_blurring(&self) -> bool {
        self.lag > 0.0
    }

    /// When the frame must move on, even if nothing is painted.
    pub fn next_frame(&self) -> Option<Duration> {
        let pause = if self.lag > 0.0 { FRAME_TIME } else { Duration::from_secs(1) };
        self.may_lag.then(|| self.last_frame_at + pause)
    }

    /// True only once, and only at the user's pace.
    pub fn has_begun_to_flash(&mut self) -> bool {
        let may_be_new = !self.may_blur() && !self.has_flashed;
        let is_new = may_be_new && self.meter.share_with(SAFE_SWINGS + 1) > WARNED_SHARE;
        self.has_flashed |= is_new;
        is_new
    }
}

pub fn rate_warning() -> Problem {
    Problem::new("at this rate the picture flashes more than three times a second")
        .hint("that can bring on a seizure; without `rate`, the pace is kept safe")
}
