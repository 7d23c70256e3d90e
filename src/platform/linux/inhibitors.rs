//! Inhibitors that programs register over D-Bus, as browsers do for a video.
//!
//! We ask their keepers and never become one. A browser that finds no keeper turns to X11 or
//! Wayland, which also holds off the display's sleep; a keeper of ours would swallow that.

use super::bus::{self, call, proxy};
use zbus::blocking::Connection;
use zbus::zvariant::OwnedValue;

const GNOME_IDLE_FLAG: u32 = 8;
const KDE_SCREEN_POLICY: u32 = 4;

pub fn is_inhibited() -> bool {
    bus::session().is_ok_and(|bus| in_session(&bus)) || in_logind().unwrap_or(false)
}

/// Asks both keepers, as some desktops have only one. Each drops it when our connection ends.
pub fn inhibit_until_exit() {
    const REASON: &str = "Presenting";
    crate::base::job::detach(|| {
        let Ok(bus) = bus::session() else { return };
        let name = "org.freedesktop.ScreenSaver";
        _ = proxy(&bus, name, "/org/freedesktop/ScreenSaver", name)
            .and_then(|keeper| call::<u32>(&keeper, "Inhibit", &("lifescreen", REASON)));
        let name = "org.gnome.SessionManager";
        _ = proxy(&bus, name, "/org/gnome/SessionManager", name).and_then(|keeper| {
            call::<u32>(&keeper, "Inhibit", &("lifescreen", 0_u32, REASON, GNOME_IDLE_FLAG))
        });
        std::mem::forget(bus);
    });
}

fn in_session(bus: &Connection) -> bool {
    let gnome = || {
        let name = "org.gnome.SessionManager";
        call(&proxy(bus, name, "/org/gnome/SessionManager", name)?, "IsInhibited", &GNOME_IDLE_FLAG)
    };
    let kde = || {
        let name = "org.kde.Solid.PowerManagement.PolicyAgent";
        call(
            &proxy(bus, name, "/org/kde/Solid/PowerManagement/PolicyAgent", name)?,
            "HasInhibition",
            &KDE_SCREEN_POLICY,
        )
    };
    let xfce = || {
        let name = "org.xfce.PowerManager";
        let path = "/org/freedesktop/PowerManagement/Inhibit";
        call(&proxy(bus, name, path, "org.freedesktop.PowerManagement.Inhibit")?, "HasInhibit", &())
    };
    [gnome(), kde(), xfce()].into_iter().any(|answer: zbus::Result<bool>| answer.unwrap_or(false))
}

/// As set by `systemd-inhibit --what=idle`.
fn in_logind() -> zbus::Result<bool> {
    let bus = bus::system()?;
    let properties =
        proxy(&bus, "org.freedesktop.login1", "/org/freedesktop/login1", bus::PROPERTIES)?;
    let blocked: OwnedValue =
        call(&properties, "Get", &("org.freedesktop.login1.Manager", "BlockInhibited"))?;
    Ok(String::try_from(blocked)?.split(':').any(|what| what == "idle"))
}
