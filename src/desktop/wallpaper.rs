//! What the user is told of a wallpaper on this desktop, and what the saver tells the wallpaper.

use crate::problem::{Problem, Result};

#[cfg(unix)]
pub fn warning_for(place: &crate::host::wallpaper::Place) -> Option<Problem> {
    place.hides_icons().then(|| {
        Problem::new("the wallpaper hides this desktop's icons, as both fill one layer")
            .hint("`lifescreen install --no-wallpaper` brings them back")
    })
}

/// Fails if this desktop cannot have one. Says whether one can start now, and what it would spoil.
#[cfg(unix)]
pub fn check() -> Result<(bool, Option<Problem>)> {
    #[cfg(x11_or_wayland)]
    let has_desktop = crate::host::window::display::unix::usable_server().is_ok();
    #[cfg(target_os = "macos")]
    let has_desktop = crate::host::macos::session::exists();
    if !has_desktop {
        return Ok((false, None));
    }
    Ok((true, warning_for(&crate::host::wallpaper::Place::find()?)))
}

#[cfg(not(unix))]
pub fn check() -> Result<(bool, Option<Problem>)> {
    Err(Problem::new("there is no live wallpaper for Windows"))
}

/// Has a wallpaper rest until this process ends. Not every compositor would see to that.
#[cfg(unix)]
pub fn keep_at_rest(folders: Option<crate::folders::Folders>) {
    use super::instance::Role;
    // The saver never waits for a file.
    std::thread::spawn(move || {
        if Role::Wallpaper.is_claimed_here(folders.as_ref()) {
            std::mem::forget(Role::Saver.claim(folders.as_ref()));
        }
    });
}
