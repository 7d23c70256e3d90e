//! The bar for files at the top, and the bar for running at the bottom.

use super::App;
use super::dialogs::Dialog;
use super::files::Purpose;
use super::requests::PendingAction;
use crate::apps::editor::export::PictureFormat;
use crate::apps::editor::model::{Action, EditHistory, Model, Speed, Summary};
use crate::apps::gui::style::{self, button, primary};
use crate::base::problem::printable;
use crate::base::text::with_commas;
use egui::{Align, Align2, Event, Label, Layout, ProgressBar, RichText, Ui, vec2};

const EXPORTS: [(PictureFormat, &str, &str); 3] = [
    (PictureFormat::Gif, "Looping GIF", "One period, or ten seconds if there is none (Ctrl+E)"),
    (PictureFormat::Png, "Save a picture", "This generation, as a PNG (Ctrl+Shift+E)"),
    (PictureFormat::Mp4, "Save a clip", "Twenty seconds of it, as an MP4. That needs ffmpeg"),
];

impl App {
    pub(super) fn file_bar(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            self.file_buttons(ui);
            ui.add_space(10.0);
            let Summary { can_undo, can_redo, is_edited, .. } = self.document().summary();
            if button(ui, "Undo", "Undo the last edit (Ctrl+Z)", can_undo) {
                self.act(Action::Undo);
            }
            if button(ui, "Redo", "Redo what was undone (Ctrl+Shift+Z)", can_redo) {
                self.act(Action::Redo);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if self.shows_pattern() {
                    self.saver_buttons(ui);
                }
                let colour = if is_edited { style::LIGHT } else { style::TEXT };
                let name =
                    Label::new(RichText::new(self.name()).font(style::strong(15.0)).color(colour))
                        .truncate();
                ui.centered_and_justified(|ui| ui.add(name));
            });
        });
    }

    fn file_buttons(&mut self, ui: &mut Ui) {
        if button(ui, "New", "Start afresh, on an endless board in Conway's rule (Ctrl+N)", true) {
            self.do_unless_unsaved(PendingAction::New);
        }
        let tip = "Open a pattern or a habitat (Ctrl+O). You can also drop one here";
        if button(ui, "Open", tip, true) {
            self.choose_file(Purpose::Open);
        }
        if button(ui, "Save", "Save to the opened file (Ctrl+S)", true) {
            self.save(None);
        }
        if button(ui, "Save as", "Save to a new file (Ctrl+Shift+S)", true) {
            self.save_under_new_name();
        }
        let can_export = self.shows_pattern() && self.model.life().population() > 0;
        let menu = ui.add_enabled_ui(can_export, |ui| {
            ui.menu_button("Export", |ui| {
                for (format, label, tip) in EXPORTS {
                    if button(ui, label, tip, true) {
                        self.choose_file(Purpose::Export(format));
                    }
                }
            })
        });
        style::explained(menu.inner.response, "Make a picture of the selection or the board");
    }

    fn saver_buttons(&mut self, ui: &mut Ui) {
        let has_cells = self.model.life().population() > 0;
        let can_add = has_cells || self.model.moment_to_offer().is_some();
        let tip = "Save the board in your library, under a name (Ctrl+L)";
        if primary(ui, "Add to the saver", tip, can_add) {
            self.name_for_library();
        }
        if button(ui, "Preview", "Show it as the saver would, until a key (Ctrl+P)", has_cells) {
            self.preview_in_saver();
        }
        if button(ui, "Settings", "Choose how the saver plays, in a window of its own", true) {
            self.check(crate::apps::gui::own_commands::start(&["settings"]));
        }
    }

    /// The status line credits a pattern as it is opened, and must not credit other cells.
    pub(super) fn drop_lost_credit(&mut self, ui: &Ui) {
        let may_edit =
            |event: &Event| !matches!(event, Event::PointerMoved(_) | Event::MouseMoved(_));
        if !self.status.is_empty()
            && ui.input(|input| input.events.iter().any(may_edit))
            && self.model.lost_credit().is_some_and(|credit| credit == self.status)
        {
            self.status.clear();
            ui.ctx().request_repaint();
        }
    }

    /// The status line is too short for a path. This stays until the next key or click.
    pub(super) fn status_details(&self, context: &egui::Context) {
        let Some((_, details)) = self.status.split_once('\n') else { return };
        let area = egui::Area::new("status".into())
            .anchor(Align2::CENTER_BOTTOM, [-34.0, -136.0])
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
            let Summary { is_running, speed, .. } = self.document().summary();
            if primary(ui, if is_running { "Stop" } else { "Start" }, "Start or stop (Space)", true)
            {
                self.act(Action::ToggleRunning);
            }
            if button(ui, "Step", "One generation on (.)", true) {
                self.act(Action::Step);
            }
            if self.shows_pattern() {
                self.time_buttons(ui);
            }
            ui.add_space(10.0);
            self.speed_choice(ui, speed);
            ui.add_space(14.0);
            self.counts(ui);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let status = printable(self.status.lines().next().unwrap_or_default());
                ui.add(Label::new(RichText::new(status).color(style::QUIET)).truncate());
            });
        });
    }

    fn time_buttons(&mut self, ui: &mut Ui) {
        let can_go_back = self.model.first_generation() < self.model.life().generation();
        if button(ui, "Back", "One generation back (,)", can_go_back) {
            self.command(Model::step_back);
        }
        let tip = "Back to where a run began, and again for the one before (R)";
        if button(ui, "Rewind", tip, self.model.edits.can_rewind()) {
            self.model.stop_and(EditHistory::rewind);
        }
        if button(ui, "Go to", "Go to any generation, even the billionth (G)", true) {
            self.dialog = Some(Dialog::GoTo(String::new()));
        }
    }

    fn speed_choice(&mut self, ui: &mut Ui, present: Speed) {
        let speeds = [
            (Speed::Slow, "Slow", "3 generations a second"),
            (Speed::Fast, "Fast", "20 generations a second"),
            (Speed::Hyper, "Hyper", "Up to 1,000 generations a second"),
        ];
        if let Some(speed) = style::choices_within(ui, 160.0, Some(present), &speeds) {
            self.act(Action::SetSpeed(speed));
        }
    }

    fn counts(&self, ui: &mut Ui) {
        let Summary { generation, population, jump, .. } = self.document().summary();
        if let Some(jump) = jump {
            let text = format!("{} of {}", with_commas(jump.reached), with_commas(jump.to));
            ui.add(ProgressBar::new(jump.share).desired_width(300.0).corner_radius(6).text(text));
            return;
        }
        for (name, count) in [("Generation", generation), ("Population", population)] {
            style::remark(ui, name);
            // A least width keeps the row still while the digits change.
            ui.allocate_ui_with_layout(
                vec2(64.0, 26.0),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.set_min_width(64.0);
                    ui.label(RichText::new(with_commas(count)).font(style::strong(14.0)));
                },
            );
        }
    }
}
