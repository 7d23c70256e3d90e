//! Zip archives, which the library reads as it does folders.

use super::reading::{self, Refusal};
use crate::base::problem::{Problem, Result};
use crate::files::disk::{self, Version};
use crate::files::folders::Folders;
use crate::files::formats::archive::{Archive, Member};
use crate::files::formats::{Contents, Format};
use crate::files::{atomic, removed};
use crate::world::pattern::Limits;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub fn has_archive_name(path: &Path) -> bool {
    disk::has_extension(path, &["zip"])
}

/// What an archive held when it was last looked at.
#[derive(Debug)]
pub struct ListedArchive {
    pub path: Arc<Path>,
    pub version: Version,
    pub members: Vec<Member>,
    pub problem: Option<Problem>,
    /// Its own list of members is large, so it is open only while they are read.
    open: Option<Archive<BufReader<File>>>,
}

impl ListedArchive {
    pub fn new(path: &Path) -> Self {
        let version = Version::of(path);
        let mut listed =
            Self { path: path.into(), version, members: Vec::new(), problem: None, open: None };
        match listed.opened().and_then(|archive| wanted_members(archive, path)) {
            Ok(members) => listed.members = members,
            Err(problem) => listed.problem = Some(problem),
        }
        listed
    }

    fn opened(&mut self) -> Result<&mut Archive<BufReader<File>>> {
        let archive = match self.open.take() {
            Some(archive) => archive,
            None => {
                let file = BufReader::new(reading::open(&self.path, false)?);
                Archive::open(file).map_err(|problem| problem.in_file(&self.path))?
            }
        };
        Ok(self.open.insert(archive))
    }

    /// `path` names the member in a problem.
    pub fn read(&mut self, index: usize, path: &Path, limits: Limits) -> Result<Contents, Refusal> {
        let member = self.members[index].clone();
        read_member(self.opened()?, &member, path, limits)
    }

    pub fn close(&mut self) {
        self.open = None;
    }
}

/// As `reading::files_in` gives those of a folder.
fn wanted_members(archive: &Archive<impl Read + Seek>, path: &Path) -> Result<Vec<Member>> {
    let mut members = archive.members().map_err(|problem| problem.in_file(path))?;
    members.retain(|member| {
        !member.path.iter().any(|name| reading::is_ignored(&name.to_string_lossy()))
    });
    members.sort_unstable_by(|a, b| reading::order(&a.path, &b.path));
    members.dedup_by(|a, b| a.path == b.path);
    Ok(members)
}

fn read_member(
    archive: &mut Archive<impl Read + Seek>,
    member: &Member,
    path: &Path,
    limits: Limits,
) -> Result<Contents, Refusal> {
    let bytes = archive.read(member, limits).map_err(|problem| problem.in_file(path))?;
    let mut contents = reading::read_from(bytes.as_slice(), path, limits);
    match &mut contents {
        Ok(contents) => {
            let listed = contents.patterns.iter().filter(|pattern| !pattern.is_tree());
            archive.count_cells(listed.map(|pattern| pattern.population()).sum());
        }
        // Nobody can be asked to take these out of a download.
        Err(refusal) if is_companion(&member.path) => {
            refusal.is_junk = true;
            refusal.is_expected = true;
        }
        Err(_) => {}
    }
    contents
}

/// Whether its name is that of what comes with patterns: a script, a rule for Golly, or a page.
fn is_companion(path: &Path) -> bool {
    const EXTENSIONS: [&str; 16] = [
        "lua", "py", "pl", "sh", "rule", "table", "tree", "colors", "icons", "html", "htm", "css",
        "js", "json", "md", "rtf",
    ];
    disk::has_extension(path, &EXTENSIONS)
}

/// The patterns of all its members, as if it were one file.
pub fn contents_of(bytes: &[u8], path: &Path, limits: Limits) -> Result<Contents> {
    let mut archive = Archive::open(Cursor::new(bytes)).map_err(|problem| problem.in_file(path))?;
    let mut all = Contents { is_read_only: true, ..Contents::empty(Format::Rle) };
    for member in wanted_members(&archive, path)? {
        match read_member(&mut archive, &member, &path.join(&member.path), limits) {
            Ok(contents) => {
                all.patterns.extend(contents.patterns);
                all.problems.extend(contents.problems);
                all.warnings.extend(contents.warnings);
            }
            Err(Refusal { is_junk: true, .. }) => {}
            Err(Refusal { problem, .. }) => all.problems.push(problem),
        }
    }
    Ok(all)
}

/// Copies an archive into the user's folder. Returns the copy, and where an old one is kept.
pub fn add_archive(
    folders: &Folders,
    source: &Path,
    may_replace: bool,
) -> Result<(PathBuf, Option<PathBuf>)> {
    let _lock = atomic::lock(&folders.config, atomic::USUAL_TIMEOUT)?;
    let name = disk::file_name(source);
    // The folder passes over hidden files.
    let target = folders.patterns_folder().join(name.trim_start_matches(['.', '#']));
    let is_taken = target.symlink_metadata().is_ok();
    if is_taken && !may_replace {
        let problem = Problem::new(format!("you already have {}", target.display()));
        return Err(
            problem.hint("give the new one another name, or overwrite the old with --replace")
        );
    }
    atomic::check_writable(&target)?;
    let mut file = reading::open(source, false)?;
    let kept = if is_taken { Some(removed::keep(folders, &target)?) } else { None };
    atomic::write_with(&target, atomic::FileKind::Document, |copy| {
        std::io::copy(&mut file, copy).map(drop)
    })?;
    Ok((target, kept))
}
