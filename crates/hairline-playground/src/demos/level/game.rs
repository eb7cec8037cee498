//! The rules of a small platformer, in any level.

use hairline::{Body, BodyId, Filter, Rect, Shape, Vec2, Walker, World};
use hairline_scene::Scene;

use crate::outcome::Outcome;

const HERO_SIZE: Vec2 = Vec2::new(10.0, 14.0);
const UP: [f32; 2] = [0.0, -1.0];
const STEP_HEIGHT: f32 = 8.0;

/// In units and ticks.
const GRAVITY: f32 = 0.28;
const JUMP_SPEED: f32 = 6.3;
const RUN_SPEED: f32 = 2.0;
const MAX_FALL_SPEED: f32 = 8.0;
const LIFT_RADIANS_PER_TICK: f32 = 1.0 / 60.0;

const MAX_TRAVEL: f32 = 1e6;

/// A character can be put this far above the level.
const HEADROOM: f32 = 1000.0;
/// A character this far below the level has fallen out of it.
const FATAL_FALL: f32 = 200.0;

pub struct Game {
    pub world: World,
    pub bounds: Rect,
    pub lifts: Vec<Lift>,
    pub ticks: u32,
    pub coins: u32,
    /// With the tick that it happened in.
    pub last_death: Option<(Death, u32)>,
    crates: Vec<Crate>,
    walker: Walker,
    fall_speed: f32,
    spawn: Vec2,
}

pub struct Lift {
    id: BodyId,
    pub start: Vec2,
    pub travel: Vec2,
}

struct Crate {
    id: BodyId,
    fall_speed: f32,
}

/// Why the character was put back at the start.
#[derive(Clone, Copy)]
pub enum Death {
    Crushed,
    Fell,
}

impl Game {
    pub fn new(scene: &Scene) -> Outcome<Self> {
        let (mut world, _) = scene.to_world()?;
        let mut lifts = Vec::new();
        let mut crates = Vec::new();
        for marker in &scene.markers {
            let size = marker.bounds.size();
            let start = marker.position;
            if marker.label.class == "lift" {
                let body = Body::kinematic(Shape::rect(size.x, size.y)?);
                let id = world.insert(body.at(start))?;
                let travel = Vec2::new(
                    marker.label.property("travel_x").unwrap_or(0.0),
                    marker.label.property("travel_y").unwrap_or(0.0),
                );
                if !(travel.x.abs() <= MAX_TRAVEL && travel.y.abs() <= MAX_TRAVEL) {
                    let limit = format!("numbers within ±{MAX_TRAVEL}");
                    return Err(format!(
                        "the lift at {start}: travel_x and travel_y must be {limit}"
                    )
                    .into());
                }
                lifts.push(Lift { id, start, travel });
            } else if marker.label.class == "crate" {
                let id = world.insert(Body::new(Shape::rect(size.x, size.y)?).at(start))?;
                crates.push(Crate {
                    id,
                    fall_speed: 0.0,
                });
            }
        }

        let bounds = scene.bounds().unwrap_or_default();
        let spawn = match scene.spawn_points().next() {
            Some(marker) => marker.position,
            None => Vec2::new(bounds.center().x, bounds.min().y - HERO_SIZE.y),
        };
        let hero = world.insert(Body::new(Shape::rect(HERO_SIZE.x, HERO_SIZE.y)?).at(spawn))?;
        let mut game = Self {
            world,
            bounds,
            lifts,
            ticks: 0,
            coins: 0,
            last_death: None,
            crates,
            walker: Walker::new(hero, UP)
                .with_step_height(STEP_HEIGHT)
                .pushing(),
            fall_speed: 0.0,
            spawn,
        };
        game.teleport(spawn)?;
        Ok(game)
    }

    pub fn hero(&self) -> BodyId {
        self.walker.body()
    }

    pub fn position(&self) -> Vec2 {
        self.world
            .body(self.hero())
            .map_or(self.spawn, Body::position)
    }

    pub fn is_on_floor(&self) -> bool {
        self.walker.is_on_floor()
    }

    /// Puts the character at the nearest place to a point where it fits, and
    /// not beside the level or under it.
    pub fn teleport(&mut self, point: Vec2) -> Outcome {
        let hero = [self.hero()];
        let shape = self.world.body(self.hero())?.shape().at(point);
        let top = self.bounds.min() - Vec2::new(0.0, HEADROOM);
        let allowed = Rect::from_corners(top, self.bounds.max());
        let room = self
            .world
            .find_room(shape, allowed, Filter::ALL.solid().except(&hero));
        self.world
            .set_pose(self.hero(), room.unwrap_or(point.into()))?;
        self.fall_speed = 0.0;
        Ok(())
    }

    pub fn jump(&mut self) {
        if self.is_on_floor() {
            self.fall_speed = -JUMP_SPEED;
        }
    }

    pub fn drop_through(&mut self) {
        self.walker.drop_through();
    }

    /// `run` is from −1 to 1. What is stood on moves before what stands on it.
    pub fn tick(&mut self, run: f32) -> Outcome {
        self.ticks += 1;
        let share = 0.5 - 0.5 * (LIFT_RADIANS_PER_TICK * self.ticks as f32).cos();
        for lift in &self.lifts {
            let goal = lift.start + lift.travel * share;
            let delta = goal - self.world.body(lift.id)?.position();
            self.world.push(lift.id, delta)?;
        }
        for Crate { id, fall_speed } in &mut self.crates {
            let velocity = Vec2::new(0.0, after_gravity(*fall_speed));
            *fall_speed = self.world.slide(*id, velocity)?.clip(velocity).y;
        }
        self.step_hero(run)
    }

    fn step_hero(&mut self, run: f32) -> Outcome {
        let velocity = Vec2::new(RUN_SPEED * run, after_gravity(self.fall_speed));
        let walked = self.walker.step(&mut self.world, velocity)?;
        self.fall_speed = walked.clip(velocity).y;
        for &coin in &walked.moved.sensors {
            self.world.remove(coin)?;
            self.coins += 1;
        }
        let death = if walked.is_crushed {
            Death::Crushed
        } else if walked.moved.position.y > self.bounds.max().y + FATAL_FALL {
            Death::Fell
        } else {
            return Ok(());
        };
        self.last_death = Some((death, self.ticks));
        self.teleport(self.spawn)
    }
}

fn after_gravity(fall_speed: f32) -> f32 {
    (fall_speed + GRAVITY).min(MAX_FALL_SPEED)
}
