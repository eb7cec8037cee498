//! Headless apps.

mod colliders;
#[cfg(feature = "debug")]
mod debug;
mod events;
mod faults;
mod freshness;
mod hierarchy;
#[cfg(feature = "levels")]
mod levels;
mod moves;
mod queries;
mod stage;
mod transforms;
mod walkers;
