//! Where the scenes of a show on a real screen are prepared.

use super::power;
use crate::files::folders::Folders;
use crate::files::settings::Settings;
use crate::show::{History, PatternSource, SceneBuilder, SceneWorker};
use crate::world::pattern::Limits;

pub fn seed_for(settings: &Settings) -> u64 {
    settings.seed.unwrap_or_else(|| rand::random::<u32>().into())
}

/// Its scenes are remembered for the next run.
/// It reads no file before it returns. `source` is given if it has been read already.
pub fn worker(
    settings: &Settings,
    folders: Option<Folders>,
    source: Option<PatternSource>,
) -> SceneWorker {
    let seed = seed_for(settings);
    let same_folders = folders.clone();
    SceneWorker::threaded(settings, seed, move |settings: Settings| {
        // A run with a fixed seed must not depend on earlier ones.
        let history =
            if settings.seed.is_none() { folders.as_ref().map(History::path) } else { None };
        let mut builder = builder(settings, folders, source, seed);

        if let Some(path) = history {
            builder.keep_history(path, || jiff::Timestamp::now().as_second());
        }
        builder
    })
    .with_successor(move |late: &Settings| worker(late, same_folders.clone(), None))
}

/// The same for the wallpaper and the preview, which always save power. They stay out of the
/// history, so that the last scene there is the one that the saver showed.
pub fn background_worker(
    settings: &Settings,
    folders: Option<Folders>,
    source: Option<PatternSource>,
) -> SceneWorker {
    let seed = seed_for(settings);
    SceneWorker::threaded(settings, seed, move |settings: Settings| {
        let mut builder = builder(settings, folders, source, seed);
        builder.is_background = true;
        builder
    })
}

fn builder(
    settings: Settings,
    folders: Option<Folders>,
    source: Option<PatternSource>,
    seed: u64,
) -> SceneBuilder {
    let mut builder = match source {
        Some(source) => SceneBuilder::new(settings, source, seed),
        None => SceneBuilder::open(settings, folders.as_ref(), Limits::SAVER, seed),
    };
    builder.conditions = power::conditions;
    builder
}
