//! The shapes of the Life Lexicon and their definitions, from a copy on this machine. None of its
//! text is shipped, or saved with a pattern.

use super::{Entry, limited_bytes, reading};
use crate::base::problem::{Problem, Result};
use crate::files::disk;
use crate::world::grid::picture;
use crate::world::pattern::{Limits, Pattern};
use std::path::{Path, PathBuf};

const GOLLYS_COPIES: [&str; 5] = [
    "/usr/share/golly/Help/Lexicon",
    "/usr/local/share/golly/Help/Lexicon",
    "/var/lib/flatpak/app/net.sourceforge.Golly/current/active/files/share/golly/Help/Lexicon",
    "/Applications/Golly/Help/Lexicon",
    r"C:\Program Files\Golly\Help\Lexicon",
];

/// From `path`, which is the text file, the single page, or the folder of pages or any page in
/// it. Without a path, from Golly's copy if there is one.
pub fn read(path: Option<&Path>) -> Result<Vec<Entry>> {
    let gollys = || GOLLYS_COPIES.iter().map(Path::new).find(|path| path.is_dir());
    let Some(path) = path.or_else(gollys) else { return Ok(Vec::new()) };
    let mut entries: Vec<Entry> = Vec::new();
    for file in files_of(path) {
        let bytes = limited_bytes(reading::open(&file, false)?, &file, Limits::COMMANDS)?;
        let shapes = shapes(&crate::base::text::decode(&bytes).text);
        entries.extend(shapes.into_iter().map(|pattern| Entry::new(pattern, None)));
    }
    if entries.is_empty() {
        return Err(Problem::new("there is no shape of the Life Lexicon here").in_file(path));
    }
    Ok(entries)
}

fn files_of(path: &Path) -> Vec<PathBuf> {
    let name = disk::file_name(path);
    let is_page = name.starts_with("lex_") || name == "lex.htm";
    let folder = match path.parent() {
        _ if path.is_dir() => path,
        Some(parent) if is_page => parent,
        _ => return vec![path.to_owned()],
    };
    let mut files = reading::files_in(folder, &mut Vec::new());
    files.retain(|file| disk::file_name(file).starts_with("lex"));
    files
}

/// An entry starts with `:name:` in the text, and with `:` and a bold name in the HTML.
fn headword(line: &str) -> Option<String> {
    let (name, _) = match line.split_once("<b>") {
        Some((before, rest)) if before.trim_end_matches("</a>").ends_with(':') => {
            rest.split_once("</b>")?
        }
        _ => line.strip_prefix(':')?.split_once(':')?,
    };
    Some(without_markup(name))
}

/// Without the tags of the HTML, or the braces around a reference in the text.
fn without_markup(text: &str) -> String {
    let mut pieces = text.split('<');
    let mut untagged = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        untagged +=
            &piece.split_once('>').map_or_else(|| format!("<{piece}"), |(_, text)| text.to_owned());
    }
    let untagged = untagged.replace(['{', '}'], "");
    html_escape::decode_html_entities(&untagged).into_owned()
}

/// The words of an entry as one paragraph, given its lines that are no rows.
fn definition(lines: &[&str], name: &str) -> String {
    let words =
        without_markup(&lines.join(" ")).split_whitespace().collect::<Vec<&str>>().join(" ");
    let after_name = words.split_once(name).map_or(words.as_str(), |(_, rest)| rest);
    after_name.trim_start_matches([':', ' ']).to_owned()
}

fn shapes(text: &str) -> Vec<Pattern> {
    let is_row = |line: &str| !line.is_empty() && line.chars().all(|sign| ".O*".contains(sign));
    let mut shapes: Vec<Pattern> = Vec::new();
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    for entry in lines.chunk_by(|_, next| headword(next).is_none()) {
        let Some(name) = headword(entry[0]) else { continue };
        // A rule or a footer follows the last entry of a page.
        let words = entry
            .iter()
            .copied()
            .take_while(|line| !line.starts_with("<hr") && !line.starts_with("-----"));
        let note = definition(&words.filter(|line| !is_row(line)).collect::<Vec<&str>>(), &name);
        let blocks = entry.chunk_by(|a, b| is_row(a) && is_row(b)).filter(|block| is_row(block[0]));
        let pictures = blocks.map(|block| picture(&block.join(" ").replace('*', "O")));
        for (count, cells) in (1..).zip(pictures.filter(|cells| !cells.is_empty())) {
            let numbered = if count == 1 { name.clone() } else { format!("{name} ({count})") };
            let mut shape = Pattern::new(&numbered, cells);
            shape.note = Some(note.clone());
            shapes.push(shape);
        }
    }
    shapes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_text_and_the_html_give_the_same_named_shapes_and_definitions() {
        let text =
            "***\n:R & D: Wörds.\n\t.*\n\t**\n   More {words}.\n\t***\n\n:plain: No picture.\n";
        let html = "<p><a name=r>:</a><b><i>R</i> &amp; D</b> W&ouml;rds.\n<pre><a href=\"lexpatt:\">\n.O\nOO\n</a></pre>More\n<a href=w>words</a>.\nOOO\n<p>:<b>plain</b> None.";
        let expected =
            [Pattern::new("R & D", picture(".O OO")), Pattern::new("R & D (2)", picture("OOO"))]
                .map(|mut shape| {
                    shape.note = Some("Wörds. More words.".into());
                    shape
                });
        assert_eq!([shapes(text), shapes(html)], [expected.clone(), expected]);
    }
}
