//! The widgets, which show the model and turn input into its commands.

mod actions;
mod answers;
mod bars;
mod board;
mod chooser;
mod dialogs;
mod pattern_list;
mod preferences;
mod preview;
mod requests;
mod saving;
pub mod style;
mod tools;

use super::canvas::Canvas;
use super::model::{Draft, Loadable, Model, Recovery};
use crate::folders::Folders;
use crate::paint::{Frame, Theme};
use crate::pattern::Pattern;
use crate::problem::{Problem, Result, printable};
use crate::settings::Settings;
use actions::Job;
use dialogs::Dialog;
use egui::{Event, Panel, Ui};
use pattern_list::PatternList;
use preferences::Preferences;
use std::sync::Arc;
use std::time::Duration;

/// What the editor opens with.
pub enum Opening {
    Empty,
    Pattern(Box<Result<Loadable>>),
    Settings,
}

impl Opening {
    pub fn pattern(pattern: Pattern) -> Self {
        Self::Pattern(Box::new(Loadable::of(pattern)))
    }

    pub fn file(path: &std::path::Path) -> Self {
        Self::Pattern(Box::new(super::model::open(path)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Library,
    Lexicon,
    Settings,
}

pub struct App {
    model: Model,
    canvas: Canvas,
    /// The canvas's top left in the window, in pixels.
    canvas_corner: [i32; 2],
    theme: Arc<Theme>,
    folders: Option<Folders>,
    tools: tools::Tools,
    tab: Tab,
    library: PatternList,
    lexicon: PatternList,
    preferences: Preferences,
    dialog: Option<Dialog>,
    /// The outcome of the last thing that was done.
    status: String,
    jobs: Vec<Job>,
    /// None for a user with no home.
    recovery: Option<Recovery>,
    /// Those that have yet to be offered, the latest last.
    drafts: Vec<Draft>,
    /// Waits for the first frame, which tells how large the view is.
    opening: Option<Result<Loadable>>,
    now: Duration,
    pub wants_clipboard: bool,
    pub is_closed: bool,
}

impl App {
    pub fn new(opening: Opening, settings: Settings, folders: Option<Folders>) -> Self {
        let theme = settings
            .themes
            .iter()
            .find(|theme| theme.name == "greedles")
            .cloned()
            .unwrap_or_default();
        let mut model = Model::default();
        model.is_silent = !settings.complaints;
        let mut app = Self {
            canvas: Canvas::new(model.camera, theme.clone()),
            model,
            canvas_corner: [0; 2],
            theme,
            recovery: folders.as_ref().map(Recovery::new),
            drafts: folders.as_ref().map(Draft::left_behind).unwrap_or_default(),
            folders,
            tools: tools::Tools::default(),
            tab: if matches!(opening, Opening::Settings) { Tab::Settings } else { Tab::Library },
            library: PatternList::default(),
            lexicon: PatternList::default(),
            status: settings.fault.as_ref().map(Problem::to_string).unwrap_or_default(),
            preferences: Preferences::new(settings),
            dialog: None,
            jobs: Vec::new(),
            opening: if let Opening::Pattern(loadable) = opening { Some(*loadable) } else { None },
            now: Duration::ZERO,
            wants_clipboard: false,
            is_closed: false,
        };
        app.read_library();
        app
    }

    pub fn title(&self) -> String {
        format!(
            "{}{} – lifescreen",
            self.name(),
            if self.model.is_edited() { " (edited)" } else { "" }
        )
    }

    fn name(&self) -> String {
        let name = printable(&self.model.name());
        if name.is_empty() { "Untitled".to_owned() } else { name }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.now = Duration::from_secs_f64(ui.input(|input| input.time));
        if ui.input(|input| input.events.iter().any(is_press)) {
            self.status.truncate(self.status.find('\n').unwrap_or(usize::MAX));
        }
        self.finish_jobs(ui.ctx());
        if self.dialog.is_none() {
            self.take_shortcuts(ui.ctx());
        }
        Panel::top("files").frame(style::panel(12, 8)).show_inside(ui, |ui| self.file_bar(ui));
        Panel::bottom("run").frame(style::panel(12, 8)).show_inside(ui, |ui| self.run_bar(ui));
        Panel::left("tools")
            .frame(style::panel(12, 4))
            .resizable(false)
            .exact_size(212.0)
            .show_inside(ui, |ui| self.tool_panel(ui));
        Panel::right("side")
            .frame(style::panel(12, 10))
            .resizable(false)
            .exact_size(280.0)
            .show_inside(ui, |ui| self.side_panel(ui));
        egui::CentralPanel::default().frame(egui::Frame::NONE).show_inside(ui, |ui| self.board(ui));
        if let Some(opening) = self.opening.take() {
            self.load_or_report(opening);
            ui.ctx().request_repaint();
        }
        if self.dialog.is_none() {
            self.dialog = self.drafts.pop().map(|draft| Dialog::Restore(Box::new(draft)));
        }
        self.show_dialog(ui.ctx());
        self.status_details(ui.ctx());
        self.keep_draft();

        let generation = self.model.life().generation();
        let next = self.model.advance(self.now);
        // The counters were laid out before that step.
        if self.canvas.paint(&self.model, &self.theme, self.now)
            || (next.is_none() && generation != self.model.life().generation())
        {
            ui.ctx().request_repaint();
        }
        if let Some(next) = next {
            repaint_in(ui.ctx(), next.saturating_sub(self.now));
        }
    }

    fn side_panel(&mut self, ui: &mut Ui) {
        let tabs = [
            (Tab::Library, "Library", "The patterns that the saver plays"),
            (Tab::Lexicon, "Lexicon", "The shapes of the Life Lexicon"),
            (Tab::Settings, "Settings", "How the saver plays"),
        ];
        self.tab =
            style::choices(ui, ui.available_width(), Some(self.tab), &tabs).unwrap_or(self.tab);
        ui.add_space(2.0);
        if self.tab != Tab::Settings {
            self.preferences.stop_preview();
        }
        match self.tab {
            Tab::Library => self.library_panel(ui),
            Tab::Lexicon => self.lexicon_panel(ui),
            Tab::Settings => self.settings_panel(ui),
        }
    }

    pub fn paint_canvas(&self, window: &mut Frame) {
        window.paste(&self.canvas.image, self.canvas_corner, window.size.rect());
    }
}

fn is_press(event: &Event) -> bool {
    matches!(
        event,
        Event::Key { pressed: true, repeat: false, .. }
            | Event::PointerButton { pressed: true, .. }
    )
}

/// egui takes a frame's time off each delay, to make up for a wait that we do not have.
fn repaint_in(context: &egui::Context, delay: Duration) {
    context.request_repaint_after(
        delay + Duration::from_secs_f32(context.input(|input| input.predicted_dt)),
    );
}
