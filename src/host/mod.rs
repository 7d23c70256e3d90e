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
use crate::pattern::Limits;
use crate::problem::Problem;
use crate::settings::Settings;
use crate::show::{Backstage, History, Producer, Repertoire};

pub fn seed_for(settings: &Settings) -> u64 {
    settings.seed.unwrap_or_else(|| rand::random::<u32>().into())
}

/// Where the scenes of a show on a real screen are prepared, and remembered for the next run.
/// It reads no file before it returns. `repertoire` is given if it has been read already.
pub fn backstage(
    settings: &Settings,
    folders: Option<Folders>,
    repertoire: Option<Repertoire>,
    warn: fn(&Problem),
) -> Backstage {
    let seed = seed_for(settings);
    let mut own_settings = settings.clone();
    Backstage::threaded(settings, seed, move || {
        let repertoire = repertoire.unwrap_or_else(|| {
            Repertoire::or_library(&mut own_settings, folders.as_ref(), Limits::SAVER, warn)
        });
        let mut producer = Producer::new(own_settings, repertoire, seed, warn);
        producer.is_on_battery = power::is_on_battery;
        producer
            .remembering(folders.as_ref().map(History::path), || jiff::Timestamp::now().as_second())
    })
}
