//! Push and resist, kinematic bodies, and `separate`.

use hairline::{Body, BodyId, Motion, Pose, Shape, Vec2, World};

use crate::common::*;

fn square() -> Shape {
    Shape::rect(16.0, 16.0).unwrap()
}

#[test]
fn twenty_crates_are_pushed_up_to_a_wall() {
    for (step, scale) in [(3.7, 1.0), (1000.0, 1.0), (3.7, 0.3 / 16.0)] {
        let walls = [
            boxed([500.0, -50.0], [520.0, 50.0]),
            boxed([-50.0, 8.0], [520.0, 20.0]),
        ];
        let mut world = world_of(walls.map(|wall| wall.scaled([scale; 2]).unwrap()));
        let row: Vec<BodyId> = (0..=20)
            .map(|i| {
                add(
                    &mut world,
                    &square().scaled([scale; 2]).unwrap(),
                    [19.3 * i as f32 * scale, 0.0],
                )
            })
            .collect();
        for _ in 0..60 {
            let before = position(&world, row[0]).x;
            let pushed = world.push(row[0], [step * scale, scale]).unwrap();
            assert_near(
                pushed.moved.position.x / scale,
                f64::from(before / scale + step).min(172.0),
                2e-3,
            );
            assert!(row.iter().all(|&id| is_clear(&world, id)));
        }
        (0..).zip(&row).for_each(|(i, &id)| {
            assert_near_point(
                position(&world, id) / scale,
                [172.0 + 16.0 * i as f32, 0.0],
                2e-3,
            )
        });
    }
}

#[test]
fn a_body_switches_between_yielding_and_resisting() {
    let mut world = World::new();
    let [player, first, second] = [0.0, 16.0, 32.0].map(|x| add(&mut world, &square(), [x, 0.0]));
    let pushed = world.push(player, [5.0, 0.0]).unwrap();
    assert_eq!(
        (pushed.shoved, pushed.moved.clip([5.0, 0.0])),
        (vec![first, second], Vec2::new(5.0, 0.0))
    );
    world.set_resisting(second, true).unwrap();
    let pushed = world.push(player, [5.0, 2.0]).unwrap();
    assert_eq!(
        (
            pushed.shoved.len(),
            pushed.moved.position,
            pushed.moved.hits[0].body
        ),
        (0, Vec2::new(5.0, 2.0), first)
    );
    world.set_resisting(second, false).unwrap();
    assert_eq!(world.slide(player, [5.0, 0.0]).unwrap().position.x, 5.0);
    assert_eq!(
        world.push(player, [5.0, 0.0]).unwrap().moved.position.x,
        10.0
    );
}

#[test]
fn a_piston_pushes_and_then_crushes_without_forcing_anything_into_the_wall() {
    for step in [0.7, 9.0, 200.0] {
        let mut world = world_of([boxed([100.0, -50.0], [100.5, 50.0])]);
        let piston = world
            .insert(Body::kinematic(Shape::rect(2.0, 40.0).unwrap()))
            .unwrap();
        let victim = world
            .insert(Body::new(circle(8.0)).at([30.0, 0.0]).resisting())
            .unwrap();
        let crushed_at = (1..).map(|frame| frame as f32 * step).find(|&x| {
            let pushed = world.push(piston, [step, 0.0]).unwrap();
            assert_near(pushed.moved.position.x, x.into(), 1e-4);
            assert_near_point(
                position(&world, victim),
                [(x + 9.0).clamp(30.0, 92.0), 0.0],
                1e-4,
            );
            assert!(pushed.crushed == [victim] || is_clear(&world, victim));
            pushed.crushed == [victim]
        });
        assert_eq!(crushed_at, Some((83.0 / step).ceil() * step));
    }
}

#[test]
fn a_piston_drives_a_crate_up_a_slope_and_a_paddle_sweeps_a_ball() {
    let mut world = world_of([polygon("(-50, 8) (20, 8) (220, -92) (220, 50) (-50, 50)")]);
    let piston = world
        .insert(Body::kinematic(Shape::rect(2.0, 400.0).unwrap()).at([-20.0, 0.0]))
        .unwrap();
    let crate_ = add(&mut world, &square(), [0.0; 2]);
    (0..50).for_each(|_| {
        assert!(
            world.push(piston, [2.3, 0.0]).unwrap().crushed.is_empty() && is_clear(&world, crate_)
        )
    });
    assert_near_point(position(&world, crate_), [104.0, -46.0], 1e-2);

    let mut world = World::new();
    let paddle = world
        .insert(Body::kinematic(boxed([0.0, -0.5], [100.0, 0.5])))
        .unwrap();
    let ball = add(&mut world, &circle(2.0), [30.0, 30.0]);
    let pushed = world
        .push(paddle, Motion::new([0.0; 2], 90f32.to_radians()))
        .unwrap();
    assert!(
        pushed.shoved == [ball]
            && pushed.crushed.is_empty()
            && is_clear(&world, ball)
            && position(&world, ball).x < 0.0
    );
}

#[test]
fn random_pushes_leave_nothing_overlapping_but_the_crushed() {
    for seed in 0..cases(30) {
        let rng = &mut Rng::with_seed(seed);
        let mut world = world_of([Shape::polygon_with_holes(
            points("(-9, -9) (9, -9) (9, 9) (-9, 9)"),
            [points("(-6, -5) (5, -6) (6, 6) (-5, 5)")],
        )
        .unwrap()]);
        let mut place = |i: i32| {
            let Twin { shape, pose } = Twin::of(&random::convex(rng, 0.6));
            add(
                &mut world,
                &shape,
                pose.with_position([(i % 4) as f32 * 2.0 - 3.0, (i / 4) as f32 * 2.0 - 3.0]),
            )
        };
        let ids: Vec<BodyId> = (0..16).map(&mut place).collect();
        for step in 0..100 {
            world
                .push(
                    ids[rng.usize(..16)],
                    Motion::new(
                        random::point(rng, 4.0),
                        between(rng, -1.0, 1.0) * (step % 2) as f32,
                    ),
                )
                .unwrap();
            assert!(
                ids.iter()
                    .all(|&id| is_clear(&world, id) && position(&world, id).length() < 9.0),
                "seed {seed}, step {step}"
            );
        }
        let ram = world
            .insert(Body::kinematic(Shape::rect(1.0, 5.0).unwrap()).at([-12.0, 0.0]))
            .unwrap();
        for step in 0..20 {
            let crushed = world
                .push(ram, Motion::new([1.0, 0.0], 0.05))
                .unwrap()
                .crushed;
            assert!(
                ids.iter()
                    .all(|&id| crushed.contains(&id) || is_clear(&world, id)),
                "seed {seed}, step {step}"
            );
            world.set_enabled(ram, false).unwrap();
            assert!(
                ids.iter().all(|&id| world
                    .overlapping(
                        world.body(id).unwrap().placed(),
                        hairline::Filter::ALL.met_by(id)
                    )
                    .is_empty()),
                "seed {seed}"
            );
            world.set_enabled(ram, true).unwrap();
        }
    }
}

#[test]
fn a_push_is_shared_by_weight_and_never_goes_into_a_wall() {
    let mut world = World::new();
    let light = add(&mut world, &square(), [0.0; 2]);
    let heavy = world
        .insert(Body::new(square()).at([12.0, 1.0]).with_weight(3.0))
        .unwrap();
    let mut walled = world.clone();
    assert!(world.separate().stuck.is_empty());
    assert_eq!(
        [light, heavy].map(|id| position(&world, id).x),
        [-3.0, 13.0]
    );

    walled
        .insert(Body::fixed(boxed([-99.0, -99.0], [-9.0, 99.0])))
        .unwrap();
    assert!(walled.separate().stuck.is_empty());
    assert_eq!(
        [light, heavy].map(|id| position(&walled, id).x),
        [-1.0, 15.0]
    );
}

#[test]
fn a_box_sunk_in_a_row_of_tiles_comes_straight_up() {
    let mut world =
        world_of((-9..9).map(|i| boxed([16.0 * i as f32, 0.0], [16.0 * (i + 1) as f32, 16.0])));
    let id = add(&mut world, &square(), [9.0, -2.0]);
    assert!(world.separate().stuck.is_empty());
    assert_eq!(position(&world, id), Vec2::new(9.0, -8.0));
}

#[test]
fn bodies_with_no_room_are_reported_and_stay_in_their_cell() {
    let cell = Shape::polygon_with_holes(
        points("(-99, -99) (99, -99) (99, 99) (-99, 99)"),
        [points("(-12, -9) (12, -9) (12, 9) (-12, 9)")],
    )
    .unwrap();
    let mut world = world_of([cell.clone()]);
    let pair = [-1.0, 2.0].map(|x| add(&mut world, &square(), [x, 0.0]));
    assert_eq!(world.separate().stuck, [pair]);
    assert!(pair.iter().all(
        |&id| !world.body(id).unwrap().placed().overlaps(here(&cell))
            && position(&world, id).length() < 5.0
    ));
}

#[test]
fn a_heap_of_five_hundred_separates_whatever_the_order_of_insertion() {
    let rng = &mut Rng::with_seed(1);
    let heap: Vec<(Shape, Pose)> = (0..500)
        .map(|_| Twin::of(&random::convex(rng, 1.0).at(random::point(rng, 4.0))))
        .map(|twin| (twin.shape, twin.pose))
        .collect();
    let [forwards, mut backwards] = [heap.clone(), heap.into_iter().rev().collect()].map(|heap| {
        let mut world = world_of([boxed([-99.0, 6.0], [99.0, 6.1])]);
        let ids: Vec<BodyId> = heap
            .iter()
            .map(|(shape, pose)| add(&mut world, shape, *pose))
            .collect();
        assert!(world.separate().stuck.is_empty());
        assert!(ids.iter().all(|&id| is_clear(&world, id)
            && position(&world, id).y < 6.5
            && position(&world, id).length() < 60.0));
        ids.into_iter()
            .map(|id| position(&world, id))
            .collect::<Vec<_>>()
    });
    backwards.reverse();
    assert_eq!(forwards, backwards);
}
