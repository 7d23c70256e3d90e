//! The panel for the board, seeding and the view.

use super::App;
use super::style::{button, choices, explained, menu, quiet, section};
use crate::editor::model::{CellSize, Zoom};
use crate::grid::{Board, Edges};
use crate::settings::Key;
use egui::{DragValue, ScrollArea, Slider, Ui};

const LONGEST_SIDE: u32 = 100_000;

pub struct Tools {
    /// What is typed for a board of any size.
    sides: [u32; 2],
    /// Kept while the board is endless, for when it no longer is.
    edges: Edges,
    density_percent: u32,
}

impl Default for Tools {
    fn default() -> Self {
        Self { sides: [48, 32], edges: Edges::Wrap, density_percent: 30 }
    }
}

impl App {
    pub(super) fn tool_panel(&mut self, ui: &mut Ui) {
        ScrollArea::vertical().show(ui, |ui| {
            self.board_tools(ui);
            self.seed_tools(ui);
            self.view_tools(ui);
        });
    }

    fn board_tools(&mut self, ui: &mut Ui) {
        section(ui, "Board");
        let board = self.model.life().board();
        let width = ui.available_width();
        let sides = [board.width, board.height].map(|side| side.map_or(0, u32::from));
        let mut wanted =
            choices(ui, width, Some(sides), &[([0, 0], "Endless", "A board with no edges")]);
        let small = "A small board. Shrinking can be undone";
        wanted = wanted.or(choices(
            ui,
            width,
            Some(sides),
            &[([7, 7], "7×7", small), ([14, 14], "14×14", small), ([21, 21], "21×21", small)],
        ));
        ui.horizontal(|ui| {
            for (side, tip) in
                self.tools.sides.iter_mut().zip(["The width of a board of any size", "Its height"])
            {
                explained(
                    ui.add_sized(
                        [(width + 2.0) / 3.0 - 6.0, 26.0],
                        DragValue::new(side).range(1..=LONGEST_SIDE),
                    ),
                    tip,
                );
            }
            wanted = wanted.or(choices(
                ui,
                ui.available_width(),
                Some(sides),
                &[(self.tools.sides, "Use", "Make the board this size")],
            ));
        });
        if board != Board::PLANE {
            self.tools.edges = board.edges;
        }
        let edges = [
            (Edges::Wrap, "Wrap", "Opposite edges meet"),
            (Edges::Walls, "Walls", "Nothing lives beyond the edges"),
        ];
        let edges = ui
            .add_enabled_ui(board != Board::PLANE, |ui| {
                choices(ui, width, Some(board.edges), &edges)
            })
            .inner;
        if wanted.is_some() || edges.is_some() {
            let [width, height] = wanted.unwrap_or(sides);
            if let Err(problem) =
                self.model.set_board(Board::new(edges.unwrap_or(self.tools.edges), width, height))
            {
                self.report(Err(problem));
            }
        }
    }

    fn seed_tools(&mut self, ui: &mut Ui) {
        section(ui, "Seed");
        ui.spacing_mut().slider_width = ui.available_width() - 62.0;
        let slider = explained(
            ui.add(Slider::new(&mut self.tools.density_percent, 1..=99).suffix("%")),
            "The share of cells that are alive",
        );
        let again = choices(
            ui,
            ui.available_width(),
            None,
            &[((), "Fill at random", "Clear the board, and fill it or the view at this density")],
        );
        if again.is_some() || slider.drag_stopped() {
            self.model.seed(f64::from(self.tools.density_percent) / 100.0, rand::random());
        }
    }

    fn view_tools(&mut self, ui: &mut Ui) {
        section(ui, "View");
        let sizes = [
            (CellSize::Big, "Big", "Big cells"),
            (CellSize::Medium, "Medium", "Medium cells"),
            (CellSize::Small, "Small", "Small cells"),
        ];
        let zoom = self.model.camera.zoom();
        let present = sizes.iter().map(|&(size, ..)| size).find(|size| size.zoom() == zoom);
        if let Some(size) = choices(ui, ui.available_width(), present, &sizes) {
            self.model.set_zoom(size.zoom());
        }
        ui.horizontal(|ui| {
            if button(ui, "−", "Zoom out (-, or the wheel)", true) {
                self.model.zoom(Zoom::Out);
            }
            if button(ui, "+", "Zoom in (+, or the wheel)", true) {
                self.model.zoom(Zoom::In);
            }
            let fit = [((), "Fit to pattern", "Show all of it (F)")];
            if choices(ui, ui.available_width(), None, &fit).is_some() {
                self.model.fit(0);
            }
        });
        let themes = self.preferences.settings.themes.clone();
        let names: Vec<&str> = themes.iter().map(|theme| theme.name.as_str()).collect();
        let present = names.iter().position(|name| *name == self.theme.name).unwrap_or(0);
        if let Some(index) = menu(ui, "The board's theme", present, &names) {
            self.theme = themes[index].clone();
        }
        let mut complains = !self.model.is_silent;
        if explained(
            ui.checkbox(&mut complains, "Removed cells say “Hey!”"),
            Key::named("complaints").help,
        )
        .changed()
        {
            self.model.is_silent = !complains;
            self.store_setting("complaints", Some(complains.into()));
        }
        ui.add_space(6.0);
        quiet(
            ui,
            "Click or drag to draw. Pan with the arrow keys, or drag with Shift or the right button.",
        );
    }
}
