//! The searchable lists of patterns: the library, and the Life Lexicon.

use super::chooser::Purpose;
use super::dialogs::Dialog;
use super::{App, style};
use crate::editor::model::Loadable;
use crate::library::{Depth, Entry, Library, lexicon};
use crate::paint::{Camera, Size};
use crate::problem::printable;
use crate::settings::Settings;
use egui::{
    Align2, Color32, ColorImage, FontId, Rect, ScrollArea, Sense, TextEdit, TextureHandle,
    TextureOptions, Ui, pos2, vec2,
};
use rustc_hash::FxHashMap;

const ROW_HEIGHT: f32 = 52.0;
const THUMBNAIL: f32 = 44.0;
const MOST_THUMBNAILS: usize = 300;

#[derive(Default)]
pub struct PatternList {
    /// None until they have been read.
    entries: Option<Vec<Entry>>,
    is_being_read: bool,
    search: String,
    /// By fingerprint.
    thumbnails: FxHashMap<u64, TextureHandle>,
}

enum Pick {
    Load(Entry),
    Delete(Entry),
}

impl PatternList {
    /// The user's own come first.
    fn fill(&mut self, mut entries: Vec<Entry>) {
        entries.sort_by_cached_key(|entry| (entry.file.is_none(), entry.name.to_lowercase()));
        self.entries = Some(entries);
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Pick> {
        let Some(entries) = &self.entries else {
            style::quiet(ui, "Reading…");
            return None;
        };
        let search = TextEdit::singleline(&mut self.search)
            .hint_text(format!("Search {} patterns", entries.len()));
        style::explained(
            ui.add(search.desired_width(f32::INFINITY).margin(vec2(8.0, 6.0))),
            "Search by name or by discoverer",
        );
        let words = self.search.trim().to_lowercase();
        let matches = |entry: &&Entry| {
            words.is_empty()
                || [Some(&*entry.name), entry.pattern.credit.as_deref()]
                    .iter()
                    .flatten()
                    .any(|text| text.to_lowercase().contains(&words))
        };
        let found: Vec<&Entry> = entries.iter().filter(matches).collect();
        if self.thumbnails.len() > MOST_THUMBNAILS {
            self.thumbnails.clear();
        }
        let mut pick = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            found.len(),
            |ui, rows| {
                for entry in &found[rows] {
                    let thumbnail = self
                        .thumbnails
                        .entry(entry.fingerprint)
                        .or_insert_with(|| thumbnail(ui, entry));
                    pick = row(ui, entry, thumbnail).or(pick.take());
                }
            },
        );
        pick
    }
}

fn row(ui: &mut Ui, entry: &Entry, thumbnail: &TextureHandle) -> Option<Pick> {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let id = ui.id().with(&entry.name);
    let response = style::explained(
        ui.interact(rect, id, Sense::click()),
        &format!("Put {} on the board", printable(&entry.name)),
    );
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 6.0, style::RAISED);
    }
    let picture = Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(THUMBNAIL, THUMBNAIL));
    ui.painter().rect_filled(picture, 5.0, style::SUNKEN);
    ui.painter().image(
        thumbnail.id(),
        picture,
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        Color32::WHITE,
    );

    let is_own = entry.file.is_some();
    let facts = entry.pattern.credit.as_deref().map_or_else(
        || format!("{}{} cells", if is_own { "Yours · " } else { "" }, entry.pattern.population()),
        printable,
    );
    let width = rect.right() - picture.right() - if is_own { 46.0 } else { 18.0 };
    for (text, font, colour, y) in [
        (printable(&entry.name), style::strong(13.0), style::TEXT, 9.0),
        (facts, FontId::proportional(11.0), style::QUIET, 28.0),
    ] {
        let mut line = egui::text::LayoutJob::simple_singleline(text, font, colour);
        line.wrap = egui::text::TextWrapping::truncate_at_width(width);
        ui.painter().galley(
            pos2(picture.right() + 10.0, rect.top() + y),
            ui.painter().layout_job(line),
            colour,
        );
    }
    if is_own {
        let place = Rect::from_center_size(rect.right_center() - vec2(24.0, 0.0), vec2(22.0, 22.0));
        let cross = style::explained(
            ui.interact(place, id.with("delete"), Sense::click()),
            "Delete this pattern of yours",
        );
        let colour =
            if cross.hovered() || cross.has_focus() { style::DANGER } else { style::QUIET };
        ui.painter().text(place.center(), Align2::CENTER_CENTER, "×", style::strong(17.0), colour);
        if cross.clicked() {
            return Some(Pick::Delete(entry.clone()));
        }
    }
    response.clicked().then(|| Pick::Load(entry.clone()))
}

fn thumbnail(ui: &Ui, entry: &Entry) -> TextureHandle {
    let side = (THUMBNAIL * ui.pixels_per_point()) as usize;
    let bounds = entry.pattern.bounds();
    let zoom = (side as f64 * 0.86 / bounds.long_side() as f64).min(side as f64 / 7.0);
    let zoom = if zoom >= 1.0 { zoom.floor() } else { zoom };
    let camera = Camera::centred_on(Size::new(side as u32, side as u32), bounds, zoom);
    let dot = camera.cell_size() as usize - usize::from(zoom >= 3.0);
    let mut image = ColorImage::filled([side; 2], Color32::TRANSPARENT);
    for cell in entry.pattern.sketch((1.0 / zoom) as i64) {
        let [left, top] = camera.pixel_of(cell).map(|at| at as usize);
        for y in top..top + dot {
            image.pixels[y * side + left..][..dot].fill(style::LIGHT);
        }
    }
    ui.ctx().load_texture(&entry.name, image, TextureOptions::NEAREST)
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
            let unlisted =
                builtin.entries().iter().filter(|entry| library.get(&entry.name).is_none());
            (
                library.entries().iter().chain(unlisted).cloned().collect(),
                library.root_problems().next().map(ToString::to_string),
            )
        };
        self.in_background(read, |app, (entries, fault)| {
            app.library.fill(entries);
            app.status = fault.unwrap_or(std::mem::take(&mut app.status));
        });
    }

    pub(super) fn read_lexicon(&mut self) {
        let path = self.preferences.settings.lexicon.clone();
        self.lexicon.is_being_read = true;
        self.in_background(
            move || lexicon::read(path.as_deref()),
            |app, entries| {
                app.lexicon.fill(entries.clone().unwrap_or_default());
                if let Err(problem) = entries {
                    app.report(Err(problem));
                }
            },
        );
    }

    fn act_on(&mut self, pick: Option<Pick>) {
        match pick {
            Some(Pick::Load(entry)) => self.load_or_report(Loadable::of(entry.listed_pattern())),
            Some(Pick::Delete(entry)) => self.dialog = Some(Dialog::Delete(entry)),
            None => {}
        }
    }

    pub(super) fn library_panel(&mut self, ui: &mut Ui) {
        let pick = self.library.show(ui);
        self.act_on(pick);
    }

    pub(super) fn lexicon_panel(&mut self, ui: &mut Ui) {
        if !self.lexicon.is_being_read {
            self.read_lexicon();
            ui.ctx().request_repaint();
        }
        if self.lexicon.entries.as_ref().is_some_and(Vec::is_empty) {
            ui.label("The Life Lexicon is a dictionary of Life with some seven hundred shapes. Install Golly, which has a copy, or point at your own.");
            if style::button(ui, "Choose a copy", "The Lexicon's text or HTML file", true) {
                self.choose_file(Purpose::Lexicon);
            }
        } else {
            style::quiet(ui, "From the Life Lexicon by Stephen Silver");
            let pick = self.lexicon.show(ui);
            self.act_on(pick);
        }
    }
}
