//! The connection to the compositor.

use super::events::{Queue, State};
use super::input::Device;
use crate::base::problem::{Problem, Result};
use crate::platform::interrupt::Interrupt;
use crate::platform::linux::interrupt_pipe::InterruptPipe;
use smithay_client_toolkit::compositor::CompositorState;
use smithay_client_toolkit::output::{OutputInfo, OutputState};
use smithay_client_toolkit::registry::RegistryState;
use smithay_client_toolkit::seat::SeatState;
use smithay_client_toolkit::shell::wlr_layer::LayerShell;
use smithay_client_toolkit::shm::Shm;
use std::time::Duration;
use wayland_client::backend::WaylandError;
use wayland_client::globals::registry_queue_init;
use wayland_client::protocol::wl_output::WlOutput;
use wayland_client::{Connection, EventQueue};
use wayland_protocols::wp::fractional_scale::v1::client::wp_fractional_scale_manager_v1::WpFractionalScaleManagerV1;
use wayland_protocols::wp::viewporter::client::wp_viewporter::WpViewporter;

pub struct Compositor {
    pub connection: Connection,
    pub handle: Queue,
    pub surfaces: CompositorState,
    pub layer_shell: LayerShell,
    pub fractional_scaling: Option<(WpFractionalScaleManagerV1, WpViewporter)>,
    /// Whether it has the protocol that locks use when they are layer surfaces themselves.
    pub allows_layer_locks: bool,
    pub state: State,
    queue: EventQueue<State>,
}

pub fn failure(error: impl std::fmt::Display) -> Problem {
    Problem::new(format!("cannot draw on the Wayland compositor: {error}"))
}

impl Compositor {
    /// None if it has no layer-shell, as GNOME has not.
    pub fn connect() -> Option<Self> {
        let connection = Connection::connect_to_env().ok()?;
        let (globals, queue) = registry_queue_init::<State>(&connection).ok()?;
        let handle = queue.handle();
        let scales = globals.bind(&handle, 1..=1, ()).ok();
        let viewporter = globals.bind(&handle, 1..=1, ()).ok();
        let state = State {
            events: Vec::new(),
            registry: RegistryState::new(&globals),
            outputs: OutputState::new(&globals, &handle),
            seats: SeatState::new(&globals, &handle),
            devices: Vec::new(),
            shared_memory: Shm::bind(&globals, &handle).ok()?,
        };
        let allows_layer_locks =
            state.registry.globals_by_interface("zwlr_input_inhibit_manager_v1").count() > 0;
        Some(Self {
            surfaces: CompositorState::bind(&globals, &handle).ok()?,
            layer_shell: LayerShell::bind(&globals, &handle).ok()?,
            fractional_scaling: scales.zip(viewporter),
            allows_layer_locks,
            connection,
            handle,
            state,
            queue,
        })
    }

    /// None if it has gone.
    pub fn output(&self, output: &WlOutput) -> Option<OutputInfo> {
        self.state.outputs.info(output)
    }

    /// It has one, or in an old compositor none.
    pub fn names_of(&self, output: &WlOutput) -> Vec<String> {
        self.output(output).and_then(|info| info.name).into_iter().collect()
    }

    pub fn all_names(&self) -> Vec<String> {
        self.state.outputs.outputs().flat_map(|output| self.names_of(&output)).collect()
    }

    pub fn has_keyboard(&self) -> bool {
        self.state.devices.iter().any(|(_, device)| matches!(device, Device::Keyboard(_)))
    }

    /// Returns once the compositor has answered all that was asked so far.
    pub fn synchronise(&mut self) -> Result<()> {
        self.queue.roundtrip(&mut self.state).map(drop).map_err(failure)
    }

    /// Sleeps until there are events in `state`, an interrupt comes or the time is up.
    pub fn wait(
        &mut self,
        interrupts: &mut InterruptPipe,
        time: Option<Duration>,
    ) -> Result<Option<Interrupt>> {
        // A presenter reads from the same socket, and may have queued events of ours.
        self.queue.dispatch_pending(&mut self.state).map_err(failure)?;
        unless_it_would_block(self.queue.flush())?;
        let time = if self.state.events.is_empty() { time } else { Some(Duration::ZERO) };
        let mut interrupt: Option<Interrupt> = None;
        if let Some(reading) = self.queue.prepare_read() {
            interrupt = interrupts.wait(reading.connection_fd(), time);
            unless_it_would_block(reading.read().map(drop))?;
        }
        self.queue.dispatch_pending(&mut self.state).map_err(failure)?;
        Ok(interrupt)
    }
}

fn unless_it_would_block(outcome: Result<(), WaylandError>) -> Result<()> {
    match outcome {
        Err(WaylandError::Io(error)) if error.kind() == std::io::ErrorKind::WouldBlock => Ok(()),
        outcome => outcome.map_err(failure),
    }
}
