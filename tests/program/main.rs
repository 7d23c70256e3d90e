//! Tests that drive the real program.

#[cfg(unix)]
mod archives;
mod bundle;
mod collection;
mod commands;
#[cfg(target_os = "linux")]
mod desktop_x11;
#[cfg(target_os = "linux")]
mod editor;
#[cfg(target_os = "linux")]
mod endings;
#[cfg(target_os = "linux")]
mod faults;
mod hashlife;
#[cfg(target_os = "linux")]
mod hostile_folders;
#[cfg(target_os = "linux")]
mod install;
#[cfg(target_os = "linux")]
mod install_ownership;
#[cfg(target_os = "linux")]
mod install_timing;
mod keeping;
#[cfg(target_os = "linux")]
mod keyboards;
mod layers;
mod marks;
mod packaging;
mod patterns;
#[cfg(target_os = "linux")]
mod presenting;
mod render;
mod restoring;
mod rules;
#[cfg(target_os = "linux")]
mod saver_wayland;
#[cfg(target_os = "linux")]
mod saver_x11;
mod search;
#[cfg(target_os = "linux")]
mod settings_window;
mod support;
mod upgrades;
#[cfg(target_os = "linux")]
mod video;
#[cfg(target_os = "linux")]
mod wallpaper;
#[cfg(target_os = "linux")]
mod wallpaper_control;
#[cfg(target_os = "linux")]
mod watch;
mod worlds;
mod writing;
