//! The monitors as the user has laid them out. winit lists the graphics card's outputs instead,
//! and so misses a split made with `xrandr --setmonitor`.

use super::{Server, rect};
use crate::paint::Rect;
use x11rb::protocol::randr::{ConnectionExt as _, MonitorInfo};
use x11rb::protocol::xproto::ConnectionExt as _;

impl Server {
    fn listed_monitors(&self) -> Vec<MonitorInfo> {
        let request = self.connection.randr_get_monitors(self.root(), true);
        let reply = request.ok().and_then(|request| request.reply().ok());
        reply.map(|reply| reply.monitors).unwrap_or_default()
    }

    pub(super) fn has_monitors_set_by_hand(&self) -> bool {
        self.listed_monitors().iter().any(|monitor| !monitor.automatic)
    }

    /// In the server's order, which window managers number them by. Never empty.
    pub(super) fn monitors(&self) -> Vec<Rect> {
        let mut areas: Vec<Rect> = self.listed_monitors().iter().map(area_of).collect();
        if areas.is_empty() {
            let screen = self.screen();
            areas.push(rect(0, 0, screen.width_in_pixels, screen.height_in_pixels));
        }
        areas
    }

    /// The areas that each get a show, with the names of the monitors that show some of each.
    pub fn named_areas(&self) -> Vec<(Rect, Vec<String>)> {
        let name_of = |monitor: &MonitorInfo| {
            let reply = self.connection.get_atom_name(monitor.name).ok()?.reply().ok()?;
            Some((area_of(monitor), String::from_utf8_lossy(&reply.name).into_owned()))
        };
        let names: Vec<(Rect, String)> =
            self.listed_monitors().iter().filter_map(name_of).collect();
        let names_within = |area: Rect| {
            names
                .iter()
                .filter(|(own, _)| own.intersection(area) == *own)
                .map(|(_, name)| name.clone())
                .collect()
        };
        without_overlaps(&self.monitors())
            .into_iter()
            .map(|area| (area, names_within(area)))
            .collect()
    }
}

fn area_of(monitor: &MonitorInfo) -> Rect {
    rect(monitor.x, monitor.y, monitor.width, monitor.height)
}

fn is_within(inner: Rect, outer: Rect) -> bool {
    inner != outer && inner.intersection(outer) == inner
}

/// Drops a mirror, and a monitor that is listed beside the parts that it was split into.
fn without_overlaps(monitors: &[Rect]) -> Vec<Rect> {
    let mut distinct: Vec<Rect> = Vec::new();
    for monitor in monitors {
        if !distinct.contains(monitor) {
            distinct.push(*monitor);
        }
    }
    let is_split = |whole: Rect| {
        let parts = distinct.iter().filter(|part| is_within(**part, whole));
        parts.map(|part| part.area()).sum::<u64>() == whole.area()
    };
    let unsplit: Vec<Rect> = distinct.iter().copied().filter(|area| !is_split(*area)).collect();
    let is_mirror = |area: Rect| unsplit.iter().any(|other| is_within(area, *other));
    unsplit.iter().copied().filter(|area| !is_mirror(*area)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const WHOLE: Rect = Rect::new(0, 0, 200, 100);
    const LEFT: Rect = Rect::new(0, 0, 100, 100);
    const RIGHT: Rect = Rect::new(100, 0, 100, 100);

    #[test]
    fn each_part_of_a_split_monitor_gets_a_show_and_mirrors_share_one() {
        assert_eq!(without_overlaps(&[LEFT, RIGHT]), [LEFT, RIGHT]);
        assert_eq!(without_overlaps(&[LEFT, RIGHT, WHOLE]), [LEFT, RIGHT]);
        assert_eq!(without_overlaps(&[WHOLE, WHOLE]), [WHOLE]);
        assert_eq!(without_overlaps(&[LEFT, WHOLE]), [WHOLE]);
    }
}
