use hairline::{IRect, Rect, RectBatch, Relation, Shape, Vec2};

use crate::common::*;

fn small(rng: &mut Rng) -> IRect {
    IRect::new(
        rng.i32(-4..4),
        rng.i32(-4..4),
        rng.i32(-1..6),
        rng.i32(-1..6),
    )
}

fn extreme(rng: &mut Rng) -> IRect {
    let [x, y, width, height] =
        [0; 4].map(|_| [i32::MIN, 0, i32::MAX][rng.usize(..3)].wrapping_add(rng.i32(-2..=2)));
    IRect::new(x, y, width, height)
}

fn as_floats(rect: IRect) -> Rect {
    Rect::new(
        rect.x as f32,
        rect.y as f32,
        rect.width as f32,
        rect.height as f32,
    )
}

/// The points of the half-unit grid in the rectangle, with or without its
/// border.
fn covered(rect: IRect, inset: i32) -> Vec<[i32; 2]> {
    let range = move |start: i32, size: i32| 2 * start + inset..=2 * (start + size) - inset;
    range(rect.x, rect.width)
        .flat_map(|x| range(rect.y, rect.height).map(move |y| [x, y]))
        .collect()
}

#[test]
fn rectangles_that_share_a_border_are_touching() {
    let a = IRect::new(6732, 6946, 2714, 5927);
    let b = IRect::new(8215, 5611, 2504, 1335);
    assert_eq!(
        (
            a.relation(b),
            b.relation(a),
            as_floats(a).relation(as_floats(b))
        ),
        (Relation::Touching, Relation::Touching, Relation::Touching)
    );
    assert_eq!(a.intersection(b), Some(IRect::new(8215, 6946, 1231, 0)));
}

#[test]
fn both_kinds_agree_with_counting_points() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..20_000 {
        let a = small(rng);
        let b = small(rng);
        let shared = |inset| {
            covered(a, inset)
                .into_iter()
                .filter(|point| covered(b, inset).contains(point))
                .collect::<Vec<_>>()
        };
        assert_eq!(
            (a.overlaps(b), a.intersects(b)),
            (!shared(1).is_empty(), !shared(0).is_empty())
        );
        assert_eq!(
            a.intersection(b)
                .map_or(Vec::new(), |rect| covered(rect, 0)),
            shared(0)
        );
        let fa = as_floats(a);
        let fb = as_floats(b);
        assert_eq!(
            (fa.relation(fb), fa.intersection(fb)),
            (a.relation(b), a.intersection(b).map(as_floats))
        );
        assert_eq!(
            fa.shortest_push(fb),
            a.shortest_push(b)
                .map(|[x, y]| Vec2::new(x as f32, y as f32))
        );
        if let Some(push) = fa.shortest_push(fb) {
            let [first, second] =
                [fa, fb].map(|rect| Shape::rect_from_corners(rect.min(), rect.max()).unwrap());
            assert_eq!(here(&first).contact(here(&second)).unwrap().push(), push);
        }
    }
}

#[test]
fn ends_past_the_largest_integer_do_not_overflow() {
    let max = i32::MAX;
    let min = i32::MIN;
    assert!(IRect::new(max - 1, 0, max, 1).overlaps(IRect::new(max, 0, 5, 1)));
    assert!(!IRect::new(max, 0, max, 1).intersects(IRect::new(min, 0, max, 1)));
    assert_eq!(
        IRect::new(max, max, max, max).shortest_push(IRect::new(max, max, max, max)),
        Some([max, 0])
    );
}

#[test]
fn a_batch_finds_what_one_by_one_finds() {
    let rng = &mut Rng::with_seed(2);
    let mut found = Vec::new();
    macro_rules! compare {
        ($make:expr) => {
            let rects: Vec<_> = (0..1100).map(|_| $make).collect();
            let batch: RectBatch<_> = rects.iter().copied().collect();
            for &probe in &rects[..200] {
                batch.overlapping(probe, &mut found);
                assert!(
                    found
                        .iter()
                        .copied()
                        .eq((0..1100).filter(|&i| rects[i as usize].overlaps(probe)))
                );
                batch.intersecting(probe, &mut found);
                assert!(
                    found
                        .iter()
                        .copied()
                        .eq((0..1100).filter(|&i| rects[i as usize].intersects(probe)))
                );
            }
        };
    }
    compare!(small(rng));
    compare!(extreme(rng));
    compare!(as_floats(small(rng)));
    let odd = [
        f32::NAN,
        f32::INFINITY,
        f32::NEG_INFINITY,
        0.0,
        -0.0,
        f32::from_bits(1),
        -1.0,
        f32::MAX,
    ];
    compare!(Rect::from_corners(
        [0; 2].map(|_| odd[rng.usize(..8)]),
        [0; 2].map(|_| odd[rng.usize(..8)])
    ));
}
