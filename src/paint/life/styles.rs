//! The styles that a cell of Life can have under a theme, and the colour and size of each.
//!
//! A cell's brightness runs from dark, through the trail, through the easing, to full. Its style
//! is that brightness and its age, each cut to a few steps, so that a slow fade is not painted in
//! every frame. Its hue is a step along the scene's palette. A dying cell of a Generations
//! rule has a style for each step of its way, and a footprint one for each step of how busy it was.

use super::Colouring;
use crate::paint::{Colour, Footprints, Theme, smoothstep};
use std::cell::OnceCell;
use std::sync::Arc;
use wide::f32x4;

/// The brightness at which the trail ends and the easing starts.
pub const TRAIL_TOP: u16 = u16::MAX / 2;
pub const FULL: u16 = TRAIL_TOP * 2;

const TRAIL_STEPS: u16 = 16;
const EASE_STEPS: u16 = 6;
const MOST_AGE_STEPS: u16 = 16;
pub const DYING_STEPS: u8 = 16;
const FOOTPRINT_STEPS: u8 = 24;
/// So many steps of a footprint have one size.
const STEPS_A_SIZE: u8 = 3;
const STYLES: usize = FIRST_FOOTPRINT as usize;

pub type CellStyle = u8;
/// Dead, and not fading. Where the theme has footprints, one of those takes its place.
pub const DARK: CellStyle = 0;
/// At full brightness.
pub const NEWBORN: CellStyle = (TRAIL_STEPS + EASE_STEPS) as CellStyle;

/// The dimmest.
pub const FIRST_DYING: CellStyle =
    (TRAIL_STEPS + 1 + (MOST_AGE_STEPS + 1) * EASE_STEPS) as CellStyle;
/// The faintest.
pub const FIRST_FOOTPRINT: CellStyle = FIRST_DYING + DYING_STEPS;
pub const SIZE_CLASSES: usize =
    (NEWBORN + 1 + DYING_STEPS + FOOTPRINT_STEPS / STEPS_A_SIZE) as usize;

/// A colour for each density.
pub type Shades = [Colour; 256];

pub type Hue = u8;
pub const HUES: usize = 64;

pub struct Styles {
    pub theme: Arc<Theme>,
    pub colouring: Colouring,
    /// Whether the background is.
    pub is_light: bool,
    /// For each style, its colour in each hue. Made when first needed.
    colours: Vec<OnceCell<[Colour; HUES]>>,
    /// For each step, its colour in each hue when close, and at the present zoom.
    close_footprints: Vec<[Colour; HUES]>,
    footprints: Vec<[Colour; HUES]>,
    /// For each activity, the style of a dead cell.
    pub dead_styles: [CellStyle; 256],
    footprint_scale: f32,
    /// By hue.
    pub afterglows: [f32x4; HUES],
}

impl Styles {
    pub fn new(theme: Arc<Theme>, colouring: Colouring, zoom: f64) -> Self {
        let mut styles = Self {
            dead_styles: [DARK; 256],
            afterglows: [f32x4::ZERO; HUES],
            is_light: theme.is_light(),
            theme,
            colouring,
            colours: vec![OnceCell::new(); STYLES],
            close_footprints: Vec::new(),
            footprints: Vec::new(),
            footprint_scale: 1.0,
        };
        if styles.theme.glow > 0.0 {
            styles.afterglows = by_hue(|hue| styles.afterglow(hue));
        }
        if styles.theme.has_footprints() {
            let row = |step: u8| {
                by_hue(|hue| {
                    styles.footprint(hue, f32::from(step) / f32::from(FOOTPRINT_STEPS - 1))
                })
            };
            styles.close_footprints = (0..FOOTPRINT_STEPS).map(row).collect();
        }
        styles.set_zoom(zoom);
        styles.set_busy(colouring.busy);
        styles
    }

    pub fn set_busy(&mut self, busy: f32) {
        self.colouring.busy = busy;
        if self.theme.has_footprints() {
            self.dead_styles = std::array::from_fn(|activity| {
                FIRST_FOOTPRINT + footprint_step(activity as f32 / busy)
            });
        }
    }

    /// Footprints are fine dots when close, and run together into dimmer solid colour from afar.
    pub fn set_zoom(&mut self, zoom: f64) {
        let remaining = (zoom / self.colouring.footprints_end_at).log(3.0).clamp(0.0, 1.0) as f32;
        let zoom = zoom as f32;
        self.footprint_scale = (1.28 - 0.21 * zoom.ln()).clamp(0.52, 1.0);
        let strength = (0.3 + zoom / 10.0).clamp(0.8, 1.0) * remaining;
        let background = self.theme.background;
        let dimmed = |colour: Colour| background.under(colour, (strength * 255.0) as u8);
        self.footprints.clear();
        self.footprints.extend(self.close_footprints.iter().map(|row| row.map(dimmed)));
    }

    /// The age beyond which a cell looks the same.
    pub fn old_age(&self) -> u8 {
        if self.theme.live.len() > 1 { self.theme.ageing } else { 0 }
    }

    fn age_steps(&self) -> u16 {
        u16::from(self.old_age()).clamp(1, MOST_AGE_STEPS)
    }

    #[inline]
    pub fn style(&self, brightness: u16, age: u8) -> CellStyle {
        let step = |brightness: u16, steps: u16| {
            (u32::from(brightness) * u32::from(steps)).div_ceil(TRAIL_TOP.into()) as u16
        };
        if brightness <= TRAIL_TOP {
            return step(brightness, TRAIL_STEPS) as CellStyle;
        }
        let age_step = u16::from(age) * self.age_steps() / u16::from(self.old_age().max(1));
        let ease_step = step(brightness - TRAIL_TOP, EASE_STEPS);
        (TRAIL_STEPS + age_step * EASE_STEPS + ease_step) as CellStyle
    }

    #[inline]
    pub fn colour(&self, style: CellStyle, hue: Hue) -> Colour {
        let colours = match style.checked_sub(FIRST_FOOTPRINT) {
            Some(step) => &self.footprints[usize::from(step)],
            None => self.colours_of(style),
        };
        colours[usize::from(hue) % HUES]
    }

    #[inline]
    fn colours_of(&self, style: CellStyle) -> &[Colour; HUES] {
        self.colours[usize::from(style)].get_or_init(|| {
            if !self.theme.has_hues() {
                return [self.mix(style, 0.0); HUES];
            }
            by_hue(|hue| self.mix(style, hue))
        })
    }

    /// `hue` and `busyness` go from 0 to 1.
    fn footprint(&self, hue: f32, busyness: f32) -> Colour {
        let background = self.theme.background;
        let colour = match &self.theme.footprints {
            Footprints::None => return background,
            Footprints::Palette if !self.is_light => {
                self.colouring.palette.footprint(hue, busyness)
            }
            Footprints::Palette => {
                background.blend(self.colouring.palette.deep(hue), 0.25 + 0.75 * busyness)
            }
            Footprints::Colours(colours) => {
                background.blend(Colour::along(colours, hue), (0.55 + 0.6 * busyness).min(1.0))
            }
        };
        colour.blend(background, self.colouring.footprint_dimming)
    }

    /// What one flip leaves.
    fn afterglow(&self, hue: f32) -> f32x4 {
        let Theme { live, live_takes_palette, trail, .. } = &*self.theme;
        let colour = match trail.first() {
            _ if *live_takes_palette => self.colouring.palette.deep(hue),
            Some(&trail) => trail,
            None => Colour::along(live, 0.5),
        };
        let [blue, green, red, _] = colour.light().to_array();
        colour.light() * (0.55 / blue.max(green).max(red).max(0.05))
    }

    /// `hue` goes from 0 to 1.
    fn mix(&self, style: CellStyle, hue: f32) -> Colour {
        let Theme { live, live_takes_palette, trail, .. } = &*self.theme;
        let dark = self.footprint(hue, 0.5);
        let trail = [trail.as_slice(), &[dark]].concat();
        match Stage::of(style) {
            Stage::Trail(share) => Colour::along(&trail, 1.0 - share),
            Stage::Footprint(share) => self.footprint(hue, share),
            Stage::Dying(share) if *live_takes_palette => {
                let palette = self.colouring.palette;
                dark.blend(palette.dying(hue, share), (share * 4.0 + 0.2).min(1.0))
            }
            Stage::Dying(share) => {
                // Well short of a live cell's colour, so that those stand out.
                let oldest = live[live.len() - 1];
                let start = if trail.len() > 1 {
                    trail[0].blend(oldest, 0.4)
                } else {
                    dark.blend(oldest, 0.85)
                };
                Colour::along(&[&[start], trail.as_slice()].concat(), (1.0 - share) * 0.9)
            }
            Stage::Ease { share, .. } if *live_takes_palette => {
                let palette = self.colouring.palette;
                let glows = self.theme.glow > 0.0 && self.colouring.footprint_dimming < 0.5;
                let colour = if glows { palette.white_hot(hue) } else { palette.live(hue) };
                trail[0].blend(colour, share)
            }
            Stage::Ease { share, age_step } => {
                let colour = Colour::along(live, f32::from(age_step) / f32::from(self.age_steps()));
                trail[0].blend(colour, share)
            }
        }
    }

    /// For a density from none to full. `hue` goes from 0 to 1.
    pub fn shades(&self, hue: f32) -> Shades {
        let Theme { background, live, live_takes_palette, footprints, trail, .. } = &*self.theme;
        let palette = self.colouring.palette;
        let full = if *live_takes_palette { palette.live(hue) } else { live[0] };
        let dim = match footprints {
            Footprints::Palette => palette.deep(hue),
            Footprints::Colours(colours) => Colour::along(colours, hue),
            Footprints::None if trail.is_empty() => background.blend(live[live.len() - 1], 0.5),
            Footprints::None => trail[0],
        };
        let stops = [*background, background.blend(dim, 0.85), dim.blend(full, 0.3), full];
        std::array::from_fn(|shade| Colour::along(&stops, shade as f32 / 255.0))
    }

    /// The same for all styles of one size.
    #[inline]
    pub fn size_class(style: CellStyle) -> usize {
        if let Some(step) = style.checked_sub(FIRST_FOOTPRINT) {
            return usize::from(NEWBORN + 1 + DYING_STEPS + step / STEPS_A_SIZE);
        }
        if let Some(step) = style.checked_sub(FIRST_DYING) {
            return usize::from(NEWBORN + 1 + step);
        }
        let eased = u16::from(style).saturating_sub(TRAIL_STEPS + 1);
        usize::from(u16::from(style) - eased / EASE_STEPS * EASE_STEPS)
    }

    /// Whether a large cell of this style has a bright core within a rim of deeper colour.
    pub fn has_core(&self, style: CellStyle) -> bool {
        self.theme.glow > 0.0 && !self.is_light && matches!(Stage::of(style), Stage::Ease { .. })
    }

    /// The share of a cell's side that the style takes.
    pub fn scale(&self, style: CellStyle) -> f32 {
        let has_trail = !self.theme.trail.is_empty();
        let (dark, trail) = match (self.theme.has_footprints(), has_trail) {
            (true, true) => (self.footprint_scale, self.footprint_scale.max(0.8)),
            (true, false) => (self.footprint_scale, self.footprint_scale),
            (false, true) => (0.4, 0.8),
            (false, false) => (0.225, 0.45),
        };
        match Stage::of(style) {
            Stage::Trail(share) => dark + (trail - dark) * share,
            Stage::Footprint(share) => (dark * (0.78 + 0.42 * share)).min(1.0),
            Stage::Ease { share, .. } => trail + (1.0 - trail) * share,
            Stage::Dying(share) => dark.max(0.55) + (1.0 - dark.max(0.55)) * share.sqrt(),
        }
    }
}

/// For an activity as a share of the scene's `busy`. That is only an estimate, so the steps level off
/// and do not clip.
fn footprint_step(share: f32) -> u8 {
    let rising = share.powf(1.2);
    let step = 1.15 * rising / (rising + 0.6) * f32::from(FOOTPRINT_STEPS);
    (step as u8).min(FOOTPRINT_STEPS - 1)
}

/// `value_at` is given each hue, from 0 to 1.
fn by_hue<T>(value_at: impl Fn(f32) -> T) -> [T; HUES] {
    std::array::from_fn(|hue| value_at(hue as f32 / (HUES - 1) as f32))
}

/// What a style stands for. A share goes from 0 to 1 as the cell gets brighter.
enum Stage {
    Trail(f32),
    Ease { share: f32, age_step: u16 },
    Dying(f32),
    Footprint(f32),
}

impl Stage {
    fn of(style: CellStyle) -> Self {
        if let Some(step) = style.checked_sub(FIRST_FOOTPRINT) {
            // The middle of those of its size, so that any of them can stand for their shape.
            let middle = step - step % STEPS_A_SIZE + STEPS_A_SIZE / 2;
            return Self::Footprint(f32::from(middle) / f32::from(FOOTPRINT_STEPS - 1));
        }
        if let Some(step) = style.checked_sub(FIRST_DYING) {
            return Self::Dying((f32::from(step) + 0.5) / f32::from(DYING_STEPS));
        }
        let Some(eased) = u16::from(style).checked_sub(TRAIL_STEPS + 1) else {
            return Self::Trail(f32::from(style) / f32::from(TRAIL_STEPS));
        };
        let share = smoothstep(f32::from(eased % EASE_STEPS + 1) / f32::from(EASE_STEPS));
        Self::Ease { share, age_step: eased / EASE_STEPS }
    }
}
