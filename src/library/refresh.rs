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
        let spacing = (files.len() - self.root_files).div_ceil(GLANCED_FILES).max(1);
        let mut glanced_bytes: u64 = 0;
        let mut memory: usize = self.shelves.iter().map(|(_, shelf)| shelf.memory).sum();
        let mut old: FxHashMap<PathBuf, Shelf> = self.shelves.drain(..).collect();
        let (mut has_changed, mut is_whole, mut left_out) = (false, true, 0);
        for (index, path) in files.into_iter().enumerate() {
            let is_root = index < self.root_files;
            let known = old.remove(&path);
            let is_glanced_at = matches!(depth, Depth::Glance(_)) && !is_root && known.is_none();
            if is_glanced_at
                && matches!(depth, Depth::Glance(seed) if index % spacing != seed as usize % spacing)
            {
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
            let is_too_much = is_glanced_at && effort > GLANCED_BYTES - glanced_bytes;
            if !is_due || is_too_much || !(is_root || may_read(effort)) {
                is_whole &= !is_due;
                self.shelves.extend(known.map(|shelf| (path, shelf)));
                continue;
            }
            glanced_bytes += if is_glanced_at { effort } else { 0 };
            // A file that was only passed over before is no news.
            let is_news =
                self.was_ever_read_whole || known.is_some() || (is_root && self.was_refreshed);
            let mut shelf = known.unwrap_or_default();
            memory -= shelf.memory;
            let is_named =
                is_root && self.roots.iter().any(|root| root.is_required && root.path == path);
            shelf.read(&path, metadata.as_ref(), is_named, self.limits);
            memory += shelf.memory;
            let room = if is_news { MOST_FRESH - self.fresh.len() } else { 0 };
            self.fresh.extend(std::mem::take(&mut shelf.fresh).into_iter().take(room));
            self.shelves.push((path, shelf));
            has_changed = true;
        }
        self.was_refreshed = true;
        self.was_read_whole = is_whole;
        self.was_ever_read_whole |= is_whole;
        self.folder_problems.extend(self.junk_problem().filter(|_| is_whole));
        self.folder_problems.extend((left_out > 0).then(|| self.full_problem(left_out)));
        has_changed |= !old.is_empty();
        if has_changed {
            self.merge();
        }
        has_changed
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
