//! Presenting on Wayland with the CPU: the show paints straight into the compositor's buffers.
//!
//! A compositor that copies a buffer to its GPU gives it back at once, and one buffer is enough. If
//! it keeps the buffer, two take turns. softbuffer would not let one catch up from the other.

use super::compositor::failure;
use super::foreign::{NoEvents, connection_and_surface};
use crate::base::problem::Result;
use crate::paint::{Damage, Frame, Outdated, Size};
use crate::platform::driver::Drawn;
use crate::platform::present::Target;
use crate::show::Show;
use smithay_client_toolkit::registry::SimpleGlobal;
use smithay_client_toolkit::shm::slot::{self, SlotPool};
use std::sync::Arc;
use std::time::Duration;
use wayland_client::globals::registry_queue_init;
use wayland_client::protocol::wl_shm::{Format, WlShm};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{EventQueue, delegate_noop};

type SharedMemory = SimpleGlobal<WlShm, 1>;

pub struct WaylandBuffers {
    /// The one with the latest picture.
    front: Option<Buffer>,
    /// The other, and where it differs.
    back: Option<(Buffer, Damage)>,
    shared_memory: SharedMemory,
    surface: WlSurface,
    queue: EventQueue<NoEvents>,
    /// Dropped last, as it holds the connection open.
    _target: Arc<dyn Target>,
}

struct Buffer {
    size: Size,
    handle: slot::Buffer,
    pool: SlotPool,
}

impl Buffer {
    fn new(size: Size, shared_memory: &SharedMemory) -> Result<Self> {
        let (width, height) = (size.width as i32, size.height as i32);
        let stride = width * size_of::<u32>() as i32;
        let mut pool = SlotPool::new(size_of::<u32>(), shared_memory).map_err(failure)?;
        let (handle, _) =
            pool.create_buffer(width, height, stride, Format::Xrgb8888).map_err(failure)?;
        Ok(Self { size, handle, pool })
    }

    /// Whether the compositor may be reading it.
    fn is_busy(&self) -> bool {
        self.handle.slot().has_active_buffers()
    }

    fn pixels(&mut self) -> &mut [u32] {
        let words = bytemuck::cast_slice_mut(self.pool.raw_data_mut(&self.handle.slot()));
        &mut words[..self.size.rect().area() as usize]
    }
}

impl Drop for Buffer {
    /// The toolkit destroys a busy one only on its release, an event that may never be read.
    fn drop(&mut self) {
        _ = self.handle.deactivate();
    }
}

impl WaylandBuffers {
    /// None unless the target is a surface of Wayland's.
    pub fn new(target: &Arc<dyn Target>) -> Result<Option<Self>> {
        #[allow(unsafe_code)]
        // SAFETY: `Self` keeps the target, and drops it last.
        let Some((connection, surface)) = (unsafe { connection_and_surface(target) }) else {
            return Ok(None);
        };
        let (globals, queue) = registry_queue_init(&connection).map_err(failure)?;
        Ok(Some(Self {
            front: None,
            back: None,
            shared_memory: SimpleGlobal::bind(&globals, &queue.handle()).map_err(failure)?,
            surface,
            queue,
            _target: target.clone(),
        }))
    }

    /// As `Presenter::play`.
    pub fn play(
        &mut self,
        show: &mut Show,
        size: Size,
        now: Duration,
        before_commit: &mut dyn FnMut(),
    ) -> Result<Drawn> {
        // This learns which buffers the compositor has given back.
        self.queue.dispatch_pending(&mut NoEvents).map_err(failure)?;
        let mut front = match self.front.take() {
            Some(front) if front.size == size => front,
            _ => {
                self.back = None;
                Buffer::new(size, &self.shared_memory)?
            }
        };
        let update = if front.is_busy() {
            let (mut back, mut difference) = self.take_free_back(size)?;
            let outdated = Outdated { parts: difference.merge(), latest_pixels: front.pixels() };
            let frame = &mut Frame { size, pixels: back.pixels(), outdated: Some(outdated) };
            let update = show.advance(frame, now);
            difference.clear();
            if !show.damage().is_empty() {
                std::mem::swap(&mut front, &mut back);
            }
            self.back = Some((back, difference));
            update
        } else {
            show.advance(&mut Frame::new(size, front.pixels()), now)
        };
        let front = self.front.insert(front);
        if !show.damage().is_empty() {
            before_commit();
            front.handle.attach_to(&self.surface).map_err(failure)?;
            for &rect in show.damage() {
                self.surface.damage_buffer(rect.left, rect.top, rect.width(), rect.height());
                self.back.iter_mut().for_each(|(_, difference)| difference.add(rect));
            }
            self.surface.commit();
            // If the socket is full, the event loop sends the rest.
            _ = self.queue.flush();
        }
        let presented_pixels = Some(show.damage().iter().map(|rect| rect.area()).sum());
        Ok(Drawn { update, presented_pixels })
    }

    /// A new one, if the compositor keeps both.
    fn take_free_back(&mut self, size: Size) -> Result<(Buffer, Damage)> {
        if let Some(back) = self.back.take().filter(|(back, _)| !back.is_busy()) {
            return Ok(back);
        }
        let mut difference = Damage::new(size);
        difference.add(size.rect());
        Ok((Buffer::new(size, &self.shared_memory)?, difference))
    }
}

// The toolkit's buffers follow their own events.
delegate_noop!(NoEvents: ignore WlShm);
