//! What each cell has done: whether it lives or has lived, its hue, its age and its fade. It knows
//! no pixels. The flips are one XOR with the world, however many generations a frame spans.

mod dying;
mod fade;
mod tile;
mod update;

use super::activity_of_flip;
use super::styles::Styles;
use crate::paint::{Camera, Moment, Painted};
use crate::world::grid::{Bounds, Cell, TileId};
use crate::world::life::{Life, RecentFlips};
use fade::FadeStep;
use std::collections::BTreeMap;
use std::time::Duration;
pub use tile::TileHistory;
pub use update::TileChange;
use update::TileUpdate;

/// An ease that is shorter would be one odd frame.
const SHORTEST_EASE: Duration = Duration::from_millis(60);
/// Easing takes several frames a generation, so it is kept for cells that would jar without it:
/// those of which no more than so many span the short side of the screen.
const MOST_EASED_ROWS: f64 = 54.0;
/// Past so many tiles, of up to 9 KB each, a move of the camera forgets those out of view.
const MOST_REMEMBERED_TILES: usize = 4_000;
/// Past so many, a tile that is not seen close has one hue for all its cells, which saves 4 KB.
const MOST_TILES_WITH_HUES: usize = 4_000;
/// Past so many, the tiles that the world has left are forgotten. Only a far camera sees so many.
const MOST_TILES_WITH_FOOTPRINTS: usize = 80_000;

#[derive(Default)]
pub struct History {
    /// By place in the world, so that they outlast a move of the camera. In order, so that those in
    /// a region are found without a look at every empty place in it.
    tiles: BTreeMap<TileId, Box<TileHistory>>,
    /// The generation of the last update, and the cells that were then kept up.
    generation: Option<u64>,
    area: Bounds,
    /// Of the last update.
    changes: Vec<TileChange>,
    /// Whether the last update forgot tiles that may be in view.
    pub has_forgotten: bool,
    pub holds_activity: bool,
}

/// The cells to keep up.
pub fn area(camera: &Camera, styles: &Styles) -> Bounds {
    let visible = camera.visible();
    if styles.theme.has_hues() { visible.union(styles.colouring.area) } else { visible }
}

impl History {
    pub fn update(
        &mut self,
        life: &Life,
        recent_flips: Option<&RecentFlips>,
        camera: &Camera,
        styles: &Styles,
        moment: Moment,
    ) -> Painted {
        let area = area(camera, styles);
        let recent_ids = recent_flips.into_iter().flat_map(RecentFlips::tile_ids);
        for id in life.tiles_within(area).chain(recent_ids) {
            self.tiles.entry(id).or_default();
        }
        let generations = self.generation.map_or(0, |last| life.generation().saturating_sub(last));
        let update = TileUpdate {
            life,
            recent_flips,
            styles,
            progress: moment.progress,
            generations,
            activity: if self.holds_activity { 0 } else { activity_of_flip(generations) },
            fade_step: self.fade_step(life, camera, styles, moment),
            area,
            last_area: self.area,
            visible: camera.visible(),
            is_close: camera.zoom() >= 1.0,
            has_room_for_hues: self.tiles.len() <= MOST_TILES_WITH_HUES,
        };
        let mut result = Painted::default();
        self.changes.clear();
        for (&id, tile) in &mut self.tiles {
            if id.bounds().intersection(area).is_empty() {
                continue;
            }
            let change = update.apply(id, tile, &mut result);
            if !change.changed.is_empty() {
                self.changes.push(change);
            }
        }
        self.has_forgotten = self.tiles.len() > MOST_TILES_WITH_FOOTPRINTS && !camera.is_crisp();
        if self.has_forgotten {
            self.tiles.retain(|&id, _| life.has_tile(id));
        }
        self.generation = Some(life.generation());
        self.area = area;
        result
    }

    /// None if the flips are all that is needed.
    fn fade_step(
        &self,
        life: &Life,
        camera: &Camera,
        styles: &Styles,
        moment: Moment,
    ) -> Option<FadeStep> {
        let theme = &styles.theme;
        // Dying states are a trail of their own, and their first is an ease.
        let dies_at_once = !life.rule().has_dying_states();
        let trail =
            if dies_at_once && !theme.trail.is_empty() { theme.trail_time } else { Duration::ZERO };
        let ease = theme.ease_time.min(moment.interval / 2);
        let is_large = camera.zoom() * MOST_EASED_ROWS >= camera.screen().short_side().into();
        let may_ease = ease >= SHORTEST_EASE && is_large && dies_at_once;
        let has_fades = may_ease || styles.old_age() > 0 || !trail.is_zero();
        if !has_fades || camera.zoom() < 1.0 {
            return None;
        }
        let eases = may_ease && self.generation.is_some();
        Some(FadeStep {
            ease: fade::change_in(moment.elapsed, if eases { ease } else { Duration::ZERO }),
            trail: fade::change_in(moment.elapsed, trail),
            is_new_generation: self.generation != Some(life.generation()),
        })
    }

    /// Forgets what is outside `area`, if there is much.
    pub fn trim_to(&mut self, area: Bounds) {
        if self.tiles.len() > MOST_REMEMBERED_TILES {
            self.tiles.retain(|id, _| !id.bounds().intersection(area).is_empty());
        }
    }

    pub fn changes(&self) -> impl Iterator<Item = (&TileChange, &TileHistory)> {
        self.changes.iter().filter_map(|change| Some((change, &**self.tiles.get(&change.id)?)))
    }

    pub fn within(&self, bounds: Bounds) -> impl Iterator<Item = (TileId, &TileHistory)> {
        let first = TileId::of(bounds.corner());
        let last = TileId::of(Cell::new(bounds.right - 1, bounds.bottom - 1));
        let mut rest = self.tiles.range(first..);
        std::iter::from_fn(move || {
            loop {
                let (&id, tile) = rest.next()?;
                if id.y > last.y || bounds.is_empty() {
                    return None;
                }
                if (first.x..=last.x).contains(&id.x) {
                    return Some((id, &**tile));
                }
                let next_row = id.y + i64::from(id.x > last.x);
                rest = self.tiles.range(TileId { x: first.x, y: next_row }..);
            }
        })
    }
}
