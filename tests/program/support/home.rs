use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_lifescreen");

/// An XML plist of pictures whose rows are separated by spaces, with `O` for a live cell.
pub fn plist(patterns: &[(&str, &str)]) -> String {
    let mut text =
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n".to_owned();
    for (name, picture) in patterns {
        text += &format!("  <key>{name}</key>\n  <array>\n");
        for (y, row) in picture.split(' ').enumerate() {
            text.extend(
                row.match_indices('O').map(|(x, _)| format!("    <string>{x},{y}</string>\n")),
            );
        }
        text += "  </array>\n";
    }
    text + "</dict>\n</plist>\n"
}

/// Two still lifes that look different from every side.
pub const HOOK: &str = "OO.. O.O. ..O. ..OO";
pub const BOAT: &str = "OO. O.O .O.";

pub struct Home {
    pub path: PathBuf,
    _folder: tempfile::TempDir,
}

pub struct Finished {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Finished {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }

    #[track_caller]
    pub fn succeeded(self) -> String {
        assert_eq!(self.code, Some(0), "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    pub fn failed(self, code: i32, saying: &[&str]) {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        assert!(
            saying.iter().all(|words| self.err.contains(words)) && !self.err.contains("panicked"),
            "{}",
            self.err
        );
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.succeeded()).unwrap()
    }
}

impl Home {
    pub fn new() -> Self {
        Self::named("home")
    }

    pub fn named(name: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::create_dir(&path).unwrap();
        Self { path, _folder: folder }
    }

    /// A file in the user's lifescreen folder.
    pub fn own(&self, name: &str) -> PathBuf {
        let config =
            if cfg!(target_os = "macos") { "Library/Application Support" } else { ".config" };
        self.path.join(config).join("lifescreen").join(name)
    }

    /// Writes a file, relative to the home.
    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn write_own(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        self.write(self.own(name), contents)
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path.join(name)).unwrap_or_default()
    }

    /// Any program, with this home and none of the desktop that the tests run on.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        let kept = std::env::vars_os().filter(|(name, _)| {
            ["PATH", "SYSTEMROOT"].iter().any(|kept| name.eq_ignore_ascii_case(kept))
        });
        command
            .env_clear()
            .envs(kept)
            .env("HOME", &self.path)
            .current_dir(&self.path)
            .stdin(Stdio::null());
        command
            .env("APPDATA", self.path.join(".config"))
            .env("LOCALAPPDATA", self.path.join(".local"));
        for bus in ["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"] {
            command.env(bus, "unix:path=/nonexistent");
        }
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(PROGRAM);
        command.args(shell_words::split(arguments).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Finished {
        Finished::of(&mut self.command(arguments))
    }

    /// The events of one kind in `stats.jsonl`, but for the stand-ins that a busy machine may cause.
    pub fn events(&self, kind: &str) -> Vec<Value> {
        let mut events = self.events_with_stand_ins(kind);
        events.retain(|event| event["stand_in"] != true);
        events
    }

    pub fn events_with_stand_ins(&self, kind: &str) -> Vec<Value> {
        let all = self.read("stats.jsonl");
        all.lines()
            .filter_map(|line| serde_json::from_str::<Value>(line).ok())
            .filter(|event| event["event"] == kind)
            .collect()
    }
}

/// Stops the launcher that a failed test leaves.
pub struct Uninstaller<'a>(pub &'a Home);

impl Drop for Uninstaller<'_> {
    fn drop(&mut self) {
        self.0.run("uninstall");
    }
}
