//! The library's errors, as replies that JavaScript throws.

use alloc::string::{String, ToString};
use core::fmt::Display;

use hairline::{DecodeError, ShapeError, WorldError};

use crate::call::{Address, reply_with};
use crate::ids::number_of;

/// The class of the error that JavaScript throws.
#[derive(Clone, Copy, Debug)]
enum ErrorClass {
    Shape,
    World,
    Decode,
    Load,
}

/// Why a call was refused.
#[derive(Debug)]
pub struct Failure {
    class: ErrorClass,
    message: String,
}

impl Failure {
    /// A level or a sprite that could not be read.
    pub fn of_load(cause: impl Display) -> Self {
        Self::new(ErrorClass::Load, cause)
    }

    fn new(class: ErrorClass, cause: impl Display) -> Self {
        Self {
            class,
            message: cause.to_string(),
        }
    }

    /// Makes it the reply.
    #[cold]
    pub fn reply(self) -> Address {
        -reply_with((self.class as u8, self.message))
    }
}

impl From<ShapeError> for Failure {
    fn from(error: ShapeError) -> Self {
        Self::new(ErrorClass::Shape, error)
    }
}

impl From<WorldError> for Failure {
    fn from(error: WorldError) -> Self {
        match error {
            // The library's name for a body is not the number that a user holds.
            WorldError::StaleBody { body }
            | WorldError::NotAGrid { body }
            | WorldError::Attached { body } => {
                let number = number_of(body) as u64;
                Self::new(ErrorClass::World, format_args!("{error} (handle {number})"))
            }
            _ => Self::new(ErrorClass::World, error),
        }
    }
}

impl From<DecodeError> for Failure {
    fn from(error: DecodeError) -> Self {
        Self::new(ErrorClass::Decode, error)
    }
}
