//! A scene of a pattern of Life.

use super::{Scene, SceneContext, absolute, giant};
use crate::files::library::{self, Entry};
use crate::files::settings::Settings;
use crate::paint::{Colouring, Corner, LifePainter, Paragraphs, Size};
use crate::show::caption::{Caption, Layout, Words};
use crate::show::director::{self, FinaleRequest, ScenePlan};
use crate::show::finale::SceneFinale;
use crate::show::giants;
use crate::world::life::classify::{Behaviour, PatternKind, examine};
use crate::world::life::{Life, LifeWorld};

/// Above this rate no single generation can be followed, and fewer frames look as smooth.
const BLURRED_RATE: f64 = 120.0;
const BLURRED_TICKS_A_SECOND: f64 = 24.0;

pub fn scene(
    context: SceneContext<'_>,
    entry: &Entry,
    behaviour: Behaviour,
    life: Option<Life>,
) -> Scene {
    let settings = context.settings;
    let life = life.or_else(|| giants::on_tiles(&entry.pattern));
    let behaviour = life.as_ref().map_or(behaviour, |life| examine(life, behaviour));
    let words = context.words(Words::of_pattern(entry, behaviour, life.as_ref()));
    let scene = if let Some((first, plan)) = giant::plan(&context, entry, behaviour) {
        giant::scene(context, first, plan, &words)
    } else {
        let life = life.unwrap_or_else(|| Life::of(&entry.pattern));
        scene_on_tiles(context, life, behaviour, &words)
    };
    let mut flags = flags(entry, settings);
    // `--pattern` alone has no finale. A replay has the same one on a screen of the same size.
    flags.extend(scene.finale.iter().map(|_| "--finale".to_owned()));
    Scene { name: entry.name.clone(), flags, ..scene }
}

fn scene_on_tiles(
    context: SceneContext<'_>,
    life: Life,
    behaviour: Behaviour,
    words: &Words,
) -> Scene {
    let SceneContext { screen, settings, .. } = context;
    let texts = texts_of(&context, words);
    let framed = texts.iter().filter(|_| context.settings.is_free_to_frame());
    let stages: Vec<Size> =
        framed.filter_map(|(layout, text)| layout.stage(text, screen)).collect();
    let seed = context.spec.seed;
    let mut plan =
        director::plan(life, behaviour, screen, &stages, context.length(), settings, seed);
    let caption = place_caption(&context, words, &texts, &mut plan);
    let finale = start_finale(&context, &mut plan, behaviour, caption.as_ref());
    Scene { finale, ..scene_of(context, plan, &words.title, caption) }
}

/// None unless the settings and the pattern allow one.
fn start_finale(
    context: &SceneContext<'_>,
    plan: &mut ScenePlan,
    behaviour: Behaviour,
    caption: Option<&Caption>,
) -> Option<SceneFinale> {
    let length = context.planned_length();
    let seed = context.spec.seed;
    // A ship's flight is worth watching by itself.
    let scenes_in_five = if behaviour.kind == PatternKind::Spaceship { 2 } else { 4 };
    if !context.settings.want_finale(length, seed / 3 % 5 < scenes_in_five)
        || !FinaleRequest::suits(plan, behaviour)
    {
        return None;
    }
    // The camera will see farther, and must find the footprints there.
    plan.colouring.area = plan.path.area().grown(2 * plan.path.area().long_side());
    let corner = caption.map_or(Corner::TopLeft, |caption| caption.corner);
    let shift = corner.away(plan.stage, context.screen).map(f64::trunc);
    let request = FinaleRequest {
        plan: plan.clone(),
        behaviour,
        length,
        settings: context.settings.clone(),
        seed,
        room_for_caption: (shift, caption.map_or(0.0, Caption::is_gone_at)),
    };
    Some(SceneFinale::start(request, corner.above_or_below(), context.is_real_time))
}

/// It has no flags as yet.
pub fn scene_of(
    context: SceneContext<'_>,
    plan: ScenePlan,
    name: &str,
    caption: Option<Caption>,
) -> Scene {
    let ScenePlan { life, additions, path, pace, colouring, .. } = plan;
    let colouring = Colouring {
        palette: context.palette(),
        area: path.area().union(colouring.area),
        ..colouring
    };
    let camera = path.first();
    let painter = LifePainter::new(camera, context.theme.clone(), colouring);
    let pair = (LifeWorld::new(life, additions), painter);
    let mut scene = Scene { path, pace, ..context.scene(name, caption, pair, camera) };
    if scene.pace.fastest() > BLURRED_RATE && scene.settings.rate.is_none() {
        scene.ticks_a_second = BLURRED_TICKS_A_SECOND;
    }
    scene
}

/// The caption in each layout that suits the screen. There are none if the settings want none.
pub fn texts_of(context: &SceneContext<'_>, words: &Words) -> Vec<(Layout, Paragraphs)> {
    let SceneContext { screen, settings, .. } = *context;
    let layouts = Layout::all_for(screen).iter().filter(|_| settings.caption);
    layouts.map(|&layout| (layout, layout.set(words, settings.caption_size, screen))).collect()
}

/// Puts it in the emptiest corner, and moves the pattern aside as far as that takes.
pub fn place_caption(
    context: &SceneContext<'_>,
    words: &Words,
    texts: &[(Layout, Paragraphs)],
    plan: &mut ScenePlan,
) -> Option<Caption> {
    let is_planned_for = |(layout, text): &&(Layout, Paragraphs)| {
        layout.stage(text, context.screen) == Some(plan.stage)
    };
    let (layout, text) = texts.iter().find(is_planned_for).or(texts.first())?;
    let places = context.corners().map(|corner| (corner, text.rect_at(corner)));
    let seconds = Caption::seconds_for(words, context.settings) + 2.0;
    let corner = plan.make_room(&places, seconds.min(context.length().as_secs_f64()));
    context.caption(words, *layout, corner)
}

pub fn flags(entry: &Entry, settings: &Settings) -> Vec<String> {
    let sources = match (entry.archive.as_ref().or(entry.file.as_ref()), &settings.pattern) {
        (Some(file), Some(asked)) if library::is_file(asked) => vec![file.to_path_buf()],
        _ => settings.patterns.clone(),
    };
    let sources = sources.iter().flat_map(|path| ["--patterns".to_owned(), absolute(path)]);
    sources.chain(["--world", "life", "--pattern", &entry.name].map(str::to_owned)).collect()
}
