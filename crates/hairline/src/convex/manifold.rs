//! Where two convex parts meet: one point, or the two ends of a stretch of edge.

use super::kernel::facing_edge;
use super::pair::Push;
use super::piece::Piece;
use crate::math::{Vec2, with_simd};

/// An edge in the contact's frame: `x` runs across the normal and `y` along it. `low.x <= high.x`.
struct Profile {
    low: Vec2,
    high: Vec2,
}

impl Profile {
    #[inline(always)]
    fn new(piece: Piece, edge: usize, normal: Vec2, origin: Vec2) -> Self {
        let (up, from) = (piece.pose.unrotate(normal), piece.pose.position() - origin);
        let shift = Vec2::new(from.dot(normal.perp()), from.dot(normal));
        let [start, end] = [edge, piece.convex.next(edge)].map(|index| {
            let point = piece.convex.point(index);
            Vec2::new(point.dot(up.perp()), point.dot(up)) + shift
        });
        if start.x <= end.x { Self { low: start, high: end } } else { Self { low: end, high: start } }
    }

    /// The edge's height at `x`. An edge seen end-on gives whichever end `pick` prefers.
    #[inline(always)]
    fn height(&self, x: f32, doubt: f32, pick: fn(f32, f32) -> f32) -> f32 {
        let width = self.high.x - self.low.x;
        let sloped = self.low.y + (self.high.y - self.low.y) * ((x - self.low.x) / width).clamp(0.0, 1.0);
        if width > doubt { sloped } else { pick(self.low.y, self.high.y) }
    }
}

impl Piece<'_> {
    /// The points where this part meets `other`, and whether one or both count. The deeper is first, each halfway between the two surfaces
    /// and with its own depth. They are the ends of the stretch over which the facing edges lie
    /// opposite each other.
    pub fn manifold(self, other: Self, push: Push) -> ([(Vec2, f32); 2], u8) {
        let (normal, origin, doubt) = (push.normal, other.pose.position(), self.doubt(other));
        let (edge_a, edge_b) = with_simd!(simd => (
            facing_edge(simd, self.convex, self.pose.unrotate(-normal)),
            facing_edge(simd, other.convex, other.pose.unrotate(normal)),
        ));
        let (a, b) = (Profile::new(self, edge_a, normal, origin), Profile::new(other, edge_b, normal, origin));
        let (from, to) = (a.low.x.max(b.low.x), a.high.x.min(b.high.x));
        let [first, second] = [from, to].map(|x| {
            let bottom = a.height(x, doubt, f32::min) - self.convex.radius();
            let top = b.height(x, doubt, f32::max) + other.convex.radius();
            ((origin + (normal.perp() * x + normal * (0.5 * (top + bottom)))).tidy(), top - bottom)
        });
        let (deep, shallow) = if second.1 > first.1 { (second, first) } else { (first, second) };
        let depth = push.depth - (deep.1 - shallow.1);
        let counts = to - from > doubt && depth >= -doubt;
        ([(deep.0, push.depth), (shallow.0, depth.max(0.0) + 0.0)], 1 + u8::from(counts))
    }
}
