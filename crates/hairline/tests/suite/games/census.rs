//! Where every body is at one moment, in the oracle's geometry.

use std::collections::BTreeMap;
use std::rc::Rc;

use hairline::{Body, BodyId, BodyKind, World};
use hairline_oracle::rough::{Convex, Vector};
use hairline_oracle::{Figure, Verdict};

/// A gap wider than this share of the coordinates is certain in f64.
const CERTAIN: f64 = 1e-12;

/// A body at a pose.
pub struct Item {
    pub body: Body,
    figures: Vec<Figure>,
    pub parts: Vec<Convex>,
}

#[derive(Clone)]
pub struct Census {
    pub items: BTreeMap<BodyId, Rc<Item>>,
    /// A length that rounding can account for anywhere in the level.
    pub slack: f64,
}

impl Item {
    pub fn new(body: &Body) -> Self {
        let figure = |part: hairline::Part| Figure {
            radius: part.radius,
            position: body.position().into(),
            rotation: body.pose().direction().into(),
            ..Figure::new(part.points.into_iter().map(Into::into).collect())
        };
        let figures: Vec<Figure> = body.shape().parts().into_iter().map(figure).collect();
        Self {
            body: body.clone(),
            parts: figures.iter().map(Convex::of).collect(),
            figures,
        }
    }

    pub fn position(&self) -> Vector {
        Vector::of(self.body.position())
    }

    /// A point inside it.
    pub fn middle(&self) -> Vector {
        self.parts[0].middle()
    }

    pub fn is_movable(&self) -> bool {
        self.body.kind() == BodyKind::Movable
    }

    /// Whether it is a point or a segment.
    pub fn is_thin(&self) -> bool {
        self.body.shape().area() == 0.0
    }

    /// Whether it is in the way from every side.
    pub fn is_solid(&self) -> bool {
        !self.body.is_sensor() && self.body.solid_side().is_none()
    }

    pub fn span(&self, axis: Vector) -> [f64; 2] {
        let spans = self.parts.iter().map(|part| part.span(axis));
        spans
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
            .unwrap()
    }

    /// Its parts, grown to all that they cover between two shifts.
    pub fn swept(&self, from: Vector, to: Vector) -> Vec<Convex> {
        self.parts.iter().map(|part| part.swept(from, to)).collect()
    }

    /// The exact verdict.
    pub fn overlaps(&self, other: &Self) -> bool {
        let certain = CERTAIN
            * (self.position().length()
                + other.position().length()
                + (self.middle() - other.middle()).length());
        for (own, own_figure) in self.parts.iter().zip(&self.figures) {
            for (theirs, their_figure) in other.parts.iter().zip(&other.figures) {
                if !own.is_near(theirs, certain) {
                    continue;
                }
                let (gap, _) = own.gap(theirs);
                if gap < -certain
                    || (gap <= certain
                        && hairline_oracle::relation(own_figure, their_figure)
                            == Verdict::Overlapping)
                {
                    return true;
                }
            }
        }
        false
    }

    /// The same, but a bare point or segment on a seam between the other's
    /// parts is in it too.
    pub fn is_in(&self, other: &Self) -> bool {
        let may_be_on_seam =
            self.is_thin() && other.is_within(&self.parts, CERTAIN * self.position().length());
        self.overlaps(other)
            || (may_be_on_seam
                && hairline_oracle::union_relation(&self.figures, &other.figures)
                    == Verdict::Overlapping)
    }

    /// The gap and normal of each pair of its parts and `parts` that is within
    /// a distance.
    pub fn gaps_to(&self, parts: &[Convex], distance: f64) -> Vec<(f64, Vector)> {
        let mut gaps = Vec::new();
        for part in parts {
            for own in self
                .parts
                .iter()
                .filter(|own| own.is_near(part, distance.max(0.0)))
            {
                gaps.extend(Some(part.gap(own)).filter(|(gap, _)| *gap <= distance));
            }
        }
        gaps
    }

    /// Whether any of `parts` is within a distance, which is negative for a
    /// depth.
    pub fn is_within(&self, parts: &[Convex], distance: f64) -> bool {
        !self.gaps_to(parts, distance).is_empty()
    }
}

impl Census {
    /// Attached bodies are left out, since they are placed whatever is there.
    pub fn new(world: &World, slack: f64) -> Self {
        let items = world
            .bodies()
            .filter(|&(id, _)| world.owner_of(id).is_none())
            .map(|(id, body)| (id, Rc::new(Item::new(body))));
        Self {
            items: items.collect(),
            slack,
        }
    }

    /// The census after a call, in which only `reshaped` can have changed its
    /// shape.
    pub fn updated(&self, world: &World, reshaped: Option<BodyId>) -> Self {
        let mut census = self.clone();
        for &id in self.items.keys() {
            let body = world.body(id).unwrap();
            if reshaped == Some(id) || self[id].body.pose() != body.pose() {
                census.items.insert(id, Rc::new(Item::new(body)));
            }
        }
        census
    }

    /// What there is for a ghost, which passes through solid movable bodies.
    pub fn seen_by_ghost(&self, ghost: BodyId) -> Self {
        let mut census = self.clone();
        census
            .items
            .retain(|&id, item| id == ghost || !item.is_movable() || item.body.is_sensor());
        census
    }

    /// A length that is far less than any f32 rounding, and that f64 can still
    /// measure.
    pub fn hair(&self) -> f64 {
        1e-6 * self.slack
    }

    pub fn others(&self, own: BodyId) -> impl Iterator<Item = (BodyId, &Item)> {
        let others = self.items.iter().filter(move |(id, _)| **id != own);
        others.map(|(id, item)| (*id, &**item))
    }

    pub fn moved_since(&self, before: &Self) -> Vec<BodyId> {
        let moved = self
            .items
            .iter()
            .filter(|(id, item)| !Rc::ptr_eq(item, &before.items[id]));
        moved.map(|(id, _)| *id).collect()
    }

    pub fn is_clear(&self, own: BodyId) -> bool {
        self.others(own)
            .all(|(_, other)| !other.is_solid() || !self[own].overlaps(other))
    }

    /// The same, but a movable body may be a rounding deep in it.
    pub fn is_clear_but_for_rounding(&self, own: BodyId) -> bool {
        self.others(own).all(|(_, other)| {
            let is_shallow =
                || other.is_movable() && !other.is_within(&self[own].parts, -self.slack);
            !other.is_solid() || !self[own].overlaps(other) || is_shallow()
        })
    }

    /// Whether a thin body lies between two parts that touch, which counts as
    /// being inside them. Either the thin body or the parts are `own`.
    pub fn is_on_seam(&self, own: BodyId) -> bool {
        let mut contacts = 0;
        for (_, other) in self.others(own).filter(|(_, other)| other.is_solid()) {
            if self[own].is_thin() || other.is_thin() {
                contacts += other.gaps_to(&self[own].parts, self.hair()).len();
            }
        }
        contacts >= 2
    }

    /// Whether a point can get from `from` to `to` by way of any of some
    /// `unreached` places, and any on the outlines of `walls` that are within
    /// `detour` of the straight way.
    pub fn is_open_round_corners(
        &self,
        from: Vector,
        to: Vector,
        mut unreached: Vec<Vector>,
        detour: f64,
        walls: &[&Item],
    ) -> bool {
        let way = Convex::hull(vec![from, to], 0.0);
        unreached.push(to);
        for part in walls
            .iter()
            .flat_map(|wall| &wall.parts)
            .filter(|part| part.is_near(&way, detour))
        {
            let is_near = |&corner: &Vector| Convex::hull(vec![corner], 0.0).gap(&way).0 <= detour;
            unreached.extend(places_around(part).into_iter().filter(is_near));
        }
        let mut reached = vec![from];
        while let Some(place) = reached.pop() {
            reached.extend(
                unreached.extract_if(.., |next| self.is_straight_open(place, *next, walls)),
            );
            if !unreached.contains(&to) {
                return true;
            }
        }
        false
    }

    fn is_straight_open(&self, from: Vector, to: Vector, walls: &[&Item]) -> bool {
        let leg = [Convex::hull(vec![from, to], 0.0)];
        walls.iter().all(|wall| !wall.is_within(&leg, -self.slack))
    }

    /// Whether a point can get from `from` to `to` past `walls` by a short way:
    /// straight, or with one bend that is within `detour` of the straight way.
    pub fn is_open(&self, from: Vector, to: Vector, detour: f64, walls: &[&Item]) -> bool {
        let is_free = |a, b| self.is_straight_open(a, b, walls);
        let spacing = ((to - from).length() + detour) / 12.0;
        let bends = (-12..=12).flat_map(|x| (-12..=12).map(move |y| Vector(x.into(), y.into())));
        is_free(from, to)
            || bends
                .map(|steps| (from + to) * 0.5 + steps * spacing)
                .any(|bend| is_free(from, bend) && is_free(bend, to))
    }
}

/// The corners around a part, and places along the long sides between them. A
/// gap may only be in sight from the side that it lies on.
fn places_around(part: &Convex) -> Vec<Vector> {
    let corners: Vec<Vector> = corners_around(part).collect();
    let mut places = corners.clone();
    for (index, &corner) in corners.iter().enumerate() {
        let side = corners[(index + 1) % corners.len()] - corner;
        if side.length() > 0.25 * (corners[16] - corners[0]).length() {
            places.extend((1..16).map(|step| corner + side * (f64::from(step) / 16.0)));
        }
    }
    places
}

/// The corners of a polygon of 32 sides that holds a part. It has no margin,
/// since a bare point can pass a corner through any gap, however narrow.
fn corners_around(part: &Convex) -> impl Iterator<Item = Vector> {
    let step = std::f64::consts::TAU / 32.0;
    (0..32).map(move |side| {
        let [own, next] = [side, side + 1]
            .map(|side| f64::from(side) * step)
            .map(|angle| Vector(angle.cos(), angle.sin()));
        let [height, next_height] = [own, next].map(|normal| part.span(normal)[1]);
        own * height + own.perp() * ((next_height - height * step.cos()) / step.sin())
    })
}

impl std::ops::Index<BodyId> for Census {
    type Output = Item;
    fn index(&self, id: BodyId) -> &Item {
        &self.items[&id]
    }
}
