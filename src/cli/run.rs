//! `lifescreen` and `lifescreen run`.

use super::{Context, Outcome, flags, output};
use crate::host::{saver, stats::Stats};
use crate::library::worlds;
use crate::settings::{Scope, Settings, World};
use crate::show::{Producer, Repertoire};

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
        let backstage =
            crate::host::backstage(context.producer(settings.clone())?, context.folders.as_ref());
        Ok(saver::play(&settings, backstage, context.stats(&settings)?, output::warn)?)
    }
}

/// A flag that cannot be obeyed is an error, but nothing in `config.toml` may stop the saver.
impl Context<'_> {
    pub fn producer(&self, mut settings: Settings) -> Outcome<Producer> {
        settings
            .laws_file
            .as_deref()
            .filter(|_| self.has_flag("laws"))
            .map(worlds::laws)
            .transpose()?;
        settings
            .habitat
            .as_deref()
            .filter(|_| self.has_flag("habitat"))
            .map(|name| worlds::habitat(name, None))
            .transpose()?;
        // Naming a world's file is asking for that world.
        for (flag, world) in
            [("pattern", World::Life), ("laws", World::Ecosystem), ("habitat", World::Species)]
        {
            if self.has_flag(flag) && !self.has_flag("world") {
                settings.world = world;
            }
        }
        let repertoire = match Repertoire::new(&settings, self.folders.as_ref()) {
            Err(problem) if !self.has_flag("pattern") => {
                output::warn(&problem);
                settings.pattern = None;
                Repertoire::new(&settings, self.folders.as_ref())
            }
            repertoire => repertoire,
        };
        let seed = settings.seed.unwrap_or_else(|| rand::random::<u32>().into());
        Ok(Producer::new(settings, repertoire?, seed, output::warn))
    }

    pub fn stats(&self, settings: &Settings) -> Outcome<Stats> {
        Ok(match Stats::new(settings.stats.as_deref(), self.launched) {
            Err(problem) if !self.has_flag("stats") => {
                output::warn(&problem);
                Stats::new(None, self.launched)?
            }
            stats => stats?,
        })
    }
}
