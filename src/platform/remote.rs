//! Commands for the running wallpaper, over a socket in a folder that only its user can enter.

use super::instance::Role;
use super::interrupt;
use crate::base::job::{self, Job, Reply};
use crate::base::problem::{Problem, Result};
use crate::files::folders::Folders;
use flume::Receiver;
use serde::{Deserialize, Serialize};
use std::fs::{self, Permissions};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::PathBuf;
use std::time::Duration;
use tempfile::TempDir;

const TIMEOUT: Duration = Duration::from_secs(3);
const LONGEST_LINE: u64 = 1 << 16;
/// Of the file beside the wallpaper's lock that names its socket, whose own path must be short.
const EXTENSION: &str = "socket";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::Subcommand)]
pub enum Command {
    /// Hold the running wallpaper still
    #[command(after_help = "Example:\n  lifescreen wallpaper pause")]
    Pause,
    /// Let it play again
    #[command(after_help = "Example:\n  lifescreen wallpaper resume")]
    Resume,
    /// Have it go on to the next scene
    #[command(after_help = "Example:\n  lifescreen wallpaper next")]
    Next,
    /// Print a line of JSON with `playing` and `name`
    #[command(after_help = "Example:\n  lifescreen wallpaper status")]
    Status,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Status {
    /// False while it is paused, by a command or for the battery.
    pub playing: bool,
    /// Of the scene on the first monitor. Empty if there is none.
    pub name: String,
    pub is_pattern: bool,
}

fn read_line<T: serde::de::DeserializeOwned>(stream: &UnixStream) -> io::Result<T> {
    let mut line = String::new();
    stream.set_read_timeout(Some(TIMEOUT))?;
    BufReader::new(stream.take(LONGEST_LINE)).read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

fn write_line(mut stream: &UnixStream, value: &impl Serialize) -> io::Result<()> {
    stream.write_all((serde_json::to_string(value)? + "\n").as_bytes())
}

/// To the wallpaper of this desktop.
pub fn send(command: Command, folders: Option<&Folders>) -> Result<Status> {
    let lock = Role::Wallpaper.lock_here(folders).ok_or_else(|| {
        Problem::new("no wallpaper is running on this desktop")
            .hint("start one with `lifescreen wallpaper`")
    })?;
    let ask = || -> io::Result<Status> {
        let socket =
            PathBuf::from(std::ffi::OsString::from_vec(fs::read(lock.with_extension(EXTENSION))?));
        let stream = UnixStream::connect(socket)?;
        write_line(&stream, &command)?;
        read_line(&stream)
    };
    ask().map_err(|error| {
        Problem::new(format!("the wallpaper does not answer: {error}"))
            .hint("one that was started before an upgrade must be started again")
    })
}

/// The wallpaper's end. The socket goes when this is dropped.
pub struct Listener {
    pub commands: Receiver<(Command, Reply<Status>)>,
    _folder: TempDir,
}

impl Listener {
    /// Each command wakes the host.
    pub fn start(folders: Option<&Folders>) -> io::Result<Self> {
        let lock = Role::Wallpaper.lock_here(folders).ok_or(io::ErrorKind::NotFound)?;
        let folder = tempfile::Builder::new()
            .prefix("lifescreen-")
            .permissions(Permissions::from_mode(0o700))
            .tempdir()?;
        let path = folder.path().join("wallpaper");
        let socket = UnixListener::bind(&path)?;
        fs::write(lock.with_extension(EXTENSION), path.as_os_str().as_bytes())?;
        let (sender, commands) = flume::unbounded();
        job::detach(move || {
            for stream in socket.incoming().map_while(io::Result::ok) {
                let Ok(command) = read_line::<Command>(&stream) else { continue };
                let (mut answer, reply) = Job::with_reply();
                _ = sender.send((command, reply));
                interrupt::wake();
                _ = answer.wait(TIMEOUT).map(|status| write_line(&stream, &status));
            }
        });
        Ok(Self { commands, _folder: folder })
    }
}
