//! The library: the built-in patterns and the user's, under unique names.

mod builtin;
mod entry;
pub mod lexicon;
mod merger;
mod own;
mod reading;
mod refresh;
mod shelf;
#[cfg(test)]
mod tests;
pub mod worlds;

use crate::folders::Folders;
use crate::pattern::{Limits, naming};
use crate::problem::{Problem, Result, nearest, quoted};
pub use entry::Entry;
use merger::Merger;
pub use own::{Own, Removal};
pub use reading::{
    contents_of, is_file, limited_bytes, no_pattern, read_argument, sole_pattern, stored_bytes,
};
pub use refresh::Depth;
use rustc_hash::{FxHashMap, FxHashSet};
use shelf::Shelf;
use std::path::{Path, PathBuf};

/// So many new or changed patterns play ahead of their turn; a whole collection takes its turn.
const MOST_FRESH: usize = 8;

/// A file or folder that patterns come from.
#[derive(Clone, Debug)]
pub struct Root {
    pub path: PathBuf,
    /// Whether its absence is a problem.
    pub is_required: bool,
}

#[derive(Debug, Default)]
pub struct Library {
    builtin: Vec<Entry>,
    bundled: Shelf,
    roots: Vec<Root>,
    shelves: Vec<(PathBuf, Shelf)>,
    /// How many of the shelves, from the first, are roots themselves and not in a folder.
    root_files: usize,
    folder_problems: Vec<Problem>,
    entries: Vec<Entry>,
    /// Indices of `entries` by lower-case name, and by the names of their twins.
    by_name: FxHashMap<String, usize>,
    limits: Limits,
    was_refreshed: bool,
    /// Whether the last refresh passed over no file.
    was_read_whole: bool,
    was_ever_read_whole: bool,
    fresh: Vec<Entry>,
}

impl Library {
    /// A library that has read no file until it is refreshed.
    pub fn new(with_builtin: bool, roots: Vec<Root>) -> Self {
        let mut library = Self {
            builtin: if with_builtin { builtin::entries() } else { Vec::new() },
            roots,
            ..Self::default()
        };
        library.merge();
        library
    }

    pub fn of_user(with_builtin: bool, folders: Option<&Folders>) -> Self {
        let paths = folders
            .into_iter()
            .flat_map(|folders| [folders.patterns_file(), folders.patterns_folder()]);
        let mut library =
            Self::new(with_builtin, paths.map(|path| Root { path, is_required: false }).collect());
        if let Some(path) =
            folders.and_then(|folders| folders.bundled_patterns.as_deref()).filter(|_| with_builtin)
        {
            library.add_to_builtin(path);
        }
        library
    }

    /// The patterns of this file count as ours: they replace embedded ones, and yield to the user's.
    fn add_to_builtin(&mut self, path: &Path) {
        self.bundled.read(path, None, false, Limits::SAVER);
        for entry in std::mem::take(&mut self.bundled.entries) {
            match self
                .builtin
                .iter_mut()
                .find(|ours| ours.name.to_lowercase() == entry.name.to_lowercase())
            {
                Some(ours) if ours.packed.fingerprint == entry.packed.fingerprint => {}
                Some(ours) => *ours = entry,
                None => self.builtin.push(entry),
            }
        }
        self.merge();
    }

    pub fn of_files(paths: &[PathBuf]) -> Self {
        Self::new(
            false,
            paths.iter().map(|path| Root { path: path.clone(), is_required: true }).collect(),
        )
    }

    /// Call it before the first refresh.
    pub fn within(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn is_read_whole(&self) -> bool {
        self.was_read_whole
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        let in_folders =
            self.shelves.iter().skip(self.root_files).filter(|(_, shelf)| !shelf.is_junk);
        self.root_problems()
            .chain(in_folders.flat_map(|(_, shelf)| &shelf.problems))
            .chain(&self.folder_problems)
            .chain(&self.bundled.problems)
    }

    /// About patterns that play, but may not be what their authors meant.
    pub fn warnings(&self) -> impl Iterator<Item = &Problem> {
        self.shelves.iter().flat_map(|(_, shelf)| &shelf.warnings)
    }

    /// The problems of the files that are no part of a folder: those that people edit by hand.
    pub fn root_problems(&self) -> impl Iterator<Item = &Problem> {
        self.shelves.iter().take(self.root_files).flat_map(|(_, shelf)| &shelf.problems)
    }

    /// The next of the patterns that were added or changed since the library was first read.
    pub fn take_fresh(&mut self) -> Option<Entry> {
        while !self.fresh.is_empty() {
            let fresh = self.fresh.remove(0);
            let listed = self.entries.iter().find(|entry| {
                entry.packed.fingerprint == fresh.packed.fingerprint
                    && entry.title() == fresh.title()
            });
            if listed.is_some() {
                return listed.cloned();
            }
        }
        None
    }

    pub fn get(&self, name: &str) -> Option<&Entry> {
        self.by_name.get(&name.trim().to_lowercase()).map(|&index| &self.entries[index])
    }

    /// As `get`, but not by the name of a twin.
    pub fn listed_as(&self, name: &str) -> Option<&Entry> {
        self.get(name).filter(|entry| entry.name.to_lowercase() == name.trim().to_lowercase())
    }

    /// The pattern of this name. The folders are read only if the files beside them lack it.
    pub fn find(&mut self, name: &str) -> Result<Entry> {
        self.refresh(Depth::Glance(0));
        let in_root_file =
            |file: &Path| self.shelves[..self.root_files].iter().any(|(path, _)| path == file);
        if !self.listed_as(name).is_some_and(|entry| entry.file.as_deref().is_none_or(in_root_file))
        {
            self.refresh(Depth::Whole);
        }
        self.get(name).cloned().ok_or_else(|| {
            let near: Vec<String> = nearest(name, self.entries.iter().map(|entry| &*entry.name), 3)
                .into_iter()
                .map(quoted)
                .collect();
            let problem =
                Problem::new(format!("there is no file or pattern named {}", quoted(name)));
            if near.is_empty() {
                problem
            } else {
                problem.hint(format!("nearest in the library: {}", near.join(", ")))
            }
        })
    }

    fn merge(&mut self) {
        let (root_files, in_folders) = self.shelves.split_at(self.root_files);
        let own = || root_files.iter().flat_map(|(_, shelf)| &shelf.entries);
        let replacing: FxHashSet<String> = own().map(|entry| entry.name.to_lowercase()).collect();
        let mut merger = Merger::default();
        for entry in
            self.builtin.iter().filter(|entry| !replacing.contains(&entry.name.to_lowercase()))
        {
            merger.add(entry, None);
        }
        for (path, shelf) in root_files.iter().chain(in_folders) {
            let stem = path
                .file_name()
                .filter(|_| !shelf.is_plist)
                .and_then(|name| naming::stem(name.to_str()?));
            shelf.entries.iter().for_each(|entry| merger.add(entry, stem));
        }
        (self.entries, self.by_name) = (merger.entries, merger.by_name);
    }
}
