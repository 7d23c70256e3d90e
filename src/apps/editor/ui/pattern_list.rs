//! The searchable lists of patterns: the library with the parts, and the Life Lexicon.

use super::App;
use super::dialogs::Dialog;
use super::files::Purpose;
use crate::apps::editor::model::Loadable;
use crate::apps::gui::search::Search;
use crate::apps::gui::thumbnails::Thumbnails;
use crate::apps::gui::{search, style};
use crate::base::problem::{Problem, printable, quoted};
use crate::files::library::{Depth, Entry, Library, lexicon, parts};
use crate::files::settings::Settings;
use egui::{
    Align2, FontId, Label, Rect, RichText, ScrollArea, Sense, TopBottomPanel, Ui, pos2, vec2,
};
use std::sync::Arc;

const ROW_HEIGHT: f32 = 52.0;
const THUMBNAIL: f32 = 44.0;

#[derive(Default)]
pub struct PatternList {
    /// None until they have been read.
    entries: Option<Arc<[Entry]>>,
    /// Why there are none.
    problem: Option<Problem>,
    search: Search,
    /// The indices of what the search found. None if it must be made again.
    found: Option<Vec<usize>>,
    /// The entry that the pointer or the keyboard was last on.
    pointed: Option<Entry>,
    thumbnails: Thumbnails,
}

enum Pick {
    Load,
    Place,
    Delete,
}

impl PatternList {
    pub fn entries(&self) -> Arc<[Entry]> {
        self.entries.clone().unwrap_or_default()
    }

    fn fill(&mut self, mut entries: Vec<Entry>) {
        search::sort(&mut entries);
        self.entries = Some(entries.into());
        self.found = None;
    }

    fn show(&mut self, ui: &mut Ui) -> Option<(Pick, Entry)> {
        let Some(entries) = &self.entries else {
            style::quiet(ui, "Reading…");
            return None;
        };
        let (_, has_changed) = self.search.field(ui, entries.len());
        let mut list = ScrollArea::vertical().auto_shrink(false);
        if has_changed {
            self.found = None;
            list = list.vertical_scroll_offset(0.0);
        }
        let found = self.found.get_or_insert_with(|| self.search.find(entries));
        self.search.explain(ui, found.len());
        self.thumbnails.tidy(ui.ctx());
        let mut picked: Option<(Pick, Entry)> = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        list.show_rows(ui, ROW_HEIGHT, found.len(), |ui, rows| {
            for entry in found[rows].iter().map(|&index| &entries[index]) {
                let (pick, is_pointed) = row(ui, entry, &mut self.thumbnails);
                if is_pointed
                    && self.pointed.as_ref().is_none_or(|pointed| pointed.name != entry.name)
                {
                    self.pointed = Some(entry.clone());
                    ui.ctx().request_repaint();
                }
                if let Some(pick) = pick {
                    picked = Some((pick, entry.clone()));
                }
            }
        });
        picked
    }
}

/// Also says whether the pointer or the keyboard is on it.
fn row(ui: &mut Ui, entry: &Entry, thumbnails: &mut Thumbnails) -> (Option<Pick>, bool) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let id = ui.id().with(&entry.name);
    let name = printable(&entry.name);
    let response = style::explained(
        ui.interact(rect, id, Sense::click()),
        &format!("Open {name}, in place of the board"),
    );
    let is_pointed = response.contains_pointer() || response.has_focus();
    if is_pointed {
        ui.painter().rect_filled(rect, 6.0, style::RAISED);
    }
    let picture = Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(THUMBNAIL, THUMBNAIL));
    thumbnails.draw(ui, entry, picture, egui::Color32::WHITE);

    let mut pick = response.clicked().then_some(Pick::Load);
    let mut right = rect.right() - 10.0;
    let mut small_button = |label: &str, width: f32, tip: &str, colour: egui::Color32| {
        let place =
            Rect::from_min_size(pos2(right - width, rect.center().y - 12.0), vec2(width, 24.0));
        right = place.left();
        let button = style::explained(ui.interact(place, id.with(label), Sense::click()), tip);
        let is_on_it = button.hovered() || button.has_focus();
        if is_on_it {
            ui.painter().rect_filled(place, 6.0, style::SUNKEN);
        }
        let colour = if is_on_it || is_pointed { colour } else { style::QUIET.gamma_multiply(0.7) };
        ui.painter().text(
            place.center(),
            Align2::CENTER_CENTER,
            label,
            style::strong(11.5),
            colour,
        );
        if button.clicked() {
            button.surrender_focus();
        }
        button.clicked()
    };
    let tip = format!("Add {name} to the board, where you click");
    if small_button("Place", 42.0, &tip, style::LIGHT) {
        pick = Some(Pick::Place);
    }
    let is_own = entry.file.is_some();
    if is_own && small_button("×", 20.0, "Delete this pattern of yours", style::DANGER) {
        pick = Some(Pick::Delete);
    }
    let cells =
        || format!("{}{} cells", if is_own { "Yours · " } else { "" }, entry.pattern.population());
    let facts = entry.pattern.known_credit().map_or_else(cells, printable);
    for (text, font, colour, y) in [
        (name, style::strong(13.0), style::TEXT, 9.0),
        (facts, FontId::proportional(11.0), style::QUIET, 28.0),
    ] {
        let corner = pos2(picture.right() + 10.0, rect.top() + y);
        style::paint_line(ui, corner, right - picture.right() - 10.0, text, font, colour);
    }
    (pick, is_pointed)
}

/// Says whether Undo was pressed.
fn undo_row(ui: &mut Ui, text: &str) -> bool {
    let row = ui.horizontal(|ui| {
        let is_pressed = style::button(ui, "Undo", "Bring the pattern back", true);
        ui.add(Label::new(RichText::new(text).color(style::QUIET)).truncate());
        is_pressed
    });
    row.inner
}

impl App {
    pub(super) fn read_library(&mut self) {
        let folders = self.folders.clone();
        let read = move || {
            // The names are those of `patterns list`, even where the built-in patterns do not play.
            let mut library =
                Library::of_user(Settings::load(folders.as_ref()).0.builtin, folders.as_ref());
            library.refresh(Depth::Whole);
            let builtin = Library::built_in();
            let parts =
                parts::entries().into_iter().filter(|part| builtin.get(&part.name).is_none());
            let ours = builtin.entries().iter().cloned().chain(parts);
            let unlisted = ours.filter(|entry| library.get(&entry.name).is_none());
            let entries: Vec<Entry> = library.entries().iter().cloned().chain(unlisted).collect();
            (entries, library.root_problems().next().map(ToString::to_string))
        };
        self.jobs.start(read, |app, (entries, fault)| {
            app.library.fill(entries);
            app.facts.key = None;
            app.status = fault.unwrap_or(std::mem::take(&mut app.status));
        });
    }

    pub(super) fn read_lexicon(&mut self) {
        let path = self.settings.lexicon.clone();
        self.jobs.start(
            move || lexicon::read(path.as_deref()),
            |app, entries| {
                app.lexicon.problem = entries.as_ref().err().cloned();
                app.lexicon.fill(entries.unwrap_or_default());
                app.facts.key = None;
            },
        );
    }

    fn act_on(&mut self, picked: Option<(Pick, Entry)>) {
        match picked {
            Some((Pick::Load, entry)) => self.load_or_report(Loadable::of(entry.listed_pattern())),
            Some((Pick::Place, entry)) => self.place(entry.listed_pattern()),
            Some((Pick::Delete, entry)) => self.dialog = Some(Dialog::Delete(entry)),
            None => {}
        }
    }

    pub(super) fn library_panel(&mut self, ui: &mut Ui) {
        if let Some((name, _)) = &self.deleted {
            let panel = TopBottomPanel::bottom("deleted").frame(style::panel(0, 6));
            let text = format!("Deleted {}", quoted(name));
            if panel.show_inside(ui, |ui| undo_row(ui, &text)).inner {
                self.undo_deletion();
            }
        }
        let picked = self.library.show(ui);
        self.act_on(picked);
    }

    pub(super) fn lexicon_panel(&mut self, ui: &mut Ui) {
        if self.lexicon.entries.as_ref().is_some_and(|entries| entries.is_empty()) {
            ui.label("The Life Lexicon is a dictionary of Life with some seven hundred shapes. Install Golly, which has a copy, or point at your own.");
            if let Some(problem) = &self.lexicon.problem {
                ui.colored_label(style::DANGER, problem.to_string());
            }
            if style::button(ui, "Choose a copy", "The Lexicon's text or HTML file", true) {
                self.choose_file(Purpose::Lexicon);
            }
            return;
        }
        let definition = TopBottomPanel::bottom("definition")
            .frame(style::panel(0, 6))
            .resizable(false)
            .exact_height(170.0);
        definition.show_inside(ui, |ui| self.definition(ui));
        let picked = self.lexicon.show(ui);
        self.act_on(picked);
    }

    fn definition(&self, ui: &mut Ui) {
        ScrollArea::vertical()
            .id_salt(self.lexicon.pointed.as_ref().map(|entry| &entry.name))
            .auto_shrink(false)
            .show(ui, |ui| {
                if let Some(entry) = &self.lexicon.pointed {
                    ui.label(RichText::new(printable(&entry.name)).font(style::strong(13.0)));
                    ui.label(
                        RichText::new(printable(entry.pattern.note.as_deref().unwrap_or_default()))
                            .size(12.0),
                    );
                } else {
                    ui.label("Point at an entry to read its definition.");
                }
                style::quiet(ui, "From the Life Lexicon by Stephen Silver");
            });
    }
}
