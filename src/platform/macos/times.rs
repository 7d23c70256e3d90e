//! What `pmset` and the system saver's `idleTime` say.

use crate::base::time;
use crate::platform::timeouts::{Timeouts, unless_never};
use std::time::Duration;

/// The system's own, while the user has never changed it.
const DEFAULT_SAVER_SECONDS: f64 = 1200.0;

/// The times that decide whether a saver of the system is seen. None is never.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MacTimes {
    pub saver: Option<Duration>,
    pub display_on_mains: Option<Duration>,
    /// Also None if there is no battery.
    pub display_on_battery: Option<Duration>,
}

impl MacTimes {
    /// `power` is from `pmset -g custom`, which has a section for each source of power.
    pub fn parse(power: &str, saver: &str) -> Self {
        let display_in = |heading: &str| display_time(power.split_once(heading)?.1);
        Self {
            saver: saver_time(saver),
            display_on_mains: display_in("AC Power:"),
            display_on_battery: display_in("Battery Power:"),
        }
    }
}

/// The first that is listed.
fn display_time(power: &str) -> Option<Duration> {
    let rest = power.lines().find_map(|line| line.trim().strip_prefix("displaysleep"))?;
    let minutes: f64 = rest.split_whitespace().next()?.parse().ok()?;
    unless_never(60.0 * minutes)
}

fn saver_time(saver: &str) -> Option<Duration> {
    unless_never(saver.trim().parse().unwrap_or(DEFAULT_SAVER_SECONDS))
}

/// `power` is from `pmset -g`. Either time covers the launcher's saver, and a lock comes only
/// after one of them.
pub fn timeouts(power: &str, saver: &str) -> Timeouts {
    Timeouts { blank: time::earliest([display_time(power), saver_time(saver)]), lock: None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sooner_of_the_two_counts_and_zero_is_never() {
        let power = |minutes: &str| {
            format!("Currently in use:\n sleep                1\n displaysleep         {minutes}\n")
        };
        for (minutes, saver, expected) in [
            ("2", "", 120),
            ("0", "", 1200),
            ("10 (display sleep prevented by Safari)", "300\n", 300),
            ("0", "0\n", 0),
        ] {
            assert_eq!(timeouts(&power(minutes), saver), Timeouts::in_seconds(expected, 0));
        }
    }

    #[test]
    fn each_source_of_power_has_its_own_time() {
        let minutes = |count: u64| Some(Duration::from_secs(60 * count));
        let mains = "AC Power:\n Sleep On Power Button 1\n displaysleep         10\n sleep  1\n";
        let laptop = format!("Battery Power:\n lidwake 1\n displaysleep         2\n{mains}");
        let times = MacTimes::parse(&laptop, "");
        assert_eq!(
            [times.saver, times.display_on_mains, times.display_on_battery],
            [20, 10, 2].map(minutes)
        );
        assert_eq!(
            MacTimes::parse(mains, "0\n"),
            MacTimes { display_on_mains: minutes(10), ..MacTimes::default() }
        );
    }
}
