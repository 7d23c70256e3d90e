//! The backend that has winit make its windows: one on each monitor, or a single one.

pub mod attributes;
pub mod display;
mod input;
pub mod monitors;
mod probe;
pub mod shortcut_keys;
pub mod surface;
pub mod windowing;

use super::driver::{Driver, Turn};
use super::interrupt::Interrupt;
use super::policy::{Input, Policy, Role, Staging};
use super::power::DisplayWatch;
use super::system;
use crate::base::problem::{Problem, Result};
use crate::base::time::earliest;
use crate::files::settings::Renderer;
use display::Presence;
use monitors::Monitor;
pub use probe::probe;
use std::time::Duration;
use surface::WindowSurface;
use windowing::Windowing;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, DeviceEvents};
use winit::window::{Window, WindowAttributes, WindowId};

/// winit sends no event when a monitor comes or goes.
const MONITOR_POLL: Duration = Duration::from_secs(2);
/// How long the keyboard may be elsewhere before a cover takes it back. A lock that took it has
/// ended the show by then.
const REFOCUS_AFTER: Duration = Duration::from_secs(1);

pub fn play(staging: Staging<'_>) -> Result<()> {
    let Staging { role, renderer, worker, stats, policy } = staging;

    let event_loop = display::event_loop(if role.is_window() {
        Presence::InDock
    } else {
        Presence::WithoutIcon
    })?;
    let windowing = system::windowing::new(&event_loop);
    if role == Role::Cover && !windowing.watch_for_lock() {
        Problem::new("the saver does not play: the screen is locked").warn();
        return Ok(());
    }
    let device_events =
        if role == Role::Cover { DeviceEvents::Always } else { DeviceEvents::Never };
    event_loop.listen_device_events(device_events);
    let mut backend = Backend {
        role,
        renderer,
        policy,
        driver: Driver::new(worker, stats, DisplayWatch::of_desktop()),
        replaced: Vec::new(),
        windowing,
        next_monitor_poll: Some(Duration::ZERO),
        refocus_at: None,
        outcome: Ok(()),
    };
    let ran = display::run(event_loop, &mut backend);
    display::unless_gone(ran.and(backend.outcome))
}

struct Backend<'a, W> {
    role: Role,
    renderer: Renderer,
    policy: &'a mut dyn Policy,
    driver: Driver<WindowSurface>,
    /// Windows that stay up a moment longer, while new ones fade in over them.
    replaced: Vec<WindowSurface>,
    windowing: W,
    next_monitor_poll: Option<Duration>,
    refocus_at: Option<Duration>,
    outcome: Result<()>,
}

impl<W: Windowing> Backend<'_, W> {
    fn note(&mut self, input: Input) {
        if self.role == Role::Cover {
            self.policy.note(input, self.driver.now());
        }
    }

    /// Gives each monitor one window. While there is no monitor at all, the windows stay.
    fn follow_monitors(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        if !self.role.fills_monitors() {
            self.next_monitor_poll = None;
            let monitor = if self.role == Role::Presentation {
                self.monitor_to_present_on(event_loop)
            } else {
                None
            };
            return self.open(event_loop, monitor);
        }
        self.next_monitor_poll = Some(self.driver.now() + MONITOR_POLL);
        self.replaced.clear();
        // A new window could wake the display.
        if self.driver.is_display_asleep() {
            return Ok(());
        }
        let monitors = self.windowing.monitors(event_loop);
        let all_names = monitors::all_names(&monitors);
        self.driver.warn_unless_any_is_chosen(&all_names);
        let has_none = monitors.is_empty();
        let is_wanted =
            |monitor: &Monitor| self.role == Role::Cover || self.driver.is_chosen(&monitor.names);
        let present: Vec<Option<Monitor>> =
            monitors.into_iter().filter(is_wanted).map(Some).collect();
        let count = self.driver.screens.len();
        self.driver.screens.retain(|screen| has_none || present.contains(&screen.surface.monitor));
        if self.driver.screens.len() != count {
            self.note(Input::WindowChanged);
        }
        for monitor in present {
            if self.driver.screens.iter().all(|screen| screen.surface.monitor != monitor) {
                let names = monitor.as_ref().map_or(Vec::new(), |monitor| monitor.names.clone());
                self.open(event_loop, monitor)?;
                self.driver.darken_unless_chosen(&names, &all_names);
            }
        }
        if self.driver.screens.is_empty() && self.role == Role::Cover {
            self.open(event_loop, None)?;
        }
        Ok(())
    }

    /// None leaves it to the desktop, which X11 cannot.
    fn monitor_to_present_on(&self, event_loop: &ActiveEventLoop) -> Option<Monitor> {
        let monitors = self.windowing.monitors(event_loop);
        self.driver.warn_unless_any_is_chosen(&monitors::all_names(&monitors));
        let has_choice = !self.driver.chosen_monitors().is_empty();
        let chosen =
            monitors.iter().find(|monitor| has_choice && self.driver.is_chosen(&monitor.names));
        chosen.or(monitors.first().filter(|first| first.handle.is_none())).cloned()
    }

    fn hidden_window(
        &self,
        event_loop: &ActiveEventLoop,
        monitor: Option<&Monitor>,
    ) -> Result<(Window, WindowAttributes)> {
        let attributes = match self.role {
            Role::Window(size) => attributes::windowed(size),
            Role::Presentation => attributes::filling(monitor, attributes::titled("lifescreen")),
            role => self.windowing.attributes(role, monitor),
        };
        let window = attributes::open(event_loop, attributes.clone())?;
        window.set_cursor_visible(!matches!(self.role, Role::Cover | Role::Presentation));
        Ok((window, attributes))
    }

    fn open(&mut self, event_loop: &ActiveEventLoop, monitor: Option<Monitor>) -> Result<()> {
        let (window, attributes) = self.hidden_window(event_loop, monitor.as_ref())?;
        self.driver.add(surface::size_of(&window), || {
            let surface = WindowSurface::new(window, monitor, self.renderer)?;
            self.windowing.show(self.role, &surface.window, &attributes);
            if self.role == Role::Presentation {
                self.windowing.keep_awake(&surface.window);
            }
            Ok(surface)
        })?;
        self.note(Input::WindowChanged);
        Ok(())
    }

    /// Gets back in front of a window that has opened over the cover.
    fn refocus(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        self.refocus_at = None;
        let Some(first) = self.driver.screens.first() else { return Ok(()) };
        if self.windowing.bring_to_front(&first.surface.window) {
            return Ok(());
        }
        for index in 0..self.driver.screens.len() {
            let monitor = self.driver.screens[index].surface.monitor.clone();
            let (window, _) = self.hidden_window(event_loop, monitor.as_ref())?;
            let surface = WindowSurface::new(window, monitor, self.renderer)?;
            let screen = &mut self.driver.screens[index];
            self.replaced.push(std::mem::replace(&mut screen.surface, surface));
            screen.expose();
        }
        self.next_monitor_poll = Some(self.driver.now() + MONITOR_POLL);
        self.note(Input::WindowChanged);
        Ok(())
    }

    fn take_turn(&mut self, event_loop: &ActiveEventLoop) -> Result<Turn> {
        let now = self.driver.now();
        let is_due = |time: Option<Duration>| time.is_some_and(|time| time <= now);
        if is_due(self.next_monitor_poll) {
            self.follow_monitors(event_loop)?;
        }
        if is_due(self.refocus_at) {
            self.refocus(event_loop)?;
        }
        let first = self.driver.screens.first().map(|screen| &*screen.surface.window);
        let polled = first.map(|window| self.windowing.poll(self.role, window, self.policy, now));
        let Turn::RestUntil(next_poll) = polled.unwrap_or(Turn::RestUntil(None)) else {
            return Ok(Turn::End);
        };
        let next = earliest([next_poll, self.next_monitor_poll, self.refocus_at]);
        self.driver.take_turn(Turn::RestUntil(next), self.policy)
    }
}

impl<W: Windowing> ApplicationHandler<Interrupt> for Backend<'_, W> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn user_event(&mut self, event_loop: &ActiveEventLoop, interrupt: Interrupt) {
        if self.driver.is_ended_by(interrupt, self.role, self.policy) {
            event_loop.exit();
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if input::is_press(&event) {
            self.note(Input::PressedSince(self.driver.now()));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let now = self.driver.now();
        let is_cover = self.role == Role::Cover;
        let mut screens = self.driver.screens.iter_mut();
        let Some(screen) = screens.find(|screen| screen.surface.window.id() == id) else { return };
        let was_mapped = screen.surface.is_mapped;
        surface::follow(screen, &event);
        if screen.surface.is_mapped && !was_mapped {
            self.windowing.mapped(&screen.surface);
        }
        if is_cover && let Some(input) = input::for_cover(&event, &screen.surface.window) {
            self.policy.note(input, now);
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Focused(true) => self.refocus_at = None,
            WindowEvent::Focused(false) if is_cover => self.refocus_at = Some(now + REFOCUS_AFTER),
            WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. }
                if self.role.is_window() && key.state.is_pressed() =>
            {
                // None of the show's keys differs with Shift.
                let shortcut = shortcut_keys::for_shortcuts(&key, false);
                self.policy.press(shortcut, key.repeat, screen.show_mut(), now);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if event_loop.exiting() {
            return;
        }
        match self.take_turn(event_loop) {
            Ok(Turn::RestUntil(next)) => {
                let rest = self.driver.time_until(next);
                event_loop
                    .set_control_flow(rest.map_or(ControlFlow::Wait, ControlFlow::wait_duration));
            }
            ended => {
                self.outcome = ended.map(drop);
                event_loop.exit();
            }
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.driver.screens.clear();
        self.replaced.clear();
    }
}
