//! Writing a video, through the user's ffmpeg.

use crate::base::problem::{Problem, Result, printable};
use crate::files::atomic;
use crate::paint::{Image, Size};
use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};

/// The pixels of the largest picture that phones and browsers play.
pub const MOST_PIXELS: u64 = 4_096 * 2_304;
const PROGRAM: &str = "ffmpeg";
const NO_PROGRAM: &str = "a video needs the program ffmpeg, which was not found";
const WHERE_TO_GET: &str = "install it, as with `apt install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`, or write a .gif";
const WHAT_TO_CHECK: &str = "check that the disk has room and that your ffmpeg has this codec, or try the other of .mp4 and .webm";

/// Players want 4:2:0, which needs even sides. They guess the colours wrongly unless they are told.
const PICTURE: &str = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,format=yuv420p \
                       -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VideoFormat {
    Mp4,
    WebM,
}

impl VideoFormat {
    /// With a codec's name in place of an encoder's, ffmpeg takes whichever it was built with.
    fn options(self) -> &'static str {
        match self {
            Self::Mp4 => "-c:v h264 -crf 17 -preset veryfast -movflags +faststart -f mp4",
            Self::WebM => {
                "-c:v vp9 -crf 24 -b:v 0 -deadline realtime -cpu-used 6 -row-mt 1 -f webm"
            }
        }
    }
}

pub struct Video {
    pub format: VideoFormat,
    pub size: Size,
    pub frames_a_second: u32,
}

/// Takes a video's frames.
pub struct Encoder(ChildStdin);

impl Encoder {
    pub fn add(&mut self, image: &Image) -> io::Result<()> {
        self.0.write_all(bytemuck::cast_slice(&image.pixels))
    }
}

impl Video {
    /// The file appears whole or not at all.
    pub fn write(
        &self,
        path: &Path,
        add_frames: impl FnOnce(&mut Encoder) -> io::Result<()>,
    ) -> Result<()> {
        let written = atomic::write_by_path(path, |draft| self.encode(draft, add_frames));
        written.map_err(|error| match error.downcast::<Problem>() {
            Ok(problem) => problem,
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                Problem::io("write", path, error).hint(WHAT_TO_CHECK)
            }
            Err(error) => Problem::io("write", path, error),
        })
    }

    fn encode(
        &self,
        draft: &Path,
        add_frames: impl FnOnce(&mut Encoder) -> io::Result<()>,
    ) -> io::Result<()> {
        let Self { format, size, frames_a_second } = self;
        let input = format!(
            "-nostdin -loglevel error -y -f rawvideo -pix_fmt bgr0 -video_size {size} -framerate {frames_a_second} -i pipe:0"
        );
        // Without this, a name with a colon would be a protocol's, and one with a dash an option.
        let mut output = OsString::from("file:");
        output.push(draft);
        // A pipe could fill up and stop it.
        let mut complaints = tempfile::tempfile()?;
        let mut command = Command::new(PROGRAM);
        command
            .args([&input, PICTURE, format.options()].into_iter().flat_map(str::split_whitespace))
            .arg(output);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(complaints.try_clone()?);
        let mut child = command.spawn().map_err(|error| match error.kind() {
            ErrorKind::NotFound => io::Error::other(Problem::new(NO_PROGRAM).hint(WHERE_TO_GET)),
            _ => error,
        })?;

        let added = add_frames(&mut Encoder(child.stdin.take().expect("it was asked for")));
        if added.as_ref().is_err_and(|error| error.kind() != ErrorKind::BrokenPipe) {
            _ = child.kill();
            child.wait()?;
            return added;
        }
        let status = child.wait()?;
        if status.success() && added.is_ok() {
            return Ok(());
        }
        let mut said: Vec<u8> = Vec::new();
        complaints.rewind()?;
        complaints.take(4_096).read_to_end(&mut said)?;
        let said = printable(String::from_utf8_lossy(&said).lines().next().unwrap_or("nothing"));
        Err(io::Error::new(
            ErrorKind::InvalidData,
            format!("ffmpeg failed ({status}), and said: {said}"),
        ))
    }
}
