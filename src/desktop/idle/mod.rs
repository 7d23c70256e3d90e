//! Where idle time comes from.

#[cfg(x11_or_wayland)]
mod gnome;
#[cfg(x11_or_wayland)]
mod inhibitors;
#[cfg(target_os = "macos")]
mod macos;
mod polled;
#[cfg(x11_or_wayland)]
mod wayland;
#[cfg(windows)]
mod windows;
#[cfg(x11_or_wayland)]
mod x11;

use crate::problem::Result;
use std::time::Duration;

/// Each wait says whether what it waited for has come, and fails when the desktop is gone.
pub trait IdleSource {
    fn name(&self) -> &'static str;

    /// Sleeps until the user has been away for `idle`, but for no longer than `timeout`.
    fn wait_for_idle(&mut self, idle: Duration, timeout: Duration) -> Result<bool>;

    /// Sleeps for up to `timeout`, and tells of any input since the last wait that succeeded.
    fn wait_for_input(&mut self, timeout: Duration) -> Result<bool>;

    /// Whether a video or a presentation asks that the screen be left alone.
    fn is_inhibited(&mut self) -> bool;
}

#[cfg(target_os = "macos")]
pub fn open() -> Result<Box<dyn IdleSource>> {
    Ok(Box::new(polled::Polled::new(macos::Quartz::open()?)))
}

#[cfg(windows)]
pub fn open() -> Result<Box<dyn IdleSource>> {
    Ok(Box::new(polled::Polled::new(windows::LastInput)))
}

#[cfg(x11_or_wayland)]
pub fn open() -> Result<Box<dyn IdleSource>> {
    // X11's idle time is of no use under Wayland, where it sees only the input of X11 programs.
    if crate::host::session::is_wayland()
        && let Some(connection) = wayland::connect()
    {
        return wayland::open(connection).or_else(|problem| gnome::open().map_err(|_| problem));
    }
    gnome::open().or_else(|_| Ok(Box::new(polled::Polled::new(x11::X11::open()?))))
}
