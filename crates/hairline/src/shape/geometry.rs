//! Makes a shape's parts, and searches them, whichever form they have.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::discs::Discs;
use super::form::{Form, Geometry, TileGrid, Union};
use super::outline::{Decomposed, Outline};
use crate::convex::{Convex, PartId};
use crate::index::{Beam, Tree, TurnedJoin};
use crate::math::{BoxMap, Rect, Vec2, sqrt64};

impl Union {
    fn part(&self, index: u32) -> (PartId, &Convex) {
        (
            PartId {
                member: self.members[index as usize],
                index,
            },
            &self.parts[index as usize],
        )
    }

    /// Visits the pairs of parts whose boxes meet, given the maps to the other's coordinates and back.
    #[inline]
    pub fn near_parts(
        &self,
        other: &Self,
        maps: &[BoxMap; 2],
        mut visit: impl FnMut((PartId, &Convex), (PartId, &Convex)) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        TurnedJoin {
            trees: [&self.tree, &other.tree],
            maps,
        }
        .run(&mut |pairs| {
            for &[a, b] in pairs {
                self.parts[a as usize].prefetch();
                other.parts[b as usize].prefetch();
            }
            pairs
                .iter()
                .try_for_each(|&[a, b]| visit(self.part(a), other.part(b)))
        })
    }
}

impl Geometry {
    /// There must be at least one part.
    pub(super) fn new(sources: Vec<Decomposed>) -> Self {
        let is_union = sources
            .iter()
            .map(|source| source.cores.len())
            .sum::<usize>()
            != 1;
        let discs = is_union.then(|| Discs::inside(&sources));
        let (mut parts, mut members, mut outlines) = (Vec::new(), Vec::new(), Vec::new());
        for Decomposed { outline, cores } in sources {
            parts.extend(cores.iter().map(|core| Convex::new(core, outline.radius)));
            members.resize(parts.len(), outline.member as u32);
            outlines.push(outline);
        }
        let thickness = parts
            .iter()
            .map(Convex::thickness)
            .fold(f32::INFINITY, f32::min);
        let form = match discs {
            None => Form::Convex(parts.remove(0)),
            Some(discs) => Form::Union(Union {
                discs,
                tree: Tree::new(parts.iter().map(Convex::bounds).zip(0..).collect()),
                bounds: parts
                    .iter()
                    .map(Convex::bounds)
                    .fold(Rect::NOTHING, Rect::union),
                reach: parts.iter().map(Convex::reach).fold(0.0, f32::max),
                parts: parts.into(),
                members: members.into(),
            }),
        };
        Self {
            form,
            outlines: outlines.into(),
            thickness,
        }
    }

    /// A convex shape on the stack, for one query. `points` are as [`Convex::new`] wants them.
    pub fn temporary(points: &[Vec2]) -> Self {
        Self {
            form: Form::Convex(Convex::new(points, 0.0)),
            outlines: Box::default(),
            thickness: 0.0,
        }
    }

    #[inline]
    pub fn point() -> Self {
        Self {
            form: Form::Convex(Convex::point_at_origin()),
            outlines: Box::default(),
            thickness: 0.0,
        }
    }

    pub(super) fn of_grid(grid: TileGrid) -> Self {
        let thickness = grid
            .palette()
            .map(|(_, shape, _)| shape.0.thickness)
            .fold(0.5 * grid.cell_size.x.min(grid.cell_size.y), f32::min);
        Self {
            form: Form::Grid(grid),
            outlines: Box::default(),
            thickness,
        }
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        match &self.form {
            Form::Convex(convex) => convex.bounds(),
            Form::Union(union) => union.bounds,
            Form::Grid(grid) => grid.bounds(),
        }
    }

    #[inline]
    pub fn as_union(&self) -> Option<&Union> {
        if let Form::Union(union) = &self.form {
            Some(union)
        } else {
            None
        }
    }

    pub fn as_grid(&self) -> Option<&TileGrid> {
        if let Form::Grid(grid) = &self.form {
            Some(grid)
        } else {
            None
        }
    }

    pub fn outlines(&self) -> &[Outline] {
        &self.outlines
    }

    /// The greatest distance of any point from the origin.
    #[inline]
    pub fn reach(&self) -> f32 {
        match &self.form {
            Form::Convex(convex) => convex.reach(),
            Form::Union(union) => union.reach,
            Form::Grid(grid) => grid.reach(),
        }
    }

    /// Visits every part, in order.
    pub fn for_each_part(&self, mut visit: impl FnMut(PartId, &Convex)) {
        match &self.form {
            Form::Convex(convex) => visit(PartId::default(), convex),
            Form::Union(union) => {
                (0..union.parts.len() as u32)
                    .map(|index| union.part(index))
                    .for_each(|(id, part)| visit(id, part));
            }
            Form::Grid(grid) => grid
                .cells()
                .for_each(|(cell, tile)| grid.for_each_part_of(cell, tile, &mut visit)),
        }
    }

    /// Visits the parts whose boxes meet `area`, in no fixed order. Whole groups of parts may be left
    /// out if their box fails `is_wanted`.
    #[inline]
    pub fn search(
        &self,
        area: Rect,
        mut is_wanted: impl FnMut(Rect) -> bool,
        mut visit: impl FnMut(PartId, &Convex) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match &self.form {
            Form::Convex(convex) if convex.bounds().intersects(area) => {
                visit(PartId::default(), convex)
            }
            Form::Convex(_) => ControlFlow::Continue(()),
            Form::Grid(grid) => {
                let mut rank = |rect: Rect| {
                    if rect.intersects(area) && is_wanted(rect) {
                        0.0
                    } else {
                        1.0
                    }
                };
                let limit = grid.visit(area, &mut rank, 0.0, &mut |id, part| {
                    if visit(id, part).is_break() {
                        -1.0
                    } else {
                        0.0
                    }
                });
                if limit < 0.0 {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            }
            Form::Union(union) => union.tree.search_if(area, is_wanted, |index| {
                let (id, part) = union.part(index);
                visit(id, part)
            }),
        }
    }

    /// Visits the parts whose boxes a beam reaches within `limit`, roughly nearest first.
    /// `visit` gives the new limit, and so does this.
    #[inline]
    pub fn along(
        &self,
        beam: impl FnOnce() -> Beam,
        limit: f64,
        mut visit: impl FnMut(PartId, &Convex) -> f64,
    ) -> f64 {
        match &self.form {
            Form::Convex(convex) => visit(PartId::default(), convex),
            Form::Grid(grid) => {
                let beam = beam();
                grid.visit(
                    beam.swept(limit),
                    &mut |rect| beam.distance_to(rect),
                    limit,
                    &mut visit,
                )
            }
            Form::Union(union) => union.tree.along(
                &beam(),
                limit,
                &|index| union.parts[index as usize].prefetch(),
                |index| {
                    let (id, part) = union.part(index);
                    visit(id, part)
                },
            ),
        }
    }

    /// Visits parts, nearer ones first, skipping those farther from `area` than `limit`.
    /// `visit` gives the new limit, and so does this.
    pub fn nearest(
        &self,
        area: Rect,
        limit: f64,
        mut visit: impl FnMut(PartId, &Convex) -> f64,
    ) -> f64 {
        match &self.form {
            Form::Convex(convex) if convex.bounds().squared_distance(area) > limit * limit => limit,
            Form::Convex(convex) => visit(PartId::default(), convex),
            Form::Grid(grid) => grid.visit(
                Rect::EVERYTHING,
                &mut |rect| sqrt64(rect.squared_distance(area)),
                limit,
                &mut visit,
            ),
            Form::Union(union) => union.tree.nearest(area, limit, &mut |index| {
                let (id, part) = union.part(index);
                visit(id, part)
            }),
        }
    }
}
