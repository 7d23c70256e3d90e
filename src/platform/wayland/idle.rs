//! Wayland's `ext-idle-notify-v1`, and KDE's older protocol. Both honour Wayland's inhibitors.

use super::foreign::FixedGlobals;
use crate::base::problem::{Problem, Result};
use crate::platform::idle::IdleSource;
use crate::platform::linux::inhibitors;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::time::{Duration, Instant};
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::{wl_registry::WlRegistry, wl_seat::WlSeat};
use wayland_client::{
    Connection, Dispatch, EventQueue, Proxy, QueueHandle, delegate_dispatch, delegate_noop,
};
use wayland_protocols::ext::idle_notify::v1::client::{
    ext_idle_notification_v1 as ext, ext_idle_notifier_v1::ExtIdleNotifierV1,
};
use wayland_protocols_plasma::idle::client::{
    org_kde_kwin_idle::OrgKdeKwinIdle, org_kde_kwin_idle_timeout as kde,
};

/// A timer this short runs out after each input, so that the next is reported too.
const INPUT_TIMER: Duration = Duration::from_millis(50);

enum Notifier {
    Standard(ExtIdleNotifierV1),
    Kde(OrgKdeKwinIdle),
}

/// Counts from the last input, or from when it was made.
enum Timer {
    Standard(ext::ExtIdleNotificationV1),
    Kde(kde::OrgKdeKwinIdleTimeout),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    Idle,
    Input,
}

struct Wayland {
    notifier: Notifier,
    seat: WlSeat,
    idle_timer: Option<(Duration, Timer)>,
    /// Runs only while the user is away, as it would wake us at each key.
    input_timer: Option<Timer>,
    queue: EventQueue<State>,
    state: State,
}

#[derive(Default)]
struct State {
    is_idle: bool,
    has_had_input: bool,
    /// Whether the input timer ignores inhibitors. Hyprland ends the others falsely when a
    /// window opens.
    has_exact_input_timer: bool,
}

fn failure(error: impl std::fmt::Display) -> Problem {
    Problem::new(format!("cannot ask the Wayland compositor for the idle time: {error}"))
}

pub fn connect() -> Option<Connection> {
    Connection::connect_to_env().ok()
}

pub fn open(connection: Connection) -> Result<Box<dyn IdleSource>> {
    let (globals, queue) = registry_queue_init::<State>(&connection).map_err(failure)?;
    let handle = queue.handle();
    let seat: WlSeat = globals.bind(&handle, 1..=1, ()).map_err(failure)?;
    let mut state = State::default();
    let notifier = if let Ok(notifier) = globals.bind::<ExtIdleNotifierV1, _, _>(&handle, 1..=2, ())
    {
        state.has_exact_input_timer = notifier.version() >= 2;
        Notifier::Standard(notifier)
    } else if let Ok(notifier) = globals.bind(&handle, 1..=1, ()) {
        Notifier::Kde(notifier)
    } else {
        return Err(failure("it has no idle protocol")
            .hint("have the compositor's own idle tool run `lifescreen`"));
    };
    Ok(Box::new(Wayland { notifier, seat, idle_timer: None, input_timer: None, queue, state }))
}

impl Drop for Timer {
    fn drop(&mut self) {
        match self {
            Self::Standard(timer) => timer.destroy(),
            Self::Kde(timer) => timer.release(),
        }
    }
}

impl Wayland {
    fn start_timer(&self, time: Duration, purpose: Purpose) -> Timer {
        let milliseconds = time.as_millis().min(i32::MAX as u128) as u32;
        let seat = &self.seat;
        let handle = &self.queue.handle();
        match &self.notifier {
            Notifier::Standard(notifier)
                if purpose == Purpose::Input && self.state.has_exact_input_timer =>
            {
                let timer =
                    notifier.get_input_idle_notification(milliseconds, seat, handle, purpose);
                Timer::Standard(timer)
            }
            Notifier::Standard(notifier) => {
                Timer::Standard(notifier.get_idle_notification(milliseconds, seat, handle, purpose))
            }
            Notifier::Kde(notifier) => {
                Timer::Kde(notifier.get_idle_timeout(seat, milliseconds, handle, purpose))
            }
        }
    }

    /// Handles the compositor's next events, if any come in this time.
    fn receive(&mut self, timeout: Duration) -> Result<()> {
        if let Some(reading) = self.queue.prepare_read() {
            let socket = reading.connection_fd();
            let timeout = Timespec::try_from(timeout).ok();
            if poll(&mut [PollFd::new(&socket, PollFlags::IN)], timeout.as_ref()) == Ok(1) {
                reading.read().map_err(failure)?;
            }
        }
        self.queue.dispatch_pending(&mut self.state).map(drop).map_err(failure)
    }

    fn wait_until(&mut self, is_so: fn(&State) -> bool, timeout: Duration) -> Result<bool> {
        let deadline = Instant::now() + timeout;
        self.queue.flush().map_err(failure)?;
        // Events may have piled up while nobody waited.
        self.receive(Duration::ZERO)?;
        while !is_so(&self.state) {
            let rest = deadline.saturating_duration_since(Instant::now());
            if rest.is_zero() {
                return Ok(false);
            }
            self.receive(rest)?;
        }
        Ok(true)
    }
}

impl IdleSource for Wayland {
    fn name(&self) -> &'static str {
        match self.notifier {
            Notifier::Standard(_) => "Wayland ext-idle-notify-v1",
            Notifier::Kde(_) => "Wayland org_kde_kwin_idle",
        }
    }

    fn wait_for_idle(&mut self, idle: Duration, timeout: Duration) -> Result<bool> {
        self.input_timer = None;
        if self.idle_timer.as_ref().is_none_or(|(time, _)| *time != idle) {
            self.idle_timer = Some((idle, self.start_timer(idle, Purpose::Idle)));
            self.state.is_idle = false;
        }
        let is_idle = self.wait_until(|state| state.is_idle, timeout)?;
        if is_idle {
            self.state.has_had_input = false;
            self.input_timer = Some(self.start_timer(INPUT_TIMER, Purpose::Input));
            self.queue.flush().map_err(failure)?;
        }
        Ok(is_idle)
    }

    fn wait_for_input(&mut self, timeout: Duration) -> Result<bool> {
        self.wait_until(|state| state.has_had_input, timeout)?;
        Ok(std::mem::take(&mut self.state.has_had_input))
    }

    fn is_inhibited(&mut self) -> bool {
        inhibitors::is_inhibited()
    }
}

impl State {
    fn note(&mut self, purpose: Purpose, is_idle: bool) {
        if purpose == Purpose::Idle {
            self.is_idle = is_idle;
        }
        if !is_idle && (purpose == Purpose::Input || !self.has_exact_input_timer) {
            self.has_had_input = true;
        }
    }
}

impl Dispatch<ext::ExtIdleNotificationV1, Purpose> for State {
    fn event(
        state: &mut Self,
        _: &ext::ExtIdleNotificationV1,
        event: ext::Event,
        purpose: &Purpose,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        state.note(*purpose, matches!(event, ext::Event::Idled));
    }
}

impl Dispatch<kde::OrgKdeKwinIdleTimeout, Purpose> for State {
    fn event(
        state: &mut Self,
        _: &kde::OrgKdeKwinIdleTimeout,
        event: kde::Event,
        purpose: &Purpose,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        state.note(*purpose, matches!(event, kde::Event::Idle));
    }
}

delegate_dispatch!(State: [WlRegistry: GlobalListContents] => FixedGlobals);
delegate_noop!(State: ignore WlSeat);
delegate_noop!(State: ExtIdleNotifierV1);
delegate_noop!(State: OrgKdeKwinIdle);
