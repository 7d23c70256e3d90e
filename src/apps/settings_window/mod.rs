//! The settings window. Each change is written to `config.toml` at once, and each page shows that
//! file as it is on the disk.

mod appearance;
mod card;
mod gallery;
mod kinds;
mod preview;
mod saving;
mod starting;
mod status;
mod theme_pictures;
#[cfg(unix)]
mod wallpaper;
mod widgets;

use super::gui::answers::failure;
use super::gui::jobs::Jobs;
use super::gui::window::{self, Application};
use super::gui::{own_commands, style};
use crate::base::problem::{Problem, Result, printable};
use crate::files::disk::Version;
use crate::files::folders::Folders;
use crate::files::library::Undo;
use crate::files::removed::Removal;
use crate::files::settings::{self, Mark, Settings};
use egui::{Button, Event, Key, Label, Modifiers, RichText, SidePanel, Ui, vec2};
use std::path::PathBuf;
use winit::dpi::LogicalSize;

pub fn run() -> Result<()> {
    let folders = Folders::find()?;
    window::run(|| SettingsWindow::new(folders))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Appearance,
    Patterns,
    Starting,
}

const PAGES: [(Page, &str, &str, Key); 3] = [
    (Page::Appearance, "Appearance", "Themes, worlds, captions and the clock (Ctrl+1)", Key::Num1),
    (Page::Patterns, "Patterns", "Favour, ban, play and add patterns (Ctrl+2)", Key::Num2),
    (Page::Starting, "When it plays", "Install it, and choose the idle time (Ctrl+3)", Key::Num3),
];

struct SettingsWindow {
    folders: Folders,
    settings: Settings,
    /// Of `config.toml` as it was read.
    read_version: Version,
    page: Page,
    appearance: appearance::Appearance,
    gallery: gallery::Gallery,
    starting: starting::Starting,
    saving: Option<saving::Saving>,
    #[cfg(unix)]
    wallpaper: wallpaper::Remote,
    jobs: Jobs<Self>,
    /// The outcome of the last thing that was done.
    outcome: String,
    /// The way back, if that was a removal.
    undo: Option<Undo>,
    problem: Option<Problem>,
    /// While it plays over the window, the preview rests.
    is_saver_playing: bool,
    is_closed: bool,
}

impl SettingsWindow {
    fn new(folders: Folders) -> Self {
        let mut window = Self {
            read_version: Version::of(&folders.settings_file()),
            settings: Settings::load(Some(&folders)).0,
            folders,
            page: Page::Appearance,
            appearance: appearance::Appearance::default(),
            gallery: gallery::Gallery::default(),
            starting: starting::Starting::default(),
            saving: None,
            #[cfg(unix)]
            wallpaper: wallpaper::Remote::default(),
            jobs: Jobs::new(),
            outcome: String::new(),
            undo: None,
            problem: None,
            is_saver_playing: false,
            is_closed: false,
        };
        window.gallery.follow_marks(&window.settings);
        window.read_library();
        window.read_status();
        window
    }

    fn version_on_disk(&self) -> Version {
        Version::of(&self.folders.settings_file())
    }

    fn read_settings(&mut self) {
        self.read_version = self.version_on_disk();
        let old = std::mem::replace(&mut self.settings, Settings::load(Some(&self.folders)).0);
        self.appearance.stop_preview();
        self.gallery.follow_marks(&self.settings);
        if (old.builtin, &old.patterns) != (self.settings.builtin, &self.settings.patterns) {
            self.read_library();
        }
        if (&old.fault, old.renderer) != (&self.settings.fault, self.settings.renderer) {
            self.read_status();
        }
    }

    /// None takes the key out of the file.
    fn store(&mut self, key: &str, value: Option<toml_edit::Value>) {
        self.change_settings(|folders| settings::store(folders, key, value));
    }

    /// `change` returns the copy that it kept, if something of the user's was overwritten.
    fn change_settings(&mut self, change: impl FnOnce(&Folders) -> Result<Option<PathBuf>>) {
        match change(&self.folders) {
            Ok(Some(copy)) => {
                self.report(Ok(format!("Saved. The old version is kept as {}", copy.display())));
                let removals = vec![Removal::new(self.folders.settings_file(), copy)];
                self.undo = Some(Undo { removals, pattern: None });
            }
            saved => self.report(saved.map(|_| "Saved".to_owned())),
        }
        self.read_settings();
    }

    /// Gives the pattern this mark, or takes it away again. Returns the one that it is to have.
    fn toggle_mark(&mut self, name: &str, asked: Mark) -> Mark {
        let mark = asked.toggled_from(self.settings.mark_of(name));
        let stored = settings::store_mark(&self.folders, name, mark);
        self.report(stored.map(|()| mark.describe(name)));
        self.read_settings();
        mark
    }

    fn undo(&mut self) {
        let Some(undo) = self.undo.take() else { return };
        self.report(undo.apply(&self.folders).map(|()| "Undone".to_owned()));
        self.read_library();
    }

    fn report(&mut self, outcome: Result<String>) {
        self.undo = None;
        self.outcome = outcome.clone().unwrap_or_default();
        self.problem = outcome.err();
    }

    /// Over the whole screen, until a key or the mouse ends it.
    fn play_saver(&mut self, options: Vec<String>) {
        if std::mem::replace(&mut self.is_saver_playing, true) {
            return;
        }
        self.appearance.stop_preview();
        let arguments = [vec!["run".to_owned(), "--fullscreen".to_owned()], options].concat();
        self.jobs.start(
            move || own_commands::run(&arguments),
            |window, outcome| {
                window.is_saver_playing = false;
                window.problem = outcome.err();
            },
        );
    }

    fn take_input(&mut self, context: &egui::Context) {
        let is_pressed =
            |key: Key| context.input_mut(|input| input.consume_key(Modifiers::COMMAND, key));
        for (page, .., key) in PAGES {
            if is_pressed(key) {
                self.page = page;
            }
        }
        if is_pressed(Key::F) {
            self.page = Page::Patterns;
            self.gallery.wants_search = true;
        }
        self.is_closed |= is_pressed(Key::W) || is_pressed(Key::Q);
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        self.add_files(dropped.into_iter().filter_map(|file| file.path).collect());
        // The user may have been in the editor, a terminal or the system's settings.
        let has_returned =
            context.input(|input| input.events.contains(&Event::WindowFocused(true)));
        if has_returned && self.gallery.is_read() {
            self.read_library();
            self.read_status_again();
        }
    }

    fn sidebar(&mut self, ui: &mut Ui) {
        ui.add_space(6.0);
        ui.label(RichText::new("  lifescreen").font(style::strong(19.0)));
        ui.add_space(12.0);
        for (page, title, tip, _) in PAGES {
            let is_chosen = self.page == page;
            let has_problem = page == Page::Starting && self.starting.has_problem();
            let button = Button::new(RichText::new(title).size(14.0))
                .right_text(
                    RichText::new(if has_problem { "!" } else { "" })
                        .font(style::strong(14.0))
                        .color(style::AMBER),
                )
                .selected(is_chosen)
                .frame_when_inactive(is_chosen)
                .min_size(vec2(ui.available_width(), 32.0));
            if style::explained(ui.add(button), tip).clicked() {
                self.page = page;
            }
        }
        ui.add_space(12.0);
        self.install_buttons(ui);
        ui.with_layout(egui::Layout::bottom_up(egui::Align::Min), |ui| {
            if self.undo.is_some() && style::button(ui, "Undo", "Bring back what was removed", true)
            {
                self.undo();
                ui.ctx().request_repaint();
            }
            ui.add(
                Label::new(RichText::new(printable(&self.outcome)).size(12.0).color(style::QUIET))
                    .wrap(),
            );
        });
    }

    fn show_problem(&mut self, context: &egui::Context) {
        let Some(problem) = &self.problem else { return };
        let shown = style::modal(context, |ui| failure(ui, problem).is_some());
        if shown.inner || shown.should_close() {
            self.problem = None;
            context.request_repaint();
        }
    }
}

impl Application for SettingsWindow {
    const FIRST_SIZE: LogicalSize<f64> = LogicalSize::new(940.0, 740.0);
    const SMALLEST_SIZE: LogicalSize<f64> = LogicalSize::new(860.0, 480.0);
    const FILE_MENU: &[super::gui::menus::Item] = &[("Find a Pattern", "F"), ("Close", "W")];

    fn show(&mut self, ui: &mut Ui) {
        while let Some(finish) = self.jobs.take_finished() {
            finish(self);
        }
        if self.version_on_disk() != self.read_version {
            self.read_settings();
        }
        self.take_input(ui.ctx());
        SidePanel::left("pages")
            .frame(style::panel(12, 14).fill(style::SUNKEN))
            .resizable(false)
            .exact_width(184.0)
            .show_inside(ui, |ui| self.sidebar(ui));
        let page = egui::CentralPanel::default().frame(style::panel(22, 18));
        page.show_inside(ui, |ui| match self.page {
            Page::Appearance => self.appearance_page(ui),
            Page::Patterns => self.patterns_page(ui),
            Page::Starting => self.starting_page(ui),
        });
        if self.page != Page::Appearance {
            self.appearance.stop_preview();
        }
        self.show_file_dialog(ui.ctx());
        self.show_saving_dialog(ui.ctx());
        self.show_problem(ui.ctx());
    }

    fn title(&self) -> String {
        "Settings – lifescreen".to_owned()
    }

    fn ask_to_close(&mut self) {
        self.is_closed = true;
    }

    /// An install is not left half done.
    fn is_closed(&self) -> bool {
        self.is_closed && !self.starting.is_busy
    }
}
