//! Levels, and a whole game on one.

use bevy::prelude::*;
use bevy_hairline::hairline::{self, Body, BodyId, Shape};
use bevy_hairline::hairline_scene::Scene;
use bevy_hairline::prelude::*;

use crate::stage::*;

fn load(loader: Loader, name: &str) -> Scene {
    loader
        .load(format!("{}/../../{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn platformer() -> Scene {
    let loader = Loader::new()
        .solid("layer=Walls".parse().unwrap())
        .one_way("class=ledge".parse().unwrap())
        .sensor("class=coin".parse().unwrap())
        .movable("class=crate".parse().unwrap())
        .kinematic("class=lift".parse().unwrap())
        .with_tile_numbers();
    load(loader, "scenes/level.tmx")
}

fn flipped(point: hairline::Vec2) -> Vec2 {
    vec2(point.x, -point.y)
}

/// The entity of each entry, and then of each marker.
fn children(app: &App, level: Entity) -> Vec<Entity> {
    app.world().get::<Children>(level).unwrap().to_vec()
}

#[test]
fn each_thing_of_a_level_is_where_its_editor_shows_it() {
    let scenes = [
        platformer(),
        load(Loader::new(), "scenes/demo.json"),
        load(
            Loader::new(),
            "crates/hairline-cli/tests/levels/world-depth.ldtk",
        ),
    ];
    for scene in scenes {
        let (plain, ids) = scene.to_world().unwrap();
        let bounds = scene.bounds().unwrap();
        let mut app = app();
        let level = app.spawn((Level::from(scene), at(1000.0, 0.0)));
        let entities = children(&app, level);

        let mut random = fastrand::Rng::with_seed(21);
        let mut found = 0;
        for _ in 0..500 {
            let point = bounds.min().to::<Vec2>()
                + bounds.size().to::<Vec2>() * vec2(random.f32(), random.f32());
            let entity_of = |id| entities[ids.iter().position(|&one| one == id).unwrap()];
            let mut expected = Vec::from_iter(
                plain
                    .at_point(point, hairline::Filter::ALL)
                    .into_iter()
                    .map(entity_of),
            );
            let mut actual = app.at_point(1000.0 + point.x, -point.y);
            expected.sort();
            actual.sort();
            assert_eq!(actual, expected, "at {point}");
            found += actual.len();
        }
        assert!(found > 25, "only {found} points hit anything");
    }
}

#[test]
fn labels_markers_and_tiles_come_along_and_go_with_the_level() {
    let mut app = app();
    let level = app.spawn(Level::from(platformer()));
    let own = app.spawn(ChildOf(level));
    let world = app.world_mut();
    let mut markers = world.query_filtered::<(&Name, &Transform), With<LevelMarker>>();
    let (name, transform) = markers.single(world).unwrap();
    assert_eq!(
        (name.as_str(), transform.translation),
        ("spawn", vec3(48.0, -256.0, 0.0))
    );

    let hit = app
        .ask(|spatial| spatial.raycast(vec2(152.0, -230.0), vec2(0.0, -99.0), ALL))
        .unwrap();
    let walls = app.world().entity(hit.entity);
    let tile = walls
        .get::<Collider>()
        .unwrap()
        .tile(hit.cell.unwrap())
        .unwrap();
    let label = walls.get::<LevelLabel>().unwrap();
    assert_eq!(
        (label.layer.as_str(), hit.cell),
        ("Walls", Some(uvec2(9, 3)))
    );
    assert_eq!(label.of_tile(tile).unwrap().property::<u32>("tile"), Ok(1));

    app.edit(level).remove::<Level>();
    assert_eq!(children(&app, level), [own]);
    assert_eq!(app.at_point(8.0, -8.0), []);
}

#[test]
fn a_scenes_ignored_pairs_stay_ignored() {
    let mut scene =
        Scene::from_json(r#"{"bodies": [{"shape": {"circle": 8}}, {"shape": {"circle": 8}}]}"#)
            .unwrap();
    for (ignored, count) in [(vec![], 1), (vec![[0, 1]], 0)] {
        scene.ignored = ignored;
        let mut app = app();
        app.spawn(Level::from(scene.clone()));
        app.update();
        assert_eq!(app.messages::<CollisionStart>().len(), count);
    }
}

// The game, with y down as in its editor. Speeds are in pixels a second.
const GRAVITY: f32 = 1080.0;
const RUN_SPEED: f32 = 120.0;
const JUMP_SPEED: f32 = 360.0;

/// What the player does in one step.
#[derive(Clone, Copy, Default)]
struct Keys {
    run: f32,
    jump: bool,
    drop: bool,
}

/// Over the hill, on and through a ledge, against a crate, up the stairs and onto a lift.
fn script() -> Vec<Keys> {
    let wait = Keys::default();
    let right = Keys { run: 1.0, ..wait };
    let left = Keys { run: -1.0, ..wait };
    let parts = [
        (20, wait),
        (70, right),
        (1, Keys { jump: true, ..left }),
        (45, left),
        (30, wait),
        (30, Keys { drop: true, ..wait }),
        (140, right),
        (
            1,
            Keys {
                jump: true,
                ..right
            },
        ),
        (60, right),
        (110, wait),
        (22, right),
        (200, wait),
    ];
    parts
        .into_iter()
        .flat_map(|(steps, keys)| vec![keys; steps])
        .collect()
}

/// How far each lift has gone to the right: 72 px and back, every 256 steps.
fn lift_offset(step: usize) -> f32 {
    72.0 * (1.0 - (step as f32 * std::f32::consts::TAU / 256.0).cos()) / 2.0
}

/// The indices of the entries of a class.
fn entries_of(scene: &Scene, class: &str) -> Vec<usize> {
    Vec::from_iter(
        (0..scene.entries.len()).filter(|&index| scene.entries[index].label.class == class),
    )
}

/// The game on the plain library: the positions of the hero and the crates at each step.
fn plain_run(scene: &Scene) -> (Vec<Vec<Vec2>>, Vec<BodyId>) {
    let (mut world, ids) = scene.to_world().unwrap();
    let spawn = scene.marker("spawn").unwrap().position;
    let hero = world
        .insert(Body::new(Shape::rect(12.0, 16.0).unwrap()).at(spawn))
        .unwrap();
    let up = [0.0, -1.0];
    let mut actors = Vec::new();
    for index in entries_of(scene, "crate") {
        actors.push((hairline::Walker::new(ids[index], up), Vec2::ZERO));
    }
    actors.push((
        hairline::Walker::new(hero, up)
            .with_step_height(8.0)
            .pushing(),
        Vec2::ZERO,
    ));

    let mut run = Vec::new();
    let mut floors = Vec::new();
    for (step, keys) in script().into_iter().enumerate() {
        for index in entries_of(scene, "lift") {
            let goal =
                scene.entries[index].body.position() + hairline::Vec2::new(lift_offset(step), 0.0);
            let delta = goal - world.body(ids[index]).unwrap().position();
            world.push(ids[index], delta).unwrap();
        }
        for (walker, velocity) in &mut actors {
            velocity.y += GRAVITY * STEP;
            if walker.body() == hero {
                velocity.x = keys.run * RUN_SPEED;
                if keys.drop {
                    walker.drop_through();
                } else if keys.jump && walker.is_on_floor() {
                    velocity.y = -JUMP_SPEED;
                }
            }
            let walked = walker.step(&mut world, *velocity * STEP).unwrap();
            *velocity = walked.clip(*velocity).to();
            floors.extend(
                walked
                    .floor
                    .filter(|_| walker.body() == hero)
                    .map(|floor| floor.body),
            );
        }
        world.update();
        let position = |(walker, _): &(hairline::Walker, _)| {
            flipped(world.body(walker.body()).unwrap().position())
        };
        run.push(actors.iter().map(position).collect());
    }
    floors.retain(|floor| *floor != ids[0]);
    floors.dedup();
    (run, floors)
}

#[test]
fn a_scripted_run_gives_the_same_positions_as_the_plain_library() {
    let scene = platformer();
    let (expected, floors) = plain_run(&scene);
    let (_, ids) = scene.to_world().unwrap();
    let ledges = ids[scene.index_of("Walls (one-way)").unwrap()];
    assert!(
        floors.contains(&ledges) && floors.last() == Some(&ids[scene.index_of("lift").unwrap()]),
        "{floors:?}"
    );
    assert_ne!(
        expected[0][0],
        expected.last().unwrap()[0],
        "a crate was pushed"
    );

    let mut app = app();
    let level = app.spawn(Level::from(scene.clone()));
    let entities = children(&app, level);
    let mut actors = Vec::from_iter(
        entries_of(&scene, "crate")
            .into_iter()
            .map(|index| entities[index]),
    );
    for &actor in &actors {
        app.edit(actor).insert(Walker::default());
    }
    let spawn = flipped(scene.marker("spawn").unwrap().position);
    let walker = Walker::default().with_step_height(8.0).pushing();
    let hero = app.spawn((
        Collider::rectangle(12.0, 16.0),
        walker,
        at(spawn.x, spawn.y),
    ));
    actors.push(hero);

    for (step, keys) in script().into_iter().enumerate() {
        for index in entries_of(&scene, "lift") {
            app.transform(entities[index]).translation.x =
                scene.entries[index].body.position().x + lift_offset(step);
        }
        for &actor in &actors {
            let mut walker = app.world_mut().get_mut::<Walker>(actor).unwrap();
            walker.velocity.y -= GRAVITY * STEP;
            if actor == hero {
                walker.velocity.x = keys.run * RUN_SPEED;
                if keys.drop {
                    walker.drop_through();
                } else if keys.jump && walker.is_on_floor() {
                    walker.velocity.y = JUMP_SPEED;
                }
            }
        }
        app.update();
        let positions = Vec::from_iter(actors.iter().map(|&actor| app.position(actor)));
        assert_eq!(positions, expected[step], "at step {step}");
    }
}
