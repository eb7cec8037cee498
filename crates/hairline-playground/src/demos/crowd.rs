//! Up to 100,000 moving polygons, and every pair of them that meets.

use std::collections::HashSet;

use fastrand::Rng;
use hairline::{Body, BodyId, Filter, Pose, Vec2, World};

use super::controls::{Control, Keys};
use super::demo::{Demo, counted};
use super::room::Room;
use super::shapes::random_polygon;
use super::stopwatch::{Clock, Stopwatch};
use crate::camera::Framing;
use crate::canvas::{Canvas, GREEN, RED};
use crate::geometry::turned;
use crate::outcome::Outcome;

const COUNTS: [usize; 9] = [10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000];
const FIRST_CHOICE: usize = 4;

/// Testing every pair of more than this would freeze the window.
const MAX_BRUTE_FORCE: usize = 1000;

/// Each polygon has a radius of 1.
const AREA_PER_BODY: f32 = 10.0;
const SHAPES: usize = 64;
/// The most in a tick, in units and in radians.
const MAX_SPEED: f32 = 0.03;
const MAX_SPIN: f32 = 0.02;

/// A polygon with a radius of fewer pixels is drawn as a dot.
const LEAST_RADIUS_DRAWN: f32 = 3.0;

pub struct Crowd {
    stage_size: Vec2,
    world: World,
    members: Vec<Member>,
    /// An index into [`COUNTS`].
    choice: usize,
    wants_brute_force: bool,
    pairs: Vec<[BodyId; 2]>,
    /// Each method has its own, so that neither is given the other's time.
    by_tree: Stopwatch,
    by_brute_force: Stopwatch,
    drawing: Stopwatch,
}

struct Member {
    id: BodyId,
    pose: Pose,
    velocity: Vec2,
    spin: f32,
}

impl Crowd {
    pub fn new(stage_size: Vec2, clock: Clock) -> Outcome<Self> {
        let mut crowd = Self {
            stage_size,
            world: World::new(),
            members: Vec::new(),
            choice: FIRST_CHOICE,
            wants_brute_force: false,
            pairs: Vec::new(),
            by_tree: Stopwatch::new(clock),
            by_brute_force: Stopwatch::new(clock),
            drawing: Stopwatch::new(clock),
        };
        crowd.populate()?;
        Ok(crowd)
    }

    fn room(&self) -> Room {
        Room::with_area(AREA_PER_BODY * COUNTS[self.choice] as f32, self.stage_size)
    }

    fn populate(&mut self) -> Outcome {
        let rng = &mut Rng::with_seed(1);
        let mut shapes = Vec::new();
        for _ in 0..SHAPES {
            shapes.push(random_polygon(rng, 1.0, 0.01)?);
        }
        let room = self.room();
        self.world = World::new();
        self.members.clear();
        for shape in shapes.iter().cycle().take(COUNTS[self.choice]) {
            let position = room.at(signed(rng), signed(rng));
            let pose = Pose::from_degrees(position, 180.0 * signed(rng));
            self.members.push(Member {
                id: self.world.insert(Body::new(shape.clone()).at(pose))?,
                pose,
                velocity: Vec2::new(signed(rng), signed(rng)) * MAX_SPEED,
                spin: MAX_SPIN * signed(rng),
            });
        }
        // Building the tree is no part of a frame.
        self.world.update();
        self.drawing.reset();
        self.by_tree.reset();
        self.by_brute_force.reset();
        self.find_pairs()
    }

    fn uses_brute_force(&self) -> bool {
        self.wants_brute_force && self.members.len() <= MAX_BRUTE_FORCE
    }

    /// While brute force is on, both methods run in every frame.
    fn find_pairs(&mut self) -> Outcome {
        let poses = self.members.iter().map(|member| (member.id, member.pose));
        self.pairs = self.by_tree.time(|| -> Outcome<_> {
            self.world.set_poses(poses)?;
            self.world.update();
            Ok(self.world.pairs().map(|pair| [pair.a, pair.b]).collect())
        })?;
        if self.uses_brute_force() {
            let pairs = self.by_brute_force.time(|| all_pairs(&self.world));
            debug_assert_eq!(pairs, self.pairs);
            self.pairs = pairs;
        }
        Ok(())
    }

    fn draw_members(&self, canvas: &mut dyn Canvas) {
        let meeting: HashSet<BodyId> = self.pairs.iter().flatten().copied().collect();
        let radius = 1.0 / canvas.pixel();
        for id in self.world.in_rect(canvas.visible(), Filter::ALL) {
            let Ok(body) = self.world.body(id) else {
                continue;
            };
            let meets = meeting.contains(&id);
            if radius < LEAST_RADIUS_DRAWN {
                let colour = if meets { RED } else { GREEN };
                canvas.dot(body.position(), 2.0 * radius, colour);
            } else if meets {
                canvas.shape(body.placed(), RED);
            } else {
                canvas.outline(body.placed(), GREEN);
            }
        }
    }
}

impl Demo for Crowd {
    fn press(&mut self, key: char) -> Outcome {
        match key {
            'f' if self.choice > 0 => self.choice -= 1,
            'm' if self.choice + 1 < COUNTS.len() => self.choice += 1,
            'b' => {
                self.wants_brute_force = !self.wants_brute_force;
                return self.find_pairs();
            }
            _ => return Ok(()),
        }
        self.populate()
    }

    fn tick(&mut self, _: &Keys) -> Outcome {
        let half = self.room().bounds.max();
        for member in &mut self.members {
            let position = member.pose.position();
            member.velocity.x = bounced(member.velocity.x, position.x, half.x);
            member.velocity.y = bounced(member.velocity.y, position.y, half.y);
            member.pose =
                turned(member.pose, member.spin).with_position(position + member.velocity);
        }
        self.find_pairs()
    }

    fn should_fit(&self, stage_size: Vec2) -> bool {
        !self.room().suits(stage_size)
    }

    fn fit(&mut self, stage_size: Vec2) -> Outcome {
        self.stage_size = stage_size;
        self.populate()
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        self.drawing.time(|| self.draw_members(canvas));
    }

    fn framing(&self) -> Framing {
        self.room().framing()
    }

    fn status(&self) -> String {
        let bodies = self.members.len();
        let pairs = counted(self.pairs.len(), "pair", "pairs");
        let tree = self.by_tree.milliseconds();
        let found = format!("{bodies} bodies, {pairs}. The tree takes {tree:.2} ms");
        if self.uses_brute_force() {
            format!(
                "{found}, brute force {:.2} ms.",
                self.by_brute_force.milliseconds()
            )
        } else if self.wants_brute_force {
            format!("{found}. Brute force stops at {MAX_BRUTE_FORCE}.")
        } else {
            format!("{found}, drawing {:.1} ms.", self.drawing.milliseconds())
        }
    }

    fn controls(&self) -> Vec<Control> {
        vec![
            Control::new('f', "Fewer"),
            Control::new('m', "More"),
            Control::new('b', "Brute force").lit_if(self.wants_brute_force),
        ]
    }
}

/// A number from −1 to 1.
fn signed(rng: &mut Rng) -> f32 {
    2.0 * rng.f32() - 1.0
}

/// A speed along one axis, turned inwards if the position is past `half`.
fn bounced(speed: f32, position: f32, half: f32) -> f32 {
    if position.abs() > half {
        speed.copysign(-position)
    } else {
        speed
    }
}

fn all_pairs(world: &World) -> Vec<[BodyId; 2]> {
    let bodies: Vec<_> = world.bodies().collect();
    let mut pairs = Vec::new();
    for (index, &(a, body)) in bodies.iter().enumerate() {
        for &(b, other) in &bodies[index + 1..] {
            if body.placed().intersects(other.placed()) {
                pairs.push([a, b]);
            }
        }
    }
    pairs
}
