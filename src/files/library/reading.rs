//! Pattern files on the disk.

use super::archives;
use crate::base::problem::{Problem, Result};
use crate::base::text::letters;
use crate::files::disk;
use crate::files::formats::{self, Contents, Format, archive, junk, naming};
use crate::world::pattern::{Limits, Pattern};
use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// Why nothing of a file can be used.
pub struct Refusal {
    pub problem: Problem,
    /// Whether it was never meant as a pattern file. Among other files, it is skipped in silence.
    pub is_junk: bool,
    /// Whether it is junk that comes with patterns, such as a README, and so no cause to warn.
    pub is_expected: bool,
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self { problem, is_junk: false, is_expected: false }
    }
}

/// Only a file that the user named may be a pipe.
pub fn open(path: &Path, is_named: bool) -> Result<File> {
    let file = if is_named { File::open(path) } else { disk::open_plain(path) };
    file.map_err(|error| Problem::io("read", path, error))
}

/// Reads a pattern file, naming it in every problem. An archive is junk, as many documents are one.
pub fn read_from(input: impl Read, path: &Path, limits: Limits) -> Result<Contents, Refusal> {
    let contents = read_unless(junk::is_junk, input, path, limits);
    if !is_notice(path) {
        return contents;
    }
    let problem = match contents {
        Err(refusal) => refusal.problem,
        Ok(contents) if is_sound(&contents) => return Ok(contents),
        Ok(contents) => contents.problems.into_iter().next().unwrap_or_else(|| no_pattern(path)),
    };
    Err(Refusal { problem, is_junk: true, is_expected: true })
}

fn is_sound(contents: &Contents) -> bool {
    contents.problems.is_empty()
        && contents.warnings.is_empty()
        && !contents.patterns.iter().any(Pattern::is_empty)
}

/// Whether its name is that of the words that come with a collection, such as `_README_.txt`.
fn is_notice(path: &Path) -> bool {
    const WORDS: &str = "readme licence license copying copyright changelog changes credits \
                         authors about notes index contents";
    const PATTERN_FILES: [&str; 7] = ["rle", "cells", "lif", "life", "mc", "mcl", "plist"];
    let name = letters(&disk::file_name(path));
    !disk::has_extension(path, &PATTERN_FILES) && WORDS.split(' ').any(|word| name.contains(word))
}

fn read_unless(
    is_junk: fn(&[u8]) -> bool,
    mut input: impl Read,
    path: &Path,
    limits: Limits,
) -> Result<Contents, Refusal> {
    let mut sample: Vec<u8> = Vec::new();
    let sampled = input.by_ref().take(junk::SAMPLE_BYTES as u64).read_to_end(&mut sample);
    sampled.map_err(|error| Problem::io("read", path, error))?;
    if is_junk(&sample) {
        let problem = junk::refusal(&sample).in_file(path);
        return Err(Refusal { problem, is_junk: true, is_expected: false });
    }
    let bytes = limited_bytes(sample.chain(input), path, limits)?;
    Ok(contents_of(&bytes, path, limits)?)
}

pub fn contents_of(bytes: &[u8], path: &Path, limits: Limits) -> Result<Contents> {
    if archive::is_archive(bytes) {
        return archives::contents_of(bytes, path, limits);
    }
    let mut contents =
        formats::read_within(bytes, limits).map_err(|problem| problem.in_file(path))?;
    for problem in contents.problems.iter_mut().chain(&mut contents.warnings) {
        *problem = problem.clone().in_file(path);
    }
    if contents.format != Format::Plist {
        let file_name = disk::file_name(path);
        for pattern in &mut contents.patterns {
            let title = formats::title::of(pattern, &file_name);
            naming::tidy(pattern, &file_name);
            pattern.title = title.filter(|title| *title != pattern.name);
        }
    }
    Ok(contents)
}

pub fn limited_bytes(input: impl Read, path: &Path, limits: Limits) -> Result<Vec<u8>> {
    let bytes = disk::read_at_most(input, limits.file_bytes);
    let bytes = bytes.map_err(|error| Problem::io("read", path, error))?;
    bytes.ok_or_else(|| limits.too_large().in_file(path))
}

/// The bytes of a pattern file that is about to be changed. None if there is none yet.
pub fn stored_bytes(path: &Path) -> Result<Option<Vec<u8>>> {
    disk::read_if_present(path, Limits::COMMANDS.file_bytes)
        .map_err(|error| Problem::io("read", path, error))
}

/// The files in a folder and the folders within it, in order.
pub fn files_in(folder: &Path, problems: &mut Vec<Problem>) -> Vec<PathBuf> {
    // Links may lead to one folder by many ways.
    let mut seen: HashSet<Option<PathBuf>> = HashSet::new();
    let is_wanted = move |item: &DirEntry| {
        let is_named_well = item.depth() == 0 || !is_ignored(&item.file_name().to_string_lossy());
        is_named_well
            && (!item.file_type().is_dir() || seen.insert(item.path().canonicalize().ok()))
    };
    let mut files: Vec<PathBuf> = Vec::new();
    for item in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted) {
        match item {
            Ok(item) if item.file_type().is_file() => files.push(item.into_path()),
            Ok(_) => {}
            Err(error) => problems.extend(problem_of(&error)),
        }
    }
    files.sort_unstable_by(|a, b| order(a, b));
    files
}

/// Of twins the first is kept, and a `.cells` file tells less than its RLE.
pub fn order(a: &Path, b: &Path) -> std::cmp::Ordering {
    let is_plaintext = |path: &Path| path.as_os_str().as_encoded_bytes().ends_with(b".cells");
    (is_plaintext(a), a.as_os_str()).cmp(&(is_plaintext(b), b.as_os_str()))
}

/// None for a link that leads back up the tree, or a broken one such as an editor's lock.
fn problem_of(error: &walkdir::Error) -> Option<Problem> {
    let path = error.path()?;
    if error.loop_ancestor().is_some() || is_ignored(&path.file_name()?.to_string_lossy()) {
        return None;
    }
    Some(Problem::io("read", path, error.io_error()?))
}

/// What editors, browsers and systems leave in a folder.
pub fn is_ignored(name: &str) -> bool {
    const ENDINGS: [&str; 6] = ["~", ".swp", ".bak", ".tmp", ".part", ".crdownload"];
    name.starts_with(['.', '#'])
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
        || ["Thumbs.db", "desktop.ini", "__MACOSX"].contains(&name)
}

/// Whether a `PATTERN` argument means a file, and not a name in the library.
pub fn is_file(argument: &str) -> bool {
    Path::new(argument).metadata().is_ok_and(|metadata| !metadata.is_dir())
}

/// The pattern that a file stands for where one is needed, and what its reader should be told.
/// That is the first of a text, and the only one of a plist. The file may have no fault.
pub fn single_pattern(contents: Contents, path: &Path) -> Result<(Pattern, Vec<Problem>)> {
    let Contents { format, patterns, problems, mut warnings, .. } = contents;
    if let Some(problem) = problems.into_iter().next() {
        return Err(problem.in_file(path));
    }
    let count = patterns.len();
    let several = |consequence: &str| {
        let problem = Problem::new(format!("this file has {count} patterns, and {consequence}"));
        problem.hint("add them with `lifescreen patterns add`, and then name one").in_file(path)
    };
    match format {
        _ if count < 2 => {}
        Format::Plist => return Err(several("one is needed")),
        _ => warnings.push(several("the first is used")),
    }
    Ok((patterns.into_iter().next().ok_or_else(|| no_pattern(path))?, warnings))
}

/// A file that the user named. `-` is standard input.
pub fn read_argument(path: &Path, limits: Limits) -> Result<Contents> {
    let is_junk = |sample: &[u8]| junk::is_junk(sample) && !archive::is_archive(sample);
    let contents = if path == Path::new("-") {
        read_unless(is_junk, std::io::stdin(), Path::new("standard input"), limits)
    } else {
        read_unless(is_junk, open(path, true)?, path, limits)
    };
    contents.map_err(|refusal| refusal.problem)
}

pub fn no_pattern(path: &Path) -> Problem {
    Problem::new("this file has no pattern").in_file(path)
}
