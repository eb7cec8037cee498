//! Stretches of lines and circles, of which the boundary of a region is made.

use core::f64::consts::TAU;

use crate::math::{Vec64, sort_distinct, sqrt64};

/// The most chords that one arc is drawn with.
const MAX_CHORDS: u32 = 256;

/// A whole line or circle. A *parameter* names a place on it: a length from
/// `start`, or an angle from `zero_direction`.
#[derive(Clone, Copy, Debug)]
pub(super) enum Path {
    Line {
        start: Vec64,
        direction: Vec64,
    },
    Circle {
        center: Vec64,
        radius: f64,
        zero_direction: Vec64,
    },
}

impl Path {
    pub fn point(self, parameter: f64) -> Vec64 {
        match self {
            Self::Line { start, direction } => start + direction * parameter,
            Self::Circle { center, radius, .. } => center + self.normal(parameter) * radius,
        }
    }

    /// The outward unit normal.
    fn normal(self, parameter: f64) -> Vec64 {
        match self {
            Self::Line { direction, .. } => -direction.perp(),
            Self::Circle { zero_direction, .. } => {
                zero_direction.rotate(Vec64::from_angle(parameter))
            }
        }
    }

    /// Gives `found` each parameter at which the path crosses a line. For a
    /// parallel line, that is one that is not finite.
    pub fn meet_line(self, on_line: Vec64, normal: Vec64, mut found: impl FnMut(f64)) {
        match self {
            Self::Line { start, direction } => {
                found(normal.dot(on_line - start) / normal.dot(direction));
            }
            Self::Circle {
                center,
                radius,
                zero_direction,
            } => {
                let height = normal.dot(on_line - center);
                if height.abs() <= radius {
                    let half_chord = half_chord(radius, height);
                    for across in [half_chord, -half_chord] {
                        let crossing = normal * height + normal.perp() * across;
                        found(angle_between(zero_direction, crossing));
                    }
                }
            }
        }
    }

    /// Gives `found` each parameter at which the path crosses a circle.
    pub fn meet_circle(self, other_center: Vec64, other_radius: f64, mut found: impl FnMut(f64)) {
        match self {
            Self::Line { start, direction } => {
                let height = direction.cross(other_center - start);
                if height.abs() <= other_radius {
                    let middle = direction.dot(other_center - start);
                    let half_chord = half_chord(other_radius, height);
                    found(middle - half_chord);
                    found(middle + half_chord);
                }
            }
            Self::Circle { center, radius, .. } => {
                let between = other_center - center;
                let distance = between.length();
                if distance > 0.0 {
                    // Two circles meet on their radical line, which is square
                    // to `between` at (d² + r₁² − r₂²) / 2d from the first.
                    let normal = between * (1.0 / distance);
                    let squares = (radius - other_radius) * (radius + other_radius);
                    let height = 0.5 * (distance + squares / distance);
                    self.meet_line(center + normal * height, normal, found);
                }
            }
        }
    }
}

/// Half the length of a circle's chord at `height` from the centre. The squares
/// are subtracted in factored form, which stays accurate near a tangent.
#[inline]
pub(in crate::convex) fn half_chord(radius: f64, height: f64) -> f64 {
    sqrt64((radius - height) * (radius + height))
}

/// The angle from one direction to another, from 0 to a full turn.
fn angle_between(from: Vec64, to: Vec64) -> f64 {
    let angle = libm::atan2(from.cross(to), from.dot(to));
    if angle < 0.0 { angle + TAU } else { angle }
}

/// A straight or circular stretch of a region's boundary.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Curve {
    pub(super) path: Path,
    /// The parameters of its ends.
    pub(super) from: f64,
    pub(super) to: f64,
}

impl Curve {
    /// The stretch between two distances along a line. Its normal is to the
    /// right of the unit `direction`.
    pub fn segment(start: Vec64, direction: Vec64, [from, to]: [f64; 2]) -> Self {
        Self {
            path: Path::Line { start, direction },
            from,
            to,
        }
    }

    /// Gives `keep` the stretches that are not past a line, along its unit
    /// `normal`.
    pub fn clip(self, on_line: Vec64, normal: Vec64, mut keep: impl FnMut(Self)) {
        let mut cuts = alloc::vec![self.from, self.to];
        self.path.meet_line(on_line, normal, |cut| {
            if self.from < cut && cut < self.to {
                cuts.push(cut);
            }
        });
        sort_distinct(&mut cuts, f64::total_cmp);
        for span in cuts.windows(2) {
            let middle = self.path.point(0.5 * (span[0] + span[1]));
            if normal.dot(middle - on_line) <= 0.0 {
                keep(Self {
                    from: span[0],
                    to: span[1],
                    ..self
                });
            }
        }
    }

    /// Gives `keep` the stretches that are not strictly between two parameters.
    #[inline]
    pub(super) fn without(self, [from, to]: [f64; 2], mut keep: impl FnMut(Self)) {
        if !(from < to && from < self.to && to > self.from) {
            return keep(self);
        }
        if from > self.from {
            keep(Self { to: from, ..self });
        }
        if to < self.to {
            keep(Self { from: to, ..self });
        }
    }

    /// Gives `keep` at least the stretches that are outside a disc about the
    /// origin.
    #[inline]
    pub fn outside_disc(self, disc_radius: f64, mut keep: impl FnMut(Self)) {
        match self.path {
            Path::Line { start, direction } => {
                // It is NaN if the line misses the disc, which takes nothing.
                let half_chord = half_chord(disc_radius, start.cross(direction));
                let middle = -start.dot(direction);
                self.without([middle - half_chord, middle + half_chord], keep);
            }
            Path::Circle { center, radius, .. } => {
                if center.length() + radius >= disc_radius {
                    keep(self);
                }
            }
        }
    }

    /// The point nearest to the origin, and the outward normal there.
    pub fn nearest(&self) -> (Vec64, Vec64) {
        let parameter = self.nearest_parameter();
        (self.path.point(parameter), self.path.normal(parameter))
    }

    /// What is left without the stretch within `length` of the nearest point.
    pub fn without_nearest(self, length: f64) -> impl Iterator<Item = Self> {
        let nearest = self.nearest_parameter();
        let span = match self.path {
            Path::Line { .. } => length,
            Path::Circle { radius, .. } => length / radius,
        };
        let before = Self {
            to: nearest - span,
            ..self
        };
        let after = Self {
            from: nearest + span,
            ..self
        };
        [before, after]
            .into_iter()
            .filter(|rest| rest.from <= rest.to)
    }

    fn nearest_parameter(&self) -> f64 {
        match self.path {
            Path::Line { start, direction } => (-start.dot(direction)).clamp(self.from, self.to),
            Path::Circle {
                center,
                zero_direction,
                ..
            } => {
                let towards_origin = angle_between(zero_direction, -center);
                if (self.from..=self.to).contains(&towards_origin) {
                    towards_origin
                } else if self.end().length() < self.start().length() {
                    self.to
                } else {
                    self.from
                }
            }
        }
    }

    fn start(&self) -> Vec64 {
        self.path.point(self.from)
    }

    fn end(&self) -> Vec64 {
        self.path.point(self.to)
    }

    pub fn length(&self) -> f64 {
        match self.path {
            Path::Line { .. } => self.to - self.from,
            Path::Circle { radius, .. } => (self.to - self.from) * radius,
        }
    }

    /// Points along the curve, both ends included, whose chords stray from it
    /// by at most `tolerance`.
    pub fn flatten(self, tolerance: f64) -> impl Iterator<Item = Vec64> {
        let span = self.to - self.from;
        let chords = match self.path {
            Path::Line { .. } => 1,
            Path::Circle { radius, .. } => {
                // A chord over an angle θ strays by about rθ²/8.
                let max_angle = sqrt64(8.0 * tolerance / radius);
                ((span / max_angle) as u32).min(MAX_CHORDS - 1) + 1
            }
        };
        (0..=chords).map(move |index| {
            let along = span * f64::from(index) / f64::from(chords);
            self.path.point(self.from + along)
        })
    }

    /// The signed area between the curve and `origin`, and that area's first
    /// moment about `origin`. Summed round a closed boundary, they are those of
    /// the inside.
    pub fn area_and_moment(&self, origin: Vec64) -> (f64, Vec64) {
        // The triangle from the origin to the two ends.
        let start = self.start() - origin;
        let end = self.end() - origin;
        let area = 0.5 * start.cross(end);
        let moment = (start + end) * (area / 3.0);
        let Path::Circle { center, radius, .. } = self.path else {
            return (area, moment);
        };

        // The circular segment between the chord and the arc. Its moment about
        // the centre is two thirds of the cube of half the chord.
        let angle = self.to - self.from;
        let segment_area = 0.5 * radius * radius * (angle - libm::sin(angle));
        let half_chord = radius * libm::sin(0.5 * angle);
        let bisector = self.path.normal(self.from + 0.5 * angle);
        let about_center = bisector * (2.0 / 3.0 * half_chord * half_chord * half_chord);
        (
            area + segment_area,
            moment + (center - origin) * segment_area + about_center,
        )
    }
}
