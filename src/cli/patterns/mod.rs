//! `lifescreen patterns`.

mod change;
mod check;
mod list;
mod mark;
mod restore;
mod show;

use super::{Context, Outcome, output};
use crate::files::folders::Folders;
use crate::files::library::{self, Entry, Library};
use crate::world::pattern::{Limits, Pattern};
use crate::world::rule::Rule;
use std::path::Path;

#[derive(clap::Subcommand)]
pub enum Patterns {
    /// List the library, or what a query finds in it
    #[command(after_help = "Example:\n  lifescreen patterns list gun period:30")]
    List(list::List),
    /// Draw a pattern in the terminal, and say what it does
    #[command(after_help = "Example:\n  lifescreen patterns show 'gosper glider gun'")]
    Show(show::Show),
    /// Add patterns to your patterns.plist
    #[command(after_help = "Example:\n  lifescreen patterns add ship.rle --name 'My Ship'")]
    Add(change::Add),
    /// Remove one of your own patterns
    #[command(after_help = "Example:\n  lifescreen patterns remove 'My Ship'")]
    Remove(change::Remove),
    /// Bring back a pattern that was removed or overwritten, or list those that can come back
    #[command(after_help = "Example:\n  lifescreen patterns restore 'My Ship'")]
    Restore(restore::Restore),
    /// Have a pattern play more often, never, or as usual
    #[command(after_help = "Example:\n  lifescreen patterns mark --last skip")]
    Mark(mark::MarkPattern),
    /// Report every problem in pattern files
    #[command(after_help = "Example:\n  lifescreen patterns check downloads/")]
    Check(check::Check),
    /// Print the path of your patterns.plist
    #[command(after_help = "Example:\n  lifescreen patterns path")]
    Path,
    /// Open your patterns.plist in $VISUAL or $EDITOR, and check it afterwards
    #[command(after_help = "Example:\n  lifescreen patterns edit")]
    Edit,
}

impl Patterns {
    pub fn run(self, context: &Context<'_>) -> Outcome {
        match self {
            Self::List(command) => command.run(context),
            Self::Show(command) => command.run(context),
            Self::Add(command) => command.run(context),
            Self::Remove(command) => command.run(context),
            Self::Restore(command) => command.run(context),
            Self::Mark(command) => command.run(context),
            Self::Check(command) => command.run(),
            Self::Path => Ok(output::line(Folders::find()?.patterns_file().display())?),
            Self::Edit => restore::keeping_the_plist(check::edit),
        }
    }
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

pub fn is_file_argument(argument: &str) -> bool {
    argument == "-" || library::is_file(argument)
}

impl Context<'_> {
    /// Not yet read from the disk.
    pub fn library(&self) -> Outcome<Library> {
        Ok(Library::of_user(self.settings(&[])?.builtin, self.folders.as_ref()))
    }

    /// What a `PATTERN` argument means, and where that is from. An apgcode is in `rule`.
    pub fn entry(&self, argument: &str, rule: Rule) -> Outcome<Entry> {
        if is_file_argument(argument) {
            return Ok(Entry::new(self.pattern(argument, rule)?, Some(Path::new(argument).into())));
        }
        let mut library = self.library()?;
        let found = library.find(argument, rule);
        output::warn_of_some(library.root_problems());
        Ok(found?)
    }

    /// What a `PATTERN` argument means, with its comments if it is a file.
    pub fn pattern(&self, argument: &str, rule: Rule) -> Outcome<Pattern> {
        if is_file_argument(argument) {
            let contents = library::read_argument(Path::new(argument), Limits::COMMANDS)?;
            let (pattern, warnings) = library::single_pattern(contents, Path::new(argument))?;
            output::warn_of_some(warnings.iter());
            Ok(pattern)
        } else {
            Ok(Pattern::clone(&self.entry(argument, rule)?.pattern))
        }
    }
}
