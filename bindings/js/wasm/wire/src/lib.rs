//! How calls and results cross between JavaScript and WebAssembly.
//!
//! JavaScript writes a call's arguments into this module's memory as a row of
//! f64 *words*, calls an export with no parameters, and reads a row of words
//! back. One word holds any f32, count, flag, choice or handle. The other side
//! is `src/wire.ts`, and the two have to agree on the order of every field.
//! JavaScript has checked the types, so only the library refuses a value.
//!
//! | File | Job |
//! | --- | --- |
//! | `call.rs` | The two rows, and the macro that declares an export |
//! | `global.rs` | State that lasts from one call to the next |
//! | `plain.rs` | Numbers, lists, options and text |
//! | `values.rs` | The library's values that go both ways |
//! | `ids.rs` | Its handles, as numbers |
//! | `failure.rs` | Its errors |
//! | `results.rs` | Its results |
//! | `objects.rs` | What stays on this side, and is named by a key |

#![no_std]

extern crate alloc;

mod call;
mod failure;
mod global;
mod ids;
mod objects;
mod plain;
mod results;
mod values;

pub use call::{Address, Arguments, NO_REPLY, Read, Reply, Write, answer, reply_with};
pub use failure::Failure;
pub use global::Global;
pub use ids::body_id_of;
pub use objects::{Key, Object, Objects, Shared, with_objects};
pub use plain::{Bytes, Items, Words};
