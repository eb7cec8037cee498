//! The walls around one body of a crowd, as a few planes.
//!
//! They let a row of bodies lean on a wall in each round with no sweep. Where
//! each part of the walls is behind a plane of its own, they also prove that a
//! move is free. Otherwise they are only a guide, and it takes a slide to keep
//! the body out.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use arrayvec::ArrayVec;

use crate::convex::Gap;
use crate::math::tolerance::{SEARCH_PADDING, STANDING_SEAMS};
use crate::math::{Vec2, Vec64, stable_sort};
use crate::motion::solids::Solids;
use crate::query::Obstacles;
use crate::shape::Placed;

/// Immovables are looked for within this many of the body's widths.
const RANGE_WIDTHS: f64 = 0.25;

/// Enough for a corner, or for the end of a corridor.
const MAX_PLANES: usize = 3;

pub(super) struct NearWalls {
    /// The nearest first.
    planes: ArrayVec<Plane, MAX_PLANES>,
    /// The body can go this far in any direction, rounding included, and meet
    /// no part that is not wholly behind one of the planes.
    clearance: f64,
    seam: f64,
}

#[derive(Clone, Copy)]
struct Plane {
    /// Points out of the wall.
    normal: Vec64,
    /// From where the body stands.
    distance: f64,
    /// A point of it, in the world.
    point: Vec64,
}

impl NearWalls {
    /// How far a body can go, rounding included, and meet no wall but those
    /// that [`of`](Self::of) looks at.
    pub fn range_of(shape: Placed) -> f64 {
        RANGE_WIDTHS * shape.width()
    }

    /// `None` if there are none in range.
    pub fn of(shape: Placed, walls: &Solids) -> Option<Self> {
        let seam = shape.seam_height();
        let range = Self::range_of(shape) + seam;
        let mut nearest_unlisted = f64::INFINITY;
        let mut solid_parts = Vec::new();
        let margin = SEARCH_PADDING * range as f32;
        let _ = walls.all_near_parts(shape, Vec2::ZERO, margin, |key, a, b| {
            let gap = Gap::between(a, b);
            if gap.width >= range {
                return ControlFlow::Continue(());
            }
            // Rounding could take a part that is this thin to a wall's far
            // side.
            let is_thick = f64::from(shape.geometry.thickness) > STANDING_SEAMS * seam;
            if !is_thick || walls.facing(key, &b).is_some() {
                nearest_unlisted = nearest_unlisted.min(gap.width);
            }
            if walls.facing(key, &b).is_none() {
                let plane = Plane {
                    normal: gap.normal,
                    // This holds for any normal, however it was rounded.
                    distance: -a.overlap_along(b, gap.normal) - a.f64_error_bound(b),
                    point: gap.on_b,
                };
                solid_parts.push((plane, key));
            }
            ControlFlow::Continue(())
        });
        if solid_parts.is_empty() && nearest_unlisted == f64::INFINITY {
            return None;
        }
        stable_sort(&mut solid_parts, |a, b| {
            a.0.distance.total_cmp(&b.0.distance).then(a.1.cmp(&b.1))
        });

        let mut planes = ArrayVec::<Plane, MAX_PLANES>::new();
        for (part, _) in solid_parts {
            // The next tile of a flat wall adds nothing, and its side would
            // catch.
            let is_behind = |plane: &Plane| plane.normal.dot(part.point - plane.point) <= seam;
            if planes.is_full() || planes.iter().any(is_behind) {
                nearest_unlisted = nearest_unlisted.min(part.distance);
            } else {
                planes.push(part);
            }
        }
        Some(Self {
            planes,
            clearance: nearest_unlisted - seam,
            seam,
        })
    }

    pub fn normals(&self) -> impl Iterator<Item = Vec64> {
        self.planes.iter().map(|plane| plane.normal)
    }

    /// Whether the body is in a wall by more than a rounding.
    pub fn is_inside_one(&self) -> bool {
        self.planes
            .first()
            .is_some_and(|plane| plane.distance < -self.seam)
    }

    /// An offset of the body, pushed back out of each plane in turn.
    #[inline]
    pub fn confine(&self, mut offset: Vec64) -> Vec64 {
        for plane in &self.planes {
            let depth = -(plane.normal.dot(offset) + plane.distance.max(0.0));
            offset = offset + plane.normal * depth.max(0.0);
        }
        offset
    }

    /// An offset within a rounding of a [confined](Self::confine) one, to which
    /// the way is surely free of these walls. `None` if it takes a slide to
    /// tell.
    pub fn free_offset(&self, wanted: Vec64) -> Option<Vec64> {
        if self.is_inside_one() {
            return None;
        }
        let mut offset = wanted;
        if wanted != Vec64::ZERO {
            for plane in &self.planes {
                let shortfall = STANDING_SEAMS * self.seam - plane.height_after(offset);
                offset = offset + plane.normal * shortfall.clamp(0.0, STANDING_SEAMS * self.seam);
            }
        }
        let is_above = |plane: &Plane| plane.height_after(offset) >= self.seam;
        let is_free = offset.length() < self.clearance && self.planes.iter().all(is_above);
        is_free.then_some(offset)
    }
}

impl Plane {
    fn height_after(&self, offset: Vec64) -> f64 {
        self.normal.dot(offset) + self.distance
    }
}
