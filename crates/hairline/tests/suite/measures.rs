//! Closest points and margins.

use hairline::Shape;
use hairline_oracle::{Figure, distance};

use crate::common::*;

#[test]
fn closest_points_lie_on_the_shapes_and_span_the_gap() {
    for seed in 0..cases(500) {
        let rng = &mut Rng::with_seed(seed);
        let [first, second] = [0; 2].map(|_| {
            let figure = if rng.bool() {
                random::concave(rng, 1.0)
            } else {
                random::convex(rng, 1.0)
            };
            figure.at(random::point(rng, 3.0))
        });
        let a = Twin::of(&first);
        let b = Twin::of(&second);
        let a = a.placed();
        let b = b.placed();
        let Some([on_a, on_b]) = a.closest_points(b) else {
            assert!(a.overlaps(b));
            continue;
        };
        let gap = distance(&first, &second);
        assert_near((on_a - on_b).length(), gap, 1e-6);
        assert!(distance(&Figure::new(vec![on_a.into()]), &first) < 1e-6);
        assert!(distance(&Figure::new(vec![on_b.into()]), &second) < 1e-6);
        // The margin is exact, so the two f32 values around the true gap fall
        // on either side.
        assert!(
            a.is_within(b, (gap as f32).next_up()) && !a.is_within(b, (gap as f32).next_down()),
            "seed {seed}"
        );
    }
}

#[test]
fn a_margin_equal_to_the_gap_is_within() {
    let ball = Shape::circle(2.0).unwrap();
    let block = boxed([-1.0; 2], [0.0; 2]);
    let is_within = |margin| ball.at([3.0, 4.0]).is_within(here(&block), margin);
    assert_eq!(
        [3.0, 3f32.next_down(), f32::INFINITY, f32::NAN].map(is_within),
        [true, false, true, false]
    );
}
