//! Input on the board, and what is drawn over its cells.

use super::{App, style};
use crate::editor::model::{COMPLAINT_TIME, Zoom};
use crate::grid::Cell;
use crate::paint::Size;
use egui::{
    Align2, CursorIcon, Event, EventFilter, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2,
    Rect, Response, Sense, Stroke, StrokeKind, Ui, vec2,
};

/// Points that an arrow key pans by.
const PAN: f64 = 48.0;
/// Points of scrolling on a touchpad that count as one notch of a wheel.
const NOTCH: f32 = 40.0;

impl App {
    pub(super) fn board(&mut self, ui: &mut Ui) {
        let area = ui.max_rect();
        let scale = ui.pixels_per_point();
        let response = ui.allocate_rect(area, Sense::click_and_drag());
        self.canvas_corner =
            [area.left(), area.top()].map(|points| (points * scale).floor() as i32);
        self.model.set_screen(Size::new(
            (area.width() * scale).ceil() as u32 + 1,
            (area.height() * scale).ceil() as u32 + 1,
        ));
        if self.dialog.is_none() {
            self.follow_pointer(ui, &response);
            self.follow_keys(ui, &response);
        }
        self.decorate(ui, &response);
    }

    fn pixel_at(&self, place: Pos2, scale: f32) -> [f64; 2] {
        [
            f64::from(place.x * scale) - f64::from(self.canvas_corner[0]),
            f64::from(place.y * scale) - f64::from(self.canvas_corner[1]),
        ]
    }

    /// Event by event, since a quick click or stroke may be over within one frame.
    fn follow_pointer(&mut self, ui: &Ui, response: &Response) {
        let scale = ui.pixels_per_point();
        let is_on_board = |place: Pos2| {
            response.rect.contains(place)
                && ui.ctx().layer_id_at(place).is_none_or(|layer| layer == ui.layer_id())
        };
        let was_menu_open = egui::Popup::is_any_open(ui.ctx());
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: true,
                    modifiers,
                } if is_on_board(pos) && !modifiers.shift && !was_menu_open => {
                    self.model
                        .press(self.model.camera.cell_at(self.pixel_at(pos, scale)), self.now);
                    if let Some(id) = ui.memory(|memory| memory.focused()) {
                        ui.memory_mut(|memory| memory.surrender_focus(id));
                    }
                }
                Event::PointerButton { button: PointerButton::Primary, pressed: false, .. } => {
                    self.model.release()
                }
                Event::PointerMoved(pos) => self.model.drag(
                    self.model.camera.cell_at(self.pixel_at(response.rect.clamp(pos), scale)),
                    self.now,
                ),
                Event::MouseWheel { unit, delta, .. } => self.wheel(
                    ui,
                    response,
                    if unit == MouseWheelUnit::Point { delta.y / NOTCH } else { delta.y },
                ),
                Event::Zoom(factor) => self.wheel(ui, response, factor.ln() * 4.0),
                _ => {}
            }
        }
        if response.dragged()
            && (!response.dragged_by(PointerButton::Primary)
                || ui.input(|input| input.modifiers.shift))
        {
            self.model.release();
            self.model.pan(
                [response.drag_delta().x, response.drag_delta().y]
                    .map(|points| f64::from(points * scale)),
            );
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
    }

    fn wheel(&mut self, ui: &Ui, response: &Response, notches: f32) {
        let Some(pointer) = response.hover_pos() else { return };
        let turned = ui.data(|data| data.get_temp::<f32>(response.id)).unwrap_or(0.0) + notches;
        ui.data_mut(|data| data.insert_temp(response.id, turned.fract()));
        let direction = if turned > 0.0 { Zoom::In } else { Zoom::Out };
        for _ in 0..turned.abs() as u32 {
            self.model.zoom_at(self.pixel_at(pointer, ui.pixels_per_point()), direction);
        }
    }

    /// Space and the arrows belong to a control while the keyboard is on one.
    fn follow_keys(&mut self, ui: &Ui, response: &Response) {
        if ui.memory(|memory| memory.focused()).is_some_and(|id| id != response.id) {
            return;
        }
        let presses =
            |key: Key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        for _ in 0..presses(Key::Space) {
            self.model.toggle_running(self.now);
        }
        let stride = if response.has_focus() {
            self.model.camera.zoom().max(1.0)
        } else {
            PAN * f64::from(ui.pixels_per_point())
        };
        let moves = [(Key::ArrowLeft, Key::ArrowRight), (Key::ArrowUp, Key::ArrowDown)]
            .map(|(back, on)| presses(back) as f64 - presses(on) as f64);
        self.model.pan(moves.map(|presses| presses * stride));
        if response.has_focus() {
            let arrows = EventFilter {
                horizontal_arrows: true,
                vertical_arrows: true,
                ..EventFilter::default()
            };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
            for _ in 0..presses(Key::Enter) {
                self.model.press(self.model.middle_cell(), self.now);
                self.model.release();
            }
        }
    }

    fn decorate(&self, ui: &Ui, response: &Response) {
        let painter = ui.painter_at(response.rect);
        let camera = &self.model.camera;
        let scale = ui.pixels_per_point();
        let rect_of = |cell: Cell| {
            let [x, y] = [0, 1].map(|axis| {
                (camera.pixel_of(cell)[axis] + f64::from(self.canvas_corner[axis])) as f32 / scale
            });
            Rect::from_min_size(Pos2::new(x, y), egui::Vec2::splat(camera.zoom() as f32 / scale))
        };
        let hint = |text: &str| {
            painter.text(
                response.rect.center_bottom() - vec2(0.0, 22.0),
                Align2::CENTER_CENTER,
                text,
                style::strong(13.0),
                style::QUIET,
            )
        };
        let pointed = if response.has_focus() {
            hint("The arrow keys move the mark, and Enter flips its cell");
            Some(camera.screen().middle())
        } else {
            if self.model.life().population() == 0 {
                hint("Draw some cells, or pick a pattern from the library");
            }
            response.hover_pos().map(|place| self.pixel_at(place, scale))
        };
        if let Some(pixel) = pointed
            && (camera.zoom() >= 4.0 || response.has_focus())
        {
            painter.rect_stroke(
                rect_of(camera.cell_at(pixel)),
                3.0,
                Stroke::new(1.0, style::QUIET),
                StrokeKind::Outside,
            );
        }
        for &(cell, since) in &self.model.complaints {
            let age = self.now.saturating_sub(since).div_duration_f32(COMPLAINT_TIME).min(1.0);
            let opacity = 1.0 - age.powi(3);
            let place = rect_of(cell).center_top() - vec2(0.0, 14.0 + 10.0 * age);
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
}
