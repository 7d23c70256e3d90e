//! Presenting through pixels.
//!
//! pixels uploads its whole buffer for every frame, so its buffer here is one pixel. The picture
//! lives in a texture of our own, to which only the damage is uploaded.

use super::Target;
use crate::paint::{Image, Rect, Size};
use crate::problem::{Problem, Result};
use pixels::wgpu::{self, util::TextureBlitter};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

const BYTES_A_PIXEL: u32 = 4;

pub struct Gpu {
    pixels: Pixels<'static>,
    blitter: TextureBlitter,
    picture: Option<(Size, wgpu::Texture, wgpu::TextureView)>,
}

fn failure(error: impl Display) -> Problem {
    Problem::new(format!("cannot draw with the GPU: {error}"))
}

/// wgpu reports a lost device or surface by panicking.
fn catching_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(failure("the device was lost")))
}

impl Gpu {
    pub fn new(window: Arc<dyn Target>, size: Size, must_be_hardware: bool) -> Result<Self> {
        catching_panics(|| {
            let low_power = wgpu::RequestAdapterOptions {
                power_preference: wgpu::PowerPreference::LowPower,
                ..Default::default()
            };
            let builder =
                PixelsBuilder::new(1, 1, SurfaceTexture::new(size.width, size.height, window));
            let pixels = builder.request_adapter_options(low_power).build().map_err(failure)?;
            if must_be_hardware && pixels.adapter().get_info().device_type == wgpu::DeviceType::Cpu
            {
                return Err(failure("it is only software"));
            }
            let blitter = TextureBlitter::new(pixels.device(), pixels.render_texture_format());
            Ok(Self { pixels, blitter, picture: None })
        })
    }

    /// Returns how many pixels it sent, or None if the display had no buffer to give.
    pub fn present(
        &mut self,
        image: &Image,
        damage: &[Rect],
        before_commit: &mut dyn FnMut(),
    ) -> Result<Option<u64>> {
        catching_panics(|| {
            let whole = [image.size.rect()];
            let (damage, picture) =
                match self.picture.take().filter(|(size, ..)| *size == image.size) {
                    Some(picture) => (damage, picture),
                    None => (&whole[..], self.new_picture(image.size)?),
                };
            let (_, texture, view) = self.picture.insert(picture);
            let uploaded_bytes: u64 =
                damage.iter().map(|&rect| upload(self.pixels.queue(), texture, image, rect)).sum();
            // pixels skips the closure, and reports success, if it gets no buffer in time.
            let mut presented: Option<u64> = None;
            let blit = self.pixels.render_with(|encoder, target, context| {
                self.blitter.copy(&context.device, encoder, view, target);
                before_commit();
                presented = Some(uploaded_bytes / u64::from(BYTES_A_PIXEL));
                Ok(())
            });
            // Uploads for a hidden window would otherwise never be sent, and pile up.
            if presented.is_none() {
                self.pixels.queue().submit([]);
            }
            blit.map_err(failure).map(|()| presented)
        })
    }

    fn new_picture(&mut self, size: Size) -> Result<(Size, wgpu::Texture, wgpu::TextureView)> {
        self.pixels.resize_surface(size.width, size.height).map_err(failure)?;
        // The frame's words are blue, green and red in memory. With the target's own kind of
        // format, each byte arrives as it left.
        let is_srgb = self.pixels.render_texture_format().is_srgb();
        let texture = self.pixels.device().create_texture(&wgpu::TextureDescriptor {
            label: Some("picture"),
            size: extent(size.rect()),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: if is_srgb {
                wgpu::TextureFormat::Bgra8UnormSrgb
            } else {
                wgpu::TextureFormat::Bgra8Unorm
            },
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let view = texture.create_view(&wgpu::TextureViewDescriptor::default());
        Ok((size, texture, view))
    }
}

fn extent(rect: Rect) -> wgpu::Extent3d {
    wgpu::Extent3d {
        width: rect.width() as u32,
        height: rect.height() as u32,
        depth_or_array_layers: 1,
    }
}

/// Returns the bytes uploaded.
fn upload(queue: &wgpu::Queue, texture: &wgpu::Texture, image: &Image, rect: Rect) -> u64 {
    let origin = wgpu::Origin3d { x: rect.left as u32, y: rect.top as u32, z: 0 };
    let first = image.size.spans(rect).next().map_or(0, |span| span.start);
    queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
        bytemuck::cast_slice(&image.pixels[first..]),
        wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(image.size.width * BYTES_A_PIXEL),
            rows_per_image: None,
        },
        extent(rect),
    );
    rect.area() * u64::from(BYTES_A_PIXEL)
}
