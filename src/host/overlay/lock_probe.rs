//! Finding out whether the screen is locked, on compositors that tell no client.
//!
//! One transparent pixel goes ahead of the show, and takes two tests:
//!
//! 1. It is mapped on the overlay layer with no keyboard, and must be shown. Under a session lock
//!    it is not. Asking for the keyboard there would take it from the lock, up to sway 1.12.
//! 2. It moves down to the top layer, asks for the keyboard, and must get it. Older locks are
//!    overlays themselves, so they stay above it and keep the keyboard.
//!
//! It then holds the keyboard for the saver. Whatever takes that away is treated as a lock.

use super::compositor::{Compositor, SurfaceEvent, SurfaceId, failure};
use super::layer_surface::LayerSurface;
use crate::problem::Result;
use std::os::fd::AsFd;
use std::time::Duration;
use wayland_client::protocol::{wl_buffer::WlBuffer, wl_shm::Format};
use wayland_protocols_wlr::layer_shell::v1::client::{
    zwlr_layer_shell_v1::Layer,
    zwlr_layer_surface_v1::{Anchor, KeyboardInteractivity},
};

const BYTES_A_PIXEL: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    AwaitsSize,
    AwaitsShowing,
    AwaitsKeyboard,
    HasKeyboard,
    /// It was shown, and there is no keyboard to ask for.
    PassedWithoutKeyboard,
}

pub struct LockProbe {
    surface: LayerSurface,
    pixel: WlBuffer,
    progress: Progress,
    /// When it began its present test.
    since: Duration,
}

fn transparent_pixel(compositor: &Compositor) -> std::io::Result<WlBuffer> {
    let memory = rustix::fs::memfd_create("lifescreen", rustix::fs::MemfdFlags::CLOEXEC)?;
    rustix::fs::ftruncate(&memory, BYTES_A_PIXEL as u64)?;
    let handle = &compositor.handle;
    let pool = compositor.shared_memory.create_pool(memory.as_fd(), BYTES_A_PIXEL, handle, ());
    let pixel = pool.create_buffer(0, 1, 1, BYTES_A_PIXEL, Format::Argb8888, handle, ());
    pool.destroy();
    Ok(pixel)
}

impl LockProbe {
    pub fn new(compositor: &mut Compositor, now: Duration) -> Result<Self> {
        let pixel = transparent_pixel(compositor).map_err(failure)?;
        let surface = LayerSurface::new(compositor, None, Layer::Overlay);
        surface.role.set_anchor(Anchor::Top | Anchor::Left);
        surface.role.set_size(1, 1);
        surface.surface.commit();
        Ok(Self { surface, pixel, progress: Progress::AwaitsSize, since: now })
    }

    pub fn id(&self) -> SurfaceId {
        self.surface.id
    }

    /// Since when it has waited for the compositor. None once it has passed both tests.
    pub fn waits_since(&self) -> Option<Duration> {
        match self.progress {
            Progress::HasKeyboard | Progress::PassedWithoutKeyboard => None,
            _ => Some(self.since),
        }
    }

    pub fn has_keyboard(&self) -> bool {
        self.progress == Progress::HasKeyboard
    }

    pub fn handle(&mut self, event: SurfaceEvent, seat_has_keyboard: bool, now: Duration) {
        let LayerSurface { surface, role, .. } = &self.surface;
        match (self.progress, event) {
            (Progress::AwaitsSize, SurfaceEvent::Configured(_)) => {
                surface.attach(Some(&self.pixel), 0, 0);
                surface.damage(0, 0, 1, 1);
                self.surface.ask_if_shown();
                self.progress = Progress::AwaitsShowing;
            }
            (Progress::AwaitsShowing, SurfaceEvent::Shown) => {
                role.set_layer(Layer::Top);
                role.set_keyboard_interactivity(KeyboardInteractivity::Exclusive);
                self.progress = if seat_has_keyboard {
                    Progress::AwaitsKeyboard
                } else {
                    Progress::PassedWithoutKeyboard
                };
            }
            _ => return,
        }
        surface.commit();
        self.since = now;
    }

    pub fn keyboard_entered(&mut self) {
        self.progress = Progress::HasKeyboard;
    }
}

impl Drop for LockProbe {
    fn drop(&mut self) {
        self.pixel.destroy();
    }
}
