//! A shape at a pose, and how far it reaches from there.

use core::fmt;

use super::geometry::{Form, Geometry, Shape};
use crate::convex::{Convex, PartId, PlacedPart};
use crate::math::{Pose, Rect, Vec2, Vec64, greater, lesser, round_down, round_up, tolerance};

/// A shape at a pose: a cheap view on which pair queries are asked.
///
/// ```
/// use hairline::{Relation, Shape};
///
/// let player = Shape::rect(16.0, 16.0)?;
/// let floor = Shape::rect(320.0, 16.0)?;
/// let floor = floor.at([0.0, 0.0]);
///
/// let sunk = player.at([40.0, 13.0]);
/// assert_eq!(sunk.contact(floor).unwrap().depth, 3.0);
///
/// let freed = player.at(sunk.pushed_out_of(floor));
/// assert_eq!(freed.relation(floor), Relation::Touching);
/// # Ok::<(), hairline::ShapeError>(())
/// ```
///
/// Queries between convex shapes do not allocate. A shape at a pose that is not
/// finite is apart from everything.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub(crate) geometry: &'a Geometry,
    pub(crate) pose: Pose,
}

/// The least and the greatest distance along a direction from a shape's
/// position to its points.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub low: f64,
    pub high: f64,
}

impl Shape {
    /// Places the shape at a position, or at a [`Pose`].
    #[inline]
    pub fn at(&self, pose: impl Into<Pose>) -> Placed<'_> {
        self.0.at(pose.into())
    }
}

impl Geometry {
    #[inline]
    pub fn at(&self, pose: Pose) -> Placed<'_> {
        Placed {
            geometry: self,
            pose,
        }
    }
}

impl<'a> Placed<'a> {
    /// Where the shape is.
    #[inline]
    pub fn pose(self) -> Pose {
        self.pose
    }

    /// The smallest box around the placed shape, rounded outwards.
    pub fn bounds(self) -> Rect {
        let position = self.pose.position64();
        let x = self.extent(Vec64::X);
        let y = self.extent(Vec64::X.perp());
        let min = Vec2::new(
            round_down(position.x + x.low),
            round_down(position.y + y.low),
        );
        let max = Vec2::new(round_up(position.x + x.high), round_up(position.y + y.high));
        Rect::from_min_max(min, max)
    }

    /// A box in the shape's own coordinates that holds a box of the world, near
    /// enough for drawing.
    pub(crate) fn local_area(self, area: Rect) -> Rect {
        let corners = area.corners().map(|corner| self.pose.to_local(corner));
        if corners.iter().all(|corner| corner.is_finite()) {
            Rect::around(corners)
        } else {
            Rect::EVERYTHING
        }
    }

    /// How far the shape reaches from its position, against and along a unit
    /// direction.
    pub(crate) fn extent(self, direction: Vec64) -> Extent {
        Extent {
            low: direction.dot(self.support_point(-direction)),
            high: direction.dot(self.support_point(direction)),
        }
    }

    /// The same to within an f32 rounding, which is quicker for an unturned
    /// shape along an axis.
    #[inline]
    pub(crate) fn rough_extent(self, direction: Vec64) -> Extent {
        let is_unturned = self.pose.cos() == 1.0 && self.pose.sin() == 0.0;
        if !is_unturned || direction.x * direction.y != 0.0 {
            return self.extent(direction);
        }
        let bounds = self.geometry.bounds();
        let of_min = direction.dot(bounds.min().into());
        let of_max = direction.dot(bounds.max().into());
        Extent {
            low: lesser(of_min, of_max),
            high: greater(of_min, of_max),
        }
    }

    /// The farthest point along a unit direction, measured from the shape's
    /// position. A grid counts as full.
    pub(crate) fn support_point(self, direction: Vec64) -> Vec64 {
        if let Some(grid) = self.geometry.as_grid() {
            let frame = Convex::from_rect(grid.bounds());
            return PlacedPart::whole(&frame, self.pose).support_point(direction);
        }
        let mut best: Option<Vec64> = None;
        self.geometry.for_each_part(|id, part| {
            let point = self.place(id, part).support_point(direction);
            let is_beaten = best.is_some_and(|best| best.dot(direction) >= point.dot(direction));
            if !is_beaten {
                best = Some(point);
            }
        });
        best.unwrap_or_default()
    }

    /// The farthest that a turn by up to `radians` can move any point.
    pub(crate) fn swing(self, radians: f32) -> f32 {
        // That is the length of the arc, and never more than the diameter.
        self.geometry.reach() * radians.abs().min(2.0)
    }

    /// A point well inside the shape, measured from its position: the mean of
    /// the points of the part that is nearest to the centre of its box.
    pub(crate) fn middle(self) -> Vec64 {
        let centre = Vec64::from(self.geometry.bounds().center());
        let mut best: Option<Vec64> = None;
        self.geometry.for_each_part(|_, part| {
            let mean = Vec64::mean(part.points());
            if best.is_none_or(|best| (mean - centre).length() < (best - centre).length()) {
                best = Some(mean);
            }
        });
        best.unwrap_or(centre).rotate(self.pose.rotation64())
    }

    /// The height of a step that can only be rounding, for this shape where it
    /// is.
    #[inline]
    pub(crate) fn seam_height(self) -> f64 {
        tolerance::seam_height(self.pose.position64(), self.geometry.reach())
    }

    /// The shorter side of the shape's own box.
    pub(crate) fn width(self) -> f64 {
        let size = self.geometry.bounds().size();
        size.x.min(size.y).into()
    }

    /// The shape's only part, if it has just one.
    #[inline(always)]
    pub(crate) fn as_convex(self) -> Option<PlacedPart<'a>> {
        match &self.geometry.form {
            Form::Convex(convex) => Some(PlacedPart::whole(convex, self.pose)),
            _ => None,
        }
    }

    /// One of the shape's parts, at the shape's pose.
    #[inline(always)]
    pub(crate) fn place<'p>(self, id: PartId, convex: &'p Convex) -> PlacedPart<'p> {
        PlacedPart {
            convex,
            pose: self.pose,
            id,
        }
    }

    #[inline]
    pub(crate) fn moved_to(self, position: Vec2) -> Self {
        Self {
            pose: self.pose.with_position(position),
            ..self
        }
    }
}

impl fmt::Debug for Placed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placed")
            .field("outlines", &self.geometry.outlines)
            .field("pose", &self.pose)
            .finish()
    }
}
