//! Which bodies a query or a move may meet.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arguments::{Items, Layers};
use crate::convert::ToPython;
use crate::ids::{BodyId, Id};
use crate::protocols::{Call, Reduced};

/// One handle, or several.
#[derive(FromPyObject)]
enum Excepted {
    #[pyo3(annotation = "BodyId")]
    One(Id),
    #[pyo3(annotation = "Iterable[BodyId]")]
    Several(Items<Id>),
}

impl Excepted {
    fn into_ids(self) -> Vec<hairline::BodyId> {
        match self {
            Self::One(id) => vec![id.0],
            Self::Several(ids) => ids.0.iter().map(|id| id.0).collect(),
        }
    }
}

/// Which bodies a query may find, or a move may be stopped by.
///
/// A body has to pass every condition. Disabled bodies never do.
///
/// - `on`: only bodies on one of these layers.
/// - `solid`: no sensors.
/// - `heeding_one_way`: one-way bodies stop a ray, a cast or sight only from
///   their solid side, as they do a move.
/// - `except_`: not this body, or none of these.
/// - `met_by`: only what this body can meet, by its layers, its mask, its
///   ignored pairs and its attachments. That leaves out the body itself.
#[pyclass(module = "hairline2d", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Filter {
    on: Option<hairline::Layers>,
    /// Whether sensors are left out.
    #[pyo3(get)]
    solid: bool,
    /// Whether one-way bodies count only from their solid side.
    #[pyo3(get)]
    heeding_one_way: bool,
    except: Vec<hairline::BodyId>,
    met_by: Option<hairline::BodyId>,
}

#[pymethods]
impl Filter {
    #[new]
    #[pyo3(signature = (
        *,
        on = None,
        solid = false,
        heeding_one_way = false,
        except_ = Excepted::Several(Items(Vec::new())),
        met_by = None,
    ))]
    fn new(
        on: Option<Layers>,
        solid: bool,
        heeding_one_way: bool,
        except_: Excepted,
        met_by: Option<Id>,
    ) -> Self {
        Self {
            on: on.map(|layers| layers.0),
            solid,
            heeding_one_way,
            except: except_.into_ids(),
            met_by: met_by.map(|id| id.0),
        }
    }

    /// The layers of which a body has to be on one, if that is asked.
    #[getter]
    fn on(&self) -> Option<u32> {
        self.on.to_python()
    }

    /// The bodies that are left out.
    #[getter]
    fn except_(&self) -> Vec<BodyId> {
        self.except.to_python()
    }

    /// The body that has to be able to meet them, if that is asked.
    #[getter]
    fn met_by(&self) -> Option<BodyId> {
        self.met_by.to_python()
    }

    /// A copy with other values for some of the keywords of `Filter`.
    #[pyo3(signature = (**changes: "Unpack[FilterChanges]"))]
    fn replace(&self, py: Python, changes: Option<&Bound<PyDict>>) -> PyResult<Py<Self>> {
        self.call(py)?.replace(changes)
    }

    #[pyo3(signature = (**changes: "Unpack[FilterChanges]"))]
    fn __replace__(&self, py: Python, changes: Option<&Bound<PyDict>>) -> PyResult<Py<Self>> {
        self.replace(py, changes)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        self.call(py)?.repr()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        self.call(py)?.reduce()
    }
}

impl Filter {
    /// The library's view of a filter. With none, every body passes.
    pub fn view(filter: Option<&Self>) -> hairline::Filter<'_> {
        let Some(filter) = filter else {
            return hairline::Filter::ALL;
        };
        let mut view = hairline::Filter::ALL.except(&filter.except);
        if let Some(layers) = filter.on {
            view = view.on(layers);
        }
        if filter.solid {
            view = view.solid();
        }
        if filter.heeding_one_way {
            view = view.heeding_one_way();
        }
        if let Some(body) = filter.met_by {
            view = view.met_by(body);
        }
        view
    }

    fn call<'py>(&self, py: Python<'py>) -> PyResult<Call<'py>> {
        let call = Call::of::<Self>(py, PyTuple::empty(py))?;
        call.add("on", self.on(), None)?;
        call.add("solid", self.solid, false)?;
        call.add("heeding_one_way", self.heeding_one_way, false)?;
        call.add("except_", self.except_(), Vec::new())?;
        call.add("met_by", self.met_by(), None)?;
        Ok(call)
    }
}
