use hairline::{Pose, Rect, Shape};

use super::contour::{Ring, rings, simplified};
use super::mask::Mask;
use crate::error::{Error, Result};
use crate::level::filled;
use crate::limits::point_count;

/// Turns a sprite's alpha into a valid shape, with holes and islands.
///
/// The shape is in pixels, with y down and its origin at the image's top left corner.
///
/// ```
/// let alpha = [0, 255, 0, 255, 255, 255];
/// let shape = hairline_scene::Tracer::new().with_tolerance(0.0).trace_alpha(3, &alpha)?;
/// assert_eq!(shape.area(), 4.0);
/// # Ok::<(), hairline_scene::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Tracer {
    threshold: u8,
    tolerance: f32,
    max_points: Option<usize>,
}

impl Default for Tracer {
    fn default() -> Self {
        Self {
            threshold: 128,
            tolerance: 1.0,
            max_points: None,
        }
    }
}

impl Tracer {
    /// Takes an alpha of 128 or more as opaque, and stays within a pixel.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the least alpha that is opaque.
    #[must_use]
    pub fn with_threshold(self, alpha: u8) -> Self {
        Self {
            threshold: alpha,
            ..self
        }
    }

    /// Sets how many pixels the outline may stray from the edge of the opaque ones.
    #[must_use]
    pub fn with_tolerance(self, pixels: f32) -> Self {
        Self {
            tolerance: pixels,
            ..self
        }
    }

    /// Loosens the tolerance as far as it takes to have no more points than this, which is at least 4.
    /// If the islands alone need more, the shape is the box around them.
    #[must_use]
    pub fn with_max_points(self, count: usize) -> Self {
        Self {
            max_points: Some(count),
            ..self
        }
    }

    /// Traces a PNG file.
    pub fn trace_png(&self, bytes: &[u8]) -> Result<Shape> {
        self.trace(&Mask::of_png(bytes, self.threshold)?)
    }

    /// Traces rows of alpha values, `width` to a row.
    pub fn trace_alpha(&self, width: usize, alpha: &[u8]) -> Result<Shape> {
        self.trace(&Mask::new(width, alpha.iter().copied(), self.threshold)?)
    }

    fn trace(&self, mask: &Mask) -> Result<Shape> {
        let (budget, size) = (
            self.max_points.unwrap_or(usize::MAX),
            f64::from(mask.width + mask.height),
        );
        if !(self.tolerance >= 0.0 && self.tolerance.is_finite()) {
            return Err(Error::new(format!(
                "the tolerance is {}, and has to be zero or more",
                self.tolerance
            )));
        } else if budget < 4 {
            return Err(Error::new(format!(
                "a budget of {budget} points is too small; the least is 4"
            )));
        }
        let (rings, mut tolerance) = (rings(mask)?, f64::from(self.tolerance).min(size));
        loop {
            match within(&rings, tolerance) {
                Ok(shape) if point_count(&shape) <= budget => return Ok(shape),
                Err(error) if self.max_points.is_none() => return Err(error),
                _ if tolerance >= size || 3 * rings.len() / 8 > budget => break,
                _ => tolerance = (tolerance * 1.15).max(0.5),
            }
        }
        let corners = rings
            .iter()
            .flatten()
            .map(|point| point.map(|value| value as f32));
        let bounds = corners
            .map(|corner| Rect::from_corners(corner, corner))
            .reduce(Rect::union)
            .unwrap_or_default();
        Shape::rect_from_corners(bounds.min(), bounds.max()).map_err(Error::new)
    }
}

/// Simpler rings can cross each other or cancel out. The first is mended, and the second is checked for.
fn within(rings: &[Ring], tolerance: f64) -> Result<Shape> {
    let dot = Shape::circle(0.0).map_err(Error::new)?;
    let covers = |shape: &Shape| {
        rings.iter().flatten().all(|corner| {
            dot.at(corner.map(|value| value as f32))
                .is_within(shape.at(Pose::IDENTITY), tolerance as f32)
        })
    };
    let mut tighter = 0.99 * tolerance;
    loop {
        match filled(rings.iter().map(|ring| simplified(ring, tighter)).collect()) {
            Ok(shape) if covers(&shape) => return Ok(shape),
            result if tighter < 0.3 => return result.map_err(Error::new),
            _ => tighter *= 0.7,
        }
    }
}
