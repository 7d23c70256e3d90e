//! Life on the screen. The painter remembers the cells that it shows of each tile, so the flips to
//! paint are one XOR, however many generations a frame spans.

mod colouring;
mod density;
mod dying;
mod enlarge;
mod fade;
mod shapes;
mod shown;
mod styles;
mod update;
mod view;
mod whole_tile;

use super::{Camera, Damage, DissolveRange, Frame, Moment, Painted, Painter, Picture, Rect, Theme};
use crate::grid::Bounds;
use crate::world::life::{Life, LifeWorld, RecentFlips};
pub use colouring::Colouring;
use fade::FadeStep;
pub use shapes::inner_side;
use shown::ShownTiles;
use std::sync::Arc;
use std::time::Duration;
use styles::Styles;
use update::TileUpdate;
use view::View;

/// An ease that is shorter would be one odd frame.
const SHORTEST_EASE: Duration = Duration::from_millis(60);
/// Easing takes several frames a generation, so it is kept for cells that would jar without it:
/// those of which no more than so many span the short side of the screen.
const MOST_EASED_ROWS: f64 = 54.0;
/// Past so many tiles, of up to 9 KB each, a move of the camera forgets those out of view.
const MOST_REMEMBERED_TILES: usize = 4_000;
/// Past so many, a tile that is not seen close has one hue for all its cells, which saves 2 KB.
const MOST_TILES_WITH_HUES: usize = 6_000;
/// Past so many, the tiles that the world has left are forgotten. Only a far camera sees so many.
const MOST_TILES_WITH_FOOTPRINTS: usize = 80_000;

pub struct LifePainter {
    view: View,
    colouring: Colouring,
    /// By place in the world, so that they outlast a move of the camera.
    tiles: ShownTiles,
    /// The generation that was last painted, and the cells that were then kept up.
    generation: Option<u64>,
    area: Bounds,
}

impl LifePainter {
    pub fn new(camera: Camera, theme: Arc<Theme>, colouring: Colouring) -> Self {
        Self {
            view: View::new(camera, Styles::new(theme, colouring, camera.zoom())),
            colouring,
            tiles: ShownTiles::new(),
            generation: None,
            area: Bounds::default(),
        }
    }

    /// The cells to keep up.
    fn area(&self) -> Bounds {
        let visible = self.view.camera.visible();
        if self.theme().has_hues() { visible.union(self.colouring.area) } else { visible }
    }

    /// None if the flips are all that is needed.
    fn fade_step(&self, life: &Life, moment: Moment) -> Option<FadeStep> {
        let (theme, camera) = (self.theme(), self.view.camera);
        // Dying states are a trail of their own, and their first is an ease.
        let dies_at_once = !life.rule().has_dying_states();
        let trail =
            if dies_at_once && !theme.trail.is_empty() { theme.trail_time } else { Duration::ZERO };
        let ease = theme.ease_time.min(moment.interval / 2);
        let is_large = camera.zoom() * MOST_EASED_ROWS >= camera.screen().short_side().into();
        let may_ease = ease >= SHORTEST_EASE && is_large && dies_at_once;
        let has_fades = may_ease || self.view.styles.old_age() > 0 || !trail.is_zero();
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

    /// As `Painter::paint_changes`.
    pub fn paint_life(
        &mut self,
        life: &Life,
        recent_flips: &RecentFlips,
        frame: &mut Frame,
        damage: &mut Damage,
        moment: Moment,
    ) -> Painted {
        let area = self.area();
        for id in life.tiles_within(area).chain(recent_flips.tile_ids()) {
            self.tiles.entry(id).or_default();
        }
        let update = TileUpdate {
            life,
            recent_flips,
            styles: &self.view.styles,
            colouring: &self.colouring,
            progress: moment.progress,
            fade_step: self.fade_step(life, moment),
            area,
            last_area: self.area,
            visible: self.view.camera.visible(),
            is_close: self.view.camera.zoom() >= 1.0,
            has_room_for_hues: self.tiles.len() <= MOST_TILES_WITH_HUES,
        };
        let mut result = Painted::default();
        for (&id, tile) in &mut self.tiles {
            if id.bounds().intersection(area).is_empty() {
                continue;
            }
            let changed = update.apply(id, tile, &mut result);
            if changed.is_empty() {
                continue;
            }
            if self.view.camera.is_crisp() {
                result.painted += self.view.paint(id, tile, changed, frame, damage);
            } else {
                self.view.add_damage(id, changed, damage);
                result.painted += changed.count();
            }
        }
        if self.tiles.len() > MOST_TILES_WITH_FOOTPRINTS && !self.view.camera.is_crisp() {
            damage.add(damage.screen());
            self.tiles.retain(|&id, _| life.has_tile(id));
        }
        self.generation = Some(life.generation());
        self.area = area;
        result
    }
}

impl Painter<LifeWorld> for LifePainter {
    fn paint_changes(
        &mut self,
        world: &LifeWorld,
        frame: &mut Frame,
        damage: &mut Damage,
        moment: Moment,
    ) -> Painted {
        self.paint_life(&world.life, &world.recent_flips, frame, damage, moment)
    }

    fn flip_area(&self) -> Bounds {
        if self.theme().has_footprints() { self.area() } else { Bounds::default() }
    }
}

impl Picture for LifePainter {
    fn theme(&self) -> &Arc<Theme> {
        &self.view.styles.theme
    }

    fn set_view(&mut self, camera: Camera, theme: Arc<Theme>) {
        if theme != *self.theme() {
            *self = Self::new(camera, theme, self.colouring);
        }
        self.view.set_camera(camera);
        if self.tiles.len() > MOST_REMEMBERED_TILES {
            let area = self.area();
            self.tiles.retain(|id, _| !id.bounds().intersection(area).is_empty());
        }
    }

    fn is_crisp(&self) -> bool {
        self.view.camera.is_crisp()
    }

    fn draw(&self, frame: &mut Frame, clip: Rect, range: &DissolveRange) {
        if !range.0.is_empty() {
            self.view.draw(&self.tiles, frame, clip, range);
        }
    }

    fn add_damage(&self, range: &DissolveRange, damage: &mut Damage) {
        if range.0.is_empty() {
            return;
        }
        let visible = self.view.camera.visible();
        for (id, tile) in shown::within(&self.tiles, visible) {
            self.view.add_damage(id, tile.lit(id, visible, range), damage);
        }
    }
}
