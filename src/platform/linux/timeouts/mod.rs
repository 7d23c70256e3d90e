//! The time-outs of Linux desktops. The launcher asks every few seconds, so whatever is costly to
//! read is read again only when it may have changed.

mod gsettings;
mod idle_daemons;
mod kde;

use super::session::{self, is_desktop};
use crate::files::disk;
use crate::platform::power;
use crate::platform::timeouts::{Timeouts, unless_never};
use etcetera::BaseStrategy;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use x11rb::protocol::dpms::ConnectionExt as _;
use x11rb::protocol::xproto::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

/// How often the battery and the list of processes are looked at.
const SLOW_POLL: Duration = Duration::from_secs(30);

/// All that a desktop's stored time-outs depend on.
#[derive(PartialEq, Eq)]
struct Inputs {
    files: Vec<disk::Version>,
    is_on_battery: bool,
}

pub struct Reader {
    /// The user's folder of settings, such as `~/.config`.
    config: PathBuf,
    x11: Option<RustConnection>,
    stored: Option<(Inputs, Timeouts)>,
    next_slow_poll: Instant,
    is_on_battery: bool,
    of_daemons: Timeouts,
}

impl Reader {
    pub fn new() -> Self {
        let base = etcetera::choose_base_strategy();
        // Xwayland has time-outs too, but they do nothing.
        let x11 = if session::is_wayland() { None } else { x11rb::connect(None).ok() };
        Self {
            config: base.map(|base| base.config_dir()).unwrap_or_default(),
            x11: x11.map(|(connection, _)| connection),
            stored: None,
            next_slow_poll: Instant::now(),
            is_on_battery: false,
            of_daemons: Timeouts::default(),
        }
    }

    pub fn read(&mut self) -> Timeouts {
        if Instant::now() >= self.next_slow_poll {
            self.next_slow_poll = Instant::now() + SLOW_POLL;
            self.is_on_battery = power::is_on_battery();
            if session::is_wayland() && !is_desktop(&["gnome", "kde"]) {
                self.of_daemons = idle_daemons::read(&self.config);
            }
        }
        let of_x11 = self.x11.as_ref().map(of_x_server).unwrap_or_default();
        self.of_desktop().and(of_x11).and(self.of_daemons)
    }

    fn of_desktop(&mut self) -> Timeouts {
        let files = gsettings::files(&self.config).into_iter().chain(kde::files(&self.config));
        let inputs = Inputs {
            files: files.map(|file| disk::Version::of(&file)).collect(),
            is_on_battery: self.is_on_battery,
        };
        if let Some((former, timeouts)) = &self.stored
            && *former == inputs
        {
            return *timeouts;
        }
        let timeouts = if is_desktop(&["kde"]) {
            kde::read(&self.config, self.is_on_battery)
        } else if is_desktop(&["cinnamon"]) {
            gsettings::of_cinnamon(self.is_on_battery)
        } else if is_desktop(&["gnome", "pantheon"]) {
            gsettings::of_gnome()
        } else {
            Timeouts::default()
        };
        self.stored = Some((inputs, timeouts));
        timeouts
    }
}

/// The server's own saver, and DPMS.
fn of_x_server(server: &RustConnection) -> Timeouts {
    // Unread events, such as changes of keymap, would pile up.
    while let Ok(Some(_)) = x11rb::connection::Connection::poll_for_event(server) {}
    let mut seconds: Vec<u16> = Vec::new();
    if let Some(saver) = server.get_screen_saver().ok().and_then(|query| query.reply().ok()) {
        seconds.push(saver.timeout);
    }
    if let Some(dpms) = server.dpms_info().ok().and_then(|query| query.reply().ok())
        && dpms.state
        && let Some(times) = server.dpms_get_timeouts().ok().and_then(|query| query.reply().ok())
    {
        seconds.extend([times.standby_timeout, times.suspend_timeout, times.off_timeout]);
    }
    let blank = seconds.into_iter().filter_map(|seconds| unless_never(seconds.into())).min();
    Timeouts { blank, lock: None }
}
