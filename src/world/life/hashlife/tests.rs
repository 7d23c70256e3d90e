use super::*;
use crate::base::simd;
use crate::base::testing::{random_cells, seeded};
use crate::files::library::Library;
use crate::world::World;
use crate::world::grid::{Board, Bounds, Cell, picture};
use crate::world::life::{Life, tests::GLIDER};
use proptest::prelude::*;
use std::sync::Arc;

const AMPLE: usize = 1 << 28;

fn cells_of(tree: &Tree) -> Vec<Cell> {
    let mut cells = tree.cells_within(tree.bounds());
    cells.sort_unstable();
    cells
}

fn built_in(name: &str, most_bytes: usize) -> HashLife {
    HashLife::new(&Library::built_in().get(name).unwrap().pattern.tree(), Rule::CONWAY, most_bytes)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn it_gives_the_cells_that_the_tiles_give_in_any_rule_budget_and_memory(
        seed: u64,
        rule in crate::world::life::tests::any_two_state_rule(),
        corner in (-300..300_i64, -300..300_i64),
        strides in prop::collection::vec(prop_oneof![0..5_u64, 0..70_u64], 1..4),
        budget in prop_oneof![Just(u64::MAX), 100..500_u64],
        most_bytes in prop_oneof![Just(AMPLE), Just(150_000)],
        level in prop::sample::select(simd::all_levels()),
    ) {
        let soup = random_cells(seed, Bounds::new(Cell::new(corner.0, corner.1), 50, 40), 0.35);
        let mut tiles = Life::new(soup.clone(), rule, Board::PLANE);
        let mut engine = HashLife::new(&Tree::of_cells(soup), rule, most_bytes);
        simd::LEVEL.set(level);
        for stride in strides {
            tiles.advance(stride);
            while let Err(stop) = engine.advance_to(tiles.generation(), budget) {
                prop_assert_eq!(stop, Stop::OutOfWork);
            }
            prop_assert_eq!(cells_of(&engine.tree()), tiles.cells());
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn under_a_cap_that_forces_collections_it_is_slower_and_as_right(seed: u64, most_bytes in 40_000..120_000_usize) {
        let soup = random_cells(seed, Bounds::new(Cell::default(), 90, 90), 0.35);
        let mut tiles = Life::new(soup.clone(), Rule::CONWAY, Board::PLANE);
        tiles.advance(777);
        let mut engine = HashLife::new(&Tree::of_cells(soup.clone()), Rule::CONWAY, most_bytes);
        engine.mark_start();
        prop_assert_eq!(engine.advance_to(777, u64::MAX), Ok(()));
        prop_assert!(engine.collections > 2, "{} collections", engine.collections);
        prop_assert!(engine.solver.store.bytes() < most_bytes + 20_000, "{} bytes", engine.solver.store.bytes());
        prop_assert_eq!(cells_of(&engine.tree()), tiles.cells());
        engine.rewind();
        prop_assert_eq!((engine.generation(), cells_of(&engine.tree())), (0, soup));
    }
}

#[test]
fn a_pattern_that_cannot_fit_the_memory_says_so() {
    let soup = random_cells(1, Bounds::new(Cell::default(), 500, 500), 0.35);
    let mut engine = HashLife::new(&Tree::of_cells(soup), Rule::CONWAY, 50_000);
    assert_eq!(engine.advance_to(64, u64::MAX), Err(Stop::OutOfMemory));
}

#[test]
fn a_gun_reaches_the_last_generation_that_can_be_counted_with_little_work() {
    // Each 30 generations add a glider, and 2^64 - 1 is 15 more than a multiple of 30.
    let mut engine = built_in("Gosper Glider Gun", AMPLE);
    engine.advance_to(15, u64::MAX).unwrap();
    let expected = u128::from(engine.tree().population()) + u128::from(u64::MAX / 30) * 5;
    assert_eq!(engine.advance_to(u64::MAX, 1_000_000), Ok(()));
    assert_eq!(engine.tree().exact_population(), Some(expected));
}

#[test]
fn a_budget_stops_it_soon() {
    let mut engine = built_in("Rabbits", AMPLE);
    assert_eq!(engine.advance_to(1 << 14, 5_000), Err(Stop::OutOfWork));
    assert!(engine.work() < 5_500);
}

#[test]
fn a_world_takes_each_frame_once_its_generations_are_due() {
    let tree = Arc::new(Tree::of_cells(picture(GLIDER)));
    let engine = HashLife::new(&tree, Rule::CONWAY, AMPLE);
    let first = TreeLife { tree, rule: Rule::CONWAY, generation: 0 };
    let mut world = TreeWorld::new(first, || engine, |generation| generation.max(4));
    world.waits = true;
    let seen = [3, 1, 12, 15, 1].map(|steps| {
        world.advance(steps, 0);
        (world.generation(), world.now.tree.bounds().left)
    });
    assert_eq!(seen, [(0, 0), (4, 1), (16, 4), (16, 4), (32, 8)]);
}
