//! Many pairs at once.

use hairline::{Placed, Pose, Shape, Tile, TileGrid, Vec2, contacts_each, overlaps_each};
use hairline_oracle::{CountingAllocator, Figure, Verdict};

use crate::common::*;

/// `{:?}` prints each f32 in full, with the sign of a zero.
#[track_caller]
fn assert_same_as_single_calls(pairs: &[[Placed; 2]]) {
    // What an earlier call has left in the lists must not show.
    let ball = circle(1.0);
    let mut verdicts = vec![true; 70];
    let mut contacts = vec![ball.at([0.0, 0.0]).contact(ball.at([1.0, 0.0])); 70];
    overlaps_each(pairs, &mut verdicts);
    contacts_each(pairs, &mut contacts);
    assert_eq!([verdicts.len(), contacts.len()], [pairs.len(); 2]);
    for (place, &[a, b]) in pairs.iter().enumerate() {
        assert_eq!(verdicts[place], a.overlaps(b), "{a:?} {b:?}");
        assert_eq!(
            format!("{:?}", contacts[place]),
            format!("{:?}", a.contact(b)),
            "{a:?} {b:?}"
        );
    }
}

fn placed(twins: &[[Twin; 2]]) -> Vec<[Placed<'_>; 2]> {
    twins
        .iter()
        .map(|[a, b]| [a.placed(), b.placed()])
        .collect()
}

/// Its origin may be inside it or not.
fn any_figure(rng: &mut Rng, size: f32) -> Figure {
    let mut figure = match rng.u32(..8) {
        0 => random::concave(rng, size),
        1..4 => random::convex(rng, size),
        _ => Figure::new(random::polygon(rng, size)),
    };
    if figure.outer.len() <= 3 {
        let [x, y] = random::point(rng, size);
        for point in &mut figure.outer {
            *point = [point[0] + x, point[1] + y];
        }
    }
    figure.rotation = random::rotation(rng);
    figure.at(random::point(rng, 1.5 * size))
}

#[test]
fn verdicts_are_those_of_the_oracle() {
    let rng = &mut Rng::with_seed(1);
    let figures: Vec<[Figure; 2]> = (0..cases(1500))
        .map(|_| [any_figure(rng, 1.0), any_figure(rng, 1.0)])
        .collect();
    let twins: Vec<_> = figures
        .iter()
        .map(|pair| pair.each_ref().map(Twin::of))
        .collect();
    let mut verdicts = Vec::new();
    overlaps_each(&placed(&twins), &mut verdicts);
    for ([a, b], verdict) in figures.iter().zip(verdicts) {
        let expected = hairline_oracle::relation(a, b) == Verdict::Overlapping;
        assert_eq!(verdict, expected, "{a:?} {b:?}");
    }
}

#[test]
fn answers_are_those_of_single_calls_at_any_scale_and_at_the_very_edge() {
    let rng = &mut Rng::with_seed(2);
    for size in [1e-24, 1e-18, 1e-6, 1.0, 16.0, 1e8] {
        let mut twins = Vec::new();
        for place in 0..cases(2000) {
            let mut a = Twin::of(&any_figure(rng, size));
            let b = Twin::of(&any_figure(rng, size));
            if place % 2 == 0 {
                a.pose = a.pose.with_position(beside(rng, a.placed(), b.placed()));
            }
            twins.push([a, b]);
        }
        assert_same_as_single_calls(&placed(&twins));
    }
}

/// These touch where their outer circles do, or their inner ones.
#[test]
fn shapes_that_meet_on_their_bounding_circles_get_the_exact_verdict() {
    let rng = &mut Rng::with_seed(3);
    let shapes = [
        circle(1.0),
        Shape::rect(2.0, 2.0).unwrap(),
        polygon("(1, 0) (0, 1) (-1, 0) (0, -1)"),
        polygon("(-1, 0) (1, 0)"),
        polygon("(1, 0)"),
        polygon("(-1, 0)"),
        polygon("(0, 0)"),
    ];
    let mut pairs = Vec::new();
    for _ in 0..cases(20_000) {
        // A rotation that is not quite of unit length scales its shape.
        let length = 1.0 + f32::EPSILON * rng.i32(-6..=6) as f32;
        let [cos, sin] = random::rotation(rng).map(|value| value * length);
        let distance = rng.u32(..3) as f32 + f32::EPSILON * rng.i32(-4..=4) as f32;
        let pair = [Vec2::ZERO, Vec2::new(cos, sin) * distance].map(|position| {
            shapes[rng.usize(..shapes.len())].at(Pose::from_cos_sin(position, cos, sin))
        });
        pairs.push(pair);
    }
    assert_same_as_single_calls(&pairs);
}

#[test]
fn a_list_may_have_any_length_grids_and_poses_that_are_not_finite() {
    let rng = &mut Rng::with_seed(4);
    let mut grid = TileGrid::new([2, 2], [1.0, 1.0]).unwrap();
    grid.set([1, 0], Tile::FULL).unwrap();
    let triangle = polygon("(-1, -1) (2, 0) (0, 1)");
    let shapes = [
        grid.into(),
        boxed([-1.0; 2], [1.0; 2]),
        triangle.clone(),
        triangle,
    ];
    let places = [
        0.0,
        0.5,
        1.0,
        2.0,
        -1.0,
        f32::MAX,
        f32::MIN,
        f32::INFINITY,
        f32::NAN,
    ];
    let mut any = || {
        let position = [places[rng.usize(..places.len())], places[rng.usize(..3)]];
        shapes[rng.usize(..shapes.len())].at(position)
    };
    for len in 0..200 {
        let pairs: Vec<_> = (0..len).map(|_| [any(), any()]).collect();
        assert_same_as_single_calls(&pairs);
    }
}

#[test]
fn lists_that_are_kept_need_no_allocation() {
    let rng = &mut Rng::with_seed(5);
    let mut any = || Twin::of(&random::convex(rng, 1.0).at(random::point(rng, 1.0)));
    let twins: Vec<_> = (0..500).map(|_| [any(), any()]).collect();
    let pairs = placed(&twins);
    let mut verdicts = Vec::new();
    let mut contacts = Vec::new();
    let mut frame = || {
        overlaps_each(&pairs, &mut verdicts);
        contacts_each(&pairs, &mut contacts);
    };
    assert_eq!(CountingAllocator::allocations(&mut frame), 2);
    assert_eq!(CountingAllocator::allocations(&mut frame), 0);
}
