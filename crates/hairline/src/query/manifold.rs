//! The contact manifold: the points at which two shapes meet.

use alloc::vec::Vec;
use core::fmt;
use core::ops::{ControlFlow, Deref, Range};

use fearless_simd::Simd;

use super::blocks::cell_by_cell;
use super::mid_phase::near_parts;
use crate::convex::{PartId, PlacedPart};
use crate::math::{Vec2, stable_sort, with_simd};
use crate::shape::Placed;

/// A point at which a convex part of `a` meets one of `b`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// In world coordinates, halfway between the two surfaces.
    pub point: Vec2,
    /// The unit direction that moves this part of `a` out of this part of `b`.
    pub normal: Vec2,
    /// How deep they are in each other here.
    pub depth: f32,
    /// The part of `a`.
    pub part_a: PartId,
    /// The part of `b`.
    pub part_b: PartId,
}

/// Where two shapes meet. It dereferences to a slice of [`ContactPoint`]s.
///
/// Each pair of convex parts that meets gives one point, or two where edges lie
/// along each other, the deeper first. Pairs come in the order of their ids.
#[derive(Clone)]
pub struct Manifold(Points);

#[derive(Clone)]
enum Points {
    None,
    /// Those of one pair of parts and their count, which need no allocation.
    Few([ContactPoint; 2], u8),
    Many(Vec<ContactPoint>),
}

impl Manifold {
    #[inline(never)]
    fn of_parts(a: &PlacedPart, b: &PlacedPart) -> Self {
        with_simd!(a.convex.backend, simd => Self::of_parts_in(simd, a, b))
    }

    #[inline(always)]
    fn of_parts_in<S: Simd>(simd: S, a: &PlacedPart, b: &PlacedPart) -> Self {
        let Some(manifold) = a.manifold(simd, b) else {
            return Self(Points::None);
        };
        let contact_point = |(point, depth)| ContactPoint {
            point,
            normal: manifold.normal,
            depth,
            part_a: a.id,
            part_b: b.id,
        };
        let first = contact_point(manifold.points[0]);
        let second = contact_point(manifold.points[1]);
        Self(Points::Few([first, second], manifold.count))
    }
}

impl Placed<'_> {
    /// The points at which the two touch or overlap, for sparks, decals or a
    /// solver of your own. There are none if they are apart.
    ///
    /// ```
    /// use hairline::Shape;
    ///
    /// let square = Shape::rect(10.0, 10.0)?;
    /// let points = square.at([0.0, 9.0]).manifold(square.at([0.0, 0.0]));
    /// assert_eq!(points.len(), 2); // one at each end of the shared side
    /// assert_eq!(points[0].depth, 1.0);
    /// # Ok::<(), hairline::ShapeError>(())
    /// ```
    #[inline]
    pub fn manifold(self, other: Placed) -> Manifold {
        match (self.as_convex(), other.as_convex()) {
            (Some(a), Some(b)) => Manifold::of_parts(&a, &b),
            _ => self.manifold_of_unions(other),
        }
    }

    #[inline(never)]
    fn manifold_of_unions(self, other: Placed) -> Manifold {
        let mut points = Vec::new();
        let mut add = |a: PlacedPart, b: PlacedPart| {
            points.extend_from_slice(&Manifold::of_parts(&a, &b));
            ControlFlow::Continue(())
        };
        let _ = near_parts(self, other, Vec2::ZERO, 0.0, |a, b| {
            cell_by_cell([self, other], [a, b], Vec2::ZERO, 0.0, &mut add)
        });
        stable_sort(&mut points, |a, b| {
            (a.part_a, a.part_b).cmp(&(b.part_a, b.part_b))
        });
        Manifold(Points::Many(points))
    }
}

impl Deref for Manifold {
    type Target = [ContactPoint];

    #[inline]
    fn deref(&self) -> &[ContactPoint] {
        match &self.0 {
            Points::None => &[],
            Points::Few(points, count) => &points[..usize::from(*count)],
            Points::Many(points) => points,
        }
    }
}

impl<'a> IntoIterator for &'a Manifold {
    type Item = &'a ContactPoint;
    type IntoIter = core::slice::Iter<'a, ContactPoint>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for Manifold {
    type Item = ContactPoint;
    type IntoIter = ContactPoints;

    fn into_iter(self) -> ContactPoints {
        ContactPoints {
            indices: 0..self.len(),
            manifold: self,
        }
    }
}

/// An iterator over the points of a [`Manifold`].
#[derive(Clone, Debug)]
pub struct ContactPoints {
    manifold: Manifold,
    indices: Range<usize>,
}

impl Iterator for ContactPoints {
    type Item = ContactPoint;

    fn next(&mut self) -> Option<ContactPoint> {
        self.indices.next().map(|index| self.manifold[index])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl ExactSizeIterator for ContactPoints {}

impl PartialEq for Manifold {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl fmt::Debug for Manifold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
