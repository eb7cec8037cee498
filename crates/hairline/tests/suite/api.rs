//! What a user expects of the public types, and the calls that no other test
//! makes.

use std::error::Error;
use std::fmt::Debug;

use hairline::*;

use crate::common::{assert_near_point, boxed};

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
    usual::<(
        MoveOptions,
        SeparateOptions,
        Encounter,
        Encounters,
        RoomReport,
    )>();
    error::<DecodeError>();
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
fn a_sketch_marks_no_contact_in_mid_air_where_a_laser_crosses_a_box() {
    let laser = Shape::rect(100.0, 1.0).unwrap();
    let block = Shape::rect(40.0, 20.0).unwrap();
    let dot = Shape::circle(0.0).unwrap();
    let mut midpoints_in_the_air = 0;
    let mut marks = 0;
    for degrees in 0..180 {
        let laser = laser.at(Pose::from_degrees([3.0, 2.0], degrees as f32));
        let block = block.at([0.0, 0.0]);
        for [a, b] in [[laser, block], [block, laser]] {
            for point in a.manifold(b) {
                let is_in_either = a.contains(point.point) || b.contains(point.point);
                midpoints_in_the_air += u32::from(!is_in_either);
            }
            Sketch::new().contact(a, b, |stroke| {
                assert!(a.distance(dot.at(stroke.points[0])) < 1e-3, "{degrees}");
                marks += u32::from(stroke.kind == StrokeKind::Contact);
            });
        }
    }
    assert!(midpoints_in_the_air > 0 && marks >= 360);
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

#[test]
fn vectors_and_poses_have_their_small_sums() {
    let vector = Vec2::new(3.0, 4.0);
    assert_eq!(vector.cross([-4.0, 3.0]), 25.0);
    assert_eq!(vector.distance([6.0, 0.0]), 5.0);
    assert_eq!(vector.lerp([7.0, 0.0], 0.25), Vec2::new(4.0, 3.0));
    assert_eq!(
        vector.rotate(std::f32::consts::FRAC_PI_2),
        Vec2::new(-4.0, 3.0)
    );

    let outer = Pose::new([10.0, -3.0], 0.7);
    let inner = Pose::new([2.0, 5.0], -2.0);
    let expected = outer.to_world(inner.to_world(vector));
    assert_near_point(outer.compose(inner).to_world(vector), expected.into(), 1e-5);
    assert_near_point(
        outer.inverse().to_world(outer.to_world(vector)),
        vector.into(),
        1e-5,
    );
}

#[test]
fn tiles_and_parts_come_back_from_their_bits() {
    let mut grid = TileGrid::new([9, 9], [1.0; 2]).unwrap();
    let slab = grid.add_tile(boxed([0.0; 2], [1.0, 0.5])).unwrap();
    for tile in [Tile::EMPTY, Tile::FULL, slab] {
        assert_eq!(Tile::from_bits(tile.to_bits()), tile);
    }
    grid.set([7, 2], slab).unwrap();
    let hit = Shape::from(grid)
        .at([0.0; 2])
        .raycast([7.5, 0.0], [0.0, 9.0])
        .unwrap();
    assert_eq!(PartId::from_bits(hit.part.to_bits()).cell(), Some([7, 2]));
}

#[test]
fn clearing_a_world_ends_its_overlaps_and_leaves_its_handles_stale() {
    let mut world = World::new();
    let body = Body::new(boxed([0.0; 2], [4.0; 2]));
    let ids = [(); 3].map(|()| world.insert(body.clone()).unwrap());
    world.attach(ids[0], ids[2], [0.0; 2]).unwrap();
    world.update();
    world.clear();
    world.insert(body).unwrap();
    world.update();
    assert_eq!(
        world.events().map(|event| event.kind).collect::<Vec<_>>(),
        [EventKind::Ended; 2]
    );
    assert!(world.len() == 1 && !ids.iter().any(|&id| world.contains(id)));
}

#[test]
fn a_walker_is_set_as_it_is_built_and_a_bad_setting_is_refused_by_its_step() {
    let mut world = World::new();
    let id = world.insert(Body::new(boxed([0.0; 2], [4.0; 2]))).unwrap();
    let built = Walker::new(id, [0.0, 2.0])
        .with_max_slope(0.5)
        .with_step_height(3.0)
        .with_corner_correction(4.0)
        .without_snapping()
        .pushing();
    let mut walker = Walker::new(id, [1.0, 0.0]);
    walker.set_up_direction(built.up_direction());
    walker.set_max_slope(built.max_slope());
    walker.set_step_height(built.step_height());
    walker.set_corner_correction(built.corner_correction());
    walker.set_snapping(built.is_snapping());
    walker.set_pushing(built.is_pushing());
    assert_eq!(walker, built);

    walker.set_corner_correction(-1.0);
    assert_eq!(
        walker.step(&mut world, [1.0; 2]),
        Err(WorldError::BadCornerCorrection { distance: -1.0 })
    );
    assert_eq!(world.body(id).unwrap().position(), Vec2::ZERO);
}
