//! Choosing a file. It is drawn in our own window, because a native dialog on Linux needs GTK or
//! a desktop portal, and the editor must work without either.

use super::answers::{Answer, answers, text_line};
use super::requests::PendingAction;
use super::style;
use crate::editor::model::{FORMATS, File};
use crate::pattern::{Format, naming};
use crate::problem::printable;
use egui::{Button, Label, RichText, ScrollArea, Ui};
use std::path::{Path, PathBuf};

pub enum Purpose {
    Open,
    /// And what to do after.
    Save(Option<PendingAction>),
    Lexicon,
}

pub struct Chooser {
    pub purpose: Purpose,
    folder: PathBuf,
    /// Whether each is a file, and its name: so folders sort first.
    listing: Vec<(bool, String)>,
    /// A name in the folder, or any path.
    typed: String,
    format: Format,
}

impl Chooser {
    pub fn new(purpose: Purpose, opened: Option<&File>, pattern_name: &str) -> Self {
        let beside = opened
            .and_then(|file| Some(std::path::absolute(&file.path).ok()?.parent()?.to_owned()));
        let typed = if matches!(purpose, Purpose::Save(_)) {
            pattern_name.replace(['/', '\\', ':'], "-")
        } else {
            String::new()
        };
        let mut chooser = Self {
            purpose,
            folder: PathBuf::new(),
            listing: Vec::new(),
            typed,
            format: opened.map_or(Format::Rle, |file| file.format),
        };
        chooser.enter(beside.or_else(|| std::env::current_dir().ok()).unwrap_or_default());
        chooser
    }

    fn enter(&mut self, folder: PathBuf) {
        let items = folder.read_dir().into_iter().flatten().flatten();
        let listed = items
            .filter_map(|item| Some((!item.path().is_dir(), item.file_name().into_string().ok()?)));
        self.listing = listed.filter(|(_, name)| !name.starts_with('.')).collect();
        self.listing.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
        self.folder = folder;
    }

    fn typed_path(&self) -> PathBuf {
        let typed = Path::new(self.typed.trim());
        typed
            .strip_prefix("~")
            .ok()
            .zip(std::env::home_dir())
            .map_or_else(|| self.folder.join(typed), |(rest, home)| home.join(rest))
    }

    /// In saving, a typed extension says the format, and without one the format gives the extension.
    pub fn file(&self) -> File {
        let mut path = self.typed_path();
        let name = self.typed.trim().to_lowercase();
        let has =
            |extension: &str| name.trim_end_matches(".gz").ends_with(&format!(".{extension}"));
        let chosen = FORMATS.into_iter().filter(|(format, ..)| *format == self.format);
        let format = chosen
            .clone()
            .chain(FORMATS)
            .find(|(.., extension)| has(extension))
            .map_or(self.format, |(format, ..)| format);
        if matches!(self.purpose, Purpose::Save(_)) && naming::stem(&name).is_none() {
            chosen
                .for_each(|(.., extension)| path.as_mut_os_string().push(format!(".{extension}")));
        }
        File { path, format }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        let is_saving = matches!(self.purpose, Purpose::Save(_));
        ui.heading(if is_saving { "Save as" } else { "Open" });
        let mut entered = None;
        ui.horizontal(|ui| {
            if style::button(
                ui,
                "Up",
                "The folder that holds this one",
                self.folder.parent().is_some(),
            ) {
                entered = self.folder.parent().map(Path::to_owned);
            }
            ui.add(
                Label::new(
                    RichText::new(printable(&self.folder.to_string_lossy())).color(style::QUIET),
                )
                .truncate(),
            );
        });
        let mut is_double_clicked = false;
        egui::Frame::new().fill(style::SUNKEN).corner_radius(6).inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical()
                .auto_shrink(false)
                .min_scrolled_height(230.0)
                .max_height(230.0)
                .show_rows(ui, 26.0, self.listing.len(), |ui, rows| {
                    for (is_file, name) in &self.listing[rows] {
                        let label =
                            RichText::new(printable(name) + if *is_file { "" } else { "/" })
                                .color(if *is_file { style::TEXT } else { style::LIGHT });
                        let row = ui.add(
                            Button::selectable(*name == self.typed, label)
                                .truncate()
                                .min_size(egui::vec2(ui.available_width(), 26.0))
                                .right_text(""),
                        );
                        let row = style::explained(
                            row,
                            if *is_file { "Choose this file" } else { "Look in this folder" },
                        );
                        match (row.clicked(), is_file) {
                            (true, true) => {
                                self.typed = name.clone();
                                is_double_clicked = row.double_clicked();
                            }
                            (true, false) => entered = Some(self.folder.join(name)),
                            (false, _) => {}
                        }
                    }
                });
        });
        text_line(ui, &mut self.typed, "A file's name, or any path");
        if is_saving {
            let formats = FORMATS.map(|(format, name, _)| (format, name, "The format to save in"));
            if let Some(format) =
                style::choices(ui, ui.available_width(), Some(self.file().format), &formats)
            {
                self.format = format;
                self.typed = naming::stem(&self.typed).unwrap_or(&self.typed).to_owned();
            }
        }
        let yes =
            if is_saving { ("Save", "Save to this file") } else { ("Open", "Open this file") };
        let mut answer = answers(ui, yes, !self.typed.trim().is_empty(), &[Answer::Cancel])
            .or(is_double_clicked.then_some(Answer::Yes));
        if answer == Some(Answer::Yes) && self.typed_path().is_dir() {
            answer = None;
            entered = Some(self.typed_path());
            self.typed.clear();
        }
        if let Some(folder) = entered {
            self.enter(folder);
        }
        answer
    }
}
