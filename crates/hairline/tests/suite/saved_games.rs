//! Games that a release has saved: a snapshot with walkers beside it.
//!
//! `game-v1` was written by the first release. Three 12×24 heroes are in it,
//! with y up. The rider stands on a lift that has just moved by (3, −2), the
//! dropper has asked to drop through a ledge, and the jumper is in the air.

use hairline::{BodyId, Snapshot, Vec2, Walker, World};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct SavedGame {
    world: Snapshot,
    rider: Walker,
    dropper: Walker,
    jumper: Walker,
    /// Comes last, so that a walker which reads too many or too few bytes spoils it.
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

    // A step in the air takes away the footing, which leaves only the settings to compare.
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
