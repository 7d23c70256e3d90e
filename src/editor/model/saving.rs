//! Saving the board in a file or in the library.

use super::Model;
use super::files::{File, OpenedFile, Version};
use crate::atomic;
use crate::disk;
use crate::folders::Folders;
use crate::grid::{Board, Cell};
use crate::library::{self, Own, Removal};
use crate::pattern::{Pattern, naming};
use crate::problem::Result;
use crate::removed;
use std::path::PathBuf;

/// Why a save needs the user's word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    EmptyBoard,
    ChangedOnDisk,
    /// A file that the board did not come from is in the way.
    Exists,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Saving {
    /// Nothing was written.
    Asks(Doubt),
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
    /// Saves the generation on the screen, unless there is a doubt that is not `accepted` yet.
    pub fn save(&mut self, file: File, accepted: &[Doubt], folders: &Folders) -> Result<Saving> {
        let (state, path) = (self.colony.state(), &file.path);
        let is_in_library = path.starts_with(&folders.config);
        let _lock = is_in_library
            .then(|| atomic::lock(&folders.config, atomic::USUAL_PATIENCE))
            .transpose()?;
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
        let doubts = [
            (Doubt::EmptyBoard, pattern.cells.is_empty()),
            (Doubt::ChangedOnDisk, source.is_some() && !is_unchanged),
            (Doubt::Exists, source.is_none() && old.is_some()),
        ];
        if let Some((doubt, _)) =
            doubts.into_iter().find(|(doubt, holds)| *holds && !accepted.contains(doubt))
        {
            return Ok(Saving::Asks(doubt));
        }

        let is_ours = is_unchanged && source.is_some_and(|opened| opened.is_ours);
        let must_keep = old.is_some_and(|old| !old.is_empty()) && !is_ours;
        let copy = must_keep.then(|| removed::keep(folders, path)).transpose()?;
        atomic::write(path, &new)?;
        let mut document = state.document.borrow_mut();
        document.details.name = pattern.name;
        document.saved = Some(state.mark());
        document.file = Some(OpenedFile { file, version: Version::of(&new), is_ours: true });
        Ok(Saving::Done(copy))
    }

    /// What "Add to the saver" offers first, if there is a choice: the start, unless the user has
    /// drawn since.
    pub fn moment_to_offer(&self) -> Option<Moment> {
        let start = self.colony.start_of_run()?;
        Some(if start.drawing == self.colony.state().drawing { Moment::Start } else { Moment::Now })
    }

    /// Returns the file that it went to, and those that it replaced a pattern in.
    pub fn save_to_library(
        &mut self,
        name: &str,
        moment: Moment,
        may_replace: bool,
        mut own: Own,
    ) -> Result<(PathBuf, Vec<Removal>)> {
        let start = self.colony.start_of_run().filter(|_| moment == Moment::Start);
        let state = start.unwrap_or(self.colony.state());
        let pattern = Pattern { name: name.trim().to_owned(), ..state.pattern() };
        let corner =
            if pattern.board == Board::PLANE { pattern.bounds().corner() } else { Cell::default() };
        let cells = pattern.cells.iter().map(|cell| cell.moved(-corner.x, -corner.y)).collect();
        let destination = own.add(pattern.with_cells(cells), may_replace)?;
        let removals = own.save()?;
        let mut document = state.document.borrow_mut();
        document.in_library = Some(state.mark());
        // The opened file keeps the name that it came with.
        if document.file.is_none() {
            name.trim().clone_into(&mut document.details.name);
        }
        Ok((destination.file, removals))
    }
}
