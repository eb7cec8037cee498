//! Calls on concave shapes of many parts. Those that start deep spend their whole budget, so they time
//! that and not a shortest push.

use hairline::{Body, Motion, Pose, Shape, TurnResponse, World};
use hairline_oracle::random::{self, Rng};

use super::{header, row, scales, time};
use crate::timing::{Effort, seed};

const PLACES: usize = 8;

/// Its spikes reach from 50 to 100.
fn spiky(points: u32) -> Shape {
    let outline = random::star(&mut Rng::with_seed(seed()), points, 50.0, 100.0);
    Shape::polygon(outline).expect("a star is simple")
}

/// A pose at a distance from the origin, at another bearing and angle for each place.
fn pose(place: usize, distance: f32) -> Pose {
    let bearing = Pose::new([0.0; 2], 0.8 * place as f32);
    Pose::new(bearing.to_world([distance, 0.0]), 0.37 * place as f32)
}

fn with_copy_at(shape: &Shape, pose: Pose) -> (World, hairline::BodyId) {
    let mut world = World::new();
    let copy = Body::new(shape.clone()).at(pose);
    let inserted = world
        .insert(Body::fixed(shape.clone()))
        .and(world.insert(copy));
    (world, inserted.expect("they are finite"))
}

pub fn outlines(effort: Effort) {
    let shapes = &scales(effort).map(|scale| spiky((800.0 * scale) as u32));
    header();
    let name = "`contact` of a spiky outline of 800 points, deep in itself";
    row(name, shapes, PLACES, |shape, place| {
        time(|| shape.at(pose(place, 10.0)).contact(shape.at([0.0; 2])))
    });
    row(
        "The same with only the spikes in each other",
        shapes,
        PLACES,
        |shape, place| time(|| shape.at(pose(place, 160.0)).contact(shape.at([0.0; 2]))),
    );
    row(
        "`slide` from deep in itself",
        shapes,
        PLACES,
        |shape, place| {
            let (mut world, id) = with_copy_at(shape, pose(place, 10.0));
            time(|| world.slide(id, [3.0, 1.0]))
        },
    );
    row("`cast` against itself", shapes, PLACES, |shape, place| {
        let start = pose(place, 250.0);
        time(|| shape.at(start).cast(-start.position(), shape.at([0.0; 2])))
    });
    row("`distance` from itself", shapes, PLACES, |shape, place| {
        time(|| shape.at(pose(place, 250.0)).distance(shape.at([0.0; 2])))
    });
    row(
        "A turning `time_of_impact` with itself",
        shapes,
        PLACES,
        |shape, place| {
            let start = pose(place, 250.0);
            let motion = Motion::new(start.position() * -0.4, 1.0);
            let spin = Motion::new([0.0; 2], -0.5);
            time(|| {
                let impact = shape
                    .at(start)
                    .time_of_impact(motion, shape.at([0.0; 2]), spin);
                assert!(impact.is_some());
            })
        },
    );
    row(
        "The same when it only just misses",
        shapes,
        PLACES,
        |shape, place| {
            let spin = Motion::new([0.0; 2], 1.0);
            let mover = shape.at(pose(place, 200.5));
            time(|| {
                assert!(
                    mover
                        .time_of_impact(spin, shape.at([0.0; 2]), spin)
                        .is_none()
                )
            })
        },
    );
    row("`turn` against itself", shapes, PLACES, |shape, place| {
        let start = pose(place, 250.0);
        let (mut world, id) = with_copy_at(shape, start);
        let approach = world.move_by(id, -start.position(), hairline::Response::Stop);
        approach.expect("it is finite");
        time(|| world.turn(id, 0.1, TurnResponse::PushClear))
    });
}
