//! Shapes that are deep in a fine grid, whose inner cells are merged into
//! blocks. A compound of the same cells has none, and is the reference.

use std::collections::BTreeSet;

use hairline::{Body, Facing, Filter, PartId, Placed, Pose, Shape, Tile, TileGrid, Vec2, World};

use crate::common::*;

const SIDE: u32 = 72;

/// Ground of 1 px cells with an uneven top and a few holes.
fn ground(rng: &mut Rng) -> TileGrid {
    let mut grid = TileGrid::new([SIDE; 2], [1.0; 2]).unwrap();
    for x in 0..SIDE {
        for y in 6 + x / 9 + rng.u32(..2)..SIDE {
            grid.set([x, y], Tile::FULL).unwrap();
        }
    }
    for _ in 0..4 {
        grid.set([rng.u32(..SIDE), rng.u32(..SIDE)], Tile::EMPTY)
            .unwrap();
    }
    grid
}

fn corner_of(cell: [u32; 2]) -> [f32; 2] {
    cell.map(|number| number as f32)
}

fn any_probe(rng: &mut Rng) -> Twin {
    let mut place = Vec2::from(random::point(rng, 38.0)) + Vec2::new(36.0, 36.0);
    if rng.bool() {
        place = Vec2::new(place.x.round(), place.y.round());
    }
    Twin::of(&random::convex(rng, 6.0).at(place.into()))
}

#[track_caller]
fn assert_names_a_cell_that_it_meets(probe: Placed, part: PartId, grid: &TileGrid) {
    let cell = part.cell().unwrap();
    assert_eq!((grid.get(cell), part.index()), (Tile::FULL, 0));
    assert!(probe.intersects(boxed([0.0; 2], [1.0; 2]).at(corner_of(cell))));
}

#[test]
fn answers_are_those_of_a_compound_of_the_cells_and_name_single_cells() {
    for seed in 0..cases(2) {
        let rng = &mut Rng::with_seed(seed);
        let grid = ground(rng);
        let square = boxed([0.0; 2], [1.0; 2]);
        let cells: Vec<[u32; 2]> = grid.cells().map(|(cell, _)| cell).collect();
        let compound = Shape::compound(cells.iter().map(|&cell| square.at(corner_of(cell))));
        let compound = compound.unwrap();
        let shape = Shape::from(grid.clone());
        let mut deep_comparisons = 0;
        for _ in 0..60 {
            let twin = any_probe(rng);
            let probe = twin.placed();
            assert_eq!(
                probe.relation(here(&shape)),
                probe.relation(here(&compound))
            );
            assert_eq!(
                here(&shape).contains_shape(probe),
                here(&compound).contains_shape(probe)
            );

            let met: BTreeSet<_> = (cells.iter().copied())
                .filter(|&cell| probe.intersects(square.at(corner_of(cell))))
                .collect();
            let manifold = probe.manifold(here(&shape));
            let named: BTreeSet<_> = manifold
                .iter()
                .flat_map(|point| point.part_b.cell())
                .collect();
            assert_eq!(named, met);

            let Some(contact) = probe.contact(here(&shape)) else {
                continue;
            };
            assert_names_a_cell_that_it_meets(probe, contact.part_b, &grid);
            let hit = probe.cast([0.0, 1.0], here(&shape));
            if let Some(hit) = hit.filter(|hit| hit.started_inside) {
                assert_names_a_cell_that_it_meets(probe, hit.part, &grid);
            }
            let free = twin.shape.at(probe.pushed_out_of(here(&shape)));
            assert!(!free.overlaps(here(&compound)));
            let reference = probe.contact(here(&compound)).unwrap();
            if contact.is_shortest && reference.is_shortest {
                assert_near(contact.depth, reference.depth.into(), 1e-3);
                deep_comparisons += u32::from(contact.depth > 10.0);
            }
        }
        assert!(deep_comparisons >= 5, "only {deep_comparisons}");
    }
}

#[test]
fn a_box_deep_in_level_ground_comes_straight_up_by_the_shortest_way() {
    let mut grid = TileGrid::new([1024, 1024], [1.0; 2]).unwrap();
    for cell in 100 * 1024..1024 * 1024 {
        grid.set([cell % 1024, cell / 1024], Tile::FULL).unwrap();
    }
    let mut world = world_of([grid.into()]);
    let id = add(
        &mut world,
        &Shape::rect(16.0, 16.0).unwrap(),
        [500.25, 350.0],
    );
    let moved = world.slide(id, [0.0, 0.0]).unwrap();
    assert_eq!(moved.position, Vec2::new(500.25, 92.0));
}

#[test]
fn each_row_of_a_solid_one_way_grid_is_still_a_platform() {
    let rng = &mut Rng::with_seed(1);
    let mut world = World::new();
    let level = Body::fixed(ground(rng).into()).one_way(Facing::MinusY);
    world.insert(level).unwrap();
    let square = Shape::rect(2.0, 2.0).unwrap();
    for _ in 0..40 {
        let start = Vec2::new(between(rng, 5.0, 65.0), rng.u32(20..60) as f32 + 0.25);
        let filter = Filter::ALL.heeding_one_way();
        let fall = world
            .cast(square.at(Pose::from(start)), [0.0, 9.0], filter)
            .unwrap();
        assert_eq!(fall.hit.position.y, start.y + 0.75);
        assert_eq!(fall.hit.part.cell().unwrap()[1], start.y as u32 + 2);
        assert_eq!(world.cast(square.at(start), [0.0, -9.0], filter), None);

        // What is seen ends at the top of the next row.
        let lit = world.visibility(start, 4.0, filter);
        let lowest = lit
            .iter()
            .fold(f32::MIN, |lowest, point| lowest.max(point.y));
        assert_eq!(lowest, start.y + 0.75);
    }
}

#[test]
fn a_concave_body_that_is_sunk_in_fine_ground_comes_up_as_from_one_slab() {
    let outlines = [
        "(-8, -8) (8, -8) (8, 2.4) (2.4, 2.4) (2.4, 8) (-8, 8)",
        "(20, 0) (-20, 8) (-10, 0) (-20, -8)",
    ];
    for cell in [1, 2, 4] {
        let mut grid = TileGrid::new([128 / cell, 64 / cell], [cell as f32; 2]).unwrap();
        for place in 0..(128 / cell) * (64 / cell) {
            grid.set([place % (128 / cell), place / (128 / cell)], Tile::FULL)
                .unwrap();
        }
        for outline in outlines {
            let mut world = world_of([grid.clone().into()]);
            let id = add(&mut world, &polygon(outline), [0.0; 2]);
            for depth in 1..=12 {
                world.set_position(id, [64.0, depth as f32 - 8.0]).unwrap();
                let moved = world.slide(id, [0.0; 2]).unwrap();
                assert_near_point(moved.position, [64.0, -8.0], 1e-4);
            }
        }
    }
}

#[test]
fn a_body_that_is_sunk_in_a_fine_wall_never_comes_out_beyond_it() {
    let mut grid = TileGrid::new([64, 64], [1.0; 2]).unwrap();
    for place in 0..64 {
        for y in [20, 31] {
            grid.set([place, y], Tile::FULL).unwrap();
        }
    }
    let mut world = world_of([grid.into()]);
    // It is 14 high, in a corridor of 10.
    let id = add(&mut world, &Shape::rect(14.0, 14.0).unwrap(), [32.0, 23.0]);
    let moved = world.slide(id, [0.0; 2]).unwrap();
    assert!(moved.crush.is_some() && moved.position == Vec2::new(32.0, 23.0));
}
