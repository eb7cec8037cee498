//! The horde in Hairline, as the manual's recipe has it.

use hairline::{Body, BodyId, Filter, Layers, MoveOptions, SeparateOptions, Shape, Vec2, World};

use super::{FRAME_TIME, Layout, PILLAR_SIDE, RADIUS, velocity_at};

const WALLS: Layers = Layers::single(1);

pub struct Horde {
    world: World,
    moves: Vec<(BodyId, Vec2)>,
    rounds: u32,
}

impl Horde {
    pub fn new(layout: &Layout, rounds: u32) -> Self {
        let mut world = World::new();
        let pillar = Shape::rect(PILLAR_SIDE, PILLAR_SIDE).expect("it is a size");
        let pillar = Body::fixed(pillar).with_layers(WALLS);
        for &place in &layout.pillars {
            world
                .insert(pillar.clone().at(place))
                .expect("it is finite");
        }
        let chaser = Body::new(Shape::circle(RADIUS).expect("it is a size"));
        let mut moves = Vec::new();
        for &place in &layout.chasers {
            let id = world.insert(chaser.clone().at(place));
            moves.push((id.expect("it is finite"), Vec2::ZERO));
        }
        Self {
            world,
            moves,
            rounds,
        }
    }
}

impl super::Horde for Horde {
    fn frame(&mut self) {
        let world = &mut self.world;
        for (id, delta) in &mut self.moves {
            let position = world.body(*id).expect("it is there").position();
            *delta = velocity_at(position) * FRAME_TIME;
        }
        let options = MoveOptions::new().with_filter(Filter::ALL.on(WALLS));
        world
            .move_all(&self.moves, options)
            .expect("they are finite");
        world.separate_with(SeparateOptions::new().with_rounds(self.rounds));
        world.update();
    }

    fn positions(&self) -> Vec<Vec2> {
        let bodies = self.moves.iter().flat_map(|&(id, _)| self.world.body(id));
        bodies.map(Body::position).collect()
    }
}
