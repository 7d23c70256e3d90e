//! The order of play: shuffled rounds, in which each pattern has one turn, and a favourite more.

use rand::RngExt;
use rand_pcg::Pcg64;
use std::borrow::Cow;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug)]
pub struct Candidate<'a> {
    pub name: &'a str,
    /// The lowest is preferred, as far as the round allows.
    pub rank: u8,
    pub turns: usize,
}

#[derive(Debug, Default)]
pub struct Round {
    /// The turns taken in this round, as `turn_name` gives them.
    pub played: BTreeSet<String>,
    /// The turn that was picked last, unless it had been taken before.
    picked: Option<String>,
    /// Whether a round has ended since the last `share_round`.
    has_new_round: bool,
    /// The latest name on each monitor.
    showing: Vec<Option<String>>,
}

/// The first turn has the pattern's own name.
fn turn_name(name: &str, turn: usize) -> Cow<'_, str> {
    if turn == 0 { name.into() } else { format!("{name}\n{turn}").into() }
}

impl Round {
    fn open_turns<'a>(&self, candidate: Candidate<'a>) -> impl Iterator<Item = Cow<'a, str>> {
        let turns = (0..candidate.turns).map(move |turn| turn_name(candidate.name, turn));
        turns.filter(|turn| !self.played.contains(&**turn))
    }

    /// The index in `candidates`, which is not empty, of the next to play on `monitor`.
    pub fn pick(
        &mut self,
        candidates: &[Candidate<'_>],
        monitor: usize,
        may_end_round: bool,
        random: &mut Pcg64,
    ) -> usize {
        let is_done =
            |round: &Self, candidate: Candidate<'_>| round.open_turns(candidate).next().is_none();
        if may_end_round && candidates.iter().all(|&candidate| is_done(self, candidate)) {
            self.played.clear();
            self.has_new_round = true;
        }
        // The reasons against a candidate, the weightiest first.
        let objections = |candidate: Candidate<'_>| {
            let shows_it = |showing: &Option<String>| showing.as_deref() == Some(candidate.name);
            let is_here = self.showing.get(monitor).is_some_and(shows_it);
            (is_here, self.showing.iter().any(shows_it), is_done(self, candidate), candidate.rank)
        };
        let least = candidates.iter().copied().map(objections).min();
        // Each open turn is one chance, so a favourite's turns are spread through the round.
        let mut chances: Vec<usize> = Vec::new();
        for (index, &candidate) in candidates.iter().enumerate() {
            if Some(objections(candidate)) == least {
                chances
                    .extend(std::iter::repeat_n(index, self.open_turns(candidate).count().max(1)));
            }
        }
        let chosen = chances[random.random_range(0..chances.len() as u32) as usize];
        let turn = self.open_turns(candidates[chosen]).next().map(Cow::into_owned);
        self.played.extend(turn.clone());
        self.picked = turn;
        chosen
    }

    /// Gives back the turn that was picked last, as its pattern does not play now.
    pub fn put_off(&mut self) {
        if let Some(turn) = self.picked.take() {
            self.played.remove(&turn);
        }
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

    fn play(names: &[&'static str], monitors: usize, scenes: usize, seed: u64) -> Vec<usize> {
        let (mut round, mut random) = (Round::default(), Pcg64::seed_from_u64(seed));
        let next = |scene: usize| {
            let candidate = |name: &&'static str| Candidate {
                name,
                rank: 0,
                turns: if *name == "favourite" { 3 } else { 1 },
            };
            let ranked: Vec<Candidate> = names.iter().map(candidate).collect();
            let chosen = round.pick(&ranked, scene % monitors, true, &mut random);
            round.note_showing(names[chosen], scene % monitors);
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
    fn a_favourite_plays_about_three_times_as_often_and_never_twice_running() {
        let order = play(&["favourite", "b", "c", "d", "e", "f", "g", "h", "i", "j"], 1, 3_000, 1);
        assert!(order.windows(2).all(|pair| pair[0] != pair[1]));
        let count = |index: usize| order.iter().filter(|&&played| played == index).count() as f64;
        for other in 1..10 {
            assert!((2.7..3.1).contains(&(count(0) / count(other))), "{other}");
        }
    }

    #[test]
    fn a_lone_pattern_plays_again() {
        assert_eq!(play(&["a"], 2, 3, 0), [0, 0, 0]);
    }
}
