//! Questions about two placed shapes.

mod along;
mod axis;
mod cast;
mod contact;
mod distance;
mod escape;
mod impact;
mod manifold;
mod near;
mod normal;
mod obstacles;
mod ray;
mod relation;
mod settle;

pub use axis::{Axis, Interval};
pub use cast::Hit;
pub use contact::Contact;
pub use impact::Impact;
pub use manifold::{ContactPoint, ContactPoints, Manifold};

pub(crate) use along::{Brush, first_blockage};
pub(crate) use cast::{cast, line_of};
pub(crate) use escape::{Goal, escape};
pub(crate) use obstacles::{Obstacles, PairKey, break_if};
pub(crate) use ray::raycast;
pub(crate) use settle::come_to_rest;
