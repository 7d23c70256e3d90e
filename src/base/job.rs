//! Work on other threads, and its answers.

use flume::{Receiver, Sender};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::time::Duration;

static WAKE: OnceLock<fn()> = OnceLock::new();

/// From now on, `wake` is called on the thread of each job that ends.
pub fn wake_with(wake: fn()) {
    _ = WAKE.set(wake);
}

/// For work that has no answer, or never ends.
pub fn detach(work: impl FnOnce() + Send + 'static) {
    // Boxed, or each caller would compile its own copy of the code that starts a thread.
    let work: Box<dyn FnOnce() + Send> = Box::new(work);
    std::thread::spawn(work);
}

/// An answer that is on its way. Dropping it tells the `Reply` that it is not wanted.
pub struct Job<T> {
    receiver: Receiver<T>,
    answer: Option<T>,
}

/// Where a job's answer goes.
pub struct Reply<T> {
    sender: Sender<T>,
    /// Dropped after the sender, so that whoever is woken finds the job ended, even by a panic.
    _wake: WakeOnDrop,
}

struct WakeOnDrop;

impl Drop for WakeOnDrop {
    fn drop(&mut self) {
        if let Some(wake) = WAKE.get() {
            wake();
        }
    }
}

impl<T> Reply<T> {
    pub fn is_wanted(&self) -> bool {
        !self.sender.is_disconnected()
    }

    pub fn send(self, answer: T) {
        _ = self.sender.send(answer);
    }
}

impl<T: Send + 'static> Job<T> {
    /// On a thread of its own.
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (job, reply) = Self::with_reply();
        detach(move || reply.send(work()));
        job
    }

    /// For work that has been done already.
    pub fn done(answer: T) -> Self {
        Self { receiver: flume::unbounded().1, answer: Some(answer) }
    }

    /// For work that waits its turn on a thread that is already there.
    pub fn with_reply() -> (Self, Reply<T>) {
        let (sender, receiver) = flume::unbounded();
        (Self { receiver, answer: None }, Reply { sender, _wake: WakeOnDrop })
    }

    pub fn answer(&mut self) -> Option<&T> {
        self.answer = self.take();
        self.answer.as_ref()
    }

    pub fn take(&mut self) -> Option<T> {
        self.answer.take().or_else(|| self.receiver.try_recv().ok())
    }

    /// Takes the answer, if it comes within this time.
    pub fn wait(&mut self, time: Duration) -> Option<T> {
        self.answer.take().or_else(|| self.receiver.recv_timeout(time).ok())
    }

    /// Whether no answer is left to come: the work has panicked, or its answer has been taken.
    pub fn is_over(&mut self) -> bool {
        self.receiver.is_disconnected() && self.answer().is_none()
    }
}

/// Says whether `work` got to its end. The panic itself has been printed.
pub fn survives(work: impl FnOnce()) -> bool {
    catch_unwind(AssertUnwindSafe(work)).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const LONG: Duration = Duration::from_secs(60);

    #[test]
    fn an_answer_can_be_looked_at_often_and_taken_once() {
        let (mut job, reply) = Job::with_reply();
        assert!(job.answer().is_none() && !job.is_over());
        reply.send(7);
        assert_eq!([job.answer().copied(), job.answer().copied()], [Some(7); 2]);
        assert!(!job.is_over());
        assert_eq!([job.take(), job.take()], [Some(7), None]);
        assert!(job.is_over());
    }

    #[test]
    fn work_that_panics_is_over_with_no_answer() {
        let mut job: Job<u8> = Job::start(|| std::panic::resume_unwind(Box::new(())));
        assert!(job.wait(LONG).is_none() && job.is_over());
        assert_eq!(Job::start(|| 1).wait(LONG), Some(1));
    }

    #[test]
    fn a_job_that_is_dropped_is_not_wanted() {
        let (job, reply) = Job::<u8>::with_reply();
        assert!(reply.is_wanted());
        drop(job);
        assert!(!reply.is_wanted());
    }
}
