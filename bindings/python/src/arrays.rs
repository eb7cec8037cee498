//! What bulk calls take and give.
//!
//! Arrays cross as bytes, and `_arrays.py` has NumPy convert them. So this
//! module is not tied to a version of NumPy, any type or layout will do, and
//! no other thread can change an array while it is being read.

use pyo3::exceptions::PyValueError;
use pyo3::inspect::PyStaticExpr;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict};

use crate::arguments::{Items, alias};
use crate::helpers::{call_helper, helper};
use crate::ids::Id;
use crate::vector::Point;

/// Refuses two lists, each given with its name, of different lengths.
pub fn check_lengths(first: (&str, usize), second: (&str, usize)) -> PyResult<()> {
    let (name, length) = first;
    let (other_name, other_length) = second;
    if length == other_length {
        return Ok(());
    }
    Err(PyValueError::new_err(format!(
        "`{name}` has a length of {length}, and `{other_name}` of {other_length}"
    )))
}

/// Whether NumPy is to read this. An array of objects is a list like any other,
/// and is what `np.array` makes of handles.
fn is_array(object: &Bound<PyAny>) -> PyResult<bool> {
    let py = object.py();
    if !object.hasattr(intern!(py, "__array__"))? {
        return Ok(false);
    }
    match object.getattr_opt(intern!(py, "dtype"))? {
        Some(dtype) => dtype.ne("object"),
        None => Ok(true),
    }
}

/// Reads an array with a function of `_arrays.py`, which gives `N` bytes for
/// each item, or else any iterable item by item.
fn extract_rows<'py, T: FromPyObjectOwned<'py>, const N: usize>(
    object: &Bound<'py, PyAny>,
    function: &str,
    decode: impl Fn([u8; N]) -> T,
) -> PyResult<Vec<T>> {
    let py = object.py();
    if !is_array(object)? {
        return Ok(object.extract::<Items<T>>()?.0);
    }
    let bytes = call_helper(py, "_arrays", function, (object,))?.cast_into::<PyBytes>()?;
    let (items, _) = bytes.as_bytes().as_chunks();
    Ok(items.iter().map(|&item| decode(item)).collect())
}

/// Numbers, from an array of shape `(n,)` or an iterable.
pub struct Numbers(pub Vec<f32>);

impl FromPyObject<'_, '_> for Numbers {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = alias!("Numbers");

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        extract_rows(&object, "bytes_of_numbers", f32::from_ne_bytes).map(Self)
    }
}

/// Points, from an array of shape `(n, 2)` or an iterable.
pub struct Points(pub Vec<Point>);

impl FromPyObject<'_, '_> for Points {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = alias!("Points");

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let decode = |bytes: [u8; 8]| {
            let (halves, _) = bytes.as_chunks();
            let x = f32::from_ne_bytes(halves[0]);
            let y = f32::from_ne_bytes(halves[1]);
            Point(hairline::Vec2::new(x, y))
        };
        extract_rows(&object, "bytes_of_points", decode).map(Self)
    }
}

/// Handles, from an array of their bits or an iterable.
pub struct Ids(pub Vec<Id>);

impl FromPyObject<'_, '_> for Ids {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = alias!("Ids");

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let decode = |bytes| Id(hairline::BodyId::from_bits(u64::from_ne_bytes(bytes)));
        extract_rows(&object, "bytes_of_ids", decode).map(Self)
    }
}

/// What an array can hold.
pub trait Element {
    /// Its type, as NumPy writes it.
    const DTYPE: &str;

    /// Adds its bytes.
    fn write(&self, bytes: &mut Vec<u8>);
}

impl Element for bool {
    const DTYPE: &str = "bool";

    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(u8::from(*self));
    }
}

impl Element for f32 {
    const DTYPE: &str = "float32";

    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&self.to_ne_bytes());
    }
}

impl Element for u64 {
    const DTYPE: &str = "uint64";

    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&self.to_ne_bytes());
    }
}

impl Element for hairline::Vec2 {
    const DTYPE: &str = "(2,)float32";

    fn write(&self, bytes: &mut Vec<u8>) {
        self.x.write(bytes);
        self.y.write(bytes);
    }
}

/// A NumPy array with one row for each item.
pub fn array<'py, T: Element>(
    py: Python<'py>,
    items: impl ExactSizeIterator<Item = T>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut bytes = Vec::with_capacity(items.len() * size_of::<T>());
    for item in items {
        item.write(&mut bytes);
    }
    let arguments = (PyByteArray::new(py, &bytes), T::DTYPE);
    call_helper(py, "_arrays", "from_bytes", arguments)
}

/// Turns rows of results into a class of `_arrays.py`, with an array for each
/// of its fields.
pub struct Columns<'a, 'py, Row> {
    rows: &'a [Row],
    fields: Bound<'py, PyDict>,
}

impl<'a, 'py, Row> Columns<'a, 'py, Row> {
    /// No columns yet.
    pub fn of(py: Python<'py>, rows: &'a [Row]) -> Self {
        let fields = PyDict::new(py);
        Self { rows, fields }
    }

    /// Adds a column.
    pub fn add<T: Element>(&self, name: &str, of_row: impl Fn(&Row) -> T) -> PyResult<()> {
        let column = array(self.fields.py(), self.rows.iter().map(of_row))?;
        self.fields.set_item(name, column)
    }

    /// The columns as an object of the class with this name.
    pub fn into_object(self, class: &str) -> PyResult<Bound<'py, PyAny>> {
        let class = helper(self.fields.py(), "_arrays", class)?;
        class.call((), Some(&self.fields))
    }
}
