//! `install` and `uninstall`. Each platform's plan is a pure function of what was found, and is
//! compiled for tests everywhere.

#[cfg(any(unix, test))]
#[cfg_attr(not(x11_or_wayland), allow(dead_code))]
pub mod own_files;
pub mod plan;
pub mod receipt;

pub use super::system::install::system::*;
use super::timeouts::Timeouts;
use crate::base::problem::{Problem, Result};
use crate::files::folders::Folders;
use crate::files::settings::Idle;
use plan::InstallStep;
pub use receipt::Receipt;
use std::path::{Path, PathBuf};

pub const STARTER_PLIST: &str = include_str!("../../../resources/starter.plist");

/// What only the user can set, where the system plays the saver itself. Each pane is for `open`.
#[derive(Clone, Debug)]
pub struct SystemSettings {
    pub choice: Result<String>,
    pub choice_pane: &'static str,
    pub timing: Result<String>,
    pub timing_pane: &'static str,
}

/// Only macOS has them.
#[cfg(not(target_os = "macos"))]
pub fn system_settings() -> Option<SystemSettings> {
    None
}

/// What every platform's plan starts from.
#[derive(Clone, Debug)]
pub struct Request {
    pub folders: Folders,
    /// The running program, which may be in a folder that is deleted tomorrow.
    pub program: PathBuf,
    /// The `--idle` flag.
    pub idle: Option<Idle>,
    /// The `idle` of `config.toml`, which only the launcher reads.
    #[cfg_attr(windows, allow(dead_code, reason = "Windows starts the saver itself"))]
    pub configured_idle: Idle,
    pub timeouts: Timeouts,
    /// The host to join, in place of the one that is found.
    #[cfg_attr(windows, allow(dead_code, reason = "Windows has only one"))]
    pub host: Option<String>,
    /// None leaves it as it is.
    #[cfg_attr(windows, allow(dead_code))]
    pub wallpaper: Option<bool>,
    #[cfg_attr(not(x11_or_wayland), allow(dead_code))]
    pub may_hide_icons: bool,
    /// Of an earlier install.
    pub receipt: Option<Receipt>,
}

impl Request {
    /// One with no options.
    pub fn new() -> Result<Self> {
        let folders = Folders::find()?;
        let receipt = Receipt::load(&folders);
        Ok(Self::without_options(folders, super::instance::this_program()?, receipt))
    }

    fn without_options(folders: Folders, program: PathBuf, receipt: Option<Receipt>) -> Self {
        Self {
            folders,
            program,
            idle: None,
            configured_idle: Idle::Automatic,
            timeouts: Timeouts::default(),
            host: None,
            wallpaper: None,
            may_hide_icons: false,
            receipt,
        }
    }

    #[cfg(any(unix, test))]
    pub fn had_wallpaper(&self) -> bool {
        self.receipt.as_ref().is_some_and(|receipt| receipt.has_wallpaper)
    }

    #[cfg(any(unix, test))]
    pub fn wants_wallpaper(&self) -> bool {
        self.wallpaper.unwrap_or(self.had_wallpaper())
    }

    /// The launcher's `--idle`: that asked for now, or else at the last install.
    #[cfg(any(unix, test))]
    pub fn idle_flag(&self) -> Option<Idle> {
        let asked = self.idle.or_else(|| self.receipt.as_ref()?.idle())?;
        // Without a flag, the launcher also follows a later edit of config.toml.
        let is_needless = asked == Idle::Automatic && self.configured_idle == Idle::Automatic;
        if is_needless { None } else { Some(asked) }
    }

    #[cfg(any(unix, test))]
    pub fn launcher_timing(&self) -> Result<String> {
        self.timeouts.check(self.timeouts.resolve(self.idle_flag().unwrap_or(self.configured_idle)))
    }

    #[cfg(any(unix, test))]
    pub fn launcher_command(&self, program: &str) -> Vec<String> {
        let idle =
            self.idle_flag().into_iter().flat_map(|idle| ["--idle".to_owned(), idle.to_string()]);
        [program.to_owned(), "watch".to_owned()].into_iter().chain(idle).collect()
    }

    pub fn starter_patterns(&self) -> InstallStep {
        InstallStep::WriteIfMissing {
            path: self.folders.patterns_file(),
            contents: STARTER_PLIST.into(),
        }
    }

    #[cfg(test)]
    pub fn within(home: &Path) -> Self {
        Self::without_options(Folders::within(home), "/checkout/target/lifescreen".into(), None)
    }
}

/// A path for other programs' settings, which are text and have a line for each.
pub fn as_text(path: &Path) -> Result<&str> {
    let text = path.to_str().filter(|text| !text.contains(char::is_control));
    text.ok_or_else(|| {
        Problem::new(format!("cannot install to {}: the path is not plain text", path.display()))
    })
}
