//! Moving and parting many bodies at a bounded cost.

use hairline::{
    Body, BodyId, Filter, Layers, MoveOptions, SeparateOptions, Shape, Vec2, World, WorldError,
};

use crate::common::*;

const WALLS: Layers = Layers::single(1);

fn gently() -> SeparateOptions<'static> {
    SeparateOptions::new().with_rounds(4)
}

/// A square pen with walls of no thickness, and a pillar.
fn pen(half: f32) -> World {
    let fence = Shape::polyline([
        [-half, -half],
        [half, -half],
        [half, half],
        [-half, half],
        [-half, -half],
    ])
    .unwrap();
    let mut world = World::new();
    for wall in [
        Body::fixed(fence),
        Body::fixed(circle(9.0)).at([0.4 * half, 0.0]),
    ] {
        world.insert(wall.with_layers(WALLS)).unwrap();
    }
    world
}

#[track_caller]
fn assert_penned(world: &World, ids: &[BodyId], half: f32) {
    for &id in ids {
        let body = world.body(id).unwrap();
        assert!(
            body.position().x.abs() < half && body.position().y.abs() < half,
            "{id} is out"
        );
        assert_eq!(
            world.overlapping(body.placed(), Filter::ALL.on(WALLS)),
            [],
            "{id} is in a wall"
        );
    }
}

fn shapes() -> [Shape; 3] {
    [
        circle(4.0),
        Shape::rect(7.0, 6.0).unwrap(),
        polygon("(-4, -4) (4, -4) (4, 4) (0, 0) (-4, 4)"),
    ]
}

#[test]
fn a_heap_on_one_point_spreads_until_all_are_apart() {
    for shape in shapes() {
        let mut world = pen(150.0);
        // It is against a wall, so half of it has to go elsewhere.
        let ids: Vec<_> = (0..200)
            .map(|_| add(&mut world, &shape, [-145.0, 3.3]))
            .collect();
        let mut frames = 0;
        while world.separate_with(gently()).is_cut_short {
            assert_penned(&world, &ids, 150.0);
            frames += 1;
            assert!(frames < 300, "{shape:?}");
        }
        assert!(frames > 0 && ids.iter().all(|&id| is_clear(&world, id)));
        let hash = world.state_hash();
        world.separate_with(gently());
        assert_eq!(
            world.state_hash(),
            hash,
            "bodies that are apart stay at rest"
        );
    }
}

#[test]
fn chasers_that_press_into_a_corner_stay_apart_and_inside() {
    let rng = &mut Rng::with_seed(1);
    let mut world = pen(100.0);
    let shapes = shapes();
    let ids: Vec<_> = (0..150)
        .map(|index| add(&mut world, &shapes[index % 3], random::point(rng, 90.0)))
        .collect();
    for _ in 0..300 {
        let chase = |&id| {
            (
                id,
                (Vec2::new(120.0, 120.0) - position(&world, id)).normalize_or_zero() * 0.5,
            )
        };
        let moves: Vec<_> = ids.iter().map(chase).collect();
        world
            .move_all(
                &moves,
                MoveOptions::new().with_filter(Filter::ALL.on(WALLS)),
            )
            .unwrap();
        assert_eq!(world.separate_with(gently()).stuck, [] as [[BodyId; 2]; 0]);
        assert_penned(&world, &ids, 100.0);
    }
    world.update();
    let depths: Vec<f32> = world.contacts().map(|pair| pair.contact.depth).collect();
    let mean = depths.iter().sum::<f32>() / depths.len() as f32;
    assert!(
        depths.len() > 150 && mean < 1.0,
        "{} contacts, {mean} deep",
        depths.len()
    );
}

#[test]
fn weights_resistance_masks_and_the_filter_decide_who_gives_way() {
    const GHOSTS: Layers = Layers::single(5);
    for options in [gently(), SeparateOptions::new()] {
        let ends = |change: fn(Body) -> Body| {
            let mut world = World::new();
            let left = add(&mut world, &circle(5.0), [-3.0, 0.0]);
            let right = world
                .insert(change(Body::new(circle(5.0)).at([3.0, 0.0])))
                .unwrap();
            let separated = world.separate_with(options.with_filter(Filter::ALL.on(!GHOSTS)));
            assert!(!separated.is_cut_short && separated.stuck.is_empty());
            Vec2::new(position(&world, left).x, position(&world, right).x)
        };
        assert_near_point(ends(|body| body), [-5.0, 5.0], 0.02);
        assert_near_point(ends(|body| body.with_weight(3.0)), [-6.0, 4.0], 0.02);
        assert_near_point(ends(Body::resisting), [-7.0, 3.0], 0.02);
        assert_near_point(ends(|body| body.with_mask(Layers::NONE)), [-3.0, 3.0], 0.0);
        assert_near_point(ends(|body| body.with_layers(GHOSTS)), [-3.0, 3.0], 0.0);
        assert_near_point(ends(Body::sensor), [-3.0, 3.0], 0.0);
    }
}

#[test]
fn a_body_with_no_way_out_of_the_walls_is_listed() {
    let mut world = world_of([
        boxed([-99.0, 3.0], [99.0, 99.0]),
        boxed([-99.0, -99.0], [99.0, -3.0]),
    ]);
    let ball = add(&mut world, &circle(4.0), [0.0; 2]);
    let separated = world.separate_with(gently());
    assert_eq!(separated.stuck.len(), 2);
    assert!(
        separated
            .crush_causes
            .iter()
            .all(|crush| crush.body == ball)
    );
}

#[test]
fn moving_all_is_moving_each_in_turn_unless_one_move_is_bad() {
    let rng = &mut Rng::with_seed(2);
    let mut world = pen(40.0);
    let ids: Vec<_> = (0..20)
        .map(|_| add(&mut world, &circle(3.0), random::point(rng, 35.0)))
        .collect();
    let moves: Vec<_> = ids
        .iter()
        .chain(&ids)
        .map(|&id| (id, Vec2::from(random::point(rng, 30.0))))
        .collect();
    let options = MoveOptions::new().with_corner_correction(1.0);

    let hash = world.state_hash();
    let huge = (ids[0], Vec2::new(1e38, 0.0));
    for bad in [
        vec![(ids[0], Vec2::new(f32::NAN, 0.0))],
        vec![huge; 4],
        vec![(BodyId::from_bits(999), Vec2::ZERO)],
    ] {
        assert!(
            world
                .move_all(&[moves.clone(), bad].concat(), options)
                .is_err()
        );
    }
    let error = world.move_all(&moves, options.with_corner_correction(-1.0));
    assert_eq!(
        error,
        Err(WorldError::BadCornerCorrection { distance: -1.0 })
    );
    assert_eq!(world.state_hash(), hash);

    let mut twin = world.clone();
    let one_by_one: Vec<_> = moves
        .iter()
        .map(|&(id, delta)| twin.move_with(id, delta, options).unwrap())
        .collect();
    assert_eq!(world.move_all(&moves, options).unwrap(), one_by_one);
    assert_eq!(world.state_hash(), twin.state_hash());
}

#[test]
fn moving_all_against_the_walls_alone_meets_kinematic_and_attached_ones_too() {
    let rng = &mut Rng::with_seed(3);
    for has_shield in [false, true] {
        let mut world = pen(40.0);
        let ids: Vec<_> = (0..20)
            .map(|_| add(&mut world, &circle(3.0), random::point(rng, 35.0)))
            .collect();
        let gate = Body::kinematic(Shape::rect(2.0, 50.0).unwrap()).with_layers(WALLS);
        let wall = world.insert(gate.at([-15.0, 0.0])).unwrap();
        if has_shield {
            world.attach(wall, ids[0], [8.0, 0.0]).unwrap();
        }
        let moves: Vec<_> = (ids.iter().chain(&ids))
            .map(|&id| (id, Vec2::from(random::point(rng, 40.0))))
            .collect();
        let options = MoveOptions::new().with_filter(Filter::ALL.on(WALLS));
        let mut twin = world.clone();
        let mut one_by_one = Vec::new();
        for &(id, delta) in &moves {
            one_by_one.push(twin.move_with(id, delta, options).unwrap());
        }
        let mut hits = one_by_one.iter().flat_map(|moved| &moved.hits);
        assert!(hits.any(|hit| hit.body == wall));
        assert_eq!(world.move_all(&moves, options).unwrap(), one_by_one);
    }
}

/// A speck in the corner of a ball's box, which it never touches, makes its move take
/// the long way through the code.
#[test]
fn a_move_in_the_open_is_the_same_as_one_past_something_that_it_misses() {
    let rng = &mut Rng::with_seed(4);
    let ball = circle(100.0);
    for _ in 0..cases(100) {
        let start = Vec2::from(random::point(rng, 5000.0));
        let mut open = World::new();
        let id = add(&mut open, &ball, <[f32; 2]>::from(start));
        let sensor = Body::fixed(circle(1.0)).sensor();
        open.insert(sensor.at(start + Vec2::new(101.0, 0.0)))
            .unwrap();
        let mut near = open.clone();
        near.insert(Body::fixed(circle(1.0)).at(start + Vec2::new(90.0, 90.0)))
            .unwrap();
        for _ in 0..10 {
            let size = [1.0, 1e-4][rng.usize(..2)];
            let delta = random::point(rng, size);
            assert_eq!(open.slide(id, delta), near.slide(id, delta));
        }
    }
}

#[test]
fn a_heap_of_ghosts_is_left_as_it_lies() {
    const GHOSTS: Layers = Layers::single(5);
    let mut world = World::new();
    let ghost = Body::new(circle(4.0))
        .with_layers(GHOSTS)
        .with_mask(!GHOSTS);
    let player = add(&mut world, &circle(4.0), [0.0; 2]);
    world.set_resisting(player, true).unwrap();
    let ghosts: Vec<_> = (0..100)
        .map(|_| world.insert(ghost.clone().at([0.1, 0.0])).unwrap())
        .collect();
    assert!(!world.separate_with(gently()).is_cut_short);
    for id in ghosts {
        assert_near_point(position(&world, id), [8.0, 0.0], 0.02);
    }
}

#[test]
fn a_shield_is_a_wall_only_if_its_owner_stays() {
    for options in [gently(), SeparateOptions::new()] {
        for (resists, end) in [(true, 18.0), (false, 16.0)] {
            let mut world = World::new();
            let [knight, shield, rat] =
                [0.0, 10.0, 16.0].map(|x| add(&mut world, &circle(4.0), [x, 0.0]));
            world.attach(shield, knight, [10.0, 0.0]).unwrap();
            world.set_resisting(knight, resists).unwrap();
            assert!(world.separate_with(options).stuck.is_empty());
            assert_eq!(position(&world, rat).x, end);
        }
    }
}
