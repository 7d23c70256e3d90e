//! Reading files without hanging on a pipe or filling the memory.

use crate::base::job::Job;
use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::time::{Duration, SystemTime};

/// Far above any file of settings.
pub const SETTINGS_BYTES: usize = 16 << 20;

/// Empty if the path has none.
pub fn file_name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

/// In any letter case.
pub fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension().is_some_and(|own| known.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// Options under which opening a pipe does not wait for its other end.
pub fn options_that_never_wait() -> fs::OpenOptions {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        &mut options,
        rustix::fs::OFlags::NONBLOCK.bits() as i32,
    );
    options
}

/// Refuses a pipe or a device, which may never answer. A link to `/dev/null` is an empty file.
pub fn open_plain(path: &Path) -> io::Result<File> {
    let file = options_that_never_wait().read(true).open(path)?;
    let is_null = || path.canonicalize().is_ok_and(|target| target == Path::new("/dev/null"));
    if file.metadata()?.is_file() || is_null() {
        Ok(file)
    } else {
        Err(io::Error::other("it is not a regular file"))
    }
}

/// All of `input`, or None if it has more than `most` bytes.
pub fn read_at_most(input: impl Read, most: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes: Vec<u8> = Vec::new();
    input.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= most).then_some(bytes))
}

pub fn read(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let too_large =
        || io::Error::other(format!("it is larger than the limit of {} MiB", most >> 20));
    read_at_most(open_plain(path)?, most)?.ok_or_else(too_large)
}

/// None if there is no such file.
pub fn read_if_present(path: &Path, most: usize) -> io::Result<Option<Vec<u8>>> {
    match read(path, most) {
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            Ok(None)
        }
        bytes => bytes.map(Some),
    }
}

/// The text of a file of the desktop's settings.
#[cfg_attr(not(x11_or_wayland), allow(dead_code))]
pub fn read_settings(path: &Path) -> io::Result<String> {
    read(path, SETTINGS_BYTES).map(|bytes| crate::base::text::decode(&bytes).text)
}

/// Whether it is a regular file with just these contents.
pub fn holds(path: &Path, text: &str) -> bool {
    path.is_file() && read(path, text.len()).is_ok_and(|bytes| bytes == text.as_bytes())
}

/// Enough of a file to tell that it has changed, also if another of the same age and length has
/// taken its place, as when a link is switched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Version {
    pub bytes: u64,
    pub written: Option<SystemTime>,
    /// When it was last written, copied or moved here, as far as the system tells.
    pub arrived: Option<SystemTime>,
    inode: u64,
}

impl Version {
    /// The default if there is no such file.
    pub fn of(path: &Path) -> Self {
        let Ok(metadata) = path.metadata() else { return Self::default() };
        let written = metadata.modified().ok();
        #[cfg(unix)]
        let (arrived, inode) = {
            use std::os::unix::fs::MetadataExt;
            let since_1970 = Duration::new(metadata.ctime() as u64, metadata.ctime_nsec() as u32);
            (SystemTime::UNIX_EPOCH.checked_add(since_1970), metadata.ino())
        };
        #[cfg(not(unix))]
        let (arrived, inode) = (metadata.created().ok().max(written), 0);
        Self { bytes: metadata.len(), written, arrived, inode }
    }
}

pub fn have_same_bytes(one: &Path, other: &Path) -> bool {
    let length = Version::of(one).bytes;
    let bytes = |path: &Path| read(path, length as usize).ok();
    length == Version::of(other).bytes && bytes(one).is_some_and(|one| Some(one) == bytes(other))
}

/// Whether both paths lead to one file that exists.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Gives up on `work` after `timeout`, as on a network drive that has gone. Its thread stays.
pub fn within<T: Send + 'static>(
    timeout: Duration,
    work: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> io::Result<T> {
    let answer = Job::start(work).wait(timeout);
    answer.unwrap_or_else(|| Err(io::Error::other("it does not answer in time")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_that_never_ends_is_given_up() {
        let (_held, never) = flume::unbounded::<()>();
        let waited = within(Duration::from_millis(5), move || Ok(never.recv()));
        assert_eq!(waited.unwrap_err().to_string(), "it does not answer in time");
    }

    #[cfg(unix)]
    #[test]
    fn an_endless_device_is_refused_and_the_null_device_is_empty() {
        assert_eq!(
            read(Path::new("/dev/zero"), 9).unwrap_err().to_string(),
            "it is not a regular file"
        );
        assert_eq!(read(Path::new("/dev/null"), 9).unwrap(), b"");
    }

    #[cfg(unix)]
    #[test]
    fn a_link_that_is_switched_to_a_file_of_the_same_age_and_length_has_a_new_version() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        let [one, two] = ["one", "two"].map(|name| {
            fs::write(folder.path().join(name), name).unwrap();
            let file = File::open(folder.path().join(name)).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
            _ = fs::remove_file(&link);
            std::os::unix::fs::symlink(name, &link).unwrap();
            Version::of(&link)
        });
        assert_eq!((one.bytes, one.written), (two.bytes, two.written));
        assert!(one != two && two == Version::of(&link));
    }
}
