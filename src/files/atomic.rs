//! Writing a file so that a crash or a full disk leaves either the old one or the new one.

use crate::base::problem::{Problem, Result};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How long a change that the user asked for waits for a lock.
pub const USUAL_TIMEOUT: Duration = Duration::from_secs(30);

/// Begins the name of a file that is still being written.
pub const DRAFT_PREFIX: &str = ".lifescreen-";

const READ_ONLY: &str = "the file is read-only";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Document,
    Program,
    /// Not worth waking a disk for: a power cut may lose it.
    Note,
}

/// Writes through a symbolic link, keeps the file's permissions, and makes missing folders.
pub fn write(path: &Path, contents: &[u8]) -> Result<()> {
    write_with(path, FileKind::Document, |file| file.write_all(contents))
}

pub fn write_with(
    path: &Path,
    kind: FileKind,
    fill: impl FnOnce(&mut fs::File) -> io::Result<()>,
) -> Result<()> {
    replace(&behind_links(path), kind, |file, _| fill(file))
        .map_err(|error| Problem::io("write", path, error))
}

/// For another program, which writes into the file that it is told of.
pub fn write_by_path(path: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    replace(&behind_links(path), FileKind::Document, |_, draft| fill(draft))
}

fn replace(
    target: &Path,
    kind: FileKind,
    fill: impl FnOnce(&mut fs::File, &Path) -> io::Result<()>,
) -> io::Result<()> {
    let existing = target.metadata().ok();
    match &existing {
        Some(metadata) if !metadata.is_file() && kind == FileKind::Note => {
            return Err(io::Error::other("it is not a regular file"));
        }
        // A device or a pipe, such as /dev/stdout, cannot be replaced.
        Some(metadata) if !metadata.is_file() => {
            return fill(&mut fs::File::create(target)?, target);
        }
        Some(metadata) if metadata.permissions().readonly() => {
            return Err(io::Error::other(READ_ONLY));
        }
        _ => {}
    }
    let folder =
        target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut draft =
        tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |path| create(path, kind))?;
    if let (Some(metadata), FileKind::Document) = (existing, kind) {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    let draft_path = draft.path().to_owned();
    fill(draft.as_file_mut(), &draft_path)?;
    if kind != FileKind::Note {
        draft.as_file().sync_all()?;
    }
    draft.persist(target).map(drop).map_err(|error| error.error)
}

fn create(
    path: &Path,
    #[cfg_attr(not(unix), expect(unused_variables))] kind: FileKind,
) -> io::Result<fs::File> {
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        if kind == FileKind::Program { 0o777 } else { 0o666 },
    );
    options.write(true).create_new(true).open(path)
}

/// Fails for a file that `write` would refuse.
pub fn check_writable(path: &Path) -> Result<()> {
    match path.metadata() {
        Ok(metadata) if metadata.permissions().readonly() => {
            Err(Problem::io("change", path, READ_ONLY))
        }
        _ => Ok(()),
    }
}

/// Waits until no other process is changing the files of this folder. Dropping the file lets go.
pub fn lock(folder: &Path, timeout: Duration) -> Result<fs::File> {
    const PAUSE: Duration = Duration::from_millis(5);
    let failure = |error: io::Error| Problem::io("write in", folder, error);
    fs::create_dir_all(folder).map_err(failure)?;
    let mut options = super::disk::options_that_never_wait();
    let file = options.write(true).create(true).open(folder.join(".lock")).map_err(failure)?;
    for _ in 0..=timeout.div_duration_f32(PAUSE) as u32 {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(fs::TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
            Err(fs::TryLockError::Error(error)) => return Err(failure(error)),
        }
    }
    Err(Problem::io("write in", folder, "another process holds its lock"))
}

/// The file that a chain of links ends in, whether or not it exists yet.
fn behind_links(path: &Path) -> PathBuf {
    const LONGEST_CHAIN: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..LONGEST_CHAIN {
        match fs::read_link(&path) {
            Ok(target) if path.metadata().ok().is_none_or(|metadata| metadata.is_file()) => {
                path = path.parent().unwrap_or(Path::new("")).join(target);
            }
            _ => break,
        }
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_halfway_leaves_the_old_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write(&path, b"old").unwrap();
        let full =
            |file: &mut fs::File| file.write_all(b"ne").and(Err(io::ErrorKind::StorageFull.into()));
        assert!(
            write_with(&path, FileKind::Document, full)
                .unwrap_err()
                .to_string()
                .contains("cannot write")
        );
        assert_eq!(
            (fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()),
            (b"old".to_vec(), 1)
        );
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_and_a_private_file_stays_private() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [link, target] = ["link", "dotfiles/real"].map(|name| folder.path().join(name));
        symlink("dotfiles/real", &link).unwrap();
        write(&link, b"first").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o600)).unwrap();
        write(&link, b"second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(
            (fs::read(&target).unwrap(), target.metadata().unwrap().permissions().mode() & 0o777),
            (b"second".to_vec(), 0o600)
        );
    }
}
