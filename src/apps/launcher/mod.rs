//! `watch`: waits for idle time, runs the saver as a child, and waits again.
//!
//! The saver is a process of its own so that its memory goes back to the system between shows,
//! and so that a crash in a graphics driver cannot take the launcher with it.

mod system;
#[cfg(test)]
mod tests;

use crate::base::problem::{Problem, Result};
use crate::platform::idle::IdleSource;
use std::convert::Infallible;
use std::time::Duration;
pub use system::System;

/// How soon a change in the desktop's settings is followed.
const SETTINGS_POLL: Duration = Duration::from_secs(5);
/// How often to check that the saver is still playing.
const SAVER_POLL: Duration = Duration::from_secs(1);
/// How often an inhibitor is asked about, at the most.
const INHIBITOR_POLL: Duration = Duration::from_secs(30);
const FIRST_RETRY: Duration = Duration::from_secs(5);
const LAST_RETRY: Duration = Duration::from_secs(600);

/// What the launcher asks of the world, and does to it.
pub trait Actions {
    /// How long the user must be away, by the settings as they are now.
    fn idle_time(&mut self) -> Duration;
    fn is_locked(&mut self) -> bool;
    /// Someone with a gamepad is not idle, although no desktop sees their input.
    fn is_game_in_front(&mut self) -> bool;
    fn start_saver(&mut self) -> Result<()>;
    /// None while the saver plays.
    fn saver_outcome(&mut self) -> Option<Result<()>>;
    /// Tells the saver that there was input, which its window may have missed.
    fn report_input(&mut self);
    fn sleep(&mut self, time: Duration);
}

/// How a show ended.
enum Ending {
    AfterInput,
    /// By a lock, or at the end of its `duration`.
    WithoutInput,
    Failure(Problem),
}

/// Returns, with the reason, only when the desktop is gone.
pub fn watch(source: &mut dyn IdleSource, actions: &mut dyn Actions) -> Result<Infallible> {
    let mut retry = FIRST_RETRY;
    loop {
        let idle = actions.idle_time();
        if !source.wait_for_idle(idle, SETTINGS_POLL)? {
            continue;
        }
        if source.is_inhibited() || actions.is_game_in_front() {
            wait_out_inhibitor(source, actions, idle);
            continue;
        }
        let ending =
            if actions.is_locked() { Ending::WithoutInput } else { play(source, actions)? };
        match ending {
            Ending::AfterInput => retry = FIRST_RETRY,
            // One absence gets one show.
            Ending::WithoutInput => {
                retry = FIRST_RETRY;
                while !source.wait_for_input(idle.min(SETTINGS_POLL))? {}
            }
            Ending::Failure(problem) => {
                let seconds = retry.as_secs();
                problem
                    .hint(format!("it is tried again in {seconds} seconds at the soonest"))
                    .warn();
                actions.sleep(retry);
                retry = (retry * 2).min(LAST_RETRY);
            }
        }
    }
}

fn wait_out_inhibitor(source: &mut dyn IdleSource, actions: &mut dyn Actions, idle: Duration) {
    loop {
        actions.sleep(idle.min(INHIBITOR_POLL));
        if !source.is_inhibited() && !actions.is_game_in_front() {
            break;
        }
    }
    // Whoever watched the film to its end is still there.
    actions.sleep(idle);
}

fn play(source: &mut dyn IdleSource, actions: &mut dyn Actions) -> Result<Ending> {
    if let Err(problem) = actions.start_saver() {
        return Ok(Ending::Failure(problem));
    }
    let mut ending = Ending::WithoutInput;
    loop {
        if source.wait_for_input(SAVER_POLL)? {
            actions.report_input();
            ending = Ending::AfterInput;
        }
        match actions.saver_outcome() {
            Some(Ok(())) => return Ok(ending),
            Some(Err(problem)) => return Ok(Ending::Failure(problem)),
            None => {}
        }
    }
}
