//! The rows about whole frames.

use std::sync::atomic::{
    AtomicUsize,
    Ordering::{Acquire, Release},
};
use std::time::Instant;

use hairline::{Body, Pose, World};
use hairline_oracle::CountingAllocator;

use crate::crowd::{Crowd, Setting, frame_times, race};
use crate::table::{Ratio, Rival, line, lone_figure};
use crate::timing::{Effort, largest_at_sixty_hertz};

/// About as many frames as pass between two rebuilds of our tree.
pub const ROUND: usize = 40;

pub fn crowd(effort: Effort) {
    for (name, count, rounds) in [("10,000", 10_000, 8), ("100,000", 100_000, 3)] {
        let crowd = Crowd::new(effort.size(count));
        // Each of ours follows a rival, so neither warms the cache for the other.
        let runners = [
            (crowd.clone(), &mut crowd.ours() as _),
            (crowd.clone(), &mut crowd.parry() as _),
            (
                crowd.clone(),
                &mut crowd.ours_in(World::new(), Setting::OneByOne) as _,
            ),
            (crowd.clone(), &mut crowd.mix() as _),
        ];
        let [ours, parry, singly, mix] = race(effort, rounds, ROUND, runners);
        line(
            &format!("Crowd of {name}"),
            ours,
            &[Rival::close("parry pipeline", parry)],
            Ratio::Speedup,
        );
        line(
            &format!("Crowd of {name}"),
            ours,
            &[Rival::box2d("mix", mix)],
            Ratio::Speedup,
        );
        let row = format!("Crowd of {name}, poses set one by one");
        line(
            &row,
            singly,
            &[Rival::close("parry pipeline", parry)],
            Ratio::Speedup,
        );
        line(&row, singly, &[Rival::box2d("mix", mix)], Ratio::Speedup);
    }
}

fn on_two_threads(mut frame: impl FnMut(&[Pose]) -> usize + Send) -> impl FnMut(&[Pose]) -> usize {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(2)
        .build()
        .expect("two threads start");
    move |poses| pool.install(|| frame(poses))
}

pub fn threads(effort: Effort) {
    let crowd = Crowd::new(effort.size(100_000) + if effort == Effort::Quick { 2000 } else { 0 });
    // Two worlds that share nothing show the most that a second thread can give on this machine.
    let (mut first, mut second) = (crowd.ours(), crowd.ours());
    let mut side_by_side = |poses: &[Pose]| {
        std::thread::scope(|scope| {
            scope.spawn(|| second(poses));
            first(poses)
        })
    };
    let runners = [
        (crowd.clone(), &mut on_two_threads(crowd.ours()) as _),
        (crowd.clone(), &mut crowd.ours() as _),
        (crowd.clone(), &mut side_by_side as _),
    ];
    let [two, one, mut apart] = race(effort, 6, ROUND, runners);
    apart.nanoseconds /= 2.0;
    assert_eq!(one.count, two.count);
    line(
        "Crowd of 100,000 on two threads",
        two,
        &[Rival::close("our own one thread", one)],
        Ratio::Speedup,
    );
    line(
        "Two such crowds, one on each thread",
        apart,
        &[Rival::close("our own one thread", one)],
        Ratio::Speedup,
    );
    lone_figure(
        "Passing a cache line between the two threads",
        &format!("{:.1}", hand_over_time(effort)),
    );
}

/// Nanoseconds for one thread to see the other's write. It tells whether their cores share a cache.
fn hand_over_time(effort: Effort) -> f64 {
    let (turn, turns, begun) = (AtomicUsize::new(0), effort.size(400_000), Instant::now());
    let play = |first| {
        for own in (first..turns).step_by(2) {
            for _ in (1..)
                .take_while(|_| turn.load(Acquire) != own)
                .filter(|tries: &u64| tries.is_multiple_of(4096))
            {
                std::thread::yield_now();
            }
            turn.store(own + 1, Release);
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(|| play(1));
        play(0);
    });
    begun.elapsed().as_nanos() as f64 / turns as f64
}

pub fn million(effort: Effort) {
    let (large, small) = (
        Crowd::new(effort.size(1_000_000)),
        Crowd::new(effort.size(10_000)),
    );
    let (mut frame, mut poses, mut first) =
        (None, Vec::with_capacity(large.members.len()), large.clone());
    let before = CountingAllocator::live_bytes();
    let frame = frame.insert(large.ours());
    for _ in 0..4 {
        first.advance(&mut poses);
        frame(&poses);
    }
    let count = poses.len();
    let [ours, own] = race(
        effort,
        2,
        ROUND,
        [(first.clone(), frame), (small.clone(), &mut small.ours())],
    );
    // The handles are the game's.
    let bytes =
        (CountingAllocator::live_bytes() - before) as usize / count - size_of::<hairline::BodyId>();
    line(
        "Crowd of 1,000,000, time per body",
        ours,
        &[Rival::unlike("our own at 10,000", own)],
        Ratio::Cost,
    );
    lone_figure(
        "Memory per body in a crowd of 1,000,000",
        &format!("{bytes} bytes"),
    );
}

/// A world of fixed polygons at the crowd's density.
pub fn level(count: usize) -> World {
    let (mut world, mut resting) = (World::new(), Crowd::new(count + 1));
    resting.members.remove(0);
    resting.insert(&mut world, Body::fixed);
    world
}

pub fn at_rest(effort: Effort) {
    let (movers, resting) = (Crowd::new(effort.size(1000)), effort.size(100_000));
    let mut scattered = movers.clone();
    scattered.half = Crowd::new(resting).half;
    for member in &mut scattered.members {
        member.pose = crate::pairs::any_pose(&mut scattered.rng, 2.0 * scattered.half.x);
    }
    for (row, movers) in [
        ("A crowd of 1,000 moving among 100,000 at rest", movers),
        ("1,000 moving, scattered among 100,000 at rest", scattered),
    ] {
        let [among, alone] = race(
            effort,
            30,
            ROUND,
            [
                (
                    movers.clone(),
                    &mut movers.ours_in(level(resting), Setting::AllAtOnce),
                ),
                (movers.clone(), &mut movers.ours()),
            ],
        );
        line(
            row,
            among,
            &[Rival::unlike("the same 1,000 alone", alone)],
            Ratio::Cost,
        );
    }
}

/// The largest crowd whose worst frame takes a sixtieth of a second.
pub fn sixty_hertz(effort: Effort) {
    for (name, is_threaded) in [("one thread", false), ("two threads", true)] {
        let count = largest_at_sixty_hertz(effort, 75_000, |count, frames| {
            let crowd = Crowd::new(count);
            if is_threaded {
                frame_times(frames, (crowd.clone(), &mut on_two_threads(crowd.ours())))
            } else {
                frame_times(frames, (crowd.clone(), &mut crowd.ours()))
            }
        });
        let row = format!("Largest crowd whose worst frame fits 60 Hz, {name}");
        lone_figure(&row, &format!("{count} bodies"));
    }
}
