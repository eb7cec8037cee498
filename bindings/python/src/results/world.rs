//! What a world's queries and updates give.

use pyo3::PyTypeInfo;
use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;

use super::pairs::{Contact, Hit};
use crate::choices::{EncounterKind, EventKind, Relation};
use crate::convert::ToPython;
use crate::ids::BodyId;
use crate::pose::Pose;
use crate::record::record;

record! {
    /// A body that was hit.
    BodyHit in "hairline2d" from hit: hairline::BodyHit {
        /// The body.
        body: BodyId,
        /// Its tag.
        tag: u64,
        /// Where and when. Its normal is that of the body.
        hit: Hit,
    }
}

record! {
    /// A body near a shape.
    Nearest in "hairline2d" from nearest: hairline::Nearest {
        /// Of equally near bodies, the one with the lowest handle comes first.
        body: BodyId,
        /// Zero if it touches or overlaps the shape.
        distance: f32,
    }
}

record! {
    /// What came of `World.find_room_report`.
    RoomReport in "hairline2d" from report: hairline::RoomReport {
        /// A pose that is clear and within the bounds, if one was found.
        pose: Option<Pose>,
        /// Whether the search ran out of its budget, and may have missed room.
        is_cut_short: bool,
    }
}

record! {
    /// Two bodies that touch or overlap.
    Pair in "hairline2d" from pair: hairline::Pair {
        /// The body with the lower handle.
        a: BodyId,
        /// The other body.
        b: BodyId,
        /// Touching or overlapping.
        relation: Relation,
        /// Whether either is a sensor.
        is_sensor: bool,
    }
}

record! {
    /// Two bodies that touch or overlap, and the push that parts them.
    ContactPair in "hairline2d" from pair: hairline::ContactPair {
        /// The body that was asked about, or else the one with the lower handle.
        a: BodyId,
        /// The other body.
        b: BodyId,
        /// Its normal moves `a` out of `b`.
        contact: Contact,
        /// Whether either is a sensor.
        is_sensor: bool,
    }
}

record! {
    /// An overlap that began or ended. Either body may have been removed.
    Event in "hairline2d" from event: hairline::Event {
        /// Began or ended.
        kind: EventKind,
        /// The body that was asked about, or else the one with the lower handle.
        a: BodyId,
        /// The other body.
        b: BodyId,
        /// The tag of `a`, which outlives the body.
        tag_a: u64,
        /// The tag of `b`.
        tag_b: u64,
        /// Whether either is a sensor.
        is_sensor: bool,
        /// The contact with which the overlap began, or the last one that the
        /// pair had. Its normal moves `a` out of `b`.
        contact: LazyContact = LazyContact::Of(event.clone()),
    }
}

/// An event's contact. The push between concave shapes is costly, and most
/// games never read it.
#[derive(Clone)]
pub enum LazyContact {
    Of(hairline::Event),
    Unpickled(Contact),
}

impl LazyContact {
    fn get(&self) -> Contact {
        match self {
            Self::Of(event) => event.contact().to_python(),
            Self::Unpickled(contact) => contact.clone(),
        }
    }
}

impl PartialEq for LazyContact {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl<'py> IntoPyObject<'py> for LazyContact {
    type Target = Contact;
    type Output = Bound<'py, Contact>;
    type Error = PyErr;
    const OUTPUT_TYPE: PyStaticExpr = Contact::TYPE_HINT;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Bound::new(py, self.get())
    }
}

impl FromPyObject<'_, '_> for LazyContact {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        Ok(Self::Unpickled(object.extract()?))
    }
}

record! {
    /// Something that a move ran into. Either body may have been removed.
    Encounter in "hairline2d" from encounter: hairline::Encounter {
        /// What happened.
        kind: EncounterKind,
        /// The body that moved.
        mover: BodyId,
        /// The body that it ran into.
        target: BodyId,
        /// The tag of the mover, which outlives the body.
        mover_tag: u64,
        /// The tag of the target.
        target_tag: u64,
        /// For a hit, where it was. Its normal is that of the target.
        hit: Option<Hit>,
    }
}
