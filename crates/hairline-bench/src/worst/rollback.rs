//! A frame of a game that keeps snapshots of a large level, and changes that level.

use std::cell::RefCell;
use std::time::Duration;

use hairline::{Body, BodyId, Snapshot, Tile, World};

use super::terrain::Terrain;
use super::{header, row, scales, time};
use crate::crowd::Crowd;
use crate::timing::Effort;

const PLACES: usize = 8;

/// The terrain and 100,000 fixed bodies, or `scale` times as many bodies and cells.
struct Level {
    terrain: Terrain,
    bodies: Vec<BodyId>,
    start: Snapshot,
}

impl Level {
    fn new(scale: f32) -> RefCell<Self> {
        let mut terrain = Terrain::new(scale.sqrt());
        let crowd = Crowd::new((100_000.0 * scale) as usize);
        let bodies = crowd.insert(&mut terrain.world, Body::fixed);
        terrain.world.update();
        terrain.world.state_hash();
        RefCell::new(Self {
            start: terrain.world.snapshot(),
            terrain,
            bodies,
        })
    }

    /// Times a snapshot, a change, an update and what comes `after` them, and then goes back.
    fn frame(
        &mut self,
        change: impl FnOnce(&mut World),
        after: impl FnOnce(&mut World, &Snapshot) -> u64,
    ) -> Duration {
        let world = &mut self.terrain.world;
        let spent = time(|| {
            let snapshot = world.snapshot();
            change(world);
            world.update();
            after(world, &snapshot)
        });
        world.restore(&self.start);
        spent
    }

    fn dig(&self, place: usize) -> impl FnOnce(&mut World) + use<> {
        let ground = self.terrain.ground;
        let point = self.terrain.below(place, 5.0);
        let cell = [point.x as u32, point.y as u32];
        move |world| {
            let dug = world.set_tile(ground, cell, Tile::EMPTY);
            dug.expect("it is on the grid");
        }
    }
}

pub fn rollback(effort: Effort) {
    let levels = &scales(effort).map(Level::new);
    header();
    let name = "`snapshot`, `set_tile` and `update`, with the terrain and 100,000 fixed bodies";
    row(name, levels, PLACES, |level, place| {
        let dig = level.borrow().dig(place);
        level.borrow_mut().frame(dig, |_, _| 0)
    });
    row(
        "The same and `state_hash`",
        levels,
        PLACES,
        |level, place| {
            let dig = level.borrow().dig(place);
            level.borrow_mut().frame(dig, |world, _| world.state_hash())
        },
    );
    let name = "`snapshot`, `remove` of a fixed body, `update` and `restore`";
    row(name, levels, PLACES, |level, place| {
        let level = &mut *level.borrow_mut();
        let coin = level.bodies[place * level.bodies.len() / PLACES];
        let collect = |world: &mut World| _ = world.remove(coin).expect("it is there");
        level.frame(collect, |world, snapshot| {
            world.restore(snapshot);
            world.len() as u64
        })
    });
}
