//! What gliders can be made to do: write a text, keep a clock, and strike a pattern so that it blooms.
//! Gliders are all that is ever added. The rest is Life.

mod bloom;
mod clock;
mod font;
mod glider;
mod rain;
#[cfg(test)]
mod tests;
mod text;

pub use bloom::{Strike, Target};
pub use clock::{ClockFace, ClockWorld, LocalTime};
pub use rain::{DotGrid, Dots};
pub use text::Text;
