//! Where idle time comes from.

mod polled;

pub use super::system::idle::{is_fullscreen_in_front, open};
use crate::base::problem::Result;
pub use polled::{IdleTimer, Polled};
use std::time::Duration;

/// Each wait says whether what it waited for has come, and fails when the desktop is gone.
pub trait IdleSource {
    fn name(&self) -> &'static str;

    /// Sleeps until the user has been away for `idle`, but for no longer than `timeout`.
    fn wait_for_idle(&mut self, idle: Duration, timeout: Duration) -> Result<bool>;

    /// Sleeps for up to `timeout`, and tells of any input since the last wait that succeeded.
    fn wait_for_input(&mut self, timeout: Duration) -> Result<bool>;

    /// Whether a video or a presentation asks that the screen be left alone.
    fn is_inhibited(&mut self) -> bool;
}
