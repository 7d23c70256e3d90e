//! The connection to the compositor, which turns Wayland's events into a plain list.

use crate::host::dismissal::Input;
use crate::host::interrupt::Interrupt;
use crate::host::interrupt_pipe::InterruptPipe;
use crate::paint::Size;
use crate::problem::{Problem, Result};
use std::time::Duration;
use wayland_client::backend::WaylandError;
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::{
    wl_buffer::WlBuffer, wl_callback::WlCallback, wl_compositor::WlCompositor, wl_output,
    wl_region::WlRegion, wl_registry, wl_shm::WlShm, wl_shm_pool::WlShmPool, wl_surface::WlSurface,
};
use wayland_client::{Connection, Dispatch, EventQueue, Proxy, QueueHandle, delegate_noop};
use wayland_protocols::wp::fractional_scale::v1::client::{
    wp_fractional_scale_manager_v1::WpFractionalScaleManagerV1, wp_fractional_scale_v1 as scale,
};
use wayland_protocols::wp::viewporter::client::{
    wp_viewport::WpViewport, wp_viewporter::WpViewporter,
};
use wayland_protocols_wlr::layer_shell::v1::client::{
    zwlr_layer_shell_v1::ZwlrLayerShellV1, zwlr_layer_surface_v1 as layer,
};

/// The fractional-scale protocol counts in these parts of one.
const SCALE_UNIT: f64 = 120.0;

/// Tells our surfaces apart in events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SurfaceId(u64);

/// The number under which the compositor lists an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutputId(u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Surface(SurfaceId, SurfaceEvent),
    OutputAdded(OutputId),
    OutputRemoved(OutputId),
    OutputScaled(OutputId, i32),
    KeyboardEntered(SurfaceId),
    KeyboardLeft(SurfaceId),
    Input(Input<u32>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SurfaceEvent {
    /// With its size in logical pixels.
    Configured(Size),
    Scaled(f64),
    /// The last frame has been on the screen.
    Shown,
    Closed,
}

pub struct Output {
    pub id: OutputId,
    pub proxy: wl_output::WlOutput,
    pub scale: i32,
    /// On the desktop, in logical pixels.
    pub corner: [i32; 2],
}

/// What the handlers of events write to.
#[derive(Default)]
pub struct State {
    pub events: Vec<Event>,
    pub outputs: Vec<Output>,
    pub seats: Vec<super::seat::Seat>,
}

pub struct Compositor {
    pub connection: Connection,
    pub handle: QueueHandle<State>,
    pub surfaces: WlCompositor,
    pub layer_shell: ZwlrLayerShellV1,
    pub shared_memory: WlShm,
    pub fractional_scaling: Option<(WpFractionalScaleManagerV1, WpViewporter)>,
    /// Whether it has the protocol that locks use when they are layer surfaces themselves.
    pub allows_layer_locks: bool,
    pub state: State,
    queue: EventQueue<State>,
    surface_count: u64,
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
        let layer_shell = globals.bind(&handle, 2..=3, ()).ok()?;
        let scales = globals.bind(&handle, 1..=1, ()).ok();
        let viewporter = globals.bind(&handle, 1..=1, ()).ok();
        let listed = globals.contents().clone_list();
        let mut state = State::default();
        for global in &listed {
            state.bind(globals.registry(), global.name, &global.interface, global.version, &handle);
        }
        Some(Self {
            surfaces: globals.bind(&handle, 4..=4, ()).ok()?,
            shared_memory: globals.bind(&handle, 1..=1, ()).ok()?,
            layer_shell,
            fractional_scaling: scales.zip(viewporter),
            allows_layer_locks: listed
                .iter()
                .any(|global| global.interface == "zwlr_input_inhibit_manager_v1"),
            connection,
            handle,
            state,
            queue,
            surface_count: 0,
        })
    }

    pub fn new_surface_id(&mut self) -> SurfaceId {
        self.surface_count += 1;
        SurfaceId(self.surface_count)
    }

    pub fn has_keyboard(&self) -> bool {
        self.state.seats.iter().any(super::seat::Seat::has_keyboard)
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

fn unless_it_would_block(outcome: std::result::Result<(), WaylandError>) -> Result<()> {
    match outcome {
        Err(WaylandError::Io(error)) if error.kind() == std::io::ErrorKind::WouldBlock => Ok(()),
        outcome => outcome.map_err(failure),
    }
}

impl State {
    fn bind(
        &mut self,
        registry: &wl_registry::WlRegistry,
        name: u32,
        interface: &str,
        version: u32,
        handle: &QueueHandle<Self>,
    ) {
        match interface {
            "wl_output" => {
                let id = OutputId(name);
                let proxy = registry.bind(name, version.min(2), handle, id);
                self.outputs.push(Output { id, proxy, scale: 1, corner: [0; 2] });
                self.events.push(Event::OutputAdded(id));
            }
            "wl_seat" => {
                let proxy = registry.bind(name, version.min(5), handle, ());
                self.seats.push(super::seat::Seat::new(proxy));
            }
            _ => {}
        }
    }
}

impl Dispatch<wl_registry::WlRegistry, GlobalListContents> for State {
    fn event(
        state: &mut Self,
        registry: &wl_registry::WlRegistry,
        event: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        handle: &QueueHandle<Self>,
    ) {
        match event {
            wl_registry::Event::Global { name, interface, version } => {
                state.bind(registry, name, &interface, version, handle);
            }
            wl_registry::Event::GlobalRemove { name } => {
                let removed = state.outputs.extract_if(.., |output| output.id == OutputId(name));
                state.events.extend(removed.map(|output| Event::OutputRemoved(output.id)));
            }
            _ => {}
        }
    }
}

impl Dispatch<wl_output::WlOutput, OutputId> for State {
    fn event(
        state: &mut Self,
        _: &wl_output::WlOutput,
        event: wl_output::Event,
        id: &OutputId,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        let Some(output) = state.outputs.iter_mut().find(|output| output.id == *id) else { return };
        match event {
            wl_output::Event::Scale { factor } => {
                output.scale = factor;
                state.events.push(Event::OutputScaled(*id, factor));
            }
            wl_output::Event::Geometry { x, y, .. } => output.corner = [x, y],
            _ => {}
        }
    }
}

impl Dispatch<layer::ZwlrLayerSurfaceV1, SurfaceId> for State {
    fn event(
        state: &mut Self,
        surface: &layer::ZwlrLayerSurfaceV1,
        event: layer::Event,
        id: &SurfaceId,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        let event = match event {
            layer::Event::Configure { serial, width, height } => {
                surface.ack_configure(serial);
                SurfaceEvent::Configured(Size::new(width, height))
            }
            layer::Event::Closed => SurfaceEvent::Closed,
            _ => return,
        };
        state.events.push(Event::Surface(*id, event));
    }
}

impl Dispatch<scale::WpFractionalScaleV1, SurfaceId> for State {
    fn event(
        state: &mut Self,
        _: &scale::WpFractionalScaleV1,
        event: scale::Event,
        id: &SurfaceId,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let scale::Event::PreferredScale { scale } = event {
            let scaled = SurfaceEvent::Scaled(f64::from(scale) / SCALE_UNIT);
            state.events.push(Event::Surface(*id, scaled));
        }
    }
}

impl Dispatch<WlCallback, SurfaceId> for State {
    fn event(
        state: &mut Self,
        _: &WlCallback,
        _: <WlCallback as Proxy>::Event,
        id: &SurfaceId,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        state.events.push(Event::Surface(*id, SurfaceEvent::Shown));
    }
}

impl Dispatch<WlSurface, SurfaceId> for State {
    fn event(
        _: &mut Self,
        _: &WlSurface,
        _: <WlSurface as Proxy>::Event,
        _: &SurfaceId,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

delegate_noop!(State: ignore WlShm);
delegate_noop!(State: ignore WlBuffer);
delegate_noop!(State: WlShmPool);
delegate_noop!(State: WlRegion);
delegate_noop!(State: WlCompositor);
delegate_noop!(State: ZwlrLayerShellV1);
delegate_noop!(State: WpFractionalScaleManagerV1);
delegate_noop!(State: WpViewporter);
delegate_noop!(State: WpViewport);
