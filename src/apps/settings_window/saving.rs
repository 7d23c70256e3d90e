//! Saving a picture or a clip of one of the latest scenes.

use super::SettingsWindow;
use crate::apps::gui::file_dialog::{FileDialog, FileQuestion, file_name_for, with_extension};
use crate::apps::gui::{own_commands, style};
use crate::base::problem::{Problem, Result, printable};
use crate::files::folders::Folders;
use crate::files::removed;
use crate::files::settings::PATTERN_LENGTH;
use crate::show::Record;
use egui::Ui;
use std::ffi::OsString;
use std::path::Path;

/// The moment of a scene that its picture shows, as a share of its length.
const PICTURED_MOMENT: f64 = 0.85;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Picture,
    Clip,
}

/// Each with its button, its tip, and the name and the extension of its format.
const FORMS: [(Form, &str, &str, (&str, &str)); 2] = [
    (
        Form::Clip,
        "Save a clip",
        "One of the latest scenes, as an MP4. That needs ffmpeg",
        ("MP4", "mp4"),
    ),
    (Form::Picture, "Save a picture", "One of the latest scenes, as a PNG", ("PNG", "png")),
];

/// While the user chooses the file.
pub struct Saving {
    dialog: FileDialog,
    scene: Record,
    form: Form,
    extension: &'static str,
}

impl SettingsWindow {
    pub(super) fn saving_menus(&mut self, ui: &mut Ui, scenes: &[Record]) {
        for (form, title, tip, format @ (_, extension)) in FORMS {
            let list = |ui: &mut Ui| {
                let mut picked: Option<&Record> = None;
                for scene in scenes {
                    if ui.button(printable(&scene.name)).clicked() {
                        picked = Some(scene);
                    }
                }
                picked
            };
            let menu =
                ui.add_enabled_ui(!scenes.is_empty(), |ui| ui.menu_button(title, list)).inner;
            style::explained(menu.response, tip);
            let Some(scene) = menu.inner.flatten() else { continue };
            let name_to_save = Some(file_name_for(&scene.name, extension));
            let question = FileQuestion {
                title,
                folder: self.folders.home.clone(),
                name_to_save,
                formats: vec![format],
            };
            self.saving = Some(Saving {
                dialog: FileDialog::open(question),
                scene: scene.clone(),
                form,
                extension,
            });
        }
    }

    pub(super) fn show_saving_dialog(&mut self, context: &egui::Context) {
        let Some(answer) = self.saving.as_mut().and_then(|saving| saving.dialog.show(context))
        else {
            return;
        };
        context.request_repaint();
        let (Some(Saving { scene, form, extension, .. }), Some(path)) =
            (self.saving.take(), answer)
        else {
            return;
        };
        let (path, folders) = (with_extension(path, extension), self.folders.clone());
        self.report(Ok(format!("Writing {}…", path.display())));
        self.jobs.start(move || save(&scene, form, &path, &folders), Self::report);
    }
}

/// It has `render` play the scene again.
fn save(scene: &Record, form: Form, path: &Path, folders: &Folders) -> Result<String> {
    let flags = scene
        .replay
        .strip_prefix("lifescreen run ")
        .and_then(|flags| shell_words::split(flags).ok());
    let flags: Vec<String> = flags
        .ok_or_else(|| Problem::new("the history does not say how to play this scene again"))?;
    let number_after =
        |flag: &str| flags.iter().skip_while(|word| *word != flag).nth(1)?.parse::<f64>().ok();
    let seconds = number_after("--seconds")
        .unwrap_or(PATTERN_LENGTH.as_secs_f64() / number_after("--speed").unwrap_or(1.0));
    let time = if form == Form::Clip {
        format!("--duration={seconds}")
    } else {
        format!("--at={}", seconds * PICTURED_MOMENT)
    };
    let kept = if path.is_file() {
        format!(". The old file is kept as {}", removed::keep(folders, path)?.display())
    } else {
        String::new()
    };
    let mut output = OsString::from("--output=");
    output.push(path);
    let arguments =
        ["render", "--size=1920x1080", &time].map(OsString::from).into_iter().chain([output]);
    own_commands::run(&Vec::from_iter(arguments.chain(flags.iter().map(OsString::from))))?;
    Ok(format!("Saved {}{kept}", path.display()))
}
