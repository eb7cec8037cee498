//! The calls that a game makes in each frame and that have no row against a rival, in an ordinary
//! level: rooms on a tile grid, with enemies, crates, rocks and coins.

use std::f32::consts::PI;
use std::hint::black_box;
use std::time::{Duration, Instant};

use hairline::{
    Body, BodyId, Filter, Motion, MoveOptions, Placed, Pose, Rect, Response, Shape, Tile, TileGrid,
    TurnResponse, Vec2, World,
};
use hairline_oracle::random::{self, Rng};

use crate::timing::{Effort, seed};

const CELLS: u32 = 128;
const CELL: f32 = 16.0;
const SIDE: f32 = CELLS as f32 * CELL;

/// Where one call is made.
#[derive(Clone, Copy)]
struct Spot<'a> {
    /// A movable body that is clear, and is another for each call.
    id: BodyId,
    /// A small ship, anywhere and at any angle.
    ship: Placed<'a>,
    /// A rock that is near it, and may overlap it.
    rock: Placed<'a>,
    point: Vec2,
    /// A unit vector.
    way: Vec2,
    level: BodyId,
}

type Call = (&'static str, fn(&mut World, Spot));

fn used<T>(result: T) {
    black_box(result);
}

const ALL: Filter = Filter::ALL;

const CALLS: &[Call] = &[
    ("`relation`", |_, at| used(at.ship.relation(at.rock))),
    ("`is_within`", |_, at| used(at.ship.is_within(at.rock, 4.0))),
    ("`contains`", |_, at| used(at.rock.contains(at.point))),
    ("`contains_shape`", |_, at| {
        used(at.rock.contains_shape(at.ship))
    }),
    ("`contact`", |_, at| used(at.ship.contact(at.rock))),
    ("`manifold`", |_, at| used(at.ship.manifold(at.rock))),
    ("`pushed_out_of`", |_, at| {
        used(at.ship.pushed_out_of(at.rock))
    }),
    ("`closest_points`", |_, at| {
        used(at.ship.closest_points(at.rock))
    }),
    ("`time_of_impact`, turning", |_, at| {
        let motion = Motion::new(at.way * 10.0, 0.2);
        used(at.ship.time_of_impact(motion, at.rock, Motion::NONE));
    }),
    ("`subtract`", |_, at| used(at.rock.subtract(at.ship))),
    ("`split`", |_, at| {
        used(at.rock.split(at.point, at.point + at.way))
    }),
    ("`at_point`", |world, at| {
        used(world.at_point(at.point, ALL))
    }),
    ("`in_rect`, 640 × 360", |world, at| {
        let screen = Rect::from_corners(at.point, at.point + Vec2::new(640.0, 360.0));
        used(world.in_rect(screen, ALL));
    }),
    ("`overlapping`", |world, at| {
        used(world.overlapping(at.ship, ALL))
    }),
    ("`intersecting`", |world, at| {
        used(world.intersecting(at.ship, ALL))
    }),
    ("`within`, 50", |world, at| {
        used(world.within(at.ship, 50.0, ALL))
    }),
    ("`nearest`", |world, at| used(world.nearest(at.ship, ALL))),
    ("`nearest_k`, 5", |world, at| {
        used(world.nearest_k(at.ship, 5, ALL))
    }),
    ("`raycast`, 300", |world, at| {
        used(world.raycast(at.point, at.way * 300.0, ALL))
    }),
    ("`raycast_any`", |world, at| {
        used(world.raycast_any(at.point, at.way * 300.0, ALL))
    }),
    ("`raycast_all`", |world, at| {
        used(world.raycast_all(at.point, at.way * 300.0, ALL))
    }),
    ("`cast`, 100", |world, at| {
        used(world.cast(at.ship, at.way * 100.0, ALL))
    }),
    ("`cast_any`", |world, at| {
        used(world.cast_any(at.ship, at.way * 100.0, ALL))
    }),
    ("`cast_all`", |world, at| {
        used(world.cast_all(at.ship, at.way * 100.0, ALL))
    }),
    ("`sweep_all`, turning", |world, at| {
        used(world.sweep_all(at.ship, Motion::new(at.way * 10.0, 0.5), ALL));
    }),
    ("`visibility`, 300", |world, at| {
        used(world.visibility(at.point, 300.0, ALL))
    }),
    ("`visibility_cone`", |world, at| {
        used(world.visibility_cone(at.ship.pose(), 300.0, 1.0, ALL))
    }),
    ("`find_room`", |world, at| {
        used(world.find_room(at.ship, Rect::from_corners([0.0; 2], [SIDE; 2]), ALL));
    }),
    ("`is_clear`", |world, at| used(world.is_clear(at.id))),
    ("`fits`", |world, at| used(world.fits(at.id, at.ship))),
    ("`nearest_clear_pose`", |world, at| {
        used(world.nearest_clear_pose(at.id, at.point))
    }),
    ("`slide`, 20", |world, at| {
        used(world.slide(at.id, at.way * 20.0))
    }),
    ("`move_by`, bouncing", |world, at| {
        used(world.move_by(at.id, at.way * 20.0, Response::Bounce))
    }),
    ("`move_with`, with corner correction", |world, at| {
        let options = MoveOptions::new().with_corner_correction(4.0);
        used(world.move_with(at.id, at.way * 20.0, options));
    }),
    ("`preview_move`", |world, at| {
        used(world.preview_move(at.id, at.way * 20.0, Response::Slide))
    }),
    ("`push`", |world, at| used(world.push(at.id, at.way * 20.0))),
    ("`turn`", |world, at| {
        used(world.turn(at.id, 0.3, TurnResponse::PushClear))
    }),
    ("`set_position` and `update`", |world, at| {
        used(world.set_position(at.id, at.point));
        world.update();
    }),
    ("`set_position` and `separate`", |world, at| {
        used(world.set_position(at.id, at.point));
        used(world.separate());
    }),
    ("`set_tile` and `update`", |world, at| {
        let cell = [at.point.x, at.point.y].map(|along| (along / CELL) as u32);
        used(world.set_tile(at.level, cell, Tile::EMPTY));
        world.update();
    }),
    ("`remove` and `insert`", |world, at| {
        used(world.remove(at.id).map(|body| world.insert(body)))
    }),
    (
        "`contacts_of`, `events_of` and `encounters_of`",
        |world, at| {
            used(world.contacts_of(at.id).last());
            used(world.events_of(at.id).last());
            used(world.encounters_of(at.id).last());
        },
    ),
    ("`snapshot` and `restore`", |world, _| {
        world.restore(&world.snapshot())
    }),
    ("`state_hash`", |world, _| used(world.state_hash())),
];

fn any_pose(rng: &mut Rng) -> Pose {
    let position = [0; 2].map(|_| random::between(rng, CELL, SIDE - CELL));
    Pose::new(position, random::between(rng, -PI, PI))
}

/// Rooms of 16 × 16 cells, with a door in each wall.
fn rooms() -> Shape {
    let mut grid = TileGrid::new([CELLS; 2], [CELL; 2]).expect("it is small");
    for y in 0..CELLS {
        for x in 0..CELLS {
            let is_wall =
                |across: u32, along: u32| across.is_multiple_of(16) && along % 16 / 2 != 4;
            if is_wall(x, y) || is_wall(y, x) {
                grid.set([x, y], Tile::FULL).expect("it is on the grid");
            }
        }
    }
    grid.into()
}

/// Puts bodies where there is room for them.
fn scatter(world: &mut World, rng: &mut Rng, body: &Body, count: usize) -> Vec<BodyId> {
    let mut ids = Vec::new();
    while ids.len() < count {
        let body = body.clone().at(any_pose(rng));
        if world.overlapping(body.placed(), ALL).is_empty() {
            ids.push(world.insert(body).expect("it is finite"));
        }
    }
    ids
}

pub fn table(effort: Effort) {
    let rng = &mut Rng::with_seed(seed());
    let valid = |shape: Result<Shape, _>| shape.expect("it is valid");
    let ship = valid(Shape::polygon([
        [12.0, 0.0],
        [-8.0, 8.0],
        [-4.0, 0.0],
        [-8.0, -8.0],
    ]));
    let rock = valid(Shape::polygon(random::star(rng, 16, 16.0, 28.0)));
    let ball = valid(Shape::circle(6.0));
    let square = valid(Shape::rect(14.0, 14.0));

    let mut world = World::new();
    let level = world.insert(Body::fixed(rooms())).expect("it is finite");
    scatter(&mut world, rng, &Body::fixed(rock.clone()), 200);
    scatter(&mut world, rng, &Body::fixed(ball.clone()).sensor(), 500);
    let mut movers = Vec::new();
    for shape in [ball, square, ship.clone()] {
        movers.extend(scatter(
            &mut world,
            rng,
            &Body::new(shape),
            effort.size(300),
        ));
    }
    world.update();

    let mut spots = Vec::new();
    for id in movers {
        let pose = any_pose(rng);
        let beside = any_pose(rng).with_position(pose.position() + random::point(rng, 35.0).into());
        spots.push(Spot {
            id,
            ship: ship.at(pose),
            rock: rock.at(beside),
            point: pose.position(),
            way: random::rotation(rng).into(),
            level,
        });
    }

    println!("\n| Call | Mean, in µs | Slowest |\n| --- | --: | --: |");
    for (name, call) in CALLS {
        // Each call keeps its best time of three runs.
        let mut times = vec![Duration::MAX; spots.len()];
        for _ in 0..if effort == Effort::Full { 3 } else { 1 } {
            let mut world = world.clone();
            for (&spot, time) in spots.iter().zip(&mut times) {
                let begun = Instant::now();
                call(&mut world, spot);
                *time = begun.elapsed().min(*time);
            }
        }
        let mean = times.iter().sum::<Duration>() / times.len() as u32;
        let slowest = times.into_iter().max().expect("there are spots");
        let [mean, slowest] = [mean, slowest].map(|time| time.as_secs_f64() * 1e6);
        println!("| {name} | {mean:.2} | {slowest:.1} |");
    }
}
