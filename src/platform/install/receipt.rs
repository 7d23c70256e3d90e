//! What an install made, and what it changed in other programs' settings, so that an uninstall
//! can undo just that.

use super::plan::InstallStep;
use crate::files::folders::Folders;
use crate::files::settings::Idle;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Receipt {
    /// The name of the host that was joined.
    pub host: String,
    /// The program that the host runs.
    pub program: PathBuf,
    /// The `--idle` that was asked for, as the flag takes it.
    pub idle: Option<String>,
    /// By the setting's name.
    pub changed: BTreeMap<String, Changed>,
    /// Whether the host's own settings file was made by us.
    pub made_host_file: bool,
    /// Whether the host already locked the screen before the first install.
    pub had_lock: bool,
    /// None in a receipt of release 0.1, which kept no such list, and on Windows.
    pub made: Option<Made>,
    /// Whether the line in `~/.xscreensaver` that runs `program` was put there by us.
    pub made_host_entry: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_wallpaper: bool,
}

/// The files and folders that an install has made. Paths start at the home where they can.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Made {
    /// Each with the text that was written. None for a program or an index, which nobody edits.
    pub files: BTreeMap<String, Option<String>>,
    pub folders: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Changed {
    /// None if it was not set.
    pub from: Option<String>,
    pub to: String,
}

impl Receipt {
    pub fn path(folders: &Folders) -> PathBuf {
        folders.data.join("install.json")
    }

    /// None if nothing is installed.
    pub fn load(folders: &Folders) -> Option<Self> {
        serde_json::from_slice(&std::fs::read(Self::path(folders)).ok()?).ok()
    }

    pub fn idle(&self) -> Option<Idle> {
        self.idle.as_ref()?.parse().ok()
    }

    /// Keeps what stood before the first install, unless the user has changed it since.
    #[cfg(any(not(target_os = "macos"), test))]
    pub fn note(&mut self, setting: &str, present: Option<String>, to: &str) {
        let earlier =
            self.changed.remove(setting).filter(|earlier| present.as_ref() == Some(&earlier.to));
        self.changed.insert(
            setting.to_owned(),
            Changed { from: earlier.map_or(present, |earlier| earlier.from), to: to.to_owned() },
        );
    }

    pub fn write(&self, folders: &Folders) -> InstallStep {
        InstallStep::Write {
            path: Self::path(folders),
            contents: serde_json::to_vec_pretty(self).unwrap_or_default(),
        }
    }
}
