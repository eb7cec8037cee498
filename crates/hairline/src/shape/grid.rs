//! A grid of tiles, kept in chunks that copies share until one of them is changed.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use super::error::{Quantity, ShapeError};
use super::form::Form;
use super::handle::Shape;
use crate::convex::Convex;
use crate::math::{Facing, Rect, Vec2};

/// The most cells along a side.
pub(super) const MAX_SIDE: u32 = 65_535;

/// The cells along a side of a chunk.
pub(super) const CHUNK: u32 = 32;

/// What is in a cell: nothing, a full square, or a shape from the grid's palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub(super) u16);

impl Tile {
    /// Nothing.
    pub const EMPTY: Self = Self(0);
    /// The whole cell.
    pub const FULL: Self = Self(1);
}

/// A shape of the palette, with its parts ready to be moved to a cell.
#[derive(Clone, Debug)]
pub(super) struct Stamp {
    pub shape: Shape,
    pub one_way: Option<Facing>,
    pub parts: Vec<Convex>,
}

type Chunk = [Tile; (CHUNK * CHUNK) as usize];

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
    rows: Vec<Arc<Vec<Option<Arc<Chunk>>>>>,
    /// Tile number n is entry n − 2.
    pub(super) palette: Arc<Vec<Stamp>>,
    /// Holds a cell and every shape of the palette, measured from the cell's low corner.
    pub(super) footprint: Rect,
}

impl TileGrid {
    /// An empty grid of `size` cells across and down.
    pub fn new(size: [u32; 2], cell_size: impl Into<[f32; 2]>) -> Result<Self, ShapeError> {
        let cell_size = Vec2::of(cell_size);
        if !size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(ShapeError::BadGridSize { size });
        }
        for (quantity, length, count) in
            [(Quantity::Width, cell_size.x, size[0]), (Quantity::Height, cell_size.y, size[1])]
        {
            quantity.check(quantity.check(length)? * count as f32)?;
        }
        if cell_size.x == 0.0 || cell_size.y == 0.0 {
            return Err(ShapeError::EmptyCell { cell_size });
        }
        let row = Arc::new(vec![None; size[0].div_ceil(CHUNK) as usize]);
        let rows = vec![row; size[1].div_ceil(CHUNK) as usize];
        Ok(Self {
            size,
            cell_size,
            rows,
            palette: Arc::default(),
            footprint: Rect::between(Vec2::ZERO, cell_size),
        })
    }

    /// Adds a shape to the palette. Its origin goes on a cell's low corner, and it may reach outside the cell.
    pub fn add_tile(&mut self, shape: Shape) -> Result<Tile, ShapeError> {
        self.add(shape, None)
    }

    /// Adds a shape that only stops moves which come against its `solid_side`, like a jump-through ledge.
    pub fn add_one_way_tile(&mut self, shape: Shape, solid_side: Facing) -> Result<Tile, ShapeError> {
        self.add(shape, Some(solid_side))
    }

    pub(super) fn add(&mut self, shape: Shape, one_way: Option<Facing>) -> Result<Tile, ShapeError> {
        let tile = u16::try_from(self.palette.len() + 2).map(Tile).map_err(|_| ShapeError::PaletteFull)?;
        if matches!(shape.0.form, Form::Grid(_)) {
            return Err(ShapeError::GridNotAllowed);
        }
        let mut parts = Vec::new();
        shape.0.for_each_part(|_, part| parts.push(part.clone()));
        self.footprint = self.footprint.union(shape.bounds());
        Arc::make_mut(&mut self.palette).push(Stamp { shape, one_way, parts });
        Ok(tile)
    }

    /// Each tile that was added, in order, with its shape and its solid side if it is one-way.
    pub fn palette(&self) -> impl Iterator<Item = (Tile, &Shape, Option<Facing>)> {
        self.palette
            .iter()
            .zip(2..=u16::MAX)
            .map(|(stamp, number)| (Tile(number), &stamp.shape, stamp.one_way))
    }

    /// The number of cells across and down.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// The cell that holds a point in the grid's own coordinates, if it is on the grid.
    pub fn cell_at(&self, point: impl Into<[f32; 2]>) -> Option<[u32; 2]> {
        let point = Vec2::of(point);
        let [x, y] = [(point.x, self.cell_size.x), (point.y, self.cell_size.y)]
            .map(|(at, size)| f64::from(at) / f64::from(size));
        ((0.0..self.size[0].into()).contains(&x) && (0.0..self.size[1].into()).contains(&y))
            .then_some([x as u32, y as u32])
    }

    /// What is in a cell. Off the grid, that is nothing.
    #[inline]
    pub fn get(&self, cell: [u32; 2]) -> Tile {
        self.chunk(cell).map_or(Tile::EMPTY, |chunk| chunk[place_in_chunk(cell)])
    }

    /// Fills or empties a cell. Once the grid is in a world, use [`World::set_tile`](crate::World::set_tile).
    #[inline]
    pub fn set(&mut self, cell: [u32; 2], tile: Tile) -> Result<(), ShapeError> {
        self.check(cell, tile)?;
        if self.get(cell) != tile {
            let chunk =
                &mut Arc::make_mut(&mut self.rows[(cell[1] / CHUNK) as usize])[(cell[0] / CHUNK) as usize];
            Arc::make_mut(chunk.get_or_insert_with(|| Arc::new([Tile::EMPTY; _])))[place_in_chunk(cell)] =
                tile;
        }
        Ok(())
    }

    /// Every cell that is not empty, row by row.
    pub fn cells(&self) -> impl Iterator<Item = ([u32; 2], Tile)> + '_ {
        let runs =
            (0..self.size[1]).flat_map(|y| (0..self.size[0]).step_by(CHUNK as usize).map(move |x| [x, y]));
        let cells = runs
            .filter(|&first| self.chunk(first).is_some())
            .flat_map(|[x, y]| (x..x + CHUNK).map(move |x| [x, y]));
        cells.map(|cell| (cell, self.get(cell))).filter(|(_, tile)| *tile != Tile::EMPTY)
    }

    #[inline]
    pub(crate) fn check(&self, cell: [u32; 2], tile: Tile) -> Result<(), ShapeError> {
        if cell[0] >= self.size[0] || cell[1] >= self.size[1] {
            Err(ShapeError::OffGrid { cell, size: self.size })
        } else if usize::from(tile.0) >= self.palette.len() + 2 {
            Err(ShapeError::ForeignTile)
        } else {
            Ok(())
        }
    }

    #[inline]
    pub(super) fn chunk(&self, [x, y]: [u32; 2]) -> Option<&Chunk> {
        self.rows.get((y / CHUNK) as usize)?.get((x / CHUNK) as usize)?.as_deref()
    }
}

#[inline]
fn place_in_chunk([x, y]: [u32; 2]) -> usize {
    (y % CHUNK * CHUNK + x % CHUNK) as usize
}

impl PartialEq for TileGrid {
    fn eq(&self, other: &Self) -> bool {
        (self.size, self.cell_size) == (other.size, other.cell_size)
            && self.palette().eq(other.palette())
            && self.cells().eq(other.cells())
    }
}

impl core::fmt::Debug for TileGrid {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("TileGrid")
            .field("size", &self.size)
            .field("cell_size", &self.cell_size)
            .finish_non_exhaustive()
    }
}
