//! The row of the commonest parts.

use crate::apps::gui::style;
use crate::files::library::{Entry, parts};
use crate::world::pattern::Pattern;
use egui::vec2;
use egui::{Button, Rect, Ui, Vec2};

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
                let tip = format!(
                    "{}. {}",
                    entry.name,
                    entry.pattern.note.as_deref().unwrap_or_default()
                );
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

/// Just as it would be placed.
fn draw_cells(ui: &Ui, pattern: &Pattern, rect: Rect) {
    let bounds = pattern.bounds();
    let scale = ui.pixels_per_point();
    let side =
        (rect.width() * scale * 0.86 / bounds.long_side().max(6) as f32).floor().max(1.0) / scale;
    let corner = rect.center() - vec2(bounds.width() as f32, bounds.height() as f32) * side / 2.0;
    for cell in pattern.cells() {
        let place =
            corner + vec2((cell.x - bounds.left) as f32, (cell.y - bounds.top) as f32) * side;
        let gap = if side * scale >= 4.0 { 1.0 / scale } else { 0.0 };
        ui.painter().rect_filled(
            Rect::from_min_size(place, Vec2::splat(side - gap)),
            0.0,
            style::LIGHT,
        );
    }
}
