//! The push of a *driver*: a kinematic or fixed body, which nothing stops.
//!
//! Its motion is cut into substeps. In each, the driver is put at the end, and
//! the bodies around are shoved until every one is clear of it and on the side
//! that it was met from. A body that cannot be is crushed.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::crush::Crush;
use super::deflect::Steering;
use super::escape::suits_crush;
use super::moved::Moved;
use super::mover::{Mover, Shove, kept_remainder};
use super::overlap::overlaps;
use super::pushed::Pushed;
use super::refusal::Outcome;
use super::rotate::{Turn, turn_hits, without_full_turns};
use super::sensors::{Crossing, Swing};
use super::shove::{Shover, has_force};
use super::solids::Solids;
use crate::convex::Line;
use crate::math::tolerance::{SEARCH_PADDING, STANDING_SEAMS};
use crate::math::{Motion, Pose, Rect, Relation, Vec2, Vec64, stable_sort};
use crate::query::{Goal, Obstacles, Rounding, depenetrate};
use crate::shape::Placed;
use crate::world::{
    Arrival, Body, BodyId, BodyKind, BodyMap, EncounterKind, Filter, World, bounds_with_margin,
};

/// A move or a turn is cut into at most this many substeps. Longer substeps
/// miss nothing, but shove along rougher directions.
const MAX_SUBSTEPS: f64 = 256.0;

/// A substep takes no point farther than this many widths of a body near by, so
/// that the body is still met on its near side.
const SUBSTEP_WIDTHS: f64 = 0.5;

/// The budget: the rounds of shoves in one substep.
const MAX_ROUNDS: u32 = 64;

/// Past this, the arc of a substep would stray far from its chord.
const MAX_SUBSTEP_RADIANS: f64 = 1.0 / 16.0;

/// Moves and then turns a driver, which is `body` at the start. It shoves the
/// bodies that pass `filter`.
pub(super) fn drive(
    world: &mut World,
    id: BodyId,
    body: &Body,
    motion: Motion,
    filter: Filter,
) -> Pushed {
    let owed = world
        .bodies
        .slot(id.index)
        .map_or(Vec2::ZERO, |slot| slot.remainder());
    let offset = Vec64::from(motion.delta) + owed.into();
    let mut driver = Driver {
        id,
        body,
        filter: filter.solid().met_by(id),
        pose: body.pose,
        turned: 0.0,
        shoved: BodyMap::default(),
        reports: Vec::new(),
        crushes: BTreeMap::new(),
        is_cut_short: false,
    };
    let is_complete =
        driver.move_by(world, offset) && driver.turn_by(world, without_full_turns(motion.turn));

    let travel = driver.pose.position64() - body.pose.position64();
    world.arrive(
        id,
        &driver.pose,
        Arrival::OwnPush(kept_remainder(driver.pose, offset - travel)),
    );
    driver.is_cut_short |= !is_complete;
    driver.report(world)
}

struct Driver<'a> {
    id: BodyId,
    body: &'a Body,
    /// The bodies that it meets.
    filter: Filter<'a>,
    /// As far as it has got.
    pose: Pose,
    /// The radians that it has turned to get there.
    turned: f64,
    shoved: BodyMap<()>,
    /// See [`Shover::reports`].
    reports: Vec<(BodyId, Moved)>,
    crushes: BTreeMap<BodyId, Crush>,
    /// Whether a crush may be down to a budget of shoves that ran out.
    is_cut_short: bool,
}

/// A short move or turn of the driver.
#[derive(Clone, Copy)]
struct Substep {
    to: Pose,
    /// Zero for a move.
    radians: f64,
}

/// A body that may be in the way of a substep.
struct Target {
    /// Marks the side of the driver on which it belongs. It is where the body
    /// would be, clear of the driver, had it gone along with the driver's move.
    /// A turn has no such move, so there it is where the body started.
    anchor: Vec64,
    /// Why its last shove did not move it, with the count of
    /// [moves](Shover::moves) before that. It is not shoved again until some
    /// body has moved.
    refusal: Option<(u32, Outcome)>,
}

impl Driver<'_> {
    fn shape(&self) -> Placed<'_> {
        self.body.shape.at(self.pose)
    }

    /// Logs the push, and gives its result.
    fn report(self, world: &mut World) -> Pushed {
        let position = self.pose.position();
        let Crossing {
            sensors,
            entered,
            exited,
        } = self.crossing(world);
        let moved = Moved {
            position,
            sensors,
            entered,
            exited,
            is_cut_short: self.is_cut_short,
            ..Moved::default()
        };
        let shoved: Vec<_> = self.shoved.iter().map(|(id, ())| id).collect();
        world.log_shoves(self.id, &shoved, &self.reports);
        for &crushed in self.crushes.keys() {
            world.log(EncounterKind::Crushed, [self.id, crushed], None);
        }
        world.log_move(self.id, &moved);
        Pushed {
            moved,
            shoved,
            crushed: self.crushes.keys().copied().collect(),
            crush_causes: self.crushes.into_values().collect(),
        }
    }

    /// The sensors that it has met.
    fn crossing(&self, world: &World) -> Crossing {
        let start = self.body.placed();
        let of_move = Crossing::of_line(world, self.id, start, self.pose.position());
        if self.turned == 0.0 {
            return of_move;
        }
        let unturned = start.moved_to(self.pose.position());
        let swing = Swing {
            from: unturned.pose,
            motion: Motion::new(Vec2::ZERO, self.turned as f32),
        };
        of_move.then(Crossing::of_turn(
            world,
            self.id,
            unturned,
            &[swing],
            self.pose,
        ))
    }

    /// Whether it shoves a body that is in its way.
    fn can_shove(&self, world: &World, id: BodyId) -> bool {
        world.body(id).is_ok_and(|body| {
            body.acting_kind() == BodyKind::Movable && self.filter.admits(&world.bodies, id, body)
        })
    }

    /// Returns false if it was cut short.
    fn move_by(&mut self, world: &mut World, offset: Vec64) -> bool {
        let start = self.pose;
        let substep_to = |share: f64| {
            let position = (start.position64() + offset * share).round();
            Substep {
                to: start.with_position(position),
                radians: 0.0,
            }
        };
        let count = self.substep_count(world, substep_to(1.0), offset.length());
        for done in 1..=count {
            if !self.make(world, substep_to(f64::from(done) / f64::from(count))) {
                return false;
            }
        }
        true
    }

    /// Returns false if it was cut short.
    fn turn_by(&mut self, world: &mut World, radians: f64) -> bool {
        if radians == 0.0 {
            return true;
        }
        let start = self.pose;
        let whole = Substep {
            to: start.turned(radians),
            radians,
        };
        let arc = radians.abs() * f64::from(self.body.shape.0.reach());
        let count = self.substep_count(world, whole, arc);
        for done in 1..=count {
            let substep = Substep {
                to: start.turned(radians * f64::from(done) / f64::from(count)),
                radians: radians / f64::from(count),
            };
            if !self.make(world, substep) {
                return false;
            }
        }
        true
    }

    /// How many substeps to cut the `whole` into, which takes a point as far as
    /// `distance`.
    fn substep_count(&self, world: &World, whole: Substep, distance: f64) -> u32 {
        let mut count = 1.0f64;
        for id in self.bodies_near(world, whole) {
            let width = world.body(id).map_or(0.0, |body| body.placed().width());
            if width > 0.0 {
                count = count.max(distance / (SUBSTEP_WIDTHS * width));
            }
            count = count.max(whole.radians.abs() / MAX_SUBSTEP_RADIANS);
        }
        libm::ceil(count.min(MAX_SUBSTEPS)) as u32
    }

    /// The movable bodies that a substep may reach.
    fn bodies_near(&self, world: &World, substep: Substep) -> Vec<BodyId> {
        let mut found = Vec::new();
        if !has_force(self.body) {
            return found;
        }
        let view = world.view(self.filter);
        if substep.radians == 0.0 {
            let (line, length) = Line::of_move(
                Vec64::ZERO,
                substep.to.position64() - self.pose.position64(),
            );
            view.along(self.shape(), line, length, |index, _| {
                found.push(world.bodies.id_at(index));
                length
            });
        } else {
            let margin = SEARCH_PADDING * self.shape().swing(substep.radians as f32);
            let _ = view.near(self.shape(), Vec2::ZERO, margin, |index, _| {
                found.push(world.bodies.id_at(index));
                ControlFlow::Continue(())
            });
        }
        found.retain(|&id| self.can_shove(world, id));
        found
    }

    /// Makes a substep. If a budget runs out, it is taken back and this returns
    /// false.
    fn make(&mut self, world: &mut World, substep: Substep) -> bool {
        let travel = substep.to.position64() - self.pose.position64();
        let mut targets = BTreeMap::new();
        for id in self.bodies_near(world, substep) {
            let anchor = self.position_outside(world, id) + travel;
            targets.insert(
                id,
                Target {
                    anchor,
                    refusal: None,
                },
            );
        }
        world.arrive(self.id, &substep.to, Arrival::Moved(Vec2::ZERO));

        let mut shover = Shover::driven_by(self.id);
        let unmet = self.shove_all(world, substep, &mut targets, &mut shover);
        let Some((pose, crushes)) = self.judge(world, substep, &targets, &shover, &unmet) else {
            for (id, start) in shover.moved() {
                world.put(id, start, Arrival::Shoved);
            }
            return false;
        };

        self.pose = pose;
        self.turned += substep.radians;
        self.reports.append(&mut shover.reports);
        self.is_cut_short |= shover.is_cut_short && !crushes.is_empty();
        world.arrive(self.id, &pose, Arrival::Moved(Vec2::ZERO));
        for (id, _) in shover.moved() {
            self.shoved.insert(id, ());
            self.crushes.remove(&id);
        }
        for (crush, direction) in crushes {
            self.crushes.insert(crush.body, crush);
            if let Ok(body) = world.body(crush.body)
                && self.only_driver(world, crush.body, |solids| {
                    solids.relation_to(body.placed())
                }) == Relation::Overlapping
            {
                world.put(
                    crush.body,
                    body.position(),
                    Arrival::Crushed(direction.round()),
                );
            }
        }
        true
    }

    /// Shoves in rounds, since one body can be shoved into the way of the
    /// driver by another. Gives the shoves that are still needed.
    fn shove_all(
        &self,
        world: &mut World,
        substep: Substep,
        targets: &mut BTreeMap<BodyId, Target>,
        shover: &mut Shover,
    ) -> Vec<Shove> {
        let travel = substep.to.position64() - self.pose.position64();
        let area = self.area_of(substep);
        let mut round = 0;
        loop {
            for (id, start) in shover.moved() {
                let anchor = Vec64::from(start) + travel;
                // Most of a heap is nowhere near the driver.
                if may_cross(world, id, anchor, area) && self.can_shove(world, id) {
                    targets.entry(id).or_insert(Target {
                        anchor,
                        refusal: None,
                    });
                }
            }
            let mut needed = Vec::new();
            for (&id, target) in targets.iter_mut() {
                needed.extend(self.needed_shove(world, substep, id, target));
            }
            // The deepest is the first that the driver met.
            stable_sort(&mut needed, |a, b| b.distance.total_cmp(&a.distance));

            if round == MAX_ROUNDS {
                return needed;
            }

            shover.begin_round(world, &needed);
            let mut has_shoved = false;
            for &shove in &needed {
                let (Some(target), Ok(position)) = (
                    targets.get_mut(&shove.body),
                    world.body(shove.body).map(Body::position),
                ) else {
                    continue;
                };
                if target
                    .refusal
                    .is_some_and(|(moves, _)| moves == shover.moves)
                {
                    continue;
                }
                // An earlier shove of this round may have moved it.
                let current = if has_shoved {
                    self.needed_shove(world, substep, shove.body, target)
                } else {
                    Some(shove)
                };
                let Some(shove) = current else {
                    continue;
                };
                has_shoved = true;
                let moves = shover.moves;
                let outcome = shover.shove(world, shove);
                let has_moved = world
                    .body(shove.body)
                    .is_ok_and(|body| body.position() != position);
                let is_refused = outcome != Outcome::GaveWay && !has_moved;
                target.refusal = is_refused.then_some((moves, outcome));
            }
            if !has_shoved {
                return needed;
            }
            round += 1;
        }
    }

    /// A box around the driver at the end of a substep and all through its turn,
    /// with room for rounding.
    fn area_of(&self, substep: Substep) -> Rect {
        let at_end = self.body.shape.at(substep.to);
        let rounding = STANDING_SEAMS * at_end.seam_height();
        bounds_with_margin(
            at_end,
            at_end.swing(substep.radians as f32) + rounding as f32,
        )
    }

    /// The driver's pose and the crushes, each with its direction, that come of
    /// the `unmet` shoves. `None` if one of them has no cause but the budget.
    fn judge(
        &self,
        world: &World,
        substep: Substep,
        targets: &BTreeMap<BodyId, Target>,
        shover: &Shover,
        unmet: &[Shove],
    ) -> Option<(Pose, Vec<(Crush, Vec64)>)> {
        let mut crushes = Vec::new();
        let mut tight_fits = Vec::new();
        for shove in unmet {
            let body = world.body(shove.body).ok()?;
            let own_seam = self.body.shape.at(substep.to).seam_height();
            let seam = own_seam.max(body.placed().seam_height());
            match targets.get(&shove.body)?.refusal {
                _ if shove.distance <= seam => tight_fits.push(shove),
                Some((_, Outcome::BlockedBy(blocked_by))) => {
                    crushes.push((
                        Crush {
                            body: shove.body,
                            pressed_by: self.id,
                            blocked_by,
                        },
                        shove.direction,
                    ));
                }
                _ => return None,
            }
        }
        let Some(deepest) = tight_fits.first() else {
            return Some((substep.to, crushes));
        };

        // Rounding is never a crush, so here the driver gives way.
        let at_end = self.body.shape.at(substep.to);
        let mut must_be_clear = Vec::new();
        let mut nearby: Vec<BodyId> = targets.keys().copied().collect();
        // The driver may back into a body that was shoved to just behind it.
        for (id, _) in shover.moved() {
            if !targets.contains_key(&id) && self.can_shove(world, id) {
                nearby.push(id);
            }
        }
        for id in nearby {
            let shape = world.body(id).ok()?.placed();
            let is_crushed = crushes.iter().any(|(crush, _)| crush.body == id);
            let is_tight_fit = tight_fits.iter().any(|shove| shove.body == id);
            // Any other body that overlaps it is passing through its one-way
            // side.
            if !is_crushed && (is_tight_fit || !shape.overlaps(at_end)) {
                must_be_clear.push(shape);
            }
        }
        let away = -deepest.direction;
        let rounding = Rounding::new(substep.to.position(), away * deepest.distance, away, 0.0);
        let position = rounding.first_clear(|position| {
            let driver = at_end.moved_to(position);
            must_be_clear.iter().all(|shape| !shape.overlaps(driver))
        })?;
        Some((substep.to.with_position(position), crushes))
    }

    /// Asks something of the driver alone, as it is solid to the body `id`.
    fn only_driver<T>(&self, world: &World, id: BodyId, ask: impl FnOnce(Solids) -> T) -> T {
        let driver = self.id;
        let is_driver = move |other, _: &Body| other == driver;
        ask(Solids::new(world, id, Filter::ALL.when(&is_driver)))
    }

    /// Where a body is, or where it would come out if it is inside the driver.
    fn position_outside(&self, world: &World, id: BodyId) -> Vec64 {
        let Ok(shape) = world.body(id).map(Body::placed) else {
            return Vec64::ZERO;
        };
        let pressed = world
            .bodies
            .slot(id.index)
            .and_then(|slot| slot.crush_direction());
        let exit = self.only_driver(world, id, |solids| {
            if solids.relation_to(shape) != Relation::Overlapping {
                return None;
            }
            let is_reachable = |offset, _| {
                pressed.is_none_or(|pressed| suits_crush(shape, pressed.into(), offset))
            };
            let goal = Goal::Reachable {
                limit: f64::INFINITY,
                is_reachable: &is_reachable,
                is_spent: &|| false,
            };
            depenetrate(shape, &solids, goal)
                .exit
                .or_else(|| depenetrate(shape, &solids, Goal::Position).exit)
        });
        exit.map_or(shape.pose.position64(), |exit| exit.position.into())
    }

    /// The shove that would put a body where it belongs at the end of a
    /// substep. For a move, this also brings the target's anchor up to the
    /// driver's surface.
    fn needed_shove(
        &self,
        world: &World,
        substep: Substep,
        id: BodyId,
        target: &mut Target,
    ) -> Option<Shove> {
        let shape = world.body(id).ok()?.placed();
        if substep.radians != 0.0 {
            return self.shove_for_turn(world, substep.radians, id, target.anchor);
        }
        let (direction, distance) = self.only_driver(world, id, |driver| {
            way_out_of_move(shape, driver, &mut target.anchor)
        })?;
        Some(Shove {
            body: id,
            direction,
            distance,
            heading: substep.to.position64() - self.pose.position64(),
        })
    }

    /// The same after a turn by `radians`, for a body that began it at `start`.
    fn shove_for_turn(
        &self,
        world: &World,
        radians: f64,
        id: BodyId,
        start: Vec64,
    ) -> Option<Shove> {
        let shape = world.body(id).ok()?.placed();
        let turn = Turn::OfObstacle {
            from: self.shape(),
            radians,
            shift: shape.pose.position64() - start,
        };
        let hits = self.only_driver(world, id, |driver| turn_hits(shape, &driver, turn));
        let hit = hits.into_iter().find(|hit| hit.depth > 0.0)?;
        let arm = hit.point - self.pose.position64();
        Some(Shove {
            body: id,
            direction: hit.normal,
            distance: hit.depth,
            heading: arm.perp() * radians,
        })
    }
}

/// Whether a body may meet an `area` between `anchor` and where it is.
fn may_cross(world: &World, id: BodyId, anchor: Vec64, area: Rect) -> bool {
    let Ok(shape) = world.body(id).map(Body::placed) else {
        return false;
    };
    let way = Rect::from_corners(anchor.round(), shape.pose.position());
    let rounding = STANDING_SEAMS * shape.seam_height();
    way.grown(SEARCH_PADDING * shape.geometry.reach() + rounding as f32)
        .intersects(area)
}

/// The direction and distance in which a driver that has moved needs `shape` to
/// go.
///
/// Seen from the driver, the body moves from its `anchor` to where it is now.
/// Sliding it along that way tells where the driver lets it end.
fn way_out_of_move(shape: Placed, driver: Solids, anchor: &mut Vec64) -> Option<(Vec64, f64)> {
    let mut mover = Mover::new(shape, driver);
    let start = *anchor - shape.pose.position64();
    mover.path.push(start);
    mover.go(-start, Steering::Slide);
    if let Some(collision) = mover.collisions.last() {
        // From here, the next round's way cuts no corner of the driver.
        *anchor = shape.pose.position64() + collision.offset;
        if mover.offset().length() > mover.error_bound() {
            return Some(mover.offset().polar());
        }
    }
    // What is too close for f64 to call is left to the exact test.
    let overlap = *overlaps(shape, &driver.held_at(shape, mover.offset())).first()?;
    Some((overlap.normal, overlap.depth))
}
