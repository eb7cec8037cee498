//! Whether parts cover a part, with exact signs throughout.
//!
//! `pair` answers for one part within another. For a union, `stretches` follows
//! a piece of boundary, and cuts away what each part covers. It sees a part as
//! the discs and half-planes of `constraint`.

mod constraint;
mod pair;
mod stretches;

pub(crate) use stretches::Stretches;
