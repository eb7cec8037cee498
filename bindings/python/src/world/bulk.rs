//! Many bodies or rays in one call, as arrays.

use hairline::{BodyHit, Pose, Vec2, WorldError};
use pyo3::prelude::*;

use super::state::World;
use crate::arrays::{Columns, Element, Ids, Numbers, Points, array, check_lengths};
use crate::errors::OrRaise;
use crate::filter::Filter;
use crate::threads::in_bulk;

/// The bits that stand for no body. No handle has them.
const NO_BODY: u64 = u64::MAX;

#[pymethods]
impl World {
    /// Puts each body at a position, whatever is there. All may be arrays.
    ///
    /// Without `angles`, each body keeps its own. If any handle is stale or any
    /// number is not finite, no body is moved.
    #[pyo3(signature = (bodies, positions, angles = None))]
    fn set_poses(
        &self,
        py: Python,
        bodies: Ids,
        positions: Points,
        angles: Option<Numbers>,
    ) -> PyResult<()> {
        let count = bodies.0.len();
        check_lengths(("bodies", count), ("positions", positions.0.len()))?;
        if let Some(angles) = &angles {
            check_lengths(("bodies", count), ("angles", angles.0.len()))?;
        }
        let outcome = in_bulk(py, count, || {
            let mut world = self.write();
            let mut poses = Vec::with_capacity(count);
            for (row, (id, &position)) in bodies.0.iter().zip(&positions.0).enumerate() {
                let pose = match &angles {
                    Some(angles) => Pose::new(position, angles.0[row]),
                    None => world.body(id.0)?.pose().with_position(position),
                };
                poses.push((id.0, pose));
            }
            world.set_poses(poses.iter().copied())
        });
        outcome.or_raise()
    }

    /// The positions of these bodies, as an array of shape `(n, 2)`.
    #[pyo3(signature = (bodies) -> "NDArray[np.float32]")]
    fn positions_of<'py>(&self, py: Python<'py>, bodies: Ids) -> PyResult<Bound<'py, PyAny>> {
        self.pose_array(py, &bodies, Pose::position)
    }

    /// The angles of these bodies, from -pi to pi, as an array.
    #[pyo3(signature = (bodies) -> "NDArray[np.float32]")]
    fn angles_of<'py>(&self, py: Python<'py>, bodies: Ids) -> PyResult<Bound<'py, PyAny>> {
        self.pose_array(py, &bodies, Pose::angle)
    }

    /// The same as `contacts`, as arrays with a row for each pair.
    #[pyo3(signature = () -> "ContactPairArrays")]
    fn contact_arrays<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let rows = in_bulk(py, self.len(), || {
            let world = self.read();
            let mut rows = Vec::new();
            for pair in world.contacts() {
                let tags = [world.body(pair.a)?.tag(), world.body(pair.b)?.tag()];
                rows.push((pair, tags));
            }
            Ok::<_, WorldError>(rows)
        });
        let rows = rows.or_raise()?;
        let columns = Columns::of(py, &rows);
        columns.add("a", |(pair, _)| pair.a.to_bits())?;
        columns.add("b", |(pair, _)| pair.b.to_bits())?;
        columns.add("tag_a", |(_, tags)| tags[0])?;
        columns.add("tag_b", |(_, tags)| tags[1])?;
        columns.add("normal", |(pair, _)| pair.contact.normal)?;
        columns.add("depth", |(pair, _)| pair.contact.depth)?;
        columns.add("is_sensor", |(pair, _)| pair.is_sensor)?;
        columns.into_object("ContactPairArrays")
    }

    /// Does what `raycast` would for each ray, and gives arrays.
    #[pyo3(signature = (origins, deltas, filter = None) -> "HitArrays")]
    fn raycast_each<'py>(
        &self,
        py: Python<'py>,
        origins: Points,
        deltas: Points,
        filter: Option<&Filter>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let count = origins.0.len();
        check_lengths(("origins", count), ("deltas", deltas.0.len()))?;
        let filter = Filter::view(filter);
        let rows = in_bulk(py, count, || {
            let world = self.read();
            let mut rows = Vec::with_capacity(count);
            for (&origin, &delta) in origins.0.iter().zip(&deltas.0) {
                let end = origin.0 + delta.0;
                rows.push(RayRow::new(world.raycast(origin, delta, filter), end));
            }
            rows
        });
        let columns = Columns::of(py, &rows);
        columns.add("is_hit", |row| row.body != NO_BODY)?;
        columns.add("body", |row| row.body)?;
        columns.add("tag", |row| row.tag)?;
        columns.add("time", |row| row.time)?;
        columns.add("point", |row| row.point)?;
        columns.add("normal", |row| row.normal)?;
        columns.into_object("HitArrays")
    }
}

impl World {
    /// An array of something about each body's pose.
    fn pose_array<'py, T: Element + Send>(
        &self,
        py: Python<'py>,
        bodies: &Ids,
        of_pose: fn(Pose) -> T,
    ) -> PyResult<Bound<'py, PyAny>> {
        let values = in_bulk(py, bodies.0.len(), || {
            let world = self.read();
            let mut values = Vec::with_capacity(bodies.0.len());
            for id in &bodies.0 {
                values.push(of_pose(world.body(id.0)?.pose()));
            }
            Ok::<_, WorldError>(values)
        });
        array(py, values.or_raise()?.into_iter())
    }
}

/// What one ray met.
struct RayRow {
    body: u64,
    tag: u64,
    time: f32,
    point: Vec2,
    normal: Vec2,
}

impl RayRow {
    /// A ray that hits nothing goes all the way to its `end`.
    fn new(found: Option<BodyHit>, end: Vec2) -> Self {
        match found {
            Some(found) => Self {
                body: found.body.to_bits(),
                tag: found.tag,
                time: found.hit.time,
                point: found.hit.point,
                normal: found.hit.normal,
            },
            None => Self {
                body: NO_BODY,
                tag: 0,
                time: 1.0,
                point: end,
                normal: Vec2::ZERO,
            },
        }
    }
}
