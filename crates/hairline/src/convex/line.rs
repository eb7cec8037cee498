//! A straight way, and what can become of it at a convex region.

use crate::math::Vec64;

/// A half line, measured from the mover's position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub from: Vec64,
    /// A unit vector.
    pub direction: Vec64,
}

impl Line {
    #[inline]
    pub fn at(&self, distance: f64) -> Vec64 {
        self.from + self.direction * distance
    }
}

/// Where a line goes into a region.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub distance: f64,
    pub normal: Vec64,
    /// Whether another normal is as good. The neighbouring parts then have a say.
    pub is_corner: bool,
    /// At least how far it is from there to the ends of a flat side. It is zero if that is not known.
    pub room: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Course {
    Clear,
    /// It runs along the region, or just meets a corner of it, and does not go in.
    Graze(Graze),
    Hit(Entry),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Graze {
    /// The stretch of the line over which they touch.
    pub from: f64,
    pub to: f64,
    /// Whether the region reaches to the left of the line, and to the right.
    pub sides: [bool; 2],
    /// The least that the line can miss the region by, given the noise. It is zero or less if they touch.
    pub gap: f64,
}

impl Graze {
    /// Where a line passes between two regions with no room at all, if that is still ahead.
    pub fn pinch(&self, other: &Self, noise: f64) -> Option<f64> {
        let (from, to) = (self.from.max(other.from), self.to.min(other.to));
        let are_opposite = (self.sides[0] && other.sides[1]) || (self.sides[1] && other.sides[0]);
        let is_shut = are_opposite && self.gap + other.gap <= 0.0;
        (is_shut && from <= to + noise && to > noise / 64.0).then_some(from.max(0.0))
    }
}
