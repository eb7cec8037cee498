//! Every set of vector instructions must give the same bits. `{:?}` prints each
//! f32 in full.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use hairline_oracle::random::{self, Rng};

use crate::math::on_every_backend;
use crate::{Pose, Rect, RectBatch, Shape, VectorLevel};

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
    if rng.bool() {
        let ([cos, sin], count) = (random::quarter_turn(rng), rng.u32(1..6));
        let shape = Shape::polygon(random::on_grid(rng, count, 3, 0.5)).unwrap();
        let position = [0; 2].map(|_| rng.i32(-2..=2) as f32 * 0.5);
        return (
            shape.rounded(0.5 * rng.u32(..2) as f32).unwrap(),
            Pose::from_cos_sin(position, cos, sin),
        );
    }
    let figure = if rng.u32(..6) == 0 {
        random::concave(rng, 1.0)
    } else {
        random::convex(rng, 1.0)
    };
    let shape = Shape::polygon_with_holes(figure.outer, figure.holes)
        .unwrap()
        .rounded(figure.radius)
        .unwrap();
    (
        shape,
        Pose::from_cos_sin(
            random::point(rng, 1.0),
            figure.rotation[0],
            figure.rotation[1],
        ),
    )
}

#[test]
fn pair_queries_agree_at_every_vector_level() {
    assert_same(|| {
        let mut rng = Rng::with_seed(1);
        let case = |_| {
            let (a, b) = (any_shape(&mut rng), any_shape(&mut rng));
            let (a, b) = (a.0.at(a.1), b.0.at(b.1));
            let verdicts = (a.relation(b), a.is_within(b, 0.25));
            format!(
                "{:?}",
                (
                    verdicts,
                    a.contact(b),
                    a.manifold(b),
                    a.distance(b),
                    a.pushed_out_of(b)
                )
            )
        };
        (0..10_000).map(case).collect()
    });
}

#[test]
fn rectangle_batches_agree_at_every_vector_level() {
    assert_same(|| {
        let mut rng = Rng::with_seed(2);
        let mut rect =
            || Rect::from_corners(random::point(&mut rng, 9.0), random::point(&mut rng, 9.0));
        let (batch, mut found): (RectBatch<Rect>, _) =
            ((0..1500).map(|_| rect()).collect(), Vec::new());
        let case = |_| {
            batch.overlapping(rect(), &mut found);
            format!("{found:?}")
        };
        (0..20).map(case).collect()
    });
}

#[test]
fn the_replay_gives_its_hash_at_every_vector_level() {
    for (level, hash) in on_every_backend(crate::replay::replay) {
        assert_eq!(hash, crate::replay::EXPECTED, "on {level}");
    }
}
