//! The species world on the screen: each species in its colour, shaded by stage.

use super::{BLANK, GridWorld, Legend, Sprite, SpriteKey};
use crate::paint::{Colour, Rect, Theme};
use crate::problem::printable;
use crate::text::with_commas;
use crate::world::species::{Form, Grid, Habitat, Organism, Sex, Site, SpeciesWorld};

const EMPTY: SpriteKey = 1;
const UNLIVABLE: SpriteKey = 2;
const DESERTED: SpriteKey = 3;
const POISONED: SpriteKey = 4;
/// The first byte of an organism's key; the others are its species, stage and sex.
const ORGANISM: u8 = 1;

/// The cell sizes from which a cell shows its sex, and its stage as well.
const SEX_SHOWS: i32 = 16;
const STAGE_SHOWS: i32 = 28;

impl GridWorld for SpeciesWorld {
    fn has_life(&self) -> bool {
        self.populations.iter().any(|&count| count > 0)
    }

    fn write_keys(&self, keys: &mut [SpriteKey]) {
        let terrain = self.habitat.terrain;
        for (index, key) in keys.iter_mut().enumerate() {
            *key = match self.site(index) {
                Site::Empty if terrain.grid == Grid::Hex => EMPTY,
                Site::Empty => BLANK,
                Site::Unlivable if terrain.is_outside(index) => BLANK,
                Site::Unlivable => UNLIVABLE,
                Site::Deserted => DESERTED,
                Site::Poisoned(_) => POISONED,
                Site::Occupied(Organism { form, sex, .. }) => {
                    u32::from_be_bytes([ORGANISM, form.species, form.stage, sex as u8])
                }
            };
        }
    }

    fn draw_sprite(&self, key: SpriteKey, sprite: &mut Sprite, theme: &Theme) {
        // The field theme has the original's colours in full, and the others only a tint of them.
        let is_field = theme.name == "field";
        let ground = |colour: Colour, tint: f32| {
            if is_field { colour } else { theme.background.blend(colour, tint) }
        };
        match key {
            EMPTY if is_field => sprite.shade(Colour(0xe4_e4_e4), |_, depth| 1.0 - depth),
            EMPTY => sprite.fill(theme.background.blend(theme.ink(), 0.13)),
            UNLIVABLE => sprite.fill(ground(theme.ink(), 0.3)),
            DESERTED => sprite.fill(ground(Colour(0xff_ff_00), 0.3)),
            POISONED => sprite.fill(ground(Colour(0xff_00_00), 0.52)),
            _ => draw_organism(key, &self.habitat, sprite, theme),
        }
    }

    fn draw_legend(&self, legend: &mut Legend, theme: &Theme) {
        let height = legend.rect.height();
        let room = ((legend.rect.width() - height) / self.populations.len() as i32).min(height * 4);
        let ink = |strength: f32| theme.background.blend(theme.ink(), strength);
        for (index, species) in self.habitat.species.iter().enumerate() {
            let left = height / 2 + index as i32 * room;
            let swatch = Rect::new(left, height * 3 / 8, height / 4, height / 4);
            legend.fill(swatch, Colour(species.colour));
            let name = legend.lettering(&printable(&species.name), room * 2 / 3);
            let name_end = legend.write(&name, left + height * 2 / 5, ink(0.85));
            let count = legend.lettering(&with_commas(self.populations[index] as u64), room);
            legend.write(&count, name_end + height / 6, ink(0.6));
        }
    }
}

fn draw_organism(key: SpriteKey, habitat: &Habitat, sprite: &mut Sprite, theme: &Theme) {
    let [_, species, stage, sex] = key.to_be_bytes();
    let stage_name = habitat.stage(Form { species, stage }).name();
    let species = &habitat.species[usize::from(species)];
    let sex = Sex::NAMED[usize::from(sex)].1;
    let maturity = f32::from(stage + 1) / species.stages.len() as f32;
    let mut colour = theme.background.blend(Colour(species.colour), 0.3 + 0.7 * maturity);
    // Males are paler, which tells the sexes apart where a sign cannot be read.
    if sex == Sex::Male {
        colour = colour.blend(Colour::WHITE, 0.5 * maturity);
    }
    sprite.fill(colour);

    let size = sprite.width as f32;
    let contrast = if colour.lightness() > 0.55 { Colour::BLACK } else { Colour::WHITE };
    let ink = colour.blend(contrast, 0.55);
    let has_stage = species.stages.len() > 1 || stage_name != "missing";
    if sprite.width >= STAGE_SHOWS && has_stage {
        sprite.write(stage_name.as_bytes()[0].into(), size * 0.46, -size * 0.2, ink);
        draw_sign(sex, size * 0.62, size * 0.18, sprite, ink);
    } else if sprite.width >= STAGE_SHOWS {
        draw_sign(sex, size * 0.62, 0.0, sprite, ink);
    } else if sprite.width >= SEX_SHOWS && sex != Sex::Missing {
        draw_sign(sex, size * 0.9, 0.0, sprite, ink);
    }
}

/// A line from one X and Y to another, in shares of a sign's size.
type Stroke = [f32; 4];

const RING_RADIUS: f32 = 0.18;
const SQUARE: [Stroke; 4] = [
    [-0.2, -0.2, 0.2, -0.2],
    [0.2, -0.2, 0.2, 0.2],
    [0.2, 0.2, -0.2, 0.2],
    [-0.2, 0.2, -0.2, -0.2],
];
const CROSS: [Stroke; 2] = [[0.0, 0.05, 0.0, 0.34], [-0.13, 0.21, 0.13, 0.21]];
const ARROW: [Stroke; 3] =
    [[0.05, -0.05, 0.26, -0.26], [0.08, -0.26, 0.26, -0.26], [0.26, -0.08, 0.26, -0.26]];
const RAYS: [Stroke; 4] = [
    [0.13, 0.13, 0.25, 0.25],
    [-0.13, 0.13, -0.25, 0.25],
    [0.13, -0.13, 0.25, -0.25],
    [-0.13, -0.13, -0.25, -0.25],
];

/// □ ♀ ♂ ¤, drawn as strokes since few typefaces have all four.
fn draw_sign(sex: Sex, size: f32, shift: f32, sprite: &mut Sprite, ink: Colour) {
    let (ring, strokes): (Option<[f32; 2]>, &[Stroke]) = match sex {
        Sex::Missing => (None, &SQUARE),
        Sex::Female => (Some([0.0, -0.13]), &CROSS),
        Sex::Male => (Some([-0.08, 0.08]), &ARROW),
        Sex::Hermaphrodite => (Some([0.0, 0.0]), &RAYS),
    };
    sprite.shade(ink, |[x, y], _| {
        let (x, y) = ((x - shift) / size, y / size);
        let to_stroke = |&[ax, ay, bx, by]: &Stroke| {
            let (dx, dy) = (bx - ax, by - ay);
            let along = (((x - ax) * dx + (y - ay) * dy) / dx.hypot(dy).powi(2)).clamp(0.0, 1.0);
            (x - ax - along * dx).hypot(y - ay - along * dy)
        };
        let to_ring = ring.map(|[cx, cy]| ((x - cx).hypot(y - cy) - RING_RADIUS).abs());
        let distance = strokes.iter().map(to_stroke).chain(to_ring).fold(f32::MAX, f32::min);
        (0.04 - distance) * size + 0.5
    });
}
