//! A caption's title for a pattern whose file names it badly, as most of LifeWiki's do.
//!
//! The title is always the file's own name, only spelled better. A page that the file links to
//! helps with the spelling, but may be about something else, and merely show the pattern.

mod spacing;

use super::naming;
use crate::base::text::{capitalised, letters};
use crate::world::pattern::Pattern;
use percent_encoding::percent_decode_str;

/// No title of a wiki is longer.
const LONGEST: usize = 255;

/// None if the pattern's name will do. It must be as its file gave it, not yet tidied.
pub fn of(pattern: &Pattern, file_name: &str) -> Option<String> {
    let name = if pattern.name.is_empty() { file_name } else { &pattern.name };
    let stem = naming::stem(name).unwrap_or(name);
    let is_file_name =
        pattern.name.is_empty() || stem != name || (name.contains('_') && !name.contains(' '));
    let stem = if is_file_name { without_copy_number(stem) } else { stem };
    let (subject, ending) = match stem.strip_suffix("_synth") {
        Some(subject) => (subject, " synthesis"),
        None if is_file_name => (stem, ""),
        None => return None,
    };
    let words =
        if is_file_name { spelled_out(subject, pattern) } else { subject.replace('_', " ") };
    Some(capitalised(&words) + ending).filter(|title| !title.is_empty())
}

/// A browser calls a second download `glider (1).rle`.
fn without_copy_number(stem: &str) -> &str {
    let halves = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    match halves {
        Some((first, number)) if number.len() <= 2 && number.parse::<u8>().is_ok() => {
            first.trim_end()
        }
        _ => stem,
    }
}

fn spelled_out(stem: &str, pattern: &Pattern) -> String {
    let mut pages = pattern.comments.iter().filter_map(|comment| linked_page(comment)).peekable();
    let first_page = pages.peek().cloned().unwrap_or_default();
    if let Some(page) = pages.find(|page| letters(page) == letters(stem)) {
        return page;
    }
    let spaced = |part: &str| {
        let words = spacing::spaced(part, &first_page).filter(|words| words.contains(' '));
        words.unwrap_or_else(|| part.to_owned())
    };
    stem.split('_').map(spaced).collect::<Vec<String>>().join(" ")
}

fn linked_page(comment: &str) -> Option<String> {
    let address = comment.rsplit_once("/wiki/")?.1.split_whitespace().next()?;
    let page =
        address.strip_prefix("index.php?title=").unwrap_or(address).split(['#', '&']).next()?;
    let page = percent_decode_str(page).decode_utf8().ok()?.replace('_', " ");
    // Patterns of other rules are filed under "OCA:".
    let page = page.strip_prefix("OCA:").unwrap_or(&page).trim_end_matches(['.', ',', '/']).trim();
    let is_title = (1..=LONGEST).contains(&page.len()) && !page.contains("..");
    if is_title { Some(page.to_owned()) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn title(name: &str, page: &str) -> Option<String> {
        let comments = vec!["by someone".to_owned(), format!("https://example.org/wiki/{page}")];
        of(&Pattern { comments, ..Pattern::new(name, Vec::new()) }, "long3shillelagh.rle")
    }

    #[test]
    fn a_page_of_the_same_name_spells_the_title() {
        for (name, page, expected) in [
            ("", "Long%5E3_shillelagh", "Long^3 shillelagh"),
            ("enretard.cells", "index.php?title=En_retard", "En retard"),
            ("44p123_synth.rle", "44P12.3#Gallery", "44P12.3 synthesis"),
            ("tannersp46_gun", "Tanner%27s_p46", "Tanner's p46 gun"),
            ("Long snake_synth", "", "Long snake synthesis"),
        ] {
            assert_eq!(title(name, page).as_deref(), Some(expected));
        }
        assert_eq!(title("c/3 ladders", "Life_without_death"), None);
    }

    #[test]
    fn a_page_that_only_shows_the_pattern_is_never_its_title() {
        for (name, page, expected) in [
            ("beacononblock.rle", "Object", "Beacon on block"),
            ("loafglidermovementreactions.rle", "Loaf", "Loaf glider movement reactions"),
            ("p110centuryshuttle.rle", "Jason%27s_p22", "P110 century shuttle"),
            ("unixon30p25.rle", "30P25", "Unix on 30P25"),
            ("torus.rle", "Bounded_grids", "Torus"),
            ("piston.rle", "Pi", "Piston"),
            ("glider (2).rle", "", "Glider"),
            ("my_LED (1999).rle", "", "My LED (1999)"),
        ] {
            assert_eq!(title(name, page).as_deref(), Some(expected));
        }
    }
}
