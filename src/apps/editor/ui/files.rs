//! Asking for a file, and what is then done with it.

use super::App;
use super::requests::{PendingAction, SaveRequest};
use super::saving::where_kept;
use crate::apps::editor::export::{Exported, PictureFormat, export};
use crate::apps::editor::model::{self, FORMATS, File, SaveQuestion};
use crate::apps::gui::file_dialog::{FileDialog, FileQuestion, file_name_for, with_extension};
use crate::base::problem::Result;
use crate::files::disk::{file_name, has_extension};
use crate::files::formats::Format;
use std::path::{Path, PathBuf};

pub enum Purpose {
    /// A pattern or a habitat.
    Open,
    /// And what to do after.
    Save(Option<PendingAction>),
    Export(PictureFormat),
    Lexicon,
    /// For the habitat that is open.
    OpenBoard,
    SaveBoard(Option<PendingAction>),
}

pub fn is_habitat(path: &Path) -> bool {
    has_extension(path, &["toml"])
}

impl App {
    fn usual_format(&self) -> Format {
        let fresh = if self.model.is_tree() { Format::Macrocell } else { Format::Rle };
        self.model.file().map_or(fresh, |file| file.format)
    }

    pub(super) fn choose_file(&mut self, purpose: Purpose) {
        let mut pattern_formats = FORMATS.to_vec();
        pattern_formats.sort_by_key(|(format, ..)| *format != self.usual_format());
        let (title, formats): (&str, Vec<(&str, &str)>) = match purpose {
            Purpose::Open => ("Open a pattern or a habitat", Vec::new()),
            Purpose::Lexicon => ("Open a copy of the Life Lexicon", Vec::new()),
            Purpose::OpenBoard => ("Open a board for this habitat", Vec::new()),
            Purpose::Save(_) => (
                "Save as",
                pattern_formats.into_iter().map(|(_, name, extension)| (name, extension)).collect(),
            ),
            Purpose::SaveBoard(_) => ("Save the board", vec![("CSV", "csv")]),
            Purpose::Export(PictureFormat::Png) => ("Save a picture", vec![("PNG", "png")]),
            Purpose::Export(PictureFormat::Mp4) => ("Save a clip", vec![("MP4", "mp4")]),
            Purpose::Export(PictureFormat::Gif) => ("Export an animation", vec![("GIF", "gif")]),
        };
        let opened = self.document().summary().path;
        let beside = opened
            .as_deref()
            .and_then(|path| Some(std::path::absolute(path).ok()?.parent()?.to_owned()));
        let folder = self
            .last_folder
            .clone()
            .or(beside)
            .or_else(|| std::env::current_dir().ok())
            .unwrap_or_default();
        let name_to_save =
            formats.first().map(|(_, extension)| file_name_for(&self.name(), extension));
        self.choosing = Some((
            FileDialog::open(FileQuestion { title, folder, name_to_save, formats }),
            purpose,
        ));
    }

    pub(super) fn show_file_dialog(&mut self, context: &egui::Context) {
        let Some(answer) = self.choosing.as_mut().and_then(|(dialog, _)| dialog.show(context))
        else {
            return;
        };
        context.request_repaint();
        let (Some((_, purpose)), Some(path)) = (self.choosing.take(), answer) else { return };
        self.last_folder = path.parent().map(Path::to_owned);
        match purpose {
            Purpose::Open => self.open(path),
            Purpose::Save(then) => {
                let file = File::to_save(path.clone(), self.usual_format());
                // The dialog has asked about the name as it was typed.
                let accepted =
                    if file.path == path { vec![SaveQuestion::Exists] } else { Vec::new() };
                self.save_as(SaveRequest { file, accepted, then });
            }
            Purpose::Export(format) => self.export(format, path),
            Purpose::Lexicon => {
                self.store_setting("lexicon", path.to_string_lossy().as_ref().into());
                self.read_lexicon();
            }
            Purpose::OpenBoard => self.open_board(path),
            Purpose::SaveBoard(then) => self.save_board(&with_extension(path, "csv"), then),
        }
    }

    pub(super) fn open(&mut self, path: PathBuf) {
        if is_habitat(&path) {
            return self.open_habitat(path.to_string_lossy().into_owned(), None);
        }
        if has_extension(&path, &["csv"]) && !self.shows_pattern() {
            return self.open_board(path);
        }
        self.status = "Opening…".to_owned();
        self.jobs.start(move || model::open(&path), Self::load_or_report);
    }

    /// Of the selection, or else of the board.
    fn export(&mut self, format: PictureFormat, path: PathBuf) {
        let path = with_extension(path, format.extension());
        let (pattern, theme, folders) =
            (self.model.selected_pattern(), self.theme.clone(), self.folders());
        self.status = format!("Writing {}…", file_name(&path));
        let write = move || -> Result<String> {
            let Exported { what, copy } = export(pattern?, format, &path, theme, &folders?)?;
            Ok(format!("Exported {what} to {}{}", file_name(&path), where_kept(copy)))
        };
        self.exports += 1;
        self.jobs.start(write, |app, outcome| {
            app.exports -= 1;
            app.report(outcome);
        });
    }
}
