//! Opening a pattern's file, and working out what it should hold after a save.

use crate::base::problem::{Problem, Result};
use crate::files::formats::{self, Format, gzip, rewrite};
use crate::files::{disk, library};
use crate::world::pattern::{Limits, Pattern};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

pub const FORMATS: [(Format, &str, &str); 6] = [
    (Format::Rle, "RLE", "rle"),
    (Format::Plaintext, "Plaintext", "cells"),
    (Format::Life106, "Life 1.06", "lif"),
    (Format::Life105, "Life 1.05", "life"),
    (Format::Plist, "Plist", "plist"),
    (Format::Macrocell, "Macrocell", "mc"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub path: PathBuf,
    pub format: Format,
}

/// The length and the CRC-32 of a file's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version(usize, u32);

impl Version {
    pub fn of(bytes: &[u8]) -> Self {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        Self(bytes.len(), crc.sum())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenedFile {
    pub file: File,
    /// As it was last read or written here.
    pub version: Version,
    /// Whether that version is the editor's own work, so that no copy of it need be kept.
    pub is_ours: bool,
}

/// What can be put on the board.
#[derive(Debug, Default)]
pub struct Loadable {
    pub pattern: Pattern,
    /// To save it back to.
    pub file: Option<OpenedFile>,
    pub warning: Option<Problem>,
}

impl Loadable {
    pub fn of(pattern: Pattern) -> Result<Self> {
        Limits::COMMANDS.check_steppable(&pattern)?;
        Ok(Self { pattern, ..Self::default() })
    }

    fn from_contents(contents: formats::Contents, source: &Path) -> Result<Self> {
        let (pattern, mut warnings) = library::single_pattern(contents, source)?;
        let loadable = Self::of(pattern).map_err(|problem| problem.in_file(source))?;
        Ok(Self { warning: warnings.pop(), ..loadable })
    }
}

/// Standard input, a pipe, or a file in a format that is only read, is no file to save back to.
pub fn open(path: &Path) -> Result<Loadable> {
    if path == Path::new("-") || !path.is_file() {
        return Loadable::from_contents(library::read_argument(path, Limits::COMMANDS)?, path);
    }
    let bytes = library::stored_bytes(path)?.unwrap_or_default();
    let contents = library::contents_of(&bytes, path, Limits::COMMANDS)?;
    let file = File {
        path: std::path::absolute(path).unwrap_or(path.to_owned()),
        format: contents.format,
    };
    let opened = OpenedFile { file, version: Version::of(&bytes), is_ours: false };
    let file = if contents.is_read_only { None } else { Some(opened) };
    Ok(Loadable { file, ..Loadable::from_contents(contents, path)? })
}

/// Pasted or downloaded text. `source` names it in a problem.
pub fn parse(bytes: &[u8], source: &str) -> Result<Loadable> {
    let contents = formats::read(bytes).map_err(|problem| problem.in_file(Path::new(source)))?;
    let mut loadable = Loadable::from_contents(contents, Path::new(source))?;
    let file_name = source.rsplit_once('/').map_or("", |(_, file_name)| file_name);
    formats::naming::tidy(&mut loadable.pattern, file_name);
    Ok(loadable)
}

impl File {
    /// The extension gives the format. A name that has none gets that of `usual`.
    pub fn to_save(mut path: PathBuf, usual: Format) -> Self {
        let name = disk::file_name(&path).to_lowercase();
        let extension =
            name.trim_end_matches(".gz").rsplit_once('.').map(|(_, extension)| extension);
        let named = FORMATS.into_iter().find(|(.., known)| Some(*known) == extension);
        let format = match named {
            // Both versions of this format go by either extension.
            Some((Format::Life106, ..)) if usual == Format::Life105 => usual,
            Some((format, ..)) => format,
            None => usual,
        };
        if named.is_none() && extension != Some("txt") {
            path.as_mut_os_string().push(format!(".{}", Self::extension_of(format)));
        }
        Self { path, format }
    }

    pub fn extension_of(format: Format) -> &'static str {
        FORMATS
            .into_iter()
            .find(|(known, ..)| *known == format)
            .map_or("", |(.., extension)| extension)
    }

    /// What it should hold with `pattern` saved in it, given that it holds `old`. A plist, and the
    /// file that the pattern came from, keep all else in them.
    pub fn contents_with(
        &self,
        pattern: &Pattern,
        old: &[u8],
        is_its_source: bool,
    ) -> Result<Vec<u8>> {
        let is_blank = old.trim_ascii().is_empty();
        let present = if is_blank { None } else { Some(formats::read(old)?) };
        let present =
            present.filter(|present| present.format == self.format && !present.is_read_only);
        let fresh = match present {
            Some(_) if self.format == Format::Plist => {
                return rewrite::with_plist_entry(old, pattern.clone());
            }
            Some(present) if is_its_source => {
                // Another program may have put a pattern ahead of ours.
                let index = present.patterns.iter().position(|other| other.name == pattern.name);
                return rewrite::with_pattern(old, index.unwrap_or(0), pattern);
            }
            _ if self.format == Format::Plist => rewrite::with_plist_entry(b"", pattern.clone())?,
            _ => formats::write(pattern, self.format)?.into_bytes(),
        };
        if disk::has_extension(&self.path, &["gz"]) {
            gzip::packed(&fresh)
        } else {
            gzip::packed_like(old, fresh)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_ends_in_gz_in_any_letter_case_is_gzipped() {
        let pattern = parse(b"x = 3, y = 1\n3o!", "").unwrap().pattern;
        for name in ["row.rle.gz", "ROW.RLE.GZ"] {
            let file = File::to_save(name.into(), Format::Rle);
            assert!(file.contents_with(&pattern, b"", false).unwrap().starts_with(&[0x1f, 0x8b]));
        }
    }
}
