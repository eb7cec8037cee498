//! The calls that a game makes thousands of times in a frame. They take their
//! arguments as parameters, which is several times quicker than a row of words.

#![allow(clippy::too_many_arguments, reason = "an export takes only numbers")]

use hairline::{Pose, Shape, World, WorldError};
use hairline_wire::{
    Address, Failure, Key, NO_REPLY, Object, Objects, body_id_of, reply_with, with_objects,
};

#[inline(always)]
fn shape_in(objects: &Objects, key: Key) -> &Shape {
    match objects.get(key) {
        Some(Object::Shape(shape)) => shape,
        _ => unreachable!("JavaScript checks the class"),
    }
}

/// Makes a change that has no value.
#[inline(always)]
fn change(key: Key, work: impl FnOnce(&mut World) -> Result<(), WorldError>) -> Address {
    let outcome = with_objects(|objects| match objects.get(key) {
        Some(Object::World(world)) => work(&mut world.borrow_mut()),
        _ => unreachable!("JavaScript checks the class"),
    });
    match outcome {
        Ok(()) => NO_REPLY,
        Err(error) => Failure::from(error).reply(),
    }
}

#[unsafe(no_mangle)]
extern "C" fn rotation(radians: f32) -> Address {
    reply_with(Pose::new([0.0; 2], radians).direction())
}

/// Exports a question about two placed shapes.
macro_rules! pair_query {
    ($name:ident -> $kind:ty, |$a:ident, $b:ident| $body:expr) => {
        #[unsafe(no_mangle)]
        extern "C" fn $name(
            key_a: Key,
            x_a: f32,
            y_a: f32,
            cos_a: f32,
            sin_a: f32,
            key_b: Key,
            x_b: f32,
            y_b: f32,
            cos_b: f32,
            sin_b: f32,
        ) -> $kind {
            let pose_a = Pose::from_cos_sin([x_a, y_a], cos_a, sin_a);
            let pose_b = Pose::from_cos_sin([x_b, y_b], cos_b, sin_b);
            with_objects(|objects| {
                let $a = shape_in(objects, key_a).at(pose_a);
                let $b = shape_in(objects, key_b).at(pose_b);
                $body
            })
        }
    };
}

pair_query!(placed_relation -> u8, |a, b| a.relation(b) as u8);
pair_query!(placed_overlaps -> bool, |a, b| a.overlaps(b));
pair_query!(placed_contact -> Address, |a, b| a.contact(b).map_or(NO_REPLY, reply_with));

#[unsafe(no_mangle)]
extern "C" fn world_set_pose(key: Key, id: f64, x: f32, y: f32, cos: f32, sin: f32) -> Address {
    let pose = Pose::from_cos_sin([x, y], cos, sin);
    change(key, |world| world.set_pose(body_id_of(id), pose))
}

#[unsafe(no_mangle)]
extern "C" fn world_place(key: Key, id: f64, x: f32, y: f32, radians: f32) -> Address {
    let pose = Pose::new([x, y], radians);
    change(key, |world| world.set_pose(body_id_of(id), pose))
}

#[unsafe(no_mangle)]
extern "C" fn world_set_position(key: Key, id: f64, x: f32, y: f32) -> Address {
    change(key, |world| world.set_position(body_id_of(id), [x, y]))
}

#[unsafe(no_mangle)]
extern "C" fn world_set_angle(key: Key, id: f64, radians: f32) -> Address {
    change(key, |world| world.set_angle(body_id_of(id), radians))
}
