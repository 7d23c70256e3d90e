//! The palettes that scenes take in turn. Each is an arc of the colour wheel, with
//! a bright colour for live cells and a deep one for footprints at each point of it.

use super::Colour;
use palette::convert::FromColorUnclamped;
use palette::{IsWithinBounds, LinSrgb, Oklch, Srgb};

/// The points of the wheel, in Oklch: lightness, chroma and hue of a footprint, and of a live cell.
/// Live cells lean toward the lighter hue nearby, as embers and neon do, and footprints are
/// lighter among the yellows, which would else look like mud.
const WHEEL: [[[f32; 3]; 2]; 12] = [
    [[0.46, 0.165, 22.0], [0.89, 0.110, 58.0]],
    [[0.52, 0.150, 44.0], [0.93, 0.140, 90.0]],
    [[0.56, 0.125, 76.0], [0.96, 0.140, 106.0]],
    [[0.49, 0.140, 144.0], [0.93, 0.180, 130.0]],
    [[0.47, 0.105, 168.0], [0.92, 0.150, 158.0]],
    [[0.47, 0.085, 202.0], [0.92, 0.125, 186.0]],
    [[0.46, 0.115, 240.0], [0.91, 0.110, 206.0]],
    [[0.44, 0.175, 262.0], [0.89, 0.085, 228.0]],
    [[0.43, 0.195, 285.0], [0.88, 0.080, 285.0]],
    [[0.44, 0.190, 308.0], [0.88, 0.115, 324.0]],
    [[0.45, 0.180, 334.0], [0.88, 0.100, 348.0]],
    [[0.46, 0.175, 359.0], [0.88, 0.085, 20.0]],
];

/// Each palette's name, and where on the wheel it starts and ends. The wheel goes on round past 11.
const ARCS: [(&str, [f32; 2]); 9] = [
    ("lagoon", [3.2, 9.0]),
    ("dusk", [5.0, 11.0]),
    ("sunrise", [6.8, 13.0]),
    ("blaze", [8.4, 13.8]),
    ("sunset", [13.0, 7.0]),
    ("nebula", [11.6, 5.4]),
    ("peacock", [10.0, 3.8]),
    ("ocean", [8.4, 3.0]),
    ("embers", [14.0, 8.6]),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Palette(usize);

impl Palette {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ARCS.len()).map(Self)
    }

    pub fn name(self) -> &'static str {
        ARCS[self.0].0
    }

    pub fn of_seed(seed: u64) -> Self {
        // The lowest bits of a seed already choose the theme and the caption's corner.
        Self((seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize % ARCS.len())
    }

    /// `share` goes from 0 to 1 through a scene.
    pub fn deep(self, share: f32) -> Colour {
        colour_of(oklch_at(self.place(share), 0))
    }

    /// From faint and cool for a `busyness` of 0, to bright and warm for 1.
    pub fn footprint(self, share: f32, busyness: f32) -> Colour {
        let [deep, chroma, hue] = oklch_at(self.cooled(share, 0.75 - busyness), 0);
        let lightness = deep * (0.58 + 0.9 * busyness);
        colour_of([lightness, chroma.max(0.13) * (0.65 + 0.5 * busyness), hue])
    }

    /// The place that is up to so many points of the wheel nearer to violet. From the warm colours the
    /// way goes through red, and from the cool ones through blue.
    fn cooled(self, share: f32, most_turn: f32) -> f32 {
        const VIOLET: f32 = 8.3;
        let points = WHEEL.len() as f32;
        let start = self.place(share);
        let to_violet = (VIOLET - start + points / 2.0).rem_euclid(points) - points / 2.0;
        (start + most_turn * (to_violet / 2.0).clamp(-1.0, 1.0)).rem_euclid(points)
    }

    pub fn live(self, share: f32) -> Colour {
        colour_of(oklch_at(self.place(share), 1))
    }

    /// The same, driven toward white, for a cell that glows.
    pub fn white_hot(self, share: f32) -> Colour {
        let light = self.live(share).light();
        Colour::of_light(1.0 - (1.0 - light) * 0.5)
    }

    /// A dying cell cools as an ember does: it gets deeper, and turns toward violet. `left` is the
    /// share of its time that it has left.
    pub fn dying(self, share: f32, left: f32) -> Colour {
        let [deep, chroma, hue] = oklch_at(self.cooled(share, 3.2 * (1.0 - left)), 0);
        colour_of([deep - 0.12 + 0.48 * left, chroma.max(0.15) + 0.03, hue])
    }

    /// Whether the two have plainly different hues at the start, in the middle and at the end.
    pub fn contrasts_with(self, other: Self) -> bool {
        let points = WHEEL.len() as f32;
        [0.0, 0.5, 1.0].into_iter().all(|share| {
            let distance = (self.place(share) - other.place(share)).rem_euclid(points);
            distance.min(points - distance) >= 1.5
        })
    }

    fn place(self, share: f32) -> f32 {
        let (_, [start, end]) = ARCS[self.0];
        start + (end - start) * share
    }
}

fn oklch_at(place: f32, column: usize) -> [f32; 3] {
    let [from, to] = [0, 1].map(|next| WHEEL[(place as usize + next) % WHEEL.len()][column]);
    let [lightness, chroma] =
        [0, 1].map(|part| from[part] + (to[part] - from[part]) * place.fract());
    let hue = from[2] + (to[2] - from[2]).rem_euclid(360.0) * place.fract();
    [lightness, chroma, hue]
}

fn colour_of([lightness, chroma, hue]: [f32; 3]) -> Colour {
    // Where sRGB has no colour so strong, the chroma gives way, and not the hue or the lightness.
    let weaker = (0..=25).map(|step| chroma * (1.0 - step as f32 / 25.0));
    let mut colours =
        weaker.map(|chroma| LinSrgb::from_color_unclamped(Oklch::new(lightness, chroma, hue)));
    Srgb::<u8>::from_linear(colours.find(IsWithinBounds::is_within_bounds).unwrap_or_default())
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_every_palette_live_cells_are_bright_and_footprints_dim() {
        for palette in (0..ARCS.len()).map(Palette) {
            for share in (0..=50).map(|step| step as f32 / 50.0) {
                assert!(palette.live(share).lightness() > 0.86, "{palette:?} at {share}");
                assert!((0.42..0.57).contains(&palette.deep(share).lightness()));
            }
        }
    }

    #[test]
    fn every_palette_has_several_that_may_follow_it() {
        let palettes = || (0..ARCS.len()).map(Palette);
        for palette in palettes() {
            assert!(
                palettes().filter(|next| next.contrasts_with(palette)).count() >= 3,
                "{palette:?}"
            );
        }
    }
}
