//! Arguments that have no class: lists, bytes, layers, tiles and cells.

use std::ops::RangeInclusive;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyMemoryView, PyString};
use pyo3::{intern, type_hint_identifier, type_hint_subscript};

use crate::convert::ToPython;
use crate::errors::{ShapeError, wrong_type};

/// The type hint for a name in `_types.py`.
macro_rules! alias {
    ($name:literal) => {
        pyo3::type_hint_identifier!("hairline2d._types", $name)
    };
}
pub(crate) use alias;

const INTEGER: PyStaticExpr = type_hint_identifier!("typing", "SupportsIndex");

/// The `N` numbers of any sequence, which is described as `expected`.
pub fn numbers<const N: usize>(object: &Bound<PyAny>, expected: &str) -> PyResult<[f64; N]> {
    let py = object.py();
    // These have a length and items too.
    let is_impostor = object.is_instance_of::<PyString>()
        || object.is_instance_of::<PyBytes>()
        || object.is_instance_of::<PyByteArray>()
        || object.is_instance_of::<PyDict>();
    if is_impostor {
        return Err(wrong_type(object, expected));
    }
    let explain = |error: PyErr| {
        if error.is_instance_of::<PyTypeError>(py) {
            wrong_type(object, expected)
        } else {
            error
        }
    };

    let length = object.len().map_err(explain)?;
    if length != N {
        let message = format!("expected {expected}, not a sequence of {length}");
        return Err(PyValueError::new_err(message));
    }
    let mut numbers = [0.0; N];
    for (index, number) in numbers.iter_mut().enumerate() {
        *number = object.get_item(index).map_err(explain)?.extract()?;
    }
    Ok(numbers)
}

/// An integer in a range. `name` says what it is for.
pub fn integer(object: &Bound<PyAny>, name: &str, range: RangeInclusive<i128>) -> PyResult<i128> {
    // PyO3's own `i128` is slow here, and does not heed `__index__`.
    let unsigned = object.extract::<u64>().map(i128::from);
    match unsigned.or_else(|_| object.extract::<i64>().map(i128::from)) {
        Ok(number) if range.contains(&number) => Ok(number),
        Err(error) if !error.is_instance_of::<PyOverflowError>(object.py()) => Err(error),
        _ => Err(PyValueError::new_err(format!(
            "{name} has to be from {} to {}, not {object}",
            range.start(),
            range.end()
        ))),
    }
}

/// Defines an argument that is an integer in a range.
macro_rules! integer_argument {
    ($(#[$doc:meta])* $name:ident($inner:ty), $noun:literal, $range:expr, $make:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name(pub $inner);

        impl FromPyObject<'_, '_> for $name {
            type Error = PyErr;
            const INPUT_TYPE: PyStaticExpr = INTEGER;

            fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
                integer(&object, $noun, $range).map($make).map(Self)
            }
        }
    };
}

integer_argument! {
    /// A bit for each layer. It may be negative, since that is what `~` gives.
    Layers(hairline::Layers), "a set of layers", -(1 << 32)..=u32::MAX.into(),
    |bits| hairline::Layers::from_bits(bits as u32)
}

integer_argument! {
    /// A body's tag.
    Tag(u64), "a tag", 0..=u64::MAX.into(), |tag| tag as u64
}

integer_argument! {
    /// A number of things.
    Count(u32), "a count", 0..=u32::MAX.into(), |count| count as u32
}

/// What is in a cell.
#[derive(Clone, Copy)]
pub struct Tile(pub hairline::Tile);

impl FromPyObject<'_, '_> for Tile {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = INTEGER;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let bits = match integer(&object, "a tile", 0..=u16::MAX.into()) {
            Ok(bits) => bits as u16,
            // NumPy's booleans, unlike Python's, are not integers.
            Err(error) => object.extract::<bool>().map_err(|_| error)?.into(),
        };
        Ok(Self(hairline::Tile::from_bits(bits)))
    }
}

impl ToPython for hairline::Layers {
    type Python = u32;

    fn to_python(&self) -> u32 {
        self.bits()
    }
}

impl ToPython for hairline::Tile {
    type Python = u16;

    fn to_python(&self) -> u16 {
        self.to_bits()
    }
}

/// A column and a row, or a size in cells. They may be floats that are whole,
/// since that is what `position // 16` gives.
#[derive(Clone, Copy)]
pub struct Cell([f64; 2]);

impl Cell {
    /// The two numbers, if a grid could have them.
    pub fn unsigned(self) -> Option<[u32; 2]> {
        let unsigned = self.0.map(|number| number as u32);
        (unsigned.map(f64::from) == self.0).then_some(unsigned)
    }

    /// The two numbers, or an error that calls them `name`.
    pub fn checked(self, name: &str) -> PyResult<[u32; 2]> {
        self.unsigned().ok_or_else(|| {
            let [x, y] = self.0;
            ShapeError::new_err(format!("the {name} ({x}, {y}) is negative or too large"))
        })
    }
}

impl FromPyObject<'_, '_> for Cell {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = alias!("Point");

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let [x, y] = numbers(&object, "two whole numbers")?;
        if x.fract() != 0.0 || y.fract() != 0.0 {
            let message = format!("expected two whole numbers, not ({x}, {y})");
            return Err(PyValueError::new_err(message));
        }
        Ok(Self([x, y]))
    }
}

/// The items of any iterable. PyO3's own `Vec` takes only sequences, and
/// panics on one that claims a huge length.
pub struct Items<T>(pub Vec<T>);

impl<'py, T: FromPyObjectOwned<'py>> FromPyObject<'_, 'py> for Items<T> {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = type_hint_subscript!(
        type_hint_identifier!("collections.abc", "Iterable"),
        T::INPUT_TYPE
    );

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let mut items = Vec::new();
        for item in object.try_iter()? {
            items.push(item?.extract().map_err(Into::into)?);
        }
        Ok(Self(items))
    }
}

/// The contents of `bytes`, or a copy of those of any other buffer.
pub struct Bytes(pub PyBackedBytes);

impl FromPyObject<'_, '_> for Bytes {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = alias!("BytesLike");

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = object.extract() {
            return Ok(Self(bytes));
        }
        let view = PyMemoryView::from(&object).map_err(|_| wrong_type(&object, "bytes"))?;
        let bytes = view.call_method0(intern!(object.py(), "tobytes"))?;
        Ok(Self(bytes.extract()?))
    }
}

/// One field of a class of settings. A `TypeError` says which.
pub fn setting<'py, T: FromPyObjectOwned<'py>>(
    settings: &Bound<'py, PyAny>,
    name: &str,
) -> PyResult<T> {
    let py = settings.py();
    settings.getattr(name)?.extract::<T>().map_err(|error| {
        let error: PyErr = error.into();
        if error.is_instance_of::<PyTypeError>(py) {
            PyTypeError::new_err(format!("`{name}`: {}", error.value(py)))
        } else {
            error
        }
    })
}
