//! Draws a tile grid: full cells in runs and other tiles one by one, with no line where two meet.

use alloc::vec::Vec;

use super::sketch::{Pen, Sketch};
use super::stroke::{Stroke, StrokeKind};
use crate::math::{Rect, Vec2};
use crate::shape::{Placed, Shape, Tile, TileGrid};

impl Sketch {
    pub(super) fn grid(
        &self,
        shape: Placed,
        grid: &TileGrid,
        area: Rect,
        draw: &mut dyn FnMut(Stroke),
    ) {
        let pose = shape.pose;
        let Some(range) = grid.range_over(area) else {
            return;
        };
        let square = Shape::rect_from_corners(Vec2::ZERO, grid.cell_size()).ok();
        let stamps: Vec<_> = grid
            .palette()
            .filter(|(_, shape, side)| side.is_some() || Some(*shape) != square.as_ref())
            .collect();
        let stamp = |tile: Tile| {
            stamps
                .binary_search_by_key(&tile, |stamp| stamp.0)
                .ok()
                .map(|index| stamps[index].1)
        };
        let is_full = |cell| grid.get(cell) != Tile::EMPTY && stamp(grid.get(cell)).is_none();
        // The outline of a full cell is quick to find unless a shaped tile covers some of it.
        let is_plain = |[x, y]: [u32; 2]| {
            let around = [
                [x.wrapping_sub(1), y],
                [x + 1, y],
                [x, y.wrapping_sub(1)],
                [x, y + 1],
            ];
            is_full([x, y])
                && (stamps.is_empty() || around.iter().all(|&cell| stamp(grid.get(cell)).is_none()))
        };
        let is_edge = |own, other| grid.get(other) == Tile::EMPTY && is_plain(own);
        let (corner, mut pen) = (
            |x, y| grid.point_of([x, y], Vec2::ZERO),
            Pen {
                pose,
                points: Vec::new(),
                draw,
            },
        );

        for [first, last] in grid.written_ranges(range) {
            for y in first[1]..=last[1] {
                for (from, to) in runs(first[0], last[0], |x| is_full([x, y])) {
                    pen.line(
                        StrokeKind::Fill,
                        Rect::between(corner(from, y), corner(to, y + 1))
                            .corners()
                            .into_iter(),
                    );
                }
                for (cell, tile) in (first[0]..=last[0]).map(|x| ([x, y], grid.get([x, y]))) {
                    if let Some(stamp) = stamp(tile) {
                        let placed =
                            stamp.at(pose.with_position(pose.to_world(corner(cell[0], y))));
                        self.shape_with(placed, &mut |stroke| {
                            if stroke.kind != StrokeKind::Outline {
                                (pen.draw)(stroke);
                            }
                        });
                    }
                    if tile != Tile::EMPTY && !is_plain(cell) {
                        grid.for_each_part_of(cell, tile, |id, part| {
                            self.exposed(shape, id, part, &mut pen)
                        });
                    }
                }
            }
            // The low sides of cells, then the high ones.
            for (step, side) in [(-1, 0), (1, 1)] {
                for y in first[1]..=last[1] {
                    for (from, to) in runs(first[0], last[0], |x| {
                        is_edge([x, y], [x, y.wrapping_add_signed(step)])
                    }) {
                        pen.line(
                            StrokeKind::Outline,
                            [corner(from, y + side), corner(to, y + side)].into_iter(),
                        );
                    }
                }
                for x in first[0]..=last[0] {
                    for (from, to) in runs(first[1], last[1], |y| {
                        is_edge([x, y], [x.wrapping_add_signed(step), y])
                    }) {
                        pen.line(
                            StrokeKind::Outline,
                            [corner(x + side, from), corner(x + side, to)].into_iter(),
                        );
                    }
                }
            }
        }
    }
}

/// Each run of numbers from `first` to `last` that pass the test: its start, and the number after its end.
fn runs(mut first: u32, last: u32, test: impl Fn(u32) -> bool) -> impl Iterator<Item = (u32, u32)> {
    core::iter::from_fn(move || {
        let start = (first..=last).find(|&number| test(number))?;
        first = (start..=last)
            .find(|&number| !test(number))
            .unwrap_or(last + 1);
        Some((start, first))
    })
}
