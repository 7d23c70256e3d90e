//! What the settings ask of the pace, and a pace that starts slowly.

use crate::files::settings::Settings;
use crate::show::pace::Pace;
use std::time::Duration;

/// A seed is shown this long before it starts, which is well past the dissolve.
pub const HOLD: Duration = Duration::from_millis(1_200);
/// A scene that is shorter is paced as the start of one this long.
const FEWEST_SECONDS: f64 = 8.0;
const FASTEST_WITH_REDUCED_MOTION: f64 = 30.0;
/// A slow start can be followed step by step, and cannot flash.
const STARTING_RATE: f64 = 5.0;
/// The share of the time in which the rate rises, and the stretches in which it does.
const RISING_SHARE: f64 = 0.5;
const RISING_STRETCHES: u32 = 20;

#[derive(Clone, Copy)]
pub struct Timing {
    /// To plan for.
    pub seconds: f64,
    /// Of the scene itself.
    real_seconds: f64,
    /// The user's.
    pub rate: Option<f64>,
    reduces_motion: bool,
}

impl Timing {
    pub fn new(length: Duration, settings: &Settings) -> Self {
        let real_seconds = length.as_secs_f64();
        let seconds = real_seconds.max(FEWEST_SECONDS);
        Self { seconds, real_seconds, rate: settings.rate, reduces_motion: settings.reduce_motion }
    }

    /// The user's rate, or else `chosen` as far as the settings allow.
    pub fn rate_or(&self, chosen: f64) -> f64 {
        let reduced = (chosen / 2.0).min(FASTEST_WITH_REDUCED_MOTION);
        self.rate.unwrap_or(if self.reduces_motion { reduced } else { chosen })
    }

    /// The seconds that the camera may spend gliding: a quarter of the scene, less a frame or two
    /// for each glide. The glides of a finale and of a giant are not held to this.
    pub fn glide_seconds(&self) -> f64 {
        (self.real_seconds / 4.0 - 0.3).max(0.0)
    }
}

/// Starts slowly after `HOLD`, speeds up, and reaches `generations` at `seconds` into the scene.
pub fn rising_pace(generations: u64, seconds: f64) -> Pace {
    let seconds = seconds - HOLD.as_secs_f64();
    let stretch = seconds * RISING_SHARE / f64::from(RISING_STRETCHES);
    let stretches_up_to = |top: f64| -> Vec<(f64, f64)> {
        let start = STARTING_RATE.min(top);
        // The first two stretches are not faster, so the seed's first steps can be read.
        let rate = |index: u32| {
            let share = f64::from(index.saturating_sub(1)) / f64::from(RISING_STRETCHES - 1);
            start * (top / start).powf(share)
        };
        let rising = (0..RISING_STRETCHES).map(|index| (rate(index), stretch));
        rising.chain([(top, seconds * (1.0 - RISING_SHARE))]).collect()
    };
    let mut top = (generations as f64 / seconds).max(0.1);
    // The generations grow nearly in step with the top rate, so a few corrections find it.
    for _ in 0..12 {
        let reached: f64 = stretches_up_to(top).iter().map(|(rate, seconds)| rate * seconds).sum();
        top *= generations.max(1) as f64 / reached;
    }
    Pace::of_stretches(HOLD, &stretches_up_to(top))
}
