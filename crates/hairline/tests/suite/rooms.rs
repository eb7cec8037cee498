//! Random moves in closed rooms of rotated walls.

use hairline::{Body, BodyId, Filter, Pose, Response, Shape, Vec2, World};

use crate::common::*;

struct Room {
    world: World,
    id: BodyId,
    /// Holds the inside of the room, up to the middle of its walls.
    fence: Shape,
    size: f32,
}

/// `flip` is −1 for the mirror image.
fn room(seed: u64, flip: f32) -> Room {
    let rng = &mut Rng::with_seed(seed);
    let size = [1.0, 16.0, 0.1, 300.0][rng.usize(..4)];
    let center = Vec2::from(random::point(
        rng,
        size * [0.0, 30.0, 5000.0][seed as usize % 3],
    ));
    let mirror = |point: Vec2| Vec2::new(point.x * flip, point.y);
    let corners: Vec<Vec2> = random::star(rng, 9, 5.0 * size, 12.0 * size)
        .into_iter()
        .map(|corner| mirror(center + corner.into()))
        .collect();
    let mut world = World::new();
    for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        // Half of the walls have no thickness at all.
        let along = (b - a).normalize_or_zero();
        let thickness = size * [0.0, 0.0, 0.02, 0.5][rng.usize(..4)];
        let slab = Shape::rect((b - a).length() + thickness, thickness).unwrap();
        let slab = Body::fixed(slab).at(Pose::from_cos_sin((a + b) * 0.5, along.x, along.y));
        world
            .insert(if thickness == 0.0 {
                Body::fixed(Shape::segment(a, b).unwrap())
            } else {
                slab
            })
            .unwrap();
    }
    let mut figure = |far: f32| {
        let figure = if rng.u32(..5) == 0 {
            random::concave(rng, size)
        } else {
            random::convex(rng, size)
        };
        let [cos, sin] = figure.rotation;
        let place = center + Vec2::from(random::rotation(rng)) * (far * size);
        Body::new(Twin::of(&figure).shape.scaled([flip, 1.0]).unwrap()).at(Pose::from_cos_sin(
            mirror(place),
            cos,
            sin * flip,
        ))
    };
    (0..8).for_each(|i| _ = world.insert(figure(3.5 + 0.5 * i as f32)).unwrap());
    Room {
        id: world.insert(figure(0.0)).unwrap(),
        world,
        fence: Shape::polygon(corners).unwrap(),
        size,
    }
}

fn any_move(rng: &mut Rng, size: f32) -> Vec2 {
    Vec2::from(random::rotation(rng)) * (size * 10f32.powf(between(rng, -2.0, 2.5)))
}

#[test]
fn no_body_ends_in_a_wall_or_escapes_or_freezes() {
    let mut moves = 0u64;
    let mut blocked = 0u64;
    for seed in 0..cases(250) {
        let Room {
            mut world,
            id,
            fence,
            size,
        } = room(seed, 1.0);
        let rng = &mut Rng::with_seed(seed);
        let mut delta = Vec2::ZERO;
        for step in 0..200 {
            // Pressing on in one direction is what drives a body deep into
            // corners.
            delta = if step == 0 || rng.u32(..3) == 0 {
                any_move(rng, size)
            } else {
                delta
            };
            let body = world.body(id).unwrap().clone();
            let response = [Response::Slide, Response::Slide, Response::Bounce][rng.usize(..3)];
            let free = world
                .cast(body.placed(), delta, Filter::ALL.met_by(id))
                .map_or(1.0, |found| found.hit.time);
            let moved = world.move_by(id, delta, response).unwrap();
            assert!(
                moved.freed_by.is_none() && is_clear(&world, id),
                "seed {seed}, step {step}"
            );
            let own = world.body(id).unwrap();
            assert!(
                here(&fence).contains(own.pose().to_world(own.shape().parts()[0].points[0]))
                    || here(&fence).is_within(own.placed(), 0.0),
                "seed {seed}, step {step}"
            );
            if response == Response::Slide {
                let gain = (moved.position - body.position()).dot(delta.normalize_or_zero());
                let rounding = 4e-6 * (moved.position.length() + body.position().length() + size);
                assert!(
                    gain >= free * delta.length() - 4.0 * rounding,
                    "seed {seed}, step {step}: {gain} of {}",
                    free * delta.length()
                );
                // If it met one wall only, it has to slide the whole way along
                // it.
                if let [only] = moved.hits[..]
                    && only.hit.normal.perp().dot(delta).abs() * (1.0 - only.hit.time)
                        > 20.0 * rounding
                {
                    let expected = body.position() + delta
                        - only.hit.normal * (only.hit.normal.dot(delta) * (1.0 - only.hit.time));
                    assert!(
                        (moved.position - expected).length() <= rounding + 1e-5 * delta.length(),
                        "seed {seed}, step {step}: {moved:?} {expected}"
                    );
                }
            }
            (moves, blocked) = (moves + 1, blocked + u64::from(!moved.hits.is_empty()));
        }
    }
    println!("{moves} moves, of which {blocked} met a wall");
    assert!(blocked * 3 > moves);
}

#[test]
fn a_mirrored_room_gives_the_mirrored_result() {
    for seed in 0..cases(100) {
        let mut rooms = [room(seed, 1.0), room(seed, -1.0)];
        let rng = &mut Rng::with_seed(seed);
        for step in 0..40 {
            let delta = any_move(rng, rooms[0].size);
            let [plain, mirrored] = [(0, 1.0), (1, -1.0)].map(|(i, flip)| {
                rooms[i]
                    .world
                    .slide(rooms[i].id, [delta.x * flip, delta.y])
                    .unwrap()
                    .position
            });
            assert_eq!(
                plain,
                Vec2::new(-mirrored.x, mirrored.y),
                "seed {seed}, step {step}"
            );
        }
    }
}

#[test]
fn a_needle_does_not_thread_the_joint_of_two_bare_walls_of_unequal_length() {
    let corners = [
        [-7.9593034, -11.991272],
        [-0.7898407, -6.7407417],
        [1.5199776, 0.05394268],
    ];
    let mut world = World::new();
    for ends in corners.windows(2) {
        world
            .insert(Body::fixed(Shape::segment(ends[0], ends[1]).unwrap()))
            .unwrap();
    }
    let needle = Shape::segment([-0.3953967, -0.36364716], [0.36364716, 0.3953967]).unwrap();
    for back in (0..3000).map(|step| step as f32 * 0.01) {
        let start = Pose::from_cos_sin(
            [-1.0 - back * 0.5, -5.6 + back * 0.87],
            0.46337727,
            0.8861611,
        );
        let id = world.insert(Body::new(needle.clone()).at(start)).unwrap();
        let end = world.slide(id, [157.83403, -273.14346]).unwrap().position;
        assert!(end.x < 0.0, "from {start:?} it got through to {end}");
        world.remove(id).unwrap();
    }
}
