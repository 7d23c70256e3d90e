//! A small picture of a pattern at its most telling, with the footprints that led there.

use super::giants;
use crate::paint::{
    Camera, Cells, Colouring, Damage, Image, LifePainter, Moment, Palette, Size, Theme,
    activity_of_flip,
};
use crate::world::World;
use crate::world::grid::Bounds;
use crate::world::life::classify::{self, Behaviour, PatternKind, classify_briefly, ships};
use crate::world::life::universe::Universe;
use crate::world::life::{Additions, Life, LifeWorld};
use crate::world::pattern::Pattern;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

/// In tiles, stepped or looked at: some milliseconds.
const BUDGET: u64 = 120_000;
/// The way there is painted in about so many frames.
const FRAMES: u64 = 90;
const FRAME_TIME: Duration = Duration::from_millis(120);

pub fn portrait(pattern: &Pattern, size: Size, theme: Arc<Theme>) -> Image {
    let colouring =
        Colouring { palette: Palette::of_seed(pattern.fingerprint()), ..Colouring::default() };
    let life = giants::on_tiles(pattern).filter(|life| !classify::is_too_large_to_look_ahead(life));
    if let Some(life) = life {
        return painter_after_playing(life, size, theme, colouring).to_image();
    }
    let universe = Universe::of(pattern);
    let mut painter = LifePainter::new(camera_for(universe.bounds(), size), theme, colouring);
    painter.update((&universe).into(), &mut Damage::new(size), Moment::default());
    painter.to_image()
}

fn camera_for(bounds: Bounds, size: Size) -> Camera {
    let fitting = 0.88 * Camera::fitting_zoom(bounds, size, [1.0; 2]);
    let zoom = fitting.min(f64::from(size.short_side()) / 7.0);
    Camera::centred_on(size, bounds, if zoom >= 3.0 { zoom.floor() } else { zoom })
}

fn painter_after_playing(
    life: Life,
    size: Size,
    theme: Arc<Theme>,
    colouring: Colouring,
) -> LifePainter {
    let behaviour = classify_briefly(&life).unwrap_or_default();
    let (generation, bounds) = most_telling(&life, behaviour);
    let camera = camera_for(bounds, size);
    let stride = super::step_timer::stride(generation as f64, FRAMES as f64);
    let most_activity = (generation / stride) as f32 * f32::from(activity_of_flip(stride));
    let stays = matches!(
        behaviour.kind,
        PatternKind::StillLife | PatternKind::Oscillator | PatternKind::Gun
    );
    let colouring = Colouring {
        centre: bounds.middle(),
        radius: bounds.long_side() as f32 * 0.6,
        spread: if stays { 0.7 } else { 0.0 },
        busy: (most_activity * 0.15).max(3.0),
        ..colouring
    };
    let mut painter = LifePainter::new(camera, theme, colouring);
    let mut world = LifeWorld::new(life, Additions::default());
    let mut damage = Damage::new(size);
    for frame in 0.. {
        let progress = world.generation() as f32 / generation.max(1) as f32;
        let moment = Moment {
            glow_time: FRAME_TIME * frame,
            tick: FRAME_TIME,
            elapsed: FRAME_TIME,
            interval: Duration::ZERO,
            progress,
        };
        painter.update(Cells::Tiles(&world.life, Some(&world.recent_flips)), &mut damage, moment);
        let left = generation - world.generation();
        if left == 0 {
            break;
        }
        world.gather_flips(camera.visible());
        world.advance(stride.min(left), u64::MAX);
    }
    painter
}

/// The generations by which it has shown what it does.
fn telling_generations(behaviour: Behaviour, side: u64) -> RangeInclusive<u64> {
    let from = |first: u64, period: u64| first..=first + period;
    match behaviour {
        Behaviour { kind: PatternKind::StillLife, .. } => 0..=0,
        Behaviour { kind: PatternKind::Oscillator, period: Some(period), .. } => {
            from(period.max(12), period)
        }
        Behaviour { kind: PatternKind::Gun, period: Some(period), .. } => {
            from(2 * period + 3 * side, period)
        }
        Behaviour { kind, period: Some(period), shift: Some(shift), .. } => {
            let way = if kind == PatternKind::Spaceship { (side / 3).max(4) } else { side.max(40) };
            from(way * period / shift.dx.abs().max(shift.dy.abs()).max(1) as u64, period)
        }
        Behaviour { lifespan: Some(lifespan), .. } => lifespan / 2..=lifespan,
        _ => from(400 + 2 * side, 200),
    }
}

/// The one of those with the most cells, or the last that the budget reaches, and all that was seen
/// on the way there.
fn most_telling(first: &Life, behaviour: Behaviour) -> (u64, Bounds) {
    let start = first.bounds();
    let generations = telling_generations(behaviour, start.long_side() as u64);
    let mut life = first.clone();
    let mut seen = start;
    let mut best = (0, 0, start);
    let mut looked_at: u64 = 0;
    while life.generation() < *generations.end()
        && life.work() + looked_at < BUDGET
        && !life.has_outgrown(first)
    {
        life.advance((generations.end() / 200) | 1);
        looked_at += 8 * life.tile_ids().len() as u64 + 1;
        seen = match behaviour.kind {
            PatternKind::Spaceship => seen.union(life.bounds()),
            PatternKind::Gun => {
                seen.union(life.bounds()).intersection(start.grown((start.long_side() / 4).max(8)))
            }
            _ => ships::bounds_without_ships(&life, seen),
        };
        let population =
            if generations.contains(&life.generation()) { life.population() } else { 0 };
        if population >= best.0 {
            best = (population, life.generation(), seen);
        }
    }
    (best.1, best.2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::library::Library;

    #[test]
    fn a_seed_is_seen_grown_a_gun_with_its_shots_and_what_dies_alive() {
        let library = Library::built_in();
        let telling = |name: &str| {
            let mut life = Life::of(&library.get(name).unwrap().pattern);
            let (generation, bounds) =
                most_telling(&life, classify_briefly(&life).unwrap_or_default());
            life.advance(generation);
            life.population_within(bounds)
        };
        assert!(telling("R-pentomino") > 200);
        assert!(telling("Gosper Glider Gun") > 50);
        assert!(telling("Diehard") > 20);
        assert_eq!((telling("Block"), telling("Glider")), (4, 5));
    }
}
