//! The first hit of a shape that moves in a straight line among obstacles.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::obstacles::{Obstacles, PairKey};
use super::one_way::one_way_normal;
use super::pinch::ThinGraze;
use super::touches::ContactPlane;
use crate::convex::{CachedAxis, Entry, Graze, Line, PlacedPart, Sweep};
use crate::math::tolerance::{FACE_MARGIN, SAME_SURFACE, TIGHT, seam_height};
use crate::math::{Vec64, greater, lesser, sort_distinct};
use crate::shape::Placed;

/// The first pair of parts that a move would make overlap.
#[derive(Clone, Debug)]
pub(crate) struct SweepHit {
    pub entry: Entry,
    pub key: PairKey,
    pub error_bound: f64,
    /// Whether another pair is hit at the same place, but for rounding.
    pub is_tied: bool,
    /// Whether a solid part is hit there at or near a corner. A round one
    /// that is hit alone may count as a face, since it has only one normal.
    pub has_corner: bool,
}

/// If a sweep hits one smooth surface and nothing else but
/// [corners](SweepHit::has_corner), these are the parts of that surface.
/// Otherwise there are none, and it takes [`Touches`](super::Touches) to find
/// out what is there.
pub(crate) type Faces = ArrayVec<ContactPlane, MAX_FACES>;

/// A surface of more parts than this is left to [`Touches`](super::Touches).
const MAX_FACES: usize = 8;

/// What stops `mover` within `length` along `line`, which starts clear.
///
/// Ending up against something counts as a hit, and grazing does not. Of equal
/// hits, the lowest key wins.
#[inline]
pub(crate) fn sweep(
    mover: Placed,
    obstacles: &impl Obstacles,
    line: Line,
    length: f64,
) -> Option<SweepHit> {
    sweep_onto_faces(mover, obstacles, line, length, &mut Faces::new())
}

/// The same, and it fills in `faces`.
pub(crate) fn sweep_onto_faces(
    mover: Placed,
    obstacles: &impl Obstacles,
    line: Line,
    length: f64,
    faces: &mut Faces,
) -> Option<SweepHit> {
    debug_assert!(length >= 0.0);
    faces.clear();
    let start = mover.pose.position64() + line.from;
    let tie = seam_height(start, mover.geometry.reach());
    let mut search = Search {
        line,
        length,
        tie,
        limit: length + tie,
        first: None,
        second_distance: f64::INFINITY,
        faces,
        face_distances: ArrayVec::new(),
        has_lost_faces: false,
        arc: None,
        corner_distance: f64::INFINITY,
        irregular_distance: f64::INFINITY,
        grazes: Vec::new(),
    };
    obstacles.parts_and_axes_along(
        mover,
        line,
        search.limit,
        #[inline(always)]
        |key, a, b, axis| search.test(mover, obstacles, key, [a, b], axis),
    );
    let hit = search.finish()?;
    if search.has_lost_faces && hit.entry.distance < length {
        // Farther faces may have crowded out near ones, by the order in which
        // they came.
        return sweep_onto_faces(mover, obstacles, line, hit.entry.distance, faces);
    }
    Some(hit)
}

/// Whether a one-way part with this solid normal is in the way of a move in a
/// unit `direction`. Along the surface it is, so that a seam is stepped over
/// and not cut.
#[inline]
pub(crate) fn is_held_back(normal: Vec64, direction: Vec64) -> bool {
    normal.dot(direction) < SAME_SURFACE
}

/// The hits so far. Parts come in no fixed order, and nothing here depends on
/// it.
struct Search<'a> {
    line: Line,
    length: f64,
    /// Hits within this distance of each other are at the same place.
    tie: f64,
    /// Nothing past this distance matters any more.
    limit: f64,
    /// The nearest hit, with its key and its error bound.
    first: Option<(Entry, PairKey, f64)>,
    second_distance: f64,
    /// The hits in the middle of a flat side, and their distances.
    faces: &'a mut Faces,
    face_distances: ArrayVec<f64, MAX_FACES>,
    has_lost_faces: bool,
    /// The last hit in the middle of an arc that was the nearest so far.
    arc: Option<ContactPlane>,
    /// The distance of the nearest hit at or near a corner.
    corner_distance: f64,
    /// The same for a one-way part or a pinch.
    irregular_distance: f64,
    grazes: Vec<(ThinGraze, PairKey)>,
}

impl Search<'_> {
    /// Sweeps one pair of parts, and gives how far the search has still to look.
    #[inline(always)]
    fn test(
        &mut self,
        mover: Placed,
        obstacles: &impl Obstacles,
        key: PairKey,
        [a, b]: [&PlacedPart; 2],
        axis: Option<&CachedAxis>,
    ) -> f64 {
        let error_bound = a.f64_error_bound(*b);
        let by_axis = axis.and_then(|axis| axis.sweep(a, b, self.line, self.limit));
        let outcome = match by_axis {
            Some(outcome) => outcome,
            None => a.sweep(b, self.line, self.limit),
        };
        match outcome {
            Sweep::Hit(entry) if entry.distance <= self.limit + error_bound => {
                let offset = self.line.at(entry.distance);
                if obstacles.one_way_side(key, a, b).is_none() {
                    self.add_solid_hit(key, a, b, entry, error_bound);
                } else if let Some(normal) = one_way_normal(obstacles, mover, key, [a, b], offset)
                    && is_held_back(normal, self.line.direction)
                {
                    self.add_irregular_hit(key, entry, error_bound);
                }
            }
            Sweep::Graze(graze) if obstacles.one_way_side(key, a, b).is_none() => {
                self.add_graze(key, a, b, graze);
            }
            _ => {}
        }
        self.limit + error_bound
    }

    #[inline(always)]
    fn add_solid_hit(
        &mut self,
        key: PairKey,
        a: &PlacedPart,
        b: &PlacedPart,
        entry: Entry,
        error_bound: f64,
    ) {
        let offset = self.line.at(entry.distance);
        self.add_hit(key, entry, error_bound);
        let is_in_middle = entry.face_margin > FACE_MARGIN * a.seam_height(*b, offset);
        if !is_in_middle || entry.is_on_arc {
            self.corner_distance = lesser(self.corner_distance, entry.distance);
            if is_in_middle && self.first.is_some_and(|(_, first, _)| first == key) {
                self.arc = Some(plane_of_hit(key, [a, b], offset, entry.normal));
            }
        } else if self.faces.is_full() {
            self.has_lost_faces = true;
        } else {
            self.face_distances.push(entry.distance);
            self.faces
                .push(plane_of_hit(key, [a, b], offset, entry.normal));
        }
    }

    fn add_irregular_hit(&mut self, key: PairKey, entry: Entry, error_bound: f64) {
        self.add_hit(key, entry, error_bound);
        self.irregular_distance = self.irregular_distance.min(entry.distance);
    }

    #[inline]
    fn add_hit(&mut self, key: PairKey, entry: Entry, error_bound: f64) {
        if let Some((first, first_key, _)) = self.first {
            let farther = greater(first.distance, entry.distance);
            self.second_distance = lesser(self.second_distance, farther);
            if (first.distance, first_key) <= (entry.distance, key) {
                return;
            }
        }
        self.first = Some((entry, key, error_bound));
        self.limit = lesser(entry.distance, self.length) + self.tie;
    }

    #[inline(never)]
    fn add_graze(&mut self, key: PairKey, a: &PlacedPart, b: &PlacedPart, graze: Graze) {
        let Some(graze) = ThinGraze::new(graze, a, b, self.line.direction) else {
            return;
        };
        for index in 0..self.grazes.len() {
            let (other, other_key) = &self.grazes[index];
            if let Some(distance) = graze.pinch(other) {
                let entry = Entry {
                    distance,
                    normal: -self.line.direction,
                    is_corner: true,
                    is_on_arc: false,
                    face_margin: 0.0,
                };
                let error_bound = graze.error_bound().max(other.error_bound());
                self.add_irregular_hit(key.min(*other_key), entry, error_bound);
            }
        }
        self.grazes.push((graze, key));
    }

    #[inline(always)]
    fn finish(&mut self) -> Option<SweepHit> {
        let (mut entry, key, error_bound) = self.first?;
        if entry.distance > self.length + TIGHT * error_bound {
            return None;
        }
        entry.distance = lesser(entry.distance, self.length);
        let limit = self.limit;
        for index in (0..self.faces.len()).rev() {
            if self.face_distances[index] > limit {
                self.faces.remove(index);
            }
        }
        if self.irregular_distance <= limit || self.has_lost_faces {
            self.faces.clear();
        } else if self.faces.len() > 1 {
            sort_distinct(self.faces, |a, b| a.key.cmp(&b.key));
            let normal = self.faces[0].normal;
            if !self
                .faces
                .iter()
                .all(|axis| axis.normal.is_near(normal, SAME_SURFACE))
            {
                self.faces.clear();
            }
        }

        let is_tied = self.second_distance <= limit;
        let mut has_corner = self.corner_distance <= limit;
        // Beside another hit, an arc may be hidden under the next part's side.
        if let Some(arc) = &self.arc
            && arc.key == key
            && !is_tied
        {
            self.faces.push(*arc);
            has_corner = false;
        }
        Some(SweepHit {
            entry,
            key,
            error_bound,
            is_tied,
            has_corner,
        })
    }
}

/// The plane at which `a` meets a solid `b` after a move by `offset`.
#[inline(always)]
fn plane_of_hit(
    key: PairKey,
    [a, b]: [&PlacedPart; 2],
    offset: Vec64,
    normal: Vec64,
) -> ContactPlane {
    ContactPlane {
        key,
        normal,
        depth: 0.0,
        patch: a.contact_patch(b, offset, normal),
        is_one_way: false,
    }
}
