//! The bodies around the path of each member of a heap.
//!
//! A list is made before any member moves, and is read again when those ahead
//! have. So it takes in what is behind the member too, as far back as a body
//! could come from by going along with the heap. Each member moves only once,
//! so no body can come from farther.

use alloc::vec::Vec;
use core::ops::{ControlFlow, Range};

use crate::convex::{CircleDifference, Line, PlacedPart};
use crate::math::tolerance::STANDING_SEAMS;
use crate::math::{Rect, STOP_SEARCH, Vec64, break_if};
use crate::motion::solids::Solids;
use crate::query::Obstacles;
use crate::shape::Placed;
use crate::world::{Body, BodyId, bounds_with_margin};

/// With more around its path, a member is better served by the world's trees.
const MAX_NEIGHBOURS: usize = 24;

/// The lists allow for bodies that stray from the heap's move by this share of
/// its length, as all do a little by rounding. The share affects only speed:
/// more makes the lists longer, and less makes them stale sooner.
const STRAY_SHARE: f64 = 0.125;

pub(super) struct Neighbours {
    /// The heap's move: a unit vector, and the longest shove along it.
    direction: Vec64,
    length: f64,
    /// The indices of the bodies in every list, end to end.
    indices: Vec<u32>,
}

/// One member's stretch of [`Neighbours::indices`].
#[derive(Clone)]
pub(super) struct List(Range<u32>);

/// A member's straight path from where it stands.
pub(super) struct StraightPath<'a> {
    body: BodyId,
    shape: Placed<'a>,
    pub line: Line,
    pub length: f64,
}

impl<'a> StraightPath<'a> {
    /// `direction` is a unit vector.
    #[inline]
    pub fn new(body: BodyId, shape: Placed<'a>, direction: Vec64, length: f64) -> Self {
        let line = Line {
            from: Vec64::ZERO,
            direction,
        };
        Self {
            body,
            shape,
            line,
            length,
        }
    }
}

impl Neighbours {
    pub fn new(direction: Vec64, length: f64) -> Self {
        Self {
            direction,
            length,
            indices: Vec::new(),
        }
    }

    /// Lists the bodies that can come into a path, unless they are many.
    /// The filter is left to [`pairs_along`](Self::pairs_along).
    #[inline]
    pub fn list(&mut self, solids: &Solids, path: &StraightPath) -> Option<List> {
        let shape = path.shape;
        // The move that is made in the end is rounded forward, and looks a seam
        // height past its end. Two seam heights cover both.
        let margin = STRAY_SHARE * self.length + STANDING_SEAMS * shape.seam_height();
        let own = bounds_with_margin(shape, margin as f32);
        let behind = self.direction * -self.length;
        let ahead = path.line.at(path.length);
        let offsets = Rect::from_corners(behind.round(), ahead.round());
        let area = Rect::from_min_max(own.min() + offsets.min(), own.max() + offsets.max());

        let first = self.indices.len();
        let search = solids.view.search_unfiltered(area, |index| {
            if index != path.body.index {
                self.indices.push(index);
                if let Some((_, body)) = solids.view.bodies.at(index) {
                    body.shape.0.prefetch_points();
                }
            }
            break_if(self.indices.len() - first > MAX_NEIGHBOURS)
        });
        if search.is_break() {
            self.indices.truncate(first);
            return None;
        }
        Some(List(first as u32..self.indices.len() as u32))
    }

    /// Whether the lists so far are still complete after one body has moved by
    /// `displacement`.
    pub fn still_cover(&self, displacement: Vec64) -> bool {
        let along = self.direction.dot(displacement).clamp(0.0, self.length);
        let stray = displacement - self.direction * along;
        stray.taxicab() <= STRAY_SHARE * self.length
    }

    /// Visits the pairs of parts that may meet on a path, in no fixed order.
    /// With no list, it searches the world.
    #[inline(always)]
    pub fn pairs_along(
        &self,
        solids: &Solids,
        list: Option<&List>,
        path: &StraightPath,
        mut visit: impl FnMut((BodyId, &Body), &PlacedPart, &PlacedPart) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(List(stretch)) = list else {
            return search_along(solids, path, &mut |obstacle, own, other| {
                let found = solids.view.bodies.at(obstacle);
                found.map_or(ControlFlow::Continue(()), |found| visit(found, own, other))
            });
        };
        let own = path.shape.as_convex();
        for &obstacle in &self.indices[stretch.start as usize..stretch.end as usize] {
            let Some((id, body)) = solids.view.bodies.at(obstacle) else {
                continue;
            };
            // Most circles are ruled out here, at less cost than by the filter.
            if let Some(own) = &own
                && let Some(other) = body.placed().as_convex()
                && let Some(circles) = CircleDifference::of(own, &other)
                && circles.stay_apart(path.line, path.length)
            {
                continue;
            }
            if !solids.view.admits(id, body) {
                continue;
            }
            if let Some(own) = &own
                && let Some(other) = body.placed().as_convex()
            {
                visit((id, body), own, &other)?;
            } else {
                search_along(&body.placed(), path, &mut |_, own, other| {
                    visit((id, body), own, other)
                })?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// It is kept out of line, so that the loop over convex neighbours stays small.
#[inline(never)]
fn search_along(
    obstacles: &impl Obstacles,
    path: &StraightPath,
    visit: &mut dyn FnMut(u32, &PlacedPart, &PlacedPart) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut flow = ControlFlow::Continue(());
    obstacles.parts_along(path.shape, path.line, path.length, |key, own, other| {
        if flow.is_continue() {
            flow = visit(key.obstacle, &own, &other);
        }
        if flow.is_break() {
            STOP_SEARCH
        } else {
            path.length
        }
    });
    flow
}
