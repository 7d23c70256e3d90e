//! The formats that `step` and `write` print a pattern in.

use super::{Outcome, output};
use crate::base::problem::Problem;
use crate::files::formats;
use crate::world::pattern::{Limits, Pattern};
use crate::world::rule;
use std::io::Write;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Rle,
    /// Macrocell, which holds any number of cells
    Mc,
    Cells,
    Life106,
    Plist,
    /// One X,Y a line
    Coords,
    /// The number of cells that are not empty
    Population,
}

impl Format {
    pub fn print(self, mut pattern: Pattern) -> Outcome {
        if let Format::Life106 = self {
            // Strict readers take no comment in this format.
            pattern.name.clear();
            pattern.credit = None;
            pattern.comments.clear();
        }
        let pattern = &pattern;
        let mut out = output::results();
        let format = match self {
            Format::Population if pattern.is_tree() => {
                let population = pattern.tree().exact_population();
                return Ok(output::line(population.ok_or(Problem::new(
                    "the population is 2^128 or more, which is past the limit",
                ))?)?);
            }
            Format::Population => return Ok(output::line(pattern.population())?),
            Format::Coords => {
                Limits::COMMANDS.check_listable(pattern)?;
                pattern.cells().try_for_each(|cell| writeln!(out, "{cell}"))?;
                return Ok(out.flush()?);
            }
            Format::Rle => formats::Format::Rle,
            Format::Mc => formats::Format::Macrocell,
            Format::Cells => formats::Format::Plaintext,
            Format::Life106 => formats::Format::Life106,
            Format::Plist => formats::Format::Plist,
        };
        let text = formats::write(pattern, format)?;
        if !matches!(self, Format::Rle | Format::Mc) && !pattern.is_plain_life() {
            let rule = rule::spell_with_board(pattern.rule, pattern.board);
            Problem::new(format!("this format has no standard place for the rule {rule}"))
                .hint("RLE has one")
                .warn();
        }
        out.write_all(text.as_bytes())?;
        Ok(out.flush()?)
    }
}
