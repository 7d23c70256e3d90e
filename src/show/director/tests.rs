//! The framing and flash rules, checked on every built-in pattern by playing it.

use super::*;
use crate::library::Library;
use crate::pattern::Pattern;
use crate::show::step_timer::stride;
use crate::testing::random_cells;
use crate::world::life::classify::{classify, ships};
use std::collections::{HashMap, VecDeque};

const WIDE: Size = Size { width: 1920, height: 1080 };
const LENGTH: Duration = Duration::from_secs(20);

fn planned(
    pattern: &Pattern,
    screen: Size,
    settings: &Settings,
    seed: u64,
) -> (Behaviour, ScenePlan) {
    let behaviour = classify(&Life::of(pattern));
    (behaviour, super::plan(Life::of(pattern), behaviour, screen, LENGTH, settings, seed))
}

fn built_in(name: &str) -> Pattern {
    Pattern::clone(&Library::built_in().get(name).unwrap().pattern)
}

/// Calls `look` with each frame of the scene, and its time.
fn play(plan: &ScenePlan, mut look: impl FnMut(&Life, f64)) {
    let (mut life, mut time) = (plan.life.clone(), plan.pace.hold.as_secs_f64());
    while time < 20.0 {
        look(&life, time);
        let rate = plan
            .pace
            .final_rate
            .filter(|(from, _)| life.generation() >= *from)
            .map_or(plan.pace.rate, |(_, rate)| rate);
        life.advance(stride(rate, 30.0));
        time += stride(rate, 30.0) as f64 / rate;
    }
}

fn framing_fault(behaviour: Behaviour, plan: &ScenePlan) -> Option<String> {
    let (camera, first) = (plan.camera, plan.life.bounds());
    let (mut seen, mut body, mut last_generation, mut empty_at) = (first, first, 0, None);
    play(plan, |life, time| {
        (seen, last_generation) = (seen.union(life.bounds()), life.generation());
        body = if behaviour.kind == PatternKind::Gun {
            body
        } else {
            ships::bounds_without_ships(life, body)
        };
        empty_at =
            empty_at.or(life.cells_within(camera.visible()).next().is_none().then_some(time));
    });
    let screen = camera.screen().rect();
    let is_whole = |bounds: Bounds| camera.rect_of(bounds).union(screen) == screen;
    let shares = |bounds: Bounds| {
        [
            camera.rect_of(bounds).width() as f64 / screen.width() as f64,
            camera.rect_of(bounds).height() as f64 / screen.height() as f64,
        ]
    };
    let span = |bounds: Bounds| shares(bounds)[0].max(shares(bounds)[1]);
    let is_straight = behaviour.shift.is_some_and(|shift| shift.dx == 0 || shift.dy == 0);
    let long_share = shares(seen)[usize::from(screen.height() > screen.width())];
    let fault = match behaviour.kind {
        _ if empty_at.is_some_and(|time| time < 19.2) => "it leaves the screen empty",
        _ if camera.cell_size() < 2 => "its cells are specks",
        PatternKind::Oscillator | PatternKind::Spaceship if !is_whole(seen) => "it is clipped",
        PatternKind::Oscillator if span(seen) < 0.5 && camera.cell_size() < 80 => "it is small",
        PatternKind::Oscillator if plan.pace.rate > behaviour.period.unwrap() as f64 * 1.2 => {
            "it cycles too fast to follow"
        }
        PatternKind::Spaceship if span(seen) < 0.85 || (is_straight && long_share < 0.85) => {
            "it does not cross the screen"
        }
        PatternKind::Gun if is_whole(seen) => "its stream never leaves",
        _ if !is_whole(body) => "its growth is clipped",
        _ if behaviour.lifespan.is_some_and(|lifespan| last_generation < lifespan) => {
            "its growth is cut short"
        }
        PatternKind::Puffer | PatternKind::Methuselah if span(body) < 0.55 => "its growth is small",
        _ => return None,
    };
    Some(format!("{fault}: {} pixels a cell, {:?}", camera.cell_size(), plan.pace))
}

/// The largest share of any third-by-third field that flips more than six times in any second.
fn flashing_share(plan: &ScenePlan) -> f64 {
    let camera = plan.camera;
    let (mut shown, mut worst) = (Vec::new(), 0.0_f64);
    let (mut recent, mut counts) = (VecDeque::<(f64, Cell)>::new(), HashMap::<Cell, u32>::new());
    play(plan, |life, time| {
        let mut live: Vec<Cell> = life.cells_within(camera.visible()).collect();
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
    let gun = plan.camera.rect_of(plan.life.bounds());
    assert!((gun.left + gun.right) / 2 < 860 && gun.bottom < 540, "{gun:?}");
}

#[test]
fn a_pattern_larger_than_the_screen_is_shown_where_it_is_busiest() {
    let blocks = (0..4_000).flat_map(|block| {
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| Cell::new(block * 4 + x, y))
    });
    let soup = Bounds::new(Cell::new(9_000, 5_000), 100, 100);
    let giant = Pattern::new("", blocks.chain(random_cells(1, soup, 0.35)).collect());
    let camera = planned(&giant, WIDE, &Settings::default(), 0).1.camera;
    assert_eq!((camera.cell_size(), camera.visible().intersection(soup)), (1, soup));
}

#[test]
fn the_position_varies_and_reduced_motion_is_slower() {
    let origins: std::collections::HashSet<_> = (0..8)
        .map(|seed| {
            planned(&built_in("Pulsar"), WIDE, &Settings::default(), seed)
                .1
                .camera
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
                .rate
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
        (plan.life.board(), plan.life.population(), plan.camera.pixel_of(Cell::default())),
        (Board::torus(38, 21), 5, [10.0, 15.0])
    );
}
