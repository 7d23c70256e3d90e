//! A pattern as the library lists it.

use crate::base::problem::{Problem, Result, quoted};
use crate::world::pattern::{Limits, Pattern};
use crate::world::rule::Rule;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Entry {
    /// Unique in the library: the pattern's own name, numbered if another has it too.
    pub name: String,
    /// Without its comments, which would fill the memory.
    pub pattern: Arc<Pattern>,
    pub fingerprint: u64,
    /// None for a built-in pattern. A file in an archive is named as if that were a folder.
    pub file: Option<Arc<Path>>,
    pub archive: Option<Arc<Path>>,
    /// Which of its file's sound patterns it is.
    pub(super) index: usize,
    /// The same pattern in other files, which is listed once.
    pub(super) twins: Vec<Entry>,
}

impl Entry {
    pub fn new(mut pattern: Pattern, file: Option<Arc<Path>>) -> Self {
        pattern.note = pattern.note.take().or_else(|| pattern.note_in_comments());
        pattern.comments = Vec::new();
        Self {
            name: pattern.name.clone(),
            fingerprint: pattern.fingerprint(),
            pattern: Arc::new(pattern),
            file,
            archive: None,
            index: 0,
            twins: Vec::new(),
        }
    }

    /// Fails if it cannot play in this rule. That takes no list of a tree's cells.
    pub fn check_rule(&self, rule: Rule, limits: Limits) -> Result<()> {
        let pattern = &self.pattern;
        let refusal = |cause: String| {
            let name = quoted(&self.name);
            let problem = Problem::new(format!("{name} cannot play in the rule {rule}: {cause}"));
            let problem = problem.hint("without a rule in the options, it plays in its own");
            if let Some(file) = &self.file { problem.in_file(file) } else { problem }
        };
        if pattern.has_dying_cells() && pattern.states().all(|(_, state)| state > rule.last_state())
        {
            return Err(refusal("that has none of its states".to_owned()));
        }
        if pattern.is_tree() && rule.suits_trees() {
            return Ok(());
        }
        limits.check_tiles_in(pattern, rule).map_err(|problem| refusal(problem.to_string()))
    }

    /// In another rule. Its fingerprint stays.
    pub fn under_rule(self, rule: Rule, limits: Limits) -> Result<Self> {
        if rule == self.pattern.rule.at_start() {
            return Ok(self);
        }
        self.check_rule(rule, limits)?;
        let mut pattern = Pattern::clone(&self.pattern).under_rule(rule, limits)?;
        // It tells what the pattern does in its own rule.
        pattern.note = None;
        Ok(Self { pattern: Arc::new(pattern), ..self })
    }

    /// The pattern under the name that the library lists it by.
    pub fn listed_pattern(&self) -> Pattern {
        let mut pattern = Pattern::clone(&self.pattern).named(&self.name);
        // The user's own note goes wherever the pattern is saved next.
        if let (Some(note), Some(_)) = (&self.pattern.note, &self.file) {
            pattern.set_note_in_comments(note);
        }
        pattern
    }

    /// This entry and its twins, as far as they are in files.
    pub fn stored_copies(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.twins).filter(|copy| copy.file.is_some())
    }

    /// About as many bytes as it takes in a library, with the copies of its name in the indexes.
    pub(super) fn memory(&self) -> usize {
        let credit = self.pattern.credit.as_ref().map_or(0, String::len);
        let title: usize =
            self.pattern.title.iter().chain(&self.pattern.note).map(String::len).sum();
        self.pattern.cell_bytes() + 8 * self.name.len() + credit + title + 650
    }

    pub fn source(&self) -> String {
        self.file.as_ref().map_or_else(|| "built-in".to_owned(), |file| file.display().to_string())
    }
}
