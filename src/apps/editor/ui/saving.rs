//! The controls that write the user's files, and what they say afterwards.

use super::dialogs::Dialog;
use super::files::Purpose;
use super::requests::{Addition, PendingAction, SaveRequest};
use super::{App, Tab};
use crate::apps::editor::model::{Draft, Moment, Saving};
use crate::base::problem::{Result, printable, quoted};
use crate::base::text::with_commas;
use crate::files::disk::file_name;
use crate::files::library::{Entry, Undo, UserPatterns};
use crate::files::settings::Settings;
use std::path::PathBuf;

/// The further lines of a status, which are shown over the board.
pub fn where_kept(copies: impl IntoIterator<Item = PathBuf>) -> String {
    copies
        .into_iter()
        .map(|copy| format!("\nThe old version is kept as {}", printable(&copy.to_string_lossy())))
        .collect()
}

impl App {
    pub(super) fn save(&mut self, then: Option<PendingAction>) {
        if !self.shows_pattern() {
            return match self.document().summary().path {
                Some(path) => self.save_board(&path, then),
                None => self.choose_file(Purpose::SaveBoard(then)),
            };
        }
        match self.model.file() {
            Some(file) => self.save_as(SaveRequest { file, accepted: Vec::new(), then }),
            None => self.choose_file(Purpose::Save(then)),
        }
    }

    pub(super) fn save_as(&mut self, request: SaveRequest) {
        let SaveRequest { file, accepted, .. } = &request;
        match self.folders().and_then(|folders| self.model.save(file.clone(), accepted, &folders)) {
            Ok(Saving::Asks(question)) => {
                self.dialog = Some(Dialog::SaveQuestion(question, request))
            }
            Ok(Saving::Done(copy)) => {
                let generation = with_commas(self.model.life().generation());
                // That is said once for each file, as is where its old version is.
                let lost_credit = self.model.lost_credit().filter(|_| copy.is_some());
                let credit = lost_credit.map_or(String::new(), |credit| {
                    format!(
                        "\nThe cells have changed, so it no longer credits {}",
                        printable(&credit)
                    )
                });
                self.status = format!(
                    "Saved generation {generation} to {}{credit}{}",
                    file_name(&file.path),
                    where_kept(copy)
                );
                if let Some(action) = request.then {
                    self.do_now(action);
                }
            }
            Err(problem) => _ = self.report(Err(problem)),
        }
    }

    fn own_patterns(&self) -> Result<UserPatterns> {
        let folders = self.folders()?;
        UserPatterns::open(&folders, Settings::load(Some(&folders)).0.builtin)
    }

    pub(super) fn name_for_library(&mut self) {
        let moment = self.model.moment_to_offer();
        let author = self.model.credit_at(moment.unwrap_or(Moment::Now));
        let note = self.model.note_at(moment.unwrap_or(Moment::Now));
        self.dialog =
            Some(Dialog::Name(Addition { name: self.model.name(), author, note, moment }));
    }

    pub(super) fn save_to_library(&mut self, addition: Addition, may_replace: bool) {
        let own = self.own_patterns();
        if !may_replace && own.as_ref().is_ok_and(|own| own.has(&addition.name)) {
            self.dialog = Some(Dialog::Replace(addition));
            return;
        }
        let Addition { name, author, note, moment } = addition;
        let moment = moment.unwrap_or(Moment::Now);
        let saved = own.and_then(|own| {
            self.model.save_to_library(&name, [&author, &note], moment, may_replace, own)
        });
        let message = saved.map(|(to, removals)| {
            let kept = where_kept(removals.into_iter().map(|removal| removal.copy));
            let hiding =
                if to.hides_builtin { "\nIt hides the built-in pattern of that name" } else { "" };
            let file = file_name(&to.file);
            format!("{} is in the saver now, in {file}{hiding}{kept}", quoted(name.trim()))
        });
        if self.report(message) {
            self.tab = Tab::Library;
            self.read_library();
        }
    }

    pub(super) fn delete_from_library(&mut self, entry: &Entry) {
        match self.own_patterns().and_then(|own| Undo::of_removing(entry, own)) {
            Ok(undo) => {
                let kept = where_kept(undo.removals.iter().map(|removal| removal.copy.clone()));
                self.status = format!("Deleted {}{kept}", quoted(&entry.name));
                self.deleted = Some((entry.name.clone(), undo));
            }
            Err(problem) => self.check(Err(problem)),
        }
        self.read_library();
    }

    pub(super) fn undo_deletion(&mut self) {
        let Some((name, undo)) = self.deleted.take() else { return };
        let undone = self.folders().and_then(|folders| undo.apply(&folders));
        self.report(undone.map(|()| format!("{} is back", quoted(&name))));
        self.read_library();
    }

    pub(super) fn keep_draft(&mut self) {
        let Some(recovery) = &mut self.recovery else { return };
        if self.is_closing {
            return recovery.forget();
        }
        let of_pattern = recovery.follow(&self.model);
        let habitat = self.habitat.as_mut();
        let of_habitat = habitat.and_then(|habitat| recovery.follow_habitat(habitat));
        if let Some(problem) = of_pattern.or(of_habitat) {
            self.status = format!("Unsaved work would not survive a crash: {problem}");
        }
    }

    /// Other drafts of its kind wait for a later start, as this one is unsaved work now.
    pub(super) fn restore(&mut self, draft: Draft) {
        let is_habitat = draft.is_habitat();
        self.drafts.retain(|other| other.is_habitat() != is_habitat);
        let Some(recovery) = &mut self.recovery else { return };
        if let Some(habitat) = recovery.restore(draft, &mut self.model) {
            self.habitat = Some(habitat);
        }
        self.show_world(is_habitat);
    }
}
