//! What a caption says.

use crate::base::text::letters;
use crate::files::library::Entry;
use crate::world::grid::{Board, Edges};
use crate::world::life::Life;
use crate::world::life::classify::Behaviour;
use crate::world::rule::Rule;

#[derive(Clone, Debug, serde::Serialize)]
pub struct Words {
    pub title: String,
    /// What it is in the terms of Life, and who found it.
    #[serde(rename = "caption")]
    pub facts: String,
    /// A plain sentence on what to watch for.
    pub note: String,
    /// The facts as the screen gives them, for those who do not know the terms.
    #[serde(skip)]
    pub small_print: String,
}

impl Words {
    pub fn new(title: &str, note: &str, facts: &str) -> Self {
        Self {
            title: title.to_owned(),
            facts: facts.to_owned(),
            note: note.to_owned(),
            small_print: facts.to_owned(),
        }
    }

    /// `life` is the pattern on tiles, unless it is too large for them.
    pub fn of_pattern(entry: &Entry, behaviour: Behaviour, life: Option<&Life>) -> Self {
        let pattern = &entry.pattern;
        // The entry's name may have a number, which only commands need.
        let title = pattern.title.as_deref().unwrap_or(&pattern.name);
        let is_new = |words: &String| letters(words) != letters(title);
        let rule = (pattern.rule != Rule::CONWAY).then(|| pattern.rule.describe());
        let credit = pattern.known_credit().map(str::to_owned);
        let after = |first: Option<String>| {
            let parts = [first, rule.clone(), board_in_words(pattern.board), credit.clone()];
            parts.into_iter().flatten().collect::<Vec<String>>().join(" · ")
        };
        let kind = Some(behaviour.describe(pattern.population())).filter(is_new);
        let size = || Behaviour::default().describe(pattern.population());
        let own_note = pattern.note.clone().filter(is_new);
        Self {
            title: title.to_owned(),
            facts: after(Some(kind.unwrap_or_else(size))),
            small_print: after(behaviour.in_brief().filter(|_| own_note.is_some())),
            note: own_note.unwrap_or_else(|| behaviour.in_a_sentence(life, pattern.population())),
        }
    }
}

/// On a board, what a pattern does is true only there: a glider on a torus is an oscillator.
fn board_in_words(board: Board) -> Option<String> {
    let words = match (board.edges, board.width.zip(board.height)) {
        (Edges::Open, _) => return None,
        (Edges::Wrap, Some((width, height))) => format!("on a torus of {width}×{height}"),
        (Edges::Wrap, None) => "on a cylinder".to_owned(),
        (Edges::Walls, _) => "within walls".to_owned(),
    };
    Some(words)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::grid::picture;
    use crate::world::pattern::Pattern;

    #[test]
    fn a_caption_has_no_number_from_the_library_and_no_unknown_author() {
        for (credit, facts) in [
            ("Unknown", "4 cells"),
            ("?", "4 cells"),
            ("author unknown, 1971", "4 cells · 1971"),
            ("A Finder, 1971", "4 cells · A Finder, 1971"),
        ] {
            let mut pattern = Pattern::new("Block", picture("OO OO"));
            pattern.credit = Some(credit.to_owned());
            let mut entry = Entry::new(pattern, None);
            entry.name = "Block (2)".to_owned();
            let words = Words::of_pattern(&entry, Behaviour::default(), None);
            assert_eq!([words.title, words.facts], ["Block", facts]);
        }
    }

    #[test]
    fn a_caption_names_the_board_that_it_is_true_on() {
        let pattern = Pattern::new("", picture("OOO")).with_rule(Rule::CONWAY, Board::torus(9, 7));
        let words = Words::of_pattern(&Entry::new(pattern, None), Behaviour::default(), None);
        assert_eq!(words.facts, "3 cells · on a torus of 9×7");
    }
}
