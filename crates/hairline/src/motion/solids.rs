//! What is in the way of one body.

use core::ops::ControlFlow;

use super::nearby::Nearby;
use crate::convex::{Line, Piece, Region};
use crate::math::{Pose, Relation, Vec2, Vec64};
use crate::query::{Goal, Obstacles, PairKey, escape};
use crate::shape::Placed;
use crate::world::{BodyId, Filter, View, World};

/// Surfaces that are within this share of the coordinates involved count as level with each other.
/// That is four to eight ulps.
const SEAM: f64 = 1.0 / (1 << 21) as f64;

/// A side of a one-way part is solid if its normal has this much of the solid direction in it.
const LEAST_UPWARD: f64 = 0.1;

/// The solid bodies that a body can meet.
#[derive(Clone, Copy)]
pub(super) struct Solids<'a> {
    pub view: View<'a>,
    /// One-way parts that count as solid all round, because the body stands on them.
    pub firm: &'a [PairKey],
    /// Whether one-way parts are left out altogether.
    pub drops_through: bool,
    /// Saves searching the world, for a mover that keeps its shape and angle.
    pub nearby: Option<&'a Nearby<'a>>,
}

impl<'a> Solids<'a> {
    pub fn new(world: &'a World, id: BodyId, filter: Filter<'a>) -> Self {
        Self {
            view: View {
                bodies: &world.bodies,
                filter: filter.solid().met_by(id),
            },
            firm: &[],
            drops_through: false,
            nearby: None,
        }
    }

    /// The nearest pose at which `mover` is clear.
    pub fn free(&self, mover: Placed) -> Pose {
        match self.relation_to(mover) {
            Relation::Overlapping => mover
                .pose
                .with_position(escape(mover, self, Goal::Position).position),
            _ => mover.pose,
        }
    }

    /// The normal with which a one-way part stops `a` at `offset`, if it does: `a` has to be against one
    /// of the sides that face `up`, and not sunk in it.
    pub fn landing_normal(
        &self,
        a: &Piece,
        b: &Piece,
        region: &Region,
        offset: Vec64,
        up: Vec64,
    ) -> Option<Vec64> {
        let (slack, (distance, normal)) = (seam_height(a, b, offset), region.distance(offset));
        if self.drops_through || distance < -slack {
            return None;
        }
        let is_own_side = |normal: Vec64| {
            let edges = (0..b.convex.edge_count())
                .map(|i| (b.arm(b.convex.next(i)) - b.arm(i)).normalize_or(Vec64::X));
            edges
                .into_iter()
                .any(|edge| edge.dot(normal).abs() < 1e-9 && normal.cross(edge) > 0.0)
        };
        let flat = region
            .planes_near(offset, slack)
            .map(|(normal, _)| normal)
            .filter(|&normal| is_own_side(normal));
        let round = (b.convex.radius() > 0.0 || b.convex.len() == 1).then_some(normal);
        flat.chain(round)
            .find(|normal| normal.dot(up) > LEAST_UPWARD)
    }
}

/// The height of a step that can only be rounding, where `a` meets `b` after moving by `offset`.
pub(super) fn seam_height(a: &Piece, b: &Piece, offset: Vec64) -> f64 {
    let largest = |point: Vec64| point.x.abs().max(point.y.abs());
    let of_a = largest(a.pose.position64() + offset) + f64::from(a.convex.reach());
    SEAM * of_a.max(largest(b.pose.position64()) + f64::from(b.convex.reach()))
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
        mut visit: impl FnMut(PairKey, Piece, Piece) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match self
            .nearby
            .and_then(|nearby| nearby.around(mover, [shift; 2], margin))
        {
            Some(mut pairs) => pairs.try_for_each(|(key, a, b)| visit(key, a, b)),
            None => self.view.all_near_parts(mover, shift, margin, visit),
        }
    }

    #[inline]
    fn parts_along(
        &self,
        mover: Placed,
        line: Line,
        limit: f64,
        mut visit: impl FnMut(PairKey, Piece, Piece) -> f64,
    ) {
        let ends = || [line.from.round(), line.at(limit).round()];
        match self
            .nearby
            .and_then(|nearby| nearby.around(mover, ends(), 0.0))
        {
            Some(pairs) => pairs.for_each(|(key, a, b)| _ = visit(key, a, b)),
            None => self.view.parts_along(mover, line, limit, visit),
        }
    }

    #[inline]
    fn solid_side(&self, key: PairKey, part: &Piece) -> Option<Vec64> {
        let facing = self
            .view
            .bodies
            .at(key.obstacle)?
            .1
            .solid_side()
            .or(part.convex.solid_side())?;
        (!self.firm.contains(&key)).then(|| part.pose.rotate(facing.vector()).into())
    }
}
