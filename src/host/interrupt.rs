//! What reaches a host from outside its windows: signals, and the lock.

use crate::problem::Result;
#[cfg(unix)]
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGUSR2};

/// The signals that end a saver or a launcher cleanly.
#[cfg(unix)]
pub const ENDING_SIGNALS: [i32; 3] = [SIGTERM, SIGINT, SIGHUP];

/// How the launcher tells its saver that the desktop has seen input.
#[cfg(unix)]
pub const INPUT_SIGNAL: i32 = SIGUSR2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(windows, expect(dead_code, reason = "Windows has no signals"))]
pub enum Interrupt {
    End,
    InputReported,
}

/// Calls `send` from another thread for each signal.
#[cfg(unix)]
pub fn forward_signals(send: impl Fn(Interrupt) + Send + 'static) -> Result<()> {
    let wanted = ENDING_SIGNALS.into_iter().chain([INPUT_SIGNAL]);
    let mut signals =
        signal_hook::iterator::Signals::new(wanted).map_err(crate::problem::Problem::new)?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            send(if signal == INPUT_SIGNAL { Interrupt::InputReported } else { Interrupt::End });
        }
    });
    Ok(())
}

#[cfg(windows)]
pub fn forward_signals(_: impl Fn(Interrupt) + Send + 'static) -> Result<()> {
    Ok(())
}
