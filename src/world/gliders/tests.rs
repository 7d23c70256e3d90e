use super::*;
use crate::base::testing::{random_cells, seeded};
use crate::files::formats;
use crate::world::grid::{ALIVE, Board, Bounds, Cell, Placement, picture};
use crate::world::life::tests::{States, naive_step};
use crate::world::life::{Additions, Life};
use crate::world::pattern::Pattern;
use crate::world::rule::Rule;
use proptest::prelude::*;
use rand::SeedableRng;
use std::time::Duration;

fn plane(cells: Vec<Cell>) -> Life {
    Life::new(cells, Rule::CONWAY, Board::PLANE)
}

fn after_naive_steps(cells: Vec<Cell>, additions: &Additions, generations: u64) -> Vec<Cell> {
    let mut states: States = cells.into_iter().map(|cell| (cell, ALIVE)).collect();
    for generation in 1..=generations {
        states = naive_step(&states, Rule::CONWAY, Board::PLANE);
        states
            .extend(additions.0.get(&generation).into_iter().flatten().map(|&cell| (cell, ALIVE)));
    }
    states.into_keys().collect()
}

fn after_steps(cells: Vec<Cell>, additions: &Additions, generations: u64) -> Vec<Cell> {
    let mut life = plane(cells);
    (0..generations).for_each(|_| additions.step(&mut life));
    life.cells()
}

#[track_caller]
fn assert_only_gliders_out_of_sight(additions: &Additions, view: Bounds) {
    for cells in additions.0.values() {
        assert!(cells.iter().all(|&cell| !view.grown(2).contains(cell)));
        assert!(
            cells.len() % 5 == 0
                && after_steps(cells.clone(), &Additions::default(), 4).len() == cells.len()
        );
    }
}

fn dots_of(text: &str) -> Dots {
    text.parse::<Text>().unwrap().dots([16.0, 9.0])
}

fn at(minutes: u64, seconds: f64, has_twelve_hours: bool) -> LocalTime {
    LocalTime {
        since_midnight: Duration::from_secs_f64(60.0 * minutes as f64 + seconds),
        has_twelve_hours,
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn by_the_naive_twin_any_text_leaves_exactly_its_dots_and_then_nothing(text in "[!-~À-ÿα-ωА-я]([ \\n]?[!-~À-ÿα-ωА-я]){0,2}") {
        let (grid, dots) = (DotGrid::FROM_ABOVE, dots_of(&text));
        let (cells, view) = (grid.cells(&dots), Bounds::around(grid.cells(&dots)).grown(20));
        let mut additions = Additions::default();
        let written = grid.change([&Dots::new(), &dots], view, 1, &mut additions);
        prop_assert_eq!(&after_naive_steps(Vec::new(), &additions, written), &cells);
        assert_only_gliders_out_of_sight(&additions, view);
        let mut erasers = Additions::default();
        let erased = grid.change([&dots, &Dots::new()], view, 1, &mut erasers);
        prop_assert_eq!(after_naive_steps(cells, &erasers, erased), []);
    }

    #[test]
    fn the_gliders_of_a_long_text_leave_exactly_its_dots(text in "[!-~À-ÿα-ωА-я]{1,9}( [!-~À-ÿα-ωА-я]{1,9}){2,5}") {
        let (gliders, written) = DotGrid::FROM_ABOVE.builders(&dots_of(&text));
        prop_assert_eq!(after_steps(gliders, &Additions::default(), written), DotGrid::FROM_ABOVE.cells(&dots_of(&text)));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_dots_become_any_others_from_each_side(seeds: [u64; 2], densities in [0.0..1.0, 0.0..1.0], side in 0..3_usize, margin in 0..90_i64) {
        let area = Bounds::new(Cell::new(-3, 2), 13, 9);
        let [from, to]: [Dots; 2] = [0, 1].map(|index| random_cells(seeds[index], area, densities[index]).into_iter().collect());
        let grid = [DotGrid::FROM_ABOVE, DotGrid::FROM_THE_RIGHT, DotGrid::FROM_BELOW][side].moved(5, -11);
        let view = Bounds::around(grid.cells(&area.cells().collect())).grown(margin);
        let mut additions = Additions::default();
        let end = grid.change([&from, &to], view, 1, &mut additions);
        prop_assert_eq!(after_steps(grid.cells(&from), &additions, end), grid.cells(&to));
        assert_only_gliders_out_of_sight(&additions, view);
    }
}

#[test]
fn a_text_of_the_greatest_length_is_written_exactly() {
    let dots = dots_of(&"Wâ#8ЖΩ@m ".repeat(14).chars().take(120).collect::<String>());
    let cells = DotGrid::FROM_ABOVE.cells(&dots);
    let mut additions = Additions::default();
    let end = DotGrid::FROM_ABOVE.change(
        [&Dots::new(), &dots],
        Bounds::around(cells.clone()).grown(150),
        1,
        &mut additions,
    );
    assert!(dots.len() > 3_000 && after_steps(Vec::new(), &additions, end) == cells);
}

#[test]
fn a_text_is_the_same_however_it_was_typed() {
    assert_eq!(dots_of("Cafe\u{301} –\u{a0}wait…\r\nok\n"), dots_of("Café - wait...\nok"));
    let letter = dots_of("T").iter().map(|dot| (dot.x, dot.y)).collect::<Vec<_>>();
    let stem = (1..10).flat_map(|y| [(2, y), (3, y)]);
    assert_eq!(letter, (0..6).map(|x| (x, 0)).chain(stem).collect::<Vec<_>>());
}

#[test]
fn what_cannot_be_written_is_named() {
    for (text, cause) in [
        ("a 猫", "\"猫\" (U+732B)"),
        ("\u{7}", "U+0007"),
        (" \n", "something"),
        (&"x".repeat(121), "120 characters, and this has 121"),
    ] {
        assert!(text.parse::<Text>().unwrap_err().contains(cause), "{text}");
    }
    assert!("?¿€’“„ßŁőğЁїΆώ".parse::<Text>().is_ok() && "ж".repeat(120).parse::<Text>().is_ok());
}

#[test]
fn a_text_is_wrapped_for_its_room() {
    let text: Text = "back in five minutes".parse().unwrap();
    let lines = |room| (Bounds::around(text.dots(room)).height() + 13) / 14;
    assert_eq!([[20.0, 1.0], [16.0, 6.0], [9.0, 11.0]].map(lines), [1, 2, 3]);
}

/// The naive twin steps the changes from `naive_minutes` too.
fn check_a_day(face: ClockFace, has_twelve_hours: bool, naive_minutes: &[u64]) {
    let view = face.extent().grown(30);
    let mut clock = ClockWorld::new(face);
    clock.keep_time(at(0, 0.0, has_twelve_hours), view);
    for minute in 0..1_440 {
        let (before, generation) = (clock.world.life.cells(), clock.world.life.generation());
        clock.keep_time(at(minute, 52.0, has_twelve_hours), view);
        assert_only_gliders_out_of_sight(&clock.world.additions, view);
        let next = at((minute + 1) % 1_440, 0.0, has_twelve_hours);
        clock.keep_time(next, view);
        assert!(clock.world.life.generation() > generation, "the run is broken at {minute}");
        assert!(clock.world.life.cells() == face.cells(next, view), "minute {minute}");
        if naive_minutes.contains(&minute) {
            let (additions, end) = face.change(at(minute, 0.0, has_twelve_hours), view, 1);
            assert_eq!(after_naive_steps(before, &additions, end), face.cells(next, view));
        }
    }
}

#[test]
fn each_change_of_a_day_leaves_exactly_the_next_time_in_one_unbroken_run() {
    for has_twelve_hours in [false, true] {
        check_a_day(ClockFace::Wide, has_twelve_hours, &[647, 599]);
        check_a_day(ClockFace::Tall, has_twelve_hours, &[9]);
    }
}

#[test]
#[ignore = "takes half an hour"]
fn the_naive_twin_agrees_on_each_change_of_a_day() {
    let all_minutes = Vec::from_iter(0..1_440);
    for has_twelve_hours in [false, true] {
        check_a_day(ClockFace::Wide, has_twelve_hours, &all_minutes);
        check_a_day(ClockFace::Tall, has_twelve_hours, &all_minutes);
    }
}

#[test]
fn the_hours_stand_still_while_the_minutes_change_and_move_on_the_hour() {
    let (face, view) = (ClockFace::Wide, ClockFace::Wide.extent().grown(40));
    let mut clock = ClockWorld::new(face);
    let hours = Bounds { right: view.middle()[0] as i64 - 40, ..view };
    clock.keep_time(at(619, 0.0, false), view);
    let before: Vec<Cell> = clock.world.life.cells_within(hours).collect();
    for tenth in 520..600 {
        clock.keep_time(at(619, f64::from(tenth) / 10.0, false), view);
        assert!(
            !before.is_empty() && clock.world.life.cells_within(hours).eq(before.iter().copied())
        );
    }
    let corners =
        (0..24).map(|hour| Bounds::around(face.cells(at(60 * hour, 0.0, false), view)).corner());
    assert!(corners.collect::<Dots>().len() >= 22);
}

#[test]
fn after_a_jump_of_the_time_the_clock_is_right_at_once() {
    let (face, view) = (ClockFace::Wide, ClockFace::Wide.extent().grown(30));
    let mut clock = ClockWorld::new(face);
    for (left_at, back_at) in [
        ((100, 20.0), (700, 3.0)),
        ((100, 55.0), (101, 30.0)),
        ((100, 55.0), (40, 5.0)),
        ((100, 55.0), (100, 10.0)),
    ] {
        clock.keep_time(at(left_at.0, left_at.1, false), view);
        let now = at(back_at.0, back_at.1, false);
        assert_eq!(clock.keep_time(now, view).as_secs_f64(), 52.0 - back_at.1);
        assert_eq!(clock.world.life.cells(), face.cells(now, view));
    }
}

fn strike_on(rows: &str, rule: &str) -> Option<Life> {
    let life = Life::new(picture(rows), rule.parse().unwrap(), Board::PLANE);
    let body = life.bounds().grown(2);
    let target = Target { life: life.clone(), body, view: body.grown(4), strike: 80, end: 560 };
    let strike = target.best_strike(&mut rand_pcg::Pcg64::seed_from_u64(1))?;
    assert!(strike.cells_at(0).iter().all(|&cell| !target.view.contains(cell)));
    let mut struck = plane([life.cells(), strike.cells_at(0)].concat());
    struck.advance(560);
    Some(struck)
}

#[test]
fn a_bloom_keeps_its_patterns_mirrors_but_never_quarter_turns_alone() {
    let symmetries = |rows: &str| {
        let bloom = strike_on(rows, "B3/S23").unwrap();
        assert!(bloom.population() > 150);
        Placement::symmetries_of(&bloom.cells()).len()
    };
    assert_eq!(symmetries("..O....O.. OO.OOOO.OO ..O....O.."), 4);
    let galaxy =
        "OOOOOO.OO OOOOOO.OO .......OO OO.....OO OO.....OO OO.....OO OO....... OO.OOOOOO OO.OOOOOO";
    assert_eq!(symmetries(galaxy), 2);
}

#[test]
fn a_rule_without_gliders_has_no_strike() {
    assert!(strike_on("OO OO", "B3/S2345").is_none());
}

/// In steps from one addition to the next. A block far to the upper left keeps the cells' places.
fn after_gollys_steps(mut cells: Vec<Cell>, additions: &Additions, end: u64) -> Option<Vec<Cell>> {
    let folder = tempfile::tempdir().unwrap();
    let [before, after] = ["before.rle", "after.rle"].map(|name| folder.path().join(name));
    let block = Bounds::new(Cell::new(-5_000, -5_000), 2, 2);
    let mut generation = 0;
    for (&next, added) in additions.0.iter().chain([(&end, &Vec::new())]) {
        let pattern = Pattern::new("", cells.iter().copied().chain(block.cells()).collect());
        std::fs::write(&before, formats::write(&pattern, formats::Format::Rle).unwrap()).unwrap();
        let mut golly = std::process::Command::new("timeout");
        golly.args(["20", "bgolly", "-q", "-q", "-m", &(next - generation).to_string(), "-o"]);
        golly.args([&after, &before]).output().ok().filter(|output| output.status.success())?;
        let read = formats::read(&std::fs::read(&after).unwrap()).unwrap().patterns.remove(0);
        let corner = read.bounds().corner();
        let placed =
            read.cells().map(|cell| cell.moved(block.left - corner.x, block.top - corner.y));
        cells = placed.filter(|&cell| !block.contains(cell)).chain(added.iter().copied()).collect();
        generation = next;
    }
    Some(cells)
}

#[test]
fn golly_agrees_on_changes_of_the_clock() {
    let (face, view) = (ClockFace::Wide, ClockFace::Wide.extent().grown(30));
    for (minute, has_twelve_hours) in [(0, false), (647, false), (779, true)] {
        let [now, next] = [minute, minute + 1].map(|minute| at(minute, 0.0, has_twelve_hours));
        let (additions, end) = face.change(now, view, 1);
        let Some(cells) = after_gollys_steps(face.cells(now, view), &additions, end) else {
            assert!(std::env::var_os("LIFESCREEN_TEST_ALL").is_none(), "bgolly failed");
            return eprintln!("left out: bgolly is not installed");
        };
        assert_eq!(cells, face.cells(next, view));
    }
}
