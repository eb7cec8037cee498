//! Up to 100,000 moving polygons.

use std::collections::BTreeSet;

use fastrand::Rng;
use hairline::{Body, BodyId, Filter, Pose, Rect, Vec2, World};

use super::demo::{Demo, Input, Outcome, random_polygon};
use crate::canvas::{Canvas, GREEN, RED};

const COUNTS: [usize; 9] = [10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000];

/// Testing every pair of more than this would freeze the window.
const MAX_BRUTE_FORCE: usize = 1000;

pub struct Crowd {
    world: World,
    /// Each body with its velocity and its spin.
    members: Vec<(BodyId, Vec2, f32)>,
    size: usize,
    is_brute: bool,
    pairs: Vec<[BodyId; 2]>,
    seconds: f64,
    clock: fn() -> f64,
}

impl Crowd {
    pub fn new(clock: fn() -> f64) -> Outcome<Self> {
        let mut crowd = Self {
            world: World::new(),
            members: Vec::new(),
            size: 4,
            is_brute: false,
            pairs: Vec::new(),
            seconds: 0.0,
            clock,
        };
        crowd.fill().map(|()| crowd)
    }

    fn fill(&mut self) -> Outcome {
        let (mut rng, half) = (Rng::with_seed(1), self.frame().max());
        let shapes = (0..64)
            .map(|_| random_polygon(&mut rng, 1.0, 0.01))
            .collect::<Result<Vec<_>, _>>()?;
        let mut spread = |half: f32| half * (2.0 * rng.f32() - 1.0);
        (self.world, self.members) = (World::new(), Vec::new());
        for shape in shapes.iter().cycle().take(COUNTS[self.size]) {
            let body = Body::new(shape.clone())
                .at(Pose::new([spread(half.x), spread(half.y)], spread(3.0)));
            self.members.push((
                self.world.insert(body)?,
                Vec2::new(spread(0.03), spread(0.03)),
                spread(0.02),
            ));
        }
        self.seconds = 0.0;
        self.tick(&Input::default())
    }

    fn uses_brute_force(&self) -> bool {
        self.is_brute && self.members.len() <= MAX_BRUTE_FORCE
    }
}

impl Demo for Crowd {
    fn handle(&mut self, input: &Input) -> Outcome {
        self.is_brute ^= input.pressed.contains(&'b');
        let size = (self.size + usize::from(input.pressed.contains(&'m')))
            .saturating_sub(input.pressed.contains(&'f').into())
            .min(COUNTS.len() - 1);
        if std::mem::replace(&mut self.size, size) == size {
            Ok(())
        } else {
            self.fill()
        }
    }

    fn tick(&mut self, _: &Input) -> Outcome {
        let (half, mut poses) = (self.frame().max(), Vec::with_capacity(self.members.len()));
        for (id, velocity, spin) in &mut self.members {
            let (pose, bounce) = (
                self.world.body(*id)?.pose(),
                |at: f32, half: f32, speed: f32| {
                    if at.abs() > half {
                        speed.abs().copysign(-at)
                    } else {
                        speed
                    }
                },
            );
            *velocity = Vec2::new(
                bounce(pose.position().x, half.x, velocity.x),
                bounce(pose.position().y, half.y, velocity.y),
            );
            poses.push((
                *id,
                Pose::from_cos_sin(
                    pose.position() + *velocity,
                    pose.cos() - *spin * pose.sin(),
                    pose.sin() + *spin * pose.cos(),
                ),
            ));
        }
        let start = (self.clock)();
        poses
            .into_iter()
            .try_for_each(|(id, pose)| self.world.set_pose(id, pose))?;
        self.pairs = if self.uses_brute_force() {
            let all: Vec<_> = self.world.bodies().collect();
            let pairs = all
                .iter()
                .enumerate()
                .flat_map(|(index, a)| all[index + 1..].iter().map(move |b| (a, b)));
            pairs
                .filter(|(a, b)| a.1.placed().intersects(b.1.placed()))
                .map(|(a, b)| [a.0, b.0])
                .collect()
        } else {
            self.world.update();
            self.world.pairs().map(|pair| [pair.a, pair.b]).collect()
        };
        self.seconds +=
            ((self.clock)() - start - self.seconds) * if self.seconds == 0.0 { 1.0 } else { 0.15 };
        Ok(())
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        let (meeting, is_tiny): (BTreeSet<BodyId>, _) = (
            self.pairs.iter().flatten().copied().collect(),
            canvas.pixel() > 0.3,
        );
        for id in self.world.in_rect(canvas.view(), Filter::ALL) {
            let (Ok(body), meets) = (self.world.body(id), meeting.contains(&id)) else {
                continue;
            };
            match (is_tiny, meets) {
                (true, _) => canvas.line(
                    &[body.position()],
                    if meets { 1.7 } else { 1.1 } / canvas.pixel(),
                    if meets { RED } else { GREEN },
                ),
                (_, true) => canvas.shape(body.placed(), RED),
                _ => canvas.outline(body.placed(), GREEN),
            }
        }
    }

    fn status(&self) -> String {
        let method = if self.uses_brute_force() {
            "brute force"
        } else if self.is_brute {
            "the tree (brute force stops at 1000)"
        } else {
            "the tree"
        };
        format!(
            "{} bodies, {} pairs, by {method}. Collision takes {:.2} ms.",
            self.members.len(),
            self.pairs.len(),
            1e3 * self.seconds
        )
    }

    fn hint(&self) -> &'static str {
        "Filled polygons touch or overlap another. Zoom in on a large crowd."
    }

    fn keys(&self) -> &'static [(char, &'static str)] {
        &[('f', "Fewer"), ('m', "More"), ('b', "Brute force")]
    }

    fn frame(&self) -> Rect {
        let half = Vec2::new(2.2, 1.15) * (COUNTS[self.size] as f32).sqrt();
        Rect::from_corners(-half, half)
    }
}
