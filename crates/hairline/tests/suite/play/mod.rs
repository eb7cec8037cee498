//! Situations from ordinary games, one or more for each rule of movement.
//!
//! Each is written once, in pixels, and played on every [`stage::Stage`]:
//! as it is, mirrored, flipped, and at other scales. Those in `edges` turn on
//! rounding, and are played at several distances from the origin instead.

mod blades;
mod budgets;
mod corners;
mod dashes;
mod edges;
mod ground;
mod options;
mod platforms;
mod stage;
mod walking;
