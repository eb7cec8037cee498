//! Tile grids.

use alloc::vec::Vec;

use hairline::{Facing, Shape, Tile, TileGrid, Vec2};
use hairline_wire::{Shared, exports};

type Grid = Shared<TileGrid>;

exports!(
    fn grid_new(size: [u32; 2], cell_size: Vec2) {
        TileGrid::new(size, cell_size)?
    }

    fn grid_add_tile(grid: Grid, shape: Shape) {
        grid.borrow_mut().add_tile(shape)?
    }

    fn grid_add_one_way_tile(grid: Grid, shape: Shape, solid_side: Facing) {
        grid.borrow_mut().add_one_way_tile(shape, solid_side)?
    }

    fn grid_palette(grid: Grid) {
        let mut palette = Vec::new();
        for (tile, shape, solid_side) in grid.borrow().palette() {
            palette.push((tile, shape.clone(), solid_side));
        }
        palette
    }

    fn grid_size(grid: Grid) {
        grid.borrow().size()
    }

    fn grid_cell_size(grid: Grid) {
        grid.borrow().cell_size()
    }

    fn grid_cell_at(grid: Grid, point: Vec2) {
        grid.borrow().cell_at(point)
    }

    fn grid_get(grid: Grid, cell: [u32; 2]) {
        grid.borrow().get(cell)
    }

    fn grid_set(grid: Grid, cell: [u32; 2], tile: Tile) {
        grid.borrow_mut().set(cell, tile)?
    }

    fn grid_cells(grid: Grid) {
        Vec::from_iter(grid.borrow().cells())
    }

    fn grid_trace_outlines(grid: Grid) {
        grid.borrow().trace_outlines()
    }

    fn grid_to_shape(grid: Grid) {
        Shape::from(grid.borrow().clone())
    }
);
