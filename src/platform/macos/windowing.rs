//! The show's windows on macOS, where fullscreen would slide to a Space of its own.

use super::polled_input::{self, PolledInput};
use crate::platform::driver::Turn;
use crate::platform::interrupt::Interrupt;
use crate::platform::policy::{Policy, Role};
use crate::platform::winit::attributes;
use crate::platform::winit::monitors::Monitor;
use crate::platform::winit::windowing::Windowing;
use objc2::rc::Retained;
use objc2_app_kit::{
    NSColor, NSCursor, NSScreenSaverWindowLevel, NSView, NSWindowCollectionBehavior,
};
use objc2_core_graphics::{CGColorSpace, CGWindowLevelForKey, CGWindowLevelKey, kCGColorSpaceSRGB};
use objc2_foundation::{NSActivityOptions, NSProcessInfo, ns_string};
use objc2_quartz_core::CAMetalLayer;
use std::time::Duration;
use winit::event_loop::EventLoop;
use winit::platform::macos::WindowAttributesExtMacOS;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Window, WindowAttributes};

struct Mac(PolledInput);

pub fn new(_: &EventLoop<Interrupt>) -> impl Windowing + use<> {
    Mac(PolledInput::default())
}

impl Windowing for Mac {
    fn attributes(&self, role: Role, monitor: Option<&Monitor>) -> WindowAttributes {
        let attributes = match role {
            Role::Wallpaper => attributes::titled("lifescreen wallpaper")
                .with_decorations(false)
                .with_active(false),
            _ => attributes::topmost(),
        };
        // winit's fullscreen panics without a screen.
        let Some(monitor) = monitor.and_then(|monitor| monitor.handle.as_ref()) else {
            return attributes.with_maximized(true);
        };
        // In points, as winit would convert pixels by the main display's scale.
        attributes
            .with_position(monitor.position().to_logical::<f64>(monitor.scale_factor()))
            .with_inner_size(monitor.size().to_logical::<f64>(monitor.scale_factor()))
            .with_resizable(false)
            .with_has_shadow(false)
    }

    fn show(&self, role: Role, window: &Window, _: &WindowAttributes) {
        use_srgb(window);
        if role == Role::Wallpaper {
            show_as_wallpaper(window);
            return;
        }
        if role == Role::Cover {
            raise_over_all(window);
        }
        window.set_visible(true);
        #[expect(clippy::disallowed_methods, reason = "it is harmless on macOS")]
        window.focus_window();
    }

    fn keep_awake(&mut self, _: &Window) {
        let options =
            NSActivityOptions::UserInitiated | NSActivityOptions::IdleDisplaySleepDisabled;
        // It lasts until the process ends.
        std::mem::forget(
            NSProcessInfo::processInfo()
                .beginActivityWithOptions_reason(options, ns_string!("Presenting")),
        );
    }

    fn poll(&mut self, role: Role, _: &Window, policy: &mut dyn Policy, now: Duration) -> Turn {
        let poll = || self.0.poll(polled_input::sample, |input| policy.note(input, now), now);
        Turn::RestUntil((role == Role::Cover).then(poll))
    }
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
fn use_srgb(window: &Window) -> Option<()> {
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
fn show_as_wallpaper(window: &Window) -> Option<()> {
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

fn raise_over_all(window: &Window) {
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
