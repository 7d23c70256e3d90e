//! A clock of still lifes, which gliders keep right.

use super::font;
use super::rain::{DotGrid, Dots, PITCH};
use crate::world::World;
use crate::world::grid::{Board, Bounds, Cell};
use crate::world::life::{Additions, Life, LifeWorld};
use crate::world::rule::Rule;
use std::time::Duration;

const MINUTES_A_DAY: u64 = 24 * 60;
/// The seconds into a minute at which the gliders for the next set out, and at which they are done.
const CHANGE: [f64; 2] = [52.0, 59.9];
/// In dots.
const DIGIT_WIDTH: i64 = 6;
const COLON_WIDTH: i64 = 2;
const GAP: i64 = 2;
const ROW_HEIGHT: i64 = 13;
/// The share of its free room that the face roams over.
const ROAMING: f64 = 0.7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LocalTime {
    pub since_midnight: Duration,
    pub has_twelve_hours: bool,
}

impl LocalTime {
    pub fn minutes(self) -> u64 {
        self.since_midnight.as_secs() / 60 % MINUTES_A_DAY
    }

    /// The hour and the minute, as a clock has them.
    pub fn digits(self) -> [String; 2] {
        let (hour, minute) = (self.minutes() / 60, self.minutes() % 60);
        let hour = if self.has_twelve_hours {
            ((hour + 11) % 12 + 1).to_string()
        } else {
            format!("{hour:02}")
        };
        [hour, format!("{minute:02}")]
    }

    pub fn until_next_minute(self) -> Duration {
        Duration::from_secs(60 * (self.since_midnight.as_secs() / 60 + 1)) - self.since_midnight
    }

    /// At the start of the minute that is so many later.
    pub fn minutes_later(self, minutes: u64) -> Self {
        let minutes = (self.minutes() + minutes) % MINUTES_A_DAY;
        Self { since_midnight: Duration::from_secs(60 * minutes), ..self }
    }
}

/// The minutes are on the side that the gliders come from, so that those seldom cross the hours.
#[derive(Clone, Copy, Debug)]
pub enum ClockFace {
    /// The minutes stand right of the hours.
    Wide,
    /// They stand below them.
    Tall,
}

impl ClockFace {
    /// All that it ever takes, in cells, in some place.
    pub fn extent(self) -> Bounds {
        Bounds::around(self.grid().cells(&self.dots(LocalTime::default())))
    }

    fn grid(self) -> DotGrid {
        match self {
            Self::Wide => DotGrid::FROM_THE_RIGHT,
            Self::Tall => DotGrid::FROM_BELOW,
        }
    }

    fn dots(self, time: LocalTime) -> Dots {
        let [hour, minute] = time.digits();
        let rows = match self {
            Self::Wide => vec![format!("{hour}:{minute}")],
            Self::Tall => vec![hour, minute],
        };
        let mut dots = Dots::new();
        for (number, row) in (0..).zip(rows) {
            // All digits take the same room, so that one which changes does not move the others.
            let room_of = |sign: char| GAP + if sign == ':' { COLON_WIDTH } else { DIGIT_WIDTH };
            let mut left = -row.chars().map(room_of).sum::<i64>() / 2;
            for (sign, glyph) in row.chars().filter_map(|sign| Some((sign, font::glyph(sign)?))) {
                let indent = (room_of(sign) - glyph.width) / 2;
                dots.extend(
                    glyph.dots.iter().map(|dot| dot.moved(left + indent, number * ROW_HEIGHT)),
                );
                left += room_of(sign);
            }
        }
        dots
    }

    /// In another place for each hour of the day, so that nothing burns in.
    fn placed(self, time: LocalTime, view: Bounds) -> (DotGrid, Dots) {
        let extent = self.extent();
        let hour = (time.minutes() / 60) as f64;
        let along = |axis: usize, room: i64, pace: f64| {
            let roaming =
                (room - 2 * PITCH).max(PITCH) as f64 / 2.0 * ROAMING * (hour * pace).sin();
            (view.middle()[axis] - extent.middle()[axis] + roaming).round() as i64
        };
        let dx = along(0, view.width() - extent.width(), 1.3);
        let dy = along(1, view.height() - extent.height(), 2.1);
        (self.grid().moved(dx, dy), self.dots(time))
    }

    pub fn cells(self, time: LocalTime, view: Bounds) -> Vec<Cell> {
        let (grid, dots) = self.placed(time, view);
        grid.cells(&dots)
    }

    /// The gliders that make it a minute later, from generation `first` on, and when they are done.
    pub fn change(self, time: LocalTime, view: Bounds, first: u64) -> (Additions, u64) {
        let [(old_grid, old), (grid, new)] =
            [0, 1].map(|later| self.placed(time.minutes_later(later), view));
        let mut additions = Additions::default();
        let end = if grid == old_grid {
            grid.change([&old, &new], view, first, &mut additions)
        } else {
            let is_empty_at = old_grid.change([&old, &Dots::new()], view, first, &mut additions);
            grid.change([&Dots::new(), &new], view, is_empty_at, &mut additions)
        };
        (additions, end)
    }
}

/// It steps only as `keep_time` tells it.
pub struct ClockWorld {
    pub world: LifeWorld,
    face: ClockFace,
    /// What it shows once its gliders are done, in which view, and the generations of their work.
    aim: Option<(LocalTime, Bounds)>,
    change: [u64; 2],
}

fn standing(cells: Vec<Cell>) -> LifeWorld {
    LifeWorld::new(Life::new(cells, Rule::CONWAY, Board::PLANE), Additions::default())
}

impl ClockWorld {
    pub fn new(face: ClockFace) -> Self {
        Self { world: standing(Vec::new()), face, aim: None, change: [0; 2] }
    }

    /// Brings it to `now`. Returns how long it then stays as it is, unless the time jumps.
    pub fn keep_time(&mut self, now: LocalTime, view: Bounds) -> Duration {
        let second = now.since_midnight.as_secs_f64() % 60.0;
        let [sets_out, is_done] = CHANGE;
        let [this_minute, next_minute] = [0, 1].map(|later| Some((now.minutes_later(later), view)));
        let is_changing = second >= sets_out;
        if !is_changing || self.aim != next_minute {
            if self.aim != this_minute {
                self.world = standing(self.face.cells(now, view));
                self.change = [0; 2];
                self.aim = this_minute;
            }
            self.step_to(self.change[1]);
        }
        if !is_changing {
            return Duration::from_secs_f64(sets_out - second);
        }
        if self.aim != next_minute {
            let first = self.world.generation() + 1;
            let (additions, end) = self.face.change(now, view, first);
            self.world.additions = additions;
            self.change = [first, end];
            self.aim = next_minute;
        }
        let [first, end] = self.change;
        let share = ((second - sets_out) / (is_done - sets_out)).min(1.0);
        self.step_to(first + ((end - first) as f64 * share) as u64);
        Duration::ZERO
    }

    fn step_to(&mut self, generation: u64) {
        self.world.advance(generation.saturating_sub(self.world.generation()), u64::MAX);
    }
}

impl World for ClockWorld {
    fn bounded_step(&mut self) -> u64 {
        0
    }

    fn generation(&self) -> u64 {
        self.world.generation()
    }

    fn is_still(&self) -> bool {
        true
    }
}
