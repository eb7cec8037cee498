//! A rectangle of the world that has the stage's proportions, so that a scene
//! fills a laptop and an upright phone alike.

use hairline::{Body, Rect, Shape, Vec2};

use crate::camera::Framing;
use crate::geometry::{centered, inset};
use crate::outcome::Outcome;

/// A stage that is longer than this many times its width gets margins.
const MAX_ASPECT: f32 = 2.8;

/// The share by which a room may be too wide or too narrow. A phone's address
/// bar comes and goes within that.
const MAX_MISFIT: f32 = 0.1;

/// Its middle is the origin.
#[derive(Clone, Copy)]
pub struct Room {
    pub bounds: Rect,
}

impl Room {
    /// It has the same `area` on every stage, so that the same things fit in.
    pub fn with_area(area: f32, stage_size: Vec2) -> Self {
        let aspect = (stage_size.x / stage_size.y).clamp(1.0 / MAX_ASPECT, MAX_ASPECT);
        let size = Vec2::new((area * aspect).sqrt(), (area / aspect).sqrt());
        Self {
            bounds: centered(Vec2::ZERO, size),
        }
    }

    pub fn framing(self) -> Framing {
        Framing::Fit(self.bounds)
    }

    /// A vector given along the room's longer side and across it.
    pub fn oriented(self, along: f32, across: f32) -> Vec2 {
        let size = self.bounds.size();
        if size.x >= size.y {
            Vec2::new(along, across)
        } else {
            Vec2::new(across, along)
        }
    }

    /// The point at these shares of the way from the middle to the sides, along
    /// the room and across it.
    pub fn at(self, along: f32, across: f32) -> Vec2 {
        let shares = self.oriented(along, across);
        let half = self.bounds.max();
        Vec2::new(shares.x * half.x, shares.y * half.y)
    }

    /// Its longer side over its shorter one.
    pub fn elongation(self) -> f32 {
        let size = self.bounds.size();
        (size.x / size.y).max(size.y / size.x)
    }

    /// Whether it leaves only small margins on a stage.
    pub fn suits(self, stage_size: Vec2) -> bool {
        let own = self.bounds.size();
        let ideal = Self::with_area(own.x * own.y, stage_size).bounds.size();
        (own.x / ideal.x - 1.0).abs() <= MAX_MISFIT
    }

    /// Walls of this thickness inside its bounds.
    pub fn walls(self, thickness: f32) -> Outcome<Body> {
        let floor = inset(self.bounds, thickness);
        let ring = Shape::polygon_with_holes(self.bounds.corners(), [floor.corners()])?;
        Ok(Body::fixed(ring))
    }
}
