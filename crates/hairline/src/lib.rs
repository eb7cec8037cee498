//! Exact, fast 2D collision for games that do not want a physics engine.
//!
//! ```
//! use hairline::{Pose, Relation, Shape};
//!
//! let outline = [[0.0, 0.0], [40.0, 10.0], [0.0, 20.0], [10.0, 10.0]];
//! let ship = Shape::polygon(outline)?;
//! let laser = Shape::rect(100.0, 1.0)?;
//!
//! let a = ship.at([50.0, 20.0]);
//! let b = laser.at(Pose::new([60.0, 25.0], 0.3));
//! assert_eq!(a.relation(b), Relation::Overlapping);
//! assert!(!ship.at(a.pushed_out_of(b)).overlaps(b));
//! # Ok::<(), hairline::ShapeError>(())
//! ```
//!
//! | To | Start at |
//! | --- | --- |
//! | Make a shape | [`Shape`], [`TileGrid`] |
//! | Ask about two shapes | [`Placed`] |
//! | Ask about many pairs at once | [`overlaps_each`], [`contacts_each`] |
//! | Keep many bodies, and get their contacts and events | [`World`], [`Body`] |
//! | Move among walls | [`World::slide`], [`World::push`], [`Walker`] |
//! | Roll back | [`Snapshot`] |
//! | See what is going on | [`Sketch`] |
//!
//! A point goes in as anything that converts to `[f32; 2]`, and [`Vec2::to`]
//! converts a result back. A call on a world that is given a stale handle or a
//! bad number gives a [`WorldError`] and changes nothing.
//!
//! | Feature | On by default | Gives |
//! | --- | --- | --- |
//! | `std` | Yes | The choice of vector instructions at run time. Without it the crate needs only `alloc`. |
//! | `bytes` | Yes | `to_bytes` and `from_bytes` for snapshots and walkers. It turns on `serde`. |
//! | `serde` | Yes | Serialisation of snapshots, walkers, handles and poses. |
//! | `booleans` | No | Cutting, joining and splitting shapes, and the outlines of a grid. |
//! | `rayon` | No | Large updates on several threads. |

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(all(feature = "std", not(test)))]
extern crate std;

mod convex;
mod draw;
mod index;
mod math;
mod motion;
mod query;
mod shape;
mod world;

#[cfg(test)]
extern crate self as hairline;
#[cfg(test)]
#[path = "../examples/replay/main.rs"]
mod replay;
#[cfg(test)]
mod same_bits;

pub use convex::PartId;
pub use draw::{Sketch, Stroke, StrokeKind};
pub use math::{Facing, IRect, Motion, Pose, Rect, RectBatch, Relation, Vec2, VectorLevel};
#[doc(hidden)]
pub use motion::Clipping;
pub use motion::{
    Crush, MoveOptions, Moved, Pushed, Response, SeparateOptions, Separated, TurnResponse, Turned,
    Walked, Walker,
};
pub use query::{
    Axis, Contact, ContactPoint, ContactPoints, Hit, Impact, Interval, Manifold, contacts_each,
    overlaps_each,
};
pub use shape::{Outline, Part, Placed, RingId, Shape, ShapeError, ShapeQuantity, Tile, TileGrid};
#[cfg(feature = "bytes")]
pub use world::DecodeError;
pub use world::{
    Body, BodyHit, BodyId, BodyKind, ContactPair, Encounter, EncounterKind, Encounters, Event,
    EventKind, Events, Filter, Layers, Nearest, Pair, RoomReport, Snapshot, World, WorldError,
};
