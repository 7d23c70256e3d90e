//! The things that a user runs. The two windows share `gui`, and what is written as a picture
//! goes through `render`, `picture_files` and `video`.

pub mod doctor;
pub mod editor;
pub mod gui;
pub mod launcher;
pub mod picture_files;
pub mod render;
pub mod saver;
pub mod settings_window;
pub mod video;
#[cfg(unix)]
pub mod wallpaper;
