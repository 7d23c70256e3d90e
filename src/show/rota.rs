//! Which world plays next.

use super::acts::{ECOSYSTEM_LENGTH, HABITAT_LENGTH, PATTERN_LENGTH};
use super::scene::Subject;
use crate::library::worlds::{self, HABITATS};
use crate::pattern::Limits;
use crate::problem::Result;
use crate::settings::{Settings, World};
use crate::world::species::Habitat;
use std::sync::Arc;
use std::time::Duration;

/// When all worlds play, Life has this many times the time of the others.
const LIFES_SHARE: f64 = 3.0;

pub struct Rota {
    /// The scenes of other worlds so far, from a random start.
    visits: u64,
    /// Scenes of Life before the next of those.
    wait: u64,
    limits: Limits,
    /// The scenes that can be gone back to share one copy of a large board.
    last_habitat: Option<Arc<Habitat>>,
}

impl Rota {
    pub fn new(seed: u64, settings: &Settings, limits: Limits) -> Self {
        let rota = Self { visits: seed % 1_000, wait: 0, limits, last_habitat: None };
        Self { wait: seed / 1_000 % (rota.scenes_of_life(settings) + 1), ..rota }
    }

    fn is_ecosystems_turn(&self, settings: &Settings) -> bool {
        settings.world == World::Ecosystem
            || (settings.world == World::All && self.visits.is_multiple_of(2))
    }

    fn scenes_of_life(&self, settings: &Settings) -> u64 {
        let length = |usual: Duration| settings.seconds.unwrap_or(usual);
        let visit = length(if self.is_ecosystems_turn(settings) {
            ECOSYSTEM_LENGTH
        } else {
            HABITAT_LENGTH
        });
        (LIFES_SHARE * visit.div_duration_f64(length(PATTERN_LENGTH))) as u64
    }

    fn load(&mut self, name: &str) -> Result<Subject> {
        let habitat = worlds::habitat(name, None, self.limits)?;
        let same = self.last_habitat.take().filter(|last| **last == habitat);
        let habitat = self.last_habitat.insert(same.unwrap_or_else(|| Arc::new(habitat)));
        Ok(Subject::Species(name.to_owned(), habitat.clone()))
    }

    /// None for a pattern of Life. Files are read for each scene, so an edit shows in the next. One
    /// that is faulty is replaced by what is built in, and its problem is returned too.
    pub fn next(&mut self, settings: &Settings) -> Option<(Subject, Result<()>)> {
        if settings.world == World::Life || (settings.world == World::All && self.wait > 0) {
            self.wait = self.wait.saturating_sub(1);
            return None;
        }
        let is_ecosystem = self.is_ecosystems_turn(settings);
        let built_in = HABITATS[(self.visits / if settings.world == World::All { 2 } else { 1 })
            as usize
            % HABITATS.len()]
        .0;
        self.visits += 1;
        self.wait = self.scenes_of_life(settings);
        if is_ecosystem {
            let from_file = settings.laws_file.as_deref().map(worlds::laws).transpose();
            return Some((
                Subject::Ecosystem(from_file.clone().ok().flatten().unwrap_or(settings.laws)),
                from_file.map(drop),
            ));
        }
        match self.load(settings.habitat.as_deref().unwrap_or(built_in)) {
            Ok(subject) => Some((subject, Ok(()))),
            Err(problem) => Some((self.load(built_in).ok()?, Err(problem))),
        }
    }
}
