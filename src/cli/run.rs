//! `lifescreen` and `lifescreen run`.

use super::{Context, Outcome, flags};
use crate::apps::saver;
use crate::files::settings::{Scope, Settings, WorldChoice};
use crate::files::worlds;
use crate::platform::policy::Role;
use crate::platform::{watchdog, workers};
use crate::show::{PatternSource, SceneBuilder, SceneWorker};
use crate::world::pattern::Limits;

#[derive(clap::Args, Default)]
#[command(args = flags::of(Scope::Display), args = flags::of(Scope::Show))]
pub struct Run {
    /// Fill every monitor, even if config.toml asks for a window
    #[arg(long, conflicts_with = "window")]
    fullscreen: bool,
}

impl Run {
    pub fn run(self, context: &Context<'_>) -> Outcome {
        let mut settings = context.settings(&[Scope::Show, Scope::Display])?;
        if self.fullscreen {
            settings.window = None;
        }
        let worker = context.worker(&settings)?;
        #[cfg(unix)]
        if settings.window.is_none() {
            crate::apps::wallpaper::keep_at_rest(context.folders.clone());
        }
        let role = settings.window.map_or(Role::Cover, Role::Window);
        let outcome = saver::play(role, &settings, worker, context.stats(&settings)?);
        // A driver that hangs on the way out must not keep the screen covered.
        watchdog::expect_end(outcome.is_err().into());
        Ok(outcome?)
    }
}

/// A flag that cannot be obeyed is an error, but nothing in `config.toml` may stop the saver.
impl Context<'_> {
    /// For a show on a real screen.
    pub fn worker(&self, settings: &Settings) -> Outcome<SceneWorker> {
        let (settings, source) = self.obey_flags(settings.clone(), Limits::SAVER)?;
        Ok(workers::worker(&settings, self.folders.clone(), source))
    }

    /// For a show that is written to a file, and has no deadlines.
    pub fn builder(&self, settings: Settings) -> Outcome<SceneBuilder> {
        let limits = Limits::COMMANDS;
        let (settings, source) = self.obey_flags(settings, limits)?;
        let seed = workers::seed_for(&settings);
        Ok(match source {
            Some(source) => SceneBuilder::new(settings, source, seed),
            None => SceneBuilder::open(settings, self.folders.as_ref(), limits, seed),
        })
    }

    /// Reads the files that flags name. There is a source if one names a pattern.
    pub(super) fn obey_flags(
        &self,
        mut settings: Settings,
        limits: Limits,
    ) -> Outcome<(Settings, Option<PatternSource>)> {
        if self.has_flag("laws")
            && let Some(file) = &settings.laws_file
        {
            worlds::laws(file)?;
        }
        if self.has_flag("habitat")
            && let Some(name) = &settings.habitat
        {
            worlds::habitat(name, None, limits)?;
        }
        // Naming a world's file is asking for that world.
        for (flag, world) in [
            ("write", WorldChoice::Writing),
            ("pattern", WorldChoice::Life),
            ("laws", WorldChoice::Ecosystem),
            ("habitat", WorldChoice::Species),
        ] {
            if self.has_flag(flag) && !self.has_flag("world") {
                settings.world = world;
            }
        }
        if self.has_flag("pattern") && !self.has_flag("write") {
            settings.texts.clear();
        }
        if !self.has_flag("pattern") {
            return Ok((settings, None));
        }
        let source = PatternSource::new(&settings, self.folders.as_ref(), limits)?;
        Ok((settings, Some(source)))
    }
}
