//! Many pairs at once.

use std::sync::Arc;

use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;
use pyo3::{PyTypeInfo, type_hint_union};

use crate::arguments::Items;
use crate::arrays::{Columns, Numbers, Points, array, check_lengths};
use crate::placed::Placed;
use crate::pose::Pose;
use crate::protocols::{Reduced, reduce_to_method};
use crate::shape::Shape;
use crate::threads::in_bulk;

/// One value for every row, or a value for each.
#[derive(Clone)]
pub enum OneOrEach<T> {
    One(T),
    Each(Arc<[T]>),
}

impl<T> OneOrEach<T> {
    fn len(&self) -> Option<usize> {
        match self {
            Self::One(_) => None,
            Self::Each(values) => Some(values.len()),
        }
    }

    /// Refuses values for another number of rows than `other` has.
    fn check_length(&self, name: &str, other: (&str, usize)) -> PyResult<()> {
        match self.len() {
            Some(length) => check_lengths(other, (name, length)),
            None => Ok(()),
        }
    }

    fn get(&self, row: usize) -> &T {
        match self {
            Self::One(value) => value,
            Self::Each(values) => &values[row],
        }
    }
}

impl<'py> FromPyObject<'_, 'py> for OneOrEach<Shape> {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = type_hint_union!(Shape::TYPE_HINT, Items::<Shape>::INPUT_TYPE);

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match object.cast::<Shape>() {
            Ok(shape) => Ok(Self::One(shape.get().clone())),
            Err(_) => Ok(Self::Each(object.extract::<Items<Shape>>()?.0.into())),
        }
    }
}

/// One side of the pairs.
#[derive(Clone)]
pub struct Side {
    shapes: OneOrEach<Shape>,
    poses: OneOrEach<Pose>,
}

impl Side {
    fn of(placed: Vec<Placed>) -> Self {
        let poses = placed.iter().map(|one| one.pose).collect();
        let shapes = placed.into_iter().map(|one| one.shape).collect();
        Self {
            shapes: OneOrEach::Each(shapes),
            poses: OneOrEach::Each(poses),
        }
    }

    fn view(&self, row: usize) -> hairline::Placed<'_> {
        self.shapes.get(row).0.at(self.poses.get(row).0)
    }
}

impl<'py> FromPyObject<'_, 'py> for Side {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = type_hint_union!(
        PlacedArray::TYPE_HINT,
        Placed::TYPE_HINT,
        Items::<Placed>::INPUT_TYPE
    );

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(array) = object.cast::<PlacedArray>() {
            return Ok(array.get().0.clone());
        }
        if let Ok(placed) = object.cast::<Placed>() {
            return Ok(Self {
                shapes: OneOrEach::One(placed.get().shape.clone()),
                poses: OneOrEach::One(placed.get().pose),
            });
        }
        Ok(Self::of(object.extract::<Items<Placed>>()?.0))
    }
}

/// Many placed shapes, for `overlaps_each` and `contacts_each`.
///
/// `shapes` is one shape for all the positions, or a shape for each.
#[pyclass(module = "hairline2d", frozen)]
pub struct PlacedArray(Side);

#[pymethods]
impl PlacedArray {
    #[new]
    #[pyo3(signature = (shapes, positions, angles = None))]
    fn new(shapes: OneOrEach<Shape>, positions: Points, angles: Option<Numbers>) -> PyResult<Self> {
        let count = positions.0.len();
        let angles = angles.map_or_else(|| vec![0.0; count], |angles| angles.0);
        check_lengths(("positions", count), ("angles", angles.len()))?;
        shapes.check_length("shapes", ("positions", count))?;
        let rows = positions.0.into_iter().zip(angles);
        let poses = rows.map(|(position, angle)| Pose(hairline::Pose::new(position, angle)));
        let poses = OneOrEach::Each(poses.collect());
        Ok(Self(Side { shapes, poses }))
    }

    fn __len__(&self) -> usize {
        self.0.poses.len().unwrap_or(1)
    }

    fn __repr__(&self) -> String {
        format!("<PlacedArray of {}>", self.__len__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let shapes = match &self.0.shapes {
            OneOrEach::One(shape) => shape.clone().into_pyobject(py)?.into_any(),
            OneOrEach::Each(shapes) => shapes.to_vec().into_pyobject(py)?,
        };
        let poses = Vec::from_iter((0..self.__len__()).map(|row| *self.0.poses.get(row)));
        reduce_to_method::<Self>(py, "_unpickle", (shapes, poses))
    }

    #[staticmethod]
    fn _unpickle(shapes: OneOrEach<Shape>, poses: Items<Pose>) -> PyResult<Self> {
        let count = poses.0.len();
        shapes.check_length("shapes", ("poses", count))?;
        let poses = OneOrEach::Each(poses.0.into());
        Ok(Self(Side { shapes, poses }))
    }
}

/// Asks the library about the pairs that two sides make, row by row.
fn ask_each<T: Send>(
    py: Python,
    a: &Side,
    b: &Side,
    ask: fn(&[[hairline::Placed; 2]], &mut Vec<T>),
) -> PyResult<Vec<T>> {
    let count = a.poses.len().or(b.poses.len()).unwrap_or(1);
    b.poses.check_length("b", ("a", count))?;
    Ok(in_bulk(py, count, || {
        let pairs = Vec::from_iter((0..count).map(|row| [a.view(row), b.view(row)]));
        let mut answers = Vec::new();
        ask(&pairs, &mut answers);
        answers
    }))
}

/// Whether each of `a` overlaps the same row of `b`, as an array.
///
/// A side that is one placed shape is paired with every row of the other.
#[pyfunction]
#[pyo3(signature = (a, b) -> "NDArray[np.bool_]")]
pub fn overlaps_each<'py>(py: Python<'py>, a: Side, b: Side) -> PyResult<Bound<'py, PyAny>> {
    array(
        py,
        ask_each(py, &a, &b, hairline::overlaps_each)?.into_iter(),
    )
}

/// The shortest push of each of `a` out of the same row of `b`, as arrays.
///
/// A side that is one placed shape is paired with every row of the other.
#[pyfunction]
#[pyo3(signature = (a, b) -> "ContactArrays")]
pub fn contacts_each<'py>(py: Python<'py>, a: Side, b: Side) -> PyResult<Bound<'py, PyAny>> {
    let contacts = ask_each(py, &a, &b, hairline::contacts_each)?;
    let columns = Columns::of(py, &contacts);
    columns.add("intersects", Option::is_some)?;
    columns.add("normal", |row| {
        row.map_or(hairline::Vec2::ZERO, |contact| contact.normal)
    })?;
    columns.add("depth", |row| row.map_or(0.0, |contact| contact.depth))?;
    columns.into_object("ContactArrays")
}
