//! The rules that soups are drawn from, and how each is sown and played to look its best.

use crate::world::rule::Rule;
use std::ops::RangeInclusive;

#[derive(Clone)]
pub struct SoupStyle {
    /// By name.
    pub rule: &'static str,
    /// Cells along the short side of the screen.
    pub rows: RangeInclusive<u32>,
    pub density: RangeInclusive<f64>,
    /// The side of what is sown, for a rule that is best seen growing. None for all of the screen.
    pub patch: Option<RangeInclusive<i64>>,
    /// Generations a second. None for a soup that boils and then dies down, and is played ever faster.
    pub rate: Option<f64>,
    /// The longest that it stays worth watching.
    pub seconds: u64,
}

const fn field(
    rule: &'static str,
    rows: u32,
    density: RangeInclusive<f64>,
    rate: f64,
    seconds: u64,
) -> SoupStyle {
    SoupStyle {
        rule,
        rows: rows * 7 / 8..=rows * 9 / 8,
        density,
        patch: None,
        rate: Some(rate),
        seconds,
    }
}

const fn patch(
    rule: &'static str,
    rows: u32,
    side: RangeInclusive<i64>,
    density: RangeInclusive<f64>,
    rate: f64,
    seconds: u64,
) -> SoupStyle {
    SoupStyle { patch: Some(side), ..field(rule, rows, density, rate, seconds) }
}

const LIFE: SoupStyle = SoupStyle {
    rule: "Life",
    rows: 72..=108,
    density: 0.18..=0.42,
    patch: None,
    rate: None,
    seconds: 120,
};

/// In the order of their turns, in which neighbours look unlike.
pub const STYLES: &[SoupStyle] = &[
    LIFE,
    field("Faders", 135, 0.05..=0.15, 12.0, 45),
    patch("Bloomerang", 150, 16..=24, 0.5..=0.6, 15.0, 60),
    field("Day & Night", 135, 0.49..=0.51, 15.0, 60),
    field("Brian's Brain", 120, 0.1..=0.3, 12.0, 40),
    patch("Maze", 108, 12..=20, 0.4..=0.5, 12.0, 45),
    field("BelZhab", 135, 0.1..=0.2, 12.0, 40),
    field("Snowflakes", 80, 0.25..=0.4, 8.0, 40),
    patch("Fireworks", 150, 6..=10, 0.4..=0.5, 12.0, 60),
    field("Star Wars", 135, 0.2..=0.4, 12.0, 50),
    patch("Coral", 108, 20..=28, 0.5..=0.6, 50.0, 45),
    field("Spirals", 135, 0.1..=0.3, 10.0, 30),
    field("Bombers", 135, 0.05..=0.15, 14.0, 45),
];

impl SoupStyle {
    /// Panics if the name is no rule's, which is a fault of the program.
    pub fn rule(&self) -> Rule {
        self.rule.parse().expect("a soup's rule has a known name")
    }

    /// A rule that has no style of its own gets a general one.
    pub fn of(rule: Rule) -> Self {
        let general =
            if rule.has_dying_states() { field("", 135, 0.25..=0.45, 12.0, 60) } else { LIFE };
        STYLES.iter().find(|style| style.rule() == rule).cloned().unwrap_or(general)
    }
}
