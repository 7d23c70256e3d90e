//! What reaches a host from outside its windows: signals, and the lock.

use super::watchdog;
use crate::base::problem::Result;
#[cfg(unix)]
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGUSR2};
use std::sync::Arc;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

/// The signals that end a saver or a launcher cleanly.
#[cfg(unix)]
pub const ENDING_SIGNALS: [i32; 3] = [SIGTERM, SIGINT, SIGHUP];

/// How the launcher tells its saver that the desktop has seen input.
#[cfg(unix)]
pub const INPUT_SIGNAL: i32 = SIGUSR2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupt {
    End,
    InputReported,
    /// Only has the host take a turn of its loop.
    Wake,
}

/// A process has one host.
static HOST: OnceLock<Box<dyn Fn(Interrupt) + Send + Sync>> = OnceLock::new();

/// From now on, signals and all that is sent go to `host`, which is called on other threads.
pub fn listen(host: impl Fn(Interrupt) + Send + Sync + 'static) -> Result<()> {
    _ = HOST.set(Box::new(host));
    #[cfg(unix)]
    forward_signals()?;
    Ok(())
}

/// If the host plays the show and does not act on it, the watchdog ends the process.
pub fn send(interrupt: Interrupt) {
    let Some(host) = HOST.get() else { return };
    if interrupt == Interrupt::End {
        watchdog::expect_end(0);
        host(interrupt);
    } else {
        watchdog::expect_answer(|| host(interrupt));
    }
}

/// For a command that must tidy up: from now on, a signal that would end it only makes this say so.
pub fn catch_ending() -> impl Fn() -> bool {
    let flag = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    for signal in ENDING_SIGNALS {
        _ = signal_hook::flag::register(signal, Arc::clone(&flag));
    }
    move || flag.load(Ordering::Relaxed)
}

/// Wakes the host, and gives it all the time that it needs.
pub fn wake() {
    if let Some(host) = HOST.get() {
        host(Interrupt::Wake);
    }
}

#[cfg(unix)]
fn forward_signals() -> Result<()> {
    let wanted = ENDING_SIGNALS.into_iter().chain([INPUT_SIGNAL]);
    let mut signals =
        signal_hook::iterator::Signals::new(wanted).map_err(crate::base::problem::Problem::new)?;
    crate::base::job::detach(move || {
        for signal in signals.forever() {
            send(if signal == INPUT_SIGNAL { Interrupt::InputReported } else { Interrupt::End });
        }
    });
    Ok(())
}
