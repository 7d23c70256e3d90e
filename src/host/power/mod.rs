//! Whether the display sleeps, so that the show need not play to nobody, and whether a battery pays.

#[cfg(x11_or_wayland)]
#[path = "linux.rs"]
mod system;
#[cfg(target_os = "macos")]
#[path = "macos.rs"]
mod system;
#[cfg(windows)]
#[path = "windows.rs"]
mod system;

use std::time::Duration;

/// The systems send no event that all hosts could use, and asking this often costs nothing.
const LOOK_EVERY: Duration = Duration::from_secs(2);

#[cfg(windows)]
pub use system::has_battery;
pub use system::is_on_battery;

pub struct DisplayWatch {
    display: Option<system::Display>,
    next_look: Duration,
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
        Self { display, next_look: Duration::ZERO, is_asleep: false }
    }

    /// While the display sleeps, when to ask again.
    pub fn sleeps_until(&mut self, now: Duration) -> Option<Duration> {
        if now >= self.next_look {
            self.is_asleep = self.display.as_mut().is_some_and(system::Display::is_asleep);
            self.next_look = now + LOOK_EVERY;
        }
        self.is_asleep.then_some(self.next_look)
    }
}
