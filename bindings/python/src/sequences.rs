//! What the classes that act as sequences share.

use std::marker::PhantomData;

use pyo3::exceptions::PyIndexError;
use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple};
use pyo3::{type_hint_identifier, type_hint_subscript};

use crate::arguments::numbers;

/// An item of a sequence. A negative index counts from the end.
pub fn item_at(items: &[f32], index: isize) -> PyResult<f32> {
    let start = if index < 0 { items.len() } else { 0 };
    let item = items.get(start.wrapping_add_signed(index));
    item.copied()
        .ok_or_else(|| PyIndexError::new_err("index out of range"))
}

/// Whether an object is a sequence of just these numbers. They are not rounded
/// first, so that what is equal has the same hash.
pub fn has_items<const N: usize>(object: &Bound<PyAny>, items: [f32; N]) -> bool {
    numbers(object, "numbers").is_ok_and(|numbers| numbers == items.map(f64::from))
}

/// What `__iter__` gives: an iterator over a copy of the items.
pub struct Iter<T>(pub Vec<T>);

impl<'py, T: IntoPyObject<'py>> IntoPyObject<'py> for Iter<T> {
    type Target = PyIterator;
    type Output = Bound<'py, PyIterator>;
    type Error = PyErr;
    const OUTPUT_TYPE: PyStaticExpr = type_hint_subscript!(
        type_hint_identifier!("collections.abc", "Iterator"),
        T::OUTPUT_TYPE
    );

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyTuple::new(py, self.0)?.try_iter()
    }
}

/// A tuple that is made once, for a property that programs index in loops.
pub struct Tuple<T>(Py<PyTuple>, PhantomData<T>);

impl<'py, T: IntoPyObject<'py>> Tuple<T> {
    /// A tuple of these items.
    pub fn new(py: Python<'py>, items: Vec<T>) -> PyResult<Self> {
        Ok(Self(PyTuple::new(py, items)?.unbind(), PhantomData))
    }
}

impl<'py, T: IntoPyObject<'py>> IntoPyObject<'py> for &Tuple<T> {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = std::convert::Infallible;
    const OUTPUT_TYPE: PyStaticExpr = type_hint_subscript!(
        type_hint_identifier!("collections.abc", "Sequence"),
        T::OUTPUT_TYPE
    );

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Self::Error> {
        Ok(self.0.bind(py).clone())
    }
}
