//! The ways back: which patterns the `removed` folder can give back, and undoing a removal.

use super::reading::{contents_of, is_ignored, stored_bytes};
use super::{Depth, Entry, Library, UserPatterns, has_archive_name};
use crate::base::problem::{Problem, Result, quoted};
use crate::files::atomic;
use crate::files::disk::Version;
use crate::files::folders::Folders;
use crate::files::formats::Format;
use crate::files::removed::{self, KeptCopy, Removal};
use crate::world::pattern::{Limits, Pattern};
use rustc_hash::FxHashSet;
use std::path::Path;

/// A pattern as it was before it was last removed or overwritten.
pub struct Restorable {
    pub pattern: Pattern,
    pub copy: KeptCopy,
    pub(super) is_from_plist: bool,
    /// Whether the copy holds nothing else.
    is_alone: bool,
}

impl Restorable {
    /// One for each name, the latest first: the last version that the user does not have now.
    pub fn all(folders: &Folders) -> Vec<Self> {
        let key = |pattern: &Pattern| {
            (pattern.name.to_lowercase(), pattern.fingerprint(), pattern.credit.clone())
        };
        let mut library = Library::of_user(false, Some(folders));
        library.refresh(Depth::Whole);
        let stored = library.entries().iter().flat_map(Entry::stored_copies);
        let present: FxHashSet<_> = stored.map(|entry| key(&entry.pattern)).collect();
        let mut names: FxHashSet<String> = FxHashSet::default();
        let kept = removed::copies(folders).into_iter().flat_map(Self::in_copy);
        kept.filter(|old| !present.contains(&key(&old.pattern)))
            .filter(|old| names.insert(old.pattern.name.to_lowercase()))
            .collect()
    }

    /// The folder also keeps settings and pictures, which have none.
    fn in_copy(copy: KeptCopy) -> Vec<Self> {
        let bytes = stored_bytes(&copy.path).ok().flatten().unwrap_or_default();
        let Ok(contents) = contents_of(&bytes, Path::new(&copy.file_name), Limits::COMMANDS) else {
            return Vec::new();
        };
        let is_from_plist = contents.format == Format::Plist;
        let is_alone = contents.patterns.len() == 1 && contents.problems.is_empty();
        let sound = contents.patterns.into_iter().filter(|pattern| !pattern.is_empty());
        sound.map(|pattern| Self { pattern, copy: copy.clone(), is_from_plist, is_alone }).collect()
    }

    /// The name may have the number that it was listed with.
    pub fn named(name: &str, folders: &Folders) -> Result<Self> {
        let mut all = Self::all(folders);
        let names = [Some(name.trim()), without_number(name.trim())];
        let index = names
            .into_iter()
            .flatten()
            .find_map(|name| all.iter().position(|old| old.has_name(name)));
        if let Some(index) = index {
            return Ok(all.swap_remove(index));
        }
        let problem = Problem::new(format!("no earlier version of {} is kept", quoted(name)));
        let kept = all.iter().map(|old| old.pattern.name.as_str());
        Err(problem.hint_nearest("nearest that can come back", name, kept))
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.pattern.name.to_lowercase() == name.trim().to_lowercase()
    }

    /// A namesake that was there before the removal is another pattern.
    pub(super) fn is_replaced_by(&self, entry: &Entry) -> bool {
        let is_later = |file: &Path| {
            file.ends_with(&self.copy.file_name)
                || Version::of(file).written >= Some(self.copy.kept_at)
        };
        self.has_name(&entry.pattern.name) && entry.file.as_deref().is_some_and(is_later)
    }

    /// The copy, if it can go into the `patterns` folder as it is.
    pub(super) fn whole_file(&self) -> Option<Vec<u8>> {
        let name = &self.copy.file_name;
        if !self.is_alone || is_ignored(name) || has_archive_name(Path::new(name)) {
            return None;
        }
        stored_bytes(&self.copy.path).ok()?
    }
}

/// `Snark` for `Snark (2)`.
fn without_number(name: &str) -> Option<&str> {
    let (name, number) = name.strip_suffix(')')?.rsplit_once(" (")?;
    number.parse::<u32>().is_ok().then_some(name)
}

/// A removal that a window offers to take back.
pub struct Undo {
    pub removals: Vec<Removal>,
    /// The own name of the pattern that was removed, if it was one.
    pub pattern: Option<String>,
}

impl Undo {
    /// Removes what a list shows.
    pub fn of_removing(entry: &Entry, mut own: UserPatterns) -> Result<Self> {
        own.remove_entry(entry)?;
        Ok(Self { removals: own.save()?, pattern: Some(entry.pattern.name.clone()) })
    }

    /// Puts the files back as they were, or only the pattern if they have been changed since.
    pub fn apply(&self, folders: &Folders) -> Result<()> {
        let lock = atomic::lock(&folders.config, atomic::USUAL_TIMEOUT)?;
        let Some(changed) = self.removals.iter().find(|removal| !removal.is_latest_change()) else {
            return self.removals.iter().try_for_each(Removal::undo);
        };
        drop(lock);
        let Some(name) = &self.pattern else {
            let problem = Problem::new(format!("{} has changed since", changed.file.display()));
            return Err(problem.hint(removed::notice(&changed.copy)));
        };
        let mut own = UserPatterns::open(folders, false)?;
        own.restore(Restorable::named(name, folders)?, false);
        own.save().map(drop)
    }
}
