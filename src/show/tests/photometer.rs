//! WCAG 2.3.1 on every pixel of every frame. It shares no code with the guard.

use crate::paint::{Image, Rect};

/// Fields are tried at every multiple of so many pixels.
const GRID: usize = 4;

/// When a pixel's last seven changes began, in seconds, the oldest first.
type Changes = [f32; 7];

pub struct Photometer {
    width: usize,
    height: usize,
    linear: [f32; 256],
    /// Each pixel's luminance at its last peak or trough.
    extremes: Vec<f32>,
    /// 1 while it rises, -1 while it falls, and 0 at first.
    directions: Vec<i8>,
    changes: Vec<Changes>,
    /// Those that may have changed seven times in the last second.
    suspects: Vec<u32>,
    is_suspect: Vec<bool>,
    /// The largest share of a field so far, and when that was.
    pub worst: (f64, f64),
}

impl Photometer {
    pub fn new(width: usize, height: usize) -> Self {
        let linear = std::array::from_fn(|byte| {
            let value = byte as f32 / 255.0;
            if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
        });
        Self {
            width,
            height,
            linear,
            extremes: vec![0.0; width * height],
            directions: vec![0; width * height],
            changes: vec![[-9.0; 7]; width * height],
            suspects: Vec::new(),
            is_suspect: vec![false; width * height],
            worst: (0.0, 0.0),
        }
    }

    pub fn look(&mut self, image: &Image, damage: &[Rect], seconds: f64) {
        let now = seconds as f32;
        let is_flashing = |changes: &Changes| now - changes[0] < 0.999;
        for span in damage.iter().flat_map(|&rect| image.size.spans(rect)) {
            let colours = &image.pixels[span.clone()];
            let states =
                self.extremes[span.clone()].iter_mut().zip(&mut self.directions[span.clone()]);
            for ((index, colour), (extreme, direction)) in span.zip(colours).zip(states) {
                let [blue, green, red, _] =
                    colour.to_le_bytes().map(|byte| self.linear[usize::from(byte)]);
                let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
                let change = luminance - *extreme;
                let goes_on = change * f32::from(*direction) > 0.0;
                *extreme = std::hint::select_unpredictable(goes_on, luminance, *extreme);
                if change.abs() < 0.1 || goes_on {
                    continue;
                }
                (*extreme, *direction) = (luminance, change.signum() as i8);
                let changes = &mut self.changes[index];
                changes.copy_within(1.., 0);
                changes[6] = now;
                if is_flashing(changes) && !std::mem::replace(&mut self.is_suspect[index], true) {
                    self.suspects.push(index as u32);
                }
            }
        }
        self.suspects.retain(|&index| {
            self.is_suspect[index as usize] = is_flashing(&self.changes[index as usize]);
            self.is_suspect[index as usize]
        });
        let field_area = (self.width * self.height / 9) as f64;
        if self.suspects.len() as f64 / field_area > self.worst.0.max(0.1) {
            let share = self.fullest_field();
            if share > self.worst.0 {
                self.worst = (share, seconds);
            }
        }
    }

    fn fullest_field(&self) -> f64 {
        let (columns, rows) = (self.width.div_ceil(GRID), self.height.div_ceil(GRID));
        let (across, down) = (self.width / 3 / GRID, self.height / 3 / GRID);
        let mut counts = vec![vec![0_i32; columns]; rows];
        for &index in &self.suspects {
            counts[index as usize / self.width / GRID][index as usize % self.width / GRID] += 1;
        }
        let (mut strip, mut most) = (vec![0; columns], 0);
        for y in 0..rows {
            let mut sum = 0;
            for x in 0..columns {
                strip[x] += counts[y][x] - if y >= down { counts[y - down][x] } else { 0 };
                sum += strip[x] - if x >= across { strip[x - across] } else { 0 };
                most = most.max(sum);
            }
        }
        f64::from(most) / (across * down * GRID * GRID) as f64
    }
}
