//! What a pattern was seen to do, for someone who has never heard of Life.

use super::finding::{Finding, Object, Product, Trail, counted, gliders, number};
use super::ships::{self, Shots};
use super::{Behaviour, PatternKind, Shift};
use crate::base::text::capitalised;
use crate::world::life::Life;

fn steps(count: u64) -> String {
    counted(count, "step")
}

fn every(period: u64) -> String {
    if period == 1 { "every step".to_owned() } else { format!("every {}", steps(period)) }
}

impl Behaviour {
    /// Its rhythm or its length in a few words, if it has either.
    pub fn in_brief(&self) -> Option<String> {
        Some(match (self.kind, self.period, self.shift, self.lifespan) {
            (PatternKind::StillLife, ..) => "Never changes".to_owned(),
            (PatternKind::Spaceship, Some(period), Some(shift), _) => {
                format!("Moves {} {}", distance(shift), every(period))
            }
            (PatternKind::Oscillator | PatternKind::Gun, Some(period), ..) => {
                format!("Repeats {}", every(period))
            }
            (PatternKind::Dies, .., Some(lifespan)) => {
                format!("Vanishes after {}", steps(lifespan))
            }
            (.., Some(lifespan @ 1..)) => format!("Settles after {}", steps(lifespan)),
            _ => return None,
        })
    }

    /// `life` is the pattern itself, unless that is too large to be run here.
    pub fn in_a_sentence(&self, life: Option<&Life>, population: usize) -> String {
        if let Some(finding) = self.finding {
            return capitalised(&finding.in_a_sentence());
        }
        let cells = counted(population as u64, "cell");
        match (self.kind, self.in_brief()) {
            (PatternKind::StillLife, _) => {
                "Nothing is born and nothing dies, so it never changes".to_owned()
            }
            (PatternKind::Oscillator, Some(brief)) => format!("{brief}, and so goes on for ever"),
            (PatternKind::Spaceship, Some(brief)) => format!("{brief}, and keeps its shape"),
            (PatternKind::Gun, Some(brief)) => {
                let shots =
                    life.zip(self.period).and_then(|(life, period)| ships::shots_of(life, period));
                format!(
                    "{brief}, and fires {}",
                    shots.map_or("without end".to_owned(), shots_in_words)
                )
            }
            (_, Some(brief)) => format!("{brief}, from a start of {cells}"),
            _ => format!("It starts as {cells}: watch what becomes of them"),
        }
    }
}

fn distance(shift: Shift) -> String {
    let (along, across) = shift.along_and_across();
    match across {
        0 => counted(along, "square"),
        _ if across == along => format!("{} diagonally", counted(along, "square")),
        _ => format!("{} along and {across} across", counted(along, "square")),
    }
}

fn shots_in_words(Shots { count, are_gliders }: Shots) -> String {
    match count {
        _ if are_gliders => format!("{} each time", gliders(count)),
        1 => "a small spaceship each time".to_owned(),
        _ => format!("{} small spaceships each time", number(count)),
    }
}

impl Product {
    fn in_plain_words(self) -> String {
        let (shapes, verb_ending) = if self.count == 1 {
            ("a shape".to_owned(), "s")
        } else {
            (format!("{} shapes", number(self.count)), "")
        };
        match self.object {
            Object::Named(..) => self.describe(),
            Object::StillLife { cells } => {
                format!("{shapes} of {cells} cells that never change{verb_ending}")
            }
            Object::Oscillator { period } => {
                format!("{shapes} that repeat{verb_ending} {}", every(period))
            }
            Object::Spaceship { .. } => format!("{shapes} that travel{verb_ending} for ever"),
        }
    }
}

impl Finding {
    fn in_a_sentence(self) -> String {
        match self {
            Self::Collection { period: 1 } => {
                "several shapes, none of which ever changes".to_owned()
            }
            Self::Collection { period } => {
                format!("several shapes, which together repeat {}", every(period))
            }
            Self::Methuselah { lifespan } => {
                format!("a small seed that burns for {} before it settles", steps(lifespan))
            }
            Self::Predecessor { product, lifespan } => {
                format!("after {} it becomes {}", steps(lifespan), product.in_plain_words())
            }
            Self::Synthesis { gliders: count, product } => {
                format!("a crash of {} builds {}", gliders(count), product.in_plain_words())
            }
            Self::Collision { gliders: count, lifespan } => {
                format!("a crash with {}, which is over after {}", gliders(count), steps(lifespan))
            }
            Self::Circuit { gliders_out: 0, .. }
            | Self::Circuit { gliders_in: 1, gliders_out: 1, turns: true } => {
                format!("{}, and is afterwards as it was", self.describe())
            }
            Self::Circuit { .. } => self.describe(),
            Self::Front { trail, is_seed, .. } => {
                let start =
                    if is_seed { "it turns into a shape that travels" } else { "it travels" };
                let trail = match trail {
                    Trail::Ash => "leaves a trail of debris",
                    Trail::Ships => "fires small shapes as it goes",
                    Trail::Wick => "draws a line behind it",
                };
                format!("{start}, and {trail}")
            }
            Self::GrowingSpaceship => "it travels, and gets longer as it goes".to_owned(),
            Self::LinearGrowth => "it keeps growing, at a steady pace".to_owned(),
            Self::Breeder => "what it builds grows too, so it grows ever faster".to_owned(),
            Self::QuadraticGrowth => "the larger it gets, the faster it grows".to_owned(),
        }
    }
}
