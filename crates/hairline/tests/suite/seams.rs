//! A point or segment between parts is inside the union exactly when the parts
//! close round it.

use hairline::Relation::{self, Overlapping, Touching};
use hairline::{Shape, Vec2};

use crate::common::*;

#[track_caller]
fn assert_relation(thin: Shape, members: &[Shape], expected: Relation) {
    let whole = union(members);
    assert_eq!(here(&thin).relation(here(&whole)), expected);
    assert_eq!(here(&whole).relation(here(&thin)), expected);
    assert!(
        !thin
            .at(here(&thin).pushed_out_of(here(&whole)))
            .overlaps(here(&whole))
    );
}

fn disc(center: [f32; 2], radius: f32) -> Shape {
    Shape::capsule(center, center, radius).unwrap()
}

fn point(at: [f32; 2]) -> Shape {
    disc(at, 0.0)
}

fn segment(a: [f32; 2], b: [f32; 2]) -> Shape {
    Shape::segment(a, b).unwrap()
}

fn tiles(cells: &[[f32; 2]]) -> Vec<Shape> {
    cells
        .iter()
        .map(|&[x, y]| boxed([x, y], [x + 2.0, y + 2.0]))
        .collect()
}

#[test]
fn the_seam_of_two_tiles_is_inside_and_its_mouth_is_not() {
    let pair = tiles(&[[0.0, 0.0], [2.0, 0.0]]);
    assert_relation(point([2.0, 1.0]), &pair, Overlapping);
    assert_relation(point([2.0, 2.0]), &pair, Touching);
    assert_relation(segment([2.0, 1.5], [2.0, 9.0]), &pair, Overlapping);
    assert_relation(segment([2.0, 2.0], [2.0, 9.0]), &pair, Touching);
    assert_relation(segment([-1.0, 2.0], [9.0, 2.0]), &pair, Touching);
}

#[test]
fn a_corner_is_inside_four_tiles_and_not_three() {
    let four = tiles(&[[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]]);
    assert_relation(point([2.0, 2.0]), &four, Overlapping);
    assert_relation(point([2.0, 2.0]), &four[..3], Touching);
    assert_relation(segment([2.0, -1.0], [2.0, 9.0]), &four[..2], Touching);
}

#[test]
fn tangent_curves_leave_a_gap_and_flat_sides_do_not() {
    let origin = point([0.0, 0.0]);
    let left = boxed([-2.0, -2.0], [0.0, 2.0]);
    let pill = |from: f32| Shape::capsule([1.0, from], [1.0, 3.0], 1.0).unwrap();
    assert_relation(
        origin.clone(),
        &[disc([-1.0, 0.0], 1.0), disc([1.0, 0.0], 1.0)],
        Touching,
    );
    assert_relation(
        origin.clone(),
        &[left.clone(), disc([1.0, 0.0], 1.0)],
        Touching,
    );
    assert_relation(origin.clone(), &[left.clone(), pill(-1.0)], Overlapping);
    assert_relation(origin.clone(), &[left.clone(), pill(0.0)], Touching);
    assert_relation(
        origin.clone(),
        &[left.clone(), pill(0.0), boxed([0.0, -1.0], [1.0, 0.0])],
        Overlapping,
    );
    assert_relation(
        segment([0.0, -1.0], [0.0, 0.0]),
        &[left.clone(), pill(0.0)],
        Touching,
    );
    assert_relation(
        segment([0.0, -1.0], [0.0, 0.5]),
        &[left, pill(0.0)],
        Overlapping,
    );
}

#[test]
fn three_circles_can_close_round_a_point() {
    let origin = point([0.0, 0.0]);
    let first = disc([3.0, 4.0], 5.0);
    let second = disc([3.0, -4.0], 5.0);
    assert_relation(
        origin.clone(),
        &[first.clone(), second.clone(), disc([-5.0, 0.0], 5.0)],
        Overlapping,
    );
    assert_relation(origin, &[first, second, disc([5.0, 0.0], 5.0)], Touching);
}

#[test]
fn a_point_on_a_seam_leaves_by_the_nearest_outer_edge() {
    let wall = union(&tiles(&[[0.0, 0.0], [2.0, 0.0]]));
    let dot = point([0.0, 0.0]);
    assert_near_point(
        dot.at([2.0, 1.5]).contact(here(&wall)).unwrap().push(),
        [0.0, 0.5],
        1e-6,
    );
    assert_eq!(
        dot.at([2.0, 1.5]).pushed_out_of(here(&wall)).position(),
        Vec2::new(2.0, 2.0)
    );
}

#[test]
fn touching_at_a_seam_gives_the_normal_of_the_floor() {
    let floor = union(&tiles(&[[0.0, 0.0], [2.0, 0.0], [4.0, 0.0]]));
    for shape in [
        point([0.0, 0.0]),
        boxed([0.0, 0.0], [2.0, 2.0]),
        Shape::polygon(points("(0, 0) (1, 2) (-1, 2)")).unwrap(),
    ] {
        let contact = shape.at([2.0, 2.0]).contact(here(&floor)).unwrap();
        assert_eq!((contact.normal, contact.depth), (Vec2::new(0.0, 1.0), 0.0));
    }
}
