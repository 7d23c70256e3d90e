//! All that is on the screen: a world's picture, the one that it is replacing, and labels.
//!
//! A painter paints its changes straight into the frame. Where a label or a dissolve also covers
//! a changed pixel, that pixel is stale, and is then worked out again from nothing.

use super::dissolve::Dissolve;
use super::{Colour, Damage, DissolveRange, Frame, Label, Picture, Rect, Size};

#[derive(Clone, Copy, Debug)]
pub enum LabelSlot {
    Caption,
    Warning,
    TimeOfDay,
    Notice,
}

pub struct Composition {
    screen: Size,
    damage: Damage,
    stale: Damage,
    dissolve: Option<Dissolve>,
    /// Each with its opacity.
    labels: [Option<(Label, u8)>; 4],
}

impl Composition {
    /// All of it is stale.
    pub fn new(screen: Size) -> Self {
        let mut stale = Damage::new(screen);
        stale.add(screen.rect());
        Self {
            screen,
            damage: Damage::new(screen),
            stale,
            dissolve: None,
            labels: Default::default(),
        }
    }

    pub fn screen(&self) -> Size {
        self.screen
    }

    /// What the last frame changed.
    pub fn damage(&self) -> &[Rect] {
        self.damage.merged()
    }

    pub fn make_all_stale(&mut self) {
        self.stale.add(self.screen.rect());
    }

    pub fn start_dissolve(&mut self, outgoing: Box<dyn Picture>, incoming: &dyn Picture) {
        self.advance_dissolve(1.0, &*outgoing);
        self.dissolve = Some(Dissolve::new(outgoing, incoming, self.screen));
    }

    /// `progress` goes from 0 to 1.
    pub fn advance_dissolve(&mut self, progress: f32, incoming: &dyn Picture) {
        if let Some(dissolve) = &mut self.dissolve {
            dissolve.advance(progress, incoming, &mut self.stale);
        }
        if progress >= 1.0 {
            self.dissolve = None;
        }
    }

    pub fn is_dissolving(&self) -> bool {
        self.dissolve.is_some()
    }

    /// A new label is invisible until it is given an opacity.
    pub fn set_label(&mut self, slot: LabelSlot, label: Option<Label>) {
        self.set_opacity(slot, 0);
        self.labels[slot as usize] = label.map(|label| (label, 0));
    }

    pub fn has_label(&self, slot: LabelSlot) -> bool {
        self.labels[slot as usize].is_some()
    }

    pub fn set_opacity(&mut self, slot: LabelSlot, opacity: u8) {
        if let Some((label, shown)) = &mut self.labels[slot as usize]
            && *shown != opacity
        {
            *shown = opacity;
            self.stale.add(label.rect());
        }
    }

    /// Has all that the picture now shows drawn again, as before and after a move of the camera.
    pub fn make_stale(&mut self, picture: &dyn Picture) {
        picture.add_damage(&DissolveRange::ALL, &mut self.stale);
    }

    /// Returns where the picture's painter is to note what it changes.
    pub fn begin_frame(&mut self, picture: Option<&dyn Picture>) -> &mut Damage {
        self.damage.clear();
        let paints_in_place = self.dissolve.is_none() && picture.is_some_and(Picture::is_crisp);
        if paints_in_place { &mut self.damage } else { &mut self.stale }
    }

    /// Draws what is stale. Without a picture, the screen is black.
    pub fn finish_frame(&mut self, picture: Option<&dyn Picture>, frame: &mut Frame) {
        for (label, _) in self.labels.iter().flatten().filter(|(_, opacity)| *opacity > 0) {
            for rect in self.damage.merge() {
                self.stale.add(rect.intersection(label.rect()));
            }
        }
        self.stale.merge();
        for &rect in self.stale.merged() {
            self.draw(picture, frame, rect);
            self.damage.add(rect);
        }
        self.stale.clear();
        self.damage.merge();
    }

    pub fn draw(&self, picture: Option<&dyn Picture>, frame: &mut Frame, clip: Rect) {
        let Some(picture) = picture else { return frame.fill(clip, Colour::BLACK) };
        frame.fill(clip, picture.theme().background);
        match &self.dissolve {
            Some(dissolve) => dissolve.draw(picture, frame, clip),
            None => picture.draw(frame, clip, &DissolveRange::ALL),
        }
        for (label, opacity) in self.labels.iter().flatten() {
            label.draw(frame, clip, *opacity, picture.theme());
        }
    }
}
