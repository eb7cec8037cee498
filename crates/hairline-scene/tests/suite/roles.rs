//! What chosen things become, and how a scene goes into a world.

use hairline::{Body, Facing, Shape, World};
use hairline_oracle::random::Rng;
use hairline_scene::{Entry, Loader, Scene};

use crate::{boxes, is_solid, kinds, layer, map, property, read, row, select};

#[test]
fn a_one_way_body_stops_only_what_comes_from_its_side() {
    for (side, from) in [
        (Facing::MinusX, [-20.0, 8.0]),
        (Facing::PlusX, [36.0, 8.0]),
        (Facing::MinusY, [8.0, -20.0]),
        (Facing::PlusY, [8.0, 36.0]),
    ] {
        for gate in [layer("gate", "1"), boxes("gate", &[""])] {
            let loader = Loader::new()
                .one_way(select("layer=gate"))
                .one_way_facing(select("layer=gate"), side)
                .solid(select("layer=gate"));
            let (mut world, _) = read(loader, &map("", &gate)).to_world().unwrap();
            let ball = world
                .insert(Body::new(Shape::circle(2.0).unwrap()).at(from))
                .unwrap();
            let across = side.vector() * -56.0;
            assert_eq!(world.slide(ball, across).unwrap().hits.len(), 1);
            world.set_position(ball, across + from.into()).unwrap();
            assert_eq!(world.slide(ball, -across).unwrap().position, from.into());
        }
    }
}

#[test]
fn all_around_the_walkable_area_is_solid() {
    // A room, a corridor that is drawn as a line round it, and a pillar.
    let objects = "<objectgroup name='floor'><object width='40' height='40'/>\
        <object x='40' y='10'><polyline points='0,0 60,0 60,10 0,10'/></object></objectgroup>\
        <objectgroup name='walls'><object x='4' y='30' width='4' height='4'/></objectgroup>";
    let scene = read(
        Loader::new().walkable(select("layer=floor")),
        &map("", objects),
    );
    assert_eq!(kinds(&scene), []);
    let outside = &scene.entries[scene.index_of("outside").unwrap()].body;
    assert_eq!(outside.shape().area(), 228.0 * 168.0 - 1600.0 - 600.0);
    assert!(is_solid(&scene, [6.0, 32.0]));

    let (mut world, _) = scene.to_world().unwrap();
    let player = world
        .insert(Body::new(Shape::rect(10.0, 10.0).unwrap()).at([20.0, 15.0]))
        .unwrap();
    assert_eq!(
        world.slide(player, [500.0, 0.0]).unwrap().position,
        [95.0, 15.0].into()
    );
}

#[test]
fn walkable_tiles_leave_their_holes_solid() {
    let scene = read(
        Loader::new().walkable(select("tile=0")),
        &map("", &layer("a", "111 121 111")),
    );
    assert_eq!(
        scene.entries[0].body.shape().area(),
        176.0 * 176.0 - 8.0 * 256.0
    );
    assert!(is_solid(&scene, [24.0, 24.0]) && !is_solid(&scene, [8.0, 8.0]));
}

#[test]
fn the_shapes_on_a_walkable_tile_stand_on_its_floor() {
    let rock =
        "<tile id='1'><objectgroup><object x='4' y='4' width='8' height='8'/></objectgroup></tile>";
    let text = map(rock, &layer("floor", "12"));
    let is_solid_at_rock_and_beside = |selector| {
        let scene = read(Loader::new().walkable(select(selector)), &text);
        [[24.0, 8.0], [18.0, 2.0]].map(|point| is_solid(&scene, point))
    };
    assert_eq!(is_solid_at_rock_and_beside("layer=floor"), [true, false]);
    assert_eq!(is_solid_at_rock_and_beside("tile-shapes"), [false, true]);
}

#[test]
fn a_tiles_own_word_on_being_solid_counts_in_a_walkable_layer() {
    let tiles = format!(
        "<tile id='1'>{}</tile><tile id='2'>{}</tile>",
        property("solid", "true"),
        property("solid", "false")
    );
    let text = map(&tiles, &layer("floor", "123111"));
    let walkable = Loader::new().walkable(select("layer=floor"));
    assert_eq!(row(&read(walkable.clone(), &text)), ".#....");
    assert_eq!(
        row(&read(walkable.solid(select("tile=1-2")), &text)),
        ".#...."
    );
}

fn cell_counts(scene: &Scene) -> Vec<usize> {
    let grids = scene
        .entries
        .iter()
        .map(|entry| entry.body.shape().as_grid().unwrap());
    grids.map(|grid| grid.cells().count()).collect()
}

#[test]
fn a_tile_on_an_isometric_map_is_named_by_the_editors_column_and_row() {
    let text = map("", &layer("a", "001 000 010"));
    let text = text.replace("<map ", "<map orientation='isometric' ");
    let scene = read(Loader::new().sensor(select("layer=a")), &text);
    let names: Vec<&str> = scene.entries.iter().map(|it| &*it.label.name).collect();
    assert_eq!(names, ["a (2, 0)", "a (1, 2)"]);
}

#[test]
fn neighbouring_sensor_tiles_of_one_kind_are_one_body() {
    let tiles =
        "<tile id='0' type='ladder'/><tile id='1' type='ladder'/><tile id='2' type='water'/>";
    let text = map(tiles, &layer("a", "2002 1330 1030"));
    let scene = read(Loader::new().joined_sensor(select("layer=a")), &text);
    assert_eq!(cell_counts(&scene), [3, 1, 3]);
    let water = &scene.entries[2];
    assert_eq!(
        (&*water.label.name, &*water.label.class),
        ("a (1, 1)", "water")
    );
    assert_eq!(
        water.body.placed().bounds(),
        hairline::Rect::new(16.0, 16.0, 32.0, 32.0)
    );

    // Climbing the whole ladder enters one sensor.
    let (mut world, ids) = scene.to_world().unwrap();
    let climber = world
        .insert(Body::new(Shape::circle(2.0).unwrap()).at([8.0, 70.0]))
        .unwrap();
    assert_eq!(
        world.slide(climber, [0.0, -62.0]).unwrap().entered,
        [ids[0]]
    );

    let apart = Loader::new()
        .joined_sensor(select("tile=0"))
        .joined_sensor(select("tile=1"));
    assert_eq!(cell_counts(&read(apart, &text)), [2, 1, 1]);
}

#[test]
fn in_every_orientation_tiles_are_joined_if_they_share_a_side() {
    let mut orientations = ["orthogonal'", "isometric'", "oblique' skewx='5' skewy='-3'"]
        .map(String::from)
        .to_vec();
    for shape in ["staggered'", "hexagonal' hexsidelength='6'"] {
        for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
            orientations.push(format!(
                "{shape} staggeraxis='{axis}' staggerindex='{index}'"
            ));
        }
    }
    let rng = &mut Rng::with_seed(1);
    for orientation in orientations {
        for _ in 0..20 {
            let mut random_row = |_| {
                (0..6)
                    .map(|_| rng.choice(['0', '1']).unwrap())
                    .collect::<String>()
            };
            let cells = [0; 6].map(&mut random_row).join(" ");
            let text = map("", &layer("a", &cells)).replacen(
                "<map",
                &format!("<map orientation='{orientation}"),
                1,
            );
            // Cutting joins what shares a side, and nothing that shares only a
            // corner.
            let whole = read(crate::solid("layer=a"), &text);
            let islands = whole.entries[0]
                .body
                .shape()
                .as_grid()
                .unwrap()
                .trace_outlines();
            let joined = read(Loader::new().joined_sensor(select("layer=a")), &text);
            assert_eq!(
                joined.entries.len(),
                islands.len(),
                "{orientation}: {cells}"
            );
        }
    }
}

#[test]
fn a_scene_goes_into_a_world_at_an_offset_and_comes_out_again() {
    let room = Scene::from_json(
        r#"{"bodies": [{"shape": {"rect": [8, 2]}, "position": [1, 2], "angle": 90}, {"shape": {"circle": 3}}],
            "ignore": [[0, 1]]}"#,
    )
    .unwrap();
    let (mut world, own) = room.to_world().unwrap();
    let instance = room.insert_into(&mut world, [100.0, -50.0]).unwrap();
    let bounds = world.body(instance.ids[0]).unwrap().placed().bounds();
    assert_eq!(bounds, hairline::Rect::new(100.0, -52.0, 2.0, 8.0));
    world.update();
    assert_eq!(world.pairs().count(), 0);

    // Another body takes the place of one that the game has removed.
    world.remove(instance.ids[1]).unwrap();
    let other = world
        .insert(Body::new(Shape::circle(1.0).unwrap()))
        .unwrap();
    instance.remove_from(&mut world);
    assert_eq!(world.len(), 3);
    assert!(
        [own[0], own[1], other]
            .iter()
            .all(|&id| world.body(id).is_ok())
    );
}

#[test]
fn a_scene_that_is_refused_leaves_no_body_behind() {
    let ball = |x| Entry::new("", Body::new(Shape::circle(1.0).unwrap()).at([x, 0.0]));
    let scene = Scene::from_iter([ball(0.0), ball(3e38)]);
    let mut world = World::new();
    let hash = world.state_hash();
    assert!(scene.insert_into(&mut world, [3e38, 0.0]).is_err());
    assert_eq!(world.state_hash(), hash);
    assert_eq!(world.len(), 0);
}
