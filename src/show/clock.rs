//! The show's own time, which stands still while the process does.

use std::time::Duration;

/// A call later than this means that the process was stopped or the machine slept.
const LONGEST_DELAY: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub struct Clock {
    host_time: Option<Duration>,
    time: Duration,
    /// The show time at which the host was asked to call again.
    pub expected: Option<Duration>,
}

impl Clock {
    /// The show's time when the host's clock says `now`. It starts at zero and never goes back.
    pub fn read(&mut self, now: Duration) -> Duration {
        let passed = now.saturating_sub(self.host_time.unwrap_or(now));
        self.host_time = Some(now);
        self.time = match self.expected {
            Some(expected) if self.time + passed > expected + LONGEST_DELAY => {
                expected.max(self.time)
            }
            _ => self.time + passed,
        };
        self.time
    }

    /// What the host's clock will say at `time`.
    pub fn on_host(&self, time: Duration) -> Duration {
        self.host_time.unwrap_or_default() + time.saturating_sub(self.time)
    }
}
