//! A platformer's way of moving. A step is a few moves on one route: with the platform, along the
//! ground, and up or down.

use alloc::vec::Vec;

use super::footing::Footing;
use super::moved::Moved;
use super::nearby::Nearby;
use super::route::{Bump, Route, Steering, clipped};
use super::stance::Stance;
use super::walked::Walked;
use crate::math::{Vec2, Vec64};
use crate::world::{Arrival, Body, BodyHit, BodyId, BodyKind, Filter, World, WorldError};

/// A step shoves at most this many bodies that are side by side in its way.
const MAX_SHOVES: usize = 8;

/// Moves a body as a platformer's character: it stands still on slopes, follows the ground, climbs
/// steps and rides platforms. Gravity and jumping stay with the game.
///
/// It is a plain value, so a game that rolls back saves it along with the world. Its `serde` form holds
/// within one version: to load a saved game, make a new walker for the body.
///
/// ```
/// use hairline::{Body, Shape, Vec2, Walker, World};
///
/// let mut world = World::new();
/// world.insert(Body::fixed(Shape::rect(320.0, 16.0)?).at([160.0, 200.0]))?;
/// let player = world.insert(Body::new(Shape::rect(12.0, 16.0)?).at([40.0, 100.0]))?;
/// let mut walker = Walker::new(player, [0.0, -1.0]).with_step_height(4.0); // y is down
///
/// let mut velocity = Vec2::ZERO;
/// for _frame in 0..60 {
///     velocity = Vec2::new(2.0, velocity.y + 0.5);
///     velocity = walker.step(&mut world, velocity)?.clip(velocity);
/// }
/// assert!(walker.is_on_floor());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Walker {
    body: BodyId,
    up: Vec2,
    max_slope: f32,
    step_height: f32,
    snaps: bool,
    pushes: bool,
    drops_through: bool,
    footing: Option<Footing>,
}

/// A step that has been worked out and not yet made.
struct Step {
    walked: Walked,
    /// What rounding left over.
    remainder: Vec2,
    /// The part of the run that a wall kept it from.
    unspent: Vec2,
}

impl Walker {
    /// A walker for a body. `up` is the direction against gravity: `[0.0, -1.0]` if y is down.
    /// It walks on slopes of up to 50°, follows them down, and climbs no steps.
    pub fn new(body: BodyId, up: impl Into<[f32; 2]>) -> Self {
        Self {
            body,
            up: Vec2::of(up),
            max_slope: 50f32.to_radians(),
            step_height: 0.0,
            snaps: true,
            pushes: false,
            drops_through: false,
            footing: None,
        }
    }

    /// Sets the steepest slope that counts as floor, in radians, below a quarter turn.
    #[must_use]
    pub fn with_max_slope(self, radians: f32) -> Self {
        Self {
            max_slope: radians,
            ..self
        }
    }

    /// Sets the highest ledge that it steps up, or down, without leaving the ground.
    #[must_use]
    pub fn with_step_height(self, height: f32) -> Self {
        Self {
            step_height: height,
            ..self
        }
    }

    /// Lets it fly off the tops of slopes, and not follow the ground down.
    #[must_use]
    pub fn without_snapping(self) -> Self {
        Self {
            snaps: false,
            ..self
        }
    }

    /// Lets it shove the movable bodies that it walks into, in chains, as [`World::push`] does. They do
    /// not fall by themselves: give each a walker of its own, or [`slide`](World::slide) it down.
    #[must_use]
    pub fn pushing(self) -> Self {
        Self {
            pushes: true,
            ..self
        }
    }

    /// The body that it moves.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// Whether the last step ended on the floor.
    pub fn is_on_floor(&self) -> bool {
        self.footing.is_some()
    }

    /// Changes the direction against gravity.
    pub fn set_up_direction(&mut self, up: impl Into<[f32; 2]>) {
        self.up = Vec2::of(up);
    }

    /// Makes it fall through the one-way platform that it stands on, with the next step that goes down.
    pub fn drop_through(&mut self) {
        self.drops_through = self.is_on_floor();
    }

    /// Moves the body by `delta`: its velocity, gravity included, times the frame's time.
    ///
    /// On the floor, the part across `up` is the distance along the ground, whatever the slope. Move
    /// platforms first, with [`World::push`].
    pub fn step(
        &mut self,
        world: &mut World,
        delta: impl Into<[f32; 2]>,
    ) -> Result<Walked, WorldError> {
        self.step_by(world, Vec2::of(delta))
    }

    fn step_by(&mut self, world: &mut World, delta: Vec2) -> Result<Walked, WorldError> {
        let shoved = if self.pushes {
            self.shove(world, delta)?
        } else {
            Vec::new()
        };
        let Step {
            mut walked,
            remainder,
            ..
        } = self.plan(world, delta)?;
        // A body that gave way, or has only just been reached, should not take the walker's speed.
        let is_reached = |wall: &BodyHit| {
            self.pushes && wall.hit.time >= 1.0 && world.body(wall.body).is_ok_and(yields)
        };
        walked.wall = walked
            .wall
            .filter(|wall| !shoved.contains(&wall.body) && !is_reached(wall));
        walked.shoved = shoved;
        if !walked.is_crushed {
            let pose = world
                .body(self.body)?
                .pose
                .with_position(walked.moved.position);
            world.arrive(self.body, &pose, Arrival::Walked(remainder));
        }
        Ok(walked)
    }

    /// Tries the step, and shoves what stops it by the rest of the run, until that is done or nothing gives.
    fn shove(&self, world: &mut World, delta: Vec2) -> Result<Vec<BodyId>, WorldError> {
        let mut shoved = Vec::new();
        for _ in 0..MAX_SHOVES {
            let Step {
                walked, unspent, ..
            } = Self::plan(&mut { *self }, world, delta)?;
            let Some(wall) = walked
                .wall
                .filter(|wall| wall.hit.normal.dot(unspent) < 0.0)
            else {
                break;
            };
            let other = world.body(wall.body)?;
            if !yields(other) || shoved.contains(&wall.body) {
                break;
            }
            let start = other.position();
            let pushed = world.push(wall.body, unspent)?;
            if pushed.moved.position == start {
                break;
            }
            shoved.extend(pushed.shoved.into_iter().chain([wall.body]));
        }
        shoved.sort_unstable();
        shoved.dedup();
        Ok(shoved)
    }

    fn plan(&mut self, world: &World, delta: Vec2) -> Result<Step, WorldError> {
        world.check_move(self.body, delta)?;
        let stance = Stance::new(
            world.body(self.body)?.placed(),
            self.up,
            self.max_slope,
            self.step_height,
        )?;
        self.footing = self
            .footing
            .filter(|footing| footing.holds(world, self.body));
        let mut nearby = Nearby::new();
        world.list_nearby(
            self.body,
            2.5 * (delta.x.abs() + delta.y.abs()) + 1.01 * self.step_height,
            &mut nearby,
        );
        let (mut route, remainder) = world.start_route(self.body, Filter::ALL, Some(&nearby))?;
        let (start, up) = (world.body(self.body)?.position(), stance.up);
        let mut walked = Walked {
            moved: Moved::default(),
            floor: None,
            wall: None,
            ceiling: None,
            is_crushed: false,
            shoved: Vec::new(),
            up: up.round(),
        };
        if self.is_crushed(world, &route)? {
            let moved = Moved {
                position: start,
                ..Moved::default()
            };
            let walked = Walked {
                moved,
                is_crushed: true,
                ..walked
            };
            return Ok(Step {
                walked,
                remainder: Vec2::ZERO,
                unspent: Vec2::ZERO,
            });
        }
        if let Some(carry) = self
            .footing
            .and_then(|footing| footing.carry(world, route.mover.pose.position()))
        {
            route.go(carry, Steering::SLIDE);
            route.bumps.clear();
        }

        let (rise, run) = (up.dot(delta.into()), up.perp().dot(delta.into()));
        let run = if run == 0.0 {
            0.0
        } else {
            run + up.perp().dot(remainder.into())
        };
        let footing = self.footing.filter(|_| rise <= 0.0);
        let left = if run == 0.0 {
            0.0
        } else {
            self.run(&mut route, stance, run, footing)
        };
        let ran = route.bumps.len();
        route.solids.drops_through = self.drops_through;
        let is_grounded = !self.drops_through
            && (footing.is_some() || route.bumps.iter().any(|bump| stance.is_floor(bump.normal)));
        if rise > 0.0 {
            route.go(up * (rise + up.dot(remainder.into())), Steering::SLIDE);
        } else if !(is_grounded
            && stance.descend(
                &mut route,
                self.snap_distance(stance, run, footing).max(-rise),
            ))
        {
            let fall = if rise < 0.0 {
                rise + up.dot(remainder.into())
            } else {
                0.0
            };
            route
                .go(
                    up * fall,
                    Steering::Along(&|wanted, normal| {
                        (!stance.is_floor(normal)).then(|| clipped(wanted, normal))
                    }),
                )
                .filter(|_| {
                    !route.bumps[ran..]
                        .iter()
                        .any(|bump| stance.is_floor(bump.normal))
                })
                .inspect(|_| {
                    walked.floor = route
                        .bumps
                        .last()
                        .and_then(|bump| world.name_hit(bump.obstacle, bump.hit))
                });
        }

        let (mut position, mut remainder) = route.finish();
        let name = |bump: &Bump| world.name_hit(bump.obstacle, bump.hit);
        let floors = route.bumps[ran..]
            .iter()
            .filter(|bump| rise <= 0.0 && stance.bears(bump));
        let floor = floors.reduce(|a, b| if self.prefers(world, up, b, a) { b } else { a });
        walked.floor = floor.and_then(name).or(walked.floor);
        walked.ceiling = route
            .bumps
            .iter()
            .rfind(|bump| stance.is_floor(-bump.normal))
            .and_then(name);
        walked.wall = route.bumps[..if walked.is_on_floor() {
            ran
        } else {
            route.bumps.len()
        }]
            .iter()
            .rfind(|bump| !stance.is_floor(bump.normal) && !stance.is_floor(-bump.normal))
            .and_then(name);
        // Standing, it stays put to the bit, where rounding onto a slope again and again could wander.
        if walked.is_on_floor()
            && route.at().taxicab() <= 4.0 * route.grain()
            && run == 0.0
            && self
                .footing
                .and_then(|footing| footing.carry(world, start))
                .is_none()
        {
            (position, remainder) = (route.mover.pose.position(), Vec2::ZERO);
        }
        walked.moved = Moved::of(world, self.body, &route, position);
        self.drops_through &=
            !walked.is_on_floor() && -up.dot(route.at()) <= 16.0 * route.grain() && rise <= 0.0;
        self.footing = walked.floor.and_then(|floor| {
            let floor_pose = world.body(floor.body).ok()?.pose;
            Some(Footing {
                floor: floor.body,
                floor_pose,
                normal: floor.hit.normal,
                point: floor.hit.point,
                position,
            })
        });
        Ok(Step {
            walked,
            remainder,
            unspent: (up.perp() * (run * left)).round(),
        })
    }

    /// A body that something has moved into is crushed if getting out of everything is much farther than
    /// getting out of any one thing.
    fn is_crushed(&self, world: &World, route: &Route) -> Result<bool, WorldError> {
        let body = world.body(self.body)?.placed();
        let way_out = (route.mover.pose.position64() - body.pose.position64()).length();
        if way_out <= 16.0 * route.grain() {
            return Ok(false);
        }
        let inside = world.overlapping(body, route.solids.view.filter);
        let movers = inside
            .iter()
            .flat_map(|&id| world.body(id))
            .filter(|other| other.kind() == BodyKind::Kinematic && other.solid_side().is_none());
        let depth = movers
            .filter_map(|other| body.contact(other.placed()))
            .map(|contact| f64::from(contact.depth))
            .reduce(f64::max);
        Ok(depth.is_some_and(|depth| way_out > 4.0 * depth + 16.0 * route.grain()))
    }

    /// Of two floors, a moving one carries the walker; otherwise the flatter counts.
    fn prefers(&self, world: &World, up: Vec64, a: &Bump, b: &Bump) -> bool {
        let rank = |bump: &Bump| {
            (
                world
                    .bodies
                    .at(bump.obstacle)
                    .is_some_and(|(_, body)| body.kind() != BodyKind::Fixed),
                bump.normal.dot(up),
            )
        };
        rank(a) > rank(b)
    }

    /// How far below the end of a run the ground may be and still be followed.
    fn snap_distance(&self, stance: Stance, run: f64, footing: Option<Footing>) -> f64 {
        if self.snaps && footing.is_some() {
            2.0 * run.abs() * stance.steepest + f64::from(self.step_height)
        } else {
            0.0
        }
    }

    /// Goes along the ground, and up a step if that gets farther. Gives the share of the run that is left.
    fn run(&self, route: &mut Route, stance: Stance, run: f64, footing: Option<Footing>) -> f64 {
        let level = stance.up.perp() * run;
        let ground = footing
            .map(|footing| Vec64::from(footing.normal).polar().0)
            .filter(|&normal| stance.is_floor(normal));
        let steer = |_, normal: Vec64| match stance.is_floor(normal) {
            true => Some(normal.perp() * run),
            // A steep slope is not climbed, and a low ceiling does not press a standing body into the floor.
            false => Some(clipped(level, normal))
                .filter(|way| footing.is_none() && way.dot(stance.up) <= 0.0),
        };
        let left = route.go(
            ground.map_or(level, |normal| normal.perp() * run),
            Steering::Along(&steer),
        );
        let Some(left) = left.filter(|_| footing.is_some() && self.step_height > 0.0) else {
            return left.unwrap_or(0.0);
        };

        let (mut over, from) = (route.clone(), route.at());
        over.bumps.retain(|bump| stance.is_floor(bump.normal));
        over.go(
            stance.up * (f64::from(self.step_height) + 4.0 * route.grain()),
            Steering::Stop,
        );
        let climbed = stance.up.dot(over.at() - from);
        over.bumps.retain(|bump| stance.is_floor(bump.normal));
        let left_on_top = over.go(level * left, Steering::Stop).unwrap_or(0.0);
        let is_within_reach = |bump: &Bump| {
            let height = footing.map_or(0.0, |footing| {
                stance.up.dot((bump.hit.point - footing.point).into())
            });
            stance.is_floor(bump.normal) || height <= 1.001 * f64::from(self.step_height)
        };
        let landings = over.bumps.len();
        if (over.at() - from).dot(level)
            > 8.0 * route.grain().min(level.length() / 16.0) * level.length()
            && stance.descend(&mut over, climbed)
            && over.bumps[landings..].iter().all(is_within_reach)
        {
            over.bumps.truncate(landings);
            *route = over;
            return left * left_on_top;
        }
        left
    }
}

fn yields(body: &Body) -> bool {
    body.kind() == BodyKind::Movable && !body.is_resisting()
}
