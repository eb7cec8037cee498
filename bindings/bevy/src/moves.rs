//! Moves that walls stop.

use bevy_ecs::prelude::*;
use bevy_ecs::system::{Deferred, SystemParam};
use bevy_math::Vec2;
use hairline::{BodyId, Motion, TurnResponse, WorldError};

use crate::bodies::{Bodies, CollisionWorld};
use crate::fault::Fault;
use crate::options::{MoveOptions, SeparateOptions};
use crate::results::{Moved, Pushed, Separated, Turned};
use crate::sync::{Fresh, SaveMoves};

/// Systems that move bodies write this, so that Bevy runs them one at a time.
#[derive(Resource, Default)]
pub(crate) struct Moving;

/// A system parameter that moves entities as far as walls allow.
///
/// It sees what a [`SpatialQuery`](crate::SpatialQuery) does, and later moves and
/// queries see each move at once. The entities' transforms follow when the system's
/// commands are applied.
///
/// A move is in world coordinates. It gives `None` if the entity has no collider, is
/// attached, or is given a number that is not finite. That is logged once.
#[derive(SystemParam)]
pub struct MoveAndSlide<'w, 's> {
    world: Res<'w, CollisionWorld>,
    _moving: ResMut<'w, Moving>,
    _fresh: Fresh<'w, 's>,
    _save: Deferred<'s, SaveMoves>,
}

/// Moves an entity's body, and logs why not if it cannot.
pub(crate) fn attempt<T>(
    bodies: &mut Bodies,
    entity: Entity,
    make: impl FnOnce(&mut Bodies, BodyId) -> Result<T, WorldError>,
) -> Option<T> {
    let outcome = match bodies.id_of(entity) {
        Some(id) => make(bodies, id).map_err(Fault::Move),
        None => Err(Fault::NoCollider),
    };
    outcome.map_err(|fault| bodies.report(entity, fault)).ok()
}

impl MoveAndSlide<'_, '_> {
    /// Moves an entity by `delta`, sliding along whatever solid collider is in the
    /// way. It passes through nothing, however fast it goes.
    #[doc(alias = "move_and_slide")]
    pub fn slide(&mut self, entity: Entity, delta: Vec2) -> Option<Moved> {
        self.move_with(entity, delta, &MoveOptions::new())
    }

    /// Like [`slide`](Self::slide), with a choice of what stops the entity and what
    /// happens then.
    pub fn move_with(
        &mut self,
        entity: Entity,
        delta: Vec2,
        options: &MoveOptions,
    ) -> Option<Moved> {
        attempt(&mut self.world.write(), entity, |bodies, id| {
            let filter = options.filter.resolve(bodies);
            let moved = bodies.world.move_with(id, delta, options.view(&filter))?;
            bodies.mark_unsaved(&[id]);
            Ok(Moved::of(bodies, entity, &moved))
        })
    }

    /// What [`move_with`](Self::move_with) would give, without moving anything.
    pub fn preview_move_with(
        &self,
        entity: Entity,
        delta: Vec2,
        options: &MoveOptions,
    ) -> Option<Moved> {
        attempt(&mut self.world.write(), entity, |bodies, id| {
            let filter = options.filter.resolve(bodies);
            let moved = bodies
                .world
                .preview_move_with(id, delta, options.view(&filter))?;
            Ok(Moved::of(bodies, entity, &moved))
        })
    }

    /// Like [`slide`](Self::slide), but shoves movable colliders along, in chains.
    /// Nothing stops a kinematic pusher, which crushes what cannot give way.
    pub fn push(&mut self, entity: Entity, delta: Vec2) -> Option<Pushed> {
        self.push_with(entity, delta, 0.0, &MoveOptions::new())
    }

    /// Like [`push`](Self::push), with options, and a turn by `radians` after the move.
    pub fn push_with(
        &mut self,
        entity: Entity,
        delta: Vec2,
        radians: f32,
        options: &MoveOptions,
    ) -> Option<Pushed> {
        attempt(&mut self.world.write(), entity, |bodies, id| {
            let filter = options.filter.resolve(bodies);
            let motion = Motion::new(delta, radians);
            let pushed = bodies.world.push_with(id, motion, options.view(&filter))?;
            bodies.mark_unsaved(&[id]);
            bodies.mark_unsaved(&pushed.shoved);
            if radians != 0.0 {
                bodies.mark_turned(id);
            }
            Ok(Pushed::of(bodies, entity, &pushed))
        })
    }

    /// Turns an entity anticlockwise, without passing through any solid collider.
    pub fn turn(&mut self, entity: Entity, radians: f32, response: TurnResponse) -> Option<Turned> {
        attempt(&mut self.world.write(), entity, |bodies, id| {
            let turned = bodies.world.turn(id, radians, response)?;
            bodies.mark_turned(id);
            Ok(Turned::of(bodies, entity, &turned))
        })
    }

    /// Puts an entity at a position, whatever is there. A kinematic one pushes nothing.
    ///
    /// Use it, and not the `Transform`, in a system that also moves the entity.
    pub fn set_position(&mut self, entity: Entity, position: Vec2) -> Option<()> {
        attempt(&mut self.world.write(), entity, |bodies, id| {
            let from_origin = -bodies.origin_at(entity, hairline::Vec2::ZERO);
            bodies.world.set_position(id, position + from_origin)?;
            bodies.mark_unsaved(&[id]);
            Ok(())
        })
    }

    /// Moves the movable colliders that overlap apart, and out of the walls.
    pub fn separate(&mut self) -> Separated {
        self.separate_with(&SeparateOptions::new())
    }

    /// Like [`separate`](Self::separate), for some of them or at a bounded cost.
    pub fn separate_with(&mut self, options: &SeparateOptions) -> Separated {
        let bodies = &mut *self.world.write();
        let filter = options.filter.resolve(bodies);

        // The library does not say which bodies it has moved.
        let before = movable_positions(bodies);
        let separated = bodies.world.separate_with(options.view(&filter));
        for (id, old) in before {
            if bodies
                .world
                .body(id)
                .is_ok_and(|body| body.position() != old)
            {
                bodies.mark_unsaved(&[id]);
            }
        }
        let stuck = separated.stuck.iter();
        Separated {
            stuck: stuck
                .map(|pair| pair.map(|id| bodies.entity_of(id)))
                .collect(),
            is_cut_short: separated.is_cut_short,
        }
    }
}

fn movable_positions(bodies: &Bodies) -> Vec<(BodyId, hairline::Vec2)> {
    let mut positions = Vec::with_capacity(bodies.movable.len());
    for &id in &bodies.movable {
        if let Ok(body) = bodies.world.body(id) {
            positions.push((id, body.position()));
        }
    }
    positions
}
