//! The look of the windows, and the few widgets that all their panels use.

use crate::paint::Weight;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Button, Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Frame,
    Margin, Pos2, Response, RichText, Stroke, TextStyle, Ui, vec2,
};

pub const PANEL: Color32 = Color32::from_rgb(0x11, 0x16, 0x22);
pub const SUNKEN: Color32 = Color32::from_rgb(0x0a, 0x0e, 0x17);
pub const RAISED: Color32 = Color32::from_rgb(0x1d, 0x25, 0x37);
pub const TEXT: Color32 = Color32::from_rgb(0xdd, 0xe5, 0xf5);
pub const QUIET: Color32 = Color32::from_rgb(0x8b, 0x98, 0xb3);
pub const ACCENT: Color32 = Color32::from_rgb(0x2f, 0x62, 0xe6);
pub const LIGHT: Color32 = Color32::from_rgb(0x9f, 0xd8, 0xff);
/// Of a piece that floats, and of its frame.
pub const AMBER: Color32 = Color32::from_rgb(0xff, 0xa6, 0x2b);
pub const DANGER: Color32 = Color32::from_rgb(0xff, 0x9d, 0x8a);

pub fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("Medium".into()))
}

/// The saver's typeface, and behind it one that has the signs on buttons.
fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    for (name, file, scale) in [
        ("regular", Weight::Regular.font_file(), 1.0),
        ("medium", Weight::Medium.font_file(), 1.0),
        ("icons", epaint_default_fonts::EMOJI_ICON, 0.9),
    ] {
        let font = FontData::from_static(file).tweak(FontTweak { scale, ..FontTweak::default() });
        fonts.font_data.insert(name.to_owned(), font.into());
    }
    for (family, first) in [
        (FontFamily::Proportional, "regular"),
        (FontFamily::Monospace, "regular"),
        (strong(1.0).family, "medium"),
    ] {
        fonts.families.insert(family, [first, "icons"].map(str::to_owned).into());
    }
    fonts
}

pub fn apply(context: &egui::Context) {
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        let regular = FontId::proportional;
        style
            .text_styles
            .extend([(TextStyle::Body, regular(13.0)), (TextStyle::Button, regular(13.0))]);
        style
            .text_styles
            .extend([(TextStyle::Small, regular(11.0)), (TextStyle::Heading, strong(17.0))]);
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(10.0, 5.0);
        style.spacing.interact_size.y = 26.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = SUNKEN;
        visuals.selection.bg_fill = ACCENT;
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        visuals.window_stroke = Stroke::new(1.0, RAISED);
        visuals.window_corner_radius = CornerRadius::same(10);
        visuals.slider_trailing_fill = true;
        // A blinking cursor would draw frames while the window is at rest.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        let hovered = Color32::from_rgb(0x2a, 0x35, 0x4e);
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, RAISED);
        widgets.noninteractive.fg_stroke = Stroke::new(1.0, TEXT);
        for (widget, fill, outline) in [
            (&mut widgets.inactive, RAISED, Stroke::NONE),
            (&mut widgets.hovered, hovered, Stroke::NONE),
            (&mut widgets.open, hovered, Stroke::NONE),
            (&mut widgets.active, hovered, Stroke::new(1.0, LIGHT)),
        ] {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.bg_stroke = outline;
            widget.fg_stroke = Stroke::new(1.2, TEXT);
            widget.corner_radius = CornerRadius::same(6);
            widget.expansion = 0.0;
        }
    });
}

pub fn panel(horizontal: i8, vertical: i8) -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(horizontal, vertical))
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(5.0);
    ui.label(
        RichText::new(title.to_uppercase())
            .font(strong(10.5))
            .color(QUIET)
            .extra_letter_spacing(1.0),
    );
}

/// Words that explain, at the usual size.
pub fn remark(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).color(QUIET));
}

pub fn quiet(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().color(QUIET));
}

/// Paints a line of text from `corner` on, cut short at `width`.
pub fn paint_line(ui: &Ui, corner: Pos2, width: f32, text: String, font: FontId, colour: Color32) {
    let mut line = LayoutJob::simple_singleline(text, font, colour);
    line.wrap = TextWrapping::truncate_at_width(width);
    ui.painter().galley(corner, ui.painter().layout_job(line), colour);
}

/// Whether the keyboard is on a field of text.
pub fn is_typing(context: &egui::Context) -> bool {
    let focused = context.memory(|memory| memory.focused());
    focused.is_some_and(|id| egui::TextEdit::load_state(context, id).is_some())
}

/// Says what a control does, under the pointer and also when the keyboard is on it.
pub fn explained(response: Response, tip: &str) -> Response {
    let tip = if cfg!(target_os = "macos") { tip.replace("Ctrl", "Cmd") } else { tip.to_owned() };
    if response.has_focus() && !response.hovered() && !is_typing(&response.ctx) {
        response.show_tooltip_text(&tip);
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    response.on_hover_text(&tip).on_disabled_hover_text(&tip)
}

pub fn button(ui: &mut Ui, label: &str, tip: &str, is_enabled: bool) -> bool {
    explained(ui.add_enabled(is_enabled, Button::new(label)), tip).clicked()
}

/// Says whether it was switched.
pub fn checkbox(ui: &mut Ui, is_on: &mut bool, label: &str, tip: &str) -> bool {
    explained(ui.checkbox(is_on, label), tip).changed()
}

pub fn primary(ui: &mut Ui, label: &str, tip: &str, is_enabled: bool) -> bool {
    let button = Button::new(RichText::new(label).color(Color32::WHITE))
        .fill(ACCENT)
        .min_size(vec2(66.0, 0.0));
    explained(ui.add_enabled(is_enabled, button), tip).clicked()
}

/// A row of buttons as wide as the room, each a value, a label and a tip. Returns the one pressed.
pub fn choices<T: Copy + PartialEq>(
    ui: &mut Ui,
    chosen: Option<T>,
    choices: &[(T, &str, &str)],
) -> Option<T> {
    choices_within(ui, ui.available_width(), chosen, choices)
}

pub fn choices_within<T: Copy + PartialEq>(
    ui: &mut Ui,
    width: f32,
    chosen: Option<T>,
    choices: &[(T, &str, &str)],
) -> Option<T> {
    const GAP: f32 = 2.0;
    let each = vec2((width + GAP) / choices.len() as f32 - GAP, ui.spacing().interact_size.y);
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        ui.spacing_mut().button_padding.x = 2.0;
        let mut pressed = None;
        for &(value, label, tip) in choices {
            let button = Button::new(label).selected(chosen == Some(value));
            if explained(ui.add_sized(each, button), tip).clicked() {
                pressed = Some(value);
            }
        }
        pressed
    });
    row.inner
}

/// A list that drops down, in which `chosen` may be past the end. Returns the index that was picked.
pub fn menu(ui: &mut Ui, tip: &str, chosen: usize, labels: &[&str]) -> Option<usize> {
    let mut picked = chosen;
    let menu =
        egui::ComboBox::from_id_salt(tip).width(ui.available_width()).height(320.0).truncate();
    explained(
        menu.show_index(ui, &mut picked, labels.len(), |index| {
            labels.get(index).copied().unwrap_or("Other")
        }),
        tip,
    );
    (picked != chosen).then_some(picked)
}

/// A dialog's frame, over a window that takes no input meanwhile.
pub fn modal<T>(
    context: &egui::Context,
    contents: impl FnOnce(&mut Ui) -> T,
) -> egui::ModalResponse<T> {
    let frame = Frame::popup(&context.style()).inner_margin(20).corner_radius(10);
    egui::Modal::new("dialog".into()).frame(frame).show(context, |ui| {
        ui.set_width(380.0);
        contents(ui)
    })
}

/// A control with its label to the left, in a column of this width.
pub fn labelled<T>(ui: &mut Ui, label: &str, width: f32, control: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal(|ui| {
        let used = ui.label(label).rect.width();
        ui.add_space(width - used);
        control(ui)
    });
    row.inner
}

/// A button as wide as the room that is left.
pub fn wide_button(ui: &mut Ui, label: &str, tip: &str) -> bool {
    choices(ui, None, &[((), label, tip)]).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_typefaces_have_the_signs_on_the_buttons() {
        let context = egui::Context::default();
        apply(&context);
        _ = context.run(egui::RawInput::default(), |_| {});
        for sign in "·×–“”…−▶★☆✏🚫🗀⏶🔍".chars() {
            assert!(context.fonts_mut(|fonts| fonts.has_glyph(&strong(13.0), sign)), "{sign}");
        }
    }
}
