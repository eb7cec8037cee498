//! Boxes and ids: a tree with eight boxes to a node. It knows nothing of shapes.
//!
//! The order in which a search finds ids depends on the tree's history, so callers sort what they
//! find or break ties by id.

mod beam;
mod build;
mod bulk;
mod moving;
mod node;
mod pairs;
mod room;
mod tree;
mod turned;
mod workers;

pub(crate) use beam::Beam;
pub(crate) use bulk::Boxes;
pub(crate) use moving::MovingTree;
pub(crate) use pairs::{Branches, Join};
pub(crate) use room::trim;
pub(crate) use tree::Tree;
pub(crate) use turned::TurnedJoin;
pub(crate) use workers::Workers;
