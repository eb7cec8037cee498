//! Hairline for C.
//!
//! The first four modules are the mechanism: `failure` turns errors and panics
//! into a status, `pointers` reads arguments and writes results, `handle` keeps
//! the objects, and `reports` the lists of moves. Each of the others is a section of `include/hairline.h`,
//! which the script `header` writes from their signatures and doc comments. So
//! those comments speak to a C programmer.
//!
//! # Safety
//!
//! Every `unsafe` function here has the one contract that `preamble.h` states:
//! a pointer is null or points to as many values as it is said to, and no
//! thread uses an object while another changes or frees it. A handle is never
//! dereferenced, so any value will do for one.
//!
//! C can store any number in an enum or a `bool`. So those come in as
//! `MaybeUninit`, which the header leaves out, and are checked.

#![allow(
    unsafe_op_in_unsafe_fn,
    reason = "each function only hands the contract above on to the next"
)]

#[cfg(panic = "abort")]
compile_error!("a panic has to unwind, so that it can become a status");

mod failure;
mod handle;
mod pointers;
mod reports;

mod body;
mod cast;
mod contacts;
mod cut;
mod edit;
mod filter;
mod grid;
mod library;
mod list;
mod loader;
mod math;
mod moves;
mod outcomes;
mod pair;
mod queries;
mod scene;
mod shape;
mod sketch;
mod snapshot;
mod status;
mod tracer;
mod walker;
mod world;
