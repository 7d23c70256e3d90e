//! Power on macOS.

use objc2_app_kit::NSWorkspace;
use objc2_core_graphics::{CGDisplayIsAsleep, CGError, CGGetOnlineDisplayList};
use objc2_foundation::NSProcessInfo;
use objc2_io_kit::{IOPSGetTimeRemainingEstimate, kIOPSTimeRemainingUnlimited};

pub struct Display;

impl Display {
    pub fn open(_counts_blanking: bool) -> Option<Self> {
        Some(Self)
    }

    pub fn is_asleep(&mut self) -> bool {
        let mut displays = [0; 32];
        let mut count = 0;
        // SAFETY: the array has room for as many displays as are asked for.
        #[allow(unsafe_code)]
        let status = unsafe {
            CGGetOnlineDisplayList(displays.len() as u32, displays.as_mut_ptr(), &mut count)
        };
        status == CGError::Success
            && count > 0
            && displays.iter().take(count as usize).all(|&display| CGDisplayIsAsleep(display))
    }
}

pub fn is_on_battery() -> bool {
    IOPSGetTimeRemainingEstimate() != kIOPSTimeRemainingUnlimited
}

/// macOS 11 has no such mode.
pub fn is_in_saving_mode() -> bool {
    objc2::available!(macos = 12.0) && NSProcessInfo::processInfo().isLowPowerModeEnabled()
}

pub fn asks_for_less_motion() -> bool {
    NSWorkspace::sharedWorkspace().accessibilityDisplayShouldReduceMotion()
}
