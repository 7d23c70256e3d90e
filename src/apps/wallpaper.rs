//! The wallpaper: it follows its settings and its commands, and rests under the lock and the saver.

use crate::base::job::Reply;
use crate::base::problem::{Problem, Result};
use crate::files::folders::Folders;
use crate::files::settings::Settings;
use crate::platform::policy::{Decision, Policy, Role, Staging};
use crate::platform::remote::{Command, Listener, Status};
use crate::platform::stats::Stats;
use crate::platform::{instance, system};
use crate::show::{Control, SceneWorker, Show};
use std::time::Duration;

/// How often it looks at the lock, the saver and the settings.
const POLL: Duration = Duration::from_secs(1);

struct Wallpaper<'a> {
    ends_at: Option<Duration>,
    folders: Option<&'a Folders>,
    is_locked: &'a dyn Fn() -> bool,
    new_worker: &'a mut dyn FnMut() -> Option<SceneWorker>,
    next_poll: Duration,
    /// Under the lock or the saver.
    is_hidden: bool,
    /// By a command.
    is_paused: bool,
    listener: Option<Listener>,
    /// Those that wait for the shows.
    commands: Vec<(Command, Reply<Status>)>,
}

/// Plays until a signal comes or the session ends. `new_worker` gives one when the settings have
/// changed.
pub fn play(
    settings: &Settings,
    folders: Option<&Folders>,
    worker: SceneWorker,
    stats: Stats,
    new_worker: &mut dyn FnMut() -> Option<SceneWorker>,
) -> Result<()> {
    let listener = Listener::start(folders)
        .map_err(|error| Problem::new(format!("the wallpaper takes no commands: {error}")).warn());
    let policy = &mut Wallpaper {
        listener: listener.ok(),
        commands: Vec::new(),
        is_hidden: false,
        ends_at: settings.duration,
        folders,
        is_locked: &system::session::lock_watch(),
        new_worker,
        next_poll: POLL,
        is_paused: false,
    };
    let renderer = settings.renderer;
    crate::platform::play(Staging { role: Role::Wallpaper, renderer, worker, stats, policy })
}

impl Policy for Wallpaper<'_> {
    fn decide(&mut self, now: Duration) -> Decision {
        let mut new_worker: Option<SceneWorker> = None;
        self.commands
            .extend(self.listener.iter().flat_map(|listener| listener.commands.try_iter()));
        for (command, _) in &self.commands {
            match command {
                Command::Pause => self.is_paused = true,
                Command::Resume => self.is_paused = false,
                _ => {}
            }
        }
        if now >= self.next_poll {
            self.next_poll = now + POLL;
            new_worker = (self.new_worker)();
            let is_saver_playing = instance::Role::Saver.is_claimed_here(self.folders);
            self.is_hidden = is_saver_playing || (self.is_locked)();
        }
        Decision {
            ends_at: self.ends_at,
            // While it is paused, only a command wakes it.
            ask_again_at: (!self.is_paused || self.is_hidden).then_some(self.next_poll),
            is_hidden: self.is_hidden,
            is_paused: self.is_paused,
            needs_shows: !self.commands.is_empty(),
            new_worker,
        }
    }

    fn visit(&mut self, shows: &mut [&mut Show], is_paused: bool, now: Duration) {
        for (command, reply) in self.commands.drain(..) {
            if command == Command::Next {
                shows.iter_mut().for_each(|show| show.control(Control::Next, now));
            }
            let name =
                shows.first().and_then(|show| show.scene_name()).unwrap_or_default().to_owned();
            let is_pattern = shows.first().is_some_and(|show| show.pattern_name().is_some());
            reply.send(Status { playing: !is_paused, name, is_pattern });
        }
    }
}

/// Has a wallpaper rest until this process ends. Not every compositor would see to that.
pub fn keep_at_rest(folders: Option<Folders>) {
    // The saver never waits for a file.
    crate::base::job::detach(move || {
        if instance::Role::Wallpaper.is_claimed_here(folders.as_ref()) {
            std::mem::forget(instance::Role::Saver.claim(folders.as_ref()));
        }
    });
}
