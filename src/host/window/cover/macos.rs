//! Covering a display on macOS, where fullscreen would slide to a Space of its own.

use objc2::MainThreadMarker;
use objc2_app_kit::{
    NSApplication, NSApplicationActivationPolicy, NSColor, NSCursor, NSScreenSaverWindowLevel,
    NSView, NSWindowCollectionBehavior,
};
use winit::monitor::MonitorHandle;
use winit::platform::macos::WindowAttributesExtMacOS;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Window, WindowAttributes};

pub fn prepare(attributes: WindowAttributes, monitor: &MonitorHandle) -> WindowAttributes {
    // Only an app without a Dock icon may put a window over another's fullscreen Space.
    if let Some(main_thread) = MainThreadMarker::new() {
        NSApplication::sharedApplication(main_thread)
            .setActivationPolicy(NSApplicationActivationPolicy::Accessory);
    }
    // In points, as winit would convert pixels by the main display's scale.
    attributes
        .with_position(monitor.position().to_logical::<f64>(monitor.scale_factor()))
        .with_inner_size(monitor.size().to_logical::<f64>(monitor.scale_factor()))
        .with_resizable(false)
        .with_has_shadow(false)
}

pub fn finish(window: &Window, _: &WindowAttributes) {
    let Ok(RawWindowHandle::AppKit(handle)) = window.window_handle().map(|handle| handle.as_raw())
    else {
        return;
    };
    // SAFETY: winit gives the handle only on the main thread, and the view lives as long as `window`.
    #[allow(unsafe_code)]
    let view = unsafe { handle.ns_view.cast::<NSView>().as_ref() };
    if let Some(window) = view.window() {
        window.setLevel(NSScreenSaverWindowLevel);
        window.setBackgroundColor(Some(&NSColor::blackColor()));
        window.setCollectionBehavior(
            NSWindowCollectionBehavior::CanJoinAllSpaces
                | NSWindowCollectionBehavior::FullScreenAuxiliary
                | NSWindowCollectionBehavior::Stationary,
        );
    }
    // winit's own hiding waits for the pointer to move.
    NSCursor::hide();
}

#[expect(clippy::disallowed_methods, reason = "it is harmless on macOS")]
pub fn take_keyboard(window: &Window) {
    window.focus_window();
}
