//! Cutting and joining shapes.
//!
//! `rings` turns a shape into closed rings of points, and `lattice` snaps those
//! to whole numbers, on which the `i_overlay` crate does the cutting.

mod lattice;
mod rings;

use alloc::vec::Vec;

use i_overlay::core::overlay_rule::OverlayRule;

use self::lattice::{Lattice, Polygon};
use self::rings::{Ring, rings_of, rings_of_grid};
use super::error::ShapeError;
use super::geometry::{Shape, TileGrid};
use super::outline::{Decomposed, Outline};
use super::placed::Placed;
use crate::math::{BoxTransform, Pose, Rect, Vec2, Vec64};

/// Cutting and joining, with the feature `booleans`.
///
/// Each call gives separate pieces, as polygons that may have holes. They are
/// in this shape's own coordinates, so they go at its pose.
///
/// Round outlines become polygons that are at most 0.2% of their radius inside
/// them. Points are snapped to a lattice whose step is one f32 ulp of the
/// shape's farthest coordinate. A point that is on it stays as it is, so
/// cutting a piece again and again does not make it drift. For a union, the
/// farthest coordinate of either shape counts.
///
/// Each call fails if a pose is not finite, if a piece is past the limits of a
/// polygon, or if a bare point, segment or polyline would be lost.
impl Placed<'_> {
    /// What is left of this shape outside `other`.
    ///
    /// ```
    /// use hairline::Shape;
    ///
    /// let bridge = Shape::rect(100.0, 10.0)?;
    /// let blast = Shape::circle(20.0)?;
    /// let pieces = bridge.at([50.0, 0.0]).subtract(blast.at([40.0, 0.0]))?;
    /// assert_eq!(pieces.len(), 2);
    /// # Ok::<(), hairline::ShapeError>(())
    /// ```
    pub fn subtract(self, other: Placed) -> Result<Vec<Shape>, ShapeError> {
        self.cut_by(other, OverlayRule::Difference)
    }

    /// What this shape and `other` have in common.
    pub fn intersection(self, other: Placed) -> Result<Vec<Shape>, ShapeError> {
        self.cut_by(other, OverlayRule::Intersect)
    }

    /// This shape and `other` together. That is one piece, if they overlap or
    /// share a side.
    pub fn union(self, other: Placed) -> Result<Vec<Shape>, ShapeError> {
        let own = self.own_rings()?;
        check_operand(other)?;
        let theirs = self.rings_of_other(other, Rect::EVERYTHING);
        let lattice = Lattice::around(own.iter().chain(&theirs));
        into_shapes(lattice.overlay(&own, &theirs, OverlayRule::Union))
    }

    /// The pieces on either side of the endless line through two points of the
    /// world. Those on the side that `(b - a).perp()` points to come first.
    ///
    /// ```
    /// use hairline::Shape;
    ///
    /// let rock = Shape::rect(30.0, 10.0)?;
    /// let halves = rock.at([5.0, 0.0]).split([0.0, -1.0], [0.0, 1.0])?;
    /// assert_eq!([halves[0].area(), halves[1].area()], [100.0, 200.0]);
    /// # Ok::<(), hairline::ShapeError>(())
    /// ```
    ///
    /// It also fails if the points are the same, or are not finite.
    pub fn split(
        self,
        a: impl Into<[f32; 2]>,
        b: impl Into<[f32; 2]>,
    ) -> Result<Vec<Shape>, ShapeError> {
        self.split_along(Vec2::of(a), Vec2::of(b))
    }

    fn split_along(self, a: Vec2, b: Vec2) -> Result<Vec<Shape>, ShapeError> {
        if a == b || !a.is_finite() || !b.is_finite() {
            return Err(ShapeError::NoLine { a, b });
        }
        let own = self.own_rings()?;
        let lattice = Lattice::around(&own);
        let on_line = self.to_own(Pose::IDENTITY, a.into());
        let direction = (Vec64::from(b) - a.into()).unrotate(self.pose.rotation64());
        let half_plane = [lattice.half_plane(on_line, -direction.perp())];
        let mut pieces = lattice.overlay(&own, &half_plane, OverlayRule::Intersect);
        pieces.extend(lattice.overlay(&own, &half_plane, OverlayRule::Difference));
        into_shapes(pieces)
    }

    /// For a rule whose result is within this shape.
    fn cut_by(self, other: Placed, rule: OverlayRule) -> Result<Vec<Shape>, ShapeError> {
        let own = self.own_rings()?;
        if !other.pose.is_finite() {
            return Err(ShapeError::NonFiniteCutPose);
        }
        let area = other.box_around(self);
        let theirs = self.rings_of_other(other, area);
        into_shapes(Lattice::around(&own).overlay(&own, &theirs, rule))
    }

    fn own_rings(self) -> Result<Vec<Ring>, ShapeError> {
        check_operand(self)?;
        Ok(rings_of(self.geometry, Rect::EVERYTHING))
    }

    /// The rings of `other` in this shape's coordinates. Those outside `area`,
    /// which is in its own, may be left out.
    fn rings_of_other(self, other: Placed, area: Rect) -> Vec<Ring> {
        let mut rings = rings_of(other.geometry, area);
        for point in rings.iter_mut().flatten() {
            *point = self.to_own(other.pose, *point);
        }
        rings
    }

    /// A box around `other`, in this shape's coordinates.
    fn box_around(self, other: Placed) -> Rect {
        let reaches = self.geometry.reach() + other.geometry.reach();
        BoxTransform::new(other.pose, self.pose, Vec2::ZERO, reaches, 0.0)
            .apply(other.geometry.bounds())
    }

    /// Takes a point from the coordinates of a `pose` to this shape's.
    fn to_own(self, pose: Pose, point: Vec64) -> Vec64 {
        let rotation = self.pose.rotation64();
        let offset = point.rotate(pose.rotation64()) + (pose.position64() - self.pose.position64());
        offset.unrotate(rotation) * (1.0 / rotation.dot(rotation))
    }
}

/// Checks a shape that has to be in the result.
fn check_operand(shape: Placed) -> Result<(), ShapeError> {
    let is_bare = |outline: &Outline| !outline.is_closed && outline.radius == 0.0;
    let tiles = shape
        .geometry
        .as_grid()
        .into_iter()
        .flat_map(TileGrid::palette);
    let outlines_of_tiles = tiles.flat_map(|(_, tile, _)| tile.outlines());
    if !shape.pose.is_finite() {
        Err(ShapeError::NonFiniteCutPose)
    } else if shape
        .geometry
        .outlines()
        .iter()
        .chain(outlines_of_tiles)
        .any(is_bare)
    {
        Err(ShapeError::NoArea)
    } else {
        Ok(())
    }
}

fn into_shapes(polygons: Vec<Polygon>) -> Result<Vec<Shape>, ShapeError> {
    let shapes = polygons
        .into_iter()
        .map(|polygon| Shape::polygon_with_holes(polygon.outer, polygon.holes));
    shapes.collect()
}

impl TileGrid {
    /// The outlines of the grid's walls, with no seams, in its own coordinates.
    /// It needs the feature `booleans`, and is [as precise](Placed::subtract)
    /// as a cut.
    ///
    /// ```
    /// use hairline::{Tile, TileGrid};
    ///
    /// let mut grid = TileGrid::new([10, 10], [16.0, 16.0])?;
    /// for cell in [[0, 0], [1, 0], [1, 1]] {
    ///     grid.set(cell, Tile::FULL)?;
    /// }
    /// assert_eq!(grid.trace_outlines()[0].points.len(), 6);
    /// # Ok::<(), hairline::ShapeError>(())
    /// ```
    ///
    /// Each island of tiles gives one, whose points run from +x towards +y,
    /// with its holes the other way. One-way tiles count like any other. The
    /// bare segments and points of tiles follow, each as an outline that is not
    /// closed.
    pub fn trace_outlines(&self) -> Vec<Outline> {
        let mut bare_parts = Vec::new();
        let rings = rings_of_grid(self, Rect::EVERYTHING, |points| bare_parts.push(points));
        let mut outlines = Vec::new();
        for Polygon { outer, holes } in
            Lattice::around(&rings).overlay(&rings, &[], OverlayRule::Subject)
        {
            outlines.push(Decomposed::new(outer, holes, true, Vec::new()).outline);
        }
        for points in bare_parts {
            outlines.push(Decomposed::hull(points).outline);
        }
        outlines
    }
}
