//! One launcher and one wallpaper to a desktop. Each holds a lock on a file, and writes its process
//! id beside that. The system drops the lock when the process ends, so neither can go stale.

use crate::base::problem::{Problem, Result};
use crate::files::folders::Folders;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Set by a service manager that starts the process again if it fails.
pub const SERVICE_VARIABLE: &str = "LIFESCREEN_SERVICE";

/// Held for as long as the process runs.
pub struct Claim(#[expect(dead_code, reason = "it is kept for its lock")] Option<File>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Launcher,
    #[cfg_attr(windows, allow(dead_code))]
    Wallpaper,
    /// Claimed only beside a wallpaper, which rests meanwhile.
    #[cfg_attr(windows, allow(dead_code))]
    Saver,
}

pub struct Instance {
    role: Role,
    lock: PathBuf,
    pub process: u32,
}

/// The second serves when the home cannot be written.
fn places(folders: Option<&Folders>) -> impl Iterator<Item = PathBuf> {
    let runtime =
        std::env::var_os("XDG_RUNTIME_DIR").map(|folder| Path::new(&folder).join("lifescreen"));
    folders.map(|folders| folders.state.clone()).into_iter().chain(runtime)
}

fn plain(text: &str) -> String {
    text.replace(|character: char| !character.is_ascii_alphanumeric(), "_")
}

fn is_held(lock: &Path) -> bool {
    File::open(lock)
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Launcher => "launcher",
            Self::Wallpaper => "wallpaper",
            Self::Saver => "saver",
        }
    }

    /// A home may be shared among machines.
    fn prefix(self) -> String {
        #[cfg(x11_or_wayland)]
        let machine = plain(&rustix::system::uname().nodename().to_string_lossy());
        #[cfg(not(x11_or_wayland))]
        let machine = "local";
        format!("{}-{machine}-", self.name())
    }

    fn lock_name(self) -> String {
        let variable = |name: &str| {
            std::env::var(name).ok().filter(|value| cfg!(x11_or_wayland) && !value.is_empty())
        };
        let display =
            variable("WAYLAND_DISPLAY").or_else(|| variable("DISPLAY")).unwrap_or_default();
        format!("{}{}.lock", self.prefix(), plain(display.strip_suffix(".0").unwrap_or(&display)))
    }

    /// Fails if this desktop has one already.
    pub fn claim(self, folders: Option<&Folders>) -> Result<Claim> {
        for place in places(folders) {
            let path = place.join(self.lock_name());
            let Ok(file) = fs::create_dir_all(&place).and_then(|()| File::create(&path)) else {
                continue;
            };
            // Somebody who only looks holds the lock for an instant.
            let attempt = file.try_lock().or_else(|_| {
                std::thread::sleep(Duration::from_millis(100));
                file.try_lock()
            });
            match attempt {
                Ok(()) => {
                    _ = fs::write(path.with_extension("pid"), std::process::id().to_string());
                    return Ok(Claim(Some(file)));
                }
                Err(TryLockError::WouldBlock) => {
                    return Err(Problem::new(format!(
                        "a {} is already running on this desktop",
                        self.name()
                    )));
                }
                Err(TryLockError::Error(_)) => {}
            }
        }
        Ok(Claim(None))
    }

    fn locks(self, folders: &Folders) -> Vec<PathBuf> {
        let is_lock = |name: &str| name.starts_with(&self.prefix()) && name.ends_with(".lock");
        let files = places(Some(folders)).flat_map(fs::read_dir).flatten().flatten();
        files
            .filter(|file| is_lock(&file.file_name().to_string_lossy()))
            .map(|file| file.path())
            .collect()
    }

    /// This user's, on all of this machine's desktops.
    pub fn running(self, folders: &Folders) -> Vec<Instance> {
        let instance = |lock: PathBuf| {
            Some(Instance {
                role: self,
                process: fs::read_to_string(lock.with_extension("pid")).ok()?.parse().ok()?,
                lock,
            })
        };
        self.locks(folders).into_iter().filter(|lock| is_held(lock)).filter_map(instance).collect()
    }

    pub fn on_this_desktop(self, folders: &Folders) -> Option<Instance> {
        self.running(folders).into_iter().find(|instance| instance.lock.ends_with(self.lock_name()))
    }

    /// Cheaper than `on_this_desktop`.
    #[cfg(unix)]
    pub fn is_claimed_here(self, folders: Option<&Folders>) -> bool {
        self.lock_here(folders).is_some()
    }

    /// None unless it is held.
    #[cfg(unix)]
    pub fn lock_here(self, folders: Option<&Folders>) -> Option<PathBuf> {
        places(folders).map(|place| place.join(self.lock_name())).find(|lock| is_held(lock))
    }

    /// Removes the files of those that have ended.
    pub fn tidy(self, folders: &Folders) {
        for lock in self.locks(folders).into_iter().filter(|lock| !is_held(lock)) {
            _ = fs::remove_file(lock.with_extension("pid"));
            _ = fs::remove_file(lock.with_extension("socket"));
            _ = fs::remove_file(lock);
        }
    }
}

impl Instance {
    pub fn stop(&self) -> Result<()> {
        #[cfg(unix)]
        if let Some(process) = rustix::process::Pid::from_raw(self.process as i32) {
            _ = rustix::process::kill_process(process, rustix::process::Signal::TERM);
        }
        #[cfg(windows)]
        {
            _ = std::process::Command::new("taskkill")
                .args(["/F", "/T", "/PID", &self.process.to_string()])
                .output();
        }
        for _ in 0..250 {
            if !is_held(&self.lock) {
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        Err(Problem::new(format!(
            "the {}, process {}, does not stop",
            self.role.name(),
            self.process
        )))
    }
}

/// This program's file. After an upgrade has replaced it, Linux adds a remark to the path.
pub fn this_program() -> Result<PathBuf> {
    let path = std::env::current_exe()
        .map_err(|error| Problem::new(format!("cannot find this program's file: {error}")))?;
    Ok(path
        .to_str()
        .and_then(|path| path.strip_suffix(" (deleted)"))
        .map_or(path.clone(), PathBuf::from))
}
