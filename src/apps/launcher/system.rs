//! The launcher's actions on the real machine.

use super::Actions;
use crate::base::problem::{Problem, Result};
use crate::files::settings::{Idle, Settings};
use crate::platform::timeouts;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Shared with the thread that waits for signals.
#[derive(Clone, Default)]
struct Saver(Arc<Mutex<Option<Child>>>);

impl Saver {
    fn child(&self) -> MutexGuard<'_, Option<Child>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cfg(unix)]
    fn signal(&self, signal: rustix::process::Signal) {
        if let Some(child) = &*self.child() {
            _ = rustix::process::kill_process(rustix::process::Pid::from_child(child), signal);
        }
    }
}

pub struct System {
    program: PathBuf,
    idle: Idle,
    starts_over_fullscreen: bool,
    timeouts: timeouts::Reader,
    saver: Saver,
}

impl System {
    pub fn new(program: PathBuf, settings: &Settings) -> Self {
        let Settings { idle, starts_over_fullscreen, .. } = *settings;
        Self {
            program,
            idle,
            starts_over_fullscreen,
            timeouts: timeouts::Reader::new(),
            saver: Saver::default(),
        }
    }

    /// Has a request to end the launcher end its saver too.
    #[cfg(unix)]
    pub fn end_on_signal(&self) -> Result<()> {
        let mut signals =
            signal_hook::iterator::Signals::new(crate::platform::interrupt::ENDING_SIGNALS)
                .map_err(Problem::new)?;
        let saver = self.saver.clone();
        crate::base::job::detach(move || {
            signals.forever().next();
            saver.signal(rustix::process::Signal::TERM);
            std::process::exit(0);
        });
        Ok(())
    }
}

/// A saver that is told of input before it listens for that is ended by the signal, as it should be.
fn is_clean(status: ExitStatus) -> bool {
    #[cfg(unix)]
    if std::os::unix::process::ExitStatusExt::signal(&status)
        == Some(crate::platform::interrupt::INPUT_SIGNAL)
    {
        return true;
    }
    status.success()
}

impl Actions for System {
    fn idle_time(&mut self) -> Duration {
        match self.idle {
            Idle::After(time) => time,
            Idle::Automatic => self.timeouts.read().automatic_idle(),
        }
    }

    /// On the other systems, a lock counts as an inhibitor.
    fn is_locked(&mut self) -> bool {
        #[cfg(x11_or_wayland)]
        return crate::platform::linux::session::is_locked();
        #[cfg(not(x11_or_wayland))]
        false
    }

    fn is_game_in_front(&mut self) -> bool {
        !self.starts_over_fullscreen && crate::platform::idle::is_fullscreen_in_front()
    }

    fn start_saver(&mut self) -> Result<()> {
        let mut command = Command::new(&self.program);
        command.args(["run", "--fullscreen"]).stdin(Stdio::null());
        let child = command.spawn().map_err(|error| Problem::io("start", &self.program, error))?;
        *self.saver.child() = Some(child);
        Ok(())
    }

    fn saver_outcome(&mut self) -> Option<Result<()>> {
        let mut child = self.saver.child();
        let outcome = match child.as_mut()?.try_wait().transpose()? {
            Ok(status) if is_clean(status) => Ok(()),
            Ok(status) => Err(Problem::new(format!("the saver failed ({status})"))),
            Err(error) => Err(Problem::io("wait for", &self.program, error)),
        };
        *child = None;
        Some(outcome)
    }

    /// On Windows the saver hears of all input by itself.
    fn report_input(&mut self) {
        #[cfg(unix)]
        self.saver.signal(rustix::process::Signal::USR2);
    }

    fn sleep(&mut self, time: Duration) {
        std::thread::sleep(time);
    }
}
