//! Waiting for a display server and for interrupts at once, in hosts that have no winit.

use super::interrupt::{self, Interrupt};
use crate::problem::{Problem, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::io::{PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::sync::Arc;
use std::time::Duration;

/// Each interrupt is one byte in a pipe.
pub struct InterruptPipe {
    reader: PipeReader,
    writer: Arc<PipeWriter>,
}

impl InterruptPipe {
    /// One that signals are sent to.
    pub fn new() -> Result<Self> {
        let (reader, writer) = std::io::pipe().map_err(Problem::new)?;
        let pipe = Self { reader, writer: Arc::new(writer) };
        interrupt::forward_signals(pipe.sender())?;
        Ok(pipe)
    }

    pub fn sender(&self) -> impl Fn(Interrupt) + Clone + Send + use<> {
        let writer = Arc::clone(&self.writer);
        move |interrupt: Interrupt| _ = (&*writer).write_all(&[interrupt as u8])
    }

    /// Sleeps until the server has something to read, an interrupt comes or the time is up.
    pub fn wait(&mut self, server: impl AsFd, time: Option<Duration>) -> Option<Interrupt> {
        let mut sources =
            [PollFd::new(&self.reader, PollFlags::IN), PollFd::new(&server, PollFlags::IN)];
        _ = poll(&mut sources, time.and_then(|time| Timespec::try_from(time).ok()).as_ref());
        if sources[0].revents().is_empty() {
            return None;
        }
        let mut byte = [0];
        self.reader.read_exact(&mut byte).ok()?;
        Some(if byte[0] == Interrupt::End as u8 {
            Interrupt::End
        } else {
            Interrupt::InputReported
        })
    }
}
