//! Questions about placed shapes, each in a file of its name.
//!
//! Two convex shapes go straight to the `convex` layer. For others, `mid_phase`
//! first finds the pairs of parts that are worth testing. `each` asks about
//! many pairs at once.
//!
//! Casts and moves share four routines, each over any set of [`Obstacles`]:
//! `sweep` finds the first hit, `touches` finds the real surfaces at a corner,
//! `depenetrate` finds the shortest push out of a union, and `rounding` turns
//! the f64 position that they reach into an f32 one that is clear.

mod blocks;
mod cast;
mod contact;
mod containment;
mod depenetrate;
mod distance;
mod each;
mod fence;
mod manifold;
mod mid_phase;
mod obstacles;
mod one_way;
mod pinch;
mod raycast;
mod relation;
mod rounding;
mod separating_axis;
mod shadow_map;
mod sweep;
mod time_of_impact;
mod touches;
mod turning;
mod visibility;

pub use cast::Hit;
pub use contact::Contact;
pub use each::{contacts_each, overlaps_each};
pub use manifold::{ContactPoint, ContactPoints, Manifold};
pub use separating_axis::{Axis, Interval};
pub use time_of_impact::Impact;

pub(crate) use cast::{cast, is_way_blocked, line_of};
pub(crate) use depenetrate::{Goal, depenetrate};
pub(crate) use fence::Fence;
pub(crate) use obstacles::{MANY_PAIRS, Obstacles, PairKey};
pub(crate) use one_way::stops_turn;
pub(crate) use raycast::{is_ray_blocked, raycast};
pub(crate) use rounding::{Rounding, can_rest, last_clear_time, round_forward, round_path};
pub(crate) use sweep::{Faces, SweepHit, is_held_back, sweep, sweep_onto_faces};
pub(crate) use time_of_impact::sweep_turning;
pub(crate) use touches::{ContactPlane, Touch, Touches};
pub(crate) use visibility::Sight;
