//! Questions about two placed shapes.

mod axis;
mod contact;
mod distance;
mod escape;
mod manifold;
mod near;
mod obstacles;
mod relation;
mod settle;

pub use axis::{Axis, Interval};
pub use contact::Contact;
pub use manifold::{ContactPoint, Manifold};
