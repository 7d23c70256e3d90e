//! Saving the board in a file or in the library.

use super::Model;
use super::files::{File, OpenedFile, Version};
use crate::atomic;
use crate::disk;
use crate::folders::Folders;
use crate::grid::Board;
use crate::library::{self, Removal, UserPatterns};
use crate::pattern::naming;
use crate::problem::Result;
use crate::removed;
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
        let source = state.document.borrow().file.clone();
        let source = source.filter(|opened| {
            opened.file.path == *path || disk::is_same_file(&opened.file.path, path)
        });
        let is_unchanged = source
            .as_ref()
            .is_some_and(|opened| old.as_deref().map(Version::of) == Some(opened.version));

        let mut pattern = state.pattern();
        if pattern.name.is_empty() {
            naming::tidy(&mut pattern, &path.file_name().unwrap_or_default().to_string_lossy());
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
        let mut document = state.document.borrow_mut();
        document.details.name = pattern.name;
        document.saved = Some(state.id());
        document.file = Some(OpenedFile { file, version: Version::of(&new), is_ours: true });
        Ok(Saving::Done(copy))
    }

    /// What "Add to the saver" offers first, if there is a choice: the start, unless the user has
    /// drawn since.
    pub fn moment_to_offer(&self) -> Option<Moment> {
        let start = self.edits.start_of_run()?;
        Some(if start.drawing == self.edits.state().drawing { Moment::Start } else { Moment::Now })
    }

    /// Returns the file that it went to, and those that it replaced a pattern in.
    pub fn save_to_library(
        &mut self,
        name: &str,
        moment: Moment,
        may_replace: bool,
        mut own: UserPatterns,
    ) -> Result<(PathBuf, Vec<Removal>)> {
        let start = if moment == Moment::Start { self.edits.start_of_run() } else { None };
        let state = start.unwrap_or(self.edits.state());
        let mut pattern = state.pattern().named(name.trim());
        if pattern.board == Board::PLANE && !pattern.is_tree() {
            pattern = pattern.counted_from_corner();
        }
        let destination = own.add(pattern, may_replace)?;
        let removals = own.save()?;
        let mut document = state.document.borrow_mut();
        document.in_library = Some(state.id());
        // The opened file keeps the name that it came with.
        if document.file.is_none() {
            name.trim().clone_into(&mut document.details.name);
        }
        Ok((destination.file, removals))
    }
}
