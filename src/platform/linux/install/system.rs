//! Finding out what this desktop uses.

use super::{Desktop, Host, Login, SYSTEM_SAVER, SystemSaver, xscreensaver};
use crate::base::problem::{Problem, Result};
use crate::files::folders::Folders;
use crate::files::settings::values;
use crate::platform::install::plan::{Plan, silent};
use crate::platform::install::{Receipt, Request};
use crate::platform::instance::Role;
use crate::platform::linux::processes::find_program;
use crate::platform::linux::session::{self, is_desktop};
use crate::platform::{idle, wallpaper};
use std::path::Path;

pub const HOSTS: &[&str] =
    &[Host::NAMED[0].0, Host::NAMED[1].0, Host::NAMED[2].0, Host::NAMED[3].0];

pub fn install(request: &Request) -> Result<Plan> {
    super::install(request, &inspect_desktop(request)?)
}

pub fn uninstall(request: &Request) -> Result<Plan> {
    Ok(super::uninstall(request, &inspect_desktop(request)?))
}

fn xscreensaver_is_running() -> bool {
    silent(&["xscreensaver-command", "-version"]).status().is_ok_and(|status| status.success())
}

fn login() -> Login {
    let question = ["systemctl", "--user", "is-active", "xdg-desktop-autostart.target"];
    let is_active = silent(&question).status().is_ok_and(|status| status.success());
    Login::of(&session::desktop_names(), is_active)
}

fn inspect_desktop(request: &Request) -> Result<Desktop> {
    let path = super::xscreensaver_file(&request.folders);
    let xscreensaver_file = match std::fs::read(&path) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
            return Err(Problem::io("read", &path, error));
        }
        file => file.ok(),
    };
    let has = |program: &str| find_program(program).is_some();
    let earlier = request.receipt.as_ref().map(|receipt| &receipt.host);
    let host = match request.host.as_ref().or(earlier) {
        Some(name) => values::choice(name, &Host::NAMED)
            .map_err(|expected| Problem::new(format!("no such host: {expected}")))?,
        None if session::is_wayland() => Host::Launcher,
        None if xscreensaver_is_running() => Host::Xscreensaver,
        None if is_desktop(&["mate"]) && has("mate-screensaver") => Host::Mate,
        None if is_desktop(&["xfce"]) && has("xfce4-screensaver") => Host::Xfce,
        None if xscreensaver_file.is_some()
            && has("xscreensaver")
            && !is_desktop(&["gnome", "kde", "cinnamon"]) =>
        {
            Host::Xscreensaver
        }
        None => Host::Launcher,
    };
    Ok(Desktop {
        host,
        tells_idle_time: host == Host::Launcher && idle::open().is_ok(),
        shows_wallpaper: request.wants_wallpaper()
            && wallpaper::check(request.may_hide_icons).unwrap_or(false),
        login: login(),
        system_saver: SystemSaver::compare(Path::new(SYSTEM_SAVER), &request.program),
        globs: [
            request.folders.data.with_file_name("mime"),
            "/usr/local/share/mime".into(),
            "/usr/share/mime".into(),
        ]
        .iter()
        .flat_map(|folder| std::fs::read_to_string(folder.join("globs2")))
        .collect(),
        xscreensaver_file,
    })
}

/// How the saver is installed, or what is wrong with that.
pub fn check(folders: &Folders, receipt: &Receipt) -> Result<String> {
    let broken = |what: &str| Err(Problem::new(what).hint("run `lifescreen install` again"));
    if !receipt.program.is_file() {
        return broken("the installed program is gone");
    }
    match values::choice(&receipt.host, &Host::NAMED) {
        Ok(Host::Launcher) if !super::launcher_entry(folders).is_file() => {
            broken("the launcher's autostart entry is gone")
        }
        Ok(Host::Launcher) => match Role::Launcher.on_this_desktop(folders) {
            Some(launcher) => Ok(format!("the launcher is running (process {})", launcher.process)),
            None => broken("the launcher is not running on this desktop"),
        },
        Ok(Host::Xscreensaver) => {
            let settings = xscreensaver::Settings::from_bytes(
                &std::fs::read(super::xscreensaver_file(folders)).unwrap_or_default(),
            );
            if !settings.lists(&receipt.program) {
                broken("~/.xscreensaver no longer lists lifescreen")
            } else if !xscreensaver_is_running() {
                Err(Problem::new("xscreensaver is not running")
                    .hint("start it, or run `lifescreen install --host launcher`"))
            } else {
                Ok(format!(
                    "in xscreensaver{}",
                    if settings.has_chosen(&receipt.program) {
                        ""
                    } else {
                        ", where another saver is chosen"
                    }
                ))
            }
        }
        Ok(Host::Mate | Host::Xfce) if !super::saver_entry(folders).is_file() => {
            broken("the saver's desktop entry is gone")
        }
        Ok(Host::Mate | Host::Xfce) => {
            let state = SystemSaver::compare(Path::new(SYSTEM_SAVER), &receipt.program);
            state.check(&receipt.program).map(|()| format!("in the savers of {}", receipt.host))
        }
        Err(_) => broken("the record of the install is damaged"),
    }
}
