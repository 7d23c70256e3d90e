//! The order of play: shuffled rounds, in which none repeats until all have played.

use rand::RngExt;
use rand_pcg::Pcg64;
use std::collections::BTreeSet;

#[derive(Debug, Default)]
pub struct Playlist {
    /// The names played in this round.
    pub played: BTreeSet<String>,
    /// Whether a round has ended since the last `share_round`.
    has_new_round: bool,
    /// The latest name on each monitor.
    showing: Vec<Option<String>>,
}

impl Playlist {
    /// The index in `names`, which is not empty, of the next to play on `monitor`. Each name has a
    /// rank, of which the lowest is preferred as far as the round allows.
    pub fn pick(
        &mut self,
        names: &[(&str, u8)],
        monitor: usize,
        may_end_round: bool,
        random: &mut Pcg64,
    ) -> usize {
        if may_end_round && names.iter().all(|&(name, _)| self.played.contains(name)) {
            self.played.clear();
            self.has_new_round = true;
        }
        // The reasons against a name, the weightiest first.
        let objections = |(name, rank): (&str, u8)| {
            let shows_it = |showing: &Option<String>| showing.as_deref() == Some(name);
            let is_here = self.showing.get(monitor).is_some_and(shows_it);
            (is_here, self.showing.iter().any(shows_it), self.played.contains(name), rank)
        };
        let least = names.iter().copied().map(objections).min();
        let candidates: Vec<usize> =
            (0..names.len()).filter(|&index| Some(objections(names[index])) == least).collect();
        let chosen = candidates[random.random_range(0..candidates.len() as u32) as usize];
        self.played.insert(names[chosen].0.to_owned());
        chosen
    }

    /// Merges this round with the one on the disk, which other savers may have added to.
    pub fn share_round(&mut self, stored: &mut BTreeSet<String>) {
        if !self.has_new_round {
            self.played.append(stored);
        }
        self.has_new_round = false;
        stored.clone_from(&self.played);
    }

    pub fn note_showing(&mut self, name: &str, monitor: usize) {
        self.showing.resize(self.showing.len().max(monitor + 1), None);
        self.showing[monitor] = Some(name.to_owned());
        self.played.insert(name.to_owned());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::SeedableRng;

    fn play(names: &[&str], monitors: usize, scenes: usize, seed: u64) -> Vec<usize> {
        let (mut playlist, mut random) = (Playlist::default(), Pcg64::seed_from_u64(seed));
        let next = |scene: usize| {
            let ranked: Vec<(&str, u8)> = names.iter().map(|&name| (name, 0)).collect();
            let chosen = playlist.pick(&ranked, scene % monitors, true, &mut random);
            playlist.note_showing(names[chosen], scene % monitors);
            chosen
        };
        (0..scenes).map(next).collect()
    }

    #[test]
    fn none_repeats_until_all_have_played_and_none_plays_twice_running() {
        for (seed, count) in (0..40).zip([2, 3, 5].into_iter().cycle()) {
            let order = play(&["a", "b", "c", "d", "e"][..count], 1, count * 8, seed);
            assert!(order.windows(2).all(|pair| pair[0] != pair[1]), "{order:?}");
            assert!(
                order.chunks(count).all(|round| BTreeSet::from_iter(round).len() == count),
                "{order:?}"
            );
        }
    }

    #[test]
    fn monitors_show_different_patterns() {
        let order = play(&["a", "b", "c", "d", "e"], 3, 90, 7);
        assert!(
            order.windows(3).all(|at_once| BTreeSet::from_iter(at_once).len() == 3),
            "{order:?}"
        );
    }

    #[test]
    fn a_lone_pattern_plays_again() {
        assert_eq!(play(&["a"], 2, 3, 0), [0, 0, 0]);
    }
}
