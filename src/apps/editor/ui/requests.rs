//! What the user has asked for, kept while a dialog is open.

use crate::apps::editor::model::{File, HabitatModel, Loadable, Moment, SaveQuestion};

/// What would lose the work on the board.
pub enum PendingAction {
    /// The habitat's work is asked about first, and then the pattern's.
    Close,
    CloseAfterHabitat,
    New,
    Load(Box<Loadable>),
    LoadHabitat(Box<HabitatModel>),
}

/// What goes into the library.
pub struct Addition {
    pub name: String,
    /// Empty to credit nobody.
    pub author: String,
    pub note: String,
    /// None if the board has not run.
    pub moment: Option<Moment>,
}

/// A save, with the questions that the user has answered so far.
pub struct SaveRequest {
    pub file: File,
    pub accepted: Vec<SaveQuestion>,
    /// Taken once the work is safe.
    pub then: Option<PendingAction>,
}
