//! Which display server there is, and what winit needs for it.

use crate::base::problem::{Problem, Result};
use crate::platform::winit::display::no_display;
use std::env;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Server {
    Wayland,
    X11,
}

impl Server {
    /// What winit loads at run time, and panics without, each with its Debian package.
    fn libraries(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Wayland => &[
                ("libwayland-client.so.0", "libwayland-client0"),
                ("libxkbcommon.so.0", "libxkbcommon0"),
            ],
            Self::X11 => &[
                ("libxcb.so.1", "libxcb1"),
                ("libX11.so.6", "libx11-6"),
                ("libX11-xcb.so.1", "libx11-xcb1"),
                ("libXcursor.so.1", "libxcursor1"),
                ("libXi.so.6", "libxi6"),
                ("libxkbcommon.so.0", "libxkbcommon0"),
                ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
            ],
        }
    }

    /// Fails, saying what to install, if a library is missing.
    pub fn load_libraries(self) -> Result<Self> {
        // SAFETY: these are the system's own libraries, which winit is about to load anyway.
        #[allow(unsafe_code)]
        let load = |file: &str| unsafe { libloading::Library::new(file) }.map(std::mem::forget);
        let missing = self.libraries().iter().filter(|(file, _)| load(file).is_err());
        let (files, packages): (Vec<&str>, Vec<&str>) = missing.copied().unzip();
        if files.is_empty() {
            return Ok(self);
        }
        let problem = Problem::new(format!("a system library is missing: {}", files.join(", ")));
        Err(problem.hint(format!(
            "install it; on Debian and Ubuntu: sudo apt install {}",
            packages.join(" ")
        )))
    }
}

pub fn end_quietly_with_the_x_server() {
    end_quietly_in_xlib();
    // winit answers a lost connection with a panic, in whichever request meets it first.
    let Ok(server) = crate::platform::x11::Server::connect() else { return };
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if server.is_gone() {
            signal_hook::low_level::exit(0);
        }
        report(panic);
    }));
}

/// Xlib answers a lost connection by printing a complaint and exiting with status 1.
#[allow(unsafe_code)]
fn end_quietly_in_xlib() {
    type Handler = extern "C" fn(*mut std::ffi::c_void) -> std::ffi::c_int;
    extern "C" fn end(_: *mut std::ffi::c_void) -> std::ffi::c_int {
        signal_hook::low_level::exit(0)
    }
    // SAFETY: this is the function's signature in Xlib.h, `load_libraries` keeps the library
    // loaded for good, and the handler does not return, as Xlib requires.
    unsafe {
        let Ok(xlib) = libloading::Library::new("libX11.so.6") else { return };
        _ = xlib
            .get::<unsafe extern "C" fn(Handler) -> Option<Handler>>(b"XSetIOErrorHandler")
            .map(|set| set(end));
    }
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// Whether `WAYLAND_DISPLAY` names a compositor that can be used. A connection that is handed
/// over in `WAYLAND_SOCKET` can be opened only once, so it is left to winit.
pub fn has_named_compositor() -> bool {
    variable("WAYLAND_SOCKET").is_none()
        && variable("WAYLAND_DISPLAY").is_some()
        && usable_server() == Ok(Server::Wayland)
}

/// Wayland if its compositor answers, as the variable outlives it in tmux and the like.
pub fn usable_server() -> Result<Server> {
    let socket = variable("WAYLAND_DISPLAY")
        .map(|name| variable("XDG_RUNTIME_DIR").unwrap_or_default().join(name));
    let has_wayland = variable("WAYLAND_SOCKET").is_some()
        || socket.as_ref().is_some_and(|path| UnixStream::connect(path).is_ok());
    match (has_wayland, variable("DISPLAY")) {
        (true, None) => Server::Wayland.load_libraries(),
        (true, Some(_)) => {
            Server::Wayland.load_libraries().or_else(|_| Server::X11.load_libraries())
        }
        (false, Some(display)) => {
            let server = Server::X11.load_libraries()?;
            let connection = x11rb::connect(None).map_err(|error| {
                no_display(&format!("cannot open display {}: {error}", display.display()))
            })?;
            // A server resets when its only client leaves, and would drop winit's connection.
            std::mem::forget(connection);
            Ok(server)
        }
        (false, None) => Err(no_display(&match socket {
            Some(socket) => format!(
                "there is no display: no Wayland compositor answers at {}",
                socket.display()
            ),
            None => "there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set".to_owned(),
        })),
    }
}
