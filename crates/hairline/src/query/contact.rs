//! The push that parts two shapes.

use super::cast::surface_at;
use super::depenetrate::{Goal, depenetrate};
use super::obstacles::PairKey;
use super::rounding::Rounding;
use crate::convex::{Gap, PartId, Push};
use crate::math::{Pose, Relation, Vec2, Vec64};
use crate::shape::Placed;

/// How two shapes `a` and `b` meet, and the shortest push that moves `a` out of `b`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The unit direction that moves `a` out of `b`.
    pub normal: Vec2,
    /// How far `a` has to go. It is zero exactly when the two only touch.
    pub depth: f32,
    /// The part of `a` that is deepest in `b`.
    pub part_a: PartId,
    /// The part of `b` that it is in.
    pub part_b: PartId,
    /// False if the search among many parts ran out of its budget. The push still parts the shapes, but
    /// a shorter one may exist. That never happens with up to 30 parts a side.
    pub is_shortest: bool,
}

impl Contact {
    /// `normal` × `depth`. Adding it to a position can round back into `b`;
    /// [`pushed_out_of`](Placed::pushed_out_of) gives a pose that is checked.
    #[inline]
    pub fn push(&self) -> Vec2 {
        (self.normal * self.depth).tidy()
    }

    /// Touching or overlapping.
    #[inline]
    pub fn relation(&self) -> Relation {
        if self.depth > 0.0 {
            Relation::Overlapping
        } else {
            Relation::Touching
        }
    }

    #[inline(always)]
    pub(crate) fn of(Push { normal, depth }: Push) -> Self {
        Self {
            normal,
            depth,
            part_a: PartId::default(),
            part_b: PartId::default(),
            is_shortest: true,
        }
    }

    fn between(self, parts: Option<PairKey>) -> Self {
        parts.map_or(self, |key| Self {
            part_a: key.mover_part,
            part_b: key.obstacle_part,
            ..self
        })
    }
}

impl Placed<'_> {
    /// The shortest push out of `other`, if the two touch or overlap. Touching gives depth 0 and a normal.
    ///
    /// For concave shapes and compounds it is the shortest push out of the whole, not out of one part.
    #[inline(always)]
    pub fn contact(self, other: Placed) -> Option<Contact> {
        match (self.as_convex(), other.as_convex()) {
            (Some(a), Some(b)) => a.push(b).map(Contact::of),
            _ => self.contact_of_unions(other),
        }
    }

    #[inline(never)]
    fn contact_of_unions(self, other: Placed) -> Option<Contact> {
        match self.relation(other) {
            Relation::Apart => None,
            Relation::Touching => {
                let plane = surface_at(self, &other, Vec64::ZERO, Vec64::ZERO)?;
                let push = Push {
                    normal: plane.normal.round(),
                    depth: 0.0,
                };
                Some(Contact::of(push).between(Some(plane.key)))
            }
            Relation::Overlapping => {
                let found = depenetrate(self, &other, Goal::Push);
                let push = match found.exit {
                    Some(exit) => Push::overlapping(exit.normal, exit.offset.length()),
                    None => Push::overlapping(Vec64::X, 0.0),
                };
                let contact = Contact {
                    is_shortest: !found.is_cut_short,
                    ..Contact::of(push)
                };
                Some(contact.between(found.deepest))
            }
        }
    }

    /// The nearest pose, at the same angle, at which the exact test finds no overlap with `other`.
    /// If there is none now, it is this shape's own pose.
    #[must_use]
    pub fn pushed_out_of(self, other: Placed) -> Pose {
        if !self.overlaps(other) {
            return self.pose;
        }
        if let (Some(a), Some(b)) = (self.as_convex(), other.as_convex()) {
            let Gap { width, normal, .. } = Gap::between(a, b);
            let rounding = Rounding::new(
                self.pose.position(),
                normal * -width,
                normal,
                a.error_bound(b),
            );
            if let Some(position) =
                rounding.first_clear(|position| !self.moved_to(position).overlaps(other))
            {
                return self.pose.with_position(position);
            }
        }
        match depenetrate(self, &other, Goal::Position).exit {
            Some(exit) => self.pose.with_position(exit.position),
            None => self.pose,
        }
    }
}
