//! Shapes made from other shapes: compounds, and rounded or scaled copies.

use alloc::vec::Vec;

use super::error::{MAX_COMPOUND_POINTS, RingId, ShapeError, ShapeQuantity, check_point_count};
use super::geometry::{Geometry, Shape};
use super::outline::{Decomposed, checked_points};
use super::placed::Placed;
use crate::convex::convex_hull;
use crate::math::Vec2;

impl Shape {
    /// Several placed shapes as one. They may overlap, touch or lie apart.
    ///
    /// ```
    /// use hairline::Shape;
    ///
    /// let body = Shape::circle(8.0)?;
    /// let gun = Shape::rect(20.0, 2.0)?;
    /// let boss = Shape::compound([body.at([0.0, 0.0]), gun.at([16.0, 0.0])])?;
    ///
    /// let player = body.at([30.0, 0.0]);
    /// let contact = boss.at([0.0, 0.0]).contact(player).unwrap();
    /// assert_eq!(contact.part_a.member(), 1);
    /// # Ok::<(), hairline::ShapeError>(())
    /// ```
    ///
    /// The placed points are rounded to f32 once. Results name the member that
    /// was met by its index here: see
    /// [`PartId::member`](crate::PartId::member).
    pub fn compound<'a>(members: impl IntoIterator<Item = Placed<'a>>) -> Result<Self, ShapeError> {
        let mut outlines = Vec::new();
        let mut point_count = 0;
        for (member, Placed { geometry, pose }) in members.into_iter().enumerate() {
            if !pose.is_finite() {
                return Err(ShapeError::NonFinitePose { member });
            }
            for outline in geometry.outlines() {
                point_count += outline.rings().map(Vec::len).sum::<usize>();
            }
            check_point_count(point_count, MAX_COMPOUND_POINTS)?;
            for own in take_apart(geometry)? {
                let mut placed = map_points(own, |point| pose.to_world(point))?;
                placed.outline.member = member;
                outlines.push(placed);
            }
        }
        if outlines.is_empty() {
            return Err(ShapeError::NoMembers);
        }
        Ok(Self::from_outlines(outlines))
    }

    /// The shape grown by `radius` in every direction, which rounds its
    /// corners.
    pub fn rounded(&self, radius: f32) -> Result<Self, ShapeError> {
        let extra = ShapeQuantity::Radius.check(radius)?;
        let mut outlines = take_apart(&self.0)?;
        for Decomposed { outline, .. } in &mut outlines {
            outline.radius = ShapeQuantity::Radius.check(outline.radius + extra)?;
        }
        Ok(Self::from_outlines(outlines))
    }

    /// The shape stretched about its origin. A negative factor mirrors it:
    /// `[-1.0, 1.0]` swaps left and right. The new points are rounded to f32
    /// once.
    ///
    /// # Errors
    ///
    /// If the shape has a radius and the two factors differ in size.
    pub fn scaled(&self, factors: impl Into<[f32; 2]>) -> Result<Self, ShapeError> {
        let factors = Vec2::of(factors);
        let scale_x = ShapeQuantity::Scale.check(factors.x.abs())?;
        let scale_y = ShapeQuantity::Scale.check(factors.y.abs())?;
        let scale = |point: Vec2| Vec2::new(point.x * factors.x, point.y * factors.y);

        let mut outlines = Vec::new();
        for own in take_apart(&self.0)? {
            if own.outline.radius > 0.0 && scale_x != scale_y {
                return Err(ShapeError::UnevenScale { factors });
            }
            let radius = ShapeQuantity::Radius.check(own.outline.radius * scale_x)?;
            outlines.push(map_points(own, scale)?.with_radius(radius));
        }
        Ok(Self::from_outlines(outlines))
    }
}

/// Each outline of a shape, with its parts.
fn take_apart(geometry: &Geometry) -> Result<Vec<Decomposed>, ShapeError> {
    if geometry.as_grid().is_some() {
        return Err(ShapeError::GridNotAllowed);
    }
    let mut cores = Vec::new();
    geometry.for_each_part(|_, part| cores.push(part.points().collect()));
    let mut cores = cores.into_iter();

    let mut outlines = Vec::new();
    for outline in geometry.outlines() {
        outlines.push(Decomposed {
            outline: outline.clone(),
            cores: cores.by_ref().take(outline.part_count).collect(),
        });
    }
    Ok(outlines)
}

/// Moves every point, and splits the outline afresh, since rounding can bend a
/// part out of shape.
fn map_points(old: Decomposed, map: impl Fn(Vec2) -> Vec2) -> Result<Decomposed, ShapeError> {
    let Decomposed { outline, cores } = old;
    let points = checked_points(RingId::Outline, outline.points.iter().copied().map(&map))?;
    let mut holes: Vec<Vec<Vec2>> = Vec::new();
    for hole in &outline.holes {
        holes.push(hole.iter().map(|&point| map(point).canonical()).collect());
    }

    let mut new = if cores.len() == 1 && holes.is_empty() {
        Decomposed::hull(points)
    } else if !outline.is_closed {
        Decomposed::path(points)
    } else if let Ok(polygon) = Decomposed::polygon(points.clone(), holes.clone()) {
        polygon
    } else {
        // Rings that touched may cross by an ulp after rounding. The old parts
        // still serve then.
        let mut moved_cores = Vec::new();
        for core in cores {
            moved_cores.push(convex_hull(core.into_iter().map(&map)));
        }
        Decomposed::new(points, holes, true, moved_cores)
    };
    new.outline.member = outline.member;
    Ok(new.with_radius(outline.radius))
}
