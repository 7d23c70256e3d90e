//! The lesson on the screen: a number on each square that has neighbours, a ring where a cell will
//! be born, and a cross on one that will die.

use super::legend::Legend;
use super::sprite::Sprite;
use super::{GridWorld, SpriteKey};
use crate::paint::{Colour, Theme};
use crate::world::life::lesson::{Lesson, Phase, Square};

const NO_NUMBER: u8 = u8::MAX;
/// For a theme that has no one colour for its cells.
const LIVE: Colour = Colour(0xc4_e8_ff);

/// Of a birth and of a death.
fn colours(theme: &Theme) -> [Colour; 2] {
    if theme.is_light() {
        [Colour(0x0f_8a_3c), Colour(0xd0_24_14)]
    } else {
        [Colour(0x52_f0_8c), Colour(0xff_5a_4e)]
    }
}

impl GridWorld for Lesson {
    fn has_life(&self) -> bool {
        true
    }

    fn write_keys(&self, keys: &mut [SpriteKey]) {
        for (key, Square { is_alive, neighbours, will_live }) in keys.iter_mut().zip(self.squares())
        {
            let has_number = self.phase() != Phase::Cells && (is_alive || neighbours > 0);
            let is_marked = self.phase() == Phase::Fates && will_live != is_alive;
            let number = if has_number { neighbours } else { NO_NUMBER };
            *key = u32::from_be_bytes([1, is_alive.into(), is_marked.into(), number]);
        }
    }

    fn draw_sprite(&self, key: SpriteKey, sprite: &mut Sprite, theme: &Theme, _: bool) {
        let [_, is_alive, is_marked, number] = key.to_be_bytes();
        let [birth, death] = colours(theme);
        let side = sprite.width as f32;
        let live = if theme.live_takes_palette { LIVE } else { theme.live[0] };
        let empty = theme.background.blend(theme.ink(), if theme.is_light() { 0.07 } else { 0.2 });
        let ink = match (is_alive == 1, is_marked == 1) {
            (true, false) => {
                sprite.fill(live);
                if live.lightness() > 0.6 { Colour::BLACK } else { Colour::WHITE }
            }
            (true, true) => {
                sprite.fill(theme.background.blend(death, 0.42));
                // Its middle is left free for the number.
                sprite.shade(death, |[x, y], _| {
                    let (along, across) = (x.abs() + y.abs(), (x.abs() - y.abs()).abs());
                    (side * 0.07 - across).min(along - side * 0.36).min(side * 0.74 - along) * 0.7
                        + 0.5
                });
                theme.ink()
            }
            (false, true) => {
                sprite.fill(empty);
                sprite
                    .shade(birth, |[x, y], _| side * 0.04 - (x.hypot(y) - side * 0.35).abs() + 0.5);
                birth
            }
            (false, false) => {
                sprite.fill(empty);
                theme.background.blend(theme.ink(), 0.62)
            }
        };
        if number != NO_NUMBER {
            sprite.write(char::from(b'0' + number), side * 0.46, 0.0, ink);
        }
    }

    fn draw_legend(&self, _: &mut Legend, _: &Theme) {}
}
