//! Statuses
//!
//! A call that fails changes nothing, and sets its result to zero.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use hairline::{DecodeError, ShapeError, WorldError};

/// How a call went.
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
    /// A list was longer than its buffer, which has as many items as fit.
    HlIncomplete = 1,
    /// A pointer is NULL or misaligned, a text is not UTF-8, an enum is out of range, or a
    /// `reserved` field is not zero.
    HlErrorArgument = 2,
    /// An object has been freed or never was one, or the lists of a move have been replaced.
    HlErrorStaleHandle = 3,
    /// An id names no body in this world.
    HlErrorStaleBody = 4,
    /// A shape or a grid is not valid, such as an outline that crosses itself.
    HlErrorShape = 5,
    /// The world refuses a change, such as a move by NaN or a loop of attachments.
    HlErrorWorld = 6,
    /// The bytes of a snapshot or a walker are damaged, or are from a later version.
    HlErrorDecode = 7,
    /// A level, a sprite or a selector cannot be read.
    HlErrorLoad = 8,
    /// A bug in Hairline. Only after this one may a change be half made.
    HlErrorInternal = 9,
}

/// The message of the last call on this thread that did not give HL_OK, or "" if there was none.
/// It is valid until the next such call.
#[unsafe(no_mangle)]
pub extern "C" fn hl_last_error() -> *const c_char {
    let message = LAST_ERROR.try_with(|message| message.borrow().as_ptr());
    message.unwrap_or(c"".as_ptr())
}

thread_local! {
    /// It is gone while its thread exits, when C's destructors may still call.
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why a call failed. It is boxed, so that a success carries little.
#[derive(Debug)]
pub(crate) struct Failure(Box<(HlStatus, String)>);

pub(crate) type Outcome<T> = Result<T, Failure>;

impl Failure {
    #[cold]
    pub fn new(status: HlStatus, message: impl ToString) -> Self {
        Self(Box::new((status, message.to_string())))
    }

    #[cold]
    pub fn argument(message: impl ToString) -> Self {
        Self::new(HlStatus::HlErrorArgument, message)
    }

    #[cold]
    fn of_panic(payload: Box<dyn Any + Send>) -> Self {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let literal = payload.downcast_ref::<&str>().copied();
        let cause = formatted.or(literal).unwrap_or("a panic");
        Self::new(
            HlStatus::HlErrorInternal,
            format_args!("a bug in Hairline: {cause}"),
        )
    }

    /// Keeps the message for `hl_last_error`.
    #[cold]
    fn record(self) -> HlStatus {
        let (status, message) = *self.0;
        let _ = LAST_ERROR.try_with(|last| last.replace(c_text(&message)));
        status
    }
}

/// A file's text may hold a NUL, which would end it early in C.
pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// Does the work of a call, and lets no error or panic past.
#[inline(always)]
pub(crate) fn guard(work: impl FnOnce() -> Outcome<()>) -> HlStatus {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => HlStatus::HlOk,
        Ok(Err(failure)) => failure.record(),
        Err(payload) => Failure::of_panic(payload).record(),
    }
}

impl From<ShapeError> for Failure {
    fn from(error: ShapeError) -> Self {
        Self::new(HlStatus::HlErrorShape, error)
    }
}

impl From<WorldError> for Failure {
    fn from(error: WorldError) -> Self {
        let status = match error {
            WorldError::StaleBody { .. } => HlStatus::HlErrorStaleBody,
            WorldError::Shape(_) => HlStatus::HlErrorShape,
            _ => HlStatus::HlErrorWorld,
        };
        Self::new(status, error)
    }
}

impl From<DecodeError> for Failure {
    fn from(error: DecodeError) -> Self {
        Self::new(HlStatus::HlErrorDecode, error)
    }
}

impl From<hairline_scene::Error> for Failure {
    fn from(error: hairline_scene::Error) -> Self {
        Self::new(HlStatus::HlErrorLoad, error)
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::pointers::answer;

    extern "C" fn divide(divisor: u32, quotient: *mut u32) -> HlStatus {
        unsafe { answer(quotient, || Ok(12 / divisor)) }
    }

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        let mut quotient = 7;
        assert_eq!(divide(0, &mut quotient), HlStatus::HlErrorInternal);
        assert_eq!(quotient, 0);
        let message = unsafe { CStr::from_ptr(hl_last_error()) };
        assert_eq!(message, c"a bug in Hairline: attempt to divide by zero");

        assert_eq!(divide(4, &mut quotient), HlStatus::HlOk);
        assert_eq!(quotient, 3);
    }
}
