//! The backend for a Wayland compositor that has layer-shell: a surface on each output.
//!
//! As a cover, a fullscreen window would be subject to the user's window rules, and a common one
//! stops the idle timer, and so the lock. An overlay has dangers of its own, which `lock_probe`
//! explains. A cover ends when it loses the keyboard, or when the compositor stops showing it.

mod background;
mod buffers;
mod compositor;
mod cover;
mod events;
mod foreign;
pub mod idle;
mod idle_inhibitor;
mod input;
mod kwin;
mod layer_surface;
mod lock_probe;
mod toplevels;

use super::driver::{Driver, Screen, Turn};
use super::interrupt::Interrupt;
use super::linux::backend::{self, Backend};
use super::linux::interrupt_pipe::InterruptPipe;
use super::linux::session;
use super::policy::{Input, Policy, Role, Staging};
use super::power::DisplayWatch;
use crate::base::problem::{Problem, Result};
use crate::base::time::earliest;
use crate::files::settings::Renderer;
use background::Background;
pub use buffers::WaylandBuffers;
pub use compositor::Compositor;
use cover::{Cover, Placement};
use events::{Event, SurfaceEvent};
pub use idle_inhibitor::inhibit_idle;
use lock_probe::LockProbe;
use smithay_client_toolkit::shell::wlr_layer::Layer;
use std::time::Duration;
pub use toplevels::is_fullscreen_in_front;
use wayland_client::protocol::{wl_output::WlOutput, wl_surface::WlSurface};

/// A compositor that takes longer than this to show a surface is locked or asleep.
const REPLY_TIMEOUT: Duration = Duration::from_secs(2);

enum Purpose {
    Cover(LockProbe),
    Wallpaper(Background),
}

struct Wayland {
    purpose: Purpose,
    renderer: Renderer,
    /// Those that have no surface yet.
    uncovered: Vec<WlOutput>,
    /// Those that still wait for their size.
    placements: Vec<Placement>,
    has_lost_screen: bool,
    compositor: Compositor,
}

pub fn play(compositor: Compositor, staging: Staging<'_>) -> Result<()> {
    let (purpose, renderer) = if staging.role == Role::Cover {
        session::watch_for_lock();
        (Purpose::Cover(LockProbe::new(&compositor, Duration::ZERO)?), staging.renderer)
    } else {
        // The GPU is left to the user's programs.
        (Purpose::Wallpaper(Background::new()), Renderer::Cpu)
    };
    let wayland = Wayland {
        purpose,
        renderer,
        uncovered: Vec::new(),
        placements: Vec::new(),
        has_lost_screen: false,
        compositor,
    };
    backend::run(wayland, DisplayWatch::never_asleep(), staging)
}

impl Backend for Wayland {
    type Surface = Cover;

    fn update(&mut self, driver: &mut Driver<Cover>, policy: &mut dyn Policy) -> Result<Turn> {
        self.handle_events(driver, policy)?;
        let gives_up = self.gives_up_at(driver).is_some_and(|time| time <= driver.now());
        if gives_up && !driver.has_started {
            let cause = "the screen is locked or asleep, or a menu has the keyboard";
            Problem::new(format!("the saver does not play: {cause}")).warn();
        }
        if gives_up || self.has_lost_screen {
            return Ok(Turn::End);
        }
        if let Purpose::Wallpaper(background) = &mut self.purpose
            && background.rises(driver.now())
        {
            self.uncovered.extend(self.placements.drain(..).map(|old| old.output.clone()));
            let covers = driver.screens.drain(..);
            self.uncovered.extend(covers.map(|old| old.surface.placement.output.clone()));
        }
        if let Purpose::Wallpaper(_) = self.purpose {
            let is_unwanted = |screen: &Screen<Cover>| {
                !driver.is_chosen(&self.compositor.names_of(&screen.surface.placement.output))
            };
            if let Some(index) = driver.screens.iter().position(is_unwanted) {
                self.uncovered.push(driver.screens.remove(index).surface.placement.output.clone());
            }
        }
        self.cover_outputs(driver, policy)?;
        if let Purpose::Wallpaper(background) = &mut self.purpose {
            background.follow_windows(&self.compositor, &mut driver.screens);
        }
        Ok(if self.has_lost_screen { Turn::End } else { Turn::RestUntil(None) })
    }

    fn wait(
        &mut self,
        driver: &mut Driver<Cover>,
        interrupts: &mut InterruptPipe,
        mut until: Option<Duration>,
    ) -> Result<Option<Interrupt>> {
        if let Purpose::Cover(_) = self.purpose {
            let now = driver.now();
            let checks = driver.screens.iter_mut().map(|screen| screen.surface.check_if_shown(now));
            until = earliest([until, earliest(checks), self.gives_up_at(driver)]);
        }
        self.compositor.wait(interrupts, driver.time_until(until))
    }
}

impl Wayland {
    /// When the probe, or else every one of the covers, will have waited too long.
    fn gives_up_at(&self, driver: &Driver<Cover>) -> Option<Duration> {
        let Purpose::Cover(probe) = &self.purpose else { return None };
        let waits = driver.screens.iter().map(|screen| screen.surface.waits_since());
        let waits: Option<Vec<Duration>> = waits.collect();
        let all_wait_since = waits.and_then(|waits| waits.into_iter().max());
        earliest([probe.waits_since(), all_wait_since]).map(|since| since + REPLY_TIMEOUT)
    }

    /// None until the probe has passed.
    fn layer(&self) -> Option<Layer> {
        match &self.purpose {
            Purpose::Wallpaper(background) => Some(background.layer),
            Purpose::Cover(probe) if probe.waits_since().is_some() => None,
            // Only the keyboard proves that no lock is an overlay, which ours would then cover.
            Purpose::Cover(probe)
                if self.compositor.allows_layer_locks && !probe.has_keyboard() =>
            {
                Some(Layer::Top)
            }
            Purpose::Cover(_) => Some(Layer::Overlay),
        }
    }

    fn cover_outputs(&mut self, driver: &mut Driver<Cover>, policy: &mut dyn Policy) -> Result<()> {
        let is_cover = matches!(self.purpose, Purpose::Cover(_));
        let is_wanted =
            |output: &WlOutput| is_cover || driver.is_chosen(&self.compositor.names_of(output));
        if !driver.has_started {
            driver.warn_unless_any_is_chosen(&self.compositor.all_names());
        }
        if let Some(layer) = self.layer().filter(|_| self.uncovered.iter().any(is_wanted)) {
            for output in Vec::from_iter(self.uncovered.extract_if(.., |output| is_wanted(output)))
            {
                self.placements.push(Placement::new(&self.compositor, output, layer));
            }
            self.compositor.synchronise()?;
            self.handle_events(driver, policy)?;
        }
        for placement in std::mem::take(&mut self.placements) {
            let Some(size) = placement.size() else {
                self.placements.push(placement);
                continue;
            };
            let names = self.compositor.names_of(&placement.output);
            driver.add(size, || Cover::new(placement, self.renderer))?;
            driver.darken_unless_chosen(&names, &self.compositor.all_names());
            policy.note(Input::WindowChanged, driver.now());
        }
        Ok(())
    }

    fn handle_events(&mut self, driver: &mut Driver<Cover>, policy: &mut dyn Policy) -> Result<()> {
        let now = driver.now();
        let mut events = std::mem::take(&mut self.compositor.state.events);
        // When an output goes, the keyboard leaves before we are told so, and that is no lock.
        events.sort_by_key(|event| {
            !matches!(event, Event::Surface(_, SurfaceEvent::Closed) | Event::OutputRemoved(_))
        });
        for event in events {
            if let Purpose::Cover(probe) = &mut self.purpose {
                self.has_lost_screen |= probe.has_lost_screen_by(&event, &self.compositor, now)?;
            }
            match event {
                Event::Surface(surface, SurfaceEvent::Shown) => {
                    let mut covers = driver.screens.iter_mut().map(|screen| &mut screen.surface);
                    if let Some(cover) = covers.find(|cover| *cover.placement.surface() == surface)
                    {
                        cover.was_shown(now);
                    }
                }
                Event::Surface(surface, event) => {
                    self.change_surface(driver, &surface, event);
                    policy.note(Input::WindowChanged, now);
                }
                Event::OutputAdded(output) if self.compositor.output(&output).is_some() => {
                    self.uncovered.push(output)
                }
                Event::OutputRemoved(output) => {
                    self.uncovered.retain(|uncovered| *uncovered != output);
                    self.close(driver, |placement| placement.output == output);
                    policy.note(Input::WindowChanged, now);
                }
                Event::OutputScaled(output, scale) => self.change(driver, |placement| {
                    placement.output == output && placement.output_scaled(scale)
                }),
                Event::Input(input) => policy.note(input, now),
                Event::OutputAdded(_) | Event::KeyboardEntered(_) | Event::KeyboardLeft(_) => {}
            }
        }
        Ok(())
    }

    fn change_surface(
        &mut self,
        driver: &mut Driver<Cover>,
        surface: &WlSurface,
        event: SurfaceEvent,
    ) {
        if event == SurfaceEvent::Closed {
            return self.close(driver, |placement| placement.surface() == surface);
        }
        self.change(driver, |placement| placement.surface() == surface && placement.handle(event));
    }

    /// `change` says whether it has changed the placement.
    fn change(&mut self, driver: &mut Driver<Cover>, change: impl Fn(&mut Placement) -> bool) {
        for placement in &mut self.placements {
            change(placement);
        }
        for screen in &mut driver.screens {
            if change(&mut screen.surface.placement) {
                screen.expose();
            }
        }
    }

    fn close(&mut self, driver: &mut Driver<Cover>, is_meant: impl Fn(&Placement) -> bool) {
        self.placements.retain(|placement| !is_meant(placement));
        driver.screens.retain(|screen| !is_meant(&screen.surface.placement));
    }
}
