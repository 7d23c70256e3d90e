use super::bus::Bus;
use super::{Home, Process, eventually, has_programs};
use std::process::{Command, Stdio};

/// A compositor with one virtual output of 640x360.
pub fn start(bus: &Bus, home: &Home) -> Option<Process> {
    has_programs(&["kwin_wayland"]).then_some(())?;
    // A copy lacks the file's real-time capability, which a container may refuse to grant.
    let kwin = home.path.join("kwin_wayland");
    assert!(Command::new("cp").arg("/usr/bin/kwin_wayland").arg(&kwin).status().unwrap().success());
    let mut command = home.program(kwin);
    command.args(
        "--virtual --no-lockscreen --no-global-shortcuts --socket kwin --width 640 --height 360"
            .split(' '),
    );
    command
        .env("XDG_RUNTIME_DIR", &home.path)
        .env("KWIN_COMPOSE", "Q")
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let kwin = Process::start(bus.on(&mut command));
    eventually("KWin listens", || home.path.join("kwin").exists());
    Some(kwin)
}

pub fn on<'a>(command: &'a mut Command, home: &Home) -> &'a mut Command {
    command.env("XDG_RUNTIME_DIR", &home.path).env("WAYLAND_DISPLAY", "kwin")
}
