//! A window behind all others, and what lies in front of it.

use super::{Server, rect};
use crate::paint::Rect;
use x11rb::connection::Connection;
use x11rb::errors::{ReplyError, ReplyOrIdError};
use x11rb::properties::{WmHints, WmSizeHints, WmSizeHintsSpecification};
use x11rb::protocol::randr::{ConnectionExt as _, NotifyMask};
use x11rb::protocol::shape::{ConnectionExt as _, SK, SO};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClipOrdering, ConfigureWindowAux, ConnectionExt as _,
    CreateWindowAux, EventMask, MapState, PropMode, StackMode, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

const DESKTOP_TYPE: &str = "_NET_WM_WINDOW_TYPE_DESKTOP";
const STATES: [&str; 4] = [
    "_NET_WM_STATE_BELOW",
    "_NET_WM_STATE_STICKY",
    "_NET_WM_STATE_SKIP_TASKBAR",
    "_NET_WM_STATE_SKIP_PAGER",
];
const ALL_WORKSPACES: u32 = u32::MAX;

impl Server {
    /// Asks for an event when a window or a monitor comes, goes or moves.
    pub fn listen_to_windows(&self) -> Result<(), ReplyError> {
        // A server without RandR has one monitor, for good.
        _ = self
            .connection
            .randr_select_input(self.root(), NotifyMask::SCREEN_CHANGE | NotifyMask::CRTC_CHANGE);
        let events = EventMask::SUBSTRUCTURE_NOTIFY | EventMask::STRUCTURE_NOTIFY;
        let attributes = ChangeWindowAttributesAux::new().event_mask(events);
        self.connection.change_window_attributes(self.root(), &attributes)?.check()
    }

    pub(super) fn has_atom(&self, window: u32, property: &str, atom: &str) -> bool {
        self.atom(atom).is_some_and(|atom| self.numbers(window, property).contains(&atom))
    }

    /// Whether another program has a desktop window, as a file manager has for its icons.
    pub fn has_desktop_window(&self) -> bool {
        let is_ours = |window: u32| {
            let class =
                x11rb::properties::WmClass::get(&self.connection, window).ok()?.reply().ok()??;
            Some(class.class() == b"lifescreen")
        };
        self.numbers(self.root(), "_NET_CLIENT_LIST").into_iter().any(|window| {
            self.has_atom(window, "_NET_WM_WINDOW_TYPE", DESKTOP_TYPE)
                && is_ours(window) != Some(true)
        })
    }

    pub fn open_desktop_window(&self, area: Rect) -> Result<u32, ReplyOrIdError> {
        let connection = &self.connection;
        // A manager that knows no desktop windows, such as i3, would tile it if it saw it.
        let is_managed = self.has_atom(self.root(), "_NET_SUPPORTED", DESKTOP_TYPE);
        let attributes = CreateWindowAux::new()
            .background_pixel(self.screen().black_pixel)
            .override_redirect(u32::from(!is_managed))
            .event_mask(EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY);
        let id = connection.generate_id()?;
        let (left, top, width, height) =
            (area.left as i16, area.top as i16, area.width() as u16, area.height() as u16);
        connection.create_window(
            0,
            id,
            self.root(),
            left,
            top,
            width,
            height,
            0,
            WindowClass::INPUT_OUTPUT,
            0,
            &attributes,
        )?;
        self.describe_as_desktop(id, area)?;
        // With no shape for input, a click goes through to the desktop.
        connection.shape_rectangles(SO::SET, SK::INPUT, ClipOrdering::UNSORTED, id, 0, 0, &[])?;
        connection.configure_window(id, &ConfigureWindowAux::new().stack_mode(StackMode::BELOW))?;
        connection.map_window(id)?.check()?;
        Ok(id)
    }

    fn describe_as_desktop(&self, id: u32, area: Rect) -> Result<(), ReplyError> {
        let connection = &self.connection;
        let atoms =
            |names: &[&str]| names.iter().filter_map(|name| self.atom(name)).collect::<Vec<u32>>();
        for (property, kind, values) in [
            ("_NET_WM_WINDOW_TYPE", AtomEnum::ATOM, atoms(&[DESKTOP_TYPE])),
            ("_NET_WM_STATE", AtomEnum::ATOM, atoms(&STATES)),
            ("_NET_WM_DESKTOP", AtomEnum::CARDINAL, vec![ALL_WORKSPACES]),
        ] {
            connection.change_property32(
                PropMode::REPLACE,
                id,
                self.atom(property).unwrap_or_default(),
                kind,
                &values,
            )?;
        }
        for (property, text) in [
            (AtomEnum::WM_NAME, "lifescreen wallpaper"),
            (AtomEnum::WM_CLASS, "wallpaper\0lifescreen\0"),
        ] {
            connection.change_property8(
                PropMode::REPLACE,
                id,
                property,
                AtomEnum::STRING,
                text.as_bytes(),
            )?;
        }
        WmHints { input: Some(false), ..WmHints::new() }.set(connection, id)?;
        let size = Some((area.width(), area.height()));
        let position = Some((WmSizeHintsSpecification::UserSpecified, area.left, area.top));
        WmSizeHints { position, min_size: size, max_size: size, ..WmSizeHints::new() }
            .set_normal_hints(connection, id)?;
        Ok(())
    }

    pub fn close_window(&self, id: u32) {
        _ = self.connection.destroy_window(id).map(|request| request.check());
    }

    /// None if the window is not on the screen at all. The server's visibility events are of no
    /// use, as under a compositor every window is always visible.
    pub fn areas_in_front_of(&self, id: u32) -> Option<Vec<Rect>> {
        let connection = &self.connection;
        let mut frame = id;
        loop {
            let parent = connection.query_tree(frame).ok()?.reply().ok()?.parent;
            if parent == self.root() {
                break;
            }
            frame = parent;
        }
        let stack = connection.query_tree(self.root()).ok()?.reply().ok()?.children;
        // All the questions go first, so that there is one wait for the answers.
        let ask = |window: u32| {
            Some((
                connection.get_window_attributes(window).ok()?,
                connection.get_geometry(window).ok()?,
            ))
        };
        let questions: Vec<_> =
            stack.into_iter().skip_while(|&window| window != frame).filter_map(ask).collect();
        let mut areas = questions.into_iter().map(|(attributes, geometry)| {
            let (attributes, geometry) = (attributes.reply().ok()?, geometry.reply().ok()?);
            let is_seen = attributes.map_state == MapState::VIEWABLE
                && attributes.class == WindowClass::INPUT_OUTPUT;
            is_seen.then(|| rect(geometry.x, geometry.y, geometry.width, geometry.height))
        });
        areas.next()??;
        Some(areas.flatten().collect())
    }
}
