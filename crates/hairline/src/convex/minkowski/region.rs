//! A stored Minkowski difference, and the cutting of one boundary by another.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::curve::{Curve, Path};
use super::difference::{Side, for_each_side};
use super::distance::PointDistance;
use super::line_clip::LineClip;
use crate::convex::line::{Line, Sweep};
use crate::convex::part::Convex;
use crate::convex::placed_part::PlacedPart;
use crate::math::tolerance::{CUT_OVERHANG, FLATTENING, THIN_GAP};
use crate::math::{Pose, Vec64, sort_distinct, sqrt64};

/// A convex polygon grown by a radius.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    sides: Vec<Side>,
    radius: f64,
    /// The box around the polygon, without the radius.
    min: Vec64,
    max: Vec64,
    error_bound: f64,
    /// Whether it is the difference of two bare points or segments.
    is_thin: bool,
}

impl Region {
    /// The points of a part, in its own coordinates.
    pub fn of(part: &Convex) -> Self {
        Self::difference(
            PlacedPart::whole(&Convex::point_at_origin(), Pose::IDENTITY),
            PlacedPart::whole(part, Pose::IDENTITY),
        )
    }

    /// The moves of `a` that leave it meeting `b`.
    pub fn difference(a: PlacedPart, b: PlacedPart) -> Self {
        let mut sides = Vec::with_capacity(a.convex.len() + b.convex.len());
        for_each_side(a, b, |side, _| sides.push(side));
        let mut min = sides[0].start;
        let mut max = min;
        for Side { start, .. } in &sides {
            min = Vec64::new(min.x.min(start.x), min.y.min(start.y));
            max = Vec64::new(max.x.max(start.x), max.y.max(start.y));
        }
        Self {
            sides,
            radius: a.radii(b),
            min,
            max,
            error_bound: a.f64_error_bound(b),
            is_thin: a.are_both_thin(b),
        }
    }

    /// The distance of its farthest point from the origin.
    pub fn reach(&self) -> f64 {
        let mut farthest = 0.0f64;
        for side in &self.sides {
            farthest = farthest.max(side.start.dot(side.start));
        }
        sqrt64(farthest) + self.radius
    }

    /// The signed distance of a point, negative inside, and the outward normal
    /// there.
    pub fn distance(&self, point: Vec64) -> (f64, Vec64) {
        let mut search = PointDistance::new(point);
        for side in &self.sides {
            search.add(side);
        }
        let (distance, normal) = search.finish(self.error_bound);
        (distance - self.radius, normal)
    }

    /// Whether a point is strictly inside the region when that is grown by
    /// `growth`, which may be negative.
    pub fn contains(&self, point: Vec64, growth: f64) -> bool {
        let radius = self.radius + growth;
        let outside_x = (self.min.x - point.x).max(point.x - self.max.x);
        let outside_y = (self.min.y - point.y).max(point.y - self.max.y);
        // The cheap tests come first. Only round corners need the last.
        outside_x.max(outside_y) < radius
            && self.sides.iter().all(|side| side.height(point) < radius)
            && (radius <= 0.0 || self.distance(point).0 < growth)
    }

    /// The outcome for a line that starts outside the region or on its
    /// boundary.
    pub fn sweep(&self, line: Line) -> Sweep {
        let mut clip = LineClip::new(line, self.radius, self.is_thin, self.error_bound);
        for side in &self.sides {
            clip.add(side);
        }
        clip.sweep()
    }

    /// The flat sides that a point is at most `max_depth` behind. Each comes as
    /// its normal and that depth, which is zero if the point is on or outside
    /// it.
    pub fn planes_near(
        &self,
        point: Vec64,
        max_depth: f64,
    ) -> impl Iterator<Item = (Vec64, f64)> + '_ {
        let radius = if self.is_thin {
            THIN_GAP * self.error_bound
        } else {
            self.radius
        };
        self.sides.iter().filter_map(move |side| {
            let depth = radius - side.height(point);
            let is_near = side.length > 0.0 && depth <= max_depth;
            let depth = if depth > self.error_bound { depth } else { 0.0 };
            is_near.then_some((side.normal(), depth))
        })
    }

    /// The boundary of the region grown by `growth`: each side, and the arc
    /// that follows it if the corners are round.
    pub fn boundary(&self, growth: f64) -> impl Iterator<Item = Curve> + '_ {
        debug_assert!(growth >= 0.0);
        let radius = self.radius + growth;
        (0..self.sides.len()).flat_map(move |index| {
            let side = &self.sides[index];
            let next = &self.sides[(index + 1) % self.sides.len()];
            let arc = (radius > 0.0).then(|| corner_arc(side, next, radius));
            core::iter::once(moved_out(side, radius)).chain(arc)
        })
    }

    /// The corners of a polygon that is at most `tolerance` inside the region.
    /// Some may be repeated.
    pub fn flatten(&self, tolerance: f64) -> impl Iterator<Item = Vec64> + '_ {
        // Each curve starts where the last one ended.
        self.boundary(0.0)
            .flat_map(move |curve| curve.flatten(tolerance).skip(1))
    }

    /// Gives `keep` the stretches of `curve` that lie outside the region grown
    /// by `growth`.
    pub fn cut(&self, curve: Curve, growth: f64, mut keep: impl FnMut(Curve)) {
        let radius = self.radius + growth;
        if let Path::Line { start, direction } = curve.path
            && radius <= 0.0
        {
            return curve.without(self.chord(start, direction, radius), keep);
        }
        let cuts = self.crossings(curve, radius);
        // Between two cuts the curve is all inside or all outside, so its
        // middle tells. Neighbours that are both outside are joined again.
        let mut outside: Option<Curve> = None;
        for span in cuts.windows(2) {
            let from = span[0];
            let to = span[1];
            let is_inside = self.contains(curve.path.point(0.5 * (from + to)), growth);
            if is_inside {
                if let Some(stretch) = outside.take() {
                    keep(stretch);
                }
            } else if let Some(stretch) = &mut outside {
                stretch.to = to;
            } else {
                outside = Some(Curve { from, to, ..curve });
            }
        }
        if let Some(stretch) = outside {
            keep(stretch);
        }
    }

    /// The distances along a line between which it is behind every side, once
    /// those are moved out by `radius`. They are out of order if it never is.
    fn chord(&self, start: Vec64, direction: Vec64, radius: f64) -> [f64; 2] {
        let mut enter = f64::NEG_INFINITY;
        let mut exit = f64::INFINITY;
        for side in &self.sides {
            let height = side.height(start) - radius;
            let rise = direction.cross(side.direction);
            let crossing = -height / rise;
            enter = select_unpredictable((rise < 0.0) & (crossing > enter), crossing, enter);
            exit = select_unpredictable((rise > 0.0) & (crossing < exit), crossing, exit);
            if rise == 0.0 && height >= 0.0 {
                return [f64::INFINITY, f64::NEG_INFINITY];
            }
        }
        [enter, exit]
    }

    /// The curve's two ends, and each place between where it may cross the
    /// polygon grown by `radius`, in order.
    fn crossings(&self, curve: Curve, radius: f64) -> Vec<f64> {
        let path = curve.path;
        let overhang = CUT_OVERHANG * ((self.max - self.min).taxicab() + radius.abs());
        let mut cuts = alloc::vec![curve.from, curve.to];
        for side in &self.sides {
            let on_line = side.start + side.normal() * radius;
            path.meet_line(on_line, side.normal(), |cut| {
                let along = side.direction.dot(path.point(cut) - side.start);
                if (-overhang..=side.length + overhang).contains(&along) {
                    cuts.push(cut);
                }
            });
            if radius > 0.0 {
                path.meet_circle(side.start, radius, |cut| cuts.push(cut));
            }
        }
        // This also drops the infinities and NaNs that parallel lines give.
        cuts.retain(|cut| (curve.from..=curve.to).contains(cut));
        sort_distinct(&mut cuts, f64::total_cmp);
        cuts
    }
}

fn moved_out(side: &Side, radius: f64) -> Curve {
    Curve {
        path: Path::Line {
            start: side.start + side.normal() * radius,
            direction: side.direction,
        },
        from: 0.0,
        to: side.length,
    }
}

/// The arc round the corner between two sides.
fn corner_arc(side: &Side, next: &Side, radius: f64) -> Curve {
    // A corner turns by 0 to π, so a negative sine is only rounding.
    let sin = side.direction.cross(next.direction).abs();
    let cos = side.direction.dot(next.direction);
    Curve {
        path: Path::Circle {
            center: next.start,
            radius,
            zero_direction: side.normal(),
        },
        from: 0.0,
        to: libm::atan2(sin, cos),
    }
}

impl Convex {
    /// The corners of a polygon that stands for the part. A round outline is at
    /// most [`FLATTENING`] of its radius outside it.
    pub fn flattened(&self) -> impl Iterator<Item = Vec64> {
        let corners: Vec<Vec64> = if self.radius() == 0.0 {
            self.points().map(Vec64::from).collect()
        } else {
            let tolerance = f64::from(FLATTENING) * f64::from(self.radius());
            Region::of(self).flatten(tolerance).collect()
        };
        corners.into_iter()
    }
}
