//! When each generation is due. Ticks are counted from one moment, so the pace neither drifts nor
//! depends on how often the host calls.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct StepTimer {
    pub rate: f64,
    /// Generations to a tick.
    pub stride: u64,
    start: Duration,
    ticks: u64,
}

impl StepTimer {
    pub fn new(rate: f64, most_frames_a_second: f64, start: Duration) -> Self {
        Self { rate, stride: stride(rate, most_frames_a_second), start, ticks: 0 }
    }

    pub fn next_tick(&self) -> Duration {
        self.start + Duration::from_secs_f64(((self.ticks + 1) * self.stride) as f64 / self.rate)
    }

    pub fn count_tick(&mut self) {
        self.ticks += 1;
    }

    /// Forgets the ticks that were missed.
    pub fn restart(&mut self, start: Duration) {
        *self = Self { start, ticks: 0, ..*self };
    }
}

/// Where a frame must span several generations it spans an even number, so that blinkers stand
/// still: otherwise they would flicker, and each would be painted in every frame.
pub fn stride(rate: f64, most_frames_a_second: f64) -> u64 {
    let least = (rate / most_frames_a_second).ceil() as u64;
    if least <= 1 { 1 } else { least.next_multiple_of(2) }
}
