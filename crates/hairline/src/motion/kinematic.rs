//! The push of a body that nothing stops.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::moved::Moved;
use super::push::{Pushed, Shoving};
use super::route::Route;
use super::solids::Solids;
use super::turn::{steps_of, without_full_turns};
use crate::math::{Motion, Vec2, Vec64};
use crate::shape::Placed;
use crate::world::{Body, BodyId, BodyKind, Filter, World, WorldError};

/// How often a body is shoved before it counts as stuck.
const TRIES: usize = 8;

struct Drive {
    id: BodyId,
    /// The pusher as it was at the start.
    body: Body,
    shoving: Shoving,
    crushed: BTreeSet<BodyId>,
}

impl World {
    pub(super) fn drive(&mut self, id: BodyId, motion: Motion) -> Result<Pushed, WorldError> {
        let mut drive = Drive {
            id,
            body: self.body(id)?.clone(),
            shoving: Shoving::default(),
            crushed: BTreeSet::new(),
        };
        drive.shoving.driver = Some(id);
        let (shape, start) = (drive.body.shape.clone(), drive.body.pose);
        let offset = Vec64::from(motion.delta)
            + self
                .bodies
                .slot(id.index)
                .map_or(Vec2::ZERO, |slot| slot.remainder)
                .into();
        let position = (start.position64() + offset).round();
        let (step, end) = (
            Vec64::from(position) - start.position64(),
            start.with_position(position),
        );
        let mut route = Route::new(shape.at(start), Solids::new(self, id, Filter::ALL));
        route.trail.push(step);
        let moved = Moved::of(self, id, &route, position);

        let is_movable = |_, body: &Body| {
            drive.body.is_enabled() && !drive.body.is_sensor() && body.kind() == BodyKind::Movable
        };
        let in_way = self.cast_all(
            shape.at(start),
            step.round(),
            Filter::ALL.solid().met_by(id).when(&is_movable),
        );
        for hit in in_way {
            drive.sweep_aside(self, hit.body, step.round())?;
        }
        let remainder = (offset - step).round();
        self.place(id, &end, remainder);
        drive.press_out(self, shape.at(end), shape.at(start), 0.0)?;

        let turn = without_full_turns(motion.turn);
        let (steps, mut before) = (steps_of(shape.at(end), turn), end);
        for step in 1..=steps {
            let pose = end.turned(turn * f64::from(step) / f64::from(steps));
            self.place(id, &pose, remainder);
            drive.press_out(
                self,
                shape.at(pose),
                shape.at(before),
                turn.abs() / f64::from(steps) * f64::from(shape.0.reach()),
            )?;
            before = pose;
        }
        Ok(Pushed {
            moved,
            shoved: drive.shoving.shoved(),
            crushed: drive.crushed.into_iter().collect(),
        })
    }
}

impl Drive {
    /// Whether the pusher is solid to a body that it moves along `normal`.
    fn is_solid_towards(&self, pusher: Placed, normal: Vec2, started_inside: bool) -> bool {
        self.body.solid_side().is_none_or(|side| {
            !started_inside && pusher.pose.rotate(side.vector()).dot(normal) > 0.1
        })
    }

    /// Shoves a body until the pusher's straight move no longer hits it.
    fn sweep_aside(
        &mut self,
        world: &mut World,
        other: BodyId,
        delta: Vec2,
    ) -> Result<(), WorldError> {
        let mut leverage = 1.0;
        for _ in 0..TRIES {
            let (pusher, target) = (self.body.placed(), world.body(other)?.placed());
            let Some(hit) = pusher
                .cast(delta, target)
                .filter(|hit| self.is_solid_towards(pusher, -hit.normal, hit.started_inside))
            else {
                return Ok(());
            };
            let normal = Vec64::from(-hit.normal).normalize_or(Vec64::X);
            let depth = pusher
                .contact(target)
                .filter(|_| hit.started_inside)
                .map_or(0.0, |contact| f64::from(contact.depth));
            let needed = depth + normal.dot(delta.into()) * (1.0 - f64::from(hit.time));
            let rounding = rounding(pusher, target) + 1e-6 * f64::from(delta.length());
            if needed <= 0.0 {
                return Ok(());
            }
            let gained = self
                .shoving
                .shove(world, other, normal * (needed * leverage))?
                .dot(normal);
            if gained >= needed - rounding && (hit.started_inside || needed <= rounding) {
                return Ok(());
            } else if gained <= 0.0 && needed > rounding {
                break;
            }
            // Along a slope it gives way by a fixed share of each shove.
            leverage = (leverage * needed / gained).clamp(1.0, 16.0);
        }
        if self.body.solid_side().is_none() {
            self.crushed.insert(other);
        }
        Ok(())
    }

    /// Moves out whatever still overlaps the pusher. That is rounding, or a step of a turn that swings its
    /// points by up to `swing`.
    fn press_out(
        &mut self,
        world: &mut World,
        pusher: Placed,
        before: Placed,
        swing: f64,
    ) -> Result<(), WorldError> {
        if !self.body.is_enabled() || self.body.is_sensor() {
            return Ok(());
        }
        let is_movable = |_, body: &Body| body.kind() == BodyKind::Movable;
        let inside: Vec<BodyId> = world.overlapping(
            pusher,
            Filter::ALL.solid().met_by(self.id).when(&is_movable),
        );
        for other in inside {
            let target = world.body(other)?.placed();
            let (rounding, was_inside) = (rounding(pusher, target), target.overlaps(before));
            let is_pushed = |normal| self.is_solid_towards(pusher, normal, was_inside);
            if self.crushed.contains(&other)
                || !target
                    .contact(pusher)
                    .is_some_and(|contact| is_pushed(contact.normal))
            {
                continue;
            }
            for _ in 0..if swing > 0.0 || self.body.solid_side().is_some() {
                TRIES
            } else {
                0
            } {
                let target = world.body(other)?.placed();
                let way_out = target.pushed_out_of(pusher).position64() - target.pose.position64();
                if way_out == Vec64::ZERO
                    || self.shoving.shove(world, other, way_out)? == Vec64::ZERO
                {
                    break;
                }
            }
            let target = world.body(other)?.placed();
            let free = Solids::new(world, other, Filter::ALL).free(target);
            if (free.position64() - target.pose.position64()).length()
                <= 4.0 * rounding + 0.1 * swing
            {
                world.place(other, &free, Vec2::ZERO);
            } else {
                self.crushed.insert(other);
            }
        }
        Ok(())
    }
}

fn rounding(a: Placed, b: Placed) -> f64 {
    2.0 * (a.pose.grain() + b.pose.grain()) + 1e-7 * f64::from(b.geometry.reach())
}
