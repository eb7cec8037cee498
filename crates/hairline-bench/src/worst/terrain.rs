//! Calls on a grid of 1 px cells, as a game with craters has.

use hairline::{
    Body, BodyId, Filter, Motion, Pose, Rect, Shape, Tile, TileGrid, TurnResponse, Vec2, Walker,
    World,
};

use super::{header, row, scales, time};
use crate::timing::Effort;

const PLACES: usize = 8;

/// Hills on a grid of 2,048 × 1,024 cells, or `scale` times that each way. y is down.
pub struct Terrain {
    pub world: World,
    pub ground: BodyId,
    scale: f32,
}

impl Terrain {
    pub fn new(scale: f32) -> Self {
        let size = [2048.0, 1024.0].map(|side| (side * scale) as u32);
        let mut grid = TileGrid::new(size, [1.0; 2]).expect("the size is valid");
        let tops: Vec<f32> = (0..size[0]).map(|x| surface(x as f32, scale)).collect();
        for y in 0..size[1] {
            for (x, &top) in (0..).zip(&tops) {
                if y as f32 >= top {
                    grid.set([x, y], Tile::FULL).expect("it is on the grid");
                }
            }
        }
        let mut world = World::new();
        let ground = Body::fixed(grid.into());
        let ground = world.insert(ground).expect("it is finite");
        world.update();
        Self {
            world,
            ground,
            scale,
        }
    }

    /// A point at a depth below the surface.
    pub fn below(&self, place: usize, depth: f32) -> Vec2 {
        let x = (400.3 + 170.0 * place as f32) * self.scale;
        Vec2::new(x, surface(x, self.scale) + depth * self.scale)
    }

    fn ball(&self, radius: f32) -> Shape {
        Shape::circle(radius * self.scale).expect("it is a size")
    }

    /// A copy of the world with one more body.
    fn with(&self, body: Body) -> (World, BodyId) {
        let mut world = self.world.clone();
        let id = world.insert(body).expect("it is finite");
        (world, id)
    }

    /// The same with a body that has fallen onto the ground.
    fn with_standing(&self, shape: Shape, place: usize) -> (World, BodyId) {
        let (mut world, id) = self.with(Body::new(shape).at(self.below(place, -200.0)));
        let fall = [0.0, 300.0 * self.scale];
        let moved = world.move_by(id, fall, hairline::Response::Stop);
        assert!(moved.is_ok_and(|moved| !moved.hits.is_empty()));
        (world, id)
    }
}

fn surface(x: f32, scale: f32) -> f32 {
    let x = x / scale;
    scale * (400.0 + 80.0 * (x / 130.0).sin() + 25.0 * (x / 37.0).sin())
}

pub fn terrain(effort: Effort) {
    let scenes = scales(effort).map(Terrain::new);
    header();
    buried(&scenes);
    on_the_surface(&scenes);
}

fn buried(scenes: &[Terrain; 2]) {
    let shot = Shape::circle(2.0).expect("it is a size");
    let square = Shape::rect(16.0, 16.0).expect("it is a size");
    let name = "`cast_any` of a ball of radius 2, 100 deep in the terrain";
    row(name, scenes, PLACES, |scene, place| {
        let shot = shot.at(scene.below(place, 100.0));
        time(|| assert!(scene.world.cast_any(shot, [30.0, 5.0], Filter::ALL)))
    });
    row("`cast` of the same", scenes, PLACES, |scene, place| {
        let shot = shot.at(scene.below(place, 100.0));
        time(|| scene.world.cast(shot, [30.0, 5.0], Filter::ALL))
    });
    row("`raycast` from there", scenes, PLACES, |scene, place| {
        let origin = scene.below(place, 100.0);
        time(|| scene.world.raycast(origin, [30.0, 5.0], Filter::ALL))
    });
    let name = "`slide` of a 16 px box that is buried 250 deep";
    row(name, scenes, PLACES, |scene, place| {
        let (mut world, id) = scene.with(Body::new(square.clone()).at(scene.below(place, 250.0)));
        time(|| {
            let moved = world.slide(id, [3.0, 1.0]);
            assert!(moved.is_ok_and(|moved| moved.freed_by.is_some()));
        })
    });
    row(
        "`find_room` for the same",
        scenes,
        PLACES,
        |scene, place| {
            let square = square.at(scene.below(place, 250.0));
            let bounds = Rect::from_corners([0.0; 2], [2048.0 * scene.scale, 1024.0 * scene.scale]);
            time(|| assert!(scene.world.find_room(square, bounds, Filter::ALL).is_some()))
        },
    );
    let name = "`contains_shape` of a buried ball of radius 60";
    row(name, scenes, PLACES, |scene, place| {
        let ground = scene.world.body(scene.ground).expect("it is there");
        let ball = scene.ball(60.0);
        let ball = ball.at(scene.below(place, 200.0));
        time(|| assert!(ground.placed().contains_shape(ball)))
    });
}

fn on_the_surface(scenes: &[Terrain; 2]) {
    let name = "`update` and `contacts` with a sensor of radius 60 on the surface";
    row(name, scenes, PLACES, |scene, place| {
        let sensor = Body::new(scene.ball(60.0)).sensor();
        let (mut world, _) = scene.with(sensor.at(scene.below(place, 0.0)));
        time(|| {
            world.update();
            assert_eq!(world.contacts().count(), 1);
            world.contacts().last()
        })
    });
    let name = "`slide` of a ball of radius 60 along the surface";
    row(name, scenes, PLACES, |scene, place| {
        let (mut world, id) = scene.with_standing(scene.ball(60.0), place);
        time(|| world.slide(id, [5.0, 5.0]))
    });
    let name = "`slide` of the same, sunk by 10";
    row(name, scenes, PLACES, |scene, place| {
        let (mut world, id) = scene.with(Body::new(scene.ball(60.0)).at(scene.below(place, -50.0)));
        time(|| {
            let moved = world.slide(id, [5.0, 5.0]);
            assert!(moved.is_ok_and(|moved| moved.freed_by.is_some()));
        })
    });
    let name = "A walking step of a capsule of 16 × 32 on it";
    row(name, scenes, PLACES, |scene, place| {
        let half = 8.0 * scene.scale;
        let capsule = Shape::capsule([0.0, -half], [0.0, half], half).expect("it is a size");
        let (mut world, id) = scene.with_standing(capsule, place);
        let mut walker = Walker::new(id, [0.0, -1.0]).with_step_height(4.0);
        walker.step(&mut world, [0.0, 1.0]).expect("it is finite");
        time(|| {
            let walked = walker.step(&mut world, [3.0, 1.0]);
            assert!(walked.is_ok_and(|walked| !walked.moved.is_cut_short));
        })
    });
    let name = "`turn` of a 100 × 10 plank on it";
    row(name, scenes, PLACES, |scene, place| {
        let plank = Shape::rect(100.0 * scene.scale, 10.0 * scene.scale).expect("it is a size");
        let (mut world, id) = scene.with_standing(plank, place);
        time(|| world.turn(id, 0.1, TurnResponse::PushClear))
    });
    let name = "`sweep_all` of a 100 × 1 laser that turns into it";
    row(name, scenes, PLACES, |scene, place| {
        let laser = Shape::rect_from_corners([0.0; 2], [100.0 * scene.scale, 1.0]);
        let laser = laser.expect("it is a size");
        let laser = laser.at(Pose::from_degrees(scene.below(place, -40.0), -90.0));
        let swing = Motion::new([0.0; 2], 3.0);
        time(|| assert_eq!(scene.world.sweep_all(laser, swing, Filter::ALL).len(), 1))
    });
    row(
        "`visibility` for 300 px over it",
        scenes,
        PLACES,
        |scene, place| {
            let eye = scene.below(place, -40.0);
            time(|| {
                scene
                    .world
                    .visibility(eye, 300.0 * scene.scale, Filter::ALL)
            })
        },
    );
    row(
        "`nearest` from 200 px over it",
        scenes,
        PLACES,
        |scene, place| {
            let ball = scene.ball(60.0);
            let ball = ball.at(scene.below(place, -200.0));
            time(|| scene.world.nearest(ball, Filter::ALL))
        },
    );
}
