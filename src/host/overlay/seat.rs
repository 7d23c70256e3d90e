//! Keyboards, pointers and touch screens, which may be plugged in while the saver plays.

use wayland_client::protocol::{wl_keyboard, wl_pointer, wl_seat::WlSeat, wl_touch};

pub struct Seat {
    pub proxy: WlSeat,
    pub keyboard: Option<wl_keyboard::WlKeyboard>,
    pub pointer: Option<wl_pointer::WlPointer>,
    pub touch: Option<wl_touch::WlTouch>,
}

impl Seat {
    pub fn new(proxy: WlSeat) -> Self {
        Self { proxy, keyboard: None, pointer: None, touch: None }
    }

    pub fn has_keyboard(&self) -> bool {
        self.keyboard.is_some()
    }
}
