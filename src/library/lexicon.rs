//! The shapes of the Life Lexicon, from a copy on this machine. Its text is never read into ours.

use super::{Entry, limited_bytes, reading};
use crate::grid::Cell;
use crate::pattern::{Limits, Pattern};
use crate::problem::{Problem, Result};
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
        let shapes = shapes(&crate::text::decode(&bytes).text);
        entries.extend(shapes.into_iter().map(|pattern| Entry::new(pattern, None)));
    }
    if entries.is_empty() {
        return Err(Problem::new("there is no shape of the Life Lexicon here").in_file(path));
    }
    Ok(entries)
}

fn files_of(path: &Path) -> Vec<PathBuf> {
    let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let is_page = name_of(path).starts_with("lex_") || name_of(path) == "lex.htm";
    let folder = match path.parent() {
        _ if path.is_dir() => path,
        Some(parent) if is_page => parent,
        _ => return vec![path.to_owned()],
    };
    let mut files = reading::files_in(folder, &mut Vec::new());
    files.retain(|file| name_of(file).starts_with("lex"));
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
    let pieces = name.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
    let untagged: String = pieces.collect();
    Some(quick_xml::escape::unescape(&untagged).map_or(untagged.clone(), String::from))
}

fn shapes(text: &str) -> Vec<Pattern> {
    let is_row = |line: &str| !line.is_empty() && line.chars().all(|sign| ".O*".contains(sign));
    let mut shapes: Vec<Pattern> = Vec::new();
    let mut name: Option<String> = None;
    let mut count: usize = 0;
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    for block in lines.chunk_by(|a, b| is_row(a) && is_row(b)) {
        if let Some(next) = headword(block[0]) {
            name = Some(next);
            count = 0;
        }
        let mut cells: Vec<Cell> = Vec::new();
        for (y, row) in (0..).zip(block).filter(|(_, row)| is_row(row)) {
            cells.extend(row.match_indices(['O', '*']).map(|(x, _)| Cell::new(x as i64, y)));
        }
        if let Some(name) = &name
            && !cells.is_empty()
        {
            count += 1;
            let numbered = if count == 1 { name.clone() } else { format!("{name} ({count})") };
            shapes.push(Pattern::new(&numbered, cells));
        }
    }
    shapes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::picture;

    #[test]
    fn the_text_and_the_html_give_the_same_named_shapes() {
        let text =
            "***\n:R & D: Words.\n\t.*\n\t**\n   More words.\n\t***\n\n:plain: No picture.\n";
        let html = "<p><a name=r>:</a><b><i>R</i> &amp; D</b> Words.\n<pre><a href=\"lexpatt:\">\n.O\nOO\n</a></pre>\nOOO\n<p>:<b>plain</b> None.";
        let expected =
            [Pattern::new("R & D", picture(".O OO")), Pattern::new("R & D (2)", picture("OOO"))];
        assert_eq!([shapes(text), shapes(html)], [expected.clone(), expected]);
    }
}
