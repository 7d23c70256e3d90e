//! When the glow is refreshed. It is soft and reaches far, so it needs fewer frames than the cells.

use crate::paint::Refresh;
use std::time::Duration;

/// Between two refreshes of the wide glow and the afterglow, and of all of it during a glide.
const PERIOD: Duration = Duration::from_millis(125);
const GLIDE_PERIOD: Duration = Duration::from_millis(25);

/// What a frame is painted for.
pub enum Cause {
    Glide,
    Dissolve,
    /// New generations, which come so often.
    Tick(Duration),
    Other,
}

pub struct GlowTimer {
    pub period: Duration,
    pub refreshed_at: Duration,
    /// Whether the camera has moved since then.
    has_moved: bool,
}

impl GlowTimer {
    pub fn new(time: Duration, saves_power: bool) -> Self {
        Self {
            period: if saves_power { 2 * PERIOD } else { PERIOD },
            refreshed_at: time,
            has_moved: false,
        }
    }

    pub fn refresh_for(&mut self, cause: Cause, time: Duration) -> Refresh {
        let elapsed = time.saturating_sub(self.refreshed_at);
        let is_due = elapsed >= self.period.mul_f64(0.85);
        let refresh = match cause {
            Cause::Glide if elapsed < GLIDE_PERIOD => {
                self.has_moved = true;
                return Refresh::Nothing;
            }
            Cause::Glide => Refresh::Fully,
            _ if self.has_moved => Refresh::Fully,
            Cause::Dissolve if elapsed < self.period / 2 => return Refresh::Nothing,
            // Where generations can be told apart, each has all of its glow at once.
            Cause::Tick(interval) if !is_due && interval < self.period => return Refresh::Near,
            Cause::Other if !is_due => return Refresh::Near,
            _ => Refresh::After(elapsed.min(2 * self.period)),
        };
        self.has_moved = false;
        self.refreshed_at = time;
        refresh
    }
}
