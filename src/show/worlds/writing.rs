//! A scene in which gliders write one of the user's texts.

use super::{Scene, SceneContext, life};
use crate::show::director::plan_writing;
use crate::world::gliders::Text;

pub fn scene(context: SceneContext<'_>, turn: usize) -> Scene {
    let SceneContext { screen, settings, .. } = context;
    let text: Text = match settings.texts.len() {
        0 => "Life".parse().expect("the font has these letters"),
        count => settings.texts[turn % count].clone(),
    };
    let wanted = settings.seconds.map(|_| context.planned_length());
    let (plan, needed) = plan_writing(&text, screen, wanted, settings, context.spec.seed);
    let length = settings.seconds.unwrap_or(needed);
    // With `=`, a text that starts with a dash is no flag.
    let flags = vec![format!("--write={}", text.as_str())];
    let caption = context.playlists_caption();
    Scene { length, flags, ..life::scene_of(context, plan, "Writing", caption) }
}
