//! The comments between a pattern's name and its cells, which may give its author and its note.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Remarks {
    pub credit: Option<String>,
    pub note: Option<String>,
}

/// In any letter case.
const CREDIT_LABELS: [&str; 3] = ["by ", "by:", "author:"];
const NOTE_LABELS: [&str; 2] = ["note:", "note :"];

fn after_label<'a>(line: &'a str, labels: &[&str]) -> Option<&'a str> {
    let label =
        labels.iter().find(|label| crate::files::formats::lines::begins_with(line, label))?;
    Some(line[label.len()..].trim())
}

/// What is within each comment of the text.
fn comments_in(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let marks = [("<!--", "-->"), ("/*", "*/"), ("//", "\n")];
        let openings = marks
            .into_iter()
            .filter_map(|(open, close)| Some((text.find(open)? + open.len(), close)));
        let (start, close) = openings.min()?;
        let (comment, rest) = text[start..].split_once(close).unwrap_or((&text[start..], ""));
        text = rest;
        Some(comment)
    })
}

impl Remarks {
    /// A line that starts with no label goes on from the line before it.
    pub fn read(text: &str) -> Self {
        let mut remarks = Self::default();
        for comment in comments_in(text) {
            let mut open: Option<&mut String> = None;
            let comment = comment.replace('\u{a0}', " ");
            for line in comment.lines().map(str::trim).filter(|line| !line.is_empty()) {
                if let Some(credit) = after_label(line, &CREDIT_LABELS) {
                    open = Some(remarks.credit.insert(credit.to_owned()));
                } else if let Some(note) = after_label(line, &NOTE_LABELS) {
                    open = Some(remarks.note.insert(note.to_owned()));
                } else if let Some(words) = &mut open {
                    words.extend([" ", line]);
                }
            }
        }
        remarks.credit.take_if(|credit| credit.is_empty());
        remarks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_author_and_a_note_are_read_however_they_are_typed() {
        let expected =
            Remarks { credit: Some("Ann Lee".into()), note: Some("Watch its tail".into()) };
        for text in [
            " <!-- by Ann Lee --> <!-- note: Watch its tail -->",
            "<!--NOTE: Watch its tail--><!-- to do: shrink it --><!--Author: Ann Lee-->",
            "<!--\n  By Ann Lee\n  Note: Watch\n  its tail\n-->",
            "<!-- by\u{a0}Ann\u{a0}Lee --><!--note: Watch its tail-->",
            " /* by: Ann Lee */ /* note: Watch its tail */ = ",
            " // by Ann Lee\n // Note: Watch its tail\n = ",
        ] {
            assert_eq!(Remarks::read(text), expected, "{text}");
        }
        assert_eq!(Remarks::read("<!-- note to self: bygones -->"), Remarks::default());
    }
}
