//! The page for how the saver looks, with a live preview.

use super::preview::Preview;
use super::widgets::{group, menu_row, number_row, outline_if_focused, row, switch_row, time_row};
use super::{SettingsWindow, theme_pictures};
use crate::apps::gui::style;
use crate::apps::gui::thumbnails::{pixels, texture_of};
use crate::base::problem::{Problem, printable};
use crate::base::text::capitalised;
use crate::files::settings::{self, CameraChoice, Key, Playlist, ThemeChoice, WorldChoice};
use crate::paint::{Image, Palette, Theme};
use crate::world::gliders::Text;
use egui::{
    Align, Align2, Color32, FontId, Layout, Rect, ScrollArea, Sense, Stroke, StrokeKind, TextEdit,
    TextureHandle, Ui, Vec2, vec2,
};
use std::sync::Arc;
use std::time::Duration;

const PREVIEW: Vec2 = vec2(400.0, 225.0);
const THEME_PICTURE: Vec2 = vec2(128.0, 92.0);
const SCENE_SECONDS: [f64; 7] = [10.0, 20.0, 30.0, 60.0, 120.0, 300.0, 600.0];
const GLOWS: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
const FACTORS: [f64; 4] = [0.5, 0.75, 1.5, 2.0];
/// All that this page can set.
const KEYS: [&str; 14] = [
    "world",
    "playlist",
    "write",
    "finale",
    "seconds",
    "camera",
    "caption",
    "clock",
    "reduce-motion",
    "speed",
    "caption-size",
    "palette",
    "glow",
    "theme",
];
/// In the order of `WorldChoice::NAMED`.
const WORLDS: [&str; 7] = [
    "Named patterns",
    "Random soups",
    "Ecosystem",
    "Rival species",
    "All of them",
    "A clock of gliders",
    "Only your words",
];

/// In the order of `Playlist::NAMES`.
const PLAYLISTS: [&str; 2] = ["An introduction", "A history of Life"];

#[derive(Default)]
pub struct Appearance {
    preview: Option<Preview>,
    /// The themes that `pictures` are of, or soon will be.
    pictured: Vec<Arc<Theme>>,
    /// One for each theme, and then one for "random".
    pictures: Vec<TextureHandle>,
    /// While the user types what gliders are to write.
    typed_text: Option<String>,
}

impl Appearance {
    /// It starts anew when it is next shown, with the settings of then.
    pub fn stop_preview(&mut self) {
        self.preview = None;
    }
}

impl SettingsWindow {
    pub(super) fn appearance_page(&mut self, ui: &mut Ui) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.heading("Appearance");
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let tip = "Put all of this page back as it was at first. You can undo that";
                    if style::button(ui, "Reset", tip, true) {
                        self.change_settings(|folders| settings::reset(folders, &KEYS));
                    }
                });
            });
            ui.horizontal_top(|ui| {
                self.preview(ui);
                ui.add_space(8.0);
                group(ui, |ui| self.options(ui));
            });
            ui.add_space(10.0);
            style::section(ui, "Theme");
            self.keep_pictures_up(ui);
            ui.scope(|ui| self.themes(ui));
            style::section(ui, "Light and pace");
            ui.columns_const(|[left, right]| {
                group(left, |ui| self.light_options(ui));
                group(right, |ui| self.pace_options(ui));
            });
            style::section(ui, "Gliders");
            ui.columns_const(|[left, right]| {
                group(left, |ui| self.text_field(ui));
                group(right, |ui| self.finale_switch(ui));
            });
        });
    }

    fn preview(&mut self, ui: &mut Ui) {
        let (rect, response) = ui.allocate_exact_size(PREVIEW, Sense::hover());
        response.on_hover_text("The saver, with these settings");
        if self.is_saver_playing {
            return;
        }
        let size = pixels(ui, PREVIEW);
        let preview = self
            .appearance
            .preview
            .get_or_insert_with(|| Preview::new(&self.settings, Some(self.folders.clone()), size));
        let now = Duration::from_secs_f64(ui.input(|input| input.time));
        let texture = preview.advance(ui.ctx(), size, now);
        egui::Image::new((texture, PREVIEW)).paint_at(ui, rect);
        ui.painter().rect_stroke(rect, 3.0, Stroke::new(1.0, style::RAISED), StrokeKind::Outside);
    }

    fn options(&mut self, ui: &mut Ui) {
        let settings = self.settings.clone();
        let help = |key: &str| Key::named(key).help;
        self.world_menu(ui);
        let tip = "Automatic is twenty seconds for a pattern, and longer for the other worlds";
        if let Some(time) = time_row(ui, "Each scene", tip, settings.seconds, &SCENE_SECONDS) {
            self.store("seconds", time.map(|time| (time.as_secs() as i64).into()));
        }
        let glides = settings.camera == CameraChoice::Auto;
        if switch_row(ui, "Moving camera", help("camera"), glides) {
            self.store("camera", Some(if glides { "still" } else { "auto" }.into()));
        }
        for (key, label, is_on) in [
            ("caption", "Captions", settings.caption),
            ("clock", "Clock", settings.clock),
            ("reduce-motion", "Reduce motion", settings.reduce_motion),
        ] {
            if switch_row(ui, label, help(key), is_on) {
                self.store(key, Some((!is_on).into()));
            }
        }
    }

    /// The playlists follow the worlds.
    fn world_menu(&mut self, ui: &mut Ui) {
        let mut labels: Vec<&str> = WORLDS.into_iter().chain(PLAYLISTS).collect();
        let present =
            self.settings.playlist.as_ref().map_or(self.settings.world as usize, |name| {
                let built_in =
                    Playlist::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
                WORLDS.len() + built_in.unwrap_or(PLAYLISTS.len())
            });
        if present == labels.len() {
            labels.push("Your playlist");
        }
        let Some(index) = menu_row(ui, "World", Key::named("world").help, present, &labels) else {
            return;
        };
        if let Some((name, _)) = WorldChoice::NAMED.get(index) {
            self.store("world", Some((*name).into()));
            if self.settings.playlist.is_some() {
                self.change_settings(|folders| settings::reset(folders, &["playlist"]));
            }
        } else if let Some(&name) = Playlist::NAMES.get(index - WORLDS.len()) {
            self.store("playlist", Some(name.into()));
        }
    }

    fn light_options(&mut self, ui: &mut Ui) {
        let palettes: Vec<Option<Palette>> =
            [None].into_iter().chain(Palette::all().map(Some)).collect();
        let name = |palette: &Option<Palette>| {
            palette.map_or("Automatic".to_owned(), |palette| capitalised(palette.name()))
        };
        let names: Vec<String> = palettes.iter().map(name).collect();
        let labels: Vec<&str> = names.iter().map(String::as_str).collect();
        let present =
            palettes.iter().position(|&palette| palette == self.settings.palette).unwrap_or(0);
        if let Some(index) = menu_row(ui, "Palette", Key::named("palette").help, present, &labels) {
            self.store("palette", palettes[index].map(|palette| palette.name().into()));
        }
        let glow = self.settings.glow.map(f64::from);
        self.percent_row(ui, "Glow", "glow", glow, &GLOWS, "The theme's");
    }

    fn pace_options(&mut self, ui: &mut Ui) {
        let factors = [self.settings.speed, self.settings.caption_size.into()];
        let [speed, size] = factors.map(|factor| (factor != 1.0).then_some(factor));
        self.percent_row(ui, "Speed", "speed", speed, &FACTORS, "Usual");
        self.percent_row(ui, "Caption size", "caption-size", size, &FACTORS, "Usual");
    }

    fn finale_switch(&mut self, ui: &mut Ui) {
        let is_on = self.settings.finale != Some(false);
        if switch_row(ui, "Finales", Key::named("finale").help, is_on) {
            self.store("finale", is_on.then(|| false.into()));
        }
    }

    /// It holds the first of the texts, and leaves the others alone.
    fn text_field(&mut self, ui: &mut Ui) {
        let mut texts: Vec<String> =
            self.settings.texts.iter().map(|text| text.as_str().to_owned()).collect();
        let first = texts.first().cloned().unwrap_or_default();
        let mut typed = self.appearance.typed_text.take().unwrap_or_else(|| first.clone());
        let field = row(ui, "Write", |ui| {
            let field = TextEdit::singleline(&mut typed)
                .hint_text("Back at 2")
                .desired_width(f32::INFINITY);
            style::explained(
                ui.add(field.margin(vec2(8.0, 6.0))),
                "Gliders write this, once you press Enter. With another world, it is one scene in five",
            )
        });
        let is_empty = typed.trim().is_empty();
        if field.has_focus() {
            self.appearance.typed_text = Some(typed);
        } else if !is_empty && let Err(cause) = typed.parse::<Text>() {
            if field.lost_focus() {
                self.report(Err(Problem::new(format!("cannot write this text: {cause}"))));
            }
            self.appearance.typed_text = Some(typed);
        } else if typed.trim() != first {
            texts.splice(..texts.len().min(1), (!is_empty).then_some(typed));
            self.store("write", (!texts.is_empty()).then(|| texts.into_iter().collect()));
        }
    }

    /// `usual` names the default, which is None.
    fn percent_row(
        &mut self,
        ui: &mut Ui,
        label: &str,
        key: &str,
        present: Option<f64>,
        numbers: &[f64],
        usual: &str,
    ) {
        let name = |number: Option<f64>| {
            number.map_or(usual.to_owned(), |number| format!("{:.0}%", number * 100.0))
        };
        if let Some(number) = number_row(ui, label, Key::named(key).help, present, numbers, name) {
            self.store(key, number.map(Into::into));
        }
    }

    fn keep_pictures_up(&mut self, ui: &Ui) {
        if self.appearance.pictured == self.settings.themes {
            return;
        }
        let themes = self.settings.themes.clone();
        let size = pixels(ui, THEME_PICTURE);
        let context = ui.ctx().clone();
        self.appearance.pictured.clone_from(&themes);
        let draw = move || {
            let mut pictures: Vec<Image> =
                themes.iter().map(|theme| theme_pictures::of(theme.clone(), size)).collect();
            let dark = pictures.iter().zip(&themes).filter(|(_, theme)| !theme.is_light());
            let dark: Vec<&Image> = dark.map(|(picture, _)| picture).collect();
            pictures.push(theme_pictures::mixed(&dark, size));
            pictures.iter().map(|picture| texture_of(picture, &context)).collect()
        };
        self.jobs.start(draw, |window, pictures| window.appearance.pictures = pictures);
    }

    fn themes(&mut self, ui: &mut Ui) {
        let named = self.settings.themes.iter().enumerate();
        let mut choices: Vec<(ThemeChoice, String)> =
            named.map(|(index, theme)| (ThemeChoice::Named(index), theme.name.clone())).collect();
        choices.push((ThemeChoice::Random, "random".to_owned()));
        ui.spacing_mut().item_spacing = vec2(12.5, 8.0);
        ui.horizontal_wrapped(|ui| {
            for (index, (choice, name)) in choices.into_iter().enumerate() {
                let is_chosen = self.settings.theme.contains(&choice);
                if theme_button(ui, &name, self.appearance.pictures.get(index), is_chosen) {
                    self.store("theme", Some(name.into()));
                }
            }
        });
    }
}

fn theme_button(ui: &mut Ui, name: &str, picture: Option<&TextureHandle>, is_chosen: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(THEME_PICTURE + vec2(4.0, 28.0), Sense::click());
    let frame = Rect::from_min_size(rect.min + Vec2::splat(2.0), THEME_PICTURE);
    match picture {
        Some(picture) => egui::Image::new((picture.id(), THEME_PICTURE)).paint_at(ui, frame),
        None => _ = ui.painter().rect_filled(frame, 0.0, style::SUNKEN),
    }
    let (stroke, ink): (Stroke, Color32) = if is_chosen {
        (Stroke::new(2.0, style::LIGHT), style::LIGHT)
    } else if response.hovered() {
        (Stroke::new(1.0, style::QUIET), style::TEXT)
    } else {
        (Stroke::new(1.0, style::RAISED), style::QUIET)
    };
    ui.painter().rect_stroke(frame, 2.0, stroke, StrokeKind::Outside);
    let label = capitalised(&printable(name));
    let under = frame.center_bottom() + vec2(0.0, 7.0);
    ui.painter_at(rect).text(under, Align2::CENTER_TOP, label, FontId::proportional(12.5), ink);
    outline_if_focused(ui, &response, 4.0);
    let tip =
        if name == "random" { "Another dark theme for each scene" } else { "Play in this theme" };
    style::explained(response, tip).clicked()
}
