//! Settings of our own X11 windows.

use super::{Server, rect};
use crate::paint::Rect;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux,
    ConnectionExt as _, EventMask, InputFocus, PropMode,
};
use x11rb::wrapper::ConnectionExt as _;

/// In a message to the window manager: the request is the user's own, so do not second-guess it.
const FROM_USER: u32 = 2;
const REMOVE_STATE: u32 = 0;
const ADD_STATE: u32 = 1;

/// Each method gives None if the request failed, which leaves the window as it was.
pub struct WindowHints {
    pub server: Server,
    /// Who had the keyboard before we took it.
    former_focus: Option<(InputFocus, u32)>,
}

fn id_of(window: &Window) -> Option<u32> {
    match window.window_handle().ok()?.as_raw() {
        RawWindowHandle::Xlib(handle) => u32::try_from(handle.window).ok(),
        _ => None,
    }
}

impl WindowHints {
    pub fn connect() -> Option<Self> {
        Some(Self { server: Server::connect().ok()?, former_focus: None })
    }

    /// None unless the window is an X11 one.
    pub fn for_window(window: &Window) -> Option<Self> {
        id_of(window)?;
        Self::connect()
    }

    /// Has the server fill the window with black wherever we have not drawn yet.
    pub fn blacken(&self, window: &Window) -> Option<()> {
        let black =
            ChangeWindowAttributesAux::new().background_pixel(self.server.screen().black_pixel);
        self.server.connection.change_window_attributes(id_of(window)?, &black).ok()?.check().ok()
    }

    /// Gives the window the keyboard if there is no window manager to do so. It is no grab, which
    /// would keep a screen lock from starting.
    pub fn focus_if_unmanaged(&mut self, window: &Window) -> Option<()> {
        let connection = &self.server.connection;
        let root = connection.get_window_attributes(self.server.root()).ok()?.reply().ok()?;
        let is_managed = root.all_event_masks.contains(EventMask::SUBSTRUCTURE_REDIRECT);
        if !is_managed && self.former_focus.is_none() {
            let former = connection.get_input_focus().ok()?.reply().ok()?;
            connection
                .set_input_focus(InputFocus::POINTER_ROOT, id_of(window)?, x11rb::CURRENT_TIME)
                .ok()?
                .check()
                .ok()?;
            self.former_focus = Some((former.revert_to, former.focus));
        }
        Some(())
    }

    /// Has a window that is not mapped yet open fullscreen and above all others.
    pub fn prepare_cover(&self, window: &Window) -> Option<()> {
        let request = self.server.connection.change_property32(
            PropMode::REPLACE,
            id_of(window)?,
            self.server.atom("_NET_WM_STATE")?,
            AtomEnum::ATOM,
            &self.covering_states()?,
        );
        request.ok()?.check().ok()
    }

    /// Asks for the same once the window is mapped, as only then do all managers listen.
    pub fn confirm_cover(&self, window: &Window, area: Rect) -> Option<()> {
        let [above, fullscreen] = self.covering_states()?;
        if self.server.has_monitors_set_by_hand() && self.area_of(window)? != area {
            // This manager knows no such monitor, so its fullscreen is of no use.
            self.change_state(window, REMOVE_STATE, fullscreen)?;
            self.raise_anew(window, above)?;
            self.place(window, area)?;
        } else {
            self.choose_monitor(window, area)?;
            if !self.has_state(window, above)? {
                // xfwm4 keeps a fullscreen window above only if it was so before it went fullscreen.
                self.change_state(window, REMOVE_STATE, fullscreen)?;
                self.raise_anew(window, above)?;
            }
            self.change_state(window, ADD_STATE, fullscreen)?;
        }
        self.activate(window)
    }

    /// For an ordinary window that is mapped.
    pub fn make_fullscreen(&self, window: &Window, area: Rect) -> Option<()> {
        let [_, fullscreen] = self.covering_states()?;
        self.choose_monitor(window, area)?;
        self.change_state(window, ADD_STATE, fullscreen)?;
        self.activate(window)
    }

    fn choose_monitor(&self, window: &Window, area: Rect) -> Option<()> {
        let index = self.server.monitors().iter().position(|monitor| *monitor == area)? as u32;
        self.tell_manager(
            window,
            "_NET_WM_FULLSCREEN_MONITORS",
            [index, index, index, index, FROM_USER],
        )
    }

    fn area_of(&self, window: &Window) -> Option<Rect> {
        let connection = &self.server.connection;
        let id = id_of(window)?;
        let size = connection.get_geometry(id).ok()?.reply().ok()?;
        let corner =
            connection.translate_coordinates(id, self.server.root(), 0, 0).ok()?.reply().ok()?;
        Some(rect(corner.dst_x, corner.dst_y, size.width, size.height))
    }

    fn place(&self, window: &Window, area: Rect) -> Option<()> {
        let place = ConfigureWindowAux::new()
            .x(area.left)
            .y(area.top)
            .width(area.width() as u32)
            .height(area.height() as u32);
        self.server.connection.configure_window(id_of(window)?, &place).ok()?.check().ok()
    }

    fn has_state(&self, window: &Window, state: u32) -> Option<bool> {
        Some(self.server.numbers(id_of(window)?, "_NET_WM_STATE").contains(&state))
    }

    /// A manager may take the state for set although it does not act on it.
    fn raise_anew(&self, window: &Window, above: u32) -> Option<()> {
        self.change_state(window, REMOVE_STATE, above)?;
        self.change_state(window, ADD_STATE, above)
    }

    fn change_state(&self, window: &Window, change: u32, state: u32) -> Option<()> {
        self.tell_manager(window, "_NET_WM_STATE", [change, state, 0, FROM_USER, 0])
    }

    /// Asks the window manager to raise the window and give it the keyboard.
    pub fn activate(&self, window: &Window) -> Option<()> {
        self.tell_manager(window, "_NET_ACTIVE_WINDOW", [FROM_USER, x11rb::CURRENT_TIME, 0, 0, 0])
    }

    fn covering_states(&self) -> Option<[u32; 2]> {
        Some([
            self.server.atom("_NET_WM_STATE_ABOVE")?,
            self.server.atom("_NET_WM_STATE_FULLSCREEN")?,
        ])
    }

    fn tell_manager(&self, window: &Window, kind: &str, data: [u32; 5]) -> Option<()> {
        let message = ClientMessageEvent::new(32, id_of(window)?, self.server.atom(kind)?, data);
        let listeners = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        let sent = self.server.connection.send_event(false, self.server.root(), listeners, message);
        sent.ok()?.check().ok()
    }
}

impl Drop for WindowHints {
    fn drop(&mut self) {
        if let Some((revert_to, focus)) = self.former_focus {
            let request =
                self.server.connection.set_input_focus(revert_to, focus, x11rb::CURRENT_TIME);
            _ = request.map(|request| request.check());
        }
    }
}
