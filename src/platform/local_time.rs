//! The time of day, and whether the user counts it in twelve hours.

use crate::base::job::Job;
use crate::world::gliders::LocalTime;
use std::sync::LazyLock;
use std::time::Duration;

/// The saver does not wait longer for the desktop to say.
const TIMEOUT: Duration = Duration::from_millis(200);

static HAS_TWELVE_HOURS: LazyLock<bool> = LazyLock::new(|| {
    Job::start(super::system::clock::has_twelve_hours).wait(TIMEOUT).flatten().unwrap_or(false)
});

pub fn now() -> LocalTime {
    // Or a new time zone would take five minutes to be seen.
    jiff::tz::reset_system_time_zone_cache();
    let time = jiff::ZonedDateTime::now().time();
    let seconds = 3_600 * time.hour() as u64 + 60 * time.minute() as u64 + time.second() as u64;
    LocalTime {
        since_midnight: Duration::new(seconds, time.subsec_nanosecond() as u32),
        has_twelve_hours: *HAS_TWELVE_HOURS,
    }
}
