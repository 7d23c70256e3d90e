//! Adding a whole folder. Its files are copied as they are, and so keep their titles and comments.

use super::{Entry, Library, reading};
use crate::base::problem::{Problem, Result};
use crate::files::atomic::{self, FileKind};
use crate::files::folders::Folders;
use crate::files::{disk, removed};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Copies the files that `library` has found patterns in, to a folder of the same name among the
/// user's. A file that is there already is passed over. Nothing is copied if another is in the way.
/// Returns that folder, and the copies of the files that it overwrote.
pub fn add_folder(
    folders: &Folders,
    source: &Path,
    library: &Library,
    may_replace: bool,
) -> Result<(PathBuf, Vec<PathBuf>)> {
    let _lock = atomic::lock(&folders.config, atomic::USUAL_TIMEOUT)?;
    let target = target_of(source, folders)?;
    let stored = library.entries().iter().flat_map(Entry::stored_copies);
    let files: BTreeSet<&Path> =
        stored.filter_map(|entry| entry.archive.as_deref().or(entry.file.as_deref())).collect();
    let mut copying: Vec<(&Path, PathBuf)> = Vec::new();
    for file in files {
        let to = target.join(file.strip_prefix(source).map_err(Problem::new)?);
        let is_taken = to.symlink_metadata().is_ok();
        if is_taken && disk::have_same_bytes(file, &to) {
            continue;
        }
        if is_taken && !may_replace {
            let problem = Problem::new(format!("you already have another {}", to.display()));
            return Err(problem.hint("rename the folder, or overwrite the old with --replace"));
        }
        atomic::check_writable(&to)?;
        copying.push((file, to));
    }
    let mut kept: Vec<PathBuf> = Vec::new();
    for (file, to) in copying {
        let mut original = reading::open(file, false)?;
        // Waiting for the disk after each of thousands would take minutes.
        let mut kind = FileKind::Note;
        if to.exists() {
            kept.push(removed::keep(folders, &to)?);
            kind = FileKind::Document;
        }
        atomic::write_with(&to, kind, |out| std::io::copy(&mut original, out).map(drop))?;
    }
    Ok((target, kept))
}

fn target_of(source: &Path, folders: &Folders) -> Result<PathBuf> {
    let whole = source.canonicalize().map_err(|error| Problem::io("read", source, error))?;
    let config = folders.config.canonicalize().unwrap_or(folders.config.clone());
    let own = folders.patterns_folder().canonicalize();
    if config.starts_with(&whole) || own.is_ok_and(|own| whole.starts_with(own)) {
        let problem = Problem::new(format!("{} has patterns of your library", source.display()));
        return Err(problem.hint("name a folder that is no part of it, and does not hold it"));
    }
    let mut name = disk::file_name(&whole).into_owned();
    if reading::is_ignored(&name) {
        name = format!("_{name}_");
    }
    Ok(folders.patterns_folder().join(name))
}
