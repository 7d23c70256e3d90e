//! The ecosystem on the screen: letters in their kind's colour, brighter with more energy.

use super::{GridWorld, Legend, Sprite, SpriteKey};
use crate::paint::{Colour, Rect, Theme};
use crate::world::ecosystem::{EcosystemWorld, LETTERS};

/// Few, since each change of level is a cell to paint.
const BRIGHTNESS_LEVELS: u8 = 4;

/// Of plants, herbivores and carnivores.
fn colours(theme: &Theme) -> [Colour; 3] {
    if theme.is_light() {
        [Colour(0x1c_7a_3a), Colour(0x14_4f_d6), Colour(0xd0_14_14)]
    } else {
        [Colour(0x4a_e8_7a), Colour(0x6e_c0_ff), Colour(0xff_62_5c)]
    }
}

impl GridWorld for EcosystemWorld {
    /// After an extinction it starts again by itself.
    fn has_life(&self) -> bool {
        true
    }

    fn write_keys(&self, keys: &mut [SpriteKey]) {
        let laws = &self.ecosystem.laws;
        for creature in self.ecosystem.creatures() {
            let birth_energy = creature.genotype.life_cost(laws) * laws.birth_coefficient;
            let level = (creature.energy / birth_energy * f64::from(BRIGHTNESS_LEVELS)) as u8;
            let level = level.min(BRIGHTNESS_LEVELS - 1);
            let key = u32::from_be_bytes([1, creature.genotype.kind as u8, level, creature.letter]);
            // Of several on a spot the highest in the food chain shows, and then the brightest.
            let index = self.ecosystem.index_of(creature.spot);
            keys[index] = keys[index].max(key);
        }
    }

    fn draw_sprite(&self, key: SpriteKey, sprite: &mut Sprite, theme: &Theme, _: bool) {
        let [_, kind, level, letter] = key.to_be_bytes().map(usize::from);
        // Plants are many and are the ground, so they stay dimmer than what moves through them.
        let (least, most) = if kind == 0 { (0.58, 0.95) } else { (0.85, 1.0) };
        let strength = least + (most - least) * level as f32 / f32::from(BRIGHTNESS_LEVELS - 1);
        let colour = theme.background.blend(colours(theme)[kind], strength);
        // A tint under the letter lets the waves be seen from across the room.
        sprite.fill(theme.background.under(colour, [46, 76, 96][kind]));
        if sprite.width < 7 {
            sprite.fill(colour);
        } else {
            sprite.write(LETTERS[letter].into(), sprite.width as f32 * 0.92, 0.0, colour);
        }
    }

    fn draw_legend(&self, legend: &mut Legend, theme: &Theme) {
        if self.ecosystem.creatures().is_empty() {
            return;
        }
        draw_graph(self, legend, theme);
        if let Some(mutation) = self.recent_mutation {
            let words = legend.lettering(&mutation.to_string(), legend.rect.width() * 2 / 3);
            let left = legend.rect.width() - legend.rect.height() / 2 - words.width as i32;
            legend.write(&words, left, theme.background.blend(theme.ink(), 0.7));
        }
    }
}

fn draw_graph(world: &EcosystemWorld, legend: &mut Legend, theme: &Theme) {
    let (width, height) = (legend.rect.width(), legend.rect.height());
    let area = Rect::new(height / 2, height / 6, width / 4, height * 2 / 3);
    let highest = world.populations.iter().flatten().copied().max().unwrap_or(1).max(1) as f32;
    let thickness = (height / 40).max(1);
    for (kind, colour) in colours(theme).into_iter().enumerate() {
        let colour = theme.background.blend(colour, 0.8);
        let mut last_y: Option<i32> = None;
        for x in 0..area.width() {
            let cycle = x as usize * EcosystemWorld::KEPT_CYCLES / area.width() as usize;
            let Some(counts) = world.populations.get(cycle) else { break };
            // By the square root, so that a few carnivores show beside thousands of plants.
            let share = (counts[kind] as f32 / highest).sqrt();
            let y = area.bottom - (share * area.height() as f32) as i32;
            let from = last_y.replace(y).unwrap_or(y);
            if counts[kind] > 0 {
                let line = Rect::new(area.left + x, y.min(from), 1, (y - from).abs() + thickness);
                legend.fill(line, colour);
            }
        }
    }
}
