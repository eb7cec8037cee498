//! Boxes and ids: a tree with eight boxes to a node. It knows nothing of shapes.
//!
//! The order in which a search finds ids depends on the tree's history, so callers sort what they
//! find or break ties by id.

mod build;
mod node;
mod tree;

pub(crate) use tree::Tree;
