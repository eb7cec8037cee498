//! Exact geometric predicates: signs that are never wrong.
//!
//! Each formula in `predicates` is evaluated first as an `estimate`, which is
//! f64 with a running error bound. Only if that bound leaves the sign open is
//! it evaluated again as a `big_float`, which rounds nothing. The exception is
//! `orientation`, of three unplaced points, which the `robust` crate provides.
//!
//! Containment needs square roots too. Its formulas are written with a `real`,
//! which falls back on a `surd`, and their results are `intervals`.

mod big_float;
mod estimate;
mod intervals;
mod predicates;
mod real;
mod surd;

pub(crate) use intervals::{Intervals, Quadratic};
pub(crate) use predicates::{
    ExactPoint, ExactVector, compare_distance, compare_line_distance, orientation, winding,
};
pub(crate) use real::Real;
