//! The page for the library: a gallery with the latest scenes at its top.

use super::card::{self, Action, Card};
use super::{Page, SettingsWindow};
use crate::apps::gui::file_dialog::{FileDialog, FileQuestion};
use crate::apps::gui::search::Search;
use crate::apps::gui::thumbnails::Thumbnails;
use crate::apps::gui::{own_commands, search, style};
use crate::base::problem::{Result, quoted};
use crate::files::disk::Version;
use crate::files::folders::Folders;
use crate::files::library::{Depth, Entry, Undo, UserPatterns};
use crate::files::settings::{Mark, Settings};
use crate::show::{History, PatternSource, Record};
use egui::{Align, Id, Layout, Rect, ScrollArea, Ui, vec2};
use rustc_hash::FxHashMap;
use std::ffi::OsString;
use std::path::PathBuf;

const GAP: f32 = 9.0;
/// More than fit in the one row that they have.
const MOST_LATEST: usize = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Filter {
    #[default]
    All,
    Marked(Mark),
    Own,
}

const FILTERS: [(Filter, &str, &str); 4] = [
    (Filter::All, "All", "The whole library"),
    (Filter::Marked(Mark::Favourite), "Favourites", "Those that play more often"),
    (Filter::Marked(Mark::Skip), "Banned", "Those that never play"),
    (Filter::Own, "Yours", "Those that you have added"),
];

#[derive(Default)]
pub struct Gallery {
    /// None until they have been read.
    entries: Option<Vec<Entry>>,
    /// False if the settings name other files to play, which are never changed.
    is_users_library: bool,
    /// By the name in lower case.
    marks: FxHashMap<String, Mark>,
    /// Indices of `entries`, the latest first.
    latest: Vec<usize>,
    /// The same of every world, the latest first.
    latest_scenes: Vec<Record>,
    /// Of the history as it was read. None if it must be read again.
    history_version: Option<Vec<Version>>,
    /// macOS asks the user before we may read the saver's history, so that waits for a click.
    was_asked_for_history: bool,
    search: Search,
    pub wants_search: bool,
    filter: Filter,
    /// Indices of `entries`. None if they must be found again.
    found: Option<Vec<usize>>,
    thumbnails: Thumbnails,
    choosing: Option<FileDialog>,
}

impl Gallery {
    pub fn is_read(&self) -> bool {
        self.entries.is_some()
    }

    /// A card that a change takes out of the filter stays until the next search, so that it can be undone.
    pub fn follow_marks(&mut self, settings: &Settings) {
        self.marks.clear();
        for (list, mark) in [(&settings.favourites, Mark::Favourite), (&settings.skip, Mark::Skip)]
        {
            self.marks.extend(list.iter().map(|word| (word.trim().to_lowercase(), mark)));
        }
    }

    fn entries(&self) -> &[Entry] {
        self.entries.as_deref().unwrap_or_default()
    }

    fn mark_of(&self, entry: &Entry) -> Mark {
        self.marks.get(&entry.name.to_lowercase()).copied().unwrap_or(Mark::Normal)
    }

    fn awaits_click_for_history(&self, folders: &Folders) -> bool {
        !self.was_asked_for_history && History::sandboxed_path(folders).is_some()
    }

    fn follow_history(&mut self, folders: &Folders) -> Result<()> {
        let paths = History::sandboxed_path(folders).into_iter().chain([History::path(folders)]);
        let version: Vec<Version> = paths.map(|path| Version::of(&path)).collect();
        if self.history_version.replace(version.clone()) == Some(version) {
            return Ok(());
        }
        self.latest.clear();
        self.latest_scenes = History::latest_scenes(folders)?;
        self.latest_scenes.truncate(MOST_LATEST);
        for scene in &self.latest_scenes {
            let index = self.entries().iter().position(|entry| entry.name == scene.name);
            self.latest.extend(index.filter(|index| !self.latest.contains(index)));
        }
        Ok(())
    }

    fn find(&mut self) -> Vec<usize> {
        let mut found = self.search.find(self.entries.as_deref().unwrap_or_default());
        found.retain(|&index| match self.filter {
            Filter::All => true,
            Filter::Marked(mark) => self.mark_of(&self.entries()[index]) == mark,
            Filter::Own => self.entries()[index].file.is_some(),
        });
        found
    }

    /// Only the rows in view are drawn, and one more at each end for the keyboard to move to.
    fn cards(
        &mut self,
        ui: &mut Ui,
        indices: &[usize],
        is_latest: bool,
    ) -> Option<(Action, Entry)> {
        let step = card::SIZE + vec2(GAP, GAP);
        let columns = (((ui.available_width() + GAP) / step.x) as usize).max(1);
        let indices = if is_latest { &indices[..indices.len().min(columns)] } else { indices };
        let rows = indices.len().div_ceil(columns);
        let (_, area) = ui.allocate_space(vec2(ui.available_width(), rows as f32 * step.y));
        let row_at = |y: f32| ((y - area.top()) / step.y).max(0.0) as usize;
        let first = row_at(ui.clip_rect().top()).saturating_sub(1) * columns;
        let end = (row_at(ui.clip_rect().bottom()) + 2) * columns;

        let mut pressed: Option<(Action, Entry)> = None;
        let entries = self.entries.as_deref().unwrap_or_default();
        for (place, &index) in indices.iter().enumerate().take(end).skip(first) {
            let entry = &entries[index];
            let badge = match (is_latest, place) {
                (true, 0) => Some("Last"),
                _ => entry.file.as_ref().map(|_| "Yours"),
            };
            let card = Card {
                entry,
                mark: self.mark_of(entry),
                badge,
                is_removable: self.is_users_library
                    && entry.file.is_some()
                    && entry.archive.is_none(),
                id: Id::new((is_latest, &entry.name)),
            };
            let corner = area.min + step * vec2((place % columns) as f32, (place / columns) as f32);
            if let Some(action) =
                card.show(ui, Rect::from_min_size(corner, card::SIZE), &mut self.thumbnails)
            {
                pressed = Some((action, entry.clone()));
            }
        }
        pressed
    }

    fn contents(&mut self, ui: &mut Ui) -> Option<(Action, Entry)> {
        self.thumbnails.tidy(ui.ctx());
        let mut pressed: Option<(Action, Entry)> = None;
        if self.search.text.is_empty() && self.filter == Filter::All && !self.latest.is_empty() {
            style::section(ui, "Latest scenes");
            pressed = self.cards(ui, &self.latest.clone(), true);
            style::section(ui, "Library");
        }
        let found = self.found.take().unwrap_or_else(|| self.find());
        if !self.search.explain(ui, found.len()) && found.is_empty() {
            style::remark(ui, "There are none yet.");
        }
        pressed = self.cards(ui, &found, false).or(pressed);
        self.found = Some(found);
        pressed
    }

    /// Says whether the search or the filter has changed.
    fn search_bar(&mut self, ui: &mut Ui) -> bool {
        const FILTERS_WIDTH: f32 = 320.0;
        let bar = ui.horizontal(|ui| {
            let count = self.entries().len();
            let room = vec2(ui.available_width() - FILTERS_WIDTH - 12.0, 28.0);
            let (field, has_changed) =
                ui.allocate_ui(room, |ui| self.search.field(ui, count)).inner;
            if std::mem::take(&mut self.wants_search) {
                field.request_focus();
            }
            ui.add_space(6.0);
            let filter = style::choices_within(ui, FILTERS_WIDTH, Some(self.filter), &FILTERS);
            self.filter = filter.unwrap_or(self.filter);
            has_changed || filter.is_some()
        });
        bar.inner
    }
}

impl SettingsWindow {
    pub(super) fn read_library(&mut self) {
        let mut library = PatternSource::library_of(&self.settings, Some(&self.folders));
        self.gallery.is_users_library = self.settings.patterns.is_empty();
        let read = move || {
            library.refresh(Depth::Whole);
            let mut entries = library.entries().to_vec();
            search::sort(&mut entries);
            entries
        };
        self.jobs.start(read, |window, entries| {
            window.gallery.entries = Some(entries);
            window.gallery.found = None;
            window.gallery.history_version = None;
        });
    }

    pub(super) fn patterns_page(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.heading("Patterns");
            let layout = Layout::right_to_left(Align::Center);
            ui.with_layout(layout, |ui| {
                let tip = "A pattern in any usual format, or a zip of them. \
                           You can also drop files and folders here";
                if style::primary(ui, "Add a file", tip, true) {
                    let question = FileQuestion {
                        title: "Add a pattern",
                        folder: self.folders.home.clone(),
                        name_to_save: None,
                        formats: Vec::new(),
                    };
                    self.gallery.choosing = Some(FileDialog::open(question));
                }
                self.kinds_menu(ui);
                self.saving_menus(ui, &self.gallery.latest_scenes.clone());
            });
        });
        ui.add_space(2.0);
        let mut list = ScrollArea::vertical().auto_shrink(false);
        if self.gallery.search_bar(ui) {
            self.gallery.found = None;
            list = list.vertical_scroll_offset(0.0);
        }
        ui.add_space(4.0);
        if !self.gallery.is_read() {
            return style::quiet(ui, "Reading…");
        }
        self.latest_scenes(ui);
        if let Some((action, entry)) = list.show(ui, |ui| self.gallery.contents(ui)).inner {
            self.act(action, &entry);
            ui.ctx().request_repaint();
        }
    }

    fn latest_scenes(&mut self, ui: &mut Ui) {
        if self.gallery.awaits_click_for_history(&self.folders) {
            let tip = "macOS will ask whether lifescreen may read the saver's data";
            if !style::button(ui, "Show the latest scenes", tip, true) {
                return;
            }
            self.gallery.was_asked_for_history = true;
            self.gallery.history_version = None;
        }
        if let Err(problem) = self.gallery.follow_history(&self.folders)
            && std::mem::take(&mut self.gallery.was_asked_for_history)
        {
            self.problem = Some(problem);
        }
    }

    fn act(&mut self, action: Action, entry: &Entry) {
        let name = entry.name.as_str();
        match action {
            Action::Toggle(mark) => _ = self.toggle_mark(name, mark),
            // With a seed, it stays out of the history.
            Action::Play => self.play_saver(vec![
                format!("--pattern={name}"),
                format!("--seed={}", rand::random::<u32>()),
            ]),
            Action::Edit => self.problem = own_commands::start(&["edit", "--", name]).err(),
            Action::Remove => self.remove(entry),
        }
    }

    /// It does not ask first, as it offers an Undo.
    fn remove(&mut self, entry: &Entry) {
        let own = UserPatterns::open(&self.folders, self.settings.builtin);
        match own.and_then(|own| Undo::of_removing(entry, own)) {
            Ok(undo) => {
                self.report(Ok(format!("Removed {}", quoted(&entry.name))));
                self.undo = Some(undo);
            }
            Err(problem) => self.report(Err(problem)),
        }
        self.read_library();
    }

    pub(super) fn show_file_dialog(&mut self, context: &egui::Context) {
        let Some(answer) = self.gallery.choosing.as_mut().and_then(|dialog| dialog.show(context))
        else {
            return;
        };
        self.gallery.choosing = None;
        self.add_files(answer.into_iter().collect());
        context.request_repaint();
    }

    pub(super) fn add_files(&mut self, files: Vec<PathBuf>) {
        if files.is_empty() {
            return;
        }
        let mut arguments: Vec<OsString> = ["patterns", "add", "--"].map(OsString::from).into();
        arguments.extend(files.into_iter().map(OsString::from));
        self.jobs.start(
            move || own_commands::run(&arguments),
            |window, outcome| {
                window.report(
                    outcome.map(|printed| printed.lines().next().unwrap_or_default().to_owned()),
                );
                window.page = Page::Patterns;
                window.gallery.filter = Filter::Own;
                window.gallery.search.text.clear();
                window.read_library();
            },
        );
    }
}
