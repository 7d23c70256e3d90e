//! The editor's state and commands.

#[cfg(test)]
mod building_tests;
#[cfg(test)]
mod credit_tests;
mod document;
mod draft;
mod edits;
mod files;
mod going;
mod habitat;
mod habitat_document;
mod identity;
mod navigation;
mod pattern_document;
mod piece;
mod plot;
mod pointer;
mod recovery;
mod runner;
mod saving;
#[cfg(test)]
mod saving_tests;
mod selection;
mod state;
#[cfg(test)]
mod storage_tests;
#[cfg(test)]
mod tests;

use super::canvas::Canvas;
use crate::base::problem::{Problem, Result};
use crate::base::time::earliest;
use crate::paint::{Camera, Size};
use crate::world::grid::{Board, Bounds, Cell};
use crate::world::life::universe::Universe;
use crate::world::pattern::Pattern;
use crate::world::rule::Rule;
pub use document::{Action, Document, Summary};
pub use draft::Draft;
pub use edits::EditHistory;
use files::OpenedFile;
pub use files::{FORMATS, File, Loadable, open, parse};
use going::RunningJump;
pub use habitat::HabitatModel;
pub use identity::{Identity, SubjectKey};
pub use navigation::{CellSize, Zoom};
pub use piece::{Piece, Turn};
use plot::Plot;
use pointer::Gesture;
pub use pointer::Tool;
pub use recovery::Recovery;
use runner::Runner;
pub use saving::{Moment, SaveQuestion, Saving};
use state::Record;
use std::time::Duration;

pub const COMPLAINT_TIME: Duration = Duration::from_millis(700);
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
    canvas: Canvas,
    pub speed: Speed,
    /// When the next generation is due, while it runs.
    next_tick: Option<Duration>,
    runner: Runner,
    /// Single steps that were asked for, and that a tree has not yet taken.
    steps_due: u64,
    pub jump: Option<RunningJump>,
    /// Why a jump ended early, until the user is told.
    pub problem: Option<Problem>,
    pub plot: Plot,
    /// Whether the camera keeps the pattern in view.
    pub follows: bool,
    /// The generation and the count of swaps that the plot and the camera last saw.
    noted: Option<(u64, u64)>,
    pub tool: Tool,
    gesture: Option<Gesture>,
    pub piece: Option<Piece>,
    pub is_silent: bool,
    /// The cells that were just removed, and when.
    pub complaints: Vec<(Cell, Duration)>,
}

impl Default for Model {
    fn default() -> Self {
        let camera = Camera::new(Size::new(640, 480), [0.0; 2], CellSize::Medium.zoom());
        Self {
            edits: EditHistory::default(),
            camera,
            canvas: Canvas::new(camera, Default::default()),
            speed: Speed::default(),
            next_tick: None,
            runner: Runner::default(),
            steps_due: 0,
            jump: None,
            problem: None,
            plot: Plot::default(),
            follows: false,
            noted: None,
            tool: Tool::default(),
            gesture: None,
            piece: None,
            is_silent: false,
            complaints: Vec::new(),
        }
    }
}

impl Model {
    pub fn life(&self) -> &Universe {
        self.edits.life()
    }

    /// The piece, unless that only shows a selection on the move.
    fn floating_mut(&mut self) -> Option<&mut Piece> {
        if self.is_moving_selection() { None } else { self.piece.as_mut() }
    }

    pub fn is_running(&self) -> bool {
        self.next_tick.is_some()
    }

    pub fn toggle_running(&mut self, now: Duration) {
        if let Some(jump) = &self.jump {
            jump.stop();
        } else if self.next_tick.take().is_none() && !self.is_moving_selection() {
            self.edits.note_start();
            self.next_tick = Some(now);
        }
    }

    /// The floating piece, or else the board.
    pub fn step(&mut self) {
        if let Some(piece) = self.floating_mut() {
            return piece.step(true);
        }
        if self.is_moving_selection() {
            return;
        }
        self.jump = None;
        if self.next_tick.take().is_none() {
            self.edits.note_start();
        }
        self.steps_due += 1;
        self.take_due_steps();
    }

    fn take_due_steps(&mut self) {
        while self.steps_due > 0 && self.runner.tick(self.edits.life_to_run(), 1) {
            self.steps_due -= 1;
            self.note_generation();
        }
    }

    /// Stops the run, and then makes the change.
    pub fn stop_and<T>(&mut self, change: impl FnOnce(&mut EditHistory) -> T) -> T {
        let (board, rule) = (self.life().board(), self.life().rule());
        self.next_tick = None;
        self.jump = None;
        if let Some(Gesture::Moving { .. }) = self.gesture.take() {
            self.piece = None;
        }
        self.steps_due = 0;
        self.runner.restart();
        let outcome = change(&mut self.edits);
        if self.life().board() != board {
            self.fit(0);
        }
        if self.life().rule() != rule {
            self.piece = None;
        }
        outcome
    }

    /// Tells the plot and the camera of a new generation or another board.
    fn note_generation(&mut self) {
        let now = (self.life().generation(), self.edits.swaps);
        if self.noted.replace(now) != Some(now) {
            self.plot.note(self.edits.state().drawing, now.0, self.life().population());
            if self.follows {
                self.follow();
            }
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
        self.wait_for_jump(Duration::ZERO);
        self.note_generation();
        let is_busy = !self.complaints.is_empty() || self.steps_due > 0 || self.jump.is_some();
        earliest([self.next_tick, is_busy.then(|| now + FRAME)])
    }

    pub fn set_board(&mut self, board: Board) -> Result<()> {
        if board == self.life().board() {
            Ok(())
        } else {
            self.stop_and(|edits| edits.set_board(board))
        }
    }

    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        if rule == self.life().rule().at_start() {
            Ok(())
        } else {
            self.stop_and(|edits| edits.set_rule(rule))
        }
    }

    /// An empty, endless board in Conway's rule, with no name and no file.
    pub fn start_afresh(&mut self) {
        self.open(Pattern::default(), None);
        self.tool = Tool::Draw;
        self.camera = Camera::new(self.camera.screen(), [0.0; 2], CellSize::Medium.zoom());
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
        state.record.borrow_mut().saved = Some(state.id());
    }

    fn open(&mut self, pattern: Pattern, file: Option<OpenedFile>) {
        let life = Universe::of(&pattern);
        let details = pattern.with_cells(Vec::new());
        let record = Record { details, file, ..Record::default() };
        self.stop_and(|edits| edits.open(life, record));
        self.piece = None;
        self.fit(4);
    }

    /// Empty if it has none yet.
    pub fn name(&self) -> String {
        self.edits.state().record.borrow().details.name.clone()
    }

    pub fn file(&self) -> Option<File> {
        self.edits.state().record.borrow().file.as_ref().map(|opened| opened.file.clone())
    }

    pub fn is_tree(&self) -> bool {
        matches!(self.life(), Universe::Tree(_))
    }

    pub fn is_edited(&self) -> bool {
        self.edits.state().is_edited()
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.edits.state().has_unsaved_work()
    }
}
