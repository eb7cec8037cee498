//! Finds the groups of neighbouring cells of one kind.

use std::collections::BTreeMap;

use super::cells::{Cell, CellLayer};
use super::grid::Stamps;

/// The regions of the cells that have a stamp, in the order of their first
/// cells.
pub(super) fn regions(layer: &CellLayer, stamps: &Stamps) -> Vec<Vec<Cell>> {
    let cells = layer.cells().filter(|cell| stamps.contains_key(&cell.code));
    let mut unvisited: BTreeMap<_, _> = cells.clone().map(|cell| (cell.at, cell)).collect();
    let mut regions = Vec::new();
    for cell in cells {
        let Some(first) = unvisited.remove(&cell.at) else {
            continue;
        };
        let mut region = vec![first];
        let mut next = 0;
        while let Some(&Cell { at, .. }) = region.get(next) {
            for neighbour in layer.lattice.neighbours(at) {
                if let Some(&found) = unvisited.get(&neighbour)
                    && is_same_kind(stamps, first, found)
                {
                    unvisited.remove(&neighbour);
                    region.push(found);
                }
            }
            next += 1;
        }
        regions.push(region);
    }
    regions
}

/// The top of a ladder is another tile than its middle, but has its class. An
/// IntGrid value has its number for a name.
fn is_same_kind(stamps: &Stamps, a: Cell, b: Cell) -> bool {
    let a = &stamps[&a.code].label;
    let b = &stamps[&b.code].label;
    a.class == b.class && a.name == b.name
}
