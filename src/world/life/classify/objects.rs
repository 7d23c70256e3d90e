//! Taking a generation apart into objects, and naming the common ones.

use super::Shift;
use super::finding::{Object, Product};
use super::ships::shift_between;
use crate::world::grid::{Board, Bounds, Cell, Placement};
use crate::world::life::Life;
use crate::world::rule::Rule;
use rustc_hash::FxHashSet;

/// Cells farther apart than this have no neighbour in common.
pub const REACH: i64 = 2;
/// Looking for a period stops after so many tiles stepped.
const BUDGET: u64 = 40_000;
/// In all the phases of a cycle together.
const MOST_LISTED_CELLS: u64 = 60_000;
const MOST_NAMED_CELLS: usize = 24;

/// In Conway's rule: one phase of each, its name, and its plural.
const NAMED: [(&str, &str, &str); 22] = [
    ("OO OO", "a block", "blocks"),
    (".OO. O..O .OO.", "a beehive", "beehives"),
    (".OO. O..O .O.O ..O.", "a loaf", "loaves"),
    ("OO. O.O .O.", "a boat", "boats"),
    ("OO. O.O .OO", "a ship", "ships"),
    (".O. O.O .O.", "a tub", "tubs"),
    (".OO. O..O O..O .OO.", "a pond", "ponds"),
    ("OO.. O.O. .O.O ..O.", "a long boat", "long boats"),
    (".O.. O.O. .O.O ..O.", "a barge", "barges"),
    (".OO.. O..O. .O..O ..OO.", "a mango", "mangoes"),
    ("OO.. O.O. ..O. ..OO", "an eater", "eaters"),
    ("OO.O O.OO", "a snake", "snakes"),
    ("OO.OO OO.OO", "a bi-block", "bi-blocks"),
    ("OOO", "a blinker", "blinkers"),
    (".OOO OOO.", "a toad", "toads"),
    ("OO.. OO.. ..OO ..OO", "a beacon", "beacons"),
    (
        "..OOO.. ....... O.....O O.....O O.....O ....... ..OOO..",
        "a traffic light",
        "traffic lights",
    ),
    (
        "......O...... .....O.O..... .....O.O..... ......O...... ............. .OO.......OO. O..O.....O..O \
         .OO.......OO. ............. ......O...... .....O.O..... .....O.O..... ......O......",
        "a honey farm",
        "honey farms",
    ),
    (".O. ..O OOO", "a glider", "gliders"),
    (".O..O O.... O...O OOOO.", "a lightweight spaceship", "lightweight spaceships"),
    ("...O.. .O...O O..... O....O OOOOO.", "a middleweight spaceship", "middleweight spaceships"),
    (
        "...OO.. .O....O O...... O.....O OOOOOO.",
        "a heavyweight spaceship",
        "heavyweight spaceships",
    ),
];

/// The cells in groups, each of which has no other cell within `reach`. All are in reading order.
pub fn groups(cells: &[Cell], reach: i64) -> Vec<Vec<Cell>> {
    let mut left: FxHashSet<Cell> = cells.iter().copied().collect();
    let mut groups: Vec<Vec<Cell>> = Vec::new();
    for &first in cells {
        let mut group: Vec<Cell> = left.take(&first).into_iter().collect();
        let mut next = 0;
        while let Some(&cell) = group.get(next) {
            group.extend(
                Bounds::new(cell, 1, 1).grown(reach).cells().filter_map(|near| left.take(&near)),
            );
            next += 1;
        }
        if !group.is_empty() {
            group.sort_unstable();
            groups.push(group);
        }
    }
    groups
}

/// Cells that come back by themselves.
pub struct Cycle {
    /// The cells of each generation of the period, in reading order.
    pub phases: Vec<Vec<Cell>>,
    pub shift: Shift,
}

impl Cycle {
    /// The cells are in reading order. None if they do not come back within `longest` generations.
    pub fn of(cells: &[Cell], rule: Rule, longest: u64) -> Option<Self> {
        let first = Life::new(cells.iter().copied(), rule, Board::PLANE);
        let sides = |bounds: Bounds| (bounds.width(), bounds.height());
        let first_sides = sides(first.bounds());
        let mut life = first.clone();
        let mut looked_at: u64 = 0;
        while life.generation() < longest && life.work() + looked_at < BUDGET {
            life.step();
            looked_at += life.tile_ids().len() as u64;
            if life.rule() == rule
                && life.population() == cells.len() as u64
                && sides(life.bounds()) == first_sides
                && let Some((dx, dy)) = shift_between(cells, &life.cells())
            {
                return Self::with_period(first, life.generation(), Shift { dx, dy });
            }
        }
        None
    }

    fn with_period(mut life: Life, period: u64, shift: Shift) -> Option<Self> {
        if period * life.population() > MOST_LISTED_CELLS {
            return None;
        }
        let mut phases: Vec<Vec<Cell>> = Vec::new();
        for _ in 0..period {
            phases.push(life.cells());
            life.step();
        }
        Some(Self { phases, shift })
    }

    pub fn moves(&self) -> bool {
        self.shift != Shift { dx: 0, dy: 0 }
    }

    fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    /// Its first phase, split wherever the parts never come within `reach` of each other.
    pub fn parts(&self, reach: i64) -> Vec<Vec<Cell>> {
        let envelope: FxHashSet<Cell> = self.phases.iter().flatten().copied().collect();
        let mut parts = groups(&Vec::from_iter(envelope), reach);
        for part in &mut parts {
            part.retain(|cell| self.phases[0].binary_search(cell).is_ok());
        }
        parts.retain(|part| !part.is_empty());
        parts
    }

    /// None unless it is one object, or several of the same.
    pub fn product(&self, rule: Rule) -> Option<Product> {
        if let Some(object) = self.name(rule) {
            return Some(Product { object, count: 1 });
        }
        let parts = self.parts(REACH);
        let mut objects =
            parts.iter().map(|part| Self::of(part, rule, self.period())?.object(rule));
        let object = objects.next()??;
        if objects.all(|other| other == Some(object)) {
            Some(Product { object, count: parts.len() as u64 })
        } else {
            None
        }
    }

    fn object(&self, rule: Rule) -> Option<Object> {
        let period = self.period();
        match self.name(rule) {
            None if self.has_separable_part(rule) => None,
            None if self.moves() => Some(Object::Spaceship { period }),
            None if period == 1 => Some(Object::StillLife { cells: self.phases[0].len() as u64 }),
            None => Some(Object::Oscillator { period }),
            named => named,
        }
    }

    /// Whether it is only two objects that stand close together.
    fn has_separable_part(&self, rule: Rule) -> bool {
        const MOST_PARTS: usize = 12;
        let parts = self.parts(1);
        let comes_back = |cells: &[Cell]| Self::of(cells, rule, self.period()).is_some();
        parts.len() > 1
            && parts.iter().take(MOST_PARTS).any(|part| {
                let rest: Vec<Cell> = self.phases[0]
                    .iter()
                    .filter(|cell| part.binary_search(cell).is_err())
                    .copied()
                    .collect();
                comes_back(part) && comes_back(&rest)
            })
    }

    fn name(&self, rule: Rule) -> Option<Object> {
        if rule != Rule::CONWAY || self.phases[0].len() > MOST_NAMED_CELLS {
            return None;
        }
        let is_phase = |shape: &[Cell]| self.phases.iter().any(|phase| is_same_shape(phase, shape));
        let &(_, one, several) =
            NAMED.iter().find(|(rows, ..)| is_phase(&crate::world::grid::picture(rows)))?;
        Some(Object::Named(one, several))
    }
}

/// Such as "a beehive", for the commonest objects of Conway's rule.
pub fn common_name(life: &Life) -> Option<&'static str> {
    const LONGEST_PERIOD: u64 = 4;
    if life.population() > MOST_NAMED_CELLS as u64 {
        return None;
    }
    match Cycle::of(&life.cells(), life.rule(), LONGEST_PERIOD)?.name(life.rule())? {
        Object::Named(one, _) => Some(one),
        _ => None,
    }
}

/// However it is turned or mirrored. `cells` are in reading order.
fn is_same_shape(cells: &[Cell], shape: &[Cell]) -> bool {
    cells.len() == shape.len()
        && Placement::orientations().any(|orientation| {
            let mut image: Vec<Cell> = shape.iter().map(|&cell| orientation.of(cell)).collect();
            image.sort_unstable();
            shift_between(cells, &image).is_some()
        })
}
