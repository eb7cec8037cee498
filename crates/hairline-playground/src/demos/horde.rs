//! A horde that chases the pointer. Its bodies move against the walls alone,
//! and then all give way to each other.

use std::f32::consts::PI;

use fastrand::Rng;
use hairline::{Body, BodyId, Filter, Layers, MoveOptions, SeparateOptions, Shape, Vec2, World};

use super::controls::{Control, Keys};
use super::demo::Demo;
use super::room::Room;
use super::stopwatch::{Clock, Stopwatch};
use crate::camera::Framing;
use crate::canvas::{BLUE, BROWN, Canvas, GREY, RED, STRONG_TINT};
use crate::geometry::{clamp_to, inset, limited};
use crate::gesture::Gesture;
use crate::outcome::Outcome;

const AREA: f32 = 400_000.0;
const WALL: f32 = 10.0;
const WALLS: Layers = Layers::single(1);
const CHASERS: Layers = Layers::single(2);

const COUNTS: [usize; 5] = [100, 300, 1000, 3000, 6000];
const FIRST_CHOICE: usize = 2;
/// The share of the room that the horde covers, however many it has.
const COVER: f32 = 0.16;

const HERO_RADIUS: f32 = 16.0;
/// In units a tick, and for a chaser in its own radii.
const HERO_SPEED: f32 = 9.0;
const CHASER_SPEED: f32 = 0.3;
/// Until the user points, the hero runs in an oval.
const LAP_RADIANS_PER_TICK: f32 = 0.008;

const SEPARATION_ROUNDS: u32 = 4;
/// A chaser that is pushed back by half its run slows down by this share of its
/// full speed, or those behind would squash those in front.
const BRAKING: f32 = 0.1;
const RECOVERY: f32 = 0.02;
const SLOWEST_PACE: f32 = 0.1;

pub struct Horde {
    stage_size: Vec2,
    room: Room,
    world: World,
    hero: BodyId,
    chasers: Vec<Chaser>,
    /// An index into [`COUNTS`].
    choice: usize,
    radius: f32,
    pointer: Option<Vec2>,
    ticks: u32,
    clock: Clock,
    stopwatch: Stopwatch,
}

struct Chaser {
    id: BodyId,
    /// The share of its full speed that it runs at.
    pace: f32,
}

impl Horde {
    pub fn new(stage_size: Vec2, clock: Clock) -> Outcome<Self> {
        Self::with_count(FIRST_CHOICE, stage_size, clock)
    }

    fn with_count(choice: usize, stage_size: Vec2, clock: Clock) -> Outcome<Self> {
        let room = Room::with_area(AREA, stage_size);
        let mut world = World::new();
        world.insert(room.walls(WALL)?.with_layers(WALLS))?;
        let pillars = [
            (Shape::circle(36.0)?, room.at(-0.4, -0.25)),
            (Shape::regular_polygon(4, 46.0)?, room.at(-0.3, 0.35)),
            (Shape::regular_polygon(3, 46.0)?, room.at(0.12, -0.3)),
            (Shape::circle(28.0)?, room.at(0.4, 0.25)),
        ];
        for (shape, position) in pillars {
            world.insert(Body::fixed(shape).with_layers(WALLS).at(position))?;
        }
        let hero = Body::new(Shape::circle(HERO_RADIUS)?).resisting();
        let hero = world.insert(hero.at(lap_position(room, 0)))?;

        let radius = (COVER * AREA / (PI * COUNTS[choice] as f32)).sqrt();
        let chaser = Body::new(Shape::circle(radius)?).with_layers(CHASERS);
        let floor = inset(room.bounds, WALL + radius);
        let rng = &mut Rng::with_seed(1);
        let mut chasers = Vec::new();
        while chasers.len() < COUNTS[choice] {
            let position =
                floor.min() + Vec2::new(rng.f32() * floor.size().x, rng.f32() * floor.size().y);
            let body = chaser.clone().at(position);
            if world.intersecting(body.placed(), walls()).is_empty() {
                let id = world.insert(body)?;
                chasers.push(Chaser { id, pace: 1.0 });
            }
        }
        Ok(Self {
            stage_size,
            room,
            world,
            hero,
            chasers,
            choice,
            radius,
            pointer: None,
            ticks: 0,
            clock,
            stopwatch: Stopwatch::new(clock),
        })
    }

    /// The chasers that are close enough to bite.
    fn biters(&self) -> Vec<BodyId> {
        match self.world.body(self.hero) {
            Ok(hero) => self
                .world
                .within(hero.placed(), self.radius, Filter::ALL.on(CHASERS)),
            Err(_) => Vec::new(),
        }
    }
}

impl Demo for Horde {
    fn gesture(&mut self, gesture: Gesture) -> Outcome {
        if let Some(at) = gesture.position() {
            self.pointer = Some(clamp_to(self.room.bounds, at));
        }
        Ok(())
    }

    fn press(&mut self, key: char) -> Outcome {
        match key {
            'f' if self.choice > 0 => self.choice -= 1,
            'm' if self.choice + 1 < COUNTS.len() => self.choice += 1,
            _ => return Ok(()),
        }
        self.fit(self.stage_size)
    }

    fn tick(&mut self, _: &Keys) -> Outcome {
        self.ticks += 1;
        let goal = self.pointer.unwrap_or(lap_position(self.room, self.ticks));
        let run = limited(goal - self.world.body(self.hero)?.position(), HERO_SPEED);
        let prey = self
            .world
            .move_with(self.hero, run, against_walls())?
            .position;
        let speed = CHASER_SPEED * self.radius;
        self.stopwatch
            .time(|| chase(&mut self.world, &mut self.chasers, prey, speed))
    }

    fn should_fit(&self, stage_size: Vec2) -> bool {
        !self.room.suits(stage_size)
    }

    fn fit(&mut self, stage_size: Vec2) -> Outcome {
        *self = Self::with_count(self.choice, stage_size, self.clock)?;
        Ok(())
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        let biters = self.biters();
        let diameter = 2.0 * self.radius / canvas.pixel();
        for (id, body) in self.world.bodies() {
            if id == self.hero {
                canvas.tinted_shape(body.placed(), BLUE, STRONG_TINT);
                canvas.label_above(body.placed().bounds(), "you", BLUE);
            } else if body.layers() == WALLS {
                canvas.shape(body.placed(), GREY);
            } else {
                let colour = if biters.contains(&id) { RED } else { BROWN };
                canvas.dot(body.position(), diameter, colour);
            }
        }
    }

    fn framing(&self) -> Framing {
        self.room.framing()
    }

    fn status(&self) -> String {
        let count = self.chasers.len();
        let biters = self.biters().len();
        let time = self.stopwatch.milliseconds();
        format!("{count} chasers, {biters} biting. Moving and separating them takes {time:.2} ms.")
    }

    fn controls(&self) -> Vec<Control> {
        vec![Control::new('f', "Fewer"), Control::new('m', "More")]
    }
}

fn walls() -> Filter<'static> {
    Filter::ALL.on(WALLS)
}

fn against_walls() -> MoveOptions<'static> {
    MoveOptions::new().with_filter(walls())
}

fn lap_position(room: Room, ticks: u32) -> Vec2 {
    let (sin, cos) = (LAP_RADIANS_PER_TICK * ticks as f32).sin_cos();
    room.at(0.75 * cos, 0.7 * sin)
}

/// One tick of the horde.
fn chase(world: &mut World, chasers: &mut [Chaser], prey: Vec2, speed: f32) -> Outcome {
    let mut runs = Vec::with_capacity(chasers.len());
    for chaser in chasers.iter() {
        let heading = (prey - world.body(chaser.id)?.position()).normalize_or_zero();
        runs.push((chaser.id, heading * (chaser.pace * speed)));
    }
    let moves = world.move_all(&runs, against_walls())?;
    world.separate_with(SeparateOptions::new().with_rounds(SEPARATION_ROUNDS));
    world.update();

    for (index, chaser) in chasers.iter_mut().enumerate() {
        let (_, run) = runs[index];
        let given_way = world.body(chaser.id)?.position() - moves[index].position;
        let is_held_up = -given_way.dot(run) > 0.5 * run.dot(run);
        let change = if is_held_up { -BRAKING } else { RECOVERY };
        chaser.pace = (chaser.pace + change).clamp(SLOWEST_PACE, 1.0);
    }
    Ok(())
}
