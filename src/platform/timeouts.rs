//! When the desktop itself blanks or locks the screen, and so when the saver must start to be
//! seen. Those settings are only ever read.

pub use super::system::timeouts::Reader;
use crate::base::problem::Problem;
use crate::base::time;
use crate::files::settings::Idle;
use std::time::Duration;

/// For a desktop that never blanks, or does so late.
const LONGEST_AUTOMATIC_IDLE: Duration = Duration::from_secs(300);
/// Of the time until the screen goes dark. Laptops dim at half of it.
const AUTOMATIC_PERCENT: u64 = 40;

/// Idle times. None is never, or not known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timeouts {
    pub blank: Option<Duration>,
    pub lock: Option<Duration>,
}

/// Desktops write "never" as zero or less.
pub fn unless_never(seconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero())
}

impl Timeouts {
    pub fn of_this_desktop() -> Self {
        Reader::new().read()
    }

    /// The sooner of each.
    #[cfg(x11_or_wayland)]
    pub fn and(self, other: Self) -> Self {
        Self {
            blank: time::earliest([self.blank, other.blank]),
            lock: time::earliest([self.lock, other.lock]),
        }
    }

    fn earliest(self) -> Option<Duration> {
        time::earliest([self.blank, self.lock])
    }

    /// In whole seconds, and at least one.
    pub fn automatic_idle(self) -> Duration {
        let seconds = self.earliest().unwrap_or(Duration::MAX).as_secs();
        let share = seconds.saturating_mul(AUTOMATIC_PERCENT) / 100;
        Duration::from_secs(share.max(1)).min(LONGEST_AUTOMATIC_IDLE)
    }

    pub fn resolve(self, idle: Idle) -> Duration {
        match idle {
            Idle::After(time) => time,
            Idle::Automatic => self.automatic_idle(),
        }
    }

    /// What happens first, as in "your screen locks after".
    fn first_event(self) -> &'static str {
        if self.lock == self.earliest() { "locks" } else { "goes blank" }
    }

    /// Such as "Plays after 2 minutes; your screen locks after 5."
    pub fn summary(self, idle: Duration) -> String {
        let plays = RoundedTime::of(idle);
        let Some(earliest) = self.earliest() else { return format!("Plays after {plays}.") };
        let ends = RoundedTime::of(earliest);
        let ends = if ends.unit == plays.unit { ends.count.to_string() } else { ends.to_string() };
        format!("Plays after {plays}; your screen {} after {ends}.", self.first_event())
    }

    /// Such as "Your screen locks after 5 minutes."
    pub fn lock_summary(self) -> String {
        let Some(earliest) = self.earliest() else {
            return "No timer to lock or blank your screen was found.".to_owned();
        };
        format!("Your screen {} after {}.", self.first_event(), RoundedTime::of(earliest))
    }

    /// The summary, or why a saver that starts after `idle` is never seen.
    pub fn check(self, idle: Duration) -> Result<String, Problem> {
        let Some(earliest) = self.earliest().filter(|earliest| idle >= *earliest) else {
            return Ok(self.summary(idle));
        };
        let problem = Problem::new(format!(
            "you will not see the saver: it waits {}, and your screen {} after {}",
            RoundedTime::of(idle),
            self.first_event(),
            RoundedTime::of(earliest)
        ));
        let automatic = RoundedTime::of(self.automatic_idle());
        Err(problem.hint(format!("run `lifescreen install --idle auto` to play after {automatic}")))
    }
}

/// A time as one would say it.
pub struct RoundedTime {
    count: f64,
    unit: &'static str,
}

impl RoundedTime {
    pub fn of(time: Duration) -> Self {
        let seconds = time.as_secs_f64();
        if seconds % 60.0 == 0.0 {
            Self { count: seconds / 60.0, unit: "minute" }
        } else {
            Self { count: seconds, unit: "second" }
        }
    }
}

impl std::fmt::Display for RoundedTime {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} {}{}", self.count, self.unit, if self.count == 1.0 { "" } else { "s" })
    }
}

#[cfg(test)]
impl Timeouts {
    /// Zero is never.
    pub fn in_seconds(blank: u64, lock: u64) -> Self {
        let time = |seconds: u64| (seconds > 0).then(|| Duration::from_secs(seconds));
        Self { blank: time(blank), lock: time(lock) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_saver_starts_at_two_fifths_of_the_earliest_and_after_five_minutes_at_the_latest() {
        for (blank, lock, expected) in [
            (300, 300, "Plays after 2 minutes; your screen locks after 5."),
            (600, 60, "Plays after 24 seconds; your screen locks after 1 minute."),
            (600, 900, "Plays after 4 minutes; your screen goes blank after 10."),
            (3600, 0, "Plays after 5 minutes; your screen goes blank after 60."),
            (0, 2, "Plays after 1 second; your screen locks after 2."),
            (0, 0, "Plays after 5 minutes."),
        ] {
            let timeouts = Timeouts::in_seconds(blank, lock);
            assert_eq!(timeouts.check(timeouts.automatic_idle()).as_deref(), Ok(expected));
        }
    }

    #[test]
    fn an_idle_time_that_leaves_no_show_is_a_problem_with_a_remedy() {
        let timeouts = Timeouts::in_seconds(0, 300);
        assert!(timeouts.check(Duration::from_secs(299)).is_ok());
        let problem = timeouts.check(Duration::from_secs(300)).unwrap_err();
        assert_eq!(
            problem.advice(),
            Some("run `lifescreen install --idle auto` to play after 2 minutes")
        );
    }
}
