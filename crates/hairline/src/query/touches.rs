//! What a shape touches at one place, and which of that is real surface.
//!
//! Each pair of parts that touch gives a contact plane, or two where corner
//! meets corner. On a floor of tiles, some of those are the tiles' inner sides.
//! There is one rule for telling them apart: a corner's plane is real only if
//! it runs on from the corner without going into a neighbouring part. Casts,
//! rays, touching contacts and moves all take their normals from here.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::obstacles::{Obstacles, PairKey};
use super::one_way::one_way_normal;
use super::pinch::ThinGraze;
use crate::convex::{ContactPatch, Convex, Entry, Line, PlacedPart, Region, Sweep};
use crate::math::tolerance::{
    FACE_MARGIN, PARALLEL, SAME_NORMAL, SAME_SURFACE, SEARCH_SEAMS, TOUCHING, seam_height,
};
use crate::math::{Pose, Vec64, sort_distinct};
use crate::shape::Placed;

/// A plane that a shape rests against.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactPlane {
    pub key: PairKey,
    /// Points out of the obstacle.
    pub normal: Vec64,
    /// How far the shape is behind the plane. If that is not zero, the plane is
    /// the top of a step that is no higher than a seam.
    pub depth: f64,
    pub patch: ContactPatch,
    pub is_one_way: bool,
}

impl ContactPlane {
    /// Whether the shape is a few ulps deep in a one-way platform, where only a
    /// game can have placed it.
    #[inline]
    pub fn is_sunk_in(&self) -> bool {
        self.is_one_way && self.depth > 0.0
    }
}

/// A pair of parts that touch, or are within a seam's height of it.
pub(crate) struct Touch {
    pub key: PairKey,
    /// There is at least one, and more at a corner.
    pub planes: Vec<ContactPlane>,
    /// False if there is a gap between them.
    pub is_touching: bool,
    pub is_one_way: bool,
    pub error_bound: f64,
    seam: f64,
    region: Region,
    /// The two parts, if either is thin and so could be pinched.
    thin_parts: Option<Box<[(Convex, Pose); 2]>>,
}

/// Everything around a shape at one place, in the order of the keys.
pub(crate) struct Touches {
    pub parts: Vec<Touch>,
    /// The place, as an offset from the shape's position.
    pub at: Vec64,
}

/// How well a normal suits a move along `heading`: by facing it, and then by
/// being upright. Rounding to f32 lets equals tie.
pub(super) fn suitability(normal: Vec64, heading: Vec64) -> (f32, f32) {
    (-normal.dot(heading) as f32, normal.y.abs() as f32)
}

impl Touch {
    fn new(
        mover: Placed,
        obstacles: &impl Obstacles,
        key: PairKey,
        [a, b]: [&PlacedPart; 2],
        at: Vec64,
        is_hit: bool,
    ) -> Option<Self> {
        let region = Region::difference(*a, *b);
        let (distance, nearest_normal) = region.distance(at);
        let seam = a.seam_height(*b, at);
        let error_bound = a.f64_error_bound(*b);
        let is_touching = is_hit || distance <= TOUCHING * error_bound;
        if !is_touching && distance > seam {
            return None;
        }
        let is_one_way = obstacles.one_way_side(key, a, b).is_some();
        let mut only_normal = None;
        if is_one_way {
            only_normal = Some(one_way_normal(obstacles, mover, key, [a, b], at)?);
        }

        let mut planes: Vec<ContactPlane> = Vec::new();
        // On a curve no flat side is near, and the nearest normal is the plane.
        for (normal, depth) in region.planes_near(at, seam).chain([(nearest_normal, 0.0)]) {
            // The far side of a very thin wall is near too, and is no step.
            let is_far_side = depth > 0.0 && normal.is_near(-nearest_normal, SAME_SURFACE);
            let is_solid = only_normal.is_none_or(|only| only.is_near(normal, SAME_NORMAL));
            let is_known = planes
                .iter()
                .any(|known| known.normal.is_near(normal, SAME_NORMAL));
            if is_solid && !is_far_side && !is_known {
                let patch = a.contact_patch(b, at, normal);
                planes.push(ContactPlane {
                    key,
                    normal,
                    depth,
                    patch,
                    is_one_way,
                });
            }
        }
        let can_be_pinched = !is_one_way && (a.convex.is_thin() || b.convex.is_thin());
        (!planes.is_empty()).then(|| Self {
            key,
            planes,
            is_touching,
            is_one_way,
            error_bound,
            seam,
            region,
            thin_parts: can_be_pinched
                .then(|| Box::new([a, b].map(|part| (part.convex.clone(), part.pose)))),
        })
    }

    pub fn is_corner(&self) -> bool {
        self.planes.len() > 1
    }

    /// Where a move along `line` would go into this part.
    pub fn entry(&self, line: Line) -> Option<Entry> {
        match self.region.sweep(line) {
            Sweep::Hit(entry) => Some(entry),
            _ => None,
        }
    }

    fn thin_graze(&self, line: Line) -> Option<ThinGraze> {
        let parts = self.thin_parts.as_deref()?;
        let [a, b] = parts
            .each_ref()
            .map(|(convex, pose)| PlacedPart::whole(convex, *pose));
        match self.region.sweep(line) {
            Sweep::Graze(graze) => ThinGraze::new(graze, &a, &b, line.direction),
            _ => None,
        }
    }

    /// Whether this part covers a stretch of another's plane. The stretch runs
    /// from here along `tangent`, and faces `normal`.
    fn covers(&self, tangent: Vec64, normal: Vec64) -> bool {
        self.planes.iter().all(|plane| {
            let slope = plane.normal.dot(tangent);
            // Two corners whose sides lie back to back hide each other's.
            let is_seam =
                self.is_corner() && slope <= SAME_SURFACE && plane.normal.dot(normal) < 0.0;
            slope < -SAME_SURFACE || is_seam
        })
    }
}

impl Touches {
    /// Gathers what is around `mover` after a move by `at`. `hit` is the pair
    /// that stopped that move, which counts as touching however near it got.
    pub fn new(mover: Placed, obstacles: &impl Obstacles, at: Vec64, hit: Option<PairKey>) -> Self {
        let mut parts = Vec::new();
        let seam = seam_height(mover.pose.position64() + at, mover.geometry.reach());
        let _ = obstacles.all_near_parts(
            mover,
            at.round(),
            (SEARCH_SEAMS * seam) as f32,
            |key, a, b| {
                parts.extend(Touch::new(
                    mover,
                    obstacles,
                    key,
                    [&a, &b],
                    at,
                    hit == Some(key),
                ));
                ControlFlow::Continue(())
            },
        );
        sort_distinct(&mut parts, |a, b| a.key.cmp(&b.key));
        Self { parts, at }
    }

    pub fn touching(&self) -> impl Iterator<Item = &Touch> + Clone {
        self.parts.iter().filter(|part| part.is_touching)
    }

    /// Whether a plane of `part` is real surface, and not the side of a seam.
    pub fn is_surface(&self, part: &Touch, plane: &ContactPlane) -> bool {
        self.is_uncovered(part, plane, |_| true)
    }

    /// The same, going only by the parts that touch the shape at that point. It
    /// tells a ramp from its hidden side when a roof shuts off both.
    pub fn is_exposed(&self, part: &Touch, plane: &ContactPlane) -> bool {
        self.is_uncovered(part, plane, |other| {
            let patch = other.planes[0].patch;
            (patch.point - plane.patch.point).length()
                <= 0.5 * patch.length + FACE_MARGIN * other.seam
        })
    }

    fn is_uncovered(
        &self,
        part: &Touch,
        plane: &ContactPlane,
        counts: impl Fn(&Touch) -> bool,
    ) -> bool {
        if !part.is_corner() {
            return true;
        }
        for tangent in [plane.normal.perp(), -plane.normal.perp()] {
            let leaves_side = |own: &ContactPlane| own.normal.dot(tangent) > PARALLEL;
            if part.planes.iter().any(leaves_side) {
                continue;
            }
            let covers = |other: &Touch| {
                other.key != part.key && counts(other) && other.covers(tangent, plane.normal)
            };
            if !self.parts.iter().any(covers) {
                return true;
            }
        }
        false
    }

    /// The plane to report among those of `parts`, for a move along a unit
    /// `heading`, or for no move if that is zero. It has to face the move.
    ///
    /// Real surface wins, then the plane that [suits](suitability) the move,
    /// then a face over a corner, and then the lowest key.
    pub fn best_plane<'a>(
        &self,
        parts: impl IntoIterator<Item = &'a Touch>,
        heading: Vec64,
    ) -> Option<ContactPlane> {
        let mut best = None;
        for part in parts {
            for plane in &part.planes {
                let faces_move = heading == Vec64::ZERO || plane.normal.dot(heading) < 0.0;
                // Two bare segments that touch are behind each plane by the gap
                // that a move would keep between them. That is no step.
                let is_step = plane.depth > TOUCHING * part.error_bound && part.is_corner();
                if !faces_move || is_step {
                    continue;
                }
                let rank = (
                    self.is_surface(part, plane),
                    self.is_exposed(part, plane),
                    suitability(plane.normal, heading),
                    !part.is_corner(),
                );
                if best.is_none_or(|(best_rank, _)| rank > best_rank) {
                    best = Some((rank, *plane));
                }
            }
        }
        best.map(|(_, plane)| plane)
    }

    /// Of these parts, those between which `line` runs into a seam within
    /// `length`.
    pub fn pinching<'a>(
        parts: impl Iterator<Item = &'a Touch>,
        line: Line,
        length: f64,
    ) -> Vec<PairKey> {
        let mut grazes: Vec<(ThinGraze, PairKey)> = Vec::new();
        let mut keys = Vec::new();
        for part in parts {
            let Some(graze) = part.thin_graze(line) else {
                continue;
            };
            let reach = length + TOUCHING * part.error_bound;
            for (other, other_key) in &grazes {
                if graze.pinch(other).is_some_and(|distance| distance <= reach) {
                    keys.extend([*other_key, part.key]);
                }
            }
            grazes.push((graze, part.key));
        }
        keys
    }
}
