//! Small pictures of patterns.

use crate::library::Entry;
use crate::paint::{Camera, Size};
use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, pos2};
use rustc_hash::FxHashMap;

const MOST_KEPT: usize = 300;

/// By fingerprint. All are of one size.
#[derive(Default)]
pub struct Thumbnails(FxHashMap<u64, TextureHandle>);

impl Thumbnails {
    /// Between two frames, as a picture that is drawn must last until the frame's end.
    pub fn tidy(&mut self) {
        if self.0.len() > MOST_KEPT {
            self.0.clear();
        }
    }

    /// `rect` is a square.
    pub fn draw(&mut self, ui: &Ui, entry: &Entry, rect: Rect, colour: Color32) {
        let texture =
            self.0.entry(entry.fingerprint).or_insert_with(|| thumbnail(ui, entry, rect.width()));
        ui.painter().image(
            texture.id(),
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            colour,
        );
    }
}

fn thumbnail(ui: &Ui, entry: &Entry, points: f32) -> TextureHandle {
    let side = (points * ui.pixels_per_point()) as usize;
    let bounds = entry.pattern.bounds();
    let zoom = (side as f64 * 0.86 / bounds.long_side() as f64).min(side as f64 / 7.0);
    let zoom = if zoom >= 1.0 { zoom.floor() } else { zoom };
    let camera = Camera::centred_on(Size::new(side as u32, side as u32), bounds, zoom);
    let dot = camera.cell_size() as usize - usize::from(zoom >= 3.0);
    let mut image = ColorImage::filled([side; 2], Color32::TRANSPARENT);
    for cell in entry.pattern.sketch((1.0 / zoom) as i64) {
        let [left, top] = camera.pixel_of(cell).map(|at| at as usize);
        for y in top..top + dot {
            image.pixels[y * side + left..][..dot].fill(Color32::WHITE);
        }
    }
    ui.ctx().load_texture(&entry.name, image, TextureOptions::NEAREST)
}
