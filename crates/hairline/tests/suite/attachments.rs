//! Bodies that follow an owner.

use hairline::{
    Body, BodyId, EventKind, Motion, MoveOptions, Pose, SeparateOptions, Shape, TurnResponse, Vec2,
    Walker, World, WorldError,
};

use crate::common::*;

fn square() -> Shape {
    Shape::rect(16.0, 16.0).unwrap()
}

/// A player with a solid shield that overlaps it, and a sensor on the shield.
fn armed_player(world: &mut World) -> [BodyId; 3] {
    let player = add(world, &square(), [0.0, 0.0]);
    let shield = add(world, &square(), [99.0, 99.0]);
    let spike = world.insert(Body::new(circle(3.0)).sensor()).unwrap();
    world.attach(spike, shield, [8.0, 0.0]).unwrap();
    world
        .attach(shield, player, Pose::from_degrees([10.0, 0.0], 90.0))
        .unwrap();
    [player, shield, spike]
}

#[test]
fn they_follow_through_every_kind_of_move() {
    let moves: [fn(&mut World, BodyId); 10] = [
        |world, id| world.set_pose(id, Pose::new([3.0, 4.0], 1.0)).unwrap(),
        |world, id| {
            world
                .set_poses(vec![(id, Pose::new([3.0, 4.0], 1.0)); 40])
                .unwrap()
        },
        |world, id| _ = world.slide(id, [5.0, 1.0]).unwrap(),
        |world, id| _ = world.push(id, Motion::new([5.0, 1.0], 0.3)).unwrap(),
        |world, id| _ = world.turn(id, 2.0, TurnResponse::Stop).unwrap(),
        |world, id| {
            _ = Walker::new(id, [0.0, 1.0])
                .step(world, [1.0, -2.0])
                .unwrap()
        },
        |world, id| {
            _ = world
                .move_all(&[(id, Vec2::new(0.0, 7.0))], MoveOptions::new())
                .unwrap()
        },
        |world, _| {
            let ram = world
                .insert(Body::kinematic(square()).at([-20.0, 0.0]))
                .unwrap();
            world.push(ram, [30.0, 0.0]).unwrap();
        },
        |world, _| {
            add(world, &square(), [-15.0, 0.0]);
            world.separate();
        },
        |world, _| {
            add(world, &square(), [-15.0, 0.0]);
            world.separate_with(SeparateOptions::new().with_rounds(1));
        },
    ];
    for (index, make) in moves.into_iter().enumerate() {
        let mut world = World::new();
        let [player, shield, spike] = armed_player(&mut world);
        make(&mut world, player);
        let pose = world.body(player).unwrap().pose();
        assert_ne!(pose, Pose::IDENTITY, "move {index}");
        assert_near_point(
            position(&world, shield),
            pose.to_world([10.0, 0.0]).into(),
            1e-5,
        );
        assert_near_point(
            position(&world, spike),
            pose.to_world([10.0, 8.0]).into(),
            1e-5,
        );
        assert_eq!(
            world.at_point(position(&world, spike), hairline::Filter::ALL.met_by(spike)),
            []
        );
    }
}

#[test]
fn they_meet_their_owner_only_once_they_are_detached() {
    let mut world = World::new();
    let [player, shield, spike] = armed_player(&mut world);
    world.update();
    assert_eq!(world.contacts().count(), 0);
    assert_eq!(world.owner_of(spike), Some(shield));
    assert_eq!(
        world.attachments_of(shield).collect::<Vec<_>>(),
        [(spike, Pose::from([8.0, 0.0]))]
    );

    world.detach(shield).unwrap();
    world.update();
    let began: Vec<_> = world
        .events()
        .filter(|event| event.kind == EventKind::Began)
        .map(|event| event.b)
        .collect();
    assert_eq!(began, [shield, spike]);
    world.set_position(player, [50.0, 0.0]).unwrap();
    assert_eq!(position(&world, spike), Vec2::new(10.0, 8.0));
}

#[test]
fn they_do_not_stop_their_owner_and_are_walls_to_others() {
    let mut world = world_of([boxed([60.0, -99.0], [99.0, 99.0])]);
    let [player, ..] = armed_player(&mut world);
    let rival = add(&mut world, &square(), [30.0, 0.0]);
    assert_eq!(
        world.push(rival, [-20.0, 0.0]).unwrap().moved.position.x,
        26.0
    );
    // The shield ends up over the rival, which is shoved by the player alone.
    assert_eq!(
        world.push(player, [99.0, 0.0]).unwrap().moved.position,
        Vec2::new(36.0, 0.0)
    );
    assert_eq!(position(&world, rival), Vec2::new(52.0, 0.0));
}

#[test]
fn they_go_with_their_owner_and_come_back_with_a_snapshot() {
    let mut world = World::new();
    let ids = armed_player(&mut world);
    let snapshot = world.snapshot();
    world.remove(ids[0]).unwrap();
    assert!(world.is_empty());

    world.restore(&snapshot);
    world.slide(ids[0], [1.0, 0.0]).unwrap();
    assert_eq!(position(&world, ids[2]), Vec2::new(11.0, 8.0));
    world.remove(ids[1]).unwrap();
    assert_eq!((world.len(), world.attachments_of(ids[0]).count()), (1, 0));
}

#[test]
fn bad_calls_are_refused_by_name_and_change_nothing() {
    let mut world = World::new();
    let [player, shield, spike] = armed_player(&mut world);
    let mut last = spike;
    for _ in 0..30 {
        let link = add(&mut world, &circle(1.0), [0.0; 2]);
        world.attach(link, last, [1.0, 0.0]).unwrap();
        last = link;
    }
    let loose = add(&mut world, &circle(1.0), [0.0; 2]);
    let stale = add(&mut world, &circle(1.0), [0.0; 2]);
    world.remove(stale).unwrap();
    let hash = world.state_hash();

    let looped = |owner| {
        Err(WorldError::AttachmentLoop {
            body: player,
            owner,
        })
    };
    assert_eq!(world.attach(player, spike, [0.0; 2]), looped(spike));
    assert_eq!(world.attach(player, player, [0.0; 2]), looped(player));
    assert_eq!(
        world.attach(loose, last, [0.0; 2]),
        Err(WorldError::AttachmentTooDeep { body: loose })
    );
    assert_eq!(
        world.attach(player, loose, [0.0; 2]),
        Err(WorldError::AttachmentTooDeep { body: player })
    );
    assert!(matches!(
        world.attach(loose, player, [2e12, 0.0]),
        Err(WorldError::OffsetTooFar { .. })
    ));
    assert!(matches!(
        world.attach(shield, loose, [f32::NAN, 0.0]),
        Err(WorldError::NonFinitePosition { .. })
    ));
    assert!(world.attach(loose, stale, [0.0; 2]).is_err() && world.detach(stale).is_err());

    let errors = [
        world.set_position(shield, [0.0; 2]).err(),
        world
            .set_poses([(loose, Pose::from([1.0; 2])), (shield, Pose::IDENTITY)])
            .err(),
        world.slide(shield, [1.0, 0.0]).err(),
        world.push(shield, [1.0, 0.0]).err(),
        world.turn(shield, 1.0, TurnResponse::Stop).err(),
        Walker::new(shield, [0.0, 1.0])
            .step(&mut world, [1.0, 0.0])
            .err(),
    ];
    assert!(
        errors
            .iter()
            .all(|error| *error == Some(WorldError::Attached { body: shield })),
        "{errors:?}"
    );
    assert_eq!(world.state_hash(), hash);
}
