//! The settings panel, with a live preview. Each change is written to `config.toml` at once.

use super::actions::run_self;
use super::saving::where_kept;
use super::style::{explained, menu, quiet, section};
use super::{App, repaint_in};
use crate::desktop::install::Receipt;
use crate::desktop::timeouts::Timeouts;
use crate::folders::Folders;
use crate::paint::Size;
use crate::pattern::Limits;
use crate::problem::Result;
use crate::settings::{self, Settings, World};
use crate::show::{Backstage, Producer, Repertoire, Show};
use crate::world::life::study::Kind;
use egui::{Color32, ColorImage, DragValue, ScrollArea, TextureHandle, TextureOptions, Ui, vec2};
use std::cell::LazyCell;
use std::path::PathBuf;
use std::time::Duration;
use toml_edit::Value;

pub struct Preferences {
    pub settings: Settings,
    /// Read when the tab is first shown, as that may run other programs.
    timeouts: LazyCell<Timeouts>,
    preview: Option<(Show, Option<TextureHandle>)>,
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
        let size = Size::new(
            (points.x * ui.pixels_per_point()) as u32,
            (points.y * ui.pixels_per_point()) as u32,
        );
        let Preferences { settings, preview, .. } = &mut self.preferences;
        if preview.is_none() {
            let settings = Settings { pattern: None, cell_size: None, ..settings.clone() };
            let mut own_settings = settings.clone();
            let (folders, seed) = (self.folders.clone(), rand::random::<u32>().into());
            let backstage = Backstage::threaded(&settings, seed, move || {
                let repertoire = Repertoire::or_library(
                    &mut own_settings,
                    folders.as_ref(),
                    Limits::SAVER,
                    |_| {},
                );
                Producer::new(own_settings, repertoire, seed, |_| {})
            });
            *preview = Some((Show::new(size, 0, backstage), None));
        }
        let Some((show, texture)) = preview else { return };
        show.resize(size);
        show.advance(self.now)
            .next
            .inspect(|next| repaint_in(ui.ctx(), next.saturating_sub(self.now)));
        if texture.is_none() || !show.damage().is_empty() {
            let pixels = show
                .frame()
                .pixels()
                .iter()
                .map(|pixel| pixel.to_be_bytes())
                .map(|[_, red, green, blue]| Color32::from_rgb(red, green, blue));
            let image =
                ColorImage::new([size.width as usize, size.height as usize], pixels.collect());
            *texture = Some(ui.ctx().load_texture("preview", image, TextureOptions::NEAREST));
        }
        texture.as_ref().map(|texture| {
            ui.image((texture.id(), points)).on_hover_text("The saver, with these settings")
        });
    }

    fn show_settings(&mut self, ui: &mut Ui) {
        let settings = self.preferences.settings.clone();
        section(ui, "The show");
        let themes: Vec<&str> =
            settings.themes.iter().map(|theme| theme.name.as_str()).chain(["random"]).collect();
        if let Some(index) = labelled(ui, "Theme", |ui| {
            menu(
                ui,
                "The saver's colours and shapes",
                settings.theme.unwrap_or(themes.len() - 1),
                &themes,
            )
        }) {
            self.store_setting("theme", Some(themes[index].into()));
        }
        let worlds = World::NAMED.map(|(name, _)| name);
        if let Some(index) = labelled(ui, "World", |ui| {
            menu(
                ui,
                "Which world plays; all is Life most of the time",
                settings.world as usize,
                &worlds,
            )
        }) {
            self.store_setting("world", Some(worlds[index].into()));
        }
        let seconds = settings.seconds.unwrap_or(Duration::from_secs(20));
        labelled(ui, "Each scene", |ui| {
            self.seconds(ui, "seconds", seconds, 1.0, "How long each pattern plays")
        });
        let idle = labelled(ui, "Idle time", |ui| {
            self.seconds(
                ui,
                "idle",
                self.preferences.timeouts.resolve(settings.idle),
                10.0,
                "How long you are away before the saver starts",
            )
        });
        // The host or the launcher keeps the idle time, and installing again is how it is told.
        if let Some(seconds) =
            idle.filter(|_| self.folders.as_ref().and_then(Receipt::load).is_some())
        {
            self.in_background(
                move || run_self(&["install", "--idle", &seconds.to_string()]),
                |app, outcome| _ = app.report(outcome.map(|()| String::new())),
            );
        }
        self.switch(ui, "caption", settings.caption, "Captions", "Name each pattern on the screen");
        self.switch(
            ui,
            "reduce-motion",
            settings.reduce_motion,
            "Reduce motion",
            "Play everything at half the pace or less",
        );
    }

    fn choice_of_patterns(&mut self, ui: &mut Ui) {
        let Settings { builtin, only, skip, .. } = self.preferences.settings.clone();
        section(ui, "What plays");
        self.switch(ui, "builtin", builtin, "Built-in patterns", "Play ours as well as yours");
        egui::Grid::new("kinds")
            .min_col_width(120.0)
            .min_row_height(20.0)
            .spacing([6.0, 0.0])
            .show(ui, |ui| {
                for (index, (name, kind)) in Kind::NAMED.into_iter().enumerate() {
                    let mut plays = !skip.iter().any(|word| Kind::named(word) == Some(kind));
                    if explained(
                        ui.checkbox(&mut plays, name[..1].to_uppercase() + &name[1..]),
                        "Whether patterns of this kind play",
                    )
                    .changed()
                    {
                        let is_this_kind = |word: &str| Kind::named(word) == Some(kind);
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

    fn switch(&mut self, ui: &mut Ui, key: &str, mut is_on: bool, label: &str, tip: &str) {
        if explained(ui.checkbox(&mut is_on, label), tip).changed() {
            self.store_setting(key, Some(is_on.into()));
        }
    }

    /// Stores the number, and returns it, once the user has let go of it.
    fn seconds(
        &mut self,
        ui: &mut Ui,
        key: &'static str,
        stored: Duration,
        least: f64,
        tip: &str,
    ) -> Option<i64> {
        let draft = self.preferences.draft.filter(|(drafted, _)| *drafted == key);
        let mut seconds = draft.map_or(stored.as_secs_f64(), |(_, seconds)| seconds);
        let field = DragValue::new(&mut seconds)
            .range(least..=86_400.0)
            .clamp_existing_to_range(false)
            .max_decimals(0)
            .suffix(" seconds");
        let field = explained(ui.add_sized([ui.available_width(), 26.0], field), tip);
        if field.changed() {
            self.preferences.draft = Some((key, seconds));
        }
        let is_settled =
            (draft.is_some() || field.changed()) && !field.dragged() && !field.has_focus();
        is_settled
            .then(|| seconds.round() as i64)
            .inspect(|&seconds| self.store_setting(key, Some(seconds.into())))
    }
}

fn labelled<T>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal(|ui| {
        let used = ui.label(label).rect.width();
        ui.add_space(84.0 - used);
        control(ui)
    });
    row.inner
}
