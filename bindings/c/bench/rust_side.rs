//! The Rust side of `contact.c`: the same pairs, asked about with no C in between.

use std::sync::Mutex;

use hairline::{Pose, Shape};

/// Two polygons, as their numbers, each with its pose.
type Pair = [(usize, Pose); 2];

static INPUT: Mutex<(Vec<Shape>, Vec<Pair>)> = Mutex::new((Vec::new(), Vec::new()));

/// Adds the next polygon, from the first `count` points.
#[unsafe(no_mangle)]
pub extern "C" fn rust_add_polygon(points: &[[f32; 2]; 8], count: usize) {
    let polygon = Shape::polygon(&points[..count]).expect("it is convex");
    INPUT.lock().unwrap().0.push(polygon);
}

/// Adds a pair. Each pose is its x, y, cosine and sine.
#[unsafe(no_mangle)]
pub extern "C" fn rust_add_pair(polygons: &[usize; 2], poses: &[[f32; 4]; 2]) {
    let pair = [0, 1].map(|side| {
        let [x, y, cos, sin] = poses[side];
        (polygons[side], Pose::from_cos_sin([x, y], cos, sin))
    });
    INPUT.lock().unwrap().1.push(pair);
}

/// The sum of every pair's push, along x and y together.
#[unsafe(no_mangle)]
pub extern "C" fn rust_pass() -> f32 {
    let (shapes, pairs) = &*INPUT.lock().unwrap();
    let mut sum = 0.0;
    for &[(a, pose_a), (b, pose_b)] in pairs {
        if let Some(contact) = shapes[a].at(pose_a).contact(shapes[b].at(pose_b)) {
            sum += contact.depth * (contact.normal.x + contact.normal.y);
        }
    }
    sum
}
