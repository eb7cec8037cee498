//! Questions about placed shapes. The commonest are in `direct.rs`.

use hairline::{Motion, Vec2};
use hairline_wire::exports;

use crate::arguments::OwnedPlaced;

exports!(
    fn placed_bounds(a: OwnedPlaced) {
        a.get().bounds()
    }

    fn placed_contains(a: OwnedPlaced, point: Vec2) {
        a.get().contains(point)
    }

    fn placed_contains_shape(a: OwnedPlaced, b: OwnedPlaced) {
        a.get().contains_shape(b.get())
    }

    fn placed_is_within(a: OwnedPlaced, b: OwnedPlaced, margin: f32) {
        a.get().is_within(b.get(), margin)
    }

    fn placed_pushed_out_of(a: OwnedPlaced, b: OwnedPlaced) {
        a.get().pushed_out_of(b.get())
    }

    fn placed_manifold(a: OwnedPlaced, b: OwnedPlaced) {
        a.get().manifold(b.get()).to_vec()
    }

    fn placed_distance(a: OwnedPlaced, b: OwnedPlaced) {
        a.get().distance(b.get())
    }

    fn placed_closest_points(a: OwnedPlaced, b: OwnedPlaced) {
        a.get().closest_points(b.get())
    }

    fn placed_separating_axis(a: OwnedPlaced, b: OwnedPlaced) {
        a.get().separating_axis(b.get())
    }

    fn placed_axes(a: OwnedPlaced, b: OwnedPlaced) {
        a.get().axes(b.get())
    }

    fn placed_raycast(a: OwnedPlaced, origin: Vec2, delta: Vec2) {
        a.get().raycast(origin, delta)
    }

    fn placed_cast(a: OwnedPlaced, b: OwnedPlaced, delta: Vec2) {
        a.get().cast(delta, b.get())
    }

    fn placed_time_of_impact(a: OwnedPlaced, b: OwnedPlaced, motion_a: Motion, motion_b: Motion) {
        a.get().time_of_impact(motion_a, b.get(), motion_b)
    }

    fn placed_subtract(a: OwnedPlaced, b: OwnedPlaced) {
        a.get().subtract(b.get())?
    }

    fn placed_intersection(a: OwnedPlaced, b: OwnedPlaced) {
        a.get().intersection(b.get())?
    }

    fn placed_union(a: OwnedPlaced, b: OwnedPlaced) {
        a.get().union(b.get())?
    }

    fn placed_split(a: OwnedPlaced, from: Vec2, to: Vec2) {
        a.get().split(from, to)?
    }
);
