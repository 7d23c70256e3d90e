//! Trying the display and the renderer, in a window that is never shown.

use super::windowing::Windowing;
use super::{attributes, display, monitors};
use crate::base::problem::{Problem, Result};
use crate::files::settings::Renderer;
use crate::paint::Size;
use crate::platform::interrupt::Interrupt;
use crate::platform::present::Presenter;
use crate::platform::system;
use std::sync::Arc;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::WindowId;

pub struct Probe {
    pub display: String,
    /// Their names, as `monitors` takes them.
    pub monitors: String,
    pub renderer: Result<String>,
}

struct Prober<W> {
    renderer: Renderer,
    windowing: W,
    found: Option<Probe>,
}

pub fn probe(renderer: Renderer) -> Result<Probe> {
    let event_loop = display::event_loop(display::Presence::Unseen)?;
    let windowing = system::windowing::new(&event_loop);
    let mut prober = Prober { renderer, windowing, found: None };
    display::run(event_loop, &mut prober)?;
    prober.found.ok_or_else(|| Problem::new("the display did not answer"))
}

fn try_renderer(event_loop: &ActiveEventLoop, wanted: Renderer) -> Result<String> {
    let size = Size::new(64, 64);
    let window = attributes::open(event_loop, attributes::windowed(size))?;
    if Presenter::new(Arc::new(window), wanted)?.is_gpu() {
        Ok("gpu (wgpu)".to_owned())
    } else if wanted == Renderer::Gpu {
        Err(Problem::new("the settings ask for the GPU, which does not start")
            .hint("set renderer = \"auto\""))
    } else {
        Ok("cpu".to_owned())
    }
}

impl<W: Windowing> ApplicationHandler<Interrupt> for Prober<W> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let system = match event_loop.display_handle().map(|handle| handle.as_raw()) {
            Ok(RawDisplayHandle::Wayland(_)) => "Wayland",
            Ok(RawDisplayHandle::Xlib(_)) => "X11",
            _ => std::env::consts::OS,
        };
        let sizes = event_loop
            .available_monitors()
            .map(|monitor| Size::new(monitor.size().width, monitor.size().height).to_string());
        let renderer = try_renderer(event_loop, self.renderer);
        let names = monitors::all_names(&self.windowing.monitors(event_loop));
        self.found = Some(Probe {
            monitors: if names.is_empty() {
                "they have no names".to_owned()
            } else {
                names.join(", ")
            },
            display: format!("{system}, {}", sizes.collect::<Vec<_>>().join(" and ")),
            renderer,
        });
        event_loop.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}
