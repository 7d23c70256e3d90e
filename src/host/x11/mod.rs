//! What winit leaves undone on X11, done through a connection of our own.

mod lock;
mod monitors;
mod window;

pub use window::WindowHints;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt as _, Screen};
use x11rb::rust_connection::RustConnection;

pub struct Server {
    connection: RustConnection,
    screen_number: usize,
}

impl Server {
    pub fn connect() -> Option<Self> {
        let (connection, screen_number) = x11rb::connect(None).ok()?;
        Some(Self { connection, screen_number })
    }

    fn screen(&self) -> &Screen {
        &self.connection.setup().roots[self.screen_number]
    }

    fn root(&self) -> u32 {
        self.screen().root
    }

    pub fn is_gone(&self) -> bool {
        !self.connection.get_input_focus().is_ok_and(|request| request.reply().is_ok())
    }
}
