//! A straight move, and its outcome at one convex part.

use crate::math::Vec64;
use crate::math::tolerance::TIGHT;

/// A half line, measured from the moving shape's position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub from: Vec64,
    /// A unit vector.
    pub direction: Vec64,
}

impl Line {
    /// The line of a move by `delta`, and the move's length.
    #[inline]
    pub fn of_move(from: Vec64, delta: Vec64) -> (Self, f64) {
        let (direction, length) = delta.polar();
        (Self { from, direction }, length)
    }

    #[inline]
    pub fn at(&self, distance: f64) -> Vec64 {
        self.from + self.direction * distance
    }

    /// The outward normal where it goes into a circle whose centre is `aside`
    /// to its left.
    #[inline]
    pub fn normal_into_circle(&self, radius: f64, aside: f64, half_chord: f64) -> Vec64 {
        let outward = self.direction * -half_chord - self.direction.perp() * aside;
        outward * (1.0 / radius)
    }
}

/// What comes of sweeping one convex part along a line past another.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sweep {
    Miss,
    /// It runs along the other part, or just meets a corner, and does not go
    /// in.
    Graze(Graze),
    Hit(Entry),
    /// They overlap at the start. Only `PlacedPart::sweep_from_start` checks
    /// this.
    Inside,
}

/// Where a moving part starts to overlap another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub distance: f64,
    /// Points out of the part that is hit.
    pub normal: Vec64,
    /// Whether corner meets corner, so that another normal is as good.
    pub is_corner: bool,
    /// Whether it is known to be on a round corner.
    pub is_on_arc: bool,
    /// At least how far the parts could slide either way and stay face to
    /// face. On an arc it is how deep they are behind the planes of the flat
    /// sides, since a plane within a seam's height would be a step to take. It
    /// is zero if that is not known.
    pub face_margin: f64,
}

/// A stretch of a line over which two parts touch without overlapping.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Graze {
    pub from: f64,
    pub to: f64,
    /// Which side of the line the other part lies on. If it is a segment along
    /// the line, that is neither.
    pub is_on_left: bool,
    pub is_on_right: bool,
    /// The least that the line can miss by. It is zero or less if they touch.
    pub gap: f64,
}

impl Graze {
    /// How far ahead the line is *pinched*: it passes between two parts with no
    /// room at all, as a ray does along the seam between two tiles.
    pub fn pinch(&self, other: &Self, error_bound: f64) -> Option<f64> {
        let from = self.from.max(other.from);
        let to = self.to.min(other.to);
        let are_opposite =
            (self.is_on_left && other.is_on_right) || (self.is_on_right && other.is_on_left);
        let is_shut = are_opposite && self.gap + other.gap <= 0.0;
        let is_ahead = from <= to + error_bound && to > TIGHT * error_bound;
        (is_shut && is_ahead).then_some(from.max(0.0))
    }
}
