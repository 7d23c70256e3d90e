//! `lifescreen render`.

use super::progress::Progress;
use super::{Context, Failure, Outcome, flags};
use crate::apps::picture_files;
use crate::apps::render::OfflineRenderer;
use crate::apps::video::{MOST_PIXELS, Video, VideoFormat};
use crate::base::problem::Problem;
use crate::files::atomic::{self, FileKind};
use crate::files::settings::{Scope, values};
use crate::paint::Size;
use crate::platform::{interrupt, workers};
use crate::show::{PatternSource, PeriodLoop};
use crate::world::pattern::Limits;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Duration;

const USUAL_LENGTH: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Output {
    Png,
    Gif,
    Video(VideoFormat),
}

#[derive(clap::Args)]
#[command(args = flags::of(Scope::Show))]
pub struct Render {
    /// The file to write: a .png, a .gif, or with ffmpeg an .mp4 or a .webm
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The size of the picture
    #[arg(long, value_name = "WxH", default_value = "960x540", value_parser = values::size)]
    size: Size,
    /// The moment that a PNG shows [default: 3], or that a GIF or a video starts at [default: 0]
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| values::seconds(text, 0.0..=values::A_YEAR))]
    at: Option<Duration>,
    /// The length of a GIF or a video [default: 10, or all of a playlist]
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| values::seconds(text, 0.01..=values::A_YEAR))]
    duration: Option<Duration>,
    /// The frames a second of a video [default: 30]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::number(text, 1..=60_u32, "a whole number"))]
    fps: Option<u32>,
    /// Write exactly one period of --pattern as a GIF with no seam; a ship is followed
    #[arg(long = "loop", conflicts_with_all = ["at", "duration"])]
    is_loop: bool,
}

impl Render {
    pub fn run(self, context: &Context<'_>) -> Outcome {
        let output = self.checked_output()?;
        if self.is_loop {
            return self.write_loop(context);
        }
        let mut builder = context.builder(context.settings(&[Scope::Show])?)?;
        let at = self.at.unwrap_or(Duration::from_secs(if output == Output::Png { 3 } else { 0 }));
        let length = match self.duration {
            _ if output == Output::Png => Duration::ZERO,
            Some(length) => length,
            None => builder
                .playlist_length(self.size)
                .and_then(|whole| whole.checked_sub(at))
                .unwrap_or(USUAL_LENGTH),
        };
        let progress = Progress::new("", (at + length).as_millis() as u64);
        let tell = |time: Duration| progress.set(time.as_millis() as u64);
        let renderer = OfflineRenderer::new(builder, self.size, &tell);
        match output {
            Output::Png => {
                self.write_file(|out| picture_files::write_png(&renderer.image(at), out))
            }
            Output::Gif => self.write_file(|out| renderer.gif(at, length, out)),
            Output::Video(format) => {
                let video =
                    Video { format, size: self.size, frames_a_second: self.fps.unwrap_or(30) };
                Ok(renderer.video(&video, at, length, &self.output, &interrupt::catch_ending())?)
            }
        }
    }

    fn write_file(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
        Ok(atomic::write_with(&self.output, FileKind::Document, |file| {
            let mut out = BufWriter::new(file);
            write(&mut out)?;
            out.flush()
        })?)
    }

    fn checked_output(&self) -> Outcome<Output> {
        let named = [
            ("png", Output::Png),
            ("gif", Output::Gif),
            ("mp4", Output::Video(VideoFormat::Mp4)),
            ("webm", Output::Video(VideoFormat::WebM)),
        ];
        let extension = self.output.extension().unwrap_or_default().to_string_lossy();
        let output = values::choice(&extension, &named).map_err(|_| {
            Failure::usage("the name after '-o' must end in .png, .gif, .mp4 or .webm")
        })?;
        let is_video = matches!(output, Output::Video(_));
        if self.is_loop && output != Output::Gif {
            Err(Failure::usage("'--loop' writes a .gif"))
        } else if self.fps.is_some() && !is_video {
            Err(Failure::usage("'--fps' is for an .mp4 or a .webm; a GIF has 25 frames a second"))
        } else if is_video && self.size.rect().area() > MOST_PIXELS {
            Err(Failure::usage("a video may have as many pixels as 4096x2304"))
        } else {
            Ok(output)
        }
    }

    fn write_loop(&self, context: &Context<'_>) -> Outcome {
        let mut settings = context.settings(&[Scope::Show])?;
        let Some(name) = settings.pattern.clone() else {
            return Err(Failure::usage("'--loop' needs '--pattern PATTERN'"));
        };
        let seed = workers::seed_for(&settings);
        settings.seed = Some(seed);
        let source = PatternSource::new(&settings, context.folders.as_ref(), Limits::COMMANDS)?;
        let [entry] = source.entries() else {
            return Err(
                Problem::new(format!("{name} has several patterns, and a loop is of one")).into()
            );
        };
        let pattern = entry
            .listed_pattern()
            .under_rule(settings.rule.unwrap_or(entry.pattern.rule), Limits::COMMANDS)?;
        let period_loop =
            PeriodLoop::new(&pattern, self.size, settings.theme_for(seed), &settings)?;
        if period_loop.flashes {
            crate::show::rate_warning().warn();
        }
        self.write_file(|out| picture_files::write_loop(period_loop, out))
    }
}
