//! The library: the built-in patterns and the user's, under unique names.

mod adding_folder;
mod archives;
mod builtin;
mod cached_file;
mod changes;
mod embedded;
mod entry;
mod facts;
pub mod lexicon;
mod listing;
mod merger;
pub mod parts;
mod query;
pub(super) mod reading;
mod refresh;
mod restoring;
#[cfg(test)]
mod tests;
mod user_patterns;

use super::folders::Folders;
use super::formats::{apgcode, naming};
use crate::base::problem::{Problem, Result, quoted};
use crate::world::pattern::Limits;
use crate::world::rule::Rule;
pub use adding_folder::add_folder;
use archives::ListedArchive;
pub use archives::{add_archive, has_archive_name};
pub use builtin::{is_lesson, needs_asking_for};
use cached_file::CachedFile;
pub use changes::{Changes, Seen};
pub use entry::Entry;
pub use facts::{Facts, KnownFacts};
use merger::Merger;
pub use query::Query;
pub use reading::{
    contents_of, is_file, limited_bytes, no_pattern, read_argument, single_pattern, stored_bytes,
};
pub use refresh::{Depth, budget_of};
pub use restoring::{Restorable, Undo};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};
pub use user_patterns::{Destination, UserPatterns, set_typed_note, typed_credit};

/// It reads none of its roots until it is refreshed.
#[derive(Debug, Default)]
pub struct Library {
    pub limits: Limits,
    builtin: Vec<Entry>,
    bundled_problems: Vec<Problem>,
    /// The files and folders that patterns come from.
    roots: Vec<PathBuf>,
    /// Whether the user named the roots, so that a missing one is a problem.
    has_named_roots: bool,
    /// Those that are roots come first.
    files: Vec<CachedFile>,
    archives: Vec<ListedArchive>,
    folder_problems: Vec<Problem>,
    /// What cannot play in this rule is not listed.
    rule: Option<Rule>,
    rule_problems: Vec<Problem>,
    entries: Vec<Entry>,
    /// Indices of `entries` by lower-case name, and by the names of their twins.
    by_name: FxHashMap<String, usize>,
    was_refreshed: bool,
    /// Whether the last refresh passed over no file.
    was_read_whole: bool,
    was_ever_read_whole: bool,
    pub changes: Changes,
}

impl Library {
    pub fn built_in() -> Self {
        Self::of_user(true, None)
    }

    /// Those that can play in any rule.
    pub fn small_built_in() -> Self {
        let mut library = Self { builtin: builtin::entries(), ..Self::default() };
        library.builtin.retain(|entry| !entry.pattern.is_tree());
        library.merge();
        library
    }

    pub fn of_user(with_builtin: bool, folders: Option<&Folders>) -> Self {
        let mut library = Self::default();
        if with_builtin {
            library.builtin = builtin::entries();
        }
        if let Some(folders) = folders {
            library.roots = vec![folders.patterns_file(), folders.patterns_folder()];
            if with_builtin && let Some(path) = &folders.bundled_patterns {
                library.add_to_builtin(path);
            }
        }
        library.merge();
        library
    }

    pub fn of_files(paths: &[PathBuf]) -> Self {
        Self { roots: paths.to_vec(), has_named_roots: true, ..Self::default() }
    }

    /// This file's patterns count as ours: they replace embedded ones, and yield to the user's.
    fn add_to_builtin(&mut self, path: &Path) {
        let mut file = CachedFile::new(path.to_owned(), true);
        file.update(Default::default(), file.read(false, Limits::SAVER), Limits::SAVER);
        for entry in file.entries {
            let name = entry.name.to_lowercase();
            match self.builtin.iter_mut().find(|ours| ours.name.to_lowercase() == name) {
                Some(ours) if ours.fingerprint == entry.fingerprint => {}
                Some(ours) => *ours = entry,
                None => self.builtin.push(entry),
            }
        }
        self.bundled_problems = file.problems;
    }

    /// Adds a pattern for each name that is an apgcode, in `rule` unless it gives its own.
    pub fn add_apgcodes(&mut self, names: &[String], rule: Rule) {
        for pattern in names.iter().filter_map(|name| apgcode::named(name, rule)) {
            match pattern {
                Ok(pattern) => self.builtin.push(Entry::new(pattern, None)),
                Err(problem) => self.bundled_problems.push(problem),
            }
            self.merge();
        }
    }

    /// From now on it lists only what can play in this rule.
    pub fn require_rule(&mut self, rule: Option<Rule>) {
        if std::mem::replace(&mut self.rule, rule) != rule {
            self.merge();
        }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn is_read_whole(&self) -> bool {
        self.was_read_whole
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        let files = self.files.iter().filter(|file| file.is_root || !file.is_junk);
        let in_files = files.flat_map(|file| &file.problems);
        in_files
            .chain(&self.folder_problems)
            .chain(&self.bundled_problems)
            .chain(&self.rule_problems)
    }

    /// About patterns that play, but may not be what their authors meant.
    pub fn warnings(&self) -> impl Iterator<Item = &Problem> {
        self.files.iter().flat_map(|file| &file.warnings)
    }

    /// The problems of the files that are no part of a folder: those that people edit by hand.
    pub fn root_problems(&self) -> impl Iterator<Item = &Problem> {
        self.root_files().flat_map(|file| &file.problems)
    }

    fn root_files(&self) -> impl Iterator<Item = &CachedFile> {
        self.files.iter().take_while(|file| file.is_root)
    }

    /// The next of the patterns that were added or changed.
    pub fn take_changed(&mut self) -> Option<Entry> {
        self.changes.take(&self.entries)
    }

    pub fn get(&self, name: &str) -> Option<&Entry> {
        self.by_name.get(&name.trim().to_lowercase()).map(|&index| &self.entries[index])
    }

    /// As `get`, but not by the name of a twin.
    pub fn listed_as(&self, name: &str) -> Option<&Entry> {
        self.get(name).filter(|entry| entry.name.to_lowercase() == name.trim().to_lowercase())
    }

    /// The pattern of this name. The folders are read only if the files beside them lack it.
    /// If there is none, the name may be an apgcode, which is in `rule` unless it gives its own.
    pub fn find(&mut self, name: &str, rule: Rule) -> Result<Entry> {
        self.refresh(Depth::Sample(0));
        let is_root = |path: &Path| self.root_files().any(|file| file.path == path);
        if !self.listed_as(name).is_some_and(|entry| entry.file.as_deref().is_none_or(is_root)) {
            self.refresh(Depth::Whole);
        }
        if let Some(entry) = self.get(name) {
            return Ok(entry.clone());
        }
        if let Some(pattern) = apgcode::named(name, rule) {
            return Ok(Entry::new(pattern?, None));
        }
        let problem = Problem::new(format!("there is no file or pattern named {}", quoted(name)));
        let names = self.entries.iter().map(|entry| entry.name.as_str());
        Err(problem.hint_nearest("nearest in the library", name, names))
    }

    fn merge(&mut self) {
        let in_roots = self.root_files().flat_map(|file| &file.entries);
        let replaced: FxHashSet<String> = in_roots.map(|entry| entry.name.to_lowercase()).collect();
        let mut merger = Merger::new(self.rule, self.limits);
        let kept =
            self.builtin.iter().filter(|entry| !replaced.contains(&entry.name.to_lowercase()));
        let (last, first): (Vec<&Entry>, Vec<&Entry>) =
            kept.partition(|entry| builtin::is_for_beginners(entry));
        first.into_iter().for_each(|entry| merger.add(entry, None));
        for file in &self.files {
            let name = file.path.file_name().and_then(|name| name.to_str());
            let stem = if file.is_plist { None } else { name.and_then(naming::stem) };
            for entry in &file.entries {
                merger.add(entry, stem);
            }
        }
        // Collections have their own Block and Ship, which keep those names and their turns.
        for entry in last {
            if !merger.by_name.contains_key(&entry.name.to_lowercase()) {
                merger.add(entry, None);
            }
        }
        self.entries = merger.entries;
        self.by_name = merger.by_name;
        self.rule_problems = merger.problems;
    }
}
