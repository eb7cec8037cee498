//! A platformer on a Tiled map, with slopes, ledges, lifts, crates and coins.
//!
//! Left and Right run, Space jumps, and Down drops through a ledge.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_hairline::prelude::*;

const LEVEL: &[u8] = include_bytes!("../../../../scenes/level.tmx");
const HERO_SIZE: Vec2 = Vec2::new(12.0, 16.0);
const ZOOM: f32 = 2.5;

// In pixels and seconds.
const GRAVITY: f32 = 1080.0;
const RUN_SPEED: f32 = 120.0;
const JUMP_SPEED: f32 = 360.0;
const LIFT_PERIOD: f32 = 6.0;

#[derive(Component)]
struct Hero;

/// Goes to and fro, as far as the map's properties say.
#[derive(Component)]
struct Lift {
    start: Vec3,
    travel: Vec3,
}

fn main() -> AppExit {
    App::new()
        .add_plugins((
            DefaultPlugins,
            HairlinePlugin::default(),
            HairlineDebugPlugin::default(),
        ))
        .insert_resource(ClearColor(Color::srgb_u8(0x15, 0x1a, 0x24)))
        .add_observer(bring_to_life)
        .add_systems(Startup, spawn_level)
        .add_systems(FixedUpdate, (move_lifts, (fall, steer).chain()))
        .add_systems(Update, follow_hero)
        .run()
}

fn spawn_level(mut commands: Commands) -> Result {
    let scene = Loader::new()
        .solid("layer=Walls".parse()?)
        .one_way("class=ledge".parse()?)
        .sensor("class=coin".parse()?)
        .movable("class=crate".parse()?)
        .kinematic("class=lift".parse()?)
        .load_bytes(LEVEL)?;
    commands.spawn((Level::from(scene), Visibility::default()));
    commands.spawn((Camera2d, Transform::from_scale(Vec3::splat(1.0 / ZOOM))));
    Ok(())
}

/// Gives each thing of the level its part in the game.
fn bring_to_life(
    added: On<Add<LevelLabel>>,
    things: Query<(&LevelLabel, &Transform)>,
    mut commands: Commands,
) -> Result {
    let (label, transform) = things.get(added.entity)?;
    let mut thing = commands.entity(added.entity);
    match label.class.as_str() {
        "crate" => {
            thing.insert(Walker::default());
        }
        "coin" => {
            thing.observe(collect_coin);
        }
        "lift" => {
            let x = label.property("travel_x").unwrap_or(0.0);
            // The map has y down.
            let y = -label.property::<f32>("travel_y").unwrap_or(0.0);
            thing.insert(Lift {
                start: transform.translation,
                travel: Vec3::new(x, y, 0.0),
            });
        }
        _ if label.name == "spawn" => {
            thing.insert((
                Hero,
                Collider::rectangle(HERO_SIZE.x, HERO_SIZE.y),
                Walker::default().with_step_height(8.0).pushing(),
                Sprite::from_color(Color::srgb_u8(0xff, 0x7f, 0x50), HERO_SIZE),
            ));
        }
        _ => {}
    }
    Ok(())
}

fn collect_coin(start: On<CollisionStart>, heroes: Query<(), With<Hero>>, mut commands: Commands) {
    if heroes.contains(start.collider2) {
        commands.entity(start.collider1).despawn();
        info!("Got a coin");
    }
}

fn move_lifts(mut lifts: Query<(&Lift, &mut Transform)>, time: Res<Time>) {
    let share = (1.0 - ops::cos(TAU * time.elapsed_secs() / LIFT_PERIOD)) / 2.0;
    for (lift, mut transform) in &mut lifts {
        transform.translation = lift.start + lift.travel * share;
    }
}

fn fall(mut walkers: Query<&mut Walker>, time: Res<Time>) {
    for mut walker in &mut walkers {
        walker.velocity.y -= GRAVITY * time.delta_secs();
    }
}

fn steer(mut hero: Single<&mut Walker, With<Hero>>, keys: Res<ButtonInput<KeyCode>>) {
    let right = f32::from(keys.pressed(KeyCode::ArrowRight));
    let left = f32::from(keys.pressed(KeyCode::ArrowLeft));
    hero.velocity.x = (right - left) * RUN_SPEED;
    if keys.pressed(KeyCode::ArrowDown) {
        hero.drop_through();
    } else if keys.pressed(KeyCode::Space) && hero.is_on_floor() {
        hero.velocity.y = JUMP_SPEED;
    }
}

fn follow_hero(
    hero: Single<&Transform, With<Hero>>,
    mut camera: Single<&mut Transform, (With<Camera2d>, Without<Hero>)>,
) {
    camera.translation = hero.translation + Vec3::Y * 4.0 * HERO_SIZE.y;
}
