//! Text files as people save them: in any common encoding, with any line ending.

use super::problem::{Problem, Result, Source};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::ops::Range;

/// The detector reads only 7 MB a second after the first accent, so it is given no more than this.
const DETECTED_BYTES: usize = 1 << 20;

pub const SAVE_AS_UTF_8: &str = "save it as UTF-8 in a text editor";

pub struct Decoded {
    /// With every line ending made `\n`.
    pub text: String,
    /// The first place that could not be decoded.
    pub fault: Option<Problem>,
    style: Style,
}

pub fn decode(bytes: &[u8]) -> Decoded {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + DETECTED_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    let (text, encoding, has_errors) = detector.guess(None, Utf8Detection::Allow).decode(bytes);

    let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
    let style = Style { encoding, has_mark: Encoding::for_bom(bytes).is_some(), line_end };
    // DOS editors end a file with Ctrl+Z.
    let text = with_unix_line_ends(text.trim_end_matches(['\u{1a}', '\0']));
    let undecoded = if has_errors { char::REPLACEMENT_CHARACTER } else { '\0' };
    let fault = text.find(undecoded).map(|at| {
        let message = format!("this cannot be decoded in the file's encoding, {}", encoding.name());
        Source::new(&text).fault(at..at + undecoded.len_utf8(), message).hint(SAVE_AS_UTF_8)
    });
    Decoded { text, fault, style }
}

impl Decoded {
    /// Fails if some of the file was not decoded, as writing it back would lose that part.
    pub fn style(&self) -> Result<Style> {
        self.fault.clone().map_or(Ok(self.style), Err)
    }
}

fn with_unix_line_ends(text: &str) -> String {
    if !text.contains('\r') {
        return text.to_owned();
    }
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// How a file was saved, so that a changed text can be saved the same way.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    encoding: &'static Encoding,
    has_mark: bool,
    line_end: &'static str,
}

impl Style {
    pub fn is_unicode(self) -> bool {
        self.encoding.output_encoding() == UTF_8
    }

    /// Fails if the encoding lacks one of the text's characters.
    pub fn encode(self, text: &str) -> Result<Vec<u8>> {
        let mark = if self.has_mark { "\u{feff}" } else { "" };
        let text = format!("{mark}{}", text.replace('\n', self.line_end));
        // encoding_rs only reads UTF-16.
        if self.encoding == UTF_16LE {
            return Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        }
        if self.encoding == UTF_16BE {
            return Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, lacks_characters) = self.encoding.encode(&text);
        if lacks_characters {
            let name = self.encoding.name();
            let message =
                format!("this file's encoding, {name}, lacks a character of the new text");
            return Err(Problem::new(message).hint(SAVE_AS_UTF_8));
        }
        Ok(bytes.into_owned())
    }
}

/// Where the line that holds this offset starts.
pub fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |end| end + 1)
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

/// What is left of a name when case, spaces and punctuation are set aside.
pub fn letters(name: &str) -> String {
    name.chars()
        .filter(|character| character.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

pub fn capitalised(words: &str) -> String {
    let mut characters = words.trim().chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

pub fn with_commas(number: u64) -> String {
    if number < 1000 {
        return number.to_string();
    }
    format!("{},{:03}", with_commas(number / 1000), number % 1000)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        for saved in [
            "café\nx\n".into(),
            "\u{feff}café\r\nx\r\n".into(),
            "café\rx\r\u{1a}".into(),
            b"caf\xe9\r\r\nx\n".to_vec(),
            utf_16("\u{feff}café\r\nx\r\n", u16::to_le_bytes),
            utf_16("\u{feff}café\nx\n", u16::to_be_bytes),
        ] {
            let decoded = decode(&saved);
            assert_eq!((decoded.text.as_str(), decoded.fault), ("café\nx\n", None));
        }
    }

    #[test]
    fn a_first_accent_after_megabytes_of_plain_text_is_read() {
        let saved = [&b"plain\n".repeat(500_000), &b"caf\xe9\n"[..]].concat();
        assert!(decode(&saved).text.ends_with("café\n"));
    }

    #[test]
    fn what_cannot_be_decoded_is_placed_and_is_never_written_back() {
        for saved in [b"\xef\xbb\xbf\ncaf\xe9".to_vec(), utf_16("\ncafe", u16::to_le_bytes)] {
            assert_eq!(
                decode(&saved).style().unwrap_err().to_string(),
                "line 2: this cannot be decoded in the file's encoding, UTF-8"
            );
        }
    }
}
