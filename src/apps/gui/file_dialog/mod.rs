//! Choosing a file: in the system's dialog, or where a desktop has none, in one within our window.

#[cfg(x11_or_wayland)]
mod in_window;

use super::answers::{Answer, answers};
use super::style;
use crate::base::job::Job;
use crate::files::disk::has_extension;

use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Finding that there is no system dialog takes less.
const BRIEF_WAIT: Duration = Duration::from_millis(60);

#[derive(Clone)]
pub struct FileQuestion {
    pub title: &'static str,
    pub folder: PathBuf,
    /// With its extension. None to choose a file that exists.
    pub name_to_save: Option<String>,
    /// What can be saved: each a name and an extension, the usual first.
    pub formats: Vec<(&'static str, &'static str)>,
}

/// For a title, which may hold signs that would make a path of it.
pub fn file_name_for(title: &str, extension: &str) -> String {
    format!("{}.{extension}", title.replace(['/', '\\', ':'], "-"))
}

pub fn with_extension(mut path: PathBuf, extension: &str) -> PathBuf {
    if !has_extension(&path, &[extension]) {
        path.as_mut_os_string().push(format!(".{extension}"));
    }
    path
}

enum Stage {
    /// The system's dialog is open, or is being looked for. It gives None if there is none.
    System(Job<Option<Option<PathBuf>>>),
    #[cfg(x11_or_wayland)]
    InWindow(Box<egui_file_dialog::FileDialog>),
}

pub struct FileDialog {
    #[cfg_attr(not(x11_or_wayland), expect(dead_code))]
    question: FileQuestion,
    stage: Stage,
    opened_at: Instant,
}

impl FileDialog {
    pub fn open(question: FileQuestion) -> Self {
        let asked = question.clone();
        let job = Job::start(move || has_system_dialog().then(|| ask_system(asked)));
        Self { question, stage: Stage::System(job), opened_at: Instant::now() }
    }

    /// Some once it has ended, with the file unless it was cancelled. Either dialog has asked
    /// before it gives a file to save that exists.
    pub fn show(&mut self, context: &egui::Context) -> Option<Option<PathBuf>> {
        #[cfg_attr(not(x11_or_wayland), expect(clippy::infallible_destructuring_match))]
        let job = match &mut self.stage {
            Stage::System(job) => job,
            #[cfg(x11_or_wayland)]
            Stage::InWindow(dialog) => return in_window::show(dialog, context),
        };
        match job.take() {
            Some(Some(file)) => Some(file),
            #[cfg(x11_or_wayland)]
            Some(None) => {
                self.stage = Stage::InWindow(Box::new(in_window::open(&self.question)));
                context.request_repaint();
                None
            }
            _ if job.is_over() => Some(None),
            _ if self.opened_at.elapsed() < BRIEF_WAIT => {
                context.request_repaint_after(BRIEF_WAIT);
                None
            }
            _ => show_waiting(context).then_some(None),
        }
    }
}

/// The system's dialog may open behind the window. Says whether the user gave up on it.
fn show_waiting(context: &egui::Context) -> bool {
    let shown = style::modal(context, |ui| {
        ui.heading("Choose a file in the dialog");
        answers(ui, ("Cancel", "Go on without a file (Esc)"), true, &[]) == Some(Answer::Yes)
    });
    shown.inner || shown.should_close()
}

fn ask_system(question: FileQuestion) -> Option<PathBuf> {
    let mut dialog =
        rfd::FileDialog::new().set_title(question.title).set_directory(question.folder);
    for (name, extension) in question.formats {
        dialog = dialog.add_filter(name, &[extension]);
    }
    match question.name_to_save {
        Some(name) => dialog.set_file_name(name).save_file(),
        None => dialog.pick_file(),
    }
}

#[cfg(not(x11_or_wayland))]
fn has_system_dialog() -> bool {
    true
}

/// `rfd` gives the same answer for no dialog as for one that was cancelled, so the portal is asked first.
#[cfg(x11_or_wayland)]
fn has_system_dialog() -> bool {
    use crate::platform::linux::bus;
    let version = || {
        let (name, path) = ("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop");
        bus::proxy(&bus::session()?, name, path, "org.freedesktop.portal.FileChooser")?
            .get_property::<u32>("version")
    };
    version().is_ok()
}
