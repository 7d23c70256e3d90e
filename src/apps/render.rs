//! The show without a display, on a clock of its own: a PNG of one moment, a GIF or a video.

use super::picture_files::GifWriter;
use super::video::Video;
use crate::base::problem::Result;
use crate::paint::{Image, Rect, Size};
use crate::show::{SceneBuilder, SceneWorker, Show};
use crate::world::gliders::LocalTime;
use std::cell::LazyCell;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

/// GIF counts in hundredths of a second, and browsers slow down frames shorter than two.
const GIF_FRAME: Duration = Duration::from_millis(40);

/// Of glides and dissolves: no fewer than a GIF has.
const FRAMES_A_SECOND: f64 = 30.0;

pub struct OfflineRenderer<'a> {
    show: Show,
    image: Image,
    next: Option<Duration>,
    /// Is told how far the show has come.
    progress: &'a dyn Fn(Duration),
}

impl<'a> OfflineRenderer<'a> {
    pub fn new(builder: SceneBuilder, size: Size, progress: &'a dyn Fn(Duration)) -> Self {
        let mut show = Show::new(size, 0, SceneWorker::inline(builder));
        show.set_refresh_rate(FRAMES_A_SECOND);
        let start: LazyCell<LocalTime> = LazyCell::new(crate::platform::local_time::now);
        show.set_local_time(move |time| LocalTime {
            since_midnight: start.since_midnight + time,
            ..*start
        });
        Self { show, image: Image::new(size), next: Some(Duration::ZERO), progress }
    }

    /// Returns the part of the frame that changed on the way.
    fn play_until(&mut self, time: Duration) -> Rect {
        let mut changed = Rect::default();
        while let Some(now) = self.next.filter(|&next| next <= time) {
            self.next = self.show.advance(&mut self.image.frame(), now).next;
            changed = self.show.damage().iter().copied().fold(changed, Rect::union);
            (self.progress)(now);
        }
        changed
    }

    pub fn image(mut self, at: Duration) -> Image {
        self.play_until(at);
        self.image
    }

    /// It gives up when `is_cancelled` says so.
    pub fn video(
        mut self,
        video: &Video,
        from: Duration,
        length: Duration,
        path: &Path,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<()> {
        let rate = f64::from(video.frames_a_second);
        self.show.set_refresh_rate(rate);
        video.write(path, |encoder| {
            for index in 0..((length.as_secs_f64() * rate).round() as u64).max(1) {
                // Rounding must not miss a glide's frame that is due at this very moment.
                let time =
                    from + Duration::from_secs_f64(index as f64 / rate) + Duration::from_micros(1);
                self.play_until(time);
                (self.progress)(time);
                let added = encoder.add(&self.image);
                if is_cancelled() {
                    return Err(io::Error::other("it was interrupted"));
                }
                added?;
            }
            Ok(())
        })
    }

    /// Each frame lasts until the next change.
    pub fn gif(mut self, from: Duration, length: Duration, out: impl Write) -> io::Result<()> {
        self.play_until(from);
        let mut gif = GifWriter::new(&self.image, out)?;
        let delay = (GIF_FRAME.as_millis() / 10) as u16;
        for index in 1..length.div_duration_f64(GIF_FRAME).round() as u32 {
            gif.pending.delay += delay;
            let changed = self.play_until(from + GIF_FRAME * index);
            if !changed.is_empty() || gif.pending.delay > u16::MAX - 2 * delay {
                gif.show(&self.image, changed)?;
            }
        }
        gif.pending.delay += delay;
        gif.finish()
    }
}
