//! Windows' record of the last input.

#![allow(unsafe_code)]

use crate::base::problem::{Problem, Result};
use crate::platform::idle::{IdleSource, IdleTimer, Polled};
use std::time::Duration;
use windows_sys::Win32::System::Power::{
    CallNtPowerInformation, ES_DISPLAY_REQUIRED, EXECUTION_STATE, SystemExecutionState,
};
use windows_sys::Win32::System::SystemInformation::GetTickCount;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetLastInputInfo, LASTINPUTINFO};
use windows_sys::Win32::UI::Shell::{
    QUNS_BUSY, QUNS_NOT_PRESENT, QUNS_PRESENTATION_MODE, QUNS_RUNNING_D3D_FULL_SCREEN,
    SHQueryUserNotificationState,
};

pub struct LastInput;

impl IdleTimer for LastInput {
    const NAME: &'static str = "Windows' last input time";

    fn idle_time(&mut self) -> Result<Duration> {
        let mut last = LASTINPUTINFO { cbSize: size_of::<LASTINPUTINFO>() as u32, dwTime: 0 };
        // SAFETY: the call only fills the struct, which states its own size.
        if unsafe { GetLastInputInfo(&mut last) } == 0 {
            return Err(Problem::new("cannot ask Windows for the idle time"));
        }
        // SAFETY: the call takes nothing and cannot fail.
        let now = unsafe { GetTickCount() };
        // The count wraps every 49 days, and injected input can be dated a little ahead.
        let milliseconds = now.wrapping_sub(last.dwTime).cast_signed();
        Ok(Duration::from_millis(milliseconds.try_into().unwrap_or(0)))
    }

    fn is_inhibited(&mut self) -> bool {
        is_display_required() || is_screen_taken()
    }
}

/// As video players ask.
fn is_display_required() -> bool {
    let mut state: EXECUTION_STATE = 0;
    // SAFETY: this query takes no input, and writes one EXECUTION_STATE or nothing.
    unsafe {
        CallNtPowerInformation(
            SystemExecutionState,
            std::ptr::null(),
            0,
            (&raw mut state).cast(),
            size_of::<EXECUTION_STATE>() as u32,
        )
    };
    state & ES_DISPLAY_REQUIRED != 0
}

/// By a presentation, a game, the lock or Windows' own saver.
fn is_screen_taken() -> bool {
    [QUNS_PRESENTATION_MODE, QUNS_RUNNING_D3D_FULL_SCREEN, QUNS_NOT_PRESENT]
        .contains(&notification_state())
}

pub fn is_fullscreen_in_front() -> bool {
    notification_state() == QUNS_BUSY
}

fn notification_state() -> i32 {
    let mut state: i32 = 0;
    // SAFETY: the call writes one number or nothing.
    unsafe { SHQueryUserNotificationState(&mut state) };
    state
}

pub fn open() -> Result<Box<dyn IdleSource>> {
    Ok(Box::new(Polled::new(LastInput)))
}
