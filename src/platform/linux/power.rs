//! Power on Linux. Only X11 is asked whether it sleeps: a Wayland compositor then takes no frames.

use super::bus;
use crate::platform::x11::Server;
use std::collections::HashMap;
use std::path::Path;
use x11rb::protocol::dpms::{ConnectionExt as _, DPMSMode};
use x11rb::protocol::screensaver::{ConnectionExt as _, Kind, State};
use zbus::zvariant::{OwnedValue, Value};

pub struct Display {
    server: Server,
    /// Whether the server's own blanking counts as sleep.
    counts_blanking: bool,
}

impl Display {
    pub fn open(counts_blanking: bool) -> Option<Self> {
        if counts_blanking && super::session::is_wayland() {
            return None;
        }
        Some(Self { server: Server::connect().ok()?, counts_blanking })
    }

    pub fn is_asleep(&mut self) -> bool {
        let connection = &self.server.connection;
        let power = connection.dpms_info().ok().and_then(|query| query.reply().ok());
        let ask = || connection.screensaver_query_info(self.server.root()).ok()?.reply().ok();
        let blanking = if self.counts_blanking { ask() } else { None };
        power.is_some_and(|power| power.state && power.power_level != DPMSMode::ON)
            || blanking.is_some_and(|blanking| {
                State::from(blanking.state) == State::ON && blanking.kind != Kind::EXTERNAL
            })
    }
}

pub fn is_on_battery() -> bool {
    runs_on_battery(Path::new("/sys/class/power_supply"))
}

/// As power-profiles-daemon has it, under its present name or its old one.
pub fn is_in_saving_mode() -> bool {
    const SERVICES: [[&str; 2]; 2] = [
        ["org.freedesktop.UPower.PowerProfiles", "/org/freedesktop/UPower/PowerProfiles"],
        ["net.hadess.PowerProfiles", "/net/hadess/PowerProfiles"],
    ];
    let Ok(bus) = bus::system() else { return false };
    let profile = |[name, path]: [&'static str; 2]| {
        let properties = bus::proxy(&bus, name, path, bus::PROPERTIES).ok()?;
        String::try_from(
            bus::call::<OwnedValue>(&properties, "Get", &(name, "ActiveProfile")).ok()?,
        )
        .ok()
    };
    SERVICES.into_iter().find_map(profile).is_some_and(|profile| profile == "power-saver")
}

/// As the settings portal has it: by its own key, or else by GNOME's or KDE's.
pub fn asks_for_less_motion() -> bool {
    const GROUPS: [&str; 3] =
        ["org.freedesktop.appearance", "org.gnome.desktop.interface", "org.kde.kdeglobals.KDE"];
    let read = || -> zbus::Result<HashMap<String, HashMap<String, OwnedValue>>> {
        let (name, path) = ("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop");
        bus::call(
            &bus::proxy(&bus::session()?, name, path, "org.freedesktop.portal.Settings")?,
            "ReadAll",
            &(&GROUPS[..],),
        )
    };
    let settings = read().unwrap_or_default();
    let value = |group: usize, key: &str| Some(&**settings.get(GROUPS[group])?.get(key)?);
    let is_zero = |factor: &str| factor.trim().parse() == Ok(0.0);
    match value(0, "reduced-motion") {
        Some(preference) => *preference == Value::U32(1),
        None => {
            value(1, "enable-animations") == Some(&Value::Bool(false))
                || matches!(value(2, "AnimationDurationFactor"), Some(Value::Str(factor)) if is_zero(factor))
        }
    }
}

fn runs_on_battery(supplies: &Path) -> bool {
    let mut is_draining = false;
    let mut is_plugged_in = false;
    for supply in supplies.read_dir().into_iter().flatten().flatten() {
        let says = |file: &str, word: &str| {
            std::fs::read_to_string(supply.path().join(file)).is_ok_and(|text| text.trim() == word)
        };
        // A wireless mouse has a battery too.
        if says("scope", "Device") {
            continue;
        }
        if says("type", "Battery") {
            is_draining |= says("status", "Discharging");
        } else {
            is_plugged_in |= says("online", "1");
        }
    }
    is_draining && !is_plugged_in
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_machines_own_battery_counts_and_only_when_unplugged() {
        let with = |supplies: &[&str]| {
            let folder = tempfile::tempdir().unwrap();
            for (index, supply) in supplies.iter().enumerate() {
                for (file, word) in supply.split(' ').flat_map(|pair| pair.split_once('=')) {
                    let path = folder.path().join(format!("{index}/{file}"));
                    crate::files::atomic::write(&path, format!("{word}\n").as_bytes()).unwrap();
                }
            }
            runs_on_battery(folder.path())
        };
        let draining = "type=Battery status=Discharging";
        assert!(with(&[draining, "type=Mains online=0"]));
        assert!(!with(&[draining, "type=USB online=1"]));
        assert!(!with(&["type=Battery status=Full"]));
        assert!(!with(&["type=Battery status=Discharging scope=Device"]));
        assert!(!with(&[]));
    }
}
