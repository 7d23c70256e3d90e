//! The plans for Linux and the BSDs.

mod command_line;
mod file_types;
mod login_line;
mod release_0_1;
pub mod system;
mod system_saver;
#[cfg(test)]
mod tests;
mod xscreensaver;

use crate::base::problem::Result;
use crate::files::folders::Folders;
use crate::files::settings::Idle;
use crate::platform::install::own_files::OwnFiles;
use crate::platform::install::plan::{InstallStep, Plan};
use crate::platform::install::{Receipt, Request, as_text};
use crate::platform::instance::Role;
use crate::platform::timeouts::Timeouts;
use command_line::exec_line;
pub use login_line::Login;
use std::path::{Path, PathBuf};
use std::time::Duration;
use system_saver::{SYSTEM_SAVER, SystemSaver};

const SAVER_ENTRY: &str = include_str!("../../../../resources/linux/lifescreen-saver.desktop");
const LAUNCHER_ENTRY: &str =
    include_str!("../../../../resources/linux/lifescreen-launcher.desktop");

const WALLPAPER_ENTRY: &str =
    include_str!("../../../../resources/linux/lifescreen-wallpaper.desktop");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Launcher,
    Xscreensaver,
    Mate,
    Xfce,
}

impl Host {
    pub const NAMED: [(&str, Self); 4] = [
        ("launcher", Self::Launcher),
        ("xscreensaver", Self::Xscreensaver),
        ("mate", Self::Mate),
        ("xfce", Self::Xfce),
    ];

    fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

/// What was found on the machine.
#[derive(Clone, Debug)]
pub struct Desktop {
    pub host: Host,
    /// Whether the launcher would find a source of idle time now.
    pub tells_idle_time: bool,
    /// Whether a wallpaper could start now.
    pub shows_wallpaper: bool,
    pub login: Login,
    pub system_saver: SystemSaver,
    /// The extensions that it knows, as its `globs2` files list them.
    pub globs: String,
    pub xscreensaver_file: Option<Vec<u8>>,
}

pub fn launcher_entry(folders: &Folders) -> PathBuf {
    folders.config.with_file_name("autostart").join("lifescreen.desktop")
}

pub fn wallpaper_entry(folders: &Folders) -> PathBuf {
    launcher_entry(folders).with_file_name("lifescreen-wallpaper.desktop")
}

pub fn saver_entry(folders: &Folders) -> PathBuf {
    folders.data.with_file_name("applications").join("screensavers/lifescreen.desktop")
}

pub fn xscreensaver_file(folders: &Folders) -> PathBuf {
    folders.home.join(".xscreensaver")
}

fn with_launcher_command(entry: &str, command: &[String]) -> String {
    entry.replace("Exec=lifescreen watch", &format!("Exec={}", exec_line(command)))
}

/// The receipt of the last install, with what one of release 0.1 left unsaid.
fn earlier_receipt(request: &Request) -> Receipt {
    match &request.receipt {
        Some(receipt) if receipt.made.is_none() => {
            release_0_1::completed(receipt, &request.folders)
        }
        receipt => receipt.clone().unwrap_or_default(),
    }
}

/// Gathers the steps of a plan.
struct Planner<'a> {
    request: &'a Request,
    desktop: &'a Desktop,
    earlier: Receipt,
    files: OwnFiles,
    plan: Plan,
}

pub fn install(request: &Request, desktop: &Desktop) -> Result<Plan> {
    Planner::new(request, desktop).install()
}

pub fn uninstall(request: &Request, desktop: &Desktop) -> Plan {
    Planner::new(request, desktop).uninstall()
}

impl<'a> Planner<'a> {
    fn new(request: &'a Request, desktop: &'a Desktop) -> Self {
        let earlier = earlier_receipt(request);
        let files = OwnFiles::new(&request.folders.home, earlier.made.clone().unwrap_or_default());
        Self { request, desktop, earlier, files, plan: Plan::default() }
    }

    fn install(mut self) -> Result<Plan> {
        let request = self.request;
        let host = self.desktop.host;
        let folders = &request.folders;
        // A packaged program is kept up to date by its package, so it is used where it is.
        let program = if request.program.starts_with("/usr") {
            request.program.clone()
        } else {
            self.files.copy_program(&mut self.plan, &request.program, &folders.data)
        };
        let program = as_text(&program)?;
        self.plan.steps.push(request.starter_patterns());
        file_types::install(&mut self.plan, &mut self.files, folders, program, &self.desktop.globs);

        let is_same_host = self.earlier.host == host.name();
        let mut receipt = if is_same_host { self.earlier.clone() } else { Receipt::default() };
        self.leave_hosts(Some(host));
        match host {
            Host::Launcher => self.join_as_launcher(program),
            Host::Xscreensaver => self.join_xscreensaver(program, &mut receipt),
            Host::Mate | Host::Xfce => self.join_by_desktop_entry(program),
        }
        receipt.has_wallpaper = request.wants_wallpaper();
        if receipt.has_wallpaper {
            self.add_wallpaper(program);
        } else if request.wallpaper.is_some() {
            self.remove_wallpaper();
        }
        receipt.host = host.name().to_owned();
        receipt.program = program.into();
        receipt.idle = request.idle_flag().map(|idle| idle.to_string());
        receipt.made = Some(self.files.made);
        // The receipt goes first, so that an install that is cut short can still be undone.
        self.plan.steps.insert(0, receipt.write(folders));
        Ok(self.plan)
    }

    fn add_wallpaper(&mut self, program: &str) {
        let command = vec![program.to_owned(), "wallpaper".to_owned()];
        let entry = file_types::with_program(WALLPAPER_ENTRY, program);
        self.files.write(&mut self.plan, wallpaper_entry(&self.request.folders), entry);
        self.plan.notes.extend(self.desktop.login.advice(&command));
        if self.desktop.shows_wallpaper {
            self.plan.steps.push(InstallStep::Start(Role::Wallpaper, command));
        } else {
            self.plan.notes.push("The wallpaper begins at your next login.".into());
        }
    }

    fn remove_wallpaper(&mut self) {
        self.plan.steps.push(InstallStep::Stop(Role::Wallpaper));
        self.files.remove(&mut self.plan, wallpaper_entry(&self.request.folders));
    }

    fn join_as_launcher(&mut self, program: &str) {
        let command = self.request.launcher_command(program);
        let entry = with_launcher_command(LAUNCHER_ENTRY, &command);
        let plan = &mut self.plan;
        self.files.write(plan, launcher_entry(&self.request.folders), entry);
        plan.timing = Some(self.request.launcher_timing());
        if self.desktop.tells_idle_time {
            plan.steps.push(InstallStep::Start(Role::Launcher, command.clone()));
        } else {
            plan.notes.push("No desktop answers here, so that begins at your next login.".into());
        }
        plan.notes.extend(self.desktop.login.advice(&command));
        plan.next_step = Some(format!("To see the saver now:\n  {}", shell_words::quote(program)));
    }

    fn join_xscreensaver(&mut self, program: &str, receipt: &mut Receipt) {
        let file = self.desktop.xscreensaver_file.as_deref();
        let mut settings = xscreensaver::Settings::from_bytes(file.unwrap_or_default());
        receipt.made_host_file |= file.is_none();
        settings.join(Path::new(program), receipt);
        let notes = &mut self.plan.notes;
        if let Some(Idle::After(time)) = self.request.idle
            && !settings.set_timeout(time.as_secs(), receipt)
        {
            notes.push(
                "xscreensaver's idle time was left alone, since a longer one would delay your lock."
                    .to_owned(),
            );
        }
        // Its lock has the saver for a background, and so ends no show.
        let timing = Timeouts::default().summary(Duration::from_secs(settings.timeout()));
        self.plan.timing = Some(Ok(timing));
        notes.push(
            "xscreensaver now has lifescreen. To see it:\n  xscreensaver-command --activate".into(),
        );
        let path = xscreensaver_file(&self.request.folders);
        self.plan.steps.push(InstallStep::Write { path, contents: settings.into_bytes() });
    }

    fn join_by_desktop_entry(&mut self, program: &str) {
        self.files.write(&mut self.plan, saver_entry(&self.request.folders), SAVER_ENTRY.into());
        let command = system_saver::copy_command(program);
        match self.desktop.system_saver {
            SystemSaver::Missing => self.plan.notes.push(format!(
                "This desktop runs savers only from a system folder, which needs root:\n  {command}"
            )),
            SystemSaver::Stale => self.plan.notes.push(format!(
                "The copy in the system folder is of another version. Replacing it needs root:\n  {command}"
            )),
            SystemSaver::Current => {}
        }
        let desktop = if self.desktop.host == Host::Mate { "mate" } else { "xfce4" };
        self.plan.notes.push(format!(
            "Choose lifescreen, set the idle time and see a preview in:\n  {desktop}-screensaver-preferences"
        ));
    }

    /// Undoes the joining of every host but `kept`, so that two never start the saver at once.
    fn leave_hosts(&mut self, kept: Option<Host>) {
        let folders = &self.request.folders;
        if kept != Some(Host::Launcher) {
            self.plan.steps.push(InstallStep::Stop(Role::Launcher));
            self.files.remove(&mut self.plan, launcher_entry(folders));
        }
        if !matches!(kept, Some(Host::Mate | Host::Xfce)) {
            self.files.remove(&mut self.plan, saver_entry(folders));
        }
        if kept != Some(Host::Xscreensaver)
            && self.earlier.host == Host::Xscreensaver.name()
            && let Some(file) = &self.desktop.xscreensaver_file
        {
            let mut settings = xscreensaver::Settings::from_bytes(file);
            settings.leave(&self.earlier);
            let path = xscreensaver_file(folders);
            let contents = settings.into_bytes();
            self.plan.steps.push(if contents.is_empty() && self.earlier.made_host_file {
                InstallStep::Remove(path)
            } else {
                InstallStep::Write { path, contents }
            });
        }
    }

    fn uninstall(mut self) -> Plan {
        let folders = &self.request.folders;
        self.leave_hosts(None);
        self.remove_wallpaper();
        file_types::uninstall(&mut self.plan, &mut self.files, folders);
        self.files.remove_program(&mut self.plan, &folders.data);
        self.plan.steps.push(InstallStep::Remove(Receipt::path(folders)));
        self.files.remove_folders(&mut self.plan);
        self.plan.steps.extend(
            [&folders.data, &folders.state].map(|folder| InstallStep::RemoveFolder(folder.clone())),
        );
        let is_packaged = self.request.program.starts_with("/usr");
        if self.desktop.system_saver != SystemSaver::Missing && !is_packaged {
            self.plan.notes.push(format!(
                "Only root can remove the copy in the system folder:\n  sudo rm {SYSTEM_SAVER}"
            ));
        }
        self.plan
    }
}
