//! Errors and panics, on their way to becoming a status.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hairline::{DecodeError, ShapeError};

use crate::status::{HlStatus, set_last_error};

/// Why a call failed. It is boxed, so that a success carries little.
#[derive(Debug)]
pub struct Failure(Box<(HlStatus, String)>);

pub type Outcome<T> = Result<T, Failure>;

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
        set_last_error(&without_nul(&message));
        status
    }
}

/// A file's text may hold a NUL, which would end it early in C.
pub fn without_nul(text: &str) -> String {
    text.replace('\0', "\u{fffd}")
}

/// Does the work of a call, and lets no error or panic past.
#[inline(always)]
pub fn guard(work: impl FnOnce() -> Outcome<()>) -> HlStatus {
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
