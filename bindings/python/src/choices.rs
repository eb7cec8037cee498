//! The library's enums as those in `_choices.py`.

use pyo3::exceptions::PyNotImplementedError;
use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::type_hint_identifier;

use crate::convert::ToPython;
use crate::errors::wrong_type;

/// One of Python's enums, with the variant that each member stands for.
struct Table<T: 'static> {
    class: &'static str,
    names: &'static [(T, &'static str)],
    members: PyOnceLock<Vec<(T, Py<PyAny>)>>,
}

impl<T: Copy + PartialEq + std::fmt::Debug> Table<T> {
    fn members(&self, py: Python) -> PyResult<&Vec<(T, Py<PyAny>)>> {
        self.members.get_or_try_init(py, || {
            let class = py.import("hairline2d._choices")?.getattr(self.class)?;
            let mut members = Vec::new();
            for &(variant, name) in self.names {
                members.push((variant, class.getattr(name)?.unbind()));
            }
            Ok(members)
        })
    }

    fn member<'py>(&self, py: Python<'py>, wanted: T) -> PyResult<Bound<'py, PyAny>> {
        for (variant, member) in self.members(py)? {
            if *variant == wanted {
                return Ok(member.bind(py).clone());
            }
        }
        let message = format!("{} has no member for {wanted:?}", self.class);
        Err(PyNotImplementedError::new_err(message))
    }

    fn variant(&self, object: &Bound<PyAny>) -> PyResult<T> {
        for (variant, member) in self.members(object.py())? {
            if object.is(member) {
                return Ok(*variant);
            }
        }
        let example = format!("a member such as {}.{}", self.class, self.names[0].1);
        Err(wrong_type(object, &example))
    }
}

/// Wraps each enum in a type of the same name, which crosses both ways.
macro_rules! choices {
    ($($name:ident { $($variant:ident = $member:literal),* })*) => {$(
        #[derive(Clone, Copy, PartialEq)]
        pub struct $name(pub hairline::$name);

        impl $name {
            const HINT: PyStaticExpr =
                type_hint_identifier!("hairline2d._choices", stringify!($name));

            fn table() -> &'static Table<hairline::$name> {
                static TABLE: Table<hairline::$name> = Table {
                    class: stringify!($name),
                    names: &[$((hairline::$name::$variant, $member)),*],
                    members: PyOnceLock::new(),
                };
                &TABLE
            }
        }

        impl ToPython for hairline::$name {
            type Python = $name;

            fn to_python(&self) -> $name {
                $name(*self)
            }
        }

        impl<'py> IntoPyObject<'py> for $name {
            type Target = PyAny;
            type Output = Bound<'py, PyAny>;
            type Error = PyErr;
            const OUTPUT_TYPE: PyStaticExpr = Self::HINT;

            fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
                Self::table().member(py, self.0)
            }
        }

        impl FromPyObject<'_, '_> for $name {
            type Error = PyErr;
            const INPUT_TYPE: PyStaticExpr = Self::HINT;

            fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
                Self::table().variant(&object).map(Self)
            }
        }
    )*};
}

choices! {
    BodyKind { Fixed = "FIXED", Kinematic = "KINEMATIC", Movable = "MOVABLE" }
    EncounterKind {
        Hit = "HIT", Shoved = "SHOVED", Crushed = "CRUSHED", Entered = "ENTERED", Exited = "EXITED"
    }
    EventKind { Began = "BEGAN", Ended = "ENDED" }
    Facing { PlusX = "PLUS_X", MinusX = "MINUS_X", PlusY = "PLUS_Y", MinusY = "MINUS_Y" }
    Relation { Apart = "APART", Touching = "TOUCHING", Overlapping = "OVERLAPPING" }
    Response { Slide = "SLIDE", Stop = "STOP", Bounce = "BOUNCE" }
    StrokeKind {
        Fill = "FILL", Outline = "OUTLINE", Part = "PART", Bounds = "BOUNDS",
        Contact = "CONTACT", Push = "PUSH"
    }
    TurnResponse { Stop = "STOP", PushClear = "PUSH_CLEAR" }
}
