//! Feeds the numbers given to each kind of shape, query, change and move. The
//! fuzzer uses it too.

use std::hint::black_box;

use hairline::{
    Body, BodyId, BodyKind, Facing, Filter, IRect, Motion, MoveOptions, Pose, Rect, RectBatch,
    Response, SeparateOptions, Shape, ShapeError, Sketch, Snapshot, Tile, TileGrid, TurnResponse,
    Vec2, Walker, World, WorldError,
};

/// The numbers that are left. Each choice and each argument takes the next.
struct Numbers<'a>(&'a [f32]);

/// Keeps the compiler from dropping the call that gave a result.
fn keep<T>(result: T) {
    black_box(result);
}

impl Numbers<'_> {
    fn one(&mut self) -> f32 {
        self.0.split_off_first().copied().unwrap_or(1.0)
    }

    /// A choice among `count`. The bits are mixed, so that round numbers
    /// differ.
    fn below(&mut self, count: usize) -> usize {
        (self.one().to_bits().wrapping_mul(0x9e37_79b1) >> 12) as usize % count
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn point(&mut self) -> Vec2 {
        Vec2::new(self.one(), self.one())
    }

    fn points(&mut self) -> Vec<Vec2> {
        (0..self.below(7)).map(|_| self.point()).collect()
    }

    fn pose(&mut self) -> Pose {
        match self.below(4) {
            0 => Pose::new(self.point(), self.one()),
            1 => Pose::from_degrees(self.point(), self.one()),
            2 => Pose::from_cos_sin(self.point(), self.one(), self.one()),
            _ => self.point().into(),
        }
    }

    /// A shape that is made of others to this `depth` at most.
    fn shape(&mut self, depth: u32) -> Result<Shape, ShapeError> {
        match self.below(if depth > 0 { 13 } else { 9 }) {
            0 => Shape::rect(self.one(), self.one()),
            1 => Shape::rect_from_corners(self.point(), self.point()),
            2 => Shape::circle(self.one()),
            3 => Shape::capsule(self.point(), self.point(), self.one()),
            4 => Shape::polyline(self.points()),
            5 => Shape::convex_hull(self.points()),
            6 => {
                let outer = self.points();
                let holes: Vec<_> = (0..self.below(2)).map(|_| self.points()).collect();
                Shape::polygon_with_holes(outer, holes)
            }
            7 => Shape::regular_polygon(self.below(12), self.one()),
            8 => {
                let ellipse = Shape::ellipse(self.point(), self.one())?;
                // One with thousands of points would only slow the run.
                if ellipse.outlines()[0].points.len() > 99 {
                    return Shape::circle(0.0);
                }
                Ok(ellipse)
            }
            9 => self.shape(depth - 1)?.rounded(self.one()),
            10 => self.shape(depth - 1)?.scaled(self.point()),
            11 => Shape::compound([
                self.shape(depth - 1)?.at(self.pose()),
                self.shape(depth - 1)?.at(self.pose()),
            ]),
            _ => self.grid(),
        }
    }

    fn grid(&mut self) -> Result<Shape, ShapeError> {
        let mut grid = TileGrid::new([self.below(5) as u32, 3], self.point())?;
        let shaped = grid.add_tile(self.shape(0)?)?;
        let ledge = grid.add_one_way_tile(Shape::rect(1.0, 1.0)?, Facing::PlusY)?;
        keep(grid.cell_at(self.point()));
        for _ in 0..4 {
            // The cell may be off the grid.
            let cell = [self.below(5) as u32, self.below(3) as u32];
            keep(grid.set(cell, self.pick(&[Tile::FULL, shaped, ledge])));
        }
        Ok(grid.into())
    }

    /// Asks a few questions about a new shape, a body and the world.
    fn ask(&mut self, world: &World, id: BodyId) -> Result<(), WorldError> {
        let shape = self.shape(1)?;
        let from = self.point();
        let delta = self.point();
        let a = shape.at(self.pose());
        let body = world.body(id)?;
        let b = body.placed();
        let rect = Rect::new(from.x, from.y, delta.x, delta.y);
        match self.below(11) {
            0 => {
                keep(a.contact(b));
                keep(a.pushed_out_of(b));
                keep(a.manifold(b));
                keep(a.distance(b));
                keep(a.closest_points(b));
                keep(a.is_within(b, self.one()));
            }
            1 => {
                keep(a.separating_axis(b));
                keep(a.axes(b));
                keep(a.bounds());
                keep(a.contains(from));
                keep(shape.area());
                keep(shape.centroid());
                keep(shape.parts());
            }
            2 => {
                keep(a.cast(delta, b));
                keep(a.raycast(from, delta));
                keep(a.time_of_impact(Motion::new(delta, self.one()), b, from));
            }
            3 => {
                keep(world.at_point(from, Filter::ALL));
                keep(world.in_rect(rect, Filter::ALL));
                keep(world.within(a, self.one(), Filter::ALL));
                keep(world.nearest(a, Filter::ALL));
                keep(world.overlapping(a, Filter::ALL));
                keep(world.intersecting(a, Filter::ALL));
            }
            4 => {
                keep(world.raycast(from, delta, Filter::ALL));
                keep(world.raycast_all(from, delta, Filter::ALL));
                keep(world.cast(a, delta, Filter::ALL));
                keep(world.cast_any(a, delta, Filter::ALL));
                keep(world.cast_all(a, delta, Filter::ALL));
                keep(world.raycast_any(from, delta, Filter::ALL));
                keep(world.preview_move(id, delta, Response::Slide));
            }
            5 => {
                keep(world.nearest_clear_pose(id, a.pose()));
                world.contacts().for_each(keep);
                world.events().for_each(|event| keep(event.contact()));
            }
            6 => {
                let sketch = Sketch::new().with_parts().with_bounds().with_contacts();
                let sketch = sketch.with_tolerance(self.one()).with_view(rect);
                sketch.world(world, |stroke| keep(stroke));
            }
            7 => {
                let filter = self.pick(&[Filter::ALL, Filter::ALL.heeding_one_way()]);
                keep(world.nearest_k(a, self.below(4), filter));
                keep(world.find_room(a, rect, filter));
                keep(world.sweep_all(a, Motion::new(delta, self.one()), filter));
                keep(world.raycast(from, delta, filter));
                keep(world.cast(a, delta, filter));
                keep(world.visibility(from, self.one(), filter));
                keep(world.visibility_cone(a.pose(), self.one(), self.one(), filter));
            }
            8 => {
                keep(world.fits(id, a));
                keep(a.contains_shape(b));
                keep(b.contains_shape(a));
                keep(a.pose().compose(b.pose()).inverse());
            }
            9 => {
                keep(a.subtract(b));
                keep(a.intersection(b));
                keep(a.union(b));
                keep(b.split(from, delta));
                keep(body.shape().as_grid().map(TileGrid::trace_outlines));
            }
            _ => {
                RectBatch::from_iter([rect]).overlapping(a.bounds(), &mut Vec::new());
                keep(rect.shortest_push(a.bounds()));
                keep(rect.intersection(b.bounds()));
                let whole =
                    IRect::new(from.x as i32, from.y as i32, delta.x as i32, delta.y as i32);
                keep(whole.shortest_push(whole));
                keep(whole.intersection(whole));
                keep(a.pose().to_local(from));
            }
        }
        Ok(())
    }

    /// Adds a body, or does something to one. Many of the calls are refused.
    fn act(&mut self, world: &mut World) -> Result<(), WorldError> {
        let ids: Vec<BodyId> = world.bodies().map(|(id, _)| id).collect();
        let chosen = self.below(ids.len().max(1));
        // The fewer bodies there are, the likelier it is to add one.
        if ids.is_empty() || ids.len() <= self.below(6) {
            let make = self.pick(&[Body::new, Body::new, Body::fixed, Body::kinematic]);
            world.insert(make(self.shape(2)?).at(self.pose()))?;
            return Ok(());
        }
        let id = ids[chosen];
        match self.below(22) {
            0 => {
                keep(world.set_pose(id, self.pose()));
                keep(world.set_angle(id, self.one()));
            }
            1 => {
                keep(world.set_position(id, self.point()));
                keep(world.set_weight(id, self.one()));
            }
            2 => {
                keep(world.set_kind(id, self.pick(&[BodyKind::Fixed, BodyKind::Movable])));
                keep(world.set_sensor(id, self.below(3) == 0));
            }
            3 => {
                keep(world.set_one_way(id, self.pick(&[None, Some(Facing::MinusY)])));
                keep(world.set_tile(id, [0, 0], Tile::EMPTY));
            }
            4 => keep(world.remove(id)),
            13 => {
                keep(world.set_enabled(id, self.below(4) > 0));
                keep(world.set_ignored(id, self.pick(&ids), self.below(2) == 0));
                keep(world.set_shape(id, self.shape(1)?));
            }
            5 | 6 => {
                let delta = self.point();
                let response = self.pick(&[Response::Slide, Response::Stop, Response::Bounce]);
                let moved = world.move_by(id, delta, response)?;
                keep(moved.clip(self.point()));
            }
            7 => {
                let delta = self.point();
                let turns = [0.0, self.one()];
                keep(world.push(id, Motion::new(delta, self.pick(&turns))));
            }
            8 => {
                let radians = self.one();
                let response = self.pick(&[TurnResponse::Stop, TurnResponse::PushClear]);
                keep(world.turn(id, radians, response));
            }
            9 => {
                let mut walker = Walker::new(id, self.point()).with_step_height(self.one().abs());
                keep(walker.step(world, self.point()));
                walker.drop_through();
                walker.set_corner_correction(self.one().abs());
                keep(walker.step(world, self.point()));
                walker.set_up_direction(self.point());
                keep(
                    walker
                        .pushing()
                        .with_max_slope(self.one())
                        .step(world, self.point()),
                );
            }
            10 => keep(world.separate()),
            14 => {
                keep(world.separate_with(SeparateOptions::new().with_rounds(self.below(5) as u32)))
            }
            15 => {
                let options = MoveOptions::new().with_corner_correction(self.one().abs());
                keep(world.move_all(
                    &[(id, self.point()), (self.pick(&ids), self.point())],
                    options,
                ));
                keep(world.push_with(id, self.point(), options));
            }
            16 => {
                keep(world.attach(id, self.pick(&ids), self.pose()));
                keep(world.detach(self.pick(&ids)));
            }
            11 => {
                world.update();
                world.restore(&world.snapshot());
                keep(world.state_hash());
                world.encounters_of(id).for_each(keep);
            }
            12 => {
                // Bodies come round again, so that the list can be long.
                let poses = [self.pose(), self.pose()].into_iter().cycle();
                let list = ids.into_iter().cycle().zip(poses);
                keep(world.set_poses(list.take(self.below(40))));
            }
            _ => self.ask(world, id)?,
        }
        Ok(())
    }
}

/// Runs on a world that may already hold bodies.
fn workout_in(mut world: World, numbers: &[f32]) {
    let mut numbers = Numbers(numbers);
    while !numbers.0.is_empty() {
        let _ = numbers.act(&mut world);
        assert!(world.bodies().all(|(_, body)| body.pose().is_finite()));
    }
}

pub fn workout(numbers: &[f32]) {
    workout_in(World::new(), numbers);
}

/// Runs on a world that has been loaded.
pub fn workout_snapshot(snapshot: &Snapshot) {
    let mut world = World::new();
    world.restore(snapshot);
    keep((
        world.contacts().count(),
        world.encounters().count(),
        world.state_hash(),
    ));
    world.update();
    let numbers: Vec<f32> = (0..60).map(|i| (i * 7 % 23) as f32 - 4.5).collect();
    workout_in(world, &numbers);
}

/// Bytes with the checksum that `from_bytes` looks for.
pub fn sealed(content: &[u8]) -> Vec<u8> {
    // FNV-1a.
    let mut hash = 0xcbf2_9ce4_8422_2325u64;
    for &byte in content {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }
    [content, &hash.to_le_bytes()].concat()
}

/// Reads a fuzzer's input. Most numbers are small and on a grid, so that things
/// meet. The rest are any bits.
pub fn numbers_of(bytes: &[u8]) -> Vec<f32> {
    let number = |word: &[u8; 4]| {
        if word[0] < 200 {
            f32::from(word[1] as i8) / 16.0
        } else {
            f32::from_le_bytes(*word)
        }
    };
    bytes.as_chunks().0.iter().map(number).collect()
}
