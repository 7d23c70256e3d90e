//! Text files as people save them: in any common encoding, with any line ending.

use crate::problem::{Problem, Result};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::ops::Range;

/// The text of a file, with every line ending made `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark_length) = encoding_of(bytes);
    let body = &bytes[mark_length..];
    let text = if encoding == UTF_16LE || encoding == UTF_16BE {
        encoding.decode_without_bom_handling(body).0.into_owned()
    } else {
        // Piece by piece, as a Latin-1 comment may have been pasted into a UTF-8 file.
        let mut text = String::with_capacity(body.len());
        for chunk in body.utf8_chunks() {
            text.push_str(chunk.valid());
            text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
        }
        text
    };
    let mut text = if text.contains('\r') { with_unix_line_ends(&text) } else { text };
    // DOS editors end a file with Ctrl+Z.
    text.truncate(text.trim_end_matches(['\u{1a}', '\0']).len());
    text
}

/// How a file was saved, so that a changed text can be saved the same way.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    encoding: &'static Encoding,
    has_mark: bool,
    line_end: &'static str,
}

impl Style {
    /// Fails if the text could not be written back as it was.
    pub fn of(bytes: &[u8]) -> Result<Self> {
        let (encoding, mark_length) = encoding_of(bytes);
        let (_, has_errors) = encoding.decode_without_bom_handling(&bytes[mark_length..]);
        if has_errors {
            let problem =
                Problem::new("this file is not all in one encoding, so a change could garble it");
            return Err(problem.hint("save it as UTF-8 in a text editor"));
        }
        let line_end = match (bytes.contains(&b'\r'), bytes.contains(&b'\n')) {
            (true, true) if encoding.decode(bytes).0.contains("\r\n") => "\r\n",
            (true, false) if encoding.decode(bytes).0.contains('\r') => "\r",
            _ => "\n",
        };
        Ok(Self { encoding, has_mark: mark_length > 0, line_end })
    }

    pub fn is_unicode(self) -> bool {
        self.encoding != WINDOWS_1252
    }

    /// Fails if the encoding lacks one of the text's characters.
    pub fn encode(self, text: &str) -> Result<Vec<u8>> {
        let text = format!(
            "{}{}",
            if self.has_mark { "\u{feff}" } else { "" },
            text.replace('\n', self.line_end)
        );
        if self.encoding == UTF_16LE {
            return Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        }
        if self.encoding == UTF_16BE {
            return Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, lacks_characters) = self.encoding.encode(&text);
        if lacks_characters {
            let problem =
                Problem::new("this file is in Latin-1, which lacks a character of the new text");
            return Err(problem.hint("save it as UTF-8 in a text editor"));
        }
        Ok(bytes.into_owned())
    }
}

/// The text with each span replaced. The spans come in order, and are widened to whole characters.
pub fn spliced(text: &str, edits: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
    let mut edited = String::with_capacity(text.len());
    let mut copied_to: usize = 0;
    for (span, replacement) in edits {
        edited += &text[copied_to..text.floor_char_boundary(span.start).max(copied_to)];
        edited += &replacement;
        copied_to = text.ceil_char_boundary(span.end).max(copied_to);
    }
    edited + &text[copied_to..]
}

fn with_unix_line_ends(text: &str) -> String {
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// The encoding, and the length of its byte-order mark.
fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or_else(|| match bytes {
        [1..=127, 0, _, 0, ..] => (UTF_16LE, 0),
        [0, 1..=127, 0, _, ..] => (UTF_16BE, 0),
        // A file that mixes the two counts as UTF-8, with errors.
        _ if !bytes.is_ascii() && bytes.utf8_chunks().all(|chunk| chunk.valid().is_ascii()) => {
            (WINDOWS_1252, 0)
        }
        _ => (UTF_8, 0),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        for saved in [
            "café\nx\n".into(),
            "\u{feff}café\r\nx\r\n".into(),
            "café\rx\r\u{1a}".into(),
            b"caf\xe9\r\r\nx\n".to_vec(),
            utf16("\u{feff}café\r\nx\r\n", u16::to_le_bytes),
            utf16("\u{feff}café\nx\n", u16::to_be_bytes),
            utf16("café\nx\n", u16::to_le_bytes),
        ] {
            assert_eq!(decode(&saved), "café\nx\n");
        }
    }
}
