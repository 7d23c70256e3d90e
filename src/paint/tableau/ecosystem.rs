//! The ecosystem on the screen: letters in their kind's colour, brighter with more energy.

use super::strip::Strip;
use super::{Look, Sitter, Sprite};
use crate::paint::{Colour, Rect, Theme};
use crate::world::ecosystem::{Ecosystem, LETTERS, Mutation};
use std::collections::VecDeque;

/// Plants, herbivores and carnivores, on a dark ground and on a light one.
const COLOURS: [[Colour; 3]; 2] = [
    [Colour(0x4a_e8_7a), Colour(0x6e_c0_ff), Colour(0xff_62_5c)],
    [Colour(0x1c_7a_3a), Colour(0x14_4f_d6), Colour(0xd0_14_14)],
];
/// Few, since each change of level is a cell to paint.
const BRIGHTNESS_LEVELS: u32 = 4;
/// The cycles for which the screen stays empty after an extinction.
const MOURNING: u32 = 12;
const GRAPHED_CYCLES: usize = 400;
/// Mutations come by the dozen, and the latest is told once in so many cycles, to be legible.
const NEWS_CYCLES: u64 = 12;

/// About 20 ms of work, so that input never waits for a whole cycle under extreme laws.
const EFFORT_A_CALL: u64 = 3_000_000;
/// The ecosystem's effort that takes as long as a tile of Life.
const EFFORT_A_TILE: u64 = 8;
/// A pass over all of them cannot be cut short.
const MOST_CREATURES: usize = 600_000;

pub struct Terrarium {
    world: Ecosystem,
    columns: u32,
    /// Counts on through extinctions.
    cycles: u64,
    empty_for: u32,
    populations: VecDeque<[usize; 3]>,
    news: Option<Mutation>,
}

impl Terrarium {
    pub fn new(mut world: Ecosystem, columns: u32) -> Self {
        world.most_creatures = MOST_CREATURES;
        Self {
            world,
            columns,
            cycles: 0,
            empty_for: 0,
            populations: VecDeque::with_capacity(GRAPHED_CYCLES + 1),
            news: None,
        }
    }

    fn draw_graph(&self, strip: &mut Strip, theme: &Theme) {
        let area = Rect::new(
            strip.height() / 2,
            strip.height() / 6,
            strip.width() / 4,
            strip.height() * 2 / 3,
        );
        let highest =
            self.populations.iter().flatten().max().map_or(1.0, |&count| count.max(1) as f32);
        let thickness = (strip.height() / 40).max(1);
        for (kind, colour) in COLOURS[usize::from(theme.is_light())].into_iter().enumerate() {
            let (colour, mut last) = (theme.background.blend(colour, 0.8), None);
            let counts = (0..area.width()).map_while(|x| {
                self.populations.get(x as usize * GRAPHED_CYCLES / area.width() as usize)
            });
            for (counts, x) in counts.zip(area.left..) {
                // By the square root, so that a few carnivores show beside thousands of plants.
                let y = area.bottom
                    - ((counts[kind] as f32 / highest).sqrt() * area.height() as f32) as i32;
                let from = last.replace(y).unwrap_or(y);
                if counts[kind] > 0 {
                    strip.fill(Rect::new(x, y.min(from), 1, (y - from).abs() + thickness), colour);
                }
            }
        }
    }
}

impl Sitter for Terrarium {
    fn step(&mut self) -> u64 {
        if self.world.creatures().is_empty() && self.world.is_between_cycles() {
            self.cycles += 1;
            self.empty_for += 1;
            if self.empty_for == MOURNING {
                self.world.begin_again();
                (self.empty_for, self.news) = (0, None);
                self.populations.clear();
            }
            return 0;
        }
        let effort = self.world.step_within(EFFORT_A_CALL) / EFFORT_A_TILE;
        if !self.world.is_between_cycles() {
            return effort;
        }
        self.cycles += 1;
        self.populations.drain(..self.populations.len().saturating_sub(GRAPHED_CYCLES - 1));
        self.populations.push_back(self.world.census().populations);
        if self.news.is_none() || self.cycles.is_multiple_of(NEWS_CYCLES) {
            self.news = self.world.latest_mutation;
        }
        effort
    }

    fn generation(&self) -> u64 {
        self.cycles
    }

    fn is_still(&self) -> bool {
        false
    }

    fn is_deserted(&self) -> bool {
        false
    }

    fn looks(&self, looks: &mut [Look]) {
        let laws = &self.world.laws;
        for creature in self.world.creatures() {
            let toward_birth =
                creature.energy / (creature.genotype.life_cost(laws) * laws.birth_coefficient);
            let level =
                ((toward_birth * f64::from(BRIGHTNESS_LEVELS)) as u32).min(BRIGHTNESS_LEVELS - 1);
            // Of several on a spot the highest in the food chain shows, and then the brightest.
            let look = &mut looks
                [(creature.spot.y as u32 * self.columns + creature.spot.x as u32) as usize];
            *look = (*look).max(u32::from_be_bytes([
                0,
                creature.genotype.kind as u8 + 1,
                level as u8,
                creature.letter,
            ]));
        }
    }

    fn draw_cell(&self, look: Look, sprite: &mut Sprite, theme: &Theme) {
        let [_, kind, level, letter] = look.to_be_bytes();
        let colour = COLOURS[usize::from(theme.is_light())][usize::from(kind - 1)];
        // Plants are many and are the ground, so they stay dimmer than what moves through them.
        let (least, most) = if kind == 1 { (0.58, 0.95) } else { (0.85, 1.0) };
        let colour = theme.background.blend(
            colour,
            least + (most - least) * f32::from(level) / (BRIGHTNESS_LEVELS - 1) as f32,
        );
        // A wash under the letter lets the waves be seen from across the room.
        sprite.fill(theme.background.under(colour, [46, 76, 96][usize::from(kind - 1)]));
        if sprite.width < 7 {
            sprite.fill(colour)
        } else {
            sprite.write(
                LETTERS[usize::from(letter)].into(),
                sprite.width as f32 * 0.92,
                0.0,
                colour,
            )
        }
    }

    fn draw_strip(&self, strip: &mut Strip, theme: &Theme) {
        if self.world.creatures().is_empty() {
            return;
        }
        self.draw_graph(strip, theme);
        if let Some(news) = self.news {
            let words = strip.lettering(&news.to_string(), strip.width() * 2 / 3);
            strip.write(
                &words,
                strip.width() - strip.height() / 2 - words.width as i32,
                theme.background.blend(theme.ink(), 0.7),
            );
        }
    }
}
