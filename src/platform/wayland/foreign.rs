//! Queues beside the main one, and requests about a surface that winit or a `LayerSurface` owns.

use wayland_client::backend::{Backend, ObjectId};
use wayland_client::globals::GlobalListContents;
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, delegate_dispatch};
use winit::raw_window_handle::{
    HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle,
};

/// None unless the window is Wayland's.
///
/// # Safety
///
/// Nothing that comes of them may be used or dropped once the window is gone.
#[allow(unsafe_code)]
pub unsafe fn connection_and_surface(
    window: &(impl HasDisplayHandle + HasWindowHandle),
) -> Option<(Connection, WlSurface)> {
    let handles = (window.display_handle().ok()?.as_raw(), window.window_handle().ok()?.as_raw());
    let (RawDisplayHandle::Wayland(display), RawWindowHandle::Wayland(surface)) = handles else {
        return None;
    };
    // SAFETY: the pointers are valid while the window lives, which the caller sees to.
    let (backend, surface) = unsafe {
        (
            Backend::from_foreign_display(display.display.as_ptr().cast()),
            ObjectId::from_ptr(WlSurface::interface(), surface.surface.as_ptr().cast()),
        )
    };
    let connection = Connection::from_backend(backend);
    let surface = WlSurface::from_id(&connection, surface.ok()?).ok()?;
    Some((connection, surface))
}

/// The state of a queue whose events do not matter.
pub struct NoEvents;

delegate_dispatch!(NoEvents: [WlRegistry: GlobalListContents] => FixedGlobals);

/// Ignores the globals that come and go, for a queue that binds all of its own at the start.
pub struct FixedGlobals;

impl<State> Dispatch<WlRegistry, GlobalListContents, State> for FixedGlobals
where
    State: Dispatch<WlRegistry, GlobalListContents>,
{
    fn event(
        _: &mut State,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<State>,
    ) {
    }
}
