//! Games that a release has saved: a snapshot with walkers beside it.
//!
//! `game-v1` was written by the first release. Three 12×24 heroes are in it,
//! with y up. The rider stands on a lift that has just moved by (3, −2), the
//! dropper has asked to drop through a ledge, and the jumper is in the air.
//! `game-v2` is [`game_in_mid_drop`], as the second version wrote it, and
//! `game-v3` is [`game_with_a_sword`] in the third.

use hairline::{Body, BodyId, Facing, Snapshot, Vec2, Walker, World};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::common::*;
use crate::workout::{sealed, workout_snapshot};

#[derive(Serialize, Deserialize)]
struct SavedGame {
    world: Snapshot,
    rider: Walker,
    dropper: Walker,
    jumper: Walker,
    /// Comes last, so that a walker which reads too many or too few bytes
    /// spoils it.
    score: u32,
}

fn assert_opens_whole(mut game: SavedGame) {
    let mut world = World::new();
    world.restore(&game.world);
    let ids: Vec<BodyId> = world.bodies().map(|(id, _)| id).collect();
    let tags: Vec<u64> = world.bodies().map(|(_, body)| body.tag()).collect();
    assert_eq!(tags, [1, 4, 5, 6, 2, 3]);
    assert_eq!(game.score, 1234);
    assert_eq!(game.jumper, Walker::new(ids[3], [0.0, 1.0]));

    let ridden = game.rider.step(&mut world, [0.0, -0.5]).unwrap();
    assert_eq!(ridden.moved.position, Vec2::new(13.0, 10.0));
    assert_eq!(ridden.floor.unwrap().body, ids[0]);

    let dropped = game.dropper.step(&mut world, [0.0, -99.0]).unwrap();
    assert_eq!(dropped.moved.position, Vec2::new(200.0, -28.0));

    // A step in the air takes away the footing, which leaves only the settings
    // to compare.
    game.rider.step(&mut world, [0.0, 5.0]).unwrap();
    game.dropper.step(&mut world, [0.0, 5.0]).unwrap();
    let rider = Walker::new(ids[1], [0.0, 1.0])
        .with_step_height(4.0)
        .with_max_slope(0.5)
        .pushing();
    assert_eq!(game.rider, rider);
    assert_eq!(
        game.dropper,
        Walker::new(ids[2], [0.0, 1.0]).without_snapping()
    );
}

#[test]
fn version_one_opens_whole_from_json() {
    assert_opens_whole(serde_json::from_str(include_str!("../cases/game-v1.json")).unwrap());
}

#[test]
fn version_one_opens_whole_from_postcard() {
    assert_opens_whole(postcard::from_bytes(include_bytes!("../cases/game-v1.postcard")).unwrap());
}

/// The rider's lift has just moved by (3, 2) and shoved it. The dropper is
/// above a sinking ledge that it is dropping through, and has just been placed.
/// A press holds the jumper.
fn game_in_mid_drop() -> SavedGame {
    let mut world = World::new();
    let mut slab = |kind: fn(hairline::Shape) -> Body, x: f32, y: f32| {
        world
            .insert(kind(boxed([-32.0, -8.0], [32.0, 0.0])).at([x, y]))
            .unwrap()
    };
    let lift = slab(Body::kinematic, 0.0, 0.0);
    let ledge = slab(Body::kinematic, 200.0, 0.0);
    let press = slab(Body::kinematic, 400.0, 32.0);
    slab(Body::fixed, 400.0, 0.0);
    world.set_one_way(ledge, Some(Facing::PlusY)).unwrap();
    let [rider, mut dropper, jumper] = [0.0, 200.0, 400.0].map(|x| {
        let hero = Body::new(boxed([-6.0, -12.0], [6.0, 12.0])).at([x, 12.0]);
        let mut walker = Walker::new(world.insert(hero).unwrap(), [0.0, 1.0]);
        walker.step(&mut world, [0.0, -0.5]).unwrap();
        walker
    });
    world.push(lift, [3.0, 2.0]).unwrap();
    world.push(press, [0.0, -20.0]).unwrap();
    dropper.drop_through();
    dropper.step(&mut world, [0.0, -0.5]).unwrap();
    world.push(ledge, [0.0, -2.0]).unwrap();
    world
        .set_shape(dropper.body(), boxed([-6.0, -6.0], [6.0, 6.0]))
        .unwrap();
    world.set_position(dropper.body(), [200.0, 5.5]).unwrap();
    SavedGame {
        world: world.snapshot(),
        rider,
        dropper,
        jumper,
        score: 5678,
    }
}

fn assert_goes_on_from_mid_drop(mut game: SavedGame) {
    let mut world = World::new();
    world.restore(&game.world);
    assert_eq!(game.score, 5678);
    let ridden = game.rider.step(&mut world, [0.0, -0.5]).unwrap();
    assert_eq!(ridden.moved.position, Vec2::new(3.0, 14.0));
    let dropped = game.dropper.step(&mut world, [0.0, -50.0]).unwrap();
    assert_eq!(dropped.moved.position, Vec2::new(200.0, -44.5));
    assert!(
        game.jumper
            .step(&mut world, [0.0, -0.5])
            .unwrap()
            .is_crushed
    );
}

#[test]
fn version_two_opens_whole() {
    let json = include_str!("../cases/game-v2.json");
    assert_goes_on_from_mid_drop(serde_json::from_str(json).unwrap());
    let bytes = include_bytes!("../cases/game-v2.postcard");
    assert_goes_on_from_mid_drop(postcard::from_bytes(bytes).unwrap());
}

/// The game in mid drop. The rider has a sword and corner correction. A ball
/// has hit a wall before the last update, and again since.
fn game_with_a_sword() -> SavedGame {
    let mut game = game_in_mid_drop();
    let mut world = World::new();
    world.restore(&game.world);
    let sword = world
        .insert(Body::new(boxed([0.0, 0.0], [9.0, 1.0])).sensor())
        .unwrap();
    world.attach(sword, game.rider.body(), [6.0, 1.0]).unwrap();
    game.rider.set_corner_correction(2.5);
    let ball = world
        .insert(Body::new(circle(1.0)).at([400.0, -20.0]))
        .unwrap();
    world.update();
    for tag in [1, 2] {
        world.set_tag(ball, tag).unwrap();
        world.slide(ball, [0.0, 20.0]).unwrap();
        if tag == 1 {
            world.update();
        }
    }
    SavedGame {
        world: world.snapshot(),
        ..game
    }
}

fn assert_has_its_sword(game: SavedGame) {
    let mut world = World::new();
    world.restore(&game.world);
    assert_eq!(game.rider.corner_correction(), 2.5);
    for tag in [1, 2] {
        let met: Vec<_> = world
            .encounters()
            .map(|met| (met.mover_tag, met.hit.unwrap().position.y))
            .collect();
        assert_eq!(met, [(tag, -9.0)]);
        world.update();
    }
    let (sword, _) = world.attachments_of(game.rider.body()).next().unwrap();
    world.set_position(game.rider.body(), [100.0, 0.0]).unwrap();
    assert_eq!(position(&world, sword), Vec2::new(106.0, 1.0));
    assert_goes_on_from_mid_drop(game);
}

#[test]
fn version_three_opens_whole() {
    assert_has_its_sword(serde_json::from_str(include_str!("../cases/game-v3.json")).unwrap());
    assert_has_its_sword(
        postcard::from_bytes(include_bytes!("../cases/game-v3.postcard")).unwrap(),
    );
}

#[test]
fn a_game_that_is_saved_now_opens_whole() {
    let game = game_with_a_sword();
    let json = serde_json::to_string(&game).unwrap();
    assert_has_its_sword(serde_json::from_str(&json).unwrap());
    let bytes = postcard::to_allocvec(&game).unwrap();
    assert_has_its_sword(postcard::from_bytes(&bytes).unwrap());
}

mod as_bytes {
    use hairline::DecodeError;

    use super::*;

    const SNAPSHOT: &[u8] = include_bytes!("../cases/snapshot-v3.bytes");
    const RIDER: &[u8] = include_bytes!("../cases/walker-v3.bytes");

    #[test]
    fn version_three_opens_whole_and_so_does_what_is_saved_now() {
        let game = game_with_a_sword();
        for (snapshot, rider) in [
            (SNAPSHOT, RIDER),
            (&game.world.to_bytes(), &game.rider.to_bytes()),
        ] {
            assert_has_its_sword(SavedGame {
                world: Snapshot::from_bytes(snapshot).unwrap(),
                rider: Walker::from_bytes(rider).unwrap(),
                ..game
            });
        }
    }

    #[test]
    fn other_bytes_are_refused_with_the_cause() {
        assert_eq!(
            Snapshot::from_bytes(RIDER).unwrap_err(),
            DecodeError::WrongKind
        );
        assert_eq!(Walker::from_bytes(&[]), Err(DecodeError::WrongKind));
        assert_eq!(
            Walker::from_bytes(&[RIDER, &[0]].concat()),
            Err(DecodeError::Damaged)
        );
        for place in 4..SNAPSHOT.len() {
            let mut changed = SNAPSHOT.to_vec();
            changed[place] ^= 1 << (place % 8);
            for bytes in [&changed, &SNAPSHOT[..place]] {
                assert_eq!(
                    Snapshot::from_bytes(bytes).unwrap_err(),
                    DecodeError::Damaged
                );
            }
        }
        let later = sealed(b"HLWK\x09\0\0\0");
        assert_eq!(
            Walker::from_bytes(&later),
            Err(DecodeError::NewerVersion {
                version: 9,
                latest: 3
            })
        );
    }

    /// A checksum stops accidents. This is for bytes that were made to pass it.
    #[test]
    fn changed_bytes_with_a_right_checksum_are_refused_or_work() {
        let mut loaded = 0;
        let mut explained = 0;
        for seed in 0..cases(2000) {
            let rng = &mut Rng::with_seed(seed);
            let mut content = SNAPSHOT[..SNAPSHOT.len() - 8].to_vec();
            let place = rng.usize(8..content.len());
            content[place] = rng.u8(..);
            match Snapshot::from_bytes(&sealed(&content)) {
                Ok(snapshot) => {
                    workout_snapshot(&snapshot);
                    loaded += 1;
                }
                Err(DecodeError::Invalid { .. }) => explained += 1,
                Err(error) => assert_eq!(error, DecodeError::Damaged),
            }
        }
        assert!(loaded > 200 && explained > 50, "{loaded}, {explained}");
    }
}

#[test]
fn a_walker_that_cannot_be_read_is_refused_with_the_cause() {
    let game = game_in_mid_drop();
    let dropper = serde_json::to_value(game.dropper).unwrap();
    let platforms = vec![dropper["dropped"][0].clone(); 9];
    let mut rider = serde_json::to_value(game.rider).unwrap();
    // Past the range of f32.
    rider["support"]["point"] = serde_json::to_value(Vec2::new(1.0, 1.0))
        .unwrap()
        .to_string()
        .replace("1.0", "1e300")
        .parse()
        .unwrap();
    let changes = [
        ("format", json!([u32::MAX, 4]), "version 4"),
        ("format", json!([0, 2]), "not the format"),
        ("dropped", json!(platforms), "too many platforms"),
        ("support", rider["support"].clone(), "not finite"),
    ];
    for (field, value, cause) in changes {
        let mut walker = dropper.clone();
        walker[field] = value;
        let error = serde_json::from_value::<Walker>(walker).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }

    let later = postcard::to_allocvec(&(u32::MAX, 4u32)).unwrap();
    let error = postcard::from_bytes::<Walker>(&later).unwrap_err();
    assert_eq!(error, postcard::Error::SerdeDeCustom);
}
