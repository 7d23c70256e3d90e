//! Life on the screen. The painter remembers the cells that it shows of each tile, so the flips to
//! paint are one XOR, however many generations a frame spans.

mod dense;
mod fade;
mod stamps;

use super::{Camera, Damage, DissolveRange, Frame, Painted, Painter, Picture, Rect, Theme};
use crate::grid::{Bounds, TileId, TileMask};
use crate::world::life::{Life, LifeWorld};
use fade::{FadeStep, TileFade};
use rustc_hash::FxHashMap;
pub use stamps::inner_side;
use stamps::{CellStyle, DARK, NEWBORN, StampCache};
use std::sync::Arc;
use std::time::Duration;

/// An ease that is shorter would be one odd frame.
const SHORTEST_EASE: Duration = Duration::from_millis(60);
/// At a pixel or two a cell, a tile with more flips is quicker to paint whole.
const DENSE_FLIPS: u64 = 48;
/// Past so many tiles, of up to 9 KB each, a move of the camera starts afresh.
const MOST_REMEMBERED_TILES: usize = 4_000;

pub struct LifePainter {
    camera: Camera,
    stamps: StampCache,
    /// The time between generations, which an ease must fit in.
    interval: Duration,
    /// By place in the world, so that they outlast a move of the camera.
    tiles: FxHashMap<TileId, Box<ShownTile>>,
    /// The generation that was last painted, and the cells that were then in view.
    generation: Option<u64>,
    visible: Bounds,
}

#[derive(Default)]
struct ShownTile {
    live: TileMask,
    /// Only in the themes that have ages or fades.
    fade: Option<Box<TileFade>>,
}

impl LifePainter {
    pub fn new(camera: Camera, theme: Arc<Theme>, interval: Duration) -> Self {
        Self {
            camera,
            stamps: StampCache::new(theme, camera.cell_size()),
            interval,
            tiles: FxHashMap::default(),
            generation: None,
            visible: Bounds::default(),
        }
    }

    /// None if the theme needs no more than the flips.
    fn fade_step(&self, generation: u64, elapsed: Duration) -> Option<FadeStep> {
        let theme = &self.stamps.theme;
        let trail = if theme.trail.is_empty() { Duration::ZERO } else { theme.trail_time };
        if self.stamps.old_age() == 0 && theme.ease_time.is_zero() && trail.is_zero() {
            return None;
        }
        let ease = theme.ease_time.min(self.interval.mul_f32(0.9));
        let eases = ease >= SHORTEST_EASE && self.generation.is_some();
        Some(FadeStep {
            ease: fade::change_in(elapsed, if eases { ease } else { Duration::ZERO }),
            trail: fade::change_in(elapsed, trail),
            is_new_generation: self.generation != Some(generation),
        })
    }

    /// As `Painter::paint_changes`.
    pub fn paint_life(
        &mut self,
        life: &Life,
        frame: &mut Frame,
        damage: &mut Damage,
        elapsed: Duration,
    ) -> Painted {
        let fade_step = self.fade_step(life.generation(), elapsed);
        let visible = self.camera.visible();
        let size = self.camera.cell_size() as i32;
        let mut result = Painted::default();
        for id in TileId::covering(visible) {
            if !life.has_tile(id) && !self.tiles.contains_key(&id) {
                continue;
            }
            let tile = self.tiles.entry(id).or_default();
            let in_view = TileMask::within(id, visible);
            let flips = (tile.live ^ life.live(id)) & in_view;
            let flip_count = flips.count();
            tile.live = tile.live ^ flips;
            result.flipped += flip_count;
            result.has_life |= !(tile.live & in_view).is_empty();

            let rect = self.camera.rect_of(id.bounds());
            let mut paint = |x: usize, y: usize, style: CellStyle| {
                let corner = [rect.left + x as i32 * size, rect.top + y as i32 * size];
                damage.add(frame.paste(self.stamps.stamp(style), corner, frame.size.rect()));
                result.painted += 1;
            };
            match fade_step {
                _ if flip_count == 0 && tile.fade.is_none() => {}
                Some(step) => {
                    let fade = tile.fade.get_or_insert_default();
                    let mut old_flips = TileMask::default();
                    if visible != self.visible {
                        old_flips = flips & !TileMask::within(id, self.visible) & !life.flipped(id);
                        fade.skip_fades(old_flips, tile.live, self.stamps.old_age());
                    }
                    fade.advance(tile.live, flips ^ old_flips, step, &self.stamps, paint);
                    result.is_fading |= !fade.fading.is_empty();
                    result.is_ageing |= step.is_new_generation && !fade.young.is_empty();
                }
                None if size <= 2 && flip_count > DENSE_FLIPS => {
                    let seen = dense::paint_tile(tile.live, rect, &self.stamps.theme, frame);
                    damage.add(seen);
                    result.painted += seen.area() / size.pow(2) as u64;
                }
                None => {
                    for (x, y) in flips.places() {
                        paint(x, y, if tile.live.has(x, y) { NEWBORN } else { DARK });
                    }
                }
            }
        }
        self.generation = Some(life.generation());
        self.visible = visible;
        result
    }

    /// Calls `visit` with the style and the top left pixel of each cell that is not dark.
    fn each_lit(
        &self,
        clip: Rect,
        range: &DissolveRange,
        mut visit: impl FnMut(CellStyle, [i32; 2]),
    ) {
        let inside = self.camera.cells_in(clip);
        let size = self.camera.cell_size() as i32;
        for id in TileId::covering(inside) {
            let Some(tile) = self.tiles.get(&id) else { continue };
            let lit = tile.fade.as_ref().map_or(tile.live, |fade| tile.live | fade.fading);
            let rect = self.camera.rect_of(id.bounds());
            for (x, y) in (lit & TileMask::within(id, inside)).places() {
                if range.contains(id.corner().moved(x as i64, y as i64)) {
                    let style = tile.fade.as_ref().map_or(NEWBORN, |fade| fade.style(x, y));
                    visit(style, [rect.left + x as i32 * size, rect.top + y as i32 * size]);
                }
            }
        }
    }
}

impl Painter<LifeWorld> for LifePainter {
    fn paint_changes(
        &mut self,
        world: &LifeWorld,
        frame: &mut Frame,
        damage: &mut Damage,
        elapsed: Duration,
    ) -> Painted {
        self.paint_life(&world.life, frame, damage, elapsed)
    }
}

impl Picture for LifePainter {
    fn theme(&self) -> &Arc<Theme> {
        &self.stamps.theme
    }

    fn set_view(&mut self, camera: Camera, theme: Arc<Theme>) {
        if theme != self.stamps.theme || self.tiles.len() > MOST_REMEMBERED_TILES {
            *self = Self::new(camera, theme, self.interval);
        } else if camera.cell_size() != self.camera.cell_size() {
            self.stamps = StampCache::new(theme, camera.cell_size());
        }
        self.camera = camera;
    }

    fn draw(&self, frame: &mut Frame, clip: Rect, range: &DissolveRange) {
        self.each_lit(clip, range, |style, corner| {
            frame.paste(self.stamps.stamp(style), corner, clip);
        });
    }

    fn add_damage(&self, range: &DissolveRange, damage: &mut Damage) {
        let size = self.camera.cell_size() as i32;
        self.each_lit(damage.screen(), range, |_, [x, y]| damage.add(Rect::new(x, y, size, size)));
    }
}
