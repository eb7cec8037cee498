//! What is drawn, and the pen that hands it over.

use alloc::vec::Vec;

use crate::math::{Pose, Vec2};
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
    /// One point where two shapes meet, on the surface of the first.
    Contact,
    /// Two points: an arrow from a contact along its normal, as long as the
    /// push.
    Push,
}

/// One thing to draw, in world coordinates. A closed line ends with its first
/// point again.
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

impl<'a> Stroke<'a> {
    pub(super) fn new(kind: StrokeKind, points: &'a [Vec2]) -> Self {
        Self {
            kind,
            points,
            body: None,
        }
    }

    pub(super) fn of_body(self, id: BodyId) -> Self {
        Self {
            body: Some(id),
            ..self
        }
    }
}

/// Takes lines from a shape's coordinates to the world's, and draws them.
pub(super) struct Pen<'a> {
    pose: Pose,
    /// Room for one line.
    points: Vec<Vec2>,
    pub draw: &'a mut dyn FnMut(Stroke),
}

impl<'a> Pen<'a> {
    pub fn new(pose: Pose, draw: &'a mut dyn FnMut(Stroke)) -> Self {
        Self {
            pose,
            points: Vec::new(),
            draw,
        }
    }

    pub fn line(&mut self, kind: StrokeKind, points: impl IntoIterator<Item = Vec2>) {
        self.points.clear();
        for point in points {
            self.points.push(self.pose.to_world(point));
        }
        (self.draw)(Stroke::new(kind, &self.points));
    }

    pub fn closed_line(&mut self, kind: StrokeKind, ring: &[Vec2]) {
        self.line(kind, ring.iter().chain(ring.first()).copied());
    }
}
