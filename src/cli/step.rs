//! `lifescreen step`.

use super::{Context, Failure, Outcome, output};
use crate::grid::{Board, Cell, Edges};
use crate::pattern::{self, Limits, Pattern, rule};
use crate::problem::Problem;
use crate::settings::values;
use crate::world::life::Life;
use std::io::Write;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Rle,
    Cells,
    Life106,
    Plist,
    /// One X,Y a line
    Coords,
    /// The number of live cells
    Population,
}

#[derive(clap::Args)]
pub struct Step {
    /// A file, - for standard input, or a name in the library
    pattern: String,
    /// The generation to print; 0 only converts
    #[arg(short = 'n', value_name = "N", default_value_t = 1)]
    generations: u64,
    /// How to print it
    #[arg(long, default_value = "rle")]
    format: Format,
    /// Step on a board with 0,0 at its top left [default: the endless plane]
    #[arg(long, value_name = "WxH", value_parser = |text: &str| values::sides(text, i32::MAX as u32))]
    board: Option<(u32, u32)>,
    /// What the board's edges are [default: wrap]
    #[arg(long, value_name = "wrap|walls", value_parser = values::edges)]
    edges: Option<Edges>,
    /// Overrule the file's rule, as in B36/S23 or B3/S23:T64,64
    #[arg(long)]
    rule: Option<String>,
}

impl Step {
    pub fn run(self, context: &Context<'_>) -> Outcome {
        let board = match (self.board, self.edges) {
            (Some(_), Some(Edges::Open)) => {
                return Err(Failure::usage("'--board' needs '--edges wrap' or '--edges walls'"));
            }
            (None, Some(Edges::Wrap | Edges::Walls)) => {
                return Err(Failure::usage("'--edges' needs '--board WxH'"));
            }
            (Some((width, height)), edges) => {
                Some(Board::new(edges.unwrap_or(Edges::Wrap), width, height))
            }
            (None, edges) => edges.map(|_| Board::PLANE),
        };
        let mut pattern = context.pattern(&self.pattern)?;
        if let Some(spelling) = &self.rule {
            let (rule, board) = rule::parse_with_board(spelling)?;
            pattern.rule = rule;
            if board != Board::PLANE {
                pattern.board = board;
                pattern.centre(pattern.bounds());
            }
        }
        if let Some(board) = board {
            pattern.board = board;
            pattern.offset = Cell::default();
        }
        pattern.check_fit()?;

        // Converting needs no engine, whose memory grows with how scattered the cells are.
        let cells = if self.generations == 0 {
            pattern.placed_cells().collect()
        } else {
            Limits::COMMANDS.check_tiles(&pattern)?;
            let mut life = Life::of(&pattern);
            life.advance(self.generations);
            if let Format::Population = self.format {
                return Ok(output::line(life.population())?);
            }
            life.cells()
        };
        if let Format::Life106 = self.format {
            // Strict readers take no comment in this format.
            pattern = Pattern::default().with_rule(pattern.rule, pattern.board);
        }
        self.print(&pattern.with_cells(cells))
    }

    fn print(&self, pattern: &Pattern) -> Outcome {
        let mut out = output::results();
        let format = match self.format {
            Format::Population => return Ok(output::line(pattern.population())?),
            Format::Coords => {
                pattern.cells().try_for_each(|cell| writeln!(out, "{cell}"))?;
                return Ok(out.flush()?);
            }
            Format::Rle => pattern::Format::Rle,
            Format::Cells => pattern::Format::Plaintext,
            Format::Life106 => pattern::Format::Life106,
            Format::Plist => pattern::Format::Plist,
        };
        if format != pattern::Format::Rle && !pattern.is_plain_life() {
            let rule = rule::spell_with_board(pattern.rule, pattern.board);
            output::warn(
                &Problem::new(format!("this format has no standard place for the rule {rule}"))
                    .hint("RLE has one"),
            );
        }
        out.write_all(pattern::write(pattern, format)?.as_bytes())?;
        Ok(out.flush()?)
    }
}
