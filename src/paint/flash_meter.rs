//! Counting flashes in the pixels themselves, at an even spread of samples.
//!
//! WCAG 2.3.1 forbids more than three flashes in a second over more than a quarter of any field
//! that is a third of the screen's width and of its height. A flash is two opposite swings, each of
//! a tenth in relative luminance, or of 20/320 in saturated red.

use super::{Rect, Size};
use std::collections::VecDeque;
use std::sync::LazyLock;
use std::time::Duration;

/// Three flashes.
pub const SAFE_SWINGS: u8 = 6;
/// A little under a second, so that rounding does not make seven of six a second.
const WINDOW: Duration = Duration::from_micros(999_500);
/// Along each side of the screen. A field's share is then right to about 0.012.
const SAMPLES: usize = 108;
/// Samples are counted in squares, and a field may start at any of those.
const SQUARES: usize = 36;
const FIELD: usize = SQUARES / 3;
const SAMPLES_IN_FIELD: usize = (SAMPLES / 3).pow(2);
/// A smaller share is of no interest, and is reported as 0 without a search.
const LEAST_SHARE: f32 = 0.1;
/// Each measure of a pixel is scaled so that this is a swing, with a little to spare for rounding.
const SWING: i16 = 990;

/// The fewest swings that a share can be asked for, and how many counts from there on.
const FEWEST_SWINGS: u8 = SAFE_SWINGS - 1;
const COUNTS: usize = 3;

pub struct FlashMeter {
    size: Size,
    /// Row by row.
    samples: Vec<Sample>,
    /// In luminance, and in saturated red.
    measures: [Measure; 2],
    /// The samples that the last frame changed.
    changes: Vec<u16>,
}

struct Sample {
    /// Its index in the frame, and its pixel when last seen.
    place: u32,
    pixel: u32,
    courses: [Course; 2],
}

/// One way in which a pixel can flash.
#[derive(Default)]
struct Measure {
    /// The sample of each swing in the last second, oldest first.
    swings: VecDeque<u16>,
    /// The times of those swings, each with how many it had.
    times: VecDeque<(Duration, usize)>,
    /// The samples that have made `FEWEST_SWINGS` or more, one more than that, and so on.
    tallies: [Tally; COUNTS],
}

/// A count of samples in each square, and in all.
#[derive(Clone)]
struct Tally {
    squares: [[u8; SQUARES]; SQUARES],
    total: usize,
}

impl Default for Tally {
    fn default() -> Self {
        Self { squares: [[0; _]; _], total: 0 }
    }
}

/// What one sample has done since its last swing.
#[derive(Clone, Copy, Default)]
struct Course {
    lowest: i16,
    highest: i16,
    last_swing_rose: Option<bool>,
    swings: u8,
}

impl Course {
    /// None unless going to `level` is a swing. Says whether that rises.
    fn swing_to(&self, level: i16) -> Option<bool> {
        if self.last_swing_rose != Some(true) && level - self.lowest >= SWING {
            Some(true)
        } else if self.last_swing_rose != Some(false) && self.highest - level >= SWING {
            Some(false)
        } else {
            None
        }
    }
}

/// Its luminance and its saturated red.
#[inline]
fn levels_of(pixel: u32, linear: &[f32; 256]) -> [i16; 2] {
    let [_, red, green, blue] = pixel.to_be_bytes();
    let [red, green, blue] = [red, green, blue].map(|byte| linear[usize::from(byte)]);
    let luminance = (2_126.0 * red + 7_152.0 * green + 722.0 * blue) as i16;
    if red <= 2.0 * (green + blue) {
        return [luminance, 0];
    }
    // Saturated means a share of 0.8. A ramp up to that keeps a slight change of hue from counting.
    let saturation = (10.0 * red / (red + green + blue) - 7.0).clamp(0.0, 1.0);
    [luminance, (16_000.0 * saturation * (red - green - blue)) as i16]
}

/// For each byte of a colour, its light.
static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| palette::Srgb::new(byte as u8, 0, 0).into_linear().red)
});

/// Each sample lies somewhere in its own part of the screen, so that no grid of cells lines up
/// with them.
fn place_of(sample: usize, size: Size) -> u32 {
    let hash = (sample as u32).wrapping_mul(0x9e37_79b1);
    let hash = (hash ^ hash >> 15).wrapping_mul(0x85eb_ca77);
    let along = |part: usize, offset: u32, side: u32| {
        let place = (part as u64) << 16 | u64::from(offset & 0xffff);
        ((place * u64::from(side) / SAMPLES as u64) >> 16) as u32
    };
    let x = along(sample % SAMPLES, hash, size.width);
    let y = along(sample / SAMPLES, hash >> 16, size.height);
    y * size.width + x
}

impl FlashMeter {
    /// For a frame that is black.
    pub fn new(size: Size) -> Self {
        let sample = |index: usize| Sample {
            place: place_of(index, size),
            pixel: 0,
            courses: Default::default(),
        };
        Self {
            size,
            samples: (0..SAMPLES * SAMPLES).map(sample).collect(),
            measures: Default::default(),
            changes: Vec::with_capacity(SAMPLES * (SAMPLES + 1)),
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Forgets the swings that are a second old at `time`.
    pub fn move_on_to(&mut self, time: Duration) {
        for (kind, measure) in self.measures.iter_mut().enumerate() {
            let mut old_swings: usize = 0;
            while let Some((_, count)) =
                measure.times.pop_front_if(|(then, _)| *then + WINDOW <= time)
            {
                old_swings += count;
            }
            for _ in 0..old_swings {
                let Some(index) = measure.swings.pop_front() else { break };
                let course = &mut self.samples[usize::from(index)].courses[kind];
                measure.count(index.into(), course.swings, -1);
                course.swings -= 1;
            }
        }
    }

    /// Takes a frame that has changed only within `damage`.
    pub fn note(&mut self, pixels: &[u32], damage: &[Rect], time: Duration) {
        let parts = |start: i32, end: i32, side: u32| {
            let side = side as usize;
            start as usize * SAMPLES / side..(end as usize * SAMPLES).div_ceil(side)
        };
        // Most of these reads miss the cache. With no branch among them, they wait together.
        self.changes.clear();
        for rect in damage {
            let columns = parts(rect.left, rect.right, self.size.width);
            for row in parts(rect.top, rect.bottom, self.size.height) {
                let indices = row * SAMPLES + columns.start..row * SAMPLES + columns.end;
                let start = self.changes.len();
                self.changes.resize(start + indices.len(), 0);
                let mut end = start;
                for (index, sample) in indices.clone().zip(&mut self.samples[indices]) {
                    let pixel = pixels[sample.place as usize];
                    self.changes[end] = index as u16;
                    end += usize::from(std::mem::replace(&mut sample.pixel, pixel) != pixel);
                }
                self.changes.truncate(end);
            }
        }
        let linear = &*LINEAR;
        for index in self.changes.iter().map(|&index| usize::from(index)) {
            let Sample { pixel, courses, .. } = &mut self.samples[index];
            let [luminance, red] = levels_of(*pixel, linear);
            self.measures[0].note(index, &mut courses[0], luminance, time);
            self.measures[1].note(index, &mut courses[1], red, time);
        }
    }

    /// The largest share of any field that has made so many swings or more in the last second. That is
    /// within one of `SAFE_SWINGS`.
    pub fn share_with(&self, swings: u8) -> f32 {
        let shares = self.measures.iter().map(|measure| measure.with(swings).worst_share());
        shares.fold(0.0, f32::max)
    }

    /// The largest share of any field that would flash too often, if the next frame had the pixels
    /// that `pixel_at` gives for an index.
    pub fn share_over_limit_with(&self, mut pixel_at: impl FnMut(usize) -> u32) -> f32 {
        let mut tallies =
            self.measures.each_ref().map(|measure| measure.with(SAFE_SWINGS + 1).clone());
        for (index, Sample { place, courses, .. }) in self.samples.iter().enumerate() {
            for kind in (0..2).filter(|&kind| courses[kind].swings == SAFE_SWINGS) {
                let level = levels_of(pixel_at(*place as usize), &LINEAR)[kind];
                if courses[kind].swing_to(level).is_some() {
                    tallies[kind].add(index, 1);
                }
            }
        }
        tallies.iter().map(Tally::worst_share).fold(0.0, f32::max)
    }
}

impl Measure {
    fn with(&self, swings: u8) -> &Tally {
        &self.tallies[usize::from(swings - FEWEST_SWINGS)]
    }

    /// A sample has reached so many swings, or is leaving that number.
    fn count(&mut self, sample: usize, swings: u8, change: i8) {
        if let Some(tally) = self.tallies.get_mut(usize::from(swings.wrapping_sub(FEWEST_SWINGS))) {
            tally.add(sample, change);
        }
    }

    #[inline(always)]
    fn note(&mut self, sample: usize, course: &mut Course, level: i16, time: Duration) {
        let swing = course.swing_to(level);
        course.lowest = course.lowest.min(level);
        course.highest = course.highest.max(level);
        if let Some(rises) = swing {
            *course =
                Course { lowest: level, highest: level, last_swing_rose: Some(rises), ..*course };
            if course.swings < u8::MAX {
                course.swings += 1;
                self.count(sample, course.swings, 1);
                self.swings.push_back(sample as u16);
                match self.times.back_mut() {
                    Some((then, count)) if *then == time => *count += 1,
                    _ => self.times.push_back((time, 1)),
                }
            }
        }
    }
}

impl Tally {
    fn add(&mut self, sample: usize, change: i8) {
        const SIDE: usize = SAMPLES / SQUARES;
        let square = &mut self.squares[sample / SAMPLES / SIDE][sample % SAMPLES / SIDE];
        *square = square.wrapping_add_signed(change);
        self.total = self.total.wrapping_add_signed(change.into());
    }

    /// Of any field.
    fn worst_share(&self) -> f32 {
        if (self.total as f32) < LEAST_SHARE * SAMPLES_IN_FIELD as f32 {
            return 0.0;
        }
        // For each column of squares, the count in the latest rows of one field's height.
        let mut columns = [0_u16; SQUARES];
        let mut most: u16 = 0;
        for (y, row) in self.squares.iter().enumerate() {
            let left_behind =
                y.checked_sub(FIELD).map_or([0; SQUARES], |above| self.squares[above]);
            for x in 0..SQUARES {
                columns[x] = columns[x] + u16::from(row[x]) - u16::from(left_behind[x]);
            }
            let fields = columns.windows(FIELD).map(|field| field.iter().sum());
            most = fields.fold(most, u16::max);
        }
        f32::from(most) / SAMPLES_IN_FIELD as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::{Colour, Image};

    /// The share that is over the limit after `rect` has blinked for two seconds.
    fn share_of_blinking(rect: Rect, colour: u32, swings_a_second: u32) -> f32 {
        let mut image = Image::new(Size::new(900, 600));
        let mut meter = FlashMeter::new(image.size);
        for swing in 0..2 * swings_a_second {
            let time = Duration::from_secs(1) * swing / swings_a_second;
            image.frame().fill(rect, Colour(colour * (1 - swing % 2)));
            meter.move_on_to(time);
            meter.note(&image.pixels, &[rect], time);
        }
        meter.share_with(SAFE_SWINGS + 1)
    }

    #[test]
    fn half_a_field_that_blinks_more_than_three_times_a_second_counts_as_half() {
        let half = Rect::new(417, 333, 150, 200);
        assert!((0.46..0.52).contains(&share_of_blinking(half, 0xff_ff_ff, 7)));
        assert_eq!(share_of_blinking(half, 0xff_ff_ff, 6), 0.0);
    }

    #[test]
    fn dark_grey_is_no_flash_but_dark_red_is() {
        let all = Rect::new(0, 0, 900, 600);
        assert_eq!(
            [0x50_50_50, 0x50_00_00].map(|dark| share_of_blinking(all, dark, 20)),
            [0.0, 1.0]
        );
    }
}
