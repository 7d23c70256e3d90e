//! One pattern of the gallery, with its buttons.

use super::widgets::{GROUP, outline_if_focused};
use crate::apps::gui::style;
use crate::apps::gui::thumbnails::Thumbnails;
use crate::base::problem::printable;
use crate::files::library::Entry;
use crate::files::settings::Mark;
use egui::{Align2, Color32, FontId, Id, Rect, Sense, Ui, Vec2, pos2, vec2};

pub const SIZE: Vec2 = vec2(134.0, 156.0);
const PICTURE_HEIGHT: f32 = 98.0;
const BUTTON_HEIGHT: f32 = 26.0;
const MARGIN: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Toggle(Mark),
    Play,
    Edit,
    Remove,
}

pub struct Card<'a> {
    pub entry: &'a Entry,
    pub mark: Mark,
    /// A word or two in a corner of the picture.
    pub badge: Option<&'a str>,
    pub is_removable: bool,
    /// Stays the same while the gallery scrolls, so that the keyboard keeps its place.
    pub id: Id,
}

impl Card<'_> {
    pub fn show(&self, ui: &Ui, rect: Rect, thumbnails: &mut Thumbnails) -> Option<Action> {
        ui.painter().rect_filled(rect, 9.0, GROUP);
        let inner = rect.shrink(MARGIN);
        let picture = inner.with_max_y(inner.top() + PICTURE_HEIGHT);
        self.picture(ui, picture, thumbnails);

        let ink = if self.mark == Mark::Skip { style::QUIET } else { style::TEXT };
        let corner = picture.left_bottom() + vec2(2.0, 5.0);
        let name = printable(&self.entry.name);
        style::paint_line(ui, corner, inner.width() - 4.0, name, style::strong(12.5), ink);
        let pattern = &self.entry.pattern;
        let about = [Some(&self.entry.name), pattern.credit.as_ref(), pattern.note.as_ref()];
        let about: Vec<String> = about.into_iter().flatten().map(|line| printable(line)).collect();
        let buttons = inner.with_min_y(inner.bottom() - BUTTON_HEIGHT + 2.0);
        ui.interact(inner.with_max_y(buttons.top()), self.id, Sense::hover())
            .on_hover_text(about.join("\n"));
        self.buttons(ui, buttons)
    }

    fn picture(&self, ui: &Ui, rect: Rect, thumbnails: &mut Thumbnails) {
        let is_banned = self.mark == Mark::Skip;
        let tint = if is_banned { Color32::DARK_GRAY } else { Color32::WHITE };
        thumbnails.draw(ui, self.entry, rect, tint);
        let (badge, ink) =
            if is_banned { (Some("Banned"), style::DANGER) } else { (self.badge, style::LIGHT) };
        if let Some(badge) = badge {
            let words = ui.painter().layout_no_wrap(badge.to_owned(), style::strong(10.5), ink);
            let place = Rect::from_min_size(rect.min + vec2(9.0, 6.0), words.size());
            ui.painter().rect_filled(place.expand2(vec2(5.0, 2.0)), 5.0, style::RAISED);
            ui.painter().galley(place.min, words, ink);
        }
    }

    fn buttons(&self, ui: &Ui, row: Rect) -> Option<Action> {
        let favour = match self.mark {
            Mark::Favourite => ("★", "Play it as often as any other", style::AMBER),
            _ => ("☆", "Favour it: it plays three times as often", style::QUIET),
        };
        let ban = match self.mark {
            Mark::Skip => ("🚫", "Let it play again", style::DANGER),
            _ => ("🚫", "Ban it: it never plays", style::QUIET),
        };
        let mut buttons = vec![
            (Action::Toggle(Mark::Favourite), favour),
            (Action::Toggle(Mark::Skip), ban),
            (Action::Play, ("▶", "Play it now, until a key", style::QUIET)),
            (Action::Edit, ("✏", "Open it in the editor", style::QUIET)),
        ];
        if self.is_removable {
            buttons.push((Action::Remove, ("🗑", "Remove it from your patterns", style::QUIET)));
        }
        let width = row.width() / buttons.len() as f32;
        let mut pressed: Option<Action> = None;
        for (index, (action, (sign, tip, ink))) in buttons.into_iter().enumerate() {
            let rect = Rect::from_min_size(
                pos2(row.left() + index as f32 * width, row.top()),
                vec2(width, row.height()),
            );
            let response = ui.interact(rect, self.id.with(index), Sense::click());
            if response.hovered() {
                ui.painter().rect_filled(rect, 6.0, ui.visuals().widgets.hovered.bg_fill);
            }
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                sign,
                FontId::proportional(14.0),
                ink,
            );
            outline_if_focused(ui, &response, 6.0);
            if style::explained(response, tip).clicked() {
                pressed = Some(action);
            }
        }
        pressed
    }
}
