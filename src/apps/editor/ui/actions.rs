//! What the controls do with the board, the clipboard and other programs.

use super::dialogs::Dialog;
use super::requests::PendingAction;
use super::{App, Tab};
use crate::apps::editor::fetch;
use crate::apps::editor::model::{self, Action, Loadable, Zoom};
use crate::apps::gui::own_commands;
use crate::base::problem::{Problem, Result};
use crate::files::folders::Folders;
use crate::files::formats::{self, apgcode};
use crate::files::settings::{self, Settings};
use crate::world::pattern::Pattern;

impl App {
    /// On the document that is on the screen.
    pub(super) fn act(&mut self, action: Action) {
        let now = self.now;
        let outcome = self.document_mut().act(action, now);
        self.check(outcome);
    }

    pub(super) fn zoom(&mut self, direction: Zoom) {
        self.act(Action::ZoomAt(self.document().camera().screen().middle(), direction));
    }

    /// A job's end waits while a question is open, as it may have one of its own.
    pub(super) fn finish_jobs(&mut self) {
        while !self.is_asking()
            && let Some(finish) = self.jobs.take_finished()
        {
            finish(self);
        }
    }

    pub(super) fn store_setting(&mut self, key: &str, value: toml_edit::Value) {
        let stored = self.folders().and_then(|folders| settings::store(&folders, key, Some(value)));
        self.check(stored.map(drop));
        self.settings = Settings::load(self.folders.as_ref()).0;
    }

    /// Puts a success in the status line, and a failure in a dialog. Says which it was.
    pub(super) fn report(&mut self, outcome: Result<String>) -> bool {
        self.status = outcome.clone().unwrap_or_default();
        let Err(problem) = outcome else { return true };
        self.dialog = Some(Dialog::Error(problem));
        false
    }

    /// Puts a failure in a dialog.
    pub(super) fn check(&mut self, outcome: Result<()>) {
        if let Err(problem) = outcome {
            self.report(Err(problem));
        }
    }

    pub(super) fn load_or_report(&mut self, loadable: Result<Loadable>) {
        match loadable {
            Ok(loadable) => self.do_unless_unsaved(PendingAction::Load(Box::new(loadable))),
            Err(problem) => self.check(Err(problem)),
        }
    }

    /// Asks first if that would lose work, with that work on the screen.
    pub(super) fn do_unless_unsaved(&mut self, action: PendingAction) {
        let is_about_habitat =
            matches!(action, PendingAction::Close | PendingAction::LoadHabitat(_));
        let would_lose_work = if is_about_habitat {
            self.habitat.as_ref().is_some_and(|habitat| habitat.has_unsaved_work())
        } else {
            self.model.has_unsaved_work()
        };
        if !would_lose_work {
            return self.do_now(action);
        }
        self.show_world(is_about_habitat);
        self.dialog = Some(Dialog::Unsaved(action));
    }

    /// The habitat, or else the pattern.
    pub(super) fn show_world(&mut self, is_habitat: bool) {
        if is_habitat {
            self.tab = Tab::Habitats;
        } else if self.tab == Tab::Habitats {
            self.tab = Tab::Library;
        }
    }

    pub(super) fn do_now(&mut self, action: PendingAction) {
        self.show_world(matches!(action, PendingAction::LoadHabitat(_)));
        match action {
            PendingAction::Close => self.do_unless_unsaved(PendingAction::CloseAfterHabitat),
            PendingAction::CloseAfterHabitat => self.is_closing = true,
            PendingAction::New => {
                self.status.clear();
                self.model.start_afresh();
            }
            PendingAction::Load(loadable) => {
                let warning = loadable.warning.as_ref().map(Problem::to_string);
                self.status = warning.or(loadable.pattern.credit.clone()).unwrap_or_default();
                self.model.load(*loadable);
            }
            PendingAction::LoadHabitat(habitat) => {
                self.status = habitat.world.habitat.description.clone();
                self.habitat = Some(*habitat);
            }
        }
    }

    pub(super) fn paste_text(&mut self, text: &str) {
        // The address of an object on Catagolue says all that there is to fetch.
        let Some(link) = fetch::link(text).filter(|link| !apgcode::is_in(link)).map(str::to_owned)
        else {
            return self.paste_or_report(model::parse(text.as_bytes(), "the clipboard"));
        };
        self.status = format!("Fetching {link}…");
        self.jobs.start(
            move || model::parse(&fetch::fetch(&link, fetch::TIME_OUT)?, &link),
            Self::paste_or_report,
        );
    }

    /// On an empty board it is opened, with its name and its rule.
    fn paste_or_report(&mut self, pasted: Result<Loadable>) {
        match pasted {
            Ok(Loadable { pattern, warning, .. }) if self.model.life().population() > 0 => {
                self.place(pattern);
                self.status.extend(warning.map(|warning| format!("\n{warning}")));
            }
            other => self.load_or_report(other),
        }
    }

    pub(super) fn place(&mut self, pattern: Pattern) {
        self.show_world(false);
        let floated =
            self.model.float(pattern, self.pointed_cell.unwrap_or(self.model.middle_cell()));
        // A second line of the status is shown over the board, where it cannot be missed.
        self.report(
            floated.map(|remark| remark.map_or(String::new(), |remark| format!("\n{remark}"))),
        );
    }

    /// The selection, or else the board. Says whether it could.
    pub(super) fn copy(&mut self, context: &egui::Context) -> bool {
        let copied = self.model.copy().map(|text| context.copy_text(text));
        self.report(copied.map(|()| "Copied".to_owned()))
    }

    pub(super) fn cut(&mut self, context: &egui::Context) {
        if self.model.selection().is_some() && self.copy(context) {
            let deleted = self.model.delete_selection();
            self.report(deleted.map(|()| "Cut".to_owned()));
        }
    }

    pub(super) fn folders(&self) -> Result<Folders> {
        self.folders.clone().map_or_else(Folders::find, Ok)
    }

    pub(super) fn preview_in_saver(&mut self) {
        let (rle, _) = formats::write_any(&self.model.edits.state().pattern());
        let preview = move || {
            let folder = tempfile::tempdir().map_err(Problem::new)?;
            let file = folder.path().join("Untitled.rle");
            crate::files::atomic::write(&file, rle.as_bytes())?;
            // With a seed, a preview stays out of the history.
            own_commands::run(&[
                "run",
                "--fullscreen",
                "--seed",
                "1",
                "--pattern",
                &file.to_string_lossy(),
            ])
        };
        self.jobs.start(preview, |app, outcome| _ = app.report(outcome.map(|_| String::new())));
    }
}
