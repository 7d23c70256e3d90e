//! What one file gave when it was last read.

use super::reading::{self, Refusal};
use super::{Entry, MOST_FRESH};
use crate::pattern::{Contents, Format, Limits, Pattern};
use crate::problem::{Problem, Result, quoted};
use rustc_hash::FxHashSet;
use std::fs::Metadata;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

/// About what a problem takes, with its excerpt and the copies that the show makes of it.
const PROBLEM_BYTES: usize = 3_000;

#[derive(Debug, Default)]
pub struct Shelf {
    version: Option<Version>,
    pub entries: Vec<Entry>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    pub is_plist: bool,
    pub is_junk: bool,
    /// Those of `entries` that the version before did not have.
    pub fresh: Vec<Entry>,
    /// About what it takes, in bytes.
    pub memory: usize,
}

type Version = (u64, Option<SystemTime>);

fn version(metadata: Option<&Metadata>) -> Version {
    metadata.map_or((0, None), |metadata| (metadata.len(), metadata.modified().ok()))
}

impl Shelf {
    pub fn is_up_to_date(&self, metadata: Option<&Metadata>) -> bool {
        self.version == Some(version(metadata))
    }

    /// While the file cannot be read, as when it is half saved, the patterns of its last good
    /// version stay.
    pub fn read(
        &mut self,
        path: &Path,
        metadata: Option<&Metadata>,
        is_named: bool,
        limits: Limits,
    ) {
        self.version = Some(version(metadata));
        let file = reading::open(path, is_named).map_err(Refusal::from);
        match file.and_then(|file| reading::read_from(file, path, limits)) {
            Ok(contents) => self.fill(contents, path, limits),
            Err(Refusal { problem, is_junk }) => {
                (self.problems, self.is_junk) = (vec![problem], is_junk)
            }
        }
        let remarks = if self.is_junk { 0 } else { self.problems.len() + self.warnings.len() };
        self.memory =
            self.entries.iter().map(Entry::memory).sum::<usize>() + remarks * PROBLEM_BYTES;
    }

    fn fill(&mut self, contents: Contents, path: &Path, limits: Limits) {
        self.problems = contents.problems;
        self.warnings = contents.warnings;
        self.is_plist = contents.format == Format::Plist;
        self.is_junk = false;
        let old: FxHashSet<(String, u64)> =
            self.entries.drain(..).map(|entry| (entry.name, entry.packed.fingerprint)).collect();
        let file: Arc<Path> = path.into();
        for (index, pattern) in contents.patterns.into_iter().enumerate() {
            match check_playable(&pattern, limits) {
                Ok(()) => {
                    self.entries.push(Entry { index, ..Entry::new(pattern, Some(file.clone())) })
                }
                Err(problem) => self.problems.push(problem.in_file(path)),
            }
        }
        self.entries.shrink_to_fit();
        let is_fresh =
            |entry: &&Entry| !old.contains(&(entry.name.clone(), entry.packed.fingerprint));
        self.fresh = self.entries.iter().filter(is_fresh).take(MOST_FRESH).cloned().collect();
    }
}

fn check_playable(pattern: &Pattern, limits: Limits) -> Result<()> {
    if pattern.cells.is_empty() {
        return Err(Problem::new(format!("pattern {} has no live cells", quoted(&pattern.name))));
    }
    if pattern.name.len() + pattern.credit.as_ref().map_or(0, String::len) > limits.caption_bytes {
        let (name, kibibytes) = (quoted(&pattern.name), limits.caption_bytes >> 10);
        return Err(Problem::new(format!(
            "the name and credit of {name} are longer than {} of {kibibytes} KiB",
            limits.name
        )));
    }
    limits.check_tiles(pattern)
}
