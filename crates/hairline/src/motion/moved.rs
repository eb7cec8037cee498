use alloc::vec::Vec;

use super::route::{Route, clipped};
use crate::convex::Line;
use crate::math::{Relation, Vec2, Vec64};
use crate::query::{Obstacles, first_blockage};
use crate::world::{Body, BodyHit, BodyId, Filter, View, World};

/// What came of a move. It does not borrow the world.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// Where the body ended.
    pub position: Vec2,
    /// The walls that changed its way, in order. A hit's time is the share of the move made by then, and
    /// its position is where the body was, not checked.
    pub hits: Vec<BodyHit>,
    /// The sensors that it overlapped at any moment of the move, in the order that it reached them.
    pub sensors: Vec<BodyId>,
    /// If it started inside something, the push that freed it before the move.
    pub freed_by: Option<Vec2>,
}

impl Moved {
    /// A velocity without the part that goes into what was hit.
    pub fn clip(&self, velocity: impl Into<[f32; 2]>) -> Vec2 {
        let velocity = Vec64::from(Vec2::of(velocity));
        let normals = || {
            self.hits
                .iter()
                .map(|hit| Vec64::from(hit.hit.normal).normalize_or(Vec64::X))
        };
        let ways = [velocity]
            .into_iter()
            .chain(normals().map(|normal| clipped(velocity, normal)));
        let open =
            ways.filter(|way| normals().all(|normal| way.dot(normal) >= -1e-5 * way.length()));
        open.reduce(|a, b| if b.length() > a.length() { b } else { a })
            .unwrap_or_default()
            .round()
    }

    /// A velocity after bouncing off each thing that was hit.
    pub fn reflect(&self, velocity: impl Into<[f32; 2]>) -> Vec2 {
        let normals = self
            .hits
            .iter()
            .map(|hit| Vec64::from(hit.hit.normal).normalize_or(Vec64::X));
        normals
            .fold(Vec64::from(Vec2::of(velocity)), |velocity, normal| {
                velocity - normal * (2.0 * velocity.dot(normal).min(0.0))
            })
            .round()
    }

    /// The report of a route that ended at `position`.
    pub(super) fn of(world: &World, id: BodyId, route: &Route, position: Vec2) -> Self {
        let mut hits: Vec<BodyHit> = Vec::new();
        for hit in route
            .bumps
            .iter()
            .filter_map(|bump| world.name_hit(bump.obstacle, bump.hit))
        {
            let is_repeat = |known: &BodyHit| {
                (known.body, known.hit.normal, known.hit.part.cell())
                    == (hit.body, hit.hit.normal, hit.hit.part.cell())
            };
            if !hits.iter().rev().take(4).any(is_repeat) {
                hits.push(hit);
            }
        }
        let start = world.body(id).map_or(position, Body::position);
        let freed_by = Some(route.mover.pose.position() - start).filter(|push| *push != Vec2::ZERO);
        Self {
            position,
            hits,
            sensors: if world.bodies.sensors > 0 {
                sensors_on(world, id, route)
            } else {
                Vec::new()
            },
            freed_by,
        }
    }
}

fn sensors_on(world: &World, id: BodyId, route: &Route) -> Vec<BodyId> {
    let is_sensor = |_, body: &Body| body.is_sensor();
    let filter = Filter::ALL.met_by(id).when(&is_sensor);
    let (mover, mut found) = (route.mover, world.overlapping(route.mover, filter));
    for leg in route.trail.windows(2).filter(|leg| leg[0] != leg[1]) {
        let (line, length) = (
            Line {
                from: leg[0],
                direction: (leg[1] - leg[0]).normalize_or(Vec64::X),
            },
            (leg[1] - leg[0]).length(),
        );
        let mut entered = Vec::new();
        View {
            bodies: &world.bodies,
            filter,
        }
        .along(mover, line, length, |index, sensor| {
            let blockage = first_blockage(mover, &sensor, line, length, |_, _, _, _| false);
            // Ending up against a sensor is not being in it.
            let at_end = || {
                mover
                    .moved_to((mover.pose.position64() + leg[1]).round())
                    .relation(sensor)
            };
            let inside = blockage.filter(|found| {
                found.entry.distance < length - found.noise || at_end() == Relation::Overlapping
            });
            entered.extend(
                inside
                    .zip(world.bodies.at(index))
                    .map(|(found, (id, _))| (found.entry.distance, id)),
            );
            length
        });
        entered.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        entered.retain(|(_, id)| !found.contains(id));
        found.extend(entered.into_iter().map(|(_, id)| id));
    }
    found
}
