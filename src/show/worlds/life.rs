//! A scene of a pattern of Life.

use super::{Scene, SceneContext, absolute};
use crate::library::{self, Entry};
use crate::paint::{Colouring, Corner, Label, LifePainter, Palette};
use crate::settings::Settings;
use crate::show::caption::{self, Caption, Words};
use crate::show::director::{self, ScenePlan};
use crate::world::life::classify::{Behaviour, examine};
use crate::world::life::{Life, LifeWorld};

pub fn scene(context: SceneContext<'_>, entry: &Entry, behaviour: Behaviour) -> Scene {
    let SceneContext { screen, settings, .. } = context;
    let life = Life::of(&entry.pattern);
    let behaviour = examine(&life, behaviour);
    let plan =
        director::plan(life, behaviour, screen, context.length(), settings, context.spec.seed);
    let scene = scene_of(context, plan, &Words::of_pattern(entry, behaviour));
    Scene { name: entry.name.clone(), flags: flags(entry, settings), ..scene }
}

/// It is named by its title, and has no flags as yet.
pub fn scene_of(context: SceneContext<'_>, plan: ScenePlan, words: &Words) -> Scene {
    let seed = context.spec.seed;
    let caption = if context.settings.caption { Some(caption(words, &plan, seed)) } else { None };
    let ScenePlan { life, path, pace, colouring } = plan;
    let colouring = Colouring { palette: Palette::of_seed(seed), area: path.area(), ..colouring };
    let camera = path.first();
    let pair = (LifeWorld::new(life), LifePainter::new(camera, context.theme.clone(), colouring));
    Scene { path, pace, caption, ..context.scene(&words.title, "", pair, camera) }
}

fn caption(words: &Words, plan: &ScenePlan, seed: u64) -> Caption {
    let caption = Caption::new(words, Corner::TopLeft);
    let screen = plan.path.first().screen();
    let rect = Label::new(&caption.lines, Corner::TopLeft, screen).rect();
    // Left and right take turns at being preferred, so that neither corner burns in.
    let corners = [0, 1, 2, 3].map(|index| Corner::ALL[index ^ (seed % 2) as usize]);
    let places = corners.map(|corner| corner.place(rect, rect.left, screen));
    Caption { corner: corners[plan.emptiest(&places, caption::SECONDS_SHOWN)], ..caption }
}

fn flags(entry: &Entry, settings: &Settings) -> Vec<String> {
    let sources = match (&entry.file, &settings.pattern) {
        (Some(file), Some(asked)) if library::is_file(asked) => vec![file.to_path_buf()],
        _ => settings.patterns.clone(),
    };
    let sources = sources.iter().flat_map(|path| ["--patterns".to_owned(), absolute(path)]);
    sources.chain(["--world", "life", "--pattern", &entry.name].map(str::to_owned)).collect()
}
