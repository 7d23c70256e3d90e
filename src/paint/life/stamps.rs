//! The styles that a cell of Life can have under a theme, and the picture of each: its stamp.
//!
//! A cell's brightness runs from dark, through the trail, through the easing, to full. Its style
//! is that brightness and its age, each cut to a few steps, so that a slow fade is not painted in
//! every frame.

use crate::paint::{Colour, Image, Size, Theme, smoothstep};
use std::cell::OnceCell;
use std::sync::Arc;

/// The brightness at which the trail ends and the easing starts.
pub const TRAIL_TOP: u16 = u16::MAX / 2;
pub const FULL: u16 = TRAIL_TOP * 2;

const TRAIL_STEPS: u16 = 16;
const EASE_STEPS: u16 = 6;
const MOST_AGE_STEPS: u16 = 16;

/// An index of the stamps.
pub type CellStyle = u8;
pub const DARK: CellStyle = 0;
/// At full brightness.
pub const NEWBORN: CellStyle = (TRAIL_STEPS + EASE_STEPS) as CellStyle;

/// The side of what is painted of a cell: the rest is the hairline between cells.
pub fn inner_side(cell_size: u32) -> u32 {
    if cell_size < 4 { cell_size } else { cell_size - (cell_size / 16).max(1) }
}

pub struct StampCache {
    pub theme: Arc<Theme>,
    side: u32,
    /// Made when first needed, as a large one takes longer to make than a frame does to paint.
    stamps: Vec<OnceCell<Image>>,
}

impl StampCache {
    pub fn new(theme: Arc<Theme>, cell_size: u32) -> Self {
        let count = TRAIL_STEPS + 1 + (MOST_AGE_STEPS + 1) * EASE_STEPS;
        Self { theme, side: inner_side(cell_size), stamps: vec![OnceCell::new(); count.into()] }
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
    pub fn stamp(&self, style: CellStyle) -> &Image {
        self.stamps[usize::from(style)].get_or_init(|| {
            let (colour, scale) = self.colour_and_scale(style.into());
            rounded_square(self.side, scale, colour, &self.theme)
        })
    }

    fn colour_and_scale(&self, style: u16) -> (Colour, f32) {
        let Theme { background, live, trail, .. } = &*self.theme;
        let trail_scale = if trail.is_empty() { 0.45 } else { 0.8 };
        let trail = [trail.as_slice(), &[*background]].concat();
        if style <= TRAIL_STEPS {
            let share = f32::from(style) / f32::from(TRAIL_STEPS);
            return (Colour::along(&trail, 1.0 - share), trail_scale * (0.5 + 0.5 * share));
        }
        let age_step = (style - TRAIL_STEPS - 1) / EASE_STEPS;
        let ease_step = (style - TRAIL_STEPS - 1) % EASE_STEPS + 1;
        let eased = smoothstep(f32::from(ease_step) / f32::from(EASE_STEPS));
        let colour = Colour::along(live, f32::from(age_step) / f32::from(self.age_steps()));
        (trail[0].blend(colour, eased), trail_scale + (1.0 - trail_scale) * eased)
    }
}

/// It takes `scale` of the stamp. Small cells stay sharp and whole, as smoothing would blur them.
fn rounded_square(side: u32, scale: f32, colour: Colour, theme: &Theme) -> Image {
    let middle = side as f32 / 2.0;
    let half = if side < 5 { middle } else { middle * scale };
    let radius = if half * theme.roundness < 1.5 { 0.0 } else { half * theme.roundness };
    let pixel = |index: u32| {
        let beyond = |at: u32| (at as f32 + 0.5 - middle).abs() - (half - radius);
        let (dx, dy) = (beyond(index % side), beyond(index / side));
        let distance = if dx > 0.0 && dy > 0.0 { (dx * dx + dy * dy).sqrt() } else { dx.max(dy) };
        let cover = (0.5 - (distance - radius)).clamp(0.0, 1.0);
        theme.background.under(colour, (cover * 255.0).round() as u8).0
    };
    Image { size: Size::new(side, side), pixels: (0..side * side).map(pixel).collect() }
}
