//! Presenting through softbuffer, in memory that is shared with the display server.

use super::OPAQUE;
use crate::base::problem::{Problem, Result};
use crate::paint::{Frame, Image, Rect, Size};
use crate::platform::driver::Drawn;
use crate::show::Show;
use softbuffer::{Buffer, Context, SoftBufferError, Surface};
use std::num::NonZeroU32;
use std::time::Duration;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};

pub struct Cpu<W> {
    /// Whether the window takes the top byte of a pixel as its opacity.
    pub has_alpha: bool,
    surface: Surface<W, W>,
    size: Option<Size>,

    rects: Vec<softbuffer::Rect>,
}

fn failure(error: SoftBufferError) -> Problem {
    Problem::new(format!("cannot draw with the CPU: {error}"))
}

fn side(pixels: i32) -> NonZeroU32 {
    NonZeroU32::new(pixels as u32).unwrap_or(NonZeroU32::MIN)
}

impl<W: HasDisplayHandle + HasWindowHandle + Clone> Cpu<W> {
    pub fn new(window: W) -> Result<Self> {
        let context = Context::new(window.clone()).map_err(failure)?;
        let surface = Surface::new(&context, window)
            .map_err(|error| failure(error).hint("the screen needs 24-bit colour"))?;
        Ok(Self { has_alpha: false, surface, size: None, rects: Vec::new() })
    }

    /// Waits until the X server has the last frame. Its answer would else wake the event loop.
    fn flush(&mut self) -> Result<()> {
        self.surface.buffer_mut().map(drop).map_err(failure)
    }

    /// Sends a part of the last frame of `play` once more.
    #[cfg(x11_or_wayland)]
    pub fn present_again(&mut self, area: Rect) -> Result<()> {
        let area = self.size.map_or(Rect::default(), |size| size.rect().intersection(area));
        if area.is_empty() {
            return Ok(());
        }
        send(self.surface.buffer_mut().map_err(failure)?, &[area], &mut self.rects)?;
        self.flush()
    }

    /// Says whether the size is new.
    fn resize(&mut self, size: Size) -> Result<bool> {
        let is_new = self.size.replace(size) != Some(size);
        if is_new {
            self.surface
                .resize(side(size.width as i32), side(size.height as i32))
                .map_err(failure)?;
        }
        Ok(is_new)
    }

    /// Advances the show in softbuffer's own buffer, which on X11 is always the same one.
    pub fn play(&mut self, show: &mut Show, size: Size, now: Duration) -> Result<Drawn> {
        self.resize(size)?;
        let mut buffer = self.surface.buffer_mut().map_err(failure)?;
        let update = show.advance(&mut Frame::new(size, &mut buffer), now);
        let damage = show.damage();
        if self.has_alpha {
            for span in damage.iter().flat_map(|&rect| size.spans(rect)) {
                buffer[span].iter_mut().for_each(|pixel| *pixel |= OPAQUE);
            }
        }
        let presented = if damage.is_empty() { 0 } else { send(buffer, damage, &mut self.rects)? };
        self.flush()?;
        Ok(Drawn { update, presented_pixels: Some(presented) })
    }

    /// Copies the damage from the image, and returns how many pixels it sent.
    pub fn present(&mut self, image: &Image, damage: &[Rect]) -> Result<u64> {
        let whole = [image.size.rect()];
        let is_resized = self.resize(image.size)?;
        let damage = if is_resized { &whole } else { damage };
        let mut buffer = self.surface.buffer_mut().map_err(failure)?;
        let outdated = if buffer.age() == 1 { damage } else { &whole };
        for span in outdated.iter().flat_map(|&rect| image.size.spans(rect)) {
            buffer[span.clone()].copy_from_slice(&image.pixels[span]);
        }

        send(buffer, damage, &mut self.rects)
    }
}

fn send<W: HasDisplayHandle + HasWindowHandle>(
    buffer: Buffer<'_, W, W>,
    damage: &[Rect],
    rects: &mut Vec<softbuffer::Rect>,
) -> Result<u64> {
    rects.clear();
    rects.extend(damage.iter().map(|rect| softbuffer::Rect {
        x: rect.left as u32,
        y: rect.top as u32,
        width: side(rect.width()),
        height: side(rect.height()),
    }));
    buffer.present_with_damage(rects).map_err(failure)?;
    Ok(damage.iter().map(|rect| rect.area()).sum())
}
