//! `lifescreen wallpaper`.

use super::{Context, Outcome, flags};
use crate::files::settings::Scope;

#[derive(clap::Args)]
#[command(args = flags::of(Scope::Display).map(hidden_unless_used), args = flags::of(Scope::Show))]
#[command(args = flags::of(Scope::Wallpaper))]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct Wallpaper {
    #[cfg(unix)]
    #[command(subcommand)]
    command: Option<crate::platform::remote::Command>,
}

/// It has no window to size, and on Linux it leaves the GPU to the user's programs.
fn hidden_unless_used(flag: clap::Arg) -> clap::Arg {
    let is_unused = ["window", "renderer"].contains(&flag.get_id().as_str());
    flag.hide(is_unused)
}

impl Wallpaper {
    #[cfg(unix)]
    pub fn run(self, context: &Context<'_>) -> Outcome {
        use crate::files::settings::Settings;
        use crate::platform::instance::Role;
        use crate::platform::{wallpaper, workers};
        use crate::show::PatternSource;

        if let Some(command) = self.command {
            return control(command, context);
        }
        let calm_settings = || -> Outcome<(Settings, Option<PatternSource>)> {
            let scopes = [Scope::Show, Scope::Display, Scope::Wallpaper];
            let settings = context.adjusted_settings(&scopes, Settings::calm_down)?;
            context.obey_flags(settings, crate::world::pattern::Limits::SAVER)
        };
        let worker_for = |settings: &Settings, source: Option<PatternSource>| {
            workers::background_worker(settings, context.folders.clone(), source)
        };
        let changed_at =
            || Some(crate::files::disk::Version::of(&context.folders.as_ref()?.settings_file()));

        let mut last_change = changed_at();
        let (settings, source) = calm_settings()?;
        if let Err(problem) = wallpaper::check(settings.hide_icons) {
            return super::desktop::refuse(problem);
        }
        let Some(_claim) = context.claim(Role::Wallpaper)? else { return Ok(()) };
        let mut new_worker = || {
            let change = changed_at();
            if std::mem::replace(&mut last_change, change) == change {
                return None;
            }
            let (settings, source) = calm_settings().ok()?;
            Some(worker_for(&settings, source))
        };
        let stats = context.stats(&settings)?;
        #[cfg(target_os = "macos")]
        let _listener =
            crate::apps::gui::finder::listen(crate::apps::gui::finder::Reopening::OpensSettings);
        let worker = worker_for(&settings, source);
        Ok(crate::apps::wallpaper::play(
            &settings,
            context.folders.as_ref(),
            worker,
            stats,
            &mut new_worker,
        )?)
    }

    #[cfg(not(unix))]
    pub fn run(self, _: &Context<'_>) -> Outcome {
        crate::platform::wallpaper::check(false)?;
        Ok(())
    }
}

#[cfg(unix)]
fn control(command: crate::platform::remote::Command, context: &Context<'_>) -> Outcome {
    use crate::platform::remote::{self, Command};

    let status = remote::send(command, context.folders.as_ref())?;
    if command == Command::Status {
        super::output::line(serde_json::json!({ "playing": status.playing, "name": status.name }))?;
    }
    Ok(())
}
