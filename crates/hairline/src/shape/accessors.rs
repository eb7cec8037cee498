//! What can be read back from a shape.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use super::geometry::{Form, Shape, TileGrid};
use super::outline::Outline;
use crate::convex::PartId;
use crate::math::{Rect, Vec2};

/// A convex part of a shape, in the shape's own coordinates.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// The name that results use for it.
    pub id: PartId,
    /// One point, the ends of a segment, or a convex polygon that runs from +x
    /// towards +y.
    pub points: Vec<Vec2>,
    /// How far the part reaches beyond its points.
    pub radius: f32,
}

impl Shape {
    /// The smallest box around the shape. That of a grid includes its empty
    /// cells.
    pub fn bounds(&self) -> Rect {
        self.0.bounds()
    }

    /// Whether the shape is a single convex part.
    pub fn is_convex(&self) -> bool {
        matches!(self.0.form, Form::Convex(_))
    }

    /// The convex parts whose union is the shape.
    pub fn parts(&self) -> Vec<Part> {
        let mut parts = Vec::new();
        self.0.for_each_part(|id, part| {
            parts.push(Part {
                id,
                points: part.points().collect(),
                radius: part.radius(),
            })
        });
        parts
    }

    /// The grid, if the shape is one.
    pub fn as_grid(&self) -> Option<&TileGrid> {
        self.0.as_grid()
    }

    /// The grid of a shape that is one, copied first if other shapes share it.
    pub(crate) fn grid_mut(&mut self) -> Option<&mut TileGrid> {
        self.as_grid()?;
        let geometry = Arc::make_mut(&mut self.0);
        geometry.hash.forget();
        match &mut geometry.form {
            Form::Grid(grid) => Some(grid),
            _ => None,
        }
    }

    /// The polygons and paths that the shape was made from: one, or several for
    /// a compound, or none for a grid.
    pub fn outlines(&self) -> &[Outline] {
        &self.0.outlines
    }

    /// Whether one is a clone of the other. It is for the bindings, and is no
    /// part of the API.
    #[doc(hidden)]
    pub fn shares_data_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Shapes are equal when their outlines, or their cells, are.
impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.shares_data_with(other)
            || (self.outlines() == other.outlines() && self.as_grid() == other.as_grid())
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_grid() {
            Some(grid) => f.debug_tuple("Shape").field(grid).finish(),
            None => f.debug_tuple("Shape").field(&self.outlines()).finish(),
        }
    }
}
