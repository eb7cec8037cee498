//! What a user expects of the public types, and the calls that no other test
//! makes.

use std::error::Error;
use std::fmt::Debug;

use hairline::*;

use crate::common::boxed;

#[test]
fn public_types_can_be_cloned_printed_and_shared_among_threads() {
    fn usual<T: Clone + Debug + Send + Sync + Unpin>() {}
    fn error<T: Error + Send + Sync + 'static>() {}
    usual::<(
        Shape,
        Placed,
        TileGrid,
        Body,
        World,
        Snapshot,
        Filter,
        Walker,
        Sketch,
        RectBatch<Rect>,
    )>();
    usual::<(
        Contact,
        Manifold,
        Hit,
        Impact,
        Axis,
        Event,
        Events,
        Moved,
        Pushed,
        Turned,
        Walked,
    )>();
    error::<ShapeError>();
    error::<WorldError>();
    let stale = World::new()
        .remove(BodyId::from_bits(0))
        .map_err(Box::<dyn Error + Send + Sync>::from);
    assert!(
        stale
            .unwrap_err()
            .to_string()
            .contains("is not in this world")
    );
}

#[test]
fn only_what_is_solid_all_round_keeps_a_body_from_being_clear() {
    let mut world = World::new();
    let square = boxed([0.0, 0.0], [4.0, 4.0]);
    let id = world.insert(Body::new(square.clone())).unwrap();
    let fixed = || Body::fixed(square.clone());
    for body in [
        fixed().sensor(),
        fixed().one_way(Facing::PlusY),
        fixed().with_mask(Layers::NONE),
        fixed().at([4.0, 0.0]),
    ] {
        world.insert(body).unwrap();
        assert_eq!(world.is_clear(id), Ok(true));
    }
    let floor = world.insert(fixed().at([0.0, 3.0])).unwrap();
    world.set_tag(floor, 9).unwrap();
    assert_eq!(world.is_clear(id), Ok(false));
    assert_eq!(
        world.slide(id, [0.0, 0.0]).unwrap().position,
        Vec2::new(0.0, -1.0)
    );
    assert_eq!(world.is_clear(id), Ok(true));
    assert_eq!(world.slide(id, [-1.0, 1.0]).unwrap().hits[0].tag, 9);
}

#[test]
fn a_sketch_of_a_grid_outlines_only_its_boundary() {
    // A ramp, a plateau and a half tile, on a floor.
    let mut grid = TileGrid::new([6, 3], [4.0, 3.0]).unwrap();
    let slope = grid
        .add_tile(Shape::polygon([[0.0, 3.0], [4.0, 0.0], [4.0, 3.0]]).unwrap())
        .unwrap();
    let half = grid.add_tile(boxed([0.0, 1.5], [4.0, 3.0])).unwrap();
    for (y, row) in (0..).zip([" /#   ", "/###_ ", "######"]) {
        for (x, sign) in (0..).zip(row.chars()) {
            grid.set(
                [x, y],
                [Tile::EMPTY, Tile::FULL, slope, half][" #/_".find(sign).unwrap()],
            )
            .unwrap();
        }
    }
    let mut length = 0.0;
    Sketch::new().shape(Shape::from(grid).at([0.0, 0.0]), |stroke| {
        let edges = stroke
            .points
            .windows(2)
            .filter(|_| stroke.kind == StrokeKind::Outline);
        length += edges.map(|edge| (edge[1] - edge[0]).length()).sum::<f32>();
    });
    // The ramp, the tops, the drops on the right, the bottom and the left end.
    assert!(
        (length - (10.0 + 16.0 + 9.0 + 24.0 + 3.0)).abs() < 1e-3,
        "{length}"
    );
}

#[test]
fn a_sketch_of_the_largest_grid_reads_only_what_was_written() {
    let mut grid = TileGrid::new([65_535; 2], [1.0; 2]).unwrap();
    let mut kinds = Vec::new();
    grid.set([65_534; 2], Tile::FULL).unwrap();
    Sketch::new()
        .with_bounds()
        .shape(Shape::from(grid).at([0.0, 0.0]), |stroke| {
            kinds.push(stroke.kind)
        });
    use StrokeKind::*;
    assert_eq!(kinds, [Fill, Outline, Outline, Outline, Outline, Bounds]);
}

#[test]
fn a_sensor_or_a_disabled_body_shoves_nothing() {
    for ghost in [Body::sensor, Body::disabled] {
        let mut world = World::new();
        let square = boxed([0.0, 0.0], [10.0, 10.0]);
        let pusher = world.insert(ghost(Body::new(square.clone()))).unwrap();
        let other = world.insert(Body::new(square).at([20.0, 0.0])).unwrap();
        assert_eq!(world.push(pusher, [50.0, 0.0]).unwrap().shoved, []);
        assert_eq!(world.body(other).unwrap().position().x, 20.0);
    }
}

#[test]
fn poses_that_change_once_they_are_checked_are_still_refused() {
    let mut world = World::new();
    let calls = std::cell::Cell::new(0);
    let ids: Vec<BodyId> = (0..40)
        .map(|_| world.insert(Body::new(boxed([0.0; 2], [1.0; 2]))).unwrap())
        .collect();
    let fickle = |&id: &BodyId| {
        (
            id,
            Pose::from([
                if calls.replace(calls.get() + 1) < 60 {
                    9.0
                } else {
                    f32::NAN
                },
                0.0,
            ]),
        )
    };
    assert!(world.set_poses(ids.iter().map(fickle)).is_err());
    assert_eq!(world.at_point([9.5, 0.5], Filter::ALL), ids[..20]);
    assert_eq!(world.at_point([0.5, 0.5], Filter::ALL), ids[20..]);
}
