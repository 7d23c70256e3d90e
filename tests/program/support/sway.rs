use super::{Home, Picture, Process, eventually, has_programs};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

/// A headless compositor with one 640x360 output, and the common rule that a fullscreen window
/// stops the idle timers.
pub struct Sway {
    pub server: Process,
    runtime: tempfile::TempDir,
}

/// Compositors and saver daemons refuse to run as root, so root hands them to `nobody`.
pub fn unprivileged<'a>(command: &'a mut Command, folder: &std::path::Path) -> &'a mut Command {
    const NOBODY: u32 = 65534;
    if rustix::process::geteuid().is_root() {
        assert!(
            Command::new("chown")
                .arg("-R")
                .arg(format!("{NOBODY}:{NOBODY}"))
                .arg(folder)
                .status()
                .unwrap()
                .success()
        );
        command.uid(NOBODY).gid(NOBODY);
    }
    command
}

impl Sway {
    pub fn start() -> Option<Self> {
        Self::start_with(&[])
    }

    /// One with a second output, which is a window in this one. A headless output cannot be
    /// unplugged, but that window can be closed.
    pub fn start_another_within(&self) -> Option<Self> {
        let socket = self.runtime.path().join("wayland-1");
        Self::start_with(&[
            ("WLR_BACKENDS", "headless,wayland"),
            ("WAYLAND_DISPLAY", socket.to_str().unwrap()),
        ])
    }

    fn start_with(variables: &[(&str, &str)]) -> Option<Self> {
        has_programs(&["sway", "swaymsg", "grim", "wtype"]).then_some(())?;
        let runtime = tempfile::tempdir().unwrap();
        let config = runtime.path().join("config");
        std::fs::write(
            &config,
            "xwayland disable\nswaybg_command -\noutput * resolution 640x360\n\
             for_window [app_id=.] inhibit_idle fullscreen\n",
        )
        .unwrap();
        let mut command = Command::new("sway");
        command
            .env_clear()
            .env("PATH", "/usr/bin:/bin")
            .arg("--config")
            .arg(config)
            .current_dir(runtime.path())
            .stderr(Stdio::null());
        command.envs([
            ("WLR_BACKENDS", "headless"),
            ("WLR_RENDERER", "pixman"),
            ("WLR_LIBINPUT_NO_DEVICES", "1"),
        ]);
        command
            .env("XDG_RUNTIME_DIR", runtime.path())
            .env("SWAYSOCK", runtime.path().join("ipc"))
            .envs(variables.iter().copied());
        let sway =
            Self { server: Process::start(unprivileged(&mut command, runtime.path())), runtime };
        eventually("sway has an output", || sway.message("-t get_outputs").contains("HEADLESS-1"));
        Some(sway)
    }

    pub fn on<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("XDG_RUNTIME_DIR", self.runtime.path()).env("WAYLAND_DISPLAY", "wayland-1")
    }

    pub fn launch(&self, home: &Home, arguments: &str) -> Process {
        Process::start(self.on(&mut home.command(arguments)))
    }

    pub fn message(&self, message: &str) -> String {
        let mut command = Command::new("swaymsg");
        let output = command
            .arg("-s")
            .arg(self.runtime.path().join("ipc"))
            .args(message.split(' '))
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    }

    /// How many outputs the saver covers.
    pub fn savers(&self) -> usize {
        let outputs: serde_json::Value =
            serde_json::from_str(&self.message("-t get_outputs")).unwrap();
        let names =
            outputs.as_array().unwrap().iter().map(|output| output["name"].as_str().unwrap());
        names
            .filter_map(|name| self.grab(name))
            .filter(|picture| picture.dark() > 0 && picture.dark() < picture.pixels.len())
            .count()
    }

    pub fn screenshot(&self, output: u32) -> Picture {
        self.grab(&format!("HEADLESS-{output}")).unwrap()
    }

    /// None if the output has gone.
    fn grab(&self, output: &str) -> Option<Picture> {
        let grabbed =
            self.on(&mut Command::new("grim")).args(["-o", output, "-"]).output().unwrap();
        grabbed.status.success().then(|| Picture::from_png(&grabbed.stdout))
    }

    /// A headless seat has a keyboard only while wtype runs. These are its arguments.
    pub fn keyboard(&self, arguments: &str) -> Process {
        Process::start(self.on(&mut Command::new("wtype")).args(arguments.split(' ')))
    }

    /// The pause lets clients take up the keyboard that wtype plugs in.
    pub fn press_a_key(&self) {
        assert!(self.keyboard("-s 300 a").ended().success());
    }
}
