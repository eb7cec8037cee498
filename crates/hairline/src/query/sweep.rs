//! The first hit of a shape that moves in a straight line among obstacles.

use alloc::vec::Vec;

use super::obstacles::{Obstacles, PairKey};
use super::pinch::ThinGraze;
use super::touches::ContactPlane;
use crate::convex::{Entry, Graze, Line, Piece, Sweep};
use crate::math::Vec64;
use crate::math::tolerance::{FACE_MARGIN, SAME_SURFACE, TIGHT, seam_height};
use crate::shape::Placed;

/// The first pair of parts that a move would make overlap.
#[derive(Clone, Debug)]
pub(crate) struct SweepHit {
    pub entry: Entry,
    pub key: PairKey,
    pub error_bound: f64,
    /// Whether another pair is hit at the same place, but for rounding.
    pub is_tied: bool,
    /// If all that is hit there is one flat surface, well away from any seam,
    /// these are its parts. Otherwise it is empty, and it takes
    /// [`Touches`](super::Touches) to find out what is there.
    pub faces: Vec<ContactPlane>,
}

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
    debug_assert!(length >= 0.0);
    let start = mover.pose.position64() + line.from;
    let mut search = Search {
        line,
        length,
        tie: seam_height(start, mover.geometry.reach()),
        first: None,
        second_distance: f64::INFINITY,
        faces: Vec::new(),
        irregular_distance: f64::INFINITY,
        grazes: Vec::new(),
    };
    obstacles.parts_along(mover, line, search.limit(), |key, a, b| {
        match a.sweep(&b, line, search.limit()) {
            Sweep::Hit(entry) if entry.distance <= search.limit() + a.error_bound(b) => {
                let offset = line.at(entry.distance);
                if obstacles.one_way_side(key, &a, &b).is_none() {
                    search.add_solid_hit(key, &a, &b, entry);
                } else if let Some(normal) = obstacles.one_way_normal(mover, key, [&a, &b], offset)
                    && is_held_back(normal, line.direction)
                {
                    search.add_irregular_hit(key, entry, a.error_bound(b));
                }
            }
            Sweep::Graze(graze) if obstacles.one_way_side(key, &a, &b).is_none() => {
                search.add_graze(key, &a, &b, graze);
            }
            _ => {}
        }
        search.limit() + a.error_bound(b)
    });
    search.finish()
}

/// Whether a one-way part with this solid normal is in the way of a move in a unit
/// `direction`. Along the surface it is, so that a seam is stepped over and not cut.
#[inline]
pub(crate) fn is_held_back(normal: Vec64, direction: Vec64) -> bool {
    normal.dot(direction) < SAME_SURFACE
}

/// The hits so far. Parts come in no fixed order, and nothing here depends on it.
struct Search {
    line: Line,
    length: f64,
    /// Hits within this distance of each other are at the same place.
    tie: f64,
    /// The nearest hit, with its key and its error bound.
    first: Option<(Entry, PairKey, f64)>,
    second_distance: f64,
    /// The hits in the middle of a flat side, each with its distance.
    faces: Vec<(ContactPlane, f64)>,
    /// The distance of the nearest hit of any other kind.
    irregular_distance: f64,
    grazes: Vec<(ThinGraze, PairKey)>,
}

impl Search {
    /// Nothing past this distance matters any more.
    #[inline]
    fn limit(&self) -> f64 {
        let nearest = self.first.map_or(self.length, |(entry, ..)| entry.distance);
        nearest.min(self.length) + self.tie
    }

    #[inline]
    fn add_solid_hit(&mut self, key: PairKey, a: &Piece, b: &Piece, entry: Entry) {
        let offset = self.line.at(entry.distance);
        if entry.face_margin <= FACE_MARGIN * a.seam_height(*b, offset) {
            return self.add_irregular_hit(key, entry, a.error_bound(*b));
        }
        self.add_hit(key, entry, a.error_bound(*b));
        let face = ContactPlane {
            key,
            normal: entry.normal,
            depth: 0.0,
            patch: a.contact_patch(b, offset, entry.normal),
            is_one_way: false,
        };
        self.faces.push((face, entry.distance));
    }

    fn add_irregular_hit(&mut self, key: PairKey, entry: Entry, error_bound: f64) {
        self.add_hit(key, entry, error_bound);
        self.irregular_distance = self.irregular_distance.min(entry.distance);
    }

    #[inline]
    fn add_hit(&mut self, key: PairKey, entry: Entry, error_bound: f64) {
        if let Some((first, first_key, _)) = self.first {
            self.second_distance = self.second_distance.min(first.distance.max(entry.distance));
            if (first.distance, first_key) <= (entry.distance, key) {
                return;
            }
        }
        self.first = Some((entry, key, error_bound));
    }

    fn add_graze(&mut self, key: PairKey, a: &Piece, b: &Piece, graze: Graze) {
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
                    face_margin: 0.0,
                };
                let error_bound = graze.error_bound().max(other.error_bound());
                self.add_irregular_hit(key.min(*other_key), entry, error_bound);
            }
        }
        self.grazes.push((graze, key));
    }

    #[inline]
    fn finish(mut self) -> Option<SweepHit> {
        let (mut entry, key, error_bound) = self.first?;
        if entry.distance > self.length + TIGHT * error_bound {
            return None;
        }
        entry.distance = entry.distance.min(self.length);
        let limit = self.limit();
        self.faces.retain(|(_, distance)| *distance <= limit);
        let is_same_surface =
            |(face, _): &(ContactPlane, f64)| face.normal.is_near(entry.normal, SAME_SURFACE);
        if self.irregular_distance <= limit || !self.faces.iter().all(is_same_surface) {
            self.faces.clear();
        }
        Some(SweepHit {
            entry,
            key,
            error_bound,
            is_tied: self.second_distance <= limit,
            faces: self.faces.into_iter().map(|(face, _)| face).collect(),
        })
    }
}
