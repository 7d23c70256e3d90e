//! The bar for files at the top, and the bar for running at the bottom.

use super::App;
use super::chooser::Purpose;
use super::style::{self, button, primary};
use crate::editor::model::{EditHistory, Speed};
use crate::problem::printable;
use crate::text::with_commas;
use egui::{Align, Align2, Label, Layout, RichText, Ui};

impl App {
    pub(super) fn file_bar(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if button(ui, "Open", "Open a pattern file (Ctrl+O). You can also drop one here", true)
            {
                self.choose_file(Purpose::Open);
            }
            if button(ui, "Save", "Save to the opened file (Ctrl+S)", true) {
                self.save(None);
            }
            if button(ui, "Save as", "Save to a new file, in any format (Ctrl+Shift+S)", true) {
                self.choose_file(Purpose::Save(None));
            }
            ui.add_space(10.0);
            if button(ui, "Undo", "Undo the last edit (Ctrl+Z)", self.model.edits.can_undo()) {
                self.model.stop_and(EditHistory::undo);
            }
            if button(
                ui,
                "Redo",
                "Redo what was undone (Ctrl+Shift+Z)",
                self.model.edits.can_redo(),
            ) {
                self.model.stop_and(EditHistory::redo);
            }
            ui.add_space(10.0);
            if button(ui, "Copy", "Copy the board as RLE (Ctrl+C)", true) {
                self.copy(ui.ctx());
            }
            self.wants_clipboard |=
                button(ui, "Paste", "Paste RLE, .cells text or a web link (Ctrl+V)", true);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let has_cells = self.model.life().population() > 0;
                if primary(
                    ui,
                    "Add to the saver",
                    "Save the board in your library, under a name (Ctrl+L)",
                    has_cells || self.model.moment_to_offer().is_some(),
                ) {
                    self.name_for_library();
                }
                if button(
                    ui,
                    "Preview in the saver",
                    "Show it as the saver would, until a key (Ctrl+P)",
                    has_cells,
                ) {
                    self.preview_in_saver();
                }
                let colour = if self.model.is_edited() { style::LIGHT } else { style::TEXT };
                let name =
                    Label::new(RichText::new(self.name()).font(style::strong(15.0)).color(colour))
                        .truncate();
                ui.centered_and_justified(|ui| ui.add(name));
            });
        });
    }

    /// The status line is too short for a path. This stays until the next key or click.
    pub(super) fn status_details(&self, context: &egui::Context) {
        let Some((_, details)) = self.status.split_once('\n') else { return };
        let area = egui::Area::new("status".into())
            .anchor(Align2::CENTER_BOTTOM, [-34.0, -56.0])
            .interactable(false);
        area.show(context, |ui| {
            egui::Frame::popup(ui.style()).inner_margin(10).corner_radius(8).show(ui, |ui| {
                ui.set_max_width(460.0);
                ui.add(Label::new(details).wrap());
            });
        });
    }

    pub(super) fn run_bar(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if primary(
                ui,
                if self.model.is_running() { "Stop" } else { "Start" },
                "Start or stop (Space)",
                true,
            ) {
                self.model.toggle_running(self.now);
            }
            if button(ui, "Step", "One generation (.)", true) {
                self.model.step();
            }
            if button(
                ui,
                "Rewind",
                "Back to where a run began, and again for the one before (R)",
                self.model.edits.can_rewind(),
            ) {
                self.model.stop_and(EditHistory::rewind);
            }
            if button(ui, "Clear", "Empty the board and the rewind list", true) {
                self.model.stop_and(EditHistory::clear);
            }
            ui.add_space(10.0);
            let speeds = [
                (Speed::Slow, "Slow", "3 generations a second"),
                (Speed::Fast, "Fast", "20 generations a second"),
                (Speed::Hyper, "Hyper", "Up to 1,000 generations a second"),
            ];
            self.model.speed = style::choices(ui, 160.0, Some(self.model.speed), &speeds)
                .unwrap_or(self.model.speed);
            ui.add_space(14.0);
            for (name, count) in [
                ("Generation", self.model.life().generation()),
                ("Population", self.model.life().population()),
            ] {
                ui.label(RichText::new(name).color(style::QUIET));
                // A fixed width keeps the row still while the digits change.
                ui.allocate_ui_with_layout(
                    egui::vec2(72.0, 26.0),
                    Layout::left_to_right(Align::Center),
                    |ui| {
                        ui.set_min_width(72.0);
                        ui.label(RichText::new(with_commas(count)).font(style::strong(14.0)));
                    },
                );
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(
                    Label::new(
                        RichText::new(printable(self.status.lines().next().unwrap_or_default()))
                            .color(style::QUIET),
                    )
                    .truncate(),
                );
            });
        });
    }
}
