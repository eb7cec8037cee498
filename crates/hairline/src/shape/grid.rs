//! A grid of tiles, kept in chunks that copies share until one of them is changed.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use super::error::{ShapeError, ShapeQuantity};
use super::form::{CHUNK, Chunk, Form, Shape, Stamp, TileGrid};
use super::tile::Tile;
use crate::math::{Facing, Rect, Vec2};

/// The most cells along a side.
pub(super) const MAX_SIDE: u32 = 65_535;

impl TileGrid {
    /// An empty grid of `size` cells across and down.
    pub fn new(size: [u32; 2], cell_size: impl Into<[f32; 2]>) -> Result<Self, ShapeError> {
        let cell_size = Vec2::of(cell_size);
        if !size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(ShapeError::BadGridSize { size });
        }
        for (quantity, length, count) in [
            (ShapeQuantity::Width, cell_size.x, size[0]),
            (ShapeQuantity::Height, cell_size.y, size[1]),
        ] {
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
    pub fn add_one_way_tile(
        &mut self,
        shape: Shape,
        solid_side: Facing,
    ) -> Result<Tile, ShapeError> {
        self.add(shape, Some(solid_side))
    }

    pub(super) fn add(
        &mut self,
        shape: Shape,
        one_way: Option<Facing>,
    ) -> Result<Tile, ShapeError> {
        let tile = u16::try_from(self.palette.len() + 2)
            .map(Tile)
            .map_err(|_| ShapeError::PaletteFull)?;
        if matches!(shape.0.form, Form::Grid(_)) {
            return Err(ShapeError::GridNotAllowed);
        }
        let mut parts = Vec::new();
        shape.0.for_each_part(|_, part| parts.push(part.clone()));
        self.footprint = self.footprint.union(shape.bounds());
        Arc::make_mut(&mut self.palette).push(Stamp {
            shape,
            one_way,
            parts,
        });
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
        self.chunk(cell)
            .map_or(Tile::EMPTY, |chunk| chunk[place_in_chunk(cell)])
    }

    /// Fills or empties a cell. Once the grid is in a world, use [`World::set_tile`](crate::World::set_tile).
    #[inline]
    pub fn set(&mut self, cell: [u32; 2], tile: Tile) -> Result<(), ShapeError> {
        self.check(cell, tile)?;
        if self.get(cell) != tile {
            let chunk = &mut Arc::make_mut(&mut self.rows[(cell[1] / CHUNK) as usize])
                [(cell[0] / CHUNK) as usize];
            Arc::make_mut(chunk.get_or_insert_with(|| Arc::new([Tile::EMPTY; _])))
                [place_in_chunk(cell)] = tile;
        }
        Ok(())
    }

    /// Every cell that is not empty, row by row.
    pub fn cells(&self) -> impl Iterator<Item = ([u32; 2], Tile)> + '_ {
        let runs = (0..self.size[1]).flat_map(|y| {
            (0..self.size[0])
                .step_by(CHUNK as usize)
                .map(move |x| [x, y])
        });
        let cells = runs
            .filter(|&first| self.chunk(first).is_some())
            .flat_map(|[x, y]| (x..x + CHUNK).map(move |x| [x, y]));
        cells
            .map(|cell| (cell, self.get(cell)))
            .filter(|(_, tile)| *tile != Tile::EMPTY)
    }

    #[inline]
    pub(crate) fn check(&self, cell: [u32; 2], tile: Tile) -> Result<(), ShapeError> {
        if cell[0] >= self.size[0] || cell[1] >= self.size[1] {
            Err(ShapeError::OffGrid {
                cell,
                size: self.size,
            })
        } else if usize::from(tile.0) >= self.palette.len() + 2 {
            Err(ShapeError::ForeignTile)
        } else {
            Ok(())
        }
    }

    #[inline]
    pub(super) fn chunk(&self, [x, y]: [u32; 2]) -> Option<&Chunk> {
        self.rows
            .get((y / CHUNK) as usize)?
            .get((x / CHUNK) as usize)?
            .as_deref()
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
