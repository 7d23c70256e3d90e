//! `lifescreen step`.

use super::format::Format;
use super::{Context, Failure, Outcome, output};
use crate::files::settings::values;
use crate::world::grid::{Board, Cell, Edges};
use crate::world::life::hashlife::HashLife;
use crate::world::life::jump::{self, Engine, Jump};
use crate::world::life::universe::Universe;
use crate::world::pattern::Limits;
use crate::world::rule;

const ENGINES: [(&str, Engine); 3] =
    [("auto", Engine::Auto), ("tiles", Engine::Tiles), ("hashlife", Engine::HashLife)];

#[derive(clap::Args)]
pub struct Step {
    /// A file, - for standard input, a name in the library, or an apgcode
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
    /// Overrule the file's rule, as in B36/S23, B2-a/S12, 345/2/4, "Star Wars" or B3/S23:T64,64
    #[arg(long)]
    rule: Option<String>,
    /// What steps it; auto takes whichever turns out to be cheaper
    #[arg(long, value_name = "auto|tiles|hashlife", default_value = "auto", value_parser = |text: &str| values::choice(text, &ENGINES))]
    engine: Engine,
    /// The most memory that HashLife takes; with less it is slower
    #[arg(long, value_name = "MIB", default_value_t = 512, value_parser = |text: &str| values::number(text, 1..=HashLife::MOST_BYTES >> 20, "mebibytes"))]
    memory: usize,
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
        let asked = self.rule.as_deref().map(rule::parse_with_board).transpose()?;
        let mut pattern = context.pattern(&self.pattern, asked.unwrap_or_default().0)?;
        if let Some((rule, board)) = asked {
            pattern = pattern.under_rule(rule, Limits::COMMANDS)?;
            if board != Board::PLANE {
                pattern = pattern.listed(Limits::COMMANDS)?;
                pattern.board = board;
                pattern.centre(pattern.bounds());
            }
        }
        if let Some(board) = board {
            if board != Board::PLANE {
                pattern = pattern.listed(Limits::COMMANDS)?;
            }
            pattern.board = board;
            pattern.offset = Cell::default();
        }
        pattern.check_fit()?;

        // Converting needs no engine, whose memory grows with how scattered the cells are.
        if self.generations > 0 {
            Limits::COMMANDS.check_steppable(&pattern)?;
            let jump = Jump {
                generation: self.generations,
                takes_short_cuts: self.engine == Engine::Auto,
                most_bytes: self.memory << 20,
                goes_on: &mut |_, _| true,
            };
            pattern = match jump.from(jump::start(&pattern, self.engine)?)? {
                Universe::Tiles(life) if matches!(self.format, Format::Population) => {
                    return Ok(output::line(life.population())?);
                }
                reached => reached.pattern(pattern),
            };
        } else if !pattern.is_tree() {
            pattern = pattern.placed();
        }
        self.format.print(pattern)
    }
}
