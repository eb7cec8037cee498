//! Sprites
//!
//! A tracer turns the opaque pixels of a sprite into a shape, with its holes and islands. The shape
//! is in pixels, with y down and its origin at the image's top left corner.

use hairline_scene::Tracer;

use crate::failure::{Failure, Outcome};
use crate::pointers::{COOKIE, check_cookie, check_reserved, slice};
use crate::shape::{HlShape, make_shape};
use crate::status::HlStatus;

/// How to trace. Start from hl_tracer_default(): a zeroed one is refused.
#[repr(C)]
#[derive(Debug)]
pub struct HlTracer {
    /// The least alpha that is opaque.
    pub threshold: u8,
    /// How many pixels the outline may stray from the edge of the opaque ones.
    pub tolerance: f32,
    /// Unless it is 0, the tolerance grows until the shape has no more points than this.
    pub max_points: usize,
    /// Shows that it came from there. Leave it as it is.
    pub cookie: u32,
    pub reserved: [u64; 4],
}

impl HlTracer {
    fn get(&self) -> Outcome<Tracer> {
        check_cookie("HlTracer", "hl_tracer_default()", self.cookie)?;
        check_reserved("HlTracer", &self.reserved)?;
        let tracer = Tracer::new()
            .with_threshold(self.threshold)
            .with_tolerance(self.tolerance);
        match self.max_points {
            0 => Ok(tracer),
            count => Ok(tracer.with_max_points(count)),
        }
    }
}

/// A tracer that takes an alpha of 128 or more as opaque, and stays within a pixel.
#[unsafe(no_mangle)]
pub extern "C" fn hl_tracer_default() -> HlTracer {
    HlTracer {
        threshold: 128,
        tolerance: 1.0,
        max_points: 0,
        cookie: COOKIE,
        reserved: [0; _],
    }
}

/// Traces the bytes of a PNG file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_tracer_trace_png(
    tracer: HlTracer,
    bytes: *const u8,
    count: usize,
    shape: *mut *mut HlShape,
) -> HlStatus {
    make_shape(shape, || {
        Ok(tracer.get()?.trace_png(slice("the bytes", bytes, count)?)?)
    })
}

/// Traces rows of pixels, which have no padding between them. Each pixel has `pixel_size` bytes, of
/// which the last is its alpha: 4 for RGBA, and 1 for alpha alone. `count` is the bytes in all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_tracer_trace_alpha(
    tracer: HlTracer,
    width: usize,
    pixel_size: usize,
    bytes: *const u8,
    count: usize,
    shape: *mut *mut HlShape,
) -> HlStatus {
    make_shape(shape, || {
        let bytes = slice("the bytes", bytes, count)?;
        if pixel_size == 0 || !count.is_multiple_of(pixel_size) {
            let message = format_args!("{count} bytes are no whole pixels of {pixel_size}");
            return Err(Failure::argument(message));
        }
        let pixels = bytes.chunks(pixel_size);
        let alpha = Vec::from_iter(pixels.map(|pixel| pixel[pixel_size - 1]));
        Ok(tracer.get()?.trace_alpha(width, &alpha)?)
    })
}
