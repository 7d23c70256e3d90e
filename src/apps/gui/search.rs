//! Searching a list of patterns by name, discoverer or description.

use super::style;
use crate::base::problem::quoted;
use crate::files::library::Entry;
use egui::{Response, TextEdit, Ui, vec2};

/// The lower, the better the entry answers a search. None if it does not.
fn rank(entry: &Entry, words: &str) -> Option<u8> {
    let name = entry.name.to_lowercase();
    let has = |text: &Option<String>| {
        text.as_ref().is_some_and(|text| text.to_lowercase().contains(words))
    };
    let tests = [words.is_empty() || name == words, name.starts_with(words), name.contains(words)];
    let by_name = tests.into_iter().position(|holds| holds).map(|rank| rank as u8);
    by_name.or((has(&entry.pattern.credit) || has(&entry.pattern.note)).then_some(3))
}

/// The indices of the entries that answer the search, the best first.
pub fn find(entries: &[Entry], search: &str) -> Vec<usize> {
    let words = search.trim().to_lowercase();
    let ranked =
        entries.iter().enumerate().filter_map(|(index, entry)| Some((rank(entry, &words)?, index)));
    let mut ranked: Vec<(u8, usize)> = ranked.collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, index)| index).collect()
}

/// By name, with the user's own first.
pub fn sort(entries: &mut [Entry]) {
    entries.sort_by_cached_key(|entry| (entry.file.is_none(), entry.name.to_lowercase()));
}

pub fn field(ui: &mut Ui, search: &mut String, count: usize) -> Response {
    let field = TextEdit::singleline(search).hint_text(format!("Search {count} patterns"));
    let field = ui.add(field.desired_width(f32::INFINITY).margin(vec2(8.0, 6.0)));
    style::explained(field, "Search by name, discoverer or description")
}

pub fn say_nothing_matches(ui: &mut Ui, search: &str) {
    ui.add_space(8.0);
    style::remark(ui, &format!("No pattern matches {}.", quoted(search.trim())));
}
