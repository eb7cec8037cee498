//! The push that parts two shapes.

use super::escape::{Goal, escape};
use super::normal::common_normal;
use super::obstacles::PairKey;
use super::settle::Landing;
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
                let (normal, key) = common_normal(self, &other, Vec64::ZERO, Vec64::ZERO)?;
                Some(
                    Contact::of(Push {
                        normal: normal.round(),
                        depth: 0.0,
                    })
                    .between(Some(key)),
                )
            }
            Relation::Overlapping => {
                let exit = escape(self, &other, Goal::Push);
                let contact = Contact::of(Push::overlapping(exit.normal, exit.offset.length()));
                Some(
                    Contact {
                        is_shortest: exit.is_shortest,
                        ..contact
                    }
                    .between(exit.deepest),
                )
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
        let direct = self.as_convex().zip(other.as_convex()).and_then(|(a, b)| {
            let Gap { width, normal, .. } = Gap::between(a, b);
            let landing = Landing {
                start: self.pose.position(),
                offset: normal * -width,
                away: normal,
                noise: a.noise(b),
            };
            landing
                .settle(|position| position.is_finite() && !self.moved_to(position).overlaps(other))
        });
        self.pose
            .with_position(direct.unwrap_or_else(|| escape(self, &other, Goal::Position).position))
    }
}
