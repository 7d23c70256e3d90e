//! The show's windows on X11, and on Wayland without layer-shell.

use super::{inhibitors, session};
use crate::platform::interrupt::Interrupt;
use crate::platform::policy::Role;
use crate::platform::winit::attributes;
use crate::platform::winit::monitors::{self, Monitor};
use crate::platform::winit::surface::WindowSurface;
use crate::platform::winit::windowing::Windowing;
use crate::platform::{wayland, x11};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::x11::EventLoopExtX11;
use winit::window::{Window, WindowAttributes};

struct Linux {
    /// None on Wayland.
    x11: Option<x11::WindowHints>,
    /// A presentation is not kept above other windows, so that Alt+Tab works.
    is_presenting: bool,
}

pub fn new(event_loop: &EventLoop<Interrupt>) -> impl Windowing + use<> {
    Linux {
        x11: if event_loop.is_x11() { x11::WindowHints::connect() } else { None },
        is_presenting: false,
    }
}

impl Windowing for Linux {
    fn watch_for_lock(&self) -> bool {
        if let Some(x11) = &self.x11 {
            // Without a window manager, a new window would lie over such a lock.
            if x11.server.is_locked() {
                return false;
            }
            if let Ok(server) = x11::Server::connect() {
                session::watch_for_x11_lock(server);
            }
        }
        session::watch_for_lock();
        true
    }

    fn monitors(&self, event_loop: &ActiveEventLoop) -> Vec<Monitor> {
        let Some(x11) = &self.x11 else { return monitors::listed(event_loop) };
        let areas = x11.server.named_areas();
        areas
            .into_iter()
            .map(|(area, names)| Monitor { handle: None, area: Some(area), names })
            .collect()
    }

    fn attributes(&self, _: Role, monitor: Option<&Monitor>) -> WindowAttributes {
        attributes::filling(monitor, attributes::topmost())
    }

    fn show(&self, role: Role, window: &Window, _: &WindowAttributes) {
        if let Some(x11) = &self.x11 {
            x11.blacken(window);
            if role == Role::Cover {
                x11.prepare_cover(window);
            }
        }
        window.set_visible(true);
    }

    fn keep_awake(&mut self, window: &Window) {
        self.is_presenting = true;
        match &self.x11 {
            Some(x11) => x11.server.suspend_blanking(),
            None => _ = wayland::inhibit_idle(window),
        }
        inhibitors::inhibit_until_exit();
    }

    fn mapped(&mut self, surface: &WindowSurface) {
        let Some(x11) = &mut self.x11 else { return };
        x11.focus_if_unmanaged(&surface.window);
        if let Some(area) = surface.monitor.as_ref().and_then(|monitor| monitor.area) {
            if self.is_presenting {
                x11.make_fullscreen(&surface.window, area)
            } else {
                x11.confirm_cover(&surface.window, area)
            };
        }
    }

    fn bring_to_front(&self, window: &Window) -> bool {
        let Some(x11) = &self.x11 else { return false };
        // Whoever has grabbed it may be a lock that is about to show.
        if !x11.server.is_keyboard_grabbed() {
            x11.activate(window);
        }
        true
    }
}
