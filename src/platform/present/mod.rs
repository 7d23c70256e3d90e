//! From the frame to a window: wgpu on a real GPU, or else memory that the display server shares.

mod cpu;
mod gpu;
mod gpu_choice;
mod gpu_thread;
mod swapchain;

use super::driver::Drawn;
#[cfg(x11_or_wayland)]
use super::wayland::WaylandBuffers;
use crate::base::problem::{Problem, Result};
use crate::files::settings::Renderer;
use crate::paint::{Image, Size};
use crate::show::Show;
pub use cpu::Cpu;
use gpu::Gpu;
use std::sync::Arc;
use std::time::Duration;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawWindowHandle};

/// The top byte of a pixel, which the show leaves at 0. Some windows take it as the opacity.
const OPAQUE: u32 = 0xff00_0000;

/// A window, or a surface that serves as one.
pub trait Target: HasDisplayHandle + HasWindowHandle + Send + Sync {}

impl<T: HasDisplayHandle + HasWindowHandle + Send + Sync> Target for T {}

enum Method {
    Cpu(Cpu<Arc<dyn Target>>),
    Gpu(Gpu),
    #[cfg(x11_or_wayland)]
    Wayland(Box<WaylandBuffers>),
}

pub struct Presenter {
    /// None only after both have failed.
    method: Option<Method>,
    target: Arc<dyn Target>,
    is_x11: bool,
    /// What the show paints into, unless that is the window's own buffer.
    image: Image,
}

impl Method {
    fn cpu(target: &Arc<dyn Target>) -> Result<Self> {
        #[cfg(x11_or_wayland)]
        if let Some(buffers) = WaylandBuffers::new(target)? {
            return Ok(Self::Wayland(Box::new(buffers)));
        }
        Cpu::new(target.clone()).map(Self::Cpu)
    }

    /// If the renderer that was asked for fails to start, the other takes over.
    fn new(target: &Arc<dyn Target>, wanted: Renderer) -> Result<Self> {
        let gpu =
            |must_be_hardware: bool| Gpu::new(target.clone(), must_be_hardware).map(Self::Gpu);
        let cpu_or_any_gpu = || {
            Self::cpu(target).or_else(|problem| {
                let gpu = gpu(false).map_err(|_| problem.clone())?;
                problem.warn();
                Ok(gpu)
            })
        };
        match wanted {
            Renderer::Gpu => gpu(false).or_else(|problem| {
                problem.hint("drawing with the CPU instead").warn();
                Self::cpu(target)
            }),
            Renderer::Auto if gpu_choice::is_worth_trying() => {
                gpu(true).or_else(|_| cpu_or_any_gpu())
            }
            Renderer::Auto | Renderer::Cpu => cpu_or_any_gpu(),
        }
    }
}

impl Presenter {
    pub fn new(target: Arc<dyn Target>, wanted: Renderer) -> Result<Self> {
        let method = Method::new(&target, wanted)?;
        let is_x11 = target
            .window_handle()
            .is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Xlib(_)));
        Ok(Self { method: Some(method), target, is_x11, image: Image::new(Size::new(1, 1)) })
    }

    pub fn is_gpu(&self) -> bool {
        matches!(self.method, Some(Method::Gpu(_)))
    }

    pub fn name(&self) -> &'static str {
        if self.is_gpu() { "gpu" } else { "cpu" }
    }

    /// Advances the show and presents what changed. `before_commit` is called only if a frame is
    /// about to go to the display, as Wayland answers only requests that go with one.
    pub fn play(
        &mut self,
        show: &mut Show,
        size: Size,
        now: Duration,
        before_commit: &mut dyn FnMut(),
    ) -> Result<Drawn> {
        match &mut self.method {
            Some(Method::Cpu(cpu)) if self.is_x11 => return cpu.play(show, size, now),
            #[cfg(x11_or_wayland)]
            Some(Method::Wayland(buffers)) => return buffers.play(show, size, now, before_commit),
            _ => {}
        }
        if self.image.size != size {
            self.image = Image::new(size);
        }
        let update = show.advance(&mut self.image.frame(), now);
        let presented_pixels = match &mut self.method {
            _ if show.damage().is_empty() => Some(0),
            Some(Method::Cpu(cpu)) => Some(cpu.present(&self.image, show.damage())?),
            Some(Method::Gpu(gpu)) => {
                match gpu.present(&self.image, show.damage(), before_commit) {
                    Ok(pixels) => pixels,
                    Err(problem) => {
                        self.give_up_gpu(problem)?;
                        show.repaint_all();
                        let drawn = self.play(show, size, now, before_commit)?;
                        drawn.presented_pixels
                    }
                }
            }
            _ => None,
        };
        Ok(Drawn { update, presented_pixels })
    }

    fn give_up_gpu(&mut self, problem: Problem) -> Result<()> {
        problem.hint("drawing with the CPU instead").warn();
        // The GPU must let go of the window first.
        self.method = None;
        self.image = Image::new(Size::new(1, 1));
        self.method = Some(Method::cpu(&self.target)?);
        Ok(())
    }
}
