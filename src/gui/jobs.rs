//! Work on other threads, each of which ends with something to do on this one.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

/// A job is looked at less often the longer it takes.
const POLL: [Duration; 2] = [Duration::from_millis(60), Duration::from_millis(500)];

type Callback<A> = Box<dyn FnOnce(&mut A) + Send>;

pub struct Jobs<A>(Vec<(Receiver<Callback<A>>, Instant)>);

impl<A: 'static> Jobs<A> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn start<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut A, T) + Send + 'static,
    ) {
        let (sender, receiver) = mpsc::channel::<Callback<A>>();
        std::thread::spawn(move || {
            let result = work();
            _ = sender.send(Box::new(move |app| then(app, result)));
        });
        self.0.push((receiver, Instant::now()));
    }

    pub fn take_finished(&mut self) -> Option<Callback<A>> {
        let mut finished: Option<Callback<A>> = None;
        self.0.retain(|(receiver, _)| {
            if finished.is_some() {
                return true;
            }
            let received = receiver.try_recv();
            let is_running = matches!(received, Err(TryRecvError::Empty));
            finished = received.ok();
            is_running
        });
        finished
    }

    /// Asks for a frame in which to look again, unless there is no job.
    pub fn poll(&self, context: &egui::Context) {
        if let Some((_, started)) = self.0.last() {
            context.request_repaint_after((started.elapsed() / 8).clamp(POLL[0], POLL[1]));
        }
    }
}
