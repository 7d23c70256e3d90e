//! The page for installing the saver, and for when it starts.

use super::status::Status;
use super::widgets::{group, row, switch_row, time_row};
use super::{Page, SettingsWindow};
use crate::apps::doctor::Report;
use crate::apps::gui::{own_commands, style};
use crate::base::problem::Problem;
use crate::base::text::capitalised;
use crate::files::settings::Idle;
use egui::{Button, Color32, Label, RichText, ScrollArea, Sense, Ui, Vec2, vec2};
use std::rc::Rc;

const IDLE_LABEL: &str = "Start when I have been idle for";
const IDLE_SECONDS: [f64; 8] = [30.0, 60.0, 120.0, 180.0, 300.0, 600.0, 900.0, 1_800.0];
/// The problems that installing again may mend.
const MENDED_BY_INSTALL: [&str; 2] = ["install", "wallpaper"];

#[derive(Default)]
pub struct Starting {
    /// None until it has been read.
    status: Option<Rc<Status>>,
    /// Whether an install or an uninstall is under way.
    pub is_busy: bool,
    /// What the last of those had to tell the user.
    notes: String,
}

impl Starting {
    pub fn has_problem(&self) -> bool {
        self.status.as_ref().is_some_and(|status| status.problems().next().is_some())
    }
}

impl SettingsWindow {
    pub(super) fn read_status(&mut self) {
        let folders = self.folders.clone();
        self.jobs.start(
            move || Status::read(&folders),
            |window, status| window.starting.status = Some(status.into()),
        );
    }

    /// Does nothing while the first reading is under way.
    pub(super) fn read_status_again(&mut self) {
        let Some(status) = &self.starting.status else { return };
        let reports = status.reports.clone();
        let folders = self.folders.clone();
        self.jobs.start(
            move || Status::read_again(&folders, reports),
            |window, status| window.starting.status = Some(status.into()),
        );
    }

    fn pane_button(&mut self, ui: &mut Ui, pane: &str) {
        let tip = "Opens the pane that has this setting";
        if style::button(ui, "Open System Settings", tip, true) {
            let opened = std::process::Command::new("/usr/bin/open").arg(pane).status();
            self.problem = opened.err().map(Problem::new);
        }
    }

    fn run_installer(&mut self, arguments: &[&str]) {
        let arguments: Vec<String> =
            arguments.iter().chain(&["--notes-only"]).map(|&word| word.to_owned()).collect();
        let folders = self.folders.clone();
        self.starting.is_busy = true;
        self.page = Page::Starting;
        self.jobs.start(
            move || (own_commands::run(&arguments), Status::read(&folders)),
            |window, (outcome, status)| {
                let notes = outcome.clone().unwrap_or_default();
                window.starting = Starting { status: Some(status.into()), is_busy: false, notes };
                window.problem = outcome.err();
            },
        );
    }

    /// For the sidebar, so that they are at hand on every page.
    pub(super) fn install_buttons(&mut self, ui: &mut Ui) {
        let Some(status) = self.starting.status.clone().filter(|status| status.has_program) else {
            return;
        };
        let size = vec2(ui.available_width(), 30.0);
        ui.separator();
        ui.add_space(6.0);
        let try_now = ui.add_sized(size, Button::new("Try it now"));
        if style::explained(try_now, "Play on the whole screen, until a key or the mouse").clicked()
        {
            self.play_saver(Vec::new());
        }
        let (button, command, tip) = match status.receipt {
            Some(_) => (
                Button::new("Uninstall"),
                "uninstall",
                "It no longer starts. Your patterns and settings stay",
            ),
            None => {
                let label = RichText::new("Install").color(Color32::WHITE);
                (
                    Button::new(label).fill(style::ACCENT),
                    "install",
                    "Have it start whenever you are idle",
                )
            }
        };
        let button =
            ui.add_enabled_ui(!self.starting.is_busy, |ui| ui.add_sized(size, button)).inner;
        if style::explained(button, tip).clicked() {
            self.run_installer(&[command]);
        }
    }

    pub(super) fn starting_page(&mut self, ui: &mut Ui) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.heading("When it plays");
            ui.add_space(6.0);
            let Some(status) = self.starting.status.clone() else {
                return style::quiet(ui, "Looking…");
            };
            group(ui, |ui| self.summary(ui, &status));
            ui.add_space(4.0);
            ui.add_enabled_ui(status.has_program && !self.starting.is_busy, |ui| {
                group(ui, |ui| self.timing_options(ui, &status));
                #[cfg(unix)]
                self.wallpaper_controls(ui);
                self.findings(ui, &status);
            });
            if !self.starting.notes.is_empty() {
                style::section(ui, "Good to know");
                let notes = RichText::new(&self.starting.notes).size(12.0).color(style::QUIET);
                group(ui, |ui| ui.add(Label::new(notes).selectable(true)));
            }
        });
    }

    fn summary(&self, ui: &mut Ui, status: &Status) {
        const WELL: Color32 = Color32::from_rgb(0x5f, 0xd3, 0x8d);
        let (title, colour) = match status.receipt {
            _ if self.starting.is_busy => ("Working…", style::QUIET),
            Some(_) if self.starting.has_problem() => ("Installed, with a problem", style::AMBER),
            Some(_) => ("Installed", WELL),
            None => ("Not installed", style::QUIET),
        };
        ui.horizontal(|ui| {
            let (dot, _) = ui.allocate_exact_size(Vec2::splat(12.0), Sense::hover());
            ui.painter().circle_filled(dot.center(), 5.0, colour);
            ui.label(RichText::new(title).font(style::strong(15.0)));
        });
        let removed = "The program itself has been removed.".to_owned();
        ui.label(if status.has_program { status.timing(self.settings.idle) } else { removed });
    }

    fn timing_options(&mut self, ui: &mut Ui, status: &Status) {
        match &status.system_settings {
            Some(system) => row(ui, IDLE_LABEL, |ui| self.pane_button(ui, system.timing_pane)),
            None => self.idle_row(ui, status),
        }
        if cfg!(unix) {
            self.wallpaper_switch(ui, status);
        }
    }

    fn idle_row(&mut self, ui: &mut Ui, status: &Status) {
        let present = match status.idle(self.settings.idle) {
            Idle::After(time) => Some(time),
            Idle::Automatic => None,
        };
        let tip = "Automatic is well before your screen locks or goes blank";
        if let Some(time) = time_row(ui, IDLE_LABEL, tip, present, &IDLE_SECONDS) {
            self.store("idle", time.map(|time| (time.as_secs() as i64).into()));
            // The host or the launcher keeps the idle time, and installing again is how it is told.
            if status.receipt.is_some() {
                self.run_installer(&[
                    "install",
                    "--idle",
                    &time.map_or(Idle::Automatic, Idle::After).to_string(),
                ]);
            }
        }
    }

    fn wallpaper_switch(&mut self, ui: &mut Ui, status: &Status) {
        let is_installed = status.receipt.as_ref().is_some_and(|receipt| receipt.has_wallpaper);
        let is_on = is_installed && (self.settings.hide_icons || !status.wallpaper_hides_icons);
        let (label, to_start): (&str, &[&str]) = if status.wallpaper_hides_icons {
            (
                "Live wallpaper, which hides the desktop's icons",
                &["install", "--wallpaper", "--hide-icons"],
            )
        } else {
            ("Live wallpaper", &["install", "--wallpaper"])
        };
        let tip =
            "Installs the saver, and has Life play calmly behind your windows from each login";
        if switch_row(ui, label, tip, is_on) {
            self.run_installer(if is_on { &["install", "--no-wallpaper"] } else { to_start });
        }
    }

    fn findings(&mut self, ui: &mut Ui, status: &Status) {
        const MOST_SHOWN: usize = 20;
        if self.starting.has_problem() {
            style::section(ui, "Problems");
        }
        for Report { subject, text, remedy, .. } in status.problems().take(MOST_SHOWN) {
            group(ui, |ui| {
                ui.label(
                    RichText::new(capitalised(subject))
                        .font(style::strong(13.0))
                        .color(style::AMBER),
                );
                ui.add(Label::new(text).selectable(true));
                if let Some(remedy) = remedy {
                    ui.add(
                        Label::new(RichText::new(format!("Remedy: {remedy}")).color(style::QUIET))
                            .selectable(true),
                    );
                }
                if let Some(pane) = status.pane_for(subject) {
                    self.pane_button(ui, pane);
                }
                if MENDED_BY_INSTALL.contains(&subject.as_str())
                    && style::button(ui, "Install again", "Your patterns and settings stay", true)
                {
                    self.run_installer(&["install"]);
                }
            });
        }
        let more = status.problems().skip(MOST_SHOWN).count();
        if more > 0 {
            style::quiet(ui, &format!("`lifescreen doctor` lists {more} more."));
        }
    }
}
