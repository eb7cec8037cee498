//! The push that parts two shapes.

use super::cast::surface_at;
use super::depenetrate::{Goal, depenetrate};
use super::obstacles::{Obstacles, PairKey};
use super::rounding::Rounding;
use crate::convex::{Gap, PartId, Penetration};
use crate::math::{Pose, Relation, Vec2, Vec64};
use crate::shape::Placed;

/// How two shapes `a` and `b` meet, and the shortest push that moves `a` out of
/// `b`.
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
    /// False if the search among many parts ran out of its budget. The push
    /// still parts the shapes, but a shorter one may exist. The budget is made
    /// for 30 parts a side, and no test of that many has spent it.
    pub is_shortest: bool,
}

impl Contact {
    /// `normal` × `depth`. Adding it to a position can round back into `b`;
    /// [`pushed_out_of`](Placed::pushed_out_of) gives a pose that is checked.
    #[inline]
    pub fn push(&self) -> Vec2 {
        (self.normal * self.depth).canonical()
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
    pub(crate) fn new(penetration: Penetration) -> Self {
        Self {
            normal: penetration.normal,
            depth: penetration.depth,
            part_a: PartId::default(),
            part_b: PartId::default(),
            is_shortest: true,
        }
    }

    fn with_parts(self, key: PairKey) -> Self {
        Self {
            part_a: key.mover_part,
            part_b: key.obstacle_part,
            ..self
        }
    }
}

impl Placed<'_> {
    /// The shortest push out of `other`, if the two touch or overlap. Touching
    /// gives depth 0 and a normal.
    ///
    /// ```
    /// use hairline::Shape;
    ///
    /// let ball = Shape::circle(5.0)?;
    /// let wall = Shape::rect_from_corners([10.0, -50.0], [20.0, 50.0])?;
    /// let contact = ball.at([7.0, 0.0]).contact(wall.at([0.0, 0.0])).unwrap();
    /// assert_eq!(contact.normal.x, -1.0);
    /// assert_eq!(contact.depth, 2.0);
    /// # Ok::<(), hairline::ShapeError>(())
    /// ```
    ///
    /// For concave shapes and compounds it is the shortest push out of the
    /// whole, not out of one part. A gap that fits exactly is a way out only if
    /// some f32 position lies in it.
    #[inline(always)]
    pub fn contact(self, other: Placed) -> Option<Contact> {
        match (self.as_convex(), other.as_convex()) {
            (Some(a), Some(b)) => a.penetration(b).map(Contact::new),
            _ => self.contact_of_unions(other),
        }
    }

    #[inline(never)]
    fn contact_of_unions(self, other: Placed) -> Option<Contact> {
        match self.relation(other) {
            Relation::Apart => None,
            Relation::Touching => {
                let plane = surface_at(self, &other, Vec64::ZERO, Vec64::ZERO)?;
                let penetration = Penetration::touching(plane.normal);
                Some(Contact::new(penetration).with_parts(plane.key))
            }
            Relation::Overlapping => {
                let found = depenetrate(self, &other, Goal::Push);
                let penetration = match found.exit {
                    Some(exit) => Penetration::overlapping(exit.normal, exit.offset.length()),
                    // No way out is within the range of f32. This gives the
                    // least depth that still counts as overlap.
                    None => Penetration::overlapping(Vec64::X, 0.0),
                };
                let mut contact = Contact::new(penetration);
                contact.is_shortest = !found.is_cut_short;
                let deepest = other
                    .deepest_pair(self)
                    .map(|key| key.naming_cells(self, other));
                Some(contact.with_parts(deepest.unwrap_or_default()))
            }
        }
    }

    /// The nearest pose, at the same angle, at which the exact test finds no
    /// overlap with `other`. If there is none now, it is this shape's own pose.
    #[must_use]
    pub fn pushed_out_of(self, other: Placed) -> Pose {
        if !self.overlaps(other) {
            return self.pose;
        }
        // Two convex shapes need no search: the way out is along their normal.
        if let (Some(a), Some(b)) = (self.as_convex(), other.as_convex()) {
            let gap = Gap::between(a, b);
            let push = gap.normal * -gap.width;
            let rounding =
                Rounding::new(self.pose.position(), push, gap.normal, a.f64_error_bound(b));
            let clear = rounding.first_clear(|position| !self.moved_to(position).overlaps(other));
            if let Some(position) = clear {
                return self.pose.with_position(position);
            }
        }
        match depenetrate(self, &other, Goal::Position).exit {
            Some(exit) => self.pose.with_position(exit.position),
            None => self.pose,
        }
    }
}
