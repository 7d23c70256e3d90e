//! Bringing the library up to date with the disk, as far as a budget goes.

use super::Library;
use super::archives::ListedArchive;
use super::cached_file::CachedFile;
use super::changes::MOST_CHANGED;
use super::listing::{Listed, Listing};
use crate::base::problem::Problem;
use crate::files::disk::{self, Version};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};

pub const SAMPLED_FILES: usize = 48;
const SAMPLED_BYTES: u64 = 1 << 20;
/// A sample looks at the versions of so many files, which takes a few milliseconds.
const COMPARED_FILES: usize = 2_000;
/// Opening a file takes as long as reading so many bytes of it.
const BYTES_TO_OPEN: u64 = 2 << 10;
/// About how many times a gzipped pattern grows.
const PACKING: u64 = 100;

/// How much of the folders to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// A few small files, picked by this number, so that a huge folder does not delay the start.
    Sample(u64),
    Whole,
}

/// Allows each effort, in bytes, for which there is still room.
pub fn budget_of(mut room: u64) -> impl FnMut(u64) -> bool {
    move |effort: u64| {
        let fits = effort <= room;
        if fits {
            room -= effort;
        }
        fits
    }
}

/// The effort of reading a file, in bytes of plain text.
fn effort(path: &Path, bytes: u64) -> u64 {
    let growth = if disk::has_extension(path, &["gz"]) { PACKING } else { 1 };
    bytes.saturating_mul(growth).saturating_add(BYTES_TO_OPEN)
}

impl Library {
    /// Reads the files that are new or have changed, and says whether any had.
    pub fn refresh(&mut self, depth: Depth) -> bool {
        self.refresh_while(depth, &mut |_| true)
    }

    /// `may_read` is asked before each file of a folder, with its effort in bytes. A file that it
    /// refuses waits for a later refresh.
    pub fn refresh_while(&mut self, depth: Depth, may_read: &mut dyn FnMut(u64) -> bool) -> bool {
        let Listing { files, root_count, mut is_whole } = self.list_files(depth != Depth::Whole);
        let spacing = (files.len() - root_count).div_ceil(SAMPLED_FILES).max(1);
        let (mut sample_has_room, sampled) = match depth {
            Depth::Sample(seed) => (budget_of(SAMPLED_BYTES), Some(seed as usize % spacing)),
            Depth::Whole => (budget_of(u64::MAX), None),
        };
        let changed = if sampled.is_some() { self.latest_changed(&files) } else { Vec::new() };
        let mut memory: usize = self.files.iter().map(|file| file.memory).sum();
        let mut old: FxHashMap<PathBuf, CachedFile> =
            self.files.drain(..).map(|file| (file.path.clone(), file)).collect();
        let mut has_changed = false;
        let mut left_out: usize = 0;
        for (index, Listed { path, member }) in files.into_iter().enumerate() {
            let is_root = index < root_count;
            let mut file = old.remove(&path).unwrap_or_else(|| CachedFile::new(path, is_root));
            let is_new = file.version.is_none();
            let is_changed = changed.contains(&index);
            let is_sampled = sampled.is_none_or(|sampled| index % spacing == sampled);
            if is_new && !is_root && !is_sampled && !is_changed {
                is_whole = false;
                continue;
            }
            if is_new && memory > self.limits.library_bytes {
                left_out += 1;
                continue;
            }
            let version = self.version_of(&file.path, member);
            if file.version != Some(version) {
                let effort = effort(&file.path, version.bytes);
                if is_root
                    || ((!is_new || is_changed || sample_has_room(effort)) && may_read(effort))
                {
                    memory -= file.memory;
                    self.read_file(&mut file, member, version);
                    memory += file.memory;
                    has_changed = true;
                } else {
                    is_whole = false;
                }
            }
            if file.version.is_some() {
                self.files.push(file);
            }
        }
        self.finish_refresh(is_whole, left_out);
        has_changed |= !old.is_empty();
        if has_changed {
            self.merge();
        }
        has_changed
    }

    /// The indices of the few files that have changed last since the earlier run, as far as they
    /// are quick to find and to read. The rest are found when the library is read whole.
    fn latest_changed(&self, files: &[Listed]) -> Vec<usize> {
        if !self.changes.follows_earlier_run() {
            return Vec::new();
        }
        let (known, unknown): (Vec<usize>, Vec<usize>) =
            (0..files.len()).partition(|&index| self.changes.knows(&files[index].path));
        let mut changed: Vec<(usize, Version)> = Vec::new();
        for index in unknown.into_iter().chain(known).take(COMPARED_FILES) {
            let Listed { path, member } = &files[index];
            let version = self.version_of(path, *member);
            if !self.changes.knows_version(path, version) {
                changed.push((index, version));
            }
        }
        changed.sort_by_key(|(_, version)| Reverse(version.arrived));
        changed.truncate(MOST_CHANGED);
        let mut has_room = budget_of(SAMPLED_BYTES);
        changed.retain(|(index, version)| has_room(effort(&files[*index].path, version.bytes)));
        changed.into_iter().map(|(index, _)| index).collect()
    }

    fn version_of(&self, path: &Path, member: Option<(usize, usize)>) -> Version {
        let Some((archive, index)) = member else { return Version::of(path) };
        let mut version = self.archives[archive].version;
        version.bytes = self.archives[archive].members[index].bytes;
        version
    }

    fn read_file(
        &mut self,
        file: &mut CachedFile,
        member: Option<(usize, usize)>,
        version: Version,
    ) {
        // A file that was only passed over before has not been changed by the user.
        let was_edited = self.was_ever_read_whole
            || file.version.is_some()
            || (file.is_root && self.was_refreshed);
        file.archive = member.map(|(archive, _)| self.archives[archive].path.clone());
        let contents = match member {
            Some((archive, index)) => self.archives[archive].read(index, &file.path, self.limits),
            None => file.read(file.is_root && self.has_named_roots, self.limits),
        };
        file.update(version, contents, self.limits);
        self.changes.note_reading(file, version, was_edited);
    }

    fn finish_refresh(&mut self, is_whole: bool, left_out: usize) {
        self.archives.iter_mut().for_each(ListedArchive::close);
        self.was_refreshed = true;
        self.was_read_whole = is_whole;
        self.was_ever_read_whole |= is_whole;
        if is_whole {
            self.changes.forget_all_but(&self.files);
            // A count that is still growing would be warned of again and again.
            self.folder_problems.extend(self.junk_problem());
        }
        if left_out > 0 {
            let limit = format!("{} of {} MiB", self.limits.name, self.limits.library_bytes >> 20);
            self.folder_problems.push(Problem::new(format!(
                "the library is larger than {limit}, so the last {left_out} of its files do not play"
            )));
        }
    }

    /// One problem for all that is no pattern in the folders, such as a holiday's photos.
    fn junk_problem(&self) -> Option<Problem> {
        let mut junk =
            self.files.iter().filter(|file| file.is_junk && !file.is_expected && !file.is_root);
        let first = junk.next()?;
        let count = 1 + junk.count();
        if count == 1 {
            return first.problems.first().cloned();
        }
        let example = first.path.display();
        Some(Problem::new(format!("{count} files are not pattern files, such as {example}")))
    }
}
