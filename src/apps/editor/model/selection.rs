//! The commands for the selection, and for a piece that floats. Each is one undo.

use super::Model;
use super::piece::{Piece, Turn};
use super::pointer::Tool;
use crate::base::problem::Result;
use crate::files::formats;
use crate::world::grid::{Board, Bounds, Cell};
use crate::world::life::Life;
use crate::world::pattern::{Limits, Pattern};

impl Model {
    pub fn selection(&self) -> Option<Bounds> {
        self.edits.state().selection
    }

    pub fn select_all(&mut self) {
        self.drop_piece();
        self.tool = Tool::Select;
        self.edits.select(Some(self.life().extent()));
    }

    /// Drops the piece, or else ends a jump, or else lets go of the selection.
    pub fn escape(&mut self) {
        if self.piece.is_some() {
            self.drop_piece();
        } else if let Some(jump) = &self.jump {
            jump.stop();
        } else {
            self.edits.select(None);
        }
    }

    fn drop_piece(&mut self) {
        self.piece = None;
        self.gesture = None;
    }

    /// The selected cells, or else all of the board with its name and comments.
    pub fn selected_pattern(&self) -> Result<Pattern> {
        let holds_all = |selection: &Bounds| selection.encloses(self.life().bounds());
        let Some(selection) = self.selection().filter(|selection| !holds_all(selection)) else {
            return Ok(self.edits.state().pattern());
        };
        let details = Pattern::default().with_rule(self.life().rule(), Board::PLANE);
        Ok(self.life().part(selection)?.pattern(details))
    }

    /// As RLE, or macrocell if it is a tree.
    pub fn copy(&self) -> Result<String> {
        Ok(formats::write_any(&self.selected_pattern()?).0)
    }

    pub fn delete_selection(&mut self) -> Result<()> {
        let Some(selection) = self.selection() else { return Ok(()) };
        self.stop_and(|edits| edits.edit(|life| life.clear(selection)))
    }

    /// The floating piece, or else the selection.
    pub fn turn(&mut self, turn: Turn) -> Result<()> {
        match (self.is_moving_selection(), &mut self.piece, self.edits.state().selection) {
            (false, Some(piece), _) => piece.turn(turn),
            (false, None, Some(selection)) => {
                let turned = turn.applied(&self.life().part(selection)?, selection);
                self.replace_selection(&turned, Cell::default(), turn.frame_after(selection))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// The floating piece, or else the selection.
    pub fn nudge(&mut self, by: Cell) -> Result<()> {
        match (&mut self.piece, self.edits.state().selection) {
            (Some(piece), _) => piece.offset = piece.offset.moved(by.x, by.y),
            (None, Some(selection)) => {
                self.replace_selection(
                    &self.life().part(selection)?,
                    by,
                    selection.moved(by.x, by.y),
                )?;
            }
            (None, None) => {}
        }
        Ok(())
    }

    /// Takes the selected cells away, puts down `cells` moved by `offset`, and selects `frame`.
    pub(super) fn replace_selection(
        &mut self,
        cells: &Life,
        offset: Cell,
        frame: Bounds,
    ) -> Result<()> {
        let selection = self.selection().unwrap_or_default();
        self.stop_and(|edits| {
            edits.edit(|life| {
                life.clear(selection);
                life.overlay(cells, offset);
            })?;
            edits.select(Some(frame));
            Ok(())
        })
    }

    /// Has the pattern float over this cell, in the board's rule. Returns a remark if its own is another.
    pub fn float(&mut self, pattern: Pattern, over: Cell) -> Result<Option<String>> {
        let (own, rule) = (pattern.rule, self.life().rule());
        let mut pattern = pattern.under_rule(rule, Limits::COMMANDS)?;
        pattern.board = Board::PLANE;
        Limits::COMMANDS.check_tiles(&pattern)?;
        let life = Life::of(&pattern);
        let bounds = life.bounds();
        self.drop_piece();
        if bounds.is_empty() {
            return Ok(Some("It has no cell to place".to_owned()));
        }
        self.edits.select(None);
        self.piece.insert(Piece::new(life, bounds)).centre_on(over);
        if own.at_start() == rule.at_start() {
            return Ok(None);
        }
        Ok(Some(format!(
            "This pattern is in {}, but will run in the board's rule, {}",
            own.describe(),
            rule.describe()
        )))
    }

    /// A run goes on, as it does while the user draws.
    pub fn put_down(&mut self) -> Result<()> {
        let Some(piece) = self.piece.take() else { return Ok(()) };
        self.jump = None;
        self.runner.restart();
        self.edits.edit(|life| life.overlay(&piece.life, piece.offset))
    }
}
