//! Keeps seams shut against shapes of no width.
//!
//! A box may graze two walls at once: that is a gap which it fits exactly. A
//! point that grazes two tiles at once is in the seam between them, and so
//! inside the wall, though it overlaps neither. The same goes for a point that
//! lies between two parts of the moving shape. We call that a pinch.

use crate::convex::{Graze, PlacedPart};
use crate::math::Vec64;
use crate::math::tolerance::PINCH_GAP;

/// A graze in which one of the two parts has no width across the line.
pub(super) struct ThinGraze {
    graze: Graze,
    /// Which of the moving part and the obstacle's part has no width.
    has_no_width: [bool; 2],
    are_both_thin: bool,
    error_bound: f64,
}

impl ThinGraze {
    /// Gives `None` if both parts have some width across `direction`.
    pub fn new(graze: Graze, a: &PlacedPart, b: &PlacedPart, direction: Vec64) -> Option<Self> {
        let error_bound = a.f64_error_bound(*b);
        let has_no_width = [
            lies_along(a, direction, error_bound),
            lies_along(b, direction, error_bound),
        ];
        if has_no_width == [false; 2] {
            return None;
        }
        Some(Self {
            graze,
            has_no_width,
            are_both_thin: a.are_both_thin(*b),
            error_bound,
        })
    }

    pub fn error_bound(&self) -> f64 {
        self.error_bound
    }

    /// The distance at which the move has to stop, if the two grazes form a
    /// pinch.
    pub fn pinch(&self, other: &Self) -> Option<f64> {
        let is_seam = (self.has_no_width[0] && other.has_no_width[0])
            || (self.has_no_width[1] && other.has_no_width[1]);
        if !is_seam {
            return None;
        }
        let error_bound = self.error_bound.max(other.error_bound);
        let distance = self.graze.pinch(&other.graze, error_bound)?;
        // To stand on a pinch of no length would be to stand on both sides of
        // it.
        let length = self.graze.to.min(other.graze.to) - self.graze.from.max(other.graze.from);
        if self.are_both_thin || other.are_both_thin || length <= error_bound {
            Some((distance - PINCH_GAP * error_bound).max(0.0))
        } else {
            Some(distance)
        }
    }
}

/// Whether a part is a point, or a bare segment parallel to `direction`.
fn lies_along(part: &PlacedPart, direction: Vec64, error_bound: f64) -> bool {
    if !part.convex.is_thin() {
        return false;
    }
    let span = part.rotated_point(0) - part.rotated_point(part.convex.len() - 1);
    span.cross(direction).abs() <= error_bound
}
