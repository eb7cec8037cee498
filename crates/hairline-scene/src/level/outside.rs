//! The walls of a level that is drawn as the area that can be walked in.

use hairline::{Pose, Rect, Shape, ShapeError, TileGrid, Vec2};

use crate::choice::Matches;

/// How far the walls reach past everything in the level.
const MARGIN: f32 = 64.0;

#[derive(Default)]
pub(super) struct Walkable {
    areas: Vec<(Shape, Pose)>,
    pub matches: Matches,
}

impl Walkable {
    pub fn add(&mut self, shape: Shape, pose: Pose) {
        self.areas.push((shape, pose));
    }

    pub fn add_grid(&mut self, grid: &TileGrid, pose: Pose) -> Result<(), ShapeError> {
        for outline in grid.trace_outlines() {
            if outline.is_closed {
                self.add(
                    Shape::polygon_with_holes(outline.points, outline.holes)?,
                    pose,
                );
            }
        }
        Ok(())
    }

    /// All that is around the areas, if there are any. `level` is the box
    /// around the rest of the level.
    pub fn outside(&self, level: Option<Rect>) -> Result<Option<Shape>, ShapeError> {
        if self.areas.is_empty() {
            return Ok(None);
        }
        let areas = Shape::compound(self.areas.iter().map(|(shape, pose)| shape.at(*pose)))?;
        let areas = areas.at(Pose::IDENTITY);
        let bounds = areas.bounds().union(level.unwrap_or(areas.bounds()));
        let margin = Vec2::new(MARGIN, MARGIN);
        let frame = Shape::rect_from_corners(bounds.min() - margin, bounds.max() + margin)?;
        let pieces = frame.at(Pose::IDENTITY).subtract(areas)?;
        Shape::compound(pieces.iter().map(|piece| piece.at(Pose::IDENTITY))).map(Some)
    }
}
