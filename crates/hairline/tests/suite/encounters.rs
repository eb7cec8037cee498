//! What moves report of sensors, and what the world keeps of it.

use hairline::EncounterKind::{Crushed, Entered, Exited, Hit, Shoved};
use hairline::{
    Body, BodyId, EncounterKind, Filter, Layers, Motion, MoveOptions, Shape, TurnResponse, Vec2,
    World,
};

use crate::common::*;

fn square() -> Shape {
    Shape::rect(10.0, 10.0).unwrap()
}

fn trigger(world: &mut World, at: [f32; 2]) -> BodyId {
    world.insert(Body::fixed(square()).sensor().at(at)).unwrap()
}

/// Ends the frame, and gives what happened in it.
fn frame(world: &mut World) -> Vec<(EncounterKind, BodyId, BodyId)> {
    world.update();
    world
        .encounters()
        .map(|met| (met.kind, met.mover, met.target))
        .collect()
}

#[test]
fn a_sensor_is_entered_once_and_exited_once() {
    let mut world = World::new();
    let [far, near] = [50.0, 20.0].map(|x| trigger(&mut world, [x, 0.0]));
    let player = add(&mut world, &square(), [0.0; 2]);
    // A filter picks what stops a move, and hides no sensor.
    let options = MoveOptions::new().with_filter(Filter::ALL.on(Layers::NONE));
    let mut go = |x: f32| {
        let moved = world.move_with(player, [x, 0.0], options).unwrap();
        [moved.sensors, moved.entered, moved.exited]
    };
    assert_eq!(go(10.0), [[]; 3], "touching is not being inside");
    assert_eq!(go(35.0), [vec![near, far], vec![far, near], vec![near]]);
    assert_eq!(go(1.0), [vec![far], vec![], vec![]]);
    assert_eq!(go(14.0), [vec![far], vec![], vec![far]]);
}

#[test]
fn a_body_is_told_what_ran_into_it_for_one_frame() {
    let mut world = World::new();
    let door = world.insert(Body::fixed(square()).with_tag(7)).unwrap();
    let [left, right] = [-30.0, 30.0].map(|x| add(&mut world, &square(), [x, 0.0]));
    world
        .preview_move(left, [99.0, 0.0], hairline::Response::Slide)
        .unwrap();
    world.slide(right, [-40.0, 0.0]).unwrap();
    world.slide(left, [99.0, 0.0]).unwrap();
    assert_eq!(world.encounters().count(), 0);
    world.remove(door).unwrap();

    assert_eq!(frame(&mut world), [(Hit, right, door), (Hit, left, door)]);
    assert_eq!(world.encounters_of(door).count(), 2);
    let knocks: Vec<_> = world.encounters_of(right).collect();
    let hit = knocks[0].hit.unwrap();
    assert_eq!(
        (knocks.len(), knocks[0].target_tag, hit.time, hit.normal),
        (1, 7, 0.5, Vec2::new(1.0, 0.0))
    );
    assert_eq!(frame(&mut world), []);
}

#[test]
fn a_crate_that_is_shoved_over_a_trigger_reports_it() {
    for (kind, last) in [(Body::new as fn(_) -> _, Hit), (Body::kinematic, Crushed)] {
        let mut world = World::new();
        let pusher = world.insert(kind(Shape::rect(10.0, 2.0).unwrap())).unwrap();
        let crate_ = add(&mut world, &square(), [12.0, 0.0]);
        let plate = trigger(&mut world, [40.0, 8.0]);
        let wall = world.insert(Body::fixed(square()).at([80.0, 0.0])).unwrap();
        world.push(pusher, [62.0, 0.0]).unwrap();

        let mut met = frame(&mut world);
        // One move lists its hits before its sensors, and a kinematic push is
        // many moves.
        met.sort_by_key(|&(kind, mover, _)| (mover, kind as u8));
        let mut expected = vec![
            (Shoved, pusher, crate_),
            (last, pusher, crate_),
            (Hit, crate_, wall),
            (Entered, crate_, plate),
            (Exited, crate_, plate),
        ];
        expected.sort_by_key(|&(kind, mover, _)| (mover, kind as u8));
        assert_eq!(met, expected);
    }
}

#[test]
fn a_turn_reports_the_sensors_that_it_swings_through_and_what_stops_it() {
    let blade = boxed([0.0, -1.0], [40.0, 1.0]);
    for kind in [Body::new, Body::kinematic] {
        let mut world = World::new();
        let sword = world.insert(kind(blade.clone())).unwrap();
        let bat = trigger(&mut world, [25.0, 25.0]);
        let moved = world
            .push(sword, Motion::new([1.0, 0.0], 1.5))
            .unwrap()
            .moved;
        assert_eq!([moved.sensors, moved.entered, moved.exited], [[bat]; 3]);
        assert_eq!(
            frame(&mut world),
            [(Entered, sword, bat), (Exited, sword, bat)]
        );

        let post = world
            .insert(Body::fixed(square()).at([-25.0, 25.0]))
            .unwrap();
        world.turn(sword, 1.5, TurnResponse::Stop).unwrap();
        assert_eq!(frame(&mut world), [(Hit, sword, post)]);
    }
}

#[test]
fn a_game_that_never_updates_keeps_only_the_latest() {
    let mut world = world_of([boxed([5.0, -99.0], [9.0, 99.0])]);
    let player = add(&mut world, &square(), [0.0; 2]);
    for tag in 0..5000 {
        world.set_tag(player, tag).unwrap();
        world.slide(player, [1.0, 0.0]).unwrap();
    }
    world.update();
    assert!(world.has_dropped_encounters() && world.encounters().count() <= 1024 + 16);
    assert_eq!(world.encounters().last().unwrap().mover_tag, 4999);
}
