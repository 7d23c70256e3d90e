//! The wallpaper as a desktop window on each monitor.

use super::surface::{ForeignSurface, size_of};
use super::{Server, rect};
use crate::base::problem::{Problem, Result};
use crate::paint::Rect;
use crate::platform::driver::{Driver, Turn};
use crate::platform::interrupt::Interrupt;
use crate::platform::linux::backend::{self, Backend};
use crate::platform::linux::interrupt_pipe::InterruptPipe;
use crate::platform::linux::wallpaper::is_covered;
use crate::platform::policy::{Policy, Staging};
use crate::platform::power::DisplayWatch;
use std::time::Duration;
use x11rb::connection::Connection;
use x11rb::protocol::Event;

/// A window that is dragged sends many events, and the windows are looked at only this often.
const SHORTEST_GAP: Duration = Duration::from_millis(200);

struct DesktopWindows {
    server: Server,
    looked_at: Option<Duration>,
    has_changed: bool,
    /// As the settings were when it last looked.
    chosen: Vec<String>,
}

fn failure(error: impl std::fmt::Display) -> Problem {
    Problem::new(format!("cannot show a wallpaper on the X display: {error}"))
}

pub fn play(server: Server, staging: Staging<'_>) -> Result<()> {
    server.listen_to_windows().map_err(failure)?;
    let windows = DesktopWindows { server, looked_at: None, has_changed: true, chosen: Vec::new() };
    backend::run(windows, DisplayWatch::of_desktop(), staging)
}

impl DesktopWindows {
    fn follow_monitors(&self, driver: &mut Driver<ForeignSurface>) -> Result<()> {
        let named = self.server.named_areas();
        driver.warn_unless_any_is_chosen(&Vec::from_iter(
            named.iter().flat_map(|(_, names)| names.clone()),
        ));
        let areas: Vec<Rect> = named
            .iter()
            .filter(|(_, names)| driver.is_chosen(names))
            .map(|&(area, _)| area)
            .collect();
        for gone in driver.screens.extract_if(.., |screen| !areas.contains(&screen.surface.area)) {
            self.server.close_window(gone.surface.id);
        }
        for area in areas {
            if driver.screens.iter().any(|screen| screen.surface.area == area) {
                continue;
            }
            driver.add(size_of(area), || {
                let id = self.server.open_desktop_window(area).map_err(failure)?;
                ForeignSurface::new(id, self.server.screen_number, area, false)
            })?;
        }
        Ok(())
    }

    fn take_events(&mut self, driver: &mut Driver<ForeignSurface>) -> Result<()> {
        while let Some(event) = self.server.connection.poll_for_event().map_err(failure)? {
            let Event::Expose(event) = event else {
                // Only a window that is mapped can cover anything.
                self.has_changed |=
                    !matches!(event, Event::CreateNotify(_) | Event::DestroyNotify(_));
                continue;
            };
            for screen in
                driver.screens.iter_mut().filter(|screen| screen.surface.id == event.window)
            {
                // This sends the picture as it is, so a part that shows is right even while it rests.
                let area = rect(event.x as i16, event.y as i16, event.width, event.height);
                screen.surface.present_again(area)?;
            }
        }
        Ok(())
    }
}

impl Backend for DesktopWindows {
    type Surface = ForeignSurface;

    fn update(&mut self, driver: &mut Driver<ForeignSurface>, _: &mut dyn Policy) -> Result<Turn> {
        self.take_events(driver)?;
        if self.chosen != driver.chosen_monitors() {
            self.chosen = driver.chosen_monitors().to_vec();
            self.has_changed = true;
        }
        let due = self.looked_at.map_or(Duration::ZERO, |time| time + SHORTEST_GAP);
        if !self.has_changed {
            return Ok(Turn::RestUntil(None));
        }
        if driver.now() < due {
            return Ok(Turn::RestUntil(Some(due)));
        }
        self.has_changed = false;
        self.looked_at = Some(driver.now());
        self.follow_monitors(driver)?;
        for screen in &mut driver.screens {
            let ForeignSurface { id, area, .. } = screen.surface;
            let in_front = self.server.areas_in_front_of(id);
            screen.is_covered = in_front.is_none_or(|windows| is_covered(area, &windows));
        }
        // Events that came with the answers are already read, and would wake nobody.
        Ok(Turn::RestUntil(Some(Duration::ZERO)))
    }

    fn wait(
        &mut self,
        driver: &mut Driver<ForeignSurface>,
        interrupts: &mut InterruptPipe,
        until: Option<Duration>,
    ) -> Result<Option<Interrupt>> {
        Ok(interrupts.wait(self.server.connection.stream(), driver.time_until(until)))
    }
}
