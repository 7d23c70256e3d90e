//! One view's show, and the builder that all views share.

use super::sandbox;
use crate::base::problem::{Problem, Result};
use crate::files::settings::{SAVERS_TIMEOUT, Settings};
use crate::paint::{Image, Rect, Size};
use crate::platform::driver::{Drawn, Driver, Surface};
use crate::platform::power::DisplayWatch;
use crate::platform::stats::Stats;
use crate::show::{SceneWorker, Show};
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant};

/// The views of one activation start within this time of each other.
const TOGETHER: Duration = Duration::from_secs(5);

thread_local! {
    /// By monitor number. Players come and go on the main thread only.
    static SLOTS: RefCell<Vec<Weak<MonitorSlot>>> = const { RefCell::new(Vec::new()) };
}

/// What the other players may know of one.
struct MonitorSlot {
    worker: SceneWorker,
    size: Size,
    taken: Instant,
    view_made: Instant,
}

/// Presenting is only noting what the view must replace.
struct ViewSurface {
    image: Image,
    damage: Vec<Rect>,
}

impl Surface for ViewSurface {
    fn wanted_size(&mut self) -> Option<Size> {
        Some(self.image.size)
    }

    fn draw(&mut self, show: &mut Show, _: Size, now: Duration) -> Result<Drawn> {
        let update = show.advance(&mut self.image.frame(), now);
        self.damage.extend(show.damage());
        let presented_pixels = Some(self.damage.iter().map(|rect| rect.area()).sum());
        Ok(Drawn { update, presented_pixels })
    }
}

pub struct Player {
    /// Has one screen.
    driver: Driver<ViewSurface>,
    slot: Rc<MonitorSlot>,
}

/// Nothing in `config.toml` may stop the saver.
fn new_worker() -> SceneWorker {
    let folders = sandbox::folders();
    let (settings, problems) = Settings::load_within(folders.as_ref(), Some(SAVERS_TIMEOUT));
    problems.iter().for_each(Problem::warn);
    crate::platform::workers::worker(&settings, folders, None)
}

impl Player {
    pub fn new(size: Size, view_made: Instant) -> Result<Self> {
        SLOTS.with_borrow_mut(|slots| {
            // Any later player reads the settings afresh.
            let mut others = slots.iter().filter_map(Weak::upgrade);
            let companion = others.find(|slot| slot.taken.elapsed() < TOGETHER);
            let worker = companion.map_or_else(new_worker, |slot| slot.worker.clone());
            let monitor = slots.iter().take_while(|slot| slot.strong_count() > 0).count();
            let mut driver = Driver::new(worker.clone(), Stats::off(), DisplayWatch::of_desktop());
            let surface = ViewSurface { image: Image::new(size), damage: Vec::new() };
            driver.add_numbered(monitor, size, || Ok(surface))?;
            let slot = Rc::new(MonitorSlot { worker, size, taken: Instant::now(), view_made });
            slots.resize_with(slots.len().max(monitor + 1), Weak::new);
            slots[monitor] = Rc::downgrade(&slot);
            Ok(Self { driver, slot })
        })
    }

    /// Since macOS 14, new views pile up on old ones. A display that is plugged in later passes for
    /// such a view, if it has the same size.
    pub fn is_superseded(&self) -> bool {
        let follows = |other: Rc<MonitorSlot>| {
            other.size == self.slot.size && other.view_made > self.slot.view_made + TOGETHER
        };
        SLOTS.with_borrow(|slots| slots.iter().filter_map(Weak::upgrade).any(follows))
    }

    pub fn image(&self) -> &Image {
        &self.driver.screens[0].surface.image
    }

    /// What the last `advance` changed.
    pub fn damage(&self) -> &[Rect] {
        &self.driver.screens[0].surface.damage
    }

    /// Advances the show, and returns how long it can now rest.
    pub fn advance(&mut self, size: Size) -> Result<Duration> {
        let screen = &mut self.driver.screens[0];
        screen.surface.damage.clear();
        if screen.surface.image.size != size {
            screen.surface.image = Image::new(size);
            screen.expose();
        }
        let next = self.driver.draw_due()?.unwrap_or(Duration::MAX);
        Ok(next.saturating_sub(self.driver.now()))
    }
}
