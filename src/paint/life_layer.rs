//! Life on the screen. Each tile in view remembers the cells that it shows, so the flips to paint
//! are one XOR, however many generations a frame spans.

use super::glow::{Glow, Tick};
use super::layer::{Lots, has_lot};
use super::looks::{DARK, Look, Looks, NEWBORN};
use super::{Colour, Damage, Frame, Layer, Painted, Rect, Size, Theme, View};
use crate::grid::{Cell, TILE_WIDTH, TileId, TileMask};
use crate::world::life::Life;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

/// An ease that is shorter would be one odd frame.
const SHORTEST_EASE: Duration = Duration::from_millis(60);

/// At a pixel or two a cell, a tile with more flips is quicker to paint whole.
const DENSE_FLIPS: u64 = 48;

/// About 40 MB.
const TILES_FOR_ANY_PATTERN: usize = 64_000;

pub struct LifeLayer {
    life: Life,
    most_tiles: usize,
    picture: LifePicture,
}

/// What is on the screen of a world of Life, which the editor keeps too.
pub struct LifePicture {
    view: View,
    looks: Looks,
    /// The time between generations, which an ease must fit in.
    beat: Duration,
    /// The tiles in view, in reading order.
    tiles: Vec<Shown>,
    /// None until the first painting.
    generation: Option<u64>,
}

struct Shown {
    id: TileId,
    /// None while the tile has never had a cell, which is the lot of most.
    cells: Option<Box<Cells>>,
}

#[derive(Default)]
struct Cells {
    live: TileMask,
    /// Only in the themes that have ages or fades.
    glow: Option<Box<Glow>>,
}

impl Cells {
    fn lit(&self) -> TileMask {
        self.glow.as_ref().map_or(self.live, |glow| self.live | glow.fading)
    }

    fn look(&self, x: usize, y: usize) -> Look {
        self.glow.as_ref().map_or(NEWBORN, |glow| glow.look(x, y))
    }
}

impl LifePicture {
    pub fn new(view: View, theme: Arc<Theme>, beat: Duration) -> Self {
        let tiles = TileId::covering(view.visible()).map(|id| Shown { id, cells: None }).collect();
        Self { view, looks: Looks::new(theme, view.cell_size), beat, tiles, generation: None }
    }

    fn all_cells(&self) -> impl Iterator<Item = &Cells> {
        self.tiles.iter().filter_map(|tile| tile.cells.as_deref())
    }

    fn glows(&self) -> impl Iterator<Item = &Glow> {
        self.all_cells().filter_map(|cells| cells.glow.as_deref())
    }

    pub fn is_fading(&self) -> bool {
        self.glows().any(|glow| !glow.fading.is_empty())
    }

    /// None if the theme needs no more than the flips.
    fn tick(&mut self, generation: u64, elapsed: Duration) -> Option<Tick> {
        let (theme, last) = (&self.looks.theme, self.generation.replace(generation));
        let ease = Some(theme.ease_time.min(self.beat.mul_f32(0.9)))
            .filter(|&ease| ease >= SHORTEST_EASE && last.is_some());
        let trail = if theme.trail.is_empty() { Duration::ZERO } else { theme.trail_time };
        let is_plain = self.looks.old_age() == 0 && theme.ease_time.is_zero() && trail.is_zero();
        (!is_plain)
            .then(|| Tick::new(elapsed, ease.unwrap_or_default(), trail, last != Some(generation)))
    }

    pub fn paint_changes(
        &mut self,
        life: &Life,
        frame: &mut Frame,
        damage: &mut Damage,
        elapsed: Duration,
    ) -> Painted {
        let is_first = self.generation.is_none();
        let tick = self.tick(life.generation(), elapsed);
        let Self { view, looks, tiles, .. } = self;
        let (visible, screen, size) = (view.visible(), view.screen.rect(), view.cell_size as i32);
        let mut counts = Painted::default();
        for tile in tiles.iter_mut().filter(|tile| tile.cells.is_some() || life.has_tile(tile.id)) {
            let live = life.live(tile.id) & TileMask::within(tile.id, visible);
            if tile.cells.is_none() && live.is_empty() {
                continue;
            }
            let cells = tile.cells.get_or_insert_default();
            let flips = std::mem::replace(&mut cells.live, live) ^ live;
            let corner = view.rect_of(tile.id.bounds());
            let flipped = flips.count();
            counts.flipped += flipped;
            if tick.is_none() && size <= 2 && flipped > DENSE_FLIPS {
                let colours = [looks.theme.background, looks.theme.live[0]];
                counts.painted += paint_whole(live, corner, colours, frame, damage);
                continue;
            }
            let mut paint = |x: usize, y: usize, look: Look| {
                damage.add(looks.stamp(look).paint(
                    frame,
                    corner.left + x as i32 * size,
                    corner.top + y as i32 * size,
                    screen,
                ));
                counts.painted += 1;
            };
            match tick {
                Some(tick) => {
                    // A picture that joins a world midway knows only who was born in the last step.
                    let elders = if is_first {
                        live ^ (live & life.flipped(tile.id))
                    } else {
                        TileMask::default()
                    };
                    cells.glow.get_or_insert_with(|| Glow::dark(elders, looks)).advance(
                        live,
                        flips ^ elders,
                        tick,
                        looks,
                        paint,
                    );
                }
                None => flips
                    .places()
                    .for_each(|(x, y)| paint(x, y, if live.has(x, y) { NEWBORN } else { DARK })),
            }
        }
        counts
    }

    /// Calls `visit` with the look and the top left pixel of each lit cell in `clip` that has one of the lots.
    fn each_lit(&self, clip: Rect, lots: &Lots, mut visit: impl FnMut(Look, i32, i32)) {
        let (inside, size) = (self.view.cells_in(clip), self.view.cell_size as i32);
        for id in TileId::covering(inside) {
            let found = self.tiles.binary_search_by_key(&id, |tile| tile.id);
            let Some(cells) = found.ok().and_then(|index| self.tiles[index].cells.as_deref())
            else {
                continue;
            };
            let (first, corner): (Cell, Rect) = (id.corner(), self.view.rect_of(id.bounds()));
            for (x, y) in (cells.lit() & TileMask::within(id, inside)).places() {
                if has_lot(first.moved(x as i64, y as i64), lots) {
                    visit(
                        cells.look(x, y),
                        corner.left + x as i32 * size,
                        corner.top + y as i32 * size,
                    );
                }
            }
        }
    }
}

/// Paints every cell of a tile that covers `rect`, in the colours of the dead and of the live, and
/// returns how many that was.
fn paint_whole(
    live: TileMask,
    rect: Rect,
    colours: [Colour; 2],
    frame: &mut Frame,
    damage: &mut Damage,
) -> u64 {
    const CHUNK: usize = 8;
    /// For each byte of cells, a word of ones for each live cell in it.
    static SPREAD: LazyLock<[[u32; CHUNK]; 256]> = LazyLock::new(|| {
        std::array::from_fn(|byte| {
            std::array::from_fn(|bit| 0_u32.wrapping_sub(byte as u32 >> bit & 1))
        })
    });
    let (spread, [Colour(dead), Colour(alive)]) = (&*SPREAD, colours);
    let (size, seen) =
        (rect.width() as usize / TILE_WIDTH as usize, rect.intersection(frame.size().rect()));
    let mut pixels = [0; 2 * TILE_WIDTH as usize];
    for y in seen.top..seen.bottom {
        let row = live.0[(y - rect.top) as usize >> (size - 1)];
        for (chunk, byte) in pixels.as_chunks_mut::<CHUNK>().0.iter_mut().zip(row.to_le_bytes()) {
            *chunk = spread[usize::from(byte)].map(|mask| dead ^ (mask & (dead ^ alive)));
        }
        if size == 2 {
            (0..pixels.len()).rev().for_each(|x| pixels[x] = pixels[x / 2]);
        }
        frame
            .row_mut(seen, y)
            .copy_from_slice(&pixels[(seen.left - rect.left) as usize..][..seen.width() as usize]);
    }
    damage.add(seen);
    seen.area() / (size * size) as u64
}

impl LifeLayer {
    pub fn new(life: Life, view: View, theme: Arc<Theme>, beat: Duration) -> Self {
        let most_tiles = TILES_FOR_ANY_PATTERN.max(life.tile_ids().len() * 5 / 4);
        Self { life, most_tiles, picture: LifePicture::new(view, theme, beat) }
    }

    /// A world that has used up its memory stands still, as cutting it short would make it wrong.
    fn is_full(&self) -> bool {
        self.life.tile_ids().len() > self.most_tiles
    }
}

impl Layer for LifeLayer {
    fn step(&mut self) -> u64 {
        let work = self.life.work();
        if !self.is_full() {
            self.life.step();
        }
        self.life.work() - work
    }

    fn generation(&self) -> u64 {
        self.life.generation()
    }

    fn is_still(&self) -> bool {
        self.is_full()
            || self.life.is_still() && self.picture.glows().all(|glow| glow.young.is_empty())
    }

    fn is_deserted(&self) -> bool {
        self.picture.all_cells().all(|cells| cells.live.is_empty())
    }

    fn is_fading(&self) -> bool {
        self.picture.is_fading()
    }

    fn theme(&self) -> &Arc<Theme> {
        &self.picture.looks.theme
    }

    fn paint_changes(
        &mut self,
        frame: &mut Frame,
        damage: &mut Damage,
        elapsed: Duration,
    ) -> Painted {
        self.picture.paint_changes(&self.life, frame, damage, elapsed)
    }

    fn draw(&self, frame: &mut Frame, clip: Rect, lots: &Lots) {
        self.picture.each_lit(clip, lots, |look, x, y| {
            _ = self.picture.looks.stamp(look).paint(frame, x, y, clip)
        });
    }

    fn damage_lots(&self, lots: &Lots, damage: &mut Damage) {
        let (screen, size) = (self.picture.view.screen.rect(), self.picture.view.cell_size as i32);
        self.picture.each_lit(screen, lots, |_, x, y| damage.add(Rect::new(x, y, size, size)));
    }

    fn refit(&mut self, screen: Size, theme: Arc<Theme>) {
        self.picture =
            LifePicture::new(self.picture.view.resized(screen), theme, self.picture.beat);
    }
}
