//! Sliding in a large level, and saving one.

use hairline::{Body, Shape, Tile, TileGrid, World};

use crate::crowd::{Crowd, Setting};
use crate::table::{Ratio, Rival, line};
use crate::timing::{Effort, race};

const STEPS: usize = 2000;

/// Runs 3 px a step, there and back, under gravity. y is up.
fn stride(step: usize) -> [f32; 2] {
    [if step < STEPS / 2 { 3.0 } else { -3.0 }, -0.5]
}

fn square(side: f32) -> Shape {
    Shape::rect(side, side).expect("the size is valid")
}

fn tiles(count: usize) -> World {
    let (mut world, tile) = (World::new(), square(16.0));
    for index in 0..count {
        let _ = world.insert(Body::fixed(tile.clone()).at([
            8.0 + 16.0 * (index % 256) as f32,
            8.0 - 64.0 * (index / 256) as f32,
        ]));
    }
    world
}

/// A floor along the first row, and another on every fourth row from the eighth.
fn grid(side: u32) -> World {
    let (mut world, mut grid) = (
        World::new(),
        TileGrid::new([side; 2], [16.0; 2]).expect("the size is valid"),
    );
    for y in (0..side).step_by(4).filter(|&y| y != 4) {
        (0..side).for_each(|x| _ = grid.set([x, y], Tile::FULL));
    }
    let _ = world.insert(Body::fixed(grid.into()));
    world
}

pub fn level_size(effort: Effort) {
    let slide = |mut world: World| {
        let id = world
            .insert(Body::new(square(12.0)).at([24.0, 22.0]))
            .expect("the body is valid");
        move || {
            (0..STEPS)
                .filter(|&step| {
                    world
                        .slide(id, stride(step))
                        .is_ok_and(|moved| !moved.hits.is_empty())
                })
                .count()
        }
    };
    let [large, small] = race(
        effort,
        STEPS,
        [
            &mut slide(tiles(256 + effort.size(256_000))),
            &mut slide(tiles(256)),
        ],
    );
    line(
        "A slide in a level of 256,000 bodies",
        large,
        &[Rival::close("our own at 256", small)],
        Ratio::Speedup,
    );
    let [large, small] = race(
        effort,
        STEPS,
        [
            &mut slide(grid(effort.size(4096).max(256) as u32)),
            &mut slide(grid(256)),
        ],
    );
    line(
        "A slide on a grid of 4,096 × 4,096",
        large,
        &[Rival::close("our own at 256 × 256", small)],
        Ratio::Speedup,
    );
}

pub fn snapshot(effort: Effort) {
    let (mut crowd, mut world, mut poses) = (
        Crowd::new(effort.size(1000)),
        crate::frames::level(effort.size(100_000)),
        Vec::new(),
    );
    let mut frame = crowd.ours_in(world.clone(), Setting::AllAtOnce);
    crowd.insert(&mut world, Body::new);
    world.update();
    let mut rollback = || {
        world.restore(&world.snapshot());
        world.len()
    };
    let mut one_frame = || {
        crowd.advance(&mut poses);
        frame(&poses)
    };
    let [saved, frame] = race(effort, 1, [&mut rollback, &mut one_frame]);
    line(
        "Saving and restoring 1,000 movers among 100,000 fixed",
        saved,
        &[Rival::unlike("one frame", frame)],
        Ratio::Cost,
    );
}
