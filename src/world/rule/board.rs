//! Golly's suffix for a board.

use super::Rule;
use crate::base::problem::{Problem, quoted};
use crate::world::grid::{Board, Edges};

/// A rule with Golly's suffix for a board, such as `B3/S23:T100,50`.
pub fn parse_with_board(text: &str) -> Result<(Rule, Board), Problem> {
    // One rule has a colon in its name.
    let halves = text.rsplit_once(':').filter(|_| text.parse::<Rule>().is_err());
    let Some((rule, suffix)) = halves else {
        return Ok((text.parse()?, Board::PLANE));
    };
    let side = |text: &str| {
        text.trim()
            .parse::<u32>()
            .ok()
            .filter(|&side| i32::try_from(side).is_ok() && !text.contains('+'))
    };
    let board = suffix.trim().split_at_checked(1).and_then(|(shape, sides)| {
        let edges = [("t", Edges::Wrap), ("p", Edges::Walls)]
            .into_iter()
            .find(|(letter, _)| shape.eq_ignore_ascii_case(letter))?
            .1;
        let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
        Some(Board::new(edges, side(width)?, side(height)?))
    });
    let unsupported = || {
        let problem = Problem::new(format!("the board {} is not supported", quoted(suffix.trim())));
        problem.hint("only a plain torus (:T100,50) and walls (:P100,50) play")
    };
    Ok((rule.parse()?, board.ok_or_else(unsupported)?))
}

pub fn spell_with_board(rule: Rule, board: Board) -> String {
    let [width, height] = board.sides();
    match board.edges {
        Edges::Open => rule.to_string(),
        Edges::Wrap => format!("{rule}:T{width},{height}"),
        Edges::Walls => format!("{rule}:P{width},{height}"),
    }
}
