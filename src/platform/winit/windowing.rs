//! What winit leaves for each system to do with the show's windows.

use super::monitors::{self, Monitor};
use super::surface::WindowSurface;
use crate::platform::driver::Turn;
use crate::platform::policy::{Policy, Role};
use std::time::Duration;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

pub trait Windowing {
    /// For any role but a window or a presentation, which are the same everywhere.
    fn attributes(&self, role: Role, monitor: Option<&Monitor>) -> WindowAttributes;

    /// The window was made with `attributes`, and is hidden so far.
    fn show(&self, role: Role, window: &Window, attributes: &WindowAttributes);

    /// Has a lock end the show. False if there is one already. Most locks hide all other windows.
    fn watch_for_lock(&self) -> bool {
        true
    }

    fn monitors(&self, event_loop: &ActiveEventLoop) -> Vec<Monitor> {
        monitors::listed(event_loop)
    }

    /// Keeps the display on, and the saver and the lock away, while this window is open.
    fn keep_awake(&mut self, window: &Window);

    /// The window is on the screen now.
    fn mapped(&mut self, _surface: &WindowSurface) {}

    /// Takes the keyboard back from a window that has opened since. False if only a new window can.
    fn bring_to_front(&self, _window: &Window) -> bool {
        true
    }

    /// Looks at what the system sends no event for. `window` is the first.
    fn poll(
        &mut self,
        _role: Role,
        _window: &Window,
        _policy: &mut dyn Policy,
        _now: Duration,
    ) -> Turn {
        Turn::RestUntil(None)
    }
}
