//! Every set of vector instructions must give the same bits. `{:?}` prints each
//! f32 in full.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use hairline_oracle::Figure;
use hairline_oracle::random::{self, Rng};

use crate::math::on_every_backend;
use crate::{Pose, Rect, RectBatch, Relation, Shape, VectorLevel};

fn assert_same(work: impl Fn() -> Vec<String>) {
    let [(first, scalar), others @ ..] = on_every_backend(work);
    assert_eq!(first, VectorLevel::Scalar);
    for (level, results) in others {
        assert_eq!(results.len(), scalar.len());
        for (case, (got, expected)) in results.iter().zip(&scalar).enumerate() {
            assert_eq!(got, expected, "case {case} on {level}");
        }
    }
}

fn any_shape(rng: &mut Rng) -> (Shape, Pose) {
    let mut figure;
    if rng.bool() {
        // On a lattice, where ties and exact touches are common.
        let count = rng.u32(1..6);
        figure = Figure::new(random::on_grid(rng, count, 3, 0.5));
        figure.radius = 0.5 * rng.u32(..2) as f32;
        figure.rotation = random::quarter_turn(rng);
        figure.position = [0; 2].map(|_| rng.i32(-2..=2) as f32 * 0.5);
    } else {
        figure = match rng.u32(..6) {
            0 => random::concave(rng, 1.0),
            _ => random::convex(rng, 1.0),
        };
        figure.position = random::point(rng, 1.0);
    }
    let [cos, sin] = figure.rotation;
    let pose = Pose::from_cos_sin(figure.position, cos, sin);
    let shape = Shape::polygon_with_holes(figure.outer, figure.holes).unwrap();
    (shape.rounded(figure.radius).unwrap(), pose)
}

fn any_rect(rng: &mut Rng) -> Rect {
    Rect::from_corners(random::point(rng, 9.0), random::point(rng, 9.0))
}

#[test]
fn pair_queries_agree_at_every_vector_level() {
    assert_same(|| {
        let rng = &mut Rng::with_seed(1);
        let mut results = Vec::new();
        for _ in 0..10_000 {
            let (shape_a, pose_a) = any_shape(rng);
            let (shape_b, pose_b) = any_shape(rng);
            let a = shape_a.at(pose_a);
            let b = shape_b.at(pose_b);
            let verdicts = (a.relation(b), a.is_within(b, 0.25));
            let contacts = (a.contact(b), a.manifold(b));
            let measures = (a.distance(b), a.pushed_out_of(b));
            results.push(format!("{verdicts:?} {contacts:?} {measures:?}"));
        }
        results
    });
}

#[test]
fn batches_agree_with_single_calls_at_every_vector_level() {
    assert_same(|| {
        let rng = &mut Rng::with_seed(3);
        let shapes: Vec<_> = (0..20_002).map(|_| any_shape(rng)).collect();
        let mut pairs = Vec::new();
        for [(shape_a, pose_a), (shape_b, pose_b)] in shapes.as_chunks().0 {
            let a = shape_a.at(*pose_a);
            let b = shape_b.at(*pose_b);
            pairs.push([a, b]);
            // This one is as near to touching as f32 allows.
            pairs.push([shape_a.at(a.pushed_out_of(b)), b]);
        }
        let mut verdicts = Vec::new();
        let mut contacts = Vec::new();
        crate::overlaps_each(&pairs, &mut verdicts);
        crate::contacts_each(&pairs, &mut contacts);

        let mut results = Vec::new();
        let mut touching = 0;
        for (place, &[a, b]) in pairs.iter().enumerate() {
            let result = format!("{:?}", (verdicts[place], contacts[place]));
            assert_eq!(result, format!("{:?}", (a.overlaps(b), a.contact(b))));
            touching += usize::from(a.relation(b) == Relation::Touching);
            results.push(result);
        }
        assert!(touching > 500, "only {touching} pairs touch");
        results
    });
}

#[test]
fn rectangle_batches_agree_at_every_vector_level() {
    assert_same(|| {
        let rng = &mut Rng::with_seed(2);
        let batch: RectBatch<Rect> = (0..1500).map(|_| any_rect(rng)).collect();
        let mut found = Vec::new();
        let mut results = Vec::new();
        for _ in 0..20 {
            batch.overlapping(any_rect(rng), &mut found);
            results.push(format!("{found:?}"));
        }
        results
    });
}

#[test]
fn the_replay_gives_its_hash_at_every_vector_level() {
    for (level, hash) in on_every_backend(crate::replay::replay) {
        assert_eq!(hash, crate::replay::EXPECTED, "on {level}");
    }
}
