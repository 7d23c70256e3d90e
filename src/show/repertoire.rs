//! What may play: the library, or the files or the one pattern that the user asked for.

use crate::folders::Folders;
use crate::library::{self, Depth, Entry, Library};
use crate::pattern::Limits;
use crate::problem::{Problem, Result};
use crate::settings::Settings;
use std::path::Path;

pub struct Repertoire {
    library: Library,
    /// The one pattern that was asked for by name or on standard input.
    chosen: Option<Entry>,
    /// Plays when nothing else can, so that the screen is never blank.
    understudy: Option<Library>,
    pub limits: Limits,
}

impl Repertoire {
    /// Fails only if the settings name one pattern and it cannot be had.
    pub fn new(settings: &Settings, folders: Option<&Folders>, limits: Limits) -> Result<Self> {
        let whole = || Self::library(settings, folders).within(limits);
        let (library, chosen) = match settings.pattern.as_deref() {
            None => (whole(), None),
            Some("-") => {
                let input = Path::new("-");
                let (pattern, _) =
                    library::sole_pattern(library::read_argument(input, limits)?, input)?;
                limits.check_tiles(&pattern)?;
                (Library::default(), Some(Entry::new(pattern, None)))
            }
            Some(file) if library::is_file(file) => {
                let mut library = Library::of_files(&[file.into()]).within(limits);
                library.refresh(Depth::Whole);
                if library.entries().is_empty() {
                    return Err(library
                        .problems()
                        .next()
                        .cloned()
                        .unwrap_or_else(|| library::no_pattern(Path::new(file))));
                }
                (library, None)
            }
            Some(name) => {
                let mut library = whole();
                let chosen = library.find(name)?;
                (library, Some(chosen))
            }
        };
        Ok(Self { library, chosen, understudy: None, limits })
    }

    /// The library plays in the place of a pattern that cannot be had, and the settings then say so.
    pub fn or_library(
        settings: &mut Settings,
        folders: Option<&Folders>,
        limits: Limits,
        warn: fn(&Problem),
    ) -> Self {
        Self::new(settings, folders, limits).unwrap_or_else(|problem| {
            warn(&problem);
            settings.pattern = None;
            let library = Self::library(settings, folders).within(limits);
            Self { library, chosen: None, understudy: None, limits }
        })
    }

    /// The library that the settings mean, not yet read.
    pub fn library(settings: &Settings, folders: Option<&Folders>) -> Library {
        if settings.patterns.is_empty() {
            Library::of_user(settings.builtin, folders)
        } else {
            Library::of_files(&settings.patterns)
        }
    }

    /// `may_read` is as in `Library::refresh_while`.
    pub fn refresh(&mut self, depth: Depth, may_read: &mut dyn FnMut(u64) -> bool) {
        self.library.refresh_while(depth, may_read);
        if self.library.entries().is_empty() && self.chosen.is_none() {
            self.library.refresh(Depth::Whole);
        }
        if let Some(chosen) = &mut self.chosen {
            *chosen = self.library.get(&chosen.name).unwrap_or(chosen).clone();
        } else if self.library.entries().is_empty() && self.understudy.is_none() {
            self.understudy = Some(Library::new(true, Vec::new()));
        }
    }

    /// Never empty after a refresh.
    pub fn entries(&self) -> &[Entry] {
        match (&self.chosen, &self.understudy) {
            (Some(chosen), _) => std::slice::from_ref(chosen),
            (None, Some(understudy)) if self.library.entries().is_empty() => understudy.entries(),
            (None, _) => self.library.entries(),
        }
    }

    /// The next pattern that the user has just added or changed.
    pub fn take_fresh(&mut self) -> Option<Entry> {
        self.library.take_fresh().filter(|_| self.chosen.is_none())
    }

    pub fn is_read_whole(&self) -> bool {
        self.library.is_read_whole()
    }

    pub fn hand_edited_problem(&self) -> Option<&Problem> {
        self.library.root_problems().next()
    }

    pub fn problems(&self) -> Vec<Problem> {
        let mut problems: Vec<Problem> =
            self.library.problems().chain(self.library.warnings()).cloned().collect();
        if self.chosen.is_none() && self.library.entries().is_empty() {
            problems.push(Problem::new("there is no pattern to play, so the built-in ones play"));
        }
        problems
    }
}
