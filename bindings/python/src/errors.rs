//! The library's errors as the exceptions in `_errors.py`.

use pyo3::exceptions::PyTypeError;
use pyo3::import_exception;
use pyo3::prelude::*;

use crate::convert::ToPython;

import_exception!(hairline2d._errors, DecodeError);
import_exception!(hairline2d._errors, LoadError);
import_exception!(hairline2d._errors, ShapeError);
import_exception!(hairline2d._errors, StaleBodyError);
import_exception!(hairline2d._errors, WorldError);

/// An error that has an exception. Making one runs no Python.
pub trait ToException {
    /// The exception, with the error's own message.
    fn to_exception(&self) -> PyErr;
}

impl ToException for hairline::ShapeError {
    fn to_exception(&self) -> PyErr {
        ShapeError::new_err(self.to_string())
    }
}

impl ToException for hairline::WorldError {
    fn to_exception(&self) -> PyErr {
        match self {
            Self::StaleBody { .. } => StaleBodyError::new_err(self.to_string()),
            Self::Shape(error) => error.to_exception(),
            _ => WorldError::new_err(self.to_string()),
        }
    }
}

impl ToException for hairline::DecodeError {
    fn to_exception(&self) -> PyErr {
        DecodeError::new_err(self.to_string())
    }
}

impl ToException for hairline_scene::Error {
    fn to_exception(&self) -> PyErr {
        let file = self.file().map(std::path::Path::to_owned);
        LoadError::new_err((self.to_string(), file, self.line_and_column()))
    }
}

/// A result whose error can be raised.
pub trait OrRaise<T> {
    /// The value, or the exception.
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: ToException> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| error.to_exception())
    }
}

impl<T: ToPython, E: ToException> ToPython for Result<T, E> {
    type Python = PyResult<T::Python>;

    fn to_python(&self) -> Self::Python {
        match self {
            Ok(value) => Ok(value.to_python()),
            Err(error) => Err(error.to_exception()),
        }
    }
}

/// The error for an argument that is not what was `expected`.
#[cold]
pub fn wrong_type(object: &Bound<PyAny>, expected: &str) -> PyErr {
    match object.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("expected {expected}, not {name}")),
        Err(error) => error,
    }
}
