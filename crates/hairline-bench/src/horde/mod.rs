//! Circles that press towards one point, among pillars, in Hairline and in two physics engines.
//!
//! Lengths are in metres, as the engines advise. They have their default settings, but for gravity,
//! friction and turning, which a horde does without.

mod box2d;
mod ours;
mod rapier;

use std::time::Instant;

use hairline::{Body, Shape, Vec2, World};
use hairline_oracle::random::{self, Rng};

use crate::table::{Ratio, Rival, line, lone_figure};
use crate::timing::{Effort, FRAMES, Score, seed};

const RADIUS: f32 = 0.5;
const PILLAR_SIDE: f32 = 2.5;
const PILLAR_SPACING: f32 = 10.0;
const FRAME_TIME: f32 = 1.0 / 60.0;

/// A twelfth of a width in each frame.
const SPEED: f32 = 5.0;

/// The frames in which a horde closes up, before any is timed.
const GATHERING: usize = 150;

/// The overlap is measured in one frame of this many.
const SAMPLING: usize = 50;

/// The numbers of rounds that are tried, for the least that leaves no more overlap than a rival.
const ROUNDS: [u32; 15] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16, 24, 32, 64];

struct Layout {
    pillars: Vec<Vec2>,
    chasers: Vec<Vec2>,
}

impl Layout {
    /// The chasers stand close together round the origin, and overlap nothing.
    fn new(count: usize) -> Self {
        let half = 2.0 * RADIUS * (count as f32).sqrt();
        let lattice = |spacing: f32, offset: f32| {
            let last = (half / spacing) as i32;
            let at = move |step: i32| (step as f32 + offset) * spacing;
            (-last..=last).flat_map(move |y| (-last..=last).map(move |x| Vec2::new(at(x), at(y))))
        };
        let pillars: Vec<Vec2> = lattice(PILLAR_SPACING, 0.5).collect();
        let rng = &mut Rng::with_seed(seed());
        let mut chasers = Vec::new();
        for place in lattice(2.2 * RADIUS, 0.0) {
            let place = place + random::point(rng, 0.1 * RADIUS).into();
            let is_clear = |pillar: &Vec2| {
                let between = place - *pillar;
                between.x.abs().max(between.y.abs()) > 0.5 * PILLAR_SIDE + RADIUS
            };
            if pillars.iter().all(is_clear) {
                chasers.push(place);
            }
        }
        chasers.sort_by(|a, b| a.length().total_cmp(&b.length()));
        chasers.truncate(count);
        // Enemies are not made in the order of their places.
        rng.shuffle(&mut chasers);
        Self { pillars, chasers }
    }
}

fn velocity_at(position: Vec2) -> Vec2 {
    -position.normalize_or_zero() * SPEED
}

trait Horde {
    /// Steers each chaser, and makes one step.
    fn frame(&mut self);

    fn positions(&self) -> Vec<Vec2>;
}

/// What was measured of one horde.
struct Outcome {
    /// In nanoseconds.
    frames: Vec<f64>,
    /// The depths of all the overlaps of two chasers, per chaser, as a share of its width.
    overlap: f64,
}

impl Outcome {
    fn score(&self, count: usize) -> Score {
        let mean = self.frames.iter().sum::<f64>() / self.frames.len() as f64;
        Score {
            nanoseconds: mean / count as f64,
            count,
        }
    }
}

fn overlap_of(positions: &[Vec2]) -> f64 {
    let mut world = World::new();
    let ball = Body::new(Shape::circle(RADIUS).expect("it is a size"));
    for &position in positions {
        let inserted = world.insert(ball.clone().at(position));
        inserted.expect("the engine has not blown up");
    }
    world.update();
    let depth: f32 = world.contacts().map(|pair| pair.contact.depth).sum();
    f64::from(depth / (2.0 * RADIUS)) / positions.len() as f64
}

/// The hordes take turns, frame by frame.
fn race<const N: usize>(frames: usize, mut hordes: [&mut dyn Horde; N]) -> [Outcome; N] {
    let mut outcomes = [(); N].map(|()| Outcome {
        frames: Vec::new(),
        overlap: 0.0,
    });
    for horde in &mut hordes {
        (0..GATHERING.min(frames)).for_each(|_| horde.frame());
    }
    for frame in 0..frames {
        for (horde, outcome) in hordes.iter_mut().zip(&mut outcomes) {
            let begun = Instant::now();
            horde.frame();
            outcome.frames.push(begun.elapsed().as_nanos() as f64);
            if frame % SAMPLING == 0 {
                let samples = frames.div_ceil(SAMPLING);
                outcome.overlap += overlap_of(&horde.positions()) / samples as f64;
            }
        }
    }
    outcomes
}

/// The fewest rounds that leave no more than this `overlap`, or else the most that are tried.
fn rounds_to_match(layout: &Layout, frames: usize, overlap: f64) -> u32 {
    let too_few = ROUNDS.partition_point(|&rounds| {
        let [ours] = race(frames, [&mut ours::Horde::new(layout, rounds)]);
        ours.overlap > overlap
    });
    ROUNDS[too_few.min(ROUNDS.len() - 1)]
}

pub fn chasers(effort: Effort) {
    let frames = if effort == Effort::Full { FRAMES } else { 2 };
    for (name, count) in [("2,000", 2000), ("10,000", 10_000)] {
        let count = effort.size(count);
        let layout = &Layout::new(count);
        // Each library plays the same game every time, so a rehearsal tells its overlap.
        let [box2d, rapier] = race(
            frames,
            [
                &mut box2d::Horde::new(layout),
                &mut rapier::Horde::new(layout),
            ],
        );
        let rounds = rounds_to_match(layout, frames, box2d.overlap.min(rapier.overlap));

        let [ours, box2d, rapier] = race(
            frames,
            [
                &mut ours::Horde::new(layout, rounds),
                &mut box2d::Horde::new(layout),
                &mut rapier::Horde::new(layout),
            ],
        );
        for (engine, theirs) in [("Box2D", box2d), ("rapier", rapier)] {
            let row = format!("A horde of {name}, with {rounds} rounds");
            let rival = Rival::close(engine, theirs.score(count));
            line(&row, ours.score(count), &[rival], Ratio::Speedup);
            let [ours, theirs] = [ours.overlap, theirs.overlap].map(|overlap| 100.0 * overlap);
            println!("| Its overlap | {engine} | {ours:.1}% | {theirs:.1}% | | | |");
        }
    }
}

/// The largest horde whose worst frame takes a sixtieth of a second, with four rounds.
pub fn sixty_hertz(effort: Effort) {
    let count = crate::timing::largest_at_sixty_hertz(effort, 10_000, |count, frames| {
        let horde = &mut ours::Horde::new(&Layout::new(count), 4);
        let [outcome] = race(frames, [horde]);
        outcome.frames
    });
    let row = "Largest horde whose worst frame fits 60 Hz";
    lone_figure(row, &format!("{count} bodies"));
}
