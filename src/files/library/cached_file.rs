//! What one file gave when it was last read.

use super::Entry;
use super::reading::{self, Refusal};
use crate::base::problem::{Problem, Result, quoted};
use crate::files::disk::Version;
use crate::files::formats::{Contents, Format};
use crate::world::pattern::{Limits, Pattern};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// About what a problem takes, with its excerpt and the copies that the show makes of it.
const PROBLEM_BYTES: usize = 3_000;

#[derive(Debug, Default)]
pub struct CachedFile {
    pub path: PathBuf,
    /// False for a file in a folder or an archive.
    pub is_root: bool,
    pub archive: Option<Arc<Path>>,
    /// None until it has been read.
    pub version: Option<Version>,
    pub entries: Vec<Entry>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    pub is_plist: bool,
    pub is_junk: bool,
    pub is_expected: bool,
    /// About what it takes, in bytes.
    pub memory: usize,
}

impl CachedFile {
    pub fn new(path: PathBuf, is_root: bool) -> Self {
        Self { path, is_root, ..Self::default() }
    }

    pub fn read(&self, is_named: bool, limits: Limits) -> Result<Contents, Refusal> {
        reading::read_from(reading::open(&self.path, is_named)?, &self.path, limits)
    }

    /// While the file cannot be read, as when it is half saved, the patterns of its last good
    /// version stay.
    pub fn update(
        &mut self,
        version: Version,
        contents: Result<Contents, Refusal>,
        limits: Limits,
    ) {
        self.version = Some(version);
        match contents {
            Ok(contents) => self.fill(contents, limits),
            Err(Refusal { problem, is_junk, is_expected }) => {
                self.problems = vec![problem];
                self.is_junk = is_junk;
                self.is_expected = is_expected;
            }
        }
        let problems = if self.is_junk { 0 } else { self.problems.len() + self.warnings.len() };
        self.memory =
            problems * PROBLEM_BYTES + self.entries.iter().map(Entry::memory).sum::<usize>();
    }

    fn fill(&mut self, contents: Contents, limits: Limits) {
        self.entries = Vec::with_capacity(contents.patterns.len());
        self.problems = contents.problems;
        self.warnings = contents.warnings;
        self.is_plist = contents.format == Format::Plist;
        self.is_junk = false;
        let file: Option<Arc<Path>> = Some(self.path.as_path().into());
        for (index, pattern) in contents.patterns.into_iter().enumerate() {
            match check_playable(&pattern, limits) {
                Ok(()) => self.entries.push(Entry {
                    index,
                    archive: self.archive.clone(),
                    ..Entry::new(pattern, file.clone())
                }),
                Err(problem) => self.problems.push(problem.in_file(&self.path)),
            }
        }
    }
}

fn check_playable(pattern: &Pattern, limits: Limits) -> Result<()> {
    let name = quoted(&pattern.name);
    if pattern.is_empty() {
        return Err(Problem::new(format!("pattern {name} has no live cells")));
    }
    if pattern.name.len() + pattern.credit.as_ref().map_or(0, String::len) > limits.caption_bytes {
        let limit = format!("{} of {} KiB", limits.name, limits.caption_bytes >> 10);
        return Err(Problem::new(format!("the name and credit of {name} are longer than {limit}")));
    }
    limits.check_steppable(pattern)
}
