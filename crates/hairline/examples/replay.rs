//! A long seeded game that uses every shape, query and move, and hashes every result.
//!
//! Within one version the hash is the same on every target: run this to check yours.

use std::fmt::{self, Debug, Write};

use hairline::{
    Body, BodyId, Facing, Filter, Motion, Pose, Rect, Response, Shape, Tile, TileGrid,
    TurnResponse, Vec2, Walker, World,
};
use hairline_oracle::random::{self, Rng, between};

/// What [`replay`] gives. It changes only when some result is meant to.
pub const EXPECTED: u64 = 7_823_411_814_223_626_270;

/// FNV-1a over results as `{:?}` prints them, which is every bit of an f32.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Digest(pub u64);

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = text.bytes().fold(self.0, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        });
        Ok(())
    }
}

impl Digest {
    fn add(&mut self, result: impl Debug) {
        let _ = write!(self, "{result:?}");
    }
}

/// What a game keeps besides its world.
#[derive(Clone, Debug)]
pub struct Game {
    rng: Rng,
    shapes: Vec<Shape>,
    ids: Vec<BodyId>,
    level: BodyId,
    lift: BodyId,
    walker: Walker,
    /// The hash so far.
    pub digest: Digest,
}

fn shapes(rng: &mut Rng) -> Result<Vec<Shape>, hairline::ShapeError> {
    let (ball, star) = (
        Shape::circle(0.6)?,
        Shape::polygon(random::star(rng, 10, 0.4, 1.0))?,
    );
    let mut shapes = vec![
        Shape::compound([ball.at([0.5, 0.0]), star.at(Pose::new([-0.5, 0.0], 1.0))])?,
        Shape::polygon_with_holes(random::star(rng, 8, 0.9, 1.2), [random::polygon(rng, 0.5)])?,
        Shape::polyline(random::polygon(rng, 1.0))?,
        star.scaled([-1.0, 0.7])?.rounded(0.1)?,
        Shape::ellipse([1.0, 0.4], 0.002)?,
        Shape::regular_polygon(130, 0.8)?,
        Shape::rect(1.0, 1.0)?,
        ball,
    ];
    for figure in (0..24).map(|_| random::convex(rng, 1.0)) {
        shapes.push(Shape::convex_hull(figure.outer)?.rounded(figure.radius)?);
    }
    Ok(shapes)
}

impl Game {
    /// A level with a lift, a walker and `count` other bodies.
    pub fn new(count: u32) -> Result<(Self, World), Box<dyn std::error::Error>> {
        let (mut rng, mut world, mut grid) = (
            Rng::with_seed(2026),
            World::new(),
            TileGrid::new([40, 4], [1.0; 2])?,
        );
        let slope = grid.add_tile(Shape::polygon([[0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])?)?;
        let ledge = grid.add_one_way_tile(
            Shape::rect_from_corners([0.0; 2], [1.0, 0.2])?,
            Facing::MinusY,
        )?;
        for x in 0..40 {
            grid.set([x, 3], Tile::FULL).and(grid.set(
                [x, 2],
                [slope, Tile::FULL, ledge, Tile::EMPTY][x as usize % 4],
            ))?;
        }
        let (shapes, level) = (
            shapes(&mut rng)?,
            world.insert(Body::fixed(grid.into()).at([-20.0, 0.0]))?,
        );
        let lift = world.insert(Body::kinematic(Shape::rect(4.0, 0.5)?))?;
        let walker = Walker::new(
            world.insert(Body::new(Shape::capsule([0.0, -0.3], [0.0, 0.3], 0.3)?))?,
            [0.0, -1.0],
        )
        .with_step_height(0.3)
        .pushing();
        let mut game = Self {
            rng,
            shapes,
            ids: Vec::new(),
            level,
            lift,
            walker,
            digest: Digest(0xcbf2_9ce4_8422_2325),
        };
        for _ in 0..count {
            let body = game.any_body(1.3 * (count as f32).sqrt());
            game.ids.push(world.insert(body)?);
        }
        Ok((game, world))
    }

    fn any_body(&mut self, half: f32) -> Body {
        let (shape, at) = (
            self.shapes[self.rng.u32(..32) as usize].clone(),
            random::point(&mut self.rng, half),
        );
        let pose = if self.rng.bool() {
            Pose::new(at, between(&mut self.rng, -4.0, 4.0))
        } else {
            at.map(libm::roundf).into()
        };
        match self.rng.u32(..8) {
            0 => Body::fixed(shape),
            1 => Body::new(shape).sensor(),
            _ => Body::new(shape).with_weight(between(&mut self.rng, 1.0, 3.0)),
        }
        .at(pose)
    }

    /// Plays one frame.
    pub fn frame(&mut self, world: &mut World) -> Result<(), hairline::WorldError> {
        let (place, probe) = (
            self.rng.u32(..self.ids.len() as u32) as usize,
            self.any_body(8.0),
        );
        let (id, delta, turn) = (
            self.ids[place],
            Vec2::from(random::point(&mut self.rng, 3.0)),
            between(&mut self.rng, -1.0, 1.0),
        );
        let (digest, a) = (&mut self.digest, probe.placed());
        for other in world.within(a, 0.5, Filter::ALL).into_iter().take(2) {
            let b = world.body(other)?.placed();
            digest.add((
                a.relation(b),
                a.contact(b),
                a.pushed_out_of(b),
                a.manifold(b),
                a.distance(b),
                a.closest_points(b),
                a.separating_axis(b),
            ));
            digest.add((
                a.cast(delta, b),
                a.time_of_impact(Motion::new(delta, turn), b, -delta),
                b.bounds(),
                probe.shape().centroid(),
            ));
        }
        digest.add((
            world.raycast(delta, probe.position(), Filter::ALL),
            world.cast_all(a, delta, Filter::ALL),
            world.cast(a, delta, Filter::ALL),
        ));
        digest.add((
            world.nearest(a, Filter::ALL),
            world.at_point(delta, Filter::ALL),
            world.in_rect(Rect::from_corners(delta, -delta), Filter::ALL),
        ));
        digest.add((
            world.push(self.lift, Motion::new(delta * 0.1, 0.1 * turn))?,
            self.walker.step(world, delta * 0.1 + Vec2::new(0.1, 0.2))?,
        ));
        match self.rng.u32(..40) {
            0..10 => digest.add(world.slide(id, delta)?),
            10..14 => digest.add(world.move_by(id, delta, Response::Bounce)?),
            14..22 => digest.add(world.push(id, delta)?),
            22..25 => digest.add(world.turn(id, turn, TurnResponse::PushClear)?),
            25..28 => world.set_tile(
                self.level,
                [self.rng.u32(..40), 1],
                if turn > 0.0 { Tile::FULL } else { Tile::EMPTY },
            )?,
            28..30 => world.set_ignored(id, self.lift, turn > 0.0)?,
            30 if self.ids.len() < 100 => digest.add(world.separate()),
            _ => self.ids[place] = world.remove(id).and_then(|_| world.insert(probe))?,
        }
        // A crowd is stirred whole, so that threads have something to share.
        let mut stirred = Vec::new();
        for &id in self.ids.iter().filter(|_| self.ids.len() > 1000) {
            let pose = world.body(id)?.pose();
            stirred.push((
                id,
                pose.with_position(pose.position() + random::point(&mut self.rng, 0.1).into()),
            ));
        }
        world.set_poses(stirred)?;
        world.update();
        world.contacts().for_each(|pair| digest.add(pair));
        world
            .events()
            .for_each(|event| digest.add((event.kind, event.a, event.b, event.contact())));
        Ok(())
    }
}

/// The hash of a small world over many frames and a crowd over a few.
pub fn replay() -> u64 {
    [(40, 1500), (2600, 6)]
        .into_iter()
        .fold(0, |hash: u64, (count, frames)| {
            let (mut game, mut world) = Game::new(count).expect("the level is valid");
            (0..frames).for_each(|_| game.frame(&mut world).expect("the bodies are there"));
            hash.rotate_left(7) ^ game.digest.0 ^ world.state_hash()
        })
}

#[allow(dead_code, reason = "the tests include this file for the rest")]
fn main() {
    let hash = replay();
    println!("{hash:#018x} on {}", hairline::VectorLevel::active());
    assert_eq!(hash, EXPECTED, "this target gives other results");
}
