//! The `removed` folder, which keeps the old version of whatever is deleted or overwritten.

use crate::atomic::{self, FileKind};
use crate::folders::Folders;
use crate::problem::{Problem, Result};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// In characters. It leaves room for a number in a name of 255 bytes.
const LONGEST_NAME: usize = 60;

/// Copies the file there, and returns the copy. The same contents are kept once for each name.
pub fn keep(folders: &Folders, path: &Path) -> Result<PathBuf> {
    let unreadable = |error: io::Error| Problem::io("read", path, error);
    let mut file = crate::disk::open_plain(path).map_err(unreadable)?;
    let metadata = file.metadata().map_err(unreadable)?;
    let folder = folders.removed_folder();
    fs::create_dir_all(&folder).map_err(|error| Problem::io("write in", &folder, error))?;
    let is_copy = |copy: &Path| {
        copy.metadata().is_ok_and(|its| its.is_file() && its.len() == metadata.len())
            && fs::read(copy).is_ok_and(|kept| fs::read(path).is_ok_and(|bytes| bytes == kept))
    };
    let mut number: u32 = 1;
    let copy = loop {
        let copy = folder.join(numbered(path, number));
        // An empty file holds the name against other processes.
        match fs::File::create_new(&copy) {
            Ok(_) => break copy,
            Err(_) if is_copy(&copy) => return Ok(copy),
            Err(_) if copy.symlink_metadata().is_ok() => number += 1,
            Err(error) => return Err(Problem::io("write", &copy, error)),
        }
    };
    let written = atomic::write_with(&copy, FileKind::Document, |out| {
        // A private file stays private.
        out.set_permissions(metadata.permissions())?;
        io::copy(&mut file, out).map(drop)
    });
    written.inspect_err(|_| _ = fs::remove_file(&copy))?;
    Ok(copy)
}

/// `a.rle.gz`, and then `a-2.rle.gz`.
fn numbered(path: &Path, number: u32) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let excess = name.chars().count().saturating_sub(LONGEST_NAME);
    let name: String = name.chars().skip(excess).collect();
    let (stem, extensions) = name.split_at(name.find('.').unwrap_or(name.len()));
    if number == 1 { name.clone() } else { format!("{stem}-{number}{extensions}") }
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
