//! The horde in Box2D.

use boxdd_sys::ffi::*;
use hairline::Vec2;

use super::{FRAME_TIME, Layout, PILLAR_SIDE, RADIUS, velocity_at};
use crate::box2d::vector;

/// What its manual recommends.
const SUBSTEPS: i32 = 4;

pub struct Horde {
    world: b2WorldId,
    chasers: Vec<b2BodyId>,
}

impl Horde {
    pub fn new(layout: &Layout) -> Self {
        // SAFETY: each definition is Box2D's default with a few fields changed, and is only read.
        unsafe {
            let mut settings = b2DefaultWorldDef();
            settings.gravity = vector(Vec2::ZERO);
            let world = b2CreateWorld(&settings);

            let mut shape = b2DefaultShapeDef();
            shape.material.friction = 0.0;
            let mut body = b2DefaultBodyDef();
            let pillar = b2MakeBox(0.5 * PILLAR_SIDE, 0.5 * PILLAR_SIDE);
            for &place in &layout.pillars {
                body.position = vector(place);
                b2CreatePolygonShape(b2CreateBody(world, &body), &shape, &pillar);
            }

            body.type_ = b2BodyType_b2_dynamicBody;
            body.motionLocks.angularZ = true;
            let ball = b2Circle {
                center: vector(Vec2::ZERO),
                radius: RADIUS,
            };
            let mut chasers = Vec::new();
            for &place in &layout.chasers {
                body.position = vector(place);
                let chaser = b2CreateBody(world, &body);
                b2CreateCircleShape(chaser, &shape, &ball);
                chasers.push(chaser);
            }
            Self { world, chasers }
        }
    }

    fn position_of(&self, chaser: usize) -> Vec2 {
        // SAFETY: the body lives as long as the world, which this owns.
        let b2Vec2 { x, y } = unsafe { b2Body_GetPosition(self.chasers[chaser]) };
        Vec2::new(x, y)
    }
}

impl super::Horde for Horde {
    fn frame(&mut self) {
        for (number, &chaser) in self.chasers.iter().enumerate() {
            let velocity = vector(velocity_at(self.position_of(number)));
            // SAFETY: the body lives as long as the world.
            unsafe { b2Body_SetLinearVelocity(chaser, velocity) };
        }
        // SAFETY: the world is alive, and is used on one thread.
        unsafe { b2World_Step(self.world, FRAME_TIME, SUBSTEPS) };
    }

    fn positions(&self) -> Vec<Vec2> {
        let numbers = 0..self.chasers.len();
        numbers.map(|number| self.position_of(number)).collect()
    }
}

impl Drop for Horde {
    fn drop(&mut self) {
        // SAFETY: the world is not used again.
        unsafe { b2DestroyWorld(self.world) }
    }
}
