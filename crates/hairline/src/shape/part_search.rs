//! Finds a shape's convex parts: all of them, or by area, along a line or by
//! distance. Each search works alike on one part, on a union and on a grid.

use alloc::borrow::Cow;
use core::ops::ControlFlow;

use super::geometry::{Form, Geometry, TileGrid, Union};
use crate::convex::{Convex, PartId, PlacedPart};
use crate::index::{BoxCast, RotatedPairs};
use crate::math::{BoxTransform, Pose, Rect, STOP_SEARCH, break_if, sqrt64};

impl Union {
    #[inline]
    fn id(&self, index: u32) -> PartId {
        PartId {
            member: self.members[index as usize],
            index,
        }
    }

    #[inline]
    fn part(&self, index: u32) -> &Convex {
        &self.parts[index as usize]
    }

    #[inline]
    fn placed_part(&self, index: u32, pose: Pose) -> PlacedPart<'_> {
        PlacedPart {
            convex: self.part(index),
            pose,
            id: self.id(index),
        }
    }

    /// Visits the pairs of parts whose boxes meet. `transforms` go from this
    /// union's coordinates to the other's, and back.
    #[inline]
    pub fn near_parts(
        &self,
        pose: Pose,
        other: &Self,
        other_pose: Pose,
        transforms: &[BoxTransform; 2],
        mut visit: impl FnMut(PlacedPart, PlacedPart) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let search = RotatedPairs {
            trees: [&self.bvh, &other.bvh],
            transforms,
        };
        search.run(&mut |batch| {
            for &[a, b] in batch {
                self.part(a).prefetch();
                other.part(b).prefetch();
            }
            for &[a, b] in batch {
                visit(self.placed_part(a, pose), other.placed_part(b, other_pose))?;
            }
            ControlFlow::Continue(())
        })
    }
}

impl Geometry {
    /// `None` for a grid.
    pub fn part_count(&self) -> Option<usize> {
        match &self.form {
            Form::Convex(_) => Some(1),
            Form::Union(union) => Some(union.parts.len()),
            Form::Grid(_) => None,
        }
    }

    /// The part that a search has given this id.
    pub fn part(&self, id: PartId) -> Cow<'_, Convex> {
        match &self.form {
            Form::Convex(convex) => Cow::Borrowed(convex),
            Form::Union(union) => Cow::Borrowed(union.part(id.index)),
            Form::Grid(grid) => Cow::Owned(grid.part(id)),
        }
    }

    /// Visits every part, in order. A grid gives each cell, and no block.
    pub fn for_each_part(&self, mut visit: impl FnMut(PartId, &Convex)) {
        match &self.form {
            Form::Convex(convex) => visit(PartId::default(), convex),
            Form::Union(union) => {
                for index in 0..union.parts.len() as u32 {
                    visit(union.id(index), union.part(index));
                }
            }
            Form::Grid(grid) => {
                for (cell, tile) in grid.cells() {
                    grid.for_each_part_of(cell, tile, &mut visit);
                }
            }
        }
    }

    /// Whether the box of any part meets `area`.
    #[inline]
    pub fn has_part_in(&self, area: Rect) -> bool {
        self.search(area, |_, _| ControlFlow::Break(())).is_break()
    }

    /// Visits the parts whose boxes meet `area`, in no fixed order.
    #[inline]
    pub fn search(
        &self,
        area: Rect,
        visit: impl FnMut(PartId, &Convex) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.search_if(area, |_| true, visit)
    }

    /// Like [`search`](Self::search), but a whole group of parts may be left
    /// out if its box fails `is_wanted`.
    #[inline]
    pub fn search_if(
        &self,
        area: Rect,
        is_wanted: impl FnMut(Rect) -> bool,
        mut visit: impl FnMut(PartId, &Convex) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match &self.form {
            Form::Convex(convex) if convex.bounds().intersects(area) => {
                visit(PartId::default(), convex)
            }
            Form::Convex(_) => ControlFlow::Continue(()),
            Form::Union(union) => union.bvh.search_if(area, is_wanted, |index| {
                visit(union.id(index), union.part(index))
            }),
            Form::Grid(grid) => search_grid(grid, area, is_wanted, visit),
        }
    }

    /// Visits the parts whose boxes a cast reaches within `limit`, roughly
    /// nearest first. `visit` gives the new limit, and so does this. The cast
    /// is only made if there are several parts to choose among.
    #[inline]
    pub fn along(
        &self,
        make_cast: impl FnOnce() -> BoxCast,
        limit: f64,
        mut visit: impl FnMut(PartId, &Convex) -> f64,
    ) -> f64 {
        match &self.form {
            Form::Convex(convex) => visit(PartId::default(), convex),
            Form::Union(union) => {
                let prefetch = |index| union.part(index).prefetch();
                union.bvh.along(&make_cast(), limit, &prefetch, |index| {
                    visit(union.id(index), union.part(index))
                })
            }
            Form::Grid(grid) => {
                let cast = make_cast();
                let distance = &mut |rect| cast.distance_to(rect);
                grid.nearest_first(cast.swept(limit), distance, limit, &mut visit)
            }
        }
    }

    /// Visits parts, nearer ones first, skipping those farther from `area` than
    /// `limit`. `visit` gives the new limit, and so does this.
    pub fn nearest(
        &self,
        area: Rect,
        limit: f64,
        mut visit: impl FnMut(PartId, &Convex) -> f64,
    ) -> f64 {
        match &self.form {
            Form::Convex(convex) if convex.bounds().squared_distance(area) > limit * limit => limit,
            Form::Convex(convex) => visit(PartId::default(), convex),
            Form::Union(union) => union.bvh.nearest(area, limit, &mut |index| {
                visit(union.id(index), union.part(index))
            }),
            Form::Grid(grid) => {
                let distance = &mut |rect: Rect| sqrt64(rect.squared_distance(area));
                grid.nearest_first(Rect::EVERYTHING, distance, limit, &mut visit)
            }
        }
    }

    /// Visits the parts within `limit` of `area` whose boxes pass `is_wanted`,
    /// roughly nearest first. A whole group of parts may be left out if its box
    /// fails.
    pub fn nearest_if(
        &self,
        area: Rect,
        limit: f64,
        is_wanted: impl Fn(Rect) -> bool,
        mut visit: impl FnMut(PartId, &Convex),
    ) {
        let Form::Grid(grid) = &self.form else {
            self.nearest(area, limit, |id, part| {
                if is_wanted(part.bounds()) {
                    visit(id, part);
                }
                limit
            });
            return;
        };
        let distance = &mut |rect: Rect| {
            let distance = sqrt64(rect.squared_distance(area));
            if distance <= limit && is_wanted(rect) {
                distance
            } else {
                f64::INFINITY
            }
        };
        grid.nearest_first(Rect::EVERYTHING, distance, limit, &mut |id, part| {
            visit(id, part);
            limit
        });
    }
}

/// A grid has one walk, which goes by distance. Here a wanted box counts as at
/// no distance and any other as past the limit.
#[inline]
fn search_grid(
    grid: &TileGrid,
    area: Rect,
    mut is_wanted: impl FnMut(Rect) -> bool,
    mut visit: impl FnMut(PartId, &Convex) -> ControlFlow<()>,
) -> ControlFlow<()> {
    const WANTED: f64 = 0.0;
    const UNWANTED: f64 = 1.0;
    let distance = &mut |rect: Rect| {
        if rect.intersects(area) && is_wanted(rect) {
            WANTED
        } else {
            UNWANTED
        }
    };
    let limit = grid.nearest_first(
        area,
        distance,
        WANTED,
        &mut |id, part| match visit(id, part) {
            ControlFlow::Continue(()) => WANTED,
            ControlFlow::Break(()) => STOP_SEARCH,
        },
    );
    break_if(limit == STOP_SEARCH)
}
