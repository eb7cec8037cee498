//! A platformer's character.

use hairline::{BodyId, Clipping, Vec2, Walker, World};
use hairline_wire::{Bytes, Shared, exports};

use crate::arguments::OwnedFilter;

exports!(
    fn walker_new(body: BodyId, up: Vec2) {
        Walker::new(body, up)
    }

    fn walker_to_bytes(walker: Shared<Walker>) {
        Bytes(walker.borrow().to_bytes())
    }

    fn walker_from_bytes(bytes: Bytes) {
        Walker::from_bytes(&bytes.0)?
    }

    fn walker_clone(walker: Shared<Walker>) {
        *walker.borrow()
    }

    fn walker_state(walker: Shared<Walker>) {
        let walker = walker.borrow();
        (
            (walker.body(), walker.is_on_floor(), walker.up_direction()),
            (walker.max_slope(), walker.step_height()),
            walker.corner_correction(),
            (walker.is_snapping(), walker.is_pushing()),
        )
    }

    fn walker_set_up_direction(walker: Shared<Walker>, up: Vec2) {
        walker.borrow_mut().set_up_direction(up)
    }

    fn walker_set_max_slope(walker: Shared<Walker>, radians: f32) {
        walker.borrow_mut().set_max_slope(radians)
    }

    fn walker_set_step_height(walker: Shared<Walker>, height: f32) {
        walker.borrow_mut().set_step_height(height)
    }

    fn walker_set_corner_correction(walker: Shared<Walker>, distance: f32) {
        walker.borrow_mut().set_corner_correction(distance)
    }

    fn walker_set_snapping(walker: Shared<Walker>, is_snapping: bool) {
        walker.borrow_mut().set_snapping(is_snapping)
    }

    fn walker_set_pushing(walker: Shared<Walker>, is_pushing: bool) {
        walker.borrow_mut().set_pushing(is_pushing)
    }

    fn walker_drop_through(walker: Shared<Walker>) {
        walker.borrow_mut().drop_through()
    }

    fn walker_step(walker: Shared<Walker>, world: Shared<World>, delta: Vec2, filter: OwnedFilter) {
        let mut world = world.borrow_mut();
        walker
            .borrow_mut()
            .step_filtered(&mut world, delta, filter.get())?
    }

    fn walked_clip(clipping: Clipping, velocity: Vec2) {
        clipping.clip(velocity)
    }
);
