//! Saving the board in a file or in the library.

use super::Model;
use super::files::{File, OpenedFile, Version};
use super::state::State;
use crate::base::problem::Result;
use crate::files::folders::Folders;
use crate::files::formats::naming;
use crate::files::library::{self, Destination, UserPatterns};
use crate::files::removed::{self, Removal};
use crate::files::{atomic, disk};
use crate::world::grid::Board;
use std::path::PathBuf;

/// Why a save needs the user's word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveQuestion {
    EmptyBoard,
    ChangedOnDisk,
    /// A file that the board did not come from is in the way.
    Exists,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Saving {
    /// Nothing was written.
    Asks(SaveQuestion),
    /// With the copy of the old version, if one was kept.
    Done(Option<PathBuf>),
}

/// Which board of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Start,
    Now,
}

impl Model {
    /// Saves the generation on the screen, unless there is a question that is not `accepted` yet.
    pub fn save(
        &mut self,
        file: File,
        accepted: &[SaveQuestion],
        folders: &Folders,
    ) -> Result<Saving> {
        let state = self.edits.state();
        let path = &file.path;
        let is_in_library = path.starts_with(&folders.config);
        let _lock = if is_in_library {
            Some(atomic::lock(&folders.config, atomic::USUAL_TIMEOUT)?)
        } else {
            None
        };
        let old = library::stored_bytes(path)?;
        let source = state.record.borrow().file.clone();
        let source = source.filter(|opened| {
            opened.file.path == *path || disk::is_same_file(&opened.file.path, path)
        });
        let is_unchanged = source
            .as_ref()
            .is_some_and(|opened| old.as_deref().map(Version::of) == Some(opened.version));

        let mut pattern = state.pattern();
        if pattern.name.is_empty() {
            naming::tidy(&mut pattern, &disk::file_name(path));
        }
        atomic::check_writable(path)?;
        let new =
            file.contents_with(&pattern, old.as_deref().unwrap_or_default(), source.is_some());
        let new = new.map_err(|problem| problem.in_file(path))?;
        let questions = [
            (SaveQuestion::EmptyBoard, pattern.is_empty()),
            (SaveQuestion::ChangedOnDisk, source.is_some() && !is_unchanged),
            (SaveQuestion::Exists, source.is_none() && old.is_some()),
        ];
        if let Some((question, _)) =
            questions.into_iter().find(|(question, holds)| *holds && !accepted.contains(question))
        {
            return Ok(Saving::Asks(question));
        }

        let is_ours = is_unchanged && source.is_some_and(|opened| opened.is_ours);
        let must_keep = old.is_some_and(|old| !old.is_empty()) && !is_ours;
        let copy = if must_keep { Some(removed::keep(folders, path)?) } else { None };
        atomic::write(path, &new)?;
        let mut record = state.record.borrow_mut();
        record.details.name = pattern.name;
        record.saved = Some(state.id());
        record.file = Some(OpenedFile { file, version: Version::of(&new), is_ours: true });
        Ok(Saving::Done(copy))
    }

    /// What "Add to the saver" offers first, if there is a choice: the start, unless the user has
    /// drawn since.
    pub fn moment_to_offer(&self) -> Option<Moment> {
        let start = self.edits.start_of_run()?;
        Some(if start.drawing == self.edits.state().drawing { Moment::Start } else { Moment::Now })
    }

    fn state_at(&self, moment: Moment) -> &State {
        let start = if moment == Moment::Start { self.edits.start_of_run() } else { None };
        start.unwrap_or(self.edits.state())
    }

    /// Empty unless the cells of that moment are those that someone is credited with.
    pub fn credit_at(&self, moment: Moment) -> String {
        self.state_at(moment).details().credit.unwrap_or_default()
    }

    /// The same for the note.
    pub fn note_at(&self, moment: Moment) -> String {
        self.state_at(moment).details().note_in_comments().unwrap_or_default()
    }

    /// The credit that the pattern came with, if its cells have been changed since.
    pub fn lost_credit(&self) -> Option<String> {
        let credit = self.edits.state().record.borrow().details.credit.clone();
        credit.filter(|_| self.credit_at(Moment::Now).is_empty())
    }

    /// Returns where it went, and the files that it replaced a pattern in.
    pub fn save_to_library(
        &mut self,
        name: &str,
        [author, note]: [&str; 2],
        moment: Moment,
        may_replace: bool,
        mut own: UserPatterns,
    ) -> Result<(Destination, Vec<Removal>)> {
        let state = self.state_at(moment);
        let mut pattern = state.pattern().named(name.trim());
        pattern.credit = library::typed_credit(author);
        let mut details = state.details();
        details.credit.clone_from(&pattern.credit);
        library::set_typed_note(&mut pattern, note)?;
        details.comments.clone_from(&pattern.comments);
        if pattern.board == Board::PLANE && !pattern.is_tree() {
            pattern = pattern.counted_from_corner();
        }
        let destination = own.add(pattern, may_replace)?;
        let removals = own.save()?;
        state.record.borrow_mut().in_library = Some(state.id());
        // The opened file keeps the name and the credit that it came with.
        if self.file().is_none() {
            state.record.borrow_mut().details = details.named(name.trim());
            state.take_details();
        }
        Ok((destination, removals))
    }
}
