//! Questions and messages. Enter gives the highlighted answer, and Esc cancels.

use super::App;
use super::requests::{Addition, PendingAction, SaveRequest};
use crate::apps::editor::model::{Draft, Model, Moment, SaveQuestion};
use crate::apps::gui::answers::{Answer, answers, failure, text_line};
use crate::apps::gui::style;
use crate::base::problem::{Problem, printable, quoted};
use crate::base::text::capitalised;
use crate::files::library::Entry;
use crate::files::settings::values;
use crate::world::gliders::Text;
use egui::Ui;

pub enum Dialog {
    Error(Problem),
    Unsaved(PendingAction),
    Name(Addition),
    Replace(Addition),
    Delete(Entry),
    /// What is typed so far.
    GoTo(String),
    /// What is typed so far, and whether its gliders are placed or the letters that they leave.
    Write(String, bool),
    SaveQuestion(SaveQuestion, SaveRequest),
    Restore(Box<Draft>),
}

fn files_of(entry: &Entry) -> String {
    let files = entry
        .stored_copies()
        .filter_map(|copy| copy.archive.as_ref().or(copy.file.as_ref())?.file_name());
    files.map(|name| printable(&name.to_string_lossy())).collect::<Vec<_>>().join(" and ")
}

impl Dialog {
    fn show(&mut self, ui: &mut Ui, name: &str, model: &Model) -> Option<Answer> {
        let mut ask = |title: &str, text: &str, yes: (&str, &str), others: &[Answer]| {
            ui.heading(printable(title));
            style::remark(ui, text);
            answers(ui, yes, true, others)
        };
        match self {
            Self::Error(problem) => failure(ui, problem),
            Self::Unsaved(_) => {
                let title = format!("Save the changes to {}?", quoted(name));
                ask(
                    &title,
                    "They are not saved anywhere.",
                    ("Save", "Save, and then go on"),
                    &[Answer::Cancel, Answer::Discard],
                )
            }
            Self::Replace(Addition { name, .. }) => ask(
                &format!("Replace {}?", quoted(name)),
                "You have a pattern of this name. What is replaced is kept in your removed folder.",
                ("Replace", "Overwrite it"),
                &[Answer::Cancel],
            ),
            Self::Delete(entry) => ask(
                &format!("Delete {}?", quoted(&entry.name)),
                &format!(
                    "It is in {}. The old version is kept in your removed folder.",
                    files_of(entry)
                ),
                ("Delete", "Take it out of your files"),
                &[Answer::Cancel],
            ),
            Self::SaveQuestion(question, request) => {
                let title = match question {
                    SaveQuestion::EmptyBoard => "Save an empty board?",
                    SaveQuestion::ChangedOnDisk => {
                        "The file has changed on the disk. Save over it?"
                    }
                    SaveQuestion::Exists => "Save over this file?",
                };
                let path = printable(&request.file.path.to_string_lossy());
                ask(title, &path, ("Save", "Write to it"), &[Answer::Cancel])
            }
            Self::Restore(draft) => {
                let name = Some(draft.name()).filter(|name| !name.is_empty());
                ask(
                    &format!("Restore your work on {}?", quoted(name.unwrap_or("Untitled"))),
                    "The editor ended before it was saved.",
                    ("Restore", "Put it back on the board"),
                    &[Answer::Later, Answer::Forget],
                )
            }
            Self::Name(Addition { name, author, note, moment }) => {
                ui.heading("Add to the saver");
                style::remark(ui, "It will play among your patterns, under this name.");
                text_line(ui, name, "The pattern's name");
                style::remark(ui, "Who made it? The caption will say so.");
                text_line(ui, author, "The author, and perhaps the year. It may be empty");
                style::remark(ui, "What should people watch for?");
                text_line(
                    ui,
                    note,
                    "One sentence for the caption. If it is empty, the caption says what it does",
                );
                if let Some(former) = *moment {
                    let moments = [
                        (
                            Moment::Start,
                            "The start of the run",
                            "The board that this run began from",
                        ),
                        (Moment::Now, "As it is now", "The generation on the screen"),
                    ];
                    if let Some(chosen) = style::choices(ui, *moment, &moments) {
                        *moment = Some(chosen);
                        if *author == model.credit_at(former) {
                            *author = model.credit_at(chosen);
                        }
                        if *note == model.note_at(former) {
                            *note = model.note_at(chosen);
                        }
                    }
                }
                answers(
                    ui,
                    ("Add", "Save it in your library"),
                    !name.trim().is_empty(),
                    &[Answer::Cancel],
                )
            }
            Self::Write(typed, as_gliders) => {
                ui.heading("Place a text");
                text_line(ui, typed, "Up to 120 characters");
                let forms = [
                    (
                        true,
                        "Gliders that write it",
                        "Run the board, and they collide and leave the text",
                    ),
                    (false, "The finished letters", "Still lifes"),
                ];
                *as_gliders = style::choices(ui, Some(*as_gliders), &forms).unwrap_or(*as_gliders);
                let fault = typed.parse::<Text>().err();
                if let Some(fault) = fault.as_ref().filter(|_| !typed.trim().is_empty()) {
                    style::remark(ui, &capitalised(fault));
                }
                answers(ui, ("Place", "Put it at the pointer"), fault.is_none(), &[Answer::Cancel])
            }
            Self::GoTo(typed) => {
                ui.heading("Go to a generation");
                style::remark(ui, "Earlier or later, such as 500, 1,000,000, 1e9 or 2^20.");
                text_line(ui, typed, "The generation's number");
                answers(
                    ui,
                    ("Go", "Work that generation out"),
                    values::generation(typed).is_some(),
                    &[Answer::Cancel],
                )
            }
        }
    }
}

impl App {
    pub(super) fn show_dialog(&mut self, context: &egui::Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let shown = style::modal(context, |ui| dialog.show(ui, &self.name(), &self.model));
        let Some(answer) = shown.inner.or(shown.should_close().then_some(Answer::Cancel)) else {
            self.dialog = Some(dialog);
            return;
        };
        context.request_repaint();
        match (dialog, answer) {
            (Dialog::Restore(draft), Answer::Yes) => self.restore(*draft),
            (Dialog::Restore(draft), Answer::Forget) => draft.discard(),
            (Dialog::Restore(_), _) => self.drafts.clear(),
            (_, Answer::Cancel) | (Dialog::Error(_), _) => {}
            (Dialog::Unsaved(action), Answer::Discard) => self.do_now(action),
            (Dialog::Unsaved(action), _) => self.save(Some(action)),
            (Dialog::Name(addition), _) => self.save_to_library(addition, false),
            (Dialog::Replace(addition), _) => self.save_to_library(addition, true),
            (Dialog::Delete(entry), _) => self.delete_from_library(&entry),
            (Dialog::SaveQuestion(question, mut request), _) => {
                request.accepted.push(question);
                self.save_as(request);
            }
            (Dialog::Write(typed, as_gliders), _) => {
                if let Ok(text) = typed.parse::<Text>() {
                    self.place(if as_gliders { text.as_gliders() } else { text.as_still_lifes() });
                }
            }
            (Dialog::GoTo(typed), _) => {
                self.command(|model| model.go_to(values::generation(&typed).unwrap_or_default()))
            }
        }
    }
}
