//! `lifescreen patterns show`.

use super::list::Summary;
use crate::base::problem::printable;
use crate::cli::{Context, Outcome, output};
use crate::show::Words;
use crate::world::life::classify::{Behaviour, apgcode_of, classify, examine};
use crate::world::life::universe::Universe;
use crate::world::pattern::{Limits, Pattern};
use crate::world::rule::{self, Rule};

/// The largest picture, in cells: a character holds two, one above the other.
const PICTURE_SIZE: (i64, i64) = (78, 80);

#[derive(clap::Args)]
pub struct Show {
    /// A file, - for standard input, a name in the library, or an apgcode
    pattern: String,
    /// Print the facts as JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Facts {
    #[serde(flatten)]
    summary: Summary,
    #[serde(flatten)]
    behaviour: Behaviour,
    #[serde(flatten)]
    words: Words,
    rule: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    credit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    apgcode: Option<String>,
}

impl Show {
    pub fn run(self, context: &Context<'_>) -> Outcome {
        let entry = context.entry(&self.pattern, Rule::CONWAY)?;
        let pattern = entry.pattern.clone();
        Limits::COMMANDS.check_steppable(&pattern)?;
        let life = match Universe::of(&pattern) {
            Universe::Tiles(life) => Some(*life),
            Universe::Tree(_) => None,
        };
        let behaviour = life.as_ref().map(|life| examine(life, classify(life))).unwrap_or_default();
        let facts = Facts {
            summary: Summary::of(&entry),
            behaviour: behaviour.without_doubts(),
            words: Words::of_pattern(&entry, behaviour, life.as_ref()),
            rule: rule::spell_with_board(pattern.rule, pattern.board),
            credit: pattern.credit.clone(),
            apgcode: life.as_ref().and_then(|life| apgcode_of(life, behaviour)),
        };
        if self.json {
            return Ok(output::json(&facts)?);
        }
        let Summary { name, source, population, width, height } = &facts.summary;
        let size = format!("{population} cells, {width}x{height}, {}, {source}", facts.rule);
        for line in [name, &behaviour.describe(*population)]
            .into_iter()
            .chain(&facts.credit)
            .chain([&facts.words.note, &size])
            .chain(&facts.apgcode)
        {
            output::line(printable(line))?;
        }
        Ok(output::line(format!("\n{}", picture(&pattern)))?)
    }
}

fn picture(pattern: &Pattern) -> String {
    let bounds = pattern.bounds();
    let scale =
        ((bounds.width() - 1) / PICTURE_SIZE.0).max((bounds.height() - 1) / PICTURE_SIZE.1) + 1;
    let columns = (bounds.width() + scale - 1) / scale;
    let rows = (bounds.height() + 2 * scale - 1) / (2 * scale);
    let mut halves = vec![vec![0; columns as usize]; rows as usize];
    for cell in pattern.sketch(scale) {
        let (x, y) =
            (((cell.x - bounds.left) / scale) as usize, ((cell.y - bounds.top) / scale) as usize);
        halves[y / 2][x] |= 1 << (y % 2);
    }
    let draw = |row: &Vec<usize>| {
        format!("  {}", row.iter().map(|&both| [' ', '▀', '▄', '█'][both]).collect::<String>())
            .trim_end()
            .to_owned()
    };
    let note = (scale > 1).then(|| format!("\n(each dot stands for {scale}x{scale} cells)"));
    halves.iter().map(draw).chain(note).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::grid::Cell;

    #[test]
    fn a_picture_has_two_rows_to_a_line_and_a_giant_is_scaled_down() {
        assert_eq!(
            picture(&Pattern::new("", crate::world::grid::picture(".O. ..O OOO"))),
            "   ▀▄\n  ▀▀▀"
        );
        let giant = picture(&Pattern::new(
            "",
            vec![Cell::new(-2_000_000_000, 0), Cell::new(2_000_000_000, 9_000_000)],
        ));
        assert!(
            giant.lines().all(|line| line.chars().count() <= 80) && giant.matches('▀').count() == 2,
            "{giant}"
        );
    }
}
