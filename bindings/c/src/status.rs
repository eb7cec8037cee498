//! Statuses
//!
//! A call that fails changes no object. It sets its result or its count to zero, and leaves an
//! array as it was.

use std::cell::RefCell;
use std::ffi::c_char;

/// How a call went. Errors are below zero.
/// cbindgen:rename-all=ScreamingSnakeCase
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(
    clippy::enum_variant_names,
    reason = "C has them without the enum's name"
)]
pub enum HlStatus {
    /// It did what was asked.
    HlOk = 0,
    /// A list is longer than its buffer.
    HlIncomplete = 1,
    /// A pointer is NULL or misaligned, a text is not UTF-8, an enum is out of range, or a struct
    /// has not been initialised.
    HlErrorArgument = -1,
    /// An object has been freed or never was one, or the lists of a move have been dropped.
    HlErrorStaleHandle = -2,
    /// An id names no body in this world.
    HlErrorStaleBody = -3,
    /// A shape or a grid is not valid, such as an outline that crosses itself.
    HlErrorShape = -4,
    /// The world refuses a change, such as a move by NaN or a loop of attachments.
    HlErrorWorld = -5,
    /// The bytes of a snapshot or a walker are damaged, or are from a later version.
    HlErrorDecode = -6,
    /// A level, a sprite or a selector cannot be read.
    HlErrorLoad = -7,
    /// No handle is left for one more object of this kind.
    HlErrorTooManyObjects = -8,
    /// A bug in Hairline. Only after this one may a change be half made.
    HlErrorInternal = -9,
}

/// The message of the last call on this thread that did not give HL_OK, or "" if there was none.
/// The pointer is valid while the thread runs, and the next such call writes over its text.
#[unsafe(no_mangle)]
pub extern "C" fn hl_last_error() -> *const c_char {
    LAST_ERROR.with(|message| message.as_ptr().cast_const().cast())
}

/// A longer message is cut short.
const MAX_MESSAGE: usize = 4095;

thread_local! {
    /// It never moves, since C may ask for it before the call that it tells of,
    /// as in `printf("%d %s", call(), hl_last_error())`.
    static LAST_ERROR: RefCell<[u8; MAX_MESSAGE + 1]> = const { RefCell::new([0; _]) };
}

pub(crate) fn set_last_error(message: &str) {
    let length = message.floor_char_boundary(MAX_MESSAGE);
    LAST_ERROR.with_borrow_mut(|last| {
        last[..length].copy_from_slice(&message.as_bytes()[..length]);
        last[length] = 0;
    });
}
