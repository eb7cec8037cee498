//! Tile grids.

use pyo3::prelude::*;

use crate::arguments::{Cell, Items, Tile};
use crate::choices::Facing;
use crate::convert::{ToPython, list};
use crate::errors::{OrRaise, ShapeError};
use crate::helpers::call_helper;
use crate::protocols::{Reduced, reduce_to_method};
use crate::shape::{Outline, Shape};
use crate::vector::{Point, Vec2};

/// A level of tiles with no seams, of `size` columns and rows.
///
/// `grid[x, y]` is a tile: `Tile.EMPTY`, `Tile.FULL`, or a number from
/// `add_tile`. All that is off the grid reads as empty. Fill it, and give
/// `to_shape()` to a body. From then on, change it with `World.set_tile`.
#[pyclass(module = "hairline2d", eq, mapping)]
#[derive(PartialEq)]
pub struct TileGrid(hairline::TileGrid);

#[pymethods]
impl TileGrid {
    #[new]
    fn new(size: Cell, cell_size: Point) -> PyResult<Self> {
        let grid = hairline::TileGrid::new(size.checked("size")?, cell_size);
        Ok(Self(grid.or_raise()?))
    }

    /// A grid from rows of tiles, such as lists of 0 and 1, or a NumPy array.
    ///
    /// The shapes of `palette` are the tiles from 2 up.
    #[staticmethod]
    #[pyo3(signature = (rows: "Iterable[Iterable[SupportsIndex]]", cell_size, palette = Items(Vec::new())))]
    fn from_rows(rows: &Bound<PyAny>, cell_size: Point, palette: Items<Shape>) -> PyResult<Self> {
        // NumPy would make an object of each of its items in turn, which is slow.
        let rows: Items<Items<Tile>> = match rows.getattr_opt("tolist")? {
            Some(to_lists) => to_lists.call0()?.extract()?,
            None => rows.extract()?,
        };
        let width = rows.0.first().map_or(0, |row| row.0.len());
        let size = [width, rows.0.len()].map(|side| side.try_into().unwrap_or(u32::MAX));
        let mut grid = hairline::TileGrid::new(size, cell_size).or_raise()?;
        for shape in palette.0 {
            grid.add_tile(shape.0).or_raise()?;
        }
        for (y, row) in (0..).zip(rows.0) {
            let length = row.0.len();
            if length != width {
                let message = format!("row {y} has {length} tiles, and row 0 has {width}");
                return Err(ShapeError::new_err(message));
            }
            for (x, tile) in (0..).zip(row.0) {
                grid.set([x, y], tile.0).map_err(|error| {
                    ShapeError::new_err(format!("row {y}, column {x}: {error}"))
                })?;
            }
        }
        Ok(Self(grid))
    }

    /// Adds a shape to the palette, and gives its tile.
    ///
    /// Its origin goes on a cell's low corner.
    fn add_tile(&mut self, shape: Shape) -> PyResult<u16> {
        self.0.add_tile(shape.0).to_python()
    }

    /// Like `add_tile`, for a ledge that stops only moves against `solid_side`.
    fn add_one_way_tile(&mut self, shape: Shape, solid_side: Facing) -> PyResult<u16> {
        self.0.add_one_way_tile(shape.0, solid_side.0).to_python()
    }

    /// The number of columns and rows.
    #[getter]
    fn size(&self) -> (u32, u32) {
        self.0.size().to_python()
    }

    /// The width and height of a cell.
    #[getter]
    fn cell_size(&self) -> Vec2 {
        Vec2(self.0.cell_size())
    }

    /// Each tile that was added, with its shape, and its solid side if one-way.
    fn palette(&self) -> Vec<(u16, Shape, Option<Facing>)> {
        let mut palette = Vec::new();
        for (tile, shape, side) in self.0.palette() {
            palette.push((tile.to_python(), shape.to_python(), side.to_python()));
        }
        palette
    }

    /// The cell that holds a point in the grid's own coordinates, if any does.
    fn cell_at(&self, point: Point) -> Option<(u32, u32)> {
        self.0.cell_at(point).to_python()
    }

    /// Every cell that is not empty, with its tile, row by row.
    fn cells(&self) -> Vec<((u32, u32), u16)> {
        list(self.0.cells())
    }

    /// The outlines of the grid's walls, with no seams.
    fn trace_outlines(&self) -> Vec<Outline> {
        self.0.trace_outlines().to_python()
    }

    /// The grid as it is now, as a shape.
    fn to_shape(&self) -> Shape {
        Shape(self.0.clone().into())
    }

    fn __getitem__(&self, cell: Cell) -> u16 {
        let tile = cell.unsigned().map(|cell| self.0.get(cell));
        tile.unwrap_or_default().to_python()
    }

    fn __setitem__(&mut self, cell: Cell, tile: Tile) -> PyResult<()> {
        self.0.set(cell.checked("cell")?, tile.0).or_raise()
    }

    fn __delitem__(&mut self, cell: Cell) -> PyResult<()> {
        self.__setitem__(cell, Tile(hairline::Tile::EMPTY))
    }

    fn __repr__(&self) -> String {
        let [columns, rows] = self.0.size();
        let cell = self.0.cell_size();
        format!(
            "<TileGrid: {columns} by {rows} cells of {} by {}>",
            cell.x, cell.y
        )
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<Option<String>> {
        call_helper(py, "_svg", "of_shape", (self.to_shape(),))?.extract()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce_to_method::<Shape>(py, "as_grid", (self.to_shape(),))
    }
}

#[pymethods]
impl Shape {
    /// A copy of the grid, if the shape is one.
    fn as_grid(&self) -> Option<TileGrid> {
        self.0.as_grid().cloned().map(TileGrid)
    }
}
