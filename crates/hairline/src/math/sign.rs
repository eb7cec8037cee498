//! Signs that are never wrong.
//!
//! Each formula is written once and tried first as an [`Estimate`], then as an [`Exact`] number.

use core::cmp::Ordering;
use core::ops::{Add, Mul, Sub};

use super::estimate::Estimate;
use super::exact::Exact;
use super::pose::Pose;
use super::vec2::Vec2;

trait Number: Copy + From<f32> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {}
impl Number for Estimate {}
impl Number for Exact {}

macro_rules! sign_of {
    ($number:ident => $formula:expr) => {{
        let estimate = {
            type $number = Estimate;
            $formula
        };
        estimate.sign().unwrap_or_else(|| {
            type $number = Exact;
            $formula.sign()
        })
    }};
}

/// The real-number image of a shape's point under a finite pose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub local: Vec2,
    pub pose: Pose,
}

impl Point {
    #[inline]
    pub fn to(self, to: Self) -> Arrow {
        Arrow {
            from: self,
            to,
            turned: false,
        }
    }

    fn rotated<N: Number>(self) -> [N; 2] {
        let [x, y, cos, sin] = [self.local.x, self.local.y, self.pose.cos(), self.pose.sin()];
        if sin == 0.0 && cos == 1.0 {
            return [x.into(), y.into()];
        }
        let [x, y, cos, sin] = [x, y, cos, sin].map(N::from);
        [cos * x - sin * y, sin * x + cos * y]
    }
}

/// The vector from one point to another, possibly after a quarter turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrow {
    pub from: Point,
    pub to: Point,
    turned: bool,
}

impl Arrow {
    pub fn reversed(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
            ..self
        }
    }

    /// A quarter turn to the left.
    pub fn perp(self) -> Self {
        Self {
            turned: !self.turned,
            ..if self.turned { self.reversed() } else { self }
        }
    }

    /// Greater if `other` points to the left of this arrow.
    pub fn cross(self, other: Self) -> Ordering {
        sign_of!(N => cross::<N>(self.vector(), other.vector()))
    }

    /// Greater if the two point the same way rather than opposite ways.
    pub fn dot(self, other: Self) -> Ordering {
        sign_of!(N => dot::<N>(self.vector(), other.vector()))
    }

    fn vector<N: Number>(self) -> [N; 2] {
        let (from, to) = (self.from.rotated::<N>(), self.to.rotated::<N>());
        let (start, end) = (self.from.pose.position(), self.to.pose.position());
        let x = (to[0] - from[0]) + (N::from(end.x) - N::from(start.x));
        let y = (to[1] - from[1]) + (N::from(end.y) - N::from(start.y));
        if self.turned {
            [N::from(0.0) - y, x]
        } else {
            [x, y]
        }
    }
}

fn cross<N: Number>(a: [N; 2], b: [N; 2]) -> N {
    a[0] * b[1] - a[1] * b[0]
}

fn dot<N: Number>(a: [N; 2], b: [N; 2]) -> N {
    a[0] * b[0] + a[1] * b[1]
}

fn squared_sum<N: Number>(terms: &[f32]) -> N {
    let sum = terms
        .iter()
        .fold(N::from(0.0), |sum, &term| sum + term.into());
    sum * sum
}

/// Compares the distance between two points with the sum of `radii`.
pub(crate) fn compare_distance(a: Point, b: Point, radii: &[f32]) -> Ordering {
    sign_of!(N => {
        let between = a.to(b).vector::<N>();
        dot(between, between) - squared_sum(radii)
    })
}

/// Compares the distance from `point` to the endless line through `edge` with the sum of `radii`.
pub(crate) fn compare_line_distance(point: Point, edge: Arrow, radii: &[f32]) -> Ordering {
    sign_of!(N => {
        let along = edge.vector::<N>();
        let area = cross(along, edge.from.to(point).vector());
        area * area - squared_sum::<N>(radii) * dot(along, along)
    })
}

/// Greater if the path a, b, c turns left, from +x towards +y.
pub(crate) fn turn(a: Vec2, b: Vec2, c: Vec2) -> Ordering {
    let [a, b, c] = [a, b, c].map(|Vec2 { x, y }| robust::Coord { x, y });
    robust::orient2d(a, b, c)
        .partial_cmp(&0.0)
        .unwrap_or(Ordering::Equal)
}

/// The sign of a closed ring's area: Greater if it runs from +x towards +y.
pub(crate) fn winding(ring: &[Vec2]) -> Ordering {
    sign_of!(N => {
        let lift = |point: &Vec2| [N::from(point.x), N::from(point.y)];
        let edges = ring.iter().zip(ring.iter().cycle().skip(1));
        edges.fold(N::from(0.0), |sum, (a, b)| sum + cross(lift(a), lift(b)))
    })
}
