//! Takes a block of a tile grid apart again, where a result has to name cells.

use core::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::mid_phase::box_transform;
use crate::convex::{Gap, Line, PartId, PlacedPart};
use crate::math::{STOP_SEARCH, Vec2, stable_sort};
use crate::shape::Placed;

/// Visits a pair of `parts` of two shapes. For a block, it visits each of its
/// cells that may be within `margin` once the first shape is moved by `shift`.
pub(super) fn cell_by_cell(
    [a, b]: [Placed; 2],
    parts: [PlacedPart; 2],
    shift: Vec2,
    margin: f32,
    visit: &mut dyn FnMut(PlacedPart, PlacedPart) -> ControlFlow<()>,
) -> ControlFlow<()> {
    // The larger is cut first, so that few quarters are near the other.
    let side = usize::from(parts[1].id.block_side() > parts[0].id.block_side());
    if !parts[side].id.is_block() {
        return visit(parts[0], parts[1]);
    }
    let owner = [a, b][side];
    let into_b = box_transform(a, b, shift, margin);
    for id in parts[side].id.quarters() {
        let convex = owner.geometry.part(id);
        let mut parts = parts;
        parts[side] = owner.place(id, &convex);
        let [own, other] = parts.map(|part| part.convex.bounds());
        if into_b.apply(own).intersects(other) {
            cell_by_cell([a, b], parts, shift, margin, visit)?;
        }
    }
    ControlFlow::Continue(())
}

/// Visits the cells of a `block` of a `grid` that a moving part may meet along
/// a line, the nearer first. `visit` gives the new limit, and so does this.
pub(super) fn cells_along(
    grid: Placed,
    [mover, block]: [PlacedPart; 2],
    line: Line,
    mut limit: f64,
    visit: &mut dyn FnMut(PlacedPart) -> f64,
) -> f64 {
    if !block.id.is_block() {
        return visit(block);
    }
    // A part that is a seam's height off can still hold a body.
    let slack = mover.seam_height(block, line.from);
    let mut met = ArrayVec::<_, 4>::new();
    for id in block.id.quarters() {
        let quarter = grid.geometry.part(id);
        if let Some([enter, exit]) = mover.chord(&grid.place(id, &quarter), line)
            && exit >= -slack
        {
            met.push((enter, id));
        }
    }
    stable_sort(&mut met, |a, b| a.0.total_cmp(&b.0));
    for (enter, id) in met {
        if limit != STOP_SEARCH && enter <= limit + slack {
            let quarter = grid.geometry.part(id);
            limit = cells_along(grid, [mover, grid.place(id, &quarter)], line, limit, visit);
        }
    }
    limit
}

/// The `ids` of two parts that meet, with a block replaced by a cell of it that
/// is deep in the other part.
pub(super) fn deep_cells(shapes: [Placed; 2], mut ids: [PartId; 2]) -> [PartId; 2] {
    for [own, other] in [[1, 0], [0, 1]] {
        while ids[own].is_block() {
            let convex = shapes[other].geometry.part(ids[other]);
            let other = shapes[other].place(ids[other], &convex);
            let mut least_gap = f64::INFINITY;
            let quarters = ids[own].quarters();
            ids[own] = quarters[0];
            for id in quarters {
                let quarter = shapes[own].geometry.part(id);
                let gap = Gap::between(shapes[own].place(id, &quarter), other).width;
                if gap < least_gap {
                    least_gap = gap;
                    ids[own] = id;
                }
            }
        }
    }
    ids
}
