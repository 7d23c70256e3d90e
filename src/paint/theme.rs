//! A theme is data: colours, a shape and two lengths of time.

use super::Colour;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    pub name: String,
    pub background: Colour,
    /// From a newborn cell to an old one. Never empty.
    pub live: Vec<Colour>,
    /// Whether live cells take the scene's palette, in place of `live`.
    pub live_takes_palette: bool,
    pub footprints: Footprints,
    /// The generations in which a cell goes through `live`.
    pub ageing: u8,
    /// What a dead cell goes through on its way to the background.
    pub trail: Vec<Colour>,
    pub trail_time: Duration,
    /// How long a birth or a death takes.
    pub ease_time: Duration,
    /// From 0 for a square to 1 for a disc.
    pub roundness: f32,
    /// How much light spills from the cells, from 0 to 1.
    pub glow: f32,
    /// None for whichever of black and white stands out.
    pub text: Option<Colour>,
}

/// What stays where a cell has lived.
#[derive(Clone, Debug, PartialEq)]
pub enum Footprints {
    None,
    Palette,
    /// From the start of a scene to its end. Never empty.
    Colours(Vec<Colour>),
}

impl Theme {
    pub fn has_footprints(&self) -> bool {
        self.footprints != Footprints::None
    }

    /// Whether a cell's colour depends on when in the scene it last flipped.
    pub fn has_hues(&self) -> bool {
        self.live_takes_palette || self.has_footprints()
    }

    pub fn ink(&self) -> Colour {
        self.text.unwrap_or(if self.is_light() { Colour::BLACK } else { Colour::WHITE })
    }

    pub fn is_light(&self) -> bool {
        self.background.lightness() > 0.6
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            name: "classic".to_owned(),
            background: Colour::BLACK,
            live: vec![Colour::WHITE],
            live_takes_palette: false,
            footprints: Footprints::None,
            ageing: 16,
            trail: Vec::new(),
            trail_time: Duration::from_millis(1_200),
            ease_time: Duration::ZERO,
            roundness: 0.28,
            glow: 0.0,
            text: None,
        }
    }
}
