//! Two thousand rats that chase the hero.

use std::collections::VecDeque;

use fastrand::Rng;
use hairline::{Body, BodyId, MoveOptions, Rect, SeparateOptions, Shape, World};
use hairline_games::{Result, TICK};
use macroquad::math::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};

use crate::level::{CELL, CELLS, RATS, center_of, places_of, walls};

pub const RAT_COUNT: usize = 2000;
pub const RAT_RADIUS: f32 = 3.0;
const RAT_SPEED: f32 = 34.0;
const NEST_RADIUS: f32 = 40.0;

/// A rat is held up if this share of its run is pushed back.
const HELD_UP: f32 = 0.5;
/// What its pace loses in such a tick, and gains in any other.
const BRAKING: f32 = 0.1;
const RECOVERY: f32 = 0.02;
const SLOWEST_PACE: f32 = 0.1;

/// The ticks between two searches for the way to the hero.
const REPLAN_TICKS: u32 = 10;

pub struct Rat {
    pub id: BodyId,
    pub heading: Vec2,
    /// The share of its full speed that it runs at.
    pace: f32,
}

pub struct Horde {
    pub rats: Vec<Rat>,
    /// For each cell, the middle of the next one on the way to the hero.
    next_cells: Vec<Option<Vec2>>,
    nests: Vec<Vec2>,
    shape: Shape,
    rng: Rng,
    ticks: u32,
}

fn index_of(cell: UVec2) -> usize {
    (cell.y * CELLS.x + cell.x) as usize
}

fn cell_at(position: Vec2) -> UVec2 {
    (position / CELL).as_uvec2()
}

impl Horde {
    pub fn new(world: &mut World, seed: u64) -> Result<Self> {
        let mut horde = Self {
            rats: Vec::new(),
            next_cells: Vec::new(),
            nests: places_of('r'),
            shape: Shape::circle(RAT_RADIUS)?,
            rng: Rng::with_seed(seed),
            ticks: 0,
        };
        let floor = places_of('.');
        for _ in 0..RAT_COUNT {
            let id = world.insert(Body::new(horde.shape.clone()).with_layers(RATS))?;
            let cell = floor[horde.rng.usize(..floor.len())];
            horde.put_near(world, id, cell, 0.5 * CELL)?;
            horde.rats.push(Rat {
                id,
                heading: Vec2::X,
                pace: 1.0,
            });
        }
        Ok(horde)
    }

    /// Puts a rat in one of the nests.
    pub fn send_home(&mut self, world: &mut World, id: BodyId) -> Result {
        let nest = self.nests[self.rng.usize(..self.nests.len())];
        self.put_near(world, id, nest, NEST_RADIUS)
    }

    /// Puts a rat anywhere in a square, clear of the walls.
    fn put_near(&mut self, world: &mut World, id: BodyId, center: Vec2, half: f32) -> Result {
        let bounds = Rect::from_corners(center - half, center + half);
        let wanted = center + (vec2(self.rng.f32(), self.rng.f32()) * 2.0 - 1.0) * half;
        let pose = world.find_room(self.shape.at(wanted), bounds, walls());
        Ok(world.set_pose(id, pose.ok_or("there is no room for a rat")?)?)
    }

    pub fn chase(&mut self, world: &mut World, hero: Vec2) -> Result {
        if self.ticks.is_multiple_of(REPLAN_TICKS) {
            self.find_ways(world, hero);
        }
        self.ticks += 1;

        let mut moves = Vec::with_capacity(self.rats.len());
        for rat in &mut self.rats {
            let position: Vec2 = world.body(rat.id)?.position().to();
            let goal = self.next_cells[index_of(cell_at(position))].unwrap_or(hero);
            rat.heading = (goal - position).normalize_or_zero();
            moves.push((rat.id, rat.heading * rat.pace * RAT_SPEED * TICK));
        }
        // Each runs against the walls alone, and then all give way to each other.
        let moved = world.move_all(&moves, MoveOptions::new().with_filter(walls()))?;
        world.separate_with(SeparateOptions::new().with_rounds(4));

        // Rats that are pushed back ease off, or those behind would squash those in front.
        for (rat, moved) in self.rats.iter_mut().zip(moved) {
            let pushed: Vec2 = (world.body(rat.id)?.position() - moved.position).to();
            let is_held_up = -pushed.dot(rat.heading) > HELD_UP * rat.pace * RAT_SPEED * TICK;
            let change = if is_held_up { -BRAKING } else { RECOVERY };
            rat.pace = (rat.pace + change).clamp(SLOWEST_PACE, 1.0);
        }
        Ok(())
    }

    /// A breadth-first search from the hero, over the cells whose middles are open.
    fn find_ways(&mut self, world: &World, hero: Vec2) {
        const STEPS: [IVec2; 8] = [
            ivec2(1, 0),
            ivec2(-1, 0),
            ivec2(0, 1),
            ivec2(0, -1),
            ivec2(1, 1),
            ivec2(-1, 1),
            ivec2(1, -1),
            ivec2(-1, -1),
        ];
        let cells = (0..CELLS.y).flat_map(|y| (0..CELLS.x).map(move |x| uvec2(x, y)));
        let open: Vec<bool> = cells
            .map(|cell| world.at_point(center_of(cell), walls()).is_empty())
            .collect();
        self.next_cells = vec![None; open.len()];
        let start = cell_at(hero);
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            for step in STEPS {
                let neighbour = (cell.as_ivec2() + step).as_uvec2();
                let is_new = neighbour != start && self.next_cells[index_of(neighbour)].is_none();
                // A diagonal step must not cut a corner.
                let crossed = [
                    neighbour,
                    uvec2(cell.x, neighbour.y),
                    uvec2(neighbour.x, cell.y),
                ];
                if is_new
                    && crossed
                        .iter()
                        .all(|&cell| cell == start || open[index_of(cell)])
                {
                    self.next_cells[index_of(neighbour)] =
                        Some(if cell == start { hero } else { center_of(cell) });
                    queue.push_back(neighbour);
                }
            }
        }
    }
}
