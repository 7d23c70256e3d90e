//! The monitors to cover, which may come, go and change while the saver runs.

use crate::paint::Rect;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Monitor {
    /// None on X11, where a monitor may be only a part of what winit lists.
    pub handle: Option<MonitorHandle>,
    /// None on Wayland, where the compositor itself moves and resizes a fullscreen window.
    pub area: Option<Rect>,
    /// Mirrors have several between them.
    pub names: Vec<String>,
}

/// As winit lists them.
pub fn listed(event_loop: &ActiveEventLoop) -> Vec<Monitor> {
    let mut monitors: Vec<Monitor> = Vec::new();
    for handle in event_loop.available_monitors() {
        let area = if cfg!(x11_or_wayland) { None } else { Some(area_of(&handle)) };
        // Mirrored monitors show the same window.
        let name = handle.name();
        match monitors.iter_mut().find(|monitor| area.is_some() && monitor.area == area) {
            Some(mirror) => mirror.names.extend(name),
            None => monitors.push(Monitor {
                handle: Some(handle),
                area,
                names: name.into_iter().collect(),
            }),
        }
    }
    monitors
}

pub fn all_names(monitors: &[Monitor]) -> Vec<String> {
    monitors.iter().flat_map(|monitor| monitor.names.clone()).collect()
}

fn area_of(handle: &MonitorHandle) -> Rect {
    let corner = handle.position();
    let size = handle.size();
    Rect::new(corner.x, corner.y, size.width as i32, size.height as i32)
}
