//! A scene: one world, ready to play.

use super::history::Record;
use crate::library::Entry;
use crate::paint::{Corner, Layer, Line, Size, Theme};
use crate::world::life::study::Behaviour;
use crate::world::{ecosystem::Laws, species::Habitat};
use std::sync::Arc;
use std::time::Duration;

/// What is needed to make the same scene again.
#[derive(Clone, Debug)]
pub struct Cue {
    pub subject: Subject,
    pub seed: u64,
}

#[derive(Clone, Debug)]
pub enum Subject {
    Life(Entry, Behaviour),
    Ecosystem(Laws),
    /// With the name or file that it was asked for by.
    Species(String, Arc<Habitat>),
}

/// A show's request for a scene.
#[derive(Clone, Debug)]
pub struct Order {
    pub screen: Size,
    pub monitor: usize,
    /// None for whatever is next.
    pub cue: Option<Cue>,
    /// The viewer's choice, over that of the settings.
    pub theme: Option<Arc<Theme>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    /// Generations a second.
    pub rate: f64,
    /// How long generation 0 stays.
    pub hold: Duration,
    /// The generation at which the story is over, and the rate from then on.
    pub coda: Option<(u64, f64)>,
}

impl Pace {
    pub fn steady(rate: f64) -> Self {
        Self { rate, hold: Duration::ZERO, coda: None }
    }
}

#[derive(Clone, Debug)]
pub struct Caption {
    pub lines: Vec<Line>,
    pub corner: Corner,
}

/// What a world brings to a scene.
pub struct Act {
    pub name: String,
    pub layer: Box<dyn Layer>,
    pub cell_size: u32,
    pub pace: Pace,
    pub length: Duration,
    pub caption: Option<Caption>,
    /// The flags that ask for this world or pattern.
    pub flags: Vec<String>,
}

pub struct Scene {
    pub act: Act,
    pub cue: Cue,
    pub screen: Size,
    pub frames_a_second: f64,
    /// What is wrong in the user's files.
    pub notice: Option<Line>,
    pub record: Record,
    /// Whether it plays only because the wanted scene was not ready.
    pub is_stand_in: bool,
    /// For a viewer to go through.
    pub themes: Vec<Arc<Theme>>,
}

/// What the statistics say of a scene.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Billing {
    pub name: String,
    pub cell_size: u32,
    pub rate: f64,
    pub theme: String,
    pub seed: u64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stand_in: bool,
}

impl Scene {
    pub fn billing(&self) -> Billing {
        let Act { name, cell_size, pace, layer, .. } = &self.act;
        Billing {
            name: name.clone(),
            cell_size: *cell_size,
            rate: pace.rate,
            theme: layer.theme().name.clone(),
            seed: self.cue.seed,
            stand_in: self.is_stand_in,
        }
    }
}
