//! The sensors that a body meets on its way.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use crate::convex::Line;
use crate::math::tolerance::SHIFT_ERROR;
use crate::math::{Motion, Pose, Rect, Vec2, Vec64, stable_sort};
use crate::query::{Obstacles, sweep};
use crate::shape::Placed;
use crate::world::{BodyId, Filter, World, bounds_with_margin};

/// The sensor lists of a [`Moved`](super::Moved).
#[derive(Debug, Default)]
pub(super) struct Crossing {
    pub sensors: Vec<BodyId>,
    pub entered: Vec<BodyId>,
    pub exited: Vec<BodyId>,
}

/// A path in straight legs.
pub(super) struct Path<'a> {
    /// Where the body stood. It may have been freed from there.
    pub start: Vec2,
    /// The body where its first leg begins.
    pub shape: Placed<'a>,
    /// Offsets from there.
    pub waypoints: &'a [Vec64],
    /// The last of those, rounded.
    pub end: Vec2,
}

impl<'a> Path<'a> {
    /// The path of a body that did not have to be freed first.
    pub fn new(shape: Placed<'a>, waypoints: &'a [Vec64], end: Vec2) -> Self {
        Self {
            start: shape.pose.position(),
            shape,
            waypoints,
            end,
        }
    }
}

/// A stretch of a turn.
#[derive(Clone, Copy)]
pub(super) struct Swing {
    pub from: Pose,
    pub motion: Motion,
}

impl Crossing {
    /// What the body `id` meets along a path.
    #[inline]
    pub fn of_path(world: &World, id: BodyId, path: &Path) -> Self {
        if world.bodies.sensors == 0 || !is_near_a_sensor(world, id, path) {
            return Self::default();
        }
        let filter = Filter::SENSORS.met_by(id);
        let at_start = world.overlapping(path.shape.moved_to(path.start), filter);
        let mut sensors = at_start.clone();
        if path.shape.pose.position() != path.start {
            add_new(&mut sensors, world.overlapping(path.shape, filter));
        }
        for leg in path.waypoints.windows(2) {
            add_new(
                &mut sensors,
                entered_on_leg(world, filter, path.shape, [leg[0], leg[1]]),
            );
        }
        let at_end = world.overlapping(path.shape.moved_to(path.end), filter);
        Self::between(sensors, &at_start, &at_end)
    }

    /// What it meets in going straight from `start` to `end`.
    pub fn of_line(world: &World, id: BodyId, start: Placed, end: Vec2) -> Self {
        let waypoints = [Vec64::ZERO, Vec64::from(end) - start.pose.position64()];
        Self::of_path(world, id, &Path::new(start, &waypoints, end))
    }

    /// What it leaves and comes into between `start` and `end`, whatever lies
    /// on the way.
    pub fn of_jump(world: &World, id: BodyId, start: Placed, end: Vec2) -> Self {
        Self::of_path(world, id, &Path::new(start, &[], end))
    }

    /// What it meets in turning from `start` to `end` by these swings.
    pub fn of_turn(world: &World, id: BodyId, start: Placed, swings: &[Swing], end: Pose) -> Self {
        if world.bodies.sensors == 0 {
            return Self::default();
        }
        let filter = Filter::SENSORS.met_by(id);
        let at_start = world.overlapping(start, filter);
        let mut sensors = at_start.clone();
        for swing in swings {
            let hits = world.sweep_all(start.geometry.at(swing.from), swing.motion, filter);
            add_new(&mut sensors, hits.iter().map(|hit| hit.body));
        }
        let at_end = world.overlapping(start.geometry.at(end), filter);
        Self::between(sensors, &at_start, &at_end)
    }

    /// `at_start` and `at_end` are in the order of their handles.
    fn between(mut sensors: Vec<BodyId>, at_start: &[BodyId], at_end: &[BodyId]) -> Self {
        add_new(&mut sensors, at_end.iter().copied());
        Self {
            entered: sorted_without(&sensors, at_start),
            exited: sorted_without(&sensors, at_end),
            sensors,
        }
    }

    /// This and a `later` one, which starts where this ends, as one.
    pub fn then(mut self, later: Self) -> Self {
        let at_start = sorted_without(&self.sensors, &self.entered);
        let at_end = sorted_without(&later.sensors, &later.exited);
        add_new(&mut self.sensors, later.sensors);
        Self::between(self.sensors, &at_start, &at_end)
    }
}

/// One search settles it for most moves.
#[inline(never)]
fn is_near_a_sensor(world: &World, id: BodyId, path: &Path) -> bool {
    let origin = path.shape.pose.position();
    let mut shifts = Rect::from_corners(path.start - origin, path.end - origin);
    for waypoint in path.waypoints {
        shifts = shifts.union(Rect::from_corners(Vec2::ZERO, waypoint.round()));
    }
    let size = shifts.size();
    let own = bounds_with_margin(path.shape, SHIFT_ERROR * (size.x + size.y));
    let area = Rect::from_min_max(own.min() + shifts.min(), own.max() + shifts.max());
    let search = world
        .view(Filter::SENSORS.met_by(id))
        .search(area, |_, _| ControlFlow::Break(()));
    search.is_break()
}

/// The sensors that a shape goes into between two offsets, in that order.
fn entered_on_leg(
    world: &World,
    filter: Filter,
    shape: Placed,
    [from, to]: [Vec64; 2],
) -> Vec<BodyId> {
    let (line, length) = Line::of_move(from, to - from);
    let mut entries = Vec::new();
    if length > 0.0 {
        world
            .view(filter)
            .along(shape, line, length, |index, sensor| {
                // Ending up against a sensor is not being in it.
                if let Some(hit) = sweep(shape, &sensor, line, length)
                    && hit.entry.distance < length - hit.error_bound
                {
                    entries.push((hit.entry.distance, world.bodies.id_at(index)));
                }
                length
            });
    }
    stable_sort(&mut entries, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    entries.into_iter().map(|(_, id)| id).collect()
}

/// Appends those of `more`, which has no repeats, that are not in the list yet.
fn add_new(list: &mut Vec<BodyId>, more: impl IntoIterator<Item = BodyId>) {
    let mut known = list.clone();
    known.sort_unstable();
    list.extend(
        more.into_iter()
            .filter(|id| known.binary_search(id).is_err()),
    );
}

/// A list without the members of another, which is sorted.
fn sorted_without(list: &[BodyId], left_out: &[BodyId]) -> Vec<BodyId> {
    let mut rest = list.to_vec();
    rest.retain(|id| left_out.binary_search(id).is_err());
    rest.sort_unstable();
    rest
}
