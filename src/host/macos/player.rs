//! One view's show, and the producer that all views share.

use super::sandbox::{self, warn};
use crate::host::driver::{Drawn, Driver, Readiness, Surface};
use crate::host::power::DisplayWatch;
use crate::host::stats::Stats;
use crate::paint::{Frame, Rect, Size};
use crate::problem::Result;
use crate::settings::{SAVERS_PATIENCE, Settings};
use crate::show::{Backstage, Show};
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant};

/// The views of one activation start within this time of each other.
const TOGETHER: Duration = Duration::from_secs(5);

thread_local! {
    /// By monitor number. Players come and go on the main thread only.
    static SEATS: RefCell<Vec<Weak<Seat>>> = const { RefCell::new(Vec::new()) };
}

/// What the other players may know of one. When the last is gone, so is the producer, and the
/// next one reads the settings afresh.
struct Seat {
    backstage: Backstage,
    size: Size,
    taken: Instant,
}

/// AppKit draws when it chooses, so presenting is only noting what it must draw again.
struct ViewSurface {
    size: Size,
    damage: Vec<Rect>,
}

impl Surface for ViewSurface {
    fn readiness(&mut self, _: Duration) -> Readiness {
        Readiness::Now(self.size)
    }

    fn draw(&mut self, show: &mut Show, now: Duration, is_exposed: bool) -> Result<Drawn> {
        let update = show.advance(now);
        let whole = [self.size.rect()];
        self.damage.extend(if is_exposed { &whole } else { show.damage() });
        let presented_pixels = Some(self.damage.iter().map(|rect| rect.area()).sum());
        Ok(Drawn { update, presented_pixels })
    }
}

pub struct Player {
    /// Has one screen.
    driver: Driver<ViewSurface>,
    seat: Rc<Seat>,
}

/// Nothing in `config.toml` may stop the saver.
fn new_backstage() -> Backstage {
    let folders = sandbox::folders();
    let (settings, problems) = Settings::load_within(folders.as_ref(), Some(SAVERS_PATIENCE));
    problems.iter().for_each(warn);
    crate::host::backstage(&settings, folders, None, warn)
}

impl Player {
    pub fn new(size: Size) -> Result<Self> {
        SEATS.with_borrow_mut(|seats| {
            let shared = seats.iter().find_map(Weak::upgrade).map(|seat| seat.backstage.clone());
            let backstage = shared.unwrap_or_else(new_backstage);
            let monitor = seats.iter().take_while(|seat| seat.strong_count() > 0).count();
            let mut driver =
                Driver::new(backstage.clone(), Stats::off(), DisplayWatch::of_desktop());
            driver.add_numbered(monitor, size, || Ok(ViewSurface { size, damage: Vec::new() }))?;
            let seat = Rc::new(Seat { backstage, size, taken: Instant::now() });
            seats.resize_with(seats.len().max(monitor + 1), Weak::new);
            seats[monitor] = Rc::downgrade(&seat);
            Ok(Self { driver, seat })
        })
    }

    pub fn is_superseded(&self) -> bool {
        let follows = |other: Rc<Seat>| {
            other.size == self.seat.size && other.taken > self.seat.taken + TOGETHER
        };
        SEATS.with_borrow(|seats| seats.iter().filter_map(Weak::upgrade).any(follows))
    }

    pub fn frame(&self) -> &Frame<'static> {
        self.driver.screens[0].show().frame()
    }

    /// What the last `advance` changed.
    pub fn damage(&self) -> &[Rect] {
        &self.driver.screens[0].surface.damage
    }

    /// Advances the show, and returns how long it can now rest.
    pub fn advance(&mut self, size: Size) -> Result<Duration> {
        let screen = &mut self.driver.screens[0];
        screen.surface.damage.clear();
        if screen.surface.size != size {
            screen.surface.size = size;
            screen.expose();
        }
        let next = self.driver.draw_due()?.unwrap_or(Duration::MAX);
        Ok(next.saturating_sub(self.driver.now()))
    }
}
