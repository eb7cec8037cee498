//! A long seeded game that uses every shape, query and move, and hashes every
//! result.
//!
//! Within one version the hash is the same on every target: run this to check
//! yours. Each binding plays the same game in its own language. So that one
//! with no f32 can, each sum or product here is of two f32 values, and goes
//! straight into a call: rounding it from f64 gives the same bits.

mod digest;
mod random;

use std::error::Error;

use hairline::{
    Body, BodyId, Facing, Filter, Motion, MoveOptions, Placed, Pose, Rect, Response,
    SeparateOptions, Shape, ShapeError, Tile, TileGrid, TurnResponse, Vec2, Walker, World,
    WorldError,
};

use self::digest::Digest;
use self::random::Random;

/// What [`replay`] gives. It changes only when some result is meant to.
pub const EXPECTED: u64 = 0xb08a_7bc0_d162_2777;

/// With more bodies than this, all of them move in every frame, so that threads
/// have something to share.
const CROWD: usize = 1000;

/// What a game keeps besides its world.
#[derive(Clone, Debug)]
pub struct Game {
    random: Random,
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

fn shapes(random: &mut Random) -> Result<Vec<Shape>, ShapeError> {
    let ball = Shape::circle(0.6)?;
    let star = Shape::polygon(random.ring(10, 0.4, 1.0))?;
    let mut shapes = vec![
        Shape::compound([ball.at([0.5, 0.0]), star.at(Pose::new([-0.5, 0.0], 1.0))])?,
        Shape::polygon_with_holes(random.ring(8, 0.9, 1.2), [random.ring(5, 0.5, 0.5)])?,
        Shape::polyline(random.ring(5, 0.5, 1.0))?,
        star.scaled([-1.0, 0.7])?.rounded(0.1)?,
        Shape::ellipse([1.0, 0.4], 0.002)?,
        Shape::regular_polygon(130, 0.8)?,
        Shape::rect(1.0, 1.0)?,
        ball,
    ];
    // Points, segments and polygons, sharp and round.
    for count in [1, 2, 2, 3, 4, 5, 6, 7, 8, 9, 14, 20] {
        let hull = Shape::convex_hull(random.ring(count, 0.6, 0.8))?;
        shapes.push(hull.rounded(random.between(0.05, 0.5))?);
        shapes.push(hull);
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
        let mut random = Random(2026);
        let mut game = Self {
            shapes: shapes(&mut random)?,
            random,
            ids: Vec::new(),
            level,
            lift,
            walker: Walker::new(hero, [0.0, -1.0])
                .with_step_height(0.3)
                .with_corner_correction(0.2)
                .pushing(),
            digest: Digest::EMPTY,
        };
        for _ in 0..count {
            let body = game.any_body(1.3 * f64::from(count).sqrt());
            game.ids.push(world.insert(body)?);
        }
        Ok((game, world))
    }

    /// A body with both coordinates within `half` of the origin.
    fn any_body(&mut self, half: f64) -> Body {
        let random = &mut self.random;
        let shape = self.shapes[random.below(self.shapes.len() as u32) as usize].clone();
        let position = random.point(half);
        let pose = match random.below(2) {
            0 => Pose::new(position, random.between(-4.0, 4.0)),
            _ => [position.x.floor(), position.y.floor()].into(),
        };
        let body = match random.below(8) {
            0 => Body::fixed(shape),
            1 => Body::new(shape).sensor(),
            _ => Body::new(shape).with_weight(random.between(1.0, 3.0)),
        };
        body.at(pose)
    }

    /// Plays one frame.
    pub fn frame(&mut self, world: &mut World) -> Result<(), WorldError> {
        let input = Input {
            actor: self.random.below(self.ids.len() as u32) as usize,
            probe: self.any_body(8.0),
            delta: self.random.point(3.0),
            turn: self.random.between(-1.0, 1.0),
        };
        let near = world.within(input.probe.placed(), 0.5, Filter::ALL);
        for &other in near.iter().take(2) {
            self.ask_pair(&input, world.body(other)?.placed());
        }
        self.ask_world(&input, world)?;

        let lifting = Motion::new(input.delta * 0.125, input.turn * 0.125);
        self.digest.add(world.push(self.lift, lifting)?);
        let stride = self.random.point(0.3) + Vec2::new(0.125, 0.25);
        let walked = self.walker.step(world, stride)?;
        self.digest.add(&walked);
        self.digest.add(walked.clip(input.delta));
        self.act(input, world)?;
        if self.ids.len() > CROWD {
            self.stir(world)?;
            let once = SeparateOptions::new().with_rounds(1);
            self.digest.add(world.separate_with(once));
        }

        world.update();
        self.digest.add(Vec::from_iter(world.contacts()));
        self.digest.add(Vec::from_iter(world.events()));
        self.digest.add(Vec::from_iter(world.encounters()));
        Ok(())
    }

    fn ask_pair(&mut self, input: &Input, b: Placed) {
        let Input { delta, turn, .. } = *input;
        let a = input.probe.placed();
        let digest = &mut self.digest;
        digest.add(a.relation(b));
        digest.add(a.contact(b));
        digest.add(a.pushed_out_of(b));
        digest.add(&*a.manifold(b));
        digest.add(a.distance(b));
        digest.add(a.closest_points(b));
        digest.add(a.separating_axis(b));
        digest.add(a.cast(delta, b));
        digest.add(a.time_of_impact(Motion::new(delta, turn), b, -delta));
        digest.add(b.bounds());
        digest.add(input.probe.shape().centroid());
        digest.add(b.contains_shape(a));
        // Cuts are slow, so only some frames have them.
        if turn > 0.875 {
            let halves = a.split(delta, b.pose().position());
            for pieces in [a.subtract(b), a.union(b), halves] {
                // A cut that would lose a bare point or line is refused.
                for piece in pieces.unwrap_or_default() {
                    digest.add(piece.outlines());
                }
            }
        }
    }

    fn ask_world(&mut self, input: &Input, world: &World) -> Result<(), WorldError> {
        let Input { delta, turn, .. } = *input;
        let shape = input.probe.placed();
        let digest = &mut self.digest;
        digest.add(world.raycast(delta, input.probe.position(), Filter::ALL));
        digest.add(world.cast_all(shape, delta, Filter::ALL));
        digest.add(world.cast(shape, delta, Filter::ALL));
        digest.add(world.nearest(shape, Filter::ALL));
        digest.add(world.at_point(delta, Filter::ALL));
        digest.add(world.in_rect(Rect::from_corners(delta, -delta), Filter::ALL));
        digest.add(world.nearest_k(shape, 3, Filter::ALL));
        digest.add(world.fits(self.walker.body(), shape)?);
        if turn < -0.875 {
            let filter = Filter::ALL.heeding_one_way();
            digest.add(world.sweep_all(shape, Motion::new(delta, turn), filter));
            digest.add(world.find_room(shape, Rect::new(-9.0, -9.0, 18.0, 18.0), filter));
            digest.add(world.visibility(input.probe.position(), 5.0, filter));
        }
        Ok(())
    }

    /// Makes one move or change, chosen at random.
    fn act(&mut self, input: Input, world: &mut World) -> Result<(), WorldError> {
        let Input { delta, turn, .. } = input;
        let id = self.ids[input.actor];
        let other = self.ids[(input.actor + 1) % self.ids.len()];
        let forgiving = MoveOptions::new().with_corner_correction(0.3);
        let digest = &mut self.digest;
        match self.random.below(40) {
            0..6 => {
                let moved = world.slide(id, delta)?;
                digest.add(&moved);
                digest.add(moved.clip(delta));
            }
            6..10 => digest.add(world.move_all(&[(id, delta), (other, -delta)], forgiving)?),
            10..14 => {
                let moved = world.move_by(id, delta, Response::Bounce)?;
                digest.add(&moved);
                digest.add(moved.reflect(delta));
            }
            14..22 => digest.add(world.push(id, delta)?),
            22..25 => digest.add(world.turn(id, turn, TurnResponse::PushClear)?),
            25..28 => {
                let tile = if turn > 0.0 { Tile::FULL } else { Tile::EMPTY };
                world.set_tile(self.level, [self.random.below(40), 1], tile)?;
            }
            28..30 => world.set_ignored(id, self.lift, turn > 0.0)?,
            30 if self.ids.len() < CROWD => digest.add(world.separate()),
            31 => digest.add(world.separate_with(SeparateOptions::new().with_rounds(3))),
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
            let step = self.random.point(0.1);
            poses.push((id, pose.with_position(pose.position() + step)));
        }
        world.set_poses(poses)
    }
}

/// The hash of a small world over many frames and a crowd over a few.
pub fn replay() -> u64 {
    let mut digest = Digest::EMPTY;
    for (bodies, frames) in [(40, 1500), (2600, 6)] {
        let (mut game, mut world) = Game::new(bodies).expect("the level is valid");
        for _ in 0..frames {
            game.frame(&mut world).expect("the bodies are there");
        }
        digest.add_word(game.digest.0);
        digest.add_word(world.state_hash());
    }
    digest.0
}

#[allow(dead_code, reason = "the tests include this file for the rest")]
fn main() {
    let hash = replay();
    println!("{hash:#018x} on {}", hairline::VectorLevel::active());
    assert_eq!(hash, EXPECTED, "this target gives other results");
}
