//! The species world on the screen: each species in its colour, shaded by stage.

use super::strip::Strip;
use super::{BLANK, Look, Sitter, Sprite};
use crate::paint::{Colour, Rect, Theme};
use crate::problem::printable;
use crate::world::life::study::with_commas;
use crate::world::species::{Form, Grid, Organism, Sex, Site, Wilds};

const EMPTY: Look = 1;
const UNLIVABLE: Look = 2;
const DESERTED: Look = 3;
const POISONED: Look = 4;
/// The first byte of an organism's look; the others are its species, stage and sex.
const ORGANISM: u8 = 1;

/// The cell sizes from which a cell shows its sex, and its stage as well.
const SEX_SHOWS: i32 = 16;
const STAGE_SHOWS: i32 = 28;

/// About 20 ms of work, so that input never waits for a whole step of a huge board.
const CELLS_A_CALL: usize = 150_000;

impl Sitter for Wilds {
    fn step(&mut self) -> u64 {
        2 * self.step_within(CELLS_A_CALL) as u64
    }

    fn generation(&self) -> u64 {
        Wilds::generation(self)
    }

    fn is_still(&self) -> bool {
        Wilds::is_still(self)
    }

    fn is_deserted(&self) -> bool {
        self.populations.iter().all(|&count| count == 0)
    }

    fn looks(&self, looks: &mut [Look]) {
        let terrain = self.habitat.terrain;
        for (index, look) in looks.iter_mut().enumerate() {
            *look = match self.site(index) {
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

    fn draw_cell(&self, look: Look, sprite: &mut Sprite, theme: &Theme) {
        // The field theme has the original's colours in full, and the others only a cast of them.
        let ground = |colour: Colour, share: f32| {
            theme.background.blend(colour, if theme.name == "field" { 1.0 } else { share })
        };
        let [_, species, stage, sex] = look.to_be_bytes();
        match look {
            EMPTY if theme.name == "field" => {
                sprite.shade(Colour(0xe4_e4_e4), |_, depth| 1.0 - depth)
            }
            EMPTY => sprite.fill(theme.background.blend(theme.ink(), 0.13)),
            UNLIVABLE => sprite.fill(ground(theme.ink(), 0.3)),
            DESERTED => sprite.fill(ground(Colour(0xff_ff_00), 0.3)),
            POISONED => sprite.fill(ground(Colour(0xff_00_00), 0.52)),
            _ => self.draw_organism(
                Form { species, stage },
                Sex::NAMED[usize::from(sex)].1,
                sprite,
                theme,
            ),
        }
    }

    fn draw_strip(&self, strip: &mut Strip, theme: &Theme) {
        let (height, count) = (strip.height(), self.populations.len() as i32);
        let each = ((strip.width() - height) / count).min(height * 4);
        for ((species, &population), index) in
            self.habitat.species.iter().zip(&self.populations).zip(0..)
        {
            let left = height / 2 + index * each;
            strip.fill(
                Rect::new(left, height * 3 / 8, height / 4, height / 4),
                Colour(species.colour),
            );
            let name = strip.lettering(&printable(&species.name), each * 2 / 3);
            let end = strip.write(
                &name,
                left + height * 2 / 5,
                theme.background.blend(theme.ink(), 0.85),
            );
            strip.write(
                &strip.lettering(&with_commas(population as u64), each),
                end + height / 6,
                theme.background.blend(theme.ink(), 0.6),
            );
        }
    }
}

impl Wilds {
    fn draw_organism(&self, form: Form, sex: Sex, sprite: &mut Sprite, theme: &Theme) {
        let species = &self.habitat.species[usize::from(form.species)];
        let maturity = f32::from(form.stage + 1) / species.stages.len() as f32;
        let colour = theme.background.blend(Colour(species.colour), 0.3 + 0.7 * maturity);
        // Males are paler, which tells the sexes apart where a sign cannot be read.
        let colour =
            if sex == Sex::Male { colour.blend(Colour::WHITE, 0.5 * maturity) } else { colour };
        sprite.fill(colour);
        let (size, ink) = (
            sprite.width as f32,
            colour
                .blend(if colour.lightness() > 0.55 { Colour::BLACK } else { Colour::WHITE }, 0.55),
        );
        if sprite.width >= STAGE_SHOWS {
            let has_stage =
                species.stages.len() > 1 || self.habitat.stage(form).name() != "missing";
            let initial = self.habitat.stage(form).name().chars().next().filter(|_| has_stage);
            initial.inspect(|&initial| sprite.write(initial, size * 0.46, -size * 0.2, ink));
            draw_sign(sex, size * 0.62, if has_stage { size * 0.18 } else { 0.0 }, sprite, ink);
        } else if sprite.width >= SEX_SHOWS && sex != Sex::Missing {
            draw_sign(sex, size * 0.9, 0.0, sprite, ink);
        }
    }
}

/// □ ♀ ♂ ¤, drawn as strokes since few typefaces have all four. Lengths are shares of `size`.
fn draw_sign(sex: Sex, size: f32, shift: f32, sprite: &mut Sprite, ink: Colour) {
    const RING: f32 = 0.18;
    let (ring, lines): (Option<[f32; 2]>, &[[f32; 4]]) = match sex {
        Sex::Missing => (
            None,
            &[
                [-0.2, -0.2, 0.2, -0.2],
                [0.2, -0.2, 0.2, 0.2],
                [0.2, 0.2, -0.2, 0.2],
                [-0.2, 0.2, -0.2, -0.2],
            ],
        ),
        Sex::Female => (Some([0.0, -0.13]), &[[0.0, 0.05, 0.0, 0.34], [-0.13, 0.21, 0.13, 0.21]]),
        Sex::Male => (
            Some([-0.08, 0.08]),
            &[[0.05, -0.05, 0.26, -0.26], [0.08, -0.26, 0.26, -0.26], [0.26, -0.08, 0.26, -0.26]],
        ),
        Sex::Hermaphrodite => (
            Some([0.0, 0.0]),
            &[
                [0.13, 0.13, 0.25, 0.25],
                [-0.13, 0.13, -0.25, 0.25],
                [0.13, -0.13, 0.25, -0.25],
                [-0.13, -0.13, -0.25, -0.25],
            ],
        ),
    };
    sprite.shade(ink, |[x, y], _| {
        let (x, y) = ((x - shift) / size, y / size);
        let to_line = |&[ax, ay, bx, by]: &[f32; 4]| {
            let along = (((x - ax) * (bx - ax) + (y - ay) * (by - ay))
                / (bx - ax).hypot(by - ay).powi(2))
            .clamp(0.0, 1.0);
            (x - ax - along * (bx - ax)).hypot(y - ay - along * (by - ay))
        };
        let distance = lines
            .iter()
            .map(to_line)
            .chain(ring.map(|[cx, cy]| ((x - cx).hypot(y - cy) - RING).abs()))
            .fold(f32::MAX, f32::min);
        (0.04 - distance) * size + 0.5
    });
}
