//! Looking for bodies in a world.

use hairline::{BodyId, Motion, Pose, Rect, Vec2, World};
use hairline_wire::{Shared, exports};

use crate::arguments::{OwnedFilter, OwnedPlaced};

exports!(
    fn world_raycast(world: Shared<World>, filter: OwnedFilter, origin: Vec2, delta: Vec2) {
        world.borrow().raycast(origin, delta, filter.get())
    }

    fn world_raycast_all(world: Shared<World>, filter: OwnedFilter, origin: Vec2, delta: Vec2) {
        world.borrow().raycast_all(origin, delta, filter.get())
    }

    fn world_raycast_any(world: Shared<World>, filter: OwnedFilter, origin: Vec2, delta: Vec2) {
        world.borrow().raycast_any(origin, delta, filter.get())
    }

    fn world_cast(world: Shared<World>, filter: OwnedFilter, shape: OwnedPlaced, delta: Vec2) {
        world.borrow().cast(shape.get(), delta, filter.get())
    }

    fn world_cast_all(world: Shared<World>, filter: OwnedFilter, shape: OwnedPlaced, delta: Vec2) {
        world.borrow().cast_all(shape.get(), delta, filter.get())
    }

    fn world_cast_any(world: Shared<World>, filter: OwnedFilter, shape: OwnedPlaced, delta: Vec2) {
        world.borrow().cast_any(shape.get(), delta, filter.get())
    }

    fn world_sweep_all(
        world: Shared<World>,
        filter: OwnedFilter,
        shape: OwnedPlaced,
        motion: Motion,
    ) {
        world.borrow().sweep_all(shape.get(), motion, filter.get())
    }

    fn world_at_point(world: Shared<World>, filter: OwnedFilter, point: Vec2) {
        world.borrow().at_point(point, filter.get())
    }

    fn world_in_rect(world: Shared<World>, filter: OwnedFilter, rect: Rect) {
        world.borrow().in_rect(rect, filter.get())
    }

    fn world_overlapping(world: Shared<World>, filter: OwnedFilter, shape: OwnedPlaced) {
        world.borrow().overlapping(shape.get(), filter.get())
    }

    fn world_intersecting(world: Shared<World>, filter: OwnedFilter, shape: OwnedPlaced) {
        world.borrow().intersecting(shape.get(), filter.get())
    }

    fn world_within(world: Shared<World>, filter: OwnedFilter, shape: OwnedPlaced, margin: f32) {
        world.borrow().within(shape.get(), margin, filter.get())
    }

    fn world_nearest(world: Shared<World>, filter: OwnedFilter, shape: OwnedPlaced) {
        world.borrow().nearest(shape.get(), filter.get())
    }

    fn world_nearest_k(
        world: Shared<World>,
        filter: OwnedFilter,
        shape: OwnedPlaced,
        count: usize,
    ) {
        world.borrow().nearest_k(shape.get(), count, filter.get())
    }

    fn world_find_room_report(
        world: Shared<World>,
        filter: OwnedFilter,
        shape: OwnedPlaced,
        bounds: Rect,
    ) {
        world
            .borrow()
            .find_room_report(shape.get(), bounds, filter.get())
    }

    fn world_visibility(world: Shared<World>, filter: OwnedFilter, eye: Vec2, range: f32) {
        world.borrow().visibility(eye, range, filter.get())
    }

    fn world_visibility_cone(
        world: Shared<World>,
        filter: OwnedFilter,
        eye: Pose,
        range: f32,
        field_of_view: f32,
    ) {
        world
            .borrow()
            .visibility_cone(eye, range, field_of_view, filter.get())
    }

    fn world_is_clear(world: Shared<World>, id: BodyId) {
        world.borrow().is_clear(id)?
    }

    fn world_fits(world: Shared<World>, id: BodyId, shape: OwnedPlaced) {
        world.borrow().fits(id, shape.get())?
    }

    fn world_nearest_clear_pose(world: Shared<World>, id: BodyId, wanted: Pose) {
        world.borrow().nearest_clear_pose(id, wanted)?
    }
);
