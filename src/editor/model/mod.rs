//! The editor's state and commands.

mod document;
mod edits;
mod files;
mod navigation;
mod recovery;
mod runner;
mod saving;
#[cfg(test)]
mod saving_tests;
#[cfg(test)]
mod storage_tests;
#[cfg(test)]
mod tests;

use crate::grid::{ALIVE, Board, Bounds, Cell};
use crate::paint::{Camera, Size};
use crate::pattern::{self, Pattern};
use crate::problem::Result;
use crate::world::life::universe::Universe;
use document::Document;
pub use edits::EditHistory;
use files::OpenedFile;
pub use files::{FORMATS, File, Loadable, open, parse};
pub use navigation::{CellSize, Zoom};
pub use recovery::{Draft, Recovery};
use runner::Runner;
pub use saving::{Moment, SaveQuestion, Saving};
use std::time::Duration;

pub const COMPLAINT_TIME: Duration = Duration::from_millis(700);
const MOST_COMPLAINTS: usize = 5;
const FRAME: Duration = Duration::from_millis(25);
/// The side of the largest square that is seeded.
const SEEDED_SIDE: i64 = 4_096;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Speed {
    Slow,
    #[default]
    Fast,
    Hyper,
}

impl Speed {
    /// So many generations, every so often.
    fn tick(self) -> (u64, Duration) {
        match self {
            Self::Slow => (1, Duration::from_millis(330)),
            Self::Fast => (1, Duration::from_millis(50)),
            Self::Hyper => (24, FRAME),
        }
    }
}

pub struct Model {
    pub edits: EditHistory,
    pub camera: Camera,
    pub speed: Speed,
    /// When the next generation is due, while it runs.
    next_tick: Option<Duration>,
    runner: Runner,
    /// Single steps that were asked for, and that a tree has not yet taken.
    steps_due: u64,
    /// While the pointer draws: the last cell, and whether the stroke gives life.
    stroke: Option<(Cell, bool)>,
    pub is_silent: bool,
    /// The cells that were just removed, and when.
    pub complaints: Vec<(Cell, Duration)>,
}

impl Default for Model {
    fn default() -> Self {
        Self {
            edits: EditHistory::default(),
            camera: Camera::new(Size::new(640, 480), [0.0; 2], CellSize::Medium.zoom()),
            speed: Speed::default(),
            next_tick: None,
            runner: Runner::default(),
            steps_due: 0,
            stroke: None,
            is_silent: false,
            complaints: Vec::new(),
        }
    }
}

impl Model {
    pub fn life(&self) -> &Universe {
        self.edits.life()
    }

    /// Flips the cell, and starts a stroke that does the same to those that it crosses.
    pub fn press(&mut self, cell: Cell, now: Duration) {
        if self.life().board().place(cell) == Some(cell) {
            self.edits.begin_edit();
            self.stroke = Some((cell, self.life().state(cell) != ALIVE));
            self.paint(cell, now);
        }
    }

    pub fn drag(&mut self, to: Cell, now: Duration) {
        let Some((from, gives_life)) = self.stroke else { return };
        self.stroke = Some((to, gives_life));
        let steps = (to.x - from.x).abs().max((to.y - from.y).abs());
        let along =
            |length: i64, step: i64| (length as f64 * step as f64 / steps as f64).round() as i64;
        for step in 1..=steps.min(SEEDED_SIDE * 4) {
            self.paint(from.moved(along(to.x - from.x, step), along(to.y - from.y, step)), now);
        }
    }

    pub fn release(&mut self) {
        self.stroke = None;
    }

    fn paint(&mut self, cell: Cell, now: Duration) {
        let gives_life = self.stroke.is_some_and(|(_, gives_life)| gives_life);
        if !self.edits.set(cell, gives_life) {
            return;
        }
        self.runner.restart();
        if !gives_life && !self.is_silent {
            self.complaints.drain(..self.complaints.len().saturating_sub(MOST_COMPLAINTS - 1));
            self.complaints.push((cell, now));
        }
    }

    pub fn is_running(&self) -> bool {
        self.next_tick.is_some()
    }

    pub fn toggle_running(&mut self, now: Duration) {
        if self.next_tick.take().is_none() {
            self.edits.note_start();
            self.next_tick = Some(now);
        }
    }

    pub fn step(&mut self) {
        if self.next_tick.take().is_none() {
            self.edits.note_start();
        }
        self.steps_due += 1;
        self.take_due_steps();
    }

    fn take_due_steps(&mut self) {
        while self.steps_due > 0 && self.runner.tick(self.edits.life_to_run(), 1) {
            self.steps_due -= 1;
        }
    }

    /// Stops the run, and then makes the change.
    pub fn stop_and(&mut self, change: impl FnOnce(&mut EditHistory)) {
        let board = self.life().board();
        self.next_tick = None;
        self.stroke = None;
        self.steps_due = 0;
        self.runner.restart();
        change(&mut self.edits);
        if self.life().board() != board {
            self.fit(0);
        }
    }

    /// Does what is due, and returns when something next is.
    pub fn advance(&mut self, now: Duration) -> Option<Duration> {
        self.complaints.retain(|(_, since)| now < *since + COMPLAINT_TIME);
        if let Some(due) = self.next_tick.filter(|&due| due <= now) {
            let (generations, interval) = self.speed.tick();
            let is_taken = self.runner.tick(self.edits.life_to_run(), generations);
            let next = if is_taken { due + interval } else { due };
            self.next_tick = Some(next.max(now + FRAME / 2));
        }
        self.take_due_steps();
        let next_frame = if self.complaints.is_empty() && self.steps_due == 0 {
            None
        } else {
            Some(now + FRAME)
        };
        self.next_tick.into_iter().chain(next_frame).min()
    }

    pub fn set_board(&mut self, board: Board) -> Result<()> {
        let mut outcome = Ok(());
        if board != self.life().board() {
            self.stop_and(|edits| outcome = edits.set_board(board));
        }
        outcome
    }

    /// Fills the board, or the view if the board is endless or vast.
    pub fn seed(&mut self, density: f64, seed: u64) {
        let middle = Bounds::new(self.middle_cell(), 0, 0).grown(SEEDED_SIDE / 2);
        let in_view = self.camera.visible().intersection(middle);
        let region = match self.life().board().bounds() {
            Some(board) if board.long_side() <= SEEDED_SIDE => board,
            Some(board) => board.intersection(in_view),
            None => in_view,
        };
        self.stop_and(|edits| edits.seed(region, density, seed));
    }

    /// Clears the board, and puts the pattern in the middle of the view. It stays on the present
    /// board if it brings none of its own and fits.
    pub fn load(&mut self, loadable: Loadable) {
        let Loadable { mut pattern, file, .. } = loadable;
        let board = self.life().board();
        let fits = board.bounds().is_some_and(|board| {
            board.width() >= pattern.bounds().width() && board.height() >= pattern.bounds().height()
        });
        if pattern.board == Board::PLANE && fits && file.is_none() && !pattern.is_tree() {
            pattern.board = board;
            pattern.centre(pattern.bounds());
        }
        self.open(pattern, file);
        let state = self.edits.state();
        state.document.borrow_mut().saved = Some(state.id());
    }

    fn open(&mut self, pattern: Pattern, file: Option<OpenedFile>) {
        let life = Universe::of(&pattern);
        let details = pattern.with_cells(Vec::new());
        let document = Document { details, file, ..Document::default() };
        self.stop_and(|edits| edits.open(life, document));
        self.fit(4);
    }

    /// Empty if it has none yet.
    pub fn name(&self) -> String {
        self.edits.state().document.borrow().details.name.clone()
    }

    pub fn file(&self) -> Option<File> {
        self.edits.state().document.borrow().file.as_ref().map(|opened| opened.file.clone())
    }

    pub fn is_edited(&self) -> bool {
        self.edits.state().is_edited()
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.edits.state().has_unsaved_work()
    }

    /// Macrocell, if the board is a tree.
    pub fn as_rle(&self) -> String {
        pattern::write_any(&self.edits.state().pattern()).0
    }
}
