//! A window that winit did not make, as a surface for the driver.

use crate::base::problem::{Problem, Result};
use crate::paint::{Rect, Size};
use crate::platform::driver::{Drawn, Surface};
use crate::platform::present::Cpu;
use crate::show::Show;
use std::num::NonZeroU32;
use std::time::Duration;
use winit::raw_window_handle as raw;

#[derive(Clone)]
struct ForeignWindow {
    id: NonZeroU32,
    screen: i32,
}

#[allow(unsafe_code)]
impl raw::HasDisplayHandle for ForeignWindow {
    fn display_handle(&self) -> Result<raw::DisplayHandle<'_>, raw::HandleError> {
        // SAFETY: the handle holds no pointer; without one, softbuffer opens its own connection.
        Ok(unsafe {
            raw::DisplayHandle::borrow_raw(raw::XcbDisplayHandle::new(None, self.screen).into())
        })
    }
}

#[allow(unsafe_code)]
impl raw::HasWindowHandle for ForeignWindow {
    fn window_handle(&self) -> Result<raw::WindowHandle<'_>, raw::HandleError> {
        // SAFETY: an X11 id is only a number, and a stale one draws an error from the server.
        Ok(unsafe { raw::WindowHandle::borrow_raw(raw::XcbWindowHandle::new(self.id).into()) })
    }
}

pub struct ForeignSurface {
    pub id: u32,
    /// Its corner matters only to a wallpaper.
    pub area: Rect,
    presenter: Cpu<ForeignWindow>,
}

impl ForeignSurface {
    pub fn new(id: u32, screen: usize, area: Rect, has_alpha: bool) -> Result<Self> {
        let window = NonZeroU32::new(id).ok_or_else(|| Problem::new("there is no window 0"))?;
        let mut presenter = Cpu::new(ForeignWindow { id: window, screen: screen as i32 })?;
        presenter.has_alpha = has_alpha;
        Ok(Self { id, area, presenter })
    }

    pub fn present_again(&mut self, area: Rect) -> Result<()> {
        self.presenter.present_again(area)
    }
}

impl Surface for ForeignSurface {
    fn wanted_size(&mut self) -> Option<Size> {
        Some(size_of(self.area))
    }

    fn draw(&mut self, show: &mut Show, size: Size, now: Duration) -> Result<Drawn> {
        self.presenter.play(show, size, now)
    }
}

pub fn size_of(area: Rect) -> Size {
    Size::new(area.width() as u32, area.height() as u32)
}
