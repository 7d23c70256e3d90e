//! What X11 and Wayland desktops share: D-Bus, their settings, and their ways to start a saver.

pub mod backend;
pub mod bus;
pub mod clock;
pub mod display;
mod gnome_idle;
pub mod idle;
pub mod inhibitors;
pub mod install;
pub mod interrupt_pipe;
pub mod power;
pub mod processes;
pub mod session;
pub mod timeouts;
pub mod wallpaper;
pub mod windowing;

use super::policy::{Role, Staging};
use super::wayland::{self, Compositor};
use super::x11;
use crate::base::problem::Result;
use wallpaper::Place;

/// In the best of the backends that this desktop has for the role.
pub fn play(staging: Staging<'_>) -> Result<()> {
    let outcome = match staging.role {
        Role::Inside(window) => return x11::embedded::play(window as u32, staging),
        Role::Wallpaper => match wallpaper::place()? {
            Place::Wayland(compositor) => wayland::play(*compositor, staging),
            Place::X11(server) => x11::wallpaper::play(*server, staging),
        },
        Role::Cover
            if display::has_named_compositor()
                && let Some(compositor) = Compositor::connect() =>
        {
            wayland::play(compositor, staging)
        }
        Role::Cover | Role::Window(_) | Role::Presentation => return super::winit::play(staging),
    };
    super::winit::display::unless_gone(outcome)
}
