//! The cells on the editor's board, and the ways back: undo, redo and rewind.

use super::state::{Record, State};
use crate::base::problem::Result;
use crate::world::grid::{Board, Bounds, Cell};
use crate::world::life::Life;
use crate::world::life::universe::Universe;
use crate::world::pattern::{Limits, Pattern};
use crate::world::rule::Rule;
use rand::{RngExt, SeedableRng};
use std::rc::Rc;

/// Earlier boards are kept, the latest first, while they take no more tiles than this (about
/// 100 MB) and are no more than `MOST_KEPT`.
const MOST_KEPT_TILES: usize = 150_000;
const MOST_KEPT: usize = 200;

pub struct EditHistory {
    state: State,
    undone: Vec<State>,
    redone: Vec<State>,
    /// The boards that runs began from.
    starts: Vec<State>,
    drawings: u64,
    /// Changes whenever the board is swapped for another, so that its picture is made anew.
    pub swaps: u64,
}

fn keep(states: &mut Vec<State>, state: State) {
    states.push(state);
    let tiles = |states: &[State]| states.iter().map(|state| state.life().weight()).sum::<usize>();
    while states.len() > MOST_KEPT || (states.len() > 1 && tiles(states) > MOST_KEPT_TILES) {
        states.remove(0);
    }
}

impl Default for EditHistory {
    fn default() -> Self {
        let state = State::new(Life::new([], Rule::CONWAY, Board::PLANE).into(), 0, Rc::default());
        Self {
            state,
            undone: Vec::new(),
            redone: Vec::new(),
            starts: Vec::new(),
            drawings: 0,
            swaps: 0,
        }
    }
}

impl EditHistory {
    pub fn life(&self) -> &Universe {
        self.state.life()
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// The board that the present run began from, if it has moved on since.
    pub fn start_of_run(&self) -> Option<&State> {
        self.starts.last().filter(|start| start.life().generation() < self.life().generation())
    }

    /// Puts another record on the board. Undo can go back from it only if it has no file.
    pub fn open(&mut self, life: Universe, record: Record) {
        let has_file = record.file.is_some();
        self.start_over(life);
        self.state.record = Rc::new(record.into());
        self.state.take_details();
        if has_file {
            self.undone.clear();
        }
    }

    /// What follows, up to the next call, is undone as one.
    pub fn begin_edit(&mut self) {
        keep(&mut self.undone, self.state.clone());
        self.redone.clear();
        self.drawings += 1;
        self.state.drawing = self.drawings;
    }

    /// Says whether that changed the cell.
    pub fn set(&mut self, cell: Cell, alive: bool) -> bool {
        let changes = self.life().board().place(cell) == Some(cell)
            && self.life().state(cell) != u8::from(alive);
        if changes {
            self.state.life_to_edit().set(cell, alive);
        }
        changes
    }

    /// Selecting is no edit, but undo brings back the selection that a board had.
    pub fn select(&mut self, bounds: Option<Bounds>) {
        let board = self.life().board().bounds();
        let on_board =
            bounds.map(|bounds| board.map_or(bounds, |board| board.intersection(bounds)));
        self.state.selection = on_board.filter(|bounds| !bounds.is_empty());
    }

    /// One edit of the board as tiles. It fails, and changes nothing, if that is too large for them.
    pub fn edit(&mut self, change: impl FnOnce(&mut Life)) -> Result<()> {
        let mut life = self.life().clone();
        change(life.tiles()?);
        self.begin_edit();
        *self.state.life_to_edit() = life;
        self.swaps += 1;
        Ok(())
    }

    /// Cells that are past the new rule's last state are gone.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        let pattern = self.life().pattern(Pattern::default()).under_rule(rule, Limits::COMMANDS)?;
        Limits::COMMANDS.check_steppable(&pattern)?;
        self.replace(Universe::of(&pattern));
        Ok(())
    }

    /// Clears the board and the rewind list, and puts `life` there.
    fn start_over(&mut self, life: Universe) {
        self.replace(life);
        self.starts.clear();
    }

    fn replace(&mut self, life: Universe) {
        self.begin_edit();
        *self.state.life_to_edit() = life;
        self.state.selection = None;
        self.swaps += 1;
    }

    pub fn clear(&mut self) {
        self.start_over(Life::new([], self.life().rule().at_start(), self.life().board()).into());
    }

    pub fn seed(&mut self, region: Bounds, density: f64, seed: u64) {
        let mut random = rand_pcg::Pcg64::seed_from_u64(seed);
        let cells = region.cells().filter(|_| random.random_bool(density.clamp(0.0, 1.0)));
        self.open(
            Life::new(cells, self.life().rule().at_start(), self.life().board()).into(),
            Record::default(),
        );
    }

    /// Keeps the middle of the old board, or of its cells, in the middle. What no longer fits is cut off.
    pub fn set_board(&mut self, board: Board) -> Result<()> {
        let old = self.life().extent();
        let new = board.bounds().unwrap_or(old);
        let (dx, dy) = (
            new.left - old.left + (new.width() - old.width()) / 2,
            new.top - old.top + (new.height() - old.height()) / 2,
        );
        let pattern = self.life().pattern(Pattern::default()).listed(Limits::COMMANDS)?;
        let cells = pattern
            .states()
            .map(|(cell, state)| (cell.moved(dx, dy), state))
            .filter(|&(cell, _)| board.place(cell) == Some(cell));
        self.replace(Life::of_states(cells, self.life().rule(), board).into());
        Ok(())
    }

    /// A run is about to begin, or a single step.
    pub fn note_start(&mut self) {
        if self.starts.last().is_none_or(|start| start.drawing != self.state.drawing)
            && self.life().population() > 0
        {
            keep(&mut self.starts, self.state.clone());
        }
    }

    /// For a run, which is no edit.
    pub fn life_to_run(&mut self) -> &mut Universe {
        self.state.life_to_run()
    }

    /// Puts another generation of the same drawing on the board, and keeps `recent` to step back from.
    pub fn arrive(&mut self, life: Universe, recent: Option<Universe>) {
        *self.life_to_run() = life;
        if let Some(recent) = recent {
            self.state.earlier.truncate(1);
            self.state.earlier.push(Rc::new(recent));
        }
        self.swaps += 1;
    }

    fn is_at_latest_start(&self) -> bool {
        self.starts.last().is_some_and(|start| {
            (start.drawing, start.life().generation())
                == (self.state.drawing, self.life().generation())
        })
    }

    pub fn can_rewind(&self) -> bool {
        self.starts.len() > usize::from(self.is_at_latest_start())
    }

    pub fn rewind(&mut self) {
        if !self.can_rewind() {
            return;
        }
        if self.is_at_latest_start() {
            self.starts.pop();
        }
        if let Some(start) = self.starts.last().cloned() {
            keep(&mut self.undone, std::mem::replace(&mut self.state, start));
            self.redone.clear();
            self.swaps += 1;
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redone.is_empty()
    }

    /// Returns the state that it leaves.
    fn go_to(&mut self, state: State) -> State {
        self.starts.retain(|start| Rc::ptr_eq(&start.record, &state.record));
        self.swaps += 1;
        std::mem::replace(&mut self.state, state)
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.undone.pop() {
            let left = self.go_to(earlier);
            keep(&mut self.redone, left);
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.redone.pop() {
            let left = self.go_to(later);
            keep(&mut self.undone, left);
        }
    }
}
