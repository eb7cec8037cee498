//! A shape as the queries see it: one convex part, or a union of parts under a tree.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::outline::{Decomposed, Outline};
use crate::convex::{Convex, PartId};
use crate::index::Tree;
use crate::math::{Rect, Vec2};

#[derive(Debug)]
#[repr(C)]
pub(crate) struct Geometry {
    pub form: Form,
    pub(super) outlines: Box<[Outline]>,
}

#[derive(Debug)]
#[allow(
    clippy::large_enum_variant,
    reason = "a convex part is the hot case, and is not worth a second pointer"
)]
pub(crate) enum Form {
    Convex(Convex),
    Union(Union),
}

#[derive(Debug)]
pub(crate) struct Union {
    parts: Box<[Convex]>,
    members: Box<[u32]>,
    tree: Tree,
    bounds: Rect,
    reach: f32,
}

impl Union {
    fn part(&self, index: u32) -> (PartId, &Convex) {
        (PartId { member: self.members[index as usize], index }, &self.parts[index as usize])
    }
}

impl Geometry {
    /// There must be at least one part.
    pub(super) fn new(sources: Vec<Decomposed>) -> Self {
        let (mut parts, mut members, mut outlines) = (Vec::new(), Vec::new(), Vec::new());
        for Decomposed { outline, cores } in sources {
            parts.extend(cores.iter().map(|core| Convex::new(core, outline.radius)));
            members.resize(parts.len(), outline.member as u32);
            outlines.push(outline);
        }
        let form = match <[Convex; 1]>::try_from(parts) {
            Ok([only]) => Form::Convex(only),
            Err(parts) => Form::Union(Union {
                tree: Tree::new(parts.iter().map(Convex::bounds).zip(0..).collect()),
                bounds: parts.iter().map(Convex::bounds).fold(Rect::NOTHING, Rect::union),
                reach: parts.iter().map(Convex::reach).fold(0.0, f32::max),
                parts: parts.into(),
                members: members.into(),
            }),
        };
        Self { form, outlines: outlines.into() }
    }

    /// A convex shape on the stack, for one query. `points` are as [`Convex::new`] wants them.
    pub fn temporary(points: &[Vec2]) -> Self {
        Self { form: Form::Convex(Convex::new(points, 0.0)), outlines: Box::default() }
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        match &self.form {
            Form::Convex(convex) => convex.bounds(),
            Form::Union(union) => union.bounds,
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
        }
    }

    /// Visits the parts whose boxes meet `area`, in no fixed order. Whole groups of parts may be left
    /// out if their box fails `is_wanted`.
    #[inline]
    pub fn search(
        &self,
        area: Rect,
        is_wanted: impl FnMut(Rect) -> bool,
        mut visit: impl FnMut(PartId, &Convex) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match &self.form {
            Form::Convex(convex) if convex.bounds().intersects(area) => visit(PartId::default(), convex),
            Form::Convex(_) => ControlFlow::Continue(()),
            Form::Union(union) => union.tree.search_if(area, is_wanted, |index| {
                let (id, part) = union.part(index);
                visit(id, part)
            }),
        }
    }

    /// Visits parts, nearer ones first, skipping those farther from `area` than `limit`.
    /// `visit` gives the new limit, and so does this.
    pub fn nearest(&self, area: Rect, limit: f64, mut visit: impl FnMut(PartId, &Convex) -> f64) -> f64 {
        match &self.form {
            Form::Convex(convex) if convex.bounds().squared_distance(area) > limit * limit => limit,
            Form::Convex(convex) => visit(PartId::default(), convex),
            Form::Union(union) => union.tree.nearest(area, limit, &mut |index| {
                let (id, part) = union.part(index);
                visit(id, part)
            }),
        }
    }
}
