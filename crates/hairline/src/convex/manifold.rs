//! Where two convex parts meet: one point, or the two ends of a stretch of edge.

use core::hint::select_unpredictable as select;

use super::feature::facing_edge;
use super::piece::Piece;
use super::push::Push;
use crate::math::{Vec2, with_simd};

/// An edge in the contact's frame: `x` runs across the normal and `y` along it.
struct Profile {
    low: Vec2,
    high_x: f32,
    slope: f32,
}

impl Profile {
    /// The edge faces along `up` times `side`, which is 1 or −1. `up` is the normal in the part's frame.
    #[inline(always)]
    fn new(piece: &Piece, edge: usize, up: Vec2, shift: Vec2, side: f32, f32_error: f32) -> Self {
        let next = select(edge + 1 == piece.convex.len(), 0, edge + 1);
        let place = |point: Vec2| Vec2::new(point.dot(up.perp()), point.dot(up)) + shift;
        let (start, end) = (
            place(piece.convex.point(edge)),
            place(piece.convex.point(next)),
        );
        let (low, high) = if side > 0.0 {
            (start, end)
        } else {
            (end, start)
        };
        if high.x - low.x > f32_error {
            return Self {
                low,
                high_x: high.x,
                slope: (high.y - low.y) / (high.x - low.x),
            };
        }
        // A point, or an edge seen end-on.
        let tip = if side * (high.y - low.y) > 0.0 {
            high
        } else {
            low
        };
        Self {
            low: tip,
            high_x: tip.x,
            slope: 0.0,
        }
    }

    #[inline(always)]
    fn height(&self, x: f32) -> f32 {
        self.low.y + self.slope * (lesser(greater(x, self.low.x), self.high_x) - self.low.x)
    }
}

#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

impl Piece<'_> {
    /// The points where this part meets `other`, and whether one or both count. The deeper is first,
    /// each is halfway between the two surfaces, and each has its own depth. They are the ends of the
    /// stretch over which the facing edges lie opposite each other.
    #[inline(never)]
    pub fn manifold(&self, other: &Self, Push { normal, depth }: Push) -> ([(Vec2, f32); 2], u8) {
        with_simd!(self.convex.backend, simd => {
            let (origin, f32_error) = (other.pose.position(), self.f32_error(other));
            let (up_a, up_b, between) = (self.pose.unrotate(normal), other.pose.unrotate(normal), self.pose.position() - origin);
            let shift = Vec2::new(between.dot(normal.perp()), between.dot(normal));
            let a = Profile::new(self, facing_edge(simd, self.convex, -up_a), up_a, shift, -1.0, f32_error);
            let b = Profile::new(other, facing_edge(simd, other.convex, up_b), up_b, Vec2::ZERO, 1.0, f32_error);

            let (from, to) = (greater(a.low.x, b.low.x), lesser(a.high_x, b.high_x));
            let deepening = (to - from) * (b.slope - a.slope);
            let radii = other.convex.radius() - self.convex.radius();
            let point = |x: f32| (origin + (normal.perp() * x + normal * (0.5 * (a.height(x) + b.height(x) + radii)))).tidy();
            let (deep, shallow) = (select(deepening > 0.0, to, from), select(deepening > 0.0, from, to));
            let rest = depth - deepening.abs();
            let count = 1 + u8::from((to - from > f32_error) & (rest >= -f32_error));
            ([(point(deep), depth), (point(shallow), greater(rest, 0.0))], count)
        })
    }
}
