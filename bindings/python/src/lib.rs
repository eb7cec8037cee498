//! The extension module `hairline2d._native`.
//!
//! Each class wraps or copies the library's type of the same name. Doc comments
//! on classes and methods are Python's docstrings, so they speak of Python.
//! What is simpler in Python itself is in `python/hairline2d`: enums,
//! exceptions, settings, drawing, and all that touches NumPy.

#![forbid(unsafe_code)]
#![allow(missing_debug_implementations, reason = "only Python sees the types")]
#![allow(clippy::wrong_self_convention, reason = "Python lends `self`")]

mod arguments;
mod arrays;
mod body;
mod choices;
mod convert;
mod each;
mod errors;
mod filter;
mod grid;
mod helpers;
mod ids;
mod levels;
mod placed;
mod pose;
mod protocols;
mod record;
mod rect;
mod results;
mod sequences;
mod shape;
mod sketch;
mod threads;
mod vector;
mod walker;
mod world;

/// The compiled part of `hairline2d`. Import from that, and not from here.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        body::Body,
        each::{PlacedArray, contacts_each, overlaps_each},
        filter::Filter,
        grid::TileGrid,
        ids::{BodyId, PartId},
        levels::contents::{Diagnostic, Entry, Label, Level, Marker},
        levels::loader::{load, load_bytes, load_with},
        levels::scene::{Instance, Scene},
        levels::sprites::{Atlas, Frame, HitBox, trace_alpha, trace_png, trace_sheet},
        placed::Placed,
        pose::{Motion, Pose},
        rect::Rect,
        results::moves::{Crush, Moved, Pushed, Separated, Turned, Walked},
        results::pairs::{Axis, Contact, ContactPoint, Hit, Impact, Interval},
        results::world::{BodyHit, ContactPair, Encounter, Event, Nearest, Pair, RoomReport},
        shape::{Outline, Part, Shape},
        sketch::{Stroke, sketch_contact, sketch_shape, sketch_world},
        threads::{after_fork, before_fork},
        vector::Vec2,
        walker::Walker,
        world::{Snapshot, World},
    };

    /// The library's version.
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
