//! The desktop: noticing idle time, starting the saver, and being installed.

pub mod doctor;
pub mod idle;
pub mod install;
pub mod instance;
pub mod launcher;
pub mod timeouts;
pub mod wallpaper;

#[cfg(x11_or_wayland)]
pub use crate::host::session::is_desktop;
use std::path::PathBuf;

/// Where `program` is on the `PATH`.
#[cfg(x11_or_wayland)]
pub fn find_program(program: &str) -> Option<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH")?)
        .map(|folder| folder.join(program))
        .find(|path| path.is_file())
}

/// This program's file. After an upgrade has replaced it, Linux adds a remark to the path.
pub fn this_program() -> crate::problem::Result<PathBuf> {
    let path = std::env::current_exe().map_err(|error| {
        crate::problem::Problem::new(format!("cannot find this program's file: {error}"))
    })?;
    Ok(path
        .to_str()
        .and_then(|path| path.strip_suffix(" (deleted)"))
        .map_or(path.clone(), PathBuf::from))
}
