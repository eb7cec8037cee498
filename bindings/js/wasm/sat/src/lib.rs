//! The WebAssembly module behind `hairline2d/sat`.
//!
//! The first shape of a test is always a polygon, with its first corner at the
//! origin.

mod cache;

use hairline::{Placed, Pose, Vec2};
use hairline_wire::{Address, Failure, NO_REPLY, Words, exports, reply_with};

use crate::cache::{Index, with_cache};

// What a test is asked for, besides its verdict.
const PUSH: u32 = 1;
const WHETHER_A_IN_B: u32 = 2;
const WHETHER_B_IN_A: u32 = 4;

/// The push of `b` out of `a`, and whether each is inside the other. For a
/// verdict alone, a hit is any address but `NO_REPLY`, and is not read.
#[inline(always)]
fn test(a: Placed, b: Placed, wanted: u32) -> Address {
    if wanted & PUSH == 0 {
        return a.intersects(b).into();
    }
    let Some(contact) = b.contact(a) else {
        return NO_REPLY;
    };
    let is_a_in_b = wanted & WHETHER_A_IN_B != 0 && b.contains_shape(a);
    let is_b_in_a = wanted & WHETHER_B_IN_A != 0 && a.contains_shape(b);
    let Vec2 { x, y } = contact.normal;
    let depth = contact.depth.into();
    reply_with(Words([
        x.into(),
        y.into(),
        depth,
        is_a_in_b.into(),
        is_b_in_a.into(),
    ]))
}

#[unsafe(no_mangle)]
#[allow(clippy::too_many_arguments, reason = "an export takes only numbers")]
extern "C" fn test_polygon(
    a: Index,
    cos_a: f32,
    sin_a: f32,
    b: Index,
    cos_b: f32,
    sin_b: f32,
    x: f32,
    y: f32,
    wanted: u32,
) -> Address {
    let pose_a = Pose::from_cos_sin(Vec2::ZERO, cos_a, sin_a);
    let pose_b = Pose::from_cos_sin([x, y], cos_b, sin_b);
    with_cache(|cache| {
        test(
            cache.polygon(a).at(pose_a),
            cache.polygon(b).at(pose_b),
            wanted,
        )
    })
}

#[unsafe(no_mangle)]
extern "C" fn test_circle(
    a: Index,
    cos: f32,
    sin: f32,
    radius: f32,
    x: f32,
    y: f32,
    wanted: u32,
) -> Address {
    let pose = Pose::from_cos_sin(Vec2::ZERO, cos, sin);
    with_cache(|cache| match cache.circle(radius) {
        Ok(circle) => test(cache.polygon(a).at(pose), circle.at([x, y]), wanted),
        Err(error) => Failure::from(error).reply(),
    })
}

#[unsafe(no_mangle)]
extern "C" fn contains(polygon: Index, cos: f32, sin: f32, x: f32, y: f32) -> bool {
    let pose = Pose::from_cos_sin(Vec2::ZERO, cos, sin);
    with_cache(|cache| cache.polygon(polygon).at(pose).contains([x, y]))
}

#[unsafe(no_mangle)]
extern "C" fn forget_polygons() {
    with_cache(|cache| cache.forget_polygons());
}

exports!(
    fn add_polygon(coordinates: Vec<f32>) {
        with_cache(|cache| cache.add_polygon(&coordinates))?
    }

    fn centroid(polygon: Index, pose: Pose) {
        with_cache(|cache| pose.to_world(cache.polygon(polygon).centroid()))
    }
);
