//! The pattern editor. `model` is all that it does, with no widget in it; `ui` is how it looks.

mod canvas;
mod export;
mod fetch;
mod model;
mod ui;
mod window;

pub use ui::Opening;
pub use window::run;
