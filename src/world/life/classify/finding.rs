//! What a closer examination finds a pattern to be, and the words for it.

use crate::base::text::with_commas;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// Several separate objects, which all come back after this period.
    Collection {
        period: u64,
    },
    Methuselah {
        lifespan: u64,
    },
    Predecessor {
        product: Product,
        lifespan: u64,
    },
    Synthesis {
        gliders: u64,
        product: Product,
    },
    /// Gliders hit each other or something else, and leave nothing that has a name.
    Collision {
        gliders: u64,
        lifespan: u64,
    },
    /// Gliders meet something that is as it was afterwards.
    Circuit {
        gliders_in: u64,
        gliders_out: u64,
        turns: bool,
    },
    /// One front that moves on and leaves a trail. Its period is given only if all of the pattern
    /// was seen to keep it.
    Front {
        trail: Trail,
        period: Option<u64>,
        is_seed: bool,
    },
    GrowingSpaceship,
    LinearGrowth,
    Breeder,
    QuadraticGrowth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trail {
    Ash,
    Ships,
    Wick,
}

/// Some objects that are all alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Product {
    pub object: Object,
    pub count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Object {
    /// For one of it, and for several.
    Named(&'static str, &'static str),
    StillLife {
        cells: u64,
    },
    Oscillator {
        period: u64,
    },
    Spaceship {
        period: u64,
    },
}

pub fn counted(count: u64, thing: &str) -> String {
    format!("{} {thing}{}", with_commas(count), if count == 1 { "" } else { "s" })
}

pub fn generations(count: u64) -> String {
    counted(count, "generation")
}

/// Small counts are words.
pub fn number(count: u64) -> String {
    const WORDS: [&str; 13] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ];
    WORDS.get(count as usize).map_or_else(|| with_commas(count), |word| (*word).to_owned())
}

pub fn gliders(count: u64) -> String {
    if count == 1 { "a glider".to_owned() } else { format!("{} gliders", number(count)) }
}

impl Product {
    pub fn describe(self) -> String {
        let (one, several) = match self.object {
            Object::Named(one, several) => (one.to_owned(), several.to_owned()),
            Object::StillLife { cells } => {
                let starts_with_vowel =
                    cells == 11 || cells == 18 || cells.to_string().starts_with('8');
                let article = if starts_with_vowel { "an" } else { "a" };
                (format!("{article} {cells}-cell still life"), format!("{cells}-cell still lifes"))
            }
            Object::Oscillator { period } => {
                (format!("a period-{period} oscillator"), format!("period-{period} oscillators"))
            }
            Object::Spaceship { period } => {
                (format!("a period-{period} spaceship"), format!("period-{period} spaceships"))
            }
        };
        if self.count == 1 { one } else { format!("{} {several}", number(self.count)) }
    }
}

impl Finding {
    pub fn describe(self) -> String {
        let words = match self {
            Self::Collection { period: 1 } => "still lifes".to_owned(),
            Self::Collection { period } => format!("repeats every {}", generations(period)),
            Self::Methuselah { lifespan } => format!("methuselah of {}", generations(lifespan)),
            Self::Predecessor { product, lifespan } => {
                format!("becomes {} after {}", product.describe(), generations(lifespan))
            }
            Self::Synthesis { gliders: count, product } => {
                format!("{} make {}", gliders(count), product.describe())
            }
            Self::Collision { gliders: count, lifespan } => {
                format!("a reaction with {}, over after {}", gliders(count), generations(lifespan))
            }
            Self::Circuit { gliders_in, gliders_out: 0, .. } => {
                format!("eats {}", gliders(gliders_in))
            }
            Self::Circuit { gliders_in: 1, gliders_out: 1, turns: true } => {
                "reflects a glider".to_owned()
            }
            Self::Circuit { gliders_in, gliders_out, .. } => {
                format!("takes in {} and sends out {}", gliders(gliders_in), number(gliders_out))
            }
            Self::Front { trail, period, is_seed } => {
                let name = match trail {
                    Trail::Ash => "puffer",
                    Trail::Ships => "rake",
                    Trail::Wick => "wickstretcher",
                };
                let period = period.map_or(String::new(), |period| format!("period-{period} "));
                format!("{}{period}{name}", if is_seed { "becomes a " } else { "" })
            }
            Self::GrowingSpaceship => "growing spaceship".to_owned(),
            Self::LinearGrowth => "linear growth".to_owned(),
            Self::Breeder => "breeder, with quadratic growth".to_owned(),
            Self::QuadraticGrowth => "quadratic growth".to_owned(),
        };
        crate::base::text::capitalised(&words)
    }
}
