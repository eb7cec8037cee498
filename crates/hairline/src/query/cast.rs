//! Shape casts.

use core::ops::ControlFlow;

use super::depenetrate::{Goal, depenetrate};
use super::obstacles::{Obstacles, PairKey};
use super::one_way::WithSolidHit;
use super::rounding::{Rounding, can_rest, round_path};
use super::sweep::{Faces, sweep, sweep_onto_faces};
use super::touches::{ContactPlane, Touches, suitability};
use crate::convex::{Line, PartId, PlacedPart, Sweep};
use crate::math::tolerance::{F32_ERROR, SEARCH_PADDING, TIGHT, TOUCHING};
use crate::math::{Relation, Vec2, Vec64, break_if};
use crate::shape::Placed;

/// Where a ray or a moving shape meets a target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The share of the move that was made, from 0 to 1.
    pub time: f32,
    /// The target's outward unit normal. After a start inside, it points the
    /// shortest way out.
    pub normal: Vec2,
    /// A point of the target that is touched.
    pub point: Vec2,
    /// Where the moving shape can stand, checked to be clear: start + delta ×
    /// time can round into the target. For a ray it is just outside `point`,
    /// where nothing is touched, so a reflected ray can start from it. After a
    /// start inside it is the start, as it is for a ray with no such place on
    /// its way.
    pub position: Vec2,
    /// Whether the two overlapped before any move. The time is 0 then.
    pub started_inside: bool,
    /// The part of the target.
    pub part: PartId,
    /// The part of the moving shape.
    pub own_part: PartId,
}

impl Hit {
    #[inline]
    pub(crate) fn new(key: PairKey, time: f64, normal: Vec64, point: Vec2, position: Vec2) -> Self {
        Self {
            // Adding zero turns −0 into 0.
            time: time as f32 + 0.0,
            normal: normal.round(),
            point,
            position,
            started_inside: false,
            part: key.obstacle_part,
            own_part: key.mover_part,
        }
    }
}

/// The line of a move and its length, unless a number is not finite.
#[inline]
pub(crate) fn line_of(start: Placed, delta: Vec2) -> Option<(Line, f64)> {
    let is_finite = delta.is_finite() && start.pose.is_finite();
    is_finite.then(|| Line::of_move(Vec64::ZERO, delta.into()))
}

impl Placed<'_> {
    /// Moves this shape by `delta`, and tells where going on would make it
    /// overlap `target`.
    ///
    /// ```
    /// use hairline::{Shape, Vec2};
    ///
    /// let ball = Shape::circle(0.5)?;
    /// let wall = Shape::rect(0.125, 20.0)?;
    /// let wall = wall.at([500.5625, 0.0]);
    /// let hit = ball.at([0.0, 0.0]).cast([1000.0, 0.0], wall).unwrap();
    /// assert_eq!(hit.time, 0.5);
    /// assert_eq!(hit.normal, Vec2::new(-1.0, 0.0));
    /// # Ok::<(), hairline::ShapeError>(())
    /// ```
    ///
    /// Grazing is free, and so is sliding along or away from a touch. A start
    /// in overlap hits at time 0.
    #[inline]
    pub fn cast(self, delta: impl Into<[f32; 2]>, target: Placed) -> Option<Hit> {
        match (self.as_convex(), target.as_convex()) {
            (Some(a), Some(b)) => cast_convex(self, Vec2::of(delta), target, &a, &b),
            _ => cast_unions(self, Vec2::of(delta), target),
        }
    }
}

#[inline(never)]
fn cast_unions(mover: Placed, delta: Vec2, target: Placed) -> Option<Hit> {
    cast(mover, delta, &target).map(|(_, hit)| hit)
}

/// The same as [`cast`] for one pair of parts. Nothing has to be searched for
/// or allocated, and the one plane that is met shows most positions to be
/// clear.
#[inline(never)]
fn cast_convex(
    mover: Placed,
    delta: Vec2,
    target: Placed,
    a: &PlacedPart,
    b: &PlacedPart,
) -> Option<Hit> {
    if passes_wide(a, delta, b) || !b.pose.is_finite() {
        return None;
    }
    let (line, length) = line_of(mover, delta)?;
    let error_bound = a.f64_error_bound(*b);
    let (outcome, point) = a.sweep_from_start(b, line, length);
    let entry = match outcome {
        Sweep::Inside => return Some(convex_start_inside(a, b)),
        Sweep::Hit(entry) if length > 0.0 && entry.distance <= length + TIGHT * error_bound => {
            entry
        }
        _ => return None,
    };

    let start = a.pose.position();
    let offset = line.at(entry.distance.min(length));
    let is_clear = |position: Vec2| {
        let height = entry
            .normal
            .dot(Vec64::from(position) - start.into() - offset);
        height > TOUCHING * error_bound || can_rest(mover, &target, offset, position)
    };
    let rounding = Rounding::new(start, offset, entry.normal, error_bound);
    let position = rounding.first_clear(is_clear).unwrap_or(start);

    let mut normal = entry.normal;
    if entry.is_corner {
        a.for_each_touching_side(b, offset, |side| {
            if suitability(side, line.direction) > suitability(normal, line.direction) {
                normal = side;
            }
        });
    }
    let point = point.unwrap_or_else(|| a.contact_patch(b, offset, normal).point);
    let time = (entry.distance / length).min(1.0);
    Some(Hit::new(
        PairKey::default(),
        time,
        normal,
        point.round(),
        position,
    ))
}

/// Whether the line of a move passes outside the two parts' bounding circles,
/// which is known long before the kernel would say so.
#[inline(always)]
fn passes_wide(a: &PlacedPart, delta: Vec2, b: &PlacedPart) -> bool {
    let delta = Vec64::from(delta);
    let between = b.pose.position64() - a.pose.position64();
    let reach = f64::from(SEARCH_PADDING * (a.convex.reach() + b.convex.reach()))
        + f64::from(F32_ERROR) * between.taxicab();
    let aside = delta.cross(between);
    aside * aside > reach * reach * delta.dot(delta)
}

fn convex_start_inside(a: &PlacedPart, b: &PlacedPart) -> Hit {
    let normal = a
        .penetration(*b)
        .map_or(Vec64::X, |push| push.normal.into());
    let point = a.contact_patch(b, Vec64::ZERO, normal).point.round();
    Hit {
        started_inside: true,
        ..Hit::new(PairKey::default(), 0.0, normal, point, a.pose.position())
    }
}

/// The first hit among the obstacles, with the number of the one that is hit.
pub(crate) fn cast(mover: Placed, delta: Vec2, obstacles: &impl Obstacles) -> Option<(u32, Hit)> {
    let (line, length) = line_of(mover, delta)?;
    if obstacles.relation_to(mover) == Relation::Overlapping {
        return start_inside(mover, obstacles);
    } else if length == 0.0 {
        return None;
    }
    let mut faces = Faces::new();
    let hit = sweep_onto_faces(mover, obstacles, line, length, &mut faces)?;
    let offset = line.at(hit.entry.distance);
    let mut path = [Vec64::ZERO, offset];
    let (position, _) = round_path(
        mover,
        &WithSolidHit {
            obstacles,
            hit: hit.key,
        },
        &mut path,
        hit.entry.normal,
        hit.error_bound,
    );

    // At a corner, the parts around it decide the normal and whose it is.
    let mut plane = faces
        .iter()
        .find(|face| face.key == hit.key && !hit.has_corner)
        .copied();
    if plane.is_none() && (hit.entry.is_corner || hit.is_tied) {
        plane = surface_at(mover, obstacles, offset, line.direction);
    }
    let (key, normal, point) = match plane {
        Some(plane) => (plane.key, plane.normal, plane.patch.point),
        None => {
            let point = contact_point(mover, obstacles, hit.key, offset, hit.entry.normal);
            (hit.key, hit.entry.normal, point)
        }
    };
    let time = hit.entry.distance / length;
    Some((
        key.obstacle,
        Hit::new(key, time, normal, point.round(), position),
    ))
}

/// Whether [`cast`] would find a hit.
pub(crate) fn is_way_blocked(mover: Placed, delta: Vec2, obstacles: &impl Obstacles) -> bool {
    let Some((line, length)) = line_of(mover, delta) else {
        return false;
    };
    obstacles.relation_to(mover) == Relation::Overlapping
        || (length > 0.0 && sweep(mover, obstacles, line, length).is_some())
}

/// The plane to report for a shape that touches the obstacles after a move by
/// `offset`. `heading` is the move's direction, or zero.
pub(super) fn surface_at(
    mover: Placed,
    obstacles: &impl Obstacles,
    offset: Vec64,
    heading: Vec64,
) -> Option<ContactPlane> {
    let touches = Touches::new(mover, obstacles, offset, None);
    touches.best_plane(touches.touching(), heading)
}

fn contact_point(
    mover: Placed,
    obstacles: &impl Obstacles,
    pair: PairKey,
    offset: Vec64,
    normal: Vec64,
) -> Vec64 {
    let mut point = mover.pose.position64() + offset;
    let _ = obstacles.all_near_parts(mover, offset.round(), 0.0, |key, a, b| {
        if key == pair {
            point = a.contact_patch(&b, offset, normal).point;
        }
        break_if(key == pair)
    });
    point
}

/// The hit of a shape that overlaps the obstacles, with the one that it is
/// deepest in.
pub(super) fn start_inside(mover: Placed, obstacles: &impl Obstacles) -> Option<(u32, Hit)> {
    let key = obstacles.deepest_pair(mover)?;
    let mut hit = None;
    let _ = obstacles.near(mover, Vec2::ZERO, 0.0, |number, shape| {
        if number != key.obstacle {
            return ControlFlow::Continue(());
        }
        if let (Some(a), Some(b)) = (mover.as_convex(), shape.as_convex()) {
            hit = Some(convex_start_inside(&a, &b));
        } else {
            let exit = depenetrate(mover, &shape, Goal::Push).exit;
            let normal = exit.map_or(Vec64::X, |exit| exit.normal);
            let key = key.naming_cells(mover, shape);
            let own = mover.geometry.part(key.mover_part);
            let other = shape.geometry.part(key.obstacle_part);
            let other = shape.place(key.obstacle_part, &other);
            let point = mover
                .place(key.mover_part, &own)
                .contact_patch(&other, Vec64::ZERO, normal)
                .point;
            hit = Some(Hit {
                started_inside: true,
                ..Hit::new(key, 0.0, normal, point.round(), mover.pose.position())
            });
        }
        ControlFlow::Break(())
    });
    Some((key.obstacle, hit?))
}
