//! The time of day in a corner of the screen.

use super::playback::Playback;
use crate::paint::{Composition, Corner, Label, LabelSlot, Line, Weight};
use crate::world::gliders::LocalTime;
use std::time::Duration;

/// The type's size, and the farthest that it lies in from its corner, where the short side has 1080.
const EM: f32 = 58.0;
const MOST_INSET: f64 = 64.0;

fn text_of(time: LocalTime) -> String {
    let half = if time.minutes() < 12 * 60 { " AM" } else { " PM" };
    time.digits().join(":") + if time.has_twelve_hours { half } else { "" }
}

#[derive(Default)]
pub struct TimeOfDay {
    /// The minute that is shown, and the start of the scene that it is shown in.
    shown: Option<(u64, Duration)>,
    corner: Option<Corner>,
}

impl TimeOfDay {
    /// Returns how long it stays right.
    pub fn update(
        &mut self,
        composition: &mut Composition,
        playback: &Playback,
        now: LocalTime,
    ) -> Duration {
        let last = self.shown.replace((now.minutes(), playback.began));
        if last.is_none_or(|(_, began)| began != playback.began) {
            self.corner = Some(self.next_corner(playback));
        }
        if last != self.shown || !composition.has_label(LabelSlot::TimeOfDay) {
            let label = self.label(now, playback.scene.spec.seed, composition);
            composition.set_label(LabelSlot::TimeOfDay, Some(label));
            composition.set_opacity(LabelSlot::TimeOfDay, u8::MAX);
        }
        now.until_next_minute()
    }

    /// A free one, and if there is a choice another than the last.
    fn next_corner(&self, playback: &Playback) -> Corner {
        let mut corners = Corner::ALL;
        corners.rotate_left((playback.scene.spec.seed / 2 % 4) as usize);
        let objections = |corner: &Corner| (playback.uses(*corner), self.corner == Some(*corner));
        corners.into_iter().min_by_key(objections).unwrap_or(Corner::TopLeft)
    }

    /// Its inset differs from scene to scene, so that no pixel burns in.
    fn label(&self, now: LocalTime, seed: u64, composition: &Composition) -> Label {
        let (screen, corner) = (composition.screen(), self.corner.unwrap_or(Corner::TopLeft));
        let line = Line::single(text_of(now), Weight::Regular, EM, 0.8);
        let most = MOST_INSET * f64::from(screen.short_side()) / 1080.0;
        let [dx, dy] =
            [seed / 8 % 16, seed / 128 % 16].map(|part| (most * part as f64 / 16.0) as i32);
        let dx = if corner.is_right() { -dx } else { dx };
        let dy = if corner.is_top() { dy } else { -dy };
        let mut label = Label::of_line(line, corner, screen);
        label.move_by([dx, dy]);
        label
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn midnight_and_noon_are_twelve_on_a_clock_of_twelve_hours() {
        let texts = |has_twelve_hours: bool| {
            [0, 9 * 60 + 5, 12 * 60, 23 * 60 + 59].map(|minutes| {
                text_of(LocalTime {
                    since_midnight: Duration::from_secs(60 * minutes),
                    has_twelve_hours,
                })
            })
        };
        assert_eq!(texts(true), ["12:00 AM", "9:05 AM", "12:00 PM", "11:59 PM"]);
        assert_eq!(texts(false), ["00:00", "09:05", "12:00", "23:59"]);
    }
}
