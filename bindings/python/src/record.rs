//! Results as read-only objects.

use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::protocols::{Call, Reduced, reduce_to_method};

/// Defines a class that is a copy of one of the library's results, with `==`,
/// `repr` and pickling.
///
/// A field is converted from the source's field of the same name, unless an
/// expression follows it. `repr` leaves out those that start with an
/// underscore. The class has no constructor, so it can gain a field, if
/// `_unpickle` is taught a value for the pickles that lack it.
macro_rules! record {
    (
        $(#[doc = $doc:literal])*
        $name:ident in $module:literal from $source:ident: $rust:ty {
            $($(#[doc = $field_doc:literal])* $field:ident: $kind:ty $(= $value:expr)?,)*
        }
    ) => {
        $(#[doc = $doc])*
        #[pyo3::pyclass(module = $module, frozen, get_all, eq, from_py_object)]
        #[derive(Clone, PartialEq)]
        pub struct $name {
            $($(#[doc = $field_doc])* pub $field: $kind,)*
        }

        impl $crate::convert::ToPython for $rust {
            type Python = $name;

            fn to_python(&self) -> $name {
                let $source = self;
                $name {
                    $($field: $crate::record::record!(@value $source.$field $(= $value)?),)*
                }
            }
        }

        #[pyo3::pymethods]
        impl $name {
            fn __repr__(slf: &pyo3::Bound<Self>) -> pyo3::PyResult<String> {
                $crate::record::repr(slf, &[$(stringify!($field)),*])
            }

            fn __reduce__<'py>(
                slf: &pyo3::Bound<'py, Self>,
            ) -> pyo3::PyResult<$crate::protocols::Reduced<'py>> {
                $crate::record::reduce(slf, &[$(stringify!($field)),*])
            }

            #[staticmethod]
            fn _unpickle(fields: &pyo3::Bound<pyo3::PyAny>) -> pyo3::PyResult<Self> {
                Ok(Self {
                    $($field: $crate::record::field(fields, stringify!($field))?,)*
                })
            }
        }
    };
    (@value $source:ident.$field:ident) => {
        $crate::convert::ToPython::to_python(&$source.$field)
    };
    (@value $source:ident.$field:ident = $value:expr) => {
        $value
    };
}
pub(crate) use record;

fn with_fields<'py, T: PyTypeInfo>(
    record: &Bound<'py, T>,
    names: impl Iterator<Item = &'static str>,
) -> PyResult<Call<'py>> {
    let call = Call::of::<T>(record.py(), PyTuple::empty(record.py()))?;
    for name in names {
        let value = record.as_any().getattr(name)?;
        call.keywords.set_item(name, value)?;
    }
    Ok(call)
}

/// A record's `__repr__`.
pub fn repr<T: PyTypeInfo>(record: &Bound<T>, names: &[&'static str]) -> PyResult<String> {
    let public = names.iter().copied().filter(|name| !name.starts_with('_'));
    with_fields(record, public)?.repr()
}

/// A record's `__reduce__`.
pub fn reduce<'py, T: PyTypeInfo>(
    record: &Bound<'py, T>,
    names: &[&'static str],
) -> PyResult<Reduced<'py>> {
    let fields = with_fields(record, names.iter().copied())?.keywords;
    reduce_to_method::<T>(record.py(), "_unpickle", (fields,))
}

/// One field of a pickled record.
pub fn field<'py, T>(fields: &Bound<'py, PyAny>, name: &str) -> PyResult<T>
where
    T: FromPyObjectOwned<'py>,
{
    fields.get_item(name)?.extract().map_err(Into::into)
}
