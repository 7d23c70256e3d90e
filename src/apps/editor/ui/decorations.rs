//! What is drawn over the board's cells: frames, hints, and the commands for a selection.

use super::App;
use crate::apps::editor::model::{COMPLAINT_TIME, Model, Tool, Turn};
use crate::apps::gui::style;
use crate::base::text::with_commas;
use crate::world::grid::Bounds;
use egui::{
    Align2, Area, Color32, CursorIcon, Frame, Painter, Pos2, Rect, Response, Stroke, StrokeKind,
    Ui, pos2, vec2,
};

const TURNS: [(Turn, &str, &str); 4] = [
    (Turn::Clockwise, "Turn", "Turn it clockwise (>)"),
    (Turn::Back, "Turn back", "Turn it the other way (<)"),
    (Turn::FlipX, "Flip X", "Swap left and right (X)"),
    (Turn::FlipY, "Flip Y", "Swap top and bottom (Y)"),
];

impl App {
    /// In the window's points, and no farther out than the painter can draw.
    fn place_of(&self, bounds: Bounds, painter: &Painter) -> Rect {
        let rect = self.document().rect_of(bounds);
        let [left, top] = self.canvas_corner;
        let point = |x: i32, y: i32| -> Pos2 {
            let point = pos2((x + left) as f32, (y + top) as f32) / painter.pixels_per_point();
            painter.clip_rect().expand(8.0).clamp(point)
        };
        Rect::from_min_max(point(rect.left, rect.top), point(rect.right, rect.bottom))
    }

    pub(super) fn decorate(&mut self, ui: &Ui, response: &Response) {
        let painter = ui.painter_at(response.rect);
        let outline = |bounds: Bounds, width: f32, colour: Color32| {
            painter.rect_stroke(
                self.place_of(bounds, &painter),
                2.0,
                Stroke::new(width, colour),
                StrokeKind::Outside,
            );
        };
        let is_pattern = self.shows_pattern();
        match (&self.model.piece, self.model.selection()) {
            (Some(piece), _) if is_pattern => outline(piece.bounds(), 1.0, style::AMBER),
            (None, Some(selection)) if is_pattern => outline(selection, 1.5, style::LIGHT),
            _ => {}
        }
        let draws = !is_pattern || (self.model.piece.is_none() && self.model.tool == Tool::Draw);
        match self.pointed_cell {
            Some(cell)
                if draws && (self.document().camera().zoom() >= 4.0 || response.has_focus()) =>
            {
                outline(Bounds::new(cell, 1, 1), 1.0, style::QUIET);
            }
            Some(cell) if !draws && response.hovered() => {
                let is_inside =
                    self.model.selection().is_some_and(|selection| selection.contains(cell));
                ui.ctx().set_cursor_icon(if is_inside {
                    CursorIcon::Move
                } else {
                    CursorIcon::Crosshair
                });
            }
            _ => {}
        }
        if let Some(hint) = self.hint(response) {
            let place = response.rect.center_bottom() - vec2(0.0, 20.0);
            let words = painter.layout_no_wrap(hint.to_owned(), style::strong(12.5), style::QUIET);
            let rect = Align2::CENTER_CENTER.anchor_size(place, words.size());
            painter.rect_filled(rect.expand2(vec2(10.0, 5.0)), 12.0, style::PANEL);
            painter.galley(rect.min, words, style::QUIET);
        }
        if is_pattern {
            self.draw_complaints(&painter);
            self.command_bar(ui.ctx(), response.rect);
        }
    }

    fn hint(&self, response: &Response) -> Option<&'static str> {
        let is_pattern = self.shows_pattern();
        if is_pattern && self.model.is_placing() {
            Some("A click or Enter puts it down, and Esc drops it")
        } else if response.has_focus() {
            Some("The arrow keys move the mark, and Enter draws in its cell")
        } else if is_pattern && self.model.life().population() == 0 {
            Some("Draw some cells, place a part, or pick a pattern")
        } else {
            None
        }
    }

    fn draw_complaints(&self, painter: &Painter) {
        for &(cell, since) in &self.model.complaints {
            let age = self.now.saturating_sub(since).div_duration_f32(COMPLAINT_TIME).min(1.0);
            let opacity = 1.0 - age.powi(3);
            let place = self.place_of(Bounds::new(cell, 1, 1), painter).center_top()
                - vec2(0.0, 14.0 + 10.0 * age);
            painter.rect_filled(
                Rect::from_center_size(place, vec2(44.0, 22.0)),
                11.0,
                style::TEXT.gamma_multiply(opacity),
            );
            painter.text(
                place,
                Align2::CENTER_CENTER,
                "Hey!",
                style::strong(12.5),
                style::SUNKEN.gamma_multiply(opacity),
            );
        }
    }

    /// It is there only while there is something for it to act on.
    fn command_bar(&mut self, context: &egui::Context, board: Rect) {
        let is_placing = self.model.is_placing();
        let Some(bounds) =
            self.model.piece.as_ref().map(|piece| piece.bounds()).or(self.model.selection())
        else {
            return;
        };
        let area = Area::new("commands".into())
            .pivot(Align2::CENTER_TOP)
            .fixed_pos(board.center_top() + vec2(0.0, 8.0));
        let frame = Frame::new()
            .fill(style::PANEL)
            .stroke(Stroke::new(1.0, style::RAISED))
            .corner_radius(8)
            .inner_margin(5);
        area.fade_in(false).show(context, |ui| {
            frame.show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 3.0;
                    ui.spacing_mut().button_padding.x = 7.0;
                    let [width, height] =
                        [bounds.width(), bounds.height()].map(|side| with_commas(side as u64));
                    style::remark(ui, &format!(" {width}×{height} "));
                    for (turn, label, tip) in TURNS {
                        if style::button(ui, label, tip, true) {
                            self.command(|model| model.turn(turn));
                        }
                    }
                    ui.add_space(6.0);
                    if is_placing { self.piece_commands(ui) } else { self.selection_commands(ui) }
                });
            });
        });
    }

    fn piece_commands(&mut self, ui: &mut Ui) {
        if style::button(ui, "Next phase", "Step it by itself (.), or back (,)", true) {
            self.model.step();
        }
        if style::button(ui, "Drop", "Place nothing (Esc)", true) {
            self.model.escape();
        }
    }

    fn selection_commands(&mut self, ui: &mut Ui) {
        if style::button(ui, "Cut", "Copy it as RLE, and delete it (Ctrl+X)", true) {
            self.cut(ui.ctx());
        }
        if style::button(ui, "Delete", "Empty the selection (Delete)", true) {
            self.command(Model::delete_selection);
        }
    }
}
