//! Covering a display on macOS, where fullscreen would slide to a Space of its own.

use objc2::rc::Retained;
use objc2_app_kit::{
    NSColor, NSCursor, NSScreenSaverWindowLevel, NSView, NSWindowCollectionBehavior,
};
use objc2_core_graphics::{CGColorSpace, CGWindowLevelForKey, CGWindowLevelKey, kCGColorSpaceSRGB};
use objc2_quartz_core::CAMetalLayer;
use winit::monitor::MonitorHandle;
use winit::platform::macos::WindowAttributesExtMacOS;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Window, WindowAttributes};

pub fn prepare(attributes: WindowAttributes, monitor: &MonitorHandle) -> WindowAttributes {
    // In points, as winit would convert pixels by the main display's scale.
    attributes
        .with_position(monitor.position().to_logical::<f64>(monitor.scale_factor()))
        .with_inner_size(monitor.size().to_logical::<f64>(monitor.scale_factor()))
        .with_resizable(false)
        .with_has_shadow(false)
}

#[allow(unsafe_code)]
fn view_of(window: &Window) -> Option<Retained<NSView>> {
    let RawWindowHandle::AppKit(handle) = window.window_handle().ok()?.as_raw() else {
        return None;
    };
    // SAFETY: winit gives the handle only on the main thread, and it points to a view.
    unsafe { Retained::retain(handle.ns_view.cast::<NSView>().as_ptr()) }
}

/// wgpu gives its layer no colour space, so that colours would be too strong on a wide-gamut display.
pub fn use_srgb(window: &Window) -> Option<()> {
    let backing = view_of(window)?.layer()?;
    // SAFETY: the name is a constant of the framework, and nothing else changes the layers meanwhile.
    #[allow(unsafe_code)]
    let (srgb, sublayers) =
        unsafe { (CGColorSpace::with_name(Some(kCGColorSpaceSRGB)), backing.sublayers()) };
    for layer in sublayers.into_iter().flatten().chain([backing]) {
        if let Some(layer) = layer.downcast_ref::<CAMetalLayer>() {
            layer.setColorspace(srgb.as_deref());
        }
    }
    Some(())
}

/// Over the system's picture and under Finder's icons, on every Space, and with no input.
pub fn show_as_wallpaper(window: &Window) -> Option<()> {
    let window = view_of(window)?.window()?;
    // The system's picture is at this level itself.
    window.setLevel(CGWindowLevelForKey(CGWindowLevelKey::DesktopWindowLevelKey) as isize + 1);
    window.setIgnoresMouseEvents(true);
    window.setCollectionBehavior(
        NSWindowCollectionBehavior::CanJoinAllSpaces
            | NSWindowCollectionBehavior::Stationary
            | NSWindowCollectionBehavior::IgnoresCycle,
    );
    // winit's own way would give it the keyboard.
    window.orderFrontRegardless();
    Some(())
}

pub fn finish(window: &Window, _: &WindowAttributes) {
    if let Some(window) = view_of(window).and_then(|view| view.window()) {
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
