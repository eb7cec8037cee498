//! Which bodies a query or a move may meet.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{Items, Layers};
use crate::convert::ToPython;
use crate::ids::Id;
use crate::protocols::{Call, Reduced};

/// Which bodies a query may find, or a move may be stopped by.
///
/// A body has to pass every condition. Disabled bodies never do.
///
/// - `on`: only bodies on one of these layers.
/// - `solid`: no sensors.
/// - `heeding_one_way`: one-way bodies stop a ray, a cast or sight only from
///   their solid side, as they do a move.
/// - `except_`: none of these bodies.
/// - `met_by`: only what this body can meet, by its layers, its mask, its
///   ignored pairs and its attachments. That leaves out the body itself.
#[pyclass(module = "hairline2d", frozen, eq)]
#[derive(PartialEq)]
pub struct Filter {
    on: Option<hairline::Layers>,
    is_solid: bool,
    is_heeding_one_way: bool,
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
        except_ = Items(Vec::new()),
        met_by = None,
    ))]
    fn new(
        on: Option<Layers>,
        solid: bool,
        heeding_one_way: bool,
        except_: Items<Id>,
        met_by: Option<Id>,
    ) -> Self {
        Self {
            on: on.map(|layers| layers.0),
            is_solid: solid,
            is_heeding_one_way: heeding_one_way,
            except: except_.0.iter().map(|id| id.0).collect(),
            met_by: met_by.map(|id| id.0),
        }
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
        if filter.is_solid {
            view = view.solid();
        }
        if filter.is_heeding_one_way {
            view = view.heeding_one_way();
        }
        if let Some(body) = filter.met_by {
            view = view.met_by(body);
        }
        view
    }

    fn call<'py>(&self, py: Python<'py>) -> PyResult<Call<'py>> {
        let call = Call::of::<Self>(py, PyTuple::empty(py))?;
        call.add("on", self.on.to_python(), None)?;
        call.add("solid", self.is_solid, false)?;
        call.add("heeding_one_way", self.is_heeding_one_way, false)?;
        call.add("except_", self.except.to_python(), Vec::new())?;
        call.add("met_by", self.met_by.to_python(), None)?;
        Ok(call)
    }
}
