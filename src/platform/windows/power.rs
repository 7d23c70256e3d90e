//! Power on Windows, which has no query for the display's state and only announces a change.

#![allow(unsafe_code)]

use std::ffi::c_void;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use windows_sys::Win32::Foundation::ERROR_SUCCESS;
use windows_sys::Win32::System::Power::{
    DEVICE_NOTIFY_SUBSCRIBE_PARAMETERS, ES_CONTINUOUS, ES_DISPLAY_REQUIRED, GetSystemPowerStatus,
    POWERBROADCAST_SETTING, PowerSettingRegisterNotification, SYSTEM_POWER_STATUS,
    SetThreadExecutionState,
};
use windows_sys::Win32::System::SystemServices::GUID_SESSION_DISPLAY_STATUS;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    DEVICE_NOTIFY_CALLBACK, PBT_POWERSETTINGCHANGE, SPI_GETCLIENTAREAANIMATION,
    SystemParametersInfoW,
};

const DISPLAY_OFF: u8 = 0;
const AC_OFFLINE: u8 = 0;
const NO_BATTERY: u8 = 128;

static IS_ASLEEP: AtomicBool = AtomicBool::new(false);
static IS_SUBSCRIBED: LazyLock<bool> = LazyLock::new(subscribe);

pub struct Display;

impl Display {
    pub fn open(_counts_blanking: bool) -> Option<Self> {
        IS_SUBSCRIBED.then_some(Self)
    }

    pub fn is_asleep(&mut self) -> bool {
        IS_ASLEEP.load(Ordering::Relaxed)
    }
}

fn subscribe() -> bool {
    let recipient = Box::into_raw(Box::new(DEVICE_NOTIFY_SUBSCRIBE_PARAMETERS {
        Callback: Some(display_changed),
        Context: std::ptr::null_mut(),
    }));
    // SAFETY: the recipient is of the kind that the flag names, and is never freed.
    let status = unsafe {
        PowerSettingRegisterNotification(
            &GUID_SESSION_DISPLAY_STATUS,
            DEVICE_NOTIFY_CALLBACK,
            recipient.cast(),
            &mut std::ptr::null_mut(),
        )
    };
    status == ERROR_SUCCESS
}

unsafe extern "system" fn display_changed(
    _: *const c_void,
    kind: u32,
    message: *const c_void,
) -> u32 {
    if kind == PBT_POWERSETTINGCHANGE
        // SAFETY: a message of this kind is a POWERBROADCAST_SETTING that lasts for the call.
        && let Some(setting) = unsafe { message.cast::<POWERBROADCAST_SETTING>().as_ref() }
    {
        IS_ASLEEP.store(setting.Data[0] == DISPLAY_OFF, Ordering::Relaxed);
    }
    ERROR_SUCCESS
}

fn power_status() -> Option<SYSTEM_POWER_STATUS> {
    let mut status = SYSTEM_POWER_STATUS::default();
    // SAFETY: the call only fills the struct that it is lent.
    let is_known = unsafe { GetSystemPowerStatus(&mut status) } != 0;
    is_known.then_some(status)
}

pub fn is_on_battery() -> bool {
    power_status().is_some_and(|status| status.ACLineStatus == AC_OFFLINE)
}

pub fn has_battery() -> bool {
    power_status().is_some_and(|status| status.BatteryFlag & NO_BATTERY == 0)
}

/// Battery saver, or energy saver.
pub fn is_in_saving_mode() -> bool {
    power_status().is_some_and(|status| status.SystemStatusFlag == 1)
}

/// Whether "Animation effects" is off.
pub fn asks_for_less_motion() -> bool {
    let mut animates: i32 = 1;
    // SAFETY: this query writes one BOOL or nothing.
    unsafe { SystemParametersInfoW(SPI_GETCLIENTAREAANIMATION, 0, (&raw mut animates).cast(), 0) };
    animates == 0
}

/// Until this thread ends.
pub fn keep_display_awake() {
    // SAFETY: the call takes only flags.
    unsafe { SetThreadExecutionState(ES_CONTINUOUS | ES_DISPLAY_REQUIRED) };
}
