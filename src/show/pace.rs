//! How fast a scene's generations come.

use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub struct Pace {
    /// How long generation 0 stays, beyond its own tick.
    pub hold: Duration,
    /// Generations a second, each with the generation from which it holds. The first is from 0.
    rates: Vec<(u64, f64)>,
}

impl Pace {
    pub fn steady(rate: f64) -> Self {
        Self { hold: Duration::ZERO, rates: vec![(0, rate)] }
    }

    /// Each rate holds for so many seconds, and the last for good.
    pub fn of_stretches(hold: Duration, stretches: &[(f64, f64)]) -> Self {
        let mut rates: Vec<(u64, f64)> = Vec::new();
        let mut generation: f64 = 0.0;
        for &(rate, seconds) in stretches {
            rates.push((generation.round() as u64, rate));
            generation += rate * seconds;
        }
        Self { hold, rates }
    }

    /// The same up to `generation`, and `rate` from there on.
    pub fn ending_with(mut self, generation: u64, rate: f64) -> Self {
        self.rates.retain(|&(from, _)| from < generation);
        self.rates.push((generation, rate));
        self
    }

    pub fn scaled(mut self, factor: f64) -> Self {
        for (_, rate) in &mut self.rates {
            *rate *= factor;
        }
        self
    }

    pub fn rate_at(&self, generation: u64) -> f64 {
        self.rates[self.rates.partition_point(|&(from, _)| from <= generation) - 1].1
    }

    pub fn fastest(&self) -> f64 {
        self.rates.iter().map(|&(_, rate)| rate).fold(0.0, f64::max)
    }

    /// As far as the world keeps up, and to within a frame.
    pub fn generation_at(&self, seconds: f64) -> u64 {
        let stretch = self.rates.iter().rfind(|&&(from, _)| self.seconds_to(from) <= seconds);
        stretch.map_or(0, |&(from, rate)| from + ((seconds - self.seconds_to(from)) * rate) as u64)
    }

    pub fn seconds_to(&self, generation: u64) -> f64 {
        let ends = self.rates.iter().skip(1).map(|&(from, _)| from).chain([u64::MAX]);
        let seconds = |(&(from, rate), end): (&(u64, f64), u64)| {
            end.min(generation).saturating_sub(from) as f64 / rate
        };
        self.hold.as_secs_f64() + self.rates.iter().zip(ends).map(seconds).sum::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seconds_and_generations_follow_each_stretch() {
        let pace = Pace::of_stretches(Duration::from_secs(1), &[(5.0, 2.0), (100.0, 9.0)])
            .ending_with(310, 4.0);
        assert_eq!(
            [0.5, 2.0, 4.0, 8.0].map(|seconds| pace.generation_at(seconds)),
            [0, 5, 110, 318]
        );
        assert_eq!([10, 310].map(|generation| pace.seconds_to(generation)), [3.0, 6.0]);
    }
}
