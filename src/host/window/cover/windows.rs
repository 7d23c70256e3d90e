//! Covering a monitor on Windows. A fullscreen window of winit's refuses `SC_SCREENSAVE`, and
//! would so keep the user's lock from starting.

use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::UI::WindowsAndMessaging::SetForegroundWindow;
use winit::monitor::MonitorHandle;
use winit::platform::windows::{CornerPreference, WindowAttributesExtWindows};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Window, WindowAttributes};

pub fn prepare(attributes: WindowAttributes, monitor: &MonitorHandle) -> WindowAttributes {
    attributes
        .with_position(monitor.position())
        .with_inner_size(monitor.size())
        .with_resizable(false)
        .with_skip_taskbar(true)
        .with_corner_preference(CornerPreference::DoNotRound)
}

/// A new window is rescaled on its way to a monitor of another density.
pub fn finish(window: &Window, wanted: &WindowAttributes) {
    if let (Some(position), Some(size)) = (wanted.position, wanted.inner_size) {
        window.set_outer_position(position);
        _ = window.request_inner_size(size);
    }
}

/// winit's `focus_window` would send a false Alt key, which restarts the timers of the lock.
pub fn take_keyboard(window: &Window) {
    if let Ok(RawWindowHandle::Win32(handle)) = window.window_handle().map(|handle| handle.as_raw())
    {
        // SAFETY: the handle is of a window that is open, and a refusal does no harm.
        #[allow(unsafe_code)]
        unsafe {
            SetForegroundWindow(handle.hwnd.get() as HWND)
        };
    }
}
