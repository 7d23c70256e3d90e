//! Monitors, surfaces, input, idle time, the lock, power and installing. The files here say what
//! is asked of a platform, and a folder for each answers. `system` is the folder for this build.

mod driver;
pub mod idle;
pub mod install;
pub mod instance;
pub mod interrupt;
pub mod local_time;
pub mod policy;
pub mod power;
pub mod present;
#[cfg(unix)]
pub mod remote;
pub mod stats;
pub mod timeouts;
pub mod wallpaper;
pub mod watchdog;
pub mod winit;
pub mod workers;

#[cfg(x11_or_wayland)]
pub mod linux;
#[cfg(x11_or_wayland)]
mod wayland;
#[cfg(x11_or_wayland)]
pub mod x11;
// The decisions of these two have no call to the system in them, and are tested everywhere.
#[cfg(any(target_os = "macos", test))]
pub mod macos;
#[cfg(any(windows, test))]
pub mod windows;

#[cfg(x11_or_wayland)]
pub use linux as system;
#[cfg(target_os = "macos")]
pub use macos as system;
#[cfg(windows)]
pub use windows as system;

/// Plays until the policy or the platform ends it.
pub fn play(staging: policy::Staging<'_>) -> crate::base::problem::Result<()> {
    watchdog::switch_on();
    system::play(staging)
}
