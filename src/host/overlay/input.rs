//! The events of the seats' keyboards, pointers and touch screens.

use super::compositor::{Event, State};
use crate::host::dismissal::Input;
use wayland_client::protocol::wl_seat::{self, Capability, WlSeat};
use wayland_client::protocol::{wl_keyboard, wl_pointer, wl_touch};
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, WEnum};

/// Keeps a device open for as long as the seat has it.
fn follow<D>(device: &mut Option<D>, is_there: bool, open: impl FnOnce() -> D, release: fn(&D)) {
    if is_there {
        device.get_or_insert_with(open);
    } else if let Some(gone) = device.take() {
        release(&gone);
    }
}

impl Dispatch<WlSeat, ()> for State {
    fn event(
        state: &mut Self,
        proxy: &WlSeat,
        event: wl_seat::Event,
        (): &(),
        _: &Connection,
        handle: &QueueHandle<Self>,
    ) {
        let wl_seat::Event::Capabilities { capabilities: WEnum::Value(has) } = event else {
            return;
        };
        let Some(seat) = state.seats.iter_mut().find(|seat| seat.proxy == *proxy) else { return };
        follow(
            &mut seat.keyboard,
            has.contains(Capability::Keyboard),
            || proxy.get_keyboard(handle, ()),
            wl_keyboard::WlKeyboard::release,
        );
        follow(
            &mut seat.pointer,
            has.contains(Capability::Pointer),
            || proxy.get_pointer(handle, ()),
            wl_pointer::WlPointer::release,
        );
        follow(
            &mut seat.touch,
            has.contains(Capability::Touch),
            || proxy.get_touch(handle, ()),
            wl_touch::WlTouch::release,
        );
    }
}

impl Dispatch<wl_keyboard::WlKeyboard, ()> for State {
    fn event(
        state: &mut Self,
        _: &wl_keyboard::WlKeyboard,
        event: wl_keyboard::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            wl_keyboard::Event::Enter { surface, .. } => {
                state.events.extend(surface.data().copied().map(Event::KeyboardEntered));
            }
            wl_keyboard::Event::Leave { surface, .. } => {
                state.events.push(Event::Input(Input::KeyboardLost));
                state.events.extend(surface.data().copied().map(Event::KeyboardLeft));
            }
            // Wayland leaves repeating to each program, so every press is a real one.
            wl_keyboard::Event::Key { key, state: WEnum::Value(change), .. } => {
                let is_pressed = change == wl_keyboard::KeyState::Pressed;
                let input =
                    if is_pressed { Input::KeyPressed(key) } else { Input::KeyReleased(key) };
                state.events.push(Event::Input(input));
            }
            _ => {}
        }
    }
}

impl Dispatch<wl_pointer::WlPointer, ()> for State {
    fn event(
        state: &mut Self,
        pointer: &wl_pointer::WlPointer,
        event: wl_pointer::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        let input = match event {
            wl_pointer::Event::Enter { serial, surface_x, surface_y, .. } => {
                pointer.set_cursor(serial, None, 0, 0);
                Input::PointerAt([surface_x, surface_y])
            }
            wl_pointer::Event::Motion { surface_x, surface_y, .. } => {
                Input::PointerAt([surface_x, surface_y])
            }
            wl_pointer::Event::Button {
                state: WEnum::Value(wl_pointer::ButtonState::Pressed),
                ..
            }
            | wl_pointer::Event::Axis { .. } => Input::Click,
            _ => return,
        };
        state.events.push(Event::Input(input));
    }
}

impl Dispatch<wl_touch::WlTouch, ()> for State {
    fn event(
        state: &mut Self,
        _: &wl_touch::WlTouch,
        event: wl_touch::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let wl_touch::Event::Down { .. } = event {
            state.events.push(Event::Input(Input::Click));
        }
    }
}
