//! Points and segments in exact rationals.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Sub};

use dashu_ratio::RBig;

use crate::Point;

pub(crate) fn rational(value: f32) -> RBig {
    RBig::try_from(value).expect("the oracle takes finite numbers")
}

/// A point or a direction.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Vector {
    pub x: RBig,
    pub y: RBig,
}

impl Vector {
    pub fn of([x, y]: Point) -> Self {
        Self {
            x: rational(x),
            y: rational(y),
        }
    }

    pub fn dot(&self, other: &Self) -> RBig {
        &self.x * &other.x + &self.y * &other.y
    }

    pub fn cross(&self, other: &Self) -> RBig {
        &self.x * &other.y - &self.y * &other.x
    }

    /// A quarter turn from +x towards +y.
    pub fn perp(&self) -> Self {
        Self {
            x: -&self.y,
            y: self.x.clone(),
        }
    }

    pub fn is_zero(&self) -> bool {
        self.x.is_zero() && self.y.is_zero()
    }
}

impl Add for &Vector {
    type Output = Vector;

    fn add(self, other: Self) -> Vector {
        Vector {
            x: &self.x + &other.x,
            y: &self.y + &other.y,
        }
    }
}

impl Sub for &Vector {
    type Output = Vector;

    fn sub(self, other: Self) -> Vector {
        Vector {
            x: &self.x - &other.x,
            y: &self.y - &other.y,
        }
    }
}

impl Mul<&RBig> for &Vector {
    type Output = Vector;

    fn mul(self, factor: &RBig) -> Vector {
        Vector {
            x: &self.x * factor,
            y: &self.y * factor,
        }
    }
}

/// A segment. Its ends may be the same.
#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub start: Vector,
    pub end: Vector,
}

impl Edge {
    pub fn direction(&self) -> Vector {
        &self.end - &self.start
    }

    pub fn reversed(&self) -> Self {
        Self {
            start: self.end.clone(),
            end: self.start.clone(),
        }
    }

    pub fn is_point(&self) -> bool {
        self.start == self.end
    }

    /// Greater if the point is on the left.
    pub fn side(&self, point: &Vector) -> Ordering {
        self.direction()
            .cross(&(point - &self.start))
            .cmp(&RBig::ZERO)
    }

    pub fn contains(&self, point: &Vector) -> bool {
        let is_between = |value: &RBig, a: &RBig, b: &RBig| a.min(b) <= value && value <= a.max(b);
        is_between(&point.x, &self.start.x, &self.end.x)
            && is_between(&point.y, &self.start.y, &self.end.y)
            && self.side(point).is_eq()
    }

    pub fn boxes_meet(&self, other: &Self) -> bool {
        let ranges_meet =
            |[a, b]: [&RBig; 2], [c, d]: [&RBig; 2]| a.min(b) <= c.max(d) && c.min(d) <= a.max(b);
        ranges_meet([&self.start.x, &self.end.x], [&other.start.x, &other.end.x])
            && ranges_meet([&self.start.y, &self.end.y], [&other.start.y, &other.end.y])
    }

    /// Whether each has its ends strictly on both sides of the other.
    pub fn crosses(&self, other: &Self) -> bool {
        self.splits(other) && other.splits(self)
    }

    fn splits(&self, other: &Self) -> bool {
        let side = self.side(&other.start);
        side.is_ne() && self.side(&other.end) == side.reverse()
    }

    /// The share of the way along it at which it is nearest to a point.
    pub fn nearest_share(&self, point: &Vector) -> RBig {
        if self.is_point() {
            return RBig::ZERO;
        }
        let direction = self.direction();
        let share = (point - &self.start).dot(&direction) / direction.dot(&direction);
        share.clamp(RBig::ZERO, RBig::ONE)
    }

    /// The point at a share of the way along it.
    pub fn at(&self, share: &RBig) -> Vector {
        &self.start + &(&self.direction() * share)
    }

    pub fn squared_distance(&self, point: &Vector) -> RBig {
        let away = point - &self.at(&self.nearest_share(point));
        away.dot(&away)
    }

    /// Cuts it where it is nearest to each of some points, and gives the middle
    /// of each piece.
    pub fn middles_between<'a>(&self, points: impl Iterator<Item = &'a Vector>) -> Vec<Vector> {
        let mut cuts = vec![RBig::ZERO, RBig::ONE];
        for point in points {
            cuts.push(self.nearest_share(point));
        }
        cuts.sort();
        cuts.dedup();

        let mut middles = Vec::new();
        for ends in cuts.windows(2) {
            let share = (&ends[0] + &ends[1]) / RBig::from(2);
            middles.push(self.at(&share));
        }
        middles
    }
}
