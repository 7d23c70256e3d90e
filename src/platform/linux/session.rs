//! The desktop session around the saver on Linux: its lock, its settings and GNOME's overview.

use super::bus;
use crate::platform::interrupt::{self, Interrupt};
use crate::platform::x11;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use zbus::blocking::{Connection, MessageIterator};
use zbus::zvariant::Value;

/// Bus name, object path and interface of each service that tells of a lock.
const LOCK_SERVICES: [[&str; 3]; 6] = [
    ["org.gnome.Shell.ScreenShield", "/org/gnome/ScreenSaver", "org.gnome.ScreenSaver"],
    ["org.gnome.ScreenSaver", "/org/gnome/ScreenSaver", "org.gnome.ScreenSaver"],
    ["org.freedesktop.ScreenSaver", "/ScreenSaver", "org.freedesktop.ScreenSaver"],
    ["org.cinnamon.ScreenSaver", "/org/cinnamon/ScreenSaver", "org.cinnamon.ScreenSaver"],
    ["org.mate.ScreenSaver", "/org/mate/ScreenSaver", "org.mate.ScreenSaver"],
    ["org.xfce.ScreenSaver", "/org/xfce/ScreenSaver", "org.xfce.ScreenSaver"],
];

/// A lock such as i3lock announces nothing, so it is looked for this often.
const X11_LOCK_POLL: Duration = Duration::from_millis(400);

pub fn is_wayland() -> bool {
    std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty())
}

/// `XDG_CURRENT_DESKTOP`, in lower case.
pub fn desktop_names() -> String {
    std::env::var("XDG_CURRENT_DESKTOP").unwrap_or_default().to_lowercase()
}

/// Whether the desktop has one of these names, which are in lower case.
pub fn is_desktop(names: &[&str]) -> bool {
    let current = desktop_names();
    names.iter().any(|name| current.contains(name))
}

/// A setting of GNOME or Cinnamon, without its type: their tool prints `uint32 300`.
pub fn gsetting(schema: &str, key: &str) -> Option<String> {
    let mut command = Command::new("gsettings");
    let output = command.args(["get", schema, key]).stdin(Stdio::null()).output().ok()?;
    String::from_utf8_lossy(&output.stdout).split_whitespace().last().map(str::to_owned)
}

/// Whether the desktop says that it is locked, or an X11 lock is in sight. A lock on sway or
/// Hyprland is known only to the overlay.
pub fn is_locked() -> bool {
    let has_x11_lock = !is_wayland() && x11::Server::connect().is_ok_and(|x11| x11.is_locked());
    has_x11_lock || bus::session().is_ok_and(|bus| is_lock_announced(&bus))
}

fn is_lock_announced(bus: &Connection) -> bool {
    LOCK_SERVICES.into_iter().any(|[name, path, interface]| {
        let service = bus::proxy(bus, name, path, interface);
        service.and_then(|service| bus::call(&service, "GetActive", &())).unwrap_or(false)
    })
}

/// On another thread, leaves GNOME's overview and then ends the host once the desktop is locked.
pub fn watch_for_lock() {
    crate::base::job::detach(|| {
        let Ok(bus) = bus::session() else { return };
        // Other desktops have no overview to leave.
        _ = leave_overview(&bus);
        if follow_lock(&bus, |is_locked| !is_locked).is_ok() {
            interrupt::send(Interrupt::End);
        }
    });
}

/// Says at no cost what the desktop last said of its lock.
pub fn lock_watch() -> impl Fn() -> bool {
    let flag = Arc::new(AtomicBool::new(false));
    let shared = Arc::clone(&flag);
    crate::base::job::detach(move || {
        let Ok(bus) = bus::session() else { return };
        _ = follow_lock(&bus, |is_locked| {
            shared.store(is_locked, Ordering::Relaxed);
            true
        });
    });
    move || flag.load(Ordering::Relaxed)
}

/// On another thread, ends the host once an X11 lock is in sight.
pub fn watch_for_x11_lock(x11: x11::Server) {
    crate::base::job::detach(move || {
        // If that wait fails, the poll still finds a lock.
        _ = x11.wait_for_unmanaged_window();
        while !x11.is_locked() {
            std::thread::sleep(X11_LOCK_POLL);
        }
        interrupt::send(Interrupt::End);
    });
}

/// In the overview, the saver would be a thumbnail.
fn leave_overview(bus: &Connection) -> zbus::Result<()> {
    const SHELL: &str = "org.gnome.Shell";
    let properties = bus::proxy(bus, SHELL, "/org/gnome/Shell", bus::PROPERTIES)?;
    bus::call(&properties, "Set", &(SHELL, "OverviewActive", Value::from(false)))
}

/// Tells `goes_on` whether the desktop is locked, now and at each change, until it answers false.
fn follow_lock(bus: &Connection, goes_on: impl Fn(bool) -> bool) -> zbus::Result<()> {
    // Listen first, so that a lock cannot slip in after the question.
    let changes =
        MessageIterator::for_match_rule("type='signal',member='ActiveChanged'", bus, None)?;
    if !goes_on(is_lock_announced(bus)) {
        return Ok(());
    }
    for change in changes {
        let change = change?;
        let header = change.header();
        let is_of_lock = LOCK_SERVICES
            .iter()
            .any(|[.., interface]| header.interface().is_some_and(|name| name == interface));
        if is_of_lock && !goes_on(change.body().deserialize::<bool>().unwrap_or(false)) {
            return Ok(());
        }
    }
    Err(zbus::Error::Failure("the session has ended".to_owned()))
}
