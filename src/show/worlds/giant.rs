//! A scene of a pattern that HashLife steps.

use super::{Scene, SceneContext};
use crate::files::library::Entry;
use crate::paint::{Colouring, LifePainter};
use crate::show::camera_path::{CameraPath, Shot};
use crate::show::caption::{Layout, Words};
use crate::show::director::{GiantPlan, plan_giant};
use crate::show::giants::{Prospect, prospect};
use crate::world::grid::Bounds;
use crate::world::life::classify::Behaviour;
use crate::world::life::hashlife::{TreeLife, TreeWorld};
use crate::world::pattern::Limits;

/// None if the pattern is as well off on the tiles.
pub fn plan(
    context: &SceneContext<'_>,
    entry: &Entry,
    behaviour: Behaviour,
) -> Option<(TreeLife, GiantPlan)> {
    let SceneContext { screen, settings, .. } = *context;
    let pattern = &entry.pattern;
    let prospect = prospect(entry, behaviour);
    let needs_hashlife = pattern.is_tree() && Limits::SAVER.check_tiles(pattern).is_err();
    if prospect == Prospect::None || !(context.settings.is_free_to_frame() || needs_hashlife) {
        return None;
    }
    let first = TreeLife::of_pattern(pattern);
    let plan = plan_giant(&first, screen, context.length(), settings);
    let is_better = if prospect == Prospect::Large { plan.is_worthwhile } else { plan.is_growth };
    if needs_hashlife || is_better { Some((first, plan)) } else { None }
}

/// It is named by its title, and has no flags as yet.
pub fn scene(context: SceneContext<'_>, first: TreeLife, plan: GiantPlan, words: &Words) -> Scene {
    let GiantPlan { engine, example, mut path, pace, frames_a_second, near_area, .. } = plan;
    let layout = Layout::best_for(context.screen);
    let caption = context.caption(words, layout, context.corners()[0]);
    if let Some(caption) = &caption {
        let shift = caption.corner.away(context.stage_beside(words, layout), context.screen);
        move_aside(&mut path, first.tree.bounds(), shift);
    }
    let planned = pace.clone();
    let stride = move |generation: u64| {
        ((planned.rate_at(generation) / frames_a_second).ceil() as u64).next_power_of_two()
    };
    let mut world = TreeWorld::new(first, || engine, stride);
    world.waits = !context.is_real_time;
    let colouring =
        Colouring { palette: context.palette(), area: near_area, ..Colouring::default() };
    let camera = path.first();
    let painter = LifePainter::of_tree(camera, context.theme.clone(), colouring, &example);
    let scene = context.scene(&words.title, caption, (world, painter), camera);
    Scene { path, pace, ticks_a_second: frames_a_second, is_giant: true, ..scene }
}

/// Moves each shot that shows all of `whole` by up to `shift` pixels, as far as it still does.
/// A close shot has no room, so there the caption stands over the cells.
fn move_aside(path: &mut CameraPath, whole: Bounds, shift: [f64; 2]) {
    for Shot { camera, .. } in &mut path.shots {
        let (screen, seen) = (camera.screen().rect(), camera.rect_of(whole));
        // What is small in its shot is going to grow.
        let is_framed = seen.intersection(screen) == seen
            && seen.height().max(seen.width()) * 2 > screen.height().min(screen.width());
        let dx = shift[0]
            .clamp(f64::from(-seen.left.max(0)), f64::from((screen.right - seen.right).max(0)));
        let dy = shift[1]
            .clamp(f64::from(-seen.top.max(0)), f64::from((screen.bottom - seen.bottom).max(0)));
        if is_framed {
            *camera = camera.panned([dx, dy].map(|pixels| (pixels * 0.9).trunc()));
        }
    }
}
