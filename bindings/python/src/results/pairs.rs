//! What questions about two shapes give.

use crate::choices::Relation;
use crate::ids::PartId;
use crate::pose::Pose;
use crate::record::record;
use crate::vector::Vec2;

record! {
    /// How two shapes `a` and `b` meet, and the shortest push of `a` out of `b`.
    Contact in "hairline2d" from contact: hairline::Contact {
        /// Touching or overlapping.
        relation: Relation = Relation(contact.relation()),
        /// The unit direction that moves `a` out of `b`.
        normal: Vec2,
        /// How far `a` has to go. It is zero exactly when the two only touch.
        depth: f32,
        /// `normal * depth`. Adding it to a position can round back into `b`;
        /// `Placed.pushed_out_of` gives a pose that is checked.
        push: Vec2 = Vec2(contact.push()),
        /// The part of `a` that is deepest in `b`.
        part_a: PartId,
        /// The part of `b` that it is in.
        part_b: PartId,
        /// False if the search among many parts ran out of its budget. The push
        /// still parts the shapes.
        is_shortest: bool,
    }
}

record! {
    /// A point at which a convex part of `a` meets one of `b`.
    ContactPoint in "hairline2d" from point: hairline::ContactPoint {
        /// In world coordinates, halfway between the two surfaces.
        point: Vec2,
        /// The unit direction that moves this part of `a` out of that of `b`.
        normal: Vec2,
        /// How deep they are in each other here.
        depth: f32,
        /// The part of `a`.
        part_a: PartId,
        /// The part of `b`.
        part_b: PartId,
    }
}

record! {
    /// Where a ray or a moving shape meets a target.
    Hit in "hairline2d" from hit: hairline::Hit {
        /// The share of the move that was made, from 0 to 1.
        time: f32,
        /// The target's outward unit normal. After a start inside, it points the
        /// shortest way out.
        normal: Vec2,
        /// A point of the target that is touched.
        point: Vec2,
        /// Where the moving shape can stand, checked to be clear. For a ray it is
        /// just outside `point`, so that a reflected ray can start there.
        position: Vec2,
        /// Whether the two overlapped before any move. The time is 0 then.
        started_inside: bool,
        /// The part of the target.
        part: PartId,
        /// The part of the moving shape.
        own_part: PartId,
    }
}

record! {
    /// When and where two moving shapes `a` and `b` meet.
    Impact in "hairline2d" from impact: hairline::Impact {
        /// The share of both motions that was made, from 0 to 1.
        time: f32,
        /// The outward unit normal of `b`.
        normal: Vec2,
        /// The point of `b` that is touched, where it is at that time.
        point: Vec2,
        /// Where `a` is then. The two poses are checked to be clear of each other.
        pose_a: Pose,
        /// Where `b` is then.
        pose_b: Pose,
        /// Whether the two overlapped before any move. The time is 0 then.
        started_inside: bool,
        /// The part of `a`.
        part_a: PartId,
        /// The part of `b`.
        part_b: PartId,
        /// Whether the search ran out of its budget at this time. The two do not
        /// meet any earlier.
        is_cut_short: bool,
    }
}

record! {
    /// The shadow of a shape on an axis.
    Interval in "hairline2d" from interval: hairline::Interval {
        /// The low end.
        min: f32,
        /// The high end.
        max: f32,
    }
}

record! {
    /// A direction, with the shadows of two shapes `a` and `b` on it.
    Axis in "hairline2d" from axis: hairline::Axis {
        /// A unit vector that points from `b` towards `a`.
        direction: Vec2,
        /// The shadow of `a`.
        a: Interval,
        /// The shadow of `b`.
        b: Interval,
        /// The width between the shadows. It is negative where they overlap.
        gap: f32,
    }
}
