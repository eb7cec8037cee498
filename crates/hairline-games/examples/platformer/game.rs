//! The rules: reach the flag, with as many coins as you can.

use hairline::{Body, BodyId, EventKind, Shape, Walked, Walker, World};
use hairline_games::{Result, Status, TICK};
use hairline_scene::{Loader, Scene};
use macroquad::math::{Vec2, vec2};

const UP: Vec2 = vec2(0.0, -1.0);
const GRAVITY: f32 = 900.0;
const RUN_SPEED: f32 = 100.0;
const PUSH_SPEED: f32 = 45.0;
/// This rises 52 px, so the 64 px cliff takes the crate.
const JUMP_SPEED: f32 = 315.0;
const LIFT_PERIOD: f32 = 5.0;

// The bodies' tags. The ground keeps 0.
pub const LEDGE: u64 = 1;
pub const COIN: u64 = 2;
pub const SPIKES: u64 = 3;
pub const GOAL: u64 = 4;
pub const LIFT: u64 = 5;
pub const CRATE: u64 = 6;
pub const ENEMY: u64 = 7;
pub const PLAYER: u64 = 8;

#[derive(Clone, Copy, Default)]
pub struct Input {
    /// From -1, left, to 1.
    pub run: f32,
    pub jump: bool,
    pub drop: bool,
}

/// Anything that walks and falls.
pub struct Actor {
    pub walker: Walker,
    pub velocity: Vec2,
}

impl Actor {
    fn spawn(world: &mut World, body: Body) -> Result<Self> {
        Ok(Self { walker: Walker::new(world.insert(body)?, UP), velocity: Vec2::ZERO })
    }

    pub fn id(&self) -> BodyId {
        self.walker.body()
    }

    fn walk(&mut self, world: &mut World, speed: f32) -> Result<Walked> {
        self.velocity = vec2(speed, self.velocity.y + GRAVITY * TICK);
        let walked = self.walker.step(world, self.velocity * TICK)?;
        self.velocity = walked.clip(self.velocity).to();
        Ok(walked)
    }
}

pub struct Game {
    pub world: World,
    pub size: Vec2,
    pub player: Actor,
    pub crate_: Actor,
    pub enemy: Actor,
    pub lift: BodyId,
    pub coins: u32,
    pub lives: u32,
    pub status: Status,
    spawn: Vec2,
    patrol: hairline::Rect,
    enemy_speed: f32,
    lift_ends: [Vec2; 2],
    ticks: u32,
}

fn load_level() -> Result<Scene> {
    let loader = Loader::new()
        .solid("class=ground".parse()?)
        .one_way("class=ledge".parse()?)
        .sensor("class=coin".parse()?)
        .sensor("class=spikes".parse()?)
        .sensor("class=goal".parse()?);
    Ok(loader.load_with("level.tmx", |_| Ok(include_bytes!("level.tmx").to_vec()))?)
}

impl Game {
    pub fn new() -> Result<Self> {
        let level = load_level()?;
        let (mut world, ids) = level.to_world()?;
        for (entry, id) in level.entries.iter().zip(ids) {
            let tag = match entry.label.class.as_str() {
                "coin" => COIN,
                "spikes" => SPIKES,
                "goal" => GOAL,
                _ if entry.body.solid_side().is_some() => LEDGE,
                _ => continue,
            };
            world.set_tag(id, tag)?;
        }

        let marker = |name| level.marker(name).ok_or(format!("the level has no {name}"));
        let rect = |size: hairline::Vec2| Shape::rect(size.x, size.y);
        let (spawn, patrol) = (marker("spawn")?.position, marker("patrol")?.bounds);
        let player = Body::new(Shape::rect(10.0, 14.0)?).at(spawn).with_tag(PLAYER);
        let dome =
            Shape::polygon([[-8.0, 5.0], [-8.0, -2.0], [-5.0, -5.0], [5.0, -5.0], [8.0, -2.0], [8.0, 5.0]])?;
        let enemy = Body::new(dome).at(patrol.center()).with_tag(ENEMY);
        let (crate_, lift) = (marker("crate")?, marker("lift")?);
        let crate_ = Body::new(rect(crate_.bounds.size())?).at(crate_.position).with_tag(CRATE);
        let travel = lift.label.properties.get("travel_x").ok_or("the lift has no travel_x")?.parse()?;
        let lift_start: Vec2 = lift.position.to();
        let lift = Body::kinematic(rect(lift.bounds.size())?).at(lift_start).with_tag(LIFT);

        Ok(Self {
            player: Actor::spawn(&mut world, player)?,
            crate_: Actor::spawn(&mut world, crate_)?,
            enemy: Actor::spawn(&mut world, enemy)?,
            lift: world.insert(lift)?,
            world,
            size: level.bounds().ok_or("the level is empty")?.max().to(),
            coins: 0,
            lives: 3,
            status: Status::Playing,
            spawn: spawn.to(),
            patrol,
            enemy_speed: 30.0,
            lift_ends: [lift_start, lift_start + vec2(travel, 0.0)],
            ticks: 0,
        })
    }

    pub fn tick(&mut self, input: Input) -> Result {
        if self.status != Status::Playing {
            return Ok(());
        }
        self.ticks += 1;
        // The lift goes first, so that the walker can follow it.
        self.move_lift()?;
        let bitten = self.move_enemy()?;
        let hurt = self.move_player(input)?;
        let spiked = self.touch_sensors()?;
        if bitten || hurt || spiked {
            self.lose_life()?;
        }
        Ok(())
    }

    pub fn position(&self, id: BodyId) -> Result<Vec2> {
        Ok(self.world.body(id)?.position().to())
    }

    fn move_lift(&mut self) -> Result {
        let share = (1.0 - (self.ticks as f32 * TICK / LIFT_PERIOD * std::f32::consts::TAU).cos()) / 2.0;
        let [start, end] = self.lift_ends;
        self.world.push(self.lift, start.lerp(end, share) - self.position(self.lift)?)?;
        Ok(())
    }

    /// Tells whether the enemy ran into the player.
    fn move_enemy(&mut self) -> Result<bool> {
        if !self.world.contains(self.enemy.id()) {
            return Ok(false);
        }
        let walked = self.enemy.walk(&mut self.world, self.enemy_speed)?;
        let x = walked.moved.position.x;
        let at_end = if self.enemy_speed > 0.0 { x > self.patrol.max().x } else { x < self.patrol.min().x };
        if at_end || walked.wall.is_some() {
            self.enemy_speed = -self.enemy_speed;
        }
        Ok(walked.wall.is_some_and(|wall| wall.body == self.player.id()))
    }

    /// Tells whether the player was hurt.
    fn move_player(&mut self, input: Input) -> Result<bool> {
        if input.drop {
            self.player.walker.drop_through();
        } else if input.jump && self.player.walker.on_floor() {
            self.player.velocity.y = -JUMP_SPEED;
        }
        let walked = self.player.walk(&mut self.world, input.run * RUN_SPEED)?;
        let (floor, wall) = (walked.floor.map(|hit| hit.body), walked.wall.map(|hit| hit.body));

        // A walker pushes nothing, so the crate walks by itself while it is leant on.
        let is_pushing = walked.on_floor() && wall == Some(self.crate_.id());
        self.crate_.walk(&mut self.world, if is_pushing { input.run * PUSH_SPEED } else { 0.0 })?;

        if floor == Some(self.enemy.id()) {
            self.world.remove(self.enemy.id())?;
            self.player.velocity.y = -JUMP_SPEED * 0.7;
            return Ok(false);
        }
        Ok(walked.is_crushed || wall == Some(self.enemy.id()))
    }

    /// Tells whether the player met spikes.
    fn touch_sensors(&mut self) -> Result<bool> {
        self.world.update();
        let mut spiked = false;
        for event in self.world.events_of(self.player.id()).filter(|event| event.kind == EventKind::Began) {
            match event.tag_b {
                COIN => {
                    self.world.remove(event.b)?;
                    self.coins += 1;
                }
                SPIKES => spiked = true,
                GOAL => self.status = Status::Won,
                _ => {}
            }
        }
        Ok(spiked)
    }

    fn lose_life(&mut self) -> Result {
        self.lives -= 1;
        if self.lives == 0 {
            self.status = Status::Lost;
            return Ok(());
        }
        self.world.set_position(self.player.id(), self.spawn)?;
        // The old walker would still follow the platform that it last stood on.
        self.player = Actor { walker: Walker::new(self.player.id(), UP), velocity: Vec2::ZERO };
        Ok(())
    }
}
