//! A frame in Bevy against the same frame on the plain library.
//!
//! `cargo bench` prints the rows. With `-- --quick` they run once and small,
//! which checks the counts and nothing else.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};
use std::time::{Duration, Instant};

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_hairline::hairline::{self, Body, BodyId, Pose, Shape};
use bevy_hairline::prelude::*;
use fastrand::Rng;

const SHAPES: usize = 1024;
const QUERY_SYSTEMS: usize = 5;

// In a frame, along each axis and in radians. The library's own benchmark has the same.
const MAX_SPEED: f32 = 0.035;
const MAX_SPIN: f32 = 0.05;

/// The first frames build trees, as a level does while it loads.
const WARM_UP_FRAMES: usize = 10;

/// A quaternion rounds an angle in another way, so a pair that barely meets may
/// count or not.
const COUNT_TOLERANCE: f64 = 0.001;

fn within(random: &mut Rng, half: f32) -> f32 {
    (2.0 * random.f32() - 1.0) * half
}

/// 3 to 8 points on an ellipse with half axes from 0.5 to 1.
fn any_shape(random: &mut Rng) -> Shape {
    let count = random.u32(3..=8);
    let radii = vec2(0.75 + within(random, 0.25), 0.75 + within(random, 0.25));
    let mut points = Vec::new();
    for corner in 0..count {
        let angle = (corner as f32 + 0.8 * random.f32()) * TAU / count as f32;
        points.push(Vec2::from_angle(angle) * radii);
    }
    Shape::polygon(points).expect("it is convex")
}

#[derive(Clone)]
struct Member {
    shape: Shape,
    position: Vec2,
    angle: f32,
    velocity: Vec2,
    spin: f32,
}

/// Polygons in a square that has an area of 4 for each.
fn crowd(count: usize, shapes: &[Shape], random: &mut Rng) -> Vec<Member> {
    let half = (count as f32).sqrt();
    let mut members = Vec::new();
    for _ in 0..count {
        members.push(Member {
            shape: shapes[random.usize(..shapes.len())].clone(),
            position: vec2(within(random, half), within(random, half)),
            angle: within(random, PI),
            velocity: vec2(within(random, MAX_SPEED), within(random, MAX_SPEED)),
            spin: within(random, MAX_SPIN),
        });
    }
    members
}

/// This is the game's work, and is not timed.
fn advance(members: &mut [Member]) {
    let half = (members.len() as f32).sqrt();
    for member in members {
        member.position += member.velocity;
        member.angle = (member.angle + member.spin) % TAU;
        let is_leaving = (member.position * member.velocity.signum()).cmpgt(Vec2::splat(half));
        member.velocity = Vec2::select(is_leaving, -member.velocity, member.velocity);
    }
}

/// The position and the angle of each that moves.
#[derive(Resource, Default)]
struct Poses(Vec<(Vec2, f32)>);

trait Rival {
    /// Takes the next poses. That is not timed.
    fn prepare(&mut self, poses: &Poses);

    /// Sets every pose, finds the collisions, and counts those that began or ended.
    fn frame(&mut self) -> usize;
}

struct Plain {
    world: hairline::World,
    ids: Vec<BodyId>,
    poses: Poses,
    batch: Vec<(BodyId, Pose)>,
}

impl Plain {
    fn new(moving: &[Member], still: &[Member]) -> Self {
        let mut world = hairline::World::new();
        let mut ids = Vec::new();
        for member in moving.iter().chain(still) {
            let body = Body::new(member.shape.clone()).at(Pose::new(member.position, member.angle));
            ids.push(world.insert(body).expect("the pose is finite"));
        }
        Self {
            world,
            ids,
            poses: Poses::default(),
            batch: Vec::new(),
        }
    }
}

impl Rival for Plain {
    fn prepare(&mut self, poses: &Poses) {
        self.poses.0.clone_from(&poses.0);
    }

    fn frame(&mut self) -> usize {
        self.batch.clear();
        for (&id, &(position, angle)) in self.ids.iter().zip(&self.poses.0) {
            self.batch.push((id, Pose::new(position, angle)));
        }
        self.world
            .set_poses(self.batch.iter().copied())
            .expect("the poses are finite");
        self.world.update();
        self.world.events().count()
    }
}

/// The place of an entity's pose.
#[derive(Component)]
struct Row(usize);

#[derive(Resource, Default)]
struct EventCount(usize);

fn set_transforms(mut movers: Query<(&Row, &mut Transform)>, poses: Res<Poses>) {
    for (row, mut transform) in &mut movers {
        let (position, angle) = poses.0[row.0];
        transform.translation = position.extend(0.0);
        transform.rotation = Quat::from_rotation_z(angle);
    }
}

fn count_events(
    mut started: MessageReader<CollisionStart>,
    mut ended: MessageReader<CollisionEnd>,
    mut count: ResMut<EventCount>,
) {
    count.0 = started.read().count() + ended.read().count();
}

fn components(member: &Member) -> (Collider, Transform) {
    let transform = Transform::from_translation(member.position.extend(0.0));
    (
        member.shape.clone().into(),
        transform.with_rotation(Quat::from_rotation_z(member.angle)),
    )
}

/// An app whose every update is one fixed step.
fn app(moving: &[Member], still: &[Member], still_kind: BodyKind) -> App {
    let mut app = App::new();
    let step = Time::<Fixed>::default().timestep();
    app.add_plugins((MinimalPlugins, HairlinePlugin::default()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(step))
        .init_resource::<Poses>()
        .init_resource::<EventCount>()
        .add_systems(FixedUpdate, set_transforms)
        .add_systems(FixedPostUpdate, count_events.after(HairlineSystems::Detect));
    for (row, member) in moving.iter().enumerate() {
        app.world_mut().spawn((components(member), Row(row)));
    }
    for member in still {
        app.world_mut().spawn((components(member), still_kind));
    }
    app
}

fn on_one_thread(mut app: App) -> App {
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app
}

/// They ask nothing, so what they add is the sync before each.
fn with_query_systems(mut app: App) -> App {
    for _ in 0..QUERY_SYSTEMS {
        app.add_systems(FixedUpdate, (|_: SpatialQuery| {}).after(set_transforms));
    }
    app
}

fn as_children(mut app: App) -> App {
    let world = app.world_mut();
    let movers = Vec::from_iter(world.query_filtered::<Entity, With<Row>>().iter(world));
    world.spawn(Transform::IDENTITY).add_children(&movers);
    app
}

impl Rival for App {
    fn prepare(&mut self, poses: &Poses) {
        self.world_mut()
            .resource_mut::<Poses>()
            .0
            .clone_from(&poses.0);
    }

    fn frame(&mut self) -> usize {
        self.update();
        self.world().resource::<EventCount>().0
    }
}

/// The time of each frame of each rival, by its name. They take turns frame by frame.
fn race<'a>(
    mut rivals: Vec<(&'a str, Box<dyn Rival>)>,
    moving: &mut [Member],
    frames: usize,
) -> BTreeMap<&'a str, Vec<Duration>> {
    let mut times: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    for frame in 0..WARM_UP_FRAMES + frames {
        advance(moving);
        let poses = Poses(
            moving
                .iter()
                .map(|member| (member.position, member.angle))
                .collect(),
        );
        // Whoever goes first finds more of its data in the cache.
        rivals.rotate_left(1);
        for (name, rival) in &mut rivals {
            rival.prepare(&poses);
            let start = Instant::now();
            let count = rival.frame();
            let time = start.elapsed();
            if frame >= WARM_UP_FRAMES {
                times.entry(*name).or_default().push(time);
                *counts.entry(*name).or_default() += count;
            }
        }
    }
    let expected = counts["plain"];
    let slack = (COUNT_TOLERANCE * expected as f64).ceil() as usize;
    let is_agreed = expected > 0
        && counts
            .values()
            .all(|count| count.abs_diff(expected) <= slack);
    assert!(is_agreed, "the counts of events do not agree: {counts:?}");
    times
}

fn print_row(name: &str, against: &str, ours: &[Duration], theirs: &[Duration]) {
    let mean_ms = |times: &[Duration]| {
        1000.0 * times.iter().sum::<Duration>().as_secs_f64() / times.len() as f64
    };
    let worst = |times: &[Duration]| times.iter().copied().max().unwrap_or_default();
    let worst_ratio = worst(ours).div_duration_f64(worst(theirs));
    let ours = mean_ms(ours);
    let theirs = mean_ms(theirs);
    let ratio = ours / theirs;
    println!(
        "| {name} | {against} | {ours:.2} ms | {theirs:.2} ms | {ratio:.2}× the time | {worst_ratio:.2}× |"
    );
}

fn main() {
    let is_quick = std::env::args().any(|argument| argument == "--quick");
    let (count, frames) = if is_quick { (300, 5) } else { (10_000, 600) };
    let random = &mut Rng::with_seed(1);
    let shapes = Vec::from_iter((0..SHAPES).map(|_| any_shape(random)));
    let mut moving = crowd(count, &shapes, random);
    // The still ones stand beside the others, so that every rival has the same events.
    let mut still = crowd(10 * count, &shapes, random);
    for member in &mut still {
        member.position.x += 2.0 * (10.0 * count as f32).sqrt();
    }

    let alone = || app(&moving, &[], BodyKind::Fixed);
    let beside = |kind| on_one_thread(app(&moving, &still, kind));
    let rivals: Vec<(&str, Box<dyn Rival>)> = vec![
        ("plain", Box::new(Plain::new(&moving, &[]))),
        (
            "plain beside movable",
            Box::new(Plain::new(&moving, &still)),
        ),
        ("alone", Box::new(on_one_thread(alone()))),
        ("beside fixed", Box::new(beside(BodyKind::Fixed))),
        ("beside movable", Box::new(beside(BodyKind::Movable))),
        (
            "querying",
            Box::new(with_query_systems(beside(BodyKind::Fixed))),
        ),
        ("children", Box::new(as_children(on_one_thread(alone())))),
        ("threaded", Box::new(alone())),
    ];
    let times = race(rivals, &mut moving, frames);

    let first = format!("A frame of {count} moving entities");
    let fixed = format!("The same beside {} fixed ones", still.len());
    let querying = format!("That, with {QUERY_SYSTEMS} systems that have a `SpatialQuery`");
    let movable = format!(
        "The first beside {} that are movable and still",
        still.len()
    );
    let children = "The first, as children of one entity";
    let threaded = "The first, with Bevy's multi-threaded executor";
    println!("| Row | Against | Ours | Theirs | Ratio | Of the worst frames |");
    println!("| --- | --- | --: | --: | --: | --: |");
    for (name, against, ours, theirs) in [
        (&*first, "The plain library", "alone", "plain"),
        (&fixed, "The first", "beside fixed", "alone"),
        (&querying, "The first", "querying", "alone"),
        (&movable, "The first", "beside movable", "alone"),
        (
            &movable,
            "The plain library, with those too",
            "beside movable",
            "plain beside movable",
        ),
        (children, "The plain library", "children", "plain"),
        (threaded, "The plain library", "threaded", "plain"),
    ] {
        print_row(name, against, &times[ours], &times[theirs]);
    }
}
