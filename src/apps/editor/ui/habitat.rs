//! The panels for a habitat: which one, and what to paint it with.

use super::App;
use super::files::Purpose;
use super::requests::PendingAction;
use super::saving::where_kept;
use crate::apps::editor::model::HabitatModel;
use crate::apps::gui::style::{
    self, choices, explained, labelled, menu, quiet, section, wide_button,
};
use crate::base::problem::printable;
use crate::base::text::{capitalised, with_commas};
use crate::files::disk::file_name;
use crate::files::worlds::HABITATS;
use crate::world::species::{Form, Organism, Sex, Site};
use egui::{Button, Color32, DragValue, ScrollArea, Ui, vec2};
use std::path::{Path, PathBuf};

const LABEL_WIDTH: f32 = 44.0;
const LONGEST_POISON: u32 = 1_000_000;

impl App {
    pub(super) fn open_habitat(&mut self, source: String, board: Option<PathBuf>) {
        let open =
            move || HabitatModel::open(&source, board.as_deref(), rand::random()).map(Box::new);
        self.jobs.start(open, |app, opened| match opened {
            Ok(habitat) => app.do_unless_unsaved(PendingAction::LoadHabitat(habitat)),
            Err(problem) => app.check(Err(problem)),
        });
    }

    pub(super) fn open_board(&mut self, path: PathBuf) {
        if let Some(habitat) = &self.habitat {
            self.open_habitat(habitat.source.clone(), Some(path));
        }
    }

    pub(super) fn save_board(&mut self, path: &Path, then: Option<PendingAction>) {
        let folders = self.folders();
        let Some(habitat) = &mut self.habitat else { return };
        let saved = folders.and_then(|folders| habitat.save(path, &folders));
        let is_saved = self.report(
            saved.map(|copy| format!("Saved the board to {}{}", file_name(path), where_kept(copy))),
        );
        if is_saved && let Some(action) = then {
            self.do_now(action);
        }
    }

    pub(super) fn habitats_panel(&mut self, ui: &mut Ui) {
        quiet(
            ui,
            "The species world has rival species, sexes, stages and poison. Open a habitat to paint its board.",
        );
        section(ui, "Built in");
        let open = self.habitat.as_ref().map(|habitat| habitat.source.clone());
        for (name, _) in HABITATS {
            let chosen = (open.as_deref() == Some(name)).then_some(());
            if choices(ui, chosen, &[((), &capitalised(name), "Open this habitat")]).is_some() {
                self.open_habitat(name.to_owned(), None);
            }
        }
        section(ui, "Your own");
        if wide_button(ui, "Open a habitat", "A .toml file") {
            self.choose_file(Purpose::Open);
        }
        if open.is_some() {
            if wide_button(ui, "Open a board", "A .csv file for this habitat") {
                self.choose_file(Purpose::OpenBoard);
            }
            quiet(
                ui,
                "Save writes the board as CSV. A habitat starts with it if its file says initial = \"Board.csv\".",
            );
        }
    }

    pub(super) fn brush_panel(&mut self, ui: &mut Ui) {
        ScrollArea::vertical().show(ui, |ui| {
            let Some(model) = &mut self.habitat else { return };
            species_brushes(ui, model);
            ground_brushes(ui, model);
            section(ui, "Brush");
            let sizes = [
                (0, "One cell", "Paint one cell at a time"),
                (1, "Small", "3 cells wide"),
                (4, "Large", "9 cells wide"),
            ];
            model.brush_reach =
                choices(ui, Some(model.brush_reach), &sizes).unwrap_or(model.brush_reach);
            let fillings = [
                (false, "Clear", "Empty the board"),
                (true, "Fill at random", "Seed it as the saver does"),
            ];
            match choices(ui, None, &fillings) {
                Some(true) => model.seed(rand::random()),
                Some(false) => model.clear(),
                None => {}
            }
            section(ui, "View");
            self.zoom_buttons(ui);
            self.theme_menu(ui);
        });
    }
}

fn species_brushes(ui: &mut Ui, model: &mut HabitatModel) {
    section(ui, "Species");
    let chosen = if let Site::Occupied(organism) = model.brush { Some(organism) } else { None };
    let habitat = &model.world.habitat;
    for (index, species) in (0..).zip(&habitat.species) {
        let is_chosen = chosen.is_some_and(|organism| organism.form.species == index);
        let button = Button::new(format!("      {}", printable(&species.name)))
            .right_text(with_commas(model.world.populations[usize::from(index)] as u64))
            .selected(is_chosen)
            .truncate()
            .min_size(vec2(ui.available_width(), 26.0));
        let response = explained(ui.add(button), "Paint this species");
        let [_, red, green, blue] = species.colour.to_be_bytes();
        ui.painter().circle_filled(
            response.rect.left_center() + vec2(15.0, 0.0),
            5.0,
            Color32::from_rgb(red, green, blue),
        );
        if response.clicked() && !is_chosen {
            let form = Form { species: index, stage: species.stages.len() as u8 - 1 };
            model.brush = Site::Occupied(Organism { form, sex: species.sexes[0], spent: 0 });
        }
    }
    let Site::Occupied(organism) = &mut model.brush else { return };
    let species = &habitat.species[usize::from(organism.form.species)];
    let stages: Vec<&str> = species.stages.iter().map(|(stage, _)| stage.name()).collect();
    if stages.len() > 1 {
        let picked = labelled(ui, "Stage", LABEL_WIDTH, |ui| {
            menu(ui, "The stage to paint", organism.form.stage.into(), &stages)
        });
        organism.form.stage = picked.map_or(organism.form.stage, |index| index as u8);
    }
    let sexes: Vec<&str> = species.sexes.iter().map(|&sex| Sex::NAMED[sex as usize].0).collect();
    if sexes.len() > 1 {
        let present = species.sexes.iter().position(|&sex| sex == organism.sex).unwrap_or(0);
        let picked =
            labelled(ui, "Sex", LABEL_WIDTH, |ui| menu(ui, "The sex to paint", present, &sexes));
        organism.sex = species.sexes[picked.unwrap_or(present)];
    }
}

fn ground_brushes(ui: &mut Ui, model: &mut HabitatModel) {
    section(ui, "Ground");
    let poison = if let Site::Poisoned(_) = model.brush { model.brush } else { Site::Poisoned(10) };
    for row in [
        [
            (Site::Empty, "Empty", "Rub out"),
            (Site::Unlivable, "Unlivable", "Nothing ever lives here"),
        ],
        [
            (Site::Deserted, "Deserted", "What some species leave when they die"),
            (poison, "Poisoned", "Nothing is born here for a time"),
        ],
    ] {
        model.brush = choices(ui, Some(model.brush), &row).unwrap_or(model.brush);
    }
    if let Site::Poisoned(time) = &mut model.brush {
        let field = DragValue::new(time).range(1..=LONGEST_POISON).suffix(" generations");
        labelled(ui, "For", LABEL_WIDTH, |ui| {
            style::explained(
                ui.add_sized([ui.available_width(), 26.0], field),
                "How long the poison lasts",
            )
        });
    }
}
