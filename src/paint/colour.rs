//! Colours.

use super::four_pixels::{WHOLE, channels, pixels_of, weights_of};
use palette::{IntoColor, LinSrgb, Mix, Oklab, Srgb};
use std::str::FromStr;
use wide::{u16x8, u32x4};

/// An sRGB colour as `0x00RRGGBB`, which is also how the frame holds a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Colour(pub u32);

impl Colour {
    pub const BLACK: Self = Self(0);
    pub const WHITE: Self = Self(0xff_ff_ff);

    /// This colour with `top` over `cover` 255ths of it: for the edges of shapes and letters.
    #[inline]
    pub fn under(self, top: Self, cover: u8) -> Self {
        let cover = u32::from(cover) + u32::from(cover >> 7);
        let mix = |channels: u32| {
            (((self.0 & channels) * (256 - cover) + (top.0 & channels) * cover) >> 8) & channels
        };
        Self(mix(0xff_00_ff) | mix(0x00_ff_00))
    }

    /// As `under` with this colour on top, for a row of pixels, four at a time. It goes over
    /// `background`, or else over what is there.
    #[inline(always)]
    pub fn cover(self, pixels: &mut [u32], covers: &[u8], background: Option<Self>) {
        let top = channels([self.0; 4]);
        let covered = |four: [u32; 4], cover: [u8; 4]| -> [u32; 4] {
            let cover = weights_of(u32x4::from(cover.map(u32::from)));
            let rest = u16x8::splat(WHOLE) - cover;
            let under = channels(background.map_or(four, |colour| [colour.0; 4]));
            let sum = |index: usize| (under[index] * rest + top[index] * cover) >> 8;
            pixels_of([sum(0), sum(1)])
        };
        let (Some(&last_pixels), Some(&last_covers)) = (pixels.last_chunk(), covers.last_chunk())
        else {
            for (pixel, &cover) in pixels.iter_mut().zip(covers) {
                *pixel = background.unwrap_or(Self(*pixel)).under(self, cover).0;
            }
            return;
        };
        // The last four may overlap those before, so they are read first and written last.
        let length = pixels.len();
        let (fours, _) = pixels[..length - 1].as_chunks_mut::<4>();
        for (four, &cover) in fours.iter_mut().zip(covers.as_chunks::<4>().0) {
            *four = covered(*four, cover);
        }
        pixels[length - 4..].copy_from_slice(&covered(last_pixels, last_covers));
    }

    fn oklab(self) -> Oklab {
        Srgb::<u8>::from(self.0).into_linear::<f32>().into_color()
    }

    /// As the eye judges it, from 0 to 1.
    pub fn lightness(self) -> f32 {
        self.oklab().l
    }

    /// The colour `share` of the way to `other`, in Oklab, where equal steps look equal.
    pub fn blend(self, other: Self, share: f32) -> Self {
        if share <= 0.0 {
            return self;
        }
        if share >= 1.0 {
            return other;
        }
        let linear: LinSrgb = self.oklab().mix(other.oklab(), share).into_color();
        Srgb::<u8>::from_linear(linear).into()
    }

    /// The colour `share` of the way along evenly spaced `stops`, of which there is at least one.
    pub fn along(stops: &[Self], share: f32) -> Self {
        let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
        stops[place as usize].blend(stops[place.ceil() as usize], place.fract())
    }
}

impl From<Srgb<u8>> for Colour {
    fn from(colour: Srgb<u8>) -> Self {
        Self(u32::from_be_bytes([0, colour.red, colour.green, colour.blue]))
    }
}

impl FromStr for Colour {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // The parser panics on a letter of several bytes.
        let parsed =
            if text.trim().is_ascii() { text.trim().parse::<Srgb<u8>>().ok() } else { None };
        Ok(parsed.ok_or("expected a colour such as \"#3b82f6\"")?.into())
    }
}

/// From 0 to 1, starting and ending gently.
pub fn smoothstep(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_covered_as_each_of_its_pixels_would_be() {
        let covers: Vec<u8> = (0..=255).chain([9, 200, 77]).collect();
        let before: Vec<u32> =
            (0..259_u32).map(|index| index.wrapping_mul(0x9e37_79b1) >> 8).collect();
        for background in [None, Some(Colour(0xf3_01_e2))] {
            let mut pixels = before.clone();
            Colour(0x12_ff_80).cover(&mut pixels, &covers, background);
            for index in 0..259 {
                let expected = background
                    .unwrap_or(Colour(before[index]))
                    .under(Colour(0x12_ff_80), covers[index]);
                assert_eq!(pixels[index], expected.0);
            }
        }
    }

    #[test]
    fn halfway_from_black_to_white_is_half_as_light_to_the_eye() {
        let stops = ["#000".parse().unwrap(), "#ffffff".parse().unwrap()];
        assert_eq!(Colour::along(&stops, 0.5), Colour(0x63_63_63));
    }
}
