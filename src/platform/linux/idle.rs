//! Which source of idle time this desktop has.

use super::processes::own_processes;
use super::{gnome_idle, session};
use crate::base::problem::Result;
use crate::platform::idle::{IdleSource, Polled};
use crate::platform::{wayland, x11};

pub fn open() -> Result<Box<dyn IdleSource>> {
    // X11's idle time is of no use under Wayland, where it sees only the input of X11 programs.
    if session::is_wayland()
        && let Some(connection) = wayland::idle::connect()
    {
        let opened = wayland::idle::open(connection);
        return opened.or_else(|problem| gnome_idle::open().map_err(|_| problem));
    }
    gnome_idle::open().or_else(|_| Ok(Box::new(Polled::new(x11::idle::X11::open()?))))
}

/// GNOME and KWin tell that only of X11 programs, which most games are.
pub fn is_fullscreen_in_front() -> bool {
    // To connect would start Xwayland, where that is done on demand.
    let has_x11 = || !session::is_wayland() || !own_processes(&["Xwayland"]).is_empty();
    let on_x11 =
        || has_x11() && x11::Server::connect().is_ok_and(|server| server.is_fullscreen_in_front());
    session::is_wayland().then(wayland::is_fullscreen_in_front).flatten().unwrap_or_else(on_x11)
}
