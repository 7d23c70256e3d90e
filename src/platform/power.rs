//! Whether the display sleeps, so that the show can rest, and what the system asks of a program.

use super::system::power as system;
use crate::base::job::Job;
use crate::show::Conditions;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// The systems send no event that all hosts could use, and asking this often costs nothing.
const POLL_INTERVAL: Duration = Duration::from_secs(2);

#[cfg(windows)]
pub use system::has_battery;
#[cfg(x11_or_wayland)]
pub use system::is_on_battery;

/// The show waits no longer for the desktop to say.
const ANSWER_TIMEOUT: Duration = Duration::from_millis(25);
const BATTERY_POLL: Duration = Duration::from_secs(5);

/// As the desktop last said, if it is slow to answer now.
pub fn conditions() -> Conditions {
    static SAVES_POWER: AtomicBool = AtomicBool::new(false);
    static REDUCES_MOTION: AtomicBool = AtomicBool::new(false);
    let ask = || {
        SAVES_POWER.store(system::is_in_saving_mode(), Ordering::Relaxed);
        REDUCES_MOTION.store(system::asks_for_less_motion(), Ordering::Relaxed);
    };
    Job::start(ask).wait(ANSWER_TIMEOUT);
    Conditions {
        saves_power: system::is_on_battery() || SAVES_POWER.load(Ordering::Relaxed),
        reduces_motion: REDUCES_MOTION.load(Ordering::Relaxed),
    }
}

#[derive(Default)]
pub struct BatteryWatch {
    pub next_poll: Duration,
    saves_power: bool,
}

impl BatteryWatch {
    pub fn saves_power(&mut self, now: Duration) -> bool {
        if now >= self.next_poll {
            self.saves_power = conditions().saves_power;
            self.next_poll = now + BATTERY_POLL;
        }
        self.saves_power
    }
}

pub struct DisplayWatch {
    display: Option<system::Display>,
    next_poll: Duration,
    is_asleep: bool,
}

impl DisplayWatch {
    /// For our own windows, which the system's blank screen also hides.
    pub fn of_desktop() -> Self {
        Self::new(system::Display::open(true))
    }

    /// For another saver's window, which may itself be the system's blank screen.
    #[cfg(x11_or_wayland)]
    pub fn of_monitors() -> Self {
        Self::new(system::Display::open(false))
    }

    /// For a Wayland compositor, which asks for no frames while it sleeps.
    #[cfg(any(x11_or_wayland, test))]
    pub fn never_asleep() -> Self {
        Self::new(None)
    }

    fn new(display: Option<system::Display>) -> Self {
        Self { display, next_poll: Duration::ZERO, is_asleep: false }
    }

    /// While the display sleeps, when to ask again.
    pub fn sleeps_until(&mut self, now: Duration) -> Option<Duration> {
        if now >= self.next_poll {
            self.is_asleep = self.display.as_mut().is_some_and(system::Display::is_asleep);
            self.next_poll = now + POLL_INTERVAL;
        }
        self.is_asleep.then_some(self.next_poll)
    }
}
