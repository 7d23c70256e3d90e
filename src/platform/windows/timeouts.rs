//! The display's time-out in Windows' active power plan.

#![allow(unsafe_code)]

use crate::base::time;
use crate::platform::power;
use crate::platform::timeouts::{Timeouts, unless_never};
use std::ptr::null_mut;
use windows_sys::Win32::Foundation::{ERROR_SUCCESS, LocalFree};
use windows_sys::Win32::System::Power::{
    PowerGetActiveScheme, PowerReadACValueIndex, PowerReadDCValueIndex,
};
use windows_sys::Win32::System::SystemServices::{
    GUID_VIDEO_POWERDOWN_TIMEOUT, GUID_VIDEO_SUBGROUP,
};
use windows_sys::core::GUID;

pub struct Reader;

impl Reader {
    pub fn new() -> Self {
        Self
    }

    /// Windows has one idle time for its saver, so on a laptop that must suit both sources of power.
    pub fn read(&mut self) -> Timeouts {
        let [on_mains, on_battery] = display_timeouts().map(|seconds| unless_never(seconds.into()));
        let blank =
            if power::has_battery() { time::earliest([on_mains, on_battery]) } else { on_mains };
        Timeouts { blank, lock: None }
    }
}

/// Seconds on the mains and on the battery. Zero is never, or not known.
fn display_timeouts() -> [u32; 2] {
    let mut plan: *mut GUID = null_mut();
    let [mut on_mains, mut on_battery] = [0; 2];
    let group = &GUID_VIDEO_SUBGROUP;
    let setting = &GUID_VIDEO_POWERDOWN_TIMEOUT;
    // SAFETY: the first call gives a GUID that is ours to free, and the others write one number.
    unsafe {
        if PowerGetActiveScheme(null_mut(), &mut plan) == ERROR_SUCCESS {
            PowerReadACValueIndex(null_mut(), plan, group, setting, &mut on_mains);
            PowerReadDCValueIndex(null_mut(), plan, group, setting, &mut on_battery);
            LocalFree(plan.cast());
        }
    }
    [on_mains, on_battery]
}
