//! A grid of tiles, kept in chunks that copies share until one of them is
//! changed.

use alloc::sync::Arc;
use alloc::vec;
use core::fmt;

use super::error::{ShapeError, ShapeQuantity};
use super::geometry::{CHUNK, Chunk, ChunkRow, PaletteEntry, Shape, Tile, TileGrid, TilePart};
use crate::math::{CachedHash, Facing, Rect, Vec2};

/// The most cells along a side.
pub(super) const MAX_SIDE: u32 = 65_535;

impl TileGrid {
    /// An empty grid of `size` cells across and down.
    pub fn new(size: [u32; 2], cell_size: impl Into<[f32; 2]>) -> Result<Self, ShapeError> {
        let cell_size = Vec2::of(cell_size);
        if !size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(ShapeError::BadGridSize { size });
        }
        // Both one cell and the whole grid have to be within the limits.
        let cell_width = ShapeQuantity::Width.check(cell_size.x)?;
        ShapeQuantity::Width.check(cell_width * size[0] as f32)?;
        let cell_height = ShapeQuantity::Height.check(cell_size.y)?;
        ShapeQuantity::Height.check(cell_height * size[1] as f32)?;
        if cell_size.x == 0.0 || cell_size.y == 0.0 {
            return Err(ShapeError::EmptyCell { cell_size });
        }
        // All the rows share one until they are written.
        let row = Arc::new(ChunkRow {
            chunks: vec![None; size[0].div_ceil(CHUNK) as usize],
            hash: CachedHash::default(),
        });
        let rows = vec![row; size[1].div_ceil(CHUNK) as usize];
        Ok(Self {
            size,
            cell_size,
            rows,
            palette: Arc::default(),
            footprint: Rect::from_min_max(Vec2::ZERO, cell_size),
        })
    }

    /// Adds a shape to the palette. Its origin goes on a cell's low corner, and
    /// it may reach outside the cell.
    pub fn add_tile(&mut self, shape: Shape) -> Result<Tile, ShapeError> {
        self.add(shape, None)
    }

    /// Adds a shape that only stops moves which come against its `solid_side`,
    /// like a jump-through ledge.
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
        let number = u16::try_from(self.tile_count()).map_err(|_| ShapeError::PaletteFull)?;
        if shape.as_grid().is_some() {
            return Err(ShapeError::GridNotAllowed);
        }
        let parts = TilePart::all_of(&shape.0);
        self.footprint = self.footprint.union(shape.bounds());
        Arc::make_mut(&mut self.palette).push(PaletteEntry {
            shape,
            one_way,
            parts,
        });
        Ok(Tile(number))
    }

    /// The number of different tiles, with the empty and the full one.
    #[inline]
    fn tile_count(&self) -> usize {
        usize::from(Tile::FIRST_IN_PALETTE) + self.palette.len()
    }

    /// Each tile that was added, in order, with its shape and its solid side if
    /// it is one-way.
    pub fn palette(&self) -> impl Iterator<Item = (Tile, &Shape, Option<Facing>)> {
        self.palette
            .iter()
            .zip(Tile::FIRST_IN_PALETTE..=u16::MAX)
            .map(|(entry, number)| (Tile(number), &entry.shape, entry.one_way))
    }

    /// The number of cells across and down.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// The cell that holds a point in the grid's own coordinates, if it is on
    /// the grid.
    pub fn cell_at(&self, point: impl Into<[f32; 2]>) -> Option<[u32; 2]> {
        let point = Vec2::of(point);
        let x = f64::from(point.x) / f64::from(self.cell_size.x);
        let y = f64::from(point.y) / f64::from(self.cell_size.y);
        let columns = 0.0..f64::from(self.size[0]);
        let rows = 0.0..f64::from(self.size[1]);
        (columns.contains(&x) && rows.contains(&y)).then_some([x as u32, y as u32])
    }

    /// What is in a cell. Off the grid, that is nothing.
    #[inline]
    pub fn get(&self, cell: [u32; 2]) -> Tile {
        self.chunk(cell)
            .map_or(Tile::EMPTY, |chunk| chunk.tiles[place_in_chunk(cell)])
    }

    /// Fills or empties a cell. Once the grid is in a world, use
    /// [`World::set_tile`](crate::World::set_tile).
    #[inline]
    pub fn set(&mut self, cell: [u32; 2], tile: Tile) -> Result<(), ShapeError> {
        self.check(cell, tile)?;
        if self.get(cell) == tile {
            return Ok(());
        }
        // The row and the chunk are each copied if another grid shares them.
        let row = Arc::make_mut(&mut self.rows[(cell[1] / CHUNK) as usize]);
        row.hash.forget();
        let chunk = &mut row.chunks[(cell[0] / CHUNK) as usize];
        let chunk = chunk.get_or_insert_with(|| Arc::new(Chunk::empty()));
        Arc::make_mut(chunk).set(cell, tile);
        Ok(())
    }

    /// Every cell that is not empty, row by row.
    pub fn cells(&self) -> impl Iterator<Item = ([u32; 2], Tile)> + '_ {
        let written = (0..self.size[1]).flat_map(|y| self.written_cells_in_row(y));
        written
            .map(|cell| (cell, self.get(cell)))
            .filter(|(_, tile)| *tile != Tile::EMPTY)
    }

    /// The cells of a row, without those in chunks that were never written.
    fn written_cells_in_row(&self, y: u32) -> impl Iterator<Item = [u32; 2]> + '_ {
        let chunk_starts = (0..self.size[0]).step_by(CHUNK as usize);
        chunk_starts
            .filter(move |&start| self.chunk([start, y]).is_some())
            .flat_map(|start| start..start + CHUNK)
            .map(move |x| [x, y])
    }

    /// Fails if the cell is off the grid, or the tile is not one of its own.
    #[inline]
    pub(crate) fn check(&self, cell: [u32; 2], tile: Tile) -> Result<(), ShapeError> {
        if cell[0] >= self.size[0] || cell[1] >= self.size[1] {
            Err(ShapeError::OffGrid {
                cell,
                size: self.size,
            })
        } else if usize::from(tile.0) >= self.tile_count() {
            Err(ShapeError::ForeignTile)
        } else {
            Ok(())
        }
    }

    #[inline]
    pub(super) fn chunk(&self, [x, y]: [u32; 2]) -> Option<&Chunk> {
        self.rows
            .get((y / CHUNK) as usize)?
            .chunks
            .get((x / CHUNK) as usize)?
            .as_deref()
    }
}

impl Chunk {
    fn empty() -> Self {
        Self {
            tiles: [Tile::EMPTY; _],
            filled: [0; _],
            full: [0; _],
            hash: CachedHash::default(),
        }
    }

    #[inline]
    fn set(&mut self, cell: [u32; 2], tile: Tile) {
        self.hash.forget();
        self.tiles[place_in_chunk(cell)] = tile;
        let [column, row] = cell.map(|number| (number % CHUNK) as usize);
        let set_bit = |bits: &mut u32, is_set: bool| {
            *bits = *bits & !(1 << column) | u32::from(is_set) << column
        };
        set_bit(&mut self.filled[row], tile != Tile::EMPTY);
        set_bit(&mut self.full[row], tile == Tile::FULL);
    }
}

#[inline]
fn place_in_chunk([x, y]: [u32; 2]) -> usize {
    (y % CHUNK * CHUNK + x % CHUNK) as usize
}

impl PartialEq for TileGrid {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size
            && self.cell_size == other.cell_size
            && self.palette().eq(other.palette())
            && self.cells().eq(other.cells())
    }
}

impl fmt::Debug for TileGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileGrid")
            .field("size", &self.size)
            .field("cell_size", &self.cell_size)
            .finish_non_exhaustive()
    }
}
