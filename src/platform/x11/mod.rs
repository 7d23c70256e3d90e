//! X11, through a connection of our own: what winit leaves undone, and windows it cannot make.

mod desktop_window;
pub mod embedded;
pub mod idle;
mod lock;
mod monitors;
mod surface;
pub mod wallpaper;
mod window;

use crate::paint::Rect;
pub use window::WindowHints;
use x11rb::connection::Connection;
use x11rb::errors::ConnectError;
use x11rb::protocol::screensaver::ConnectionExt as _;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt as _, Screen};
use x11rb::rust_connection::RustConnection;

pub struct Server {
    pub connection: RustConnection,
    screen_number: usize,
}

/// From the protocol's own numbers.
fn rect(x: i16, y: i16, width: u16, height: u16) -> Rect {
    Rect::new(x.into(), y.into(), width.into(), height.into())
}

impl Server {
    pub fn connect() -> Result<Self, ConnectError> {
        let (connection, screen_number) = x11rb::connect(None)?;
        Ok(Self { connection, screen_number })
    }

    fn screen(&self) -> &Screen {
        &self.connection.setup().roots[self.screen_number]
    }

    pub fn root(&self) -> u32 {
        self.screen().root
    }

    fn atom(&self, name: &str) -> Option<u32> {
        Some(self.connection.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom)
    }

    /// A property that lists atoms or windows. Empty if the window has none.
    fn numbers(&self, window: u32, property: &str) -> Vec<u32> {
        let read = || {
            let request = self.connection.get_property(
                false,
                window,
                self.atom(property)?,
                AtomEnum::ANY,
                0,
                4_096,
            );
            Some(request.ok()?.reply().ok()?.value32()?.collect())
        };
        read().unwrap_or_default()
    }

    /// As the window manager has it.
    pub fn is_fullscreen_in_front(&self) -> bool {
        let active = self.numbers(self.root(), "_NET_ACTIVE_WINDOW");
        active
            .into_iter()
            .any(|window| self.has_atom(window, "_NET_WM_STATE", "_NET_WM_STATE_FULLSCREEN"))
    }

    /// Stops the server's timers for blanking and for sleep, until this connection ends.
    pub fn suspend_blanking(&self) {
        _ = self.connection.screensaver_suspend(1).map(|request| request.check());
    }

    pub fn is_gone(&self) -> bool {
        !self.connection.get_input_focus().is_ok_and(|request| request.reply().is_ok())
    }
}
