//! Makes every public call with the numbers given. The fuzzer uses it too.

use std::hint::black_box;

use hairline::{
    Body, BodyId, BodyKind, Facing, Filter, IRect, Motion, Pose, Rect, RectBatch, Response, Shape,
    ShapeError, Sketch, Tile, TileGrid, TurnResponse, Vec2, Walker, World, WorldError,
};

struct Numbers<'a>(&'a [f32]);

impl Numbers<'_> {
    fn one(&mut self) -> f32 {
        self.0.split_off_first().copied().unwrap_or(1.0)
    }

    fn below(&mut self, count: usize) -> usize {
        (self.one().to_bits().wrapping_mul(0x9e37_79b1) >> 12) as usize % count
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

    fn shape(&mut self, depth: u32) -> Result<Shape, ShapeError> {
        match self.below(if depth > 0 { 13 } else { 9 }) {
            0 => Shape::rect(self.one(), self.one()),
            1 => Shape::rect_from_corners(self.point(), self.point()),
            2 => Shape::circle(self.one()),
            3 => Shape::capsule(self.point(), self.point(), self.one()),
            4 => Shape::polyline(self.points()),
            5 => Shape::convex_hull(self.points()),
            6 => Shape::polygon_with_holes(
                self.points(),
                (0..self.below(2))
                    .map(|_| self.points())
                    .collect::<Vec<_>>(),
            ),
            7 => Shape::regular_polygon(self.below(12), self.one()),
            8 => Shape::ellipse(self.point(), self.one()).and_then(|shape| {
                if shape.outlines()[0].points.len() > 99 {
                    Shape::circle(0.0)
                } else {
                    Ok(shape)
                }
            }),
            9 => self.shape(depth - 1)?.rounded(self.one()),
            10 => self.shape(depth - 1)?.scaled(self.point()),
            11 => Shape::compound([
                self.shape(depth - 1)?.at(self.pose()),
                self.shape(depth - 1)?.at(self.pose()),
            ]),
            _ => {
                let mut grid = TileGrid::new([self.below(5) as u32, 3], self.point())?;
                let tiles = [
                    Tile::FULL,
                    grid.add_tile(self.shape(0)?)?,
                    grid.add_one_way_tile(Shape::rect(1.0, 1.0)?, Facing::PlusY)?,
                ];
                black_box(grid.cell_at(self.point()));
                (0..4).for_each(|_| {
                    _ = grid.set(
                        [self.below(5) as u32, self.below(3) as u32],
                        tiles[self.below(3)],
                    )
                });
                Ok(grid.into())
            }
        }
    }

    fn ask(&mut self, world: &World, id: BodyId) -> Result<(), WorldError> {
        let (shape, (from, delta), all) =
            (self.shape(1)?, (self.point(), self.point()), Filter::ALL);
        let (a, b, rect) = (
            shape.at(self.pose()),
            world.body(id)?.placed(),
            Rect::new(from.x, from.y, delta.x, delta.y),
        );
        match self.below(8) {
            0 => {
                _ = black_box((
                    a.contact(b),
                    a.pushed_out_of(b),
                    a.manifold(b),
                    a.distance(b),
                    a.closest_points(b),
                    a.is_within(b, self.one()),
                ))
            }
            1 => {
                _ = black_box((
                    a.separating_axis(b),
                    a.axes(b),
                    a.bounds(),
                    a.contains(from),
                    shape.area(),
                    shape.centroid(),
                    shape.parts(),
                ))
            }
            2 => {
                _ = black_box((
                    a.cast(delta, b),
                    a.raycast(from, delta),
                    a.time_of_impact(Motion::new(delta, self.one()), b, from),
                ))
            }
            3 => {
                _ = black_box((
                    world.at_point(from, all),
                    world.in_rect(rect, all),
                    world.within(a, self.one(), all),
                    world.nearest(a, all),
                ))
            }
            4 => {
                _ = black_box((
                    world.raycast(from, delta, all),
                    world.raycast_all(from, delta, all),
                    world.cast(a, delta, all),
                    world.cast_any(a, delta, all),
                ))
            }
            5 => {
                _ = black_box((
                    world.nearest_clear_pose(id, a.pose()),
                    world.contacts().count(),
                    world
                        .events()
                        .filter(|event| event.contact().depth > 0.0)
                        .count(),
                ))
            }
            6 => Sketch::new()
                .with_parts()
                .with_bounds()
                .with_contacts()
                .with_tolerance(self.one())
                .with_view(rect)
                .world(world, |stroke| _ = black_box(stroke)),
            _ => {
                let whole =
                    IRect::new(from.x as i32, from.y as i32, delta.x as i32, delta.y as i32);
                RectBatch::from_iter([rect]).overlapping(a.bounds(), &mut Vec::new());
                black_box((
                    rect.shortest_push(a.bounds()),
                    rect.intersection(b.bounds()),
                    whole.shortest_push(whole),
                    whole.intersection(whole),
                    a.pose().to_local(from),
                ));
            }
        }
        Ok(())
    }

    fn act(&mut self, world: &mut World) -> Result<(), WorldError> {
        let any = world
            .bodies()
            .nth(self.below(world.len().max(1)))
            .map(|(id, _)| id);
        let Some(id) = any.filter(|_| world.len() > self.below(6)) else {
            let make = [Body::new, Body::new, Body::fixed, Body::kinematic][self.below(4)];
            return world.insert(make(self.shape(2)?).at(self.pose())).map(drop);
        };
        match self.below(16) {
            0 => world
                .set_pose(id, self.pose())
                .and(world.set_angle(id, self.one())),
            1 => world
                .set_position(id, self.point())
                .and(world.set_weight(id, self.one())),
            2 => world
                .set_kind(id, [BodyKind::Fixed, BodyKind::Movable][self.below(2)])
                .and(world.set_sensor(id, self.below(3) == 0)),
            3 => world
                .set_one_way(id, [None, Some(Facing::MinusY)][self.below(2)])
                .and(world.set_tile(id, [0, 0], Tile::EMPTY)),
            12 => {
                let poses = [self.pose(), self.pose()];
                let ids: Vec<BodyId> = world.bodies().map(|(id, _)| id).collect();
                world.set_poses(
                    ids.into_iter()
                        .cycle()
                        .zip(poses.into_iter().cycle())
                        .take(self.below(40)),
                )
            }
            4 => world.remove(id).map(drop),
            5 | 6 => world
                .move_by(
                    id,
                    self.point(),
                    [Response::Slide, Response::Stop, Response::Bounce][self.below(3)],
                )
                .map(|moved| _ = moved.clip(self.point())),
            7 => world
                .push(
                    id,
                    Motion::new(self.point(), [0.0, self.one()][self.below(2)]),
                )
                .map(drop),
            8 => world
                .turn(
                    id,
                    self.one(),
                    [TurnResponse::Stop, TurnResponse::PushClear][self.below(2)],
                )
                .map(drop),
            9 => {
                let mut walker = Walker::new(id, self.point()).with_step_height(self.one().abs());
                walker
                    .step(world, self.point())
                    .and(walker.step(world, self.point()))
                    .map(drop)
            }
            10 => {
                world.separate();
                Ok(())
            }
            11 => {
                world.update();
                world.restore(&world.snapshot());
                Ok(())
            }
            _ => self.ask(world, id),
        }
    }
}

/// Runs on a world that may already hold bodies.
pub fn workout_in(mut world: World, numbers: &[f32]) {
    let mut numbers = Numbers(numbers);
    while !numbers.0.is_empty() {
        let _ = numbers.act(&mut world);
        assert!(world.bodies().all(|(_, body)| body.pose().is_finite()));
    }
}

pub fn workout(numbers: &[f32]) {
    workout_in(World::new(), numbers);
}

/// Reads a fuzzer's input. Most numbers are small and on a grid, so that things meet. The rest are any bits.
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
