//! The things that a user runs. Only `gui` and `picture_files` are shared among them.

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
