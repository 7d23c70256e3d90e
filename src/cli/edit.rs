//! `lifescreen edit`, and `lifescreen FILE`.

use super::patterns::is_file_argument;
use super::{Context, Outcome, flags};
use crate::apps::editor::{self, Opening};
use crate::files::settings::Scope;
use crate::world::rule::Rule;

#[derive(clap::Args)]
#[command(args = flags::of(Scope::Editor))]
pub struct Edit {
    /// A pattern's or a habitat's file, - for standard input, a name in the library, or an apgcode
    pub pattern: Option<String>,
}

impl Edit {
    pub fn run(self, context: &Context<'_>) -> Outcome {
        let opening = match self.pattern {
            // A file may have been double-clicked, so what is wrong with it is said in the window.
            Some(file) if is_file_argument(&file) => Opening::file(file.as_ref()),
            Some(name) => Opening::pattern(context.entry(&name, Rule::CONWAY)?.listed_pattern()),
            None => Opening::Empty,
        };
        Ok(editor::run(opening, context.settings(&[Scope::Editor])?, context.folders.clone())?)
    }
}
