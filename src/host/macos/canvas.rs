//! Putting a frame into a view, through Core Graphics.

#![allow(unsafe_code)]

use super::points::{Area, Placement};
use crate::paint::{Image, Rect, Size};
use objc2_app_kit::{NSGraphicsContext, NSView};
use objc2_core_foundation::{CFMutableData, CFRetained};
use objc2_core_graphics::{
    CGBitmapInfo, CGColorRenderingIntent, CGColorSpace, CGContext, CGDataProvider, CGImage,
    CGImageAlphaInfo, CGImageByteOrderInfo, CGInterpolationQuality, kCGColorSpaceSRGB,
};
use objc2_foundation::{NSPoint, NSRect, NSSize};

const BYTES_A_PIXEL: usize = 4;

fn area(NSRect { origin, size }: NSRect) -> Area {
    [origin.x, origin.y, size.width, size.height]
}

fn rect([x, y, width, height]: Area) -> NSRect {
    NSRect::new(NSPoint::new(x, y), NSSize::new(width, height))
}

fn placement(view: &NSView, frame: &Image) -> Placement {
    Placement { frame: frame.size, bounds: area(view.bounds()) }
}

/// In the display's own pixels.
pub fn size_of(view: &NSView) -> Size {
    let size = view.convertRectToBacking(view.bounds()).size;
    Size::new(size.width.round() as u32, size.height.round() as u32)
}

/// Has AppKit call for these parts of the frame.
pub fn invalidate(view: &NSView, frame: &Image, damage: &[Rect]) {
    let placement = placement(view, frame);
    damage.iter().for_each(|&part| view.setNeedsDisplayInRect(rect(placement.area_of(part))));
}

/// Answers `drawRect:`, with black if there is no frame.
pub fn draw(view: &NSView, frame: Option<&Image>) {
    let Some(context) = NSGraphicsContext::currentContext() else { return };
    let context = context.CGContext();
    let context = Some(&*context);
    let Some(frame) = frame else {
        CGContext::set_gray_fill_color(context, 0.0, 1.0);
        return CGContext::fill_rect(context, view.bounds());
    };
    CGContext::set_interpolation_quality(context, CGInterpolationQuality::None);
    let placement = placement(view, frame);
    let parts = areas_being_drawn(view).into_iter().map(|area| placement.pixels_of(area));
    for part in parts.filter(|part| !part.is_empty()) {
        if let Some(image) = image(frame, part) {
            CGContext::draw_image(context, rect(placement.area_of(part)), Some(&image));
        }
    }
}

fn areas_being_drawn(view: &NSView) -> Vec<Area> {
    let mut rects = std::ptr::null();
    let mut count = 0;
    // SAFETY: both pointers are to locals that the call only writes.
    unsafe { view.getRectsBeingDrawn_count(&mut rects, &mut count) };
    if rects.is_null() || count <= 0 {
        return vec![area(view.bounds())];
    }
    // SAFETY: AppKit keeps that many rectangles there until `drawRect:` returns.
    unsafe { std::slice::from_raw_parts(rects, count as usize) }.iter().copied().map(area).collect()
}

/// A copy, since Core Animation may read it after the show has painted on.
fn image(frame: &Image, part: Rect) -> Option<CFRetained<CGImage>> {
    let (width, height) = (part.width() as usize, part.height() as usize);
    let data = CFMutableData::new(None, (width * height * BYTES_A_PIXEL) as isize)?;
    for span in frame.size.spans(part) {
        let row: &[u8] = bytemuck::cast_slice(&frame.pixels[span]);
        // SAFETY: the pointer and the length are those of one slice, and the rows fill the capacity.
        unsafe { CFMutableData::append_bytes(Some(&data), row.as_ptr(), row.len() as isize) };
    }
    let provider = CGDataProvider::with_cf_data(Some(&data))?;
    let layout = CGImageAlphaInfo::NoneSkipFirst.0 | CGImageByteOrderInfo::Order32Little.0;
    // SAFETY: the name is a constant of the framework, and a null `decode` means none.
    unsafe {
        CGImage::new(
            width,
            height,
            8,
            8 * BYTES_A_PIXEL,
            width * BYTES_A_PIXEL,
            CGColorSpace::with_name(Some(kCGColorSpaceSRGB)).as_deref(),
            CGBitmapInfo(layout),
            Some(&provider),
            std::ptr::null(),
            false,
            CGColorRenderingIntent::RenderingIntentDefault,
        )
    }
}
