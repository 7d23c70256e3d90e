//! A tree on the screen: as cells while the camera is close, and by density from afar.

mod blocks;
mod far_view;

use super::{
    Camera, Colouring, Damage, DissolveRange, Frame, LifePainter, Moment, Painted, Painter,
    Picture, Rect, Theme,
};
use crate::grid::tree::Tree;
use crate::world::life::hashlife::TreeWorld;
use crate::world::life::{Life, RecentFlips};
pub use far_view::FarView;
use far_view::Ramp;
use std::sync::Arc;

/// From afar all the picture has one hue, which moves on in so many steps.
const HUE_STEPS: f32 = 64.0;

pub struct TreePainter {
    camera: Camera,
    colouring: Colouring,
    near: LifePainter,
    far: FarView,
    /// The hue of the far view, and its colours in that.
    hue: f32,
    ramp: Ramp,
    /// The generation that the far view shows, and through which camera.
    shown: Option<(u64, Camera)>,
}

impl TreePainter {
    /// `example` is as in `FarView::new`.
    pub fn new(camera: Camera, theme: Arc<Theme>, colouring: Colouring, example: &Tree) -> Self {
        let colouring = Colouring { footprints_end_at: FarView::LARGEST_ZOOM, ..colouring };
        Self {
            camera,
            colouring,
            ramp: FarView::ramp(&theme, colouring.palette, 0.0),
            near: LifePainter::new(camera, theme, colouring),
            far: FarView::new(example),
            hue: 0.0,
            shown: None,
        }
    }

    fn is_far(&self) -> bool {
        self.camera.zoom() <= FarView::LARGEST_ZOOM
    }
}

impl Painter<TreeWorld> for TreePainter {
    fn paint_changes(
        &mut self,
        world: &TreeWorld,
        frame: &mut Frame,
        damage: &mut Damage,
        moment: Moment,
    ) -> Painted {
        if !self.is_far() {
            let life = Life::of_tree(&world.now, self.camera.visible().union(self.colouring.area));
            let painted =
                self.near.paint_life(&life, &RecentFlips::default(), frame, damage, moment);
            // What is close may be empty for a while, and the rest is still to be seen.
            return Painted { has_life: world.now.tree.population() > 0, ..painted };
        }
        let hue = (moment.progress * HUE_STEPS).floor() / HUE_STEPS;
        if hue != self.hue && self.theme().has_hues() {
            self.hue = hue;
            self.ramp = FarView::ramp(self.theme(), self.colouring.palette, hue);
            self.far.add_damage(damage);
        }
        let view = Some((world.now.generation, self.camera));
        let changed = if self.shown == view {
            0
        } else {
            self.far.update(&world.now.tree, self.camera, damage)
        };
        self.shown = view;
        Painted {
            flipped: changed,
            painted: changed,
            has_life: self.far.population() > 0,
            ..Painted::default()
        }
    }
}

impl Picture for TreePainter {
    fn theme(&self) -> &Arc<Theme> {
        self.near.theme()
    }

    fn set_view(&mut self, camera: Camera, theme: Arc<Theme>) {
        if theme != *self.theme() {
            self.ramp = FarView::ramp(&theme, self.colouring.palette, self.hue);
        }
        self.camera = camera;
        self.near.set_view(camera, theme);
    }

    fn is_crisp(&self) -> bool {
        !self.is_far() && self.near.is_crisp()
    }

    fn draw(&self, frame: &mut Frame, clip: Rect, range: &DissolveRange) {
        if self.is_far() {
            self.far.draw(frame, clip, range, &self.ramp)
        } else {
            self.near.draw(frame, clip, range)
        }
    }

    fn add_damage(&self, range: &DissolveRange, damage: &mut Damage) {
        if !self.is_far() {
            self.near.add_damage(range, damage);
        } else if !range.0.is_empty() {
            self.far.add_damage(damage);
        }
    }
}
