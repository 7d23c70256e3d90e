//! The show in a small picture among the widgets.

use crate::apps::gui::repaint_in;
use crate::apps::gui::thumbnails::texture_of;
use crate::files::folders::Folders;
use crate::files::settings::{Battery, Settings};
use crate::paint::{Image, Size};
use crate::platform::{local_time, workers};
use crate::show::Show;
use egui::{TextureHandle, TextureId};
use std::time::Duration;

pub struct Preview {
    show: Show,
    image: Image,
    texture: Option<TextureHandle>,
}

impl Preview {
    pub fn new(settings: &Settings, folders: Option<Folders>, size: Size) -> Self {
        let settings = Settings {
            pattern: None,
            battery: Battery::Play,
            follows_system_motion: false,
            cell_size: None,
            seed: None,
            ..settings.clone()
        };
        let worker = workers::background_worker(&settings, folders, None);
        let mut show = Show::new(size, 0, worker);
        show.set_local_time(|_| local_time::now());
        Self { show, image: Image::new(size), texture: None }
    }

    pub fn advance(&mut self, context: &egui::Context, size: Size, now: Duration) -> TextureId {
        if self.image.size != size {
            self.image = Image::new(size);
        }
        if let Some(next) = self.show.advance(&mut self.image.frame(), now).next {
            repaint_in(context, next.saturating_sub(now));
        }
        if !self.show.damage().is_empty() {
            self.texture = None;
        }
        self.texture.get_or_insert_with(|| texture_of(&self.image, context)).id()
    }
}
