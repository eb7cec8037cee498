//! A tile grid answers as a compound of its cells does.

use hairline::{Body, Filter, Pose, Shape, Tile, TileGrid, Vec2, World};
use hairline_oracle::CountingAllocator;

use crate::common::*;

#[test]
fn a_grid_answers_as_a_compound_of_its_cells() {
    for seed in 0..cases(12) {
        let rng = &mut Rng::with_seed(seed);
        let side = [6, 70][seed as usize % 2];
        let palette = [
            boxed([0.0; 2], [1.0; 2]),
            polygon("(0, 0) (1, 0) (1, 1)"),
            boxed([-1.0, 0.0], [2.5, 0.5]),
            circle(0.25),
        ];
        let mut grid = TileGrid::new([side, side], [1.0, 1.0]).unwrap();
        let tiles: Vec<Tile> = [Tile::FULL]
            .into_iter()
            .chain(
                palette[1..]
                    .iter()
                    .map(|shape| grid.add_tile(shape.clone()).unwrap()),
            )
            .collect();
        for _ in 0..25 {
            grid.set(
                [rng.u32(..side), rng.u32(..side)],
                tiles[rng.usize(..7).saturating_sub(3)],
            )
            .unwrap();
        }
        let cells: Vec<([u32; 2], Tile)> = grid.cells().collect();
        let members = cells.iter().map(|(cell, tile)| {
            palette[tiles.iter().position(|known| known == tile).unwrap()]
                .at(cell.map(|at| at as f32))
        });
        let compound = Shape::compound(members).unwrap();
        let grid = Shape::from(grid);
        assert_near(grid.area(), compound.area().into(), 1e-4);

        let pose = if seed % 3 == 0 {
            Pose::new([3.0, -7.0], 0.7)
        } else {
            Pose::IDENTITY
        };
        let grid = grid.at(pose);
        let compound = compound.at(pose);
        for _ in 0..300 {
            let twin = Twin::of(&random::convex(rng, 1.0));
            let delta = random::point(rng, side as f32);
            let near = Vec2::from(cells[rng.usize(..cells.len())].0.map(|at| at as f32))
                + random::point(rng, 3.0).into();
            let start = pose.to_world(if rng.bool() {
                near
            } else {
                near.to::<[f32; 2]>().map(f32::round).into()
            });
            let probe = twin.shape.at(twin.pose.with_position(start));
            assert_eq!(
                (
                    probe.relation(grid),
                    grid.relation(probe),
                    probe.distance(grid)
                ),
                (
                    probe.relation(compound),
                    compound.relation(probe),
                    probe.distance(compound)
                )
            );
            assert_near(
                probe.contact(grid).map_or(0.0, |contact| contact.depth),
                probe
                    .contact(compound)
                    .map_or(0.0, |contact| contact.depth)
                    .into(),
                1e-5,
            );
            for (ours, theirs) in [
                (probe.cast(delta, grid), probe.cast(delta, compound)),
                (grid.raycast(start, delta), compound.raycast(start, delta)),
            ] {
                assert_eq!(
                    ours.map(|hit| hit.time),
                    theirs.map(|hit| hit.time),
                    "seed {seed}"
                );
                if let Some(hit) = ours.filter(|hit| !hit.started_inside) {
                    let (cell, tile) = cells
                        .iter()
                        .find(|(cell, _)| Some(*cell) == hit.part.cell())
                        .unwrap();
                    let stamp = &palette[tiles.iter().position(|known| known == tile).unwrap()];
                    let local = pose.to_local(hit.point) - cell.map(|at| at as f32).into();
                    assert!(
                        circle(0.0).at(local).is_within(here(stamp), 1e-4),
                        "seed {seed}"
                    );
                }
            }
        }
    }
}

#[test]
fn cells_of_any_size_have_no_seams() {
    for size in [0.1, 0.3, 16.0] {
        let mut grid = TileGrid::new([3000, 2], [size; 2]).unwrap();
        (0..3000).for_each(|x| grid.set([x, 1], Tile::FULL).unwrap());
        let shape = Shape::from(grid);
        let mut world = World::new();
        for x in (1..3000).step_by(7) {
            assert!(
                circle(0.0)
                    .at([x as f32 * size, 1.5 * size])
                    .overlaps(here(&shape))
            );
        }
        world.insert(Body::fixed(shape)).unwrap();
        let id = add(&mut world, &Shape::rect(size, size).unwrap(), [size, 0.0]);
        (0..1000).for_each(|_| _ = world.slide(id, [2.7 * size, size]).unwrap());
        assert_near_point(position(&world, id) / size, [2701.0, 0.5], 1e-3);
    }
}

#[test]
fn a_box_left_of_the_map_is_pushed_left() {
    let mut grid = TileGrid::new([1, 1], [16.0; 2]).unwrap();
    grid.set([0, 0], Tile::FULL).unwrap();
    let contact = here(&boxed([-6.0, 2.0], [2.0, 10.0]))
        .contact(here(&grid.into()))
        .unwrap();
    assert_eq!(
        (contact.push(), contact.part_b.cell()),
        (Vec2::new(-2.0, 0.0), Some([0, 0]))
    );
}

#[test]
fn a_changed_cell_is_seen_at_once_and_only_by_its_own_body() {
    let shape = Shape::from(TileGrid::new([100, 100], [16.0; 2]).unwrap());
    let mut world = World::new();
    let [level, _] = [0; 2].map(|_| world.insert(Body::fixed(shape.clone())).unwrap());
    let ball = add(&mut world, &circle(4.0), [648.0, 648.0]);
    world.update();
    world.set_tile(level, [40, 40], Tile::FULL).unwrap();
    assert_eq!(world.at_point([641.0; 2], Filter::ALL), [level]);
    world.update();
    assert_eq!(
        world
            .events_of(ball)
            .map(|event| event.contact().part_b.cell())
            .collect::<Vec<_>>(),
        [Some([40, 40])]
    );
    let errors = [
        world.set_tile(level, [100, 0], Tile::FULL),
        world.set_tile(ball, [0, 0], Tile::FULL),
    ];
    assert_eq!(
        errors.map(|error| error.unwrap_err().to_string()),
        [
            "cell [100, 0] is off a grid of 100 × 100",
            "body 0v0 is not a tile grid"
        ]
    );
}

#[test]
fn a_full_grid_of_4096_by_4096_takes_two_bytes_and_two_bits_a_cell() {
    let before = CountingAllocator::live_bytes();
    let mut grid = TileGrid::new([4096; 2], [16.0; 2]).unwrap();
    (0..4096 * 4096).for_each(|i| grid.set([i % 4096, i / 4096], Tile::FULL).unwrap());
    assert_near(
        (CountingAllocator::live_bytes() - before) as f64 / 4096.0 / 4096.0,
        2.25,
        0.1,
    );
}
