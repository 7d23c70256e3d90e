//! `lifescreen patterns add` and `remove`.

use super::counted;
use crate::base::problem::{Problem, printable, quoted};
use crate::cli::{Context, Failure, Outcome, output};
use crate::files::folders::Folders;
use crate::files::formats::apgcode;
use crate::files::library::{self, Depth, Destination, Library, UserPatterns};
use crate::files::removed::{self, Removal};
use crate::world::pattern::{Limits, Pattern};
use crate::world::rule::Rule;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Add {
    /// Pattern files of any format, folders, zip archives, apgcodes, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The name to give it [default: the one in the file]
    #[arg(long)]
    name: Option<String>,
    /// Who found it, for its caption [default: the credit in the file]
    #[arg(long, value_name = "TEXT")]
    by: Option<String>,
    /// A sentence for its caption [default: the note in the file]
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
    /// Overwrite a pattern of yours that has the same name
    #[arg(long)]
    replace: bool,
}

impl Add {
    /// Adds all that is sound, and fails if anything was not.
    pub fn run(self, context: &Context<'_>) -> Outcome {
        let mut patterns: Vec<Pattern> = Vec::new();
        let mut problems: Vec<Problem> = Vec::new();
        let mut lines: Vec<String> = Vec::new();
        let is_unchanged = self.name.is_none() && self.by.is_none() && self.note.is_none();
        if !is_unchanged && self.files.iter().any(|file| file.is_dir()) {
            return Err(Failure::usage(
                "a folder is added as it is, without '--name', '--by' or '--note'",
            ));
        }
        for file in &self.files {
            if file.is_dir() || (library::has_archive_name(file) && file.is_file() && is_unchanged)
            {
                match add_collection(file, self.replace) {
                    Ok(added) => lines.extend(added),
                    Err(problem) => problems.push(problem),
                }
                continue;
            }
            if !file.exists()
                && let Some(code) = apgcode::named(&file.to_string_lossy(), Rule::CONWAY)
            {
                match code {
                    Ok(pattern) => patterns.push(pattern),
                    Err(problem) => problems.push(problem),
                }
                continue;
            }
            match library::read_argument(file, Limits::COMMANDS) {
                Ok(contents) if contents.patterns.is_empty() && contents.problems.is_empty() => {
                    problems.push(library::no_pattern(file))
                }
                Ok(contents) => {
                    output::warn_of_some(contents.warnings.iter());
                    patterns.extend(contents.patterns);
                    problems.extend(contents.problems);
                }
                Err(problem) => problems.push(problem),
            }
        }
        match (self.name, patterns.as_mut_slice()) {
            (Some(name), [pattern]) if self.files.len() == 1 => pattern.name = name,
            (Some(_), [_, ..]) => {
                return Err(Failure::usage("'--name' is for one pattern, and there are several"));
            }
            _ => {}
        }
        if !patterns.is_empty() {
            let mut own = UserPatterns::open(&Folders::find()?, context.settings(&[])?.builtin)?;
            for mut pattern in patterns {
                own.complete(&mut pattern);
                if let Some(by) = &self.by {
                    pattern.credit = library::typed_credit(by);
                }
                if let Some(note) = &self.note {
                    library::set_typed_note(&mut pattern, note)?;
                }
                let name = quoted(pattern.name.trim());
                match own.add(pattern, self.replace) {
                    Ok(to) => lines.push(format!("added {name} to {}", place_of(&to))),
                    Err(problem) => problems.push(problem),
                }
            }
            lines.extend(own.save()?.iter().map(|removal| removed::notice(&removal.copy)));
        }
        problems.iter().for_each(output::error);
        lines.iter().try_for_each(|line| output::line(printable(line)))?;
        if problems.is_empty() { Ok(()) } else { Err(Failure::Reported) }
    }
}

pub fn place_of(destination: &Destination) -> String {
    let file = destination.file.display();
    match destination.reason {
        Some(reason) => format!("{file}, as {reason}"),
        None if destination.hides_builtin => {
            format!("{file}, where it hides the built-in pattern of that name")
        }
        None => file.to_string(),
    }
}

/// A folder or an archive is copied, so a fault of one file is only a warning. Returns the lines
/// to print.
fn add_collection(path: &Path, may_replace: bool) -> Result<Vec<String>, Problem> {
    let mut library = Library::of_files(&[path.to_owned()]);
    library.refresh(Depth::Whole);
    let count = library.entries().len();
    if count == 0 {
        let empty = || Problem::new(format!("{} has no pattern", path.display()));
        return Err(library.problems().next().cloned().unwrap_or_else(empty));
    }
    let folders = Folders::find()?;
    let (target, kept) = if path.is_dir() {
        library::add_folder(&folders, path, &library, may_replace)?
    } else {
        let (target, kept) = library::add_archive(&folders, path, may_replace)?;
        (target, Vec::from_iter(kept))
    };
    output::warn_of_some(library.problems().chain(library.warnings()));
    let mut lines = vec![format!("added {} as {}", counted(count, "pattern"), target.display())];
    lines.extend(kept.iter().map(|copy| removed::notice(copy)));
    Ok(lines)
}

#[derive(clap::Args)]
pub struct Remove {
    /// One of your own patterns
    name: String,
}

impl Remove {
    pub fn run(self, context: &Context<'_>) -> Outcome {
        let folders = Folders::find()?;
        let with_builtin = context.settings(&[])?.builtin;
        let mut own = UserPatterns::open(&folders, with_builtin)?;
        let name = quoted(&self.name);
        if !own.remove(&self.name)? {
            let mut library = Library::of_user(with_builtin, Some(&folders));
            library.find(&self.name, Rule::CONWAY)?;
            let problem = match library.get(&self.name) {
                Some(_) => Problem::new(format!("{name} is built in, not one of your own")),
                None => Problem::new(format!("no pattern of yours is named {name}")),
            };
            return Err(problem
                .hint(format!(
                    "to keep it from playing: lifescreen patterns mark {} skip",
                    shell_words::quote(&self.name)
                ))
                .into());
        }
        for Removal { file, copy, .. } in own.save()? {
            let how = if file.exists() { "from" } else { "and its file" };
            output::line(printable(&format!("removed {name} {how} {}", file.display())))?;
            output::line(printable(&removed::notice(&copy)))?;
        }
        Ok(())
    }
}
