//! How one body of a crowd gives way: by its share of a push, and never into a
//! wall.

use super::separated::StuckPairs;
use crate::index::Bvh;
use crate::math::{Vec2, Vec64};
use crate::motion::crush::Crush;
use crate::motion::deflect::Steering;
use crate::motion::moved::Moved;
use crate::motion::overlap::overlaps;
use crate::motion::slide::Request;
use crate::motion::solids::Solids;
use crate::world::{Arrival, Body, BodyId, Filter, World};

/// The bodies that do not give way. It holds for one separation.
pub(super) struct Immovables {
    dynamic_tree: Option<Bvh>,
}

impl Immovables {
    pub fn of(world: &World) -> Self {
        Self {
            dynamic_tree: world.tree_of(Filter::WALLS),
        }
    }

    pub fn solid_to<'a>(&'a self, world: &'a World, id: BodyId) -> Solids<'a> {
        Solids::new(world, id, Filter::WALLS).searching(self.dynamic_tree.as_ref())
    }

    /// Moves a body among the walls alone.
    pub fn move_among(
        &self,
        world: &mut World,
        id: BodyId,
        delta: Vec64,
        steering: Steering,
    ) -> Moved {
        let Ok(body) = world.body(id) else {
            return Moved::default();
        };
        let request = Request {
            steering,
            filter: Filter::WALLS,
            lists_sensors: false,
            dynamic_tree: self.dynamic_tree.as_ref(),
            ..Request::slide(id, delta)
        };
        let (plan, _) = world.plan(body, request);
        if plan.moved.crush.is_some() {
            world.put(id, plan.moved.position, plan.arrival);
        } else if plan.moved.position != body.position() {
            world.put(id, plan.moved.position, Arrival::Moved(Vec2::ZERO));
        }
        plan.moved
    }

    /// Adds a body's `deepest` crush, and one for each other wall that it is
    /// in.
    pub fn add_crushes(&self, world: &World, deepest: Crush, stuck: &mut StuckPairs) {
        let mut add = |crush: Crush| {
            let Crush {
                body, pressed_by, ..
            } = crush;
            stuck.insert([body.min(pressed_by), body.max(pressed_by)], Some(crush));
        };
        add(deepest);
        let Ok(body) = world.body(deepest.body) else {
            return;
        };
        let walls = self.solid_to(world, deepest.body);
        for overlap in overlaps(body.placed(), &walls) {
            let wall = walls.id(overlap.key.obstacle);
            if wall != deepest.pressed_by {
                add(Crush {
                    body: deepest.body,
                    pressed_by: wall,
                    blocked_by: deepest.pressed_by,
                });
            }
        }
    }
}

/// The share of a push apart that the `first` body takes. `None` if both
/// resist.
pub(super) fn share_of_push(first: &Body, second: &Body) -> Option<f64> {
    match (first.is_resisting(), second.is_resisting()) {
        (true, true) => None,
        (true, false) => Some(0.0),
        (false, true) => Some(1.0),
        (false, false) => {
            let [own, other] = [first, second].map(|body| f64::from(body.weight()));
            Some(other / (own + other))
        }
    }
}
