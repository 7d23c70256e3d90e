use super::*;
use std::cell::RefCell;
use std::collections::VecDeque;

/// Plays both parts. Each word of the script is the answer to a question, or a deed that is due.
struct Script<'a>(&'a RefCell<VecDeque<&'a str>>);

impl Script<'_> {
    fn answers(&self, word: &str) -> bool {
        self.0.borrow_mut().pop_front_if(|next| *next == word).is_some()
    }

    fn expect(&self, word: &str) {
        assert!(self.answers(word), "{word} came before {:?}", self.0.borrow());
    }

    fn wait(&self, success: &str, failure: &str) -> Result<bool> {
        if self.0.borrow().is_empty() {
            return Err(Problem::new("gone"));
        }
        if self.answers(success) {
            return Ok(true);
        }
        self.expect(failure);
        Ok(false)
    }
}

impl IdleSource for Script<'_> {
    fn name(&self) -> &'static str {
        "script"
    }

    fn wait_for_idle(&mut self, idle: Duration, _: Duration) -> Result<bool> {
        self.wait(&format!("idle-{}", idle.as_secs()), "busy")
    }

    fn wait_for_input(&mut self, _: Duration) -> Result<bool> {
        self.wait("input", "quiet")
    }

    fn is_inhibited(&mut self) -> bool {
        self.answers("film")
    }
}

impl Actions for Script<'_> {
    fn idle_time(&mut self) -> Duration {
        Duration::from_secs(if self.answers("shortened") { 24 } else { 300 })
    }

    fn is_game_in_front(&mut self) -> bool {
        self.answers("game")
    }

    fn is_locked(&mut self) -> bool {
        self.answers("locked")
    }

    fn start_saver(&mut self) -> Result<()> {
        self.expect("start");
        Ok(())
    }

    fn saver_outcome(&mut self) -> Option<Result<()>> {
        if self.answers("crash") {
            return Some(Err(Problem::new("crash")));
        }
        self.answers("end").then_some(Ok(()))
    }

    fn report_input(&mut self) {
        self.expect("report");
    }

    fn sleep(&mut self, time: Duration) {
        self.expect(&format!("sleep-{}", time.as_secs()));
    }
}

fn follows(script: &str) {
    let words = RefCell::new(script.split_whitespace().collect());
    let Err(ending) = watch(&mut Script(&words), &mut Script(&words));
    assert_eq!((ending.to_string().as_str(), words.borrow().len()), ("gone", 0));
}

#[test]
fn a_crashing_saver_is_tried_ever_less_often() {
    follows(
        "idle-300 start quiet crash sleep-5   idle-300 start quiet crash sleep-10
         idle-300 start input report end      idle-300 start quiet crash sleep-5",
    );
}

#[test]
fn after_a_film_the_whole_idle_time_must_pass() {
    follows("idle-300 film sleep-30 film sleep-30 sleep-300 idle-300 start");
}

#[test]
fn each_input_is_reported_for_as_long_as_the_saver_plays() {
    follows("idle-300 start quiet input report quiet input report end busy");
}

#[test]
fn nothing_plays_under_a_lock_or_after_one_until_the_user_has_been_back() {
    follows("idle-300 locked quiet input   idle-300 start quiet end quiet quiet input   busy");
}

#[test]
fn a_changed_setting_is_followed() {
    follows("busy shortened idle-24 start");
}
