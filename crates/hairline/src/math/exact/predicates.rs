//! The formulas whose signs decide every verdict.

use core::cmp::Ordering;
use core::ops::{Add, Mul, Sub};

use super::big_float::BigFloat;
use super::estimate::Estimate;
use crate::math::pose::Pose;
use crate::math::vec2::Vec2;

/// What a formula needs, so that it can be written once for both precisions.
pub(super) trait Number:
    Copy + From<f32> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
}
impl Number for Estimate {}
impl Number for BigFloat {}

/// The exact sign of `$formula`, in which `$number` names the number type.
macro_rules! sign_of {
    ($number:ident => $formula:expr) => {{
        let estimate = {
            type $number = Estimate;
            $formula
        };
        estimate.sign().unwrap_or_else(|| {
            type $number = BigFloat;
            $formula.sign()
        })
    }};
}

/// The real-number image of a shape's point under a finite pose. The two are
/// kept apart, since applying the pose would round.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ExactPoint {
    pub local: Vec2,
    pub pose: Pose,
}

impl ExactPoint {
    /// The vector from this point to another.
    #[inline]
    pub fn to(self, to: Self) -> ExactVector {
        ExactVector {
            from: self,
            to,
            is_perp: false,
        }
    }

    /// The point after the pose's rotation, and before its translation.
    fn rotated<N: Number>(self) -> [N; 2] {
        let x = N::from(self.local.x);
        let y = N::from(self.local.y);
        if self.pose.sin() == 0.0 && self.pose.cos() == 1.0 {
            return [x, y];
        }
        let cos = N::from(self.pose.cos());
        let sin = N::from(self.pose.sin());
        [cos * x - sin * y, sin * x + cos * y]
    }
}

/// The vector from one point to another, possibly after a quarter turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ExactVector {
    pub from: ExactPoint,
    pub to: ExactPoint,
    /// Whether it is turned a quarter to the left.
    is_perp: bool,
}

impl ExactVector {
    pub fn reversed(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
            ..self
        }
    }

    /// A quarter turn to the left.
    pub fn perp(self) -> Self {
        // Two quarter turns are a reversal.
        let unturned = if self.is_perp { self.reversed() } else { self };
        Self {
            is_perp: !self.is_perp,
            ..unturned
        }
    }

    /// The sign of the cross product: `Greater` if `other` points to the left.
    pub fn cross(self, other: Self) -> Ordering {
        sign_of!(N => cross::<N>(self.coordinates(), other.coordinates()))
    }

    /// The sign of the dot product: `Greater` if they point the same way.
    pub fn dot(self, other: Self) -> Ordering {
        sign_of!(N => dot::<N>(self.coordinates(), other.coordinates()))
    }

    pub(super) fn coordinates<N: Number>(self) -> [N; 2] {
        let [from_x, from_y] = self.from.rotated::<N>();
        let [to_x, to_y] = self.to.rotated::<N>();
        // Subtracting the positions first keeps an estimate's error small
        // however far from the world's origin the two points are.
        let start = self.from.pose.position();
        let end = self.to.pose.position();
        let x = (to_x - from_x) + (N::from(end.x) - N::from(start.x));
        let y = (to_y - from_y) + (N::from(end.y) - N::from(start.y));
        if self.is_perp {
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

fn square_of_sum<N: Number>(terms: &[f32]) -> N {
    let mut sum = N::from(0.0);
    for &term in terms {
        sum = sum + N::from(term);
    }
    sum * sum
}

/// Compares the distance between two points with the sum of `radii`.
pub(crate) fn compare_distance(a: ExactPoint, b: ExactPoint, radii: &[f32]) -> Ordering {
    sign_of!(N => {
        let between = a.to(b).coordinates::<N>();
        dot(between, between) - square_of_sum(radii)
    })
}

/// Compares the distance from `point` to the endless line through `edge` with
/// the sum of `radii`.
pub(crate) fn compare_line_distance(
    point: ExactPoint,
    edge: ExactVector,
    radii: &[f32],
) -> Ordering {
    // The distance is |area| / |edge|. Squaring and multiplying out leaves no
    // root and no division.
    sign_of!(N => {
        let along = edge.coordinates::<N>();
        let area = cross(along, edge.from.to(point).coordinates());
        area * area - square_of_sum::<N>(radii) * dot(along, along)
    })
}

/// `Greater` if the path a, b, c turns left, from +x towards +y, and `Equal` if
/// the three are in line.
pub(crate) fn orientation(a: Vec2, b: Vec2, c: Vec2) -> Ordering {
    let [a, b, c] = [a, b, c].map(|Vec2 { x, y }| robust::Coord { x, y });
    let twice_area = robust::orient2d(a, b, c);
    twice_area.partial_cmp(&0.0).unwrap_or(Ordering::Equal)
}

/// The sign of a closed ring's area: `Greater` if it runs from +x towards +y.
pub(crate) fn winding(ring: &[Vec2]) -> Ordering {
    sign_of!(N => shoelace::<N>(ring))
}

/// Twice the signed area of a ring.
fn shoelace<N: Number>(ring: &[Vec2]) -> N {
    let mut sum = N::from(0.0);
    for (index, start) in ring.iter().enumerate() {
        let end = ring[(index + 1) % ring.len()];
        let start = [N::from(start.x), N::from(start.y)];
        let end = [N::from(end.x), N::from(end.y)];
        sum = sum + cross(start, end);
    }
    sum
}
