//! What is solid to one body now. Sweeping, depenetrating and rounding all ask
//! here, so they cannot disagree about layers, filters or one-way platforms.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::nearby::{ListedPair, Nearby};
use crate::convex::{CachedAxis, Gap, Line, PlacedPart};
use crate::index::Bvh;
use crate::math::tolerance::{ONE_WAY_FACING, STANDING_SEAMS, TOUCHING};
use crate::math::{Facing, Pose, Rect, Relation, Vec2, Vec64};
use crate::query::{Obstacles, PairKey, round_forward};
use crate::shape::Placed;
use crate::world::{BodyId, BodyKind, Filter, View, World};

/// A one-way platform: a body, or a section of one that holds many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Platform {
    body: BodyId,
    /// The row of a grid, or the member of a compound shape.
    section: u32,
}

/// The solid bodies that a body can meet.
#[derive(Clone, Copy)]
pub(super) struct Solids<'a> {
    pub view: View<'a>,
    /// Saves searching the world, for a body that keeps its shape and angle,
    /// and sees every part as it is.
    nearby: Option<&'a Nearby<'a>>,
    /// The platforms that the body is dropping through.
    pub dropped: &'a [Option<Platform>],
    /// The pairs of parts that are left out.
    passes: Option<&'a dyn Fn(PairKey) -> bool>,
    /// See [`held_at`](Self::held_at).
    held: Option<(Placed<'a>, Vec64)>,
    /// See [`easing`](Self::easing).
    eased_for: Option<Pose>,
}

impl<'a> Solids<'a> {
    #[inline]
    pub fn new(world: &'a World, id: BodyId, filter: Filter<'a>) -> Self {
        Self {
            view: world.view(filter.solid().met_by(id).heeding_one_way()),
            nearby: None,
            dropped: &[],
            passes: None,
            held: None,
            eased_for: None,
        }
    }

    /// The same, sped up by a list of the parts that `shape` can meet while it
    /// is shifted within a box. Outside that, the world is searched.
    #[inline(always)]
    pub fn listed<'b>(self, shape: Placed, shifts: Rect, nearby: &'b mut Nearby<'a>) -> Solids<'b> {
        nearby.fill(&self.view, shape, shifts);
        Solids {
            nearby: Some(nearby),
            ..self
        }
    }

    /// The same, sped up by a [tree](World::tree_of) for its filter.
    #[inline]
    pub fn searching(mut self, dynamic_tree: Option<&'a Bvh>) -> Self {
        self.view.dynamic_tree = dynamic_tree;
        self
    }

    /// The same without a list of parts.
    pub fn unlisted(self) -> Self {
        Self {
            nearby: None,
            ..self
        }
    }

    /// Whether the list of parts shows that there are none to meet.
    #[inline]
    pub fn are_all_far(&self) -> bool {
        self.nearby.is_some_and(Nearby::is_empty)
    }

    /// The same without some whole obstacles.
    pub fn without(mut self, obstacles: &'a [u32]) -> Self {
        debug_assert!(self.view.left_out.is_empty());
        self.view.left_out = obstacles;
        self.unlisted()
    }

    /// The same without the pairs of parts that `passes` picks.
    pub fn passing(self, passes: &'a dyn Fn(PairKey) -> bool) -> Self {
        debug_assert!(self.passes.is_none());
        Self {
            passes: Some(passes),
            // A list gives all its pairs, so it serves only if none is passed.
            nearby: self.nearby.filter(|nearby| !nearby.keys().any(passes)),
            ..self
        }
    }

    /// The same, but a one-way part is solid all round if `shape` is on its
    /// solid side after a move by `offset`. Rounding and depenetration have no
    /// direction of travel, and this keeps them from sinking a body in.
    #[inline]
    pub fn held_at(self, shape: Placed<'a>, offset: Vec64) -> Self {
        Self {
            held: Some((shape, offset)),
            ..self
        }
    }

    /// The same, but each part of a movable body that the mover is a rounding
    /// deep in at this `pose` is taken to be just clear of it there.
    pub fn easing(self, pose: Pose) -> Self {
        Self {
            eased_for: Some(pose),
            ..self.unlisted()
        }
    }

    /// An obstacle's part `b` as the mover's part `a` sees it, or `None` if it
    /// is passed.
    #[inline]
    fn seen<'p>(
        &self,
        key: PairKey,
        a: PlacedPart,
        mut b: PlacedPart<'p>,
    ) -> Option<PlacedPart<'p>> {
        if self.passes.is_some_and(|passes| passes(key)) {
            return None;
        }
        if let Some(pose) = self.eased_for {
            b.pose = self.eased_pose(key, PlacedPart { pose, ..a }, b);
        }
        Some(b)
    }

    #[cold]
    fn eased_pose(&self, key: PairKey, a: PlacedPart, b: PlacedPart) -> Pose {
        if !self.is_movable(key.obstacle) || a.relation(b) != Relation::Overlapping {
            return b.pose;
        }
        let gap = Gap::between(a, b);
        let depth = (-gap.width).max(a.f64_error_bound(b));
        if depth > a.seam_height(b, Vec64::ZERO) {
            return b.pose;
        }
        let shift = round_forward(b.pose, -gap.normal, depth);
        b.pose.with_position((b.pose.position64() + shift).round())
    }

    pub fn is_movable(&self, obstacle: u32) -> bool {
        let found = self.view.bodies.at(obstacle);
        found.is_some_and(|(_, body)| body.acting_kind() == BodyKind::Movable)
    }

    /// The handle of an obstacle that a search has found.
    pub fn id(&self, obstacle: u32) -> BodyId {
        self.view.bodies.id_at(obstacle)
    }

    /// The platform that a one-way part belongs to.
    pub fn platform(&self, key: PairKey, part: &PlacedPart) -> Option<Platform> {
        let section = match (key.obstacle_part.cell(), self.facing(key, part)?) {
            (Some([_, row]), Facing::PlusY | Facing::MinusY) => row,
            (Some([column, _]), Facing::PlusX | Facing::MinusX) => column,
            (None, _) => key.obstacle_part.member,
        };
        let body = self.id(key.obstacle);
        Some(Platform { body, section })
    }

    /// The one-way platforms that a shape rests on.
    pub fn platforms_holding(&self, shape: Placed) -> Vec<Platform> {
        let margin = STANDING_SEAMS * shape.seam_height();
        let mut platforms = Vec::new();
        let _ = self.all_near_parts(shape, Vec2::ZERO, margin as f32, |key, a, b| {
            if let Some(side) = self.one_way_side(key, &a, &b)
                && self.is_held_by(key, [&a, &b], Vec64::ZERO, side)
                && let gap = Gap::between(a, b)
                && gap.width <= margin
                && gap.normal.dot(side) > ONE_WAY_FACING
            {
                platforms.extend(self.platform(key, &b));
            }
            ControlFlow::Continue(())
        });
        platforms
    }

    // These two are kept out of line, so that a listed search stays small.
    #[inline(never)]
    fn search_world(
        &self,
        mover: Placed,
        shift: Vec2,
        margin: f32,
        visit: &mut dyn FnMut(PairKey, PlacedPart, PlacedPart) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.near(mover, shift, margin, |obstacle, shape| {
            self.near_parts_of((obstacle, shape), mover, shift, margin, &mut *visit)
        })
    }

    #[inline(never)]
    fn search_world_along(
        &self,
        mover: Placed,
        line: Line,
        mut limit: f64,
        visit: &mut dyn FnMut(PairKey, PlacedPart, PlacedPart) -> f64,
    ) {
        self.view.parts_along(mover, line, limit, |key, a, b| {
            if let Some(b) = self.seen(key, a, b) {
                limit = visit(key, a, b);
            }
            limit
        });
    }

    /// Whether `a` at `offset` is clear of a one-way part, on the `side` that
    /// is solid.
    fn is_held_by(
        &self,
        key: PairKey,
        [a, b]: [&PlacedPart; 2],
        offset: Vec64,
        side: Vec64,
    ) -> bool {
        if self.is_dropped(key, b) {
            return false;
        }
        let touching = TOUCHING * a.f64_error_bound(*b);
        if a.overlap_along(*b, side) - side.dot(offset) <= touching {
            return true;
        }
        let gap = Gap::after_move(*a, *b, offset);
        // A move over a peak can take a body as deep as a seam is high.
        let is_clear = gap.width >= -touching
            || (gap.width >= -a.seam_height(*b, offset) && a.relation(*b) != Relation::Overlapping);
        is_clear && gap.normal.dot(side) > ONE_WAY_FACING
    }
}

impl Obstacles for Solids<'_> {
    #[inline]
    fn near(
        &self,
        mover: Placed,
        shift: Vec2,
        margin: f32,
        visit: impl FnMut(u32, Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.view.near(mover, shift, margin, visit)
    }

    #[inline]
    fn along(&self, mover: Placed, line: Line, limit: f64, visit: impl FnMut(u32, Placed) -> f64) {
        self.view.along(mover, line, limit, visit);
    }

    #[inline]
    fn all_near_parts(
        &self,
        mover: Placed,
        shift: Vec2,
        margin: f32,
        mut visit: impl FnMut(PairKey, PlacedPart, PlacedPart) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if let Some(nearby) = self.nearby
            && let Some(mut pairs) = nearby.around(mover, [shift; 2], margin)
        {
            return pairs.try_for_each(|pair| visit(*pair.key, pair.own, pair.other));
        }
        self.search_world(mover, shift, margin, &mut visit)
    }

    fn near_parts_of(
        &self,
        obstacle: (u32, Placed),
        mover: Placed,
        shift: Vec2,
        margin: f32,
        mut visit: impl FnMut(PairKey, PlacedPart, PlacedPart) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.view
            .near_parts_of(obstacle, mover, shift, margin, |key, a, b| {
                match self.seen(key, a, b) {
                    Some(b) => visit(key, a, b),
                    None => ControlFlow::Continue(()),
                }
            })
    }

    #[inline]
    fn parts_along(
        &self,
        mover: Placed,
        line: Line,
        limit: f64,
        mut visit: impl FnMut(PairKey, PlacedPart, PlacedPart) -> f64,
    ) {
        self.parts_and_axes_along(mover, line, limit, |key, a, b, _| visit(key, *a, *b));
    }

    #[inline]
    fn parts_and_axes_along(
        &self,
        mover: Placed,
        line: Line,
        limit: f64,
        mut visit: impl FnMut(PairKey, &PlacedPart, &PlacedPart, Option<&CachedAxis>) -> f64,
    ) {
        let ends = [line.from.round(), line.at(limit).round()];
        if let Some(nearby) = self.nearby
            && let Some(pairs) = nearby.around(mover, ends, 0.0)
        {
            for pair in pairs {
                visit(*pair.key, &pair.own, &pair.other, pair.axis);
            }
            return;
        }
        self.search_world_along(mover, line, limit, &mut |key, a, b| {
            visit(key, &a, &b, None)
        });
    }

    #[inline]
    fn is_clear_at(&self, mover: Placed, position: Vec2) -> bool {
        let mover = mover.moved_to(position);
        // A convex shape with some thickness is on no seam, so touching is of
        // no account.
        let is_plain = mover.as_convex().is_some_and(|part| !part.convex.is_thin());
        if is_plain
            && let Some(nearby) = self.nearby
            && let Some(pairs) = nearby.around(mover, [Vec2::ZERO; 2], 0.0)
        {
            for ListedPair {
                key,
                own,
                other,
                axis,
            } in pairs
            {
                let is_clear = axis.is_some_and(|axis| axis.shows_clear(&own, &other));
                if !is_clear
                    && own.relation(other) == Relation::Overlapping
                    && self.one_way_side(*key, &own, &other).is_none()
                {
                    return false;
                }
            }
            return position.is_finite();
        }
        position.is_finite() && self.relation_to(mover) != Relation::Overlapping
    }

    #[inline(always)]
    fn facing(&self, key: PairKey, part: &PlacedPart) -> Option<Facing> {
        let (_, body) = self.view.bodies.at(key.obstacle)?;
        body.solid_side_of(part.convex)
    }

    fn is_dropped(&self, key: PairKey, part: &PlacedPart) -> bool {
        !self.dropped.is_empty() && self.dropped.contains(&self.platform(key, part))
    }

    #[inline(always)]
    fn one_way_side(&self, key: PairKey, a: &PlacedPart, b: &PlacedPart) -> Option<Vec64> {
        let side = Vec64::from(b.pose.rotate(self.facing(key, b)?.vector()));
        if let Some((shape, offset)) = self.held {
            let a = shape.place(a.id, a.convex);
            if self.is_held_by(key, [&a, b], offset, side) {
                return None;
            }
        }
        Some(side)
    }
}
