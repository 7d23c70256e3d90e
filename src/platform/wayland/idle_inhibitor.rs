//! Keeping the compositor's idle timers from running while a window of winit's is seen.

use super::foreign::{NoEvents, connection_and_surface};
use std::mem::ManuallyDrop;
use wayland_client::delegate_noop;
use wayland_client::globals::registry_queue_init;
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibit_manager_v1::ZwpIdleInhibitManagerV1;
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibitor_v1::ZwpIdleInhibitorV1;
use winit::window::Window;

delegate_noop!(NoEvents: ZwpIdleInhibitManagerV1);
delegate_noop!(NoEvents: ZwpIdleInhibitorV1);

/// For as long as the window is open. None if the compositor has no such protocol.
#[allow(unsafe_code)]
pub fn inhibit_idle(window: &Window) -> Option<()> {
    // SAFETY: nothing here is used after this call, as the connection is never dropped.
    let (connection, surface) = unsafe { connection_and_surface(window) }?;
    let connection = ManuallyDrop::new(connection);
    let (globals, queue) = registry_queue_init::<NoEvents>(&connection).ok()?;
    let queue = ManuallyDrop::new(queue);
    let manager: ZwpIdleInhibitManagerV1 = globals.bind(&queue.handle(), 1..=1, ()).ok()?;
    manager.create_inhibitor(&surface, &queue.handle(), ());
    connection.flush().ok()
}
