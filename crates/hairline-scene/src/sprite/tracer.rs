//! Traces a sprite, or each frame of a sheet, to a tolerance or a number of
//! points.

use std::collections::BTreeMap;

use hairline::{Pose, Rect, Shape};

use super::atlas::{Atlas, Frame, Untraced};
use super::contour::{FINEST_TOLERANCE, Ring, rings, simplified};
use super::mask::Mask;
use crate::error::{Error, Result};
use crate::fill::filled;
use crate::limits::{PIXELS, POINTS, point_count};

/// The box around a sprite has this many points.
const FEWEST_POINTS: usize = 4;

/// A ring keeps at least a triangle, unless it merges with others. If more than
/// this many would have to merge into each, no tolerance is tried in turn.
const MOST_MERGED: usize = 8;
const TRIANGLE_POINTS: usize = 3;

/// While there are too many points, the tolerance grows by this factor, to at
/// least this much.
const LOOSENING: f64 = 1.15;
const FIRST_LOOSENED: f64 = 0.5;

/// While a shape strays too far, its rings are simplified to this share of the
/// last tolerance.
const TIGHTENING: f64 = 0.7;

/// The share of the tolerance that simplifying may use. The rest is for the
/// rounding of crossings.
const SIMPLIFYING_SHARE: f64 = 0.99;

/// Turns a sprite's alpha into a valid shape, with holes and islands.
///
/// The shape is in pixels, with y down and its origin at the image's top left
/// corner.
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

    /// Sets how many pixels the outline may stray from the edge of the opaque
    /// ones.
    #[must_use]
    pub fn with_tolerance(self, pixels: f32) -> Self {
        Self {
            tolerance: pixels,
            ..self
        }
    }

    /// Loosens the tolerance as far as it takes to have no more points than
    /// this, which is at least 4. If the islands alone need more, the shape is
    /// the box around them.
    #[must_use]
    pub fn with_max_points(self, count: usize) -> Self {
        Self {
            max_points: Some(count),
            ..self
        }
    }

    /// Traces a PNG file.
    pub fn trace_png(&self, bytes: &[u8]) -> Result<Shape> {
        self.trace_whole(&Mask::of_png(bytes, self.threshold)?)
    }

    /// Traces rows of alpha values, `width` to a row.
    pub fn trace_alpha(&self, width: usize, alpha: &[u8]) -> Result<Shape> {
        self.trace_whole(&Mask::new(width, alpha.iter().copied(), self.threshold)?)
    }

    /// Traces each frame of a PNG sprite sheet, in the atlas's order. A limit
    /// on points is for each frame.
    ///
    /// ```
    /// use hairline_scene::{Atlas, Tracer};
    ///
    /// # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))?;
    /// let png = std::fs::read("scenes/knight.png")?;
    /// let frames = Tracer::new().trace_sheet(&png, &Atlas::grid([24, 24]))?;
    /// assert_eq!(frames.len(), 3);
    /// assert!(frames[2].shape.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn trace_sheet(&self, png: &[u8], atlas: &Atlas) -> Result<Vec<Frame>> {
        self.check()?;
        let sheet = Mask::of_png(png, self.threshold)?;
        let mut frames = Vec::new();
        let mut pixels = 0;
        let mut points = 0;
        // A packer stores equal frames once.
        let mut traced = BTreeMap::new();
        for Untraced {
            mut frame,
            region,
            offset,
        } in atlas.frames_in(&sheet)?
        {
            if let Some(shape) = traced.get(&(region, offset)) {
                frame.shape.clone_from(shape);
            } else {
                let in_frame = |error: Error| error.within(format!("frame {:?}", frame.name));
                let mask = sheet.cut(region).map_err(in_frame)?;
                PIXELS.spend(
                    &mut pixels,
                    region.size[0] as usize * region.size[1] as usize,
                )?;
                frame.shape = self.trace(&mask, offset).map_err(in_frame)?;
                traced.insert((region, offset), frame.shape.clone());
            }
            POINTS.spend(&mut points, frame.shape.as_ref().map_or(0, point_count))?;
            frames.push(frame);
        }
        Ok(frames)
    }

    fn check(&self) -> Result<()> {
        let tolerance = self.tolerance;
        if !(tolerance >= 0.0 && tolerance.is_finite()) {
            return Err(Error::new(format!(
                "the tolerance is {tolerance}, and has to be zero or more"
            )));
        }
        match self.max_points {
            Some(max_points) if max_points < FEWEST_POINTS => Err(Error::new(format!(
                "a budget of {max_points} points is too small; the least is {FEWEST_POINTS}"
            ))),
            _ => Ok(()),
        }
    }

    fn trace_whole(&self, mask: &Mask) -> Result<Shape> {
        self.check()?;
        let shape = self.trace(mask, [0; 2])?;
        shape.ok_or_else(|| Error::new("the image is wholly transparent"))
    }

    /// The shape of the opaque pixels, moved by `offset`, unless there are
    /// none.
    fn trace(&self, mask: &Mask, offset: [u32; 2]) -> Result<Option<Shape>> {
        let mut rings = rings(mask)?;
        for corner in rings.iter_mut().flatten() {
            *corner = [0, 1].map(|i| corner[i] + f64::from(offset[i]));
        }
        let corners = rings.iter().flatten().map(|&corner| as_f32(corner));
        let Some(bounds) = corners
            .map(|corner| Rect::from_corners(corner, corner))
            .reduce(Rect::union)
        else {
            return Ok(None);
        };

        let loosest = f64::from(mask.width + mask.height);
        let mut tolerance = f64::from(self.tolerance).min(loosest);
        let Some(max_points) = self.max_points else {
            return within(&rings, tolerance).map(Some);
        };
        let is_hopeless = TRIANGLE_POINTS * rings.len() / MOST_MERGED > max_points;
        loop {
            if let Ok(shape) = within(&rings, tolerance)
                && point_count(&shape) <= max_points
            {
                return Ok(Some(shape));
            }
            if is_hopeless || tolerance >= loosest {
                let whole = Shape::rect_from_corners(bounds.min(), bounds.max());
                return whole.map(Some).map_err(Error::new);
            }
            tolerance = (tolerance * LOOSENING).max(FIRST_LOOSENED);
        }
    }
}

/// Simpler rings can cross each other or cancel out. The first is mended, and
/// the second is checked for.
fn within(rings: &[Ring], tolerance: f64) -> Result<Shape> {
    let dot = Shape::circle(0.0).map_err(Error::new)?;
    let covers = |shape: &Shape| {
        let is_near = |&corner| {
            dot.at(as_f32(corner))
                .is_within(shape.at(Pose::IDENTITY), tolerance as f32)
        };
        rings.iter().flatten().all(is_near)
    };
    let mut tighter = SIMPLIFYING_SHARE * tolerance;
    loop {
        let is_exact = tighter < FINEST_TOLERANCE;
        let simpler: Vec<Ring> = rings.iter().map(|ring| simplified(ring, tighter)).collect();
        match filled(&simpler) {
            Ok(Some(shape)) if is_exact || covers(&shape) => return Ok(shape),
            Ok(None) if is_exact => return Err(Error::new("the outline has no area")),
            Err(error) if is_exact => return Err(Error::new(error)),
            _ => tighter *= TIGHTENING,
        }
    }
}

fn as_f32(point: [f64; 2]) -> [f32; 2] {
    point.map(|value| value as f32)
}
