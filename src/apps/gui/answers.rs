//! The controls with which a dialog is answered.

use super::style::{self, is_typing};
use crate::base::problem::Problem;
use egui::text::CCursorRange;
use egui::{Align, Key, Layout, Modifiers, TextEdit, Ui, vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    /// Go on without saving.
    Discard,
    /// Delete a draft.
    Forget,
    Cancel,
    Later,
}

/// The row of buttons. `yes` is the label and the tip of the highlighted one.
pub fn answers(
    ui: &mut Ui,
    yes: (&str, &str),
    can_say_yes: bool,
    others: &[Answer],
) -> Option<Answer> {
    ui.add_space(8.0);
    let is_on_button = ui.memory(|memory| memory.focused()).is_some() && !is_typing(ui.ctx());
    let took_enter = || ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    let mut answer: Option<Answer> = None;
    if can_say_yes && !is_on_button && took_enter() {
        answer = Some(Answer::Yes);
    }
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 28.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            if style::primary(ui, yes.0, yes.1, can_say_yes) {
                answer = Some(Answer::Yes);
            }
            for &other in others {
                let (label, tip) = match other {
                    Answer::Discard => ("Don't save", "Go on without saving"),
                    Answer::Forget => ("Discard", "Delete this work for good"),
                    Answer::Later => ("Later", "Ask again at the next start (Esc)"),
                    Answer::Yes | Answer::Cancel => ("Cancel", "Change nothing (Esc)"),
                };
                if style::button(ui, label, tip, true) {
                    answer = Some(other);
                }
            }
        },
    );
    answer
}

/// A line of text that has the keyboard unless the user has moved it elsewhere. What it offers is
/// selected, so that typing replaces it.
pub fn text_line(ui: &mut Ui, text: &mut String, tip: &str) {
    let field = TextEdit::singleline(text)
        .return_key(None)
        .desired_width(f32::INFINITY)
        .margin(vec2(8.0, 6.0));
    let mut shown = field.show(ui);
    if ui.memory(|memory| memory.focused()).is_none() {
        shown.response.request_focus();
        shown.state.cursor.set_char_range(Some(CCursorRange::select_all(&shown.galley)));
        shown.state.store(ui.ctx(), shown.response.id);
    }
    style::explained(shown.response, tip);
}

/// Tells what went wrong, and what to do about it.
pub fn failure(ui: &mut Ui, problem: &Problem) -> Option<Answer> {
    ui.heading("That did not work");
    style::remark(ui, &problem.to_string());
    if let Some(advice) = problem.advice() {
        style::remark(ui, advice);
    }
    answers(ui, ("OK", "Close this message"), true, &[])
}
