//! `doctor`: what is found, and how to mend what is wrong.

use crate::base::problem::{Problem, Result, printable};
use crate::files::folders::Folders;
use crate::files::library::{Depth, Library};
use crate::files::settings::{Playlist, Settings};
use crate::files::worlds;
use crate::platform::install::{self, Receipt};
use crate::platform::instance::Role;
use crate::platform::timeouts::Timeouts;
use crate::platform::{idle, winit};
use crate::show::PatternSource;
use crate::world::pattern::Limits;

const NOT_INSTALLED: &str =
    "not installed; `lifescreen install` makes the saver start when you are idle";

fn wallpaper_state(folders: &Folders, settings: &Settings) -> Result<String> {
    crate::platform::wallpaper::check(settings.hide_icons)?;
    let not_running = Problem::new("the wallpaper is not running on this desktop");
    let running = Role::Wallpaper
        .on_this_desktop(folders)
        .ok_or(not_running.hint("run `lifescreen install` again"))?;
    Ok(format!("running (process {})", running.process))
}

/// A finding, or one of its problems, as it is printed.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Report {
    pub subject: String,
    pub ok: bool,
    pub text: String,
    pub remedy: Option<String>,
}

impl Report {
    fn new(subject: &str, state: Result<String>) -> Self {
        let subject = subject.to_owned();
        match state {
            Ok(state) => Self { subject, ok: true, text: printable(&state), remedy: None },
            Err(problem) => {
                let remedy = problem.advice().map(str::to_owned);
                Self { subject, ok: false, text: problem.to_string(), remedy }
            }
        }
    }

    /// One for each problem, or else one with `state`.
    fn of_problems(subject: &str, problems: Vec<Problem>, state: String) -> Vec<Self> {
        if problems.is_empty() {
            return vec![Self::new(subject, Ok(state))];
        }
        problems.into_iter().map(|problem| Self::new(subject, Err(problem))).collect()
    }

    /// Whether it comes from trying a window.
    pub fn is_of_display(&self) -> bool {
        ["display", "monitors", "renderer"].contains(&self.subject.as_str())
    }
}

/// It opens a window, which a process that already has one cannot do.
pub fn reports() -> Vec<Report> {
    let (settings, _) = Settings::load(Folders::find().ok().as_ref());
    let of_display = match winit::probe(settings.renderer) {
        Ok(probe) => {
            vec![
                Report::new("display", Ok(probe.display)),
                Report::new("monitors", Ok(probe.monitors)),
                Report::new("renderer", probe.renderer),
            ]
        }
        Err(problem) => vec![Report::new("display", Err(problem))],
    };
    [of_display, reports_without_display()].concat()
}

pub fn reports_without_display() -> Vec<Report> {
    let folders = Folders::find();
    let (settings, mut faults) = Settings::load(folders.as_ref().ok());
    let receipt = folders.as_ref().ok().and_then(Receipt::load);

    let mut reports: Vec<Report> = Vec::new();
    reports.push(match receipt.as_ref().filter(|receipt| receipt.host != "launcher") {
        Some(receipt) => Report::new("idle source", Ok(format!("left to {}", receipt.host))),
        None => Report::new("idle source", idle::open().map(|source| source.name().to_owned())),
    });
    if let Some(receipt) = receipt.as_ref().filter(|receipt| receipt.host == "launcher") {
        let timeouts = Timeouts::of_this_desktop();
        let idle = timeouts.resolve(receipt.idle().unwrap_or(settings.idle));
        reports.push(Report::new("idle time", timeouts.check(idle)));
    }
    if receipt.is_some()
        && let Some(system) = install::system_settings()
    {
        reports.push(Report::new("choice", system.choice));
        reports.push(Report::new("idle time", system.timing));
    }
    let folders = match folders {
        Ok(folders) => folders,
        Err(problem) => {
            reports.push(Report::new("files", Err(problem)));
            return reports;
        }
    };
    if receipt.as_ref().is_some_and(|receipt| receipt.has_wallpaper) {
        reports.push(Report::new("wallpaper", wallpaper_state(&folders, &settings)));
    }
    let installed = match &receipt {
        Some(receipt) => install::check(&folders, receipt),
        None => Ok(NOT_INSTALLED.to_owned()),
    };
    reports.push(Report::new("install", installed));

    if settings.pattern.as_ref().is_some_and(|pattern| pattern != "-") {
        faults.extend(PatternSource::new(&settings, Some(&folders), Limits::SAVER).err());
    }
    faults.extend(settings.laws_file.as_deref().and_then(|file| worlds::laws(file).err()));
    if let Some(name) = &settings.habitat {
        faults.extend(worlds::habitat(name, None, Limits::SAVER).err());
    }
    if let Some(name) = &settings.playlist {
        match Playlist::load(name, &settings, Some(&folders)) {
            Ok(playlist) => faults.extend(playlist.problems),
            Err(problem) => faults.push(problem),
        }
    }
    let file = folders.settings_file();
    let state = format!("{}{}", file.display(), if file.exists() { "" } else { " (none yet)" });
    reports.extend(Report::of_problems("settings", faults, state));

    let mut library: Library = PatternSource::library_of(&settings, Some(&folders));
    library.limits = Limits::SAVER;
    library.refresh(Depth::Whole);
    let own = library.entries().iter().filter(|entry| entry.file.is_some()).count();
    let state = format!("{} built in, {own} of your own", library.entries().len() - own);
    reports.extend(Report::of_problems("patterns", library.problems().cloned().collect(), state));
    reports
}
