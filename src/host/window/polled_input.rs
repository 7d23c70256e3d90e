//! Input that is asked for, as macOS sends it only to the window that has the keyboard, and may
//! refuse the saver that.

use crate::host::dismissal::{Dismissal, Input};
use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// In points, on the whole desktop.
    pub pointer: [f64; 2],
    /// Since a key, a button or the wheel.
    pub since_press: Duration,
}

#[derive(Default)]
pub struct PolledInput {
    last: Option<(Duration, [f64; 2])>,
}

impl PolledInput {
    /// Returns when to call again.
    pub fn poll<K: PartialEq>(
        &mut self,
        sample: impl FnOnce() -> Sample,
        dismissal: &mut Dismissal<K>,
        now: Duration,
    ) -> Duration {
        if let Some((then, _)) = self.last.filter(|(then, _)| now < *then + INTERVAL) {
            return then + INTERVAL;
        }
        let Sample { pointer, since_press } = sample();
        let last = self.last.replace((now, pointer));
        if last.is_none_or(|(_, place)| place != pointer) {
            dismissal.note(Input::PointerAt(pointer), now);
        }
        // Until the windows have settled, it may be the key that started the saver.
        if last.is_some_and(|(then, _)| dismissal.is_settled(then) && since_press < now - then) {
            dismissal.note(Input::Reported, now);
        }
        now + INTERVAL
    }
}

#[cfg(target_os = "macos")]
pub fn sample() -> Sample {
    let place = objc2_app_kit::NSEvent::mouseLocation();
    Sample {
        pointer: [place.x, place.y],
        since_press: crate::host::macos::session::time_since_press(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the saver ends within five seconds, if the pointer moves so far at 3 s and a key is pressed then.
    fn ends(distance: f64, pressed_at: f64) -> bool {
        let (mut input, mut dismissal) = (PolledInput::default(), Dismissal::<char>::new());
        let mut now = Duration::ZERO;
        while now.as_secs() < 5 {
            let x = if now.as_secs() < 3 { 2_000.0 } else { 2_000.0 + distance };
            let since_press =
                now.checked_sub(Duration::from_secs_f64(pressed_at)).unwrap_or(Duration::MAX);
            now = input.poll(|| Sample { pointer: [x, -300.0], since_press }, &mut dismissal, now);
        }
        dismissal.ends_at().is_some()
    }

    #[test]
    fn a_move_or_a_key_on_any_screen_ends_it_but_not_a_nudge_or_the_key_that_started_it() {
        assert_eq!(
            [ends(30.0, 9.0), ends(0.0, 2.05), ends(3.0, 9.0), ends(0.0, 0.05)],
            [true, true, false, false]
        );
    }
}
