//! The parts of the frame that changed, merged into few rectangles.

use super::{Rect, Size};
use std::ops::Range;

/// The side of the squares in which damage is gathered, each keeping one tight rectangle.
const BIN: i32 = 32;

/// Copying a gap this wide costs a display server less than one more rectangle does.
const BRIDGED_GAP: i32 = 40;

/// Past this, whole bands are cheaper, and thousands of rectangles overflow the Wayland socket.
const MAX_RECTS: usize = 500;

#[derive(Debug)]
pub struct Damage {
    screen: Rect,
    columns: usize,
    bins: Vec<Rect>,
    /// All the damage in each row of bins.
    bands: Vec<Rect>,
    merged: Vec<Rect>,
    is_merged: bool,
}

impl Damage {
    pub fn new(size: Size) -> Self {
        let columns = size.width.div_ceil(BIN as u32) as usize;
        let rows = size.height.div_ceil(BIN as u32) as usize;
        Self {
            screen: size.rect(),
            columns,
            bins: vec![Rect::default(); columns * rows],
            bands: vec![Rect::default(); rows],
            merged: Vec::with_capacity(MAX_RECTS + columns),
            is_merged: true,
        }
    }

    pub fn screen(&self) -> Rect {
        self.screen
    }

    #[inline]
    pub fn add(&mut self, rect: Rect) {
        let rect = rect.intersection(self.screen);
        if rect.is_empty() {
            return;
        }
        self.is_merged = false;
        for row in rect.top / BIN..(rect.bottom - 1) / BIN + 1 {
            let strip = Rect {
                top: rect.top.max(row * BIN),
                bottom: rect.bottom.min((row + 1) * BIN),
                ..rect
            };
            self.bands[row as usize] = self.bands[row as usize].union(strip);
            let bins = self.bins_of(strip);
            for (column, bin) in (strip.left / BIN..).zip(&mut self.bins[bins]) {
                let (left, right) =
                    (strip.left.max(column * BIN), strip.right.min((column + 1) * BIN));
                *bin = bin.union(Rect { left, right, ..strip });
            }
        }
    }

    /// Adds all of `other`, which is for the same screen, and clears that.
    pub fn take_from(&mut self, other: &mut Self) {
        for (row, &band) in other.bands.iter().enumerate().filter(|(_, band)| !band.is_empty()) {
            self.is_merged = false;
            self.bands[row] = self.bands[row].union(band);
            for index in other.bins_of(band) {
                self.bins[index] = self.bins[index].union(other.bins[index]);
            }
        }
        other.clear();
    }

    pub fn clear(&mut self) {
        for row in 0..self.bands.len() {
            let bins = self.bins_of(self.bands[row]);
            self.bins[bins].fill(Rect::default());
        }
        self.bands.fill(Rect::default());
        self.merged.clear();
        self.is_merged = true;
    }

    /// Rectangles within the screen that cover all the damage and do not overlap.
    pub fn merge(&mut self) -> &[Rect] {
        if !self.is_merged && !self.merge_runs() {
            self.merged.clear();
            for &band in self.bands.iter().filter(|band| !band.is_empty()) {
                stack(&mut self.merged, band);
            }
        }
        self.is_merged = true;
        &self.merged
    }

    /// Many small rectangles, which cover the damage more tightly than the merged ones.
    pub fn parts(&self) -> impl Iterator<Item = Rect> {
        let bins = self.bands.iter().flat_map(|&band| &self.bins[self.bins_of(band)]);
        bins.copied().filter(|bin| !bin.is_empty())
    }

    /// For a rectangle within one row of bins.
    #[inline]
    fn bins_of(&self, strip: Rect) -> Range<usize> {
        let [left, top, right] = [strip.left, strip.top, strip.right].map(|at| at as usize);
        let first = top / BIN as usize * self.columns;
        first + left / BIN as usize..first + right.div_ceil(BIN as usize)
    }

    /// What `merge` last gave.
    pub fn merged(&self) -> &[Rect] {
        &self.merged
    }

    /// False if there are too many runs.
    fn merge_runs(&mut self) -> bool {
        self.merged.clear();
        for &band in self.bands.iter().filter(|band| !band.is_empty()) {
            let mut run = Rect::default();
            for &bin in self.bins[self.bins_of(band)].iter().filter(|bin| !bin.is_empty()) {
                if !run.is_empty() && bin.left - run.right > BRIDGED_GAP {
                    stack(&mut self.merged, std::mem::take(&mut run));
                }
                run = run.union(bin);
            }
            stack(&mut self.merged, run);
            if self.merged.len() > MAX_RECTS {
                return false;
            }
        }
        true
    }
}

/// Adds `rect`, as part of a recent rectangle if it stands squarely under one.
fn stack(rects: &mut Vec<Rect>, rect: Rect) {
    let is_above = |above: &&mut Rect| {
        (above.left, above.right, above.bottom) == (rect.left, rect.right, rect.top)
    };
    match rects.iter_mut().rev().take(16).find(is_above) {
        Some(above) => above.bottom = rect.bottom,
        None => rects.push(rect),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::base::testing::seeded(100))]

        #[test]
        fn merged_rectangles_cover_each_damaged_pixel_once(
            rects in prop::collection::vec((-20..400, -20..200, 0..70, 0..70), 0..30),
        ) {
            let size = Size::new(390, 170);
            let mut damage = Damage::new(size);
            let rects: Vec<Rect> = rects.into_iter().map(|(x, y, w, h)| Rect::new(x, y, w, h)).collect();
            rects.iter().for_each(|&rect| damage.add(rect));
            for rect in rects {
                let covered: u64 = damage.merge().iter().map(|merged| merged.intersection(rect).area()).sum();
                prop_assert_eq!(covered, rect.intersection(size.rect()).area());
            }
        }
    }

    #[test]
    fn the_whole_screen_is_one_rectangle_and_specks_all_over_it_are_few() {
        let size = Size::new(3840, 2160);
        let mut damage = Damage::new(size);
        damage.add(size.rect());
        assert_eq!(damage.merge(), [size.rect()]);
        damage.clear();
        (0..38 * 60)
            .for_each(|speck| damage.add(Rect::new(speck % 38 * 100, speck / 38 * 36, 1, 1)));
        assert!((1..=MAX_RECTS).contains(&damage.merge().len()));
    }
}
