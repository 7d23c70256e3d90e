//! A scene of a pattern of Life.

use super::{Scene, SceneContext, absolute};
use crate::library::{self, Entry};
use crate::paint::{Corner, Label, LifePainter};
use crate::pattern::{Pattern, Rule};
use crate::settings::Settings;
use crate::show::caption::{self, Caption};
use crate::show::director::{self, ScenePlan};
use crate::world::life::classify::Behaviour;
use crate::world::life::{Life, LifeWorld};
use std::time::Duration;

pub fn scene(context: SceneContext<'_>, entry: &Entry, behaviour: Behaviour) -> Scene {
    let SceneContext { screen, settings, .. } = context;
    let seed = context.spec.seed;
    let life = Life::of(&entry.pattern);
    let plan = director::plan(life, behaviour, screen, context.length(), settings, seed);
    let caption = settings.caption.then(|| caption(&entry.pattern, behaviour, &plan, seed));
    let ScenePlan { life, camera, pace } = plan;
    let interval = Duration::from_secs_f64(1.0 / pace.rate);
    let pair = (LifeWorld::new(life), LifePainter::new(camera, context.theme.clone(), interval));
    let flags = flags(entry, settings);
    Scene { pace, caption, flags, ..context.scene(&entry.name, "", pair, camera) }
}

fn caption(pattern: &Pattern, behaviour: Behaviour, plan: &ScenePlan, seed: u64) -> Caption {
    let mut facts = vec![behaviour.describe(pattern.population())];
    if pattern.rule != Rule::CONWAY {
        facts.push(pattern.rule.to_string());
    }
    facts.extend(pattern.credit.clone());
    let caption = Caption::new(&pattern.name, &facts.join(" · "), Corner::TopLeft);

    let screen = plan.camera.screen();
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
