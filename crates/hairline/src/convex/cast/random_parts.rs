//! Seeded input for this module's tests.

use alloc::vec::Vec;

use hairline_oracle::random::{self, Rng};

use crate::convex::convex_hull::convex_hull;
use crate::convex::part::Convex;
use crate::math::{Pose, Vec2};

pub fn any_part(rng: &mut Rng) -> (Convex, Pose) {
    let figure = random::convex(rng, 1.0);
    let points: Vec<Vec2> = figure.outer.into_iter().map(Vec2::from).collect();
    // Half have parallel edges, and touch exactly.
    let [cos, sin] = if rng.bool() {
        figure.rotation
    } else {
        random::quarter_turn(rng)
    };
    let pose = Pose::from_cos_sin(random::point(rng, 2.0), cos, sin);
    (Convex::new(&convex_hull(points), figure.radius), pose)
}
