//! A world that is seen through a scale, so that one scenario can be played at
//! many.

use hairline::{
    Body, BodyId, Facing, Motion, Moved, Pushed, Shape, Tile, TileGrid, Vec2, Walked, Walker, World,
};

use crate::common::*;

const SCALES: [[f32; 2]; 7] = [
    [1.0, 1.0],
    [-1.0, 1.0],
    [1.0, -1.0],
    [0.07, 0.07],
    [3.0, 3.0],
    [-0.07, -0.07],
    [-3.0, -3.0],
];

/// What a frame adds to a hero's falling speed.
pub const GRAVITY: f32 = 0.5;

/// Every argument and result is in the scenario's own coordinates.
pub struct Stage {
    pub world: World,
    scale: Vec2,
    /// 1 if the scenario has y up, and −1 if it has y down.
    up: f32,
}

/// A walker with the speed that a game would keep for it.
pub struct Hero {
    pub id: BodyId,
    pub walker: Walker,
    pub velocity: Vec2,
}

pub fn with_y_up(scenario: impl Fn(&mut Stage)) {
    on_every_stage(1.0, scenario);
}

pub fn with_y_down(scenario: impl Fn(&mut Stage)) {
    on_every_stage(-1.0, scenario);
}

/// Plays a scenario with y up at the speeds 0.1, 0.2 and so on up to 4.
pub fn at_every_speed(scenario: impl Fn(&mut Stage, f32)) {
    for tenths in 1..=40 {
        let speed = tenths as f32 / 10.0;
        println!("speed {speed}");
        with_y_up(|stage| scenario(stage, speed));
    }
}

fn on_every_stage(up: f32, scenario: impl Fn(&mut Stage)) {
    for scale in SCALES {
        println!("scale {scale:?}");
        scenario(&mut Stage::new(scale, up));
    }
}

pub fn rect(width: f32, height: f32) -> Shape {
    Shape::rect(width, height).unwrap()
}

impl Stage {
    pub fn new(scale: [f32; 2], up: f32) -> Self {
        Self {
            world: World::new(),
            scale: scale.into(),
            up,
        }
    }

    pub fn to_world(&self, point: impl Into<[f32; 2]>) -> Vec2 {
        let [x, y] = point.into();
        Vec2::new(x * self.scale.x, y * self.scale.y)
    }

    pub fn to_scenario(&self, point: Vec2) -> Vec2 {
        Vec2::new(point.x / self.scale.x, point.y / self.scale.y)
    }

    pub fn length(&self, length: f32) -> f32 {
        length * self.scale.x.abs()
    }

    pub fn angle(&self, radians: f32) -> f32 {
        radians * (self.scale.x * self.scale.y).signum()
    }

    pub fn shape(&self, shape: Shape) -> Shape {
        shape.scaled(self.scale).unwrap()
    }

    pub fn add(&mut self, kind: fn(Shape) -> Body, shape: Shape, at: [f32; 2]) -> BodyId {
        let body = kind(self.shape(shape)).at(self.to_world(at));
        self.world.insert(body).unwrap()
    }

    /// A body whose shape is drawn in the scenario's coordinates.
    pub fn add_here(&mut self, kind: fn(Shape) -> Body, shape: Shape) -> BodyId {
        self.add(kind, shape, [0.0; 2])
    }

    /// Ground under a line of points, as a separate body under each stretch.
    pub fn ground(&mut self, line: &str) {
        let bottom = -500.0 * self.up;
        for ends in points(line).windows(2) {
            let [left, right] = [ends[0][0], ends[1][0]];
            if left != right {
                let outline = [ends[0], ends[1], [right, bottom], [left, bottom]];
                self.add_here(Body::fixed, Shape::polygon(outline).unwrap());
            }
        }
    }

    /// A fixed rectangle, given by two corners.
    pub fn slab(&mut self, from: [f32; 2], to: [f32; 2]) -> BodyId {
        self.add_here(Body::fixed, boxed(from, to))
    }

    /// A fixed grid of square cells, whose first cell has its low corner at the
    /// origin.
    pub fn grid(
        &mut self,
        size: [u32; 2],
        side: f32,
        is_full: impl Fn(u32, u32) -> bool,
    ) -> BodyId {
        let mut grid = TileGrid::new(size, [self.length(side); 2]).unwrap();
        for y in 0..size[1] {
            for x in (0..size[0]).filter(|&x| is_full(x, y)) {
                grid.set(self.cell([x, y], size), Tile::FULL).unwrap();
            }
        }
        let far = self.to_world(size.map(|count| count as f32 * side));
        let body = Body::fixed(grid.into()).at([far.x.min(0.0), far.y.min(0.0)]);
        self.world.insert(body).unwrap()
    }

    /// Takes a cell of a grid of this size to the scenario's numbering, or
    /// back.
    pub fn cell(&self, [x, y]: [u32; 2], size: [u32; 2]) -> [u32; 2] {
        let count = |index, cells, scale: f32| {
            if scale > 0.0 {
                index
            } else {
                cells - 1 - index
            }
        };
        [
            count(x, size[0], self.scale.x),
            count(y, size[1], self.scale.y),
        ]
    }

    /// Makes a body solid from above only.
    pub fn make_one_way(&mut self, id: BodyId) {
        let top = if self.up * self.scale.y > 0.0 {
            Facing::PlusY
        } else {
            Facing::MinusY
        };
        self.world.set_one_way(id, Some(top)).unwrap();
    }

    pub fn at(&self, id: BodyId) -> Vec2 {
        self.to_scenario(position(&self.world, id))
    }

    /// Checks a body's position, to within what a few hundred roundings can add
    /// up to.
    #[track_caller]
    pub fn assert_at(&self, id: BodyId, expected: [f32; 2]) {
        assert_near_point(self.at(id), expected, 5e-3);
    }

    pub fn place(&mut self, id: BodyId, at: [f32; 2]) {
        self.world.set_position(id, self.to_world(at)).unwrap();
    }

    pub fn reshape(&mut self, id: BodyId, shape: Shape) {
        self.world.set_shape(id, self.shape(shape)).unwrap();
    }

    pub fn slide(&mut self, id: BodyId, delta: [f32; 2]) -> Moved {
        self.world.slide(id, self.to_world(delta)).unwrap()
    }

    pub fn push(&mut self, id: BodyId, delta: [f32; 2]) -> Pushed {
        self.world.push(id, self.to_world(delta)).unwrap()
    }

    pub fn swing(&mut self, id: BodyId, radians: f32) -> Pushed {
        let motion = Motion::new([0.0; 2], self.angle(radians));
        self.world.push(id, motion).unwrap()
    }

    pub fn hero(&mut self, shape: Shape, at: [f32; 2], step_height: f32) -> Hero {
        let id = self.add(Body::new, shape, at);
        let walker = Walker::new(id, self.to_world([0.0, self.up]));
        Hero {
            id,
            walker: walker.with_step_height(self.length(step_height)),
            velocity: Vec2::ZERO,
        }
    }

    /// Plays a hero's frame: gravity, a step, and the velocity clipped by what
    /// it met.
    pub fn step(&mut self, hero: &mut Hero, run: f32) -> Walked {
        let delta = self.to_world([run, hero.velocity.y - self.up * GRAVITY]);
        let walked = hero.walker.step(&mut self.world, delta).unwrap();
        hero.velocity = self.to_scenario(walked.clip(delta));
        assert!(walked.is_crushed || is_clear(&self.world, hero.id));
        walked
    }

    /// Plays frames that all have to end on the floor, with no wall in the way.
    #[track_caller]
    pub fn walk(&mut self, hero: &mut Hero, run: f32, frames: u32) {
        for frame in 0..frames {
            let walked = self.step(hero, run);
            assert!(
                walked.is_on_floor() && walked.wall.is_none() && !walked.is_crushed,
                "frame {frame}, at {}: {walked:?}",
                self.at(hero.id)
            );
        }
    }

    /// The same, but a wall may be in the way.
    #[track_caller]
    pub fn stay_on_floor(&mut self, hero: &mut Hero, run: f32, frames: u32) {
        for frame in 0..frames {
            let walked = self.step(hero, run);
            assert!(
                walked.is_on_floor(),
                "off the floor at {} in frame {frame}",
                self.at(hero.id)
            );
        }
    }

    pub fn land_at(&mut self, hero: &mut Hero, at: [f32; 2]) {
        self.place(hero.id, at);
        self.land(hero);
    }

    pub fn land(&mut self, hero: &mut Hero) {
        assert!((0..200).any(|_| self.step(hero, 0.0).is_on_floor()));
    }
}
