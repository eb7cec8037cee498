//! Discs and half-planes, and where a line or a circle is inside one.
//!
//! With the right parameter along the line or the circle, being inside is
//! always a quadratic being negative.

use crate::math::{ExactPoint, ExactVector, Quadratic, Real};

#[derive(Clone, Copy)]
pub(super) enum Constraint {
    /// The points that are at most `margin` past `point`, along `normal`.
    HalfPlane {
        point: ExactPoint,
        normal: ExactVector,
        margin: f32,
    },
    Disc {
        center: ExactPoint,
        radius: f32,
    },
}

/// A line or a circle, with a parameter t that takes every real value.
#[derive(Clone, Copy)]
pub(super) enum LineOrCircle {
    /// An edge, moved out to its right by `radius`. It starts at t = 0 and ends
    /// at 1.
    Line { edge: ExactVector, radius: f32 },
    /// t is the tangent of half the angle. That leaves out one point, which is
    /// of no account.
    Circle { center: ExactPoint, radius: f32 },
}

type Vector = [Real; 2];

fn dot(a: &Vector, b: &Vector) -> Real {
    &a[0] * &b[0] + &a[1] * &b[1]
}

fn square(value: f32) -> Real {
    Real::from(value) * Real::from(value)
}

/// The normal to the right of an edge, and as long as it.
pub(super) fn outward(edge: ExactVector) -> ExactVector {
    edge.perp().reversed()
}

impl Constraint {
    /// The points that are not past `point`, along `normal`.
    pub fn behind(point: ExactPoint, normal: ExactVector) -> Self {
        Self::HalfPlane {
            point,
            normal,
            margin: 0.0,
        }
    }

    /// A quadratic in t that is negative where the curve is inside.
    pub fn along(self, curve: LineOrCircle) -> Quadratic {
        match curve {
            LineOrCircle::Line { edge, radius } => self.along_line(edge, radius),
            LineOrCircle::Circle { center, radius } => self.along_circle(center, radius),
        }
    }

    /// For a curve that runs along the constraint's own boundary, whether the
    /// outer side of the curve is inside.
    pub fn holds_outer_side(self, curve: LineOrCircle) -> bool {
        match (self, curve) {
            (Self::HalfPlane { normal, .. }, LineOrCircle::Line { edge, .. }) => {
                normal.dot(outward(edge)).is_lt()
            }
            _ => false,
        }
    }

    /// The constraint at the point p + v, as `value` + `gradient`·v + κv·v,
    /// where κ is 1 for a disc and 0 for a half-plane.
    fn around(self, p: ExactPoint) -> (Real, Vector) {
        match self {
            Self::HalfPlane {
                point,
                normal,
                margin,
            } => {
                let normal = Real::coordinates(normal);
                let mut value = dot(&normal, &Real::coordinates(point.to(p)));
                if margin > 0.0 {
                    value = value - Real::from(margin) * dot(&normal, &normal).sqrt();
                }
                (value, normal)
            }
            Self::Disc { center, radius } => {
                let offset = Real::coordinates(center.to(p));
                let value = dot(&offset, &offset) - square(radius);
                (value, offset.map(|part| &part + &part))
            }
        }
    }

    /// That κ.
    fn curvature(self) -> Real {
        Real::from(if matches!(self, Self::Disc { .. }) {
            1.0
        } else {
            0.0
        })
    }

    /// Here v is te + rn / |e|, for the edge e and its normal n.
    fn along_line(self, edge: ExactVector, radius: f32) -> Quadratic {
        let (value, gradient) = self.around(edge.from);
        let along = Real::coordinates(edge);
        let length_squared = dot(&along, &along);
        let a = self.curvature() * &length_squared;
        let b = dot(&gradient, &along);
        if radius == 0.0 {
            return Quadratic { a, b, c: value };
        }
        // Multiplying through by |e| leaves no division, and keeps the sign.
        let length = length_squared.sqrt();
        let outwards = Real::from(radius) * dot(&gradient, &Real::coordinates(outward(edge)));
        Quadratic {
            a: a * &length,
            b: b * &length,
            c: (value + self.curvature() * square(radius)) * &length + outwards,
        }
    }

    /// Here v is r(1 − t², 2t) / (1 + t²), and the result is multiplied through
    /// by 1 + t².
    fn along_circle(self, center: ExactPoint, radius: f32) -> Quadratic {
        let (value, gradient) = self.around(center);
        let constant = value + self.curvature() * square(radius);
        let [x, y] = gradient.map(|part| part * Real::from(radius));
        Quadratic {
            a: &constant - &x,
            b: &y + &y,
            c: constant + x,
        }
    }
}
