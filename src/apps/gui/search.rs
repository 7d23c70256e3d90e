//! Searching a list of patterns. A query's plain words may also be in a credit or a description.

use super::style;
use crate::base::job::{self, Job};
use crate::base::problem::quoted;
use crate::base::text::{capitalised, with_commas};
use crate::files::folders::Folders;
use crate::files::library::{Entry, KnownFacts, Query};
use egui::{Response, TextEdit, Ui, vec2};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

#[derive(Default)]
pub struct Search {
    pub text: String,
    /// None until a query first needs them.
    known: Option<KnownFacts>,
    learning: Option<Learning>,
}

/// Patterns are being run, to see whether they match.
struct Learning {
    job: Job<KnownFacts>,
    done: Arc<AtomicUsize>,
    total: usize,
}

/// The lower, the better the entry answers the query's plain words. None if it does not.
fn rank(entry: &Entry, query: &Query) -> Option<usize> {
    let (name, words) = (entry.name.to_lowercase(), query.words.join(" "));
    let is_described = || {
        let texts = [Some(&entry.name), entry.pattern.credit.as_ref(), entry.pattern.note.as_ref()];
        query.is_within(
            &texts.into_iter().flatten().map(String::as_str).collect::<Vec<&str>>().join(" "),
        )
    };
    let by_name = [words.is_empty() || name == words, name.starts_with(&words), query.names(entry)];
    by_name.into_iter().position(|holds| holds).or_else(|| is_described().then_some(by_name.len()))
}

impl Search {
    /// Says whether the entries must be found again.
    pub fn field(&mut self, ui: &mut Ui, count: usize) -> (Response, bool) {
        let field =
            TextEdit::singleline(&mut self.text).hint_text(format!("Search {count} patterns"));
        let field = ui.add(field.desired_width(f32::INFINITY).margin(vec2(8.0, 6.0)));
        let tip = "A name, a finder or a description. Also a kind such as gun, period:30, speed:c/4, by:gosper, year:1970-1979 or rule:HighLife";
        let learned = self.learning.as_mut().and_then(|learning| learning.job.take());
        let has_changed = field.changed() || learned.is_some();
        if learned.is_some() {
            self.known = learned;
            self.learning = None;
        }
        (style::explained(field, tip), has_changed)
    }

    /// The indices of the entries that are known to match, the best first. Those of which that is
    /// not known yet are run in the background.
    pub fn find(&mut self, entries: &[Entry]) -> Vec<usize> {
        let Ok(query) = self.text.parse::<Query>() else { return Vec::new() };
        let mut ranked: Vec<(usize, usize)> = Vec::new();
        let mut unknown: Vec<Entry> = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let Some(rank) = rank(entry, &query) else { continue };
            match query.terms_hold(entry, self.known.as_ref().and_then(|known| known.of(entry))) {
                Some(true) => ranked.push((rank, index)),
                Some(false) => {}
                None => unknown.push(entry.clone()),
            }
        }
        self.learning = (!unknown.is_empty()).then(|| Learning::start(unknown));
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, index)| index).collect()
    }

    /// Says that more may come, or why nothing is found. False if there is nothing to say.
    pub fn explain(&self, ui: &mut Ui, found: usize) -> bool {
        let remark = match (&self.learning, self.text.parse::<Query>()) {
            (_, Err(fault)) => capitalised(&fault),
            (Some(Learning { done, total, .. }), _) => {
                ui.ctx().request_repaint_after(Duration::from_millis(200));
                let [done, total] =
                    [done.load(Ordering::Relaxed), *total].map(|count| with_commas(count as u64));
                format!("Running each pattern once: {done} of {total}…")
            }
            _ if found == 0 && !self.text.trim().is_empty() => {
                format!("No pattern matches {}.", quoted(self.text.trim()))
            }
            _ => return false,
        };
        ui.add_space(8.0);
        style::remark(ui, &remark);
        true
    }
}

impl Learning {
    /// It stops when it is dropped.
    fn start(entries: Vec<Entry>) -> Self {
        let (job, reply) = Job::with_reply();
        let learning = Self { job, done: Arc::default(), total: entries.len() };
        let done = Arc::clone(&learning.done);
        job::detach(move || {
            let mut known = KnownFacts::load(Folders::find().ok().as_ref());
            let unknown: Vec<&Entry> =
                entries.iter().filter(|entry| known.of(entry).is_none()).collect();
            known.learn(&unknown, &|count| {
                done.store(entries.len() - unknown.len() + count, Ordering::Relaxed);
                reply.is_wanted()
            });
            reply.send(known);
        });
        learning
    }
}

/// By name, with the user's own first.
pub fn sort(entries: &mut [Entry]) {
    entries.sort_by_cached_key(|entry| (entry.file.is_none(), entry.name.to_lowercase()));
}
