//! Which faults are told, and when. A saver has no terminal, so they go on the screen too: those of
//! a downloaded file once, and those of a file that is edited by hand with every scene.

use crate::base::problem::Problem;
use rustc_hash::FxHashSet;

/// At one time. A collection of thousands may have hundreds of faults.
pub const MOST_WARNINGS: usize = 20;

#[derive(Default)]
pub struct Warnings {
    said_once: FxHashSet<Problem>,
    of_library: FxHashSet<Problem>,
    /// One that no scene has shown yet.
    pending: Option<Problem>,
}

impl Warnings {
    pub fn warn_once(&mut self, problem: Problem) {
        if self.said_once.insert(problem.clone()) {
            problem.warn();
        }
    }

    /// `problems` are all that the library now has. It warns of the new ones.
    pub fn follow_library(&mut self, problems: Vec<Problem>) {
        let new = problems.iter().filter(|problem| !self.of_library.contains(problem));
        new.clone().take(MOST_WARNINGS).for_each(Problem::warn);
        let still_pending = self.pending.take().filter(|old| problems.contains(old));
        self.pending = new.clone().next().cloned().or(still_pending);
        self.of_library = problems.into_iter().collect();
    }

    /// What a scene is to show, given its own fault and one that lasts until it is mended.
    pub fn for_scene(
        &mut self,
        own: Option<Problem>,
        lasting: Option<&Problem>,
    ) -> Option<Problem> {
        own.iter().for_each(Problem::warn);
        own.or_else(|| self.pending.take()).or_else(|| lasting.cloned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_of_the_library_waits_for_a_scene_that_has_none_of_its_own() {
        let [own, of_library] = [Problem::new("own"), Problem::new("of the library")];
        let mut warnings = Warnings::default();
        warnings.follow_library(vec![of_library.clone()]);
        assert_eq!(warnings.for_scene(Some(own.clone()), None), Some(own));
        assert_eq!(warnings.for_scene(None, None), Some(of_library));
        assert_eq!(warnings.for_scene(None, None), None);
    }
}
