//! Shapes made from other shapes.

use alloc::vec::Vec;

use super::error::{MAX_COMPOUND_POINTS, RingId, ShapeError, ShapeQuantity};
use super::form::{Geometry, Shape};
use super::outline::{Decomposed, checked};
use super::placed::Placed;
use crate::convex::hull;
use crate::math::Vec2;

impl Shape {
    /// Several placed shapes as one. They may overlap, touch or lie apart.
    ///
    /// The placed points are rounded to f32 once. Results name the member that was met by its index
    /// here: see [`PartId::member`](crate::PartId::member).
    ///
    /// ```
    /// use hairline::Shape;
    ///
    /// let (body, gun) = (Shape::circle(8.0)?, Shape::rect(20.0, 2.0)?);
    /// let boss = Shape::compound([body.at([0.0, 0.0]), gun.at([16.0, 0.0])])?;
    /// let contact = boss.at([0.0, 0.0]).contact(body.at([30.0, 0.0])).unwrap();
    /// assert_eq!(contact.part_a.member(), 1);
    /// # Ok::<(), hairline::ShapeError>(())
    /// ```
    pub fn compound<'a>(members: impl IntoIterator<Item = Placed<'a>>) -> Result<Self, ShapeError> {
        let (mut sources, mut count) = (Vec::new(), 0);
        for (member, Placed { geometry, pose }) in members.into_iter().enumerate() {
            if !pose.is_finite() {
                return Err(ShapeError::NonFinitePose { member });
            }
            let rings = geometry
                .outlines
                .iter()
                .flat_map(|outline| outline.holes.iter().chain([&outline.points]));
            count += rings.map(Vec::len).sum::<usize>();
            if count > MAX_COMPOUND_POINTS {
                return Err(ShapeError::TooManyPoints {
                    count,
                    limit: MAX_COMPOUND_POINTS,
                });
            }
            for source in sources_of(geometry)? {
                let mut source = mapped(source, |point| pose.to_world(point))?;
                source.outline.member = member;
                sources.push(source);
            }
        }
        if sources.is_empty() {
            Err(ShapeError::NoMembers)
        } else {
            Ok(Self::from_sources(sources))
        }
    }

    /// The shape grown by `radius` in every direction, which rounds its corners.
    pub fn rounded(&self, radius: f32) -> Result<Self, ShapeError> {
        let extra = ShapeQuantity::Radius.check(radius)?;
        let grow = |source: Decomposed| {
            let radius = ShapeQuantity::Radius.check(source.outline.radius + extra)?;
            Ok(source.with_radius(radius))
        };
        sources_of(&self.0)?
            .into_iter()
            .map(grow)
            .collect::<Result<_, _>>()
            .map(Self::from_sources)
    }

    /// The shape stretched about its origin. A negative factor mirrors it: `[-1.0, 1.0]` swaps left and
    /// right. The new points are rounded to f32 once.
    ///
    /// # Errors
    ///
    /// If the shape has a radius and the two factors differ in size.
    pub fn scaled(&self, factors: impl Into<[f32; 2]>) -> Result<Self, ShapeError> {
        let factors = Vec2::of(factors);
        let sizes = [
            ShapeQuantity::Scale.check(factors.x.abs())?,
            ShapeQuantity::Scale.check(factors.y.abs())?,
        ];
        let scale = |source: Decomposed| {
            if source.outline.radius > 0.0 && sizes[0] != sizes[1] {
                return Err(ShapeError::UnevenScale { factors });
            }
            let radius = ShapeQuantity::Radius.check(source.outline.radius * sizes[0])?;
            Ok(mapped(source, |point| {
                Vec2::new(point.x * factors.x, point.y * factors.y)
            })?
            .with_radius(radius))
        };
        sources_of(&self.0)?
            .into_iter()
            .map(scale)
            .collect::<Result<_, _>>()
            .map(Self::from_sources)
    }
}

fn sources_of(geometry: &Geometry) -> Result<Vec<Decomposed>, ShapeError> {
    if geometry.as_grid().is_some() {
        return Err(ShapeError::GridNotAllowed);
    }
    let mut cores = Vec::new();
    geometry.for_each_part(|_, part| cores.push(part.points().collect()));
    let mut cores = cores.into_iter();
    let outlines = geometry.outlines.iter().cloned();
    Ok(outlines
        .map(|outline| Decomposed {
            cores: cores.by_ref().take(outline.part_count).collect(),
            outline,
        })
        .collect())
}

/// Moves every point, and splits the outline afresh, since rounding can bend a part out of shape.
fn mapped(
    Decomposed { outline, cores }: Decomposed,
    map: impl Fn(Vec2) -> Vec2,
) -> Result<Decomposed, ShapeError> {
    let points = checked(
        RingId::Outline,
        outline.points.iter().map(|&point| map(point)),
    )?;
    let holes = || {
        outline
            .holes
            .iter()
            .map(|hole| hole.iter().map(|&point| map(point).tidy()).collect())
            .collect()
    };
    let mut source = if cores.len() == 1 && outline.holes.is_empty() {
        Decomposed::hull(points)
    } else if outline.is_closed {
        // Rings that touched may cross by an ulp after rounding. The old parts still serve then.
        Decomposed::polygon(points.clone(), holes()).unwrap_or_else(|_| {
            let cores = cores
                .into_iter()
                .map(|core| hull(core.into_iter().map(&map)))
                .collect();
            Decomposed::new(points, holes(), true, cores)
        })
    } else {
        Decomposed::path(points)
    };
    source.outline.member = outline.member;
    Ok(source.with_radius(outline.radius))
}
