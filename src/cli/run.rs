//! `lifescreen` and `lifescreen run`.

use super::{Context, Outcome, flags};
use crate::apps::saver;
use crate::files::settings::{Battery, Playlist, Scope, Settings};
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
    /// For a room: fullscreen with a window's keys, Page Up and Page Down, and the display kept awake. Only Esc or q ends it
    #[arg(long, conflicts_with_all = ["window", "fullscreen"])]
    present: bool,
}

impl Run {
    pub fn run(self, context: &Context<'_>) -> Outcome {
        let mut settings = context.settings(&[Scope::Show, Scope::Display])?;
        if self.fullscreen || self.present {
            settings.window = None;
        }
        if self.present {
            settings.is_presented = true;
            settings.battery = Battery::Play;
        }
        let worker = context.worker(&settings)?;
        #[cfg(unix)]
        if settings.window.is_none() {
            crate::apps::wallpaper::keep_at_rest(context.folders.clone());
        }
        let fullscreen = if self.present { Role::Presentation } else { Role::Cover };
        let role = settings.window.map_or(fullscreen, Role::Window);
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
        settings.follow_subject(|key| self.has_flag(key));
        if self.has_flag("playlist")
            && let Some(name) = &settings.playlist
        {
            Playlist::load(name, &settings, self.folders.as_ref())?;
        }
        if !self.has_flag("pattern") || settings.playlist.is_some() {
            return Ok((settings, None));
        }
        let source = PatternSource::new(&settings, self.folders.as_ref(), limits)?;
        Ok((settings, Some(source)))
    }
}
