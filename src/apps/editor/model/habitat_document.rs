//! A habitat as the widgets see it.

use super::HabitatModel;
use super::document::{Action, Document, Summary};
use crate::base::problem::Result;
use crate::paint::{Camera, Frame, Rect, Theme};
use crate::world::grid::{Bounds, Cell};
use std::sync::Arc;
use std::time::Duration;

impl Document for HabitatModel {
    fn act(&mut self, action: Action, now: Duration) -> Result<()> {
        match action {
            Action::Press(cell, _) => self.press(cell),
            Action::PointAt(cell) => self.point_at(cell),
            Action::Release => self.release(),
            Action::Resize(screen) => self.set_screen(screen),
            Action::Pan(pixels) => self.camera = self.camera.panned(pixels),
            Action::ZoomAt(pixel, direction) => self.zoom_at(pixel, direction),
            Action::Fit => self.fit(),
            Action::Step => self.step(),
            Action::ToggleRunning => self.toggle_running(now),
            Action::SetSpeed(speed) => self.speed = speed,
            Action::Undo => self.undo(),
            Action::Redo => self.redo(),
        }
        Ok(())
    }

    fn summary(&self) -> Summary {
        Summary {
            name: self.world.habitat.name.clone(),
            path: self.board_file.clone(),
            is_edited: self.has_unsaved_work(),
            can_undo: self.can_undo(),
            can_redo: self.can_redo(),
            is_running: self.is_running(),
            speed: self.speed,
            generation: self.generation(),
            population: self.world.populations.iter().sum::<usize>() as u64,
            jump: None,
        }
    }

    fn camera(&self) -> Camera {
        self.camera
    }

    fn cell_at(&self, pixel: [f64; 2]) -> Cell {
        self.layout().cell_at(pixel.map(|at| at as i32), &self.camera)
    }

    /// Of their first cell, as a habitat has no selection.
    fn rect_of(&self, bounds: Bounds) -> Rect {
        self.layout().rect_of(bounds.corner(), &self.camera)
    }

    fn update(&mut self, theme: &Arc<Theme>, now: Duration) -> Option<Duration> {
        let next = self.advance(now);
        let layout = self.layout();
        self.canvas.paint(&self.world, layout, self.camera, theme);
        next
    }

    fn draw(&self, window: &mut Frame, corner: [i32; 2], _: &Theme) {
        window.paste(&self.canvas.image, corner, window.size.rect());
    }
}
