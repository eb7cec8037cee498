use crate::math::Vec2;
use crate::world::BodyId;

/// What a [`Stroke`] shows, so that you can choose its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StrokeKind {
    /// A convex polygon to fill. A triangle fan will do.
    Fill,
    /// A line along the shape's boundary. A bare point comes as one point.
    Outline,
    /// A line round one convex part of a shape that has several.
    Part,
    /// A line round the shape's bounding box.
    Bounds,
    /// One point where two shapes meet.
    Contact,
    /// Two points: an arrow from a contact along its normal, as long as the push.
    Push,
}

/// One thing to draw, in world coordinates. A closed line ends with its first point again.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stroke<'a> {
    /// What it shows.
    pub kind: StrokeKind,
    /// Its points.
    pub points: &'a [Vec2],
    /// The body that it belongs to, when a world is drawn.
    pub body: Option<BodyId>,
}
