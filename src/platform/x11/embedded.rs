//! The show in another program's X11 window, as xscreensaver and its kin run a saver. That
//! program handles the input.

use super::surface::{ForeignSurface, size_of};
use super::{Server, rect};
use crate::base::problem::{Problem, Result};
use crate::platform::driver::{Driver, Turn};
use crate::platform::interrupt::Interrupt;
use crate::platform::linux::backend::{self, Backend};
use crate::platform::linux::interrupt_pipe::InterruptPipe;
use crate::platform::policy::{Policy, Staging};
use crate::platform::power::DisplayWatch;
use std::sync::{Arc, atomic::AtomicBool};
use std::time::Duration;
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt, EventMask, GetGeometryReply,
};
use x11rb::rust_connection::RustConnection;

/// A window id, which hosts write in hexadecimal or in decimal.
pub fn parse_window_id(text: &str) -> Option<u32> {
    let text = text.trim().to_ascii_lowercase();
    text.strip_prefix("0x")
        .map_or_else(|| text.parse(), |digits| u32::from_str_radix(digits, 16))
        .ok()
        .filter(|&id| id != 0)
}

struct Embedded<'a> {
    server: &'a Server,
    id: u32,
    geometry: GetGeometryReply,
}

/// Plays in `window`, or for 0 in the root window, until it goes or a signal comes.
pub fn play(window: u32, staging: Staging<'_>) -> Result<()> {
    // xsecurelock may send this to ask for a reset, and by default it would end us.
    signal_hook::flag::register(signal_hook::consts::SIGUSR1, Arc::new(AtomicBool::new(false)))
        .map_err(Problem::new)?;
    let server = &Server::connect()
        .map_err(|error| Problem::new(format!("cannot open the X display: {error}")))?;
    let id = if window == 0 { server.root() } else { window };
    let missing = || Problem::new(format!("there is no window {id:#x} to draw in"));
    let geometry = listen(&server.connection, id).map_err(|_| missing())?;
    let outcome =
        backend::run(Embedded { server, id, geometry }, DisplayWatch::of_monitors(), staging);
    // Drawing fails as the window goes, and that is the ordinary end.
    if outcome.is_err() && listen(&server.connection, id).is_err() { Ok(()) } else { outcome }
}

impl Backend for Embedded<'_> {
    type Surface = ForeignSurface;

    fn update(&mut self, driver: &mut Driver<ForeignSurface>, _: &mut dyn Policy) -> Result<Turn> {
        if driver.screens.is_empty() {
            let GetGeometryReply { width, height, depth, .. } = self.geometry;
            let area = rect(0, 0, width, height);
            let screen = self.server.screen_number;
            driver
                .add(size_of(area), || ForeignSurface::new(self.id, screen, area, depth == 32))?;
        }
        while let Some(event) = self.server.connection.poll_for_event().map_err(Problem::new)? {
            let screen = &mut driver.screens[0];
            match event {
                Event::DestroyNotify(_) => return Ok(Turn::End),
                Event::ConfigureNotify(event) => {
                    screen.surface.area = rect(0, 0, event.width, event.height);
                    screen.expose();
                }
                Event::Expose(_) => screen.expose(),
                _ => {}
            }
        }
        Ok(Turn::RestUntil(None))
    }

    fn wait(
        &mut self,
        driver: &mut Driver<ForeignSurface>,
        interrupts: &mut InterruptPipe,
        until: Option<Duration>,
    ) -> Result<Option<Interrupt>> {
        Ok(interrupts.wait(self.server.connection.stream(), driver.time_until(until)))
    }
}

/// Asks for the window's events, and returns its size and depth.
fn listen(connection: &RustConnection, window: u32) -> Result<GetGeometryReply, ReplyError> {
    let events = ChangeWindowAttributesAux::new()
        .event_mask(EventMask::STRUCTURE_NOTIFY | EventMask::EXPOSURE);
    connection.change_window_attributes(window, &events)?.check()?;
    connection.get_geometry(window)?.reply()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn window_ids_are_hexadecimal_or_decimal() {
        assert_eq!(
            ["0x1A00005", " 0X1a00005", "27262981"].map(parse_window_id),
            [Some(0x1a0_0005); 3]
        );
        assert_eq!(["", "0", "token-7", "0x"].map(parse_window_id), [None; 4]);
    }
}
