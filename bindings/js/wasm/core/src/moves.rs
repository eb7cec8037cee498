//! Sliding, pushing, turning and parting bodies.

use alloc::vec::Vec;

use hairline::{BodyId, Motion, Moved, TurnResponse, Vec2, World};
use hairline_wire::{Shared, exports};

use crate::arguments::{OwnedFilter, OwnedMoveOptions, OwnedSeparateOptions};

exports!(
    fn world_move(world: Shared<World>, id: BodyId, delta: Vec2, options: OwnedMoveOptions) {
        world.borrow_mut().move_with(id, delta, options.get())?
    }

    fn world_preview_move(
        world: Shared<World>,
        id: BodyId,
        delta: Vec2,
        options: OwnedMoveOptions,
    ) {
        world.borrow().preview_move_with(id, delta, options.get())?
    }

    fn world_move_all(world: Shared<World>, moves: Vec<(BodyId, Vec2)>, options: OwnedMoveOptions) {
        world.borrow_mut().move_all(&moves, options.get())?
    }

    fn world_push(world: Shared<World>, id: BodyId, motion: Motion, options: OwnedMoveOptions) {
        world.borrow_mut().push_with(id, motion, options.get())?
    }

    fn world_turn(
        world: Shared<World>,
        id: BodyId,
        radians: f32,
        response: TurnResponse,
        filter: OwnedFilter,
    ) {
        world
            .borrow_mut()
            .turn_filtered(id, radians, response, filter.get())?
    }

    fn world_separate(world: Shared<World>, options: OwnedSeparateOptions) {
        world.borrow_mut().separate_with(options.get())
    }

    fn moved_clip(normals: Vec<Vec2>, velocity: Vec2) {
        Moved::clip_by(normals.into_iter(), velocity)
    }

    fn moved_reflect(normals: Vec<Vec2>, velocity: Vec2) {
        Moved::reflect_by(normals.into_iter(), velocity)
    }
);
