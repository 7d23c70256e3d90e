//! What one line of a pattern file is, as far as it tells by itself.

use crate::files::pasted::FENCE;

/// In any letter case.
pub fn begins_with(line: &str, word: &str) -> bool {
    line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

pub fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '!'])
}

/// Whether the line is words. A row of a pattern with a slip in it must not count, or that row
/// would be dropped in silence.
pub fn is_prose(line: &str) -> bool {
    let is_run_code = line.contains('$')
        && line.contains(|character: char| character.is_ascii_digit() || character == '!');
    let letters = line
        .chars()
        .filter(|&character| character.is_alphabetic() && !"boOxXy".contains(character))
        .count();
    line == FENCE
        || (letters >= 2
            && letters * 4 >= line.chars().count()
            && (!is_run_code || line.contains(' ')))
}

/// Whether the line starts as an RLE's header does, or as the second line of one.
pub fn is_rle_header(line: &str) -> bool {
    ["x", "rule"]
        .into_iter()
        .any(|key| begins_with(line, key) && line[key.len()..].trim_start().starts_with('='))
}

/// Where `x = 3, y = 3` starts in the line.
pub fn rle_header_in(line: &str) -> Option<usize> {
    line.match_indices('=').find_map(|(sign, _)| {
        let start = line[..sign].trim_end().strip_suffix(['x', 'X'])?.len();
        let width = line[sign + 1..].trim_start();
        let rest = width.strip_prefix(|digit: char| digit.is_ascii_digit())?;
        let rest =
            rest.trim_start_matches(|next: char| next.is_ascii_digit() || ",; \t".contains(next));
        let is_complete = rest.strip_prefix(['y', 'Y'])?.trim_start().starts_with('=');
        if is_complete { Some(start) } else { None }
    })
}

/// Whether the text can be nothing but the runs of two states.
pub fn is_run_code(text: &str) -> bool {
    let has_end = text.contains('$') || text.ends_with("o!");
    has_end
        && text.contains('o')
        && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'$' | b'!'))
}
