//! A picture of each theme.

use crate::apps::render::OfflineRenderer;
use crate::files::library::Library;
use crate::files::settings::{CameraChoice, Settings};
use crate::paint::{Image, Size, Theme};
use crate::show::{PatternSource, SceneBuilder};
use std::sync::Arc;
use std::time::Duration;

/// It is wide and busy, and shows footprints, trails and ages at once.
const PATTERN: &str = "Twin Bees Shuttle";
const MOMENT: Duration = Duration::from_millis(5_050);
const SEED: u64 = 4;
/// Along the short side.
const CELLS: u32 = 23;

pub fn of(theme: Arc<Theme>, size: Size) -> Image {
    let settings = Settings {
        themes: vec![theme],
        caption: false,
        camera: CameraChoice::Still,
        cell_size: Some((size.height / CELLS).max(1)),
        ..Settings::default()
    };
    let entry = Library::built_in().get(PATTERN).expect("the pattern is built in").clone();
    let builder = SceneBuilder::new(settings, PatternSource::of_entry(entry), SEED);
    OfflineRenderer::new(builder, size, &|_| {}).image(MOMENT)
}

/// Upright strips of the pictures, side by side.
pub fn mixed(pictures: &[&Image], size: Size) -> Image {
    let mut mixed = Image::new(size);
    let (count, whole) = (pictures.len() as i32, size.rect());
    for (index, &picture) in (0..).zip(pictures) {
        mixed.frame().paste(picture, [0, 0], whole.moved(whole.width() * index / count, 0));
    }
    mixed
}
