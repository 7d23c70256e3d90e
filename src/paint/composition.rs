//! All that is on the screen: a world's picture, the one that it is replacing, their light, and labels.
//!
//! A painter paints its changes straight into the frame, or into a layer if there is light or a lag
//! to add. Where a label or a dissolve also covers a changed pixel, that pixel is stale, and is then
//! worked out again from nothing.

use super::dissolve::Dissolve;
use super::motion_blur::{self, MotionBlur};
use super::{
    Colour, Damage, DissolveRange, Frame, Image, Label, Light, Picture, Rect, Refresh, Size, Theme,
};
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
pub enum LabelSlot {
    Caption,
    Finale,
    Warning,
    TimeOfDay,
    Notice,
}

/// Each with its opacity.
type Labels = [Option<(Label, u8)>; 5];

pub struct Composition {
    screen: Size,
    damage: Damage,
    stale: Damage,
    /// Where labels have changed.
    relabelled: Damage,
    dissolve: Option<Dissolve>,
    labels: Labels,
    layer: Option<Layer>,
    /// Only while the frame may have to lag.
    blur: Option<MotionBlur>,
    /// In 256ths.
    brightness: u16,
}

const FULL_BRIGHTNESS: u16 = 256;

/// The cells alone, while they are not just what the frame is to show.
struct Layer {
    cells: Image,
    light: Option<Light>,
    /// That of the labels.
    theme: Arc<Theme>,
}

impl Layer {
    fn draw(&mut self, labels: &Labels, brightness: u16, frame: &mut Frame, rect: Rect) {
        match &mut self.light {
            Some(light) => light.draw(&self.cells, frame, rect),
            None => _ = frame.paste(&self.cells, [0, 0], rect),
        }
        draw_labels(labels, &self.theme, frame, rect);
        dim(frame, rect, brightness);
    }
}

fn dim(frame: &mut Frame, rect: Rect, brightness: u16) {
    if brightness == FULL_BRIGHTNESS {
        return;
    }
    for span in frame.size.spans(rect) {
        for byte in bytemuck::cast_slice_mut::<u32, u8>(&mut frame.pixels[span]) {
            *byte = (u16::from(*byte).wrapping_mul(brightness).wrapping_add(128) >> 8) as u8;
        }
    }
}

fn draw_labels(labels: &Labels, theme: &Theme, frame: &mut Frame, clip: Rect) {
    for (label, opacity) in labels.iter().flatten() {
        label.draw(frame, clip, *opacity, theme);
    }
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
            relabelled: Damage::new(screen),
            dissolve: None,
            labels: Default::default(),
            layer: None,
            blur: None,
            brightness: FULL_BRIGHTNESS,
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

    pub fn move_label(&mut self, slot: LabelSlot, pixels: [i32; 2]) {
        if let Some((label, _)) = &mut self.labels[slot as usize] {
            self.relabelled.add(label.rect());
            label.move_by(pixels);
            self.relabelled.add(label.rect());
        }
    }

    pub fn set_opacity(&mut self, slot: LabelSlot, opacity: u8) {
        if let Some((label, shown)) = &mut self.labels[slot as usize]
            && *shown != opacity
        {
            *shown = opacity;
            self.relabelled.add(label.rect());
        }
    }

    /// Has all that the picture now shows drawn again, as before and after a move of the camera.
    pub fn make_stale(&mut self, picture: &dyn Picture) {
        picture.add_damage(&DissolveRange::ALL, &mut self.stale);
    }

    /// From 0, which is black, to 1.
    pub fn set_brightness(&mut self, brightness: f32) {
        let brightness = (brightness * f32::from(FULL_BRIGHTNESS)).round() as u16;
        if std::mem::replace(&mut self.brightness, brightness) != brightness {
            self.make_all_stale();
        }
    }

    /// Whether `finish_frame` may be asked to lag, from the next frame on.
    pub fn set_may_lag(&mut self, may_lag: bool) {
        if may_lag != self.blur.is_some() {
            self.blur = may_lag.then(|| MotionBlur::new(self.screen));
        }
    }

    /// Returns what the picture's painter is to paint into, and where it is to note its changes.
    pub fn begin_frame<'a>(
        &'a mut self,
        picture: &dyn Picture,
        frame: &'a mut Frame,
    ) -> (Frame<'a>, &'a mut Damage) {
        self.damage.clear();
        self.choose_layer(picture);
        if self.layer.is_none() {
            frame.catch_up();
        }
        let canvas = self.layer.as_mut().map_or(frame.reborrowed(), |layer| layer.cells.frame());
        let paints_in_place = self.dissolve.is_none() && picture.is_crisp();
        (canvas, if paints_in_place { &mut self.damage } else { &mut self.stale })
    }

    fn choose_layer(&mut self, picture: &dyn Picture) {
        let outgoing = self.dissolve.as_ref().map(Dissolve::outgoing);
        let is_lit = picture.glow() > 0.0 || outgoing.is_some_and(|outgoing| outgoing.glow() > 0.0);
        let was_lit = self.layer.as_ref().is_some_and(|layer| layer.light.is_some());
        let needs_layer = is_lit || self.blur.is_some() || self.brightness != FULL_BRIGHTNESS;
        if is_lit != was_lit || (needs_layer && self.layer.is_none()) {
            self.make_all_stale();
            // The old one is freed first, so that the two never take memory together.
            self.layer = None;
            let light = is_lit.then(|| Light::new(self.screen));
            self.layer = Some(Layer {
                cells: Image::new(self.screen),
                light,
                theme: picture.theme().clone(),
            });
        }
        match &mut self.layer {
            Some(layer) if needs_layer => layer.theme = picture.theme().clone(),
            _ => self.layer = None,
        }
    }

    /// After the painter: draws what is stale, and works out the light.
    pub fn draw_changes(&mut self, picture: &dyn Picture, frame: &mut Frame, refresh: Refresh) {
        let Self { damage, stale, relabelled, dissolve, labels, layer, .. } = self;
        if layer.is_none() {
            stale.take_from(relabelled);
            for (label, _) in labels.iter().flatten().filter(|(_, opacity)| *opacity > 0) {
                for rect in damage.merge() {
                    stale.add(rect.intersection(label.rect()));
                }
            }
        }
        for &rect in stale.merge() {
            if let Some(layer) = layer {
                draw_cells(picture, dissolve.as_ref(), &mut layer.cells.frame(), rect);
            } else {
                draw_cells(picture, dissolve.as_ref(), frame, rect);
                draw_labels(labels, picture.theme(), frame, rect);
            }
        }
        damage.take_from(stale);
        if let Some(Layer { cells, light: Some(light), .. }) = layer {
            match dissolve {
                Some(dissolve) => light.update(cells, &dissolve.sources(picture), refresh, damage),
                None => light.update(cells, &[(picture, 1.0)], refresh, damage),
            }
        }
        damage.take_from(relabelled);
    }

    /// Whether the light still needs refreshing, even if no cell changes.
    pub fn is_glowing(&self) -> bool {
        matches!(&self.layer, Some(Layer { light: Some(light), .. }) if !light.is_settled())
    }

    /// In place of `begin_frame` and `draw_changes`, while there is no picture.
    pub fn draw_nothing(&mut self, frame: &mut Frame) {
        frame.catch_up();
        self.damage.clear();
        for &rect in self.stale.merge() {
            frame.fill(rect, Colour::BLACK);
            self.damage.add(rect);
        }
        self.stale.clear();
    }

    /// What `finish_frame` would make of one pixel.
    pub fn pixel_after(&mut self, frame: &mut Frame, index: usize, share: f32) -> u32 {
        frame.catch_up();
        let old = frame.pixels[index];
        let Some(layer) = &mut self.layer else { return old };
        let width = self.screen.width as usize;
        let pixel = Rect::new((index % width) as i32, (index / width) as i32, 1, 1);
        layer.draw(&self.labels, self.brightness, frame, pixel);
        let target = std::mem::replace(&mut frame.pixels[index], old);
        motion_blur::followed(old, target, share)
    }

    /// Brings the frame `share` of the way to the picture. Less than all needs `set_may_lag`.
    pub fn finish_frame(&mut self, frame: &mut Frame, share: f32) {
        let Self { damage, labels, layer, blur, brightness, .. } = self;
        if let Some(blur) = blur {
            damage.take_from(&mut blur.behind);
        }
        damage.merge();
        let Some(layer) = layer else { return frame.catch_up() };
        let lags = blur.is_some() && share < 1.0;
        frame.catch_up_outside(if lags { &[] } else { damage.merged() });
        for &rect in damage.merged() {
            match blur {
                Some(blur) if lags => blur.follow(frame, rect, share, |frame, window| {
                    layer.draw(labels, *brightness, frame, window)
                }),
                _ => layer.draw(labels, *brightness, frame, rect),
            }
        }
    }

    /// The cells drawn from nothing, under the light that they have now and under a new one.
    #[cfg(test)]
    pub fn repainted(&mut self, picture: &dyn Picture) -> [Image; 2] {
        let whole = self.screen.rect();
        let mut cells = Image::new(self.screen);
        draw_cells(picture, self.dissolve.as_ref(), &mut cells.frame(), whole);
        let mut images = [cells.clone(), cells.clone()];
        if let Some(Layer { light: Some(light), .. }) = &mut self.layer {
            light.draw(&cells, &mut images[0].frame(), whole);
            images[1] = match &self.dissolve {
                Some(dissolve) => Light::over(&cells, &dissolve.sources(picture)),
                None => Light::over(&cells, &[(picture, 1.0)]),
            };
        }
        for image in &mut images {
            draw_labels(&self.labels, picture.theme(), &mut image.frame(), whole);
            dim(&mut image.frame(), whole, self.brightness);
        }
        images
    }
}

fn draw_cells(picture: &dyn Picture, dissolve: Option<&Dissolve>, canvas: &mut Frame, clip: Rect) {
    canvas.clear(clip, picture.theme().background);
    match dissolve {
        Some(dissolve) => dissolve.draw(picture, canvas, clip),
        None => picture.draw(canvas, clip, &DissolveRange::ALL),
    }
}
