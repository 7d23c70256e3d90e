//! The menu of which kinds of pattern play.

use super::SettingsWindow;
use crate::apps::gui::style::{self, explained};
use crate::base::problem::printable;
use crate::base::text::capitalised;
use crate::files::settings::{self, Key, Settings};
use crate::world::life::classify::PatternKind;
use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{PopupCloseBehavior, Ui};

impl SettingsWindow {
    pub(super) fn kinds_menu(&mut self, ui: &mut Ui) {
        let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let (button, _) =
            MenuButton::new("Kinds that play").config(stays_open).ui(ui, |ui| self.kinds(ui));
        explained(button, "Leave out whole kinds, such as still lifes");
    }

    fn kinds(&mut self, ui: &mut Ui) {
        let Settings { mut builtin, only, skip, .. } = self.settings.clone();
        for (name, kind) in PatternKind::NAMED {
            let is_this_kind = |word: &str| PatternKind::named(word) == Some(kind);
            let mut plays = !skip.iter().any(|word| is_this_kind(word));
            if ui.checkbox(&mut plays, capitalised(name)).changed() {
                let added = if plays { None } else { Some(name) };
                self.change_settings(|folders| {
                    settings::store_list(folders, "skip", is_this_kind, added)
                });
            }
        }
        ui.separator();
        if style::checkbox(ui, &mut builtin, "Built-in patterns", Key::named("builtin").help) {
            self.store("builtin", Some(builtin.into()));
        }
        if !only.is_empty() {
            style::quiet(ui, &printable(&format!("config.toml allows only: {}", only.join(", "))));
            if style::button(ui, "Allow all", "Take the list \"only\" out of config.toml", true) {
                self.store("only", None);
            }
        }
    }
}
