//! X11's screen-saver extension.

use super::Server;
use crate::base::problem::{Problem, Result};
use crate::platform::idle::IdleTimer;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::time::Duration;
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::res::ConnectionExt as _;
use x11rb::protocol::screensaver::{ConnectionExt as _, QueryInfoReply};
use x11rb::protocol::xproto::ConnectionExt as _;

pub struct X11 {
    server: Server,
}

fn failure(error: impl std::fmt::Display) -> Problem {
    Problem::new(format!("cannot ask the X server for the idle time: {error}"))
        .hint("run lifescreen from a desktop session")
}

impl X11 {
    pub fn open() -> Result<Self> {
        let source = Self { server: Server::connect().map_err(failure)? };
        source.info().map_err(failure)?;
        Ok(source)
    }

    fn info(&self) -> Result<QueryInfoReply, ReplyError> {
        self.server.connection.screensaver_query_info(self.server.root())?.reply()
    }

    /// Whether a client has called `XScreenSaverSuspend`. The extension has no query for that, and
    /// the idle time rises regardless, but the server keeps a named resource for each such client.
    fn is_suspended(&self) -> Result<bool, ReplyError> {
        let connection = &self.server.connection;
        let clients = connection.res_query_clients()?.reply()?.clients;
        let queries = clients
            .iter()
            .map(|client| connection.res_query_client_resources(client.resource_base));
        let queries = queries.collect::<Result<Vec<_>, _>>()?;
        let kinds: Vec<_> = queries
            .into_iter()
            .flat_map(|query| query.reply())
            .flat_map(|reply| reply.types)
            .collect();
        // Asked last, as the server makes the atom when it first reports such a resource.
        let suspension = connection.intern_atom(true, b"SaverSuspend")?.reply()?.atom;
        Ok(kinds.iter().any(|kind| kind.resource_type == suspension && kind.count > 0))
    }
}

impl IdleTimer for X11 {
    const NAME: &'static str = "X11 screen-saver extension";

    fn idle_time(&mut self) -> Result<Duration> {
        Ok(Duration::from_millis(self.info().map_err(failure)?.ms_since_user_input.into()))
    }

    fn is_inhibited(&mut self) -> bool {
        self.is_suspended().unwrap_or(false) || crate::platform::linux::inhibitors::is_inhibited()
    }

    fn sleep(&mut self, time: Duration) -> Result<()> {
        let connection = &self.server.connection;
        // The socket has data only for a change of keymap, or when the server ends.
        _ = poll(
            &mut [PollFd::new(connection.stream(), PollFlags::IN)],
            Timespec::try_from(time).ok().as_ref(),
        );
        while connection.poll_for_event().map_err(failure)?.is_some() {}
        Ok(())
    }
}
