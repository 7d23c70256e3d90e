//! A caption's title for a pattern whose file names it badly, as most of LifeWiki's do.

use super::{Pattern, naming};
use percent_encoding::percent_decode_str;

/// No title of a wiki is longer.
const LONGEST: usize = 255;

/// None if the pattern's name will do. It must be as its file gave it, not yet tidied.
pub fn of(pattern: &Pattern, file_name: &str) -> Option<String> {
    let name = if pattern.name.is_empty() { file_name } else { &pattern.name };
    let stem = naming::stem(name).unwrap_or(name);
    let is_file_name =
        pattern.name.is_empty() || stem != name || (name.contains('_') && !name.contains(' '));
    let mut pages = pattern.comments.iter().filter_map(|comment| linked_page(comment));
    if is_file_name && let Some(page) = pages.find(|page| may_be_about(page, stem)) {
        return Some(page);
    }
    let subject = stem.strip_suffix("_synth")?.replace('_', " ");
    Some(format!("{} synthesis", naming::capitalised(&subject)))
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

/// Some files link to a list, or to another pattern that theirs is built from. Where both names
/// have numbers, such as a period, a page about this pattern has the file's.
fn may_be_about(page: &str, stem: &str) -> bool {
    let digits: String = stem.chars().filter(char::is_ascii_digit).collect();
    let mut numbers = page
        .split(|character: char| !character.is_ascii_digit())
        .filter(|number| !number.is_empty());
    let numbers_agree =
        digits.is_empty() || numbers.next().is_none_or(|first| digits.contains(first));
    numbers_agree && !page.starts_with("List of ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_name_gives_way_to_the_page_that_the_file_links_to() {
        for (name, page, title) in [
            ("houndstooth.rle", "Houndstooth_agar", Some("Houndstooth agar")),
            ("", "Long%5E3_shillelagh", Some("Long^3 shillelagh")),
            ("tannersp46_gun", "Tanner%27s_p46#Gallery", Some("Tanner's p46")),
            ("enretard.cells", "index.php?title=En_retard", Some("En retard")),
            ("Long snake_synth", "", Some("Long snake synthesis")),
            ("c/3 ladders", "Life_without_death", None),
            ("p110centuryshuttle.rle", "Jason%27s_p22", None),
            ("block5.rle", "List_of_common_evolutionary_sequences", None),
        ] {
            let comments =
                vec!["by someone".to_owned(), format!("https://example.org/wiki/{page}")];
            let pattern = Pattern { comments, ..Pattern::new(name, Vec::new()) };
            assert_eq!(of(&pattern, "file.rle").as_deref(), title, "{name}");
        }
    }
}
