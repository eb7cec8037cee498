//! Stretches of lines and circles, of which the boundary of a region is made.

use core::f64::consts::TAU;

use crate::math::{Vec64, sqrt64};

/// A line, measured by length, or a circle, measured by the angle from its `first` radius.
#[derive(Clone, Copy, Debug)]
pub(super) enum Path {
    Line {
        start: Vec64,
        direction: Vec64,
    },
    Arc {
        center: Vec64,
        radius: f64,
        first: Vec64,
    },
}

impl Path {
    pub fn point(self, at: f64) -> Vec64 {
        match self {
            Self::Line { start, direction } => start + direction * at,
            Self::Arc { center, radius, .. } => center + self.normal(at) * radius,
        }
    }

    fn normal(self, at: f64) -> Vec64 {
        match self {
            Self::Line { direction, .. } => -direction.perp(),
            Self::Arc { first, .. } => first.rotate(Vec64::from_angle(at)),
        }
    }

    pub fn meet_line(self, through: Vec64, normal: Vec64, mut found: impl FnMut(f64)) {
        match self {
            Self::Line { start, direction } => {
                found(normal.dot(through - start) / normal.dot(direction))
            }
            Self::Arc {
                center,
                radius,
                first,
            } => {
                let height = normal.dot(through - center);
                if height.abs() <= radius {
                    let half_chord = sqrt64((radius - height) * (radius + height));
                    for across in [half_chord, -half_chord] {
                        found(angle_from(first, normal * height + normal.perp() * across));
                    }
                }
            }
        }
    }

    pub fn meet_circle(self, middle: Vec64, reach: f64, mut found: impl FnMut(f64)) {
        match self {
            Self::Line { start, direction } => {
                let height = direction.cross(middle - start);
                if height.abs() <= reach {
                    let half_chord = sqrt64((reach - height) * (reach + height));
                    found(direction.dot(middle - start) - half_chord);
                    found(direction.dot(middle - start) + half_chord);
                }
            }
            // Two circles meet on a line that is square to the one through their centres.
            Self::Arc { center, radius, .. } => {
                let (between, distance) = (middle - center, (middle - center).length());
                if distance > 0.0 {
                    let normal = between * (1.0 / distance);
                    let height = 0.5 * (distance + (radius - reach) * (radius + reach) / distance);
                    self.meet_line(center + normal * height, normal, found);
                }
            }
        }
    }
}

/// The angle from `first` to `direction`, from 0 to a full turn.
fn angle_from(first: Vec64, direction: Vec64) -> f64 {
    let angle = libm::atan2(first.cross(direction), first.dot(direction));
    if angle < 0.0 { angle + TAU } else { angle }
}

/// A straight or circular stretch of a region's boundary.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Curve {
    pub(super) path: Path,
    pub(super) from: f64,
    pub(super) to: f64,
}

impl Curve {
    /// The point nearest to the origin, and the outward normal there.
    pub fn nearest(&self) -> (Vec64, Vec64) {
        let at = self.nearest_place();
        (self.path.point(at), self.path.normal(at))
    }

    /// What is left without the stretch within `length` of the nearest point.
    pub fn without_nearest(self, length: f64) -> impl Iterator<Item = Self> {
        let (at, span) = match self.path {
            Path::Line { .. } => (self.nearest_place(), length),
            Path::Arc { radius, .. } => (self.nearest_place(), length / radius),
        };
        [
            Self {
                to: at - span,
                ..self
            },
            Self {
                from: at + span,
                ..self
            },
        ]
        .into_iter()
        .filter(|rest| rest.from <= rest.to)
    }

    fn nearest_place(&self) -> f64 {
        match self.path {
            Path::Line { start, direction } => (-start.dot(direction)).clamp(self.from, self.to),
            Path::Arc { center, first, .. } => {
                let facing = angle_from(first, -center);
                let end_is_nearer =
                    self.path.point(self.to).length() < self.path.point(self.from).length();
                match (self.from..=self.to).contains(&facing) {
                    true => facing,
                    false if end_is_nearer => self.to,
                    false => self.from,
                }
            }
        }
    }

    pub fn length(&self) -> f64 {
        match self.path {
            Path::Line { .. } => self.to - self.from,
            Path::Arc { radius, .. } => (self.to - self.from) * radius,
        }
    }

    /// Points along the curve, both ends included, whose chords stray from it by at most `tolerance`.
    pub fn flatten(self, tolerance: f64) -> impl Iterator<Item = Vec64> {
        let steps = match self.path {
            Path::Line { .. } => 1,
            Path::Arc { radius, .. } => {
                (((self.to - self.from) / sqrt64(8.0 * tolerance / radius)) as u32).min(255) + 1
            }
        };
        (0..=steps).map(move |step| {
            self.path
                .point(self.from + (self.to - self.from) * f64::from(step) / f64::from(steps))
        })
    }

    /// The signed area that the curve sweeps as seen from `origin`, and that area's first moment about it.
    /// Summed round a closed boundary, they are those of the inside.
    pub fn sweep(&self, origin: Vec64) -> (f64, Vec64) {
        let (start, end) = (
            self.path.point(self.from) - origin,
            self.path.point(self.to) - origin,
        );
        let area = 0.5 * start.cross(end);
        let moment = (start + end) * (area / 3.0);
        let Path::Arc { center, radius, .. } = self.path else {
            return (area, moment);
        };
        // Add the circular segment between the chord and the arc.
        let turn = self.to - self.from;
        let cap = 0.5 * radius * radius * (turn - libm::sin(turn));
        let half_chord = radius * libm::sin(0.5 * turn);
        let lever = self.path.normal(self.from + 0.5 * turn)
            * (2.0 / 3.0 * half_chord * half_chord * half_chord);
        (area + cap, moment + (center - origin) * cap + lever)
    }
}
