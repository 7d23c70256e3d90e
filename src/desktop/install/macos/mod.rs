//! The plans for macOS.

#[cfg(target_os = "macos")]
pub mod system;
#[cfg(test)]
mod tests;

use super::own_files::{OwnFiles, program_paths};
use super::plan::{InstallStep, Plan};
use super::{Receipt, Request, as_text};
use crate::desktop::instance::Role;
use crate::folders::Folders;
use crate::problem::{Problem, Result};
use std::path::PathBuf;

const LAUNCHER: &str = "launcher";
const BUNDLE: &str = "bundle";
/// launchd's name for the launcher.
const LABEL: &str = "org.lifescreen.launcher";
const HOW_TO_BUILD: &str = "`resources/macos/saver` in lifescreen's source builds and installs it";

/// What was found on the machine.
#[derive(Clone, Debug)]
pub struct Desktop {
    pub has_bundle: bool,
    /// Whether the user is logged in at the screen, so that launchd can start the launcher now.
    pub has_session: bool,
    pub user_id: u32,
}

fn agent_file(folders: &Folders) -> PathBuf {
    folders.home.join(format!("Library/LaunchAgents/{LABEL}.plist"))
}

fn bundle(folders: &Folders) -> PathBuf {
    folders.home.join("Library/Screen Savers/lifescreen.saver")
}

fn bundle_library(folders: &Folders) -> PathBuf {
    bundle(folders).join("Contents/MacOS/lifescreen")
}

/// A receipt of release 0.1 lists no files, but its launcher always had these two.
fn own_files(request: &Request) -> OwnFiles {
    let folders = &request.folders;
    let receipt = request.receipt.clone().unwrap_or_default();
    let made_launcher_unlisted = receipt.made.is_none() && receipt.host == LAUNCHER;
    let mut files = OwnFiles::new(&folders.home, receipt.made.unwrap_or_default());
    if made_launcher_unlisted {
        let [program, _] = program_paths(&folders.data);
        files.record(&program, None);
        files.record(&agent_file(folders), None);
        files.record_folder(&folders.data.join("bin"));
    }
    files
}

impl Desktop {
    fn domain(&self) -> String {
        format!("gui/{}", self.user_id)
    }

    fn unload_agent(&self) -> Vec<String> {
        vec!["launchctl".into(), "bootout".into(), format!("{}/{LABEL}", self.domain())]
    }
}

pub fn install(request: &Request, desktop: &Desktop) -> Result<Plan> {
    match (request.host.as_deref(), desktop.has_bundle) {
        (Some(LAUNCHER), _) | (None, false) => join_as_launcher(request, desktop),
        (_, true) => Ok(join_bundle(request, desktop)),
        (_, false) => Err(Problem::new("lifescreen.saver is not installed").hint(HOW_TO_BUILD)),
    }
}

fn join_bundle(request: &Request, desktop: &Desktop) -> Plan {
    let folders = &request.folders;
    let receipt =
        Receipt { host: BUNDLE.to_owned(), program: bundle_library(folders), ..Receipt::default() };
    let mut plan = leave_launcher(request, desktop);
    plan.steps.extend([request.starter_patterns(), receipt.write(folders)]);
    plan.notes.push(
        "Choose lifescreen in System Settings, under Screen Saver (since macOS 26: Wallpaper)."
            .to_owned(),
    );
    if request.idle.is_some() {
        plan.notes
            .push("The idle time was left alone: it is set in System Settings too.".to_owned());
    }
    plan
}

fn join_as_launcher(request: &Request, desktop: &Desktop) -> Result<Plan> {
    let folders = &request.folders;
    let mut plan = Plan::default();
    let mut files = own_files(request);
    let path = files.copy_program(&mut plan, &request.program, &folders.data);
    let program = as_text(&path)?;
    let agent = agent_file(folders);
    plan.steps.push(request.starter_patterns());
    files.write(&mut plan, agent.clone(), agent_plist(request.launcher_command(program))?);
    let receipt = Receipt {
        host: LAUNCHER.to_owned(),
        program: path.clone(),
        idle: request.idle_flag().map(|idle| idle.to_string()),
        made: Some(files.made),
        ..Receipt::default()
    };
    plan.steps.insert(0, receipt.write(folders));
    plan.announce(request.launcher_timing());
    if desktop.has_session {
        let load = ["launchctl", "bootstrap", &desktop.domain(), as_text(&agent)?];
        let load = load.map(str::to_owned).to_vec();
        plan.steps.push(InstallStep::StartService { unload: desktop.unload_agent(), load });
    } else {
        plan.notes.push("That begins at your next login.".to_owned());
    }
    plan.notes.push(format!("To see the saver now:\n  {}", shell_words::quote(program)));
    if !desktop.has_bundle {
        plan.notes.push(format!("System Settings lists only lifescreen.saver: {HOW_TO_BUILD}."));
    }
    Ok(plan)
}

fn agent_plist(command: Vec<String>) -> Result<String> {
    use plist::{Dictionary, Value};
    let agent = Dictionary::from_iter([
        ("Label", Value::from(LABEL)),
        ("ProgramArguments", Value::Array(command.into_iter().map(Value::from).collect())),
        ("RunAtLoad", true.into()),
        // Started again after a crash, but not after it was asked to stop.
        ("KeepAlive", Dictionary::from_iter([("SuccessfulExit", false)]).into()),
        ("LimitLoadToSessionType", "Aqua".into()),
        // Or launchd would throttle the saver's timers.
        ("ProcessType", "Interactive".into()),
    ]);
    let mut bytes = Vec::new();
    Value::from(agent).to_writer_xml(&mut bytes).map_err(Problem::new)?;
    String::from_utf8(bytes).map_err(Problem::new)
}

/// These steps go first, so that launchd is told only if there was a launcher.
fn leave_launcher(request: &Request, desktop: &Desktop) -> Plan {
    let mut plan = Plan { steps: vec![InstallStep::Stop(Role::Launcher)], ..Plan::default() };
    let mut files = own_files(request);
    files.remove(&mut plan, agent_file(&request.folders));
    plan.steps.push(InstallStep::RunIfChanged(desktop.unload_agent()));
    files.remove_program(&mut plan, &request.folders.data);
    files.remove_folders(&mut plan);
    plan
}

pub fn uninstall(request: &Request, desktop: &Desktop) -> Plan {
    let folders = &request.folders;
    let mut plan = leave_launcher(request, desktop);
    plan.steps.extend([
        InstallStep::RemoveTree(bundle(folders)),
        InstallStep::Remove(Receipt::path(folders)),
        InstallStep::RemoveFolder(folders.data.clone()),
    ]);
    if desktop.has_bundle {
        plan.notes.push("If lifescreen was your saver, choose another in System Settings.".into());
    }
    plan
}
