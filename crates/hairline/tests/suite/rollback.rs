use hairline::World;

use crate::common::cases;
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

mod stored {
    use hairline::{BodyId, EventKind, Snapshot, Tile, Vec2};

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
