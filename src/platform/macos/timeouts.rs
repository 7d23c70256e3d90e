//! When a Mac's display sleeps on the present power source, and when its own saver starts.

use super::times::{self, MacTimes};
use crate::platform::timeouts::Timeouts;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Asking runs two programs.
const KEPT_FOR: Duration = Duration::from_secs(30);

pub struct Reader(Option<(Instant, Timeouts)>);

fn output_of(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output();
    String::from_utf8_lossy(&output.map(|output| output.stdout).unwrap_or_default()).into_owned()
}

fn saver_setting() -> String {
    output_of("/usr/bin/defaults", &["-currentHost", "read", "com.apple.screensaver", "idleTime"])
}

impl MacTimes {
    pub fn of_this_mac() -> Self {
        Self::parse(&output_of("/usr/bin/pmset", &["-g", "custom"]), &saver_setting())
    }
}

impl Reader {
    pub fn new() -> Self {
        Self(None)
    }

    pub fn read(&mut self) -> Timeouts {
        self.0.take_if(|(then, _)| then.elapsed() > KEPT_FOR);
        let read = || {
            let power = output_of("/usr/bin/pmset", &["-g"]);
            (Instant::now(), times::timeouts(&power, &saver_setting()))
        };
        self.0.get_or_insert_with(read).1
    }
}
