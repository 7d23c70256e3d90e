//! Colours.

use palette::{IntoColor, LinSrgb, Mix, Oklab, Srgb};
use std::str::FromStr;
use wide::{f32x4, i32x4};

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

    /// Its blue, green and red in linear light, from 0 to 1, as `light/mod.rs` defines that.
    #[inline]
    pub fn light(self) -> f32x4 {
        let bytes =
            f32x4::from_i32x4(i32x4::from((self.0 & 0xff_ff_ff).to_le_bytes().map(i32::from)))
                * (1.0 / 255.0);
        bytes * bytes
    }

    /// The reverse of `light`.
    pub fn of_light(light: f32x4) -> Self {
        let [blue, green, red, _] = (light.sqrt() * 255.0 + 0.5).to_array();
        Self(u32::from_le_bytes([blue, green, red, 0.0].map(|byte| byte as u8)))
    }

    /// Of the same hue and the same strongest channel, but further from white.
    #[inline]
    pub fn deepened(self) -> Self {
        let bytes = self.0.to_le_bytes();
        let strongest = f32::from(bytes[0].max(bytes[1]).max(bytes[2]).max(1));
        let deepened = |byte: u8| (f32::from(byte) * (f32::from(byte) / strongest).powi(3)) as u8;
        Self(u32::from_le_bytes(bytes.map(deepened)))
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
    fn halfway_from_black_to_white_is_half_as_light_to_the_eye() {
        let stops = ["#000".parse().unwrap(), "#ffffff".parse().unwrap()];
        assert_eq!(Colour::along(&stops, 0.5), Colour(0x63_63_63));
    }
}
