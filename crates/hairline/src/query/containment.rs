//! Whether one shape holds all of another.
//!
//! A convex part with an interior is within a union if it overlaps the union,
//! and no piece of the union's boundary runs through it. That boundary is made
//! of the stretches of the parts' own boundaries that no other part covers.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::mid_phase::box_transform;
use crate::convex::{Convex, PartId, PlacedPart, Stretches};
use crate::math::tolerance::BOX_TRANSFORM_ERROR;
use crate::math::{Rect, Relation, Vec2, break_if};
use crate::shape::Placed;

impl Placed<'_> {
    /// Whether every point of `other` is inside this shape or on its outline.
    /// The answer is exact, and is false if a pose is not finite.
    ///
    /// ```
    /// use hairline::Shape;
    ///
    /// let plot = Shape::rect(100.0, 60.0)?;
    /// let house = Shape::rect(20.0, 20.0)?;
    /// let plot = plot.at([0.0, 0.0]);
    /// assert!(plot.contains_shape(house.at([40.0, 0.0])));
    /// assert!(!plot.contains_shape(house.at([41.0, 0.0])));
    /// # Ok::<(), hairline::ShapeError>(())
    /// ```
    ///
    /// The parts of a compound or a grid count as one, so `other` may lie
    /// across their seams. It may not cover a hole.
    pub fn contains_shape(self, other: Placed) -> bool {
        if !(self.pose.is_finite() && other.pose.is_finite()) {
            return false;
        }
        let search = other.geometry.search(Rect::EVERYTHING, |id, convex| {
            let inner = other.place(id, convex);
            let is_held = match self.as_convex() {
                Some(outer) => outer.contains(inner),
                None => self.union_contains(
                    inner,
                    box_transform(other, self, Vec2::ZERO, 0.0).apply(convex.bounds()),
                ),
            };
            break_if(!is_held)
        });
        search.is_continue()
    }

    /// `area` is a box around `inner`, in this shape's coordinates.
    fn union_contains(self, inner: PlacedPart, area: Rect) -> bool {
        // The parts that can cover some of it.
        let mut parts: Vec<(PartId, Convex)> = Vec::new();
        let search = self.geometry.search(area, |id, convex| {
            let part = self.place(id, convex);
            let can_cover = if inner.convex.is_thin() {
                part.relation(inner) != Relation::Apart
            } else {
                !convex.is_thin() && part.relation(inner) == Relation::Overlapping
            };
            if can_cover {
                parts.push((id, convex.clone()));
            }
            break_if(can_cover && part.contains(inner))
        });
        if search.is_break() {
            return true;
        }
        if parts.len() < 2 {
            return false;
        }
        if !inner.convex.is_thin() {
            return !self.has_boundary_in(inner, &parts);
        }
        let mut uncovered = Stretches::of_segment(inner);
        for (id, convex) in &parts {
            uncovered.subtract(self.place(*id, convex));
        }
        uncovered.is_empty()
    }

    /// Whether this shape's boundary runs through the interior of `inner`,
    /// which these of its `parts` overlap.
    fn has_boundary_in(self, inner: PlacedPart, parts: &[(PartId, Convex)]) -> bool {
        let sharp_edges = sharp_edges(parts);
        for (id, convex) in parts {
            if id.is_block() {
                // It has full cells all round it.
                continue;
            }
            let part = self.place(*id, convex);
            for index in 0..convex.edge_count() {
                let ends = [convex.point(index), convex.point(convex.next(index))];
                // Most sides are a whole seam, or are clear of it. Those are
                // told quickly.
                if convex.radius() == 0.0 {
                    let is_seam = sharp_edges.contains(&[ends[1].to_bits(), ends[0].to_bits()]);
                    if is_seam
                        || self.place(*id, &Convex::new(&ends, 0.0)).relation(inner)
                            != Relation::Overlapping
                    {
                        continue;
                    }
                }
                let side = Stretches::of_side(part, index).within(inner);
                if self.is_exposed(side, part, Rect::around(ends)) {
                    return true;
                }
            }
            if convex.radius() == 0.0 {
                continue;
            }
            for (index, corner) in convex.points().enumerate() {
                let arc = Stretches::of_arc(part, index).within(inner);
                if self.is_exposed(arc, part, Rect::around([corner])) {
                    return true;
                }
            }
        }
        false
    }

    /// Whether the other parts leave some of these stretches of a part's
    /// boundary uncovered. `core` is a box around that piece of its core.
    fn is_exposed(self, mut stretches: Stretches, part: PlacedPart, core: Rect) -> bool {
        if stretches.is_empty() {
            return false;
        }
        let area = core.grown(part.convex.radius() + BOX_TRANSFORM_ERROR * self.geometry.reach());
        let search = self.geometry.search(area, |id, other| {
            if id == part.id || other.is_thin() {
                return ControlFlow::Continue(());
            }
            stretches.subtract(self.place(id, other));
            break_if(stretches.is_empty())
        });
        search.is_continue()
    }
}

/// The edges of the parts that have no radius, each as the bits of its ends.
fn sharp_edges(parts: &[(PartId, Convex)]) -> BTreeSet<[[u32; 2]; 2]> {
    let mut edges = BTreeSet::new();
    for (_, convex) in parts {
        if convex.radius() == 0.0 {
            for index in 0..convex.edge_count() {
                edges.insert([index, convex.next(index)].map(|end| convex.point(end).to_bits()));
            }
        }
    }
    edges
}
