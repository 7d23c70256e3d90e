//! A pattern's note, as its comments carry it.

use super::Pattern;

/// In characters: more than any caption has room for.
pub const LONGEST_NOTE: usize = 300;
const LABEL: &str = "Note:";

fn after_label(comment: &str) -> Option<&str> {
    let (label, note) = comment.split_at_checked(LABEL.len())?;
    label.eq_ignore_ascii_case(LABEL).then(|| note.trim())
}

/// Whether it can be a line of a description.
fn is_words(comment: &&String) -> bool {
    let has_address = comment.contains("://") || comment.contains("www.");
    !has_address && comment.contains(char::is_alphabetic)
}

impl Pattern {
    /// The comment that is labelled as one, or else the first sentence of a description.
    pub fn note_in_comments(&self) -> Option<String> {
        let labelled = self.comments.iter().find_map(|comment| after_label(comment));
        let note = labelled.map(str::to_owned).or_else(|| self.first_sentence())?;
        let is_title = crate::base::text::letters(&note) == crate::base::text::letters(&self.name);
        (!note.is_empty() && !is_title).then(|| note.chars().take(LONGEST_NOTE).collect())
    }

    fn first_sentence(&self) -> Option<String> {
        const MOST_LINES: usize = 3;
        const WORDS: std::ops::RangeInclusive<usize> = 3..=24;
        let is_title = |comment: &&String| comment.trim().eq_ignore_ascii_case(&self.name);
        let lines = self.comments.iter().skip_while(is_title).take_while(is_words).take(MOST_LINES);
        let lines: Vec<&str> = lines.map(|line| line.trim()).collect();
        let text = lines.join(" ") + " ";
        // A full stop after a single capital is that of an initial.
        let is_end = |&(at, _): &(usize, &str)| {
            text[..at].rsplit(' ').next().is_some_and(|word| word.len() > 1)
        };
        let sentence = match text.match_indices(". ").find(is_end) {
            Some((end, _)) => &text[..end],
            None if lines.len() == 1 => lines[0],
            None => return None,
        };
        WORDS.contains(&sentence.split_whitespace().count()).then(|| sentence.to_owned())
    }

    /// An empty one says that there is none, whatever the other comments say.
    pub fn set_note_in_comments(&mut self, note: &str) {
        self.comments.retain(|comment| after_label(comment).is_none());
        let note = note.split_whitespace().collect::<Vec<&str>>().join(" ");
        if self.note_in_comments().unwrap_or_default() != note {
            self.comments.insert(0, format!("{LABEL} {note}"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_is_the_labelled_comment_or_the_first_sentence() {
        for (comments, note) in [
            (&["A small ship. It was found twice."][..], Some("A small ship")),
            (
                &["Mine", "Found by John H. Conway on", "a napkin."],
                Some("Found by John H. Conway on a napkin"),
            ),
            (&["Watch the left end"], Some("Watch the left end")),
            (&["A small ship.", "NOTE:  Watch its tail "], Some("Watch its tail")),
            (&["www.example.org/wiki/Mine is the page"], None),
            (&["p30 gun"], None),
            (&["note: mine"], None),
            (&["Note:", "A small ship."], None),
        ] {
            let comments = comments.iter().map(|&comment| comment.to_owned()).collect();
            let pattern = Pattern { comments, ..Pattern::new("Mine", Vec::new()) };
            assert_eq!(pattern.note_in_comments().as_deref(), note, "{:?}", pattern.comments);
        }
    }
}
