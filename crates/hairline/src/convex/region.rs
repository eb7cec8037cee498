//! Convex regions with round corners, and the cutting of one's boundary by another.

use alloc::vec::Vec;

use super::curve::{Curve, Path};
use super::line::{Line, Sweep};
use super::line_clip::LineClip;
use super::minkowski::{Probe, Side, for_each_side};
use super::part::Convex;
use super::piece::Piece;
use crate::math::tolerance::{CUT_OVERHANG, THIN_GAP};
use crate::math::{Pose, Vec64};

/// A convex polygon grown by a radius.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    sides: Vec<Side>,
    radius: f64,
    /// The box around the polygon.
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
            Piece::whole(&Convex::point_at_origin(), Pose::IDENTITY),
            Piece::whole(part, Pose::IDENTITY),
        )
    }

    /// The moves of `a` that leave it meeting `b`.
    pub fn difference(a: Piece, b: Piece) -> Self {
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
            error_bound: a.error_bound(b),
            is_thin: a.are_both_thin(b),
        }
    }

    /// The signed distance of a point, negative inside, and the outward normal there.
    pub fn distance(&self, point: Vec64) -> (f64, Vec64) {
        let mut probe = Probe::new(point);
        self.sides.iter().for_each(|side| probe.add(side, ()));
        let (distance, normal) = probe.finish(self.error_bound);
        (distance - self.radius, normal)
    }

    /// Whether a point is strictly inside the region when that is grown by `growth`, which may be negative.
    pub fn contains(&self, point: Vec64, growth: f64) -> bool {
        let reach = self.radius + growth;
        let outside_box = (self.min.x - point.x)
            .max(point.x - self.max.x)
            .max(self.min.y - point.y)
            .max(point.y - self.max.y);
        outside_box < reach
            && self.sides.iter().all(|side| side.height(point) < reach)
            && (reach <= 0.0 || self.distance(point).0 < growth)
    }

    /// The outcome for a line that starts outside the region or on its boundary.
    pub fn sweep(&self, line: Line) -> Sweep {
        let mut clip = LineClip::new(line, self.radius, self.is_thin, self.error_bound);
        for side in &self.sides {
            clip.add(side);
        }
        clip.sweep()
    }

    /// The flat sides that a point is at most `max_depth` behind. Each comes as
    /// its normal and that depth, which is zero if the point is on or outside it.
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
            is_near.then(|| (side.normal(), depth))
        })
    }

    /// The boundary of the region grown by `growth`, which is zero or more.
    pub fn boundary(&self, growth: f64) -> impl Iterator<Item = Curve> + '_ {
        let radius = self.radius + growth;
        self.sides
            .iter()
            .zip(self.sides.iter().cycle().skip(1))
            .flat_map(move |(side, next)| {
                let line = Path::Line {
                    start: side.start + side.normal() * radius,
                    direction: side.direction,
                };
                let arc = (radius > 0.0).then(|| {
                    let turn = libm::atan2(
                        side.direction.cross(next.direction).abs(),
                        side.direction.dot(next.direction),
                    );
                    Curve {
                        path: Path::Arc {
                            center: next.start,
                            radius,
                            first: side.normal(),
                        },
                        from: 0.0,
                        to: turn,
                    }
                });
                [
                    Some(Curve {
                        path: line,
                        from: 0.0,
                        to: side.length,
                    }),
                    arc,
                ]
                .into_iter()
                .flatten()
            })
    }

    /// Gives `keep` the stretches of `curve` that lie outside the region grown by `growth`.
    pub fn cut(&self, curve: Curve, growth: f64, mut keep: impl FnMut(Curve)) {
        let reach = self.radius + growth;
        let mut stops = alloc::vec![curve.from, curve.to];
        let slack = CUT_OVERHANG * ((self.max - self.min).taxicab() + reach.abs());
        for side in &self.sides {
            curve
                .path
                .meet_line(side.start + side.normal() * reach, side.normal(), |stop| {
                    let along = side.direction.dot(curve.path.point(stop) - side.start);
                    stops.extend(
                        (-slack..=side.length + slack)
                            .contains(&along)
                            .then_some(stop),
                    );
                });
            if reach > 0.0 {
                curve
                    .path
                    .meet_circle(side.start, reach, |stop| stops.push(stop));
            }
        }
        stops.retain(|stop| (curve.from..=curve.to).contains(stop));
        stops.sort_unstable_by(f64::total_cmp);

        let mut outside: Option<Curve> = None;
        for span in stops.windows(2) {
            if self.contains(curve.path.point(0.5 * (span[0] + span[1])), growth) {
                outside.take().map(&mut keep);
            } else {
                outside
                    .get_or_insert(Curve {
                        from: span[0],
                        ..curve
                    })
                    .to = span[1];
            }
        }
        outside.map(keep);
    }
}
