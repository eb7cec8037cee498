//! Reaching the package's Python modules.

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

/// A function or a class of one of them.
pub fn helper<'py>(py: Python<'py>, module: &str, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import(format!("hairline2d.{module}"))?.getattr(name)
}

/// Calls a function of one of them.
pub fn call_helper<'py>(
    py: Python<'py>,
    module: &str,
    function: &str,
    arguments: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    helper(py, module, function)?.call1(arguments)
}
