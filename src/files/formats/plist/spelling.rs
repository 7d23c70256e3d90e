//! An entry of a plist as we write it.

use super::tokens::Syntax;
use crate::files::formats::naming;
use crate::world::pattern::Pattern;
use std::fmt::Write;

const CELLS_ON_A_LINE: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Spelling {
    pub syntax: Syntax,
    /// Whether the file declares an encoding that may lack a name's letters.
    pub is_ascii_only: bool,
}

/// An entry, with a line for each row of the pattern, and no indentation before its first line.
pub fn entry(pattern: &Pattern, spelling: Spelling, comments: &[&str]) -> String {
    let Spelling { syntax, is_ascii_only } = spelling;
    let name = naming::one_line(if pattern.name.is_empty() { "Pattern" } else { &pattern.name });
    let credit = pattern.credit.as_ref().map(|credit| format!("by {credit}"));
    let note = pattern.note_in_comments().map(|note| format!("note: {note}"));
    let remarks = credit.iter().chain(&note).map(|remark| naming::one_line(remark));
    let mut text = String::new();
    match syntax {
        Syntax::Xml => {
            text += "<key>";
            for character in quick_xml::escape::partial_escape(&name).chars() {
                _ = if is_ascii_only && !character.is_ascii() {
                    write!(text, "&#{};", u32::from(character))
                } else {
                    text.write_char(character)
                };
            }
            text += "</key>";
            for remark in remarks {
                _ = write!(text, " <!-- {} -->", remark.replace("--", "–"));
            }
            text += "\n  <array>\n";
        }
        Syntax::OpenStep => {
            text += "\"";
            for unit in name.replace('\\', "\\\\").replace('"', "\\\"").encode_utf16() {
                _ = if unit < 0x80 {
                    text.write_char(char::from(unit as u8))
                } else {
                    write!(text, "\\U{unit:04x}")
                };
            }
            text += "\"";
            for remark in remarks {
                _ = write!(text, " /* {} */", remark.replace('*', ""));
            }
            text += " = (\n";
        }
    }
    for comment in comments {
        _ = writeln!(text, "    {comment}");
    }
    let cells: Vec<_> = pattern.placed_cells().collect();
    for line in cells.chunk_by(|a, b| a.y == b.y).flat_map(|row| row.chunks(CELLS_ON_A_LINE)) {
        text += "   ";
        for cell in line {
            _ = if syntax == Syntax::Xml {
                write!(text, " <string>{cell}</string>")
            } else {
                write!(text, " \"{cell}\",")
            };
        }
        text += "\n";
    }
    text + if syntax == Syntax::Xml { "  </array>" } else { "  );" }
}
