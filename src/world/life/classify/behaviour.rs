//! What a pattern does, and how to say it.

use super::finding::{Finding, generations};
use crate::base::text::with_commas;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PatternKind {
    StillLife,
    /// It comes back cell for cell.
    Oscillator,
    /// It comes back elsewhere.
    Spaceship,
    /// Its body comes back, and only ships leave it.
    Gun,
    /// It grows, and a front moves at a steady speed.
    Puffer,
    /// After 50 generations or more, only periodic objects and escaping ships remain.
    Methuselah,
    Dies,
    /// It settles sooner, grows in another way, or is still changing when the run ends.
    #[default]
    Other,
}

impl PatternKind {
    pub const NAMED: [(&str, Self); 8] = [
        ("still life", Self::StillLife),
        ("oscillator", Self::Oscillator),
        ("spaceship", Self::Spaceship),
        ("gun", Self::Gun),
        ("puffer", Self::Puffer),
        ("methuselah", Self::Methuselah),
        ("dies", Self::Dies),
        ("other", Self::Other),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    /// In any letter case, singular or plural.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase().replace('-', " ");
        Self::NAMED
            .iter()
            .find(|(known, _)| *known == name || name.strip_suffix('s') == Some(known))
            .map(|(_, kind)| *kind)
    }
}

impl Serialize for PatternKind {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Behaviour {
    pub kind: PatternKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<u64>,
    #[serde(flatten)]
    pub shift: Option<Shift>,
    /// The generation from which only periodic objects and escaping ships remain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lifespan: Option<u64>,
    /// Only after `examine`.
    #[serde(skip)]
    pub finding: Option<Finding>,
}

/// How far a pattern moves in one period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Shift {
    pub dx: i64,
    pub dy: i64,
}

impl Behaviour {
    pub fn of_kind(kind: PatternKind) -> Self {
        Self { kind, ..Self::default() }
    }

    pub fn grows_quadratically(&self) -> bool {
        matches!(self.finding, Some(Finding::Breeder | Finding::QuadraticGrowth))
    }

    /// Without the period of a front, where `examine` did not find that of a puffer.
    pub fn without_doubts(self) -> Self {
        let is_puffer = matches!(self.finding, Some(Finding::Front { .. }));
        if self.kind != PatternKind::Puffer || is_puffer {
            self
        } else {
            Self { period: None, shift: None, ..self }
        }
    }

    /// A few words for a caption, about a pattern of so many cells. They claim only what was seen.
    pub fn describe(&self, population: usize) -> String {
        if let Some(finding) = self.finding {
            return finding.describe();
        }
        match (self.kind, self.period, self.shift, self.lifespan) {
            (PatternKind::StillLife, ..) => "Still life".to_owned(),
            (PatternKind::Spaceship, Some(period), Some(shift), _) => {
                format!("{} spaceship", shift.speed(period))
            }
            (PatternKind::Oscillator | PatternKind::Gun, Some(period), ..) => {
                format!("Period-{period} {}", self.kind.name())
            }
            (PatternKind::Dies, .., Some(lifespan)) => {
                format!("Vanishes after {}", generations(lifespan))
            }
            (.., Some(lifespan @ 1..)) => format!("Settles after {}", generations(lifespan)),
            _ => format!("{} cells", with_commas(population as u64)),
        }
    }
}

impl Shift {
    /// The longer of its two distances, and the shorter.
    pub fn along_and_across(self) -> (u64, u64) {
        let (x, y) = (self.dx.unsigned_abs(), self.dy.unsigned_abs());
        (x.max(y), x.min(y))
    }

    /// In the usual notation, where c is one cell a generation.
    pub fn speed(self, period: u64) -> String {
        let (along, across) = self.along_and_across();
        if across != 0 && across != along {
            return format!("({along},{across})c/{period} oblique");
        }
        let common = (1..=along)
            .rev()
            .find(|&divisor| along.is_multiple_of(divisor) && period.is_multiple_of(divisor))
            .unwrap_or(1);
        let cells = if along == common { String::new() } else { (along / common).to_string() };
        let generations =
            if period == common { String::new() } else { format!("/{}", period / common) };
        format!("{cells}c{generations}{}", if across == 0 { "" } else { " diagonal" })
    }
}
