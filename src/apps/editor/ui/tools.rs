//! The panel for a pattern's tools, parts, rule, board and view.

use super::App;
use super::dialogs::Dialog;
use crate::apps::editor::model::{Action, CellSize, EditHistory, Tool, Zoom};
use crate::apps::gui::style::{
    button, checkbox, choices, choices_within, explained, labelled, menu, section, wide_button,
};
use crate::files::settings::Key;
use crate::world::grid::{Board, Edges};
use crate::world::rule::{self, Rule};
use egui::{DragValue, ScrollArea, Slider, TextEdit, Ui, vec2};

const LONGEST_SIDE: u32 = 100_000;

pub struct Tools {
    /// What is typed for a board of any size.
    sides: [u32; 2],
    /// Kept while the board is endless, for when it no longer is.
    edges: Edges,
    density_percent: u32,
    /// While the user types a rule.
    typed_rule: Option<String>,
}

impl Default for Tools {
    fn default() -> Self {
        Self { sides: [48, 32], edges: Edges::Wrap, density_percent: 30, typed_rule: None }
    }
}

impl App {
    pub(super) fn tool_panel(&mut self, ui: &mut Ui) {
        ScrollArea::vertical().show(ui, |ui| {
            self.pointer_tools(ui);
            self.rule_tools(ui);
            self.board_tools(ui);
            self.seed_tools(ui);
            self.view_tools(ui);
        });
    }

    fn pointer_tools(&mut self, ui: &mut Ui) {
        ui.add_space(6.0);
        let tools = [
            (
                Tool::Draw,
                "Draw",
                "Click or drag to add and remove cells (D). Pan with Shift or the right button",
            ),
            (
                Tool::Select,
                "Select",
                "Drag a rectangle, and then drag that to move it (S). Ctrl+A selects all",
            ),
        ];
        self.model.tool = choices(ui, Some(self.model.tool), &tools).unwrap_or(self.model.tool);
        let commands: [(usize, &str, &str); 4] = [
            (0, "Copy", "Copy the selection or the board as RLE (Ctrl+C)"),
            (1, "Paste", "Place a pattern, an apgcode or a web link from the clipboard (Ctrl+V)"),
            (2, "Text", "Place a text, or gliders that write it (T)"),
            (3, "Clear", "Empty the board and the rewind list"),
        ];
        match choices(ui, None, &commands) {
            Some(0) => _ = self.copy(ui.ctx()),
            Some(1) => self.wants_clipboard = true,
            Some(2) => self.dialog = Some(Dialog::Write(String::new(), true)),
            Some(_) => self.model.stop_and(EditHistory::clear),
            None => {}
        }
        section(ui, "Place");
        if let Some(part) = self.parts.show(ui) {
            self.place(part);
        }
    }

    fn rule_tools(&mut self, ui: &mut Ui) {
        section(ui, "Rule");
        let present = self.model.life().rule();
        let mut wanted: Option<String> = None;
        ui.horizontal(|ui| {
            let mut text = self.tools.typed_rule.take().unwrap_or_else(|| present.to_string());
            let field =
                ui.add(TextEdit::singleline(&mut text).desired_width(78.0).margin(vec2(6.0, 5.0)));
            let field = explained(field, "Type any rule, such as B36/S23, B2-a/S12 or 345/2/4");
            if field.has_focus() {
                self.tools.typed_rule = Some(text);
            } else if field.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape))
            {
                wanted = Some(text);
            }
            let names: Vec<&str> = rule::well_known().collect();
            let chosen =
                names.iter().position(|&name| Some(name) == present.name()).unwrap_or(names.len());
            if let Some(index) = menu(ui, "Well-known rules", chosen, &names) {
                wanted = Some(names[index].to_owned());
            }
        });
        if let Some(text) = wanted {
            self.command(|model| model.set_rule(text.parse::<Rule>()?));
        }
    }

    fn board_tools(&mut self, ui: &mut Ui) {
        section(ui, "Board");
        let board = self.model.life().board();
        let third = (ui.available_width() + 2.0) / 3.0 - 6.0;
        let sides = board.sides();
        let small = "A small board. Shrinking can be undone";
        let sizes = [
            ([0, 0], "Endless", "A board with no edges"),
            ([7, 7], "7×7", small),
            ([14, 14], "14×14", small),
            ([21, 21], "21×21", small),
        ];
        let row = ui.horizontal(|ui| {
            let endless = choices_within(ui, third, Some(sides), &sizes[..1]);
            endless.or(choices(ui, Some(sides), &sizes[1..]))
        });
        let mut wanted = row.inner;
        ui.horizontal(|ui| {
            let tips = ["The width of a board of any size", "Its height"];
            for (side, tip) in self.tools.sides.iter_mut().zip(tips) {
                let field = DragValue::new(side).range(1..=LONGEST_SIDE);
                explained(ui.add_sized([third, 26.0], field), tip);
            }
            let typed = (self.tools.sides, "Use", "Make the board this size");
            wanted = wanted.or(choices(ui, Some(sides), &[typed]));
        });
        if board != Board::PLANE {
            self.tools.edges = board.edges;
        }
        let edges = [
            (Edges::Wrap, "Wrap", "Opposite edges meet"),
            (Edges::Walls, "Walls", "Nothing lives beyond the edges"),
        ];
        let edges =
            if board == Board::PLANE { None } else { choices(ui, Some(board.edges), &edges) };
        if wanted.is_some() || edges.is_some() {
            let [width, height] = wanted.unwrap_or(sides);
            let board = Board::new(edges.unwrap_or(self.tools.edges), width, height);
            self.command(|model| model.set_board(board));
        }
    }

    fn seed_tools(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().slider_width = 76.0;
            let slider = Slider::new(&mut self.tools.density_percent, 1..=99).suffix("%");
            let slider = explained(ui.add(slider), "The share of cells that are alive");
            if wide_button(ui, "Fill", "Clear the board, and fill it or the view at random")
                || slider.drag_stopped()
            {
                self.model.seed(f64::from(self.tools.density_percent) / 100.0, rand::random());
            }
        });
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
        if let Some(size) = choices(ui, present, &sizes) {
            self.model.set_zoom(size.zoom());
        }
        self.zoom_buttons(ui);
        self.theme_menu(ui);
        ui.spacing_mut().interact_size.y = 18.0;
        let mut follows = self.model.follows;
        if checkbox(ui, &mut follows, "Follow the pattern", "Keep all of it in view as it runs") {
            self.model.set_following(follows);
        }
        let mut complains = !self.model.is_silent;
        if checkbox(ui, &mut complains, "Removed cells say “Hey!”", Key::named("complaints").help)
        {
            self.model.is_silent = !complains;
            self.store_setting("complaints", complains.into());
        }
    }

    pub(super) fn zoom_buttons(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if button(ui, "−", "Zoom out (-, or the wheel)", true) {
                self.zoom(Zoom::Out);
            }
            if button(ui, "+", "Zoom in (+, or the wheel)", true) {
                self.zoom(Zoom::In);
            }
            if wide_button(ui, "Fit to window", "Show all of it (F)") {
                self.act(Action::Fit);
            }
        });
    }

    pub(super) fn theme_menu(&mut self, ui: &mut Ui) {
        let themes = self.settings.themes.clone();
        let names: Vec<&str> = themes.iter().map(|theme| theme.name.as_str()).collect();
        let present = names.iter().position(|name| *name == self.theme.name).unwrap_or(0);
        let tip = Key::named("editor-theme").help;
        if let Some(index) = labelled(ui, "Theme", 52.0, |ui| menu(ui, tip, present, &names)) {
            self.theme = themes[index].clone();
            self.store_setting("editor-theme", names[index].into());
        }
    }
}
