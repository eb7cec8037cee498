//! Questions about placed shapes.
//!
//! Casts and moves share four routines, each over any set of [`Obstacles`]:
//! `sweep` finds the first hit, `touches` finds the real surfaces at a corner,
//! `depenetrate` finds the way out, and `rounding` turns the f64 position that
//! they reach into an f32 one that is clear.

mod axis;
mod cast;
mod contact;
mod depenetrate;
mod distance;
mod impact;
mod manifold;
mod near;
mod obstacles;
mod pinch;
mod ray;
mod relation;
mod rounding;
mod sweep;
mod touches;

pub use axis::{Axis, Interval};
pub use cast::Hit;
pub use contact::Contact;
pub use impact::Impact;
pub use manifold::{ContactPoint, ContactPoints, Manifold};

pub(crate) use cast::{cast, line_of};
pub(crate) use depenetrate::{Goal, depenetrate};
pub(crate) use obstacles::{Obstacles, PairKey, break_if};
pub(crate) use ray::raycast;
pub(crate) use rounding::{Rounding, last_clear_time, round_forward, round_path};
pub(crate) use sweep::{Faces, SweepHit, is_held_back, sweep, sweep_onto_faces};
pub(crate) use touches::{ContactPlane, Touch, Touches};
