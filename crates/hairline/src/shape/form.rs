//! What a shape is made of: one convex part, a union of parts under a tree, or a grid of other shapes.
//! These types hold each other, so they are defined together.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::discs::Discs;
use super::outline::Outline;
use super::tile::Tile;
use crate::convex::Convex;
use crate::index::Tree;
use crate::math::{Facing, Rect, Vec2};

/// A validated, immutable shape in its own coordinates. Clones share the data.
///
/// [`at`](Self::at) places it, ready for queries.
///
/// ```
/// use hairline::Shape;
///
/// let ship = Shape::polygon([[0.0, 0.0], [40.0, 10.0], [0.0, 20.0], [10.0, 10.0]])?;
/// let shot = Shape::circle(1.0)?;
/// assert!(ship.at([0.0, 0.0]).overlaps(shot.at([20.0, 10.0])));
/// assert!(!ship.at([0.0, 0.0]).overlaps(shot.at([4.0, 10.0]))); // in the notch
/// # Ok::<(), hairline::ShapeError>(())
/// ```
#[derive(Clone)]
pub struct Shape(pub(crate) Arc<Geometry>);

/// A shape as the queries see it.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Geometry {
    pub form: Form,
    pub(super) outlines: Box<[Outline]>,
    /// At most the least width of any part.
    pub thickness: f32,
}

#[derive(Clone, Debug)]
#[allow(
    clippy::large_enum_variant,
    reason = "a convex part is the hot case, and is not worth a second pointer"
)]
pub(crate) enum Form {
    Convex(Convex),
    Union(Union),
    Grid(TileGrid),
}

#[derive(Clone, Debug)]
pub(crate) struct Union {
    pub(super) parts: Box<[Convex]>,
    pub(super) members: Box<[u32]>,
    pub(super) tree: Tree,
    pub discs: Discs,
    pub(super) bounds: Rect,
    pub(super) reach: f32,
}

/// The cells along a side of a chunk.
pub(super) const CHUNK: u32 = 32;

/// A shape of the palette, with its parts ready to be moved to a cell.
#[derive(Clone, Debug)]
pub(super) struct Stamp {
    pub shape: Shape,
    pub one_way: Option<Facing>,
    pub parts: Vec<Convex>,
}

pub(super) type Chunk = [Tile; (CHUNK * CHUNK) as usize];

/// A level of tiles as one shape, with no seams.
///
/// Cell `[x, y]` reaches from `[x, y]` times the cell size to `[x + 1, y + 1]` times it. A cell takes two
/// bytes, and queries cost the same on a grid of any size. Results name the cell that was met: see
/// [`PartId::cell`](crate::PartId::cell).
///
/// ```
/// use hairline::{Body, Shape, Tile, TileGrid, World};
///
/// let mut grid = TileGrid::new([100, 20], [16.0, 16.0])?;
/// let slope = grid.add_tile(Shape::polygon([[0.0, 16.0], [16.0, 0.0], [16.0, 16.0]])?)?;
/// (0..100).try_for_each(|x| grid.set([x, 19], Tile::FULL))?;
/// grid.set([7, 18], slope)?;
///
/// let mut world = World::new();
/// let level = world.insert(Body::fixed(grid.into()))?;
/// world.set_tile(level, [3, 19], Tile::EMPTY)?; // dig a hole
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct TileGrid {
    pub(super) size: [u32; 2],
    pub(super) cell_size: Vec2,
    /// Rows of chunks. A chunk that was never written is `None`.
    pub(super) rows: Vec<Arc<Vec<Option<Arc<Chunk>>>>>,
    /// Tile number n is entry n − 2.
    pub(super) palette: Arc<Vec<Stamp>>,
    /// Holds a cell and every shape of the palette, measured from the cell's low corner.
    pub(super) footprint: Rect,
}
