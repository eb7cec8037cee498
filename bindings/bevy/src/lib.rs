//! Exact, fast 2D collision and character movement for Bevy, with no physics
//! engine.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_hairline::prelude::*;
//!
//! #[derive(Component)]
//! struct Player;
//!
//! fn spawn(mut commands: Commands) {
//!     commands.spawn((Collider::rectangle(320.0, 16.0), BodyKind::Fixed));
//!     commands.spawn((Player, Collider::circle(8.0), Transform::from_xyz(0.0, 20.0, 0.0)));
//! }
//!
//! fn fall(player: Single<Entity, With<Player>>, mut mover: MoveAndSlide) {
//!     mover.slide(*player, Vec2::new(3.0, -5.0));
//! }
//!
//! App::new()
//!     .add_plugins((MinimalPlugins, HairlinePlugin::default()))
//!     .add_systems(Startup, spawn)
//!     .add_systems(FixedUpdate, fall)
//!     .update();
//! ```
//!
//! | To | Start at |
//! | --- | --- |
//! | Make an entity collide | [`Collider`], [`BodyKind`] |
//! | Learn what overlaps | [`CollisionStart`], [`CollidingEntities`] |
//! | Look for entities | [`SpatialQuery`] |
//! | Move among walls | [`MoveAndSlide`], [`Walker`] |
//!
//! | Feature | On by default | Gives |
//! | --- | --- | --- |
//! | `levels` | Yes | `Level`, which spawns a Tiled or LDtk level |
//! | `debug` | No | `HairlineDebugPlugin`, which draws with gizmos |

#![forbid(unsafe_code)]

mod bodies;
mod collider;
mod colliding;
#[cfg(feature = "debug")]
mod debug;
mod events;
mod fault;
mod filter;
#[cfg(feature = "levels")]
mod level;
mod moves;
mod options;
mod placement;
mod plugin;
mod primitives;
mod queries;
mod results;
mod settings;
mod stretch;
mod sync;
mod walker;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;

pub use hairline;
#[cfg(feature = "levels")]
pub use hairline_scene;

pub use collider::{Collider, TileError};
pub use colliding::CollidingEntities;
#[cfg(feature = "debug")]
pub use debug::{HairlineDebugPlugin, HairlineGizmos};
pub use events::{CollisionEnd, CollisionStart, Encounter};
pub use filter::SpatialQueryFilter;
#[cfg(feature = "levels")]
pub use level::{Level, LevelLabel, LevelMarker};
pub use moves::MoveAndSlide;
pub use options::{MoveOptions, SeparateOptions};
pub use plugin::{HairlinePlugin, HairlineSystems, sync_colliders};
pub use queries::SpatialQuery;
pub use results::{Contact, Crush, Hit, Moved, Nearest, Pushed, Separated, Turned, Walked};
pub use settings::{
    BodyKind, ColliderDisabled, CollisionLayers, IgnoredColliders, OneWay, Resisting, Sensor,
    Weight,
};
pub use walker::Walker;

/// What most games use.
pub mod prelude {
    pub use hairline::{EncounterKind, Facing, Layers, Response, Tile, TileGrid, TurnResponse};
    #[cfg(feature = "levels")]
    pub use hairline_scene::Loader;

    pub use crate::{
        BodyKind, Collider, ColliderDisabled, CollidingEntities, CollisionEnd, CollisionLayers,
        CollisionStart, Encounter, HairlinePlugin, HairlineSystems, IgnoredColliders, MoveAndSlide,
        MoveOptions, OneWay, Resisting, Sensor, SeparateOptions, SpatialQuery, SpatialQueryFilter,
        Walker, Weight,
    };
    #[cfg(feature = "debug")]
    pub use crate::{HairlineDebugPlugin, HairlineGizmos};
    #[cfg(feature = "levels")]
    pub use crate::{Level, LevelLabel, LevelMarker};
}
