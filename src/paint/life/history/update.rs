//! Bringing what is remembered of a tile up to date with the world.

use super::dying::DyingCells;
use super::fade::FadeStep;
use super::tile::{Record, TileHistory};
use crate::paint::Painted;
use crate::paint::life::styles::Styles;
use crate::world::grid::{Bounds, Cell, TileId, TileMask};
use crate::world::life::{Life, RecentFlips};

/// What one update did to a tile, in view.
pub struct TileChange {
    pub id: TileId,
    /// The cells that now look different.
    pub changed: TileMask,
    /// Those whose flip leaves an afterglow.
    pub glowing: TileMask,
}

/// What is the same for every tile in one frame.
pub struct TileUpdate<'a> {
    pub life: &'a Life,
    pub recent_flips: Option<&'a RecentFlips>,
    pub styles: &'a Styles,
    pub progress: f32,
    /// Since the last frame.
    pub generations: u64,
    /// What a flip adds to its cell's.
    pub activity: u8,
    pub fade_step: Option<FadeStep>,
    pub area: Bounds,
    pub last_area: Bounds,
    pub visible: Bounds,
    pub is_close: bool,
    pub has_room_for_hues: bool,
}

impl TileUpdate<'_> {
    /// Brings a tile up to date.
    pub fn apply(&self, id: TileId, tile: &mut TileHistory, result: &mut Painted) -> TileChange {
        let theme = &self.styles.theme;
        let in_view = TileMask::within(id, self.visible);
        let flips = (tile.live ^ self.life.live(id)) & TileMask::within(id, self.area);
        tile.live = tile.live ^ flips;

        let recent = self.recent_flips.and_then(|recent| recent.of(id));
        let all_flips = recent.map_or(flips, |recent| flips | recent);
        // Cells that have only now come into view did not just flip.
        let mut old = TileMask::default();
        if self.area != self.last_area {
            old = flips & !TileMask::within(id, self.last_area) & !self.life.flipped(id);
        }
        let mut counted = flips ^ old;
        if self.generations == 1 {
            counted = counted & !tile.last_flips;
        }
        if self.generations > 0 {
            tile.last_flips = flips;
        }
        let mut changed = self.fade(tile, flips, old, !in_view.is_empty(), result);
        if self.life.rule().has_dying_states() {
            let dying =
                tile.dying.get_or_insert_with(|| Box::new(DyingCells::new(self.life.rule())));
            let steps = dying.update(self.life, id, TileMask::within(id, self.area));
            result.flipped += (steps & !all_flips & in_view).count();
            changed = changed | steps;
        }
        result.has_life |= !(tile.occupied() & in_view).is_empty();
        if all_flips.is_empty() {
            return TileChange { id, changed: changed & in_view, glowing: TileMask::default() };
        }
        result.flipped += (all_flips & in_view).count();
        if theme.has_hues() {
            let needs_hues = self.has_room_for_hues || (self.is_close && !in_view.is_empty());
            if needs_hues && tile.records.is_none() {
                tile.records = Some(Box::new([[Record { hue: tile.hue, activity: 0 }; _]; _]));
            }
            let hue_of = |cell: Cell| self.styles.colouring.hue(cell, self.progress);
            changed = changed | tile.note_flips(id, all_flips, counted, self.activity, hue_of);
        }
        if theme.has_footprints() {
            changed = changed | (all_flips & !tile.visited);
            tile.visited = tile.visited | all_flips;
        }
        let glowing = if self.generations > 0 { counted & in_view } else { TileMask::default() };
        TileChange { id, changed: changed & in_view, glowing }
    }

    /// `old` are those of `flips` that need no fade. Returns the cells whose style changed.
    fn fade(
        &self,
        tile: &mut TileHistory,
        flips: TileMask,
        mut old: TileMask,
        is_in_view: bool,
        result: &mut Painted,
    ) -> TileMask {
        let step = if is_in_view { self.fade_step } else { None };
        let Some(step) = step else {
            return tile.fade.take().map_or(flips, |fade| flips | fade.fading | tile.live);
        };
        let flips = flips ^ old;
        let fade = match &mut tile.fade {
            Some(fade) => fade,
            None if flips.is_empty() && tile.live.is_empty() => return flips,
            none => {
                old = old | (tile.live & !flips);
                none.insert(Box::default())
            }
        };
        fade.skip_fades(old, tile.live, self.styles.old_age());
        let changed = fade.advance(tile.live, flips, step, self.styles);
        result.is_fading |= !fade.fading.is_empty();
        result.is_ageing |= step.is_new_generation && !fade.young.is_empty();
        changed | flips
    }
}
