//! Small pictures of patterns, which are made off the window's thread.

use crate::base::job::Job;
use crate::files::library::Entry;
use crate::files::settings::Settings;
use crate::paint::{Image, Size};
use crate::show::portrait;
use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, Vec2};
use rustc_hash::FxHashMap;

const MOST_KEPT: usize = 300;
/// Each has a thread.
const MOST_UNDER_WAY: usize = 3;

/// By fingerprint. All are of one size.
#[derive(Default)]
pub struct Thumbnails {
    ready: FxHashMap<u64, TextureHandle>,
    under_way: FxHashMap<u64, Job<Image>>,
}

impl Thumbnails {
    /// Between two frames, as a picture that is drawn must last until the frame's end.
    pub fn tidy(&mut self, context: &egui::Context) {
        if self.ready.len() > MOST_KEPT {
            self.ready.clear();
        }
        self.under_way.retain(|&fingerprint, job| {
            // One that has failed stays blank, and is not tried again.
            let image = if job.is_over() { Some(Image::new(Size::new(1, 1))) } else { job.take() };
            let Some(image) = image else { return true };
            self.ready.insert(fingerprint, texture_of(&image, context));
            false
        });
    }

    /// White leaves its colours as they are.
    pub fn draw(&mut self, ui: &Ui, entry: &Entry, rect: Rect, tint: Color32) {
        ui.painter().rect_filled(rect, 5.0, Color32::BLACK);
        if let Some(texture) = self.ready.get(&entry.fingerprint) {
            egui::Image::new((texture.id(), rect.size()))
                .tint(tint)
                .corner_radius(5)
                .paint_at(ui, rect);
        } else if self.under_way.len() < MOST_UNDER_WAY {
            let size = pixels(ui, rect.size());
            let pattern = entry.pattern.clone();
            let paint = move || portrait(&pattern, size, Settings::default().theme_for(0));
            self.under_way.entry(entry.fingerprint).or_insert_with(|| Job::start(paint));
        }
    }
}

pub fn pixels(ui: &Ui, points: Vec2) -> Size {
    let pixels = (points * ui.pixels_per_point()).round();
    Size::new(pixels.x as u32, pixels.y as u32)
}

pub fn texture_of(image: &Image, context: &egui::Context) -> TextureHandle {
    let colour = |pixel: &u32| {
        let [_, red, green, blue] = pixel.to_be_bytes();
        Color32::from_rgb(red, green, blue)
    };
    let size = [image.size.width as usize, image.size.height as usize];
    let copy = ColorImage::new(size, image.pixels.iter().map(colour).collect());
    context.load_texture("preview", copy, TextureOptions::NEAREST)
}
