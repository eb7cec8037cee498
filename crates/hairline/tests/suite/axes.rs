use hairline::{Shape, Vec2};

use crate::common::*;

#[test]
fn the_separating_axis_carries_both_shadows() {
    let a = boxed([5.0, 0.0], [7.0, 1.0]);
    let b = boxed([0.0, 0.0], [2.0, 3.0]);
    let axis = here(&a).separating_axis(here(&b)).unwrap();
    assert_eq!((axis.direction, axis.gap), (Vec2::new(1.0, 0.0), 3.0));
    assert_eq!(
        [axis.a.min, axis.a.max, axis.b.min, axis.b.max],
        [5.0, 7.0, 0.0, 2.0]
    );
    assert_eq!(here(&a).axes(here(&b)).len(), 2);
    assert_eq!(
        a.at([-3.0, 0.0]).separating_axis(here(&b)).unwrap().gap,
        0.0
    );
    assert_eq!(a.at([-3.5, 0.0]).separating_axis(here(&b)), None);
}

#[test]
fn the_widest_candidate_axis_gives_the_verdict_and_the_depth() {
    for seed in 0..cases(3000) {
        let rng = &mut Rng::with_seed(seed);
        let [a, b] =
            [0; 2].map(|_| Twin::of(&random::convex(rng, 1.0).at(random::point(rng, 0.8))));
        let a = a.placed();
        let b = b.placed();
        let widest = a
            .axes(b)
            .iter()
            .map(|axis| axis.gap)
            .fold(f32::MIN, f32::max);
        match a.contact(b) {
            Some(contact) => assert_near(-widest, contact.depth.into(), 1e-5),
            None => assert!(widest > 0.0, "seed {seed}"),
        }
    }
}

#[test]
fn concave_shapes_have_an_axis_exactly_when_their_hulls_do() {
    let mut interlocked = 0;
    for seed in 0..cases(3000) {
        let rng = &mut Rng::with_seed(seed);
        let figures = [0; 2].map(|_| random::concave(rng, 1.0).at(random::point(rng, 1.5)));
        let [a, b] = figures.each_ref().map(Twin::of);
        let hulls = figures.map(|figure| Shape::convex_hull(figure.outer).unwrap());
        let axis = a.placed().separating_axis(b.placed());
        assert_eq!(
            axis.is_none(),
            hulls[0].at(a.pose).overlaps(hulls[1].at(b.pose)),
            "seed {seed}"
        );
        assert!(axis.is_none_or(|axis| axis.a.min >= axis.b.max - 1e-6));
        interlocked += u32::from(axis.is_none() && !a.placed().overlaps(b.placed()));
    }
    assert!(interlocked > 20);
}
