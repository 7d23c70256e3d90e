//! `watch`, `install`, `uninstall` and `doctor`.

use super::{Context, Failure, Outcome, flags, output};
use crate::apps::doctor;
use crate::apps::launcher::{self, Actions, System};
use crate::base::problem::{Problem, printable};
use crate::files::settings::{self, Scope, Settings};
use crate::platform::install::plan::{Change, Plan, Verb};
use crate::platform::install::{self, Request};
use crate::platform::instance::{Claim, Role, SERVICE_VARIABLE, this_program};
use crate::platform::timeouts::Timeouts;
use crate::platform::{idle, wallpaper};

/// A service only warns, as one that fails is started again for ever.
pub(super) fn refuse(problem: Problem) -> Outcome {
    if std::env::var_os(SERVICE_VARIABLE).is_none() {
        return Err(problem.into());
    }
    problem.warn();
    Ok(())
}

impl Context<'_> {
    /// None if this is a service and another has the role.
    pub(super) fn claim(&self, role: Role) -> Outcome<Option<Claim>> {
        match role.claim(self.folders.as_ref()) {
            Ok(claim) => Ok(Some(claim)),
            Err(problem) => refuse(problem).map(|()| None),
        }
    }
}

#[derive(clap::Args)]
#[command(args = flags::of(Scope::Idle), args = flags::of(Scope::Launcher))]
pub struct Watch {}

impl Watch {
    pub fn run(self, context: &Context<'_>) -> Outcome {
        let settings = context.settings(&[Scope::Idle, Scope::Launcher])?;
        let mut system = System::new(this_program()?, &settings);
        #[cfg(unix)]
        system.end_on_signal()?;
        let mut source = idle::open()?;
        let Some(_claim) = context.claim(Role::Launcher)? else { return Ok(()) };
        _ = output::line(format!(
            "The saver starts after {} idle seconds, as told by: {}",
            system.idle_time().as_secs_f64(),
            source.name()
        ));
        let Err(ending) = launcher::watch(&mut *source, &mut system);
        // The session has ended, which is no failure to be restarted for.
        _ = output::line(format!("The desktop is gone: {ending}"));
        Ok(())
    }
}

#[derive(Clone, Copy, clap::Args)]
struct Manner {
    /// Say what would be done, and do nothing
    #[arg(long)]
    dry_run: bool,
    /// For the settings window, which shows the rest in its own way
    #[arg(long, hide = true)]
    notes_only: bool,
}

#[derive(clap::Args)]
#[command(args = flags::of(Scope::Idle), args = flags::of(Scope::Wallpaper))]
pub struct Install {
    #[command(flatten)]
    manner: Manner,
    /// What starts the saver [default: what the desktop uses]
    #[arg(long, value_parser = install::HOSTS.to_vec())]
    host: Option<String>,
    /// Also start the live wallpaper, now and at each login; --no-wallpaper undoes that
    #[arg(long)]
    wallpaper: bool,
    #[arg(long, hide = true, overrides_with = "wallpaper")]
    no_wallpaper: bool,
}

impl Install {
    pub fn run(self, context: &Context<'_>) -> Outcome {
        let asked = context.settings(&[Scope::Idle, Scope::Wallpaper])?;
        let (configured, _) = Settings::load(context.folders.as_ref());
        let request = Request {
            idle: context.has_flag("idle").then_some(asked.idle),
            configured_idle: configured.idle,
            timeouts: Timeouts::of_this_desktop(),
            host: self.host,
            wallpaper: (self.wallpaper || self.no_wallpaper).then_some(self.wallpaper),
            may_hide_icons: asked.hide_icons,
            ..Request::new()?
        };
        let plan = install::install(&request)?;
        if self.wallpaper {
            wallpaper::check(asked.hide_icons)?;
        }
        if asked.hide_icons != configured.hide_icons {
            let file = request.folders.settings_file();
            if !self.manner.dry_run {
                settings::store(&request.folders, "hide-icons", Some(asked.hide_icons.into()))?;
            }
            report(Change { verb: Verb::Write, object: file.display().to_string() }, self.manner);
        }
        carry_out(&plan, &request, self.manner, "Already installed; nothing changed.")?;
        if !self.manner.dry_run && !self.manner.notes_only {
            output::line(format!(
                "\nYour own patterns go in {}",
                request.folders.patterns_file().display()
            ))?;
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Uninstall {
    #[command(flatten)]
    manner: Manner,
}

impl Uninstall {
    pub fn run(self) -> Outcome {
        let request = Request::new()?;
        carry_out(&install::uninstall(&request)?, &request, self.manner, "Nothing was installed.")?;
        if request.folders.config.exists() {
            output::line(format!(
                "\nYour patterns and settings stay in {}",
                request.folders.config.display()
            ))?;
        }
        Ok(())
    }
}

fn report(Change { verb, object }: Change, manner: Manner) {
    if manner.notes_only {
        return;
    }
    let (done, to_do) = match verb {
        Verb::Write => ("wrote", "write"),
        Verb::Remove => ("removed", "remove"),
        Verb::Run => ("ran", "run"),
        Verb::Start => ("started", "start"),
        Verb::Stop => ("stopped", "stop"),
    };
    let line =
        if manner.dry_run { format!("would {to_do} {object}") } else { format!("{done} {object}") };
    // A closed pipe must not leave the work half done.
    _ = output::line(printable(&line));
}

fn carry_out(plan: &Plan, request: &Request, manner: Manner, if_nothing_to_do: &str) -> Outcome {
    let has_changed =
        plan.carry_out(&request.folders, manner.dry_run, &mut |change| report(change, manner))?;
    let timing = plan.timing.as_ref().filter(|_| !manner.notes_only);
    let next_step = plan.next_step.as_ref().filter(|_| !manner.notes_only);
    if !has_changed && !manner.notes_only {
        output::line(if_nothing_to_do)?;
    }
    if manner.dry_run {
        output::line("\nNothing was changed. After a real run:")?;
    }
    let summary = timing.and_then(|timing| timing.as_ref().ok());
    let mut notes = summary.into_iter().chain(&plan.notes).chain(next_step);
    let told = notes.try_for_each(|note| output::line(format!("\n{note}")));
    let unseen = timing.and_then(|timing| timing.as_ref().err());
    plan.warnings.iter().chain(unseen).for_each(Problem::warn);
    Ok(told?)
}

#[derive(clap::Args)]
pub struct Doctor {
    /// Print an array of objects with subject, ok, text and remedy
    #[arg(long)]
    json: bool,
}

impl Doctor {
    pub fn run(self) -> Outcome {
        let reports = doctor::reports();
        if self.json {
            output::json(&reports)?;
        } else {
            for doctor::Report { subject, ok, text, remedy } in &reports {
                let verdict = if *ok { "ok" } else { "problem" };
                output::line(format!("{verdict:<8} {subject:<12} {text}"))?;
                if let Some(remedy) = remedy {
                    output::line(format!("{:22}{remedy}", ""))?;
                }
            }
        }
        if reports.iter().all(|report| report.ok) { Ok(()) } else { Err(Failure::Reported) }
    }
}
