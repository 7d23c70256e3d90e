//! One cycle of the ecosystem, which can be taken in parts.

use super::{Creature, CreatureKind, Ecosystem, MOST_ON_A_SPOT, Mutation, Spot};
use rand::{Rng, RngExt};

/// Drawing a random number and reaching far into memory take as long as looking at so many creatures.
const RANDOM_EFFORT: u64 = 20;

/// What a cycle does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Sunlight,
    Grazing,
    Hunting,
    /// Among the first so many creatures, from this one on.
    Births {
        parents: usize,
        next: usize,
    },
}

impl Ecosystem {
    pub fn step(&mut self) {
        self.step_within(u64::MAX);
    }

    /// Works on the cycle until it is done or about `budget` is spent, and returns the effort,
    /// in creatures looked at. The next call goes on from there, to the same result.
    pub fn step_within(&mut self, budget: u64) -> u64 {
        let mut effort: u64 = 0;
        while effort < budget {
            match self.phase {
                Phase::Grazing | Phase::Hunting if !self.hunters.is_empty() => {
                    effort += self.hunt_once();
                    continue;
                }
                Phase::Births { parents, next } if next < parents => {
                    effort += self.give_birth(next);
                    self.phase = Phase::Births { parents, next: next + 1 };
                    continue;
                }
                Phase::Births { parents, .. } => {
                    self.births = self.creatures.len() - parents;
                    self.cycle += 1;
                    self.phase = Phase::Sunlight;
                    break;
                }
                Phase::Sunlight => {
                    self.share_sunlight();
                    self.begin_hunt(CreatureKind::Herbivore, CreatureKind::Plant);
                    self.phase = Phase::Grazing;
                }
                Phase::Grazing => {
                    self.begin_hunt(CreatureKind::Carnivore, CreatureKind::Herbivore);
                    self.phase = Phase::Hunting;
                }
                Phase::Hunting => {
                    self.charge_life_costs();
                    self.phase = Phase::Births { parents: self.creatures.len(), next: 0 };
                }
            }
            effort += 2 * self.creatures.len() as u64;
        }
        effort
    }

    pub fn is_between_cycles(&self) -> bool {
        self.phase == Phase::Sunlight
    }

    fn share_sunlight(&mut self) {
        let index =
            |creature: &Creature| (creature.spot.y * self.size.x + creature.spot.x) as usize;
        let is_plant = |creature: &Creature| creature.genotype.kind == CreatureKind::Plant;
        self.plants_on_spot.fill(0);
        for plant in self.creatures.iter().filter(|creature| is_plant(creature)) {
            self.plants_on_spot[index(plant)] += 1;
        }
        for plant in self.creatures.iter_mut().filter(|creature| is_plant(creature)) {
            plant.energy += self.laws.sunlight / f64::from(self.plants_on_spot[index(plant)]);
        }
    }

    fn begin_hunt(&mut self, hunter_kind: CreatureKind, prey_kind: CreatureKind) {
        let of_kind = |kind: CreatureKind| {
            (0..).zip(&self.creatures).filter(move |(_, creature)| creature.genotype.kind == kind)
        };
        self.hunters.clear();
        self.hunters.extend(of_kind(hunter_kind).map(|(index, _): (u32, _)| index));
        if self.hunters.is_empty() {
            return;
        }
        self.prey
            .fill(self.size, of_kind(prey_kind).map(|(index, creature)| (creature.spot, index)));
    }

    /// In a random order, so that neither age nor place gives anyone the first bite. Returns the effort.
    fn hunt_once(&mut self) -> u64 {
        let turn = self.random.random_range(0..self.hunters.len() as u32);
        let index = self.hunters.swap_remove(turn as usize) as usize;
        let Creature { spot, genotype, .. } = self.creatures[index];
        let mut effort = RANDOM_EFFORT;
        let Some((goal, prey)) = self.prey.nearest(spot, self.random.next_u32(), &mut effort)
        else {
            self.hunters.clear();
            return effort;
        };
        let toward = |from: i32, to: i32| {
            from + (to - from).clamp(-i32::from(genotype.speed), genotype.speed.into())
        };
        self.creatures[index].spot = Spot { x: toward(spot.x, goal.x), y: toward(spot.y, goal.y) };
        if self.creatures[index].spot == goal {
            self.prey.remove((goal, prey));
            self.creatures[prey as usize].is_eaten = true;
            self.creatures[index].energy += self.creatures[prey as usize].energy;
        }
        effort
    }

    fn charge_life_costs(&mut self) {
        let before = self.creatures.len();
        self.creatures.retain_mut(|creature| {
            let wear = f64::from(creature.age) / self.laws.age_coefficient;
            creature.energy -= creature.genotype.life_cost(&self.laws) + wear * wear;
            creature.age = creature.age.saturating_add(1);
            let lives = creature.energy > 0.0 && !creature.is_eaten;
            if !lives {
                self.species.remove(creature.genotype);
            }
            lives
        });
        self.deaths = before - self.creatures.len();
    }

    /// If this creature can. Returns the effort.
    fn give_birth(&mut self, index: usize) -> u64 {
        let cap = (self.plants_on_spot.len() * MOST_ON_A_SPOT).min(self.most_creatures);
        let parent = self.creatures[index];
        let laws = self.laws;
        let life_cost = parent.genotype.life_cost(&laws);
        if parent.energy < life_cost * laws.birth_coefficient || self.creatures.len() >= cap {
            return 1;
        }
        self.creatures[index].energy = life_cost;
        let mutates = self.random.random_bool(laws.mutation_chance);
        let mutant = mutates.then(|| parent.genotype.mutant(&laws, &mut self.random));
        let spot = self.birth_spot(parent.spot, parent.genotype.birth_range);
        let letter = self.add(
            mutant.unwrap_or(parent.genotype),
            spot,
            parent.energy / laws.birth_energy_coefficient,
        );
        if let Some(mutant) = mutant {
            self.latest_mutation =
                Some(Mutation { from: (parent.genotype, parent.letter), to: (mutant, letter) });
        }
        RANDOM_EFFORT
    }

    /// A direction is drawn as a point in a disc, since sines differ from platform to platform.
    fn birth_spot(&mut self, from: Spot, range: u8) -> Spot {
        const TRIES: usize = 16;
        for _ in 0..TRIES {
            let [x, y, share]: [f64; 3] =
                [-1.0, -1.0, 0.0].map(|least| self.random.random_range(least..1.0));
            let length = (x * x + y * y).sqrt();
            let [dx, dy] =
                [x, y].map(|along| (along / length * share * f64::from(range)).round() as i32);
            let spot = Spot { x: from.x + dx, y: from.y + dy };
            if length <= 1.0
                && (0..self.size.x).contains(&spot.x)
                && (0..self.size.y).contains(&spot.y)
            {
                return spot;
            }
        }
        from
    }
}
