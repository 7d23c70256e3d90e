//! Bringing the library up to date with the disk, as far as a budget goes.

use super::shelf::Shelf;
use super::{Library, MOST_FRESH, reading};
use crate::problem::Problem;
use rustc_hash::FxHashMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};

pub const GLANCED_FILES: usize = 48;
const GLANCED_BYTES: u64 = 1 << 20;
/// Opening a file takes as long as reading so many bytes of it.
const BYTES_TO_OPEN: u64 = 2 << 10;
/// About how many times a gzipped pattern grows.
const PACKING: u64 = 100;

/// How much of the folders to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// A few small files, picked by this number, so that a huge folder does not delay the start.
    Glance(u64),
    Whole,
}

/// Which of the new files in the folders a glance reads.
struct Glance {
    spacing: usize,
    phase: usize,
    /// In bytes of effort.
    room: u64,
}

impl Glance {
    fn new(depth: Depth, file_count: usize) -> Option<Self> {
        let Depth::Glance(seed) = depth else { return None };
        let spacing = file_count.div_ceil(GLANCED_FILES).max(1);
        Some(Self { spacing, phase: seed as usize % spacing, room: GLANCED_BYTES })
    }

    fn picks(&self, index: usize) -> bool {
        index % self.spacing == self.phase
    }

    /// Says whether there was room for it.
    fn spend(&mut self, effort: u64) -> bool {
        let Some(rest) = self.room.checked_sub(effort) else { return false };
        self.room = rest;
        true
    }
}

/// The effort of reading a file, in bytes of plain text.
fn effort(path: &Path, metadata: Option<&Metadata>) -> u64 {
    let is_packed = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    let bytes = metadata.map_or(0, Metadata::len);
    bytes.saturating_mul(if is_packed { PACKING } else { 1 }).saturating_add(BYTES_TO_OPEN)
}

impl Library {
    /// Reads the files that are new or have changed, and says whether any had.
    pub fn refresh(&mut self, depth: Depth) -> bool {
        self.refresh_while(depth, &mut |_| true)
    }

    /// `may_read` is asked before each file of a folder, with its effort in bytes. A file that it
    /// refuses waits for a later refresh.
    pub fn refresh_while(&mut self, depth: Depth, may_read: &mut dyn FnMut(u64) -> bool) -> bool {
        let files = self.list_files();
        let mut glance = Glance::new(depth, files.len() - self.root_files);
        let mut memory: usize = self.shelves.iter().map(|(_, shelf)| shelf.memory).sum();
        let mut old: FxHashMap<PathBuf, Shelf> = self.shelves.drain(..).collect();
        let mut has_changed = false;
        let mut is_whole = true;
        let mut left_out: usize = 0;
        for (index, path) in files.into_iter().enumerate() {
            let is_root = index < self.root_files;
            let known = old.remove(&path);
            let glance = glance.as_mut().filter(|_| !is_root && known.is_none());
            if glance.as_ref().is_some_and(|glance| !glance.picks(index)) {
                is_whole = false;
                continue;
            }
            if known.is_none() && memory > self.limits.library_bytes {
                left_out += 1;
                continue;
            }
            let metadata = path.metadata().ok();
            let effort = effort(&path, metadata.as_ref());
            let is_due = known.as_ref().is_none_or(|shelf| !shelf.is_up_to_date(metadata.as_ref()));
            let is_allowed = || {
                is_root || (glance.is_none_or(|glance| glance.spend(effort)) && may_read(effort))
            };
            if is_due && is_allowed() {
                memory -= known.as_ref().map_or(0, |shelf| shelf.memory);
                let shelf = self.read_file(&path, metadata.as_ref(), known, is_root);
                memory += shelf.memory;
                self.shelves.push((path, shelf));
                has_changed = true;
            } else {
                is_whole &= !is_due;
                self.shelves.extend(known.map(|shelf| (path, shelf)));
            }
        }
        self.finish_refresh(is_whole, left_out);
        has_changed |= !old.is_empty();
        if has_changed {
            self.merge();
        }
        has_changed
    }

    fn read_file(
        &mut self,
        path: &Path,
        metadata: Option<&Metadata>,
        known: Option<Shelf>,
        is_root: bool,
    ) -> Shelf {
        // A file that was only passed over before is no news.
        let is_news =
            self.was_ever_read_whole || known.is_some() || (is_root && self.was_refreshed);
        let is_named =
            is_root && self.roots.iter().any(|root| root.is_required && root.path == path);
        let mut shelf = known.unwrap_or_default();
        shelf.read(path, metadata, is_named, self.limits);
        let room = if is_news { MOST_FRESH - self.fresh.len() } else { 0 };
        self.fresh.extend(std::mem::take(&mut shelf.fresh).into_iter().take(room));
        shelf
    }

    fn finish_refresh(&mut self, is_whole: bool, left_out: usize) {
        self.was_refreshed = true;
        self.was_read_whole = is_whole;
        self.was_ever_read_whole |= is_whole;
        // A count that is still growing would be warned of again and again.
        if is_whole {
            self.folder_problems.extend(self.junk_problem());
        }
        if left_out > 0 {
            self.folder_problems.push(self.full_problem(left_out));
        }
    }

    /// The roots that are files, and then the files in those that are folders.
    fn list_files(&mut self) -> Vec<PathBuf> {
        self.folder_problems.clear();
        let (mut files, mut in_folders): (Vec<PathBuf>, Vec<PathBuf>) = Default::default();
        for root in &self.roots {
            if root.path.is_dir() {
                in_folders.extend(reading::files_in(&root.path, &mut self.folder_problems));
            } else if root.is_required || root.path.symlink_metadata().is_ok() {
                files.push(root.path.clone());
            }
        }
        self.root_files = files.len();
        files.append(&mut in_folders);
        files
    }

    /// One problem for all that is no pattern in the folders, such as a holiday's photos.
    fn junk_problem(&self) -> Option<Problem> {
        let mut junk = self.shelves[self.root_files..].iter().filter(|(_, shelf)| shelf.is_junk);
        let (path, shelf) = junk.next()?;
        match junk.count() {
            0 => shelf.problems.first().cloned(),
            more => Some(Problem::new(format!(
                "{} files are not pattern files, such as {}",
                more + 1,
                path.display()
            ))),
        }
    }

    fn full_problem(&self, left_out: usize) -> Problem {
        let mebibytes = self.limits.library_bytes >> 20;
        Problem::new(format!(
            "the library is larger than {} of {mebibytes} MiB, so the last {left_out} of its files do not play",
            self.limits.name
        ))
    }
}
