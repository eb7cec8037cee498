//! The horde in rapier.

use hairline::Vec2;
use rapier2d::prelude::*;

use super::{Layout, PILLAR_SIDE, RADIUS, velocity_at};

pub struct Horde {
    world: PhysicsWorld,
    chasers: Vec<RigidBodyHandle>,
}

impl Horde {
    pub fn new(layout: &Layout) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::ZERO;
        for place in &layout.pillars {
            let pillar = ColliderBuilder::cuboid(0.5 * PILLAR_SIDE, 0.5 * PILLAR_SIDE);
            world.insert_collider(pillar.friction(0.0).translation(place.to()), None);
        }
        let mut chasers = Vec::new();
        for place in &layout.chasers {
            let body = RigidBodyBuilder::dynamic().lock_rotations();
            let ball = ColliderBuilder::ball(RADIUS).friction(0.0);
            let (chaser, _) = world.insert(body.translation(place.to()), ball);
            chasers.push(chaser);
        }
        Self { world, chasers }
    }
}

impl super::Horde for Horde {
    fn frame(&mut self) {
        for &chaser in &self.chasers {
            let body = &mut self.world.bodies[chaser];
            let position = body.translation().to_array().into();
            body.set_linvel(velocity_at(position).to(), true);
        }
        self.world.step();
    }

    fn positions(&self) -> Vec<Vec2> {
        let bodies = self.chasers.iter().map(|&id| &self.world.bodies[id]);
        bodies
            .map(|body| body.translation().to_array().into())
            .collect()
    }
}
