//! Parting heaps, and pushing many bodies at once.

use std::time::Duration;

use hairline::{Body, BodyId, Shape, Vec2, World};
use hairline_oracle::random::{self, Rng};

use super::{header, row, scales, time};
use crate::timing::{Effort, seed};

const RADIUS: f32 = 4.0;

fn ball() -> Body {
    Body::new(Shape::circle(RADIUS).expect("it is a size"))
}

/// As wide as a ball, between two upright sides.
fn hexagon() -> Body {
    let corner = RADIUS / 0.75f32.sqrt();
    let shape = Shape::polygon([
        [0.0, -corner],
        [RADIUS, -0.5 * corner],
        [RADIUS, 0.5 * corner],
        [0.0, corner],
        [-RADIUS, 0.5 * corner],
        [-RADIUS, -0.5 * corner],
    ]);
    Body::new(shape.expect("it is convex"))
}

fn insert(world: &mut World, body: Body) -> BodyId {
    world.insert(body).expect("it is finite")
}

/// Times `separate` for bodies that are scattered within `spread` of one point.
fn separate(body: &Body, count: f32, spread: f32) -> Duration {
    let rng = &mut Rng::with_seed(seed());
    let mut world = World::new();
    for _ in 0..count as usize {
        insert(&mut world, body.clone().at(random::point(rng, spread)));
    }
    time(|| assert!(world.separate().stuck.is_empty()))
}

/// Times a push along a row of balls that touch. It ends at a wall, which is `gap` away.
fn push_row(count: f32, gap: f32, pusher: Body) -> Duration {
    let mut world = World::new();
    let count = count.round();
    for place in 1..=count as usize {
        insert(&mut world, ball().at([2.0 * RADIUS * place as f32, 0.0]));
    }
    let face = 2.0 * RADIUS * count + RADIUS + gap;
    let wall = Shape::rect_from_corners([face, -50.0], [face + 16.0, 50.0]);
    insert(&mut world, Body::fixed(wall.expect("it is a size")));
    let pusher = insert(&mut world, pusher);
    time(|| world.push(pusher, [3.0, 0.0]))
}

/// A square of bodies in hexagonal packing, with a hair between them.
struct Horde {
    member: fn() -> Body,
    has_wall_behind: bool,
}

/// Times a push into the side of a horde.
fn push_horde(horde: &Horde, count: f32, place: usize, pusher: Body) -> Duration {
    let mut world = World::new();
    let side = count.sqrt() as usize;
    let spacing = 2.0 * RADIUS * 1.01;
    for row in 0..side {
        for column in 0..side {
            let x = column as f32 + 0.5 * (row % 2) as f32;
            let y = (row as f32 - 0.5 * side as f32) * 0.75f32.sqrt();
            insert(&mut world, (horde.member)().at(Vec2::new(x, y) * spacing));
        }
    }
    if horde.has_wall_behind {
        let width = side as f32 * spacing;
        let wall = Shape::rect_from_corners([width, -width], [width + 16.0, width]);
        insert(&mut world, Body::fixed(wall.expect("it is a size")));
    }
    let pusher = insert(&mut world, pusher.at([-spacing, 1.7 * place as f32]));
    // By the second push it is against them.
    world.push(pusher, [3.0, 0.0]).expect("it is finite");
    time(|| world.push(pusher, [3.0, 0.0]))
}

pub fn crowds(effort: Effort) {
    let scales = &scales(effort);
    let square = Body::new(Shape::rect(2.0 * RADIUS, 2.0 * RADIUS).expect("it is a size"));
    header();
    row(
        "`separate` of 300 balls on one point",
        scales,
        1,
        |scale, _| separate(&ball(), 300.0 * scale, 0.0),
    );
    row("The same of 1,000", scales, 1, |scale, _| {
        separate(&ball(), 1000.0 * scale, 0.0)
    });
    row("The same of 300 boxes", scales, 1, |scale, _| {
        separate(&square, 300.0 * scale, 0.0)
    });
    let name = "The same of 300 balls that are scattered over a quarter of their area";
    row(name, scales, 1, |scale, _| {
        let count = 300.0 * scale;
        separate(&ball(), count, 0.44 * RADIUS * count.sqrt())
    });
    let name = "`push` into a row of 100 balls against a wall";
    row(name, scales, 3, |scale, place| {
        push_row(100.0 * scale, [0.0, 1.0, 10.0][place], ball())
    });
    row("The same by a kinematic body", scales, 3, |scale, place| {
        let ram = Body::kinematic(square.shape().clone());
        push_row(100.0 * scale, [0.0, 1.0, 10.0][place], ram)
    });
    let balls = Horde {
        member: ball,
        has_wall_behind: false,
    };
    let name = "`push` into a packed horde of 2,000 balls";
    row(name, scales, 4, |scale, place| {
        push_horde(&balls, 2000.0 * scale, place, ball())
    });
    let hexagons = Horde {
        member: hexagon,
        ..balls
    };
    let penned = Horde {
        has_wall_behind: true,
        ..balls
    };
    for (name, horde) in [
        ("The same by a kinematic body", balls),
        ("A kinematic `push` into as many hexagons", hexagons),
        ("A kinematic `push` of as many balls into a wall", penned),
    ] {
        row(name, scales, 4, |scale, place| {
            let ram = Body::kinematic(ball().shape().clone());
            push_horde(&horde, 2000.0 * scale, place, ram)
        });
    }
}
