//! A long seeded game that uses every shape, query and move, and hashes every
//! result.
//!
//! Within one version the hash is the same on every target: run this to check
//! yours.

use std::error::Error;
use std::fmt::{self, Debug, Write};

use hairline::{
    Body, BodyId, Facing, Filter, Motion, MoveOptions, Placed, Pose, Rect, Response,
    SeparateOptions, Shape, ShapeError, Tile, TileGrid, TurnResponse, Vec2, Walker, World,
    WorldError,
};
use hairline_oracle::random::{self, Rng, between};

/// What [`replay`] gives. It changes only when some result is meant to.
pub const EXPECTED: u64 = 5_886_540_809_735_420_305;

const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

/// With more bodies than this, all of them move in every frame, so that threads
/// have something to share.
const CROWD: usize = 1000;

/// FNV-1a over results as `{:?}` prints them, which is every bit of an f32.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Digest(pub u64);

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
        }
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

/// What is drawn at random for one frame.
struct Input {
    /// The body that acts, as its place among the game's.
    actor: usize,
    /// A body that is not in the world, to ask questions with.
    probe: Body,
    delta: Vec2,
    turn: f32,
}

fn shapes(rng: &mut Rng) -> Result<Vec<Shape>, ShapeError> {
    let ball = Shape::circle(0.6)?;
    let star = Shape::polygon(random::star(rng, 10, 0.4, 1.0))?;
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
    for _ in 0..24 {
        let figure = random::convex(rng, 1.0);
        shapes.push(Shape::convex_hull(figure.outer)?.rounded(figure.radius)?);
    }
    Ok(shapes)
}

/// A floor with slopes, blocks, one-way ledges and gaps on it.
fn level() -> Result<Shape, ShapeError> {
    let mut grid = TileGrid::new([40, 4], [1.0; 2])?;
    let slope = grid.add_tile(Shape::polygon([[0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])?)?;
    let ledge = Shape::rect_from_corners([0.0; 2], [1.0, 0.2])?;
    let ledge = grid.add_one_way_tile(ledge, Facing::MinusY)?;
    let pattern = [slope, Tile::FULL, ledge, Tile::EMPTY];
    for x in 0..40 {
        grid.set([x, 3], Tile::FULL)?;
        grid.set([x, 2], pattern[x as usize % pattern.len()])?;
    }
    Ok(grid.into())
}

impl Game {
    /// A level with a lift, a walker and `count` other bodies.
    pub fn new(count: u32) -> Result<(Self, World), Box<dyn Error>> {
        let mut world = World::new();
        let level = world.insert(Body::fixed(level()?).at([-20.0, 0.0]))?;
        let lift = world.insert(Body::kinematic(Shape::rect(4.0, 0.5)?))?;
        let hero = world.insert(Body::new(Shape::capsule([0.0, -0.3], [0.0, 0.3], 0.3)?))?;
        let mut rng = Rng::with_seed(2026);
        let mut game = Self {
            shapes: shapes(&mut rng)?,
            rng,
            ids: Vec::new(),
            level,
            lift,
            walker: Walker::new(hero, [0.0, -1.0])
                .with_step_height(0.3)
                .with_corner_correction(0.2)
                .pushing(),
            digest: Digest(FNV_OFFSET_BASIS),
        };
        for _ in 0..count {
            let body = game.any_body(1.3 * (count as f32).sqrt());
            game.ids.push(world.insert(body)?);
        }
        Ok((game, world))
    }

    /// A body with both coordinates within `half` of the origin.
    fn any_body(&mut self, half: f32) -> Body {
        let rng = &mut self.rng;
        let shape = self.shapes[rng.u32(..self.shapes.len() as u32) as usize].clone();
        let position = random::point(rng, half);
        let pose = if rng.bool() {
            Pose::new(position, between(rng, -4.0, 4.0))
        } else {
            position.map(libm::roundf).into()
        };
        let body = match rng.u32(..8) {
            0 => Body::fixed(shape),
            1 => Body::new(shape).sensor(),
            _ => Body::new(shape).with_weight(between(rng, 1.0, 3.0)),
        };
        body.at(pose)
    }

    /// Plays one frame.
    pub fn frame(&mut self, world: &mut World) -> Result<(), WorldError> {
        let input = Input {
            actor: self.rng.u32(..self.ids.len() as u32) as usize,
            probe: self.any_body(8.0),
            delta: random::point(&mut self.rng, 3.0).into(),
            turn: between(&mut self.rng, -1.0, 1.0),
        };
        let near = world.within(input.probe.placed(), 0.5, Filter::ALL);
        for &other in near.iter().take(2) {
            self.ask_pair(&input, world.body(other)?.placed());
        }
        self.ask_world(&input, world);

        let lifted = world.push(self.lift, Motion::new(input.delta * 0.1, 0.1 * input.turn))?;
        let walked = self
            .walker
            .step(world, input.delta * 0.1 + Vec2::new(0.1, 0.2))?;
        self.digest.add((lifted, walked));
        self.act(input, world)?;
        if self.ids.len() > CROWD {
            self.stir(world)?;
            self.digest.add(
                world
                    .separate_with(SeparateOptions::new().with_rounds(1))
                    .stuck
                    .len(),
            );
        }

        world.update();
        for pair in world.contacts() {
            self.digest.add(pair);
        }
        for event in world.events() {
            self.digest
                .add((event.kind, event.a, event.b, event.contact()));
        }
        for encounter in world.encounters() {
            self.digest.add(encounter);
        }
        Ok(())
    }

    fn ask_pair(&mut self, input: &Input, b: Placed) {
        let a = input.probe.placed();
        self.digest.add((
            a.relation(b),
            a.contact(b),
            a.pushed_out_of(b),
            a.manifold(b),
            a.distance(b),
            a.closest_points(b),
            a.separating_axis(b),
        ));
        self.digest.add((
            a.cast(input.delta, b),
            a.time_of_impact(Motion::new(input.delta, input.turn), b, -input.delta),
            b.bounds(),
            input.probe.shape().centroid(),
            b.contains_shape(a),
        ));
        // Cuts are slow, so only some frames have them.
        if input.turn > 0.9 {
            for pieces in [
                a.subtract(b),
                a.union(b),
                a.split(input.delta, b.pose().position()),
            ] {
                for piece in pieces.unwrap_or_default() {
                    self.digest.add(piece.outlines());
                }
            }
        }
    }

    fn ask_world(&mut self, input: &Input, world: &World) {
        let shape = input.probe.placed();
        let delta = input.delta;
        self.digest.add((
            world.raycast(delta, input.probe.position(), Filter::ALL),
            world.cast_all(shape, delta, Filter::ALL),
            world.cast(shape, delta, Filter::ALL),
        ));
        self.digest.add((
            world.nearest(shape, Filter::ALL),
            world.at_point(delta, Filter::ALL),
            world.in_rect(Rect::from_corners(delta, -delta), Filter::ALL),
            world.nearest_k(shape, 3, Filter::ALL),
            world.fits(self.walker.body(), shape),
        ));
        if input.turn < -0.9 {
            let filter = Filter::ALL.heeding_one_way();
            self.digest.add((
                world.sweep_all(shape, Motion::new(delta, input.turn), filter),
                world.find_room(shape, Rect::new(-9.0, -9.0, 18.0, 18.0), filter),
                world.visibility(input.probe.position(), 5.0, filter),
            ));
        }
    }

    /// Makes one move or change, chosen at random.
    fn act(&mut self, input: Input, world: &mut World) -> Result<(), WorldError> {
        let Input { delta, turn, .. } = input;
        let id = self.ids[input.actor];
        let other = self.ids[(input.actor + 1) % self.ids.len()];
        let forgiving = MoveOptions::new().with_corner_correction(0.3);
        let digest = &mut self.digest;
        match self.rng.u32(..40) {
            0..6 => digest.add(world.slide(id, delta)?),
            6..10 => digest.add(world.move_all(&[(id, delta), (other, -delta)], forgiving)?),
            10..14 => digest.add(world.move_by(id, delta, Response::Bounce)?),
            14..22 => digest.add(world.push(id, delta)?),
            22..25 => digest.add(world.turn(id, turn, TurnResponse::PushClear)?),
            25..28 => {
                let tile = if turn > 0.0 { Tile::FULL } else { Tile::EMPTY };
                world.set_tile(self.level, [self.rng.u32(..40), 1], tile)?;
            }
            28..30 => world.set_ignored(id, self.lift, turn > 0.0)?,
            30 if self.ids.len() < 100 => digest.add(world.separate()),
            31 if self.ids.len() < 100 => {
                digest.add(world.separate_with(SeparateOptions::new().with_rounds(3)))
            }
            32 | 33 => {
                let carried = world.insert(input.probe)?;
                world.attach(carried, id, Pose::new(delta, turn))?;
            }
            _ => {
                world.remove(id)?;
                self.ids[input.actor] = world.insert(input.probe)?;
            }
        }
        Ok(())
    }

    /// Moves every body a little.
    fn stir(&mut self, world: &mut World) -> Result<(), WorldError> {
        let mut poses = Vec::new();
        for &id in &self.ids {
            let pose = world.body(id)?.pose();
            let step = Vec2::from(random::point(&mut self.rng, 0.1));
            poses.push((id, pose.with_position(pose.position() + step)));
        }
        world.set_poses(poses)
    }
}

/// The hash of a small world over many frames and a crowd over a few.
pub fn replay() -> u64 {
    let mut hash = 0u64;
    for (bodies, frames) in [(40, 1500), (2600, 6)] {
        let (mut game, mut world) = Game::new(bodies).expect("the level is valid");
        for _ in 0..frames {
            game.frame(&mut world).expect("the bodies are there");
        }
        hash = hash.rotate_left(7) ^ game.digest.0 ^ world.state_hash();
    }
    hash
}

#[allow(dead_code, reason = "the tests include this file for the rest")]
fn main() {
    let hash = replay();
    println!("{hash:#018x} on {}", hairline::VectorLevel::active());
    assert_eq!(hash, EXPECTED, "this target gives other results");
}
