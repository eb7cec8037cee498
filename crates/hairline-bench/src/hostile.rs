//! Layouts that break grids, sweeps or trees.

use hairline::Vec2;
use hairline_oracle::Figure;
use hairline_oracle::random::{self, between};

use crate::crowd::{Crowd, Member, race};
use crate::frames::ROUND;
use crate::table::{Ratio, Rival, line};
use crate::timing::Effort;

fn put(member: &mut Member, position: impl Into<[f32; 2]>) {
    member.pose = member.pose.with_position(position);
}

fn resized(figure: &Figure, factor: f32) -> Figure {
    Figure::new(
        figure
            .outer
            .iter()
            .map(|point| point.map(|value| value * factor))
            .collect(),
    )
}

fn one_huge(crowd: &mut Crowd) {
    crowd.figures.push(resized(&crowd.figures[0], crowd.half.x));
    crowd.members[0].figure = 1024;
    put(&mut crowd.members[0], Vec2::ZERO);
}

/// Sizes from 0.1 to 1,000, with each tenfold size ten times as rare.
fn spread(crowd: &mut Crowd) {
    for (index, figure) in crowd.figures.iter_mut().enumerate() {
        *figure = resized(figure, 0.1 * 10f32.powf(index as f32 / 1023.0 * 4.0));
    }
    crowd.half *= 4.0;
    for (index, member) in crowd.members.iter_mut().enumerate() {
        member.figure = (1023.0 / 4.0 * (10_000.0 / (index % 10_000 + 1) as f32).log10()) as usize;
        put(member, member.pose.position() * 4.0);
    }
}

fn lasers(crowd: &mut Crowd) {
    crowd.figures.push(Figure::new(vec![
        [-50.0, -0.5],
        [50.0, -0.5],
        [50.0, 0.5],
        [-50.0, 0.5],
    ]));
    for member in crowd.members.iter_mut().step_by(100) {
        let pose = hairline::Pose::from_degrees(
            member.pose.position(),
            if crowd.rng.bool() { 45.0 } else { -45.0 },
        );
        *member = Member {
            figure: 1024,
            pose,
            turn: Default::default(),
            ..*member
        };
    }
}

fn in_line(crowd: &mut Crowd, way: Vec2) {
    let half = crowd.members.len() as f32;
    crowd.half = Vec2::new(half, half);
    for member in &mut crowd.members {
        put(member, way * between(&mut crowd.rng, -half, half));
        member.velocity = way * member.velocity.x;
    }
}

fn clumps(crowd: &mut Crowd) {
    crowd.half = Vec2::new(1e6, 1e6);
    for clump in crowd.members.chunks_mut(500) {
        let center = Vec2::from(random::point(&mut crowd.rng, 1e5));
        clump
            .iter_mut()
            .for_each(|member| put(member, center + random::point(&mut crowd.rng, 11.0).into()));
    }
}

type Layout = (&'static str, fn(&mut Crowd));

const LAYOUTS: [Layout; 7] = [
    ("One huge body among tiny ones", one_huge),
    ("Sizes spread 1:10,000", spread),
    ("Long diagonal lasers", lasers),
    ("One row", |crowd| in_line(crowd, Vec2::new(1.0, 0.0))),
    ("One column", |crowd| in_line(crowd, Vec2::new(0.0, 1.0))),
    ("Dense clumps far apart", clumps),
    ("Everyone teleporting", |crowd| crowd.teleports = true),
];

pub fn layouts(effort: Effort) {
    for (name, arrange) in LAYOUTS {
        let [small, large] = [10_000, 100_000].map(|count| {
            let mut crowd = Crowd::new(effort.size(count));
            arrange(&mut crowd);
            crowd
        });
        let [ours, parry] = race(
            effort,
            2,
            10,
            [
                (small.clone(), &mut small.ours()),
                (small.clone(), &mut small.parry()),
            ],
        );
        line(
            &format!("{name}, 10,000"),
            ours,
            &[Rival::close("parry pipeline", parry)],
            Ratio::Speedup,
        );
        let [mut more, ours] = race(
            effort,
            2,
            10,
            [
                (large.clone(), &mut large.ours()),
                (small.clone(), &mut small.ours()),
            ],
        );
        more.nanoseconds *= 10.0;
        line(
            &format!("{name}, ten times the bodies"),
            more,
            &[Rival::unlike("our own at 10,000", ours)],
            Ratio::Cost,
        );
    }
}

pub fn drift(effort: Effort) {
    let crowd = Crowd::new(effort.size(2000));
    let (mut ours, mut parry, mut drifted, mut poses) =
        (crowd.ours(), crowd.parry(), crowd, Vec::new());
    for _ in 0..effort.size(10_000) {
        drifted.advance(&mut poses);
        ours(&poses);
        parry(&poses);
    }
    let [ours, parry] = race(
        effort,
        5,
        ROUND,
        [(drifted.clone(), &mut ours), (drifted, &mut parry)],
    );
    line(
        "A crowd of 2,000 after 10,000 frames of drift",
        ours,
        &[Rival::close("parry pipeline", parry)],
        Ratio::Speedup,
    );
}
