//! The component that gives an entity a shape.

use bevy_ecs::prelude::*;
use bevy_math::{Isometry2d, UVec2, Vec2};
use bevy_transform::components::Transform;
use hairline::{Shape, ShapeError, Tile, TileGrid};

use crate::colliding::CollidingEntities;
use crate::placement::pose_of;

/// How far a polygon may stray from the curve that it stands for, as a share of
/// the radius. It is what the library's cuts use.
pub(crate) const CURVE_TOLERANCE: f32 = 0.002;

/// An entity's shape, in its own coordinates.
///
/// Its `Transform` and those of its ancestors place, turn, scale and mirror it.
/// If an ancestor has a collider too, this one is *attached* to it, as a hit box.
///
/// Bevy's 2D primitives convert to one, as do a [`TileGrid`] and any [`Shape`].
/// Making one never fails. One that is no shape, such as a circle of radius −1,
/// is logged with its entity and meets nothing. Clones share their data.
#[derive(Component, Clone, Debug, PartialEq)]
#[component(summary_tick)]
#[require(Transform, CollidingEntities)]
pub struct Collider(Result<Shape, ShapeError>);

impl Collider {
    /// A circle. With radius 0 it is a point.
    pub fn circle(radius: f32) -> Self {
        Self(Shape::circle(radius))
    }

    /// A rectangle that is centred on the entity.
    pub fn rectangle(width: f32, height: f32) -> Self {
        Self(Shape::rect(width, height))
    }

    /// An upright capsule. `length` is that of its straight part.
    pub fn capsule(radius: f32, length: f32) -> Self {
        let top = Vec2::new(0.0, length / 2.0);
        Self(Shape::capsule(-top, top, radius))
    }

    /// An ellipse, as a polygon that is within 0.2% of it.
    pub fn ellipse(half_width: f32, half_height: f32) -> Self {
        let tolerance = CURVE_TOLERANCE * half_width.max(half_height);
        Self(Shape::ellipse([half_width, half_height], tolerance))
    }

    /// A line segment.
    pub fn segment(a: Vec2, b: Vec2) -> Self {
        Self(Shape::segment(a, b))
    }

    /// A filled polygon, convex or concave, in either winding.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self(Shape::polygon(Vec::from_iter(points)))
    }

    /// A chain of segments, open and unfilled.
    pub fn polyline(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self(Shape::polyline(Vec::from_iter(points)))
    }

    /// The smallest convex shape around the points.
    pub fn convex_hull(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self(Shape::convex_hull(Vec::from_iter(points)))
    }

    /// Several shapes as one, each at a position or an isometry. Unlike attached
    /// colliders, all of them stop the entity's moves.
    pub fn compound(members: impl IntoIterator<Item = (impl Into<Isometry2d>, Self)>) -> Self {
        let mut placed = Vec::new();
        for (isometry, member) in members {
            match member.0 {
                Ok(shape) => placed.push((shape, pose_of(isometry))),
                Err(error) => return Self(Err(error)),
            }
        }
        Self(Shape::compound(
            placed.iter().map(|(shape, pose)| shape.at(*pose)),
        ))
    }

    /// The shape before any transform, or why there is none.
    pub fn shape(&self) -> Result<&Shape, &ShapeError> {
        self.0.as_ref()
    }

    /// What is in a cell, if the collider is a tile grid.
    pub fn tile(&self, cell: UVec2) -> Option<Tile> {
        Some(self.grid()?.get(cell.into()))
    }

    /// Fills or empties a cell of a tile grid.
    pub fn set_tile(&mut self, cell: UVec2, tile: Tile) -> Result<(), TileError> {
        let mut grid = self.grid().ok_or(TileError::NotAGrid)?.clone();
        grid.set(cell.into(), tile)?;
        *self = grid.into();
        Ok(())
    }

    fn grid(&self) -> Option<&TileGrid> {
        self.shape().ok()?.as_grid()
    }
}

/// Why a cell was not set.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TileError {
    /// The collider is some other shape.
    #[error("the collider is not a tile grid")]
    NotAGrid,
    /// The grid has no such cell or tile.
    #[error(transparent)]
    Grid(#[from] ShapeError),
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        Self(Ok(shape))
    }
}

impl From<Result<Shape, ShapeError>> for Collider {
    fn from(shape: Result<Shape, ShapeError>) -> Self {
        Self(shape)
    }
}

/// The low corner of cell `[0, 0]` is at the entity, so rows go up.
impl From<TileGrid> for Collider {
    fn from(grid: TileGrid) -> Self {
        Self(Ok(grid.into()))
    }
}
