//! The `removed` folder, which keeps the old version of whatever is deleted or overwritten.

mod trimming;

use super::atomic::{self, FileKind};
use super::disk::{self, Version};
use super::folders::Folders;
use crate::base::problem::{Problem, Result};
use std::cmp::Reverse;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// In characters. It leaves room for a number in a name of 255 bytes.
const LONGEST_NAME: usize = 60;

/// Copies the file there, and returns the copy. The same contents are kept once for each name.
pub fn keep(folders: &Folders, path: &Path) -> Result<PathBuf> {
    let unreadable = |error: io::Error| Problem::io("read", path, error);
    let mut file = disk::open_plain(path).map_err(unreadable)?;
    let metadata = file.metadata().map_err(unreadable)?;
    let folder = folders.removed_folder();
    fs::create_dir_all(&folder).map_err(|error| Problem::io("write in", &folder, error))?;
    let mut number: u32 = 1;
    let (copy, is_new) = loop {
        let copy = folder.join(numbered(path, number));
        // An empty file holds the name against other processes.
        match fs::File::create_new(&copy) {
            Ok(_) => break (copy, true),
            // It is written again, as its time tells when it was last removed.
            Err(_) if disk::have_same_bytes(&copy, path) => break (copy, false),
            Err(_) if copy.symlink_metadata().is_ok() => number += 1,
            Err(error) => return Err(Problem::io("write", &copy, error)),
        }
    };
    let written = atomic::write_with(&copy, FileKind::Document, |out| {
        // A private file stays private.
        out.set_permissions(metadata.permissions())?;
        io::copy(&mut file, out).map(drop)
    });
    if is_new {
        written.inspect_err(|_| _ = fs::remove_file(&copy))?;
    }
    trimming::trim(&copies(folders));
    Ok(copy)
}

/// `a.rle.gz`, and then `a-2.rle.gz`.
fn numbered(path: &Path, number: u32) -> String {
    let name = disk::file_name(path);
    let excess = name.chars().count().saturating_sub(LONGEST_NAME);
    let name: String = name.chars().skip(excess).collect();
    let (stem, extensions) = split_name(&name);
    if number == 1 { name.clone() } else { format!("{stem}-{number}{extensions}") }
}

fn split_name(name: &str) -> (&str, &str) {
    name.split_at(name.find('.').unwrap_or(name.len()))
}

/// The inverse of `numbered`. A number is part of the name unless the first copy is there too.
fn unnumbered(copy: &Path) -> Option<(String, u32)> {
    let (stem, extensions) = split_name(copy.file_name()?.to_str()?);
    let (stem, number) = stem.rsplit_once('-')?;
    let number: u32 = number.parse().ok().filter(|&number| number > 1)?;
    let name = format!("{stem}{extensions}");
    copy.with_file_name(&name).exists().then_some((name, number))
}

/// A file in the folder.
#[derive(Clone, Debug)]
pub struct KeptCopy {
    pub path: PathBuf,
    /// Of the file that it is a copy of.
    pub file_name: String,
    pub kept_at: SystemTime,
    number: u32,
    bytes: u64,
}

/// The latest first.
pub fn copies(folders: &Folders) -> Vec<KeptCopy> {
    let copy_at = |path: PathBuf| {
        let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
        let own_name = path.file_name()?.to_string_lossy().into_owned();
        let (file_name, number) = unnumbered(&path).unwrap_or((own_name, 1));
        let kept_at = metadata.modified().ok()?;
        Some(KeptCopy { path, file_name, kept_at, number, bytes: metadata.len() })
    };
    let items = folders.removed_folder().read_dir().into_iter().flatten().flatten();
    let mut copies: Vec<KeptCopy> = items.filter_map(|item| copy_at(item.path())).collect();
    copies.retain(|copy| !copy.file_name.starts_with(atomic::DRAFT_PREFIX));
    copies.sort_by_key(|copy| Reverse((copy.kept_at, copy.number)));
    copies
}

/// A file that has been deleted, or has lost something.
#[derive(Clone, Debug)]
pub struct Removal {
    pub file: PathBuf,
    /// Its old version, in the folder.
    pub copy: PathBuf,
    /// Of both, just after the change.
    versions: [Version; 2],
}

impl Removal {
    /// The change must have been made.
    pub fn new(file: PathBuf, copy: PathBuf) -> Self {
        Self { versions: [Version::of(&file), Version::of(&copy)], file, copy }
    }

    /// Whether `undo` would overwrite no later change.
    pub fn is_latest_change(&self) -> bool {
        self.versions == [Version::of(&self.file), Version::of(&self.copy)]
    }

    pub fn undo(&self) -> Result<()> {
        let opened = disk::open_plain(&self.copy);
        let mut copy = opened.map_err(|error| Problem::io("read", &self.copy, error))?;
        atomic::write_with(&self.file, FileKind::Document, |out| {
            out.set_permissions(copy.metadata()?.permissions())?;
            io::copy(&mut copy, out).map(drop)
        })
    }
}

/// What a message says of a copy.
pub fn notice(copy: &Path) -> String {
    format!("the old version is kept as {}", copy.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_version_is_kept_once_and_none_overwrites_another() {
        let home = tempfile::tempdir().unwrap();
        let (folders, path) = (Folders::within(home.path()), home.path().join("a.rle.gz"));
        let names = ["one", "two", "one"].map(|text| {
            fs::write(&path, text).unwrap();
            let copy = keep(&folders, &path).unwrap();
            assert_eq!(fs::read_to_string(&copy).unwrap(), text);
            copy.file_name().unwrap().to_owned()
        });
        assert_eq!(names, ["a.rle.gz", "a-2.rle.gz", "a.rle.gz"]);
    }
}
