//! A program on a display server of its own, and the statistics that the saver writes.

use crate::bench::{self, Bench, PROGRAM};
use crate::process::Process;
use serde_json::Value;
use std::fs::Permissions;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

pub struct Desktop {
    pub program: Process,
    _keyboard: Option<Process>,
    /// The value of `DISPLAY` or of `WAYLAND_DISPLAY`.
    pub display: String,
    pub server: Process,
    server_start_up: Duration,
    pub launched: Instant,
    /// None for a program that writes no statistics.
    stats: Option<PathBuf>,
}

impl Desktop {
    /// On Xvfb.
    pub fn start(bench: &Bench, size: &str, program: &str, arguments: &str) -> Self {
        Self::start_command(bench, size, bench.command(program, arguments))
    }

    /// On Xvfb, in a mount namespace whose only power supply is a discharging battery.
    pub fn start_on_battery(bench: &Bench, size: &str, program: &str, arguments: &str) -> Self {
        const SCRIPT: &str = r#"mount --bind supplies /sys/class/power_supply && exec "$@""#;
        std::fs::create_dir_all(bench.path("supplies/BAT0")).expect("a folder of our own");
        bench::write(&bench.path("supplies/BAT0/type"), "Battery\n");
        bench::write(&bench.path("supplies/BAT0/status"), "Discharging\n");
        let mut command = bench.command("unshare", "--map-root-user --mount sh -c");
        command.args([SCRIPT, "sh", program]).args(arguments.split(' '));
        Self::start_command(bench, size, command)
    }

    fn start_command(bench: &Bench, size: &str, program: Command) -> Self {
        let mut command = bench.command(
            "Xvfb",
            &format!("-displayfd 1 -nolisten tcp -noreset -s 0 -screen 0 {size}x24"),
        );
        let mut server = Process::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let number = server
            .0
            .stdout
            .take()
            .and_then(|out| BufReader::new(out).lines().next()?.ok())
            .expect("a display");
        sleep(Duration::from_millis(300));
        Self::launch(server, "DISPLAY", format!(":{number}"), program)
    }

    /// On sway, which draws with the CPU. Without a keyboard the saver takes a lower layer, under which
    /// sway clears the screen first.
    pub fn start_on_wayland(
        bench: &Bench,
        size: &str,
        has_keyboard: bool,
        arguments: &str,
    ) -> Self {
        const NOBODY: u32 = 65_534;
        let runtime = tempfile::tempdir_in(bench.path("")).expect("a temporary folder").keep();
        let config = format!("xwayland disable\nswaybg_command -\noutput * resolution {size}\n");
        bench::write(&runtime.join("config"), &config);
        let mut command = bench.command("sway", "--config config");
        command.current_dir(&runtime).env("XDG_RUNTIME_DIR", &runtime).stderr(Stdio::null());
        command.envs([
            ("WLR_BACKENDS", "headless"),
            ("WLR_RENDERER", "pixman"),
            ("WLR_LIBINPUT_NO_DEVICES", "1"),
        ]);
        // sway refuses to run as root.
        if rustix::process::geteuid().is_root() {
            std::fs::set_permissions(bench.path(""), Permissions::from_mode(0o755))
                .and_then(|()| std::os::unix::fs::chown(&runtime, Some(NOBODY), Some(NOBODY)))
                .expect("a folder of our own");
            command.uid(NOBODY).gid(NOBODY);
        }
        let server = Process::start(&mut command);
        sleep(Duration::from_secs(2));
        let socket = runtime.join("wayland-1").display().to_string();
        let keyboard = has_keyboard.then(|| {
            let mut wait = bench.command("wtype", "-s 3600000");
            Process::start(wait.env("WAYLAND_DISPLAY", &socket).env("XDG_RUNTIME_DIR", &runtime))
        });
        sleep(Duration::from_millis(300));
        let mut command = bench.command(PROGRAM, arguments);
        command.env("XDG_RUNTIME_DIR", &runtime);
        Self { _keyboard: keyboard, ..Self::launch(server, "WAYLAND_DISPLAY", socket, command) }
    }

    fn launch(server: Process, variable: &str, display: String, mut command: Command) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let has_stats = command.get_args().any(|word| word == "run" || word == "wallpaper");
        let name = format!("stats-{}.jsonl", COUNT.fetch_add(1, Ordering::Relaxed));
        let stats = command.get_current_dir().filter(|_| has_stats).map(|home| home.join(name));
        if let Some(stats) = &stats {
            command.arg("--stats").arg(stats);
        }
        let server_start_up = server.cpu_time();
        let launched = Instant::now();
        let program = Process::start(command.env(variable, &display).stdout(Stdio::null()));
        Self { program, _keyboard: None, display, server, server_start_up, launched, stats }
    }

    pub fn time_from_key_to_exit(&mut self, bench: &Bench) -> Duration {
        let mut key = bench.command("xdotool", "key --delay 0 a");
        // The program may have its key before xdotool has ended.
        let pressed = Instant::now();
        let _xdotool = Process::start(key.env("DISPLAY", &self.display));
        assert!(self.program.0.wait().is_ok_and(|status| status.success()));
        pressed.elapsed()
    }

    /// Of the program and the server together.
    pub fn cpu_time(&self) -> Duration {
        self.program.cpu_time() + self.server.cpu_time() - self.server_start_up
    }

    /// Of the program and the server together, in percent of a core.
    pub fn load(&self) -> f64 {
        100.0 * self.cpu_time().div_duration_f64(self.launched.elapsed())
    }

    pub fn events(&self, kind: &str) -> Vec<Value> {
        let path = self.stats.as_ref().expect("a program with statistics");
        let lines = std::fs::read_to_string(path).unwrap_or_default();
        let events = lines.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        events.filter(|event| event["event"] == kind).collect()
    }

    /// Without the stand-ins.
    pub fn scenes(&self) -> Vec<Value> {
        let mut scenes = self.events("scene");
        scenes.retain(|scene| scene["stand_in"] != true);
        scenes
    }

    /// Panics unless it has played so many of the wanted scenes, and in each painted generations.
    pub fn prove_played(&self, count: usize) {
        let (scenes, frames) = (self.scenes(), self.events("frame"));
        assert!(scenes.len() >= count, "only {} scenes of {count} have played", scenes.len());
        for (index, scene) in scenes[..count].iter().enumerate() {
            let times = time_of(scene)..scenes.get(index + 1).map_or(f64::INFINITY, time_of);
            let has_stepped = frames.iter().any(|frame| {
                times.contains(&time_of(frame)) && frame["generation"] != 0 && frame["painted"] != 0
            });
            assert!(has_stepped, "nothing moved in {scene}");
        }
        if self.display.starts_with(':') {
            self.prove_lit();
        }
    }

    /// Panics unless the X server itself has a picture, now or in a moment.
    pub fn prove_lit(&self) {
        let (connection, screen) = x11rb::connect(Some(&self.display)).expect("the X server");
        let screen = &connection.setup().roots[screen];
        let (width, height) = (screen.width_in_pixels, screen.height_in_pixels);
        let is_lit = |attempt: u64| {
            sleep(Duration::from_secs(attempt));
            let image =
                connection.get_image(ImageFormat::Z_PIXMAP, screen.root, 0, 0, width, height, !0);
            let bytes = image.expect("the X server").reply().expect("the screen's pixels").data;
            bytes.chunks(4).any(|pixel| pixel[..3] != bytes[..3])
        };
        assert!((0..4).any(is_lit), "the screen is blank");
    }
}

/// In seconds from the program's start.
pub fn time_of(event: &Value) -> f64 {
    event["t"].as_f64().expect("every event has a time")
}
