//! `only` and `skip`: which patterns may play, by name or by kind.

use crate::library::Entry;
use crate::problem::{Problem, nearest, quoted};
use crate::settings::Settings;
use crate::world::life::study::Kind;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Selection {
    only: Vec<String>,
    skip: Vec<String>,
    /// By fingerprint. A kind is found only when its pattern's turn comes, as that takes work.
    kinds: FxHashMap<u64, Kind>,
}

impl Selection {
    /// A pattern that is asked for by name plays regardless.
    pub fn new(settings: &Settings) -> Self {
        let lower_case = |words: &[String]| {
            words
                .iter()
                .filter(|_| settings.pattern.is_none())
                .map(|word| word.trim().to_lowercase())
                .collect()
        };
        Self {
            only: lower_case(&settings.only),
            skip: lower_case(&settings.skip),
            kinds: FxHashMap::default(),
        }
    }

    pub fn note_kind(&mut self, entry: &Entry, kind: Kind) {
        if !self.only.is_empty() || !self.skip.is_empty() {
            self.kinds.insert(entry.fingerprint(), kind);
        }
    }

    /// Whether `may_play` is final, or else quick to make so.
    pub fn is_quick_to_judge(&self, entry: &Entry) -> bool {
        entry.file.is_none() || self.kinds.contains_key(&entry.fingerprint())
    }

    /// True also where that depends on a kind that is not yet known.
    pub fn may_play(&self, entry: &Entry) -> bool {
        if self.only.is_empty() && self.skip.is_empty() {
            return true;
        }
        let (name, kind) =
            (entry.name.to_lowercase(), self.kinds.get(&entry.fingerprint()).copied());
        let is_wanted = |word: &String| {
            *word == name
                || Kind::named(word).is_some_and(|wanted| kind.is_none_or(|kind| kind == wanted))
        };
        let is_skipped =
            |word: &String| *word == name || (kind.is_some() && Kind::named(word) == kind);
        (self.only.is_empty() || self.only.iter().any(is_wanted))
            && !self.skip.iter().any(is_skipped)
    }

    /// A problem for each word that is neither a name nor a kind.
    pub fn problems(&self, entries: &[Entry]) -> Vec<Problem> {
        let names = || entries.iter().map(|entry| entry.name.as_str());
        let is_unknown = |word: &&String| {
            Kind::named(word).is_none() && !names().any(|name| name.to_lowercase() == **word)
        };
        let unknown = self.only.iter().chain(&self.skip).filter(is_unknown).map(|word| {
            let near = nearest(word, names().chain(Kind::NAMED.map(|(name, _)| name)), 1).concat();
            Problem::new(format!(
                "{} in only or skip is no pattern and no kind; the nearest is {}",
                quoted(word),
                quoted(&near)
            ))
        });
        let leaves_nothing = !entries.iter().any(|entry| self.may_play(entry));
        unknown
            .chain(
                leaves_nothing
                    .then(|| Problem::new("only and skip leave no pattern, so all of them play")),
            )
            .collect()
    }
}
