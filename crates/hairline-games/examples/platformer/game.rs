//! The rules: reach the flag, with as many coins as you can.

use hairline::{Body, BodyId, Shape, Walked, Walker, World};
use hairline_games::{Result, Status, TICK};
use hairline_scene::{Loader, Scene};
use macroquad::math::{Vec2, vec2};

const UP: Vec2 = vec2(0.0, -1.0);
const GRAVITY: f32 = 900.0;
const RUN_SPEED: f32 = 100.0;
const CRAWL_SPEED: f32 = 45.0;
/// This rises 52 px, so the 64 px cliff takes the crate.
const JUMP_SPEED: f32 = 315.0;
const LIFT_PERIOD: f32 = 5.0;

// The bodies' tags. The rest keep 0.
pub const COIN: u64 = 1;
pub const SPIKES: u64 = 2;
pub const GOAL: u64 = 3;
pub const ENEMY: u64 = 4;
pub const PLAYER: u64 = 5;

#[derive(Clone, Copy, Default)]
pub struct Input {
    /// From -1, left, to 1.
    pub run: f32,
    pub jump: bool,
    pub crouch: bool,
    pub drop: bool,
}

/// Anything that walks and falls.
pub struct Actor {
    pub walker: Walker,
    pub velocity: Vec2,
}

impl Actor {
    fn new(walker: Walker) -> Self {
        Self {
            walker,
            velocity: Vec2::ZERO,
        }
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
    pub is_crouched: bool,
    pub coins: u32,
    pub lives: u32,
    pub status: Status,
    spawn: Vec2,
    patrol: hairline::Rect,
    enemy_speed: f32,
    lift_ends: [Vec2; 2],
    ticks: u32,
}

/// Both shapes have their feet in the same place.
fn player_shape(is_crouched: bool) -> Result<Shape> {
    let top = if is_crouched { -1.0 } else { -7.0 };
    Ok(Shape::rect_from_corners([-5.0, top], [5.0, 7.0])?)
}

fn load_level() -> Result<Scene> {
    let loader = Loader::new()
        .solid("class=ground".parse()?)
        .one_way("class=ledge".parse()?)
        .movable("class=crate".parse()?)
        .kinematic("class=lift".parse()?)
        .sensor("class=coin".parse()?)
        .sensor("class=spikes".parse()?)
        .sensor("class=goal".parse()?)
        .with_tag("class=coin".parse()?, COIN)
        .with_tag("class=spikes".parse()?, SPIKES)
        .with_tag("class=goal".parse()?, GOAL);
    let level = loader.load_bytes(include_bytes!("level.tmx"))?;
    match level.warnings.first() {
        Some(warning) => Err(warning.as_str().into()),
        None => Ok(level),
    }
}

impl Game {
    pub fn new() -> Result<Self> {
        let level = load_level()?;
        let (mut world, ids) = level.to_world()?;
        let marker = |name| level.marker(name).ok_or(format!("the level has no {name}"));
        let entry = |name| {
            level
                .index_of(name)
                .ok_or(format!("the level has no {name}"))
        };
        let (spawn, patrol) = (marker("spawn")?.position, marker("patrol")?.bounds);
        let player = Body::new(player_shape(false)?).at(spawn).with_tag(PLAYER);
        let dome = Shape::polygon([
            [-8.0, 5.0],
            [-8.0, -2.0],
            [-5.0, -5.0],
            [5.0, -5.0],
            [8.0, -2.0],
            [8.0, 5.0],
        ])?;
        let enemy = Body::new(dome).at(patrol.center()).with_tag(ENEMY);
        let (crate_, lift) = (entry("crate")?, entry("lift")?);
        let lift_start: Vec2 = level.entries[lift].body.position().to();
        let travel = level.entries[lift].label.property("travel_x")?;

        Ok(Self {
            player: Actor::new(
                Walker::new(world.insert(player)?, UP)
                    .pushing()
                    .with_corner_correction(4.0),
            ),
            // The enemy resists, or the player could push it about.
            enemy: Actor::new(Walker::new(world.insert(enemy.resisting())?, UP)),
            crate_: Actor::new(Walker::new(ids[crate_], UP)),
            lift: ids[lift],
            world,
            size: level.bounds().ok_or("the level is empty")?.max().to(),
            is_crouched: false,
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
        self.crate_.walk(&mut self.world, 0.0)?;
        if bitten || hurt {
            self.lose_life()?;
        }
        Ok(())
    }

    pub fn position(&self, id: BodyId) -> Result<Vec2> {
        Ok(self.world.body(id)?.position().to())
    }

    fn move_lift(&mut self) -> Result {
        let share =
            (1.0 - (self.ticks as f32 * TICK / LIFT_PERIOD * std::f32::consts::TAU).cos()) / 2.0;
        let [start, end] = self.lift_ends;
        self.world.push(
            self.lift,
            start.lerp(end, share) - self.position(self.lift)?,
        )?;
        Ok(())
    }

    /// Tells whether the enemy ran into the player.
    fn move_enemy(&mut self) -> Result<bool> {
        if !self.world.contains(self.enemy.id()) {
            return Ok(false);
        }
        let walked = self.enemy.walk(&mut self.world, self.enemy_speed)?;
        let x = walked.moved.position.x;
        let at_end = if self.enemy_speed > 0.0 {
            x > self.patrol.max().x
        } else {
            x < self.patrol.min().x
        };
        if at_end || walked.wall.is_some() {
            self.enemy_speed = -self.enemy_speed;
        }
        Ok(walked.wall.is_some_and(|wall| wall.tag == PLAYER))
    }

    /// Under a low roof, the player stays down.
    fn crouch(&mut self, is_wanted: bool) -> Result {
        if is_wanted != self.is_crouched {
            let id = self.player.id();
            let shape = player_shape(is_wanted)?;
            if self.world.fits(id, shape.at(self.position(id)?))? {
                self.world.set_shape(id, shape)?;
                self.is_crouched = is_wanted;
            }
        }
        Ok(())
    }

    /// Tells whether the player was hurt.
    fn move_player(&mut self, input: Input) -> Result<bool> {
        self.crouch(input.crouch)?;
        if input.drop {
            self.player.walker.drop_through();
        } else if input.jump && self.player.walker.is_on_floor() {
            self.player.velocity.y = -JUMP_SPEED;
        }
        let speed = if self.is_crouched {
            CRAWL_SPEED
        } else {
            RUN_SPEED
        };
        let walked = self.player.walk(&mut self.world, input.run * speed)?;
        let mut hurt = walked.is_crushed || walked.wall.is_some_and(|wall| wall.tag == ENEMY);
        for &sensor in &walked.moved.sensors {
            match self.world.body(sensor)?.tag() {
                COIN => {
                    self.world.remove(sensor)?;
                    self.coins += 1;
                }
                SPIKES => hurt = true,
                GOAL => self.status = Status::Won,
                _ => {}
            }
        }
        if let Some(stomped) = walked.floor.filter(|floor| floor.tag == ENEMY) {
            self.world.remove(stomped.body)?;
            self.player.velocity.y = -JUMP_SPEED * 0.7;
            return Ok(false);
        }
        Ok(hurt)
    }

    fn lose_life(&mut self) -> Result {
        self.lives -= 1;
        if self.lives == 0 {
            self.status = Status::Lost;
            return Ok(());
        }
        self.world.set_position(self.player.id(), self.spawn)?;
        self.player.velocity = Vec2::ZERO;
        Ok(())
    }
}
