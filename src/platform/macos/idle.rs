//! The window server's record of the last input, and the power manager's assertions.

use super::session;
use crate::base::problem::{Problem, Result};
use crate::platform::idle::{IdleSource, IdleTimer, Polled};
use objc2_core_foundation::{CFDictionary, CFRetained};
use objc2_io_kit::IOPMCopyAssertionsStatus;
use std::ptr::NonNull;
use std::time::Duration;

/// What video players assert, by its present name and its old one.
const KEEPING_THE_DISPLAY_ON: [&str; 2] =
    ["PreventUserIdleDisplaySleep", "NoDisplaySleepAssertion"];

struct Quartz;

impl IdleTimer for Quartz {
    const NAME: &'static str = "Quartz event source";

    fn idle_time(&mut self) -> Result<Duration> {
        Ok(session::idle_time())
    }

    /// Nothing of ours can be seen over the lock screen.
    fn is_inhibited(&mut self) -> bool {
        session::is_locked()
            || assertion_levels().is_some_and(|levels| {
                KEEPING_THE_DISPLAY_ON.iter().any(|kind| session::is_set(&levels, kind))
            })
    }
}

#[allow(unsafe_code)]
fn assertion_levels() -> Option<CFRetained<CFDictionary>> {
    let mut levels = std::ptr::null();
    // SAFETY: the call leaves the pointer null, or stores a dictionary that is ours to release.
    unsafe {
        IOPMCopyAssertionsStatus(&mut levels);
        NonNull::new(levels.cast_mut()).map(|levels| CFRetained::from_raw(levels))
    }
}

pub fn open() -> Result<Box<dyn IdleSource>> {
    if !session::exists() {
        return Err(Problem::new("cannot ask the window server for the idle time")
            .hint("run lifescreen from a desktop session"));
    }
    Ok(Box::new(Polled::new(Quartz)))
}

/// Not looked for. Here it is mostly the system that starts the saver.
pub fn is_fullscreen_in_front() -> bool {
    false
}
