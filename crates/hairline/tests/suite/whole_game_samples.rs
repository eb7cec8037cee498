//! The design's samples for whole games, as they are written there.

use hairline::{
    Body, Filter, Layers, Motion, MoveOptions, Pose, Rect, SeparateOptions, Shape, Vec2, Walker,
    World,
};

const WALLS: Layers = Layers::single(1);

#[test]
fn they_compile_and_do_what_they_say() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new();
    let wall = Body::fixed(Shape::rect(16.0, 16.0)?).with_layers(WALLS);
    let wall = world.insert(wall.at([20.0, 14.0]))?;
    let gate = world.insert(Body::fixed(Shape::rect(2.0, 9.0)?).sensor().at([20.0, 0.0]))?;
    let player = world.insert(Body::new(Shape::rect(14.0, 14.0)?))?;
    let rat = world.insert(Body::new(Shape::circle(2.0)?).at([70.0, 10.0]))?;
    let blade = Shape::rect_from_corners([0.0, -1.0], [40.0, 1.0])?;
    let sword = world.insert(Body::new(blade.clone()).sensor().at([0.0, -99.0]))?;
    let [standing, ball, chest, house, rock] = [(); 5].map(|()| Shape::rect(20.0, 20.0).unwrap());
    let [plot, terrain] = [(); 2].map(|()| Shape::rect(60.0, 10.0).unwrap());
    let crater = Shape::circle(20.0)?;
    let [origin, position, velocity] = [[0.0, 0.0], [10.0, 0.0], [0.0, 1.0]].map(Vec2::from);
    let [muzzle, aim, grip, eye] = [[20.0, 60.0], [0.0, -99.0], [40.0, 0.0], [0.0, 60.0]];
    let bounds = Rect::new(0.0, -50.0, 99.0, 99.0);
    let pose = Pose::IDENTITY;
    let moves = vec![(rat, Vec2::new(-25.0, -10.0))];

    let dash = MoveOptions::new()
        .with_filter(Filter::ALL.on(WALLS))
        .with_corner_correction(3.0);
    let moved = world.move_with(player, [40.0, 0.0], dash)?;
    let (entered, exited) = (&moved.entered, &moved.exited);
    assert_eq!(moved.position, Vec2::new(40.0, -1.0));
    assert_eq!([entered, exited], [&[gate]; 2]);
    let mut walker = Walker::new(player, [0.0, -1.0]).with_corner_correction(4.0);
    let carried: Vec2 = walker.step(&mut world, velocity)?.floor_motion;
    let can_stand: bool = world.fits(player, standing.at(position))?;
    let shot = world.raycast(muzzle, aim, Filter::ALL.heeding_one_way());
    assert_eq!(
        (carried, can_stand, shot.map(|shot| shot.body)),
        (Vec2::ZERO, false, Some(wall))
    );

    world.attach(sword, player, Pose::new([10.0, 0.0], 0.0))?;
    let mut ids = Vec::new();
    for struck in world.sweep_all(blade.at(grip), Motion::new([0.0, 0.0], 0.5), Filter::ALL) {
        let id = struck.body;
        ids.push(id);
    }
    world.detach(sword)?;
    assert_eq!(ids, [player, sword, rat]);

    world.move_all(
        &moves,
        MoveOptions::new().with_filter(Filter::ALL.on(WALLS)),
    )?;
    assert!(!world.is_clear(rat)?);
    world.separate_with(SeparateOptions::new().with_rounds(4));
    assert!(world.is_clear(rat)?);

    let targets = world.nearest_k(ball.at(position), 5, Filter::ALL);
    let spot: Option<Pose> = world.find_room(chest.at(position), bounds, Filter::ALL);
    let lit: Vec<Vec2> = world.visibility(eye, 300.0, Filter::ALL.solid());
    let is_inside: bool = plot.at(origin).contains_shape(house.at(position));
    assert_eq!(
        (targets.len(), targets[0].body, targets[0].distance),
        (5, wall, 0.0)
    );
    assert_eq!(spot.map(Pose::position), Some(Vec2::new(10.0, -14.5)));
    assert!(lit.contains(&Vec2::new(28.0, 22.0)) && !is_inside);

    let pieces: Vec<Shape> = terrain.at(origin).subtract(crater.at(position))?;
    let halves: Vec<Shape> = rock.at(pose).split([0.0, -50.0], [0.0, 50.0])?;
    assert_eq!((pieces.len(), halves[0].area()), (3, 200.0));

    let hash = world.state_hash();
    let bytes: Vec<u8> = world.snapshot().to_bytes();
    world.clear();
    world.restore(&hairline::Snapshot::from_bytes(&bytes)?);
    assert_eq!(world.state_hash(), hash);
    Ok(())
}
