//! The keys that work wherever the keyboard is, and dropped files.

use super::App;
use super::dialogs::Dialog;
use super::files::Purpose;
use super::requests::PendingAction;
use crate::apps::editor::export::PictureFormat;
use crate::apps::editor::fetch;
use crate::apps::editor::model::{Action, EditHistory, Model, Tool, Turn, Zoom};
use crate::apps::gui::style;
use crate::apps::gui::window::Application;
use crate::base::problem::Result;
use egui::{Event, Key, Modifiers};

type Shortcut = (Modifiers, Key, fn(&mut App));

const NONE: Modifiers = Modifiers::NONE;
const COMMAND: Modifiers = Modifiers::COMMAND;
const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// Also while the user types in a field. In each list, one with Shift comes before the same without.
const ANYWHERE: [Shortcut; 6] = [
    (SHIFTED, Key::S, App::save_under_new_name),
    (COMMAND, Key::S, |app| app.save(None)),
    (COMMAND, Key::O, |app| app.choose_file(Purpose::Open)),
    (COMMAND, Key::N, |app| app.do_unless_unsaved(PendingAction::New)),
    (COMMAND, Key::Q, App::ask_to_close),
    (COMMAND, Key::W, App::ask_to_close),
];

const FOR_EITHER_WORLD: [Shortcut; 4] = [
    (SHIFTED, Key::Z, |app| app.act(Action::Redo)),
    (COMMAND, Key::Y, |app| app.act(Action::Redo)),
    (COMMAND, Key::Z, |app| app.act(Action::Undo)),
    (NONE, Key::F, |app| app.act(Action::Fit)),
];

const FOR_A_PATTERN: [Shortcut; 15] = [
    (COMMAND, Key::L, App::name_for_library),
    (COMMAND, Key::P, App::preview_in_saver),
    (SHIFTED, Key::E, |app| app.choose_file(Purpose::Export(PictureFormat::Png))),
    (COMMAND, Key::E, |app| app.choose_file(Purpose::Export(PictureFormat::Gif))),
    (COMMAND, Key::A, |app| app.model.select_all()),
    (NONE, Key::G, |app| app.dialog = Some(Dialog::GoTo(String::new()))),
    (NONE, Key::T, |app| app.dialog = Some(Dialog::Write(String::new(), true))),
    (NONE, Key::D, |app| app.model.tool = Tool::Draw),
    (NONE, Key::S, |app| app.model.tool = Tool::Select),
    (NONE, Key::R, |app| app.model.stop_and(EditHistory::rewind)),
    (NONE, Key::X, |app| app.command(|model| model.turn(Turn::FlipX))),
    (NONE, Key::Y, |app| app.command(|model| model.turn(Turn::FlipY))),
    (NONE, Key::Delete, |app| app.command(Model::delete_selection)),
    (NONE, Key::Backspace, |app| app.command(Model::delete_selection)),
    (NONE, Key::Escape, |app| app.model.escape()),
];

impl App {
    pub(super) fn command(&mut self, command: impl FnOnce(&mut Model) -> Result<()>) {
        let outcome = command(&mut self.model);
        self.check(outcome);
    }

    pub(super) fn save_under_new_name(&mut self) {
        let purpose = if self.shows_pattern() { Purpose::Save } else { Purpose::SaveBoard };
        self.choose_file(purpose(None));
    }

    pub(super) fn take_shortcuts(&mut self, context: &egui::Context) {
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        if let Some(dropped) = dropped.into_iter().find_map(|file| file.path) {
            match dropped.to_str().and_then(fetch::link) {
                Some(link) => self.paste_text(link),
                None => self.open(dropped),
            }
        }
        let is_typing = style::is_typing(context);
        // In the order typed, and once for each press, however many fall in one frame.
        for event in context.input(|input| input.events.clone()) {
            let is_on_pattern = !is_typing && self.shows_pattern();
            match event {
                _ if self.is_asking() => {}
                Event::Paste(text) if !is_typing => self.paste_text(&text),
                Event::Copy if is_on_pattern => _ = self.copy(context),
                Event::Cut if is_on_pattern => self.cut(context),
                Event::Text(text) if !is_typing => {
                    text.chars().for_each(|sign| self.take_sign(sign))
                }
                Event::Key { key, pressed: true, modifiers, .. } => {
                    let lists = [
                        (true, &ANYWHERE[..]),
                        (!is_typing, &FOR_EITHER_WORLD),
                        (is_on_pattern, &FOR_A_PATTERN),
                    ];
                    let mut shortcuts =
                        lists.into_iter().filter(|(holds, _)| *holds).flat_map(|(_, list)| list);
                    let is_pressed = |(wanted, with, _): &&Shortcut| {
                        *with == key && modifiers.matches_logically(*wanted)
                    };
                    if let Some((.., action)) = shortcuts.find(is_pressed) {
                        action(self);
                    }
                }
                _ => {}
            }
        }
        // The key that opened a dialog must not be typed into it.
        if self.is_asking() {
            context.input_mut(|input| input.events.clear());
        }
    }

    /// Punctuation is on other keys in each layout, so it is known by its sign.
    fn take_sign(&mut self, sign: char) {
        match sign {
            '.' => self.act(Action::Step),
            '+' | '=' => self.zoom(Zoom::In),
            '-' => self.zoom(Zoom::Out),
            _ if !self.shows_pattern() => {}
            ',' => self.command(Model::step_back),
            '>' => self.command(|model| model.turn(Turn::Clockwise)),
            '<' => self.command(|model| model.turn(Turn::Back)),
            _ => {}
        }
    }
}
