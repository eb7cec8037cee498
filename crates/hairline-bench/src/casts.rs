//! Rays and shape casts.

use std::hint::black_box;

use hairline::{Filter, Pose, Vec2};
use hairline_oracle::random::{self, Rng};
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use parry2d::query::{self, Ray, ShapeCastOptions};

use crate::crowd::Crowd;
use crate::pairs::{Pairs, any_pose, polygon};
use crate::table::{Ratio, Rival, line};
use crate::timing::{Effort, race, seed};
use crate::{box2d, parry};

/// Each shape moves 4 along its own x axis. It starts 3 from the other and aims within 45° of it.
pub fn pairs(effort: Effort) {
    let pairs = Pairs::new(effort, [polygon; 2], |rng, _| {
        let (target, way) = (any_pose(rng, 2.6), any_pose(rng, 0.0));
        let start = target.position() - way.to_world([3.0, 0.0]);
        [
            Pose::new(start, way.angle() + random::between(rng, -0.785, 0.785)),
            target,
        ]
    });
    let delta = |pose: Pose| Vec2::new(pose.cos(), pose.sin()) * 4.0;
    let mut ours = pairs.ours(|a, b| black_box(&a.cast(delta(a.pose()), b)).is_some());
    let mut parry = pairs.round(
        parry::shape,
        |pose| (parry::pose(pose), delta(pose)),
        |a, (pose_a, delta), b, (pose_b, _)| {
            let hit = query::cast_shapes(
                &pose_a,
                delta.to(),
                &**a,
                &pose_b,
                Vec2::ZERO.to(),
                &**b,
                ShapeCastOptions::with_max_time_of_impact(1.0),
            );
            matches!(black_box(&hit), Ok(Some(_)))
        },
    );
    let mut box2d = pairs.round(
        box2d::proxy,
        |pose| pose,
        |a, pose_a, b, pose_b| black_box(&box2d::cast(a, pose_a, delta(pose_a), b, pose_b)).hit,
    );
    let [ours, parry, box2d] = race(
        effort,
        pairs.pairs.len(),
        [&mut ours, &mut parry, &mut box2d],
    );
    line(
        "`cast`, pairs",
        ours,
        &[
            Rival::close("parry `cast_shapes`", parry),
            Rival::box2d("`b2ShapeCast`", box2d),
        ],
        Ratio::Speedup,
    );
}

/// Rays 50 long, from places that are in no body.
pub fn rays(effort: Effort) {
    let (crowd, rng, mut world) = (
        Crowd::new(effort.size(100_000)),
        &mut Rng::with_seed(seed() + 1),
        hairline::World::new(),
    );
    crowd.insert(&mut world, hairline::Body::new);
    world.update();
    let rays = std::iter::repeat_with(|| {
        (
            Vec2::from(random::point(rng, crowd.half.x)),
            Vec2::from(random::rotation(rng)) * 50.0,
        )
    });
    let rays: Vec<_> = rays
        .filter(|(origin, _)| world.at_point(*origin, Filter::ALL).is_empty())
        .take(effort.size(20_000))
        .collect();

    let shapes: Vec<_> = crowd.figures.iter().map(parry::shape).collect();
    let bodies: Vec<_> = crowd
        .members
        .iter()
        .map(|member| (&*shapes[member.figure], parry::pose(member.pose)))
        .collect();
    let tree = Bvh::from_iter(
        BvhBuildStrategy::Binned,
        bodies
            .iter()
            .map(|(shape, pose)| shape.compute_aabb(pose))
            .enumerate(),
    );
    let parry_ray = |&&(origin, delta): &&(Vec2, Vec2)| {
        let ray = Ray::new(origin.to(), delta.to());
        let body = |index: u32, best| {
            bodies[index as usize]
                .0
                .cast_ray_and_get_normal(&bodies[index as usize].1, &ray, best, true)
                .map(|hit| hit.time_of_impact)
        };
        black_box(tree.cast_ray(&ray, 1.0, body)).is_some()
    };
    let polygons: Vec<_> = crowd.figures.iter().map(box2d::Shape::of).collect();
    let bounds = world.bodies().map(|(_, body)| body.placed().bounds());
    let theirs = box2d::Tree::new(
        crowd
            .members
            .iter()
            .zip(bounds)
            .map(|(member, bounds)| (&polygons[member.figure], member.pose, bounds)),
    );
    let [ours, parry, box2d] = race(
        effort,
        rays.len(),
        [
            &mut || {
                rays.iter()
                    .filter(|(origin, delta)| {
                        black_box(&world.raycast(*origin, *delta, Filter::ALL)).is_some()
                    })
                    .count()
            },
            &mut || rays.iter().filter(parry_ray).count(),
            &mut || {
                rays.iter()
                    .filter(|(origin, delta)| black_box(theirs.raycast(*origin, *delta)).is_some())
                    .count()
            },
        ],
    );
    line(
        "Rays through a crowd of 100,000",
        ours,
        &[
            Rival::close("parry's tree", parry),
            Rival::close("Box2D's tree", box2d),
        ],
        Ratio::Speedup,
    );
}
