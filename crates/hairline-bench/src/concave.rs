//! Concave outlines.

use std::f32::consts::TAU;
use std::hint::black_box;

use hairline::Shape;
use hairline_oracle::Figure;
use hairline_oracle::random::{self, Rng};
use parry2d::shape::SharedShape;

use crate::pairs::{Pairs, shape_of};
use crate::parry;
use crate::table::{Ratio, Rival, line};
use crate::timing::{Effort, race, seed};

/// A lobed outline with a slightly rough edge, like a traced sprite.
fn blob(rng: &mut Rng, count: u32) -> Vec<[f32; 2]> {
    let (lobes, phase) = (rng.u32(3..=7) as f32, random::between(rng, 0.0, TAU));
    let point = |i: u32| {
        let angle = TAU * i as f32 / count as f32;
        let radius = 0.7
            + 0.25 * (lobes * angle + phase).sin()
            + random::between(rng, -1.0, 1.0) / count as f32;
        [radius * angle.cos(), radius * angle.sin()]
    };
    (0..count).map(point).collect()
}

fn outline(rng: &mut Rng) -> Figure {
    let count = rng.u32(30..=300);
    Figure::new(blob(rng, count))
}

/// parry gets the same convex parts as we do.
fn compound(figure: &Figure) -> SharedShape {
    let parts = shape_of(figure).parts().into_iter().filter_map(|part| {
        let points = part.points.iter().map(|point| point.to()).collect();
        let convex = SharedShape::convex_polyline_unmodified(points)?;
        Some((parry2d::math::Pose::IDENTITY, convex))
    });
    SharedShape::compound(parts.collect())
}

/// parry gives the push out of the deepest part, which need not part the shapes.
pub fn contact(effort: Effort) {
    let mut pairs = Pairs::scattered(effort, [outline; 2]);
    pairs.pairs.truncate(2000);
    let mut parry = pairs.round(compound, parry::pose, |a, pose_a, b, pose_b| {
        let contact = parry2d::query::contact(&pose_a, &**a, &pose_b, &**b, 0.0);
        matches!(black_box(&contact), Ok(Some(_)))
    });
    let mut ours = pairs.ours(|a, b| black_box(&a.contact(b)).is_some());
    let [ours, parry] = race(effort, pairs.pairs.len(), [&mut ours, &mut parry]);
    line(
        "`contact`, concave outlines of 30 to 300 points",
        ours,
        &[Rival::close("parry `Compound`", parry)],
        Ratio::Cost,
    );
}

pub fn overlaps(effort: Effort) {
    let pairs = Pairs::scattered(effort, [outline; 2]);
    let mut parry = pairs.round(compound, parry::pose, |a, pose_a, b, pose_b| {
        parry2d::query::intersection_test(&pose_a, &**a, &pose_b, &**b)
            .is_ok_and(|found| found.intersecting)
    });
    let [ours, parry] = race(
        effort,
        pairs.pairs.len(),
        [&mut pairs.ours(|a, b| a.overlaps(b)), &mut parry],
    );
    line(
        "`overlaps`, concave outlines of 30 to 300 points",
        ours,
        &[Rival::close("parry `Compound`", parry)],
        Ratio::Speedup,
    );
}

pub fn build(effort: Effort) {
    let spiky = |rng: &mut Rng, count| random::star(rng, count, 50.0, 100.0);
    let gear = |_: &mut Rng, count| {
        let point = |i: u32| {
            hairline::Pose::new([0.0; 2], TAU * i as f32 / count as f32)
                .to_world([60.0 + 40.0 * (i % 2) as f32, 0.0])
        };
        (0..count).map(|i| point(i).into()).collect()
    };
    let makers = [
        ("lobed", blob as fn(&mut Rng, u32) -> _),
        ("toothed", gear),
        ("randomly spiked", spiky),
    ];
    for (name, make) in makers {
        // The small round builds ten different outlines, so that the CPU cannot learn one by heart.
        let (rng, size) = (&mut Rng::with_seed(seed()), effort.size(10_000) as u32);
        let (large, small) = (
            vec![make(rng, size)],
            (0..10).map(|_| make(rng, size / 10)).collect(),
        );
        let parts = |outlines: &Vec<Vec<[f32; 2]>>| {
            outlines
                .iter()
                .flat_map(Shape::polygon)
                .filter(|shape| !shape.is_convex())
                .count()
        };
        let [large, mut small] = race(effort, 1, [&mut || parts(&large), &mut || parts(&small)]);
        small.nanoseconds /= 10.0;
        line(
            &format!("Building a {name} outline of 10,000 points"),
            large,
            &[Rival::unlike("our own at 1,000", small)],
            Ratio::Cost,
        );
    }
}
