//! The show without a display, on a clock of its own: a PNG of one moment, or a GIF.

use crate::paint::{Image, Rect, Size};
use crate::show::{SceneBuilder, SceneWorker, Show};
use std::io::{self, Write};
use std::time::Duration;

/// GIF counts in hundredths of a second, and browsers slow down frames shorter than two.
const GIF_FRAME: Duration = Duration::from_millis(40);

pub struct OfflineRenderer<'a> {
    show: Show,
    image: Image,
    next: Option<Duration>,
    /// Is told how far the show has come.
    progress: &'a dyn Fn(Duration),
}

impl<'a> OfflineRenderer<'a> {
    pub fn new(builder: SceneBuilder, size: Size, progress: &'a dyn Fn(Duration)) -> Self {
        let show = Show::new(size, 0, SceneWorker::inline(builder));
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

    pub fn png(mut self, at: Duration, out: impl Write) -> io::Result<()> {
        self.play_until(at);
        let image = &self.image;
        let mut encoder = png::Encoder::new(out, image.size.width, image.size.height);
        encoder.set_color(png::ColorType::Rgb);
        let bytes: Vec<u8> = image
            .pixels
            .iter()
            .flat_map(|pixel| [16, 8, 0].map(|shift| (pixel >> shift) as u8))
            .collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes)?;
        Ok(writer.finish()?)
    }

    /// Each frame holds only the pixels that changed, and lasts until the next change.
    pub fn gif(mut self, from: Duration, length: Duration, out: impl Write) -> io::Result<()> {
        let size = self.image.size;
        let mut encoder = gif::Encoder::new(out, size.width as u16, size.height as u16, &[])
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        self.play_until(from);
        // No pixel has its top byte set, so all of the first frame differs from this.
        let mut shown = vec![u32::MAX; self.image.pixels.len()];
        let mut pending = difference(&self.image, size.rect(), &mut shown);
        let delay = (GIF_FRAME.as_millis() / 10) as u16;
        for index in 1..length.div_duration_f64(GIF_FRAME).round() as u32 {
            pending.delay += delay;
            let changed = self.play_until(from + GIF_FRAME * index);
            if !changed.is_empty() || pending.delay > u16::MAX - 2 * delay {
                let next = difference(
                    &self.image,
                    changed.union(Rect::new(changed.left, changed.top, 1, 1)),
                    &mut shown,
                );
                encoder
                    .write_frame(&std::mem::replace(&mut pending, next))
                    .map_err(io::Error::other)?;
            }
        }
        pending.delay += delay;
        encoder.write_frame(&pending).map_err(io::Error::other)?;
        encoder.into_inner().map_err(io::Error::other)?.flush()
    }
}

fn difference(image: &Image, rect: Rect, shown: &mut [u32]) -> gif::Frame<'static> {
    const QUANTISER_SPEED: i32 = 5;
    let mut rgba = Vec::with_capacity(rect.area() as usize * 4);
    for at in image.size.spans(rect).flatten() {
        let [_, red, green, blue] = image.pixels[at].to_be_bytes();
        let is_same = shown[at] == image.pixels[at];
        shown[at] = image.pixels[at];
        rgba.extend(if is_same { [0; 4] } else { [red, green, blue, u8::MAX] });
    }
    let picture = gif::Frame::from_rgba_speed(
        rect.width() as u16,
        rect.height() as u16,
        &mut rgba,
        QUANTISER_SPEED,
    );
    gif::Frame {
        left: rect.left as u16,
        top: rect.top as u16,
        delay: 0,
        dispose: gif::DisposalMethod::Keep,
        ..picture
    }
}
