//! The rules: get through the rats, blow the vault open and take the relic.

use hairline::{Body, BodyId, EncounterKind, Filter, Motion, MoveOptions, Pose, Shape, World};
use hairline_games::{Result, Status, TICK};
use macroquad::math::Vec2;

use crate::horde::Horde;
use crate::level::{HERO, Level, RATS, TRIGGERS, blow_open, places_of, walls};

const WALK_SPEED: f32 = 80.0;
/// The health that one rat takes in a second.
const BITE: f32 = 2.0;

/// A swing turns by half a radian in each of its ticks, and then rests.
const SWING_RADIANS: f32 = 0.5;
const SWING_TICKS: u32 = 7;
const REST_TICKS: u32 = 6;

const WAND_TICKS: u32 = 20;
/// How long a bolt shows for.
const BOLT_TICKS: u32 = 5;
const WAND_TARGETS: usize = 4;
const WAND_RANGE: f32 = 110.0;

const FUSE: f32 = 1.0;
pub const BLAST_RADIUS: f32 = 34.0;
pub const LIGHT_RANGE: f32 = 250.0;

#[derive(Clone, Copy, Default)]
pub struct Input {
    /// Each coordinate is from -1 to 1.
    pub walk: Vec2,
    pub swing: bool,
    pub bomb: bool,
}

pub struct Bomb {
    pub position: Vec2,
    /// Seconds until it goes off. Below zero, its flash is fading.
    pub fuse: f32,
}

pub struct Game {
    pub world: World,
    pub level: Level,
    pub horde: Horde,
    pub hero: BodyId,
    pub sword: BodyId,
    pub relic: BodyId,
    pub bomb: Option<Bomb>,
    /// Where the wand last struck.
    pub bolts: Vec<Vec2>,
    pub health: f32,
    pub kills: u32,
    pub status: Status,
    /// The angle that the hero faces.
    facing: f32,
    /// The ticks since the last swing began.
    swing_ticks: u32,
    ticks: u32,
}

impl Game {
    pub fn new(seed: u64) -> Result<Self> {
        let mut world = World::new();
        let level = Level::new(&mut world)?;
        let horde = Horde::new(&mut world, seed)?;

        // The hero resists, so it is the rats that give way.
        let hero = Body::new(Shape::rect(14.0, 14.0)?)
            .resisting()
            .with_layers(HERO);
        let hero = world.insert(hero.at(places_of('@')[0]))?;
        let blade = Shape::polygon([
            [8.0, -1.5],
            [30.0, -1.5],
            [34.0, 0.0],
            [30.0, 1.5],
            [8.0, 1.5],
        ])?;
        let sword = world.insert(Body::new(blade).sensor().with_layers(HERO).with_mask(RATS))?;
        world.attach(sword, hero, Pose::IDENTITY)?;
        let gem = Shape::polygon([[0.0, -8.0], [6.0, -2.0], [0.0, 8.0], [-6.0, -2.0]])?;
        let relic = Body::fixed(gem)
            .sensor()
            .with_layers(TRIGGERS)
            .with_mask(HERO);
        let relic = world.insert(relic.at(places_of('*')[0]))?;
        // The first update sorts the new bodies by place, which makes searches quick.
        world.update();

        Ok(Self {
            world,
            level,
            horde,
            hero,
            sword,
            relic,
            bomb: None,
            bolts: Vec::new(),
            health: 100.0,
            kills: 0,
            status: Status::Playing,
            facing: 0.0,
            swing_ticks: SWING_TICKS + REST_TICKS,
            ticks: 0,
        })
    }

    pub fn tick(&mut self, input: Input) -> Result {
        if self.status != Status::Playing {
            return Ok(());
        }
        self.ticks += 1;
        self.level.move_doors(&mut self.world)?;
        self.walk(input.walk)?;
        self.swing(input.swing)?;
        self.fire_wand()?;
        self.burn_fuse(input.bomb)?;
        let position = self.position()?;
        self.horde.chase(&mut self.world, position)?;
        self.take_bites()?;
        self.world.update();
        self.read_encounters()
    }

    pub fn position(&self) -> Result<Vec2> {
        Ok(self.world.body(self.hero)?.position().to())
    }

    pub fn is_swinging(&self) -> bool {
        self.swing_ticks <= SWING_TICKS
    }

    /// The outline of what the hero's lantern lights.
    pub fn light(&self) -> Result<Vec<hairline::Vec2>> {
        Ok(self
            .world
            .visibility(self.position()?, LIGHT_RANGE, walls()))
    }

    fn walk(&mut self, direction: Vec2) -> Result {
        if direction != Vec2::ZERO {
            self.facing = direction.y.atan2(direction.x);
        }
        // The hero is 14 px wide and a door 16, which would be hard to aim for.
        let options = MoveOptions::new()
            .with_filter(walls())
            .with_corner_correction(5.0);
        let delta = direction.normalize_or_zero() * WALK_SPEED * TICK;
        self.world.move_with(self.hero, delta, options)?;
        Ok(())
    }

    fn swing(&mut self, is_wanted: bool) -> Result {
        self.swing_ticks += 1;
        if is_wanted && self.swing_ticks > SWING_TICKS + REST_TICKS {
            self.swing_ticks = 0;
        }
        let ticks_done = if self.is_swinging() {
            self.swing_ticks
        } else {
            0
        };
        let angle = self.facing + SWING_RADIANS * (ticks_done as f32 - 0.5 * SWING_TICKS as f32);
        self.world
            .attach(self.sword, self.hero, Pose::new(Vec2::ZERO, angle))?;
        if self.swing_ticks < SWING_TICKS {
            // The tip goes 17 px in a tick and a rat is 6 across, so overlaps would miss most.
            let blade = self.world.body(self.sword)?.placed();
            let motion = Motion::new(Vec2::ZERO, SWING_RADIANS);
            for struck in self.world.sweep_all(blade, motion, Filter::ALL.on(RATS)) {
                if self.can_see(struck.hit.point.to())? {
                    self.kill(struck.body)?;
                }
            }
        }
        Ok(())
    }

    /// The wand aims itself, at the nearest rats that are in sight.
    fn fire_wand(&mut self) -> Result {
        let ticks_since_shot = self.ticks % WAND_TICKS;
        if ticks_since_shot == BOLT_TICKS {
            self.bolts.clear();
        }
        if ticks_since_shot != 0 {
            return Ok(());
        }
        let hero = self.world.body(self.hero)?.placed();
        for near in self
            .world
            .nearest_k(hero, WAND_TARGETS, Filter::ALL.on(RATS))
        {
            let target = self.world.body(near.body)?.position().to();
            if near.distance <= WAND_RANGE && self.can_see(target)? {
                self.bolts.push(target);
                self.kill(near.body)?;
            }
        }
        Ok(())
    }

    fn burn_fuse(&mut self, lights_one: bool) -> Result {
        if lights_one && self.bomb.as_ref().is_none_or(|bomb| bomb.fuse <= 0.0) {
            self.bomb = Some(Bomb {
                position: self.position()?,
                fuse: FUSE,
            });
        }
        let Some(bomb) = &mut self.bomb else {
            return Ok(());
        };
        let was_burning = bomb.fuse > 0.0;
        bomb.fuse -= TICK;
        if was_burning && bomb.fuse <= 0.0 {
            let ball = Shape::circle(BLAST_RADIUS)?;
            let blast = ball.at(bomb.position);
            blow_open(&mut self.world, blast)?;
            for rat in self.world.overlapping(blast, Filter::ALL.on(RATS)) {
                self.kill(rat)?;
            }
        }
        Ok(())
    }

    fn take_bites(&mut self) -> Result {
        let hero = self.world.body(self.hero)?.placed();
        let biters = self.world.within(hero, 1.0, Filter::ALL.on(RATS));
        self.health = (self.health - biters.len() as f32 * BITE * TICK).max(0.0);
        if self.health == 0.0 {
            self.status = Status::Lost;
        }
        Ok(())
    }

    fn read_encounters(&mut self) -> Result {
        for met in self.world.encounters() {
            let door = self
                .level
                .doors
                .iter_mut()
                .find(|door| door.plate == met.target);
            match (met.kind, door) {
                (EncounterKind::Entered, Some(door)) => door.is_open = true,
                (EncounterKind::Exited, Some(door)) => door.is_open = false,
                (EncounterKind::Entered, _) if met.target == self.relic => {
                    self.status = Status::Won
                }
                (EncounterKind::Crushed, _) if met.target != self.hero => self.kill(met.target)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn can_see(&self, point: Vec2) -> Result<bool> {
        let eye = self.position()?;
        Ok(!self.world.raycast_any(eye, point - eye, walls()))
    }

    /// There is always another rat where that one came from.
    fn kill(&mut self, rat: BodyId) -> Result {
        self.kills += 1;
        self.horde.send_home(&mut self.world, rat)
    }
}
