//! Hosts: thin adapters that give the show a clock and a place on a screen.

mod dismissal;
mod driver;
#[cfg(x11_or_wayland)]
pub mod guest;
#[cfg(x11_or_wayland)]
mod inbox;
pub mod interrupt;
#[cfg(any(target_os = "macos", test))]
pub mod macos;
#[cfg(x11_or_wayland)]
mod overlay;
pub mod power;
pub mod present;
pub mod render;
pub mod saver;
#[cfg(x11_or_wayland)]
pub mod session;
pub mod stats;
pub mod window;
#[cfg(x11_or_wayland)]
pub mod x11;

use crate::folders::Folders;
use crate::show::{Backstage, History, Producer};

/// Where the scenes of a show on a real screen are prepared, and remembered for the next run.
pub fn backstage(mut producer: Producer, folders: Option<&Folders>) -> Backstage {
    producer.is_on_battery = power::is_on_battery;
    Backstage::threaded(
        producer.remembering(folders.map(History::path), || jiff::Timestamp::now().as_second()),
    )
}
