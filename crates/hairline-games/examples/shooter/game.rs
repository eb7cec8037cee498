//! The rules: clear the arena of rocks and of the enemy.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use fastrand::Rng;
use hairline::{Body, BodyId, EventKind, Filter, Layers, Response, Shape, TurnResponse, World};
use hairline_games::{Result, Status, TICK};
use macroquad::math::{Vec2, vec2};

use crate::bodies::{self, ARENA, ENEMY, NOSE, PLAYER, ROCKS, WALLS};

pub const TURN_SPEED: f32 = 4.0;
/// This is 50 px a tick, and the smallest rocks are about 20 px across.
pub const BULLET_SPEED: f32 = 3000.0;
const BIG_ROCK: f32 = 52.0;
/// A rock with less area than this crumbles when it is destroyed, and a larger one splits.
const LEAST_TO_SPLIT: f32 = 1600.0;
/// A piece with less area than this is dust.
const LEAST_PIECE: f32 = 100.0;
/// Pieces fly apart at this speed.
const SPLIT_SPEED: f32 = 35.0;
/// A rock takes one shot for this much of its area.
const AREA_PER_SHOT: f32 = 2000.0;

#[derive(Clone, Copy, Default)]
pub struct Input {
    /// From -1, anticlockwise, to 1.
    pub turn: f32,
    pub thrust: bool,
    pub fire: bool,
    pub laser: bool,
}

/// A rock or the enemy.
pub struct Foe {
    pub velocity: Vec2,
    pub spin: f32,
    pub health: f32,
}

/// Nothing runs into a bullet, so it is a shape to cast and not a body.
pub struct Bullet {
    pub position: Vec2,
    pub velocity: Vec2,
    pub targets: Layers,
}

pub struct Game {
    pub world: World,
    pub player: BodyId,
    pub enemy: BodyId,
    pub foes: BTreeMap<BodyId, Foe>,
    pub bullets: Vec<Bullet>,
    pub beam: Option<[Vec2; 2]>,
    /// Seconds of laser that are left.
    pub charge: f32,
    /// Seconds until the player can be hurt again.
    pub shield: f32,
    pub score: u32,
    pub lives: u32,
    pub status: Status,
    velocity: Vec2,
    reload: f32,
    ticks: u32,
    bullet_shape: Shape,
    rng: Rng,
}

impl Game {
    pub fn new(seed: u64) -> Result<Self> {
        let mut world = World::new();
        world.insert(bodies::walls()?)?;
        world.insert(bodies::battery()?.at(ARENA / 2.0 + vec2(150.0, 0.0)))?;
        let player = world.insert(bodies::player()?.at(ARENA / 2.0))?;
        let enemy = world.insert(bodies::enemy()?.at([60.0, 300.0]))?;
        let foe = Foe {
            velocity: Vec2::ZERO,
            spin: 0.0,
            health: 8.0,
        };
        let mut game = Self {
            world,
            player,
            enemy,
            foes: BTreeMap::from([(enemy, foe)]),
            bullets: Vec::new(),
            beam: None,
            charge: 1.0,
            shield: 0.0,
            score: 0,
            lives: 3,
            status: Status::Playing,
            velocity: Vec2::ZERO,
            reload: 0.0,
            ticks: 0,
            bullet_shape: Shape::circle(2.0)?,
            rng: Rng::with_seed(seed),
        };
        for position in [
            vec2(180.0, 130.0),
            vec2(780.0, 130.0),
            vec2(180.0, 470.0),
            vec2(780.0, 470.0),
        ] {
            let shape = bodies::rock_shape(BIG_ROCK, &mut game.rng)?;
            let velocity = Vec2::from_angle(game.rng.f32() * TAU) * 40.0;
            game.add_rock(bodies::rock(&shape, position.into())?, velocity)?;
        }
        Ok(game)
    }

    pub fn tick(&mut self, input: Input) -> Result {
        if self.status != Status::Playing {
            return Ok(());
        }
        self.ticks += 1;
        self.shield -= TICK;
        self.reload -= TICK;
        self.fly(input)?;
        self.steer_enemy()?;
        self.move_foes()?;
        self.move_bullets()?;
        self.shoot(input)?;
        self.collect()?;
        if self.lives == 0 {
            self.status = Status::Lost;
        } else if self.foes.is_empty() {
            self.status = Status::Won;
        }
        Ok(())
    }

    /// Where a ship's shots start, and their direction.
    pub fn muzzle(&self, ship: BodyId) -> Result<(Vec2, Vec2)> {
        let pose = self.world.body(ship)?.pose();
        Ok((pose.to_world([NOSE, 0.0]).to(), pose.direction().to()))
    }

    fn fly(&mut self, input: Input) -> Result {
        self.world.turn(
            self.player,
            input.turn * TURN_SPEED * TICK,
            TurnResponse::PushClear,
        )?;
        if input.thrust {
            self.velocity += self.muzzle(self.player)?.1 * 420.0 * TICK;
        }
        self.velocity *= 0.975;
        let moved = self.world.slide(self.player, self.velocity * TICK)?;
        self.velocity = moved.clip(self.velocity).to();
        // Moves stop short of overlap, so a crash is a hit of the move and never an event.
        if moved
            .hits
            .iter()
            .any(|hit| self.foes.contains_key(&hit.body))
        {
            self.hurt_player();
        }
        Ok(())
    }

    fn steer_enemy(&mut self) -> Result {
        let Ok((muzzle, heading)) = self.muzzle(self.enemy) else {
            return Ok(());
        };
        let to_player = self.world.body(self.player)?.position().to::<Vec2>() - muzzle;
        self.foes.entry(self.enemy).and_modify(|foe| {
            foe.spin = (heading.angle_between(to_player) * 4.0).clamp(-1.2, 1.2);
            foe.velocity = heading * 45.0;
        });
        if self.ticks.is_multiple_of(100)
            && !self
                .world
                .raycast_any(muzzle, to_player, Filter::ALL.on(ROCKS))
        {
            let targets = WALLS | ROCKS | PLAYER;
            self.bullets.push(Bullet {
                position: muzzle,
                velocity: heading * 260.0,
                targets,
            });
        }
        Ok(())
    }

    fn move_foes(&mut self) -> Result {
        let mut crashed = false;
        for (&id, foe) in &mut self.foes {
            if self
                .world
                .turn(id, foe.spin * TICK, TurnResponse::Stop)?
                .stopped_by
                .is_some()
            {
                foe.spin = -foe.spin;
            }
            let moved = self
                .world
                .move_by(id, foe.velocity * TICK, Response::Bounce)?;
            foe.velocity = moved.reflect(foe.velocity).to();
            crashed |= moved.hits.iter().any(|hit| hit.body == self.player);
        }
        if crashed {
            self.hurt_player();
        }
        Ok(())
    }

    fn move_bullets(&mut self) -> Result {
        for mut bullet in std::mem::take(&mut self.bullets) {
            let (shape, delta) = (
                self.bullet_shape.at(bullet.position),
                bullet.velocity * TICK,
            );
            if let Some(struck) = self
                .world
                .cast(shape, delta, Filter::ALL.on(bullet.targets))
            {
                self.damage(struck.body, 1.0, bullet.velocity)?;
            } else {
                bullet.position += delta;
                self.bullets.push(bullet);
            }
        }
        Ok(())
    }

    fn shoot(&mut self, input: Input) -> Result {
        let (muzzle, heading) = self.muzzle(self.player)?;
        let targets = WALLS | ROCKS | ENEMY;
        if input.fire && self.reload <= 0.0 {
            self.reload = 0.18;
            self.bullets.push(Bullet {
                position: muzzle,
                velocity: heading * BULLET_SPEED,
                targets,
            });
        }
        self.beam = None;
        if input.laser
            && self.charge > 0.0
            && let Some(struck) =
                self.world
                    .raycast(muzzle, heading * ARENA.length(), Filter::ALL.on(targets))
        {
            self.charge = (self.charge - TICK).max(0.0);
            self.beam = Some([muzzle, struck.hit.point.to()]);
            self.damage(struck.body, 8.0 * TICK, heading)?;
        }
        Ok(())
    }

    fn collect(&mut self) -> Result {
        self.world.update();
        for event in self.world.events_of(self.player) {
            if event.kind == EventKind::Began && event.is_sensor {
                self.world.remove(event.b)?;
                self.charge += 4.0;
                self.score += 50;
            }
        }
        Ok(())
    }

    /// `direction` is that of the shot.
    fn damage(&mut self, id: BodyId, amount: f32, direction: Vec2) -> Result {
        if id == self.player {
            self.hurt_player();
        }
        let Some(foe) = self.foes.get_mut(&id) else {
            return Ok(());
        };
        foe.health -= amount;
        if foe.health > 0.0 {
            return Ok(());
        }
        let velocity = foe.velocity;
        self.foes.remove(&id);
        let wreck = self.world.remove(id)?;
        if id == self.enemy {
            self.score += 100;
            self.world.insert(bodies::battery()?.at(wreck.position()))?;
        } else {
            self.score += 10;
            if wreck.shape().area() >= LEAST_TO_SPLIT {
                self.split_rock(&wreck, velocity, direction.normalize())?;
            }
        }
        Ok(())
    }

    /// Cuts a rock through its middle, the way that the shot went. A concave one may give more than two pieces.
    fn split_rock(&mut self, rock: &Body, velocity: Vec2, direction: Vec2) -> Result {
        let middle: Vec2 = rock.position().to();
        for piece in rock.placed().split(middle, middle + direction)? {
            if piece.area() >= LEAST_PIECE {
                let body = bodies::rock(&piece, rock.pose())?;
                let outwards = (body.position().to::<Vec2>() - middle).normalize_or_zero();
                self.add_rock(body, velocity + outwards * SPLIT_SPEED)?;
            }
        }
        Ok(())
    }

    fn hurt_player(&mut self) {
        if self.shield <= 0.0 {
            self.lives -= 1;
            self.shield = 2.0;
        }
    }

    fn add_rock(&mut self, rock: Body, velocity: Vec2) -> Result {
        let foe = Foe {
            velocity,
            spin: self.rng.f32() * 2.0 - 1.0,
            health: (rock.shape().area() / AREA_PER_SHOT).ceil(),
        };
        let id = self.world.insert(rock)?;
        // Rounding may leave two pieces a hair inside each other. Any move starts by getting out.
        self.world.slide(id, Vec2::ZERO)?;
        self.foes.insert(id, foe);
        Ok(())
    }
}
