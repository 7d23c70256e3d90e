//! `lifescreen patterns restore`, and the copy that `patterns edit` keeps for it.

use super::change::place_of;
use super::list::{name_column, padded};
use crate::base::problem::{printable, quoted};
use crate::cli::history::local_time;
use crate::cli::{Context, Outcome, output};
use crate::files::folders::Folders;
use crate::files::library::{Restorable, UserPatterns};
use crate::files::{disk, removed};
use std::io::Write;

#[derive(clap::Args)]
pub struct Restore {
    /// The pattern to bring back [default: list those that can come back]
    name: Option<String>,
}

impl Restore {
    pub fn run(self, context: &Context<'_>) -> Outcome {
        let folders = Folders::find()?;
        let Some(name) = self.name else { return list(&folders) };
        let mut own = UserPatterns::open(&folders, context.settings(&[])?.builtin)?;
        let old = Restorable::named(&name, &folders)?;
        // One that was listed with a number stood beside its namesake.
        let may_replace = old.has_name(&name);
        let name = quoted(&old.pattern.name);
        let destination = own.restore(old, may_replace);
        let removals = own.save()?;
        output::line(printable(&format!("restored {name} to {}", place_of(&destination))))?;
        for removal in removals {
            output::line(printable(&removed::notice(&removal.copy)))?;
        }
        Ok(())
    }
}

fn list(folders: &Folders) -> Outcome {
    let all = Restorable::all(folders);
    if all.is_empty() {
        output::note("no removed or overwritten pattern is kept");
    }
    let column = name_column(all.iter().map(|old| old.pattern.name.as_str()));
    let mut out = output::results();
    for Restorable { pattern, copy, .. } in &all {
        let name = padded(&pattern.name, column);
        let time = local_time(copy.kept_at.try_into().unwrap_or_default());
        let file = printable(&copy.path.to_string_lossy());
        writeln!(out, "{name}  {:>6} cells  {time}  {file}", pattern.population())?;
    }
    Ok(out.flush()?)
}

/// The copy is made first, as an editor may crash, or return before the file is saved.
pub fn keeping_the_plist(edit: fn() -> Outcome) -> Outcome {
    let folders = Folders::find()?;
    let file = folders.patterns_file();
    let copy = if file.is_file() { Some(removed::keep(&folders, &file)?) } else { None };
    let outcome = edit();
    if let Some(copy) = copy.filter(|copy| !disk::have_same_bytes(copy, &file)) {
        output::note(&removed::notice(&copy));
    }
    outcome
}
