//! A progress bar on the terminal, for work that turns out to take a while.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::{Duration, Instant};

/// Work that is over sooner needs none.
const QUIET_TIME: Duration = Duration::from_millis(400);

/// It is cleared when it is dropped.
pub struct Progress {
    bar: ProgressBar,
    started: Instant,
}

impl Progress {
    pub fn new(title: &'static str, total: u64) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(total)
            .with_style(style)
            .with_message(title)
            .with_finish(ProgressFinish::AndClear);
        Self { bar, started: Instant::now() }
    }

    pub fn set(&self, done: u64) {
        if self.started.elapsed() > QUIET_TIME {
            self.bar.set_position(done);
        }
    }
}
