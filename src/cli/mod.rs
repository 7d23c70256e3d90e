//! The command line: parse, call, print, exit.

mod desktop;
mod edit;
mod flags;
mod format;
mod history;
mod output;
mod outputs;
mod patterns;
mod progress;
mod reference;
mod render;
mod run;
#[cfg(windows)]
mod scr;
#[cfg(any(windows, test))]
mod scr_switch;
mod simulate;
mod step;
mod wallpaper;
mod write;
#[cfg(x11_or_wayland)]
mod x11_embedded;

use crate::base::problem::Problem;
use crate::files::folders::Folders;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Instant;

/// A Game of Life screen saver. Without a command it fills every monitor until a key or the mouse ends it.
#[derive(Parser)]
#[command(name = "lifescreen", version, max_term_width = 100)]
#[command(after_help = "Example:\n  lifescreen run --window 960x540")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play the show, with options
    #[command(after_help = "Example:\n  lifescreen run --window 960x540 --pattern pulsar")]
    Run(run::Run),
    /// Choose the look, the patterns and when it plays, in a window
    #[command(after_help = "Example:\n  lifescreen settings")]
    Settings,
    /// Play calmly behind the windows
    #[command(after_help = "Example:\n  lifescreen wallpaper --theme aurora --clock")]
    Wallpaper(wallpaper::Wallpaper),
    /// Draw and run patterns; `lifescreen FILE` does the same
    #[command(after_help = "Example:\n  lifescreen edit acorn")]
    Edit(edit::Edit),
    /// Write the show as a PNG, a GIF or a video, with no display
    #[command(
        after_help = "Example:\n  lifescreen render --pattern acorn --theme ember --duration 20 -o acorn.gif"
    )]
    Render(render::Render),
    /// List the latest scenes, each with the command that replays it
    #[command(after_help = "Example:\n  lifescreen history -n 3")]
    History(history::ShowHistory),
    /// List and manage the library of patterns
    #[command(subcommand, after_help = "Example:\n  lifescreen patterns list")]
    Patterns(patterns::Patterns),
    /// Print a later generation of a pattern
    #[command(after_help = "Example:\n  lifescreen step acorn -n 5206 --format population")]
    Step(step::Step),
    /// Print gliders that collide and leave a text
    #[command(after_help = "Example:\n  lifescreen write \"Back at 2\" > back.rle")]
    Write(write::WriteText),
    /// Run the ecosystem or the species world without a display
    #[command(subcommand, after_help = "Example:\n  lifescreen simulate ecosystem -n 2000")]
    Simulate(simulate::Simulate),
    /// Set the saver up to start when you are idle
    #[command(after_help = "Example:\n  lifescreen install --idle 120")]
    Install(desktop::Install),
    /// Undo the install, keeping your patterns and settings
    #[command(after_help = "Example:\n  lifescreen uninstall")]
    Uninstall(desktop::Uninstall),
    /// Keep running, and start the saver whenever you are idle
    #[command(after_help = "Example:\n  lifescreen watch --idle 120")]
    Watch(desktop::Watch),
    /// Check the display, the install and your files, and say how to mend them
    #[command(after_help = "Example:\n  lifescreen doctor")]
    Doctor(desktop::Doctor),
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  lifescreen completions fish > ~/.config/fish/completions/lifescreen.fish"
    )]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(hide = true, after_help = "Example:\n  lifescreen man | man -l -")]
    Man,
}

/// Why a command did not succeed.
enum Failure {
    Problem(Problem),
    Usage(clap::Error),
    Output(std::io::Error),
    /// The command has already said what is wrong.
    Reported,
}

type Outcome<T = ()> = Result<T, Failure>;

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::Output(error)
    }
}

impl Failure {
    fn usage(message: impl std::fmt::Display) -> Self {
        Self::Usage(clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{message}\n")))
    }
}

/// What every command may need.
struct Context<'a> {
    launched: Instant,
    /// None if the user has no home.
    folders: Option<Folders>,
    /// The flags of the command that was given.
    flags: Option<&'a ArgMatches>,
}

/// Runs the `lifescreen` program with this process's arguments.
pub fn main() -> ExitCode {
    match dispatch(Instant::now()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(Failure::Output(error)) => {
            output::error(&Problem::new(format!("cannot write the output: {error}")));
            ExitCode::FAILURE
        }
        Err(Failure::Problem(problem)) => {
            output::error(&problem);
            ExitCode::FAILURE
        }
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Usage(error)) => {
            _ = error.print();
            ExitCode::from(error.exit_code() as u8)
        }
    }
}

fn dispatch(launched: Instant) -> Outcome {
    crate::base::problem::send_warnings_to(output::warning);
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let context = Context { launched, folders: Folders::find().ok(), flags: None };
    #[cfg(x11_or_wayland)]
    if x11_embedded::is_asked_for(&arguments) {
        return x11_embedded::run(arguments, context);
    }
    #[cfg(windows)]
    if let Some(switch) = scr_switch::parse(&arguments) {
        return scr::run(switch.map_err(Failure::usage)?, &context);
    }
    let matches = Cli::command()
        .try_get_matches_from(with_implied_edit(arguments))
        .map_err(Failure::Usage)?;
    let cli = Cli::from_arg_matches(&matches).map_err(Failure::Usage)?;
    let context = Context { flags: matches.subcommand().map(|(_, flags)| flags), ..context };
    match cli.command {
        // The Info.plist of lifescreen.app sets this, as Finder gives no arguments.
        None if std::env::var_os("LIFESCREEN_APP").is_some() => {
            Ok(crate::apps::settings_window::run()?)
        }
        None => run::Run::default().run(&context),
        Some(Command::Run(command)) => command.run(&context),
        Some(Command::Settings) => Ok(crate::apps::settings_window::run()?),
        Some(Command::Wallpaper(command)) => command.run(&context),
        Some(Command::Edit(command)) => command.run(&context),
        Some(Command::Render(command)) => command.run(&context),
        Some(Command::History(command)) => command.run(),
        Some(Command::Patterns(command)) => command.run(&context),
        Some(Command::Step(command)) => command.run(&context),
        Some(Command::Write(command)) => command.run(),
        Some(Command::Simulate(command)) => command.run(&context),
        Some(Command::Install(command)) => command.run(&context),
        Some(Command::Uninstall(command)) => command.run(),
        Some(Command::Watch(command)) => command.run(&context),
        Some(Command::Doctor(command)) => command.run(),
        Some(Command::Completions { shell }) => reference::completions(shell),
        Some(Command::Man) => reference::man(),
    }
}

/// `lifescreen FILE` is `lifescreen edit FILE`, unless a command has that name.
fn with_implied_edit(mut arguments: Vec<OsString>) -> Vec<OsString> {
    if let [_, only] = &arguments[..]
        && only.to_str().is_some_and(|word| {
            !Command::has_subcommand(word) && word != "help" && crate::files::library::is_file(word)
        })
    {
        arguments.splice(1..1, ["edit", "--"].map(OsString::from));
    }
    arguments
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_well_formed_and_its_help_has_an_example_that_parses() {
        fn check(command: &clap::Command) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let example = help
                .lines()
                .find(|line| line.contains("lifescreen"))
                .unwrap_or_else(|| panic!("{command} has no example"));
            let words = shell_words::split(example.split(['>', '|']).next().unwrap()).unwrap();
            Cli::try_parse_from(words).unwrap_or_else(|error| panic!("{example}: {error}"));
            command.get_subcommands().for_each(check);
        }
        Cli::command().debug_assert();
        check(&Cli::command());
    }
}
