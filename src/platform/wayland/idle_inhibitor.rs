//! Keeping the compositor's idle timers from running while a window of winit's is seen.

use std::mem::ManuallyDrop;
use wayland_client::backend::{Backend, ObjectId};
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, delegate_noop};
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibit_manager_v1::ZwpIdleInhibitManagerV1;
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibitor_v1::ZwpIdleInhibitorV1;
use winit::raw_window_handle::{
    HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle,
};
use winit::window::Window;

struct NoEvents;

delegate_noop!(NoEvents: ZwpIdleInhibitManagerV1);
delegate_noop!(NoEvents: ZwpIdleInhibitorV1);

impl Dispatch<WlRegistry, GlobalListContents> for NoEvents {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

/// For as long as the window is open. None if the compositor has no such protocol.
#[allow(unsafe_code)]
pub fn inhibit_idle(window: &Window) -> Option<()> {
    let handles = (window.display_handle().ok()?.as_raw(), window.window_handle().ok()?.as_raw());
    let (RawDisplayHandle::Wayland(display), RawWindowHandle::Wayland(surface)) = handles else {
        return None;
    };
    // SAFETY: both are winit's and open now. Nothing here uses them after this call, as it is never dropped.
    let (backend, surface) = unsafe {
        (
            Backend::from_foreign_display(display.display.as_ptr().cast()),
            ObjectId::from_ptr(WlSurface::interface(), surface.surface.as_ptr().cast()),
        )
    };
    let connection = ManuallyDrop::new(Connection::from_backend(backend));
    let (globals, queue) = registry_queue_init::<NoEvents>(&connection).ok()?;
    let queue = ManuallyDrop::new(queue);
    let manager: ZwpIdleInhibitManagerV1 = globals.bind(&queue.handle(), 1..=1, ()).ok()?;
    manager.create_inhibitor(
        &WlSurface::from_id(&connection, surface.ok()?).ok()?,
        &queue.handle(),
        (),
    );
    connection.flush().ok()
}
