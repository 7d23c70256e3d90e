//! The row that controls a running wallpaper.

use super::SettingsWindow;
use super::widgets::{group, row};
use crate::apps::gui::{repaint_in, style};
use crate::base::problem::printable;
use crate::files::settings::Mark;
use crate::platform::remote::{self, Command, Status};
use egui::Ui;
use std::time::Duration;

const POLL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Remote {
    /// None if no wallpaper runs.
    status: Option<Status>,
    /// On the window's clock.
    next_poll: Duration,
}

impl SettingsWindow {
    fn tell_wallpaper(&mut self, command: Command) {
        let folders = self.folders.clone();
        self.jobs.start(
            move || remote::send(command, Some(&folders)).ok(),
            |window, status| window.wallpaper.status = status,
        );
    }

    pub(super) fn wallpaper_controls(&mut self, ui: &mut Ui) {
        let now = Duration::from_secs_f64(ui.input(|input| input.time));
        if now >= self.wallpaper.next_poll {
            self.wallpaper.next_poll = now + POLL;
            self.tell_wallpaper(Command::Status);
        }
        repaint_in(ui.ctx(), self.wallpaper.next_poll - now);
        let Some(status) = self.wallpaper.status.clone() else { return };
        style::section(ui, "The wallpaper");
        group(ui, |ui| row(ui, &printable(&status.name), |ui| self.wallpaper_buttons(ui, &status)));
    }

    /// From right to left.
    fn wallpaper_buttons(&mut self, ui: &mut Ui, status: &Status) {
        let is_favourite = self.settings.mark_of(&status.name) == Mark::Favourite;
        let favour = if is_favourite { "Unfavour" } else { "Favour" };
        if style::button(ui, "Ban", "This pattern never plays again", status.is_pattern) {
            let mark = self.toggle_mark(&status.name, Mark::Skip);
            if mark == Mark::Skip {
                self.tell_wallpaper(Command::Next);
            }
        }
        if style::button(ui, favour, "A favourite plays three times as often", status.is_pattern) {
            self.toggle_mark(&status.name, Mark::Favourite);
        }
        if style::button(ui, "Next", "Go on to another scene", true) {
            self.tell_wallpaper(Command::Next);
        }
        let (label, command) =
            if status.playing { ("Pause", Command::Pause) } else { ("Resume", Command::Resume) };
        if style::button(ui, label, "A paused wallpaper takes no CPU time", true) {
            self.tell_wallpaper(command);
        }
    }
}
