//! What the classes share to serve `repr`, `pickle` and `copy`.
//!
//! A pickle names the function that rebuilds it and its arguments. So those
//! are a stored format: other arguments need a function with another name.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyTuple, PyType};
use pyo3::{BoundObject, IntoPyObjectExt, PyTypeInfo};

/// What `__reduce__` gives: a function, and the tuple of its arguments.
pub type Reduced<'py> = (Bound<'py, PyAny>, Bound<'py, PyAny>);

/// Rebuilds an object with a static method of its class.
pub fn reduce_to_method<'py, T: PyTypeInfo>(
    py: Python<'py>,
    method: &str,
    arguments: impl IntoPyObject<'py, Target = PyTuple>,
) -> PyResult<Reduced<'py>> {
    let method = py.get_type::<T>().getattr(method)?;
    Ok((method, arguments.into_bound_py_any(py)?))
}

/// The call of a class that makes a given object.
pub struct Call<'py> {
    class: Bound<'py, PyType>,
    pub arguments: Bound<'py, PyTuple>,
    /// Those that differ from their defaults.
    pub keywords: Bound<'py, PyDict>,
}

impl<'py> Call<'py> {
    /// A call with no keywords yet.
    pub fn of<T: PyTypeInfo>(
        py: Python<'py>,
        arguments: impl IntoPyObject<'py, Target = PyTuple>,
    ) -> PyResult<Self> {
        let arguments = arguments.into_pyobject(py).map_err(Into::into)?;
        Ok(Self {
            class: py.get_type::<T>(),
            arguments: arguments.into_bound(),
            keywords: PyDict::new(py),
        })
    }

    /// Adds a keyword, unless it has its default value.
    pub fn add<T>(&self, name: &str, value: T, default: T) -> PyResult<()>
    where
        T: IntoPyObject<'py> + PartialEq,
    {
        if value == default {
            return Ok(());
        }
        self.keywords.set_item(name, value)
    }

    /// The call as Python's source.
    pub fn repr(&self) -> PyResult<String> {
        let mut items = Vec::new();
        for argument in &self.arguments {
            items.push(short_repr(&argument)?);
        }
        for (name, value) in &self.keywords {
            items.push(format!("{name}={}", short_repr(&value)?));
        }
        Ok(format!("{}({})", self.class.name()?, items.join(", ")))
    }

    /// Makes the call, with other values for some of its keywords.
    pub fn replace<T: PyTypeInfo>(self, changes: Option<&Bound<'py, PyDict>>) -> PyResult<Py<T>> {
        if let Some(changes) = changes {
            self.keywords.update(changes.as_mapping())?;
        }
        let made = self.class.call(self.arguments, Some(&self.keywords))?;
        Ok(made.cast_into()?.unbind())
    }

    /// The call as a pickle keeps it.
    pub fn reduce(self) -> PyResult<Reduced<'py>> {
        let py = self.class.py();
        let create = py.import("copyreg")?.getattr("__newobj_ex__")?;
        let arguments = (self.class, self.arguments, self.keywords);
        Ok((create, arguments.into_bound_py_any(py)?))
    }
}

/// Like `repr`, but a float has only the digits that tell it from other f32s.
fn short_repr(object: &Bound<PyAny>) -> PyResult<String> {
    if let Ok(float) = object.cast::<PyFloat>()
        && f64::from(float.value() as f32) == float.value()
    {
        return Ok(format!("{:?}", float.value() as f32));
    }
    Ok(object.repr()?.to_string())
}
