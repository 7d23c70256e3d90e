//! Zip archives, whose members are unpacked one at a time, and only into memory.

use super::gzip;
use crate::base::problem::{Problem, Result};
use crate::world::pattern::Limits;
use crate::world::pattern::limits::{ARCHIVE_BYTES, ARCHIVE_MEMBERS};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use zip::ZipArchive;

/// An archive ends with records that count its members, and a comment of up to 64 KiB.
const TAIL_BYTES: u64 = 66 << 10;

pub fn is_archive(first_bytes: &[u8]) -> bool {
    first_bytes.starts_with(b"PK\x03\x04") || first_bytes.starts_with(b"PK\x05\x06")
}

/// A file in an archive.
#[derive(Clone, Debug)]
pub struct Member {
    index: usize,
    /// Within the archive, and never out of it.
    pub path: PathBuf,
    /// Once it is unpacked.
    pub bytes: u64,
}

#[derive(Debug)]
pub struct Archive<R> {
    zip: ZipArchive<R>,
    /// What its members have grown to so far, which for gzipped ones is not their stated size.
    unpacked: u64,
}

fn damaged(error: impl std::fmt::Display) -> Problem {
    Problem::new(format!("this zip archive cannot be read: {error}"))
        .hint("its download may be cut short")
}

fn too_many() -> Problem {
    Problem::new(format!("this archive has more files than the limit of {ARCHIVE_MEMBERS}"))
}

fn too_large() -> Problem {
    Problem::new(format!(
        "unpacked, this archive is larger than the limit of {} MiB",
        ARCHIVE_BYTES >> 20
    ))
}

impl<R: Read + Seek> Archive<R> {
    pub fn open(mut reader: R) -> Result<Self> {
        let length = reader.seek(SeekFrom::End(0)).map_err(damaged)?;
        if length > ARCHIVE_BYTES {
            return Err(too_large());
        }
        if stated_members(&mut reader, length).map_err(damaged)? > ARCHIVE_MEMBERS {
            return Err(too_many());
        }
        let zip = ZipArchive::new(reader).map_err(damaged)?;
        if zip.len() as u64 > ARCHIVE_MEMBERS {
            return Err(too_many());
        }
        Ok(Self { zip, unpacked: 0 })
    }

    pub fn members(&self) -> Result<Vec<Member>> {
        let mut members: Vec<Member> = Vec::with_capacity(self.zip.len());
        let mut total: u64 = 0;
        for index in 0..self.zip.len() {
            let entry = self.zip.by_index_data(index).map_err(damaged)?;
            total = total.saturating_add(entry.size());
            if entry.is_file() {
                members.push(Member {
                    index,
                    path: entry.mangled_name().map_err(damaged)?,
                    bytes: entry.size(),
                });
            }
        }
        if total > ARCHIVE_BYTES { Err(too_large()) } else { Ok(members) }
    }

    pub fn read(&mut self, member: &Member, limits: Limits) -> Result<Vec<u8>> {
        if member.bytes > limits.file_bytes as u64 {
            return Err(limits.too_large());
        }
        if self.unpacked > ARCHIVE_BYTES {
            return Err(too_large());
        }
        let unreadable = |error: &dyn std::fmt::Display| {
            Problem::new(format!("this file cannot be unpacked: {error}"))
        };
        let file = self.zip.by_index(member.index).map_err(|error| unreadable(&error))?;
        let mut bytes: Vec<u8> = Vec::new();
        // Only a read past the end checks the checksum.
        file.take(member.bytes + 1).read_to_end(&mut bytes).map_err(|error| unreadable(&error))?;
        if bytes.len() as u64 != member.bytes {
            return Err(unreadable(&"it does not have the size that the archive states"));
        }
        if !gzip::is_packed(&bytes) {
            self.unpacked += member.bytes;
            return Ok(bytes);
        }
        let contents = gzip::unpacked(&bytes, limits);
        self.unpacked +=
            contents.as_ref().map_or(limits.file_bytes, |contents| contents.len()) as u64;
        Ok(contents?.into_owned())
    }

    /// Each cell counts as a byte, as a few characters may stand for millions.
    pub fn count_cells(&mut self, cells: usize) {
        self.unpacked = self.unpacked.saturating_add(cells as u64);
    }
}

/// The `zip` crate sets memory aside for every member before it tells how many there are.
fn stated_members(reader: &mut (impl Read + Seek), length: u64) -> io::Result<u64> {
    let mut tail: Vec<u8> = Vec::new();
    reader.seek(SeekFrom::Start(length.saturating_sub(TAIL_BYTES)))?;
    reader.read_to_end(&mut tail)?;
    // Up to 65,535 members need no Zip64 record, and take little memory.
    let record = tail.windows(4).rposition(|signature| signature == b"PK\x06\x06");
    let count = record.and_then(|start| tail.get(start + 32..)?.first_chunk::<8>());
    Ok(count.map_or(0, |&count| u64::from_le_bytes(count)))
}
