//! A window of winit's as a surface for the driver.

use super::monitors::Monitor;
use crate::base::problem::Result;
use crate::files::settings::Renderer;
use crate::paint::Size;
use crate::platform::driver::{Drawn, Screen, Surface};
use crate::platform::present::Presenter;
use crate::show::Show;
use std::sync::Arc;
use std::time::Duration;
use winit::event::WindowEvent;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

/// Wayland says when a frame is welcome, and so stops the show while the display sleeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Permission {
    NotAsked,
    Asked,
    Given,
}

pub struct WindowSurface {
    /// Declared first, as it must go before its window.
    presenter: Presenter,
    pub window: Arc<Window>,
    /// None for a window that covers no monitor in particular.
    pub monitor: Option<Monitor>,
    is_hidden: bool,
    /// Whether the system has ever asked for its picture, and so has it on the screen.
    pub is_mapped: bool,
    size: Size,
    is_wayland: bool,
    permission: Permission,
}

pub fn size_of(window: &Window) -> Size {
    let size = window.inner_size();
    Size::new(size.width, size.height)
}

impl WindowSurface {
    pub fn new(window: Window, monitor: Option<Monitor>, renderer: Renderer) -> Result<Self> {
        let window = Arc::new(window);
        let size = size_of(&window);
        let handle = window.window_handle().map(|handle| handle.as_raw());
        let is_wayland = matches!(handle, Ok(RawWindowHandle::Wayland(_)));
        Ok(Self {
            presenter: Presenter::new(window.clone(), renderer)?,
            window,
            monitor,
            is_hidden: false,
            is_mapped: false,
            size,
            is_wayland,
            permission: Permission::NotAsked,
        })
    }

    /// Asks for the window's size, which is a round trip on X11.
    fn measure(&mut self) {
        self.size = size_of(&self.window);
    }

    /// Takes `RedrawRequested`, and says whether it was the system's own wish for all of the picture.
    fn redraw_requested(&mut self) -> bool {
        let is_exposed = self.permission != Permission::Asked;
        self.permission = Permission::Given;
        self.is_mapped = true;
        if is_exposed {
            self.measure();
        }
        is_exposed
    }
}

impl Surface for WindowSurface {
    fn renderer(&self) -> &'static str {
        self.presenter.name()
    }

    fn refresh_rate(&self) -> Option<f64> {
        let millihertz = self.window.current_monitor()?.refresh_rate_millihertz()?;
        (millihertz > 0).then(|| f64::from(millihertz) / 1_000.0)
    }

    fn wanted_size(&mut self) -> Option<Size> {
        if self.is_hidden {
            return None;
        }
        if self.is_wayland && self.permission != Permission::Given {
            if self.permission == Permission::NotAsked {
                self.window.request_redraw();
                self.permission = Permission::Asked;
            }
            return None;
        }
        if self.is_wayland {
            self.measure();
        }
        Some(self.size)
    }

    fn draw(&mut self, show: &mut Show, size: Size, now: Duration) -> Result<Drawn> {
        self.permission = Permission::NotAsked;
        self.presenter.play(show, size, now, &mut || self.window.pre_present_notify())
    }
}

/// Acts on an event that changes what must be drawn.
pub fn follow(screen: &mut Screen<WindowSurface>, event: &WindowEvent) {
    let surface = &mut screen.surface;
    let is_exposed = match event {
        WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
            let former = surface.size;
            surface.measure();
            surface.size != former
        }
        WindowEvent::Occluded(is_hidden) => {
            let was_hidden = std::mem::replace(&mut surface.is_hidden, *is_hidden);
            was_hidden && !is_hidden
        }
        WindowEvent::RedrawRequested => surface.redraw_requested(),
        _ => false,
    };
    if is_exposed {
        screen.expose();
    }
}
