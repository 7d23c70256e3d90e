//! The rows that the pages are made of.

use crate::apps::gui::style;
use crate::platform::timeouts::RoundedTime;
use egui::{
    Align, Color32, Frame, Layout, Response, Sense, Stroke, StrokeKind, Ui, lerp, pos2, vec2,
};
use std::time::Duration;

pub const GROUP: Color32 = Color32::from_rgb(0x17, 0x1e, 0x2e);
const ROW_HEIGHT: f32 = 28.0;
const MENU_WIDTH: f32 = 150.0;

/// Rows that belong together, on a card as wide as the room.
pub fn group<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::new().fill(GROUP).corner_radius(10).inner_margin(12);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.vertical(contents).inner
    });
    shown.inner
}

/// A label at the left, and its control at the right.
pub fn row<T>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> T) -> T {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let shown = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.label(label);
        ui.with_layout(Layout::right_to_left(Align::Center), control).inner
    });
    shown.inner
}

/// Returns the index that was picked.
pub fn menu_row(
    ui: &mut Ui,
    label: &str,
    tip: &str,
    chosen: usize,
    labels: &[&str],
) -> Option<usize> {
    row(ui, label, |ui| {
        let layout = Layout::left_to_right(Align::Center);
        ui.allocate_ui_with_layout(vec2(MENU_WIDTH, ROW_HEIGHT), layout, |ui| {
            style::menu(ui, tip, chosen, labels)
        })
        .inner
    })
}

/// A menu of numbers after None, which is the default. A number of the user's own is listed too.
pub fn number_row(
    ui: &mut Ui,
    label: &str,
    tip: &str,
    present: Option<f64>,
    numbers: &[f64],
    name: impl Fn(Option<f64>) -> String,
) -> Option<Option<f64>> {
    let mut choices: Vec<Option<f64>> =
        numbers.iter().copied().map(Some).chain([None, present]).collect();
    choices.sort_by(|a, b| a.unwrap_or(f64::MIN).total_cmp(&b.unwrap_or(f64::MIN)));
    choices.dedup();
    let names: Vec<String> = choices.iter().copied().map(name).collect();
    let labels: Vec<&str> = names.iter().map(String::as_str).collect();
    let chosen = choices.iter().position(|&choice| choice == present).unwrap_or(0);
    Some(choices[menu_row(ui, label, tip, chosen, &labels)?])
}

/// A menu of so many `seconds` after "Automatic", which is None.
pub fn time_row(
    ui: &mut Ui,
    label: &str,
    tip: &str,
    present: Option<Duration>,
    seconds: &[f64],
) -> Option<Option<Duration>> {
    let name = |seconds: Option<f64>| {
        seconds.map_or("Automatic".to_owned(), |seconds| {
            RoundedTime::of(Duration::from_secs_f64(seconds)).to_string()
        })
    };
    let chosen = number_row(ui, label, tip, present.map(|time| time.as_secs_f64()), seconds, name)?;
    Some(chosen.map(Duration::from_secs_f64))
}

/// Says whether it was switched.
pub fn switch_row(ui: &mut Ui, label: &str, tip: &str, is_on: bool) -> bool {
    row(ui, label, |ui| {
        let (rect, response) = ui.allocate_exact_size(vec2(38.0, 22.0), Sense::click());
        let share = ui.ctx().animate_bool_responsive(response.id, is_on);
        let radius = rect.height() / 2.0;
        let off = ui.visuals().widgets.hovered.bg_fill;
        ui.painter().rect_filled(rect, radius, off.lerp_to_gamma(style::ACCENT, share));
        let knob = pos2(lerp(rect.left() + radius..=rect.right() - radius, share), rect.center().y);
        ui.painter().circle_filled(knob, radius - 3.0, style::TEXT);
        outline_if_focused(ui, &response, radius);
        style::explained(response, tip).clicked()
    })
}

pub fn outline_if_focused(ui: &Ui, response: &Response, radius: f32) {
    if response.has_focus() {
        ui.painter().rect_stroke(
            response.rect,
            radius,
            Stroke::new(1.5, style::LIGHT),
            StrokeKind::Outside,
        );
    }
}
