//! The signs of the sexes, drawn as strokes since few typefaces have them all.

use super::Sprite;
use crate::paint::Colour;
use crate::world::species::Sex;

/// A line from one X and Y to another. All measures are shares of a sign's height.
type Stroke = [f32; 4];

const HALF_THICKNESS: f32 = 0.05;

struct Sign {
    ring_centre: [f32; 2],
    ring_radius: f32,
    strokes: &'static [Stroke],
}

const FEMALE: Sign = Sign {
    ring_centre: [0.0, -0.18],
    ring_radius: 0.24,
    strokes: &[[0.0, 0.06, 0.0, 0.43], [-0.16, 0.26, 0.16, 0.26]],
};
const MALE: Sign = Sign {
    ring_centre: [-0.1, 0.1],
    ring_radius: 0.24,
    strokes: &[[0.07, -0.07, 0.32, -0.32], [0.09, -0.32, 0.32, -0.32], [0.32, -0.09, 0.32, -0.32]],
};
/// Both of those on one ring.
const HERMAPHRODITE: Sign = Sign {
    ring_centre: [-0.06, -0.04],
    ring_radius: 0.19,
    strokes: &[
        [-0.06, 0.15, -0.06, 0.46],
        [-0.19, 0.32, 0.07, 0.32],
        [0.08, -0.18, 0.3, -0.4],
        [0.12, -0.4, 0.3, -0.4],
        [0.3, -0.22, 0.3, -0.4],
    ],
};
/// A dot, as an empty square would be taken for a letter that the font lacks.
const NO_SEX: Sign = Sign { ring_centre: [0.0; 2], ring_radius: 0.045, strokes: &[] };

/// `size` pixels high, and `shift` to the right of the middle.
pub fn draw(sex: Sex, size: f32, shift: f32, sprite: &mut Sprite, ink: Colour) {
    let Sign { ring_centre: [centre_x, centre_y], ring_radius, strokes } = match sex {
        Sex::Missing => NO_SEX,
        Sex::Female => FEMALE,
        Sex::Male => MALE,
        Sex::Hermaphrodite => HERMAPHRODITE,
    };
    sprite.shade(ink, |[x, y], _| {
        let (x, y) = ((x - shift) / size, y / size);
        let to_stroke = |&[ax, ay, bx, by]: &Stroke| {
            let (dx, dy) = (bx - ax, by - ay);
            let along = (((x - ax) * dx + (y - ay) * dy) / dx.hypot(dy).powi(2)).clamp(0.0, 1.0);
            (x - ax - along * dx).hypot(y - ay - along * dy)
        };
        let to_ring = ((x - centre_x).hypot(y - centre_y) - ring_radius).abs();
        let distance = strokes.iter().map(to_stroke).fold(to_ring, f32::min);
        (HALF_THICKNESS - distance) * size + 0.5
    });
}
