//! The widgets, which show the model and turn input into its commands.

mod actions;
mod bars;
mod board;
mod decorations;
mod dialogs;
mod facts;
mod files;
mod habitat;
mod parts;
mod pattern_list;
mod requests;
mod saving;
mod shortcuts;
mod tools;

use super::model::{Document, Draft, HabitatModel, Loadable, Model, Recovery};
use crate::apps::gui::file_dialog::FileDialog;
use crate::apps::gui::jobs::Jobs;
use crate::apps::gui::window::Application;
use crate::apps::gui::{repaint_in, style};
use crate::base::problem::{Problem, Result, printable};
use crate::files::folders::Folders;
use crate::files::library::Undo;
use crate::files::settings::Settings;
use crate::paint::{Frame, Theme};
use crate::world::grid::Cell;
use crate::world::pattern::Pattern;
use dialogs::Dialog;
use egui::{Event, SidePanel, TopBottomPanel, Ui};
use files::Purpose;
use pattern_list::PatternList;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use winit::dpi::LogicalSize;

/// What the editor opens with.
pub enum Opening {
    Empty,
    Pattern(Box<Result<Loadable>>),
    Habitat(PathBuf),
}

impl Opening {
    pub fn pattern(pattern: Pattern) -> Self {
        Self::Pattern(Box::new(Loadable::of(pattern)))
    }

    pub fn file(path: &Path) -> Self {
        if files::is_habitat(path) {
            return Self::Habitat(path.to_owned());
        }
        Self::Pattern(Box::new(super::model::open(path)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Library,
    Lexicon,
    Habitats,
}

pub struct App {
    model: Model,
    /// The canvas's top left in the window, in pixels.
    canvas_corner: [i32; 2],
    theme: Arc<Theme>,
    folders: Option<Folders>,
    habitat: Option<HabitatModel>,
    pointed_cell: Option<Cell>,
    tools: tools::Tools,
    parts: parts::PartsRow,
    facts: facts::Facts,
    tab: Tab,
    library: PatternList,
    /// The name of the pattern that was last deleted from it, and the way back.
    deleted: Option<(String, Undo)>,
    lexicon: PatternList,
    settings: Settings,
    dialog: Option<Dialog>,
    choosing: Option<(FileDialog, Purpose)>,
    /// That of the file that was last chosen.
    last_folder: Option<PathBuf>,
    /// The outcome of the last thing that was done.
    status: String,
    jobs: Jobs<Self>,
    /// None for a user with no home.
    recovery: Option<Recovery>,
    /// Those that have yet to be offered, the latest last.
    drafts: Vec<Draft>,
    /// Waits for the first frame, which tells how large the view is.
    opening: Option<Result<Loadable>>,
    now: Duration,
    wants_clipboard: bool,
    /// The pictures that are being written, which closing waits for.
    exports: usize,
    is_closing: bool,
}

impl App {
    pub fn new(opening: Opening, settings: Settings, folders: Option<Folders>) -> Self {
        let theme = settings
            .themes
            .iter()
            .find(|theme| theme.name == settings.editor_theme)
            .cloned()
            .unwrap_or_default();
        let mut model = Model::default();
        model.is_silent = !settings.complaints;
        let mut app = Self {
            model,
            canvas_corner: [0; 2],
            theme,
            recovery: folders.as_ref().map(Recovery::new),
            drafts: folders.as_ref().map(Draft::left_behind).unwrap_or_default(),
            folders,
            habitat: None,
            pointed_cell: None,
            tools: tools::Tools::default(),
            parts: parts::PartsRow::default(),
            facts: facts::Facts::default(),
            tab: Tab::Library,
            library: PatternList::default(),
            deleted: None,
            lexicon: PatternList::default(),
            status: settings.fault.as_ref().map(Problem::to_string).unwrap_or_default(),
            settings,
            dialog: None,
            choosing: None,
            last_folder: None,
            jobs: Jobs::new(),
            opening: None,
            now: Duration::ZERO,
            wants_clipboard: false,
            exports: 0,
            is_closing: false,
        };
        match opening {
            Opening::Pattern(loadable) => app.opening = Some(*loadable),
            Opening::Habitat(path) => app.open(path),
            Opening::Empty => {}
        }
        app.read_library();
        app.read_lexicon();
        app
    }

    fn is_asking(&self) -> bool {
        self.dialog.is_some() || self.choosing.is_some()
    }

    /// A habitat takes the pattern's place while its tab is chosen.
    fn shows_pattern(&self) -> bool {
        self.tab != Tab::Habitats || self.habitat.is_none()
    }

    /// The one on the screen.
    fn document(&self) -> &dyn Document {
        match &self.habitat {
            Some(habitat) if self.tab == Tab::Habitats => habitat,
            _ => &self.model,
        }
    }

    fn document_mut(&mut self) -> &mut dyn Document {
        match &mut self.habitat {
            Some(habitat) if self.tab == Tab::Habitats => habitat,
            _ => &mut self.model,
        }
    }

    fn name(&self) -> String {
        let name = printable(&self.document().summary().name);
        if name.is_empty() { "Untitled".to_owned() } else { name }
    }

    fn update_document(&mut self, context: &egui::Context) {
        let (now, theme) = (self.now, self.theme.clone());
        match self.document_mut().update(&theme, now) {
            Some(next) if next > now => repaint_in(context, next - now),
            Some(_) => context.request_repaint(),
            None => {}
        }
    }

    fn side_panel(&mut self, ui: &mut Ui) {
        let tabs = [
            (Tab::Library, "Library", "The patterns that the saver plays"),
            (Tab::Lexicon, "Lexicon", "The shapes of the Life Lexicon"),
            (Tab::Habitats, "Habitats", "Paint a board for the species world"),
        ];
        self.tab = style::choices(ui, Some(self.tab), &tabs).unwrap_or(self.tab);
        ui.add_space(2.0);
        match self.tab {
            Tab::Library => self.library_panel(ui),
            Tab::Lexicon => self.lexicon_panel(ui),
            Tab::Habitats => self.habitats_panel(ui),
        }
    }
}

impl Application for App {
    const FIRST_SIZE: LogicalSize<f64> = LogicalSize::new(1200.0, 760.0);
    const SMALLEST_SIZE: LogicalSize<f64> = LogicalSize::new(880.0, 520.0);
    const FILE_MENU: &[crate::apps::gui::menus::Item] = &[
        ("New", "N"),
        ("Open…", "O"),
        ("Save", "S"),
        ("Save As…", "Shift+S"),
        ("Add to the Saver…", "L"),
        ("Export a GIF…", "E"),
        ("Export a PNG…", "Shift+E"),
        ("Close", "W"),
    ];

    fn show(&mut self, ui: &mut Ui) {
        self.now = Duration::from_secs_f64(ui.input(|input| input.time));
        if ui.input(|input| input.events.iter().any(is_press)) {
            self.status.truncate(self.status.find('\n').unwrap_or(usize::MAX));
        }
        self.finish_jobs();
        if !self.is_asking() {
            self.take_shortcuts(ui.ctx());
        }
        TopBottomPanel::top("files")
            .frame(style::panel(12, 8))
            .show_inside(ui, |ui| self.file_bar(ui));
        TopBottomPanel::bottom("run")
            .frame(style::panel(12, 8))
            .show_inside(ui, |ui| self.run_bar(ui));
        SidePanel::left("tools")
            .frame(style::panel(12, 4))
            .resizable(false)
            .exact_width(212.0)
            .show_inside(ui, |ui| {
                if self.shows_pattern() { self.tool_panel(ui) } else { self.brush_panel(ui) }
            });
        SidePanel::right("side")
            .frame(style::panel(12, 10))
            .resizable(false)
            .exact_width(280.0)
            .show_inside(ui, |ui| self.side_panel(ui));
        if self.shows_pattern() {
            TopBottomPanel::bottom("facts")
                .frame(style::panel(12, 6))
                .exact_height(52.0)
                .show_inside(ui, |ui| self.facts_strip(ui));
        }
        let pointed_cell = self.pointed_cell;
        egui::CentralPanel::default().frame(egui::Frame::NONE).show_inside(ui, |ui| self.board(ui));
        if let Some(opening) = self.opening.take() {
            self.load_or_report(opening);
            ui.ctx().request_repaint();
        }
        if !self.is_asking() {
            let problem = self.model.problem.take().map(Dialog::Error);
            self.dialog = problem.or_else(|| Some(Dialog::Restore(Box::new(self.drafts.pop()?))));
        }
        self.show_dialog(ui.ctx());
        self.show_file_dialog(ui.ctx());
        self.drop_lost_credit(ui);
        self.status_details(ui.ctx());
        self.keep_draft();

        self.update_document(ui.ctx());
        // The panels were laid out before the board took its input.
        let is_outdated = pointed_cell != self.pointed_cell;
        if is_outdated || (!self.is_asking() && self.jobs.has_finished()) {
            ui.ctx().request_repaint();
        }
        self.keep_identity_up();
    }

    fn title(&self) -> String {
        let mark = if self.document().summary().is_edited { " (edited)" } else { "" };
        format!("{}{mark} – lifescreen", self.name())
    }

    fn is_closed(&self) -> bool {
        self.is_closing && self.exports == 0
    }

    fn paint_canvas(&self, window: &mut Frame) {
        self.document().draw(window, self.canvas_corner, &self.theme);
    }

    fn ask_to_close(&mut self) {
        self.choosing = None;
        self.do_unless_unsaved(requests::PendingAction::Close);
    }

    /// Dropping the recovery waits for its last write.
    fn before_exit(&mut self) {
        self.keep_draft();
        self.recovery = None;
    }

    fn take_wish_to_paste(&mut self) -> bool {
        std::mem::take(&mut self.wants_clipboard)
    }

    fn paste(&mut self, text: &str) {
        self.paste_text(text);
    }
}

fn is_press(event: &Event) -> bool {
    matches!(
        event,
        Event::Key { pressed: true, repeat: false, .. }
            | Event::PointerButton { pressed: true, .. }
    )
}
