//! The strip under the board: what the pattern is, where the pointer is, and the population's plot.

use super::App;
use crate::apps::editor::model::{Identity, SubjectKey};
use crate::apps::gui::style;
use crate::base::problem::printable;
use crate::base::text::with_commas;
use egui::{Align, Align2, FontId, Label, Layout, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};

const PLOT_SIZE: egui::Vec2 = vec2(150.0, 38.0);

#[derive(Default)]
pub struct Facts {
    identity: Option<Identity>,
    /// What that is of. None if it must be found again.
    pub key: Option<SubjectKey>,
    is_being_found: bool,
}

impl App {
    /// One search runs at a time, and the next starts from the board as it is by then.
    pub(super) fn keep_identity_up(&mut self) {
        let key = self.model.subject_key();
        if key.is_none() || key == self.facts.key || self.facts.is_being_found {
            return;
        }
        self.facts.key = key;
        self.facts.is_being_found = true;
        let subject = self.model.subject();
        let [library, lexicon] = [&self.library, &self.lexicon].map(|list| list.entries());
        self.jobs.start(
            move || subject.identify(&[&library, &lexicon]),
            |app, identity| {
                app.facts.identity = identity;
                app.facts.is_being_found = false;
            },
        );
    }

    pub(super) fn facts_strip(&mut self, ui: &mut Ui) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.plot(ui);
            ui.allocate_ui_with_layout(
                vec2(84.0, PLOT_SIZE.y),
                Layout::right_to_left(Align::Center),
                |ui| {
                    ui.set_min_width(84.0);
                    if let Some(cell) = self.pointed_cell {
                        style::remark(ui, &format!("{}, {} ", cell.x, cell.y));
                    }
                },
            );
            ui.with_layout(Layout::top_down(Align::Min), |ui| self.identity(ui));
        });
    }

    fn identity(&mut self, ui: &mut Ui) {
        let Some(Identity { names, facts, apgcode, note }) = self.facts.identity.clone() else {
            return;
        };
        // Dimmed, it is of the board as that was a moment ago.
        if self.facts.is_being_found || self.model.subject_key() != self.facts.key {
            ui.multiply_opacity(0.5);
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 0.0;
        ui.add_space(if apgcode.is_some() { 2.0 } else { 11.0 });
        let subject = if self.model.selection().is_some() { "Selection: " } else { "" };
        let words =
            if names.is_empty() { facts } else { format!("{} · {facts}", names.join(", ")) };
        let title = ui.add(
            Label::new(
                RichText::new(printable(&format!("{subject}{words}"))).font(style::strong(14.0)),
            )
            .truncate(),
        );
        if let Some(note) = note {
            title.on_hover_text(printable(&note));
        }
        let Some(code) = apgcode else { return };
        let label = Label::new(RichText::new(&code).size(12.0).color(style::QUIET))
            .truncate()
            .show_tooltip_when_elided(false);
        if style::explained(ui.add(label.sense(Sense::click())), "Its apgcode. A click copies it")
            .clicked()
        {
            ui.ctx().copy_text(code);
            self.status = "Copied the apgcode".to_owned();
        }
    }

    fn plot(&self, ui: &mut Ui) {
        let (response, painter) = ui.allocate_painter(PLOT_SIZE, Sense::hover());
        painter.rect_filled(response.rect, 5.0, style::SUNKEN);
        let points = &self.model.plot.points;
        let (Some(&(first, _)), Some(&(last, _)), 2..) =
            (points.front(), points.back(), points.len())
        else {
            painter.text(
                response.rect.center(),
                Align2::CENTER_CENTER,
                "Population",
                FontId::proportional(11.0),
                style::QUIET,
            );
            return;
        };
        let populations = || points.iter().map(|&(_, population)| population);
        let (least, most) = (populations().min().unwrap_or(0), populations().max().unwrap_or(0));
        let inner = response.rect.shrink(5.0);
        let place = |&(generation, population): &(u64, u64)| {
            let height = if most == least {
                0.5
            } else {
                (population - least) as f32 / (most - least) as f32
            };
            let along = (generation - first) as f32 / (last - first) as f32;
            pos2(inner.left() + along * inner.width(), inner.bottom() - height * inner.height())
        };
        painter
            .add(Shape::line(points.iter().map(place).collect(), Stroke::new(1.0, style::LIGHT)));
        let [first, last, least, most] = [first, last, least, most].map(with_commas);
        response.on_hover_text(format!(
            "From generation {first} to {last}, the population was between {least} and {most}"
        ));
    }
}
