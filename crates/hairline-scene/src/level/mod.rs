//! What the readers of Tiled and LDtk share: making bodies of a level's objects
//! and cells.

mod affine;
mod assembler;
mod builder;
mod cells;
mod figure;
mod grid;
mod lattice;
mod outside;
mod piece;
mod regions;

pub(crate) use affine::Affine;
pub(crate) use builder::Builder;
pub(crate) use cells::{CellLayer, Patch};
pub(crate) use figure::Figure;
pub(crate) use lattice::{Lattice, Stagger};
pub(crate) use piece::{Item, Object, Piece};
