//! Any Life on the screen, in three parts. The `History` notes what each cell has done, `Styles`
//! says how that looks, and the `View` puts it on pixels. A tree that is seen from afar has too many
//! cells for a history, so its density stands in.

mod colouring;
mod glow;
mod history;
mod styles;
mod view;

use super::{
    Afterglow, Camera, Colour, Damage, DissolveRange, Frame, Image, Light, Moment, Painted,
    Painter, Picture, Rect, Theme,
};
use crate::world::gliders::ClockWorld;
use crate::world::grid::Bounds;
use crate::world::grid::tree::Tree;
use crate::world::life::hashlife::{TreeLife, TreeWorld};
use crate::world::life::universe::Universe;
use crate::world::life::{Life, LifeWorld, RecentFlips};
pub use colouring::{Colouring, activity_of_flip};
use history::History;
use std::sync::Arc;
use styles::Styles;
use view::{FarView, View};
pub use view::{LARGEST_FAR_ZOOM, inner_side};

/// One generation, on either engine.
#[derive(Clone, Copy)]
pub enum Cells<'a> {
    /// With the flips of the generations since the last frame, if those are known.
    Tiles(&'a Life, Option<&'a RecentFlips>),
    Tree(&'a TreeLife),
}

impl<'a> From<&'a Universe> for Cells<'a> {
    fn from(universe: &'a Universe) -> Self {
        match universe {
            Universe::Tiles(life) => Self::Tiles(life, None),
            Universe::Tree(life) => Self::Tree(life),
        }
    }
}

pub struct LifePainter {
    history: History,
    view: View,
    /// Only while it paints a tree.
    far: Option<FarView>,
    /// Only in a theme that glows.
    afterglow: Option<Afterglow>,
}

impl LifePainter {
    pub fn new(camera: Camera, theme: Arc<Theme>, colouring: Colouring) -> Self {
        let afterglow = (theme.glow > 0.0).then(|| Afterglow::new(camera));
        let view = View::new(camera, Styles::new(theme, colouring, camera.zoom()));
        Self { history: History::default(), view, far: None, afterglow }
    }

    /// From afar, what is usual in `example` is bright.
    pub fn of_tree(
        camera: Camera,
        theme: Arc<Theme>,
        colouring: Colouring,
        example: &Tree,
    ) -> Self {
        let colouring = Colouring { footprints_end_at: LARGEST_FAR_ZOOM, ..colouring };
        let painter = Self::new(camera, theme, colouring);
        Self { far: Some(FarView::new(example, &painter.view.styles)), ..painter }
    }

    /// The cells that flip from now on take their hues from this point outward, to this radius.
    pub fn spread_hues(&mut self, centre: [f64; 2], radius: f32) {
        let colouring = &mut self.view.styles.colouring;
        *colouring = Colouring { centre, radius, ..*colouring };
    }

    pub fn busy(&self) -> f32 {
        self.view.styles.colouring.busy
    }

    /// Changes what counts as busy. After this, all of the picture must be drawn again.
    pub fn set_busy(&mut self, busy: f32) {
        self.view.styles.set_busy(busy);
    }

    /// From now on no footprint gets brighter, so that what repeats looks the same each time.
    pub fn hold_footprints(&mut self) {
        self.history.holds_activity = true;
    }

    /// Draws cells once, in one colour, over what the frame has.
    pub fn draw_plain(
        cells: Cells<'_>,
        camera: Camera,
        colour: Colour,
        frame: &mut Frame,
        clip: Rect,
    ) {
        let theme = Theme { live: vec![colour], ..Theme::default() };
        let mut painter = Self::new(camera, Arc::new(theme), Colouring::default());
        painter.update(cells, &mut Damage::new(camera.screen()), Moment::default());
        painter.draw(frame, clip, &DissolveRange::ALL);
    }

    /// All of the picture with its light, drawn from nothing.
    pub fn to_image(&self) -> Image {
        let screen = self.view.camera.screen();
        let mut cells = Image::new(screen);
        cells.frame().fill(screen.rect(), self.theme().background);
        self.draw(&mut cells.frame(), screen.rect(), &DissolveRange::ALL);
        if self.glow() > 0.0 { Light::over(&cells, &[(self, 1.0)]) } else { cells }
    }

    /// As `Painter::paint_changes`.
    pub fn paint(
        &mut self,
        cells: Cells<'_>,
        frame: &mut Frame,
        damage: &mut Damage,
        moment: Moment,
    ) -> Painted {
        let mut painted = self.update(cells, damage, moment);
        if self.far_view().is_none() {
            painted.painted = self.view.paint_changes(&self.history, frame, damage);
        }
        painted
    }

    /// Takes in the cells, and touches no pixel.
    pub fn update(&mut self, cells: Cells<'_>, damage: &mut Damage, moment: Moment) -> Painted {
        let painted = self.update_cells(cells, damage, moment);
        let is_far = self.far_view().is_some();
        if let Some(afterglow) = &mut self.afterglow {
            afterglow.fade_until(moment.glow_time);
            if !is_far {
                glow::add_flips(&self.history, &self.view.styles, moment.tick, afterglow);
            }
        }
        painted
    }

    fn update_cells(&mut self, cells: Cells<'_>, damage: &mut Damage, moment: Moment) -> Painted {
        let View { camera, styles, .. } = &self.view;
        match cells {
            Cells::Tiles(life, recent_flips) => {
                self.far = None;
                self.history.update(life, recent_flips, camera, styles, moment)
            }
            Cells::Tree(life) => {
                let far = self.far.get_or_insert_with(|| FarView::new(&life.tree, styles));
                if camera.zoom() <= LARGEST_FAR_ZOOM {
                    return far.update(life, *camera, styles, moment.progress, damage);
                }
                // A tree has footprints only when close, and only of the generations shown.
                let near = Life::of_tree(life, camera.visible().union(styles.colouring.area));
                let painted = self.history.update(&near, None, camera, styles, moment);
                // What is close may be empty for a while, and the rest is still to be seen.
                Painted { has_life: life.tree.population() > 0, ..painted }
            }
        }
    }

    fn far_view(&self) -> Option<&FarView> {
        self.far.as_ref().filter(|_| self.view.camera.zoom() <= LARGEST_FAR_ZOOM)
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
        self.paint(Cells::Tiles(&world.life, Some(&world.recent_flips)), frame, damage, moment)
    }

    fn flip_area(&self) -> Bounds {
        let View { camera, styles, .. } = &self.view;
        if styles.theme.has_footprints() {
            history::area(camera, styles)
        } else {
            Bounds::default()
        }
    }
}

impl Painter<ClockWorld> for LifePainter {
    fn paint_changes(
        &mut self,
        clock: &ClockWorld,
        frame: &mut Frame,
        damage: &mut Damage,
        moment: Moment,
    ) -> Painted {
        self.paint(Cells::Tiles(&clock.world.life, None), frame, damage, moment)
    }
}

impl Painter<TreeWorld> for LifePainter {
    fn paint_changes(
        &mut self,
        world: &TreeWorld,
        frame: &mut Frame,
        damage: &mut Damage,
        moment: Moment,
    ) -> Painted {
        self.paint(Cells::Tree(&world.now), frame, damage, moment)
    }
}

impl Picture for LifePainter {
    fn theme(&self) -> &Arc<Theme> {
        &self.view.styles.theme
    }

    fn camera(&self) -> Camera {
        self.view.camera
    }

    /// It is less where cells fill the screen, and from afar, where they are already brightened.
    fn glow(&self) -> f32 {
        let View { camera, styles, .. } = &self.view;
        let nearness = (0.7 + 0.15 * camera.zoom().log2() as f32).clamp(0.25, 1.0);
        styles.theme.glow
            * styles.colouring.glow
            * nearness
            * (1.0 - 0.8 * styles.colouring.footprint_dimming)
    }

    fn afterglow(&self) -> Option<&Afterglow> {
        self.afterglow.as_ref()
    }

    fn set_view(&mut self, camera: Camera, theme: Arc<Theme>) {
        if theme != *self.theme() {
            let far = self.far.take();
            *self = Self::new(camera, theme, self.view.styles.colouring);
            self.far = far.map(|far| far.restyled(&self.view.styles));
        }
        self.view.set_camera(camera);
        if let Some(afterglow) = &mut self.afterglow {
            afterglow.set_camera(camera);
        }
        self.history.trim_to(history::area(&camera, &self.view.styles));
    }

    fn is_crisp(&self) -> bool {
        self.far_view().is_none() && self.view.camera.is_crisp()
    }

    fn draw(&self, frame: &mut Frame, clip: Rect, range: &DissolveRange) {
        match self.far_view() {
            _ if range.0.is_empty() => {}
            Some(far) => far.draw(frame, clip, range),
            None => self.view.draw(&self.history, frame, clip, range),
        }
    }

    fn add_damage(&self, range: &DissolveRange, damage: &mut Damage) {
        match self.far_view() {
            _ if range.0.is_empty() => {}
            Some(far) => far.add_damage(damage),
            None => self.view.add_damage_of_lit(&self.history, range, damage),
        }
    }
}
