//! The walls around one body of a horde, as a few planes.
//!
//! They let a row of bodies lean on a wall in each round with no sweep. They
//! are only a guide: it is the slide at the end that keeps a body out.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::give_way::walls_of;
use crate::convex::Gap;
use crate::math::tolerance::SEARCH_PADDING;
use crate::math::{Vec2, Vec64};
use crate::query::Obstacles;
use crate::world::{BodyId, World};

/// Walls are looked for within this many of the body's widths.
const RANGE_WIDTHS: f64 = 0.25;

/// Enough for a corner, or for the end of a corridor.
const MAX_PLANES: usize = 3;

pub(super) struct NearWalls {
    /// The nearest first.
    planes: ArrayVec<Plane, MAX_PLANES>,
    /// The body can go this far in any direction and meet no wall, rounding
    /// included. It is negative for one that may be in a wall.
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
    pub fn of(world: &World, id: BodyId) -> Option<Self> {
        let shape = world.body(id).ok()?.placed();
        let seam = shape.seam_height();
        let range = RANGE_WIDTHS * shape.width() + seam;
        let walls = walls_of(world, id);
        let mut nearest = range;
        let mut solid_parts = Vec::new();
        let _ = walls.all_near_parts(
            shape,
            Vec2::ZERO,
            SEARCH_PADDING * range as f32,
            |key, a, b| {
                let gap = Gap::between(a, b);
                nearest = nearest.min(gap.width);
                if gap.width < range && walls.facing(key, &b).is_none() {
                    solid_parts.push((gap, key));
                }
                ControlFlow::Continue(())
            },
        );
        solid_parts.sort_unstable_by(|a, b| a.0.width.total_cmp(&b.0.width).then(a.1.cmp(&b.1)));

        let mut planes = ArrayVec::<Plane, MAX_PLANES>::new();
        for (gap, _) in solid_parts {
            // The next tile of a flat wall adds nothing, and its side would
            // catch.
            let is_behind = |plane: &Plane| plane.normal.dot(gap.on_b - plane.point) <= seam;
            if !planes.is_full() && !planes.iter().any(is_behind) {
                planes.push(Plane {
                    normal: gap.normal,
                    distance: gap.width,
                    point: gap.on_b,
                });
            }
        }
        Some(Self {
            planes,
            clearance: nearest - seam,
            seam,
        })
    }

    /// Whether the body is in a wall by more than a rounding.
    pub fn is_inside_one(&self) -> bool {
        self.planes
            .first()
            .is_some_and(|plane| plane.distance < -self.seam)
    }

    /// Whether a move of this length may meet a wall.
    pub fn are_within(&self, distance: f64) -> bool {
        distance >= self.clearance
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
}
