//! The shapes of the Life Lexicon, from a copy on this machine. Its text is never read into ours.

use super::{Entry, limited_bytes};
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
    let Some(path) =
        path.or_else(|| GOLLYS_COPIES.iter().map(Path::new).find(|path| path.is_dir()))
    else {
        return Ok(Vec::new());
    };
    let is_page = |path: &Path| {
        path.file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with("lex_") || name == "lex.htm")
    };
    let folder = if path.is_dir() { Some(path) } else { path.parent().filter(|_| is_page(path)) };
    let files: Vec<PathBuf> = folder
        .map_or(vec![path.to_owned()], |folder| super::reading::files_in(folder, &mut Vec::new()));
    let mut entries = Vec::new();
    for file in files.iter().filter(|file| {
        folder.is_none()
            || file.file_name().is_some_and(|name| name.to_string_lossy().starts_with("lex"))
    }) {
        let bytes = limited_bytes(super::reading::open(file, false)?, file, Limits::COMMANDS)?;
        entries.extend(
            shapes(&crate::text::decode(&bytes))
                .into_iter()
                .map(|pattern| Entry::new(pattern, None)),
        );
    }
    if entries.is_empty() {
        Err(Problem::new("there is no shape of the Life Lexicon here").in_file(path))
    } else {
        Ok(entries)
    }
}

/// An entry starts with `:name:` in the text, and with `:` and a bold name in the HTML.
fn headword(line: &str) -> Option<String> {
    let (before, rest) = line.split_once("<b>").unwrap_or_default();
    let bold =
        rest.split_once("</b>").filter(|_| before.ends_with(":</a>") || before.ends_with(':'));
    let (name, _) = bold.or_else(|| line.strip_prefix(':')?.split_once(':'))?;
    let untagged: String = name
        .split('<')
        .map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text))
        .collect();
    Some(quick_xml::escape::unescape(&untagged).map_or(untagged.clone(), String::from))
}

fn shapes(text: &str) -> Vec<Pattern> {
    let is_row = |line: &&str| {
        !line.is_empty() && line.chars().all(|character| matches!(character, '.' | 'O' | '*'))
    };
    let (mut shapes, mut name, mut count) = (Vec::new(), None, 0);
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    for block in lines.chunk_by(|a, b| is_row(a) && is_row(b)) {
        if let Some(next) = headword(block[0]) {
            (name, count) = (Some(next), 0);
        }
        let live = |(y, row): (i64, &&str)| {
            row.match_indices(['O', '*']).map(|(x, _)| Cell::new(x as i64, y)).collect::<Vec<_>>()
        };
        let cells: Vec<Cell> =
            (0..).zip(block).filter(|(_, row)| is_row(row)).flat_map(live).collect();
        if let Some(name) = name.as_ref().filter(|_| !cells.is_empty()) {
            count += 1;
            shapes.push(Pattern::new(
                &if count == 1 { name.clone() } else { format!("{name} ({count})") },
                cells,
            ));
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
        for copy in [text, html] {
            assert_eq!(
                shapes(copy),
                [
                    Pattern::new("R & D", picture(".O OO")),
                    Pattern::new("R & D (2)", picture("OOO"))
                ]
            );
        }
    }
}
