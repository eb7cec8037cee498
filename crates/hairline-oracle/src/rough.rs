//! Convex geometry in plain f64, by trying every edge with every point. It is
//! quick enough to judge whole games, which turn to the exact verdict only
//! where a gap is too narrow for f64.

use std::ops::{Add, Mul, Neg, Sub};

use crate::{Figure, Point};

/// A point or a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Vector(pub f64, pub f64);

impl Vector {
    /// From anything that holds two f32.
    pub fn of(point: impl Into<Point>) -> Self {
        let [x, y] = point.into();
        Self(x.into(), y.into())
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    /// A quarter turn from +x towards +y.
    pub fn perp(self) -> Self {
        Self(-self.1, self.0)
    }

    /// The Euclidean length.
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The same direction at length 1.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length())
    }

    /// Turned by the angle with this cosine and sine.
    pub fn rotated(self, rotation: Self) -> Self {
        self * rotation.0 + self.perp() * rotation.1
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl Neg for Vector {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1.0
    }
}

/// A point, a segment or a convex ring in the world, grown by a radius.
#[derive(Clone, Debug)]
pub struct Convex {
    points: Vec<Vector>,
    radius: f64,
    /// The corners of its box.
    bounds: [Vector; 2],
}

impl Convex {
    /// The hull of some points.
    pub fn hull(mut points: Vec<Vector>, radius: f64) -> Self {
        points.sort_by(|a, b| a.partial_cmp(b).expect("the points are finite"));
        points.dedup();
        let mut ring: Vec<Vector> = Vec::new();
        for _half in 0..2 {
            let start = ring.len();
            for &point in &points {
                while let [.., a, b] = ring[start..]
                    && (b - a).perp().dot(point - a) <= 0.0
                {
                    ring.pop();
                }
                ring.push(point);
            }
            ring.pop();
            points.reverse();
        }
        let points = if ring.is_empty() { points } else { ring };
        let mut convex = Self {
            points,
            radius,
            bounds: Default::default(),
        };
        let [x, y] = [Vector(1.0, 0.0), Vector(0.0, 1.0)].map(|axis| convex.span(axis));
        convex.bounds = [Vector(x[0], y[0]), Vector(x[1], y[1])];
        convex
    }

    /// A convex figure where it stands.
    pub fn of(figure: &Figure) -> Self {
        let place = |&point| {
            Vector::of(figure.position) + Vector::of(point).rotated(Vector::of(figure.rotation))
        };
        Self::hull(
            figure.outer.iter().map(place).collect(),
            figure.radius.into(),
        )
    }

    /// All that it covers between two shifts.
    pub fn swept(&self, from: Vector, to: Vector) -> Self {
        let points = self
            .points
            .iter()
            .flat_map(|&point| [point + from, point + to]);
        Self::hull(points.collect(), self.radius)
    }

    /// The mean of its points.
    pub fn middle(&self) -> Vector {
        let sum = self
            .points
            .iter()
            .fold(Vector::default(), |sum, &point| sum + point);
        sum * (1.0 / self.points.len() as f64)
    }

    /// The least and the most that it reaches along a unit axis.
    pub fn span(&self, axis: Vector) -> [f64; 2] {
        let mut span = [f64::INFINITY, f64::NEG_INFINITY];
        for point in &self.points {
            span = [span[0].min(point.dot(axis)), span[1].max(point.dot(axis))];
        }
        [span[0] - self.radius, span[1] + self.radius]
    }

    /// The flat side that faces exactly along a unit `direction`, if it has
    /// one.
    pub fn face(&self, direction: Vector) -> Option<Self> {
        let front = self.span(direction)[1];
        let ends = self
            .points
            .iter()
            .filter(|point| point.dot(direction) == front);
        let ends: Vec<Vector> = ends.copied().collect();
        (ends.len() == 2).then(|| Self::hull(ends, 0.0))
    }

    /// Whether the two boxes are within a distance of each other.
    pub fn is_near(&self, other: &Self, distance: f64) -> bool {
        let ahead = other.bounds[0] - self.bounds[1];
        let behind = self.bounds[0] - other.bounds[1];
        ahead.0.max(ahead.1).max(behind.0).max(behind.1) <= distance
    }

    fn edges(&self) -> impl Iterator<Item = [Vector; 2]> {
        let ends = self.points.iter().cycle().skip(1);
        self.points.iter().zip(ends).map(|(&a, &b)| [a, b])
    }

    /// The distance to `other`, or minus the depth in it, and the direction in
    /// which moving `self` adds to that.
    pub fn gap(&self, other: &Self) -> (f64, Vector) {
        let mut best = (f64::NEG_INFINITY, Vector(1.0, 0.0));
        let mut try_axis = |axis: Vector| {
            if axis != Vector::default() {
                let axis = axis.unit();
                let width = self.span(axis)[0] - other.span(axis)[1];
                if width > best.0 {
                    best = (width, axis);
                }
            }
        };
        for [a, b] in self.edges().chain(other.edges()) {
            try_axis((b - a).perp());
            try_axis((a - b).perp());
        }
        for &own in &self.points {
            for &theirs in &other.points {
                try_axis(own - theirs);
            }
        }
        try_axis(Vector(1.0, 0.0));
        best
    }
}
