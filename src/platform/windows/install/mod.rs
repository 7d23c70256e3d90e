//! The plans for Windows.

mod schedule;
mod setting;
#[cfg(windows)]
pub mod store;
mod subsystem;
#[cfg(windows)]
pub mod system;
#[cfg(test)]
mod tests;

use crate::base::problem::{Problem, Result};
use crate::files::folders::Folders;
use crate::platform::install::plan::{InstallStep, Plan};
use crate::platform::install::{Receipt, Request, as_text};
use crate::platform::instance::Role;
pub use setting::Setting;
use std::path::PathBuf;

const HOST: &str = "windows";
/// Windows' own black saver.
const BLANK_SAVER: &str = "scrnsave.scr";

/// What was found on the machine.
pub struct Desktop<'a> {
    /// A setting's present value.
    pub read: &'a dyn Fn(&Setting) -> Option<String>,
    /// Whether "On resume, display logon screen" is ticked. That is never changed.
    pub is_secure: bool,
    /// Whether a group policy decides on the saver.
    pub is_managed: bool,
}

impl Desktop<'_> {
    fn timeout(&self) -> Option<u64> {
        (self.read)(&Setting::Timeout)?.parse().ok().filter(|&seconds| seconds > 0)
    }

    fn is_active(&self) -> bool {
        (self.read)(&Setting::Active).is_some_and(|active| active != "0")
    }

    fn locks(&self) -> bool {
        self.is_secure && self.is_active()
    }

    fn has_chosen(&self, saver: &str) -> bool {
        (self.read)(&Setting::saver()).is_some_and(|chosen| is_same_file(&chosen, saver))
    }
}

/// Windows' dialog writes the choice back in its own spelling, which may be the 8.3 one.
fn is_same_file(one: &str, other: &str) -> bool {
    let real = |path: &str| std::fs::canonicalize(path).ok();
    one.eq_ignore_ascii_case(other) || real(one).is_some_and(|one| Some(one) == real(other))
}

fn own_saver(folders: &Folders) -> PathBuf {
    folders.data.join("lifescreen.scr")
}

/// Every registry value that an install sets. Whatever is listed here, an uninstall puts back.
fn registry_values(saver: &str) -> Vec<(Setting, String)> {
    const KIND: &str = "lifescreen.pattern";
    let class =
        |key: &str, name: &str| Setting::registry(&format!(r"Software\Classes\{key}"), name);
    let mut values = vec![
        (Setting::saver(), saver.to_owned()),
        (class(KIND, ""), "Life pattern".to_owned()),
        (class(&format!(r"{KIND}\shell\open\command"), ""), format!(r#""{saver}" edit "%1""#)),
    ];
    // Offered this way, the editor opens a type only while no other program has been chosen for it.
    values.extend(
        [".rle", ".cells", ".mc"].map(|extension| {
            (class(&format!(r"{extension}\OpenWithProgids"), KIND), String::new())
        }),
    );
    values
}

pub fn install(request: &Request, desktop: &Desktop<'_>, program: &[u8]) -> Result<Plan> {
    let folders = &request.folders;
    let path = own_saver(&request.folders);
    let contents = subsystem::without_console(program)
        .ok_or_else(|| Problem::io("copy", &request.program, "it is not a Windows program"))?;
    let mut plan = Plan::default();
    let mut wanted = registry_values(as_text(&path)?);
    wanted.extend(schedule::settings(request, desktop, &mut plan));

    let first = Receipt { had_lock: desktop.locks(), ..Receipt::default() };
    let earlier = request.receipt.clone().unwrap_or(first);
    let idle = schedule::wanted_idle(request, desktop).map(|idle| idle.to_string());
    let receipt = Receipt { host: HOST.to_owned(), program: path.clone(), ..earlier };
    if std::fs::read(&path).is_ok_and(|installed| installed != contents) {
        plan.steps.push(InstallStep::RemoveProgram(path.clone()));
    }
    plan.steps.extend([InstallStep::Write { path, contents }, request.starter_patterns()]);
    plan.steps.extend(steps_to_set(wanted, idle, receipt, desktop, folders));
    plan.notes.push(
        "lifescreen is now your saver. For its preview, the idle time and the lock:\n  \
         control desk.cpl,,@screensaver"
            .to_owned(),
    );
    Ok(plan)
}

/// The receipt must be right whichever step fails. So it notes a setting before our first change
/// to it, and after any later one, as it holds only one value of ours.
fn steps_to_set(
    mut wanted: Vec<(Setting, String)>,
    idle: Option<String>,
    mut before: Receipt,
    desktop: &Desktop<'_>,
    folders: &Folders,
) -> Vec<InstallStep> {
    wanted.retain(|(setting, value)| !holds(desktop, setting, value));
    before.idle = before.idle.or(idle.clone());
    let mut after = Receipt { idle: idle.or(before.idle.clone()), ..before.clone() };
    for (setting, value) in &wanted {
        let name = setting.to_string();
        let earlier = before.changed.get(&name);
        if !earlier.is_some_and(|earlier| holds(desktop, setting, &earlier.to)) {
            before.note(&name, (desktop.read)(setting), value);
        }
        after.note(&name, (desktop.read)(setting), value);
    }
    let mut steps = vec![before.write(folders)];
    steps.extend(wanted.into_iter().map(|(setting, value)| InstallStep::Set(setting, Some(value))));
    if after != before {
        steps.push(after.write(folders));
    }
    steps
}

fn holds(desktop: &Desktop<'_>, setting: &Setting, value: &str) -> bool {
    if *setting == Setting::saver() {
        desktop.has_chosen(value)
    } else {
        (desktop.read)(setting).as_deref() == Some(value)
    }
}

pub fn uninstall(request: &Request, desktop: &Desktop<'_>) -> Plan {
    let folders = &request.folders;
    let mut plan = Plan::default();
    let saver = own_saver(folders);
    let receipt = request.receipt.clone().unwrap_or_default();
    let is_chosen = desktop.has_chosen(&saver.to_string_lossy());
    let has_new_lock = desktop.locks() && !receipt.had_lock;
    if is_chosen {
        let former = receipt.changed.get(&Setting::saver().to_string());
        let former = former.and_then(|changed| changed.from.clone());
        // A lock that was turned on since the install starts only with a saver.
        let blank = has_new_lock.then(|| BLANK_SAVER.to_owned());
        plan.steps.push(InstallStep::Set(
            Setting::saver(),
            former.filter(|path| !path.is_empty()).or(blank),
        ));
    }
    for (name, changed) in &receipt.changed {
        let Some(setting) = Setting::named(name) else { continue };
        let is_ours_to_undo = match setting {
            Setting::Registry { .. } => setting != Setting::saver(),
            // Another saver, or a lock, has come to rely on them.
            Setting::Active => is_chosen && !desktop.locks(),
            Setting::Timeout => is_chosen && !has_new_lock,
        };
        if is_ours_to_undo
            && changed.from.as_ref() != Some(&changed.to)
            && holds(desktop, &setting, &changed.to)
        {
            plan.steps.push(InstallStep::Set(setting, changed.from.clone()));
        }
    }
    if is_chosen && has_new_lock {
        plan.notes
            .push("A saver still starts after the same time, since your lock needs one.".into());
    }
    plan.steps.push(InstallStep::Stop(Role::Launcher));
    if request.receipt.is_some() {
        plan.steps.push(InstallStep::RemoveProgram(saver));
    }
    plan.steps.extend([
        InstallStep::Remove(Receipt::path(folders)),
        InstallStep::RemoveFolder(folders.data.clone()),
    ]);
    plan
}
