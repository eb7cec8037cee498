use std::hint::black_box;

use hairline::{Body, Pose, Shape, Vec2};
use hairline_oracle::CountingAllocator;

use crate::common::*;

#[test]
fn convex_queries_do_not_allocate() {
    let rng = &mut Rng::with_seed(1);
    let mut twins: Vec<Twin> = (0..60)
        .map(|_| Twin::of(&random::convex(rng, 1.0).at(random::point(rng, 0.7))))
        .collect();
    twins.push(Twin {
        shape: Shape::regular_polygon(300, 1.0).unwrap(),
        pose: [0.1, 0.0].into(),
    });
    assert_eq!(
        CountingAllocator::allocations(|| drop(black_box(vec![1]))),
        1
    );
    let count = CountingAllocator::allocations(|| {
        for (first, second) in twins.iter().flat_map(|a| twins.iter().map(move |b| (a, b))) {
            let b = second.placed();
            // The second pose is at the very edge, where the exact test has to
            // decide.
            for a in [
                first.placed(),
                first.shape.at(first.placed().pushed_out_of(b)),
            ] {
                black_box((
                    a.relation(b),
                    a.contact(b),
                    a.manifold(b),
                    a.distance(b),
                    a.closest_points(b),
                ));
                black_box((
                    a.is_within(b, 0.1),
                    a.separating_axis(b),
                    a.contains(b.pose().position()),
                ));
            }
        }
    });
    assert_eq!(count, 0);
}

#[test]
fn a_warm_frame_does_not_allocate() {
    let rng = &mut Rng::with_seed(2);
    let mut world = hairline::World::new();
    let mut movers = Vec::new();
    for index in 0..1000 {
        let Twin { shape, pose } = Twin::of(&random::convex(rng, 1.0).at(random::point(rng, 25.0)));
        let id = world
            .insert(
                if index % 4 == 0 {
                    Body::fixed(shape)
                } else {
                    Body::new(shape)
                }
                .at(pose),
            )
            .unwrap();
        movers.extend(
            (index % 4 > 1).then(|| (id, pose.position(), Vec2::from(random::point(rng, 3.0)))),
        );
    }
    let mut frames = |range: std::ops::Range<u32>| {
        for time in range.map(|frame| frame as f32 / 50.0) {
            let mut poses = movers
                .iter()
                .map(|&(id, home, swing)| (id, Pose::new(home + swing * time.sin(), time)));
            match time.fract() < 0.5 {
                true => world.set_poses(poses).unwrap(),
                false => poses
                    .try_for_each(|(id, pose)| world.set_pose(id, pose))
                    .unwrap(),
            }
            world.update();
            assert!(world.contacts().count() > 100);
            black_box(world.events().count());
        }
    };
    frames(0..400);
    assert_eq!(CountingAllocator::allocations(|| frames(400..800)), 0);
}
