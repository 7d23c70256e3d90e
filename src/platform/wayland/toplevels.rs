//! Whether the window in front is fullscreen, where the compositor lists windows as wlroots does.

use super::foreign::FixedGlobals;
use smithay_client_toolkit::reexports::protocols_wlr::foreign_toplevel::v1::client::{
    zwlr_foreign_toplevel_handle_v1::{self as handle, ZwlrForeignToplevelHandleV1 as Handle},
    zwlr_foreign_toplevel_manager_v1::{self as manager, ZwlrForeignToplevelManagerV1 as Manager},
};
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::WlRegistry;
use wayland_client::{Connection, Dispatch, QueueHandle, delegate_dispatch, event_created_child};

struct Found(bool);

/// None if the compositor does not say.
pub fn is_fullscreen_in_front() -> Option<bool> {
    let (globals, mut queue) =
        registry_queue_init::<Found>(&Connection::connect_to_env().ok()?).ok()?;
    // Version 2 brought the state for fullscreen.
    let _manager: Manager = globals.bind(&queue.handle(), 2..=3, ()).ok()?;
    let mut found = Found(false);
    queue.roundtrip(&mut found).ok()?;
    Some(found.0)
}

impl Dispatch<Handle, ()> for Found {
    fn event(
        found: &mut Self,
        _: &Handle,
        event: handle::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let handle::Event::State { state } = event {
            let has = |wanted: handle::State| {
                state.as_chunks::<4>().0.contains(&(wanted as u32).to_ne_bytes())
            };
            found.0 |= has(handle::State::Activated) && has(handle::State::Fullscreen);
        }
    }
}

impl Dispatch<Manager, ()> for Found {
    fn event(
        _: &mut Self,
        _: &Manager,
        _: manager::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }

    event_created_child!(Found, Manager, [manager::EVT_TOPLEVEL_OPCODE => (Handle, ())]);
}

delegate_dispatch!(Found: [WlRegistry: GlobalListContents] => FixedGlobals);
