//! Crowds of moving polygons, and the three pipelines that find their contacts.

use std::hint::black_box;
use std::time::Instant;

use hairline::{Body, BodyId, Pose, Vec2, World};
use hairline_oracle::Figure;
use hairline_oracle::random::{self, Rng};
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry2d::shape::SharedShape;

use crate::pairs::{any_pose, polygon, shape_of};
use crate::timing::{Effort, Score, seed};
use crate::{box2d, parry};

#[derive(Clone)]
pub struct Member {
    pub figure: usize,
    pub pose: Pose,
    pub velocity: Vec2,
    pub turn: Pose,
}

#[derive(Clone)]
pub struct Crowd {
    pub figures: Vec<Figure>,
    pub members: Vec<Member>,
    /// Members bounce back once they are this far from the origin along an axis.
    pub half: Vec2,
    pub teleports: bool,
    pub rng: Rng,
}

/// How a frame hands its poses to the world.
#[derive(Clone, Copy)]
pub enum Setting {
    AllAtOnce,
    OneByOne,
}

impl Crowd {
    /// `count` polygons in a square of area 4 × `count`.
    pub fn new(count: usize) -> Self {
        let (mut rng, half) = (Rng::with_seed(seed()), (count as f32).sqrt());
        let figures = (0..1024).map(|_| polygon(&mut rng)).collect();
        let member = |_| Member {
            figure: rng.usize(..1024),
            pose: any_pose(&mut rng, 2.0 * half),
            velocity: Vec2::from(random::rotation(&mut rng)) * random::between(&mut rng, 0.0, 0.05),
            turn: Pose::new(Vec2::ZERO, random::between(&mut rng, -0.05, 0.05)),
        };
        Self {
            figures,
            members: (0..count).map(member).collect(),
            half: Vec2::new(half, half),
            teleports: false,
            rng,
        }
    }

    /// The next frame's poses. This is the game's work, and is not timed.
    pub fn advance(&mut self, poses: &mut Vec<Pose>) {
        poses.clear();
        for Member {
            pose,
            velocity,
            turn,
            ..
        } in &mut self.members
        {
            let position = if self.teleports {
                random::point(&mut self.rng, self.half.x).into()
            } else {
                pose.position() + *velocity
            };
            let bounce = |at: f32, half: f32, speed: f32| {
                if at.abs() > half && at * speed > 0.0 {
                    -speed
                } else {
                    speed
                }
            };
            *velocity = Vec2::new(
                bounce(position.x, self.half.x, velocity.x),
                bounce(position.y, self.half.y, velocity.y),
            );
            let rotation = turn.to_world([pose.cos(), pose.sin()]);
            *pose = Pose::from_cos_sin(position, rotation.x, rotation.y);
            poses.push(*pose);
        }
    }

    /// Adds the members to a world, with shapes shared.
    pub fn insert(&self, world: &mut World, body: fn(hairline::Shape) -> Body) -> Vec<BodyId> {
        let shapes: Vec<_> = self.figures.iter().map(shape_of).collect();
        self.members
            .iter()
            .flat_map(|member| world.insert(body(shapes[member.figure].clone()).at(member.pose)))
            .collect()
    }

    /// A frame sets every pose, updates, and reads every contact.
    pub fn ours_in(
        &self,
        mut world: World,
        setting: Setting,
    ) -> impl FnMut(&[Pose]) -> usize + Send + use<> {
        let ids = self.insert(&mut world, Body::new);
        move |poses| {
            let mut poses = ids.iter().copied().zip(poses.iter().copied());
            let set = match setting {
                Setting::AllAtOnce => world.set_poses(poses),
                Setting::OneByOne => poses.try_for_each(|(id, pose)| world.set_pose(id, pose)),
            };
            set.expect("the bodies are there");
            world.update();
            let read = |pair: &hairline::ContactPair| {
                black_box((pair.a, pair.b, pair.contact.normal, pair.contact.depth));
            };
            world.contacts().inspect(read).count()
        }
    }

    pub fn ours(&self) -> impl FnMut(&[Pose]) -> usize + Send + use<> {
        self.ours_in(World::new(), Setting::AllAtOnce)
    }

    /// parry's tree with any narrow phase. As its docs advise, it is improved a little in each frame, or
    /// rebuilt if everything has jumped.
    fn tree<F: Fn([(usize, Pose); 2]) -> bool>(
        &self,
        collide: F,
    ) -> impl FnMut(&[Pose]) -> usize + use<F> {
        let shapes: Vec<SharedShape> = self.figures.iter().map(parry::shape).collect();
        let figures: Vec<u32> = self
            .members
            .iter()
            .map(|member| member.figure as u32)
            .collect();
        let boxes = self
            .members
            .iter()
            .map(|member| shapes[member.figure].compute_aabb(&parry::pose(member.pose)));
        let (mut tree, mut workspace) = (
            Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate()),
            BvhWorkspace::default(),
        );
        let teleports = self.teleports;
        move |poses| {
            for (index, (&figure, &pose)) in (0..).zip(figures.iter().zip(poses)) {
                tree.insert_or_update_partially(
                    shapes[figure as usize].compute_aabb(&parry::pose(pose)),
                    index,
                    0.0,
                );
            }
            if teleports {
                tree.rebuild(&mut workspace, BvhBuildStrategy::Binned);
            } else {
                tree.optimize_incremental(&mut workspace);
            }
            tree.refit(&mut workspace);
            let mut count = 0;
            tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| {
                count +=
                    usize::from(collide([a, b].map(|index| {
                        (figures[index as usize] as usize, poses[index as usize])
                    })));
            });
            count
        }
    }

    pub fn parry(&self) -> impl FnMut(&[Pose]) -> usize + use<> {
        let shapes: Vec<SharedShape> = self.figures.iter().map(parry::shape).collect();
        self.tree(move |[a, b]| {
            let contact = parry2d::query::contact(
                &parry::pose(a.1),
                &*shapes[a.0],
                &parry::pose(b.1),
                &*shapes[b.0],
                0.0,
            );
            matches!(black_box(&contact), Ok(Some(_)))
        })
    }

    pub fn mix(&self) -> impl FnMut(&[Pose]) -> usize + use<> {
        let shapes: Vec<box2d::Shape> = self.figures.iter().map(box2d::Shape::of).collect();
        self.tree(move |[a, b]| {
            black_box(&box2d::collide(&shapes[a.0], a.1, &shapes[b.0], b.1)).pointCount > 0
        })
    }
}

/// A crowd, and something that takes its poses and counts contacts.
pub type Runner<'a> = (Crowd, &'a mut dyn FnMut(&[Pose]) -> usize);

/// The frames before any is timed, in which buffers grow.
const WARM_UP: usize = 3;

/// Plays one frame. Gives its nanoseconds, and its count of contacts.
fn play((crowd, frame): &mut Runner, poses: &mut Vec<Pose>) -> (f64, usize) {
    crowd.advance(poses);
    let begun = Instant::now();
    let count = frame(poses);
    (begun.elapsed().as_nanos() as f64, count)
}

/// The nanoseconds of each of so many frames.
pub fn frame_times(frames: usize, mut runner: Runner) -> Vec<f64> {
    let mut poses = Vec::new();
    let mut times: Vec<f64> = (0..WARM_UP + frames)
        .map(|_| play(&mut runner, &mut poses).0)
        .collect();
    times.split_off(WARM_UP)
}

/// The runners take turns frame by frame, so that none finds its data in the cache. Gives each one's
/// time per body and frame in its best round of `frames` frames, which counts in rebuilds of a tree.
pub fn race<const N: usize>(
    effort: Effort,
    rounds: usize,
    frames: usize,
    mut runners: [Runner; N],
) -> [Score; N] {
    let [rounds, frames] = match effort {
        Effort::Full => [rounds, frames],
        Effort::Quick => [1, 2],
    };
    let mut scores = [Score::UNSET; N];
    let mut poses = Vec::new();
    for _ in 0..WARM_UP {
        for runner in &mut runners {
            play(runner, &mut poses);
        }
    }
    for _ in 0..rounds {
        let mut means = [0.0; N];
        for _ in 0..frames {
            for ((runner, mean), score) in runners.iter_mut().zip(&mut means).zip(&mut scores) {
                let (spent, count) = play(runner, &mut poses);
                *mean += spent / (frames * poses.len()) as f64;
                score.count = count;
            }
        }
        for (score, mean) in scores.iter_mut().zip(means) {
            score.nanoseconds = score.nanoseconds.min(mean);
        }
    }
    scores
}
