//! The row of the commonest parts.

use crate::apps::gui::style;
use crate::files::library::{Entry, parts};
use crate::world::pattern::Pattern;
use egui::{Button, Rect, Ui, Vec2, vec2};

const SHOWN: usize = 6;
const GAP: f32 = 2.0;

pub struct PartsRow {
    entries: Vec<Entry>,
}

impl Default for PartsRow {
    fn default() -> Self {
        Self { entries: parts::entries() }
    }
}

impl PartsRow {
    /// Returns the one that was picked.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Pattern> {
        let side = ((ui.available_width() + GAP) / SHOWN as f32 - GAP).floor();
        let mut picked: Option<Pattern> = None;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            for entry in &self.entries[..SHOWN] {
                let note = entry.pattern.note.as_deref().unwrap_or_default();
                let tip = format!("{}. {note}", entry.name);
                let response =
                    style::explained(ui.add_sized(Vec2::splat(side), Button::new("")), &tip);
                draw_cells(ui, &entry.pattern, response.rect);
                if response.clicked() {
                    response.surrender_focus();
                    picked = Some(entry.listed_pattern());
                }
            }
        });
        picked
    }
}

/// Just as it would be placed, on whole pixels. In a large part, cells share them.
fn draw_cells(ui: &Ui, pattern: &Pattern, rect: Rect) {
    let bounds = pattern.bounds();
    let scale = ui.pixels_per_point();
    let fitting = rect.width() * scale * 0.86 / bounds.long_side().max(6) as f32;
    let zoom = if fitting < 1.0 { fitting } else { fitting.floor() };
    let side = if zoom >= 4.0 { zoom - 1.0 } else { zoom.max(1.0) };
    let size = vec2(bounds.width() as f32, bounds.height() as f32) * zoom;
    let corner = (rect.center() * scale - size / 2.0).round();
    // A shape of one pixel would be left out.
    let mut mesh = egui::Mesh::default();
    for cell in pattern.cells() {
        let place = vec2((cell.x - bounds.left) as f32, (cell.y - bounds.top) as f32) * zoom;
        let square = Rect::from_min_size(corner + place.floor(), Vec2::splat(side));
        mesh.add_colored_rect(square / scale, style::LIGHT);
    }
    ui.painter().add(mesh);
}
