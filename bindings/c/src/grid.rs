//! Tile grids
//!
//! A grid is a level of tiles as one shape, with no seams. Fill it, and then make a shape of it.

use std::mem::MaybeUninit;

use hairline::{Facing, Shape, Tile, TileGrid};

use crate::failure::{Failure, Outcome, guard};
use crate::handle::{Kind, Opaque, Table};
use crate::math::HlVec2;
use crate::pointers::{Choice, answer};
use crate::shape::{HlShape, SHAPES, make_shape};
use crate::status::HlStatus;

/// A tile grid that can be changed. Free it with hl_tile_grid_free().
pub struct HlTileGrid;

static GRIDS: Table<HlTileGrid, TileGrid> = Table::new();

impl Opaque for HlTileGrid {
    const KIND: Kind = Kind::TileGrid;
}

/// What is in a cell: nothing, a full square, or from 2 up a shape that was added to the grid.
pub type HlTile = u16;

/// A cell with nothing in it.
pub const HL_TILE_EMPTY: HlTile = 0;

/// A cell that is solid all over.
#[allow(dead_code, reason = "it is for the header")]
pub const HL_TILE_FULL: HlTile = 1;

/// A column and a row. In a result, both are -1 if there is no cell.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct HlCell {
    pub x: i32,
    pub y: i32,
}

impl HlCell {
    fn unsigned(self) -> Option<[u32; 2]> {
        Some([self.x.try_into().ok()?, self.y.try_into().ok()?])
    }

    /// The library's own error has no way to show a negative number.
    pub(crate) fn get(self) -> Outcome<[u32; 2]> {
        let Self { x, y } = self;
        self.unsigned().ok_or_else(|| {
            let message = format_args!("a column or a row in ({x}, {y}) is negative");
            Failure::new(HlStatus::HlErrorShape, message)
        })
    }

    pub(crate) fn tile_in(self, grid: &TileGrid) -> HlTile {
        match self.unsigned() {
            Some(cell) => grid.get(cell).to_bits(),
            None => HL_TILE_EMPTY,
        }
    }
}

impl From<Option<[u32; 2]>> for HlCell {
    fn from(cell: Option<[u32; 2]>) -> Self {
        let [x, y] = cell.map_or([-1; 2], |cell| cell.map(u32::cast_signed));
        Self { x, y }
    }
}

/// The side from which a one-way body or tile is solid, in its own coordinates. With y down,
/// HL_FACING_MINUS_Y is the top.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum HlFacing {
    /// It is solid from all sides.
    None = 0,
    PlusX = 1,
    MinusX = 2,
    PlusY = 3,
    MinusY = 4,
}

impl Choice for HlFacing {
    type Core = Option<Facing>;
    const NAME: &str = "HlFacing";
    const PAIRS: &[(Self, Self::Core)] = &[
        (Self::None, None),
        (Self::PlusX, Some(Facing::PlusX)),
        (Self::MinusX, Some(Facing::MinusX)),
        (Self::PlusY, Some(Facing::PlusY)),
        (Self::MinusY, Some(Facing::MinusY)),
    ];
}

/// An empty grid. Cell (x, y) reaches from (x, y) times `cell_size` to (x + 1, y + 1) times it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_tile_grid_new(
    columns: u32,
    rows: u32,
    cell_size: HlVec2,
    grid: *mut *mut HlTileGrid,
) -> HlStatus {
    answer(grid, || {
        GRIDS.insert(TileGrid::new([columns, rows], cell_size)?)
    })
}

/// Frees a grid. Shapes that were made from it are not affected.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_tile_grid_free(grid: *mut HlTileGrid) -> HlStatus {
    guard(|| GRIDS.free(grid))
}

/// Adds a kind of tile, such as a ramp. The shape's origin goes on a cell's corner with the least
/// x and y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_tile_grid_add_tile(
    grid: *mut HlTileGrid,
    shape: *const HlShape,
    tile: *mut HlTile,
) -> HlStatus {
    hl_tile_grid_add_one_way_tile(grid, shape, MaybeUninit::new(HlFacing::None), tile)
}

/// The same for one that only stops moves which come against its `solid_side`, such as a ledge.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_tile_grid_add_one_way_tile(
    grid: *mut HlTileGrid,
    shape: *const HlShape,
    solid_side: MaybeUninit<HlFacing>,
    tile: *mut HlTile,
) -> HlStatus {
    answer(tile, || {
        let grid = GRIDS.get_mut(grid)?;
        let shape = SHAPES.get(shape)?.clone();
        let tile = match HlFacing::read(solid_side)? {
            Some(side) => grid.add_one_way_tile(shape, side)?,
            None => grid.add_tile(shape)?,
        };
        Ok(tile.to_bits())
    })
}

/// Fills or empties a cell. For a grid that is in a world, use hl_world_set_tile().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_tile_grid_set(
    grid: *mut HlTileGrid,
    cell: HlCell,
    tile: HlTile,
) -> HlStatus {
    guard(|| {
        Ok(GRIDS
            .get_mut(grid)?
            .set(cell.get()?, Tile::from_bits(tile))?)
    })
}

/// What is in a cell. Off the grid, that is HL_TILE_EMPTY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_tile_grid_get(
    grid: *const HlTileGrid,
    cell: HlCell,
    tile: *mut HlTile,
) -> HlStatus {
    answer(tile, || Ok(cell.tile_in(GRIDS.get(grid)?)))
}

/// The cell that holds a point in the grid's own coordinates, if it is on the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_tile_grid_cell_at(
    grid: *const HlTileGrid,
    point: HlVec2,
    cell: *mut HlCell,
) -> HlStatus {
    answer(cell, || Ok(GRIDS.get(grid)?.cell_at(point)))
}

/// The number of columns and rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_tile_grid_size(grid: *const HlTileGrid, size: *mut HlCell) -> HlStatus {
    answer(size, || Ok(Some(GRIDS.get(grid)?.size())))
}

/// The width and height of a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_tile_grid_cell_size(
    grid: *const HlTileGrid,
    cell_size: *mut HlVec2,
) -> HlStatus {
    answer(cell_size, || Ok(GRIDS.get(grid)?.cell_size()))
}

/// A new shape of the grid as it is now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_tile_grid_to_shape(
    grid: *const HlTileGrid,
    shape: *mut *mut HlShape,
) -> HlStatus {
    make_shape(shape, || Ok(Shape::from(GRIDS.get(grid)?.clone())))
}

/// A new copy of the grid that a shape is, or NULL if it is no grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_to_grid(
    shape: *const HlShape,
    grid: *mut *mut HlTileGrid,
) -> HlStatus {
    answer(grid, || match SHAPES.get(shape)?.as_grid() {
        Some(grid) => GRIDS.insert(grid.clone()),
        None => Ok(std::ptr::null_mut()),
    })
}
