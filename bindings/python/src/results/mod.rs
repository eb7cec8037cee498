//! What queries, updates and moves give.

pub mod moves;
pub mod pairs;
pub mod world;
