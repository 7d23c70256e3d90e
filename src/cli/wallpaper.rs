//! `lifescreen wallpaper`.

use super::{Context, Outcome, flags};
use crate::settings::Scope;

#[derive(clap::Args)]
#[command(args = flags::of(Scope::Display).map(hidden_unless_used), args = flags::of(Scope::Show))]
pub struct Wallpaper {}

/// It has no window to size, and leaves the GPU to the user's programs.
fn hidden_unless_used(flag: clap::Arg) -> clap::Arg {
    let is_unused = ["window", "renderer"].contains(&flag.get_id().as_str());
    flag.hide(is_unused)
}

impl Wallpaper {
    #[cfg(unix)]
    pub fn run(self, context: &Context<'_>) -> Outcome {
        use super::output;
        use crate::desktop::instance::Role;
        use crate::host::{self, wallpaper};
        use crate::settings::Settings;

        let calm_settings = || -> Outcome<Settings> {
            let settings =
                context.adjusted_settings(&[Scope::Show, Scope::Display], Settings::calm_down)?;
            Ok(context.obey_flags(settings, crate::pattern::Limits::SAVER)?.0)
        };
        let worker_for = |settings: &Settings| {
            host::wallpaper_worker(settings, context.folders.clone(), output::warn)
        };
        let changed_at =
            || context.folders.as_ref()?.settings_file().metadata().ok()?.modified().ok();

        let mut last_change = changed_at();
        let settings = calm_settings()?;
        let place = wallpaper::Place::find()?;
        let Some(_claim) = context.claim(Role::Wallpaper)? else { return Ok(()) };
        if let Some(warning) = crate::desktop::wallpaper::warning_for(&place) {
            output::warn(&warning);
        }
        let mut new_worker = || {
            let change = changed_at();
            if std::mem::replace(&mut last_change, change) == change {
                return None;
            }
            Some(worker_for(&calm_settings().ok()?))
        };
        let is_saver_playing = || Role::Saver.is_claimed_here(context.folders.as_ref());
        let polls =
            host::Polls { new_worker: &mut new_worker, is_saver_playing: &is_saver_playing };
        let stats = context.stats(&settings)?;
        Ok(wallpaper::play(place, &settings, worker_for(&settings), stats, polls, output::warn)?)
    }

    #[cfg(not(unix))]
    pub fn run(self, _: &Context<'_>) -> Outcome {
        crate::desktop::wallpaper::check()?;
        Ok(())
    }
}
