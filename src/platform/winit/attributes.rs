//! The kinds of window that the show opens.

use super::monitors::Monitor;
use crate::base::problem::{Problem, Result};
use crate::paint::Size;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window, WindowAttributes, WindowLevel};

/// A window that stays hidden until it can be painted, so that no default colour flashes.
pub fn titled(title: &str) -> WindowAttributes {
    let attributes = Window::default_attributes().with_title(title).with_visible(false);
    #[cfg(x11_or_wayland)]
    let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(
        attributes,
        "lifescreen",
        "lifescreen",
    );
    attributes
}

pub fn windowed(size: Size) -> WindowAttributes {
    titled("lifescreen").with_inner_size(PhysicalSize::new(size.width, size.height))
}

/// On X11 it is made fullscreen once it is mapped, as winit would move it to a monitor of its own.
pub fn filling(monitor: Option<&Monitor>, attributes: WindowAttributes) -> WindowAttributes {
    match monitor {
        Some(Monitor { handle: None, area: Some(area), .. }) => attributes
            .with_position(PhysicalPosition::new(area.left, area.top))
            .with_inner_size(PhysicalSize::new(area.width(), area.height())),
        _ => attributes.with_fullscreen(Some(Fullscreen::Borderless(
            monitor.and_then(|monitor| monitor.handle.clone()),
        ))),
    }
}

pub fn topmost() -> WindowAttributes {
    titled("lifescreen").with_decorations(false).with_window_level(WindowLevel::AlwaysOnTop)
}

pub fn open(event_loop: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Window> {
    event_loop
        .create_window(attributes)
        .map_err(|error| Problem::new(format!("cannot open a window: {error}")))
}
