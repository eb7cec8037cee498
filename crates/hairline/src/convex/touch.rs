//! The point and the normal at which a moved part touches another.

use super::boxes;
use super::minkowski::for_each_side;
use super::piece::Piece;
use crate::math::Vec64;

impl Piece<'_> {
    /// Where corner meets corner, the normal that faces `heading` best; of equals, the more upright.
    pub fn corner_normal(
        &self,
        other: &Self,
        offset: Vec64,
        heading: Vec64,
        mut best: Vec64,
    ) -> Vec64 {
        let rank = |normal: Vec64| (-normal.dot(heading) as f32, normal.y.abs() as f32);
        for_each_side(*self, *other, |side, _| {
            if (side.nearest(offset) - offset).length() <= self.noise(*other)
                && rank(side.normal()) > rank(best)
            {
                best = side.normal();
            }
        });
        best
    }

    /// The point of `other` that this part touches when moved by `offset`, in world coordinates: the
    /// middle of the stretch over which their farthest points along `normal` lie opposite each other.
    pub fn touching_point(&self, other: &Self, offset: Vec64, normal: Vec64) -> Vec64 {
        if boxes::are_upright(self, other) {
            let (own, theirs) = (boxes::turned(*self), boxes::turned(*other));
            let between = self.pose.position64() - other.pose.position64() + offset;
            let coordinate = |of: fn(Vec64) -> f64| {
                let (low, high) = (of(theirs.min().into()), of(theirs.max().into()));
                let middle = 0.5
                    * (of(between + own.min().into()).max(low)
                        + of(between + own.max().into()).min(high));
                if of(normal) == 0.0 {
                    middle.max(low).min(high)
                } else if of(normal) > 0.0 {
                    high
                } else {
                    low
                }
            };
            return other.pose.position64() + Vec64::new(coordinate(|v| v.x), coordinate(|v| v.y));
        }
        let (between, flat) = (
            self.pose.position64() - other.pose.position64() + offset,
            1e-7 * self.scale(*other),
        );
        let front = |piece: &Self, up: Vec64| {
            let (index, len) = (piece.support(up), piece.convex.len());
            let tip = piece.arm(index);
            let level = [
                piece.convex.next(index),
                if index == 0 { len - 1 } else { index - 1 },
            ]
            .map(|i| piece.arm(i))
            .map(|arm| {
                normal
                    .perp()
                    .dot(if up.dot(tip - arm) <= flat { arm } else { tip })
            });
            (
                normal.dot(tip),
                level[0].min(level[1]).min(normal.perp().dot(tip)),
                level[0].max(level[1]).max(normal.perp().dot(tip)),
            )
        };
        let ((_, low_a, high_a), (height, low, high)) =
            (front(self, -normal), front(other, normal));
        let aside = normal.perp().dot(between);
        let middle = (0.5 * ((low_a + aside).max(low) + (high_a + aside).min(high)))
            .max(low)
            .min(high);
        other.pose.position64()
            + (normal.perp() * middle + normal * (height + f64::from(other.convex.radius())))
    }
}
