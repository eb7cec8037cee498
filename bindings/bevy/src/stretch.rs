//! Building scale, mirroring and shear into a shape.

use bevy_math::{Mat2, Vec2};
use hairline::{Facing, Outline, Pose, Shape, ShapeError, TileGrid};

use crate::fault::Fault;
use crate::placement::is_diagonal;

/// A collider's shape as its body has it.
pub struct Stretched {
    pub shape: Shape,
    /// Where the shape's origin is, from the entity's. A grid's cells run
    /// towards +x and +y, so a mirrored one starts from its far side.
    pub shift: Vec2,
}

/// A shape after a stretch about its origin.
pub fn stretched(shape: &Shape, stretch: Mat2) -> Result<Stretched, Fault> {
    match shape.as_grid() {
        Some(grid) if stretch != Mat2::IDENTITY => stretched_grid(grid, stretch),
        _ => Ok(Stretched {
            shape: stretched_outlines(shape, stretch)?,
            shift: Vec2::ZERO,
        }),
    }
}

/// The side that a side becomes.
pub fn stretched_side(side: Facing, stretch: Mat2) -> Facing {
    let direction = stretch * side.vector().to::<Vec2>();
    let is_along_x = direction.x.abs() > direction.y.abs();
    match is_along_x {
        true if direction.x > 0.0 => Facing::PlusX,
        true => Facing::MinusX,
        false if direction.y > 0.0 => Facing::PlusY,
        false => Facing::MinusY,
    }
}

/// The place that a cell has in a grid after a stretch, or had before it.
pub fn mirrored_cell(mut cell: [u32; 2], size: [u32; 2], stretch: Mat2) -> [u32; 2] {
    for axis in 0..2 {
        if stretch.col(axis)[axis] < 0.0 {
            cell[axis] = size[axis] - 1 - cell[axis];
        }
    }
    cell
}

fn stretched_outlines(shape: &Shape, stretch: Mat2) -> Result<Shape, ShapeError> {
    if stretch == Mat2::IDENTITY {
        return Ok(shape.clone());
    }
    if is_diagonal(stretch) {
        match shape.scaled([stretch.x_axis.x, stretch.y_axis.y]) {
            Err(ShapeError::UnevenScale { .. }) => {}
            outcome => return outcome,
        }
    }

    // Each member stays one, so that a hit still names it.
    let mut members = Vec::new();
    for outlines in shape.outlines().chunk_by(|a, b| a.member == b.member) {
        let mut pieces = Vec::new();
        for outline in outlines {
            for sharp in flattened(outline)? {
                pieces.push(mapped(&sharp, stretch)?);
            }
        }
        members.push(compound(&pieces)?);
    }
    compound(&members)
}

fn compound(shapes: &[Shape]) -> Result<Shape, ShapeError> {
    Shape::compound(shapes.iter().map(|shape| shape.at(Pose::IDENTITY)))
}

/// An outline as polygons with no radius. A stretched circle is no circle.
fn flattened(outline: &Outline) -> Result<Vec<Outline>, ShapeError> {
    if outline.radius == 0.0 {
        return Ok(vec![outline.clone()]);
    }
    let round = mapped(outline, Mat2::IDENTITY)?.rounded(outline.radius)?;
    let round = round.at(Pose::IDENTITY);
    // A cut gives polygons.
    let pieces = round.union(round)?;
    Ok(pieces.iter().flat_map(Shape::outlines).cloned().collect())
}

/// The shape of an outline's points after a stretch, without its radius.
fn mapped(outline: &Outline, stretch: Mat2) -> Result<Shape, ShapeError> {
    let map = |ring: &Vec<hairline::Vec2>| {
        Vec::from_iter(ring.iter().map(|point| stretch * point.to::<Vec2>()))
    };
    if outline.is_closed {
        Shape::polygon_with_holes(map(&outline.points), outline.holes.iter().map(map))
    } else {
        Shape::polyline(map(&outline.points))
    }
}

fn stretched_grid(grid: &TileGrid, stretch: Mat2) -> Result<Stretched, Fault> {
    if !is_diagonal(stretch) {
        return Err(Fault::ShearedGrid);
    }
    let cell_diagonal = stretch * grid.cell_size().to::<Vec2>();
    // Where a cell's low corner is now, from where it was.
    let low_corner = cell_diagonal.min(Vec2::ZERO);

    let mut new = TileGrid::new(grid.size(), cell_diagonal.abs())?;
    for (_, shape, side) in grid.palette() {
        let shape = stretched_outlines(shape, stretch)?;
        let shape = Shape::compound([shape.at(-low_corner)])?;
        match side {
            Some(side) => new.add_one_way_tile(shape, stretched_side(side, stretch))?,
            None => new.add_tile(shape)?,
        };
    }
    for (cell, tile) in grid.cells() {
        new.set(mirrored_cell(cell, grid.size(), stretch), tile)?;
    }
    Ok(Stretched {
        shape: new.into(),
        shift: low_corner * Vec2::from(grid.size().map(|count| count as f32)),
    })
}
