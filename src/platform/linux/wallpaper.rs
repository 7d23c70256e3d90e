//! What a wallpaper hides on this desktop, and what hides it.

use super::display::{self, Server};
use super::session;
use crate::base::problem::{Problem, Result};
use crate::paint::Rect;
use crate::platform::wayland::Compositor;
use crate::platform::x11;

/// Points across and down a monitor, at which it looks for a window in the way.
const SAMPLES: [i32; 2] = [32, 18];
/// With fewer of those in view, as beside a panel or in the gap between windows, it rests.
const FEWEST_IN_VIEW: usize = 30;

pub enum Place {
    Wayland(Box<Compositor>),
    X11(Box<x11::Server>),
}

/// Fails if the desktop cannot have a wallpaper.
pub fn place() -> Result<Place> {
    if display::usable_server()? == Server::X11 {
        let server =
            x11::Server::connect().map_err(|_| Problem::new("cannot open the X display"))?;
        return Ok(Place::X11(Box::new(server)));
    }
    let compositor = Compositor::connect().ok_or_else(|| {
        Problem::new("this desktop cannot have a live wallpaper: its compositor has no layer-shell")
            .hint("GNOME on Wayland is such a desktop; the saver works there all the same")
    })?;
    Ok(Place::Wayland(Box::new(compositor)))
}

/// Desktops draw their icons and their background in one window, so nothing fits between, and the
/// wallpaper is hidden in turn if they raise it. None where no desktop runs.
pub fn hides_icons() -> Result<Option<bool>> {
    if display::usable_server().is_err() {
        return Ok(None);
    }
    Ok(Some(match place()? {
        Place::Wayland(_) => session::is_desktop(&["kde", "xfce", "lxqt", "mate", "cosmic"]),
        Place::X11(server) => server.has_desktop_window(),
    }))
}

/// Whether they hide about 95% of it. A translucent window counts like any other.
pub fn is_covered(monitor: Rect, windows: &[Rect]) -> bool {
    let [across, down] = SAMPLES;
    let point = |index: i32| {
        let x = monitor.left + monitor.width() * (2 * (index % across) + 1) / (2 * across);
        let y = monitor.top + monitor.height() * (2 * (index / across) + 1) / (2 * down);
        Rect::new(x, y, 1, 1)
    };
    let is_in_view =
        |point: &Rect| windows.iter().all(|window| window.intersection(*point).is_empty());
    (0..across * down).map(point).filter(is_in_view).count() < FEWEST_IN_VIEW
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_that_fill_a_monitor_between_them_cover_it_and_no_other() {
        let [left, right] = [0, 1920].map(|x| Rect::new(x, 0, 1920, 1080));
        let tiled = [
            Rect::new(10, 10, 945, 1020),
            Rect::new(965, 10, 945, 1020),
            Rect::new(0, 1040, 1920, 40),
        ];
        assert!(is_covered(left, &tiled));
        assert!(!is_covered(right, &tiled));
        assert!(!is_covered(left, &tiled[1..]));
    }
}
