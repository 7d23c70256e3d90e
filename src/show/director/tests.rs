//! The framing and flash rules, checked on every built-in pattern by playing it.

use super::*;
use crate::base::testing::random_cells;
use crate::files::library::Library;
use crate::files::settings::CameraChoice;
use crate::paint::Rect;
use crate::show::step_timer::stride;
use crate::world::life::classify::{classify, examine, ships};
use crate::world::pattern::Pattern;
use std::collections::{HashMap, VecDeque};

const WIDE: Size = Size { width: 1920, height: 1080 };
const LENGTH: Duration = Duration::from_secs(20);

fn planned(
    pattern: &Pattern,
    screen: Size,
    settings: &Settings,
    seed: u64,
) -> (Behaviour, ScenePlan) {
    let life = Life::of(pattern);
    let behaviour = examine(&life, classify(&life));
    (behaviour, super::plan(life, behaviour, screen, &[], LENGTH, settings, seed))
}

fn built_in(name: &str) -> Pattern {
    Pattern::clone(&Library::built_in().get(name).unwrap().pattern)
}

fn zooms(plan: &ScenePlan) -> Vec<f64> {
    plan.path.shots.iter().map(|shot| shot.camera.zoom()).collect()
}

/// Calls `look` with each frame of the scene, its camera and its time.
fn play(plan: &ScenePlan, mut look: impl FnMut(&Life, Camera, f64)) {
    let (mut life, mut time) = (plan.life.clone(), plan.pace.hold.as_secs_f64());
    while time < 20.0 {
        look(&life, plan.path.camera_at(time), time);
        let rate = plan.pace.rate_at(life.generation());
        life.advance(stride(rate, 30.0));
        time += stride(rate, 30.0) as f64 / rate;
    }
}

fn framing_fault(behaviour: Behaviour, plan: &ScenePlan) -> Option<String> {
    let (first, zooms) = (plan.life.bounds(), zooms(plan));
    let last = plan.path.camera_at(20.0);
    let screen = last.screen().rect();
    let shares = |camera: Camera, bounds: Bounds| {
        let rect = camera.rect_of(bounds);
        [rect.width() as f64 / screen.width() as f64, rect.height() as f64 / screen.height() as f64]
    };
    let span =
        |camera: Camera, bounds: Bounds| shares(camera, bounds)[0].max(shares(camera, bounds)[1]);
    let is_whole = |camera: Camera, bounds: Bounds| camera.rect_of(bounds).union(screen) == screen;
    let goes_closer = zooms.len() > 1 && zooms[1] > zooms[0];
    let (mut seen, mut body, mut last_generation, mut fault) = (first, first, 0, None);
    play(plan, |life, camera, time| {
        (seen, last_generation) = (seen.union(life.bounds()), life.generation());
        if behaviour.kind != PatternKind::Gun {
            body = ships::bounds_without_ships(life, body);
        }
        if life.population_within(camera.visible()) == 0 && time < 19.2 {
            fault = Some("it leaves the screen empty");
        } else if !goes_closer && !is_whole(camera, body) {
            fault = Some("it is cropped");
        } else if (seen.long_side() as f64) * camera.zoom() < 100.0 {
            fault = Some("it is a speck");
        }
    });
    let is_straight = behaviour.shift.is_some_and(|shift| shift.dx == 0 || shift.dy == 0);
    let long_share = shares(last, seen)[usize::from(screen.height() > screen.width())];
    let gliding: f64 = plan.path.shots.iter().map(|shot| shot.glide[1] - shot.glide[0]).sum();
    let seed_pixels = first.long_side() as f64 * plan.path.camera_at(1.0).zoom();
    let fault = match behaviour.kind {
        _ if fault.is_some() => fault?,
        _ if gliding > 5.0 => "it glides too long",
        _ if zooms.iter().any(|&zoom| Camera::resting_zoom(zoom) != zoom) => {
            "it rests between pixels"
        }
        _ if last.zoom() < 2.0 && !behaviour.grows_quadratically() => "its cells are specks",
        PatternKind::Oscillator if zooms.len() > 1 => "it moves for nothing",
        PatternKind::Oscillator if span(last, seen) < 0.5 && last.zoom() < 80.0 => "it is small",
        PatternKind::Oscillator if plan.pace.fastest() > behaviour.period.unwrap() as f64 * 1.2 => {
            "it cycles too fast to follow"
        }
        PatternKind::Spaceship if span(last, seen) < 0.85 || (is_straight && long_share < 0.85) => {
            "it does not cross the screen"
        }
        PatternKind::Gun if is_whole(last, seen) => "its stream never leaves",
        PatternKind::Methuselah | PatternKind::Dies if seed_pixels < 120.0 => {
            "its seed cannot be read"
        }
        _ if !is_whole(last, body) => "its end is cropped",
        _ if behaviour.lifespan.is_some_and(|lifespan| last_generation < lifespan) => {
            "its growth is cut short"
        }
        PatternKind::Puffer | PatternKind::Methuselah if span(last, body) < 0.55 => {
            "its growth is small"
        }
        _ => return None,
    };
    Some(format!("{fault}: zooms {zooms:?}, up to {:.0} generations a second", plan.pace.fastest()))
}

/// The largest share of any third-by-third field that flips more than six times in any second.
fn flashing_share(plan: &ScenePlan) -> f64 {
    let (mut shown, mut worst) = (Vec::new(), 0.0_f64);
    let (mut recent, mut counts) = (VecDeque::<(f64, Cell)>::new(), HashMap::<Cell, u32>::new());
    play(plan, |life, camera, time| {
        let mut live: Vec<Cell> = life.cells_within(plan.path.area()).collect();
        live.sort_unstable();
        let missing_from = |a: &[Cell], b: &[Cell]| {
            a.iter().filter(|cell| b.binary_search(cell).is_err()).copied().collect::<Vec<_>>()
        };
        for cell in [missing_from(&live, &shown), missing_from(&shown, &live)]
            .concat()
            .into_iter()
            .filter(|_| life.generation() > 0)
        {
            recent.push_back((time, cell));
            *counts.entry(cell).or_default() += 1;
        }
        while let Some((_, cell)) = recent.pop_front_if(|(then, _)| *then <= time - 0.999) {
            *counts.get_mut(&cell).unwrap() -= 1;
        }
        counts.retain(|_, flips| *flips > 0);
        shown = live;
        let flashing: Vec<Rect> = counts
            .iter()
            .filter(|(_, flips)| **flips > 6)
            .map(|(&cell, _)| camera.rect_of(Bounds::new(cell, 1, 1)))
            .collect();
        let (width, height) = (camera.screen().width as i32 / 3, camera.screen().height as i32 / 3);
        if flashing.len() as i32 * camera.cell_size().pow(2) as i32 > width * height / 4 {
            for field in (0..17 * 17)
                .map(|at| Rect::new(at % 17 * width / 8, at / 17 * height / 8, width, height))
            {
                worst = worst.max(
                    flashing.iter().map(|cell| cell.intersection(field).area()).sum::<u64>() as f64
                        / field.area() as f64,
                );
            }
        }
    });
    worst
}

fn check_every_built_in_pattern(screen: Size) {
    let mut faults = Vec::new();
    for (entry, seed) in Library::built_in().entries().iter().zip(0..) {
        // Those that are too large to edit have tests of their own.
        if entry.pattern.is_tree() {
            continue;
        }
        let (behaviour, plan) = planned(&entry.pattern, screen, &Settings::default(), seed);
        let strobing = Some(flashing_share(&plan))
            .filter(|&share| share > 0.25)
            .map(|share| format!("{share} of a field strobes"));
        faults.extend(
            framing_fault(behaviour, &plan)
                .or(strobing)
                .map(|fault| format!("{}: {fault}", entry.name)),
        );
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_built_in_pattern_is_framed_and_calm_on_a_wide_screen() {
    check_every_built_in_pattern(WIDE);
}

#[test]
fn every_built_in_pattern_is_framed_and_calm_on_a_tall_screen() {
    check_every_built_in_pattern(WIDE.turned());
}

#[test]
fn a_soup_that_would_strobe_is_slowed_unless_the_user_set_the_rate() {
    let cells = random_cells(1, Bounds::new(Cell::default(), 32, 18), 0.2);
    let soup = Pattern::new("", cells).with_rule("B2/S".parse().unwrap(), Board::torus(32, 18));
    assert!(flashing_share(&planned(&soup, WIDE, &Settings::default(), 0).1) <= 0.25);
    assert!(
        flashing_share(
            &planned(&soup, WIDE, &Settings { rate: Some(30.0), ..Settings::default() }, 0).1
        ) > 0.25
    );
}

#[test]
fn a_gun_sits_to_one_side() {
    let plan = planned(&built_in("Gosper Glider Gun"), WIDE, &Settings::default(), 0).1;
    let gun = plan.path.camera_at(20.0).rect_of(plan.life.bounds());
    assert!((gun.left + gun.right) / 2 < 860 && gun.bottom < 540, "{gun:?}");
}

#[test]
fn a_seed_opens_close_and_slow_and_pulls_back_as_it_speeds_up() {
    for name in ["Acorn", "Riley's Breeder", "Gosper's Breeder", "Puffer Train", "Sir Robin"] {
        let plan = planned(&built_in(name), WIDE, &Settings::default(), 0).1;
        let zooms = zooms(&plan);
        assert!(zooms.len() > 1 && zooms.is_sorted_by(|a, b| a > b), "{name}: {zooms:?}");
        assert!(
            plan.pace.rate_at(0) <= 5.0 && plan.pace.fastest() > 15.0,
            "{name}: {:?}",
            plan.pace
        );
    }
}

#[test]
fn a_fuse_gets_a_closer_look_and_is_seen_whole_again() {
    let zooms = zooms(&planned(&built_in("Harvester"), WIDE, &Settings::default(), 0).1);
    assert!(zooms.len() == 3 && zooms[1] >= 2.0 * zooms[0] && zooms[2] == zooms[0], "{zooms:?}");
}

#[test]
fn a_pattern_larger_than_the_screen_is_seen_whole_and_then_where_it_is_busiest() {
    let blocks = (0..4_000).flat_map(|block| {
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| Cell::new(block * 4 + x, y))
    });
    let soup = Bounds::new(Cell::new(9_000, 5_000), 100, 100);
    let giant = Pattern::new("", blocks.chain(random_cells(1, soup, 0.35)).collect());
    let sees = |camera: Camera, bounds: Bounds| camera.visible().intersection(bounds) == bounds;
    let path = planned(&giant, WIDE, &Settings::default(), 0).1.path;
    let close = path.camera_at(11.0);
    assert!(sees(path.first(), giant.bounds()) && close.zoom() >= 4.0);
    assert!(!close.visible().intersection(soup).is_empty());

    let still =
        planned(&giant, WIDE, &Settings { camera: CameraChoice::Still, ..Settings::default() }, 0)
            .1
            .path;
    assert!(still.shots.len() == 1 && sees(still.first(), giant.bounds()));
    let fixed =
        planned(&giant, WIDE, &Settings { cell_size: Some(2), ..Settings::default() }, 0).1.path;
    assert!(sees(fixed.first(), soup));
}

#[test]
fn the_position_varies_and_reduced_motion_is_slower() {
    let origins: std::collections::HashSet<_> = (0..8)
        .map(|seed| {
            planned(&built_in("Pulsar"), WIDE, &Settings::default(), seed)
                .1
                .path
                .first()
                .pixel_of(Cell::default())
                .map(|at| at as i64)
        })
        .collect();
    assert_eq!(origins.len(), 8);
    for name in ["Pulsar", "Glider", "Acorn", "Space Rake", "Gosper Glider Gun"] {
        let rate = |reduce_motion: bool| {
            planned(&built_in(name), WIDE, &Settings { reduce_motion, ..Settings::default() }, 0)
                .1
                .pace
                .fastest()
        };
        assert!(rate(true) <= rate(false) * 0.65, "{name}");
    }
}

#[test]
fn asked_for_edges_the_screen_is_the_board() {
    let settings =
        Settings { edges: Some(Edges::Wrap), cell_size: Some(50), ..Settings::default() };
    let plan = planned(&built_in("Glider"), WIDE, &settings, 0).1;
    assert_eq!(
        (plan.life.board(), plan.life.population(), plan.path.first().pixel_of(Cell::default())),
        (Board::torus(38, 21), 5, [10.0, 15.0])
    );
}

#[test]
fn what_explodes_or_strobes_in_another_rule_is_calm_on_the_screen() {
    for rule in ["B1/S", "B1357/S1357", "B2-a3/S", "B1e2-k345/S", "/2/3", "/1234/3", "345/2/4"] {
        for board in [Board::PLANE, Board::torus(48, 27)] {
            let cells = random_cells(1, Bounds::new(Cell::default(), 12, 12), 0.4);
            let seed = Pattern::new("", cells).with_rule(rule.parse().unwrap(), board);
            let share = flashing_share(&planned(&seed, WIDE, &Settings::default(), 0).1);
            assert!(share <= 0.25, "{rule} on {board:?}: {share}");
        }
    }
}
