//! Slow reference geometry in exact rationals, and seeded inputs to try it on.
//!
//! It shares no code and no method with the library: it works on whole
//! outlines, by cutting edges where they meet and asking which side the pieces
//! are on. It has no separating axes and no convex parts.

mod containment;
mod exact;
mod measure;
mod memory;
mod oversized;
pub mod random;
mod rational;
pub mod rough;
mod union;

pub use containment::union_contains;
pub use exact::relation;
pub use measure::{convex_depth, distance, first_touch};
pub use memory::CountingAllocator;
pub use oversized::oversized_files;
pub use union::{member_relation, union_relation};

/// A point.
pub type Point = [f32; 2];

/// The sign of the gap between two figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the words are those of the library")]
pub enum Verdict {
    Apart,
    Touching,
    Overlapping,
}

/// A placed point, segment or simple polygon with holes, grown by a radius.
#[derive(Clone, Debug)]
pub struct Figure {
    /// One point, two distinct points, or a ring with some area.
    pub outer: Vec<Point>,
    /// Rings inside it.
    pub holes: Vec<Vec<Point>>,
    /// How far it reaches beyond its points.
    pub radius: f32,
    /// Where its origin is.
    pub position: Point,
    /// The cosine and sine of its angle.
    pub rotation: Point,
}

impl Figure {
    /// A figure with no holes and no radius, at the origin.
    pub fn new(outer: Vec<Point>) -> Self {
        Self {
            outer,
            holes: Vec::new(),
            radius: 0.0,
            position: [0.0; 2],
            rotation: [1.0, 0.0],
        }
    }

    /// The same figure somewhere else.
    pub fn at(&self, position: Point) -> Self {
        Self {
            position,
            ..self.clone()
        }
    }

    /// The greatest distance of any of its points from its origin.
    pub fn reach(&self) -> f64 {
        let mut farthest = 0.0f64;
        for &[x, y] in &self.outer {
            farthest = farthest.max(f64::from(x).hypot(y.into()));
        }
        farthest + f64::from(self.radius)
    }
}
