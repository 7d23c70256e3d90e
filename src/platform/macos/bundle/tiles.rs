//! A frame as a grid of tiles, of which only the damaged ones are replaced.
//!
//! AppKit merges a view's dirty rectangles into one, so each tile is a layer of its own.

use crate::paint::{Colour, Image, Rect, Size};

/// In pixels. Half of this would replace only a quarter less area, for four times the layers, as
/// `benches/run tiles` shows.
pub const SIDE: u32 = 128;

pub enum Contents {
    /// Most tiles are all background, and need no picture.
    Plain(Colour),
    /// Row after row.
    Pixels(Vec<u32>),
}

impl Contents {
    pub fn of(image: &Image, tile: Rect) -> Self {
        let rows = || image.size.spans(tile).map(|span| &image.pixels[span]);
        let first = rows().next().map_or(0, |row| row[0]);
        if rows().flatten().all(|&pixel| pixel == first) {
            return Self::Plain(Colour(first));
        }
        Self::Pixels(rows().collect::<Vec<&[u32]>>().concat())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileGrid {
    pub frame: Size,
    pub side: u32,
}

impl TileGrid {
    fn columns(self) -> i32 {
        self.frame.width.div_ceil(self.side) as i32
    }

    pub fn count(self) -> usize {
        self.columns() as usize * self.frame.height.div_ceil(self.side) as usize
    }

    /// Those at the right and at the bottom may be cut short.
    pub fn rect_of(self, index: usize) -> Rect {
        let (index, side) = (index as i32, self.side as i32);
        let whole =
            Rect::new(index % self.columns() * side, index / self.columns() * side, side, side);
        whole.intersection(self.frame.rect())
    }

    /// Each once. The damage lies within the frame.
    pub fn damaged(self, damage: &[Rect]) -> Vec<usize> {
        let side = self.side as i32;
        let mut indices: Vec<usize> = Vec::new();
        for rect in damage {
            for row in rect.top / side..=(rect.bottom - 1) / side {
                let columns = rect.left / side..=(rect.right - 1) / side;
                indices.extend(columns.map(|column| (row * self.columns() + column) as usize));
            }
        }
        indices.sort_unstable();
        indices.dedup();
        indices
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::settings::Settings;
    use crate::show::tests::{builder, seconds};
    use crate::show::{SceneWorker, Show};
    use std::time::Duration;

    /// Calls `visit` with each frame that changes anything.
    fn play(settings: Settings, size: Size, length: f64, mut visit: impl FnMut(&Image, &[Rect])) {
        let mut show = Show::new(size, 0, SceneWorker::inline(builder(settings)));
        let (mut image, mut now) = (Image::new(size), Duration::ZERO);
        while now < seconds(length) {
            now = show.advance(&mut image.frame(), now).next.unwrap();
            if !show.damage().is_empty() {
                visit(&image, show.damage());
            }
        }
    }

    #[test]
    fn the_replaced_tiles_make_up_the_whole_frame_pixel_for_pixel() {
        let grid = TileGrid { frame: Size::new(421, 300), side: SIDE };
        let mut screen = Image::new(grid.frame);
        screen.pixels.fill(0xff_00_ff);
        let (mut frames, mut plain, mut replaced) = (0, 0, 0);
        let settings = Settings { seconds: Some(seconds(3.0)), ..Settings::default() };
        play(settings, grid.frame, 12.0, |image, damage| {
            for tile in grid.damaged(damage).into_iter().map(|index| grid.rect_of(index)) {
                match Contents::of(image, tile) {
                    Contents::Plain(colour) => {
                        screen.frame().fill(tile, colour);
                        plain += 1;
                    }
                    Contents::Pixels(pixels) => {
                        for (span, row) in
                            grid.frame.spans(tile).zip(pixels.chunks(tile.width() as usize))
                        {
                            screen.pixels[span].copy_from_slice(row);
                        }
                    }
                }
                replaced += 1;
            }
            assert!(screen.pixels == image.pixels, "frame {frames}");
            frames += 1;
        });
        assert!(plain > 0 && replaced > frames && replaced < frames * grid.count());
    }

    #[test]
    #[ignore = "a measurement, which `benches/run tiles` prints"]
    fn print_the_cost_of_each_size_of_tile() {
        let frame = Size::new(5_120, 2_880);
        let grids = [32, 64, 128, 256, 512].map(|side| TileGrid { frame, side });
        let (mut frames, mut damaged, mut boxed, mut tiles) = (0, 0, 0, [[0; 2]; 5]);
        play(Settings::default(), frame, 200.0, |_, damage| {
            frames += 1;
            damaged += damage.iter().map(|rect| rect.area()).sum::<u64>();
            boxed += damage.iter().copied().fold(Rect::default(), Rect::union).area();
            for (grid, [count, area]) in grids.iter().zip(&mut tiles) {
                for index in grid.damaged(damage) {
                    *count += 1;
                    *area += grid.rect_of(index).area();
                }
            }
        });
        let share = |area: u64| 100.0 * area as f64 / (frames * frame.rect().area()) as f64;
        println!("Damage {:.1}%, its bounding box {:.1}%", share(damaged), share(boxed));
        for (grid, [count, area]) in grids.iter().zip(tiles) {
            println!(
                "| {} | {} | {:.1}% | {} |",
                grid.side,
                grid.count(),
                share(area),
                count / frames
            );
        }
        assert!(tiles.iter().all(|[_, area]| *area >= damaged));
    }
}
