//! What the controls and their shortcuts do with files, the clipboard and other programs.

use super::App;
use super::chooser::{Chooser, Purpose};
use super::dialogs::Dialog;
use super::requests::PendingAction;
use crate::desktop::this_program;
use crate::editor::fetch;
use crate::editor::model::{self, EditHistory, Loadable, Zoom};
use crate::folders::Folders;
use crate::problem::{Problem, Result};
use egui::{Event, Key, Modifiers};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

/// Work on another thread, which ends with something to do on this one.
pub struct Job(Receiver<Callback>);
type Callback = Box<dyn FnOnce(&mut App) + Send>;

const JOB_POLL: Duration = Duration::from_millis(60);

impl App {
    pub(super) fn in_background<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let (sender, receiver) = mpsc::channel::<Callback>();
        std::thread::spawn(move || {
            let result = work();
            _ = sender.send(Box::new(move |app| then(app, result)));
        });
        self.jobs.push(Job(receiver));
    }

    /// A job's end waits while a question is open, as it may have one of its own.
    pub(super) fn finish_jobs(&mut self, context: &egui::Context) {
        for job in std::mem::take(&mut self.jobs) {
            match if self.dialog.is_some() { Err(TryRecvError::Empty) } else { job.0.try_recv() } {
                Ok(callback) => callback(self),
                Err(TryRecvError::Empty) => self.jobs.push(job),
                Err(TryRecvError::Disconnected) => {}
            }
        }
        if !self.jobs.is_empty() && self.dialog.is_none() {
            context.request_repaint_after(JOB_POLL);
        }
    }

    /// Puts a success in the status line, and a failure in a dialog. Says which it was.
    pub(super) fn report(&mut self, outcome: Result<String>) -> bool {
        self.status = outcome.clone().unwrap_or_default();
        let Err(problem) = outcome else { return true };
        self.dialog = Some(Dialog::Error(problem));
        false
    }

    pub(super) fn load_or_report(&mut self, loadable: Result<Loadable>) {
        match loadable {
            Ok(loadable) => self.do_unless_unsaved(PendingAction::Load(Box::new(loadable))),
            Err(problem) => _ = self.report(Err(problem)),
        }
    }

    pub fn ask_to_close(&mut self) {
        self.do_unless_unsaved(PendingAction::Close);
    }

    /// Asks first if that would lose work.
    fn do_unless_unsaved(&mut self, action: PendingAction) {
        if self.model.has_unsaved_work() {
            self.dialog = Some(Dialog::Unsaved(action));
        } else {
            self.do_now(action);
        }
    }

    pub(super) fn do_now(&mut self, action: PendingAction) {
        match action {
            PendingAction::Close => self.is_closed = true,
            PendingAction::Load(loadable) => {
                let warning = loadable.warning.as_ref().map(Problem::to_string);
                self.status = warning.or(loadable.pattern.credit.clone()).unwrap_or_default();
                self.model.load(*loadable);
            }
        }
    }

    pub(super) fn open(&mut self, path: PathBuf) {
        self.status = "Opening…".to_owned();
        self.in_background(move || model::open(&path), Self::load_or_report);
    }

    pub fn paste(&mut self, text: &str) {
        let Some(link) = fetch::link(text).map(str::to_owned) else {
            return self.load_or_report(model::parse(text.as_bytes(), "the clipboard"));
        };
        self.status = format!("Fetching {link}…");
        self.in_background(
            move || model::parse(&fetch::fetch(&link, fetch::TIME_OUT)?, &link),
            Self::load_or_report,
        );
    }

    pub(super) fn copy(&mut self, context: &egui::Context) {
        context.copy_text(self.model.as_rle());
        self.status = "Copied as RLE".to_owned();
    }

    pub(super) fn choose_file(&mut self, purpose: Purpose) {
        self.dialog =
            Some(Dialog::Choose(Chooser::new(purpose, self.model.file().as_ref(), &self.name())));
    }

    pub(super) fn folders(&self) -> Result<Folders> {
        self.folders.clone().map_or_else(Folders::find, Ok)
    }

    pub(super) fn preview_in_saver(&mut self) {
        let rle = self.model.as_rle();
        let preview = move || {
            let folder = tempfile::tempdir().map_err(Problem::new)?;
            let file = folder.path().join("Untitled.rle");
            crate::atomic::write(&file, rle.as_bytes())?;
            // With a seed, a preview stays out of the history.
            run_self(&["run", "--fullscreen", "--seed", "1", "--pattern", &file.to_string_lossy()])
        };
        self.in_background(preview, |app, outcome| _ = app.report(outcome.map(|()| String::new())));
    }

    pub(super) fn take_shortcuts(&mut self, context: &egui::Context) {
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        if let Some(dropped) = dropped.into_iter().find_map(|file| file.path) {
            match dropped.to_str().and_then(fetch::link) {
                Some(link) => self.paste(link),
                None => self.open(dropped),
            }
        }
        let command = Modifiers::COMMAND;
        let shifted = Modifiers::COMMAND | Modifiers::SHIFT;
        let with_command: [Shortcut; 7] = [
            (shifted, Key::S, |app| app.choose_file(Purpose::Save(None))),
            (command, Key::S, |app| app.save(None)),
            (command, Key::O, |app| app.choose_file(Purpose::Open)),
            (command, Key::L, Self::name_for_library),
            (command, Key::P, Self::preview_in_saver),
            (command, Key::Q, Self::ask_to_close),
            (command, Key::W, Self::ask_to_close),
        ];
        let is_typing = context.text_edit_focused();
        let on_the_board: [Shortcut; 9] = [
            (shifted, Key::Z, |app| app.model.stop_and(EditHistory::redo)),
            (command, Key::Y, |app| app.model.stop_and(EditHistory::redo)),
            (command, Key::Z, |app| app.model.stop_and(EditHistory::undo)),
            (Modifiers::NONE, Key::Period, |app| app.model.step()),
            (Modifiers::NONE, Key::R, |app| app.model.stop_and(EditHistory::rewind)),
            (Modifiers::NONE, Key::F, |app| app.model.fit(0)),
            (Modifiers::NONE, Key::Plus, |app| app.model.zoom(Zoom::In)),
            (Modifiers::NONE, Key::Equals, |app| app.model.zoom(Zoom::In)),
            (Modifiers::NONE, Key::Minus, |app| app.model.zoom(Zoom::Out)),
        ];
        // In the order typed, and once for each press, however many fall in one frame.
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::Paste(text) if !is_typing => self.paste(&text),
                Event::Copy if !is_typing => self.copy(context),
                Event::Key { key, pressed: true, modifiers, .. } => {
                    let on_the_board = if is_typing { &[][..] } else { &on_the_board[..] };
                    let shortcut =
                        with_command.iter().chain(on_the_board).find(|(wanted, with, _)| {
                            *with == key && modifiers.matches_logically(*wanted)
                        });
                    if let Some((.., action)) = shortcut {
                        action(self);
                    }
                }
                _ => {}
            }
        }
    }
}

type Shortcut = (Modifiers, Key, fn(&mut App));

/// Runs another command of this program to its end.
pub fn run_self(arguments: &[&str]) -> Result<()> {
    let program = this_program()?;
    let output = Command::new(&program)
        .args(arguments)
        .stdin(Stdio::null())
        .output()
        .map_err(|error| Problem::io("start", &program, error))?;
    if output.status.success() {
        Ok(())
    } else {
        Err(Problem::new(String::from_utf8_lossy(&output.stderr).trim()))
    }
}
