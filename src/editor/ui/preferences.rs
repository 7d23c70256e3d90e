//! The settings panel, with a live preview. Each change is written to `config.toml` at once.

use super::App;
use super::actions::run_self;
use super::preview::Preview;
use super::saving::where_kept;
use super::style::{explained, menu, quiet, section};
use crate::desktop::install::Receipt;
use crate::desktop::timeouts::Timeouts;
use crate::folders::Folders;
use crate::paint::Size;
use crate::problem::Result;
use crate::settings::{
    self, CameraChoice, Key, PATTERN_LENGTH, Settings, ThemeChoice, WorldChoice,
};
use crate::world::life::classify::PatternKind;
use egui::{DragValue, ScrollArea, Ui, vec2};
use std::cell::LazyCell;
use std::path::PathBuf;
use std::time::Duration;
use toml_edit::Value;

pub struct Preferences {
    pub settings: Settings,
    /// Read when the tab is first shown, as that may run other programs.
    timeouts: LazyCell<Timeouts>,
    preview: Option<Preview>,
    /// A number that is still being dragged or typed, by its key.
    draft: Option<(&'static str, f64)>,
}

impl Preferences {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            timeouts: LazyCell::new(Timeouts::of_this_desktop),
            preview: None,
            draft: None,
        }
    }

    pub fn stop_preview(&mut self) {
        self.preview = None;
    }
}

impl App {
    /// None takes the key out of the file.
    pub(super) fn store_setting(&mut self, key: &str, value: Option<Value>) {
        self.change_settings(|folders| settings::store(folders, key, value));
    }

    fn change_settings(&mut self, change: impl FnOnce(&Folders) -> Result<Option<PathBuf>>) {
        let message = self.folders().and_then(|folders| {
            let kept = where_kept(change(&folders)?);
            Ok(format!("Saved in {}{kept}", folders.settings_file().display()))
        });
        self.report(message);
        self.preferences = Preferences::new(Settings::load(self.folders.as_ref()).0);
    }

    pub(super) fn settings_panel(&mut self, ui: &mut Ui) {
        self.preview(ui);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.show_settings(ui);
            self.choice_of_patterns(ui);
        });
    }

    fn preview(&mut self, ui: &mut Ui) {
        let points = vec2(ui.available_width(), (ui.available_width() * 9.0 / 16.0).round());
        let pixels = points * ui.pixels_per_point();
        let size = Size::new(pixels.x as u32, pixels.y as u32);
        let Preferences { settings, preview, .. } = &mut self.preferences;
        let preview =
            preview.get_or_insert_with(|| Preview::new(settings, self.folders.clone(), size));
        let texture = preview.advance(ui.ctx(), size, self.now);
        ui.image((texture, points)).on_hover_text("The saver, with these settings");
    }

    fn show_settings(&mut self, ui: &mut Ui) {
        let settings = self.preferences.settings.clone();
        section(ui, "The show");
        let mut themes: Vec<&str> =
            settings.themes.iter().map(|theme| theme.name.as_str()).chain(["random"]).collect();
        let chosen = match settings.theme[..] {
            [ThemeChoice::Named(index)] => index,
            [ThemeChoice::Random] => themes.len() - 1,
            _ => {
                themes.push("several");
                themes.len() - 1
            }
        };
        self.choice(ui, "theme", "Theme", chosen, &themes);
        let cameras = CameraChoice::NAMED.map(|(name, _)| name);
        self.choice(ui, "camera", "Camera", settings.camera as usize, &cameras);
        let worlds = WorldChoice::NAMED.map(|(name, _)| name);
        self.choice(ui, "world", "World", settings.world as usize, &worlds);
        let length = settings.seconds.unwrap_or(PATTERN_LENGTH);
        labelled(ui, "Each scene", |ui| self.seconds(ui, "seconds", length));
        let idle = self.preferences.timeouts.resolve(settings.idle);
        // The host or the launcher keeps the idle time, and installing again is how it is told.
        if let Some(seconds) = labelled(ui, "Idle time", |ui| self.seconds(ui, "idle", idle))
            && self.folders.as_ref().and_then(Receipt::load).is_some()
        {
            self.in_background(
                move || run_self(&["install", "--idle", &seconds.to_string()]),
                |app, outcome| _ = app.report(outcome.map(|()| String::new())),
            );
        }
        self.switch(ui, "caption", settings.caption, "Captions");
        self.switch(ui, "reduce-motion", settings.reduce_motion, "Reduce motion");
    }

    fn choice(&mut self, ui: &mut Ui, key: &str, label: &str, chosen: usize, names: &[&str]) {
        if let Some(index) = labelled(ui, label, |ui| menu(ui, Key::named(key).help, chosen, names))
            && index != chosen
        {
            self.store_setting(key, Some(names[index].into()));
        }
    }

    fn choice_of_patterns(&mut self, ui: &mut Ui) {
        let Settings { builtin, only, skip, .. } = self.preferences.settings.clone();
        section(ui, "What plays");
        self.switch(ui, "builtin", builtin, "Built-in patterns");
        egui::Grid::new("kinds")
            .min_col_width(120.0)
            .min_row_height(20.0)
            .spacing([6.0, 0.0])
            .show(ui, |ui| {
                for (index, (name, kind)) in PatternKind::NAMED.into_iter().enumerate() {
                    let mut plays = !skip.iter().any(|word| PatternKind::named(word) == Some(kind));
                    if explained(
                        ui.checkbox(&mut plays, name[..1].to_uppercase() + &name[1..]),
                        "Whether patterns of this kind play",
                    )
                    .changed()
                    {
                        let is_this_kind = |word: &str| PatternKind::named(word) == Some(kind);
                        let added = (!plays).then_some(name);
                        self.change_settings(|folders| {
                            settings::store_list(folders, "skip", is_this_kind, added)
                        });
                    }
                    if index % 2 == 1 {
                        ui.end_row();
                    }
                }
            });
        if !only.is_empty() {
            quiet(ui, &format!("config.toml allows only: {}", only.join(", ")));
            if super::style::button(
                ui,
                "Allow all",
                "Take the list \"only\" out of config.toml",
                true,
            ) {
                self.store_setting("only", None);
            }
        }
    }

    fn switch(&mut self, ui: &mut Ui, key: &str, mut is_on: bool, label: &str) {
        if explained(ui.checkbox(&mut is_on, label), Key::named(key).help).changed() {
            self.store_setting(key, Some(is_on.into()));
        }
    }

    /// Stores the number, and returns it, once the user has let go of it.
    fn seconds(&mut self, ui: &mut Ui, key: &str, stored: Duration) -> Option<i64> {
        let Key { name, help, range, .. } = Key::named(key);
        let draft = self.preferences.draft.filter(|(drafted, _)| drafted == name);
        let mut seconds = draft.map_or(stored.as_secs_f64(), |(_, seconds)| seconds);
        let field = DragValue::new(&mut seconds)
            .range(range.start().ceil()..=*range.end())
            .clamp_existing_to_range(false)
            .max_decimals(0)
            .suffix(" seconds");
        let field = explained(ui.add_sized([ui.available_width(), 26.0], field), help);
        if field.changed() {
            self.preferences.draft = Some((name, seconds));
        }
        let is_changed = draft.is_some() || field.changed();
        if !is_changed || field.dragged() || field.has_focus() {
            return None;
        }
        let seconds = seconds.round() as i64;
        self.store_setting(key, Some(seconds.into()));
        Some(seconds)
    }
}

fn labelled<T>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> T) -> T {
    super::style::labelled(ui, label, 84.0, control)
}
