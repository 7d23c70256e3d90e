//! What the cells on the board belong to: their details, their file, and what is saved of them.

use super::files::OpenedFile;
use crate::grid::Bounds;
use crate::pattern::Pattern;
use crate::world::life::universe::Universe;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

#[derive(Default)]
pub struct Document {
    /// The name, credit and comments.
    pub details: Pattern,
    pub file: Option<OpenedFile>,
    /// What its file holds, or what it was loaded as. None for work that was never saved.
    pub saved: Option<StateId>,
    /// What was last added to the library.
    pub in_library: Option<StateId>,
}

/// A board with its document, so that going back to one brings back the other.
#[derive(Clone)]
pub struct State {
    life: Universe,
    /// The same for the same drawing, however far it has run since.
    pub drawing: u64,
    pub document: Rc<RefCell<Document>>,
    pub selection: Option<Bounds>,
    /// Earlier generations of this drawing, from which any since can be worked out again: the one
    /// that was last edited, and perhaps a recent one. Empty until it has run.
    pub earlier: Vec<Rc<Universe>>,
    checksum: OnceCell<u64>,
}

/// Enough of a state to know it again.
#[derive(Clone, Copy, Debug)]
pub struct StateId {
    drawing: u64,
    generation: u64,
    population: u64,
    checksum: u64,
}

impl State {
    pub fn new(life: Universe, drawing: u64, document: Rc<RefCell<Document>>) -> Self {
        Self {
            life,
            drawing,
            document,
            selection: None,
            earlier: Vec::new(),
            checksum: OnceCell::new(),
        }
    }

    pub fn life(&self) -> &Universe {
        &self.life
    }

    pub fn life_to_edit(&mut self) -> &mut Universe {
        self.earlier.clear();
        self.checksum.take();
        &mut self.life
    }

    pub fn life_to_run(&mut self) -> &mut Universe {
        if self.earlier.is_empty() {
            self.earlier.push(Rc::new(self.life.clone()));
        }
        self.checksum.take();
        &mut self.life
    }

    pub fn pattern(&self) -> Pattern {
        self.life.pattern(self.document.borrow().details.clone())
    }

    pub fn checksum(&self) -> u64 {
        *self.checksum.get_or_init(|| self.life.checksum())
    }

    pub fn id(&self) -> StateId {
        StateId {
            drawing: self.drawing,
            generation: self.life.generation(),
            population: self.life.population(),
            checksum: self.checksum(),
        }
    }

    fn has_cells_of(&self, id: StateId) -> bool {
        self.life.population() == id.population && self.checksum() == id.checksum
    }

    /// Whether running what was marked would give this again.
    fn follows_from(&self, id: StateId) -> bool {
        (self.drawing == id.drawing && self.life.generation() >= id.generation)
            || self.has_cells_of(id)
    }

    /// Running loses nothing, and an empty board is no work.
    pub fn has_unsaved_work(&self) -> bool {
        let document = self.document.borrow();
        let is_safe =
            document.saved.into_iter().chain(document.in_library).any(|id| self.follows_from(id));
        !is_safe && (self.life.generation() > 0 || self.life.population() > 0)
    }

    /// With a file, whether saving would change it. Without, whether there is work to lose.
    pub fn is_edited(&self) -> bool {
        let document = self.document.borrow();
        match document.file {
            Some(_) => !document.saved.is_some_and(|id| self.has_cells_of(id)),
            None => self.has_unsaved_work(),
        }
    }
}
