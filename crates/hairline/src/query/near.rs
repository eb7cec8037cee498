//! Finds the pairs of parts that are worth testing.

use core::ops::ControlFlow;

use crate::convex::{Line, Piece};
use crate::index::Beam;
use crate::math::{Frame, Rect, Vec2};
use crate::shape::Placed;

/// Covers the error of taking a box to another frame in f32, per unit of the lengths involved. That
/// is twice a pose's 2⁻²⁰ from unit length, and some twenty roundings of 2⁻²⁴.
const BOX_SLACK: f32 = 1.0 / (1 << 17) as f32;

/// Takes boxes from one shape's coordinates to another's, and grows them by a margin.
#[derive(Clone, Copy)]
pub(super) struct BoxMap {
    frame: Frame,
    margin: f32,
}

impl BoxMap {
    /// From `a`, as if it were moved by `shift`, to `b`.
    #[inline]
    pub fn new(a: Placed, b: Placed, shift: Vec2, margin: f32) -> Self {
        let mut frame = Frame::of(a.pose, b.pose);
        let lengths = [
            frame.origin.x,
            frame.origin.y,
            shift.x,
            shift.y,
            a.geometry.reach(),
            b.geometry.reach(),
            margin,
        ];
        frame.origin += b.pose.unrotate(shift);
        Self {
            frame,
            margin: margin
                + BOX_SLACK * lengths.iter().map(|length| length.abs()).sum::<f32>()
                + f32::MIN_POSITIVE,
        }
    }

    #[inline]
    pub fn apply(self, rect: Rect) -> Rect {
        self.frame.enclose(rect, self.margin)
    }
}

/// Visits, in no fixed order, every pair of parts that may be within `margin` of each other once `a` is
/// moved by `shift`. The pieces keep their own poses. A pose that is not finite gives no pairs.
#[inline]
pub(super) fn near_parts(
    a: Placed,
    b: Placed,
    shift: Vec2,
    margin: f32,
    mut visit: impl FnMut(Piece, Piece) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if let (Some(a), Some(b)) = (a.as_convex(), b.as_convex()) {
        return if a.pose.is_finite() && b.pose.is_finite() {
            visit(a, b)
        } else {
            ControlFlow::Continue(())
        };
    }
    let (into_b, into_a) = (BoxMap::new(a, b, shift, margin), BoxMap::new(b, a, -shift, margin));
    let reaches_b =
        |group| b.geometry.search(into_b.apply(group), |_| true, |_, _| ControlFlow::Break(())).is_break();
    a.geometry.search(into_a.apply(b.geometry.bounds()), reaches_b, |id_a, part_a| {
        let piece = a.piece(id_a, part_a);
        b.geometry.search(
            into_b.apply(part_a.bounds()),
            |_| true,
            |id_b, part_b| visit(piece, b.piece(id_b, part_b)),
        )
    })
}

/// Visits the pairs of parts that may meet as `a` goes along `line`, within `limit`, roughly nearest
/// first. `visit` gives the new limit, and so does this.
#[inline]
pub(super) fn parts_along(
    a: Placed,
    b: Placed,
    line: Line,
    mut limit: f64,
    mut visit: impl FnMut(Piece, Piece) -> f64,
) -> f64 {
    let beam = |from: Placed, to: Placed, rect: Rect, sign: f64| {
        Beam::new(
            BoxMap::new(from, to, (line.from * sign).round(), 0.0).apply(rect),
            to.pose.unrotate((line.direction * sign).round()),
        )
    };
    // A pose's length of not quite 1 stretches distances too.
    let stretched = |limit: f64| limit * (1.0 + f64::from(BOX_SLACK));
    if b.pose.is_finite() {
        a.geometry.along(
            || beam(b, a, b.geometry.bounds(), -1.0),
            stretched(limit),
            |id_a, part_a| {
                b.geometry.along(
                    || beam(a, b, part_a.bounds(), 1.0),
                    stretched(limit),
                    |id_b, part_b| {
                        limit = visit(a.piece(id_a, part_a), b.piece(id_b, part_b));
                        stretched(limit)
                    },
                )
            },
        );
    }
    limit
}
