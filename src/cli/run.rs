//! `lifescreen` and `lifescreen run`.

use super::{Context, Outcome, flags, output};
use crate::host::{self, saver};
use crate::library::worlds;
use crate::pattern::Limits;
use crate::settings::{Scope, Settings, World};
use crate::show::{Backstage, Producer, Repertoire};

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
        settings.window.take_if(|_| self.fullscreen);
        let backstage = context.backstage(&settings)?;
        Ok(saver::play(&settings, backstage, context.stats(&settings)?, output::warn)?)
    }
}

/// A flag that cannot be obeyed is an error, but nothing in `config.toml` may stop the saver.
impl Context<'_> {
    /// For a show on a real screen.
    pub fn backstage(&self, settings: &Settings) -> Outcome<Backstage> {
        let (settings, repertoire) = self.obey_flags(settings.clone(), Limits::SAVER)?;
        Ok(host::backstage(&settings, self.folders.clone(), repertoire, output::warn))
    }

    /// For a show that is written to a file, and has no deadlines.
    pub fn producer(&self, settings: Settings) -> Outcome<Producer> {
        let (mut settings, repertoire) = self.obey_flags(settings, Limits::COMMANDS)?;
        let repertoire = repertoire.unwrap_or_else(|| {
            Repertoire::or_library(
                &mut settings,
                self.folders.as_ref(),
                Limits::COMMANDS,
                output::warn,
            )
        });
        let seed = host::seed_for(&settings);
        Ok(Producer::new(settings, repertoire, seed, output::warn))
    }

    /// Reads the files that flags name. There is a repertoire if one names a pattern.
    fn obey_flags(
        &self,
        mut settings: Settings,
        limits: Limits,
    ) -> Outcome<(Settings, Option<Repertoire>)> {
        if let Some(file) = settings.laws_file.as_deref().filter(|_| self.has_flag("laws")) {
            worlds::laws(file)?;
        }
        if let Some(name) = settings.habitat.as_deref().filter(|_| self.has_flag("habitat")) {
            worlds::habitat(name, None, limits)?;
        }
        // Naming a world's file is asking for that world.
        for (flag, world) in
            [("pattern", World::Life), ("laws", World::Ecosystem), ("habitat", World::Species)]
        {
            if self.has_flag(flag) && !self.has_flag("world") {
                settings.world = world;
            }
        }
        let read = || Repertoire::new(&settings, self.folders.as_ref(), limits);
        let repertoire = self.has_flag("pattern").then(read).transpose()?;
        Ok((settings, repertoire))
    }
}
