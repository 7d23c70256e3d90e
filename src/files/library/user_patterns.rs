//! Changing the user's own patterns. A name means the entry that the library lists under it.

use super::reading::stored_bytes;
use super::restoring::Restorable;
use super::{Depth, Entry, Library};
use crate::base::problem::{Problem, Result, quoted};
use crate::files::atomic;
use crate::files::folders::Folders;
use crate::files::formats::plist::Editor;
use crate::files::formats::{self, Format, naming, rewrite};
use crate::files::removed::{self, Removal};
use crate::world::pattern::{LONGEST_NOTE, Limits, Pattern};
use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// A plist takes 25 bytes a cell and is read at every start, so a larger pattern gets its own file.
const MOST_CELLS_IN_THE_PLIST: usize = 100_000;

/// The user's patterns, held against every other change until this is dropped.
pub struct UserPatterns {
    folders: Folders,
    /// As it was before any change.
    library: Library,
    /// The lower-case names that the user's patterns give themselves.
    own_names: HashSet<String>,
    plist: Editor,
    is_plist_binary: bool,
    /// For files of the `patterns` folder, the indices of the patterns that go.
    dropped: BTreeMap<PathBuf, Vec<usize>>,
    new_files: BTreeMap<PathBuf, Vec<u8>>,
    added_names: HashSet<String>,
    _lock: File,
}

/// Where a pattern goes, and why if that is not `patterns.plist`.
pub struct Destination {
    pub file: PathBuf,
    pub reason: Option<&'static str>,
    /// Whether it plays in the place of the built-in pattern of its name.
    pub hides_builtin: bool,
}

impl UserPatterns {
    /// `with_builtin` is the user's setting, as the numbers of clashing names depend on it.
    pub fn open(folders: &Folders, with_builtin: bool) -> Result<Self> {
        let lock = atomic::lock(&folders.config, atomic::USUAL_TIMEOUT)?;
        let path = folders.patterns_file();
        let bytes = stored_bytes(&path)?.unwrap_or_default();
        let plist = Editor::open(&bytes).map_err(|problem| problem.in_file(&path))?;
        let mut library = Library::of_user(with_builtin, Some(folders));
        library.refresh(Depth::Whole);
        let copies = library.entries().iter().flat_map(Entry::stored_copies);
        Ok(Self {
            folders: folders.clone(),
            own_names: copies.map(|copy| copy.pattern.name.to_lowercase()).collect(),
            library,
            plist,
            is_plist_binary: bytes.starts_with(formats::plist::BINARY_MAGIC),
            dropped: BTreeMap::new(),
            new_files: BTreeMap::new(),
            added_names: HashSet::new(),
            _lock: lock,
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.plist.has(name)
            || self.own_names.contains(&name.trim().to_lowercase())
            || self.library.listed_as(name).is_some_and(|entry| entry.file.is_some())
    }

    /// Fills in a missing credit or note from the user's pattern of the same name and cells.
    pub fn complete(&self, pattern: &mut Pattern) {
        let listed = self.library.listed_as(&pattern.name);
        let is_same =
            |entry: &&Entry| entry.file.is_some() && entry.fingerprint == pattern.fingerprint();
        let Some(Entry { pattern: old, .. }) = listed.filter(is_same) else { return };
        pattern.credit = pattern.credit.take().or(old.credit.clone());
        if let (None, Some(note)) = (pattern.note_in_comments(), &old.note) {
            pattern.set_note_in_comments(note);
        }
    }

    pub fn add(&mut self, mut pattern: Pattern, may_replace: bool) -> Result<Destination> {
        pattern.name = naming::one_line(&pattern.name).trim().to_owned();
        self.check_addition(&pattern, may_replace)?;
        let replaced =
            if may_replace { self.library.listed_as(&pattern.name).cloned() } else { None };
        for copy in replaced.iter().flat_map(Entry::stored_copies) {
            // An entry of this very name gives the new one its place.
            let has_same_name = copy.pattern.name.to_lowercase() == pattern.name.to_lowercase();
            if !(self.is_in_plist(copy) && has_same_name) {
                self.drop_copy(copy);
            }
        }
        let reason = if !pattern.is_plain_life() {
            "a plist has no place for its rule"
        } else if pattern.population() > MOST_CELLS_IN_THE_PLIST {
            "it is too large for a plist"
        } else if pattern.is_tree() && pattern.bounds().long_side() > i32::MAX.into() {
            "it is too wide for a plist"
        } else if self.is_plist_binary && pattern.credit.is_some() {
            "a binary plist has no place for its credit"
        } else if self.is_plist_binary && pattern.note_in_comments().is_some() {
            "a binary plist has no place for its note"
        } else {
            return Ok(self.put_in_plist(in_plist_range(pattern)));
        };
        self.plist.remove(&pattern.name);
        Ok(Destination { reason: Some(reason), ..self.put_in_new_file(&pattern) })
    }

    fn put_in_plist(&mut self, pattern: Pattern) -> Destination {
        let name = pattern.name.to_lowercase();
        let hides_builtin =
            self.library.builtin.iter().any(|ours| ours.name.to_lowercase() == name);
        self.plist.put(pattern);
        Destination { file: self.folders.patterns_file(), reason: None, hides_builtin }
    }

    fn put_in_new_file(&mut self, pattern: &Pattern) -> Destination {
        let (text, format) = formats::write_any(pattern);
        let file =
            self.free_file_name(&pattern.name, if format == Format::Rle { "rle" } else { "mc" });
        self.put_in_file(file, text.into())
    }

    fn put_in_file(&mut self, file: PathBuf, bytes: Vec<u8>) -> Destination {
        self.new_files.insert(file.clone(), bytes);
        Destination { file, reason: None, hides_builtin: false }
    }

    /// Brings it back to the plist if it came from one, and otherwise to a file of its own. With
    /// `may_replace`, a pattern goes that has been written under its name since.
    pub fn restore(&mut self, old: Restorable, may_replace: bool) -> Destination {
        let copies = self.library.entries().iter().flat_map(Entry::stored_copies);
        let replaced: Vec<Entry> =
            copies.filter(|copy| may_replace && old.is_replaced_by(copy)).cloned().collect();
        for copy in &replaced {
            if !(old.is_from_plist && self.is_in_plist(copy)) {
                self.drop_copy(copy);
            }
        }
        let file = self.folders.patterns_folder().join(&old.copy.file_name);
        match old.whole_file() {
            _ if old.is_from_plist => self.put_in_plist(old.pattern),
            Some(bytes) if self.is_free(&file) => self.put_in_file(file, bytes),
            _ => self.put_in_new_file(&old.pattern),
        }
    }

    fn check_addition(&mut self, pattern: &Pattern, may_replace: bool) -> Result<()> {
        let name = quoted(&pattern.name);
        if pattern.name.is_empty() {
            Err(Problem::new("a pattern needs a name").hint("give one with --name"))
        } else if pattern.is_empty() {
            Err(Problem::new(format!("pattern {name} has no live cells")))
        } else if !self.added_names.insert(pattern.name.to_lowercase()) {
            Err(Problem::new(format!("two of these patterns are named {name}"))
                .hint("add the second with --name"))
        } else if self.has(&pattern.name) && !may_replace {
            let problem = Problem::new(format!("you already have a pattern named {name}"));
            Err(problem.hint("give another name with --name, or overwrite it with --replace"))
        } else {
            Limits::COMMANDS.check_steppable(pattern)
        }
    }

    fn free_file_name(&self, name: &str, extension: &str) -> PathBuf {
        let for_file_name =
            |character: char| if character.is_alphanumeric() { character } else { '-' };
        let stem: String = name.to_lowercase().chars().take(48).map(for_file_name).collect();
        let numbered = |number: u32| {
            if number == 1 {
                format!("{stem}.{extension}")
            } else {
                format!("{stem}-{number}.{extension}")
            }
        };
        let folder = self.folders.patterns_folder();
        (1..)
            .map(|number| folder.join(numbered(number)))
            .find(|file| self.is_free(file))
            .unwrap_or_default()
    }

    fn is_free(&self, file: &Path) -> bool {
        let dropped = self.dropped.get(file);
        let is_vacated = dropped.is_some_and(|indices| matches!(rest_of(file, indices), Ok(None)));
        !self.new_files.contains_key(file)
            && (file.symlink_metadata().is_err() || (is_vacated && !file.is_symlink()))
    }

    /// False if the user has no pattern of this name. A faulty entry of the plist counts too.
    pub fn remove(&mut self, name: &str) -> Result<bool> {
        let listed = self.library.listed_as(name).cloned();
        let by_twin = self.library.get(name).cloned();
        Ok(self.drop_entry(listed)? || self.plist.remove(name) || self.drop_entry(by_twin)?)
    }

    /// Removes what an earlier listing showed, whatever its number has become since.
    pub fn remove_entry(&mut self, shown: &Entry) -> Result<()> {
        let is_same = |entry: &&Entry| {
            (&entry.file, entry.index, &entry.pattern) == (&shown.file, shown.index, &shown.pattern)
        };
        let entry = self.library.entries().iter().find(is_same).cloned();
        if self.drop_entry(entry)? {
            return Ok(());
        }
        let name = quoted(&shown.name);
        Err(Problem::new(format!("{name} has changed on the disk since it was listed")))
    }

    /// Says whether any file holds it. It fails if only archives do.
    fn drop_entry(&mut self, entry: Option<Entry>) -> Result<bool> {
        let copies: Vec<&Entry> = entry.iter().flat_map(Entry::stored_copies).collect();
        if let Some(Entry { name, archive: Some(archive), .. }) = copies.first()
            && copies.iter().all(|copy| copy.archive.is_some())
        {
            let name = entry.as_ref().map_or(name, |listed| &listed.name);
            let problem = Problem::new(format!(
                "{} is in the archive {}, which is never changed",
                quoted(name),
                archive.display()
            ));
            return Err(problem.hint(format!(
                "to keep it from playing: lifescreen patterns mark {} skip",
                shell_words::quote(name)
            )));
        }
        copies.iter().for_each(|copy| self.drop_copy(copy));
        Ok(!copies.is_empty())
    }

    fn is_in_plist(&self, copy: &Entry) -> bool {
        copy.file.as_deref() == Some(&self.folders.patterns_file())
    }

    fn drop_copy(&mut self, copy: &Entry) {
        if self.is_in_plist(copy) {
            self.plist.remove(&copy.pattern.name);
        } else if let (Some(file), None) = (&copy.file, &copy.archive) {
            self.dropped.entry(file.to_path_buf()).or_default().push(copy.index);
        }
    }

    /// Makes every check, then keeps the old versions, and only then changes a file.
    pub fn save(self) -> Result<Vec<Removal>> {
        let plist_path = self.folders.patterns_file();
        let mut losing: Vec<PathBuf> = self.dropped.keys().cloned().collect();
        // None deletes the file.
        let mut changes: BTreeMap<PathBuf, Option<Vec<u8>>> = BTreeMap::new();
        for (path, indices) in &self.dropped {
            changes.insert(path.clone(), rest_of(path, indices)?);
        }
        changes.extend(self.new_files.into_iter().map(|(path, bytes)| (path, Some(bytes))));
        if self.plist.loses_entries() {
            losing.insert(0, plist_path.clone());
        }
        if self.plist.has_changes() {
            let bytes = self.plist.into_bytes().map_err(|problem| problem.in_file(&plist_path))?;
            changes.insert(plist_path, Some(bytes));
        }
        changes.keys().try_for_each(|path| atomic::check_writable(path))?;

        let keep = |file: &PathBuf| removed::keep(&self.folders, file);
        let copies: Vec<PathBuf> = losing.iter().map(keep).collect::<Result<_>>()?;
        for (path, bytes) in &changes {
            if let Some(bytes) = bytes {
                atomic::write(path, bytes)?;
            }
        }
        for (path, _) in changes.iter().filter(|(_, bytes)| bytes.is_none()) {
            fs::remove_file(path).map_err(|error| Problem::io("remove", path, error))?;
        }
        Ok(losing.into_iter().zip(copies).map(|(file, copy)| Removal::new(file, copy)).collect())
    }
}

/// Fails if no caption could show it.
pub fn set_typed_note(pattern: &mut Pattern, note: &str) -> Result<()> {
    if note.trim().chars().count() > LONGEST_NOTE {
        return Err(Problem::new(format!(
            "the note is longer than the limit of {LONGEST_NOTE} characters"
        )));
    }
    pattern.set_note_in_comments(&naming::one_line(note));
    Ok(())
}

/// None for a blank, which credits nobody.
pub fn typed_credit(text: &str) -> Option<String> {
    Some(naming::one_line(text).trim().to_owned()).filter(|credit| !credit.is_empty())
}

/// The file without these of its patterns. None if it has no other.
fn rest_of(path: &Path, indices: &[usize]) -> Result<Option<Vec<u8>>> {
    let bytes = stored_bytes(path)?.unwrap_or_default();
    rewrite::without(&bytes, indices).map_err(|problem| problem.in_file(path))
}

/// A tree's cells may be farther from `0,0` than a plist allows, so they count from their corner.
fn in_plist_range(pattern: Pattern) -> Pattern {
    if pattern.is_tree() { pattern.counted_from_corner() } else { pattern }
}
