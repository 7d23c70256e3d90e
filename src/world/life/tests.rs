use super::*;
use crate::base::simd;
use crate::base::testing::{random_cells, seeded};
use crate::world::grid::{Edges, picture};
use crate::world::rule::shapes::{RING_OFFSETS, Ring, shape_of};
use proptest::prelude::*;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

pub const GLIDER: &str = ".O. ..O OOO";
pub const R_PENTOMINO: &str = ".OO OO. .O.";
pub const ACORN: &str = ".O..... ...O... OO..OOO";
pub const DIEHARD: &str = "......O. OO...... .O...OOO";

pub type States = BTreeMap<Cell, State>;

/// The reference that every kernel must equal.
pub fn naive_step(states: &States, rule: Rule, board: Board) -> States {
    static SHAPE_OF: LazyLock<Vec<usize>> = LazyLock::new(|| (0..=255).map(shape_of).collect());
    let mut rings: FxHashMap<Cell, Ring> = states.keys().map(|&cell| (cell, 0)).collect();
    rings.reserve(4 * states.len());
    for (cell, _) in states.iter().filter(|(_, state)| **state == ALIVE) {
        for (bit, (dx, dy)) in RING_OFFSETS.into_iter().enumerate() {
            if let Some(neighbour) = board.place(cell.moved(-dx, -dy)) {
                *rings.entry(neighbour).or_default() |= 1 << bit;
            }
        }
    }
    let next = |(cell, ring): (Cell, Ring)| {
        let state = states.get(&cell).copied().unwrap_or(0);
        let lives = rule.shapes(state == ALIVE) >> SHAPE_OF[usize::from(ring)] & 1 == 1;
        match state {
            0 | ALIVE if lives => Some((cell, ALIVE)),
            _ if state == 0 || state == rule.last_state() => None,
            _ => Some((cell, state + 1)),
        }
    };
    rings.into_iter().filter_map(next).collect()
}

fn plane(cells: Vec<Cell>) -> Life {
    Life::new(cells, Rule::CONWAY, Board::PLANE)
}

fn side() -> impl Strategy<Value = u32> {
    prop_oneof![0..6_u32, 30..35_u32, 62..67_u32, 1..140_u32]
}

fn any_board() -> impl Strategy<Value = Board> {
    let edges = prop_oneof![Just(Edges::Open), Just(Edges::Wrap), Just(Edges::Walls)];
    (edges, side(), side()).prop_map(|(edges, width, height)| Board::new(edges, width, height))
}

pub fn any_two_state_rule() -> impl Strategy<Value = Rule> {
    prop_oneof![
        Just(Rule::CONWAY),
        any::<(u16, u16)>().prop_map(|(b, s)| Rule::from_masks(b, s)),
        any::<(u64, u64)>().prop_map(|(b, s)| Rule::from_shapes(b, s)),
        // Near Conway's, things settle and tiles sleep.
        (0..51_u32, 0..51_u32).prop_map(|(b, s)| Rule::from_shapes(
            Rule::CONWAY.shapes(false) ^ 1_u64 << b,
            Rule::CONWAY.shapes(true) ^ 1_u64 << s
        )),
    ]
}

fn any_rule() -> impl Strategy<Value = Rule> {
    let dying_states = prop_oneof![4 => Just(0), 3 => 1..6_u8, 1 => 6..=254_u8];
    (any_two_state_rule(), dying_states).prop_map(|(rule, dying)| rule.with_dying_states(dying))
}

/// A soup over the origin and another over the far corner of the board.
fn soups(seed: u64, board: Board) -> BTreeSet<Cell> {
    let far = Cell::new(
        board.width.map_or(64, |w| w.get().into()),
        board.height.map_or(-32, |h| h.get().into()),
    );
    let around = |centre: Cell| {
        random_cells(seed ^ centre.x as u64, Bounds::new(centre.moved(-8, -8), 16, 16), 0.4)
    };
    [Cell::default(), far]
        .into_iter()
        .flat_map(around)
        .filter_map(|cell| board.place(cell))
        .collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_path_equals_the_naive_life_and_flips_are_the_difference(seed: u64, board in any_board(), rule in any_rule()) {
        let state_at = |cell: Cell| if (cell.x + cell.y) % 7 == 0 { rule.last_state() } else { ALIVE };
        let mut expected: States = soups(seed, board).into_iter().map(|cell| (cell, state_at(cell))).collect();
        let mut paths: Vec<_> = simd::all_levels().into_iter()
            .map(|level| (level, Life::of_states(expected.clone(), rule, board))).collect();
        let having = |states: &States, wanted: fn(State) -> bool| -> BTreeSet<Cell> {
            states.iter().filter(|(_, state)| wanted(**state)).map(|(cell, _)| *cell).collect()
        };
        for _ in 0..50 {
            let next = naive_step(&expected, rule, board);
            let flips = &having(&next, |_| true) ^ &having(&expected, |_| true);
            let births_and_deaths = &having(&next, |state| state == ALIVE) ^ &having(&expected, |state| state == ALIVE);
            for (level, life) in &mut paths {
                simd::LEVEL.set(*level);
                life.step();
                prop_assert_eq!(&life.each_state().collect::<States>(), &next);
                prop_assert!(life.cells().iter().eq(next.keys()));
                prop_assert!(life.flips().iter().eq(&flips));
                prop_assert_eq!(life.census(), Census { population: next.len() as u64, flips: births_and_deaths.len() as u64 });
            }
            expected = next;
            if expected.len() > 900 {
                break;
            }
        }
    }

    #[test]
    fn edits_between_steps_wake_what_they_touch(
        board in any_board(),
        rule in prop::sample::select(&["B3/S23", "23/3/3", "B3/S2-i34q", "2345/3/6"]).prop_map(|text| text.parse().unwrap()),
        edits in prop::collection::vec(prop::collection::vec((-3..3_i64, -3..3_i64, any::<bool>()), 0..8), 12),
        pause in prop_oneof![1..6_u32, 11..30_u32],
    ) {
        let mut expected = States::new();
        let mut life = Life::new([], rule, board);
        for round in edits {
            for (x, y, alive) in round {
                life.set(Cell::new(x, y), alive.into());
                if let Some(cell) = board.place(Cell::new(x, y)) {
                    if alive { expected.insert(cell, ALIVE) } else { expected.remove(&cell) };
                }
            }
            (0..pause).for_each(|_| expected = naive_step(&expected, rule, board));
            life.advance(pause.into());
            prop_assert_eq!(&life.each_state().collect::<States>(), &expected);
        }
    }
}

/// A step of the true rule on a small torus, with no regard to a background.
fn literal_step(cells: &BTreeSet<Cell>, rule: Rule, board: Board) -> BTreeSet<Cell> {
    let lives = |cell: &Cell| {
        let is_alive =
            |&(dx, dy): &(i64, i64)| cells.contains(&board.place(cell.moved(dx, dy)).unwrap());
        let ring = RING_OFFSETS.iter().rfold(0, |ring, at| ring << 1 | Ring::from(is_alive(at)));
        rule.shapes(cells.contains(cell)) >> shape_of(ring) & 1 == 1
    };
    board.bounds().unwrap().cells().filter(lives).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn with_b0_the_cells_are_those_that_differ_from_the_background(seed: u64, rule in any_two_state_rule()) {
        let (rule, board) = (rule.with_b0(), Board::torus(9, 7));
        let all: BTreeSet<Cell> = board.bounds().unwrap().cells().collect();
        let mut life = Life::new(soups(seed, board).into_iter().step_by(3), rule, board);
        let true_cells = |life: &Life| {
            let cells = BTreeSet::from_iter(life.cells());
            let is_background_alive = !rule.alternates() || life.generation() % 2 == 1;
            if is_background_alive { &all - &cells } else { cells }
        };
        for _ in 0..12 {
            let expected = literal_step(&true_cells(&life), rule, board);
            life.step();
            prop_assert_eq!(true_cells(&life), expected);
        }
    }

    #[test]
    fn two_rules_take_turns_on_any_board_through_sleep_and_copies(seed: u64, board in any_board(), pause in 1..9_u64) {
        // Both settle, so that tiles sleep.
        let rule: Rule = ["B0123478/S0123467", "B01234578/S012-i34567"][seed as usize % 2].parse().unwrap();
        let mut expected: States = soups(seed, board).into_iter().map(|cell| (cell, ALIVE)).collect();
        let mut life = Life::of_states(expected.clone(), rule, board);
        for round in 0..12 {
            let was_still = life.is_still();
            let before = expected.clone();
            for generation in round * pause..(round + 1) * pause {
                expected = naive_step(&expected, rule.after(generation).for_next_step(), board);
            }
            life.advance(pause);
            prop_assert_eq!(&life.each_state().collect::<States>(), &expected);
            prop_assert!(!was_still || before == expected);
            if round == 4 {
                life = life.rearranged(board, |cell| cell);
            }
        }
    }
}

#[test]
fn cells_that_are_put_down_out_of_turn_run_as_they_would_have() {
    let rule = "B03/S23".parse().unwrap();
    let mut piece = Life::new(picture(GLIDER), rule, Board::PLANE);
    let mut board = Life::new([], rule, Board::PLANE);
    board.advance(7);
    board.overlay(&piece, Cell::default());
    board.advance(5);
    piece.advance(6);
    assert_eq!(board.cells(), piece.cells());
}

#[test]
fn a_glider_that_hits_a_corner_becomes_a_block() {
    let mut life = Life::new(picture(GLIDER), Rule::CONWAY, Board::walled(4, 4));
    life.advance(7);
    assert_eq!(life.cells(), picture(".... .... ..OO ..OO"));
}

#[test]
fn a_glider_comes_round_a_torus_of_odd_size() {
    let mut life = Life::new(picture(GLIDER), Rule::CONWAY, Board::torus(201, 67));
    life.advance(4 * 201);
    assert_eq!(life.cells(), picture(GLIDER));
}

#[test]
fn methuselahs_reach_their_published_populations() {
    for (cells, generation, population) in
        [(R_PENTOMINO, 1103, 116), (ACORN, 5206, 633), (DIEHARD, 129, 2), (DIEHARD, 130, 0)]
    {
        let mut life = plane(picture(cells));
        life.advance(generation);
        assert_eq!((life.generation(), life.population()), (generation, population));
    }
}

#[test]
fn gliders_a_billion_cells_apart_take_a_few_tiles() {
    let both = |shift: i64| -> Vec<Cell> {
        let at = |far: i64| {
            picture(GLIDER).into_iter().map(move |cell| cell.moved(far + shift, far + shift))
        };
        at(-1_000_000_000).chain(at(i32::MAX.into())).collect()
    };
    let mut life = plane(both(0));
    life.advance(40);
    assert_eq!(life.cells(), both(10));
    assert!(life.tile_ids().len() <= 8);
}

#[test]
fn a_night_of_gliding_leaves_no_tiles_behind() {
    let mut life = plane(picture(GLIDER));
    life.advance(200_000);
    assert_eq!(life.population(), 5);
    assert!(life.tiles.links.len() < 40, "{} tiles", life.tiles.links.len());
}

#[test]
fn blocks_and_blinkers_cost_nothing() {
    let mut life = plane(picture("OO..... OO..... ....... ....... ....OOO"));
    life.advance(3);
    let (work, cells) = (life.work(), life.cells());
    life.advance(1_000_000_000_000);
    assert_eq!((life.work(), life.cells(), life.generation()), (work, cells, 1_000_000_000_003));
}

#[test]
fn a_glider_costs_little_more_than_one_tile_a_generation_among_any_number_of_blocks() {
    let blocks = (1..2_000)
        .flat_map(|n| picture("OO OO").into_iter().map(move |cell| cell.moved(-100 * n, 5)));
    let mut life = plane(blocks.chain(picture(GLIDER)).collect());
    life.advance(3);
    let work = life.work();
    life.advance(1_000);
    assert!(life.work() - work < 1_300, "{} tiles", life.work() - work);
}

#[test]
fn a_cell_goes_through_every_dying_state_and_then_costs_nothing() {
    let cell = Cell::new(63, 31);
    let mut life = Life::new([cell], "/2/256".parse().unwrap(), Board::PLANE);
    for state in (2..=255).chain([0]) {
        assert!(!life.is_still());
        life.step();
        assert_eq!((life.state(cell), life.population()), (state, u64::from(state > 0)));
    }
    life.advance(2);
    let work = life.work();
    life.advance(1_000_000_000_000);
    assert!(life.is_still() && life.work() == work);
}

#[test]
fn a_ship_of_brians_brain_leaves_no_tiles_behind() {
    let ship =
        [(0, 0, 1), (1, 0, 1), (0, 1, 2), (1, 1, 2)].map(|(x, y, state)| (Cell::new(x, y), state));
    let mut life = Life::of_states(ship, "Brian's Brain".parse().unwrap(), Board::PLANE);
    life.advance(50_000);
    assert_eq!(life.bounds(), Bounds::new(Cell::new(0, -50_000), 2, 2));
    assert!(life.tiles.links.len() < 40, "{} tiles", life.tiles.links.len());
}

#[test]
fn in_a_rule_with_letters_periods_that_divide_twelve_cost_nothing() {
    let pulsar =
        crate::files::library::Library::built_in().get("Pulsar").unwrap().pattern.cell_list();
    let rule = "B3/S234c".parse().unwrap();
    let mut expected: States = pulsar.iter().map(|&cell| (cell, ALIVE)).collect();
    let mut life = Life::new(pulsar, rule, Board::PLANE);
    life.advance(24);
    let work = life.work();
    life.advance(1_200_000_000_005);
    (0..5).for_each(|_| expected = naive_step(&expected, rule, Board::PLANE));
    assert_eq!((life.work(), life.each_state().collect::<States>()), (work, expected));
}
