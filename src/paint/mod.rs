//! From cells to pixels. Nothing here steps a world or owns the screen's pixels.

mod camera;
mod colour;
mod composition;
mod damage;
mod dissolve;
mod flash_meter;
mod frame;
mod geometry;
pub mod grid;
mod label;
mod life;
mod light;
mod motion_blur;
mod painter;
mod palette;
mod pixel_vectors;
mod shaping;
mod system_fonts;
#[cfg(test)]
pub mod tests;
mod theme;
mod typeface;

pub use camera::Camera;
pub use colour::{Colour, smoothstep};
pub use composition::{Composition, LabelSlot};
pub use damage::Damage;
pub use flash_meter::{FlashMeter, SAFE_SWINGS};
#[cfg(any(x11_or_wayland, test))]
pub use frame::Outdated;
pub use frame::{Frame, Image};
pub use geometry::{Rect, Size};
pub use label::{Corner, Label, Line, Paragraphs, scale_of};
pub use life::{Cells, Colouring, LARGEST_FAR_ZOOM, LifePainter, activity_of_flip, inner_side};
pub use light::{Afterglow, Light, Refresh};
pub use painter::{DissolveRange, Moment, Painted, Painter, Picture};
pub use palette::Palette;
pub use theme::{Footprints, Theme};
pub use typeface::Weight;
