//! Where the user's files are. None of them has to exist.

use crate::base::problem::{Problem, Result};
use etcetera::BaseStrategy;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Folders {
    pub home: PathBuf,
    /// What the user edits.
    pub config: PathBuf,
    /// What `install` puts in place.
    pub data: PathBuf,
    /// What the program remembers.
    pub state: PathBuf,
    /// The `patterns.plist` in the bundle that the saver runs from, on macOS.
    pub bundled_patterns: Option<PathBuf>,
}

impl Folders {
    pub fn find() -> Result<Self> {
        let base = etcetera::base_strategy::choose_native_strategy().map_err(|_| {
            Problem::new("you have no home folder").hint("set HOME to a folder of your own")
        })?;
        // On macOS the "config" folder is Preferences, which belongs to the `defaults` system.
        let config = if cfg!(target_os = "macos") { base.data_dir() } else { base.config_dir() };
        // On Windows the "data" folder roams among machines, and the "cache" folder is local.
        let data = if cfg!(windows) { base.cache_dir() } else { base.data_dir() };
        let [config, data, state] = [config, data.clone(), base.state_dir().unwrap_or(data)]
            .map(|folder| folder.join("lifescreen"));
        Ok(Self { home: base.home_dir().to_owned(), config, data, state, bundled_patterns: None })
    }

    /// In a sandbox of macOS, `HOME` is `~/Library/Containers/NAME/Data`. What is written must stay
    /// there, but the user's own files can be read.
    #[cfg(any(all(target_os = "macos", feature = "saver-bundle"), test))]
    pub fn with_config_outside_container(self) -> Self {
        let containers =
            self.home.ancestors().find(|folder| folder.ends_with("Library/Containers"));
        let real_home = containers.and_then(|containers| containers.ancestors().nth(2));
        match (real_home, self.config.strip_prefix(&self.home)) {
            (Some(home), Ok(config)) => {
                Self { home: home.to_owned(), config: home.join(config), ..self }
            }
            _ => self,
        }
    }

    pub fn settings_file(&self) -> PathBuf {
        self.config.join("config.toml")
    }

    pub fn patterns_file(&self) -> PathBuf {
        self.config.join("patterns.plist")
    }

    pub fn patterns_folder(&self) -> PathBuf {
        self.config.join("patterns")
    }

    pub fn removed_folder(&self) -> PathBuf {
        self.config.join("removed")
    }

    /// Where it is installed on macOS.
    pub fn saver_bundle(&self) -> PathBuf {
        self.home.join("Library/Screen Savers/lifescreen.saver")
    }

    /// A path in `config.toml`: `~` is the home, and a relative one starts beside that file.
    pub fn resolve(&self, path: &str) -> PathBuf {
        Path::new(path)
            .strip_prefix("~")
            .map_or_else(|_| self.config.join(path), |rest| self.home.join(rest))
    }

    #[cfg(test)]
    pub fn within(home: &Path) -> Self {
        let data = home.join("data/lifescreen");
        let state = home.join("state");
        Self { home: home.to_owned(), config: home.to_owned(), data, state, bundled_patterns: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sandboxed_saver_reads_the_users_files_and_writes_in_its_container() {
        let within = |home: &Path| Folders { config: home.join("own"), ..Folders::within(home) };
        let container = Path::new("/Users/a/Library/Containers/com.apple.host/Data");
        for home in [container, Path::new("/Users/a")] {
            let folders = within(home).with_config_outside_container();
            assert_eq!(folders.settings_file(), Path::new("/Users/a/own/config.toml"));
            assert!(folders.state.starts_with(home));
        }
    }
}
