//! The show's windows on Windows. A fullscreen window of winit's sends a false Alt key and refuses
//! `SC_SCREENSAVE`, and would so keep the user's lock from starting.

use super::preview;
use crate::platform::driver::Turn;
use crate::platform::interrupt::Interrupt;
use crate::platform::policy::{Policy, Role};
use crate::platform::winit::attributes;
use crate::platform::winit::monitors::Monitor;
use crate::platform::winit::windowing::Windowing;
use std::time::Duration;
use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::UI::WindowsAndMessaging::SetForegroundWindow;
use winit::event_loop::EventLoop;
use winit::platform::windows::{CornerPreference, WindowAttributesExtWindows, WindowExtWindows};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Window, WindowAttributes};

struct Windows;

pub fn new(_: &EventLoop<Interrupt>) -> impl Windowing + use<> {
    Windows
}

impl Windowing for Windows {
    fn attributes(&self, role: Role, monitor: Option<&Monitor>) -> WindowAttributes {
        match (role, monitor.and_then(|monitor| monitor.handle.as_ref())) {
            (Role::Inside(parent), _) => preview::child_of(parent),
            (_, None) => attributes::topmost().with_maximized(true),
            (_, Some(monitor)) => attributes::topmost()
                .with_position(monitor.position())
                .with_inner_size(monitor.size())
                .with_resizable(false)
                .with_skip_taskbar(true)
                .with_corner_preference(CornerPreference::DoNotRound),
        }
    }

    fn show(&self, role: Role, window: &Window, wanted: &WindowAttributes) {
        // A new window is rescaled on its way to a monitor of another density.
        if let (Role::Cover, Some(position), Some(size)) =
            (role, wanted.position, wanted.inner_size)
        {
            window.set_outer_position(position);
            _ = window.request_inner_size(size);
        }
        window.set_visible(true);
        if let Role::Inside(_) = role { window.set_enable(false) } else { take_keyboard(window) }
    }

    fn keep_awake(&mut self, _: &Window) {
        super::power::keep_display_awake();
    }

    fn poll(&mut self, role: Role, window: &Window, _: &mut dyn Policy, now: Duration) -> Turn {
        let Role::Inside(parent) = role else { return Turn::RestUntil(None) };
        preview::follow(parent, window, now)
    }
}

/// winit's `focus_window` would send a false Alt key, which restarts the timers of the lock.
fn take_keyboard(window: &Window) {
    if let Ok(RawWindowHandle::Win32(handle)) = window.window_handle().map(|handle| handle.as_raw())
    {
        // SAFETY: the handle is of a window that is open, and a refusal does no harm.
        #[allow(unsafe_code)]
        unsafe {
            SetForegroundWindow(handle.hwnd.get() as HWND)
        };
    }
}
