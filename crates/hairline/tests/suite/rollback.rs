use hairline::{Body, BodyId, Filter, Rect, Snapshot, Tile, TileGrid, World};

use crate::common::*;
use crate::replay::{EXPECTED, Game, replay};

fn play(game: &mut Game, world: &mut World, frames: u32) -> (u64, u64) {
    (0..frames).for_each(|_| game.frame(world).unwrap());
    (game.digest.0, world.state_hash())
}

#[test]
fn the_replay_gives_its_hash() {
    assert_eq!(replay(), EXPECTED);
}

#[test]
fn rolling_back_eight_frames_never_changes_the_outcome() {
    let (mut game, mut world) = Game::new(12).unwrap();
    for round in 0..cases(2000) {
        let snapshot = world.snapshot();
        let before = game.clone();
        let hash = world.state_hash();
        let outcome = play(&mut game, &mut world, 8);
        if round % 2 == 0 {
            world = World::new();
        }
        world.restore(&snapshot);
        game = before;
        assert!(world.state_hash() == hash && outcome.1 != hash);
        assert_eq!(play(&mut game, &mut world, 8), outcome, "round {round}");
    }
}

/// A grid, and more fixed bodies than one chunk of them holds.
fn large_level(rng: &mut Rng) -> (World, BodyId) {
    let mut world = World::new();
    let grid = TileGrid::new([100, 100], [1.0; 2]).unwrap();
    let grid = world.insert(Body::fixed(grid.into())).unwrap();
    for _ in 0..400 {
        let post = Body::fixed(circle(1.0)).at(random::point(rng, 100.0));
        world.insert(post).unwrap();
    }
    (world, grid)
}

fn change_level(rng: &mut Rng, world: &mut World, grid: BodyId) {
    let (id, _) = world.bodies().nth(rng.usize(1..world.len())).unwrap();
    let place = random::point(rng, 100.0);
    match rng.u32(..5) {
        0 => drop(world.remove(id).unwrap()),
        1 => drop(world.insert(Body::fixed(circle(2.0)).at(place)).unwrap()),
        2 => world.set_position(id, place).unwrap(),
        3 => world
            .set_enabled(id, !world.body(id).unwrap().is_enabled())
            .unwrap(),
        _ => {
            let cell = [rng.u32(..100), rng.u32(..100)];
            let cells = world.body(grid).unwrap().shape().as_grid().unwrap();
            let is_full = cells.get(cell) == Tile::FULL;
            let tile = if is_full { Tile::EMPTY } else { Tile::FULL };
            world.set_tile(grid, cell, tile).unwrap();
        }
    }
}

#[test]
fn a_hash_that_remembers_the_level_is_that_of_a_copy_which_remembers_nothing() {
    let rng = &mut Rng::with_seed(1);
    let (mut world, grid) = large_level(rng);
    for _ in 0..cases(60) {
        world.update();
        let before = world.state_hash();
        change_level(rng, &mut world, grid);
        world.update();
        let mut copy = World::new();
        copy.restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
        assert_eq!(world.state_hash(), copy.state_hash());
        assert_ne!(world.state_hash(), before);
    }
}

#[test]
fn a_restored_level_is_found_where_it_was_by_every_search() {
    let rng = &mut Rng::with_seed(2);
    let (mut world, grid) = large_level(rng);
    let mut snapshots = vec![world.snapshot()];
    for _ in 0..cases(200) {
        for _ in 0..rng.u32(..6) {
            change_level(rng, &mut world, grid);
        }
        snapshots.push(world.snapshot());
        world.restore(&snapshots[rng.usize(..snapshots.len())]);

        let area = Rect::from_corners(random::point(rng, 110.0), random::point(rng, 110.0));
        let probe = boxed(area.min().into(), area.max().into());
        let mut expected = Vec::new();
        for (id, body) in world.bodies() {
            if body.is_enabled() && body.placed().overlaps(here(&probe)) {
                expected.push(id);
            }
        }
        assert_eq!(world.overlapping(here(&probe), Filter::ALL), expected);
    }
}

mod stored {
    use hairline::{EventKind, Vec2};

    use super::*;

    const FIXTURE: &str = include_str!("../cases/snapshot-v1.json");

    #[test]
    fn a_serialised_world_goes_on_as_the_original_does() {
        let (mut game, mut world) = Game::new(30).unwrap();
        for round in 0..60 {
            // Changes that no update has seen yet are part of the state too.
            let mut free = world
                .bodies()
                .filter(|&(id, _)| world.owner_of(id).is_none());
            let (id, _) = free.nth(round % 20 + 2).unwrap();
            drop(free);
            world.slide(id, [0.3, 0.1]).unwrap();
            let mut copy = World::new();
            copy.restore(
                &serde_json::from_str(&serde_json::to_string(&world.snapshot()).unwrap()).unwrap(),
            );
            assert!(
                copy.contacts().eq(world.contacts())
                    && copy
                        .events()
                        .map(|event| event.contact())
                        .eq(world.events().map(|event| event.contact()))
            );
            assert_eq!(
                play(&mut game.clone(), &mut copy, 10),
                play(&mut game, &mut world, 10)
            );
        }
    }

    #[test]
    fn version_one_opens_whole() {
        let mut world = World::new();
        world.restore(&serde_json::from_str(FIXTURE).unwrap());
        let ids: Vec<BodyId> = world.bodies().map(|(id, _)| id).collect();
        let [ball, block, level] = [0, 1, 2].map(|index| world.body(ids[index]).unwrap());
        assert_eq!(
            (
                ball.position(),
                ball.tag(),
                ball.weight(),
                ball.is_resisting()
            ),
            (Vec2::new(8.0, 13.0), 7, 2.0, true)
        );
        assert_eq!(
            (
                block.shape().area(),
                block.is_sensor(),
                world.is_ignored(ids[1], ids[2])
            ),
            (12.0, true, true)
        );
        assert_eq!(
            (
                level.shape().area(),
                level.shape().as_grid().unwrap().get([0, 1])
            ),
            (320.0, Tile::FULL)
        );
        assert_eq!(
            world
                .contacts()
                .map(|pair| (pair.b, pair.contact.depth))
                .collect::<Vec<_>>(),
            [(ids[2], 1.0)]
        );
        assert_eq!(world.events().count(), 2);
        world.update();
        assert_eq!(
            world
                .events()
                .map(|event| (event.kind, event.tag_b))
                .collect::<Vec<_>>(),
            [(EventKind::Ended, 9)]
        );
    }

    #[test]
    fn a_damaged_snapshot_is_refused_by_name() {
        for (from, to, cause) in [
            ("\"version\":1", "\"version\":4", "its version is 4"),
            ("\"free\":[]", "\"free\":[0]", "a free slot is not free"),
        ] {
            assert!(
                serde_json::from_str::<Snapshot>(&FIXTURE.replace(from, to))
                    .unwrap_err()
                    .to_string()
                    .contains(cause)
            );
        }
    }
}
