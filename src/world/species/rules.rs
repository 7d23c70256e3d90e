//! What becomes of one cell in one generation.

use super::Habitat;
use super::biology::{Form, Organism, Productivity, Sex, Site};

/// The next state of a cell among these neighbours. `tie_breaker` settles a tie between sexes.
pub fn next(site: Site, neighbours: &[Organism], habitat: &Habitat, tie_breaker: u64) -> Site {
    match site {
        Site::Unlivable | Site::Deserted => site,
        Site::Poisoned(time) if time > 1 => Site::Poisoned(time - 1),
        Site::Poisoned(_) => Site::Empty,
        Site::Empty => {
            newborn(neighbours, habitat, tie_breaker).map_or(Site::Empty, Site::Occupied)
        }
        Site::Occupied(organism) => next_of_organism(organism, neighbours, habitat),
    }
}

fn next_of_organism(organism: Organism, neighbours: &[Organism], habitat: &Habitat) -> Site {
    let Organism { form, spent, .. } = organism;
    let species = &habitat.species[usize::from(form.species)];
    if neighbours.iter().any(|neighbour| habitat.feeds.contains(&(neighbour.form, form))) {
        return Site::Empty;
    }
    let is_stage_over = habitat.lifetime(form).is_some_and(|lifetime| spent + 1 >= lifetime);
    let is_fed =
        || neighbours.iter().any(|neighbour| habitat.feeds.contains(&(form, neighbour.form)));
    if (is_stage_over && usize::from(form.stage) + 1 == species.stages.len())
        || !(species.rule.lives(true, neighbours.len()) || is_fed())
    {
        return species.death;
    }
    Site::Occupied(if is_stage_over {
        Organism { form: Form { stage: form.stage + 1, ..form }, spent: 0, ..organism }
    } else {
        Organism { spent: spent.saturating_add(1), ..organism }
    })
}

fn newborn(neighbours: &[Organism], habitat: &Habitat, tie_breaker: u64) -> Option<Organism> {
    let relatives =
        |species: u8| neighbours.iter().filter(move |neighbour| neighbour.form.species == species);
    let with = |species: u8, productivity: Productivity| {
        relatives(species)
            .filter(move |relative| habitat.stage(relative.form).productivity() == productivity)
    };
    let can_breed = |species: u8| {
        let mates = with(species, Productivity::Sexual).count();
        let are_all = |sex: Sex| with(species, Productivity::Sexual).all(|mate| mate.sex == sex);
        with(species, Productivity::Agamic).next().is_some()
            || (mates >= 2 && !are_all(Sex::Female) && !are_all(Sex::Male))
    };
    let mut best = None;
    let mut most = 0;
    for (species, rule) in (0..).zip(habitat.species.iter().map(|species| species.rule)) {
        let count = relatives(species).count();
        if count > 0 && count >= most && rule.lives(false, neighbours.len()) && can_breed(species) {
            best = (count > most).then_some(species);
            most = count;
        }
    }
    let species = best?;
    let parents_of = |sex: Sex| {
        with(species, Productivity::Sexual)
            .chain(with(species, Productivity::Agamic))
            .filter(|parent| parent.sex == sex)
            .count()
    };
    let sexes = habitat.species[usize::from(species)].sexes.iter().copied();
    let fewest = sexes.clone().map(parents_of).min()?;
    let mut rarest = sexes.filter(|&sex| parents_of(sex) == fewest);
    // The neighbours are mixed in, or a cell would settle every tie in the same way.
    let mix = |tie_breaker: u64, neighbour: &Organism| {
        (tie_breaker ^ u64::from(neighbour.spent) << 2 ^ neighbour.sex as u64)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(29)
    };
    let drawn = neighbours.iter().fold(tie_breaker, mix).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32;
    let sex = rarest.nth((drawn % rarest.clone().count() as u64) as usize)?;
    Some(Organism { form: Form { species, stage: 0 }, sex, spent: 0 })
}
